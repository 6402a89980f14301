//! What statements put in the scene.

use std::sync::Arc;

use pretty_assertions::assert_eq;

use super::{Shelf, evaluate, points, run, scene, shape, shapes};
use crate::base::color::Color;
use crate::base::geometry::{Vec2, Vec3};
use crate::language::source::Source;
use crate::scene::kind::SurfaceSource;
use crate::scene::{Ink, Kind, Node, Style, View};

const RED: Color = Color::hex(0xff0000);
const BLUE: Option<Ink> = Some(Ink::Color(Color::hex(0x0000ff)));

#[test]
fn a_chain_is_the_first_transform_around_the_second() {
    let chained = points("translate (5,0,0) rotate z 90 scale (2,1,1) { point (1,0,0) }");
    assert_eq!(chained, [[5.0, 2.0, 0.0]]);
    assert_eq!(points("translate (1,0,0) { }\npoint (0,0,0)"), [[0.0; 3]]);
}

#[test]
fn a_later_colour_beats_an_earlier_fill_or_stroke() {
    let inks = |text: &str| {
        let style = shape(text).style;
        (style.color, style.fill, style.stroke)
    };
    let (ball, line) = ("sphere (0,0,0) 1", "line (0,0,0) (1,1,1)");
    assert_eq!(inks(&format!("set fill=blue stroke=blue; {ball} red")), (Some(RED), None, BLUE));
    assert_eq!(inks(&format!("set stroke=blue; {line} red")), (Some(RED), None, None));
    assert_eq!(inks(&format!("set red; {ball} fill=blue")), (Some(RED), BLUE, None));
    assert_eq!(inks(&format!("{ball} fill=blue red")), (Some(RED), BLUE, None));
    assert_eq!(inks(&format!("style s fill=blue; {ball} red s")), (Some(RED), None, None));
    assert_eq!(inks(&format!("set fill=blue; group red {{ {ball} }}")), (Some(RED), None, None));
    let unfilled = format!("set fill=none stroke=blue; {ball} red");
    assert_eq!(inks(&unfilled), (Some(RED), Some(Ink::None), None));
}

#[test]
fn styles_last_to_the_end_of_their_block() {
    let text = "def dot() { point (0,0,0) }\nif true { set size=9; dot }\ndot\ndot size=2\ndot";
    let sizes: Vec<_> = shapes(text).iter().map(|shape| shape.style.size).collect();
    assert_eq!(sizes, [Some(9.0), None, Some(2.0), None]);
}

#[test]
fn like_shapes_share_a_style() {
    let all = shapes("for i in 1..2 { point (i,0,0) red; point (i,1,0) blue }");
    assert!(Arc::ptr_eq(&all[0].style, &all[2].style) && Arc::ptr_eq(&all[1].style, &all[3].style));
}

#[test]
fn only_its_own_fill_makes_a_circle_a_disc() {
    let is_disc = |text| matches!(shape(text).kind, Kind::Circle(circle) if circle.disc);
    assert!(
        is_disc("circle (0,0,0) 1 fill=red") && is_disc("style s fill=red; circle (0,0,0) 1 s")
    );
    assert!(!is_disc("set fill=red; circle (0,0,0) 1") && !is_disc("circle (0,0,0) 1 red"));
}

#[test]
fn a_named_point_is_labelled_with_its_name() {
    let label = |text| shape(text).label.map(|label| label.source.to_string());
    assert_eq!(label("point A' = (0,0,0)").as_deref(), Some("$A'$"));
    assert_eq!(label("point A = (0,0,0) \"a\"").as_deref(), Some("a"));
    assert_eq!(label("point A = (0,0,0) \"\""), None);
}

#[test]
fn rows_give_numbers_colours_and_plain_text() {
    let text = "for r in csv(\"d.csv\") { point (r.x, r[0]) \"$n$ \" + r[\"full NAME\"] + \"!\" color=r.tint }";
    assert_eq!(points(text), [[1.0, 1.0, 0.0], [2.0, 2.0, 0.0]]);
    let first = shapes(text).remove(0);
    let label = first.label.unwrap();
    let plain: Vec<_> = label.plain.iter().map(|bytes| &label.source[bytes.clone()]).collect();
    assert_eq!(
        (&*label.source, plain, first.style.color),
        ("$n$ $a$ b!", vec!["$a$ b"], Some(RED))
    );
    assert_eq!(&*shape("point (0,0,0) csv(\"d.csv\")[0].id").label.unwrap().source, "7");
}

#[test]
fn a_path_starts_from_the_file_that_spells_it() {
    assert_eq!(scene("include \"lib/rows.scene\"").title.as_deref(), Some("3"));
    assert_eq!(scene("include \"lib/parts.scene\"; load \"d.csv\"").title.as_deref(), Some("2"));
    let dot = shape("include \"lib/parts.scene\"; point (0,0,0) size=size");
    assert_eq!((dot.style.size, dot.style.width), (Some(3.0), Some(Style::THICK)));
}

#[test]
fn each_file_is_read_once() {
    let shelf = Shelf::default();
    let text =
        "animate t=0..1\nfor i in 1..3 { include \"lib/parts.scene\"; let d = csv(\"d.csv\") }";
    assert!(evaluate(Source::new("a.scene", text), &[], None, &shelf).is_ok());
    assert_eq!(*shelf.0.lock().unwrap(), ["lib/parts.scene", "d.csv"]);
}

#[test]
fn an_animation_stops_short_of_its_end_and_moves_the_view() {
    let text =
        "view orbit t 0\nlet n = 4\nanimate t=0deg..360deg frames=n fps=5\nlet a = sum(1..99999)";
    let film = run(text).unwrap();
    let azimuths = film.scenes.iter().map(|scene| match scene.view {
        View::Orbit { azimuth, .. } => azimuth.to_degrees(),
        _ => unreachable!(),
    });
    assert_eq!((azimuths.collect(), film.fps), (vec![0.0, 90.0, 180.0, 270.0], Some(5.0)));
}

#[test]
fn a_sampler_keeps_the_values_of_its_moment() {
    let text = "for k in 1..2 { let f(t) = k*t; curve (f(t), sqrt(t), if sqrt(t) < 9 then 0 else 1) t=-1..1 }";
    for (shape, k) in shapes(text).into_iter().zip([1.0, 2.0]) {
        let Kind::Curve(curve) = shape.kind else { panic!() };
        assert!(!(curve.at)(-0.5).is_finite());
        assert_eq!((curve.at)(0.25), Vec3::new(0.25 * k, 0.5, 0.0));
    }
}

#[test]
fn a_surface_is_a_height_or_a_point() {
    let at = |text| {
        let Kind::Surface(surface) = shape(text).kind else { panic!() };
        let SurfaceSource::Function { at, height_field, .. } = surface.source else { panic!() };
        (at(Vec2::new(2.0, 3.0)).to_array(), height_field)
    };
    assert_eq!(at("surface x^y y=0..5 x=0..4"), ([2.0, 3.0, 8.0], true));
    assert_eq!(at("let R = 0..4; surface (v, u, 1) u=R v=R"), ([3.0, 2.0, 1.0], false));
}

#[test]
fn a_cut_keeps_its_plane_under_an_uneven_scale() {
    let text = "scale (2,1,1) { cut (1,0,0) normal=(1,1,0) { point (0,0,0) } }";
    let [Node::Cut(cut)] = &scene(text).nodes[..] else { panic!() };
    assert_eq!(cut.point, Vec3::new(2.0, 0.0, 0.0));
    assert!(cut.normal.abs_diff_eq(Vec3::new(1.0, 2.0, 0.0).normalize(), 1e-15));
}

#[test]
fn a_boolean_takes_a_def_or_a_block_as_one_solid() {
    fn outline(nodes: &[Node]) -> String {
        let one = |node: &Node| match node {
            Node::Boolean(boolean) => {
                format!("{:?}({})", boolean.operation, outline(&boolean.children))
            }
            _ => "o".into(),
        };
        nodes.iter().map(one).collect()
    }
    let defs = "def o() { sphere (0,0,0) 1 }\ndef two() { o; o }\n";
    for (text, expected) in [
        ("difference { two; o }", "Difference(Union(oo)o)"),
        ("intersection { o; scale 2 { two; o } }", "Intersection(oUnion(Union(oo)o))"),
        ("intersection { for i in 1..3 { o } }", "Intersection(ooo)"),
        ("difference { scale 2 { o; o } }", "Difference(oo)"),
        ("difference { scale 2 { two; o } }", "Difference(Union(oo)o)"),
        ("difference { union { two }; o }; o", "Difference(Union(oo)o)o"),
    ] {
        assert_eq!(outline(&scene(&format!("{defs}{text}")).nodes), expected, "for {text}");
    }
}

#[test]
fn a_scene_too_large_to_keep_on_trust_is_still_whole() {
    let all = shapes("let P = [(i,0,0) for i in 0..1000]; for i in 1..500 { line P }");
    assert_eq!(all.len(), 500);
}
