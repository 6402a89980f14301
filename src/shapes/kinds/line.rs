//! `line` and `arrow`.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::model::{Course, Hint};
use crate::scene::kind::Line;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Line {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_points(&self.points, transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Self { ref points, closed, heads } = *self;
        let mut path = [points, &points[..usize::from(closed)]].concat();
        path.dedup();
        if builder.shape.style.marker.flatten().is_some() {
            points.iter().for_each(|&point| builder.dot(point));
        }
        // A vector field has arrows of no length, and they are no mistake.
        if let [only] = path[..] {
            builder.label(|| (only, Hint::Around));
            path.push(only);
            builder.wire(path, Course::Straight);
            return Ok(());
        }
        builder.label(|| label_place(&path, heads.ends));
        builder.arrow(path, Course::Straight, heads);
        Ok(())
    }
}

/// Past the tip of an arrow with one head, otherwise half way along.
fn label_place(path: &[Vec3], heads: [bool; 2]) -> (Vec3, Hint) {
    if let ([false, true], &[.., before, tip]) | ([true, false], &[tip, before, ..]) = (heads, path)
    {
        return (tip, Hint::Beyond(tip - before));
    }
    let length = |pair: &[Vec3]| pair[0].distance(pair[1]);
    let mut left = path.windows(2).map(length).sum::<f64>() / 2.0;
    let mut middle = &path[..2];
    for pair in path.windows(2) {
        middle = pair;
        if left <= length(pair) {
            break;
        }
        left -= length(pair);
    }
    (middle[0].midpoint(middle[1]), Hint::Beside((middle[1] - middle[0]) / 2.0))
}
