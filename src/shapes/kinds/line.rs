//! `line` and `arrow`.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::model::{Course, Dot, Hint};
use crate::scene::Values;
use crate::scene::kind::Line;
use crate::shapes::build::{ShapeBuilder, TintedLines, fill_loop};
use crate::shapes::{Drawable, Instance, Traits, bounds};

impl Drawable for Line {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_points(&self.points, transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Self { ref points, closed, heads, is_filled } = *self;
        let mut path = [points, &points[..usize::from(closed)]].concat();
        path.dedup();
        if is_filled {
            let corners: Vec<_> = points.iter().map(|&point| builder.place(point)).collect();
            fill_loop(&corners, &builder.instance, builder.world)?;
            builder.use_look(builder.path_look(true));
        }
        if let (Some(Values::AtPoints(values)), [_, _, ..]) =
            (&builder.instance.shape.values, &path[..])
            && let Some(lines) = TintedLines::new(&builder.instance, builder.path_look(is_filled))
        {
            builder.label(|| label_place(&path, heads.ends));
            return add_tinted(self, values, lines, builder);
        }
        if has_markers(builder) {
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

fn has_markers(instance: &Instance) -> bool {
    instance.shape.style.marker.flatten().is_some()
}

fn add_tinted(
    line: &Line,
    values: &[f64],
    mut lines: TintedLines,
    builder: &mut ShapeBuilder,
) -> Result<(), Fault> {
    let (instance, model) = (&builder.instance, &mut *builder.world);
    let tinted =
        |(&point, &value)| (instance.place(point), instance.context.plot.bounded_place(value));
    let mut path: Vec<_> = line.points.iter().zip(values).map(tinted).collect();
    for &(position, place) in path.iter().filter(|_| has_markers(instance)) {
        let part = lines.part(place, model);
        model.add_dot(Dot { part, position });
    }
    path.extend_from_within(..usize::from(line.closed));
    lines.add(&path, Course::Straight, line.heads, model)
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
