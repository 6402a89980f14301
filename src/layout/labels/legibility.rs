//! Chooses each label's ink by the fills that lie under it.

use crate::base::color::{Color, LEGIBLE};
use crate::base::geometry::TurnedRect;
use crate::drawing::{Item, Paint, Palette, paints_under};

/// WCAG's contrast ratio for body text.
const GOOD: f64 = 4.5;
/// On middle tones, pale ink reads better than its ratio suggests.
const PALE_ADVANTAGE: f64 = 1.35;
/// A colour that the author named is given no halo down to this ratio, and deepens instead.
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
    let spread = |ink: &TurnedRect| SAMPLES.map(|shares| (ink.at(shares.into()), items.len()));
    let probes: Vec<_> = boxes.iter().flat_map(spread).collect();
    paints_under(items, &probes, background).as_chunks().0.to_vec()
}

/// A label's ink, and its halo if no one ink reads on all of its ground.
pub fn paints(named: Option<Color>, ground: &Ground, palette: &Palette) -> (Paint, Option<Paint>) {
    if ground.iter().all(|&paint| paint == palette.background) {
        return (named.map_or(palette.ink, Paint::fixed), None);
    }
    let light = suit(named, ground.map(|paint| paint.light), palette.ink.light);
    let dark_ground = ground.map(|paint| paint.dark);
    // The colour was chosen for a white page, so where the ground goes dark its tone may change.
    let is_themed = ground.iter().any(|paint| paint.light != paint.dark);
    let under = dark_ground.map(|color| (color, 1));
    let toned = named.filter(|_| is_themed).map(|ink| ink.opaque().readable_on(&under));
    let dark = match toned.filter(|ink| ink.lost_on(&under) == 0) {
        Some(ink) => (ink, None),
        None if is_themed && let Some(ink) = named => {
            let page = palette.background.dark;
            (ink.opaque().readable_on(&[(page, 1)]), Some(page))
        }
        None => suit(named, dark_ground, palette.ink.dark),
    };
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
        let under = ground.map(|color| (color, 1));
        let toned = (worst(ink) >= DISCERNIBLE).then(|| ink.readable_on(&under));
        if let Some(toned) = toned.filter(|toned| toned.lost_on(&under) == 0) {
            return (toned, None);
        }
        // A halo in the page's own tone is the least conspicuous.
        let halo = Some(opposite(usual)).filter(|&halo| ink.contrast(halo) >= LEGIBLE);
        return (ink, Some(halo.unwrap_or(opposite(ink))));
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
