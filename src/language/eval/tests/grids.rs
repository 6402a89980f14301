use super::*;
use crate::base::geometry::Vec2;
use crate::import::data::Data;
use crate::import::table::Heights;
use crate::scene::Values;
use crate::scene::kind::SurfaceSource;

#[track_caller]
fn assert_heights(text: &str, expected: &Heights) {
    let Kind::Surface(surface) = shape(text).kind else { panic!("not a surface") };
    let SurfaceSource::Data(table) = surface.source else { panic!("not data") };
    assert_eq!(table.heights().unwrap(), expected, "{text}");
}

#[test]
fn a_point_of_lists_is_a_list_of_points() {
    assert_values(&[
        ("([1, 2], [3, 4])", "[(1, 3, 0), (2, 4, 0)]"),
        ("(7, 1..2, [3, 4])", "[(7, 1, 3), (7, 2, 4)]"),
        ("([[1, 2]], [5])", "[[(1, 5, 0), (2, 5, 0)]]"),
        ("let t = csv(\"holes.csv\")\n[missing(P) for P in (t.x, t.y)]", "[false, true, false]"),
    ]);
    assert_errors(&[("line ([1, 2], [1, 2, 3])", "differ in length: 2 and 3")]);
}

#[test]
fn rows_run_along_x_however_the_places_are_given() {
    let heights = vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0];
    let grid = Heights::Grid { xs: vec![0.0, 1.0, 2.0], ys: vec![0.0, 1.0], heights };
    for statement in [
        "Z",
        "[[1, 2, 3], [4, 5, 6]]",
        "[[1 + x + 3*y for x in 0..2] for y in 0..1]",
        "Z x=0..2 y=0..1",
        "Z y=[0, 1] x=0..2 step 1",
        "reverse(Z) x=[0, 1, 2] y=1..0",
        "Z x=X y=Y",
        "(X, Y, Z)",
        "[[(x, y, 1 + x + 3*y) for y in 0..1] for x in 0..2]",
        "[(x, y, 1 + x + 3*y) for y in 0..1 for x in [2, 0, 1]]",
        "Z[0] + Z[1] x=X[0] + X[1] y=Y[0] + Y[1]",
    ] {
        let names = "let Z = [[1, 2, 3], [4, 5, 6]]; let X = [[0, 1, 2], [0, 1, 2]]; let Y = [[0, 0, 0], [1, 1, 1]]";
        assert_heights(&format!("{names}\nsurface {statement}"), &grid);
    }
}

#[test]
fn a_bent_grid_keeps_its_rows() {
    let points =
        [[1, 0, 5], [2, 0, 6], [0, 1, 7], [0, 2, 8]].map(|it| Vec3::from(it.map(f64::from)));
    let bent = Heights::Parametric { points: points.into(), width: 2 };
    assert_heights("surface [[5, 6], [7, 8]] x=[[1, 2], [0, 0]] y=[[0, 0], [1, 2]]", &bent);
}

#[test]
fn a_grid_of_values_lies_on_the_grid_of_heights() {
    let text = "surface [[0, 0, 0], [0, 0, 0]] x=[4, 1, 0] y=[0, 2] value=[[1, 2, 3], [4, 5, 6]]";
    let Some(Values::Formula { at, .. }) = shape(text).values else { panic!("no values") };
    let places = [(4.0, 0.0), (1.0, 2.0), (0.0, 2.0), (2.5, 1.0)];
    assert_eq!(places.map(|place| at(Vec2::from(place))), [1.0, 5.0, 6.0, 3.0]);
}

#[test]
fn lists_that_make_no_grid_are_refused() {
    assert_errors(&[
        ("surface [[1, 2], [3]]", "row 1 has 1 item, but row 0 has 2"),
        ("surface [[1, 2], 3]", "item 1 of this list is a number, not a row"),
        ("surface [[1, 2]]", "at least 2 by 2"),
        ("surface [[], []]", "at least 2 by 2"),
        ("surface []", "needs places"),
        ("surface [[1, 2], [3, \"a\"]]", "expected a number"),
        (
            "surface [[1, 2, 3], [4, 5, 6]] x=[0, 1] y=[0, 1, 2]",
            "give 3 values, one for each column",
        ),
        ("surface [[1, 2], [3, 4]] x=0..9 step 1 y=0..1", "give 2 values"),
        ("surface [[1, 2], [3, 4]] value=[1, 2]", "not 2 rows of 2 values"),
        ("surface [1, 2, 3] x=[0, 1] y=[0, 1, 2]", "does not fit 3 heights"),
        ("surface [(0, 0, 0), (1, 1, 1)]", "too few heights"),
    ]);
}

#[test]
fn each_use_of_a_grid_counts_towards_the_limit() {
    let text = "let row = [0 for i in 1..1000]; let Z = [row for i in 1..1000]";
    assert_errors(&[(&format!("{text}; for i in 1..1e5 {{ surface Z }}"), "5 million faces")]);
}

#[test]
fn given_data_is_a_let_above_the_scene() {
    let pair = |a, b| Data::List([Data::Number(a), b].into());
    let rows = Data::List([pair(1.0, Data::Date(2.0)), pair(3.0, Data::Missing)].into());
    let text = "let first = v[0]; let v = missing(v[1]); title str([first, v])";
    let source = Source::new("a", text).with_data("v", rows);
    let title = evaluate(source, &[], None, &Shelf::default()).unwrap().scenes.remove(0).title;
    assert_eq!(title.unwrap(), "[(1, 1970-01-03, 0), true]");
}
