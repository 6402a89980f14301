//! The `grid` statement.

use super::axes::{multiples, round_step};
use super::stage::{Stage, add_wire, check_count, check_range, ends};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec3};
use crate::model::{Course, Hint, Look, Model};
use crate::scene::{Axis, Interval, Style};

type Ranges = [(Axis, Interval); 2];

pub fn bounds(ranges: &Ranges) -> Bounds {
    let mut bounds = Bounds::of([Vec3::ZERO]);
    for &(axis, range) in ranges {
        (bounds.min[axis as usize], bounds.max[axis as usize]) = ends(range);
    }
    bounds
}

/// Lines at the multiples of the step, and round the edge.
pub fn add(
    ranges: &Ranges,
    step: Option<f64>,
    stage: &Stage,
    model: &mut Model,
) -> Result<(), Fault> {
    ranges.iter().try_for_each(|&(_, range)| check_range(range))?;
    let bounds = bounds(ranges);
    let part = stage.add_part(look(stage), model);
    for (axis, range) in ranges.map(|(axis, range)| (axis as usize, range)) {
        let (low, high) = ends(range);
        let stretched = stage.context.plot.stretched;
        let span = if stretched { high - low } else { bounds.size().max_element() };
        let step = step.unwrap_or_else(|| default_step(span));
        check_count(2.0 * (high - low) / step, "use a larger `step`")?;
        let margin = step.min(high - low) * 1e-6;
        let inner =
            multiples(step, low, high).filter(|&at| at > low + margin && at < high - margin);
        for value in [low].into_iter().chain(inner).chain([high]) {
            let line = [bounds.min, bounds.max].map(|mut end| {
                end[axis] = value;
                stage.place(end)
            });
            add_wire(part, line.to_vec(), Course::Straight, model);
        }
    }
    let outward = stage.to_world.transform_vector3(bounds.size()).normalize_or_zero();
    stage.add_label(part, stage.place(bounds.max), Hint::Beyond(outward), model);
    Ok(())
}

/// Unit squares, where that makes a sensible number of them.
fn default_step(span: f64) -> f64 {
    if (2.0..=24.0).contains(&span) { 1.0 } else { round_step(span / 10.0) }
}

/// A grid is a backdrop, so it is thin and grey unless the author says otherwise.
fn look(stage: &Stage) -> Look {
    let (style, palette) = (&stage.shape.style, stage.context.palette);
    let mut look = stage.line_look();
    if let Some(pen) = &mut look.pen {
        pen.width = style.width.unwrap_or(Style::THIN);
        if style.color.is_none() && style.stroke.is_none() {
            pen.paint = palette.background.mix(palette.ink, 0.35);
        }
    }
    look
}
