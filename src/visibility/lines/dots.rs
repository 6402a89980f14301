//! Dots, drawn whole when their centres can be seen, the nearest last.

use super::arrowhead::push_circle;
use super::backdrop::{Backdrop, paint_for};
use super::pens::FAINT;
use super::sight::{Inspector, Sight};
use crate::base::geometry::Path;
use crate::base::{Fault, parallel};
use crate::drawing::{Cap, Dots, Item, Mark, Pen, Stroke};
use crate::scene::Hidden;
use crate::visibility::effort::Effort;
use crate::visibility::fills::{Layer, Layers};
use crate::visibility::stage::Stage;
use crate::visibility::tolerance::IN_PLANE;

const RUN: usize = 8000;

pub fn dots(
    stage: &Stage,
    layers: &Layers,
    backdrop: &Backdrop,
    effort: &Effort,
    drawn: &mut [bool],
) -> Result<Vec<(Layer, Item)>, Fault> {
    let model = stage.model;
    let runs = parallel::map_runs(model.dots.len(), RUN, |range| {
        let (mut inspector, mut shown) = (Inspector::new(stage, layers, backdrop), Vec::new());
        for dot in &model.dots[range] {
            let look = model.look(dot.part);
            let Some(center) = stage.screen.place(dot.position, look.dot_size / 2.0) else {
                continue;
            };
            let exposure = inspector.point(center, look);
            effort.tally(&mut inspector.steps)?;
            let manner = if exposure.sight == Sight::Hidden { look.hidden } else { Hidden::Solid };
            if manner != Hidden::None && look.dot_size > 0.0 {
                shown.push((exposure.layer, center, dot.part, (manner, exposure.over_pale)));
            }
        }
        effort.spend(inspector.steps).map(|()| shown)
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
