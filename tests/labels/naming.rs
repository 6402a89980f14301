//! A label names the right thing and breaks no curve, over seeded scenes and views.

use glam::DVec2;

use crate::picture::{Label, Picture, flat};

const SEEDS: std::ops::Range<u32> = 0..24;

/// A number from `low` to `high` that depends on the seed and the draw. Every third seed gives round
/// ones, so that things line up and coincide.
fn draw(seed: u32, nth: u32, low: f64, high: f64) -> f64 {
    let share = (libm::sin(f64::from(seed) * 12.9898 + f64::from(nth) * 78.233 + 1.0) * 43758.5453)
        .rem_euclid(1.0);
    low + (high - low) * if seed.is_multiple_of(3) { (share * 4.0).round() / 4.0 } else { share }
}

fn view(seed: u32) -> String {
    let distance = if seed % 2 == 1 { " distance=14" } else { "" };
    format!("view orbit {} {}{distance}\n", draw(seed, 90, 15.0, 375.0), draw(seed, 91, 25.0, 70.0))
}

fn off_segment(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let share = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    point.distance(from.lerp(to, share))
}

/// Where the one dot of this size is.
fn dot(picture: &Picture, size: f64) -> DVec2 {
    picture.strokes.iter().find(|stroke| stroke.width == size).unwrap().points[0]
}

fn corners(label: &Label) -> [DVec2; 4] {
    [label.min, label.max, label.min.with_x(label.max.x), label.max.with_x(label.min.x)]
}

#[test]
fn arrows_that_meet_are_labelled_beside_their_own_shafts() {
    for seed in SEEDS {
        let (x, z) = (draw(seed, 0, 0.5, 3.0), draw(seed, 1, 0.0, 0.6));
        let picture = Picture::of(&format!(
            "{}let O = (0,0,0); let A = ({x},2.5,{z}); let B = (3,0,0)
            point O size=2; point A size=3; point B size=4
            arrow O A \"a\"; arrow O B \"b\"; arrow B A \"c\"",
            view(seed)
        ));
        let [o, a, b] = [2.0, 3.0, 4.0].map(|size| dot(&picture, size));
        let shafts = [("a", o, a), ("b", o, b), ("c", b, a)];
        for (name, from, to) in shafts {
            let center = picture.label(name).center();
            let own = off_segment(center, from, to);
            assert!(
                shafts.iter().all(|it| own <= off_segment(center, it.1, it.2)),
                "{seed} {name}"
            );
            assert!(center.distance(to) > 0.12 * from.distance(to), "{seed} {name}");
        }
        assert_eq!(picture.clashes(), [""; 0], "{seed}");
    }
}

#[test]
fn an_arrows_label_leaves_its_tip_only_for_what_it_points_at() {
    let is_at_tip = |target: &str, seed: u32| {
        let arrow = "arrow (4,0,0) (1,0,0) \"F\"; point (1,0,0) size=2 hidden=solid";
        let marks = "point (2.5,0,0) size=3 hidden=solid";
        let view =
            format!("view orbit {} {}", draw(seed, 0, 30.0, 85.0), draw(seed, 1, 15.0, 60.0));
        let picture = Picture::of(&format!("{view}\n{target}\n{arrow} opacity=0.99; {marks}"));
        let label = picture.label("F");
        label.distance(dot(&picture, 2.0)) < label.distance(dot(&picture, 3.0))
    };
    for seed in 0..6 {
        for target in [
            "sphere (0,0,0) 1",
            "sphere (0,0,0) 0.95",
            "box (-1,-1,-1) (1,1,1)",
            "cylinder (0,0,0) (0,0,1) 1",
            "plane (1,0,0) normal=(1,0,0)",
            "circle (0,0,0) 1",
            "line (1,-1,0) (1,1,0)",
            "point (1,0,0) \"P\"",
            "arrow (1,0,0) (1,1,1)",
        ] {
            assert!(!is_at_tip(target, seed), "{target}, {seed}");
        }
        for bystander in [
            "",
            "sphere (-2,0,0) 1",
            "sphere (3,0,0) 2 wire",
            "plane (2,0,0) size=6 opacity=0.2",
            "line (1,0,0) (1,0,-1) dashed",
            "grid x=0..4 y=-1..1",
        ] {
            assert!(is_at_tip(bystander, seed), "{bystander}, {seed}");
        }
    }
}

#[test]
fn a_set_is_named_outside_the_sets_that_it_overlaps() {
    for seed in SEEDS {
        let (count, turn) = (2 + seed % 2, draw(seed, 0, 0.0, 360.0));
        let sets: Vec<_> = (0..count)
            .map(|nth| {
                let angle = (turn + f64::from(360 * nth / count)).to_radians();
                (
                    DVec2::from_angle(angle) * draw(seed, 1, 30.0, 55.0),
                    draw(seed, 2 + nth, 75.0, 90.0),
                )
            })
            .collect();
        for fill in ["", "fill=gold opacity=0.3"] {
            let circle = |(nth, (at, radius)): (usize, &(DVec2, f64))| {
                format!("circle ({:.3},{:.3}) {radius} \"{nth}\" {fill}\n", at.x, at.y)
            };
            let picture = Picture::flat(&sets.iter().enumerate().map(circle).collect::<String>());
            for (own, label) in picture.labels.iter().enumerate() {
                for (nth, (at, radius)) in sets.iter().enumerate() {
                    let outside = label.distance(flat(at.x, at.y)) - radius;
                    assert!(
                        if nth == own { outside < 12.0 } else { outside > 0.0 },
                        "{seed} {fill}"
                    );
                }
            }
        }
    }
}

#[test]
fn nested_shells_are_named_each_on_its_own_layer() {
    for seed in SEEDS {
        let core = draw(seed, 0, 30.0, 60.0);
        let radii =
            [0.0, core, core + draw(seed, 1, 35.0, 60.0), core + draw(seed, 2, 100.0, 130.0)];
        let mut shells: Vec<_> = (1..4)
            .map(|nth| format!("sphere (0,0,0) {} \"s{nth}\" opacity=0.3\n", radii[nth]))
            .collect();
        shells.rotate_left(seed as usize % 3);
        let picture = Picture::flat(&shells.concat());
        for nth in 1..4 {
            let from_center =
                corners(picture.label(&format!("s{nth}"))).map(|at| at.distance(flat(0.0, 0.0)));
            assert!(
                from_center.iter().all(|far| (radii[nth - 1]..radii[nth]).contains(far)),
                "{seed}"
            );
        }
    }
}

#[test]
fn a_label_on_one_side_of_a_slanting_line_leaves_it_whole() {
    for seed in SEEDS {
        let (slope, width) = (draw(seed, 0, -0.8, 0.8), draw(seed, 1, 1.0, 4.0));
        let (side, end) = [
            ("above", DVec2::new(1.0, slope)),
            ("below", DVec2::new(1.0, slope)),
            ("left", DVec2::new(slope, 1.0)),
            ("right", DVec2::new(slope, 1.0)),
        ][seed as usize % 4];
        let line = format!("line -100*({0},{1}), 100*({0},{1}) width={width}", end.x, end.y);
        let picture = Picture::flat(&format!("{line}; label (0,0) \"$C$\" at={side}"));
        assert_eq!(picture.strokes.len(), 1, "{seed}");
        let from_point = picture.labels[0].center() - flat(0.0, 0.0);
        assert!(from_point.abs().min_element() < 1.5 && from_point.length() < 24.0, "{seed}");
    }
}

#[test]
fn tick_labels_step_aside_from_a_graph() {
    for seed in SEEDS {
        let [height, rate, phase] =
            [(0, 0.6, 2.0), (1, 0.5, 1.5), (2, 0.0, 4.0)].map(|it| draw(seed, it.0, it.1, it.2));
        let view = ["flat", "top"][seed as usize % 2];
        let picture = Picture::of(&format!(
            "view {view}; curve (x, {height}*sin({rate}*(x - {phase}))) x=-3..6 width=2.5; axes ticks=1"
        ));
        let pieces = picture.strokes.iter().filter(|stroke| stroke.width == 2.5);
        let ends: Vec<_> =
            pieces.flat_map(|it| [it.points[0], it.points[it.points.len() - 1]]).collect();
        let is_loose =
            |end: &&DVec2| ends.iter().filter(|other| other.distance(**end) < 0.1).count() == 1;
        assert_eq!(ends.iter().filter(is_loose).count(), 2, "{seed}");
        assert_eq!(picture.clashes(), [""; 0], "{seed}");
    }
}

#[test]
fn a_label_never_breaks_its_own_line() {
    for seed in SEEDS {
        let bend = draw(seed, 0, 0.0, 1.0);
        for options in ["", "sloped", "along=0.25", "along=0.75 sloped", "rotate=60"] {
            let curve = format!("curve (t, {bend}*t^2, t/3) t=-1..1 \"a long name\" {options}");
            assert_eq!(Picture::of(&(view(seed) + &curve)).strokes.len(), 1, "{seed} {options}");
        }
    }
}

#[test]
fn a_face_is_not_named_on_the_solid_that_stands_on_it() {
    for seed in SEEDS {
        let (radius, look) =
            (draw(seed, 0, 45.0, 80.0), ["hatch", "gold", "hatch=0"][seed as usize % 3]);
        let picture = Picture::of(&format!(
            "view orbit {} {}; canvas 401 401 scale=1
            polygon (-110,-110) (110,-110) (110,110) (-110,110) \"D\" {look}
            sphere (0,0,{radius}) {radius} {}; point (0,0,{radius}) size=2 hidden=solid",
            draw(seed, 1, 0.0, 360.0),
            draw(seed, 2, 35.0, 80.0),
            if seed % 2 == 0 { "\"E\"" } else { "" },
        ));
        assert!(picture.label("D").distance(dot(&picture, 2.0)) > radius, "{seed}");
    }
}

#[test]
fn a_line_is_not_named_on_the_solid_that_hides_it() {
    for seed in SEEDS {
        let view =
            format!("view orbit {} {}", draw(seed, 0, 60.0, 120.0), draw(seed, 1, 0.0, 40.0));
        let ball = "canvas 401 401 scale=1; sphere (0,0,0) 60; point (0,0,0) size=2 hidden=solid";
        for line in [
            "arrow (180,0,0) (10,0,0)",
            "line (-100,0,0) (170,0,0)",
            "line (0,0,0) (190,0,0) along=0.2 sloped",
        ] {
            let picture = Picture::of(&format!("{view}; {ball}; {line} \"F\""));
            assert!(picture.label("F").distance(dot(&picture, 2.0)) > 60.0, "{seed} {line}");
        }
        let axes = Picture::of(&format!("{view}; {ball}; axes x=0..150 y=0..150 z=0..40"));
        assert_eq!(axes.sources(), ["$x$", "$y$"], "{seed}");
    }
}
