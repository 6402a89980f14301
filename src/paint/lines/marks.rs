//! All of a frame's spans, arrowheads and dots, on their way to being stacked.

use super::arrowhead::Arrowhead;
use super::capsule::{Capsule, TieRank};
use super::dots::PlacedDot;
use super::inked::Inked;
use super::pens::Pens;
use super::stacking::{Ink, stack};
use crate::base::color::Color;
use crate::base::geometry::Vec3;
use crate::model::{Model, PartId};
use crate::paint::tolerance::SAME_DEPTH;
use crate::visibility::tolerance::ON_SURFACE;

/// Dots are painted after all the pens of their tier.
pub const DOTS_TURN: u32 = u32::MAX;

pub struct Marks<'a> {
    pub model: &'a Model,
    pub pens: Pens,
    pub spans: Vec<Inked>,
    pub heads: Vec<Arrowhead>,
    /// From far to near.
    pub dots: Vec<PlacedDot>,
}

impl Marks<'_> {
    pub fn span_capsules(&self) -> Vec<Capsule> {
        let capsule = |(id, span): (usize, &Inked)| {
            let before = self.spans[..id].last();
            let continues = before.is_some_and(|before| {
                before.leads_to(span) && before.is_hidden() == span.is_hidden()
            });

            Capsule {
                slack: span.slack(),
                continues,
                ..self.capsule(span.ends_in_depth(), self.pens.pen(span.pen).width / 2.0, span.part)
            }
        };
        self.spans.iter().enumerate().map(capsule).collect()
    }

    pub fn capsule(&self, ends: [Vec3; 2], radius: f64, part: PartId) -> Capsule {
        let rank = TieRank::of(part, self.model);
        Capsule { ends, radius, slack: SAME_DEPTH, rank, continues: false }
    }

    fn dot_color(&self, dot: &PlacedDot) -> Color {
        self.model.look(dot.part).pen.as_ref().map_or(Color::BLACK, |pen| pen.paint.light)
    }

    /// Gives each mark its tier. `turns` has each pen's place within a tier.
    pub fn stack(&mut self, turns: &[u32]) {
        let Some(first) = self.pens.shared.first().map(|shared| shared.pen.paint.light) else {
            return;
        };
        if self.pens.shared.iter().all(|shared| shared.pen.paint.light == first)
            && self.dots.iter().all(|dot| self.dot_color(dot) == first)
        {
            return;
        }
        let mut capsules = self.span_capsules();
        let heads = self.heads.iter().map(|head| Capsule {
            slack: ON_SURFACE,
            ..self.capsule(head.axis, head.half_width, head.part)
        });
        let dots = self.dots.iter().map(|dot| {
            self.capsule([dot.center; 2], self.model.look(dot.part).dot_size / 2.0, dot.part)
        });
        capsules.extend(heads.chain(dots));

        let ink = |pen: u32, is_hidden: bool| Ink {
            color: self.pens.pen(pen).paint.light,
            turn: turns[pen as usize],
            is_hidden,
        };
        let of_spans = self
            .spans
            .iter()
            .map(|span| ink(span.pen, span.is_hidden() && self.pens.is_hidden_dashes(span.pen)));
        let of_heads = self.heads.iter().map(|head| ink(head.pen, false));
        let of_dots = self.dots.iter().map(|dot| Ink {
            color: self.dot_color(dot),
            turn: DOTS_TURN,
            is_hidden: false,
        });
        let tiers = stack(&capsules, &of_spans.chain(of_heads).chain(of_dots).collect::<Vec<_>>());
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
