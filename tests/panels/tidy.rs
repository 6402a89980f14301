//! Seeded figures from 60 mm to 180 mm wide, from every view: nothing overlaps or leaves the canvas,
//! and the data gets the room.

use crate::common::{Picture, Random};
use crate::*;

const PIXELS_PER_MM: f64 = 96.0 / 25.4;
const TITLES: [&str; 5] =
    ["$x$", "Time (s)", "Offset (mm)", "Relative humidity (%)", "$E / k_B T$"];

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.between(0.0, choices.len() as f64) as usize]
}

fn chance(random: &mut Random, odds: f64, text: &str) -> String {
    if random.between(0.0, 1.0) < odds { format!("{text}\n") } else { String::new() }
}

/// A plot with its axes in the group `name`.
fn plot(random: &mut Random, name: &str) -> String {
    let (azimuth, elevation) = (random.between(-180.0, 180.0), random.between(-80.0, 80.0));
    let orbit = format!("orbit {azimuth:.0} {elevation:.0}");
    let near = format!("{orbit} distance=3*s");
    let named = pick(random, &["front", "side", "top", "isometric", "cabinet", "oblique 20 40"]);
    let view = pick(random, &["flat", "flat", &orbit, &orbit, &near, named]);
    let [x, y, z] = [(); 3].map(|()| pick(random, &TITLES));
    let scale = pick(random, &[1.0, 0.003, 40.0, 7500.0]);
    format!(
        "let s = {scale}\nview {view}\naxis x \"{x}\"; axis y \"{y}\"; axis z \"{z}\"
         group \"{name}\" {{ axes box }}
         surface x*y/s x=-s..s y=0..s samples=3 colormap=viridis\n{}{}",
        chance(random, 0.5, "line (-s,0,0) (s,s,s) red legend=\"Path of the probe\""),
        chance(random, 0.3, "point (0,s,0) legend=\"Start\""),
    )
}

fn keys(random: &mut Random, odds: f64) -> String {
    let title = pick(random, &TITLES);
    chance(random, odds, &format!("colorbar \"{title}\""))
        + &chance(random, odds / 2.0, "heading \"Response of the sample to a pulse\"")
}

/// The scene, how many plots it has, and whether its height is free.
fn scene(seed: u64) -> (String, usize, bool) {
    let random = &mut Random(seed);
    let width =
        (pick(random, &[60.0, 85.0, 120.0, 180.0]) + random.between(0.0, 1.0)) * PIXELS_PER_MM;
    let count = pick(random, &[1, 1, 2, 3, 4]);
    let hugs = count > 1 && width < 400.0 || random.between(0.0, 1.0) < 0.7;
    let height =
        if hugs { String::new() } else { format!("{:.0}", width * random.between(0.8, 1.1)) };
    let font = pick(random, &["8pt", "9pt", "10pt"]);
    let mut scene =
        format!("canvas {width:.0} {height}\nset fontsize={font}\n{}", keys(random, 0.6));
    if count == 1 {
        return (scene + &plot(random, "p0"), count, hugs);
    }
    scene += &(chance(random, 0.3, "legend") + &chance(random, 0.5, "layout gap=3mm"));
    for nth in 0..count {
        let caption = pick(random, &["", "(a)", "(b) After the second pulse has died away"]);
        let (plot, keys) = (plot(random, &format!("p{nth}")), keys(random, 0.2));
        scene += &format!("panel \"{caption}\" {{\n{plot}{keys}}}\n");
    }
    (scene, count, hugs)
}

/// Whether no line parts two labels' outlines, of those at every few degrees.
fn collide(a: &Shape, b: &Shape) -> bool {
    let parts = |step: i32| {
        let way = [f64::from(step), f64::from(20 - step.abs())];
        let [a, b] = [a, b].map(|label| {
            let along = label.subpaths.iter().flatten().map(|it| it[0] * way[0] + it[1] * way[1]);
            along.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)])
        });
        a[1] < b[0] || b[1] < a[0]
    };
    overlap(a.bounds(), b.bounds()) && !(-20..20).any(parts)
}

fn faults(picture: &Picture, count: usize, hugs: bool) -> Vec<String> {
    let mut faults = Vec::new();
    let ink = picture.ink_bounds();
    if !holds([[5.0; 2], [picture.width - 6.0, picture.height - 6.0]], ink) {
        faults.push(format!("the ink, {ink:?}, is at the edge"));
    }
    let labels: Vec<_> = picture.labels().collect();
    for (nth, a) in labels.iter().enumerate() {
        let others = labels[..nth].iter().filter(|b| collide(a, b));
        faults.extend(others.map(|b| format!("{:?} is on {:?}", a.label, b.label)));
    }
    let names: Vec<_> = (0..count).map(|nth| format!("p{nth}")).collect();
    let wholes: Vec<_> = names
        .iter()
        .map(|name| in_group(picture, name).map(Shape::bounds).reduce(union).unwrap())
        .collect();
    for (nth, &whole) in wholes.iter().enumerate() {
        if wholes[..nth].iter().any(|&other| overlap(whole, other)) {
            faults.push(format!("panel {nth} is on another"));
        }
    }
    let frames: Vec<_> = names.iter().map(|name| group(picture, name)).collect();
    let row = |one: &Corners| {
        let level =
            frames.iter().filter(|other| other[0][1] < one[1][1] && one[0][1] < other[1][1]);
        level.map(|&frame| size(frame)[0]).sum()
    };
    let taken = frames.iter().map(row).fold(0.0, f64::max);
    if hugs && taken < LEAST_SHARE[usize::from(count > 1)] * picture.width {
        faults.push(format!("frames take only {taken} of {}", picture.width));
    }
    faults
}

/// Of the width, for the frame of a lone plot and for those of a row of panels.
const LEAST_SHARE: [f64; 2] = [0.48, 0.4];

#[test]
fn figures_are_tidy_at_every_width_and_from_every_view() {
    let seeds = std::env::var("TIDY_SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    let complaint = |seed: u64| {
        let (scene, count, hugs) = scene(seed);
        let faults = match scenec::compile(&scene) {
            Ok(figure) => faults(&Picture::parse(&figure.svg()), count, hugs),
            Err(error) => vec![error.diagnostics()[0].message.clone()],
        };
        (!faults.is_empty()).then(|| format!("# seed {seed}: {}\n{scene}", faults.join("; ")))
    };
    let complaints: Vec<_> = (0..seeds).filter_map(complaint).collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}
