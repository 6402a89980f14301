use std::f64::consts::{PI, TAU};

use super::*;
use crate::common::{Random, distance, distance_to_segment};

#[test]
fn a_tube_covers_what_a_ball_does_along_its_curve() {
    let astroid = |t: f64| [libm::cos(t), libm::sin(t)].map(|value| 2.0 * value * value * value);
    let line: Vec<Point> = (0..=2000).map(|step| astroid(TAU * f64::from(step) / 2000.0)).collect();
    let picture = plotted("top", "curve (2*cos(t)^3, 2*sin(t)^3, 0) t=0..tau tube=0.3 shade=none");
    let mut random = Random(3);
    for _ in 0..600 {
        let point = [random.between(0.8, 2.5), random.between(-0.6, 0.6)];
        let spans = line.windows(2).map(|span| distance_to_segment(point, span[0], span[1]));
        let height = spans.fold(f64::INFINITY, f64::min) - 0.3;
        assert!(
            height.abs() < 0.5 / SCALE || is_filled(&picture, point) == (height < 0.0),
            "{point:?}"
        );
    }
}

#[test]
fn a_corner_is_round_outside_and_creased_inside() {
    let elbow = "curve (clamp(t, 0, 2), clamp(t - 2, 0, 2), 0) t=0..4 tube=0.5";
    let picture = plotted("top", elbow);
    let is_drawn = |point| picture.strokes().any(|stroke| stroke.distance_to(pixel(point)) < 0.4);
    let diagonal = |out: f64| [2.0 + out / 2f64.sqrt(), -out / 2f64.sqrt()];
    assert!(is_drawn(diagonal(0.5)) && is_drawn(diagonal(-0.7)) && is_drawn(diagonal(-0.2)));
    assert!(!is_drawn(diagonal(0.2)));

    // No wall is left inside the solid.
    let section = plotted("top", &format!("cut (0, 0, 0) normal=(0, 0, 1) {{ {elbow} }}"));
    assert_near(length(&section), 2.0 * (2.0 + 1.5 + 1.0) + 0.5 * PI / 2.0, 0.02);
}

#[test]
fn a_ball_at_a_corner_coincides_with_the_tube() {
    let elbow = "curve (t, abs(t), 0) t=-0.6..0.7 tube=0.25 blue shade=none";
    let picture = plotted("top", &format!("{elbow}\nsphere (0, 0, 0) 0.25 red shade=none"));
    assert_eq!(picture.fill_at(pixel([0.0, -0.15])), [255, 0, 0]);
    assert!(lines(&picture).concat().into_iter().all(|at| distance(at, [0.0, -0.12]) > 0.1));
}
