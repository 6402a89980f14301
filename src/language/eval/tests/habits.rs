use super::*;
use crate::language::habits;
use crate::language::statements::StatementSpec;

#[test]
fn every_example_in_a_hint_compiles() {
    let names = "let P = (0, 0, 0); let Q = (1, 1, 1); let i = 1; let xs = [0, 1, 2]
        let ys = [0, 2, 3]; let zs = [1, 1, 2]; let Z = [xs, ys, zs]";
    for example in habits::examples() {
        let is_statement = StatementSpec::named(example.split(' ').next().unwrap()).is_some();
        let lead = if is_statement { "" } else { "let a = " };
        scene(&format!("{names}\n{lead}{}", example.replace("a.csv", "holes.csv")));
    }
}
