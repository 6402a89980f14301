use pretty_assertions::assert_eq;

use super::{assert_errors, assert_values, points, shape, shapes};
use crate::base::geometry::Vec3;
use crate::scene::Kind;

#[test]
fn a_negative_index_counts_from_the_end() {
    assert_values(&[
        ("[[4, 5, 6][-1], [4, 5, 6][-3], (1..9)[-2], \"añb\"[-2], (1,2,3)[-1]]", "[6, 4, 8, ñ, 3]"),
        ("csv(\"d.csv\")[-1][-2]", "8"),
    ]);
    assert_errors(&[
        ("let a = [1][-2]", "index -2 is outside"),
        ("let a = [][-1]", "index -1 is outside"),
    ]);
}

#[test]
fn lists_are_reordered_and_searched() {
    assert_values(&[
        ("[reverse(1..3), reverse([]), sort([]), unique([])]", "[[3, 2, 1], [], [], []]"),
        ("[sort([10, -1, 9]), sort([\"b\", \"ab\"])]", "[[-1, 9, 10], [ab, b]]"),
        ("sort([[2, \"a\"], [1, \"c\"], [1, \"b\"]])", "[[1, b], [1, c], [2, a]]"),
        ("sort([(1,0), (0,2), (0,1)])", "[(0, 1, 0), (0, 2, 0), (1, 0, 0)]"),
        ("unique([2, 0, -0, \"2\", 2, red, #f00, [1], 1..1])", "[2, 0, 2, #ff0000, [1]]"),
        ("[index([5, 6, 6], 6), index(csv(\"d.csv\").tint, \"red\")]", "[1, 0]"),
        ("let ys = sort(csv(\"holes.csv\").y)\n[ys[0], ys[1], missing(ys[2])]", "[0, 1, true]"),
        ("let sort(x) = 1; let index = 2\nsort([]) + index", "3"),
    ]);
    assert_errors(&[
        ("let a = sort([1, \"a\"])", "cannot order a number and a string"),
        ("let a = sort([red, blue])", "cannot order a colour"),
        ("let a = index([1], 2)", "`2` is not in the list"),
        ("let a = sort(1..1e12)", "limit"),
        ("let a = reverse(1..1e12)", "limit"),
    ]);
}

#[test]
fn iterate_has_no_limit_on_depth() {
    assert_values(&[
        ("let f(x, k=2) = k*x\n[iterate(f, 1, 3), iterate(f, 1, 0)]", "[[1, 2, 4, 8], [1]]"),
        ("let f(x) = x + 1\niterate(f, 0, 10000)[-1]", "10000"),
        ("iterate(sqrt, n=2, start=16)", "[16, 4, 2]"),
        (
            "let f(x) = x + 1; let g(x) = iterate(f, x, 3)[-1]\n[iterate(g, i, 2) for i in 0..1]",
            "[[0, 3, 6], [1, 4, 7]]",
        ),
    ]);
    let scene = "let k = 2; let f(x) = k*x; curve (iterate(f, t, 3)[-1], 0) t=0..1";
    let Kind::Curve(curve) = shape(scene).kind else { panic!() };
    assert_eq!((curve.at)(0.5).x, 4.0);
    assert_errors(&[
        ("let a = iterate(2, 1, 1)", "expected the name of a function"),
        ("let f(x, y) = x; let a = iterate(f, 1, 1)", "cannot be called with one argument"),
        ("let a = iterate(cos, 1)", "takes 3 arguments"),
        ("let a = iterate(cos, 1, -1)", "whole and at least 0"),
        ("let a = iterate(cos, 1, 1e12)", "limit"),
    ]);
}

#[test]
fn points_turn_and_lines_meet() {
    assert_values(&[
        ("[rotate((1,0), z, 90), rotate((0,1), \"x\", pi/2)]", "[(0, 1, 0), (0, 0, 1)]"),
        ("meet((0,0), (1,1), (4,0), (3,1))", "(2, 2, 0)"),
        ("meet((0,0,0), (1,1,1), (3,3,0), (3,3,1))", "(3, 3, 3)"),
    ]);
    let turned =
        points("rotate (1,2,3) 40 { point (4,5,7) }; point rotate((4,5,7), (1,2,3), 40deg)");
    assert!(Vec3::from(turned[0]).distance(turned[1].into()) < 1e-12);
    assert_errors(&[
        ("let a = meet((0,0), (1,0), (0,1), (1,1))", "parallel"),
        ("let a = meet((0,0), (1,0), (0,1,1), (0,2,1))", "pass each other by"),
        ("let a = rotate((1,0), (0,0), 9)", "zero vector"),
        ("let z = 1; let a = rotate((1,0), z, 9)", "write the axis as"),
    ]);
}

#[test]
fn a_circle_passes_through_three_points() {
    let circle = |text: &str| match shape(text).kind {
        Kind::Circle(circle) => circle,
        _ => panic!(),
    };
    let found = circle("circle [(1,2,3), (-4,0,1), (2,2,7)]");
    for point in [[1.0, 2.0, 3.0], [-4.0, 0.0, 1.0], [2.0, 2.0, 7.0]] {
        let spoke = Vec3::from(point) - found.center;
        assert!((spoke.length() - found.radius).abs() + spoke.dot(found.normal).abs() < 1e-12);
    }
    assert_eq!(circle("circle (1,0) (0,1) (-1,0)").normal, Vec3::Z);
    assert_eq!(circle("circle (-1,0) (0,1) (1,0) fill=red").normal, -Vec3::Z);
    assert_errors(&[
        ("circle (0,0) (1,1) (2,2)", "on one line"),
        ("circle (0,0) (0,0) (0,0)", "on one line"),
        ("circle (0,0) (1,1)", "a centre and a radius, or three points"),
        ("circle (0,0) (1,1) (2,0) normal=(0,0,1)", "already fix"),
    ]);
}

#[test]
fn a_list_of_points_is_dots_with_one_label() {
    let scene = "point [(1,0), (2,0)] \"a\" size=3; point []";
    assert_eq!(points(scene), [[1.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);
    let dots = shapes(scene);
    assert_eq!(
        [0, 1].map(|at| (dots[at].label.is_some(), dots[at].style.size)),
        [(true, Some(3.0)), (false, Some(3.0))]
    );
}

#[test]
fn a_name_of_one_letter_is_set_as_maths() {
    for (name, set) in [
        ("A", "$A$"),
        ("A_1'", "$A_{1}'$"),
        ("θ_max′′", "$θ_{max}''$"),
        ("x₁₂", "$x_{12}$"),
        ("tip", "tip"),
        ("A1", "A1"),
        ("a_", "a_"),
        ("a_b_c", "a_b_c"),
        ("点", "点"),
    ] {
        let label = shape(&format!("point {name} = (0,0)")).label.unwrap();
        assert_eq!((&*label.source, &*label.as_typed()), (set, name));
    }
}
