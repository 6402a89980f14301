use pretty_assertions::assert_eq;

use super::{assert_errors, assert_values, points, shape};
use crate::base::geometry::Vec3;
use crate::scene::Kind;

#[test]
fn an_anchor_is_one_place_in_any_coordinates() {
    let placed = "translate (1,0) rotate z 90 { anchor tip = (2,0) }";
    assert_values(&[(&format!("{placed}\ntip"), "(1, 2, 0)")]);
    for block in [
        "scale 2 { point tip }",
        "let f() = tip; rotate x 90 { point f() }",
        "def p { point tip }; scale 4 { p }",
    ] {
        assert_eq!(points(&format!("{placed}; {block}")), [[1.0, 2.0, 0.0]], "{block}");
    }
    let Kind::Curve(curve) = shape(&format!("{placed}; scale 2 {{ curve tip*t t=0..1 }}")).kind
    else {
        panic!()
    };
    assert_eq!((curve.at)(1.0), Vec3::new(0.5, 1.0, 0.0));
}

#[test]
fn a_later_anchor_replaces_an_earlier() {
    assert_values(&[
        ("anchor a = (0,0); for i in 1..3 { translate a { anchor a = (i,0) } }\na", "(6, 0, 0)"),
        ("anchor a = (1,0); if false { anchor a = (2,0) }\na", "(1, 0, 0)"),
        (
            "def arm(n) { if n == 0 { anchor a = (0,0) } else { translate (1,0) { arm n - 1 } } }; arm 4\na",
            "(4, 0, 0)",
        ),
        ("let a = 1; group { anchor a = (a,0) }\na", "(1, 0, 0)"),
        (
            "anchor a = (1,0); let f(a) = a; let b = [f(2), a]; let a = 3\nb + [a]",
            "[2, (1, 0, 0), 3]",
        ),
        ("anchor a = (csv(\"holes.csv\")[1].y, 0)\nmissing(a)", "true"),
        ("def anchor(a) { }; anchor 1\n2", "2"),
    ]);
}

#[test]
fn mistakes_with_anchors_are_named() {
    assert_errors(&[
        ("def p { anchor tip = (0,0) }; point tip", "`tip` has not been placed"),
        ("anchor tip = 3; point tip", "expected a point"),
        ("anchor tip = (0,; point tip", "expected a value"),
        ("anchor (0,0)", "takes a name"),
        ("anchor wrist = (0,0); point wirst", "did you mean `wrist`?"),
    ]);
}
