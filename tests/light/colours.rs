//! What the light does to a colour.

use std::collections::BTreeSet;

use crate::common::{Picture, Rgb, picture};

fn paints(picture: &Picture) -> BTreeSet<Rgb> {
    picture.fills().filter_map(|shape| shape.fill).collect()
}

/// In degrees, for a colour between red and green.
fn warm_hue([red, green, blue]: Rgb) -> f64 {
    60.0 * f64::from(green - blue) / f64::from(red - blue)
}

#[test]
fn a_face_square_to_the_eye_has_exactly_its_colour() {
    let views = ["top", "top distance=5"];
    let lights = ["", "light (0,0,1)", "light (2,-1,1)", "shadow"];
    let shapes =
        ["polygon (0,0) (1,0) (1,1) (0,1)", "box (0,0,0) (1,1,1)", "cylinder (0,0,0) (0,0,1) 1"];
    for (view, light) in views.iter().flat_map(|view| lights.map(|light| (view, light))) {
        for (shape, (name, color)) in shapes.iter().flat_map(|shape| {
            [("white", [255; 3]), ("gold", [255, 215, 0]), ("navy", [0, 0, 128])]
                .map(|it| (shape, it))
        }) {
            let scene =
                format!("view {view}; canvas 100 100 background=gray; {shape} {name}\n{light}");
            assert_eq!(picture(&scene).fill_at([50.0, 50.0]), color, "{scene}");
        }
    }
}

#[test]
fn a_pale_plane_stays_pale_from_every_side() {
    for azimuth in (-85..=85).step_by(17) {
        for (name, color) in [("lightsteelblue", [176, 196, 222]), ("lightyellow", [255, 255, 224])]
        {
            let scene = format!("view orbit {azimuth} 16; plane (0,0,0) normal=(1,0,0) {name}");
            let drawn = *paints(&picture(&scene)).first().unwrap();
            assert!((0..3).all(|nth| drawn[nth].abs_diff(color[nth]) <= 20), "{scene}: {drawn:?}");
        }
    }
}

#[test]
fn gold_in_shade_is_amber_and_never_olive() {
    for light in ["", "light (0,-1,1)"] {
        let drawn = paints(&picture(&format!("sphere (0,0,0) 1 gold\n{light}")));
        assert!(drawn.len() > 20);
        assert!(drawn.iter().any(|paint| paint[1] < 160), "it has no shade");
        for paint in drawn {
            assert!(paint[0] >= 200 && (41.0..=51.0).contains(&warm_hue(paint)), "{paint:?}");
        }
    }
}

#[test]
fn the_steps_of_light_on_a_thin_tube_are_small() {
    let scene = "view orbit 16 6; curve (0.8*cos(t), t/10, 0.8*sin(t)) t=0..7*tau tube=0.05 gray
        line (0,-2,0) (0,6,0)";
    let tones: Vec<u8> = paints(&picture(scene)).iter().map(|paint| paint[0]).collect();
    assert!(tones.len() >= 8 && tones.windows(2).all(|pair| pair[1] - pair[0] <= 14), "{tones:?}");
}

/// The same light falls on a ball, which has no facets, and on a surface of its shape.
#[test]
fn a_ball_is_lit_as_any_surface_is() {
    for view in ["orbit 30 20", "orbit 10 50 distance=4", "oblique 20 40"] {
        for light in ["(1,-1,2)", "(-1,0.2,0)", "(0,0,-1)", "(0,1,0)"] {
            let [ball, surface] = ["sphere (0,0,0) 1", "scale (1,1,1.001) { sphere (0,0,0) 1 }"]
                .map(|shape| {
                    picture(&format!(
                        "view {view}; canvas 300 300 scale=100; light {light}; set gray; {shape}"
                    ))
                });
            for step in 0..81 {
                let at = [step % 9, step / 9].map(|nth| 90.0 + 15.0 * f64::from(nth));
                let [a, b] = [&ball, &surface].map(|it| it.fill_at(at)[0]);
                assert!(a.abs_diff(b) <= 4, "{view}, {light}: {a} and {b} at {at:?}");
            }
        }
    }
}

#[test]
fn a_stated_light_stays_in_the_scene_and_turns_with_its_block() {
    let tone = |rest: &str| {
        picture(&format!("canvas 100 100; box (0,0,0) (1,1,1) gray; {rest}")).fill_at([50.0; 2])[0]
    };
    assert_eq!(tone("view front; light (1,0,0)"), 128);
    assert!(tone("view side; light (1,0,0)") < 100);
    assert_eq!(tone("view side; rotate z 90 { light (1,0,0) }"), 128);
}
