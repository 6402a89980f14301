//! What is in each panel, and what is refused.

use scenec::{Compiler, Format, Rendering, Source};

use crate::common::{Picture, figure, picture};
use crate::*;

#[test]
fn what_stands_outside_is_in_each_panel() {
    let outside = picture(
        "point A = (0,0,0); panel { point B = (1,0,0) }; panel { }; point C = (0,1,0); view top",
    );
    let inside = "view top; point A = (0,0,0)";
    let inside = picture(&format!(
        "panel {{ {inside}; point B = (1,0,0); point C = (0,1,0) }}
         panel {{ {inside}; point C = (0,1,0) }}"
    ));
    assert_eq!(outside.dots().len(), 5);
    assert_eq!(outside.dots(), inside.dots());
}

#[test]
fn shapes_keep_the_order_written() {
    let square = "polygon (0,0) (1,0) (1,1) (0,1)";
    let top = |scene: String| {
        let picture = picture(&format!("view flat; {scene}"));
        picture.fill_at([picture.width / 2.0, picture.height / 2.0])
    };
    assert_eq!(top(format!("{square} red; panel {{ {square} blue }}")), [0, 0, 255]);
    assert_eq!(top(format!("panel {{ {square} blue }}; {square} red")), [255, 0, 0]);
}

#[test]
fn a_panels_own_statements_replace_the_outer_ones() {
    let data = "line (0,0,0) (1,2,3)";
    let own = "view orbit 10 10; axes box labels=[\"u\"]; aspect (1,2,1)";
    let outer = "view top; axes; aspect equal";
    assert_eq!(
        figure(&format!("{outer}; {data}; panel {{ {own} }}; panel {{ }}")).svg(),
        figure(&format!("panel {{ {data}; {own} }}; panel {{ {outer}; {data} }}")).svg(),
    );
}

#[test]
fn loops_defs_and_transforms_make_panels() {
    let written = "panel \"0\" { view orbit 0 20; box (0,0,0) (2,4,6) }
                   panel \"40\" { view orbit 40 20; box (0,0,0) (2,4,6) }";
    let made = "def look(az) { panel str(az) { view orbit az 20; box (0,0,0) (1,2,3) } }
                scale 2 { for az in [0, 40] { look az } }";
    assert_eq!(figure(made).svg(), figure(written).svg());
}

#[test]
fn a_scenes_own_words_hide_the_new_ones() {
    let scene = "def panel(x) { point (x,0,0) }; def legend() { panel 1 }; def layout() { legend }
                 def heading(shared) { panel shared }; layout; heading 2";
    assert_eq!(picture(scene).dots().len(), 2);
}

#[test]
fn another_view_turns_the_panels_that_have_none_of_their_own() {
    let scene =
        |outer: &str| format!("{outer}\nbox (0,0,0) (1,2,3)\npanel {{ }}\npanel {{ view top }}");
    let expected = figure(&scene("view orbit 70 10")).svg();
    for outer in ["", "view front"] {
        let source = || Source::new("a.scene", scene(outer));
        let turned =
            Compiler::new().evaluate(source()).unwrap().draw(Some("view orbit 70 10")).unwrap();
        assert_eq!(turned.svg(), expected);
        assert_eq!(turned.turned_view(10.0, 5.0), "view orbit 60 15");
        assert_eq!(
            Compiler::new().view("view orbit 70 10").compile(source()).unwrap().svg(),
            expected
        );
    }
}

#[test]
fn animated_panels_hold_still() {
    let figure = figure(
        "animate t=0..4 frames=4; heading \"Step \" + str(t)
         panel { view flat; group \"frame\" { axes box }; point (t, t^2) legend=\"now\" }
         panel \"at \" + str(t) { view orbit 20*t 20; box (0,0,0) (1,1,1 + t) }",
    );
    let frames = [0, 1, 2, 3].map(|frame| {
        let svg = figure.render_frame(frame, Format::Svg, &Rendering::default()).unwrap();
        Picture::parse(&String::from_utf8(svg).unwrap())
    });
    for (nth, frame) in frames.iter().enumerate() {
        assert_eq!(group(frame, "frame"), group(&frames[0], "frame"));
        assert_eq!(label(frame, "now"), label(&frames[0], "now"));
        assert!(
            label(frame, &format!("Step {nth}"))[1][1] < label(frame, &format!("at {nth}"))[0][1]
        );
    }
}

#[test]
fn every_format_shows_every_panel() {
    let scene = "canvas 300 120; view flat
                 for ink in [red, blue] { panel { polygon (0,0) (1,0) (1,1) (0,1) ink } }";
    let (figure, picture) = (figure(scene), picture(scene));
    let render = |format| figure.render(format, &Rendering::default()).unwrap();
    let rasters = [
        common::Pixels::from_ppm(&render(Format::Ppm)),
        common::Pixels::from_png(&render(Format::Png)),
    ];
    for (x, color) in [(80, [255, 0, 0]), (220, [0, 0, 255])] {
        assert_eq!(picture.fill_at([x as f64, 60.0]), color);
        rasters.iter().for_each(|raster| assert_eq!(raster.at(x, 60), color));
    }
    assert!(render(Format::Pdf).starts_with(b"%PDF"));
}

#[test]
fn mistakes_are_named() {
    let cases = [
        ("panel { panel { } }", "cannot be inside another"),
        ("def p() { panel { } }\npanel { p }", "cannot be inside another"),
        ("union { panel { } }", "inside a cut or a boolean"),
        ("panel { view top; view front }", "a panel has only one `view`"),
        ("panel { if true { view top } }", "directly in its panel"),
        ("panel { canvas 300 }", "must be at top level"),
        ("panel { layout columns=2 }", "must be at top level"),
        ("panel { animate t=0..1 }", "must be at top level"),
        ("layout columns=2\npanel span=3 { }", "spans 3 columns, but the layout has 2"),
        ("layout columns=0", "whole and at least 1"),
        ("layout scale=same", "`own` or `shared`"),
        ("heading", "`heading` needs a string"),
        ("heading \"a\"; heading \"b\"", "only one `heading`"),
        ("panel \"a\"", "needs a `{ … }` block"),
        ("subplot { }", "write `panel \"(a)\" {"),
        ("canvas 99 99 scale=2 origin=(0,0); panel { }", "`origin=` cannot place"),
        ("canvas 100 scale=100; panel { sphere (0,0,0) 1 }", "need a canvas at least 222 px wide"),
        ("canvas 150; layout columns=4; axes box; for i in 1..4 { panel { } }", "need a canvas"),
        ("animate t=0..2 frames=2; for i in 0..t { panel { } }", "frame 1 has 2 panels"),
        ("animate t=1..3 frames=2; panel span=t { }", "`span=` changes in frame 1"),
        ("canvas 60 60; heading \"Hi\"; sphere (0,0,0) 1 legend=\"a ball\"", "leave no room"),
        ("colorbar; panel { point (0,0,0) }", "no colour map"),
    ];
    cases.into_iter().for_each(|(scene, words)| assert_error(scene, words));
}

#[test]
fn limits_count_over_all_panels() {
    assert_error("for i in 1..1e6 { panel { } }", "limit of 400 panels");
    let (line, panels) = ("line [(i, 0) for i in 1..20000]", "for i in 1..300 { panel { } }");
    assert_error(&format!("{line}\n{panels}"), "faces and");
    assert_error(&format!("{panels}\n{line}"), "faces and");
    assert_error("for i in 1..999 { point (i, 0) legend=str(i) }", "200 entries in a legend");
}

#[test]
fn statements_with_nothing_to_act_on_are_warned_of() {
    for (scene, words) in [
        ("layout columns=2; point (0,0)", "`layout` has no effect"),
        ("legend; point (0,0)", "`legend` has no effect"),
        (
            "panel { legend; point (0,0) }; panel { point (0,0) legend=\"a\" }",
            "`legend` has no effect",
        ),
    ] {
        let figure = figure(scene);
        assert!(matches!(figure.warnings(), [only] if only.message.contains(words)), "{scene}");
    }
    assert!(figure("legend; panel { point (0,0) legend=\"a\" }; panel { }").warnings().is_empty());
}
