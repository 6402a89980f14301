//! Paths for formats that know only lines and cubics.

use crate::base::geometry::{Path, Segment, Vec2, arc_as_cubics, quad_as_cubic};

#[derive(Clone, Copy)]
pub enum Step {
    Move(Vec2),
    Line(Vec2),
    /// All four points, the first being the current one.
    Cubic([Vec2; 4]),
    /// With the start of the subpath.
    Close(Vec2),
}

pub fn for_each_step(path: &Path, mut visit: impl FnMut(Step)) {
    let (mut start, mut from) = (Vec2::ZERO, Vec2::ZERO);
    for &segment in &path.segments {
        from = match segment {
            Segment::Move(to) => {
                start = to;
                visit(Step::Move(to));
                to
            }
            Segment::Line(to) => {
                visit(Step::Line(to));
                to
            }
            Segment::Quad(control, to) => {
                visit(Step::Cubic(quad_as_cubic(from, control, to)));
                to
            }
            Segment::Cubic(a, b, to) => {
                visit(Step::Cubic([from, a, b, to]));
                to
            }
            Segment::Arc { radius, large, clockwise, to } => {
                arc_as_cubics(from, radius, large, clockwise, to)
                    .map(Step::Cubic)
                    .for_each(&mut visit);
                to
            }
            Segment::Close => {
                visit(Step::Close(start));
                start
            }
        };
    }
}

/// A dash pattern of even length, or none if it is too fine to tell from a solid line.
pub fn visible_dashes(dash: &[f64]) -> Vec<f64> {
    match dash.iter().sum::<f64>() < 0.1 {
        true => Vec::new(),
        false => dash.repeat(1 + dash.len() % 2),
    }
}
