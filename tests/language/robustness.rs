//! Any text compiles or gives an error that can be shown.

use crate::memory::Memory;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", " ", " ", "\n", "\n", ";", ",", "(", ")", "[", "]", "{", "}", "=", "==", "..", ".", "+", "-",
    "−", "*", "/", "^", "%", "<", "\"", "\\", "#", "#abc", "'", "°", "\r\n", "\u{a0}", "\u{301}", "\0",
    "0", "1", "2.5", "1e308", "30deg", "pi", "θ", "a", "f", "P", "t", "x", "z", "(0,0,0)", "(1,2,3)",
    "\"$x$\"", "\"$\\q{$\"", "let ", "for ", " in ", "if ", " then ", "else ", " and ", "not ", "def ",
    " step ", "true", "none", "red", "dashed", "point ", "line ", "curve ", "view ", "rot ", "style ",
    "rotate ", "scale ", "set ", "group ", "label ", "animate ", "include ", "csv(", "len(", "min(",
    "str(", "frames=2", "t=0..1", "size=", "closed", "\"d.csv\"",
];

const SEEDS: &[&str] = &[
    "let a = 2\nlet f(x, y) = if x < y then x*y else f(y, x + 9)\npoint P = (a, f(2, 1), 0) red",
    "def d(n) {\n if n > 0 { rotate z 30 scale 2 { d n - 1 } } else { line (0,0) (1,1) }\n}\nd 3",
    "for r in csv(\"d.csv\") {\n label (r.x, r[\"y\"], 0) r.name + \"$a$\" at=above\n}",
    "animate t=0..1 frames=2\nview perspective Z=9 rot x t\ncurve (s, t, 0) s=0..1 thick",
    "def p(a, h=1mm) { anchor q = (a,0) }; p 1 red; let f(x, k=2) = k*x; point sort(iterate(f, q, 2))",
    "let P = [polar(i, i*9deg) for i in 1..5 step 2 if i > 1]\narrow P, -P[0] heads=both",
    "style s fill=none dash=[1, 2]\ngroup \"g\" s { cut (0,0,0) hatch { box (0,0,-1) (1,1,1) } }",
];

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    fn piece(&mut self) -> &'static str {
        PIECES[self.below(PIECES.len())]
    }
}

/// Whether the scene compiled.
fn survives(scene: &str) -> bool {
    let files = Memory(&[("d.csv", "x,y,name\n1,2,a\n3,4,$\n")]);
    let outcome = std::panic::catch_unwind(|| {
        let Err(error) = files.compile(scene) else { return true };
        assert!(!error.diagnostics().is_empty() && error.to_string().starts_with("error"));
        false
    });
    outcome.unwrap_or_else(|_| panic!("on {scene:?}"))
}

#[test]
fn token_soup() {
    let mut random = Random(1);
    for _ in 0..20_000 {
        survives(&(0..random.below(14)).map(|_| random.piece()).collect::<String>());
    }
}

#[test]
fn damaged_scenes() {
    let mut random = Random(2);
    for seed in SEEDS {
        let words: Vec<_> = seed.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
        assert!(survives(seed), "{seed}");
        for _ in 0..2_000 {
            let mut words = words.clone();
            for _ in 0..=random.below(2) {
                let at = random.below(words.len());
                match random.below(3) {
                    0 => drop(words.remove(at)),
                    1 => words.insert(at, random.piece()),
                    _ => words[at] = random.piece(),
                }
            }
            survives(&words.concat());
        }
    }
}
