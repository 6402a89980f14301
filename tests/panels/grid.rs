//! Where panels stand, and how large they are.

use crate::common::{Picture, Random, picture};
use crate::*;

/// A flat plot whose group `name` is the diagonal of its frame.
fn plot(name: &str, top: f64, more: &str) -> String {
    format!(
        "{{ view flat; axes box x=0..1 y=0..{top}; {more}
           group \"{name}\" {{ line (0, 0) (1, {top}) }} }}\n"
    )
}

fn groups<const N: usize>(picture: &Picture, names: [&str; N]) -> [Corners; N] {
    names.map(|name| group(picture, name))
}

#[track_caller]
fn assert_in_line(a: Corners, b: Corners, axis: usize) {
    (0..2).for_each(|end| assert_near(a[end][axis], b[end][axis], 0.11));
}

#[test]
fn frames_line_up_whatever_their_lettering() {
    for canvas in ["", "canvas 600", "canvas 600 500", "canvas 400 700"] {
        let scene = [
            format!("{canvas}\nlayout columns=2\n"),
            "panel \"(a)\" ".to_owned() + &plot("a", 1.0, "heading \"Over\""),
            "panel ".to_owned() + &plot("b", 9000.0, "axis y \"Two\\nlines\""),
            "panel ".to_owned() + &plot("c", 0.025, "axis x \"Time (s)\""),
            "panel \"(d)\" ".to_owned() + &plot("d", 5.0, "axis y none"),
        ];
        let [a, b, c, d] = groups(&picture(&scene.concat()), ["a", "b", "c", "d"]);
        [(a, b, 1), (c, d, 1), (a, c, 0), (b, d, 0)]
            .into_iter()
            .for_each(|(a, b, axis)| assert_in_line(a, b, axis));
        (0..2).for_each(|axis| assert_near(size(a)[axis], size(d)[axis], 0.11));
        assert!(a[1][0] < b[0][0] && a[1][1] < c[0][1]);
        if canvas.len() <= "canvas 600".len() {
            assert_near(size(a)[0] / size(a)[1], 4.0 / 3.0, 0.02);
        }
    }
}

#[test]
fn flat_panels_fill_a_sized_canvas() {
    for (width, height) in [(640.0, 240.0), (420.0, 400.0)] {
        let panels = ["a", "b"].map(|name| "panel ".to_owned() + &plot(name, 1.0, "")).concat();
        let [min, max] = picture(&format!("canvas {width} {height}\n{panels}")).ink_bounds();
        // The margin is 10 px, and rounding to whole pixels may leave a few more.
        for space in [min[0], min[1], width - 1.0 - max[0], height - 1.0 - max[1]] {
            assert!((8.5..13.0).contains(&space), "{min:?} {max:?}");
        }
    }
}

#[test]
fn a_span_reaches_from_one_frame_to_another() {
    let panels = [("span=2", "wide"), ("", "a"), ("", "b"), ("", "c"), ("span=2", "next")];
    let panels = panels.map(|(span, name)| format!("panel {span} {}", plot(name, 1.0, "")));
    let picture = picture(&format!("canvas 600\nlayout columns=2\n{}", panels.concat()));
    let [wide, a, b, c, next] = groups(&picture, ["wide", "a", "b", "c", "next"]);
    assert_in_line(wide, union(a, b), 0);
    assert_in_line(wide, next, 0);
    assert_near(size(wide)[1], size(a)[1], 0.11);
    assert!(next[0][1] > c[1][1], "what does not fit its row starts the next");
}

fn balls(before: &str, count: usize) -> Vec<Corners> {
    let scene = format!(
        "{before}\nfor i in 1..{count} {{ panel {{ group \"p\" + str(i) {{ sphere (0,0,0) i }} }} }}"
    );
    let picture = picture(&scene);
    (1..=count).map(|nth| group(&picture, &format!("p{nth}"))).collect()
}

#[test]
fn rows_hold_three_unless_told_or_too_narrow() {
    let first_row = |before: &str, count: usize| {
        let balls = balls(before, count);
        balls.iter().filter(|ball| ball[0][1] < balls[0][1][1]).count()
    };
    assert_eq!([1, 2, 3, 4, 7].map(|count| first_row("", count)), [1, 2, 3, 3, 3]);
    assert_eq!(first_row("layout columns=5", 7), 5);
    assert_eq!(first_row("canvas 227", 3), 2);
    assert_eq!(first_row("canvas 227\nlayout columns=3", 3), 3);
}

#[test]
fn the_gap_is_the_clear_space() {
    for (gap, pixels) in [("0", 0.0), ("30", 30.0), ("0.5in", 48.0)] {
        let balls = balls(&format!("layout columns=2 gap={gap}"), 3);
        // Each outline has a pixel of its own.
        assert_near(balls[1][0][0] - balls[0][1][0], pixels + 2.0, 1.1);
        assert_near(balls[2][0][1] - balls[0][1][1], pixels + 2.0, 1.1);
    }
}

#[test]
fn scales_are_each_panels_own_unless_shared_or_stated() {
    let widths = |before| balls(before, 3).into_iter().map(|it| size(it)[0]).collect::<Vec<_>>();
    let (own, shared) = (widths("canvas 600"), widths("canvas 600\nlayout scale=shared"));
    for (nth, stated) in widths("canvas scale=20").into_iter().enumerate() {
        let radius = nth as f64 + 1.0;
        assert_near(own[nth], own[0], 1.0);
        assert_near(shared[nth], radius * shared[0], 1.0);
        assert_near(stated, 40.0 * radius, 0.3);
    }
    assert!(shared.iter().sum::<f64>() > 510.0, "{shared:?}");
}

#[test]
fn shared_views_line_up_as_on_a_drawing() {
    let mut random = Random(15);
    for canvas in ["", "canvas 500", "canvas 500 300", "canvas 300 600"] {
        let [x, y, z] = [(); 3].map(|()| random.between(10.0, 60.0).round());
        let view = |name: &str, view: &str, more: &str| {
            format!("panel {{ view {view}; {more}; group \"{name}\" {{ part }} }}\n")
        };
        let scene = [
            format!("{canvas}\nlayout columns=2 scale=shared\n"),
            format!("def part() {{ box (100, -7, 3) (100 + {x}, {y} - 7, {z} + 3) }}\n"),
            view("plan", "orbit 0 90", "line (100, -30, 3) (100, 0, 3)"),
            view("whole", "isometric", "set thin"),
            view("front", "front", "line (100, 0, -20) (100, 70, 0)"),
            view("side", "side", "label (100, 0, 75) \"High\""),
        ];
        let [plan, front, side] = groups(&picture(&scene.concat()), ["plan", "front", "side"]);
        assert_in_line(plan, front, 0);
        assert_in_line(front, side, 1);
        let scale = size(front)[0] / y;
        for (length, units) in [(size(plan)[1], x), (size(side)[0], x), (size(side)[1], z)] {
            assert_near(length, scale * units, 0.7);
        }
    }
}

#[test]
fn shared_views_from_one_elevation_stand_on_one_ground() {
    let picture = picture(
        "layout scale=shared
         for i in 1..3 { panel { view orbit 40*i 20; group \"p\" + str(i) { cone (0,0,0) (0,0,i) 1 } } }",
    );
    let [a, b, c] = groups(&picture, ["p1", "p2", "p3"]);
    [b, c].into_iter().for_each(|cone| assert_near(cone[1][1], a[1][1], 0.3));
}

/// The middle of the tick label nearest to a point.
fn tick(picture: &Picture, text: &str, near: Point) -> Point {
    let distance = |at: &Point| common::distance(*at, near);
    let ticks = labels(picture, text).into_iter().map(middle);
    ticks.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()
}

#[test]
fn values_land_where_shared_axes_say() {
    // The third panel is of another sort, and must not part the second from the fourth.
    let picture = picture(
        "canvas 700; layout columns=2 scale=shared; view flat; axes box
         axis x ticks=[0, 40]; axis y ticks=[3, 9]
         panel { group \"a\" { line (0, 3) (10, 4) } }
         panel { group \"b\" { line (20, 5) (40, 9) } }
         panel { view isometric; axes box ticks=none; line (0, 0, 0) (900, 900, 900) }
         panel { group \"c\" { line (5, 6) (15, 7) } }",
    );
    assert_eq!(labels(&picture, "40").len(), 3);
    let lines =
        [("a", [0.0, 3.0, 10.0, 4.0]), ("b", [20.0, 5.0, 40.0, 9.0]), ("c", [5.0, 6.0, 15.0, 7.0])];
    let unit = size(group(&picture, "a"));
    let scale = [unit[0] / 10.0, unit[1]];
    for (name, [x0, y0, x1, y1]) in lines {
        let [[left, top], [right, bottom]] = group(&picture, name);
        assert_near(right - left, (x1 - x0) * scale[0], 0.4);
        assert_near(bottom - top, (y1 - y0) * scale[1], 0.6);
        let corner = [left - x0 * scale[0], bottom + (y0 - 3.0) * scale[1]];
        assert_near(tick(&picture, "0", corner)[0], corner[0], 1.0);
        assert_near(tick(&picture, "3", corner)[1], corner[1], 1.5);
        let far = [corner[0] + 40.0 * scale[0], corner[1] - 6.0 * scale[1]];
        assert_near(tick(&picture, "40", [far[0], corner[1]])[0], far[0], 1.0);
        assert_near(tick(&picture, "9", [corner[0], far[1]])[1], far[1], 1.5);
    }
}

#[test]
fn a_range_stated_in_one_shared_panel_is_every_panels() {
    for view in ["flat", "orbit 30 20"] {
        let picture = picture(&format!(
            "layout scale=shared; view {view}
             panel {{ group \"a\" {{ axes box y=0..50 }}; line (0, 1, 0) (1, 2, 1) }}
             panel {{ group \"b\" {{ axes box }}; line (0, 3, 0) (2, 4, 3) }}"
        ));
        let ticks =
            |name| Vec::from_iter(in_group(&picture, name).filter_map(|it| it.label.clone()));
        assert_eq!(ticks("a"), ticks("b"));
        assert!(ticks("b").contains(&"40".into()));
    }
}

#[test]
fn titles_stand_over_and_under_their_panels() {
    let picture = picture(
        "heading \"All\"
         panel \"Man\" { heading \"Top\"; group \"a\" { box (0,0,0) (1,1,3) } }
         panel \"Mop\" { group \"b\" { box (0,0,0) (3,3,0.1) } }",
    );
    let [a, b] = groups(&picture, ["a", "b"]);
    let [all, top, first, second] = ["All", "Top", "Man", "Mop"].map(|text| label(&picture, text));
    for (title, under) in [(all, union(a, b)), (top, a), (first, a), (second, b)] {
        assert_near(middle(title)[0], middle(under)[0], 1.6);
    }
    assert!(all[1][1] < top[0][1] && top[1][1] < a[0][1]);
    assert!((5.0..16.0).contains(&(first[0][1] - a[1][1])));
    assert_near(first[0][1], second[0][1], 0.05);
}

#[test]
fn long_titles_wrap_but_not_inside_maths() {
    let words = "One two three four five six $a + b + c = d$ seven eight nine ten";
    for scene in ["heading T; sphere (0,0,0) 1", "for i in 1..2 { panel T { sphere (0,0,0) 1 } }"] {
        let picture = picture(&format!("canvas 260; let T = \"{words}\"; {scene}"));
        let titles = labels(&picture, words);
        assert!(titles.iter().all(|it| it[0][0] > 9.0 && it[1][0] < 251.0 && size(*it)[1] > 30.0));
        assert!(titles.windows(2).all(|pair| pair[0][1][0] + 10.0 < pair[1][0][0]));
        assert!(!titles.is_empty());
    }
}

#[test]
fn what_bounds_or_a_field_of_view_leaves_out_stays_out_of_other_panels() {
    for frame in ["bounds (-1,-1,-1) (1,1,1)", "view camera (5,0,0) (0,0,0) fov=30"] {
        let picture = picture(&format!(
            "panel {{ {frame}; group \"a\" {{ line (0,-90,0) (0,90,0) }} }}
             panel {{ group \"b\" {{ sphere (0,0,0) 1 }} }}"
        ));
        let [a, b] = groups(&picture, ["a", "b"]);
        assert!(a[0][0] > 0.0 && a[1][0] + 10.0 < b[0][0] && size(a)[0] > 150.0, "{a:?} {b:?}");
    }
}

#[test]
fn empty_panels_points_and_lines_keep_their_places() {
    let picture = picture(
        "canvas 400; layout columns=2; view front
         panel { }
         panel { group \"dot\" { point (5,5,5) } }
         panel { group \"level\" { line (0,0,0) (0,1,0) } }
         panel { group \"upright\" { line (0,0,0) (0,0,1) } }",
    );
    let [dot, level, upright] = groups(&picture, ["dot", "level", "upright"]);
    assert_near(dot[0][0], upright[0][0], 0.11);
    assert_near(level[0][1], middle(upright)[1], 0.11);
    assert!(size(level)[0] > 100.0 && size(upright)[1] > 80.0 && picture.height < 400.0);
}
