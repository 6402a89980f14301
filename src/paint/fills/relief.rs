//! Light on a sheet that takes its colours from a map, as on the hills of an atlas.
//!
//! A band for each colour in each light would be thousands of paths. Instead the map is painted as
//! usual, under faint veils of black that each cover all that is darker than some level.

use super::bands::{Banding, slice, toned};
use super::region::{self, Region};
use super::tones::Tones;
use crate::base::color::Color;
use crate::drawing::{Area, AreaRole, Fill, Item, Mark, Paint};
use crate::model::Coloring;
use crate::paint::fit::{Precision, fit_rings};
use crate::paint::tolerance::FIT_FILL;
use crate::visibility::{Fragment, Fragments, Projected};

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
) -> Vec<Item> {
    let (look, black) = (projected.look(projected.face(own[0].face)), Paint::fixed(Color::BLACK));
    let toned = toned(projected, fragments, own, light);
    let bands = slice(toned.into_iter().flatten(), Banding::new(LEVELS, &Coloring::Plain(black)));
    let (mut darker, mut items) = (Region::default(), Vec::new());
    for (nth, band) in bands.iter().enumerate().rev() {
        darker.add(&band.region);
        darker.cancel();
        let mut rings = darker.rings();
        rings.retain(|ring| region::is_thicker(ring, FIT_FILL));
        let path = fit_rings(&rings, Precision::curved(FIT_FILL));
        // One veil stands for those of the levels that the sheet skips.
        let count = band.index - bands[..nth].last().map_or(0, |lighter| lighter.index);
        if count > 0 && !path.is_empty() {
            let opacity = look.opacity * (1.0 - libm::pow(1.0 - VEIL, f64::from(count)));
            let fills = vec![Fill { path, paint: black }];
            let mark = Mark::Area(Area { fills, opacity, role: AreaRole::Face });
            items.push(Item { mark, group: look.group.clone() });
        }
    }
    items
}
