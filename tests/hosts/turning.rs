//! What a page holds of a figure that readers turn, and the mistakes that keep it from building.

use base64::prelude::{BASE64_STANDARD, Engine};
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::project::{CUBE, Project, assert_has, block};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn book() -> Project {
    let project = Project::new();
    project.write("src/turn/turn.js", "");
    project.write("src/turn/version", format!("{VERSION}\n"));
    project
}

/// The page src/part/page.md, whose only block this is, as mdBook's renderer gets it.
fn draw_for(
    project: &Project,
    renderer: &str,
    module: Value,
    text: &str,
) -> Result<String, String> {
    let content = block(text);
    project.write("src/part/page.md", &content);
    let config = json!({ "preprocessor": { "scene": { "module": module } } });
    let context = json!({ "root": project.path(""), "config": config, "renderer": renderer });
    let chapter = json!({ "Chapter": { "content": content, "source_path": "part/page.md" } });
    let input = json!([context, { "items": [chapter] }]).to_string();
    let book: Value = serde_json::from_str(&project.run(&["mdbook"], &input)?).unwrap();
    Ok(book["items"][0]["Chapter"]["content"].as_str().unwrap().to_owned())
}

fn draw(project: &Project, text: &str) -> Result<String, String> {
    draw_for(project, "html", json!("turn"), text)
}

/// An attribute of the first element of this name.
fn attribute(html: &str, element: &str, name: &str) -> String {
    let document = roxmltree::Document::parse(html).unwrap();
    let found = document.descendants().find(|node| node.tag_name().name() == element).unwrap();
    found.attribute(name).unwrap().to_owned()
}

fn shipped(project: &Project, text: &str) -> Value {
    let html = draw(project, text).unwrap();
    assert_eq!(html.trim_end().lines().count(), 1);
    serde_json::from_str(&attribute(&html, "scenec-figure", "data-scene")).unwrap()
}

fn warnings(text: &str) -> Value {
    let arguments = ["embed", "--page=page.md", "--root=.", "page"];
    let answer = Project::new().run(&arguments, &block(text)).unwrap();
    serde_json::from_str::<Value>(&answer).unwrap()["warnings"].take()
}

#[test]
fn the_figure_is_the_still_one_and_its_scene_stays_text() {
    let project = book();
    let scene = format!("# </scenec-figure> \"'&amp; {{{{ a }}}} *b* \u{85}\t\n{CUBE}\n");
    let svg =
        |html: String| html[html.find("<svg").unwrap()..html.find("</svg>").unwrap()].to_owned();
    let turning = format!(":turn:\n{}", scene.trim_end());
    assert_eq!(svg(draw(&project, &turning).unwrap()), svg(draw(&project, &scene).unwrap()));
    assert_eq!(
        shipped(&project, &turning),
        json!({
            "version": VERSION, "name": "figure.scene", "source": scene, "files": {},
            "defines": {}, "turn": true, "alt": "3D figure", "sliders": [],
        })
    );
}

#[test]
fn alt_text_names_the_picture_and_leaves_the_sliders_in_reach() {
    let html = draw(&book(), &format!(":turn:\n:alt: A <cube>\n{CUBE} \"L\"")).unwrap();
    assert_eq!(attribute(&html, "svg", "aria-label"), "A <cube>");
    assert_eq!(html.matches("role=\"img\"").count(), 1);
}

#[test]
fn only_the_files_that_were_read_are_published_and_no_path_to_them() {
    let project = book();
    let (scene, table) = ("include \"../common.scene\"\n", "x,y,z\n0,0,0\n1,1,1\n");
    let common = "line [(r.x, r.y, r.z) for r in csv(\"data/é.csv\")]";
    let utf16: Vec<u8> =
        format!("\u{feff}{scene}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.write("private/figures/a.scene", utf16);
    project.write("private/common.scene", common);
    project.write("private/data/é.csv", table);
    project.write("private/data/unread.csv", table);
    let text = ":turn:\n:file: ../../private/figures/a.scene";
    let all = shipped(&project, text);
    assert_eq!(all["source"], scene);
    let encoded = |text| BASE64_STANDARD.encode(text);
    let files = json!({ "../common.scene": encoded(common), "../data/é.csv": encoded(table) });
    assert_eq!(all["files"], files);
    let html = draw(&project, text).unwrap();
    assert!(!html.contains("private") && !html.contains("project") && !html.contains("page.md"));
}

#[test]
fn a_whole_path_or_too_much_data_is_not_published() {
    let project = book();
    project.write("src/part/cube.scene", CUBE);
    let whole = format!("include {:?}", project.path("src/part/cube.scene"));
    assert_has(&draw(&project, &whole).unwrap(), "<svg");
    assert_has(&draw(&project, &format!(":turn:\n{whole}")).unwrap_err(), "would publish the path");

    project.write("src/part/big.scene", format!("{CUBE} #{}", "x".repeat(16 << 20)));
    let said = draw(&project, ":turn:\ninclude \"big.scene\"").unwrap_err();
    assert_has(&said, "past the limit of 16 MiB\n --> src/part/page.md:2:1");
}

#[test]
fn a_slider_takes_the_unit_of_its_let() {
    for (own, range, expected) in [
        ("1", "0..2", json!([0.0, 2.0, 0.02, 1.0, ""])),
        ("1/4", "= -1..1 step 0.5", json!([-1.0, 1.0, 0.5, 0.25, ""])),
        ("1; let k = 50", "0..10", json!([0.0, 10.0, 0.1, 1.0, ""])),
        ("30deg", "0deg..360deg", json!([0.0, 360.0, 2.0, 30.0, "deg"])),
        ("30deg", "0..90 step 15", json!([0.0, 90.0, 15.0, 30.0, "deg"])),
        ("30deg", "0..pi", json!([0.0, 180.0, 1.0, 30.0, "deg"])),
        ("0", "0deg..60deg", json!([0.0, 60.0, 0.5, 0.0, "deg"])),
        ("pi/2", "0..tau", json!([0.0, 2.0, 0.02, 0.5, "*pi"])),
        ("1", "0..pi/pi", json!([0.0, 1.0, 0.01, 1.0, ""])),
        ("2px", "1px..6px", json!([1.0, 6.0, 0.05, 2.0, "px"])),
        ("2mm", "1mm..1cm", json!([1.0, 10.0, 0.05, 2.0, "mm"])),
    ] {
        let all = shipped(&book(), &format!(":slider: k {range}\nlet k = {own}\n{CUBE}"));
        let numbers = ["min", "max", "step", "value", "unit"].map(|it| &all["sliders"][0][it]);
        assert_eq!(json!(numbers), expected, "{own} in {range}");
        assert_eq!(all["turn"], false);
    }
}

#[test]
fn sliders_keep_their_order_and_one_that_counts_moves_by_ones() {
    let project = book();
    project.write("src/part/sizes.scene", "let r = 1");
    let scene = "include \"sizes.scene\"\nlet n = 1\nsphere (0,0,0) r + [0, 1, 2, 3][n]";
    let all = shipped(&project, &format!(":slider: n 0..3\n:turn:\n:slider: r 1..2\n{scene}"));
    let sliders =
        all["sliders"].as_array().unwrap().iter().map(|it| json!([it["name"], it["step"]]));
    assert_eq!(sliders.collect::<Value>(), json!([["n", 1.0], ["r", 0.01]]));
}

#[test]
fn a_slider_that_chooses_a_file_publishes_each() {
    let project = book();
    (1..=5).for_each(|n| project.write(&format!("src/part/{n}.csv"), format!("x\n{n}\n")));
    let scene = "let n = 2\nfor r in csv(\"\" + n + \".csv\") { sphere (0,0,0) r.x }";
    let all = shipped(&project, &format!(":slider: n 1..4 step 1\n{scene}"));
    let names: Vec<_> = all["files"].as_object().unwrap().keys().collect();
    assert_eq!(names, ["1.csv", "2.csv", "3.csv", "4.csv"]);

    let scene =
        "let n = 1\npoint (0,0,0)\nif n == 2 { for r in csv(\"5.csv\") { point (r.x,0,0) } }";
    assert!(
        shipped(&project, &format!(":slider: n 1..3 step 1\n{scene}"))["files"]["5.csv"]
            .is_string()
    );
}

#[test]
fn a_wrong_slider_is_an_error_at_its_line_in_every_renderer() {
    let scene =
        "let size = 1\nlet a = 30deg\nlet P = (0,0,0)\nif true { let inner = 1 }\nsphere P size";
    for (slider, cause) in [
        ("", "`slider` has no value"),
        ("size", "needs a name and a range"),
        ("sise 0..2", "did you mean `size`?"),
        ("inner 0..2", "no top-level `let inner`"),
        ("P 0..2", "`P` is not a number"),
        ("size 2", "`2` is not a range"),
        ("size 0..", "is not a range"),
        ("size 0..n", "is not a range"),
        ("size 0..2; let b = 1", "is not a range"),
        ("size 2..0", "must rise"),
        ("size 1..1", "must rise"),
        ("size -1e308..1e308", "range"),
        ("size 0..2 step 0", "cannot be zero"),
        ("size 0..2 step -1", "must be positive"),
        ("size 0..2 step 3", "fit its range"),
        ("size 2..3", "`size` is 1, which is outside"),
        ("size 0deg..90deg", "not in the unit of `size`"),
        ("a 0..45", "`a` has two sliders"),
    ] {
        for renderer in ["html", "epub"] {
            let text = format!(":slider: a 0..90\n:slider: {slider}\n{scene}");
            let said = draw_for(&book(), renderer, json!("turn"), &text).unwrap_err();
            assert_has(&said, cause);
            assert_has(&said, "src/part/page.md:3:1");
        }
    }
    let said = draw(&book(), ":slider: k -1..1\nlet k = 0\nsphere (0,0,0) 1 - k^2").unwrap_err();
    assert_has(&said, "the scene fails when `k` is -1");
}

#[test]
fn a_slider_that_fails_at_one_end_and_a_flat_turn_are_warnings() {
    let told = warnings(":slider: k 0..2\nlet k = 1\nsphere (0,0,0) k");
    assert_has(told[0].as_str().unwrap(), "the scene fails when `k` is 0: a radius must be");
    assert_eq!(warnings(":slider: k 1..2\nlet k = 1\nsphere (0,0,0) k"), json!([]));

    let flat = ":turn:\nview flat\nline (0,0) (1,1)";
    assert_has(warnings(flat)[0].as_str().unwrap(), "no effect on a flat view\n --> page.md:2:1");
    assert!(!draw(&book(), flat).unwrap().contains("scenec-figure"));
}

#[test]
fn the_module_must_be_in_the_site_and_of_this_version() {
    let project = book();
    project.write("src/old/turn.js", "");
    project.write("src/old/version", "0.0.1\n");
    project.write("src/half/version", VERSION);
    let turning = format!(":alt: A\n:turn:\n{CUBE}");
    for (setting, cause) in [
        (Value::Null, "none is set"),
        (json!("gone"), "missing from src/gone"),
        (json!("half"), "missing from src/half"),
        (json!("old"), &*format!("is of scenec 0.0.1, not {VERSION}")),
        (json!("../src/turn"), "is not part of the site"),
        (json!(project.path("src/turn")), "is not part of the site"),
    ] {
        let said = draw_for(&project, "html", setting.clone(), &turning).unwrap_err();
        assert_has(&said, cause);
        assert_has(&said, "src/part/page.md:3:1");
        assert_has(&draw_for(&project, "html", setting.clone(), CUBE).unwrap(), "<svg");
        let still = draw_for(&project, "epub", setting, &turning).unwrap();
        assert!(still.contains("<svg") && !still.contains("data-scene"));
        assert_eq!(draw_for(&project, "html", json!(false), &turning).unwrap(), still);
    }
}

#[test]
fn an_address_is_used_as_it_is_and_a_folders_name_is_encoded() {
    let project = book();
    let turning = format!(":turn:\n{CUBE}");
    let html = draw_for(&project, "html", json!("https://example.org/a\"b/"), &turning).unwrap();
    assert_eq!(
        attribute(&html, "link", "href"),
        format!("https://example.org/a\"b/turn.js?v={VERSION}")
    );

    project.write("src/it's #1/turn.js", "");
    project.write("src/it's #1/version", format!("\u{feff}{VERSION}\r\n"));
    let html = draw_for(&project, "html", json!("it's #1"), &turning).unwrap();
    assert_has(&html, "=path_to_root+'it%27s%20%231/turn.js?v=");
}
