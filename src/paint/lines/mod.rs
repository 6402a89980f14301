//! Strokes, arrowheads and dots, in painting order within each layer.

mod arrowhead;
mod backdrop;
mod dots;
mod inked;
mod overlap;
mod pens;
mod strokes;

use std::collections::BTreeMap;

use self::arrowhead::Arrowhead;
use self::backdrop::{Backdrop, paint_for};
use self::inked::{Inked, steady, stop_short};
use self::pens::Pens;
use super::tolerance::SPECK;
use crate::base::Fault;
use crate::base::geometry::Path;
use crate::drawing::{Area, AreaRole, Fill, Item, Mark, Stroke};
use crate::model::{Course, Look, PartId};
use crate::visibility::tolerance::FLICKER;
use crate::visibility::{Layer, Seen, TracedLine};

/// How many pixels a round cap may lap over the shape that its line disappears behind. That shape's
/// own stroke covers about this much.
const CAP_OVERLAP: f64 = 0.75;

/// What one run of lines comes to.
struct InkedLines {
    spans: Vec<Inked>,
    heads: Vec<Arrowhead>,
    steps: u64,
}

impl InkedLines {
    fn add(&mut self, line: &TracedLine, look: &Look, backdrop: &Backdrop) {
        let Some(pen) = &look.pen else { return };
        let first = self.spans.len();
        self.steps += backdrop.divide(line, look, &mut self.spans);
        let spans = &mut self.spans[first..];
        steady(spans, if line.course == Course::Straight { SPECK } else { FLICKER });
        Arrowhead::of_line(line, look, spans, backdrop, &mut self.heads);
        if !look.shows_hidden() {
            stop_short(spans, pen.width / 2.0 - CAP_OVERLAP);
        }
        let is_dropped = |span: &mut Inked| {
            span.ends[0] == span.ends[1] || (span.is_hidden() && !look.shows_hidden())
        };
        self.spans.extract_if(first.., is_dropped).for_each(drop);
    }
}

pub fn lines(seen: &Seen, drawn: &mut [bool]) -> Result<Vec<(Layer, Item)>, Fault> {
    let model = seen.projected.model;
    let backdrop = &Backdrop::new(&seen.projected, &seen.fragments);
    let dots = dots::dots(seen, backdrop, drawn)?;
    let runs = seen.trace_lines(
        |size| InkedLines { spans: Vec::with_capacity(size), heads: Vec::new(), steps: 0 },
        |run, line| {
            run.add(&line, model.look(line.part), backdrop);
            seen.budget.tally(&mut run.steps)
        },
    )?;

    let mut spans = Vec::with_capacity(runs.iter().map(|run| run.spans.len()).sum());
    let mut pens = Pens::default();
    let mut heads: BTreeMap<(Layer, u32, bool), Path> = BTreeMap::new();
    let mut pen_for = |part: PartId, visibility| {
        drawn[part.0 as usize] = true;
        pens.find(model, part, visibility)
    };
    for InkedLines { spans: own_spans, heads: own_heads, .. } in runs {
        for alike in own_spans.chunk_by(|a, b| {
            (a.part, a.surroundings.cover.visibility) == (b.part, b.surroundings.cover.visibility)
        }) {
            if let Some(pen) = pen_for(alike[0].part, alike[0].surroundings.cover.visibility) {
                spans.extend(alike.iter().map(|&span| Inked { pen, ..span }));
            }
        }
        for head in own_heads {
            if let Some(pen) = pen_for(head.part, head.surroundings.cover.visibility) {
                heads
                    .entry((head.surroundings.cover.layer, pen, head.surroundings.over_pale))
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
    marks.sort_by_key(|&(_, pen, _)| (pens.shared[pen as usize].turn, pen));
    let item =
        |(layer, pen, mark)| (layer, Item { mark, group: pens.shared[pen as usize].group.clone() });
    Ok(marks.into_iter().map(item).chain(dots).collect())
}
