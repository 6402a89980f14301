//! `scenec markdown`.

use pretty_assertions::{assert_eq, assert_ne};

use crate::project::{CUBE, Project, assert_has, block};

const FOLDER: &str = "scene-figures";

/// Updates page.md, which must then be stable and pass the check, and returns it.
fn update(project: &Project, page: &str) -> String {
    project.write("page.md", page);
    project.run(&["markdown", "page.md"], "").unwrap();
    let updated = project.read("page.md");
    check(project).unwrap();
    project.run(&["markdown", "page.md"], "").unwrap();
    assert_eq!(project.read("page.md"), updated);
    updated
}

fn check(project: &Project) -> Result<String, String> {
    project.run(&["markdown", "--check", "page.md"], "")
}

/// The page with each reference replaced by a word.
fn outline(page: &str) -> String {
    let pieces = page.split("<span data-scenec").map(|it| it.rsplit("</span>").next().unwrap());
    pieces.collect::<Vec<_>>().join("REF")
}

/// The titles of the light figures that the page links to, in order.
fn titles(project: &Project, page: &str) -> Vec<String> {
    let between = |text: &str, open, close| -> Vec<String> {
        text.split(open).skip(1).map(|it| it.split(close).next().unwrap().to_owned()).collect()
    };
    let links = between(page, "<img src=\"", '"');
    links.iter().map(|link| between(&project.read(link), "<title>", '<').remove(0)).collect()
}

fn titled(title: &str) -> String {
    block(&format!("title \"{title}\"; {CUBE}"))
}

#[test]
fn only_the_reference_is_added() {
    for (page, expected) in [
        ("```scene\n@\n```", "```scene\n@\n```\n\nREF"),
        ("A  \n```scene\n@\n```  \n---\n", "A  \n```scene\n@\n```  \n\nREF\n\n---\n"),
        (
            "\u{feff}```scene\r\n@\r\n```\r\n\r\nB\n",
            "\u{feff}```scene\r\n@\r\n```\r\n\r\nREF\r\n\r\nB\n",
        ),
        ("> - ```scene\n>   @\n>   ```\n", "> - ```scene\n>   @\n>   ```\n>\n>   REF\n"),
        (
            "!!! a\n    ```scene\n    @\n    ```\n",
            "!!! a\n    ```scene\n    @\n    ```\n\n    REF\n",
        ),
    ] {
        let updated = update(&Project::new(), &page.replace('@', CUBE));
        assert_eq!(outline(&updated), expected.replace('@', CUBE));
    }
}

#[test]
fn the_reference_is_well_formed_and_links_a_light_and_a_dark_file() {
    let project = Project::new();
    let page =
        update(&project, &block(&format!(":alt: <{{a}}>\n:caption: *b*\n:width: 1in\n{CUBE}")));
    let line = page.lines().last().unwrap();
    assert!(!line.contains(['{', '*']), "MDX would read these: {line}");
    let html = roxmltree::Document::parse(line).unwrap();
    let named = |name| html.descendants().find(|node| node.has_tag_name(name)).unwrap();
    assert_eq!(named("img").attribute("alt"), Some("<{a}>"));
    assert_eq!(named("img").attribute("width"), Some("96"));
    assert_eq!(named("em").text(), Some("*b*"));
    let light = project.read(named("img").attribute("src").unwrap());
    let dark = project.read(named("source").attribute("srcSet").unwrap());
    assert_ne!(light, dark);
    roxmltree::Document::parse(&dark).unwrap();
}

#[test]
fn blocks_can_be_added_moved_and_removed() {
    let project = Project::new();
    let (a, b, c) = (titled("a"), titled("b"), titled("c"));
    let page = update(&project, &format!("{a}\nText\n\n{b}"));
    assert_eq!(titles(&project, &page), ["a", "b"]);
    let files = project.list(FOLDER);

    let swapped = page.replace(&a, "@").replace(&b, &a).replace('@', &b);
    let page = update(&project, &swapped);
    assert_eq!(titles(&project, &page), ["b", "a"]);
    assert_eq!(project.list(FOLDER), files);

    let page = update(&project, &format!("{c}\n{page}\n{c}"));
    assert_eq!(titles(&project, &page), ["c", "b", "a", "c"]);
    assert_eq!(project.list(FOLDER).len(), 6);

    let page = update(&project, &page.replace(&format!("\n{a}"), ""));
    assert_eq!(outline(&page), format!("{c}\nREF\n\n{b}\nREF\n\nText\n\n{c}\nREF\n"));
    assert_eq!(project.list(FOLDER).len(), 4);
}

#[test]
fn the_check_fails_on_anything_stale_and_changes_nothing() {
    let project = Project::new();
    let page = block(":file: cube.scene");
    project.write("cube.scene", CUBE);
    project.write("page.md", &page);
    assert_has(&check(&project).unwrap_err(), "scenec markdown page.md");
    assert_eq!(project.list(""), ["cube.scene", "page.md"]);

    let page = update(&project, &page);
    project.write("cube.scene", "box (0,0,0) (1,1,2)");
    assert_has(&check(&project).unwrap_err(), "-light.svg");
    assert_eq!(update(&project, &page), page);

    project.write("page.md", "");
    assert_has(&check(&project).unwrap_err(), "would delete");
    assert_eq!(project.list(FOLDER).len(), 2);
}

#[test]
fn a_checkout_with_windows_line_endings_is_not_stale() {
    let project = Project::new();
    update(&project, &titled("a"));
    let figures = project.list(FOLDER).into_iter().map(|name| format!("{FOLDER}/{name}"));
    for name in figures.chain(["page.md".to_owned()]) {
        project.write(&name, project.read(&name).replace('\n', "\r\n"));
    }
    check(&project).unwrap();
}

#[test]
fn files_that_are_not_this_pages_own_survive() {
    let project = Project::new();
    update(&project, &titled("a"));
    let [dark, light] = <[_; 2]>::try_from(project.list(FOLDER)).unwrap();
    project.write(&format!("{FOLDER}/copy.svg"), project.read(&format!("{FOLDER}/{dark}")));
    project.write(&format!("{FOLDER}/{light}"), "mine");
    assert_has(&project.run(&["markdown", "page.md"], "").unwrap_err(), "did not write");

    project.write("page-2.md", titled("a"));
    project.run(&["markdown", "page-2.md"], "").unwrap();
    let mut expected = project.list(FOLDER);
    expected.retain(|name| *name != dark);
    update(&project, "");
    assert_eq!(project.list(FOLDER), expected);
    assert_eq!(project.read(&format!("{FOLDER}/{light}")), "mine");
}

#[test]
fn a_broken_scene_leaves_the_page_and_its_figures_alone() {
    let project = Project::new();
    let page = update(&project, &titled("a")).replace("\"a\"", "\"b\"") + &block("bx");
    let files = project.list(FOLDER);
    project.write("page.md", &page);
    assert_has(&project.run(&["markdown", "page.md"], "").unwrap_err(), "page.md:7:1");
    assert_eq!((project.read("page.md"), project.list(FOLDER)), (page, files));
}

#[test]
fn a_bundled_site_gets_one_adaptive_markdown_image() {
    for (page, config) in
        [("docs/my page.mdx", "other.js"), ("docs/my page.md", "docusaurus.config.ts")]
    {
        let project = Project::new();
        project.write(config, "");
        project.write(page, titled("a]"));
        project.run(&["markdown", page], "").unwrap();
        let [file] = <[_; 1]>::try_from(project.list("docs/scene-figures")).unwrap();
        let image = format!("![a&#93;](./{FOLDER}/{})", file.replace(' ', "%20"));
        assert_has(&project.read(page), &image);
    }
}

#[test]
fn an_adaptive_file_carries_its_blocks_width() {
    let project = Project::new();
    let scene = format!("canvas 400 300; {CUBE}");
    let on_paper = block(&format!(":width: 100\ncanvas 80mm 40mm; {CUBE}"));
    project.write("page.md", block(&scene) + &block(&format!(":width: 200\n{scene}")) + &on_paper);
    project.run(&["markdown", "--adaptive", "page.md"], "").unwrap();
    let size = |name: String| {
        let svg = project.read(&format!("{FOLDER}/{name}"));
        let svg = roxmltree::Document::parse(&svg).unwrap();
        ["width", "height"].map(|side| svg.root_element().attribute(side).unwrap()).join("x")
    };
    let mut sizes: Vec<_> = project.list(FOLDER).into_iter().map(size).collect();
    sizes.sort();
    assert_eq!(sizes, ["100x50", "200x150", "400x300"]);
}

#[test]
fn a_page_whose_blocks_could_not_be_found_is_refused() {
    let project = Project::new();
    project.write(
        "page.md",
        titled("a").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert_has(&check(&project).unwrap_err(), "UTF-8");
    project.write("page.md", titled("a").replace('\n', "\r"));
    assert_has(&check(&project).unwrap_err(), "bare CR");
}

/// The `<picture>` of the page's first reference.
fn picture(page: &str) -> &str {
    &page[page.find("<picture>").unwrap()..page.find("</picture>").unwrap() + "</picture>".len()]
}

#[test]
fn a_copied_picture_follows_its_block_through_edits_and_moves() {
    let project = Project::new();
    let (a, b, c) = (titled("a"), titled("b"), titled("c"));
    let page = update(&project, &format!("{a}\n{b}"));
    let copy = picture(&page).to_owned();

    let page = update(&project, &format!("{copy}\n\n{}", page.replace("\"a\"", "\"edited\"")));
    assert_eq!(titles(&project, &page), ["edited", "edited", "b"]);
    assert_eq!(picture(&page), copy);
    assert_eq!(project.list(FOLDER).len(), 4);

    // A new block comes between the edited one and its reference, and the first text returns.
    let edited = titled("edited");
    let page = update(&project, &(page.replace(&edited, &format!("{edited}\n{c}")) + &a));
    assert_eq!(titles(&project, &page), ["edited", "edited", "c", "b", "a"]);

    let page = update(&project, &page.replace(&edited, "@").replace(&b, &edited).replace('@', &b));
    assert_eq!(titles(&project, &page), ["edited", "b", "c", "edited", "a"]);
    assert_eq!(project.list(FOLDER).len(), 8);
}

#[test]
fn a_block_copied_with_its_reference_gets_its_own_files_once_it_differs() {
    let project = Project::new();
    let first = update(&project, &titled("a"));
    let page = update(&project, &format!("{}\n{first}", first.replace("\"a\"", "\"b\"")));
    assert_eq!(titles(&project, &page), ["b", "a"]);
    assert!(page.ends_with(&first));
}

#[test]
fn the_files_of_a_removed_block_stay_while_anything_links_to_them() {
    for (other, folder) in [
        ("page.md", ""),
        ("other.md", ""),
        ("guide/deep.html", "../"),
        (".github/README.MD", "../"),
        ("../README.md", "https://example.org/project/"),
    ] {
        let project = Project::new();
        project.write("../.git", "");
        let page = update(&project, &titled("a"));
        let (copy, files) = (picture(&page), project.list(FOLDER));
        project.write("page.md", "");
        project.write(other, copy.replace(FOLDER, &format!("{folder}{FOLDER}")));
        update(&project, &project.read("page.md"));
        assert_eq!(project.list(FOLDER), files, "{other}");
        assert_eq!(titles(&project, copy), ["a"]);

        project.write(other, "");
        update(&project, "");
        assert_eq!(project.list(FOLDER), [""; 0], "{other}");
    }
}

#[test]
fn only_links_that_will_lead_to_a_file_keep_it() {
    let project = Project::new();
    let page = update(&project, &titled("a"));
    // A namesake's own figure, a dependency's, and the block moved to another page with its line.
    project.write("docs/page.md", &page);
    project.write("node_modules/it/README.md", page.replace(FOLDER, "/scene-figures"));
    project.write("moved.md", &page);
    project.write("page.md", "");
    project.run(&["markdown", "page.md", "moved.md"], "").unwrap();
    let files = project.list(FOLDER);
    assert!(files.len() == 2 && files.iter().all(|name| name.starts_with("moved-")), "{files:?}");
}

#[test]
fn text_typed_on_the_references_line_stays_and_the_figure_shows_once() {
    for (before, after) in [
        ("", " As <span>shown</span>."),
        ("", "<!-- note -->"),
        ("See: ", ""),
        ("<p align=\"center\">", "</p>"),
        ("[", "](https://example.org)"),
    ] {
        let project = Project::new();
        let plain = update(&project, &titled("a"));
        let line = plain.lines().last().unwrap();
        let typed = plain.replace(line, &format!("{before}{line}{after}"));
        assert_eq!(update(&project, &typed), typed);

        let page = update(&project, &typed.replace("\"a\"", "\"b\""));
        assert_eq!(titles(&project, &page), ["b"]);
        assert_has(&page, &format!("\n\n{before}<span data-scenec"));
        assert!(page.ends_with(&format!("</picture></span>{after}\n")), "{page}");
    }
}

#[test]
fn a_removed_block_takes_its_reference_and_leaves_what_was_typed() {
    let project = Project::new();
    let page = update(&project, &titled("a"));
    let line = page.lines().last().unwrap();
    assert_eq!(update(&project, &format!("A\n\n{line} Typed.\n\nB\n")), "A\n\nTyped.\n\nB\n");
}

#[test]
fn a_reference_quoted_as_code_or_set_inside_other_text_is_the_authors() {
    let project = Project::new();
    let page = update(&project, &titled("a"));
    let line = page.lines().last().unwrap();
    let cell = format!("{page}\n| A |\n|---|\n| {line} |\n");
    assert_eq!(update(&project, &cell), cell);
    let quoted = format!("\n`{line}`\n");
    assert_eq!(update(&project, &(titled("a") + &quoted)), page + &quoted);
}
