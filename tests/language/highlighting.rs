//! What the highlighter makes of a text, and that the real TextMate and Pygments engines agree.

use std::fs;
use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;
use scenec::{Class, highlight, highlight_html};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Each scene, and under each of its characters a letter for its class.
const MARKED: &[(&str, &str)] = &[
    (
        "sphere P 1.5mm Crimson hidden = dashed #f80 #f80x",
        "SSSSSS   nnnnn ccccccc oooooo + cccccc cccc #####",
    ),
    ("let f(x, k=2) = -sin(pi*x.y)^e", "kkk f     +n  + +fff cc+    +c"),
    ("def peg(P, h=f(t=1)) { peg P }", "kkk SSS     +f o+n     SSS    "),
    ("for i in 0..1. step .5 {; #fff", "kkk   kk n++nn kkkk nn    ####"),
    ("point A = P \"\\\" #\" size=3", "SSSSS   +   \"\"\"\"\"\" oooo+n"),
    ("rotate z 30° scale 2 onto x { }", "SSSSSS c nnn SSSSS n SSSS      "),
    ("view perspective Z=9 rot x a", "SSSS ccccccccccc o+n ccc c  "),
    ("axis y log; mesh f up=z; curve (x, y)", "SSSS c ccc  SSSS   oo+c  SSSSS       "),
    ("line P \\ # c\n  θ′ closed\nclosed", "SSSS     ###\n     cccccc\nSSSSSS"),
    ("line [\n  P,\n  #abc]\nQ", "SSSS  \n    \n  cccc \nS"),
    ("let a = if(b)then c\nelse not d", "kkk   + kk   kkkk  \nkkkk kkk  "),
    ("if a != −1e−3 { } else { b }", "kk   ++ +nnnn     kkkk   S  "),
    ("label P \"open\naxes @ box", "SSSSS   \"\"\"\"\"\nSSSS   ccc"),
];

/// These need a parser.
const MARKED_BY_MEANING: &[(&str, &str)] = &[
    ("let red = 1; point red Red", "kkk     + n  SSSSS     ccc"),
    ("style s; sphere s closed top", "SSSSS    SSSSSS             "),
    ("line (0, mid(A,\nsphere P 1", "SSSS  n  fff   \nSSSSSS   n"),
    ("for (i 2pi { set thin }", "kkk    nnn   SSS cccc  "),
    ("line P // red \"a\"\n“b c” red", "SSSS             \n      ccc"),
];

fn marks(text: &str) -> String {
    let pieces = highlight(text);
    let mark = |(at, letter)| match pieces.iter().find(|it| it.range.contains(&at)) {
        None if letter == '\n' => '\n',
        None => ' ',
        Some(piece) => match piece.class {
            Class::Comment => '#',
            Class::Statement => 'S',
            Class::String => '"',
            Class::Operator => '+',
            class => class.name().chars().next().unwrap(),
        },
    };
    text.char_indices().map(mark).collect()
}

#[test]
fn each_piece_has_its_class() {
    for (text, expected) in [MARKED, MARKED_BY_MEANING].concat() {
        assert_eq!(marks(text), expected, "for {text}");
    }
}

#[test]
fn the_deepest_nesting_is_read_and_any_deeper_is_survived() {
    let nested = |depth| format!("{}a {}1", "b {".repeat(depth), "(".repeat(depth));
    assert_eq!(highlight(&nested(128)).last().unwrap().class, Class::Number);
    assert_eq!(highlight(&nested(100_000)).len(), 129);
}

#[test]
fn a_listing_shows_exactly_its_text() {
    let text = "label P \"</span> &amp; <b> {{x}}\"\t# *a*\r\n\n'<script> &'";
    let html = highlight_html(text);
    assert!(!html.contains(['\n', '\r']));
    let document = roxmltree::Document::parse(&html).unwrap();
    let shown: String =
        document.descendants().filter(|it| it.is_text()).flat_map(|it| it.text()).collect();
    assert_eq!(shown, text.replace('\r', ""));
    let classes: Vec<_> = document.descendants().filter_map(|it| it.attribute("class")).collect();
    assert_eq!(classes, ["scene-source", "scene-statement", "scene-string", "scene-comment"]);
}

/// Whether the scene gives this word a meaning of its own, which no engine can know.
fn defines(scene: &str, word: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric()).map(String::from).collect()
    };
    let heads =
        ["let ", "def ", "for "].into_iter().flat_map(|keyword| scene.split(keyword).skip(1));
    let mut names = heads.flat_map(|head| {
        words(head.split(['=', '{']).next().unwrap().split(" in ").next().unwrap())
    });
    names.any(|name| name == word)
}

fn assert_engine_agrees(program: &str, script: &str) {
    let samples = fs::read_dir(Path::new(ROOT).join("samples")).unwrap();
    let samples = samples.map(|entry| entry.unwrap().path());
    let mut scenes: Vec<String> = (samples
        .filter(|it| it.extension().is_some_and(|it| it == "scene")))
    .map(|path| fs::read_to_string(path).unwrap())
    .collect();
    assert!(scenes.len() > 50);
    scenes.extend(MARKED.iter().map(|case| case.0.to_owned()));

    let mut input = tempfile::tempfile().unwrap();
    input.write_all(&serde_json::to_vec(&scenes).unwrap()).unwrap();
    input.rewind().unwrap();
    let script = Path::new(ROOT).join("tests/language/engines").join(script);
    let output = Command::new(program).arg(script).stdin(input).stderr(Stdio::inherit()).output();
    let answers: Vec<Vec<(String, String)>> =
        serde_json::from_slice(&output.unwrap().stdout).unwrap();
    assert_eq!(answers.len(), scenes.len());

    let mut differences = Vec::new();
    for (scene, pieces) in scenes.iter().zip(answers) {
        let ours = highlight(scene);
        let mut letters = scene.char_indices().filter(|it| !it.1.is_whitespace());
        for (text, theirs) in &pieces {
            for letter in text.chars().filter(|it| !it.is_whitespace()) {
                let (at, expected) = letters.next().unwrap();
                assert_eq!(letter, expected);
                let class =
                    ours.iter().find(|it| it.range.contains(&at)).map_or("", |it| it.class.name());
                if class != theirs && !(class.is_empty() && defines(scene, text)) {
                    let line = scene.lines().nth(scene[..at].matches('\n').count()).unwrap();
                    differences.push(format!("`{text}` is `{theirs}`, not `{class}`, in: {line}"));
                }
            }
        }
        assert_eq!(letters.next(), None);
    }
    differences.dedup();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
#[ignore = "needs Node and packages/web's tools: `.ci/run highlighting`"]
fn textmate_agrees() {
    assert_engine_agrees("node", "textmate.mjs");
}

#[test]
#[ignore = "needs Pygments: `.ci/run highlighting`"]
fn pygments_agrees() {
    assert_engine_agrees("python3", "lex.py");
}
