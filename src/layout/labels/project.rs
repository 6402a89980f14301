//! Projects anchors, and what the model knows about their surroundings, onto the canvas.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::along::Lines;
use super::depth_buffer::DepthBuffer;
use super::obstacles::Obstacles;
use super::spots::{Preference, Request};
use super::{Frame, Mask, rings, tips};
use crate::base::geometry::{Rect, Vec2, Vec3};
use crate::base::{Fault, Origin, parallel};
use crate::drawing::Baseline;
use crate::layout::Shot;
use crate::model::{Anchor, Ball, Course, Hint, Model, Patch};
use crate::scene::{Hidden, Placement, Side, Turn};
use crate::text::{SetText, Typesetter, check_segments};
use crate::view::Projection;

/// Anchors farther out than this many pixels are on no canvas.
const FARTHEST: f64 = 1e9;
/// `at=` lines labels up as if each reached at least this many ems above and below its baseline.
const CAP_HEIGHT: f64 = 0.66;
const DESCENT: f64 = 0.1;

/// A label that is set, with its anchor on the canvas.
pub struct ProjectedLabel<'a> {
    pub anchor: Cow<'a, Anchor>,
    pub set: Arc<SetText>,
    pub request: Request,
    /// The way that `at=` points, or zero.
    pub outward: Vec2,
    /// The same in each frame: its statement, and how many labels that made before it.
    pub identity: (Origin, u32),
}

impl ProjectedLabel<'_> {
    pub fn into_owned(self) -> ProjectedLabel<'static> {
        let Self { anchor, set, request, outward, identity } = self;
        ProjectedLabel { anchor: Cow::Owned(anchor.into_owned()), set, request, outward, identity }
    }
}

/// The anchors that leave their natural places, where they would name the wrong thing, by index.
#[derive(Default)]
pub struct Moves(FxHashMap<usize, Anchor>);

impl Moves {
    pub fn of(model: &Model, projection: &Projection) -> Self {
        let lines = Lines::new(model);
        let mut moved = tips::moved(model, &lines, projection);
        moved.extend(rings::moved(model, &lines, projection));
        Self(moved)
    }

    /// In an animation an anchor must not jump, so only an arrow's moves, and in every frame or none.
    pub fn of_frames(shots: &[Shot], projections: &[Projection]) -> Result<Vec<Self>, Fault> {
        if let [only] = shots {
            return Ok(vec![Self::of(&*only.labelled()?, &projections[0])]);
        }
        let all =
            parallel::try_map(shots.iter().zip(projections).collect(), |(shot, projection)| {
                shot.labelled().map(|model| tips::moved(&model, &Lines::new(&model), projection))
            })?;
        let first = all.iter().take(1).flat_map(|moved| moved.keys().copied());
        let always: FxHashSet<_> =
            first.filter(|at| all.iter().all(|it| it.contains_key(at))).collect();
        let kept = |moved: FxHashMap<_, _>| moved.into_iter().filter(|it| always.contains(&it.0));
        Ok(all.into_iter().map(|moved| Self(kept(moved).collect())).collect())
    }
}

/// The labels that have ink and are in front of the eye.
pub fn labels<'a>(
    model: &'a Model,
    projection: &Projection,
    moves: &Moves,
    typesetter: &Typesetter,
) -> Result<Vec<ProjectedLabel<'a>>, Fault> {
    let (dots, lines) = (dot_radii(model), Lines::new(model));
    let (mut labels, mut made, mut segments) = (Vec::new(), FxHashMap::default(), 0);
    for (index, anchor) in model.anchors.iter().enumerate() {
        let anchor = match moves.0.get(&index) {
            Some(moved) => Cow::Owned(moved.clone()),
            None => lines.settle(anchor, projection),
        };
        let origin = model.part(anchor.part).origin;
        let identity = (origin, *made.entry(origin).and_modify(|count| *count += 1).or_insert(0));
        let em = model.look(anchor.part).font_size;
        let set = typesetter.set(&anchor.text, em, model.look(anchor.part).text_style)?;
        segments += set.outlines.segments.len();
        check_segments(segments).map_err(|fault| fault.at(anchor.text.origin))?;
        let pixel =
            projection.pixel(anchor.position).filter(|at| at.abs().max_element() < FARTHEST);
        let Some(pixel) = pixel.filter(|_| set.bounds.size().min_element() > 0.0) else { continue };
        let dot = dots.get(&key(anchor.position)).copied().unwrap_or(0.0);
        let half = set.bounds.size() / 2.0;
        let baseline = baseline(&anchor, projection);
        let mut request = Request {
            anchor: pixel,
            half,
            baseline,
            em,
            dot,
            preference: Preference::Around,
            foreign: None,
        };
        let mut outward = Vec2::ZERO;
        match anchor.placement {
            Placement { side: None, offset: None, .. } => {
                follow_hint(&mut request, &anchor, projection)
            }
            Placement { side, offset, turn, .. } => {
                let beside;
                (beside, outward) =
                    side.map(|side| to_side(side, turn, &request, set.bounds)).unwrap_or_default();
                let offset = offset.unwrap_or_default().clamp_length_max(FARTHEST);
                request.preference = Preference::Fixed(beside + offset);
            }
        }
        labels.push(ProjectedLabel { anchor, set, request, outward, identity });
    }
    Ok(labels)
}

/// Those of [`labels`] that this frame shows.
pub fn shown_labels<'a>(
    frame: &Frame<'a>,
    moves: &Moves,
    walls: Option<Rect>,
    typesetter: &Typesetter,
) -> Result<Vec<ProjectedLabel<'a>>, Fault> {
    let (model, projection) = (frame.model, frame.projection);
    let mut labels = labels(model, projection, moves, typesetter)?;
    if labels.is_empty() {
        return Ok(labels);
    }
    let parts = model.parts.iter().zip(&frame.picture.drawn);
    let drawn: FxHashSet<_> =
        parts.filter(|(_, drawn)| **drawn).map(|(part, _)| part.order).collect();
    let order = |label: &ProjectedLabel| model.part(label.anchor.part).order;
    labels.retain(|label| {
        (!label.anchor.follows_shape || drawn.contains(&order(label)))
            && walls.is_none_or(|walls| walls.grown(1.0).contains(label.request.anchor))
    });
    let mut exposure = None;
    labels.retain(|label| {
        let is_inline = label.anchor.hint == Hint::Over && label.anchor.follows_shape;
        let new = || DepthBuffer::new(model, projection, walls);
        !(is_inline
            && exposure.get_or_insert_with(new).covers(
                order(label),
                &label.request,
                label.anchor.position,
            ))
    });
    let is_on_shape = |label: &ProjectedLabel| {
        matches!(label.request.preference, Preference::Center(_)) && label.anchor.follows_shape
    };
    let named: Vec<_> = labels.iter().filter(|label| is_on_shape(label)).map(order).collect();
    if !named.is_empty() {
        let mut exposure = exposure.unwrap_or_else(|| DepthBuffer::new(model, projection, walls));
        exposure.name(&named);
        for label in labels.iter_mut().filter(|label| is_on_shape(label)) {
            exposure.settle(order(label), &mut label.request);
        }
    }
    Ok(labels)
}

/// Marks all that the model's faces and balls cover.
pub fn add_solids(model: &Model, projection: &Projection, mask: &mut Mask) {
    for body in &model.bodies {
        // A closed body's far side covers no more than its near side does.
        let is_whole = |patch: &Patch| {
            patch.positions.iter().all(|&at| projection.camera.remoteness(at) > Projection::NEAR)
        };
        let has_twin_sides = body.closed && body.patches.iter().all(is_whole);
        for [a, b, c] in body.patches.iter().flat_map(|patch| triangles(patch, projection)) {
            if !has_twin_sides || (b - a).cross(c - a).z <= 0.0 {
                mask.add_triangle([a.truncate(), b.truncate(), c.truncate()]);
            }
        }
    }
    for (center, radius) in model.balls.iter().filter_map(|ball| disc(ball, projection)) {
        mask.add_disc(center.truncate(), radius);
    }
}

/// Adds the model's silhouettes and hidden dots, and the points that a label could be taken to name.
pub fn add_model(frame: &Frame, labels: &[ProjectedLabel], obstacles: &mut Obstacles) {
    let (model, projection) = (frame.model, frame.projection);
    add_solids(model, projection, &mut obstacles.solids);
    // A hidden dot is drawn as a ring, which must not break as other strokes do.
    for dot in model.dots.iter().filter(|dot| model.look(dot.part).hidden != Hidden::None) {
        if let Some(center) = projection.pixel(dot.position) {
            obstacles.marks.add_disc(center, model.look(dot.part).dot_size / 2.0);
        }
    }
    let straight = model.wires.iter().filter(|wire| wire.course == Course::Straight);
    let vertices = straight.flat_map(|wire| &wire.points).filter_map(|&at| projection.pixel(at));
    let named = labels.iter().filter(|label| label.anchor.hint == Hint::Around);
    for point in vertices.chain(named.map(|label| label.request.anchor)) {
        obstacles.rivals.add_disc(point, 0.0);
    }
}

/// A point's pixel and its nearness, which is affine across a plane.
fn lift(point: Vec3, projection: &Projection) -> Option<Vec3> {
    let lifted = projection.homogeneous(point);
    (lifted.w >= Projection::NEAR).then(|| lifted.truncate() / lifted.w)
}

/// The pixels and nearness of those triangles that are wholly in front of the eye.
pub fn triangles(patch: &Patch, projection: &Projection) -> impl Iterator<Item = [Vec3; 3]> {
    let lifted: Vec<_> = patch.positions.iter().map(|&point| lift(point, projection)).collect();
    patch.triangles.iter().filter_map(move |corners| {
        let [a, b, c] = corners.map(|corner| lifted[corner as usize]);
        Some([a?, b?, c?])
    })
}

/// About the centre, with its nearness, and the radius of a ball's outline.
pub fn disc(ball: &Ball, projection: &Projection) -> Option<(Vec3, f64)> {
    Some((lift(ball.center, projection)?, ball.radius / projection.pixel_size(ball.center)))
}

fn key(position: Vec3) -> [u64; 3] {
    // Adding zero makes −0 and 0 one key.
    (position + 0.0).to_array().map(f64::to_bits)
}

/// The largest dot on each anchor.
fn dot_radii(model: &Model) -> FxHashMap<[u64; 3], f64> {
    let mut radii: FxHashMap<_, f64> =
        model.anchors.iter().map(|at| (key(at.position), 0.0)).collect();
    for dot in &model.dots {
        if let Some(radius) = radii.get_mut(&key(dot.position)) {
            *radius = radius.max(model.look(dot.part).dot_size.min(FARTHEST) / 2.0);
        }
    }
    radii
}

/// The pixels that a world vector spans at a point. This is the derivative of the projection, so
/// the vector may be of any length and point anywhere.
fn flat(vector: Vec3, at: Vec3, projection: &Projection) -> Vec2 {
    let lifted = projection.homogeneous(at);
    let step = projection.homogeneous(at + vector) - lifted;
    let pixel = Vec2::new(lifted.x, lifted.y) / lifted.w;
    (Vec2::new(step.x, step.y) - pixel * step.w) / lifted.w
}

/// The direction of a world vector on the canvas. One that points almost at the eye has none.
fn heading(vector: Vec3, at: Vec3, projection: &Projection) -> Option<Vec2> {
    let probe = vector.try_normalize()? * projection.pixel_size(at);
    Some(flat(probe, at, projection)).filter(|seen| seen.length() > 0.02).map(Vec2::normalize)
}

pub fn baseline(anchor: &Anchor, projection: &Projection) -> Baseline {
    match anchor.placement.turn {
        Turn::None | Turn::Sloped => Baseline::LEVEL,
        Turn::By(angle) => Baseline::at_angle(angle),
        Turn::Along(vector) => {
            heading(vector, anchor.position, projection).map_or(Baseline::LEVEL, Baseline::along)
        }
        Turn::Rising(vector) => {
            heading(vector, anchor.position, projection).map_or(Baseline::LEVEL, Baseline::rising)
        }
    }
}

pub fn follow_hint(request: &mut Request, anchor: &Anchor, projection: &Projection) {
    let flat = |vector: Vec3| flat(vector, anchor.position, projection);
    let heading = |vector: Vec3| heading(vector, anchor.position, projection);
    let beside = |reach: Vec3, side: Option<Vec2>| {
        let normal = heading(reach)?.perp();
        let toward = normal.dot(side.unwrap_or(Vec2::new(-0.1, -1.0)));
        Some(Preference::Beside {
            reach: flat(reach),
            normal: normal * toward.signum(),
            insists: side.is_some(),
        })
    };
    let preference = match anchor.hint {
        Hint::Around => None,
        Hint::Over | Hint::Pinned => Some(Preference::Fixed(Vec2::ZERO)),
        Hint::Center => Some(Preference::Center(Vec2::ZERO)),
        Hint::Beyond(direction) => heading(direction).map(Preference::Beyond),
        Hint::Beside(reach) => beside(reach, None),
        Hint::Flank { reach, side } => beside(reach, heading(side)),
        Hint::Between { arms, middle } => {
            // Foreshortening skews the middle of an angle; a label needs the one in the picture.
            let even = arms[0] * flat(arms[1]).length() + arms[1] * flat(arms[0]).length();
            let skewed = arms[0].normalize().dot(arms[1].normalize()) > -0.9;
            let spoke = even
                .try_normalize()
                .filter(|_| skewed)
                .map_or(middle, |unit| unit * middle.length());
            request.anchor += flat(spoke - middle);
            heading(spoke).map(Preference::Inside)
        }
    };
    request.preference = preference.unwrap_or(Preference::Around);
}

/// The offset for `at=`, and its direction. Labels on one side of level anchors share a baseline. The sides of
/// one that follows a line are its own; those of one at a stated angle are the page's.
fn to_side(side: Side, turn: Turn, request: &Request, ink: Rect) -> (Vec2, Vec2) {
    let direction = side.direction();
    let outward = direction.normalize_or_zero();
    if matches!(turn, Turn::By(_)) && request.baseline != Baseline::LEVEL {
        let extent = request.box_at(Vec2::ZERO).extent();
        return (direction * extent + outward * request.gap(), outward);
    }
    let em = request.em;
    // Ascenders, descenders and scripts hang outside the body; taller things enlarge it.
    let top = (ink.min.y + 0.25 * em).min(-CAP_HEIGHT * em);
    let bottom = (ink.max.y - 0.25 * em).max(0.0);
    let shift = match direction.y {
        0.0 => -top.midpoint(bottom),
        -1.0 => -bottom.max(ink.max.y - 0.15 * em).max(DESCENT * em),
        _ => -top.min(ink.min.y + 0.05 * em),
    };
    let body = Vec2::new(direction.x * request.half.x, ink.center().y + shift);
    [body + outward * request.gap(), outward]
        .map(|it| request.baseline.direction().rotate(it))
        .into()
}
