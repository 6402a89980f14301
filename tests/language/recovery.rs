//! Each mistake is reported once, and none follows from another.

use pretty_assertions::assert_eq;

use crate::memory::Memory;

/// Stands before the place of each error.
const MARK: char = '‸';

fn assert_places(cases: &[&str]) {
    for case in cases {
        let scene = case.replace(MARK, "");
        let error = Memory(&[]).compile(&*scene).err().unwrap_or_else(|| panic!("{case} compiled"));
        let mut lines: Vec<Vec<char>> = scene.split('\n').map(|it| it.chars().collect()).collect();
        for diagnostic in error.diagnostics().iter().rev() {
            lines[diagnostic.location.line - 1].insert(diagnostic.location.column - 1, MARK);
        }
        let marked: Vec<String> = lines.into_iter().map(String::from_iter).collect();
        assert_eq!(marked.join("\n"), *case, "{error}");
    }
}

#[test]
fn several_mistakes_in_one_statement() {
    assert_places(&[
        "line (0,0 ‸0) (1 ‸1 1) ‸bleu width=‸2pi",
        "line [(0 ‸0), (1 ‸1)] ‸widht=2",
        "let a = 2‸**3 + 4‸**5\npoint (a, 0)",
        "label (0,0) ‸“a b c” ‸bleu ‸'d e'",
        "point (‸– 1, ‸2sin(1))",
        "curve x‸² + y‸² == 1 x=-2..2 y=-2..2",
        "‸sphre (1 ‸2) 1",
        "def f(a, ‸2, b=1, ‸c) { }",
    ]);
}

#[test]
fn the_block_of_a_broken_head_is_checked() {
    assert_places(&[
        "for i in 1..3 ‸@ {\n point (i,0) ‸bleu\n line (0,0 ‸(1,1)\n}",
        "for ‸(i, j) in [1] { point (i,j) ‸bleu }",
        "for i ‸= 1..3 { point (i,0) ‸bleu }",
        "for i in 1..3\n‸{\n point (i,0) ‸bleu\n}",
        "for x in np.‸linspace(0, 1) {\n point (x,0) ‸bleu\n}",
        "if ‸!true ‸&& false { point ‸P } else if 1 ‸= 2 { point ‸Q }",
        "‸else if true { point ‸P } else { }",
        "def f(a ‸b) { point (a,b) ‸bleu }\nf 1\nf 1 2 3",
        "def f ‸a b { point (a,b) ‸bleu }\nf 1 2",
        "translate ‸(1,2 { point ‸P }",
        "group ‸\"abc {\n point ‸P\n}",
    ]);
}

#[test]
fn a_missing_bracket_is_one_mistake() {
    assert_places(&[
        "line (0,0,0) ‸(1,\nsphere (0,0,0) ‸0",
        "let xs = ‸[\n  (0,0),\nfor P in xs {\n point P ‸bleu\n}",
        "let xs = [\n  (0,0)\n  ‸(1,1)\n  (2,2)\n]\nline xs",
        "point mid(mid‸((0,0), (1,1)\npoint ‸P",
        "let xs = [i\n  for i in 0..2 ‸@\n  step 2\n  if i > 0]\npoint ‸P",
        "def f ‸a,\n  b=2) { point (a,b) }",
        "let a = if 1 < 2 ‸1\n  else 2\npoint ‸P",
        "group { if true { } ‸(1,2) }",
        "let a = if true then ‸1else 2",
        "let P (‸1,2)\npoint P",
        "line (0,0,0 ‸(1,1,1) red",
        "line 0,0,0‸) (1,1,1))",
        "line [(0,0‸], (1,1)]",
        "line (0,0‸] (1,1)",
        "curve (t, t ‸t=0..1",
        "point (0,0‸; point ‸P",
        "for i in 1..3‸\n point (i,0)\n}",
        "if 1 ‸= 2\n point (0,0)\n} else {\n point (1,1)\n}",
        "if true { label (0,0) ‸\"x^{2} }\npoint ‸P",
    ]);
}

#[test]
fn a_line_that_was_meant_to_go_on_is_one_mistake() {
    assert_places(&[
        "let f(x) =‸\n  x^2\npoint (f(1), 0)",
        "let a = 1 +‸\n2\npoint (a,a)",
        "line (0,0),‸\n  (1,1)",
        "box (0,0,0) (1,1,1) fill=‸\nsphere (0,0,0) ‸0",
    ]);
}

#[test]
fn another_language_s_way_is_one_mistake() {
    assert_places(&[
        "‸/* a\n b */\n‸% c (\npoint (0,0) ‸// it's d",
        "let a = ‸{1, 2}\npoint ‸{1, 2}",
        "let a = [1 ‸2; 3 4]\nlet b = [0‸:1:5]",
        "line (0,0) (1,1) color‸: red",
        "line (0,0) (1,1) stroke-width‸=2",
        "for i in [1]‸:\n  point (i,0)",
        "curve (t, t) t=0‸...1 step 2",
        "point (sin ‸(1), 30 deg)",
        "point ‸（1，2）",
        "x +‸= 1",
        "let a = 1 < 2 ‸< 3 < 4",
        "let a = if 1 ‸= 2 then 1 else 2\nlet b = if true ‸1 else 2\nlet c = if true then 1‸",
        "let a = [x for x ‸1..3]\nlet b = [x + ‸for x in 1..2]",
    ]);
}

#[test]
fn what_a_broken_statement_defines_can_be_used() {
    assert_places(&[
        "let f ‸x = 2*x\npoint (f(1), 0)",
        "let f(x ‸y) = x\nline iterate(f, 1, 2) (f(1, 2, 3), 0)",
        "anchor A = (0,0)‸)\npoint A",
        "point A = (0 ‸0)\nstyle s ‸'a'\npoint A s",
        "include ‸'parts.scene'\npeg P f(1)",
    ]);
}

#[test]
fn long_runs_of_mistakes_need_neither_depth_nor_quadratic_time() {
    for piece in
        ["a**", "a** a or ", "1..", "1<", "1;", "}a@", "/*\n", "'\n", "a.b(\n", "x:", "a[1 2]"]
    {
        for start in ["let a = ", "point (", "if "] {
            let text = start.to_owned() + &piece.repeat(20_000);
            assert!(!scenec::highlight(&text).is_empty() && scenec::format(&text).is_err());
        }
    }
}
