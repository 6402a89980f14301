//! Chains spans into long strokes, so that dashes run evenly and a plotter seldom lifts its pen.

use std::collections::BTreeMap;

use super::backdrop::paint_for;
use super::dashes;
use super::inked::Inked;
use super::pens::Pens;
use crate::base::chains::{Chains, End};
use crate::base::geometry::{Path, Segment, Vec2};
use crate::base::parallel;
use crate::drawing::{Cap, Pen};
use crate::model::Course;
use crate::paint::fit::{Precision, close, fit_polyline};
use crate::paint::tolerance::{FIT_CURVE, FIT_FACETS};
use crate::visibility::tolerance::{FLICKER, joint};
use crate::visibility::{Layer, LineKind};

/// A dashed line starts afresh at a corner sharper than the angle with this cosine.
const DASH_CORNER: f64 = 0.7;
/// Dashes stretch only on a line with room for this many, since fewer would stretch too far.
const FEWEST_STRETCHED: f64 = 3.0;
/// Stretched dashes end this many pixels early, so that rounding starts no speck of another.
const END_MARGIN: f64 = 0.1;
/// How many spans a thread takes at a time.
const RUN: usize = 4000;

/// What strokes must have in common to share a path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Batch {
    pub layer: Layer,
    pub tier: u32,
    pub pen: u32,
    /// A translucent line that is split would be darker where round ends overlapped.
    square_ends: bool,
    over_pale: bool,
    /// The dashes' length, in thousandths of the pen's own.
    stretch: u32,
}

impl Batch {
    pub fn pen(&self, pens: &Pens) -> Pen {
        let pen = pens.pen(self.pen);
        Pen {
            paint: paint_for(pen, self.over_pale),
            dash: stretched(&pen.dash, self.stretch),
            cap: if self.square_ends { Cap::Butt } else { pen.cap },
            ..pen.clone()
        }
    }
}

fn stretched(dash: &[f64], thousandths: u32) -> Vec<f64> {
    dash.iter().map(|length| (length * f64::from(thousandths) / 10.0).round() / 100.0).collect()
}

pub fn strokes(spans: &[Inked], pens: &Pens) -> BTreeMap<Batch, Path> {
    let runs: Vec<&[Inked]> =
        spans.chunk_by(|a, b| a.leads_to(b) && may_continue(a, 1, b, 0, pens).is_some()).collect();
    let span_at = |end: End| {
        let (run, end) = (runs[end as usize / 2], end as usize % 2);
        (&run[end * (run.len() - 1)], end)
    };
    let joints = runs
        .iter()
        .map(|run| [run[0].ends[0], run[run.len() - 1].ends[1]].map(|at| (joint(at), run[0].pen)));
    let chains = Chains::link(joints, |a, b| {
        let ((a, a_end), (b, b_end)) = (span_at(a), span_at(b));
        may_continue(a, a_end, b, b_end, pens)
    });
    let chains: Vec<&[End]> = chains.iter().collect();

    let run_length = (chains.len() * RUN).div_ceil(spans.len().max(1)).max(1);
    let written = parallel::map_runs(chains.len(), run_length, |range| {
        let mut writer = StrokeWriter { pens, paths: BTreeMap::new(), points: Vec::new() };
        let mut chain_spans = Vec::new();
        for chain in &chains[range] {
            chain_spans.clear();
            for &entry in *chain {
                let run = runs[entry as usize / 2].iter();
                match entry % 2 {
                    0 => chain_spans.extend(run),
                    _ => chain_spans.extend(
                        run.rev().map(|span| Inked { ends: [span.ends[1], span.ends[0]], ..*span }),
                    ),
                }
            }
            writer.write(&chain_spans);
        }
        writer.paths
    });
    let mut paths: BTreeMap<Batch, Path> = BTreeMap::new();
    for (batch, path) in written.into_iter().flatten() {
        paths.entry(batch).or_default().segments.extend(path.segments);
    }
    paths
}

/// How straight the turn from one span's end into another's is, if their pen may take it.
fn may_continue(a: &Inked, a_end: usize, b: &Inked, b_end: usize, pens: &Pens) -> Option<f64> {
    let heading =
        |span: &Inked, end: usize| (span.ends[end] - span.ends[1 - end]).normalize_or_zero();
    let straightness = -heading(a, a_end).dot(heading(b, b_end));
    let shared = &pens.shared[a.pen as usize];
    let is_corner = straightness < DASH_CORNER && a.length().min(b.length()) > 4.0 * FLICKER;
    (!(shared.elastic && is_corner)).then_some(straightness)
}

struct StrokeWriter<'a> {
    pens: &'a Pens,
    paths: BTreeMap<Batch, Path>,
    points: Vec<Vec2>,
}

impl StrokeWriter<'_> {
    fn write(&mut self, spans: &[Inked]) {
        let (first, last) = (spans[0], spans[spans.len() - 1]);
        let length: f64 = spans.iter().map(Inked::length).sum();
        if length < FLICKER && spans.iter().all(|span| span.kind != LineKind::Wire) {
            return;
        }
        let closed = joint(first.ends[0]) == joint(last.ends[1]) && length > FLICKER;
        let shared = &self.pens.shared[first.pen as usize];
        let mut stretch = 1000;
        if let [_, gap, ..] = shared.pen.dash[..]
            && shared.elastic
        {
            // An open line ends on the pattern's first dash, and a closed one on a gap.
            let after_dash = gap + shared.pen.dash[2..].iter().sum::<f64>();
            let (period, last_gap) =
                (shared.pen.dash.iter().sum::<f64>(), if closed { 0.0 } else { after_dash });
            let count = ((length + last_gap) / period).round();
            if count >= FEWEST_STRETCHED {
                stretch = (1000.0 * (length - END_MARGIN) / (count * period - last_gap)) as u32;
            }
        }
        let is_whole = spans.iter().all(|span| span.setting() == first.setting());
        let square_ends = !is_whole && shared.pen.opacity < 1.0 && shared.pen.dash.is_empty();
        let mut write = |stroke: &[Inked]| {
            let (layer, tier, over_pale) = stroke[0].setting();
            let batch = Batch { layer, tier, square_ends, pen: first.pen, over_pale, stretch };
            self.write_stroke(stroke, batch, closed && is_whole);
        };
        if is_whole || shared.pen.dash.is_empty() {
            spans.chunk_by(|a, b| a.setting() == b.setting()).for_each(write);
        } else {
            dashes::split(spans, &stretched(&shared.pen.dash, stretch), &mut write);
        }
    }

    fn write_stroke(&mut self, stroke: &[Inked], batch: Batch, closed: bool) {
        let path = self.paths.entry(batch).or_default();
        path.segments.push(Segment::Move(stroke[0].ends[0]));
        for run in stroke.chunk_by(|a, b| a.course == b.course) {
            self.points.clear();
            self.points.push(run[0].ends[0]);
            self.points.extend(run.iter().map(|span| span.ends[1]));
            let precision = match run[0].course {
                Course::Straight => Precision::STRAIGHT,
                Course::Curved => Precision::curved(FIT_CURVE),
                Course::OnFacets => Precision::curved(FIT_FACETS),
            };
            fit_polyline(&self.points, precision, path);
        }
        if closed {
            close(path);
        }
    }
}
