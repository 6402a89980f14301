//! `shade=hatch`, measured on the page.

use std::f64::consts::{PI, SQRT_2};

use pretty_assertions::assert_eq;
use scenec::{Format, Rendering, Theme};

use crate::common::{BLACK, Pixels, Point, Random, distance, distance_to_segment, figure, picture};
use crate::refusal;

/// One unit is 100 px, and the origin is at (300, 300). Outlines are wider than any stroke.
const TOP: &str = "canvas 601 601 scale=100; view top; set shade=hatch spacing=4 width=3";
/// Strokes are fitted to within 0.1 px, and written in tenths.
const NEAR: f64 = 0.3;

/// A stretch of one width, in pixels from the origin with y up.
struct Cut {
    points: Vec<Point>,
    width: f64,
}

impl Cut {
    fn ends(&self) -> [Point; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    fn length(&self) -> f64 {
        self.points.windows(2).map(|it| distance(it[0], it[1])).sum()
    }

    /// Points half a pixel apart or less, each with the length that it stands for.
    fn samples(&self) -> impl Iterator<Item = (Point, f64)> {
        self.points.array_windows().flat_map(|&[a, b]| {
            let steps = (2.0 * distance(a, b)).ceil();
            (0..steps as u32).map(move |step| {
                let t = (f64::from(step) + 0.5) / steps;
                ([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * t), distance(a, b) / steps)
            })
        })
    }
}

fn cuts(scene: &str) -> Vec<Cut> {
    let drawn = picture(&format!("{TOP}\n{scene}"));
    let thin = drawn.strokes().filter(|shape| shape.width < 3.0);
    let cuts = thin.flat_map(|shape| {
        shape.subpaths.iter().map(|points| Cut {
            points: points.iter().map(|at| [at[0] - 300.0, 300.0 - at[1]]).collect(),
            width: shape.width,
        })
    });
    cuts.collect()
}

fn points(cuts: &[Cut]) -> impl Iterator<Item = Point> {
    cuts.iter().flat_map(Cut::samples).map(|sample| sample.0)
}

fn radius(point: Point) -> f64 {
    distance(point, [0.0; 2])
}

fn turned([x, y]: Point, degrees: f64) -> Point {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [x * cos - y * sin, x * sin + y * cos]
}

/// The normal of a ball of 150 px, at a point of the page.
fn ball_normal([x, y]: Point) -> [f64; 3] {
    [x, y, (22_500.0 - x * x - y * y).max(0.0).sqrt()].map(|it| it / 150.0)
}

fn cosine(a: [f64; 3], b: [f64; 3]) -> f64 {
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt()
}

/// The heights of the level strokes, from the lowest.
fn rows(cuts: &[Cut]) -> Vec<f64> {
    let level = cuts.iter().filter(|cut| cut.points.iter().all(|at| at[1] == cut.points[0][1]));
    let mut rows: Vec<f64> = level.map(|cut| cut.points[0][1]).collect();
    rows.sort_by(f64::total_cmp);
    rows.dedup_by(|a, b| (*a - *b).abs() < NEAR);
    rows
}

#[test]
fn a_flat_face_is_ruled_along_its_longest_edge_at_the_spacing() {
    for (spacing, pixels) in [("2.5", 2.5), ("5", 5.0), ("3pt", 4.0)] {
        let face = "polygon (-2,-1,0) (2,-1,0) (2,1,0) (-2,1,0)";
        let found = cuts(&format!("light (1.7, 0, 1); {face} spacing={spacing}"));
        assert!(found.iter().all(|cut| (cut.length() - 400.0).abs() < NEAR));
        let rows = rows(&found);
        assert_eq!([rows.len(), found.len()], [(200.0 / pixels) as usize - 1; 2]);
        for (nth, row) in (1..).zip(rows) {
            assert!((row + 100.0 - f64::from(nth) * pixels).abs() < 0.06, "{row} at {spacing}");
        }
    }
}

#[test]
fn a_flat_face_is_bare_then_ruled_then_crossed_as_it_turns_from_the_light() {
    let lit_from = |degrees: u32| {
        let found = cuts(&format!(
            "light (sin({degrees}deg), 0, cos({degrees}deg)); box (-2,-1,0) (2,1,1)"
        ));
        let ink: f64 = found.iter().map(|cut| cut.length() * cut.width).sum();
        (ink / 80_000.0, found.len() > rows(&found).len())
    };
    let tones = [0, 30, 45, 60, 75, 90].map(lit_from);
    assert_eq!(tones.map(|it| it.1), [false, false, false, false, true, true]);
    assert_eq!([tones[0].0, tones[1].0], [0.0; 2]);
    assert!(tones[1..].is_sorted_by(|a, b| a.0 < b.0) && tones[5].0 > 0.45, "{tones:?}");
}

#[test]
fn strokes_go_evenly_round_a_cylinder_and_down_a_cone() {
    let rings = rows(&cuts("light (-1, 0, 0.3); cylinder (0,-1.6,0) (0,1.6,0) 1"));
    assert!(rings.len() >= 79, "{rings:?}");
    assert!(rings.windows(2).all(|it| (it[1] - it[0] - 4.0).abs() < 0.15), "{rings:?}");

    // From above, each is on a ray from the apex or on a circle round it.
    let found = cuts("light (-1, 0, 0.3); cone (0,0,0) (0,0,2) 2");
    let is_ray = |cut: &&Cut| {
        let far = cut.ends().into_iter().max_by(|a, b| radius(*a).total_cmp(&radius(*b))).unwrap();
        cut.points.iter().all(|&at| distance_to_segment(at, [0.0; 2], far) < NEAR)
    };
    let (rays, rings): (Vec<_>, Vec<_>) = found.iter().partition(is_ray);
    assert!(rays.len() > 200 && rings.len() > 50);
    for ring in rings {
        assert!(
            ring.samples().all(|it| (radius(it.0) - radius(ring.points[0])).abs() < 2.0 * NEAR)
        );
    }
}

#[test]
fn strokes_follow_a_surfaces_parameters() {
    let scene = "light (1.4, 0, 1); surface (u*cos(v), u*sin(v), 0.02*u^2) u=1..2 v=0..tau lines=0";
    let found = cuts(scene);
    assert!(found.iter().map(Cut::length).sum::<f64>() > 5000.0);
    let radii = points(&found).map(radius).filter(|it| (101.0..199.0).contains(it));
    // A hundred pixels hold 26 spaces, which is the nearest even number to 25.
    let off = radii.map(|it| ((it - 100.0) * 0.26 + 0.5).fract() - 0.5).filter(|it| it.abs() > 0.1);
    // The crossing strokes, which come only where it is darkest, are the rest.
    assert!(off.count() * 4 < points(&found).count());
}

#[test]
fn strokes_go_round_a_region_by_its_curvature_a_spacing_apart() {
    let found = cuts("light (-1, 0, 1); region x^2 + z^2 < 0.64 x=-1..1 y=-2..2 z=-1..1");
    let crossed = found.iter().flat_map(|cut| cut.points.array_windows()).filter_map(|&[a, b]| {
        let crosses = (a[0] < 5.0) != (b[0] < 5.0) && a[1].abs() < 150.0;
        crosses.then(|| (a[1], ((b[1] - a[1]) / (b[0] - a[0])).abs()))
    });
    let mut crossed: Vec<_> = crossed.collect();
    crossed.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!((68..=82).contains(&crossed.len()), "{}", crossed.len());
    assert!(crossed.iter().all(|it| it.1 < 0.1), "{crossed:?}");
    assert!(crossed.windows(2).all(|it| (2.3..8.0).contains(&(it[1].0 - it[0].0))), "{crossed:?}");
}

#[test]
fn a_ball_darkens_away_from_the_light_and_its_highlight_is_bare() {
    let mut random = Random(17);
    for _ in 0..4 {
        let [x, y] = turned([1.0, 0.0], random.between(0.0, 360.0));
        let light = [x, y, random.between(0.9, 1.3)];
        let scene = format!("light ({x}, {y}, {}); rotate x 70 {{ sphere (0,0,0) 1.5 }}", light[2]);
        // Bands of cosine 0.2 wide, from the highlight to the terminator, and clear of the rim.
        let band = |at: Point| {
            let cosine = cosine(ball_normal(at), light);
            (radius(at) < 130.0 && cosine > 0.0).then_some(((1.1 - cosine) * 5.0) as usize)
        };
        let (mut ink, mut paper) = ([0.0; 6], [0.0; 6]);
        for cut in cuts(&scene) {
            for (at, length) in cut.samples() {
                assert!(cosine(ball_normal(at), light) < 0.98, "{at:?} in {scene}");
                band(at).into_iter().for_each(|band| ink[band] += length * cut.width);
            }
        }
        let pixels = (0..300 * 300).map(|nth| [nth % 300, nth / 300].map(|it| f64::from(it - 150)));
        pixels.filter_map(band).for_each(|band| paper[band] += 1.0);
        let tones: Vec<f64> = ink.iter().zip(paper).map(|(ink, paper)| ink / paper).collect();
        assert!(tones[5] > 0.4, "{tones:?} in {scene}");
        assert!(tones.is_sorted_by(|a, b| a < b), "{tones:?} in {scene}");
    }
}

#[test]
fn strokes_stop_exactly_at_what_hides_them() {
    let back = "light (1.7, 0, 1); polygon (-2,-1.6,0) (2,-1.6,0) (2,1.6,0) (-2,1.6,0)";
    let covers = [
        "sphere (0,0,3) 1 shade=none",
        "sphere (0,0,-0.75) 1.25 fill=none shade=auto",
        "cylinder (0,0,-1) (0,0,1) 1 gold shade=auto",
        "circle (0,0,0) 1 fill=gold shade=none",
    ];
    for cover in covers {
        let found = cuts(&format!("{back}; {cover}"));
        assert!(points(&found).all(|at| radius(at) > 100.0 - NEAR), "{cover}");
        let inner = found.iter().flat_map(Cut::ends).filter(|at| at[0].abs() < 199.0);
        let inner: Vec<f64> = inner.map(radius).collect();
        assert!((98..=102).contains(&inner.len()), "{} ends under {cover}", inner.len());
        assert!(inner.iter().all(|it| (it - 100.0).abs() < NEAR), "{inner:?} under {cover}");
    }
}

#[test]
fn a_bare_rod_hides_the_strokes_and_the_fill_of_a_ball() {
    let rod = "light (0, 0, -1); cylinder (-2,0,2) (2,0,2) 0.05 spacing=50";
    let found = cuts(&format!("{rod}; sphere (0,0,0) 1.5"));
    assert!(found.len() > 100 && points(&found).all(|at| at[1].abs() > 5.0 - NEAR));
    let drawn = picture(&format!("{TOP}; {rod}; sphere (0,0,0) 1.5 red shade=auto"));
    assert_eq!(drawn.fill_at([300.0, 300.0]), [255; 3]);
}

#[test]
fn a_shadow_on_a_bare_face_is_crossed_strokes_that_end_on_its_edge() {
    // The light leaves the floor bare, and the disc's shadow is a circle round the origin.
    let floor = "light (1, 0, 2); shadow; polygon (-2,-1.6,0) (2,-1.6,0) (2,1.6,0) (-2,1.6,0)";
    let found = cuts(&format!("{floor}; cylinder (2.5,0,5) (2.5,0,5.001) 1"));
    let ends: Vec<f64> = found.iter().flat_map(Cut::ends).map(radius).collect();
    assert!(ends.iter().all(|it| (it - 100.0).abs() < NEAR), "{ends:?}");
    assert!((49..=51).contains(&rows(&found).len()) && (97..=102).contains(&found.len()));
}

#[test]
fn a_shadow_on_the_ground_is_strokes_that_stop_at_what_stands_on_it() {
    // A ball of 100 px casts an ellipse round (-100, 0) that is √2 times as long as it is wide.
    let scene = "light (1, 0, 1); shadow ground; sphere (0,0,1) 1";
    assert_eq!(picture(&format!("{TOP}; {scene}")).fills().count(), 0);
    let mut found = cuts(scene);
    found.retain(|cut| cut.samples().any(|it| radius(it.0) > 100.0 + NEAR));
    assert!((61..=63).contains(&rows(&found).len()), "{:?}", rows(&found));
    assert!(points(&found).all(|at| radius(at) > 100.0 - NEAR));
    for [x, y] in found.iter().flat_map(Cut::ends) {
        let from_edge = radius([(x + 100.0) / SQRT_2, y]) - 100.0;
        assert!(from_edge.abs() < NEAR || (radius([x, y]) - 100.0).abs() < NEAR, "{x}, {y}");
    }
}

const FORMS: [&str; 9] = [
    "sphere (0.3,0,0) 1",
    "cone (0,0,0) (1,0.3,1) 1",
    "torus (0,0,0) 1 0.4",
    "box (0,0,0) (1,1,1)",
    "curve (cos(t), sin(t), t/4) t=0..5 tube=0.3",
    "surface sin(2*x)*y/2 x=-1..1 y=-1..1 lines=0",
    "cut (0,0,0.3) normal=(1,0,1) { sphere (0,0,0) 1 }",
    "difference { box (-0.75,-0.75,-0.75) (0.75,0.75,0.75); sphere (0.5,0.5,0.7) 0.7 }",
    "region x^2 + 2*y^2 + 3*z^2 + x*y*z < 1 x=-2..2 y=-2..2 z=-2..2",
];

#[test]
fn strokes_turn_with_every_kind_of_shape() {
    for form in FORMS {
        let at = |angle: f64| {
            let [x, y] = turned([1.0, 0.3], angle);
            cuts(&format!("light ({x}, {y}, 0.2); rotate z {angle} {{ rotate x 20 {{ {form} }} }}"))
        };
        let (before, after) = (at(0.0), at(37.0));
        let is_kept = |at: &Point| {
            let mut segments = after.iter().flat_map(|cut| cut.points.windows(2));
            segments.any(|it| distance_to_segment(turned(*at, 37.0), it[0], it[1]) < NEAR)
        };
        let tried: Vec<Point> = points(&before).step_by(61).collect();
        let kept = tried.iter().copied().filter(is_kept).count();
        assert!(
            tried.len() > 50 && kept * 100 >= tried.len() * 97,
            "{kept} of {} on {form}",
            tried.len()
        );
    }
}

#[test]
fn a_ball_keeps_its_parallels_as_it_rolls_under_the_light() {
    let light = [1.0, 0.0, 1.0];
    for angle in [0.0, 13.0, 50.0, 90.0] {
        let found = cuts(&format!("light (1, 0, 1); rotate x {angle} {{ sphere (0,0,0) 1.5 }}"));
        let uncrossed = points(&found).filter(|&at| radius(at) < 110.0).map(ball_normal);
        let uncrossed: Vec<_> = uncrossed.filter(|&it| cosine(it, light) > 0.5).collect();
        assert!(uncrossed.len() > 1000);
        let [y, z] = turned([0.0, 1.0], angle);
        for normal in uncrossed {
            // 471 px from pole to pole hold 120 spaces.
            let parallel = libm::acos(cosine(normal, [0.0, y, z])) / PI * 120.0;
            assert!((parallel - parallel.round()).abs() < 0.12, "{parallel} at {angle}°");
        }
    }
}

#[test]
fn no_stroke_is_a_stub() {
    for form in FORMS {
        let found = cuts(&format!("light (1, 0.3, 0.5); rotate x 20 {{ {form} }}"));
        let ends: Vec<Point> = found.iter().flat_map(Cut::ends).collect();
        let mean = found.iter().map(Cut::length).sum::<f64>() / found.len() as f64;
        assert!(mean > 10.0, "{mean} on {form}");
        for cut in found.iter().filter(|cut| cut.length() < 4.0 - NEAR) {
            let meeting = |end: Point| ends.iter().filter(|it| distance(**it, end) < 0.01).count();
            assert!(
                cut.ends().into_iter().any(|end| meeting(end) > 1),
                "{:?} on {form}",
                cut.points
            );
        }
    }
}

#[test]
fn strokes_are_in_the_stroke_colour_and_over_only_a_named_fill() {
    let drawn = |style: &str| picture(&format!("{TOP}; sphere (0,0,0) 1 {style}"));
    for (style, ink, fill) in [
        ("", BLACK, None),
        ("fill=none", BLACK, None),
        ("stroke=none", BLACK, None),
        ("stroke=red", [255, 0, 0], None),
        ("yellow stroke=blue", [0, 0, 255], Some([255, 255, 0])),
    ] {
        let drawn = drawn(style);
        assert!(drawn.strokes().count() > 3 && drawn.strokes().all(|it| it.stroke == Some(ink)));
        assert_eq!(
            drawn.fills().map(|it| it.fill.unwrap()).collect::<Vec<_>>(),
            Vec::from_iter(fill)
        );
        assert_eq!(drawn.shapes[0].fill, fill, "{style}");
    }
}

#[test]
fn glass_lies_over_the_strokes_behind_it_and_under_its_own() {
    let pane = "polygon (-1,-1,2) (1,-1,2) (1,1,2) (-1,1,2) fill=cyan stroke=red opacity=0.5";
    let drawn = picture(&format!("{TOP}; light (1, 0, 0); {pane}; sphere (0,0,0) 1.5"));
    let mut order: Vec<_> =
        drawn.shapes.iter().filter(|it| it.width < 3.0).map(|it| it.stroke).collect();
    order.dedup();
    assert_eq!(order, [Some(BLACK), None, Some([255, 0, 0])]);
}

#[test]
fn sections_ruled_faces_marks_and_flat_views_are_not_engraved() {
    let alike = |scene: &str| {
        let [plain, engraved] = ["none", "hatch"].map(|shade| {
            let drawn = picture(&format!("view top; set shade={shade}; {scene}"));
            drawn.strokes().map(|shape| shape.subpaths.len()).sum::<usize>()
        });
        assert_eq!(plain, engraved, "{scene}");
    };
    alike("light (1, 0, 0); cut (0,0,0) normal=(0,0,1) hatch { box (-1,-1,-1) (1,1,1) }");
    alike("light (1, 0, 0); polygon (0,0,0) (1,0,0) (1,1,0) hatch");
    alike("light (1, 0, 0); angle (1,0,0) (0,0,0) (1,1,0) radius=0.8 fill=gold");
    assert_eq!(picture("view flat; sphere (0,0,0) 1 shade=hatch").strokes().count(), 1);
}

#[test]
fn a_label_clears_its_place_and_needs_no_leader() {
    let scene = "light (1, 0, 0); polygon (-2,-1,0) (2,-1,0) (2,1,0) (-2,1,0) \"Top\"";
    let drawn = picture(&format!("{TOP}; {scene}"));
    let [min, max] = drawn.labels().next().unwrap().bounds();
    assert!(distance([min[0].midpoint(max[0]), min[1].midpoint(max[1])], [300.0; 2]) < 6.0);
    let is_under = |[x, y]: Point| {
        (min[0]..max[0]).contains(&(300.0 + x)) && (min[1]..max[1]).contains(&(300.0 - y))
    };
    let found = cuts(scene);
    assert!(found.len() > 100 && !points(&found).any(is_under));
}

#[test]
fn rasters_in_both_themes_have_ink_in_the_dark_and_none_in_the_light() {
    let ball = figure(&format!("{TOP}; light (-1, 0, 1); sphere (0,0,0) 1.5"));
    for theme in [Theme::Light, Theme::Dark] {
        let render =
            |format| ball.render(format, &Rendering { theme, ..Rendering::default() }).unwrap();
        for pixels in
            [Pixels::from_ppm(&render(Format::Ppm)), Pixels::from_png(&render(Format::Png))]
        {
            let page = pixels.rgba[0];
            let inked = |left: usize| {
                let patch = (0..400).map(|nth| (290 + nth / 20) * pixels.width + left + nth % 20);
                patch.filter(|&at| pixels.rgba[at] != page).count()
            };
            assert!(inked(190) == 0 && inked(390) > 150, "{} and {}", inked(190), inked(390));
        }
    }
}

#[test]
fn too_many_strokes_are_refused_and_shapes_far_larger_than_the_canvas_are_not() {
    let refused = refusal("sphere (0,0,0) 1 shade=hatch spacing=0.01");
    assert!(refused.message.contains("`shade=hatch` covers too much"), "{}", refused.message);
    let floor =
        cuts("light (1.7, 0, 1); polygon (-2e6,-1e6,0) (2e6,-1e6,0) (2e6,1e6,0) (-2e6,1e6,0)");
    let rows = rows(&floor);
    assert!(rows.len() >= 150 && rows.windows(2).all(|it| (it[1] - it[0] - 4.0).abs() < 0.15));
    assert!(cuts("light (1.7, 0, 1); rotate x 90 { sphere (0,0,0) 1000 }").len() >= 100);
}
