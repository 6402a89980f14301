use pretty_assertions::assert_eq;

use super::{assert_errors, assert_values, points, shape, shapes};
use crate::base::color::Color;
use crate::base::geometry::Vec3;
use crate::scene::{Kind, Style};

const RED: Option<Color> = Some(Color { r: 255, g: 0, b: 0, a: 255 });
const BLUE: Option<Color> = Some(Color { r: 0, g: 0, b: 255, a: 255 });

#[test]
fn a_function_fills_in_its_defaults() {
    assert_values(&[
        (
            "let f(x, k=2, c=k*10) = [x, k, c]\n[f(1), f(1, 3), f(1, c=0), f(k=3, x=4)]",
            "[[1, 2, 20], [1, 3, 30], [1, 2, 0], [4, 3, 30]]",
        ),
        ("let k = 5; let f(k=k + 1) = k; let k = 0\nf()", "6"),
        (
            "let f(n, total=0) = if n == 0 then total else f(n - 1, total + n)\n[f(4), f(2)]",
            "[10, 3]",
        ),
        ("let f(n, s=n) = if n == 0 then 0 else f(n - 1) + s\nf(3, 10)", "13"),
        ("let f(x=1/0) = x\nf(2)", "2"),
    ]);
    let Kind::Curve(curve) =
        shape("let k = 3; let f(x, a=k) = a*x; curve (f(t), f(t, 2)) t=0..1").kind
    else {
        panic!()
    };
    assert_eq!((curve.at)(1.0), Vec3::new(3.0, 2.0, 0.0));
}

#[test]
fn a_def_takes_its_arguments_by_place_or_by_name() {
    let calls = "p 1; p 1 5; p 1 z=7; p z=7 x=3; p 1 red; p 1 5 thick; p 1 red y=4; p y=4 1";
    assert_eq!(
        points(&format!("def p(x, y=2, z=y + 1) {{ point (x, y, z) }}; {calls}")),
        [[1, 2, 3], [1, 5, 6], [1, 2, 7], [3, 2, 7], [1, 2, 3], [1, 5, 6], [1, 4, 5], [1, 4, 5]]
            .map(|it| it.map(f64::from))
    );
}

#[test]
fn a_colour_styles_the_body_unless_the_default_is_one() {
    assert_eq!(shape("def p(h=1) { point (0,0,h) }; p blue").style.color, BLUE);
    for default in ["red", "#f00", "ink", "inks[0]", "mix(red, red)", "tint(1)"] {
        let def = format!(
            "let ink = red; let inks = [red]; let tint(t) = ink; def p(c={default}) {{ point (0,0) c }}"
        );
        let drawn = shapes(&format!("{def}; p; p blue; p thick"));
        assert_eq!([0, 1, 2].map(|at| drawn[at].style.color), [RED, BLUE, RED], "{default}");
        assert_eq!(drawn[2].style.width, Some(Style::THICK));
    }
    let drawn = shape("style s width=5; def p(look=s) { line (0,0) (1,1) look }; p thin blue");
    assert_eq!((drawn.style.width, drawn.style.color), (Some(Style::THIN), BLUE));
}

#[test]
fn a_parameter_may_be_named_like_a_style_option() {
    let seen = |text: &str| (points(text)[0][0], shape(text).style.width);
    assert_eq!(seen("def p(width) { point (width, 0) }; p 2 width=3"), (2.0, Some(3.0)));
    assert_eq!(seen("def p(width) { point (width, 0) }; p width=3"), (3.0, None));
    assert_eq!(seen("def p(width=1) { point (width, 0) }; p width=3"), (3.0, None));
}

#[test]
fn a_default_that_needs_a_missing_cell_leaves_out_only_its_call() {
    let scene = "let r = csv(\"holes.csv\")[1]
        def p(h=if r.y > 0 then 1 else 2) { point (h,0) }
        translate (1,0) { p red }
        point (0,0)";
    assert_eq!((points(scene), shape(scene).style.color), (vec![[0.0; 3]], None));
}

#[test]
fn mistakes_with_defaults_are_named() {
    assert_errors(&[
        ("let f(a=1, b) = a", "`b` needs a default too"),
        ("let f(a, b=1) = a; let c = f(b=2)", "needs its argument `a`"),
        ("let f(a, b=1) = a; let c = f()", "takes 1 or 2 arguments, not 0"),
        ("let f(a=b, b=1) = a", "unknown name `b`"),
        ("def p(a, h=1) { }; p", "takes at least 1 argument, not 0"),
        ("def p(a, h=1) { }; p h=1", "needs its argument `a`"),
        ("def p(h=1) { }; p h=1 h=2", "`h` is given twice"),
        ("def p(h=1) { }; p 1 h=2", "a number is not expected here"),
        ("def p(h=1, r=1) { }; p red 2", "a number is not expected here"),
        ("def p(height=1) { }; p hieght=2", "did you mean `height`?"),
    ]);
}
