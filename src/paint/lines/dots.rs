//! Dots, drawn whole when their centres can be seen.

use super::arrowhead::push_circle;
use super::backdrop::{Backdrop, paint_for};
use super::inked::Surroundings;
use super::pens::FAINT;
use crate::base::geometry::{Path, Vec3};
use crate::base::{Fault, parallel};
use crate::drawing::{Cap, Dots, Item, Mark, Pen, Stroke};
use crate::model::{Model, PartId};
use crate::scene::Hidden;
use crate::visibility::tolerance::IN_PLANE;
use crate::visibility::{Occluders, Seen, Visibility};

/// How many dots a thread takes at a time.
const RUN: usize = 8000;
/// The stroke of the ring that a hidden dot becomes, in pixels.
const RING_WIDTH: f64 = 0.9;
/// Keeps round depths away from the edges of the steps in which depths count as equal.
const OFF_ROUND: f64 = 0.37;

pub struct PlacedDot {
    pub part: PartId,
    /// In screen space.
    pub center: Vec3,
    pub surroundings: Surroundings,
    manner: Hidden,
}

/// The dots that are drawn, from far to near, and in the order written at equal depth.
pub fn place(seen: &Seen, backdrop: &Backdrop) -> Result<Vec<PlacedDot>, Fault> {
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
                shown.push(PlacedDot { part: dot.part, center, surroundings, manner });
            }
        }
        budget.spend(occluders.steps).map(|()| shown)
    });
    let mut shown = Vec::new();
    for run in runs {
        shown.extend(run?);
    }
    shown.sort_by_key(|dot| (dot.center.z / IN_PLANE + OFF_ROUND).floor() as i64);
    Ok(shown)
}

/// An item for each run of like dots.
pub fn items(mut dots: Vec<PlacedDot>, model: &Model) -> Vec<(Surroundings, Item)> {
    let place = |dot: &PlacedDot| (dot.surroundings.cover.layer, dot.surroundings.tier);
    let manner = |dot: &PlacedDot| {
        (place(dot), dot.manner, dot.surroundings.over_pale, &model.part(dot.part).look)
    };
    dots.sort_by_key(place);
    let item = |run: &[PlacedDot]| {
        let PlacedDot { part, surroundings, manner, .. } = run[0];
        let look = model.look(part);
        let pen = look.pen.as_ref()?;
        let (paint, opacity) = (paint_for(pen, surroundings.over_pale), pen.opacity);
        let centers = run.iter().map(|dot| dot.center.truncate());
        let mark = match manner {
            Hidden::Dashed | Hidden::Dotted => {
                let (width, mut path) = ((look.dot_size / 2.0).min(RING_WIDTH), Path::default());
                centers.for_each(|center| {
                    push_circle(&mut path, center, (look.dot_size - width) / 2.0)
                });
                let pen = Pen { paint, opacity, width, dash: Vec::new(), cap: Cap::Round };
                Mark::Stroke(Stroke { path, pen })
            }
            _ => {
                let opacity = if manner == Hidden::Faint { opacity * FAINT } else { opacity };
                Mark::Dots(Dots {
                    centers: centers.collect(),
                    diameter: look.dot_size,
                    paint,
                    opacity,
                })
            }
        };
        Some((surroundings, Item { mark, group: look.group.clone() }))
    };
    dots.chunk_by(|a, b| manner(a) == manner(b)).filter_map(item).collect()
}
