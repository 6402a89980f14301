//! Lines as they will be stroked: short straight stretches, each with all that decides its look.

use crate::base::geometry::intervals::Stretch;
use crate::base::geometry::{Ramp, Vec2, Vec3};
use crate::model::{Course, PartId};
use crate::paint::tolerance::SAME_DEPTH;
use crate::visibility::tolerance::ON_SURFACE;
use crate::visibility::{Cover, Layer, LineKind, Span, TracedLine, Visibility};

#[derive(Clone, Copy)]
pub struct Inked {
    pub ends: [Vec2; 2],
    /// Gives the nearness of any point along it.
    pub nearness: Ramp,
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
    /// Within a layer, higher tiers are painted later.
    pub tier: u32,
}

impl Surroundings {
    pub fn new(cover: Cover, over_pale: bool) -> Self {
        Self { cover, over_pale, tier: 0 }
    }
}

impl Inked {
    pub fn new(line: &TracedLine, &Span { ends: [from, to], cover }: &Span) -> Self {
        let (ends, run) = ([from.truncate(), to.truncate()], (to - from).truncate());
        let slope = run * ((to.z - from.z) / run.length_squared().max(f64::MIN_POSITIVE));
        Self {
            ends,
            nearness: Ramp { slope, offset: from.z - slope.dot(ends[0]) },
            surroundings: Surroundings::new(cover, false),
            part: line.part,
            course: line.course,
            kind: line.kind,
            pen: 0,
        }
    }

    /// The part between two fractions of the way along, which keeps either end exactly.
    pub fn part(&self, (from, to): Stretch) -> Self {
        Self { ends: [from, to].map(|t| self.ends[0].lerp(self.ends[1], t)), ..*self }
    }

    pub fn ends_in_depth(&self) -> [Vec3; 2] {
        self.ends.map(|end| end.extend(self.nearness.at(end)))
    }

    pub fn length(&self) -> f64 {
        self.ends[0].distance(self.ends[1])
    }

    /// What may change along a line, and then needs another path.
    pub fn setting(&self) -> (Layer, u32, bool) {
        (self.surroundings.cover.layer, self.surroundings.tier, self.surroundings.over_pale)
    }

    /// How far, in pixels, it may lie from the line that it stands for.
    pub fn slack(&self) -> f64 {
        if self.course == Course::Straight { SAME_DEPTH } else { ON_SURFACE }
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
pub fn erase(spans: &mut [Inked], end: usize, mut length: f64) -> Option<Vec3> {
    let mut reached = None;
    for step in 0..spans.len() {
        let span = &mut spans[if end == 0 { step } else { spans.len() - 1 - step }];
        let own = span.length();
        span.ends[end] = if own > length {
            span.ends[end].lerp(span.ends[1 - end], length / own)
        } else {
            span.ends[1 - end]
        };
        reached = Some(span.ends_in_depth()[end]);
        length -= own;
        if length <= 0.0 {
            break;
        }
    }
    reached
}
