use pretty_assertions::assert_eq;

use super::{assert_errors, assert_values, scene, shape};
use crate::base::geometry::Vec2;
use crate::scene::{Background, Canvas, Dash, Fit};

#[test]
fn lengths_convert_add_and_scale() {
    assert_values(&[
        ("[1in/1px, 2.54cm/1px, 25.4MM/1px, 72pt/1px]", "[96, 96, 96, 96]"),
        ("[8cm + 5mm, 2*3px, -1in/2, pi*1mm/pi, 7px % 4px]", "[85mm, 6px, -12.7mm, 1mm, 3px]"),
        ("[10mm == 1cm, 1pt > 1px, 1px == 1, 1mm > 0]", "[true, true, false, true]"),
        ("[max(1px, 2px), abs(-1px), mid(0, 4px), sum([1px, 2px])]", "[2px, 1px, 2px, 3px]"),
        ("[w for w in 1mm..3mm step 1mm]", "[1mm, 2mm, 3mm]"),
        ("2*(1in, 0) - (0, 1px)", "(192px, -1px)"),
        ("str(1in, 1)", "25.4mm"),
    ]);
}

#[test]
fn a_length_stands_wherever_pixels_do() {
    let line = shape(
        "line (0,0) (1,0) \"a\" width=1in fontsize=72pt gap=1in headsize=1in dash=[1in, 2] \
         offset=(1in, -2)",
    );
    let style = &line.style;
    assert_eq!([style.width, style.font_size, style.gap, style.head_size], [Some(96.0); 4]);
    assert_eq!(style.dash, Some(Dash::Pattern([96.0, 2.0].into())));
    assert_eq!(line.placement().offset, Some(Vec2::new(96.0, -2.0)));
    assert_eq!(shape("point (0,0) size=3px").style.size, Some(3.0));
    let canvas = scene("canvas 3in 2in margin=0.25in scale=1in origin=(1in, 1in)").canvas;
    assert_eq!(
        (canvas.width, canvas.height, canvas.margin),
        (Some(288.0), Some(192.0), Some(24.0))
    );
    assert_eq!(canvas.fit, Fit::Fixed { scale: 96.0, zero: Some(Vec2::splat(96.0)) });
}

#[test]
fn a_length_is_no_coordinate() {
    let free = "scene units are free";
    assert_errors(&[
        ("point (1cm, 0, 0)", free),
        ("point (1cm, 2cm)", free),
        ("line (0,0) (1,0)*2mm", free),
        ("sphere (0,0,0) 5mm", free),
        ("scale 1cm { }", free),
        ("axes x=0..3cm", free),
        ("curve (cos(t), t, 0) t=0mm..1mm", free),
        ("rotate z 1mm { }", "expected an angle, found a length"),
        ("let a = sin(1mm)", "expected an angle, found a length"),
        ("box (0,0,0) (1,1,1) opacity=1px", "expected a number, found a length"),
        ("let a = 1mm + 2", "give it a unit"),
        ("let a = max(1mm, 2)", "give it a unit"),
        ("let a = 1mm < 2deg", "found an angle"),
        ("let a = 1mm*1mm", "cannot multiply a length by a length"),
        ("let a = 1/1mm", "cannot divide a number by a length"),
        ("canvas 8 cm", "`cm` stands apart"),
        ("canvas 3 in", "`3in`"),
        ("canvas 30.5px", "whole"),
        ("canvas 0.1mm", "at least 1"),
        ("canvas 1e308in", "too large"),
    ]);
}

#[test]
fn a_later_canvas_overrides_what_it_states() {
    let canvas = |text: &str| Canvas { origin: None, ..scene(text).canvas };
    let house = "canvas 400 300 margin=2 background=none scale=5 origin=(1,1)";
    for (later, whole) in [
        ("", house),
        ("margin=4 origin=(2,2)", "canvas 400 300 margin=4 background=none scale=5 origin=(2,2)"),
        ("4cm 3cm scale=6", "canvas 4cm 3cm margin=2 background=none scale=6 origin=(1,1)"),
        ("200", "canvas 200 margin=2 background=none scale=5"),
        ("fit=stretch", "canvas 400 300 margin=2 background=none fit=stretch"),
    ] {
        assert_eq!(canvas(&format!("{house}; canvas {later}")), canvas(whole), "{later}");
    }
    assert_eq!(canvas("canvas 9 9 fit=stretch; canvas 20 20").fit, Fit::Stretch);
    assert_eq!(canvas("canvas 9 9 fit=stretch; canvas 20"), canvas("canvas 20"));
    assert_eq!(
        canvas("canvas 85mm; canvas background=none; canvas 99").background,
        Background::None
    );
    assert!(!canvas("canvas 85mm; canvas 99").is_on_paper);
    assert_errors(&[("if true { canvas 9 }", "must be at top level")]);
}
