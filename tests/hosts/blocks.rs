//! The block syntax that all hosts share.

use pretty_assertions::assert_eq;

use crate::mdbook::draw_expanded;
use crate::project::{CUBE, Project, assert_has, block};

fn draw(page: &str) -> Result<String, String> {
    let project = Project::new();
    project.write("src/page.md", page);
    project.write("src/cube.scene", format!("\u{feff}# <cube>\r\n{CUBE}\r\n"));
    project.write("src/a cube.scene", CUBE);
    draw_expanded(&project, page)
}

/// The page with each figure's HTML replaced by a word.
fn outline(page: &str) -> String {
    let page = draw(page).unwrap();
    let pieces = page.split("<figure ").map(|it| it.rsplit("</figure>").next().unwrap());
    pieces.collect::<Vec<_>>().join("FIGURE")
}

#[test]
fn a_figure_stays_in_its_container_and_ends_with_a_blank_line() {
    for (page, expected) in [
        ("~~~ Scene\n@\n~~~\nText", "FIGURE\n\nText"),
        ("\u{feff}```scene\r\n@\r\n```\r\n", "\u{feff}FIGURE\n\r\n"),
        ("- ```scene\n  @\n  ```\n  Text", "- FIGURE\n  \n  Text"),
        ("> 1. ```scene\n>    @\n>    ```\n", "> 1. FIGURE\n>    \n"),
        ("-\tItem\n\n\t```scene\n\t@\n\t```\n", "-\tItem\n\n\tFIGURE\n\t\n"),
        ("???+ é\n\n    ```scene\n    @\n    ```", "???+ é\n\n    FIGURE\n    "),
        ("<A>\n  <B>\n    ```scene\n    @\n\n    ```", "<A>\n  <B>\n    FIGURE\n    "),
        ("Text\n\n---\n```{scene}\n@\n```\n---\n", "Text\n\n---\nFIGURE\n\n---\n"),
        ("```scene title=\"x\"\n@\n```", "FIGURE\n"),
        ("``` { #id .scene }\n@\n```", "FIGURE\n"),
        ("<b>A</b>\n```scene\n@\n```", "<b>A</b>\nFIGURE\n"),
        ("```scene cube.scene\n```", "FIGURE\n"),
        ("```scene a cube.scene\n```", "FIGURE\n"),
        ("```scene\n\"a cube.scene\"\n```", "FIGURE\n"),
        ("```scene\n# like cube.scene\n@\n```", "FIGURE\n"),
        ("```scene\n:caption: From\n  cube.scene\n@\n```", "FIGURE\n"),
        ("```scene title='a.scene' hl_lines=\"1 width\" {2}\n@\n```", "FIGURE\n"),
        ("!!!é\n\n    ```scene\n    @\n    ```", "!!!é\n\n    FIGURE\n    "),
        ("A\n: ```scene\n  @\n  ```", "A\n: FIGURE\n  "),
    ] {
        assert_eq!(outline(&page.replace('@', CUBE)), expected);
    }
}

#[test]
fn a_block_that_is_only_quoted_is_left_alone() {
    for page in [
        "````md\n```scene\nbx\n```\n````\n",
        "Text\n\n    ```scene\n    bx\n    ```\n",
        "<!--\n\n```scene\nbx\n```\n-->\n",
        "<img src=\"a.png\">\n\n    ```scene\n    bx\n    ```\n",
        "<pre>\n```scene\nbx\n```\n</pre>\n",
        "---\nexample: |\n  ```scene\n  bx\n  ```\n---\n",
        "Heading\n===\n\n    ```scene\n    bx\n    ```\n",
        "- !!! note\n\n            ```scene\n            bx\n            ```\n",
        "```scenery\nbx\n```\n",
        "```html\n<span data-scenec=\"\">x</span>\n```\n",
    ] {
        assert_eq!(draw(page).unwrap(), page);
    }
}

#[test]
fn options_stay_text_in_one_line_of_well_formed_html() {
    let words = r#"</figure><b a="1"> & *x* ]]>"#;
    let options = format!(":caption: {words}\n  wrapped\n:ALT: {words}\n:name: {words}");
    let page = draw(&block(&format!("{options}\n:width: 7.5 cm\n:source:\n:file: cube.scene")));
    let page = page.unwrap();
    assert_eq!(page.trim_end().lines().count(), 1);

    let html = roxmltree::Document::parse(&page).unwrap();
    let named = |name| html.descendants().find(|node| node.tag_name().name() == name).unwrap();
    assert_eq!(named("figure").attribute("id"), Some(words));
    assert_eq!(named("figcaption").text().unwrap(), format!("{words} wrapped"));
    let code = named("code").descendants().filter(|it| it.is_text()).filter_map(|it| it.text());
    assert_eq!(code.collect::<String>(), format!("# <cube>\n{CUBE}"));
    let frame = named("svg").parent().unwrap();
    assert_eq!(frame.attribute("aria-label"), Some(words));
    assert_has(frame.attribute("style").unwrap(), "width:7.5cm;max-width:100%");
    assert_has(named("svg").attribute("style").unwrap(), ";width:100%;height:auto");
}

#[test]
fn a_mistake_names_its_cause_and_its_place_in_the_page() {
    for (text, cause, place) in [
        (":alt: A\n\npoint (0,0,0)\n  bx", "bx", "7:5"),
        (":captoin: A", "did you mean `:caption:`", "4:3"),
        (":alt: A\n:width: 1px;color:red", "is not a width", "5:3"),
        (":width: 0", "is not a width", "4:3"),
        (":alt: A\n:alt: B", "given twice", "5:3"),
        (":caption:", "has no value", "4:3"),
        ("point (0,0,0)\n:alt: A", "top of the block", "5:3"),
        (":file: cube.scene\npoint (0,0,0)", "include \"cube.scene\"", "5:3"),
        (":alt: A\n:file: none.scene", "cannot read src/none.scene", "5:3"),
    ] {
        let quoted = block(text).trim_end().replace('\n', "\n> ");
        let said = draw(&format!("# Title\n\n> {quoted}\n")).unwrap_err();
        assert_has(&said, cause);
        assert_has(&said, &format!("src/page.md:{place}"));
    }
}

#[test]
fn every_faulty_fence_of_a_page_is_reported() {
    let said = draw("```scene width=50%\n```\n\n```scene\npoint (0,0,0)\n").unwrap_err();
    assert_has(&said, "options do not go on the fence's line\n --> src/page.md:1:1");
    assert_has(&said, "never closed\n --> src/page.md:4:1");
}
