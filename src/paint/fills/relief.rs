//! Light on a sheet that takes its colours from a map, as on the hills of an atlas.
//!
//! A band for each colour in each light would be thousands of paths. Instead the map is painted as
//! usual, under faint veils of black that each cover all that is darker than some level.

use super::bands::{Banding, slice, toned};
use super::region::{self, Region};
use super::shadows::outline_on;
use super::tones::Tones;
use crate::base::color::Color;
use crate::drawing::{Area, AreaRole, Fill, Item, Mark, Paint};
use crate::model::Coloring;
use crate::paint::fit::{Precision, fit_rings};
use crate::paint::light::IN_SHADOW;
use crate::paint::tolerance::FIT_FILL;
use crate::visibility::{Fragment, Fragments, Projected, Unlit};

/// How many levels of light there are. The brightest has no veil.
const LEVELS: u32 = 24;
/// The share of the light that a veil takes: too little to show as a step, and all together under half.
const VEIL: f64 = 0.025;

/// `own` are the fragments of one sheet at one depth, and `light` is that of its patch.
pub fn veils(
    projected: &Projected,
    fragments: &Fragments,
    own: &[&Fragment],
    light: Tones,
    unlit: Option<&Unlit>,
) -> Vec<Item> {
    let (look, black) = (projected.look(projected.face(own[0].face)), Paint::fixed(Color::BLACK));
    let toned = toned(projected, fragments, own, light);
    let bands = slice(&toned, Banding::new(LEVELS, &Coloring::Plain(black)));
    // A shadow is under every veil up to its own level, so it meets the terminator with no step.
    let shadow = unlit.map(|it| ((IN_SHADOW * f64::from(LEVELS)) as u32, outline_on(it, look)));
    let mut levels: Vec<u32> = bands.iter().map(|band| band.index).collect();
    levels.extend(shadow.iter().map(|shadow| shadow.0).chain([0]));
    levels.sort_unstable();
    levels.dedup();
    let (mut darker, mut items) = (Region::default(), Vec::new());
    for pair in levels.windows(2).rev() {
        let (lighter, level) = (pair[0], pair[1]);
        bands.iter().filter(|band| band.index == level).for_each(|band| darker.add(&band.region));
        darker.cancel();
        let mut rings = darker.rings();
        rings.retain(|ring| region::is_thicker(ring, FIT_FILL));
        let mut path = fit_rings(&rings, Precision::curved(FIT_FILL));
        if let Some((_, outline)) = shadow.as_ref().filter(|shadow| level <= shadow.0) {
            path.segments.extend_from_slice(&outline.segments);
        }
        if !path.is_empty() {
            // One veil stands for those of the levels that the sheet skips.
            let count = level - lighter;
            let opacity = look.opacity * (1.0 - libm::pow(1.0 - VEIL, f64::from(count)));
            let fills = vec![Fill { path, paint: black }];
            let mark = Mark::Area(Area { fills, opacity, role: AreaRole::Face });
            items.push(Item { mark, group: look.group.clone() });
        }
    }
    items
}
