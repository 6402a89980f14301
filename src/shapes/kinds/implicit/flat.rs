//! The curve of an equation, and the face of inequalities.

use std::sync::Arc;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;

use super::Stage;
use super::field::{Field, Metric};
use super::trace::{Tracer, trimmed};
use crate::base::Fault;
use crate::base::geometry::{Vec2, Vec3};
use crate::base::triangles::polygon::{check_corners, fill};
use crate::model::{Body, Course, Hint, Look, Patch, Wire};
use crate::scene::kind::Curve;
use crate::scene::{Interval, Kind, Level, Logic, Shape, Values};
use crate::shapes::build::face::FlatFace;
use crate::shapes::build::{ShapeBuilder, TintedLines};
use crate::shapes::kinds::curve::label_place;
use crate::shapes::sampling::markings::{Markings, is_speck};
use crate::shapes::sampling::mesh::SampledMesh;
use crate::shapes::{Instance, drawable};

/// Anticlockwise round what they hold, and clockwise round its holes.
type Outlines = Vec<Vec<[f64; 2]>>;

/// A line that takes its colours from a formula has a point every this many pixels.
const TINT_STEP: f64 = 2.0;
/// How far a tube's centre line is sought from the polyline, and the first step as a share of that.
const TUBE_REACH: f64 = 2e-3;
const TUBE_STEP: f64 = 0.03;

fn tracer<'a>(level: &'a Level, stage: &Stage<'a>) -> Tracer<'a> {
    let metric = Metric::new(&stage.to_world, stage.pixel);
    Tracer { draft: stage.shape.draft(level), field: stage.shape.field(level), metric }
}

pub fn add_curve(level: &Level, stage: &Stage, builder: &mut ShapeBuilder) -> Result<(), Fault> {
    let (shape, tracer) = (stage.shape, tracer(level, stage));
    let lines = tracer.zeros().into_iter().flat_map(|line| trimmed(&line, &shape.condition));
    let place = |at: &Vec3| stage.to_world.transform_point3(*at);
    let lines = lines.filter(|line| !is_speck(line.iter().map(place), builder));
    let lines: Vec<_> = lines.map(|line| tracer.thinned(&line)).collect();
    if shape.tube.is_some() {
        return add_tubes(lines, &tracer.field, stage, builder);
    }
    let (instance, model) = (&builder.instance, &mut *builder.world);
    let look = instance.path_look(shape.is_filled);
    if shape.is_filled && !lines.is_empty() {
        if lines.iter().any(|line| line.first() != line.last()) {
            return Err(Fault::new("this curve is not closed, so it has no inside to fill")
                .hint("widen its ranges, or write a `region` with `<=` in place of `==`"));
        }
        let FlatFace { positions, triangles, .. } = face(outlines(&lines, FillRule::EvenOdd))?;
        let part =
            model.add_part(instance.shape, Look { pen: look.pen.clone(), ..instance.solid_look() });
        let patch = Patch::new(part, positions.iter().map(place).collect(), triangles);
        model.add_body(Body { patches: vec![patch], ..Body::default() });
    }
    let pieces: Vec<Vec<Vec3>> = lines.iter().map(|it| it.iter().map(place).collect()).collect();
    let tinted = shape.value.as_ref().zip(TintedLines::new(instance, look.clone()));
    let part = model.add_part(instance.shape, look);
    if let Some((position, hint)) = label_place(&pieces, shape.heads.ends[1]) {
        model.add_anchors(instance.label(part, position, hint));
    }
    if let Some((value_at, mut tinted)) = tinted {
        for line in &lines {
            let steps = line.array_windows().flat_map(|&[from, to]| {
                let count = ((tracer.metric.to_pixels * (to - from)).length() / TINT_STEP).ceil();
                (1..=count as u16)
                    .map(move |step| from.lerp(to, f64::from(step) / count.min(u16::MAX.into())))
            });
            let tint = |at: Vec3| (place(&at), instance.context.plot.bounded_place(value_at(at)));
            let line: Vec<_> = line[..1].iter().copied().chain(steps).map(tint).collect();
            tinted.add(&line, Course::OnFacets, shape.heads, model)?;
        }
        return Ok(());
    }
    for points in pieces {
        model.add_arrow(Wire::arrow(part, points, Course::OnFacets, shape.heads));
    }
    Ok(())
}

/// Each line becomes a parametric curve, which is drawn as any other is.
fn add_tubes(
    lines: Vec<Vec<Vec3>>,
    field: &Field,
    &Stage { shape, .. }: &Stage,
    builder: &mut ShapeBuilder,
) -> Result<(), Fault> {
    let (whole, from_unit) = (builder.instance.shape, shape.from_unit);
    let (mut label, range) = (whole.label.clone(), Interval { start: 0.0, end: 1.0 });
    for line in lines {
        let path = Arc::new(path_along(line, field.clone()));
        let values = shape.value.clone().map(|value_at| {
            let path = path.clone();
            let at = Arc::new(move |at: Vec2| value_at(path(at.x)));
            Values::Formula { at, ranges: [range, Interval { start: 0.0, end: 0.0 }].into() }
        });
        let at = Arc::new(move |t| from_unit.transform_point3(path(t)));
        let curve = Curve {
            at,
            range,
            knots: None,
            tube: shape.tube,
            is_filled: false,
            heads: shape.heads,
        };
        let (kind, values) = (Kind::Curve(curve.into()), values.or(whole.values.clone()));
        let tube = Shape { kind, values, label: label.take(), ..whole.clone() };
        drawable(&tube.kind).build(&mut ShapeBuilder::new(&tube, builder.world))?;
    }
    Ok(())
}

/// The zeros beside a polyline, by the share of its length.
fn path_along(line: Vec<Vec3>, field: Field) -> impl Fn(f64) -> Vec3 + Send + Sync {
    let mut lengths = vec![0.0];
    line.array_windows()
        .for_each(|[a, b]| lengths.push(lengths[lengths.len() - 1] + a.distance(*b)));
    move |share| {
        let length = share * lengths[line.len() - 1];
        let next = lengths.partition_point(|&it| it < length).clamp(1, line.len() - 1);
        let [from, to] = [line[next - 1], line[next]];
        let near = from.lerp(to, (length - lengths[next - 1]) / from.distance(to));
        let outward = field.gradient(near, field.value(near)).try_normalize();
        outward
            .and_then(|it| field.place_of_meeting(near, it * TUBE_REACH, TUBE_STEP))
            .unwrap_or(near)
    }
}

pub fn add_region(stage: &Stage, builder: &mut ShapeBuilder) -> Result<(), Fault> {
    let outlines = inside(&stage.shape.condition.logic, stage);
    if outlines.is_empty() {
        return Ok(());
    }
    let face = face(outlines)?;
    let mut mesh = SampledMesh { triangles: face.triangles.clone(), ..SampledMesh::default() };
    face.positions.iter().for_each(|&at| _ = mesh.add_vertex(at, Vec3::Z, at.truncate(), true));
    mesh.transform(&stage.to_world);
    // The centre of the box round a crescent is not on it.
    let unlabelled = Shape { label: None, ..builder.instance.shape.clone() };
    let instance = Instance { shape: &unlabelled, ..builder.instance };
    stage.add_mesh(mesh, &Markings::default(), &instance, builder.world)?;
    builder.label(|| (stage.shape.from_unit.transform_point3(face.center()), Hint::Center));
    Ok(())
}

fn inside(logic: &Logic, stage: &Stage) -> Outlines {
    let (parts, rule) = match logic {
        Logic::Inside(level) => {
            let rings = tracer(&stage.shape.condition.levels[*level], stage).rings();
            return outlines(&rings, FillRule::NonZero);
        }
        Logic::All(parts) => (parts, OverlayRule::Intersect),
        Logic::Any(parts) => (parts, OverlayRule::Union),
    };
    let combine = |a: Outlines, b: Outlines| a.overlay(&b, rule, FillRule::NonZero).concat();
    parts.iter().map(|part| inside(part, stage)).reduce(combine).unwrap_or_default()
}

fn outlines(rings: &[Vec<Vec3>], rule: FillRule) -> Outlines {
    let flat = |ring: &Vec<Vec3>| ring[1..].iter().map(|at| [at.x, at.y]).collect();
    Outlines::from_iter(rings.iter().map(flat)).simplify_shape(rule).concat()
}

fn face(outlines: Outlines) -> Result<FlatFace, Fault> {
    let positions: Vec<_> = outlines.iter().flatten().map(|&[x, y]| Vec3::new(x, y, 0.0)).collect();
    check_corners(positions.len())?;
    let mut numbers = 0..;
    let rings: Vec<Vec<u32>> =
        outlines.iter().map(|it| numbers.by_ref().take(it.len()).collect()).collect();
    let mut triangles = Vec::new();
    fill(&positions, &rings, Vec3::Z, &mut triangles);
    Ok(FlatFace { positions, rings, triangles, normal: Vec3::Z, crossed: false })
}
