//! Equations and regions as they are written, coloured, labelled and refused.

use super::*;

const CUBE: &str = "x=-1..1 y=-1..1 z=-1..1";

#[test]
fn a_curve_lies_on_its_equation_and_does_not_join_across_a_pole() {
    let drawn = lines(&plotted("top", "curve y == 1/x x=-3..3 y=-3..3"));
    assert_eq!(drawn.len(), 2);
    for [x, y] in drawn.concat() {
        assert_near((x * y - 1.0) / libm::hypot(x, y), 0.0, 0.002);
    }
}

#[test]
fn a_lemniscate_passes_through_its_node() {
    let picture = plotted("top", "curve (x^2 + y^2)^2 == 9*(x^2 - y^2) x=-3.5..3.5 y=-2..2");
    for point in [[0.0, 0.0], [0.01, 0.01], [-0.01, 0.01], [0.01, -0.01], [3.0, 0.0]] {
        assert!(picture.strokes().any(|it| it.distance_to(pixel(point)) < 0.1), "{point:?}");
    }
}

#[test]
fn a_face_is_filled_exactly_where_its_condition_holds() {
    let region =
        "region (x^2 + y^2 <= 4 or y > x + 2) and not (abs(x) < 1 and y < 0) x=-3..3 y=-3..3";
    let holds =
        |x: f64, y: f64| (x * x + y * y <= 4.0 || y > x + 2.0) && !(x.abs() < 1.0 && y < 0.0);
    for view in ["top", "flat"] {
        let (picture, mut random) = (plotted(view, &format!("{region} gold")), common::Random(7));
        for _ in 0..400 {
            let [x, y] = [(); 2].map(|()| random.between(-2.99, 2.99));
            let near = [[0.005, 0.0], [-0.005, 0.0], [0.0, 0.005], [0.0, -0.005]];
            if near.iter().all(|by| holds(x + by[0], y + by[1]) == holds(x, y)) {
                assert_eq!(is_filled(&picture, [x, y]), holds(x, y), "({x}, {y})");
            }
        }
    }
}

#[test]
fn variables_lie_along_the_axes_that_they_name_or_else_in_order() {
    for (view, region) in [
        ("top", "region u >= 2*v v=0..1 u=0..2 gold"),
        ("top", "region y >= 2*x y=0..2 x=0..1 gold"),
        ("orbit -90 0", "region z >= 2*x z=0..2 x=0..1 gold"),
        ("top", "region true y=0..2 x=0..y/2 gold"),
    ] {
        let picture = plotted(view, region);
        assert!(is_filled(&picture, [0.2, 1.8]) && !is_filled(&picture, [0.8, 0.4]), "{region}");
    }
}

#[test]
fn a_name_from_outside_keeps_its_meaning_in_the_range_of_a_plain_surface() {
    let picture = plotted("top", "let x = 0.5; surface 0 x=0..1 y=0..1 - x gold");
    assert!(is_filled(&picture, [0.9, 0.4]) && !is_filled(&picture, [0.1, 0.6]));
    let own = "def region(r) { circle (0,0) r }; let where = 2; region where";
    assert_near(length(&plotted("top", own)), 4.0 * std::f64::consts::PI, 0.01);
}

#[test]
fn a_value_colours_a_region_as_it_does_a_surface() {
    let key = "value=x + 2*y stroke=none; colorbar range=-3..3";
    let expected = plotted("top", &format!("surface 1 x=-1..1 y=-1..1 {key}"));
    for shape in [
        "region true x=-1..1 y=-1..1",
        &format!("region x^2 + y^2 <= 1 {CUBE}"),
        &format!("region x^2 + y^2 + z^2 <= 1 and z <= 0.2 {CUBE}"),
        &format!("surface x^2 + y^2 + z^2 == 1 {CUBE}"),
        "region (x, y, z) x=-1..1 y=-1..1 z=0..2 + x*y",
    ] {
        let picture = plotted("top", &format!("{shape} {key}"));
        for point in [[0.1, 0.33], [-0.5, 0.21], [0.4, -0.62]] {
            let [found, wanted] = [&picture, &expected].map(|it| it.fill_at(pixel(point)));
            assert!((0..3).all(|at| found[at].abs_diff(wanted[at]) <= 8), "{shape} at {point:?}");
        }
    }
}

#[test]
fn a_power_law_is_straight_on_log_axes() {
    let axes = "view flat; axes box grid=false; axis x log; axis y log";
    let picture = picture(&format!("{axes}; curve y == x^2 x=0.01..100 y=0.001..1000 red"));
    let line = &picture.strokes().find(|it| it.stroke == Some([255, 0, 0])).unwrap().subpaths[0];
    let (first, last) = (line[0], line[line.len() - 1]);
    assert!(common::distance(first, last) > 200.0);
    assert!(line.iter().all(|&at| common::distance_to_segment(at, first, last) < 0.1));
}

#[test]
fn every_kind_has_its_label_and_its_legend_entry() {
    for shape in [
        "curve x^2 + y^2 == 1 x=-1..1 y=-1..1",
        "region x^2 + y^2 >= 0.5 x=-1..1 y=-1..1",
        &format!("surface z == x*y {CUBE}"),
        &format!("region z >= x*y and z <= 0.5 {CUBE}"),
        "region spherical(r, a, b) r=1..2 a=0..pi/4 b=0..pi/4",
    ] {
        let picture = picture(&format!("canvas 200; {shape} \"name\" legend=\"entry\""));
        let mut found = labels(&picture);
        found.sort_unstable();
        assert_eq!(found, ["entry", "name"], "{shape}");
    }
}

#[test]
fn what_has_no_solution_is_warned_of_unless_another_frame_has_one() {
    for shape in [
        "curve x^2 + y^2 == -1 x=-1..1 y=-1..1",
        "region x > 0.5 and x < 0.4 x=-1..1 y=-1..1",
        &format!("surface sqrt(-1 - x^2) == z {CUBE}"),
        &format!("region x + y > 1 and x + y < -1 {CUBE}"),
    ] {
        let found = warnings(&format!("point (0,0,0); {shape}"));
        assert!(matches!(&found[..], [only] if only.starts_with("no ")), "{found:?} for {shape}");
    }
    let growing = "animate t=-1..1 frames=4; curve x^2 + y^2 == t x=-1..1 y=-1..1";
    assert_eq!(warnings(growing), [""; 0]);
}

#[test]
fn what_is_too_thin_to_follow_is_warned_of() {
    let shell = |half: f64| format!("canvas 60; region abs(hypot(x, y, z) - 0.8) <= {half} {CUBE}");
    assert_eq!(warnings(&shell(1e-3)), [""; 0]);
    assert_eq!(warnings(&shell(1e-6)), ["parts of this may be too thin to be found"]);
}

#[test]
fn waves_that_are_too_short_to_follow_are_warned_of() {
    for shape in [
        "surface sin(x/1e-9) x=-1..1 y=-1..1",
        "surface 0.1*sin(y/1e-5) x=-1..1 y=-1..1",
        "contour sin(x*y/1e-9) x=-1..1 y=-1..1",
        "curve (x, sin(x/1e-9)) x=-1..1",
        "revolve 2 + sin(z/1e-9) z=-1..1",
        "surface x*y x=-1..1 y=-1..1 value=sin(x/1e-9)",
        "surface 0 x=0..1 y=0..1 value=(floor(500*x) + floor(500*y))%2",
        &format!("region x + y < 1 {CUBE} value=sin(z/1e-9)"),
    ] {
        let found = warnings(&format!("canvas 60; {shape}"));
        assert!(matches!(&found[..], [only] if only.contains("too fast")), "{found:?} for {shape}");
    }
    for shape in [
        "surface random(x, y) x=-1..1 y=-1..1",
        "surface sin(x/1e-9) x=-1..1 y=-1..1 samples=5",
        "surface x*y x=-1..1 y=-1..1 value=sin(x)^2 + cos(x)^2",
        "surface floor(4*x) + 1e-7*sin(x/1e-9) x=-1..1 y=-1..1",
        "curve (x, sin(1/x)) x=-1..1",
        "curve (x, sin(1000*x)) x=-1..1",
    ] {
        assert_eq!(warnings(&format!("canvas 60; {shape}")), [""; 0], "{shape}");
    }
}

#[test]
fn an_outline_has_no_ticks_where_a_shallow_valley_lies_behind_it() {
    let pretzel = "(x^2*(1 - x^2) - y^2)^2 + z^2 == 0.02 x=-1.3..1.3 y=-0.8..0.8 z=-0.3..0.3";
    let picture = plotted("orbit -90 0", &format!("scale 2 {{ surface {pretzel} }}"));
    let is_astray = |[x, z]: Point| x.abs() < 1.5 && (z.abs() - 0.08f64.sqrt()).abs() > 0.0015;
    let spans = |line: &Vec<Point>| Vec::from_iter(line.array_windows().copied());
    let astray = lines(&picture)
        .iter()
        .flat_map(spans)
        .filter(|ends| ends.map(is_astray) != [false; 2])
        .collect::<Vec<_>>();
    let length: f64 = astray.into_iter().map(|[from, to]| common::distance(from, to)).sum();
    assert!(length * SCALE < 3.0, "{length}");
}

#[test]
fn a_tool_may_run_far_off_the_canvas() {
    let drilled = |length: f64| {
        let tool = format!("cylinder (0.5,0.5,-{length}) (0.5,0.5,{length}) 0.3");
        plotted("orbit 30 40", &format!("difference {{ box (0,0,0) (1,1,1); {tool} }}"))
    };
    assert_near(length(&drilled(1e9)), length(&drilled(2.0)), 0.02);
}

#[test]
fn noise_and_mistakes_are_refused_by_name() {
    let many = vec!["x > 0"; 65].join(" or ");
    for (scene, cause) in [
        ("curve random(x, y) == 0.5 x=0..1 y=0..1", "changes sign too often"),
        (&format!("region random(x, y, z) < 0.5 {CUBE}"), "changes sign too often"),
        (&format!("region z < 0.05*sin(x/1e-9) {CUBE}"), "changes sign too often"),
        ("curve y == sin(x/1e-9) x=-1..1 y=-2..2", "changes sign too often"),
        ("region y < 0.05*sin(x/1e-9) x=-1..1 y=-2..2", "changes sign too often"),
        ("region (random(u, v), v, u) u=0..1 v=0..1", "bends too often"),
        ("curve (cos(t), sin(t), 0) t=0..360 tube=0.1", "runs through itself about 5"),
        ("spring (0,0,0) (0,0,1) turns=360 radius=1 tube=0.1", "runs through itself"),
        ("region x == y x=0..1 y=0..1", "an equation has no inside"),
        ("region x*y x=0..1 y=0..1", "expected inequalities or a point"),
        ("region x > 0 x=0..1", "two or three ranges"),
        ("curve x < y x=0..1 y=0..1", "must be one equation"),
        ("surface z == x x=0..1 y=0..1", "takes three ranges"),
        ("region true x=0..1 y=2 + x..x", "empty for every value"),
        ("region (x, y) < 1 x=0..1 y=0..1", "expected a number"),
        ("curve y == x x=0..1 y=0..1 fill=red", "not closed"),
        (&format!("surface z == x {CUBE} samples=65"), "limit of 64"),
        (&format!("region {many} x=0..1 y=0..1"), "64 comparisons"),
        ("for i in 1..1e6 { region x > y x=0..1 y=0..1 }", "limit"),
    ] {
        let message = error(scene);
        assert!(message.contains(cause), "{message}");
    }
}
