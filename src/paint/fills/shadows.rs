//! Shadows as fills.

use super::bands::Overlay;
use super::region::{self, Region};
use crate::base::color::Color;
use crate::base::geometry::Path;
use crate::drawing::{Area, AreaRole, Fill, Item, Mark, Paint};
use crate::model::{Coloring, Look};
use crate::paint::fit::{Precision, fit_rings};
use crate::paint::light::{IN_SHADOW, shaded};
use crate::paint::tolerance::FIT_FILL;
use crate::visibility::{Exposure, Projected, Shadows, Umbra, Unlit};

/// A shadow's edge follows facets, whose error a slanting light draws out. It is fitted this loosely,
/// in pixels, so that it comes out as the curve that they stand for.
const FIT_SHADOW: f64 = 0.25;
/// A shadow thinner than this many pixels would print as a scratch.
const THINNEST: f64 = 0.15;
/// How much black a shadow on the bare page has, in the light theme and in the dark.
const ON_PAGE: [f64; 2] = [0.2, 0.65];
/// How much black is laid over a colour map. More would be read as another value.
const VEIL: f64 = 0.24;

/// The shadow on a sheet of one colour, which goes over its bands.
pub fn overlay(unlit: &Unlit, look: &Look) -> Option<Overlay> {
    let Some(Coloring::Plain(paint)) = look.fill else { return None };
    if look.is_engraved() {
        return None;
    }
    let (turn, path) = ((u32::MAX, true, 0), outline_on(unlit, look));
    Some(Overlay { turn, paint: shaded(paint, IN_SHADOW), path })
}

/// The shadows on the page, which go under all fills, and those on colour maps, which go over.
pub fn under_and_over(projected: &Projected, shadows: &Shadows) -> [Vec<Item>; 2] {
    let (mut under, mut over) = (Vec::new(), Vec::new());
    if let Some(part) =
        projected.model.parts.first().filter(|_| !projected.model.has_engraved_ground())
    {
        under.extend(item(outline(&[&shadows.ground], FIT_SHADOW), on_page(&part.look), 1.0, None));
    }
    for (&sheet, unlit) in &shadows.sheets {
        let look = projected.model.look(projected.sheets[sheet as usize].part);
        let drawn = |paint, opacity| item(outline_on(unlit, look), paint, opacity, Some(look));
        match look.fill {
            _ if look.is_engraved() || look.has_relief() => {}
            Some(Coloring::Plain(_)) => {}
            Some(_) => over.extend(drawn(Paint::fixed(Color::BLACK), VEIL)),
            None => under.extend(drawn(on_page(look), 1.0)),
        }
    }
    [under, over]
}

fn on_page(look: &Look) -> Paint {
    look.page.map(|page| {
        let is_dark = page.contrast(Color::WHITE) > page.contrast(Color::BLACK);
        page.mix(Color::BLACK, ON_PAGE[usize::from(is_dark)])
    })
}

fn item(path: Path, paint: Paint, opacity: f64, look: Option<&Look>) -> Option<Item> {
    (!path.is_empty()).then(|| Item {
        mark: Mark::Area(Area { fills: vec![Fill { path, paint }], opacity, role: AreaRole::Face }),
        group: look.and_then(|look| look.group.clone()),
    })
}

/// Where it ends on an edge that no stroke covers, it must keep to that as the fill does.
pub fn outline_on(unlit: &Unlit, look: &Look) -> Path {
    outline(
        &[&unlit.cast, &unlit.turned],
        if look.has_solid_edges() { FIT_SHADOW } else { FIT_FILL },
    )
}

fn outline(parts: &[&Umbra], tolerance: f64) -> Path {
    let mut region = Region::default();
    for wanted in [Exposure::Lit, Exposure::Shaded] {
        // The first are holes in the second.
        region.reverse();
        let polygons = parts.iter().flat_map(|part| part.polygons());
        polygons.filter(|it| it.1 == wanted).for_each(|(corners, _)| region.add_polygon(corners));
    }
    region.cancel();
    let mut rings = region.rings();
    rings.retain(|ring| region::is_thicker(ring, THINNEST));
    fit_rings(&rings, Precision::curved(tolerance))
}
