//! `axes` and `axes box`. They size themselves from all else, so layout draws them afterwards.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::scene::Axes;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Axes {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_points(&stated_ends(self), transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, _: &mut ShapeBuilder) -> Result<(), Fault> {
        Ok(())
    }
}

/// The points that axes are sure to reach, whatever the content.
fn stated_ends(axes: &Axes) -> Vec<Vec3> {
    if axes.boxed {
        let [Some(x), Some(y), Some(z)] = axes.each.each_ref().map(|axis| axis.range) else {
            return Vec::new();
        };
        let ends = [Vec3::new(x.start, y.start, z.start), Vec3::new(x.end, y.end, z.end)];
        return Bounds::of(ends).corners().to_vec();
    }
    // An axis that does not pass through the origin crosses the others at its start.
    let origin = axes
        .each
        .each_ref()
        .map(|axis| axis.range.map_or(0.0, |range| axis.crossing(range.start, range.end)));
    let spans = (0..3).filter_map(|axis| {
        let (low, high) = axes.stated_ends(axis)?;
        Some([low, high].map(|end| {
            let mut point = Vec3::from_array(origin);
            point[axis] = end;
            point
        }))
    });
    let is_known = axes.each.iter().all(|axis| axis.is_plain() || axis.range.is_some());
    spans.flatten().filter(|_| is_known).collect()
}
