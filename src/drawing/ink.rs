//! Measuring and moving marks.

use super::Mark;
use crate::base::geometry::{Path, Rect, Vec2};

/// Curves are measured to within this many pixels.
const TOLERANCE: f64 = 0.05;

impl Mark {
    /// The box round all of its ink.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Area(area) => {
                area.fills.iter().map(|fill| path_bounds(&fill.path)).fold(Rect::EMPTY, Rect::union)
            }
            Self::Stroke(stroke) => path_bounds(&stroke.path).grown(stroke.pen.width / 2.0),
            Self::Dots(dots) => Rect::of(dots.centers.iter().copied()).grown(dots.diameter / 2.0),
            Self::Label(label) => label.bounds,
        }
    }

    pub fn translate(&mut self, by: Vec2) {
        match self {
            Self::Area(area) => area.fills.iter_mut().for_each(|fill| fill.path.translate(by)),
            Self::Stroke(stroke) => stroke.path.translate(by),
            Self::Dots(dots) => dots.centers.iter_mut().for_each(|center| *center += by),
            Self::Label(label) => label.translate(by),
        }
    }
}

fn path_bounds(path: &Path) -> Rect {
    let mut bounds = Rect::EMPTY;
    path.flatten(TOLERANCE, |points, _| bounds = bounds.union(Rect::of(points.iter().copied())));
    bounds
}
