//! Chooses each label's ink by the fills that lie under it.

use crate::base::color::Color;
use crate::base::geometry::{Path, TurnedRect};
use crate::drawing::{AreaRole, Item, Mark, Paint, Palette};

/// WCAG's contrast ratios for body text and for large text.
const GOOD: f64 = 4.5;
const LEGIBLE: f64 = 3.0;
/// On middle tones, pale ink reads better than its ratio suggests.
const PALE_ADVANTAGE: f64 = 1.35;
/// A colour that the author named is left without a halo down to this ratio.
const DISCERNIBLE: f64 = 2.0;

/// Where a label's box is sampled, as shares of its size. The centre comes first.
const SAMPLES: [(f64, f64); 9] = [
    (0.5, 0.5),
    (0.05, 0.5),
    (0.27, 0.5),
    (0.73, 0.5),
    (0.95, 0.5),
    (0.15, 0.1),
    (0.85, 0.1),
    (0.15, 0.9),
    (0.85, 0.9),
];

/// The paints under one label.
pub type Ground = [Paint; SAMPLES.len()];

/// Paints the picture's faces at a few points of each box.
pub fn grounds(items: &[Item], boxes: &[TurnedRect], background: Paint) -> Vec<Ground> {
    let probes = Probes::new(boxes);
    let mut grounds = vec![[background; SAMPLES.len()]; boxes.len()];
    let paints = grounds.as_flattened_mut();
    let (mut layer, mut reached) = (vec![None; paints.len()], Vec::new());
    for item in items {
        let Mark::Area(area) = &item.mark else { continue };
        if area.role != AreaRole::Face || boxes.is_empty() {
            continue;
        }
        for fill in &area.fills {
            probes.inside(&fill.path, |probe| {
                if layer[probe].replace(fill.paint).is_none() {
                    reached.push(probe);
                }
            });
        }
        for probe in reached.drain(..) {
            if let Some(paint) = layer[probe].take() {
                paints[probe] = paints[probe].mix(paint, area.opacity);
            }
        }
    }
    grounds
}

/// A label's ink, and its halo if no one ink reads on all of its ground.
pub fn paints(named: Option<Color>, ground: &Ground, palette: &Palette) -> (Paint, Option<Paint>) {
    if ground.iter().all(|&paint| paint == palette.background) {
        return (named.map_or(palette.ink, Paint::fixed), None);
    }
    let [light, dark] = [|paint: Paint| paint.light, |paint: Paint| paint.dark]
        .map(|theme| suit(named, ground.map(theme), theme(palette.ink)));
    let halo = (light.1.is_some() || dark.1.is_some()).then(|| Paint {
        light: light.1.unwrap_or(ground[0].light),
        dark: dark.1.unwrap_or(ground[0].dark),
    });
    (Paint { light: light.0, dark: dark.0 }, halo)
}

fn suit(
    named: Option<Color>,
    ground: [Color; SAMPLES.len()],
    usual: Color,
) -> (Color, Option<Color>) {
    let worst = |ink: Color| {
        let distinct = ground.chunk_by(|a, b| a == b);
        distinct.map(|under| ink.contrast(under[0])).fold(f64::INFINITY, f64::min)
    };
    let is_pale = |ink: Color| ink.contrast(Color::BLACK) > 2.0 * ink.contrast(Color::WHITE);
    let opposite = |ink: Color| if is_pale(ink) { Color::BLACK } else { Color::WHITE };
    if let Some(ink) = named.map(Color::opaque) {
        // A halo in the page's own tone is the least conspicuous.
        let halo = Some(opposite(usual)).filter(|&halo| ink.contrast(halo) >= LEGIBLE);
        return (ink, (worst(ink) < DISCERNIBLE).then(|| halo.unwrap_or(opposite(ink))));
    }
    let merit = |ink: Color| worst(ink) * if is_pale(ink) { PALE_ADVANTAGE } else { 1.0 };
    let (contrast, other) = (merit(usual), opposite(usual));
    if contrast >= GOOD {
        return (usual, None);
    }
    match merit(other) {
        better if better > contrast && better >= LEGIBLE => (other, None),
        _ => (usual, (contrast < LEGIBLE).then_some(other)),
    }
}

/// Sample points, gathered on whole rows so that one sweep of a path finds all that it holds.
struct Probes {
    rows: Vec<f64>,
    /// For each row, the x and the number of its points, from left to right.
    points: Vec<Vec<(f64, usize)>>,
}

impl Probes {
    fn new(boxes: &[TurnedRect]) -> Self {
        let spread = |ink: &TurnedRect| SAMPLES.map(|shares| ink.at(shares.into()));
        let all = boxes.iter().flat_map(spread).enumerate();
        let mut all: Vec<_> = all.map(|(number, at)| (at.y.round() + 0.25, at.x, number)).collect();
        all.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (rows, points) = (all.chunk_by(|a, b| a.0 == b.0))
            .map(|row| (row[0].0, row.iter().map(|&(_, x, number)| (x, number)).collect()))
            .unzip();
        Self { rows, points }
    }

    /// Visits the points inside a path, by the non-zero rule.
    fn inside(&self, path: &Path, mut visit: impl FnMut(usize)) {
        let mut crossings = Vec::new();
        path.flatten(0.5, |points, _| {
            for (&from, &to) in points.iter().zip(points.iter().cycle().skip(1)) {
                let first = self.rows.partition_point(|&y| y < from.y.min(to.y));
                let rows = self.rows[first..].iter().take_while(|&&y| y < from.y.max(to.y));
                for (&y, row) in rows.zip(first..) {
                    let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                    crossings.push((row, x, if from.y < to.y { 1 } else { -1 }));
                }
            }
        });
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut winding = 0;
        for pair in crossings.windows(2) {
            let ((row, left, turn), (_, right, _)) = (pair[0], pair[1]);
            winding += turn;
            if winding != 0 {
                let points = &self.points[row];
                let rest = &points[points.partition_point(|&(x, _)| x < left)..];
                rest.iter().take_while(|(x, _)| *x < right).for_each(|&(_, number)| visit(number));
            }
        }
    }
}
