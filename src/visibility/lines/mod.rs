//! The visible and hidden parts of wires, outlines and crossings, with arrowheads and dots.

mod arrowhead;
mod backdrop;
mod contact;
mod crossing;
mod dots;
mod leg;
mod link;
mod outline;
mod overlap;
mod pens;
mod sight;
mod stretch;
mod strokes;
mod trace;

use std::collections::BTreeMap;

use backdrop::{Backdrop, paint_for};
use pens::Pens;
use sight::Inspector;
use trace::{Span, Tracer, Track};

use super::effort::Effort;
use super::fills::{Layer, Layers, Pieces};
use super::stage::Stage;
use crate::base::geometry::Path;
use crate::base::{Fault, parallel};
use crate::drawing::{Area, AreaRole, Fill, Item, Mark, Stroke};
use crate::model::PartId;

/// How many legs a thread takes at a time.
const RUN: usize = 2000;

/// Strokes, arrowheads and dots, in painting order within each layer.
pub fn lines(
    stage: &Stage,
    pieces: &Pieces,
    layers: &Layers,
    effort: &Effort,
    drawn: &mut [bool],
) -> Result<Vec<(Layer, Item)>, Fault> {
    let model = stage.model;
    let tracks = tracks(stage, pieces, effort)?;
    let backdrop = &Backdrop::new(stage, pieces);
    let dots = dots::dots(stage, layers, backdrop, effort, drawn)?;
    let legs: usize = tracks.iter().map(Track::size).sum();
    let run_length = (tracks.len() * RUN).div_ceil(legs.max(1)).max(1);
    let runs = parallel::map_runs(tracks.len(), run_length, |range| {
        let inspector = Inspector::new(stage, layers, backdrop);
        let spans = Vec::with_capacity(tracks[range.clone()].iter().map(Track::size).sum());
        let mut tracer = Tracer { stage, inspector, spans, heads: Vec::new() };
        for track in &tracks[range] {
            tracer.trace(track, effort)?;
        }
        effort.spend(tracer.inspector.steps).map(|()| (tracer.spans, tracer.heads))
    });

    let runs = runs.into_iter().collect::<Result<Vec<_>, Fault>>()?;
    let mut spans = Vec::with_capacity(runs.iter().map(|(spans, _)| spans.len()).sum());
    let mut pens = Pens::default();
    let mut heads: BTreeMap<(Layer, u32, bool), Path> = BTreeMap::new();
    let mut pen_for = |part: PartId, sight| {
        drawn[part.0 as usize] = true;
        pens.find(model, part, sight)
    };
    for (mut own_spans, own_heads) in runs {
        for alike in
            own_spans.chunk_by_mut(|a, b| (a.part, a.exposure.sight) == (b.part, b.exposure.sight))
        {
            if let Some(pen) = pen_for(alike[0].part, alike[0].exposure.sight) {
                spans.extend(alike.iter().map(|&span| Span { pen, ..span }));
            }
        }
        for head in own_heads {
            if let Some(pen) = pen_for(head.part, head.exposure.sight) {
                heads
                    .entry((head.exposure.layer, pen, head.exposure.over_pale))
                    .or_default()
                    .segments
                    .extend(head.outline.segments);
            }
        }
    }
    overlap::remove_retraced(&mut spans, model, &pens);
    overlap::remove_collinear(&mut spans, model, &pens);

    let strokes = strokes::strokes(&spans, &pens).into_iter().map(|(batch, path)| {
        (batch.layer, batch.pen, Mark::Stroke(Stroke { path, pen: batch.pen(&pens) }))
    });
    let heads = heads.into_iter().map(|((layer, id, over_pale), path)| {
        let pen = pens.pen(id);
        let fills = vec![Fill { path, paint: paint_for(pen, over_pale) }];
        (layer, id, Mark::Area(Area { fills, opacity: pen.opacity, role: AreaRole::Arrowheads }))
    });
    let mut marks: Vec<_> = strokes.chain(heads).collect();
    marks.sort_by_key(|&(_, pen, _)| (pens.nibs[pen as usize].turn, pen));
    let item =
        |(layer, pen, mark)| (layer, Item { mark, group: pens.nibs[pen as usize].group.clone() });
    Ok(marks.into_iter().map(item).chain(dots).collect())
}

fn tracks<'a>(stage: &'a Stage, pieces: &Pieces, effort: &Effort) -> Result<Vec<Track<'a>>, Fault> {
    let model = stage.model;
    let mut tracks: Vec<Track> = model.wires.iter().map(Track::Wire).collect();
    for (body, solid) in (0..).zip(&model.bodies) {
        for patch in solid.patches.iter().filter(|patch| model.look(patch.part).pen.is_some()) {
            let outlines = outline::outlines(
                patch,
                model.look(patch.part),
                solid.closed,
                stage.screen.projection,
            );
            tracks.extend(outlines.into_iter().map(|points| Track::Outline {
                part: patch.part,
                body,
                points,
            }));
        }
    }
    tracks.extend(stage.balls.iter().map(Track::Rim));
    tracks.extend(crossing::crossings(stage, pieces, effort)?.into_iter().map(Track::Crossing));
    Ok(tracks)
}
