//! All of a frame's spans, arrowheads and dots, on their way to being stacked.

use super::arrowhead::Arrowhead;
use super::capsule::{Capsule, TieRank};
use super::dots::PlacedDot;
use super::inked::Inked;
use super::pens::Pens;
use super::stacking::{Ink, stack};
use crate::base::geometry::Vec3;
use crate::model::{Course, Model, PartId};
use crate::paint::tolerance::SAME_DEPTH;
use crate::visibility::LineKind;
use crate::visibility::tolerance::ON_SURFACE;

/// Dots are painted after all the pens of their tier.
pub const DOTS_TURN: u32 = u32::MAX;
/// Spans that follow on for no more than this many pixels, in space, are stacked as one.
const TINY_RUN: f64 = 1.5;

pub struct Marks<'a> {
    pub model: &'a Model,
    pub pens: Pens,
    pub spans: Vec<Inked>,
    pub heads: Vec<Arrowhead>,
    /// From far to near.
    pub dots: Vec<PlacedDot<'a>>,
}

impl Marks<'_> {
    pub fn span_capsules(&self) -> Vec<Capsule> {
        let capsule = |(id, span): (usize, &Inked)| {
            let before = self.spans[..id].last();
            let continues = before.is_some_and(|before| {
                before.leads_to(span) && before.is_hidden() == span.is_hidden()
            });
            Capsule {
                is_outline: span.kind == LineKind::Silhouette && span.course == Course::OnFacets,
                is_derived: span.kind != LineKind::Wire,
                slack: span.slack(),
                continues,
                ..self.capsule(span.ends_in_depth(), self.pens.pen(span.pen).width / 2.0, span.part)
            }
        };
        self.spans.iter().enumerate().map(capsule).collect()
    }

    pub fn capsule(&self, ends: [Vec3; 2], radius: f64, part: PartId) -> Capsule {
        let rank = TieRank::of(part, self.model);
        Capsule {
            ends,
            radius,
            slack: SAME_DEPTH,
            rank,
            is_outline: false,
            is_derived: false,
            continues: false,
            is_rigid: false,
        }
    }

    /// The spans' capsules, with each run of tiny ones as one, since their overlaps would go as the
    /// square of their number. Also the first span of each, and the end of the last.
    fn merged_capsules(&self) -> (Vec<Capsule>, Vec<usize>) {
        let (mut capsules, mut starts) = (self.span_capsules(), vec![0]);
        let (mut id, mut run) = (0, None);
        let length = |capsule: &Capsule| capsule.ends[0].distance(capsule.ends[1]);
        capsules.dedup_by(|next, kept| {
            id += 1;
            let total = run.take().unwrap_or_else(|| length(kept)) + length(next);
            let [before, span] = [id - 1, id].map(|id| &self.spans[id]);
            let closes = next.ends[1] == kept.ends[0];
            if !next.continues || total > TINY_RUN || before.pen != span.pen || closes {
                starts.push(id);
                return false;
            }
            (kept.ends[1], run) = (next.ends[1], Some(total));
            // A path lies within the ellipse that has its ends for foci.
            let stray = (total * total - length(kept) * length(kept)).max(0.0).sqrt() / 2.0;
            kept.slack = next.slack + stray;
            true
        });
        starts.extend((!capsules.is_empty()).then_some(self.spans.len()));
        (capsules, starts)
    }

    /// Gives each mark its tier. `turns` has each pen's place within a tier.
    pub fn stack(&mut self, turns: &[u32]) {
        let Some(first) = self.pens.shared.first().map(|shared| shared.pen.paint.light) else {
            return;
        };
        if self.pens.shared.iter().all(|shared| shared.pen.paint.light == first)
            && self.dots.iter().all(|dot| dot.color() == first)
        {
            return;
        }
        let (mut capsules, starts) = self.merged_capsules();
        let heads = self.heads.iter().map(|head| Capsule {
            slack: ON_SURFACE,
            is_rigid: true,
            ..self.capsule(head.axis, head.half_width, head.part)
        });
        capsules.extend(heads.chain(self.dots.iter().map(PlacedDot::capsule)));

        let ink = |pen: u32, is_hidden: bool| Ink {
            color: self.pens.pen(pen).paint.light,
            turn: turns[pen as usize],
            is_hidden,
        };
        let merged = starts.len() - 1;
        let of_spans = starts[..merged]
            .iter()
            .map(|&id| &self.spans[id])
            .map(|span| ink(span.pen, span.is_hidden() && self.pens.is_hidden_dashes(span.pen)));
        let of_heads = self.heads.iter().map(|head| ink(head.pen, false));
        let of_dots = self.dots.iter().map(|dot| Ink {
            color: dot.color(),
            turn: DOTS_TURN,
            is_hidden: false,
        });
        let mut tiers =
            stack(&capsules, &of_spans.chain(of_heads).chain(of_dots).collect::<Vec<_>>());
        for (place, _) in &mut tiers {
            *place = match starts.get(*place as usize..).and_then(<[_]>::first_chunk) {
                Some(&[start, end]) => start as f64 + place.fract() * (end - start) as f64,
                None => *place + (self.spans.len() - merged) as f64,
            };
        }
        if !tiers.is_empty() {
            self.set_tiers(&tiers);
        }
    }

    fn set_tiers(&mut self, tiers: &[(f64, u32)]) {
        let (mut changes, mut tier) = (tiers.iter().peekable(), 0);
        let mut stacked = Vec::with_capacity(self.spans.len());
        for (id, span) in self.spans.iter().enumerate() {
            let mut from = 0.0;
            while from < 1.0 {
                let change = changes.next_if(|change| change.0 < (id + 1) as f64);
                let to = change.map_or(1.0, |change| change.0 - id as f64);
                if to > from {
                    let mut part = span.part((from, to));
                    (part.surroundings.tier, from) = (tier, to);
                    stacked.extend((part.ends[0] != part.ends[1]).then_some(part));
                }
                tier = change.map_or(tier, |change| change.1);
            }
        }
        let heads = self.heads.iter_mut().map(|head| &mut head.surroundings);
        let dots = self.dots.iter_mut().map(|dot| &mut dot.surroundings);
        for (id, surroundings) in (self.spans.len()..).zip(heads.chain(dots)) {
            // A head is never split, so it takes the highest tier along it.
            let mut highest = 0;
            while let Some(&(at, next)) = changes.next_if(|change| change.0 < (id + 1) as f64) {
                highest = if at > id as f64 { highest.max(tier) } else { 0 };
                tier = next;
            }
            surroundings.tier = highest.max(tier);
        }
        self.spans = stacked;
    }
}
