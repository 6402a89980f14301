use pretty_assertions::assert_eq;

use super::*;

fn views() -> Vec<String> {
    let turns =
        (0..360).step_by(40).flat_map(|az| [-35, 4, 25, 80].map(|el| format!("orbit {az} {el}")));
    let others = ["top", "front", "side", "isometric", "cabinet", "oblique 30 30"];
    let y_up = ["perspective rot x -20 rot y 30", "orthographic rot x 20 rot y -50 rot z 10"];
    turns.chain(others.into_iter().chain(y_up).map(String::from)).collect()
}

#[test]
fn labels_of_a_box_never_touch_and_are_never_cropped() {
    let frames = [
        r#"axes box x=-10..10 y=0..1 z=-0.25..1 labels=["a long title (m)", "$y$", "$f(x,y)$"]"#,
        "canvas 360 280\naxes box x=0..1e-6 y=1e9..2e9 z=-12345..-12340",
    ];
    for (frame, view) in
        frames.iter().flat_map(|frame| views().into_iter().map(move |v| (frame, v)))
    {
        let picture = picture(&format!("view {view}\n{frame}"));
        let boxes: Vec<_> = picture.labels().map(|label| label.bounds()).collect();
        assert!(boxes.len() >= 6, "{view}: {:?}", labels(&picture));
        for (index, [min, max]) in boxes.iter().enumerate() {
            let inside =
                min[0] > 0.0 && min[1] > 0.0 && max[0] < picture.width && max[1] < picture.height;
            let apart = |[low, high]: &[Point; 2]| {
                (0..2).any(|k| low[k] > max[k] + 1.0 || high[k] < min[k] - 1.0)
            };
            assert!(
                inside && boxes[..index].iter().all(apart),
                "{view}: {}",
                labels(&picture)[index]
            );
            let on_label = |p: &Point| (0..2).all(|k| min[k] < p[k] && p[k] < max[k]);
            assert!(
                !picture.strokes().flat_map(|line| line.subpaths.concat()).any(|p| on_label(&p))
            );
        }
    }
}

#[test]
fn ticks_keep_data_values_under_a_stretch() {
    let picture = picture("view front\npoint (0, 300, 0.004)\naxes box y=0..1000 z=0..0.01\n");
    let center = |text: &str| {
        let label = picture.labels().find(|label| label.label.as_deref() == Some(text));
        let [min, max] = label.unwrap_or_else(|| panic!("{:?}", labels(&picture))).bounds();
        [min[0].midpoint(max[0]), min[1].midpoint(max[1])]
    };
    let dot = picture.dots()[0];
    assert_near(dot[0], center("200")[0].midpoint(center("400")[0]), 0.5);
    assert_near(dot[1], center("0.004")[1], 0.5);
    assert_near((center("0.002")[1] - dot[1]) / (center("400")[0] - center("200")[0]), 0.7, 0.02);
}

#[test]
fn a_round_solid_keeps_true_proportions() {
    let picture = picture("view front\nsphere (0,0,0) 1 red shade=none\naxes box y=-3..3");
    let [min, max] = picture.fills().next().unwrap().bounds();
    assert_near(max[0] - min[0], max[1] - min[1], 0.5);
}

#[test]
fn a_range_clips_the_data() {
    let shapes = "aspect equal\ncurve (0, t, t^3) t=-2..2 red\naxes box y=-2..2 z=-1..1";
    let picture = flat("front", shapes);
    let curve = picture.strokes().find(|shape| shape.stroke == Some([255, 0, 0])).unwrap();
    let [top_left, bottom_right] = curve.bounds().map(units);
    assert_near(common::distance(top_left, [-1.0, 1.0]), 0.0, 0.005);
    assert_near(common::distance(bottom_right, [1.0, -1.0]), 0.0, 0.005);
}

#[test]
fn flat_data_gets_a_box_with_depth() {
    let picture = picture("surface 5 x=0..1 y=0..1\naxes box");
    assert!(labels(&picture).contains(&"5.0"), "{:?}", labels(&picture));
    assert!(picture.height > 0.6 * picture.width);
}

#[test]
fn plain_axes_reach_past_the_content() {
    let picture = flat("front", "point (0, 2, -1)\naxes");
    assert_eq!(labels(&picture), ["$y$", "$z$"]);
    let points = lines(&picture).concat();
    assert!(points.iter().any(|p| p[0] > 2.1) && points.iter().any(|p| p[1] < -1.0));
    assert!(points.iter().all(|p| p[0] > -0.01));
}

#[test]
fn plain_axes_take_ticks() {
    let picture = flat("front", r#"axes y=-1.5..2.5 z=0..0.5 ticks=1 labels=["", "", ""]"#);
    assert_eq!(labels(&picture), ["−1", "1", "2"]);
}

#[test]
fn the_key_matches_the_surface() {
    let picture = picture("surface 20*x x=0..1 y=0..1 colormap=greys\ncolorbar");
    assert_eq!(labels(&picture), ["0", "5", "10", "15", "20"]);
    let [min, max] = picture.labels().nth(1).unwrap().bounds();
    let beside_five = picture.fill_at([min[0] - 19.0, min[1].midpoint(max[1])]);
    // The grey map is #d9d9d9 a quarter of the way along.
    assert!(beside_five[0].abs_diff(0xd9) < 8, "{beside_five:?}");
    assert!(error("box (0,0,0) (1,1,1)\ncolorbar").contains("no colour map"));
}

#[test]
fn titles_give_up_in_a_view_that_is_all_but_flat() {
    let picture = picture("view oblique -90 89.9999999\naxes box x=0..tau y=0..tau z=0..tau");
    assert!(picture.strokes().count() > 0);
}
