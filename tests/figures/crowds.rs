//! Scenes with far more in them than can be seen.

use pretty_assertions::assert_eq;
use scenec::{Format, Rendering};

use crate::common::{Picture, Point, Random, distance, figure, picture};
use crate::refusal;

/// Looks down the z axis, with a unit to a pixel and the origin at the top left.
const FROM_ABOVE: &str = "view top; canvas 60 60 scale=1 origin=(0,0)";

fn on_page([x, y, _]: [f64; 3]) -> Point {
    [x, -y]
}

fn places(count: usize, side: f64) -> Vec<[f64; 3]> {
    let mut random = Random(7);
    let mut number = || (random.between(20.0, 20.0 + side) * 100.0).round() / 100.0;
    (0..count).map(|_| [number(), -number(), number()]).collect()
}

#[test]
fn buried_dots_are_left_out_and_no_other() {
    let (places, colors) = (places(3000, 20.0), [[255, 0, 0], [0, 0, 255], [0, 128, 0]]);
    let dot = |(nth, [x, y, z]): (usize, &[f64; 3])| {
        format!("point ({x}, {y}, {z}) {} size=4\n", ["red", "blue", "green"][nth % 3])
    };
    let drawn = picture(&format!(
        "{FROM_ABOVE}\n{}",
        places.iter().enumerate().map(dot).collect::<String>()
    ));
    assert!(drawn.dots().len() < 600, "{}", drawn.dots().len());
    for at in
        (0..3600).map(|n| [17.003 + f64::from(n % 60) * 0.43, 17.007 + f64::from(n / 60) * 0.43])
    {
        let covering =
            places.iter().zip(0..).filter(|(place, _)| distance(on_page(**place), at) < 2.0);
        let nearest = covering.max_by(|a, b| a.0[2].total_cmp(&b.0[2]));
        let top = drawn.shapes.iter().rfind(|shape| shape.distance_to(at) < 2.0);
        assert_eq!(top.and_then(|it| it.stroke), nearest.map(|(_, nth)| colors[nth % 3]), "{at:?}");
    }
}

#[test]
fn dots_that_can_be_seen_through_bury_nothing() {
    for style in ["opacity=0.5", "opacity=0.99"] {
        let scene = format!(
            "for i in 1..1500 {{ point (random(i), random(i,1), i) size=200 {style} }}; view top"
        );
        assert_eq!(picture(&scene).dots().len(), 1500);
    }
}

#[test]
fn a_buried_dot_keeps_its_label() {
    let scene = "view top; point (0.5, 0.5, -1) \"deep\"
        for i in 1..1500 { point (random(i), random(i,1), i) size=200 }";
    assert_eq!(picture(scene).labels().count(), 1);
}

#[test]
fn a_crowd_of_like_glass_is_painted_whole_and_tints_a_line_by_what_is_in_front() {
    let places = places(120, 14.0);
    let ball = |[x, y, z]: &[f64; 3]| {
        format!("sphere ({x}, {y}, {z}) 3 skyblue opacity=0.1 stroke=none shade=none\n")
    };
    let balls: String = places.iter().map(ball).collect();
    let enlarged = FROM_ABOVE.replace("60 60 scale=1", "1200 1200 scale=20");
    let drawn = picture(&format!("{enlarged}\n{balls}line (15,-27,27) (40,-27,27) red"));
    assert!(drawn.fills().flat_map(|fill| &fill.subpaths).count() <= 2 * places.len());
    let mut tested = 0;
    for at in (0..1000).map(|step| [17.0 + f64::from(step) * 0.02, 27.0]) {
        let off_center = |place: &[f64; 3]| distance(on_page(*place), at);
        let heights = places.iter().filter(|it| off_center(it) < 3.0).flat_map(|place| {
            [-1.0, 1.0]
                .map(|side| place[2] + side * (9.0 - off_center(place) * off_center(place)).sqrt())
        });
        let is_unsure = places.iter().any(|it| (off_center(it) - 3.0).abs() < 0.04)
            || heights.clone().any(|height| (height - 27.0).abs() < 0.04);
        if !is_unsure {
            let at = at.map(|it| 20.0 * it);
            let over = drawn
                .shapes
                .iter()
                .rev()
                .take_while(|it| it.stroke.is_none() || it.distance_to(at) > 0.01);
            let over = over.filter(|shape| shape.fill.is_some() && shape.contains(at)).count();
            assert_eq!(over, heights.filter(|&height| height > 27.0).count(), "{at:?}");
            tested += 1;
        }
    }
    assert!(tested > 50, "{tested}");
}

#[test]
fn a_crowd_of_mixed_glass_is_in_its_true_order_at_every_point() {
    const RED: [u8; 3] = [255, 0, 0];
    let (places, colors) = (places(150, 16.0), [[0, 0, 255], [0, 128, 0], [255, 215, 0]]);
    let ball = |(nth, [x, y, z]): (usize, &[f64; 3])| {
        let color = ["blue", "green", "gold"][nth % 3];
        format!("sphere ({x}, {y}, {z}) 2 {color} opacity=0.1 stroke=none shade=none\n")
    };
    let balls: String = places.iter().enumerate().map(ball).collect();
    let enlarged = FROM_ABOVE.replace("60 60 scale=1", "3000 3000 scale=50");
    let lines = "for y in 21..35 { line (15,-y,y) (40,-y,y) red }";
    let drawn = picture(&format!("{enlarged}\n{balls}{lines}"));
    // Cut wherever they overlap, the 300 halves would come to about 190,000 rings, with their seams.
    let pieces = drawn.fills().flat_map(|fill| &fill.subpaths).count();
    assert!(pieces < 30_000, "{pieces}");
    let mut tested = 0;
    for at in (0..1500).map(|n| [20.0 + f64::from(n % 100) * 0.16, f64::from(21 + n / 100)]) {
        let off_center = |place: &[f64; 3]| distance(on_page(*place), at);
        let mut expected = vec![(at[1], RED)];
        for (nth, place) in places.iter().enumerate().filter(|it| off_center(it.1) < 2.0) {
            let rise = (4.0 - off_center(place) * off_center(place)).sqrt();
            expected.extend([-rise, rise].map(|rise| (place[2] + rise, colors[nth % 3])));
        }
        expected.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_unsure = places.iter().any(|it| (off_center(it) - 2.0).abs() < 0.04)
            || expected.array_windows().any(|[a, b]| b.0 - a.0 < 0.1);
        if !is_unsure {
            let at = at.map(|it| 50.0 * it);
            let painted = drawn.shapes.iter().filter_map(|shape| match shape.fill {
                Some(fill) => shape.contains(at).then_some(fill),
                None => shape.stroke.filter(|_| shape.distance_to(at) < 0.01),
            });
            let expected = expected.iter().map(|it| it.1);
            assert_eq!(Vec::from_iter(painted), Vec::from_iter(expected), "{at:?}");
            tested += 1;
        }
    }
    assert!(tested > 300, "{tested}");
}

#[test]
fn a_frame_too_large_to_keep_is_drawn_as_if_it_were_kept() {
    // Of 2,000 frames, one may keep 2,500 faces and segments.
    let scene = |frames: u32| {
        format!(
            "animate t=0..1 frames={frames}; view orbit 20 30 distance=9; shadow ground; canvas 300 300
            box (-2,-2,-1) (2,2,1) wire
            if t == 0 {{
              torus (0,0,0) 1.5 0.4 gold \"T\" legend=\"ring\"
              arrow (0,0,0) (0,0,2) \"up\" along=0.7
              legend
            }}"
        )
    };
    let first = |frames| {
        let svg = figure(&scene(frames)).render_frame(0, Format::Svg, &Rendering::default());
        String::from_utf8(svg.unwrap()).unwrap()
    };
    let kept = first(3);
    assert!(Picture::parse(&kept).labels().count() == 3 && kept == first(2000));
}

#[test]
fn an_animation_has_a_limit_of_its_own() {
    let scene = "animate t=0..1 frames=2000; canvas 4000; torus (0,0,0) 2 1";
    assert!(
        refusal(scene).message.contains("animation as a whole is past the limit of 20 million")
    );
}

#[test]
fn waves_and_poles_without_end_are_drawn() {
    for height in ["tan(x/y)", "sin(1/(x^2 + y^2))"] {
        let svg = figure(&format!("surface {height} x=-1..1 y=-1..1; axes box")).svg();
        assert!(svg.len() < 400_000, "{height}: {}", svg.len());
    }
}

#[test]
fn close_waves_that_can_be_resolved_keep_their_crests_whole() {
    // Its seven crests are rings. Left coarse, their outlines break into hundreds of strokes.
    let drawn = picture("surface sin(40*hypot(x, y)) x=-1..1 y=-1..1; aspect (1, 1, 0.7)");
    let strokes = drawn.strokes().flat_map(|stroke| &stroke.subpaths).count();
    assert!(strokes < 100, "{strokes}");
}
