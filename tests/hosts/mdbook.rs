//! The preprocessor's JSON, as mdBook 0.4.52 and 0.5.2 write it.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::project::{CUBE, Project, assert_has, block};

fn chapter(path: &str, content: &str, sub_items: Value) -> Value {
    json!({ "Chapter": {
        "name": "Chapter", "content": content, "number": [1], "sub_items": sub_items,
        "path": path.replace("README", "index"), "source_path": path, "parent_names": [],
    } })
}

fn preprocess(project: &Project, config: Value, book: &Value) -> Result<Value, String> {
    let context = json!({ "root": project.path(""), "config": config, "renderer": "html" });
    let output = project.run(&["mdbook"], &json!([context, book]).to_string())?;
    Ok(serde_json::from_str(&output).unwrap())
}

/// What becomes of src/page.md when mdBook hands over `content` for it.
pub fn draw_expanded(project: &Project, content: &str) -> Result<String, String> {
    let book = json!({ "items": [chapter("page.md", content, json!([]))] });
    let book = preprocess(project, json!({}), &book)?;
    Ok(book["items"][0]["Chapter"]["content"].as_str().unwrap().to_owned())
}

#[test]
fn every_renderer_is_supported() {
    assert_eq!(Project::new().run(&["mdbook", "supports", "html"], ""), Ok(String::new()));
}

#[test]
fn both_shapes_of_book_come_back_whole_but_for_their_blocks() {
    let draft = json!({ "Chapter": {
        "name": "Draft", "content": "", "number": [2], "sub_items": [],
        "path": null, "source_path": null, "parent_names": [],
    } });
    let nested = chapter("part/README.md", &block(":file: cube.scene"), json!([]));
    let list =
        json!([chapter("a.md", "Text", json!([nested])), "Separator", { "PartTitle": "P" }, draft]);
    let old = (json!({ "sections": list, "__non_exhaustive": null }), "sections", Some("pages"));
    let new = (json!({ "items": list }), "items", None);
    for (mut book, key, folder) in [old, new] {
        let project = Project::new();
        project.write(&format!("{}/part/cube.scene", folder.unwrap_or("src")), CUBE);
        let config = folder.map_or(json!({ "book": {} }), |src| json!({ "book": { "src": src } }));
        let drawn = preprocess(&project, config, &book).unwrap();

        let content = format!("/{key}/0/Chapter/sub_items/0/Chapter/content");
        let figure = drawn.pointer(&content).unwrap();
        assert_has(figure.as_str().unwrap(), "</svg></div></figure>\n\n");
        *book.pointer_mut(&content).unwrap() = figure.clone();
        assert_eq!(drawn, book);
    }
}

#[test]
fn the_root_is_the_books_unless_configured() {
    let project = Project::new();
    project.write("../cube.scene", CUBE);
    let page = block(":file: ../../cube.scene");
    assert_has(&draw_expanded(&project, &page).unwrap_err(), "outside the root");

    let book = json!({ "items": [chapter("page.md", &page, json!([]))] });
    project.write("src/page.md", &page);
    let config = json!({ "preprocessor": { "scene": { "root": ".." } } });
    assert_has(&preprocess(&project, config, &book).unwrap().to_string(), "<svg");
}

#[test]
fn a_block_pieced_together_by_includes_is_blamed_line_by_line() {
    let project = Project::new();
    let common = "point (0,0,0)\n".repeat(9) + "spher";
    project.write("src/common.scene", &common);
    project.write("src/page.md", block("{{#include common.scene}}\n  bx"));
    let said = draw_expanded(&project, &block(&format!("{common}\n  bx"))).unwrap_err();
    assert_has(&said, "src/common.scene:10:1");
    assert_has(&said, "src/page.md:3:3");
}

#[test]
fn a_block_that_is_one_include_is_blamed_in_that_file() {
    let project = Project::new();
    project.write("src/figure.scene", "# ANCHOR: all\npoint (0,0,0)\nbx\n# ANCHOR_END: all\n");
    project.write("src/page.md", block("{{#include figure.scene:all}}"));
    let said = draw_expanded(&project, &block("point (0,0,0)\nbx")).unwrap_err();
    assert_has(&said, "src/figure.scene:3:1");
}

#[test]
fn input_that_is_no_book_is_an_error() {
    for input in ["", "[]", "{}", "[1, 2]"] {
        assert_has(&Project::new().run(&["mdbook"], input).unwrap_err(), "mdBook");
    }
}
