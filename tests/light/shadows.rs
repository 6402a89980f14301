//! Shadows, against their formulas. The ray caster checks those on shapes in general.

use scenec::{Format, Rendering};

use crate::common::{Picture, Pixels, Point, Rgb, WHITE, distance, figure, picture};

const ON_GROUND: Rgb = [204; 3];
/// The origin is at (100, 200), and a unit is 50 px.
const FROM_ABOVE: &str = "view top; canvas 400 400 scale=50 origin=(100,200)\n";

fn ground(picture: &Picture) -> Vec<Point> {
    let shadows = picture.fills().filter(|shape| shape.fill == Some(ON_GROUND));
    shadows.flat_map(|shape| shape.subpaths.concat()).collect()
}

#[test]
fn a_ball_casts_an_ellipse_whose_focus_it_rests_on() {
    let scene = format!("{FROM_ABOVE}light (-1,0,1); shadow ground; sphere (0,0,1) 1");
    let edge = ground(&picture(&scene));
    assert!(edge.len() > 20);
    for point in edge {
        let sum = distance(point, [100.0, 200.0]) + distance(point, [200.0, 200.0]);
        assert!((sum - 100.0 * 2f64.sqrt()).abs() < 0.6, "{point:?}");
    }
    let svg = figure(&scene).svg();
    let path = svg.lines().find(|line| line.contains("#ccc")).unwrap();
    assert!(path.len() < 300, "it is no curve: {path}");
}

#[test]
fn a_box_casts_the_hull_of_its_corners_in_every_format() {
    let scene = format!("{FROM_ABOVE}light (-2,-1,1); shadow ground; box (0,0,0) (1,1,1)");
    let mut corners = ground(&picture(&scene));
    corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
    corners.dedup();
    let expected = [(0, 1), (0, 0), (1, 0), (2, 2), (3, 2), (3, 1)];
    assert_eq!(corners, expected.map(|(x, y)| [100 + 50 * x, 200 - 50 * y].map(f64::from)));

    let render = |format| figure(&scene).render(format, &Rendering::default()).unwrap();
    for pixels in [Pixels::from_png(&render(Format::Png)), Pixels::from_ppm(&render(Format::Ppm))] {
        assert_eq!([pixels.at(220, 130), pixels.at(220, 190)], [ON_GROUND, WHITE]);
    }
    let plain =
        figure(&scene.replace("shadow ground", "")).render(Format::Pdf, &Rendering::default());
    assert!(render(Format::Pdf).len() > plain.unwrap().len());
}

#[test]
fn only_opaque_shapes_that_are_not_exempt_cast_and_take_shadows() {
    let is_shaded = |caster: &str, floor: &str| {
        let drawn = picture(&format!(
            "{FROM_ABOVE}light (-1,0,1); shadow; box (0,0,1) (1,1,2) {caster}
            plane (2,0,0) size=6 gray {floor}"
        ));
        drawn.fill_at([200.0, 175.0]) != drawn.fill_at([200.0, 275.0])
    };
    assert!(
        is_shaded("", "") && is_shaded("fill=none", "shade=none") && is_shaded("", "fill=none")
    );
    for option in ["shadow=false", "opacity=0.5", "wire"] {
        assert!(!is_shaded(option, "") && !is_shaded("", option), "{option}");
    }
}

#[test]
fn a_convex_shape_casts_no_speck_on_itself() {
    let shapes = [
        "sphere (0,0,0) 1",
        "scale (1,2,0.7) { sphere (0,0,0) 1 }",
        "cone (0,0,0) (0,1,2) 1",
        "cylinder (0,0,0) (1,1,2) 0.02",
        "hull (0,0,0) (1,0,0) (0,1,0) (0,0,1)",
    ];
    for shape in shapes {
        for light in ["(0,0,1)", "(1,1,0)", "(0,-1,0)", "(-1,2,0.3)", "(0.2,-1,-1)"] {
            let scene = format!("light {light}; {shape}\n");
            assert!(figure(&scene).svg() == figure(&(scene.clone() + "shadow")).svg(), "{scene}");
        }
    }
}

#[test]
fn the_canvas_makes_room_for_the_shadow_on_the_ground() {
    for view in ["orbit 30 20", "orbit 0 40 distance=9", "cabinet", "orthographic rot x -30"] {
        let drawn = picture(&format!(
            "view {view}; canvas 300 200; shadow ground; sphere (0,0,3) 0.5; box (0,0,0) (1,1,1)"
        ));
        let edge = ground(&drawn);
        let is_within = |&[x, y]: &Point| (9.0..291.0).contains(&x) && (9.0..191.0).contains(&y);
        assert!(!edge.is_empty() && edge.iter().all(is_within), "{view}");
    }
}

#[test]
fn the_ground_is_not_seen_from_below_or_lit_from_below() {
    for rest in ["view orbit 30 -20", "view front", "light (1,0,-1)", "light (1,0,0)", "view flat"]
    {
        assert!(
            ground(&picture(&format!("shadow ground; sphere (0,0,0) 1; {rest}"))).is_empty(),
            "{rest}"
        );
    }
}

#[test]
fn the_ground_holds_still_under_a_rising_ball() {
    let figure = figure(&format!(
        "{FROM_ABOVE}animate t=0..3 frames=3; light (-1,0,1); shadow ground; sphere (0,0,1 + t) 1"
    ));
    for frame in 0..3 {
        let svg = figure.render_frame(frame, Format::Svg, &Rendering::default()).unwrap();
        let edge = ground(&Picture::parse(std::str::from_utf8(&svg).unwrap()));
        let tip = edge.iter().map(|point| point[0]).fold(0.0, f64::max);
        assert!(
            (tip - (150.0 + 50.0 * (frame as f64 + 2f64.sqrt()))).abs() < 0.4,
            "{frame}: {tip}"
        );
    }
}

#[test]
fn a_panel_takes_the_shadows_outside_it_or_has_its_own() {
    let count =
        |scene: &str| picture(scene).fills().filter(|it| it.fill == Some(ON_GROUND)).count();
    assert_eq!(count("shadow ground; sphere (0,0,0) 1; panel { }; panel { }"), 2);
    assert_eq!(count("sphere (0,0,0) 1; panel { shadow ground }; panel { }"), 1);
    assert_eq!(count("shadow ground; sphere (0,0,0) 1; panel { shadow }; panel { }"), 1);
}

#[test]
fn a_scene_may_still_use_the_new_words_as_its_own() {
    let own = "let ground = 2; let light = 1; def shadow(P) { point P }; shadow (ground, light, 0)";
    assert_eq!(picture(own).dots().len(), 1);
    assert!(
        !ground(&picture("let ground = 0; shadow \"ground\"; sphere (0,0,ground) 1")).is_empty()
    );
}
