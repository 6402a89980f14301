//! `grid`.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::base::round_numbers::{multiples, round_step};
use crate::model::{Course, Hint, Look};
use crate::scene::Style;
use crate::scene::kind::Grid;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Instance, Traits, check_count};

/// A line this share of a step from the edge is the edge, but for rounding.
const ON_EDGE: f64 = 1e-6;

impl Drawable for Grid {
    fn bounds(&self, transform: &Affine) -> Bounds {
        own_bounds(self).transformed(transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    /// Lines at the multiples of the step, and round the edge.
    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Self { ranges, step } = *self;
        ranges.iter().try_for_each(|&(_, range)| range.check_length())?;
        let bounds = own_bounds(self);
        builder.use_look(look(builder));
        for (axis, range) in ranges.map(|(axis, range)| (axis as usize, range)) {
            let (low, high) = range.ends();
            let stretched = !builder.context.plot.map.keeps_proportions();
            let span = if stretched { high - low } else { bounds.size().max_element() };
            let step = step.unwrap_or_else(|| default_step(span));
            check_count(2.0 * (high - low) / step, "use a larger `step`")?;
            let margin = step.min(high - low) * ON_EDGE;
            let inner =
                multiples(step, low, high).filter(|&at| at > low + margin && at < high - margin);
            for value in [low].into_iter().chain(inner).chain([high]) {
                let line = [bounds.min, bounds.max].map(|mut end| {
                    end[axis] = value;
                    end
                });
                builder.wire(line.to_vec(), Course::Straight);
            }
        }
        builder.label(|| (bounds.max, Hint::Beyond(bounds.size())));
        Ok(())
    }
}

fn own_bounds(grid: &Grid) -> Bounds {
    let mut bounds = Bounds::of([Vec3::ZERO]);
    for (axis, range) in grid.ranges {
        (bounds.min[axis as usize], bounds.max[axis as usize]) = range.ends();
    }
    bounds
}

/// Unit squares, where that makes a sensible number of them.
fn default_step(span: f64) -> f64 {
    if (2.0..=24.0).contains(&span) { 1.0 } else { round_step(span / 10.0) }
}

/// A grid is a backdrop, so it is thin and grey unless the author says otherwise.
fn look(instance: &Instance) -> Look {
    let (style, palette) = (instance.style(), instance.context.palette);
    let mut look = Look { recedes: true, ..instance.line_look() };
    if let Some(pen) = &mut look.pen {
        pen.width = style.width.unwrap_or(Style::THIN);
        if style.color.is_none() && style.stroke.is_none() {
            pen.paint = palette.background.mix(palette.ink, 0.35);
        }
    }
    look
}
