//! Where a line lies over a pale fill. The pale default ink of a dark theme would be lost there, so
//! it turns black.

use std::ops::ControlFlow;

use super::inked::{Inked, Surroundings};
use crate::base::color::Color;
use crate::base::geometry::box_tree::{BoxTree, Entry, TreeBox};
use crate::base::geometry::intervals::{Stretch, holds, subtract};
use crate::base::geometry::{Vec2, convex};
use crate::drawing::{Paint, Pen};
use crate::model::{Coloring, Look, Model};
use crate::visibility::tolerance::REMNANT;
use crate::visibility::{Fragments, Projected, TracedLine, Visibility};

/// Ink is lost on a fill below this contrast, unless the fill is more translucent than this.
const LEAST_CONTRAST: f64 = 2.6;
const LEAST_OPACITY: f64 = 0.75;

pub struct Backdrop<'a> {
    fragments: &'a Fragments,
    pale: BoxTree,
}

impl<'a> Backdrop<'a> {
    /// `lines` is the model whose lines will be drawn over these faces.
    pub fn new(projected: &Projected, fragments: &'a Fragments, lines: &Model) -> Self {
        let mut entries = Vec::new();
        if may_need_backdrop(lines) {
            let mut pale_sheets = vec![None; projected.sheets.len()];
            for (id, fragment) in (0..).zip(&fragments.list) {
                let face = projected.face(fragment.face);
                if *pale_sheets[face.sheet as usize]
                    .get_or_insert_with(|| is_pale(projected.look(face)))
                {
                    entries.push(Entry { extent: flat_extent(fragments.corners(fragment)), id });
                }
            }
        }
        Self { fragments, pale: BoxTree::new(entries) }
    }

    /// Adds the line's spans to `inked`, divided where they pass onto or off a pale fill. Returns the
    /// steps taken.
    pub fn divide(&self, line: &TracedLine, look: &Look, inked: &mut Vec<Inked>) -> u64 {
        let adapts = self.pale.root().is_some() && adapts(look);
        let (mut clear, mut steps) = (Vec::new(), 0);
        for span in line.spans {
            let whole = Inked::new(line, span);
            let Inked { ends, surroundings, .. } = whole;
            if !adapts || (span.cover.visibility == Visibility::Hidden && !look.shows_hidden()) {
                inked.push(whole);
                continue;
            }
            clear.clear();
            clear.push((0.0, 1.0));
            steps += self.find_clear(ends, &mut clear);
            let (first, mut at) = (inked.len(), 0.0);
            while at < 1.0 {
                let (is_clear, until) = holds(&clear, at);
                let ends = [at, until].map(|t| ends[0].lerp(ends[1], t));
                let surroundings = Surroundings { over_pale: !is_clear, ..surroundings };
                let is_noise = |ends: [Vec2; 2]| ends[0].abs_diff_eq(ends[1], REMNANT);
                match inked[first..].last_mut() {
                    Some(last) if last.surroundings == surroundings || is_noise(ends) => {
                        last.ends[1] = ends[1]
                    }
                    Some(last) if is_noise(last.ends) => {
                        (last.ends[1], last.surroundings) = (ends[1], surroundings)
                    }
                    _ => inked.push(Inked { ends, surroundings, ..whole }),
                }
                at = until;
            }
        }
        steps
    }

    /// Whether a mark with this look turns black at a point.
    pub fn is_pale_at(&self, point: Vec2, look: &Look) -> bool {
        self.pale.root().is_some() && adapts(look) && {
            let mut clear = vec![(0.0, 1.0)];
            self.find_clear([point; 2], &mut clear);
            clear.is_empty()
        }
    }

    /// Takes from `clear` the stretches of a segment over pale fills. Returns the steps taken.
    fn find_clear(&self, ends: [Vec2; 2], clear: &mut Vec<Stretch>) -> u64 {
        let extent = flat_extent(&ends);
        self.pale.each(
            |node| node.meets(&extent),
            |id| {
                let corners = self.fragments.corners(&self.fragments.list[id as usize]);
                convex::clip_segment(corners, ends)
                    .into_iter()
                    .for_each(|over| subtract(clear, over));
                if clear.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        )
    }
}

pub fn may_need_backdrop(model: &Model) -> bool {
    let looks = || model.parts.iter().map(|part| &*part.look);
    let mut last = None;
    let is_new = |look: &&Look| last.replace(std::ptr::from_ref(*look)) != Some(*look);
    looks().any(adapts) && looks().filter(is_new).any(is_pale)
}

fn flat_extent(points: &[Vec2]) -> TreeBox {
    TreeBox::of(points.iter().map(|point| point.extend(0.0)))
}

/// Whether the look's lines are in the default ink.
fn adapts(look: &Look) -> bool {
    look.pen.as_ref().is_some_and(|pen| pen.paint == look.default_ink)
}

fn is_pale(look: &Look) -> bool {
    let Some(Coloring::Plain(fill)) = look.fill else { return false };
    look.opacity >= LEAST_OPACITY
        && look.default_ink.dark != Color::BLACK
        && look.default_ink.dark.contrast(fill.dark) < LEAST_CONTRAST
}

pub fn paint_for(pen: &Pen, over_pale: bool) -> Paint {
    if over_pale { Paint::fixed(Color::BLACK) } else { pen.paint }
}
