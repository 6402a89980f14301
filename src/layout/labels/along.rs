//! Puts a label on its shape's line, for `along=` and `sloped`.

use std::borrow::Cow;
use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::base::geometry::Vec3;
use crate::model::{Anchor, Hint, Model, Wire};
use crate::scene::{Placement, Turn};
use crate::view::Projection;

/// The lines of a model, by the shape that they belong to.
pub struct Lines<'a> {
    model: &'a Model,
    by_order: OnceCell<FxHashMap<u32, Vec<&'a Wire>>>,
}

impl<'a> Lines<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self { model, by_order: OnceCell::new() }
    }

    /// The anchor at its place on the line, with `Turn::Sloped` made a direction.
    pub fn settle(&self, anchor: &'a Anchor, projection: &Projection) -> Cow<'a, Anchor> {
        let Placement { along, turn, .. } = anchor.placement;
        if along.is_none() && turn != Turn::Sloped {
            return Cow::Borrowed(anchor);
        }
        let Some((position, mut reach, side)) = self.place(anchor) else {
            return Cow::Borrowed(anchor);
        };
        let turn = if turn == Turn::Sloped { Turn::Along(reach) } else { turn };
        if along.is_some() {
            // It may change sides, but not slide.
            reach = reach.normalize_or_zero() * projection.pixel_size(position);
        }
        let hint = side.map_or(Hint::Beside(reach), |side| Hint::Flank { reach, side });
        let placement = Placement { turn, ..anchor.placement };
        Cow::Owned(Anchor { position, hint, placement, ..anchor.clone() })
    }

    /// The point, half the straight stretch that it is on, and the side for the label if it has one.
    pub fn place(&self, anchor: &Anchor) -> Option<(Vec3, Vec3, Option<Vec3>)> {
        let along = anchor.placement.along;
        match anchor.hint {
            Hint::Beside(reach) if along.is_none() => return Some((anchor.position, reach, None)),
            Hint::Flank { reach, side } => {
                let position = anchor.position + reach * (2.0 * along.unwrap_or(0.5) - 1.0);
                return Some((position, reach, Some(side)));
            }
            _ => {}
        }
        let wires = self.of(anchor)?;
        let spans =
            || wires.iter().flat_map(|wire| wire.points.windows(2)).filter(|s| s[0] != s[1]);
        let length = |span: &[Vec3]| span[0].distance(span[1]);
        let middle = |span: &[Vec3]| span[0].midpoint(span[1]);
        let total: f64 = spans().map(length).sum();
        let is_at_tip = self.is_at_tip(anchor);
        let (span, position) = match along.or(is_at_tip.then_some(0.5)) {
            Some(share) => {
                let mut left = share * total;
                let passes = |span: &&[Vec3]| {
                    left -= length(span);
                    left <= 0.0
                };
                let span = spans().find(passes).or_else(|| spans().next_back())?;
                (span, span[1].move_towards(span[0], (-left).max(0.0)))
            }
            None => {
                let away = |span: &[Vec3]| middle(span).distance(anchor.position);
                spans()
                    .min_by(|a, b| away(a).total_cmp(&away(b)))
                    .map(|span| (span, middle(span)))?
            }
        };
        // A circle or an arc keeps its label outside.
        let is_round = matches!(anchor.hint, Hint::Beyond(_) | Hint::Center) && !is_at_tip;
        let center = spans().map(|span| middle(span) * (length(span) / total)).sum::<Vec3>();
        let reach = (span[1] - span[0]) / 2.0;
        Some((position, reach, is_round.then(|| (position - center).reject_from(reach))))
    }

    pub fn is_at_tip(&self, anchor: &Anchor) -> bool {
        self.of(anchor).into_iter().flatten().any(|wire| {
            let ends = [wire.points.first(), wire.points.last()];
            ends.into_iter().zip(wire.heads).any(|end| end == (Some(&anchor.position), true))
        })
    }

    /// Those of the shape that an anchor labels.
    pub fn of(&self, anchor: &Anchor) -> Option<&[&'a Wire]> {
        let by_order = self.by_order.get_or_init(|| {
            let order = |part| self.model.part(part).order;
            let labelled = self.model.anchors.iter().map(|anchor| (order(anchor.part), Vec::new()));
            let mut by_order: FxHashMap<_, _> = labelled.collect();
            for wire in &self.model.wires {
                by_order.entry(order(wire.part)).and_modify(|wires| wires.push(wire));
            }
            by_order
        });
        by_order.get(&self.model.part(anchor.part).order).map(Vec::as_slice)
    }
}
