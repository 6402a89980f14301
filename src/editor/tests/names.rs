//! Definitions, renaming, the outline and the view.

use pretty_assertions::assert_eq;

use super::*;

fn applied(edits: &[Edit], file: &str, text: &str) -> String {
    let mut text = text.to_owned();
    for edit in edits.iter().rev().filter(|edit| edit.place.file == Path::new(file)) {
        text.replace_range(edit.place.range.clone(), &edit.text);
    }
    text
}

fn renamed(marked: &str, name: &str) -> Result<String, String> {
    let edits = at(marked, |it, offset| it.rename(offset, name)).map_err(|it| it.to_string())?;
    Ok(applied(&edits, "main.scene", &marked.replace('|', "")))
}

#[test]
fn a_definition_is_the_one_in_scope() {
    let place = |marked| at(marked, |it, offset| it.definition(offset));
    let start = |marked| place(marked).map(|it| it.range.start);
    assert_eq!(start("let a = 1\nlet a = |a + 1"), Some(4));
    assert_eq!(start("let a = 1\nif true { let a = 2 }\nlet b = a|"), Some(4));
    assert_eq!(start("let f = 1\nlet f(x) = x\nlet b = |f(f)"), Some(14));
    assert_eq!(start("point (|t, 0)\nanimate t=0..1"), Some(21));
    assert_eq!(start("point (|pi, nobody)"), None);
    let in_parts = |range| Some(Place { file: "parts.scene".into(), range });
    assert_eq!(place("include \"./parts.scene\"\n|peg (0,0)"), in_parts(19..22));
    assert_eq!(place("include \"parts.scene\"\npeg (0,0) |h=2"), in_parts(26..27));
    assert_eq!(place("include \"par|ts.scene\""), in_parts(0..0));
}

/// Each `@` is the name that changes, and each `a` is another that must not.
#[test]
fn a_rename_from_any_occurrence_changes_just_that_name() {
    for scene in [
        "let @ = 1 # a\nlet a = (@) + @\npoint (a, 0) \"a\"",
        "let @ = 1\nfor a in 1..@ { point (a, 0) }\npoint (@, [a for a in 1..@][0])",
        "let a = 1\nlet @(a) = if a < 1 then a else @(a - 1)\nlet b = iterate(@, a, 2)",
        "let f(b, @=1, c=@) = b*@\nlet a = 2\nlet d = f(a, @=a)",
        "def @(a) { if a > 0 { @ a - 1 } }\nlet a = 2\n@ a",
        "def d(P, @=1) { sphere P @ }\nd (0,0) @=2",
        "style @ red\npoint (0,0) @",
        "if true { anchor @ = (0,0) }\nanchor @ = @ + (1,0)\npoint @",
        "let a = 1\ncurve (@, @^2) @=0..a value=@",
        "region v < @ @=0..1 v=0..@",
        "point (@, 0)\nanimate @=0..1 frames=2\npoint (0, @)",
    ] {
        let text = scene.replace('@', "a");
        assert_eq!(Document::new("a.scene", &text).check().len(), 0, "{text}");
        for (offset, _) in scene.match_indices('@') {
            let marked = [&text[..offset], "|", &text[offset..]].concat();
            assert_eq!(renamed(&marked, "θ'"), Ok(scene.replace('@', "θ'")), "{marked}");
        }
    }
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    for (marked, name, why) in [
        ("let |a = 1\nlet b = 2\npoint (a, b)", "b", "another meaning"),
        ("let b = 1\nlet f(|a) = a + b", "b", "another meaning"),
        ("let f(|a, b) = 1", "b", "another meaning"),
        ("let |a = 1\npoint (a, pi)", "pi", "another meaning"),
        ("let |f(x) = sin(x)", "sin", "another meaning"),
        ("def |d(P) { point P }", "point", "another meaning"),
        ("def |d() {}\nd", "let", "another meaning"),
        ("let |a = (0,0,1)\nrotate a 30 {}", "z", "another meaning"),
        ("let |a = (0,0)\nline a (1,1)", "closed", "another meaning"),
        ("let |a = 1\nfield (a, y) x=0..1 y=0..1", "x", "another meaning"),
        ("def d(|a=1) {}\nd width=2", "width", "another meaning"),
        ("revolve |z z=0..1", "u", "which axis"),
        ("surface |u*v u=0..1 v=0..2", "y", "which axis"),
        ("flow (|t, 1) from=(0,0) t=0..1", "u", "chooses the name"),
        ("let |a = 1", "in", "keyword"),
        ("let |a = 1", "a b", "not a name"),
        ("let |a = 1", "", "not a name"),
        ("point (0,0) |red", "a", "only a name"),
        ("point |nobody", "a", "only a name"),
        ("let |a = 1\nsphre (0,0) a", "b", "mistakes in main.scene"),
    ] {
        let result = renamed(marked, name);
        assert!(result.as_ref().is_err_and(|it| it.contains(why)), "{marked}: {result:?}");
    }
    let unharmed = Ok("let b = 1\nlet red = b\nsphre".into());
    assert_eq!(renamed("let b = 1\nlet |a = b\nsphre", "red"), unharmed);
}

#[test]
fn a_rename_reaches_every_scene_that_shares_the_name() {
    let (part, stranger) = ("sphere (0,0) r\n", "let r = 3\ninclude \"parts.scene\"");
    let [one, two] =
        ["let r = 1\ninclude \"ball.scene\"", "let r = 2\ninclude \"../ball.scene\"\n"];
    let files = Memory(&[("ball.scene", part), FILES.0[0]]);
    let scenes = [("one.scene", one), ("sub/two.scene", two), ("other.scene", stranger)];
    let neighbors = scenes.map(|(path, text)| (path.into(), text.into()));
    for (path, text, offset) in [("ball.scene", part, 13), ("one.scene", one, 4)] {
        let document = Document::new(path, text).files(&files).neighbors(&neighbors);
        let edits = document.rename(offset, "size").unwrap();
        let changed: Vec<_> = edits.iter().map(|it| it.place.file.to_str().unwrap()).collect();
        assert_eq!(changed, ["ball.scene", "one.scene", "sub/two.scene"]);
        assert_eq!(applied(&edits, "ball.scene", part), "sphere (0,0) size\n");
        assert!(document.hover(offset).unwrap().markdown.contains("Value: `1`"));
    }
}

#[test]
fn a_file_that_is_included_twice_is_changed_once() {
    let scene = "include \"parts.scene\"\ninclude \"parts.scene\"\n|peg (0,0)";
    let edits = at(scene, |it, offset| it.rename(offset, "pin")).unwrap();
    assert_eq!(applied(&edits, "parts.scene", FILES.0[0].1), FILES.0[0].1.replace("peg", "pin"));
}

#[test]
fn the_outline_has_the_top_level_of_this_file() {
    let text = "include \"parts.scene\"\nlet a = 1\ndef d(P) { let b = 1 }\nlet f(x) = x";
    let outline = Document::new("main.scene", text).files(&FILES).outline();
    let found: Vec<_> = outline.into_iter().map(|it| (&text[it.name], it.kind)).collect();
    assert_eq!(found, [("a", Kind::Name), ("d", Kind::Statement), ("f", Kind::Function)]);
}

#[test]
fn setting_the_view_replaces_the_scenes_own_or_adds_one() {
    for (text, wanted) in [
        ("axes\nVIEW orbit 1 \\\n 2 # mine\n", "axes\nview top # mine\n"),
        ("# Title\r\n\r\naxes", "# Title\r\n\r\nview top\r\naxes"),
        ("panel { view side }", "view top\npanel { view side }"),
        ("# Title", "# Title\nview top\n"),
        ("", "view top\n"),
    ] {
        let edit = Document::new("a.scene", text).set_view("view top");
        assert_eq!(applied(&[edit], "a.scene", text), wanted);
    }
}
