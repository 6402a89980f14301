//! Lines as they will be stroked: short straight stretches, each with all that decides its look.

use crate::base::geometry::Vec2;
use crate::model::{Course, PartId};
use crate::visibility::{Cover, LineKind, Visibility};

#[derive(Clone, Copy)]
pub struct Inked {
    pub ends: [Vec2; 2],
    pub surroundings: Surroundings,
    pub part: PartId,
    pub course: Course,
    pub kind: LineKind,
    /// Set once the pens are known.
    pub pen: u32,
}

/// What lies in front of a stretch of line, and behind it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Surroundings {
    pub cover: Cover,
    pub over_pale: bool,
}

impl Inked {
    pub fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    pub fn is_hidden(&self) -> bool {
        self.surroundings.cover.visibility == Visibility::Hidden
    }

    pub fn leads_to(&self, next: &Self) -> bool {
        self.ends[1] == next.ends[0] && self.pen == next.pen && self.kind == next.kind
    }
}

/// Gives brief changes of surroundings the surroundings of what comes before or after them. Many in a row,
/// as behind a fine grating, are real and stay.
pub fn steady(spans: &mut [Inked], brief: f64) {
    if spans.iter().all(|span| span.surroundings == spans[0].surroundings) {
        return;
    }
    let (mut previous, mut start, mut end, mut length) = (None, 0, 0, 0.0);
    loop {
        let run = spans[end..].chunk_by(|a, b| a.surroundings == b.surroundings).next();
        let run = run.map(|run| {
            (run.len(), run[0].surroundings, run.iter().map(Inked::length).sum::<f64>())
        });
        if let Some((count, _, own)) = run.filter(|run| run.2 < brief) {
            (end, length) = (end + count, length + own);
            continue;
        }
        if let Some(surroundings) =
            previous.or(run.map(|run| run.1)).filter(|_| length < 2.0 * brief)
        {
            spans[start..end].iter_mut().for_each(|span| span.surroundings = surroundings);
        }
        let Some((count, surroundings, _)) = run else { return };
        (previous, start, end, length) = (Some(surroundings), end + count, end + count, 0.0);
    }
}

/// Keeps the round cap of a thick line from lapping over the shape that it disappears behind.
pub fn stop_short(spans: &mut [Inked], length: f64) {
    if length <= 0.0 {
        return;
    }
    let hidden = Inked::is_hidden;
    let mut runs = spans.chunk_by_mut(|a, b| hidden(a) == hidden(b)).enumerate().peekable();
    while let Some((index, run)) = runs.next() {
        for (end, cut) in [index > 0, runs.peek().is_some()].into_iter().enumerate() {
            if cut && !hidden(&run[0]) {
                erase(run, end, length);
            }
        }
    }
}

/// Shrinks away `length` pixels from the first (0) or last (1) end of a run of spans, and returns
/// the point reached.
pub fn erase(spans: &mut [Inked], end: usize, mut length: f64) -> Option<Vec2> {
    let mut reached = None;
    for step in 0..spans.len() {
        let span = &mut spans[if end == 0 { step } else { spans.len() - 1 - step }];
        let own = span.length();
        span.ends[end] = if own > length {
            span.ends[end].lerp(span.ends[1 - end], length / own)
        } else {
            span.ends[1 - end]
        };
        reached = Some(span.ends[end]);
        length -= own;
        if length <= 0.0 {
            break;
        }
    }
    reached
}
