use std::f64::consts::TAU;

use libm::{cos, exp, sin};

use super::*;

fn flow(arguments: &str) -> Picture {
    plotted("flat", &format!("flow {arguments}"))
}

#[test]
fn solutions_equal_their_closed_forms() {
    assert_follows(&flow("(-y - x/10, x - y/10) from=(3,0) t=0..20"), |s| {
        [3.0 * exp(-2.0 * s) * cos(20.0 * s), 3.0 * exp(-2.0 * s) * sin(20.0 * s)]
    });
    assert_follows(&flow("(1, 4*y*(1 - y)) from=(0,0.01) t=0..3"), |s| {
        [3.0 * s, 1.0 / (1.0 + 99.0 * exp(-12.0 * s))]
    });
    assert_follows(&flow("(1, 5*cos(5*t)) from=(1,sin(5)) t=1..3"), |s| {
        [1.0 + 2.0 * s, sin(5.0 + 10.0 * s)]
    });
    // Stiff, and starting from rest.
    assert_follows(&flow("(1, 1000*(sin(x) - y) + cos(x)) from=(0,0) t=0..3"), |s| {
        [3.0 * s, sin(3.0 * s)]
    });
    assert_follows(&flow("(7*t^6, 8*t^7) from=(0,0) t=0..1"), |s| {
        [libm::pow(s, 7.0), libm::pow(s, 8.0)]
    });
    let helix = plotted("front", "flow (-y, x, 0.1) from=(1,0,-1) t=0..20");
    assert_follows(&helix, |s| [sin(20.0 * s), 2.0 * s - 1.0]);
}

#[test]
fn a_jump_in_the_vector_is_crossed() {
    let vector = "(1, if x < 1 then 1 else -1) from=(0,0)";
    for ranges in ["t=0..2", "x=0..2 y=-1..3"] {
        assert_follows(&flow(&format!("{vector} {ranges}")), |s| {
            [2.0 * s, 1.0 - (2.0 * s - 1.0).abs()]
        });
    }
}

#[test]
fn a_vector_may_reverse_again_and_again_in_time() {
    let shuttle = "flow (sign(sin(pi*t)), 0) from=(0,0) t=0..600";
    assert_eq!(warnings(shuttle), [""; 0]);
    let [min, max] = plotted("flat", shuttle).ink_bounds().map(|corner| units(corner)[0]);
    assert!(min.abs() < 0.01 && (max - 1.0).abs() < 0.01, "{min}..{max}");
}

#[test]
fn in_a_box_it_runs_both_ways_to_the_sides() {
    assert_follows(&flow("(x, -y) from=(1,1) x=0..3 y=0..2"), |s| {
        [0.5 + 2.5 * s, 1.0 / (0.5 + 2.5 * s)]
    });
    // From a side, along one, and with a time as well.
    assert_follows(&flow("(1, 1) from=(0,0) x=0..2 y=0..1"), |s| [s, s]);
    assert_follows(&flow("(1, 0) from=(1,0) x=0..2 y=0..1"), |s| [2.0 * s, 0.0]);
    assert_follows(&flow("(1, 1) from=(0,0) t=0..9 x=-1..2"), |s| [2.0 * s, 2.0 * s]);
}

#[test]
fn neither_units_nor_speed_change_a_line() {
    for (across, up, speed) in [(1e-9, 1e-9, 1e30), (1e6, 1e-3, 1e-30), (1.0, 1e9, 1.0)] {
        let scene = format!(
            "let a = {across:e}; let b = {up:e}; scale (1/a, 1/b, 1) {{ \
             flow {speed:e}*(-y/b*a, x/a*b) from=(a,0) x=-2*a..2*a y=-2*b..2*b }}"
        );
        assert_follows(&plotted("flat", &scene), |s| [cos(TAU * s), sin(TAU * s)]);
    }
}

#[test]
fn an_orbit_closes_once_and_can_be_filled() {
    let filled = flow("(-4*y, x) from=(2,0) x=-3..3 y=-3..3 fill=red");
    assert_follows(&filled, |s| [2.0 * cos(TAU * s), sin(TAU * s)]);
    assert_eq!(filled.fill_at(pixel([0.0, 0.0])), [255, 0, 0]);
}

#[test]
fn a_line_ends_at_singular_points_and_on_a_cycle() {
    // Between opposite line charges, each line is an arc of a circle.
    let charges = "let E(P) = (P + (1,0))/dist(P, (-1,0))^2 - (P - (1,0))/dist(P, (1,0))^2";
    let arc = plotted("flat", &format!("{charges}; flow E((x,y)) from=(0,1) x=-3..3 y=-3..3"));
    assert_follows(&arc, |s| [cos(TAU * s / 2.0), sin(TAU * s / 2.0)]);
    assert_follows(&flow("(x, -y) from=(0,1) x=-2..2 y=-2..2"), |s| [0.0, 2.0 * s]);

    let cycle = "flow (-y, x) + (1 - x^2 - y^2)*(x, y) from=(0.5,0) x=-2..2 y=-2..2";
    assert_eq!(warnings(cycle), [""; 0]);
    let picture = plotted("flat", cycle);
    assert!(distance_to_ink(&picture, [0.0, 0.0]) < NEAR);
    assert!((0..12).map(f64::from).all(|a| distance_to_ink(&picture, [cos(a), sin(a)]) < NEAR));
}

#[test]
fn what_cannot_be_followed_ends_with_a_warning() {
    for (arguments, expected) in [
        ("(1, y^2) from=(0,1) t=0..3", "the flow from (0, 1) blows up at t = 1"),
        ("(1, 1 + y^2) from=(0,0) t=0..3", "blows up at t = 1.571"),
        ("(1, y) from=(0,1) t=0..1000", "blows up at t = 115"),
        ("(1, -1/y) from=(0,1) t=0..3", "cannot be followed past t = 0.5"),
        ("(1, sqrt(1 - x)) from=(0,0) t=0..3", "cannot be followed past t = 1"),
        ("(1, -sign(y)) from=(0,2) t=0..3", "cannot be followed past t = 2"),
        ("(1, 1/x) from=(0,0) t=0..3", "has no value at (0, 0)"),
        ("(1, 0) from=(5,0) x=0..1 y=0..1", "(5, 0) is outside"),
        ("(-y, x, 0.01) from=(1,0) x=-2..2 y=-2..2", "neither leaves its ranges nor closes"),
        (
            "(random(x, y), random(y, x)) from=(0,1) x=-9..9 y=-9..9",
            "cannot be followed to its end",
        ),
    ] {
        let found = warnings(&format!("flow {arguments}"));
        assert!(matches!(&found[..], [only] if only.contains(expected)), "{arguments}: {found:?}");
    }
    assert_eq!(warnings("flow (1, y^2) from=(0,1) t=0..3 y=0..9"), [""; 0]);
    assert_eq!(warnings("flow (x, y) from=(0,0) x=-1..1 y=-1..1; point (0,0)"), [""; 0]);
}

#[test]
fn a_solution_that_blows_up_is_cut_off_as_a_pole_is() {
    let picture = picture("view flat; canvas scale=10; flow (1, y^2) from=(0,1) t=0..3");
    assert!((50.0..500.0).contains(&picture.height), "{}", picture.height);
}

#[test]
fn steps_count_against_the_limit() {
    // Joining strings takes many steps in little time.
    let scene = "let twice(s) = s + s; let long = iterate(twice, \"a\", 14)[-1]
        flow (-y, x)*(if twice(long) == \"\" then 0 else 1) from=(1,0) t=0..1000";
    let error = scenec::compile(scene).err().unwrap().to_string();
    assert!(error.contains("steps"), "{error}");
}

#[test]
fn t_is_the_scenes_own_unless_it_has_a_range() {
    let own = plotted("flat", "let t = 2; flow (1, t) from=(0,0) x=0..1 y=0..9");
    assert_follows(&own, |s| [s, 2.0 * s]);
    let ranged = plotted("flat", "let t = 2; flow (1, t) from=(0,0) t=0..t");
    assert_follows(&ranged, |s| [2.0 * s, 2.0 * s * s]);
}

#[test]
fn a_value_follows_the_time_and_the_point() {
    let colours = |shape: &str| {
        let picture = plotted("flat", &format!("{shape} colormap=plasma"));
        let at = |x: f64| picture.strokes().find(|it| it.distance_to(pixel([x, 0.0])) < 0.1);
        [0.11, 0.93, 1.57, 2.9].map(|x| at(x).unwrap().stroke)
    };
    let expected = colours("curve (t, 0) t=0..3 value=t^2");
    assert_eq!(colours("flow (1, 0) from=(0,0) t=0..3 value=t*x"), expected);
    assert_eq!(colours("flow (7, 0) from=(1,0) x=0..3 y=-1..1 value=x^2"), expected);
}

#[test]
fn decay_is_straight_on_a_log_axis() {
    let scene = "view flat; flow (1, -y) from=(0,1) t=0..20 red; axes box; axis y log";
    let picture = picture(scene);
    let line = picture.strokes().find(|shape| shape.stroke == Some([255, 0, 0])).unwrap();
    let points = line.subpaths.concat();
    let off =
        |&point: &Point| common::distance_to_segment(point, points[0], points[points.len() - 1]);
    assert!(points.iter().all(|point| off(point) < 0.1) && points.len() > 1);
}
