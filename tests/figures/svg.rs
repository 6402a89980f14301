//! SVG as a document: its form, themes, groups and text.

use pretty_assertions::assert_eq;
use roxmltree::Document;
use scenec::{Rendering, Theme};

use crate::common::{BLACK, Picture, WHITE, distance, figure, picture};
use crate::svg_with;

const SCENE: &str =
    "sphere (0,0,0) 1; box (1,1,1) (2,2,2) tomato opacity=0.5; axes 3; line (0,0,0) (0,3,3) red";
const AUTO: Rendering = Rendering { theme: Theme::Auto, inline: false, zoom: 1.0 };
const INLINE: Rendering = Rendering { inline: true, ..AUTO };

fn texts(svg: &str, tag: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(tag));
    elements.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

fn root_attribute(svg: &str, name: &str) -> Option<String> {
    Document::parse(svg).unwrap().root_element().attribute(name).map(Into::into)
}

#[test]
fn a_file_has_a_size_and_nothing_that_misbehaves_in_a_page() {
    for rendering in [Rendering::default(), AUTO, INLINE] {
        let svg = svg_with(&figure(&format!("canvas 300 200; {SCENE}")), rendering);
        assert_eq!(root_attribute(&svg, "viewBox").unwrap(), "-0.5 -0.5 300 200");
        assert_eq!(root_attribute(&svg, "role").unwrap(), "img");
        for banned in ["\n\n", " id=", "url(", "<script", "<image", "<use", "<text", "NaN"] {
            assert!(!svg.contains(banned), "{banned}");
        }
        assert!(svg.split("-0").skip(1).all(|after| after.starts_with(".5 ")));
    }
}

#[test]
fn the_background_is_opaque_unless_the_scene_or_the_page_supplies_it() {
    let background =
        |canvas: &str, rendering| Picture::parse(&svg_with(&figure(canvas), rendering)).background;
    let dark = Rendering { theme: Theme::Dark, ..Rendering::default() };
    assert_eq!(background("", Rendering::default()), Some(WHITE));
    assert_eq!(background("", AUTO), Some(WHITE));
    assert_eq!(background("", dark), Some([0x16, 0x18, 0x1d]));
    assert_eq!(background("", INLINE), None);
    assert_eq!(background("canvas background=none", dark), None);
    assert_eq!(background("canvas background=navy", INLINE), Some([0, 0, 128]));
}

#[test]
fn default_ink_adapts_and_named_black_lightens_only_on_the_dark_page() {
    let inks = |setup: &str, theme| -> Vec<_> {
        let figure = figure(&format!("{setup}\nline (0,0,0) (0,1,0); line (0,0,1) (0,1,1) black"));
        let svg = svg_with(&figure, Rendering { theme, ..Rendering::default() });
        Picture::parse(&svg).strokes().map(|shape| shape.stroke.unwrap()).collect()
    };
    let pale = [0xe8, 0xea, 0xed];
    assert_eq!(inks("", Theme::Dark), [pale, [0x90; 3]]);
    assert_eq!(inks("canvas background=navy", Theme::Light), [pale, BLACK]);
    assert!(inks("canvas background=ivory", Theme::Dark).iter().all(|&ink| ink == BLACK));
}

#[test]
fn theming_is_guarded_and_scoped_and_leaves_the_light_picture() {
    let figure = figure(SCENE);
    let svg = svg_with(&figure, AUTO);
    let paints = |svg: &str| -> Vec<_> {
        Picture::parse(svg).shapes.iter().map(|s| (s.fill, s.stroke)).collect()
    };
    assert_eq!(paints(&svg), paints(&figure.svg()));

    let sheet = &texts(&svg, "style")[0];
    let rules = sheet.strip_prefix("@supports (color:rgb(from currentColor r g b)){").unwrap();
    let rules = rules.strip_suffix("}}}").unwrap().replace("@media print{", "");
    let scope = format!(".{}", root_attribute(&svg, "class").unwrap());
    let mut selectors =
        rules.split('}').flat_map(|rule| rule.split_once('{').unwrap().0.split(','));
    assert!(selectors.all(|selector| selector.contains(&scope)));
    assert_eq!(svg.matches("var(").count(), sheet.matches("var(").count());
}

#[test]
fn figures_with_different_rules_have_different_scopes() {
    let scope = |scene| root_attribute(&svg_with(&figure(scene), INLINE), "class");
    assert_ne!(scope("line (0,0,0) (0,1,0)"), scope("box (0,0,0) (1,1,1)"));
    assert_eq!(scope("line (0,0,0) (0,1,0) red"), None);
}

#[test]
fn inline_is_one_line_that_shrinks() {
    let svg = svg_with(&figure("title \"a\"; label (0,0,0) \"two\\nlines\""), INLINE);
    assert!(!svg.contains('\n'));
    assert_eq!(root_attribute(&svg, "style").unwrap(), "max-width:100%;height:auto");
}

#[test]
fn named_groups_nest_and_never_take_a_theme_class() {
    let scene = "group \"outer\" { line (0,0,0) (0,1,0) red
                   group \"_0\" { line (0,0,1) (0,1,1) blue } }
                 line (0,0,2) (0,1,2)";
    let groups: Vec<_> = picture(scene).shapes.iter().map(|shape| shape.groups.join("/")).collect();
    assert_eq!(groups, ["outer", "outer/_0", ""]);
    assert!(!texts(&svg_with(&figure(scene), AUTO), "style")[0].contains(" ._0"));
}

#[test]
fn the_title_description_and_labels_can_be_read() {
    let svg = figure(r#"title "A ket"; describe "On the pole"; point (0,0,1) "$|0\rangle$""#).svg();
    assert_eq!(texts(&svg, "title"), ["A ket", r"$|0\rangle$"]);
    assert_eq!(texts(&svg, "desc"), ["On the pole"]);
    assert_eq!(root_attribute(&svg, "aria-description").unwrap(), r"On the pole ($|0\rangle$)");
    assert_eq!(root_attribute(&figure("point A = (0,0,0)").svg(), "aria-label").unwrap(), "A");
}

#[test]
fn inline_gives_a_search_index_the_labels_that_are_more_than_numbers() {
    let figure = figure(
        r#"label (0,0,0) "−0.5"; label (0,1,0) "$2\times 10^{3}$"; label (0,2,0) "$3\pi/2$"
           label (0,3,0) "$\alpha$"; label (0,4,0) "5 kg""#,
    );
    assert_eq!(texts(&figure.svg(), "title").len(), 5);
    assert_eq!(texts(&svg_with(&figure, INLINE), "title"), [r"$\alpha$", "5 kg"]);
}

#[test]
fn characters_that_no_font_has_are_real_text() {
    let svg = figure("label (0,0,0) \"a 原点\"").svg();
    assert_eq!(texts(&svg, "text").concat().trim(), "原点");
}

#[test]
fn markup_and_control_characters_stay_text() {
    let hostile = "</title><script>alert('x')</script> & \"q\" ]]> <!--";
    let quoted = hostile.replace('"', "\\\"");
    for (typed, shown) in [(&*quoted, hostile), ("a\u{1}b\u{1b}\tc\u{ffff}", "a␁b␛ c\u{fffd}")]
    {
        let scene = format!(
            "title \"{typed}\"; describe \"{typed}\"; group \"{typed}\" {{ label (0,0,0) \"{typed}\" }}"
        );
        for rendering in [Rendering::default(), INLINE] {
            let svg = svg_with(&figure(&scene), rendering);
            assert_eq!(texts(&svg, "title"), [shown, shown]);
            assert_eq!(texts(&svg, "desc"), [shown]);
            assert_eq!(Picture::parse(&svg).shapes[0].groups[0], shown);
            assert!(!svg.contains("<script") && !svg.contains("]]>") && !svg.contains("<!--"));
        }
    }
}

#[test]
fn rounding_leaves_arcs_of_every_sweep_on_their_circle() {
    for sweep in [20, 90, 170, 179, 180, 181, 200, 270, 299, 350, 359] {
        let picture = picture(&format!(
            "view top; canvas 801 801 scale=333.333
             arc (0,0,0) polar(1, 13deg) polar(1, 13deg + {sweep}deg) normal=(0,0,1)"
        ));
        let mut points = picture.shapes[0].segments();
        assert!(
            points.all(|[point, _]| (distance(point, [400.0; 2]) - 333.333).abs() < 0.1),
            "{sweep}"
        );
    }
}

#[test]
fn a_run_of_dots_is_one_path_unless_they_are_translucent() {
    let dots = |options: &str| picture(&format!("for i in 1..50 {{ point (0,i,0) {options} }}"));
    assert_eq!((dots("").shapes.len(), dots("").dots().len()), (1, 50));
    assert_eq!(dots("opacity=0.3").shapes.len(), 50);
}
