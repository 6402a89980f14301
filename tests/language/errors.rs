//! Each file in `errors/` holds cases: `=== name`, a scene, `---`, and the error that it gives.
//! `BLESS=1 cargo test` rewrites the errors.

use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;
use scenec::{Compiler, Source};

use crate::memory::Memory;

const FILES: Memory = Memory(&[
    ("parts/broken.scene", "# A part\npoint (0,0,0) bleu\n"),
    ("parts/ball.scene", "def ball(r) {\n  sphere (0,0,0) r\n}\n"),
    ("parts/cycle.scene", "include \"../a.scene\"\n"),
    ("data.csv", "x,y,height\n1,2,3\n4,5,tall\n6,7,8\n"),
]);

fn check(topic: &str) {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/language/errors/{topic}.txt"));
    let expected = fs::read_to_string(&path).unwrap();
    let cases = expected.split("=== ").skip(1).map(|case| {
        let (name, rest) = case.split_once('\n').unwrap();
        let (scene, _) = rest.split_once("\n---\n").unwrap();
        let error = FILES.compile(scene).err().unwrap_or_else(|| panic!("`{name}` compiled"));
        format!("=== {name}\n{scene}\n---\n{error}\n")
    });
    let actual = cases.collect::<Vec<_>>().join("\n");
    if std::env::var_os("BLESS").is_some() {
        fs::write(&path, actual).unwrap();
        panic!("blessed {}; read the changes, then run again without BLESS", path.display());
    }
    assert_eq!(expected, actual);
}

#[test]
fn in_text() {
    check("text");
}

#[test]
fn in_the_habits_of_other_tools() {
    check("habits");
}

#[test]
fn in_flows_and_marks() {
    check("marks");
}

#[test]
fn in_names() {
    check("names");
}

#[test]
fn in_values() {
    check("values");
}

#[test]
fn in_shapes() {
    check("shapes");
}

#[test]
fn in_colours() {
    check("colours");
}

#[test]
fn in_files() {
    check("files");
}

#[test]
fn a_marked_encoding_is_read_and_others_are_named() {
    let text = "\u{feff}title \"café\"\r\n";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [little, big] {
        assert_eq!(FILES.compile(bytes).unwrap().title(), Some("café"));
    }
    let unmarked = FILES.compile(*b"a\0x\0e\0s\0").err().unwrap().to_string();
    assert!(unmarked.contains("save it as UTF-8"), "{unmarked}");
    let latin = FILES.compile(*b"\ntitle \"caf\xe9\"").err().unwrap().to_string();
    assert!(latin.contains("not UTF-8") && latin.contains("a.scene:2:11"), "{latin}");
    let classic = FILES.compile("# comment\rpoint (0,0,0)\r").err().unwrap().to_string();
    assert!(classic.contains("carriage return"), "{classic}");
}

#[test]
fn an_embedded_scene_points_into_its_page() {
    let source = Source::new("page.md", "point (0,0,0)\npoint (0,0,0) bleu\n").embedded(40, 4);
    let error = Compiler::new().compile(source).err().unwrap();
    let at = &error.diagnostics()[0].location;
    assert_eq!((at.line, at.column, at.end_line, at.end_column), (42, 19, 42, 23));
    let shown = error.to_string();
    assert!(shown.contains("page.md:42:19") && shown.contains("42 | point"), "{shown}");
}

#[test]
fn messages_stay_short_and_printable() {
    let name = "n".repeat(100_000);
    let many: String = (0..1000).map(|i| format!("sphere (0,0,0) -{i}\n")).collect();
    for scene in [format!("point {name}"), format!("{name} 1"), "point \x1b[31m".into(), many] {
        let shown = FILES.compile(scene).err().unwrap().to_string();
        assert!(shown.len() < 5000 && !shown.contains('\x1b'), "{shown}");
    }
}
