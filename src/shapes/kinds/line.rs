//! `line` and `arrow`.

use super::route;
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::model::{Course, Dot, Hint};
use crate::scene::Values;
use crate::scene::kind::Line;
use crate::scene::marks::Route;
use crate::shapes::build::{ShapeBuilder, TintedLines, fill_loop};
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Line {
    fn bounds(&self, transform: &Affine) -> Bounds {
        match is_polyline(self) {
            true => bounds::of_points(&self.points, transform),
            false => route::bounds(self, transform),
        }
    }

    fn traits(&self) -> Traits<'_> {
        Traits {
            keeps_proportions: self.form.tube.is_some(),
            sized_in_pixels: self.form.marks > 0,
            ..Traits::PLAIN
        }
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        if !is_polyline(self) && route::add_route(self, builder)? {
            add_markers(self, builder);
            return Ok(());
        }
        add_polyline(self, builder)?;
        let count = self.points.len();
        let middle = |side: usize| {
            let [from, to] = [side, (side + 1) % count].map(|at| self.points[at]);
            (from.midpoint(to), to - from)
        };
        route::add_ticks(self, (0..count - usize::from(!self.closed)).map(middle), builder)
    }
}

fn is_polyline(line: &Line) -> bool {
    line.form.route == Route::Straight && line.form.tube.is_none()
}

fn add_polyline(line: &Line, builder: &mut ShapeBuilder) -> Result<(), Fault> {
    let Line { ref points, closed, heads, is_filled, .. } = *line;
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
        add_markers(line, builder);
        return add_tinted(line, values, lines, builder);
    }
    add_markers(line, builder);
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

fn add_markers(line: &Line, builder: &mut ShapeBuilder) {
    if builder.shape.style.marker.flatten().is_none() || line.form.tube.is_some() {
        return;
    }
    let (instance, look) = (builder.instance, builder.path_look(line.is_filled));
    match (&instance.shape.values, TintedLines::new(&instance, look)) {
        (Some(Values::AtPoints(values)), Some(mut lines)) => {
            for (&point, &value) in line.points.iter().zip(values.iter()) {
                let part = lines.part(instance.context.plot.bounded_place(value), builder.world);
                builder.world.add_dot(Dot { part, position: instance.place(point) });
            }
        }
        _ => line.points.iter().for_each(|&point| builder.dot(point)),
    }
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
