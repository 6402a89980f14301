//! `-D`, and a view given from outside.

use pretty_assertions::assert_eq;
use scenec::{Compiler, Source, compile};

fn title_with(scene: &str, name: &str, value: &str) -> Result<String, String> {
    let scene = format!("{scene}\ntitle str(a)");
    let figure = Compiler::new().define(name, value).compile(Source::new("a.scene", scene));
    figure.map(|figure| figure.title().unwrap().into()).map_err(|error| error.to_string())
}

#[test]
fn a_value_is_an_expression() {
    for (scene, value, expected) in [
        ("let a = 1", "0.25", "0.25"),
        ("let b = 4; let a = 1", "2 * b -1", "7"),
        ("let a = 1; let a = a + 1", "5", "6"),
        ("let a = (0,0,0)", "(1,2,3)", "(1, 2, 3)"),
        ("let a = red", "#00f", "#0000ff"),
        ("let a = \"x\"", "\"y\" + 1", "y1"),
        ("let a = 1/0", "30deg", "30°"),
    ] {
        assert_eq!(title_with(scene, "a", value).as_deref(), Ok(expected), "{scene}");
    }
}

#[test]
fn text_needs_no_quotes() {
    for value in
        ["draft", "red", "two words", "2024-01-31", "data/run 1.csv", "$x^2$", "5\" nail", ""]
    {
        assert_eq!(title_with("let a = \"x\"", "a", value).as_deref(), Ok(value));
    }
    assert_eq!(title_with("let a = str(1)", "a", "draft").as_deref(), Ok("draft"));
}

#[test]
fn a_slip_is_not_taken_for_text() {
    let error = title_with("let a = red", "a", "bleu").unwrap_err();
    assert!(error.contains("-D a") && error.contains("did you mean `blue`"), "{error}");
}

#[test]
fn the_name_must_be_a_top_level_let() {
    let error = title_with("let a = 1; let clarity = 1", "clarty", "2").unwrap_err();
    assert!(error.contains("did you mean `clarity`"), "{error}");
    let error = title_with("let a = 1; if true { let b = 1 }", "b", "2").unwrap_err();
    assert!(error.contains("no top-level `let b`"), "{error}");
}

#[test]
fn a_view_replaces_the_scenes_own() {
    let shapes = "box (0,0,0) (1,2,3)";
    let expected = compile(&format!("view orbit 10 50\n{shapes}")).unwrap().svg();
    for own in ["", "view cabinet"] {
        let source = Source::new("a.scene", format!("{shapes}\n{own}"));
        assert_eq!(
            Compiler::new().view("view orbit 10 50").compile(source).unwrap().svg(),
            expected
        );
    }
    let smuggled =
        Compiler::new().view("view top; include \"b\"").compile(Source::new("a", shapes));
    assert!(smuggled.err().unwrap().to_string().contains("expected a `view` statement"));
}

#[test]
fn a_view_from_outside_is_the_built_in_statement() {
    let source = Source::new("a.scene", "def view() { point (0,0,0) }\nview");
    let figure = Compiler::new().view("view orbit 5 6").compile(source).unwrap();
    assert_eq!(figure.turned_view(0.0, 0.0), "view orbit 5 6");
}

#[test]
fn a_preamble_runs_first_and_moves_no_line() {
    let (preamble, scene) = ("set fontsize=30; let r = 2", "sphere (0,0,0) r \"a\"");
    let after = |scene| Compiler::new().compile(Source::new("a", scene).with_preamble(preamble));
    assert_eq!(
        after(scene).unwrap().svg(),
        compile(&format!("{preamble}\n{scene}")).unwrap().svg()
    );
    assert_eq!(after("sphre").unwrap_err().diagnostics()[0].location.to_string(), "a:1:1");
}

#[test]
fn a_default_width_yields_to_a_stated_size_or_scale() {
    for (canvas, expected) in
        [("", "canvas 150"), ("canvas 300", "canvas 300"), ("canvas scale=50", "canvas scale=50")]
    {
        let text = |canvas| format!("{canvas}\nbox (0,0,0) (1,2,3)");
        let mut scene = Compiler::new().evaluate(Source::new("a", text(canvas))).unwrap();
        scene.default_width(150);
        assert_eq!(scene.draw(None).unwrap().svg(), compile(&text(expected)).unwrap().svg());
    }
}
