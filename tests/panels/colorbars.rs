//! The colour key's proportions, and that shapes have the colours that it says.

use crate::common::{Picture, picture};
use crate::*;

/// The rim round the strip of colour, which is the last closed path of that width.
fn bar(picture: &Picture) -> Corners {
    let rim = &picture.strokes().filter(|shape| shape.width == 0.7).last().unwrap().subpaths[0];
    rim.iter().map(|&corner| [corner; 2]).reduce(union).unwrap()
}

fn level(name: &str, height: f64) -> String {
    format!("group \"{name}\" {{ surface {height} x=0..1 y=0..1 colormap=viridis }}")
}

#[test]
fn one_key_gives_all_panels_one_range() {
    let heights = [("a", -20.0), ("b", 13.0), ("c", 47.0), ("d", 80.0)];
    let panels =
        heights.map(|(name, height)| format!("panel {{ {} }}\n", level(name, height))).concat();
    for (key, low, high) in
        [("", -20.0, 80.0), ("range=-50..100", -50.0, 100.0), ("at=below", -20.0, 80.0)]
    {
        let picture = picture(&format!("view top; layout columns=2; colorbar {key}\n{panels}"));
        let [[left, top], [right, bottom]] = bar(&picture);
        let at = |value: f64| match (value - low) / (high - low) * 0.996 + 0.002 {
            share if key == "at=below" => [left + (right - left) * share, top + 2.0],
            share => [left + 2.0, bottom - (bottom - top) * share],
        };
        for (name, height) in heights {
            assert_eq!(
                picture.fill_at(middle(group(&picture, name))),
                picture.fill_at(at(height)),
                "{key} {name}"
            );
        }
        let along = usize::from(key != "at=below");
        assert_near(middle(label(&picture, "0"))[along], at(0.0)[along], 1.3);
    }
}

#[test]
fn a_panel_with_its_own_key_keeps_its_own_range() {
    let ramp = |name: &str, top: u32| {
        format!("group \"{name}\" {{ surface {top}*x x=0..1 y=0..1 colormap=viridis }}")
    };
    for scale in ["own", "shared"] {
        let picture = picture(&format!(
            "view top; layout scale={scale}; colorbar
             panel {{ {} }}; panel {{ {} }}; panel {{ {}; colorbar }}",
            ramp("a", 1),
            ramp("b", 2),
            ramp("c", 70)
        ));
        let color = |name, share: f64| {
            let area = group(&picture, name);
            picture.fill_at([area[0][0] + share * size(area)[0], middle(area)[1]])
        };
        assert_eq!(color("a", 0.81), color("b", 0.405));
        assert_eq!(color("b", 0.405), color("c", 0.405));
    }
}

#[test]
fn each_map_has_a_strip() {
    let picture = picture(
        "colorbar; for map in [\"reds\", \"blues\"] { panel { surface x x=0..1 y=0..1 colormap=map } }",
    );
    let [[left, top], [right, _]] = bar(&picture);
    let [red, blue] = [left + 2.0, right - 2.0].map(|x| picture.fill_at([x, top + 2.0]));
    assert!(red[0] > red[2] + 50 && blue[2] > blue[0] + 50, "{red:?} {blue:?}");
}

#[test]
fn it_is_slim_and_its_title_runs_along_it() {
    for width in [227, 260, 320, 450, 680] {
        for font in [10.0, 13.3, 16.0] {
            let picture = picture(&format!(
                "canvas {width}; set fontsize={font}; view orbit -55 25
                 surface x*y x=-3..3 y=-3..3 colormap=viridis samples=4
                 group \"frame\" {{ axes box labels=[\"time (s)\", \"offset (mm)\", \"amplitude\"] }}
                 colorbar \"field strength (V/m)\""
            ));
            let (bar, frame) = (size(bar(&picture)), size(group(&picture, "frame")));
            let along = usize::from(bar[1] > bar[0]);
            let title = size(label(&picture, "field strength (V/m)"));
            assert!(bar[1 - along] < 0.75 * font && title[along] > 3.0 * title[1 - along]);
            assert!(
                (0.6..0.8).contains(&(bar[along] / frame[along])),
                "{width} {font} {bar:?} {frame:?}"
            );
            assert!(frame[0] > 0.5 * picture.width, "{width} {font} {frame:?}");
        }
    }
}

#[test]
fn it_is_level_with_a_frame_seen_square_on() {
    let plot = "axes box x=0..2 y=0..1; group \"a\" { surface x x=0..2 y=0..1 colormap=viridis }; colorbar \"$T$\"";
    for canvas in ["", "canvas 401", "canvas 500 233"] {
        for (scene, tolerance) in [
            (format!("view flat; {plot}"), 0.11),
            (format!("view top; {plot}"), 0.7),
            (format!("view flat; {plot}; panel {{ }}"), 0.11),
            (format!("view flat; panel {{ {plot} }}"), 0.11),
        ] {
            let picture = picture(&format!("{canvas}\n{scene}"));
            let (bar, frame) = (bar(&picture), group(&picture, "a"));
            (0..2).for_each(|end| assert_near(bar[end][1], frame[end][1], tolerance));
        }
    }
}
