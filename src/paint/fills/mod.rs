//! The visible parts of faces, merged into as few paths as their paints allow.

mod ball_bands;
mod bands;
mod region;
mod seams;
mod tones;

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use self::bands::{Painted, has_solid_edges};
use self::region::Region;
use self::seams::Neighbour;
use self::tones::Tones;
use super::fit::{Precision, fit_rings};
use super::tolerance::{FIT_FILL, UNDER_STROKES};
use crate::base::geometry::Path;
use crate::base::parallel;
use crate::drawing::{Area, AreaRole, Fill, Item, Mark, Paint};
use crate::model::Patch;
use crate::scene::{Group, Hidden};
use crate::visibility::{Fragment, Fragments, Layer, Layers, Projected, Role, Sheet};

/// Past this many edges, fills whose edges lie under strokes are written for size.
const MANY_EDGES: usize = 2000;

/// Painting this many fragments takes longer than starting threads does. A ball is as much work as
/// `BALL_WORK` of them.
const WORTH_THREADS: usize = 1500;
const BALL_WORK: usize = 40;

pub struct Fills {
    pub opaque: Vec<Item>,
    pub translucent: Vec<(Layer, Item)>,
}

pub fn fills(
    projected: &Projected,
    fragments: &Fragments,
    layers: &Layers,
    drawn: &mut [bool],
) -> Fills {
    let key = |fragment: &Fragment| (projected.face(fragment.face).sheet, fragment.depth);
    let mut sorted: Vec<_> = fragments.list.iter().collect();
    sorted.sort_by_key(|fragment| key(fragment));
    let heavy = sorted.len() + BALL_WORK * projected.balls.len() > WORTH_THREADS;
    let sheets = sorted.chunk_by(|a, b| key(a) == key(b)).collect();
    let camera = &projected.screen.projection.camera;
    let tones_of = |patch: &&Patch| Tones::new(patch, projected.model.look(patch.part), camera);
    let tones: Vec<Tones> = projected.patches.iter().map(tones_of).collect();
    let painted = parallel::map(sheets, heavy, |own| {
        (key(own[0]), bands::paint(projected, fragments, own, &tones))
    });

    let (mut opaque, mut translucent) = (Vec::new(), Vec::new());
    for ((id, depth), painted) in painted {
        let sheet = &projected.sheets[id as usize];
        drawn[sheet.part.0 as usize] |= painted.bases.iter().any(|(_, base)| !base.is_empty());
        match sheet.role {
            Role::Translucent => translucent.push((
                Layer::new(layers.components[id as usize], depth),
                sheet,
                painted,
            )),
            _ => opaque.push((sheet, painted)),
        }
    }
    let translucent = parallel::map(translucent, heavy, |(layer, sheet, painted)| {
        let look = projected.model.look(sheet.part);
        Some((layer, area([painted], look.opacity, look.group.clone(), false, false)?))
    });
    Fills {
        opaque: opaque_items(projected, opaque, heavy),
        translucent: translucent.into_iter().flatten().collect(),
    }
}

/// Opaque sheets do not overlap, but for slender ones, so those of a group can share their paths.
fn opaque_items(
    projected: &Projected,
    mut sheets: Vec<(&Sheet, Painted)>,
    heavy: bool,
) -> Vec<Item> {
    let all_stroked = sheets.iter().all(|(sheet, _)| is_stroked(projected, sheet));
    let mut items = Vec::new();
    if !all_stroked {
        items.extend(seams::ribbons(&neighbours(projected, &sheets)));
    }
    for own in sheets.chunk_by(|a, b| a.0.body == b.0.body) {
        let (sheet, _) = own[0];
        let body = projected.model.bodies.get(sheet.body as usize);
        if body.is_some_and(|body| body.has_bare_joins) && is_stroked(projected, sheet) {
            items.extend(seams::underlay(
                &neighbours(projected, own),
                projected.model.look(sheet.part).group.clone(),
            ));
        }
    }
    sheets.sort_by_key(|(sheet, _)| sheet.slender);
    let mut places = FxHashMap::default();
    let mut groups: Vec<(_, Vec<Painted>)> = Vec::new();
    for (sheet, painted) in sheets {
        let group = &projected.model.look(sheet.part).group;
        let place = *places.entry((sheet.slender, group)).or_insert_with(|| {
            groups.push((group.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(painted);
    }
    items.extend(
        groups
            .into_iter()
            .filter_map(|(group, sheets)| area(sheets, 1.0, group, all_stroked, heavy)),
    );
    items
}

/// Whether solid strokes cover all the sheet's edges and crossings.
fn is_stroked(projected: &Projected, sheet: &Sheet) -> bool {
    let look = projected.model.look(sheet.part);
    let dashed_behind_glass = projected.translucent.root().is_some()
        && matches!(look.hidden, Hidden::Dashed | Hidden::Dotted);
    has_solid_edges(look) && look.crossings && !dashed_behind_glass
}

fn neighbours<'a>(projected: &Projected, sheets: &'a [(&Sheet, Painted)]) -> Vec<Neighbour<'a>> {
    let of_sheet = |(sheet, painted): &'a (&Sheet, Painted)| {
        let stroked = is_stroked(projected, sheet);
        painted.bases.iter().map(move |(paint, region)| Neighbour {
            region,
            paint: *paint,
            stroked,
        })
    };
    sheets.iter().flat_map(of_sheet).collect()
}

fn area(
    sheets: impl IntoIterator<Item = Painted>,
    opacity: f64,
    group: Option<Arc<Group>>,
    stroked: bool,
    heavy: bool,
) -> Option<Item> {
    let mut bases: BTreeMap<Paint, Region> = BTreeMap::new();
    let mut overlays: BTreeMap<_, Path> = BTreeMap::new();
    for sheet in sheets {
        for (paint, region) in sheet.bases {
            bases.entry(paint).or_default().add(&region);
        }
        for overlay in sheet.overlays {
            overlays
                .entry((overlay.turn, overlay.paint))
                .or_default()
                .segments
                .extend(overlay.path.segments);
        }
    }
    let mut bases = parallel::map(bases.into_iter().collect(), heavy, |(paint, mut region)| {
        region.cancel();
        (paint, region)
    });
    let thrifty =
        stroked && bases.iter().map(|(_, region)| region.edges.len()).sum::<usize>() > MANY_EDGES;
    if thrifty {
        underlay_longest(&mut bases);
    }
    let precision = if thrifty { Precision::rough(FIT_FILL) } else { Precision::curved(FIT_FILL) };
    let mut fills = parallel::map(bases, heavy, |(paint, region)| {
        let mut rings = region.rings();
        rings.retain(|ring| !thrifty || region::thickness(ring) > UNDER_STROKES);
        Fill { path: fit_rings(&rings, precision), paint }
    });
    fills.extend(overlays.into_iter().map(|((_, paint), path)| Fill { path, paint }));
    fills.retain(|fill| !fill.path.is_empty());
    let area = Area { fills, opacity, role: AreaRole::Face };
    (!area.fills.is_empty()).then_some(Item { mark: Mark::Area(area), group })
}

/// Paints the region with the most edges under all the others, if their joint outline has fewer.
fn underlay_longest(bases: &mut [(Paint, Region)]) {
    let Some(longest) = (0..bases.len()).max_by_key(|&at| bases[at].1.edges.len()) else { return };
    let edges: usize = bases.iter().map(|(_, region)| region.edges.len()).sum();
    if bases[longest].1.edges.len() * 8 < edges {
        return;
    }
    let mut all = Region::default();
    bases.iter().for_each(|(_, region)| all.add(region));
    all.cancel();
    if all.edges.len() < bases[longest].1.edges.len() {
        bases[longest].1 = all;
        bases.swap(0, longest);
    }
}
