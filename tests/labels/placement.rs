use glam::DVec2;
use pretty_assertions::assert_eq;
use scenec::{Compiler, Format, Rendering, Source, Theme};

use crate::picture::{FLAT, Picture, bounds, flat};

const BLOCH: &str = include_str!("../../samples/bloch.scene");
const HIDDEN_CUBE: &str = include_str!("../../samples/hidden-cube.scene");
const NONE: [&str; 0] = [];

fn directions() -> impl Iterator<Item = String> {
    let round = |elevation| (0..8).map(move |step| (45 * step + 20 + elevation / 5, elevation));
    [-25, 18, 50].into_iter().flat_map(round).map(|(az, el)| format!("view orbit {az} {el}"))
}

fn turned(scene: &str, view: &str) -> Picture {
    let figure = Compiler::new().view(view).compile(Source::new("test.scene", scene));
    Picture::read(&figure.unwrap().svg())
}

/// Solid dots, and the rings of hidden ones.
fn dots(picture: &Picture) -> Vec<DVec2> {
    let closed = picture.strokes.iter().filter(|stroke| {
        stroke.length() < 20.0
            && stroke.points[0].distance(stroke.points[stroke.points.len() - 1]) < 0.05
    });
    closed.map(|stroke| bounds(stroke.points.iter())).map(|(min, max)| min.midpoint(max)).collect()
}

#[test]
fn samples_are_clear_from_24_directions() {
    for (scene, count) in [(BLOCH, 8), (HIDDEN_CUBE, 8)] {
        for view in directions() {
            let picture = turned(scene, &view);
            assert_eq!(picture.labels.len(), count, "{view}");
            assert_eq!(picture.clashes(), NONE, "{view}");
        }
    }
}

#[test]
fn each_corner_of_the_cube_has_its_own_label_and_no_edge_breaks() {
    // Labels too small to matter leave the lines whole, and a fixed scale keeps their length.
    let scene = format!("canvas 800 800 scale=220\n{HIDDEN_CUBE}");
    let bare = format!("set fontsize=0.01\n{scene}");
    for view in directions() {
        let picture = turned(&scene, &view);
        let dots = dots(&picture);
        let mut named: Vec<_> = (picture.labels.iter())
            .map(|label| {
                let distance = |&dot: &usize| label.distance(dots[dot]);
                let nearest = (0..dots.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
                assert!(distance(&nearest.unwrap()) < 19.0, "{} in {view}", label.source);
                nearest.unwrap()
            })
            .collect();
        named.sort_unstable();
        assert_eq!(named, Vec::from_iter(0..8), "{view}");
        let lost = turned(&bare, &view).inked_length() - picture.inked_length();
        assert!(lost.abs() < 5.0, "{lost} px lost in {view}");
    }
}

#[test]
fn the_judge_notices_a_clash() {
    let picture = Picture::flat(
        r#"point (0,0) "a" at=center; label (2,0) "b" at=center; label (199,0) "wide" at=center"#,
    );
    let expected = ["a touches a stroke", "b touches a stroke", "b touches a", "wide is cropped"];
    assert_eq!(picture.clashes(), expected);
}

#[test]
fn a_vertex_label_goes_outside_even_an_unfilled_concave_solid() {
    let corners = "[(0,0), (120,0), (120,50), (50,50), (50,120), (0,120)]";
    for style in ["", "fill=none", "stroke=none"] {
        let picture = Picture::flat(&format!(
            "prism {corners} (0,0,10) {style}\nfor P in {corners} {{ label P + (0,0,10) \"M\" }}"
        ));
        assert_eq!(picture.labels.len(), 6);
        for label in &picture.labels {
            let (x, y) = (label.center().x - 200.0, 200.0 - label.center().y);
            let inside = x > 0.0 && y > 0.0 && x.max(y) < 120.0 && x.min(y) < 50.0;
            assert!(!inside, "({x}, {y}) with `{style}`");
        }
    }
}

#[test]
fn shapes_carry_their_labels_in_the_natural_place() {
    let picture = Picture::flat(
        r#"arrow (0,0) (100,0) "tip"
        line (-150,100) (-50,100) "middle"
        polygon (-150,-150) (-50,-150) (-50,-50) (-150,-50) "face""#,
    );
    let tip = picture.label("tip");
    assert!(tip.min.x > 302.0 && tip.distance(flat(100.0, 0.0)) < 8.0);
    let middle = picture.label("middle");
    assert!((middle.center().x - 100.0).abs() < 0.5 && middle.distance(flat(-100.0, 100.0)) < 8.0);
    assert!(picture.label("face").center().distance(flat(-100.0, -100.0)) < 0.5);
    assert_eq!(picture.clashes(), NONE);
}

#[test]
fn at_and_offset_override() {
    for (side, x, y) in [
        ("above", 0, -1),
        ("below", 0, 1),
        ("left", -1, 0),
        ("right", 1, 0),
        ("above_left", -1, -1),
        ("below_right", 1, 1),
        ("center", 0, 0),
    ] {
        let picture = Picture::flat(&format!(r#"label (0,0) "H" at={side}"#));
        let label = picture.label("H");
        let side_of =
            |axis: usize| i32::from(label.min[axis] > 200.0) - i32::from(label.max[axis] < 200.0);
        assert_eq!((side_of(0), side_of(1)), (x, y), "{side}");
        let moved = Picture::flat(&format!(r#"label (0,0) "H" at={side} offset=(30,-12)"#));
        let shift = moved.label("H").center() - label.center();
        assert!(shift.distance(DVec2::new(30.0, -12.0)) < 0.15);
    }
    let alone = Picture::flat(r#"label (0,0) "H" offset=(30,12)"#);
    assert!(alone.label("H").center().distance(DVec2::new(230.0, 212.0)) < 0.15);
}

#[test]
fn labels_in_a_row_share_a_baseline() {
    for side in ["above", "below", "right"] {
        let picture =
            Picture::flat(&format!(r#"label (0,0) "x" at={side}; label (50,0) "H" at={side}"#));
        assert!((picture.label("x").max.y - picture.label("H").max.y).abs() < 0.2, "{side}");
    }
}

#[test]
fn lines_and_curves_break_where_no_place_is_free() {
    let picture = Picture::flat("for i in 1..30 { circle (0,0) 6*i }\nlabel (60,50) \"here\"");
    assert_eq!(picture.clashes(), NONE);
    assert!(picture.label("here").distance(flat(60.0, 50.0)) < 20.0);
    assert!(picture.fills.is_empty(), "nothing is painted over the lines");
    for point in picture.strokes.iter().flat_map(|stroke| &stroke.points) {
        let rings = point.distance(flat(0.0, 0.0)) / 6.0;
        assert!((rings - rings.round()).abs() < 0.03, "{point} has left its circle");
    }
    let lost = std::f64::consts::TAU * 6.0 * 465.0 - picture.inked_length();
    assert!((30.0..220.0).contains(&lost), "{lost} px lost");
}

#[test]
fn a_faint_line_breaks_sooner_than_a_bold_one() {
    let tip = |style: &str| {
        let scene = format!("arrow (0,0) (100,0) \"tip\"\nline (112,-90) (112,90) {style}");
        let picture =
            Picture::flat(&format!("{scene}\nfor y in [-9, 9] {{ line (60,y) (150,y) {style} }}"));
        assert_eq!(picture.clashes(), NONE);
        picture.label("tip").distance(flat(100.0, 0.0))
    };
    assert!(tip("silver thin") < 6.0 && tip("black") > 9.0);
}

#[test]
fn a_label_among_dots_moves_out_on_a_leader() {
    let picture = Picture::flat(
        "for i in -2..2 { for j in -2..2 { point (9*i, 9*j) } }\nlabel (9,0) \"this one\"",
    );
    assert_eq!(picture.clashes(), NONE);
    let leader = picture.strokes.iter().find(|stroke| stroke.length() > 5.0).unwrap();
    assert!(leader.points[0].distance(flat(9.0, 0.0)) < 5.0);
    assert!(picture.label("this one").distance(leader.points[1]) < 4.5);
}

#[test]
fn walls_keep_labels_in_and_anchors_beyond_them_get_none() {
    let picture = Picture::flat(
        r#"arrow (0,0) (196,196) "corner"; point (-198,0) "edge"; label (230,0) "gone""#,
    );
    assert_eq!(picture.sources(), ["corner", "edge"]);
    assert_eq!(picture.clashes(), NONE);
    let behind = "view perspective Z=100\ncanvas 200 200 scale=1\nlabel (0,0,150) \"behind\"";
    assert_eq!(Picture::of(behind).sources(), NONE);
}

#[test]
fn a_fitted_canvas_leaves_room_for_labels() {
    let scene = "canvas 300 200\nview top\narrow (0,0) (1,0) \"a long label\"\n\
        label (0,0) \"another\" at=left";
    let picture = Picture::of(scene);
    assert_eq!(picture.clashes(), NONE);
    assert!(
        (picture.label("a long label").center().y - picture.strokes[0].points[0].y).abs() < 1.0
    );
}

#[test]
fn a_hidden_shape_loses_its_label_but_a_free_label_stays() {
    let scene = r#"box (-50,-50,0) (50,50,10); point (0,0,-5) "dot"; label (20,20,-5) "free""#;
    assert_eq!(Picture::flat(scene).sources(), ["free"]);
}

#[test]
fn a_face_whose_centre_is_hidden_is_labelled_where_it_shows() {
    let picture = Picture::flat(
        r#"polygon (-150,-50) (150,-50) (150,50) (-150,50) "floor"
        box (-170,-70,1) (70,70,20)"#,
    );
    let label = picture.label("floor");
    assert!(
        label.min.x > 270.0 && label.max.x < 350.0 && label.min.y > 150.0 && label.max.y < 250.0
    );
}

fn ink(scene: &str, theme: Theme) -> (String, bool) {
    let figure = scenec::compile(&format!("{FLAT}set shade=none stroke=none\n{scene}")).unwrap();
    let svg = figure.render(Format::Svg, &Rendering { theme, ..Rendering::default() }).unwrap();
    let label = Picture::read(std::str::from_utf8(&svg).unwrap()).labels.remove(0);
    (label.fill, label.halo)
}

fn is_pale(color: &str) -> bool {
    csscolorparser::parse(color).unwrap().g > 0.8
}

#[test]
fn ink_suits_what_lies_under_it_in_both_themes() {
    let square = "polygon (-50,-50) (50,-50) (50,50) (-50,50)";
    for theme in [Theme::Light, Theme::Dark] {
        for (fill, pale) in
            [("navy", true), ("gold", false), ("navy opacity=0.05", theme == Theme::Dark)]
        {
            let (color, halo) = ink(&format!("{square} {fill} \"text\""), theme);
            assert_eq!((is_pale(&color), halo), (pale, false), "{fill} in {theme:?}");
        }
        let halves = format!("{square} white\npolygon (0,-50) (50,-50) (50,50) (0,50) black");
        assert!(ink(&format!("{halves}\nlabel (0,0) \"across\" at=center"), theme).1);
        let (color, halo) = ink(&format!("{square} crimson\nlabel (0,0) \"text\" crimson"), theme);
        assert_eq!(csscolorparser::parse(&color), csscolorparser::parse("crimson"));
        assert!(halo);
    }
}

#[test]
fn scattered_labels_keep_clear_and_come_out_the_same_each_time() {
    let scene = "canvas 900 900\nview top\n\
        for i in 1..300 { point (random(i, 1), random(i, 2)) \"p\" + i }\n\
        for i in 1..15 { line (0, random(i, 3)) (1, random(i, 4)) }";
    let svg = scenec::compile(scene).unwrap().svg();
    assert_eq!(Picture::read(&svg).clashes(), NONE);
    assert!(svg == scenec::compile(scene).unwrap().svg());
}
