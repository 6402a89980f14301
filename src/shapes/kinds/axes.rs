//! `axes` and `axes box`. They size themselves from all else, so layout draws them afterwards.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::scene::kind::Axes;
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
        let [Some(x), Some(y), Some(z)] = axes.ranges else { return Vec::new() };
        let ends = [Vec3::new(x.start, y.start, z.start), Vec3::new(x.end, y.end, z.end)];
        return Bounds::of(ends).corners().to_vec();
    }
    let spans = axes.ranges.iter().zip(Vec3::AXES).filter_map(|(range, axis)| {
        let ends = range.map(|range| [range.start, range.end]).or(axes.length.map(|to| [0.0, to]));
        Some(ends?.map(|end| axis * end))
    });
    spans.flatten().collect()
}
