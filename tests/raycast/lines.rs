//! Every line that a scene implies: edges, outlines and crossings, seen or not.

use crate::Vec3;
use crate::body::{Edge, Role};
use crate::common::{Point, distance};
use crate::index::Index;
use crate::scene::{FACETING, FaceId, Scene};
use crate::trace::{Contour, STEP, Step, walk_in_focus};

/// How many pixels a curved crossing, or a smooth mesh's outline, may be from the true one, however
/// glancing it is. With the step between marks, that is one pixel.
const STRAYING: f64 = 0.5;

/// An outline may stop this many pixels short of a cusp, where its fold is thinner than a facet.
pub const CUSP: f64 = 5.0;

/// An outline is near a cusp where the sine of its angle to the sight line is below this.
const END_ON: f64 = 0.25;

/// The width of `lines=` beside that of borders.
const RULING_SCALE: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Edge,
    Outline,
    Crossing,
    Dot,
    /// On the axis of an arrowhead.
    Head,
}

/// One point of a line.
pub struct Mark {
    pub kind: Kind,
    pub point: Vec3,
    /// Of unit length, or zero for a dot.
    pub tangent: Vec3,
    pub place: Point,
    /// The body whose stroke it takes.
    pub body: usize,
    /// The marks of one edge, outline or crossing share a number.
    pub strand: usize,
    pub width: f64,
    /// How many pixels facets may move it; 0 for a straight line.
    pub play: f64,
    /// Whether a right picture may be without it.
    pub optional: bool,
}

impl Mark {
    pub fn new(scene: &Scene, kind: Kind, step: &Step, body: usize, play: f64) -> Self {
        let (point, place, tangent) = (step.point, step.place, step.tangent.normalize_or_zero());
        let width = scene.bodies[body].width;
        Self { kind, point, tangent, place, body, strand: 0, width, play, optional: false }
    }

    /// How far from it its ink may be.
    pub fn reach(&self) -> f64 {
        STEP + 0.05 + self.play
    }

    /// The length and half the width of the head that its line would have.
    pub fn head(&self) -> (f64, f64) {
        (5.5 + 3.2 * self.width, 1.8 + 1.15 * self.width)
    }
}

pub const LONGEST_REACH: f64 = STEP + 0.05 + STRAYING;

pub fn marks(scene: &Scene) -> Vec<Mark> {
    marks_in_focus(scene, &[])
}

/// Given any places, only the lines near those, but even their finest needles and stubs.
pub fn marks_in_focus(scene: &Scene, focus: &[Point]) -> Vec<Mark> {
    let mut strands = Vec::new();
    let is_inked = |body: usize| scene.bodies[body].look.ink.is_some();
    for (index, body) in scene.bodies.iter().enumerate().filter(|&(index, _)| is_inked(index)) {
        strands.extend(body.edges.iter().map(|line| edge(scene, index, line, focus)));
        strands.extend(body.dot.map(|point| {
            let step = |place| Step { point, tangent: Vec3::ZERO, place };
            let step = scene.camera.project(point).filter(|_| (body.region)(point)).map(step);
            step.iter().map(|step| Mark::new(scene, Kind::Dot, step, index, 0.0)).collect()
        }));
    }
    let mut faces: Vec<_> = scene.faces().filter(|&(body, _)| is_inked(body)).collect();
    // A crossing is traced on the first of its two faces, which must be the curved one.
    faces.sort_by_key(|&face| !scene.face(face).is_curved());
    for (position, &face) in faces.iter().enumerate() {
        if scene.face(face).is_curved() {
            strands.push(outline(scene, face, focus));
        }
        for &other in &faces[position + 1..] {
            // Where whole polygons only touch, an edge is there already.
            let (a, b) = (scene.face(face), scene.face(other));
            if a.ball.is_near(b.ball.center, b.ball.radius)
                && (scene.bodies[face.0].carved
                    || scene.bodies[other.0].carved
                    || other.0 != face.0 && a.may_cross(b) && b.may_cross(a))
            {
                strands.push(crossing(scene, [face, other], focus));
            }
        }
    }
    let numbered = |(strand, marks): (usize, Vec<Mark>)| {
        marks.into_iter().map(move |mark| Mark { strand, ..mark })
    };
    strands.into_iter().enumerate().flat_map(numbered).collect()
}

fn edge(scene: &Scene, index: usize, edge: &Edge, focus: &[Point]) -> Vec<Mark> {
    let (body, camera) = (&scene.bodies[index], &scene.camera);
    let ends = [0.0, 1.0].map(|t| (edge.path)(t));
    let (kind, play) = match edge.role {
        Role::Fold(faces) => {
            let facing = faces.map(|f| body.faces[f].normal(ends[0]).dot(camera.towards(ends[0])));
            if facing[0] * facing[1] > 1e-12 {
                return Vec::new();
            }
            (Kind::Outline, STRAYING)
        }
        _ => (Kind::Edge, if edge.curved { FACETING } else { 0.0 }),
    };
    let steps = walk_in_focus(camera, &*edge.path, if edge.curved { 7 } else { 0 }, focus);
    let is_kept: Vec<_> = steps.iter().map(|at| body.keeps_edge(at.point, at.tangent)).collect();
    // A lone point is where a line that was carved away touches what is left.
    let is_lone = |at: usize| {
        body.carved && [at.wrapping_sub(1), at + 1].iter().all(|&at| is_kept.get(at) != Some(&true))
    };
    let kept = (0..steps.len()).filter(|&at| is_kept[at] && !is_lone(at)).map(|at| &steps[at]);
    let marks = kept.map(|step| Mark::new(scene, kind, step, index, play));
    let [tail, tip] = ends.map(|end| camera.project(end).unwrap_or([f64::INFINITY; 2]));
    let styled = marks.map(|mark| match edge.role {
        Role::Ruling => Mark { width: mark.width * RULING_SCALE, ..mark },
        Role::Shaft if distance(mark.place, tip) < mark.head().0 => {
            // A head is sure to be solid only about its middle, and only if it has room.
            let is_solid = (0.3..0.7).contains(&(distance(mark.place, tip) / mark.head().0))
                && distance(tail, tip) > 2.0 * mark.head().0;
            Mark { kind: Kind::Head, optional: !is_solid, ..mark }
        }
        _ => mark,
    });
    styled.collect()
}

fn outline(scene: &Scene, id: FaceId, focus: &[Point]) -> Vec<Mark> {
    let (face, camera) = (scene.face(id), &scene.camera);
    let function = &|point| face.normal(point).dot(camera.towards(point));
    let steps = Contour { camera, face, function, noise: 1e-9, within: face.ball, focus }.steps();
    let is_kept = |point| face.holds(point) && scene.bodies[id.0].keeps(face, point);
    // Where an outline runs along the sight line it ends in a cusp, which facets blunt.
    let slant = |step: &Step| step.tangent.normalize_or_zero().cross(camera.towards(step.point));
    let cusps = steps.iter().filter(|step| slant(step).length() < END_ON);
    let cusps = Index::new(cusps.map(|step| (step.place, ())));
    (steps.iter().filter(|step| is_kept(step.point)))
        .map(|step| Mark {
            optional: cusps.near(step.place, CUSP).next().is_some(),
            ..Mark::new(scene, Kind::Outline, step, id.0, FACETING)
        })
        .collect()
}

/// Where one face passes from one side of the other to the other side. Faces that coincide, or only
/// touch, have no crossing.
fn crossing(scene: &Scene, ids: [FaceId; 2], focus: &[Point]) -> Vec<Mark> {
    let faces @ [first, second] = ids.map(|id| scene.face(id));
    let bodies = ids.map(|id| &scene.bodies[id.0]);
    let (camera, function) = (&scene.camera, &|point| second.level(point));
    let steps =
        Contour { camera, face: first, function, noise: 1e-12, within: second.ball, focus }.steps();
    let play = if first.is_curved() { STRAYING } else { 0.0 };
    let marks = steps.iter().filter_map(|&Step { point, tangent, place }| {
        (second.holds(point) && first.holds(point)).then_some(())?;
        let common = first.normal(point).cross(second.normal(point));
        let tangent = if common.length() > 1e-3 { common } else { tangent };
        let step = Step { point, tangent, place };
        let mark = Mark::new(scene, Kind::Crossing, &step, ids[0].0.max(ids[1].0), play);
        if ids[0].0 == ids[1].0 {
            // A sheet that lies in a cutting plane is left whole.
            let is_trimmed = faces.iter().any(|face| bodies[0].keeps(face, point));
            return (bodies[0].keeps_edge(point, tangent) && (bodies[0].solid || is_trimmed))
                .then_some(mark);
        }
        let wings = [0, 1].map(|i| bodies[i].wings(faces[i], point, tangent));
        if let [[Some(a), Some(b)], [Some(_), Some(_)]] = wings {
            return (second.level(a.tip) * second.level(b.tip) < 0.0).then_some(mark);
        }
        // One of them ends here: at an edge that is drawn anyway, or at a smooth join.
        let are_there = wings.iter().all(|wings| wings.iter().any(Option::is_some));
        are_there.then_some(Mark { optional: true, ..mark })
    });
    marks.collect()
}
