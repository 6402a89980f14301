//! Strokes, arrowheads and dots, in painting order within each layer.

mod arrowhead;
mod backdrop;
mod capsule;
mod coverage;
mod crossovers;
mod dashes;
mod dots;
mod duplicates;
mod gaps;
mod heads_along;
mod inked;
mod marks;
mod pens;
mod stacking;
mod strokes;

use std::collections::BTreeMap;

use self::arrowhead::Arrowhead;
pub use self::arrowhead::push_circle;
use self::backdrop::paint_for;
pub use self::backdrop::{Backdrop, may_need_backdrop};
use self::heads_along::HeadAlong;
use self::inked::{Inked, Surroundings, steady, stop_short};
use self::marks::{DOTS_TURN, Marks};
use self::pens::Pens;
use super::tolerance::SPECK;
use crate::base::Fault;
use crate::base::geometry::Path;
use crate::base::timing::timed;
use crate::drawing::{Area, AreaRole, Fill, Item, Mark, Stroke};
use crate::model::{Course, Look, PartId};
use crate::visibility::tolerance::FLICKER;
use crate::visibility::{Layer, Seen, TracedLine};

/// How many pixels a round cap may lap over the shape that its line disappears behind. That shape's
/// own stroke covers about this much.
const CAP_OVERLAP: f64 = 0.75;

/// What one run of lines comes to.
#[derive(Default)]
struct InkedLines {
    spans: Vec<Inked>,
    heads: Vec<Arrowhead>,
    heads_along: Vec<HeadAlong>,
    steps: u64,
}

impl InkedLines {
    fn add(&mut self, line: &TracedLine, look: &Look, backdrop: &Backdrop) {
        let Some(pen) = &look.pen else { return };
        let first = self.spans.len();
        self.steps += backdrop.divide(line, look, &mut self.spans);
        let spans = &mut self.spans[first..];
        steady(spans, if line.course == Course::Straight { SPECK } else { FLICKER });
        HeadAlong::of_line(line, look, spans, &mut self.heads_along);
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

pub fn lines(
    seen: &Seen,
    backdrop: &Backdrop,
    drawn: &mut [bool],
) -> Result<Vec<(Layer, Item)>, Fault> {
    let (mut marks, heads_along) = marks(seen, backdrop, drawn)?;
    let model = marks.model;
    timed("retraced lines", || duplicates::remove_retraced(&mut marks.spans, model, &marks.pens));
    timed("collinear lines", || duplicates::remove_collinear(&mut marks.spans, model, &marks.pens));
    let has_gaps = model.parts.iter().any(|part| part.look.gap > 0.0);
    let breaks = if has_gaps { gaps::cut(&mut marks, seen)? } else { Vec::new() };
    heads_along::settle(&heads_along, &breaks, &mut marks);
    let turns = marks.pens.turns();
    // The lines of one flat shape have no depth to be ordered by, whatever their colours.
    let is_one_shape = || model.parts.iter().all(|part| part.order == model.parts[0].order);
    if !(seen.projected.screen.projection.camera.is_flat && is_one_shape()) {
        timed("order of strokes", || marks.stack(&turns));
    }
    Ok(timed("strokes", || items(marks, &turns)))
}

fn marks<'a>(
    seen: &Seen<'a>,
    backdrop: &Backdrop,
    drawn: &mut [bool],
) -> Result<(Marks<'a>, Vec<HeadAlong>), Fault> {
    let model = seen.projected.model;
    let dots = timed("dots", || dots::place(seen, backdrop))?;
    dots.iter().for_each(|dot| drawn[dot.part.0 as usize] = true);

    let (mut spans, mut heads, mut heads_along) = (Vec::new(), Vec::new(), Vec::new());
    let mut pens = Pens::default();
    let mut pen_for = |part: PartId, surroundings: Surroundings| {
        drawn[part.0 as usize] = true;
        pens.find(model, part, surroundings.cover.visibility)
    };
    let key = |span: &Inked| (span.part, span.surroundings.cover.visibility);
    let gather = |run: InkedLines| {
        for alike in run.spans.chunk_by(|a, b| key(a) == key(b)) {
            if let Some(pen) = pen_for(alike[0].part, alike[0].surroundings) {
                spans.extend(alike.iter().map(|&span| Inked { pen, ..span }));
            }
        }
        let inked = |head: Arrowhead| {
            Some(Arrowhead { pen: pen_for(head.part, head.surroundings)?, ..head })
        };
        heads.extend(run.heads.into_iter().filter_map(inked));
        heads_along.extend(run.heads_along);
    };
    seen.trace_lines(
        |size| InkedLines { spans: Vec::with_capacity(size), ..InkedLines::default() },
        |run, line, budget| {
            run.add(&line, model.look(line.part), backdrop);
            budget.tally(&mut run.steps)
        },
        gather,
    )?;
    Ok((Marks { model, pens, spans, heads, dots }, heads_along))
}

fn items(Marks { pens, spans, heads, dots, .. }: Marks, turns: &[u32]) -> Vec<(Layer, Item)> {
    let inked = |layer: Layer, tier: u32, pen: u32, mark: Mark| {
        let group = pens.shared[pen as usize].group.clone();
        ((tier, turns[pen as usize]), layer, Item { mark, group })
    };
    let strokes = strokes::strokes(&spans, &pens).into_iter().map(|(batch, path)| {
        let is_shading = pens.shared[batch.pen as usize].is_shading;
        let stroke = Stroke { path, pen: batch.pen(&pens), is_shading };
        inked(batch.layer, batch.tier, batch.pen, Mark::Stroke(stroke))
    });
    let mut outlines: BTreeMap<_, Path> = BTreeMap::new();
    for Arrowhead { surroundings: Surroundings { cover, over_pale, tier }, pen, outline, .. } in
        heads
    {
        outlines
            .entry((cover.layer, tier, pen, over_pale))
            .or_default()
            .segments
            .extend(outline.segments);
    }
    let heads = outlines.into_iter().map(|((layer, tier, id, over_pale), path)| {
        let pen = pens.pen(id);
        let fills = vec![Fill { path, paint: paint_for(pen, over_pale) }];
        inked(
            layer,
            tier,
            id,
            Mark::Area(Area { fills, opacity: pen.opacity, role: AreaRole::Arrowheads }),
        )
    });
    let dots = dots::items(dots).into_iter();
    let dots = dots.map(|(at, item)| ((at.tier, DOTS_TURN), at.cover.layer, item));
    let mut items: Vec<_> = strokes.chain(heads).chain(dots).collect();
    items.sort_by_key(|item| item.0);
    items.into_iter().map(|(_, layer, item)| (layer, item)).collect()
}
