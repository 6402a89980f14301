//! The pen for each part and visibility, with equal pens shared so that their strokes can be too.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::drawing::{Cap, Paint, Pen};
use crate::model::{Look, Model, PartId, dash_pattern};
use crate::scene::{Dash, Group, Hidden};
use crate::visibility::Visibility;

/// Hidden lines are thinner than seen ones, as a draughtsman's are: by these shares, but not so
/// thin that they vanish in print.
const HIDDEN_DASH_WIDTH: f64 = 0.62;
const HIDDEN_DOT_WIDTH: f64 = 0.7;

pub struct SharedPen {
    pub pen: Pen,
    pub group: Option<Arc<Group>>,
    /// Whether the dashes are a built-in pattern, which may stretch to suit each line.
    pub elastic: bool,
    pub is_shading: bool,
    /// Where depth does not say otherwise, pens are used in this order: hidden lines, hairlines, and the rest by their first statement.
    turn: (bool, bool, u32),
}

type Key = (Paint, Cap, Vec<u64>, Option<Arc<Group>>, bool);

#[derive(Default)]
pub struct Pens {
    pub shared: Vec<SharedPen>,
    by_value: FxHashMap<Key, u32>,
    by_look: FxHashMap<(usize, bool), Option<u32>>,
}

impl Pens {
    pub fn find(&mut self, model: &Model, part: PartId, visibility: Visibility) -> Option<u32> {
        let part = model.part(part);
        let look = &part.look;
        let muted = match look.hidden {
            Hidden::None | Hidden::Solid => false,
            Hidden::Faint => visibility == Visibility::Hidden,
            Hidden::Dashed | Hidden::Dotted => visibility != Visibility::Clear,
        };
        let id = (*self.by_look.entry((Arc::as_ptr(look).addr(), muted)).or_insert_with(|| {
            let pen = if muted { muted_pen(look)? } else { look.pen.clone()? };
            let numbers =
                [pen.width, pen.opacity].iter().chain(&pen.dash).map(|n| n.to_bits()).collect();
            let (group, is_shading) = (look.group.clone(), look.is_shading);
            let id = self.by_value.entry((pen.paint, pen.cap, numbers, group.clone(), is_shading));
            Some(*id.or_insert_with(|| {
                let built_in = |dash| dash_pattern(&dash, pen.width).0 == pen.dash;
                let elastic = [Dash::Dashed, Dash::Dotted, Dash::Chain].into_iter().any(built_in);
                let turn = (!muted, pen.width >= 1.0, part.order);
                self.shared.push(SharedPen { pen, group, elastic, is_shading, turn });
                self.shared.len() as u32 - 1
            }))
        }))?;
        let turn = &mut self.shared[id as usize].turn;
        *turn = (turn.0 || !muted, turn.1, turn.2.min(part.order));
        Some(id)
    }

    /// For each pen, its place in the order in which they are used.
    pub fn turns(&self) -> Vec<u32> {
        let mut ids: Vec<usize> = (0..self.shared.len()).collect();
        ids.sort_by_key(|&id| {
            let SharedPen { turn: (is_plain, is_wide, order), ref pen, .. } = self.shared[id];
            // Hidden lines go by colour, so that the order of the statements cannot show.
            (is_plain, is_wide, (!is_plain).then_some(pen.paint), order)
        });
        let mut turns = vec![0; ids.len()];
        ids.into_iter().zip(0..).for_each(|(id, turn)| turns[id] = turn);
        turns
    }

    /// Whether the pen only draws the dashes or dots of lines that are behind something.
    pub fn is_hidden_dashes(&self, id: u32) -> bool {
        !self.shared[id as usize].turn.0 && !self.pen(id).dash.is_empty()
    }

    pub fn pen(&self, id: u32) -> &Pen {
        &self.shared[id as usize].pen
    }
}

pub const FAINT: f64 = 0.3;

fn muted_pen(look: &Look) -> Option<Pen> {
    let pen = look.pen.clone()?;
    let (dash, width) = match look.hidden {
        Hidden::Dashed => (Dash::Dashed, (HIDDEN_DASH_WIDTH * pen.width).max(0.6)),
        Hidden::Dotted => (Dash::Dotted, (HIDDEN_DOT_WIDTH * pen.width).max(1.0)),
        _ => return Some(Pen { opacity: pen.opacity * FAINT, ..pen }),
    };
    let width = (width.min(pen.width) * 100.0).round().max(1.0) / 100.0;
    let (dash, cap) = dash_pattern(&dash, width);
    Some(Pen { width, dash, cap, ..pen })
}
