//! The visible parts of faces, merged into as few paths as their paints allow.

mod ball_bands;
mod bands;
mod drowned;
mod region;
mod relief;
mod seams;
mod shadows;
mod tones;

use std::collections::BTreeMap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use self::bands::Painted;
use self::region::Region;
use self::seams::Neighbour;
use self::tones::Tones;
use super::fit::{Precision, fit_rings};
use super::tolerance::{FIT_FILL, UNDER_STROKES};
use crate::base::geometry::Path;
use crate::base::parallel;
use crate::drawing::{Area, AreaRole, Fill, Item, Mark, Paint};
use crate::model::{Look, Patch};
use crate::scene::Hidden;
use crate::visibility::{Fragment, Fragments, Layer, Projected, Role, Seen, Sheet};

/// Painting this many fragments takes longer than starting threads does. A ball is as much work as
/// `BALL_WORK` of them.
const WORTH_THREADS: usize = 1500;
const BALL_WORK: usize = 40;

pub struct Fills {
    pub opaque: Vec<Item>,
    pub translucent: Vec<(Layer, Item)>,
}

/// What is seen of one sheet in one layer.
struct PaintedSheet<'a> {
    sheet: &'a Sheet,
    look: &'a Look,
    layer: Layer,
    /// Whether solid strokes cover all its edges and crossings.
    stroked: bool,
    is_curved: bool,
    painted: Painted,
    /// The light over a colour map.
    veils: Vec<Item>,
}

pub fn fills(seen: &Seen, fragments: &Fragments, drawn: &mut [bool]) -> Fills {
    let Seen { projected, layers, shadows, .. } = seen;
    let key = |fragment: &Fragment| (projected.face(fragment.face).sheet, fragment.layer);
    let mut sorted: Vec<_> = fragments.list.iter().collect();
    sorted.sort_by_key(|fragment| key(fragment));
    let heavy = sorted.len() + BALL_WORK * projected.balls.len() > WORTH_THREADS;
    let camera = &projected.screen.projection.camera;
    let tones_of = |patch: &&Patch| Tones::new(patch, projected.model, camera);
    let tones: Vec<Tones> = projected.patches.iter().map(tones_of).collect();
    let relief_of = |patch: &&Patch| {
        let has_relief = projected.model.look(patch.part).has_relief();
        has_relief.then(|| Tones::of_light(patch, projected.model, camera))
    };
    let reliefs: Vec<Option<Tones>> = projected.patches.iter().map(relief_of).collect();
    let drowned = drowned::drowned_sheets(projected, layers);
    let mut sheets =
        parallel::map(sorted.chunk_by(|a, b| key(a) == key(b)).collect(), heavy, |own| {
            let (id, _) = key(own[0]);
            let sheet = &projected.sheets[id as usize];
            let look = projected.model.look(sheet.part);
            let mut painted = bands::paint(projected, fragments, own, &tones, drowned[id as usize]);
            painted
                .overlays
                .extend(shadows.sheets.get(&id).and_then(|it| shadows::overlay(it, look)));
            let light = sheet.patch.and_then(|patch| reliefs[patch as usize]);
            PaintedSheet {
                sheet,
                look,
                layer: layers.of(projected.face(own[0].face), own[0]),
                stroked: is_stroked(projected, fragments, own),
                is_curved: projected
                    .patch(projected.face(own[0].face))
                    .is_none_or(Patch::is_curved),
                painted,
                veils: light.map_or(Vec::new(), |it| {
                    relief::veils(projected, fragments, own, it, shadows.sheets.get(&id))
                }),
            }
        });
    let (mut opaque_veils, mut layered_veils) = (Vec::new(), Vec::new());
    for PaintedSheet { sheet, painted, layer, veils, .. } in &mut sheets {
        drawn[sheet.part.0 as usize] |= painted.bases.iter().any(|(_, base)| !base.is_empty());
        match sheet.role {
            Role::Translucent => layered_veils.extend(veils.drain(..).map(|veil| (*layer, veil))),
            _ => opaque_veils.append(veils),
        }
    }
    let painted = sheets.into_iter().filter(|own| !own.look.is_bare());
    let (translucent, opaque) = painted.partition(|own| own.sheet.role == Role::Translucent);
    let [mut items, over] = shadows::under_and_over(projected, shadows);
    items.extend(opaque_items(projected, opaque, heavy));
    items.extend(opaque_veils.into_iter().chain(over));
    let mut translucent = translucent_items(projected, translucent, heavy);
    translucent.extend(layered_veils);
    Fills { opaque: items, translucent }
}

/// `own` are the fragments of one sheet. Behind glass, its edges may turn to dashes.
fn is_stroked(projected: &Projected, fragments: &Fragments, own: &[&Fragment]) -> bool {
    let look = projected.look(projected.face(own[0].face));
    let may_be_behind_glass = |fragment: &&Fragment| {
        let face = projected.face(fragment.face);
        projected.translucent.may_cover(&face.extent_of(fragments.corners(fragment)))
    };
    look.has_solid_edges()
        && look.crossings
        && !(matches!(look.hidden, Hidden::Dashed | Hidden::Dotted)
            && own.iter().any(may_be_behind_glass))
}

/// Opaque sheets do not overlap, but for slender ones, so those of a group can share their paths.
fn opaque_items(projected: &Projected, mut sheets: Vec<PaintedSheet>, heavy: bool) -> Vec<Item> {
    let mut items = Vec::new();
    if !sheets.iter().all(|own| own.stroked) {
        let ribbons = seams::ribbons(&neighbours(&sheets), |a, b| !(a.stroked && b.stroked));
        items.extend(seams::beneath(ribbons, None));
    }
    for own in sheets.chunk_by(|a, b| a.sheet.body == b.sheet.body) {
        if own[0].stroked && projected.has_bare_joins(own[0].sheet) {
            let underlay = seams::underlay(&neighbours(own)).into_iter().collect();
            items.extend(seams::beneath(underlay, own[0].look.group.clone()));
        }
    }
    sheets.sort_by_key(|own| own.sheet.slender);
    let groups =
        grouped(sheets, |own| (own.sheet.slender, own.covers_rough_edges(), &own.look.group));
    items.extend(groups.into_iter().filter_map(|sheets| area(sheets, Vec::new(), heavy)));
    items
}

/// The sheets of a layer do not overlap. Those that may meet with no stroke over the join are laid on
/// the picture together, with their seams closed first.
fn translucent_items(
    projected: &Projected,
    sheets: Vec<PaintedSheet>,
    heavy: bool,
) -> Vec<(Layer, Item)> {
    let groups = grouped(sheets, |own| {
        let alone =
            (!own.may_join_others(projected)).then_some(std::ptr::from_ref(own.sheet).addr());
        (own.layer, alone, own.look.opacity.to_bits(), &own.look.group)
    });
    let items = parallel::map(groups, heavy, |sheets| {
        // A ribbon would poke out where a solid's seam runs into its outline.
        let bodies = || sheets.chunk_by(|a, b| a.sheet.body == b.sheet.body);
        let mut beneath = match bodies().count() {
            1 => Vec::new(),
            _ => {
                seams::ribbons(&neighbours(&sheets), |a, b| a.body != b.body && a.paint != b.paint)
            }
        };
        let bare = bodies().filter(|own| own[0].may_join_others(projected));
        beneath.extend(bare.filter_map(|own| seams::underlay(&neighbours(own))));
        Some((sheets[0].layer, area(sheets, beneath, false)?))
    });
    items.into_iter().flatten().collect()
}

/// The items with each key, in the order in which the keys first come.
fn grouped<T, K: Eq + Hash>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut places, mut groups) = (FxHashMap::default(), Vec::<Vec<T>>::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

impl PaintedSheet<'_> {
    /// Whether it may meet another sheet with no stroke over the join.
    fn may_join_others(&self, projected: &Projected) -> bool {
        !self.stroked || projected.has_bare_joins(self.sheet)
    }

    /// Whether its strokes would hide a fill that was written with fewer digits and no slivers.
    fn covers_rough_edges(&self) -> bool {
        let is_wide = self.look.pen.as_ref().is_some_and(|pen| pen.width > UNDER_STROKES);
        self.stroked && is_wide && self.sheet.role == Role::Opaque
    }
}

fn neighbours<'a>(sheets: &'a [PaintedSheet]) -> Vec<Neighbour<'a>> {
    let of_sheet = |own: &'a PaintedSheet| {
        (own.painted.bases.iter()).map(|(paint, region)| Neighbour {
            region,
            paint: *paint,
            stroked: own.stroked,
            body: own.sheet.body,
        })
    };
    sheets.iter().flat_map(of_sheet).collect()
}

/// One item for sheets that share their opacity, group and kind of edge, over the fills `beneath`.
fn area(sheets: Vec<PaintedSheet>, beneath: Vec<Fill>, heavy: bool) -> Option<Item> {
    let (look, rough) = (sheets[0].look, sheets[0].covers_rough_edges());
    let mut bases: BTreeMap<Paint, (Region, bool)> = BTreeMap::new();
    let mut overlays: BTreeMap<_, Path> = BTreeMap::new();
    for PaintedSheet { painted, is_curved, .. } in sheets {
        for (paint, region) in painted.bases {
            let (whole, has_curves) = bases.entry(paint).or_default();
            whole.add(&region);
            *has_curves |= is_curved;
        }
        for overlay in painted.overlays {
            let path = overlays.entry((overlay.turn, overlay.paint)).or_default();
            path.segments.extend(overlay.path.segments);
        }
    }
    let precision = if rough { Precision::rough(FIT_FILL) } else { Precision::curved(FIT_FILL) };
    let bases = parallel::map(bases.into_iter().collect(), heavy, |(paint, base)| {
        let (mut region, has_curves) = base;
        region.cancel();
        let mut rings = region.rings();
        // Two polygons for one curve leave hairlines between them.
        let thinnest = if rough { UNDER_STROKES } else { FIT_FILL };
        rings.retain(|ring| !(rough || has_curves) || region::is_thicker(ring, thinnest));
        Fill { path: fit_rings(&rings, precision), paint }
    });
    let overlays = overlays.into_iter().map(|((_, paint), path)| Fill { path, paint });
    let fills = beneath.into_iter().chain(bases).chain(overlays);
    let fills: Vec<Fill> = fills.filter(|fill| !fill.path.is_empty()).collect();
    let area = Area { fills, opacity: look.opacity, role: AreaRole::Face };
    (!area.fills.is_empty()).then(|| Item { mark: Mark::Area(area), group: look.group.clone() })
}
