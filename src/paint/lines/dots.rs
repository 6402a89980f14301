//! Dots, drawn whole when their centres can be seen, the nearest last.

use super::arrowhead::push_circle;
use super::backdrop::{Backdrop, paint_for};
use super::pens::FAINT;
use crate::base::geometry::Path;
use crate::base::{Fault, parallel};
use crate::drawing::{Cap, Dots, Item, Mark, Pen, Stroke};
use crate::scene::Hidden;
use crate::visibility::tolerance::IN_PLANE;
use crate::visibility::{Layer, Occluders, Seen, Visibility};

const RUN: usize = 8000;

pub fn dots(
    seen: &Seen,
    backdrop: &Backdrop,
    drawn: &mut [bool],
) -> Result<Vec<(Layer, Item)>, Fault> {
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
            if manner != Hidden::None && look.dot_size > 0.0 {
                shown.push((
                    cover.layer,
                    center,
                    dot.part,
                    (manner, backdrop.is_pale_at(center.truncate(), look)),
                ));
            }
        }
        budget.spend(occluders.steps).map(|()| shown)
    });
    let mut shown = Vec::new();
    for run in runs {
        shown.extend(run?);
    }
    shown.sort_by_key(|&(layer, center, ..)| (layer, (center.z / IN_PLANE + 0.37).floor() as i64));

    let mut items = Vec::new();
    for run in shown
        .chunk_by(|a, b| (a.0, a.3) == (b.0, b.3) && model.part(a.2).look == model.part(b.2).look)
    {
        let (layer, _, part, (manner, over_pale)) = run[0];
        let look = model.look(part);
        let Some(pen) = &look.pen else { continue };
        let (paint, opacity) = (paint_for(pen, over_pale), pen.opacity);
        run.iter().for_each(|dot| drawn[dot.2.0 as usize] = true);
        let centers = run.iter().map(|dot| dot.1.truncate());
        let mark = match manner {
            Hidden::Dashed | Hidden::Dotted => {
                let (width, mut path) = ((look.dot_size / 2.0).min(0.9), Path::default());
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
        items.push((layer, Item { mark, group: look.group.clone() }));
    }
    Ok(items)
}
