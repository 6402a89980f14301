//! Breaks lines round the labels that stand on them.

use smallvec::SmallVec;

use super::mask::Mask;
use super::obstacles::is_faint;
use crate::base::geometry::{Path, Rect, Segment, Vec2, arc_as_cubics, quad_as_cubic};
use crate::drawing::{Item, Mark, Paint};

/// A piece shorter than this many pixels would be a speck.
const SHORTEST_PIECE: f64 = 3.0;

/// Stretches of a curve's parameter.
type Spans = SmallVec<[(f64, f64); 2]>;

/// Where each kind of line stops. A bold one that only passes near a label is spared.
pub struct Gaps {
    pub faint: Mask,
    pub bold: Mask,
}

/// The items from `first_leader` on are leaders, which break as faint lines do.
pub fn cut(items: &mut Vec<Item>, first_leader: usize, gaps: &Gaps, background: Paint) {
    let mut places = 0..;
    items.retain_mut(|item| match (&mut item.mark, places.next()) {
        (Mark::Stroke(stroke), Some(at)) => {
            let gaps = if at >= first_leader || is_faint(stroke, background) {
                &gaps.faint
            } else {
                &gaps.bold
            };
            let mut cutter = Cutter::new(gaps, stroke.pen.width / 2.0);
            stroke.path.segments.iter().for_each(|&segment| cutter.follow(segment));
            stroke.path = cutter.kept;
            !stroke.path.is_empty()
        }
        _ => true,
    });
}

/// Copies a path, lifting the pen over the gaps.
struct Cutter<'a> {
    gaps: &'a Mask,
    reach: f64,
    kept: Path,
    start: Vec2,
    at: Vec2,
    pen_down: bool,
    /// The subpath has lost a piece, so it can no longer close.
    broken: bool,
}

impl<'a> Cutter<'a> {
    fn new(gaps: &'a Mask, reach: f64) -> Self {
        let (start, at) = (Vec2::ZERO, Vec2::ZERO);
        Self { gaps, reach, kept: Path::default(), start, at, pen_down: false, broken: false }
    }

    fn follow(&mut self, segment: Segment) {
        let from = self.at;
        let thirds = |to: Vec2| [from, from.lerp(to, 1.0 / 3.0), from.lerp(to, 2.0 / 3.0), to];
        match segment {
            Segment::Move(to) => {
                (self.start, self.at, self.pen_down, self.broken) = (to, to, false, false);
            }
            Segment::Close if self.broken => self.follow(Segment::Line(self.start)),
            Segment::Close => self.draw(segment, &[thirds(self.start)]),
            Segment::Line(to) => self.draw(segment, &[thirds(to)]),
            Segment::Quad(control, to) => {
                self.draw(segment, &[quad_as_cubic(from, control, to)]);
            }
            Segment::Cubic(a, b, to) => self.draw(segment, &[[from, a, b, to]]),
            Segment::Arc { radius, large, clockwise, to } => {
                let cubics: Vec<_> = arc_as_cubics(from, radius, large, clockwise, to).collect();
                self.draw(segment, &cubics);
                self.at = to;
            }
        }
    }

    /// Keeps `segment` as it is, or else what is left of the cubics that follow it.
    fn draw(&mut self, segment: Segment, cubics: &[[Vec2; 4]]) {
        let spans: SmallVec<[_; 1]> = cubics.iter().map(|cubic| self.clear_spans(cubic)).collect();
        if spans.iter().all(|spans| spans[..] == [(0.0, 1.0)]) {
            self.push(self.at, segment);
        } else {
            self.broken = true;
            for (cubic, spans) in cubics.iter().zip(spans) {
                for &(start, end) in &spans {
                    let [from, a, b, to] = portion(cubic, start, end);
                    self.pen_down &= start == 0.0;
                    match segment {
                        Segment::Line(_) | Segment::Close => self.push(from, Segment::Line(to)),
                        _ => self.push(from, Segment::Cubic(a, b, to)),
                    }
                }
                self.pen_down &= spans.last().is_some_and(|span| span.1 == 1.0);
            }
        }
        self.at = cubics[cubics.len() - 1][3];
    }

    fn push(&mut self, from: Vec2, segment: Segment) {
        if !std::mem::replace(&mut self.pen_down, true) {
            self.kept.segments.push(Segment::Move(from));
        }
        self.kept.segments.push(segment);
    }

    /// The stretches of a cubic's parameter that lie outside every gap.
    fn clear_spans(&self, cubic: &[Vec2; 4]) -> Spans {
        let length: f64 = cubic.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        let mut spans = Spans::new();
        self.gather(cubic, (0.0, 1.0), length, &mut spans);
        let speck = |&(start, end): &(f64, f64)| {
            start > 0.0 && end < 1.0 && (end - start) * length < SHORTEST_PIECE
        };
        spans.retain(|span| !speck(span));
        spans
    }

    /// Halves a stretch until it is clear, or inside a gap, or no longer than a cell.
    fn gather(&self, cubic: &[Vec2; 4], span: (f64, f64), length: f64, spans: &mut Spans) {
        let (start, end) = span;
        let cell = self.gaps.raster.cell;
        let hull = Rect::of(portion(cubic, start, end)).grown(self.reach.max(cell / 2.0));
        if !self.gaps.touches(hull) {
            match spans.last_mut() {
                Some(last) if last.1 == start => last.1 = end,
                _ => spans.push(span),
            }
        } else if (end - start) * length > cell && !self.gaps.covers(hull) {
            let middle = start.midpoint(end);
            self.gather(cubic, (start, middle), length, spans);
            self.gather(cubic, (middle, end), length, spans);
        }
    }
}

/// The part of a cubic between two values of its parameter.
fn portion(&[p, q, r, s]: &[Vec2; 4], start: f64, end: f64) -> [Vec2; 4] {
    let blossom = |a: f64, b: f64, c: f64| {
        let (pq, qr, rs) = (p.lerp(q, a), q.lerp(r, a), r.lerp(s, a));
        pq.lerp(qr, b).lerp(qr.lerp(rs, b), c)
    };
    [
        blossom(start, start, start),
        blossom(start, start, end),
        blossom(start, end, end),
        blossom(end, end, end),
    ]
}
