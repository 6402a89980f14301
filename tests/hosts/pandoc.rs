//! The filter's JSON, as Pandoc 2.17 and 3 write it.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::project::{CUBE, Project, assert_has, block};

const OLD: [u8; 4] = [1, 22, 2, 1];
const NEW: [u8; 3] = [1, 23, 1];

fn code(class: &str, text: &str) -> Value {
    json!({ "t": "CodeBlock", "c": [["", [class], []], text] })
}

fn filter(project: &Project, format: &str, version: &[u8], block: &Value) -> Result<Value, String> {
    let quote = json!({ "t": "BlockQuote", "c": [block] });
    let document = json!({ "pandoc-api-version": version, "meta": {}, "blocks": [quote] });
    let output = project.run_with(&[("PANDOC_VERSION", "3")], &[format], &document.to_string())?;
    let output: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(output["pandoc-api-version"], json!(version));
    Ok(output["blocks"][0]["c"][0].clone())
}

#[test]
fn html_gets_inline_svg_and_other_code_is_kept() {
    let project = Project::new();
    let raw = filter(&project, "html5", &NEW, &code("scene", CUBE)).unwrap();
    assert_eq!([&raw["t"], &raw["c"][0]], ["RawBlock", "html"]);
    assert_has(raw["c"][1].as_str().unwrap(), "<svg");
    assert_eq!(filter(&project, "html5", &NEW, &code("rust", CUBE)), Ok(code("rust", CUBE)));
    assert_eq!(project.list(""), [""; 0]);
}

#[test]
fn a_caption_makes_the_figure_that_each_version_knows() {
    let project = Project::new();
    let attributes = json!(["cube", ["scene"], [["caption", "A *b*"], ["width", "50%"]]]);
    let block = json!({ "t": "CodeBlock", "c": [attributes, CUBE] });
    let words = json!([{ "t": "Str", "c": "A" }, { "t": "Space" }, { "t": "Str", "c": "*b*" }]);

    let new = filter(&project, "latex", &NEW, &block).unwrap();
    assert_eq!([&new["t"], &new["c"][0][0]], ["Figure", "cube"]);
    assert_eq!(new["c"][1][1][0]["c"], words);

    let old = filter(&project, "latex", &OLD, &block).unwrap();
    let path = format!("scene-figures/{}", project.list("scene-figures")[0]);
    assert_eq!(old["c"][0]["c"], json!([["cube", [], [["width", "50%"]]], words, [path, "fig:"]]));
    assert!(std::fs::read(project.path(&path)).unwrap().starts_with(b"%PDF"));
}

#[test]
fn docx_gets_a_png_and_markdown_an_svg_file() {
    let project = Project::new();
    let address = |format| {
        let paragraph = filter(&project, format, &NEW, &code("scene", CUBE)).unwrap();
        paragraph["c"][0]["c"][2][0].as_str().unwrap().to_owned()
    };
    assert!(address("docx").starts_with("data:image/png;base64,iVBORw0KGgo"));
    assert_has(&project.read(&address("markdown")), "<svg");
}

#[test]
fn an_error_names_the_page_that_holds_the_block_if_there_is_one() {
    let project = Project::new();
    let broken = code("scene", "point (0,0,0)\nbx");
    assert_has(&filter(&project, "html", &NEW, &broken).unwrap_err(), "<scene block 1>:2:1");
    project.write("paper.md", format!("Text\n\n{}", block("point (0,0,0)\nbx")));
    assert_has(&filter(&project, "html", &NEW, &broken).unwrap_err(), "paper.md:5:1");
}

#[test]
fn a_stray_pandoc_version_variable_changes_nothing() {
    let project = Project::new();
    project.write("figures/cube.scene", CUBE);
    project.run_with(&[("PANDOC_VERSION", "3")], &["figures"], "").unwrap();
    assert_eq!(project.list("figures"), ["cube.scene", "cube.svg"]);
}
