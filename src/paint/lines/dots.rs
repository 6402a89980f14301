//! Dots and markers, drawn whole when their centres can be seen.

use super::backdrop::{Backdrop, paint_for};
use super::capsule::{Capsule, TieRank};
use super::inked::Surroundings;
use super::pens::FAINT;
use crate::base::color::Color;
use crate::base::geometry::Vec3;
use crate::base::{Fault, parallel};
use crate::drawing::{Item, Paint};
use crate::model::{Look, PartId};
use crate::paint::Stamp;
use crate::paint::tolerance::SAME_DEPTH;
use crate::scene::Hidden;
use crate::visibility::tolerance::IN_PLANE;
use crate::visibility::{Occluders, Seen, Visibility};

/// How many dots a thread takes at a time.
const RUN: usize = 8000;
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
            continues: false,
        }
    }
}

/// The dots that are drawn, from far to near, and in the order written at equal depth.
pub fn place<'a>(seen: &Seen<'a>, backdrop: &Backdrop) -> Result<Vec<PlacedDot<'a>>, Fault> {
    let Seen { projected, budget, .. } = seen;
    let model = projected.model;
    let runs = parallel::map_runs(model.dots.len(), RUN, |range| {
        let (mut occluders, mut shown) = (Occluders::new(seen), Vec::new());
        for dot in &model.dots[range] {
            let look = model.look(dot.part);
            let Some(center) = projected.screen.place(dot.position, look.dot_size / 2.0) else {
                continue;
            };
            let cover = occluders.point(center);
            budget.tally(&mut occluders.steps)?;
            let manner =
                if cover.visibility == Visibility::Hidden { look.hidden } else { Hidden::Solid };
            if manner != Hidden::None && look.dot_size > 0.0 && look.is_stroked() {
                let surroundings =
                    Surroundings::new(cover, backdrop.is_pale_at(center.truncate(), look));
                let rank = TieRank::of(dot.part, model);
                shown.push(PlacedDot { part: dot.part, look, rank, center, surroundings, manner });
            }
        }
        budget.spend(occluders.steps).map(|()| shown)
    });
    let runs = runs.into_iter().collect::<Result<Vec<_>, _>>()?;
    let step = |dot: &PlacedDot| (dot.center.z / IN_PLANE + OFF_ROUND).floor() as i64;
    let mut order = Vec::with_capacity(runs.iter().map(Vec::len).sum());
    for (run, dots) in (0_u32..).zip(&runs) {
        order.extend((0_u32..).zip(dots).map(|(at, dot)| (step(dot), run, at)));
    }
    parallel::sort(&mut order);
    Ok(order.iter().map(|&(_, run, at)| runs[run as usize][at as usize]).collect())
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
