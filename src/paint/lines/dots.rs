//! Dots and markers, drawn whole when their centres can be seen.

use rustc_hash::FxHashSet;

use super::backdrop::{Backdrop, paint_for};
use super::capsule::{Capsule, TieRank};
use super::coverage::Coverage;
use super::inked::Surroundings;
use super::pens::FAINT;
use crate::base::color::Color;
use crate::base::geometry::{Rect, Vec3};
use crate::base::{Fault, parallel};
use crate::drawing::{Item, Paint};
use crate::model::{Dot, Look, Model, PartId};
use crate::paint::Stamp;
use crate::paint::tolerance::SAME_DEPTH;
use crate::scene::Hidden;
use crate::visibility::tolerance::IN_PLANE;
use crate::visibility::{Layer, Occluders, Projected, Seen, Visibility};

/// How many dots a thread takes at a time.
const RUN: usize = 4000;
/// So many at a time are tested against the nearer ones, on several threads.
const BATCH: usize = 8 * RUN;
/// Fewer dots than this are not searched for buried ones.
const CROWD: usize = 1000;
/// Keeps round depths away from the edges of the steps in which depths count as equal.
const OFF_ROUND: f64 = 0.37;

/// It carries what is needed of its part, because parts are slow to visit in order of depth.
#[derive(Clone, Copy)]
pub struct PlacedDot<'a> {
    pub part: PartId,
    look: &'a Look,
    rank: TieRank,
    /// In screen space.
    center: Vec3,
    pub surroundings: Surroundings,
    manner: Hidden,
}

impl PlacedDot<'_> {
    pub fn color(&self) -> Color {
        self.look.pen.as_ref().map_or(Color::BLACK, |pen| pen.paint.light)
    }

    pub fn capsule(&self) -> Capsule {
        let (ends, radius) = ([self.center; 2], self.look.dot_size / 2.0);
        Capsule {
            ends,
            radius,
            slack: SAME_DEPTH,
            rank: self.rank,
            is_outline: false,
            is_derived: false,
            continues: false,
            is_rigid: false,
        }
    }
}

/// The dots that are drawn, from far to near, and in the order written at equal depth. Those that
/// nearer ones bury are left out.
pub fn place<'a>(seen: &Seen<'a>, backdrop: &Backdrop) -> Result<Vec<PlacedDot<'a>>, Fault> {
    let Seen { projected: Projected { model, screen, .. }, budget, .. } = seen;
    let on_screen = |dot: &Dot| {
        let look = model.look(dot.part);
        let center = screen.place(dot.position, look.dot_size / 2.0)?;
        (look.dot_size > 0.0 && look.is_stroked()).then_some((look, center))
    };
    let (mut order, mut bounds) = (Vec::with_capacity(model.dots.len()), Rect::EMPTY);
    for (id, dot) in (0_u32..).zip(&model.dots) {
        if let Some((look, center)) = on_screen(dot) {
            order.push(((center.z / IN_PLANE + OFF_ROUND).floor() as i64, id));
            bounds = bounds.union(Rect::of([center.truncate()]).grown(look.dot_size / 2.0));
        }
    }
    parallel::sort(&mut order);

    let dot = |&(_, id): &(i64, u32)| &model.dots[id as usize];
    let mut pile = (order.len() >= CROWD)
        .then(|| Pile::new(model, bounds, model.look(dot(&order[order.len() / 2]).part).dot_size));
    let mut nearest_first = Vec::new();
    for batch in order.rchunks(BATCH) {
        let runs = parallel::map_runs(batch.len(), RUN, |range| {
            let (mut occluders, mut shown) = (Occluders::new(seen), Vec::new());
            // Fetching a run's dots together spares a wait on memory for each.
            let placed =
                batch[range].iter().map(dot).filter_map(|it| Some((it.part, on_screen(it)?)));
            for (part, (look, center)) in placed.collect::<Vec<_>>() {
                if pile.as_ref().is_some_and(|pile| pile.buries(part, look, center)) {
                    continue;
                }
                let cover = occluders.point(center);
                budget.tally(&mut occluders.steps)?;
                let is_hidden = cover.visibility == Visibility::Hidden;
                let manner = if is_hidden { look.hidden } else { Hidden::Solid };
                if manner != Hidden::None {
                    let surroundings =
                        Surroundings::new(cover, backdrop.is_pale_at(center.truncate(), look));
                    let rank = TieRank::of(part, model);
                    shown.push(PlacedDot { part, look, rank, center, surroundings, manner });
                }
            }
            budget.spend(occluders.steps).map(|()| shown)
        });
        for run in runs.into_iter().rev() {
            let shown = run?.into_iter().rev();
            nearest_first
                .extend(shown.filter(|it| pile.as_mut().is_none_or(|pile| pile.admit(it))));
        }
    }
    nearest_first.reverse();
    Ok(nearest_first)
}

/// The dots so far, taken from near to far.
struct Pile<'a> {
    model: &'a Model,
    coverage: Coverage,
    /// The orders of the shapes that have labels, which would go with their dots.
    labelled: FxHashSet<u32>,
}

impl<'a> Pile<'a> {
    fn new(model: &'a Model, bounds: Rect, diameter: f64) -> Self {
        let labelled = model.anchors.iter().map(|anchor| model.part(anchor.part).order).collect();
        Self { model, coverage: Coverage::new(bounds, diameter), labelled }
    }

    fn buries(&self, part: PartId, look: &Look, center: Vec3) -> bool {
        self.coverage.holds(center.truncate(), look.dot_size / 2.0)
            && !self.labelled.contains(&self.model.part(part).order)
    }

    /// Adds a dot unless it is buried, and says whether it did.
    fn admit(
        &mut self,
        &PlacedDot { part, look, center, surroundings, manner, .. }: &PlacedDot,
    ) -> bool {
        if self.buries(part, look, center) {
            return false;
        }
        if let Some(stamp) = Stamp::of(look)
            && manner == Hidden::Solid
            && surroundings.cover.layer == Layer::TOP
        {
            self.coverage.add(center.truncate(), stamp.solid_radius());
        }
        true
    }
}

/// The items for each run of like dots.
pub fn items(mut dots: Vec<PlacedDot>) -> Vec<(Surroundings, Item)> {
    let place = |dot: &PlacedDot| (dot.surroundings.cover.layer, dot.surroundings.tier);
    let manner = |dot: &PlacedDot| (place(dot), dot.manner, dot.surroundings.over_pale);
    let are_alike = |a: &PlacedDot, b: &PlacedDot| {
        manner(a) == manner(b) && (std::ptr::eq(a.look, b.look) || a.look == b.look)
    };
    dots.sort_by_key(place);
    let items = |run: &[PlacedDot]| {
        let PlacedDot { look, surroundings, manner, .. } = run[0];
        let (stamp, pen) = Stamp::of(look).zip(look.pen.as_ref())?;
        // Ink that turns black over a pale fill would be lost round the inside of a dark page's ring.
        let page = if surroundings.over_pale { Paint::fixed(Color::WHITE) } else { stamp.page };
        let stamp = Stamp { paint: paint_for(pen, surroundings.over_pale), page, ..stamp };
        let centers: Vec<_> = run.iter().map(|dot| dot.center.truncate()).collect();
        let marks = match manner {
            Hidden::Dashed | Hidden::Dotted => vec![stamp.hollow(&centers)],
            Hidden::Faint => Stamp { opacity: stamp.opacity * FAINT, ..stamp }.marks(centers),
            _ => stamp.marks(centers),
        };
        let group = look.group.clone();
        Some(marks.into_iter().map(move |mark| (surroundings, Item { mark, group: group.clone() })))
    };
    dots.chunk_by(are_alike).filter_map(items).flatten().collect()
}
