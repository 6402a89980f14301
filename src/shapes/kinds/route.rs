//! Lines that are more than polylines: smooth, bent, solid or marked with ticks.

use std::sync::Arc;

use super::curve::add_curve;
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Spline, State, Vec2, Vec3, sin_cos};
use crate::model::{Course, Look};
use crate::scene::kind::{Curve, Line};
use crate::scene::marks::Route;
use crate::scene::{Dash, Interval, Kind, Shape, Style, Values};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Instance, bounds};

/// Cubics that each follow this share of an arc are within a millionth of its radius.
const PIECES_OF_AN_ARC: usize = 24;
/// An arc stays in the plane of its ends if that faces the eye by at least this cosine.
const LEAST_FACING: f64 = 0.25;
/// In pixels: how far a tick reaches to each side of a hairline, and the room between two.
const TICK_REACH: f64 = 4.5;
const TICK_GAP: f64 = 2.6;
/// A tick stands this many times its reach toward the eye, so that the face that its line lies in
/// does not hide half of it.
const TICK_LIFT: f64 = 3.0;

/// The line's points without repeats, and the index that each had.
fn stops(line: &Line) -> (Vec<Vec3>, Vec<usize>) {
    let indices = (0..line.points.len()).chain(line.closed.then_some(0));
    let mut stops: Vec<_> = indices.map(|at| (line.points[at], at)).collect();
    stops.dedup_by_key(|stop| stop.0);
    stops.into_iter().unzip()
}

/// The way through `stops` that needs no view, at 0, 1, 2 …
fn spline(line: &Line, stops: &[Vec3]) -> Spline {
    match line.form.route {
        Route::Smooth => Spline::smooth(stops, line.closed),
        _ => Spline::straight(stops),
    }
}

/// A bend is left out, since it depends on the view.
pub fn bounds(line: &Line, transform: &Affine) -> Bounds {
    match stops(line).0 {
        stops if stops.len() < 2 => bounds::of_points(&stops, transform),
        stops => {
            Curve { tube: line.form.tube, ..Curve::along(spline(line, &stops)) }.bounds(transform)
        }
    }
}

/// Adds a line that is not straight, or is a tube, as a curve. False if it has no length.
pub fn add_route(line: &Line, builder: &mut ShapeBuilder) -> Result<bool, Fault> {
    let (stops, indices) = stops(line);
    if stops.len() < 2 {
        return Ok(false);
    }
    let spline = match line.form.route {
        Route::Bent(angle) => {
            builder.world.check_room(PIECES_OF_AN_ARC * stops.len())?;
            arcs(&stops, angle, builder)
        }
        _ => spline(line, &stops),
    };
    let Line { is_filled, heads, .. } = *line;
    let curve = Curve { tube: line.form.tube, is_filled, heads, ..Curve::along(spline) };
    let values = match &builder.shape.values {
        Some(Values::AtPoints(values)) => {
            let lifted: Vec<_> = indices.iter().map(|&at| Vec3::X * values[at]).collect();
            let (values, none) = (Spline::straight(&lifted), Interval { start: 0.0, end: 0.0 });
            let at = Arc::new(move |place: Vec2| values.at(place.x).x);
            Some(Values::Formula { at, ranges: [curve.range, none].into() })
        }
        other => other.clone(),
    };
    let kind = Kind::Curve(Box::new(curve.clone()));
    let shape = Shape { kind, values, ..builder.shape.clone() };
    add_curve(&curve, heads.ends == [false, true], &mut ShapeBuilder::new(&shape, builder.world))?;

    let sides = if line.form.route == Route::Smooth { 1 } else { stops.len() - 1 };
    let middle = |side: usize| {
        let around = [0.499, 0.501, 0.5].map(|share| (side as f64 + share) / sides as f64);
        let [before, after, middle] = around.map(|share| (curve.at)(curve.range.at(share)));
        (middle, after - before)
    };
    add_ticks(line, (0..sides).map(middle), builder)?;
    Ok(true)
}

/// Arcs through `stops`, at 0, 1, 2 …, that are circular on the canvas.
fn arcs(stops: &[Vec3], angle: f64, instance: &Instance) -> Spline {
    let from_world = instance.to_world.inverse();
    let mut states = Vec::new();
    for (side, &[from, to]) in stops.array_windows().enumerate() {
        let arc = SeenArc::new([from, to], angle, instance);
        let at = |share: f64| match &arc {
            Some(arc) => from_world.transform_point3(arc.at(share, instance)),
            None => from.lerp(to, share),
        };
        states.extend((0..=PIECES_OF_AN_ARC).map(|step| {
            const NUDGE: f64 = 1e-4;
            let share = step as f64 / PIECES_OF_AN_ARC as f64;
            let point = match step {
                0 => from,
                PIECES_OF_AN_ARC => to,
                _ => at(share),
            };
            let velocity = (at(share + NUDGE) - at(share - NUDGE)) / (2.0 * NUDGE);
            State { time: side as f64 + share, point, velocity }
        }));
    }
    Spline::hermite(&states)
}

struct SeenArc {
    /// In the world, and on the canvas.
    ends: [Vec3; 2],
    pixels: [Vec2; 2],
    angle: f64,
    /// The normal of a plane that it stays in. Otherwise it leaves its chord square to the view.
    normal: Option<Vec3>,
}

impl SeenArc {
    /// `None` if an end is behind the eye.
    fn new([from, to]: [Vec3; 2], angle: f64, instance: &Instance) -> Option<Self> {
        let (ends, projection) =
            ([from, to].map(|it| instance.place(it)), instance.context.projection);
        let pixels = [projection.pixel(ends[0])?, projection.pixel(ends[1])?];
        let arc = Self { ends, pixels, angle, normal: None };
        // An arrow that is drawn on a level face should not dip beneath it.
        let linear = instance.to_world.matrix3;
        let normal = linear.x_axis.cross(linear.y_axis).normalize_or_zero();
        let facing = |point: Vec3| projection.camera.toward_eye(point).dot(normal);
        let side = facing(ends[0]).signum();
        let faces_eye = (0..=PIECES_OF_AN_ARC).all(|step| {
            side * facing(arc.at(step as f64 / PIECES_OF_AN_ARC as f64, instance)) > LEAST_FACING
        });
        Some(Self { normal: (from.z == to.z && faces_eye).then_some(normal), ..arc })
    }

    fn at(&self, share: f64, instance: &Instance) -> Vec3 {
        let ([start, end], projection) = (self.pixels, instance.context.projection);
        // The chord to this point, from the whole one. The canvas has y down.
        let (sin, cos) = sin_cos(-self.angle * (1.0 - share));
        let length = libm::sin(self.angle * share) / libm::sin(self.angle);
        let pixel = start + Vec2::new(cos, sin).rotate(end - start) * length;
        let base = self.ends[0].lerp(self.ends[1], share);
        let point = base + instance.in_world(base, pixel - projection.pixel(base).unwrap_or(pixel));
        self.normal.map_or(point, |normal| {
            let ray = projection.camera.toward_eye(point);
            point + ray * ((base - point).dot(normal) / ray.dot(normal))
        })
    }
}

/// Adds a line's ticks at each place, which is a point and the line's direction there.
pub fn add_ticks(
    line: &Line,
    places: impl ExactSizeIterator<Item = (Vec3, Vec3)>,
    builder: &mut ShapeBuilder,
) -> Result<(), Fault> {
    let count = line.form.marks;
    if count == 0 {
        return Ok(());
    }
    builder.world.check_room(places.len() * count as usize)?;
    let (projection, style) = (builder.context.projection, builder.instance.style());
    let width = style.width.unwrap_or(Style::LINE_WIDTH);
    let tick_width = width.min(Style::LINE_WIDTH.midpoint(width));
    let opacity = style.opacity.filter(|_| !line.is_filled);
    let style = Style {
        dash: Some(Dash::Solid),
        width: Some(tick_width),
        gap: None,
        opacity,
        ..style.into_owned()
    };
    builder.use_look(Look::of_line(&style, builder.context.palette));
    let (part, reach) = (builder.part(), TICK_REACH + width / 2.0);
    for (point, direction) in places {
        let (mut point, direction) = (builder.place(point), builder.place_vector(direction));
        let Some(along) = builder.on_canvas(point, direction).try_normalize() else { continue };
        if !projection.camera.is_flat {
            let lift = TICK_LIFT * reach * projection.pixel_size(point);
            point += projection.camera.toward_eye(point) * lift;
        }
        for nth in 0..count {
            let shift = (f64::from(nth) - f64::from(count - 1) / 2.0) * (TICK_GAP + tick_width);
            let end =
                |side: f64| point + builder.in_world(point, along * shift + along.perp() * side);
            let ends = vec![end(-reach), end(reach)];
            builder.world.add_wire(part, ends, Course::Straight);
        }
    }
    Ok(())
}
