//! Every line that a scene implies: edges, outlines and crossings, seen or not.

use crate::Vec3;
use crate::common::Point;
use crate::ink::Index;
use crate::scene::{FACETING, FaceId, Scene};
use crate::trace::{Chart, STEP, Step, walk};

/// Surfaces that meet at an angle with a smaller sine than this all but touch.
pub const GLANCING: f64 = 0.25;

/// An outline may stop this many pixels short of a cusp, where its fold is thinner than a facet.
const CUSP: f64 = 5.0;

/// One point of a line.
pub struct Mark {
    pub what: &'static str,
    pub point: Vec3,
    pub place: Point,
    /// The body whose stroke it takes.
    pub body: usize,
    /// How many pixels facets may move it; 0 for a straight line.
    pub play: f64,
    /// Whether facets may do away with it.
    pub optional: bool,
}

impl Mark {
    pub fn new(what: &'static str, step: &Step, body: usize, curved: bool) -> Self {
        let play = if curved { FACETING } else { 0.0 };
        Self { what, point: step.point, place: step.place, body, play, optional: false }
    }

    /// How far from it its ink may be.
    pub fn reach(&self) -> f64 {
        STEP + 0.05 + self.play
    }
}

pub fn marks(scene: &Scene) -> Vec<Mark> {
    let mut marks = Vec::new();
    for (index, body) in scene.bodies.iter().enumerate() {
        for edge in body.edges.iter().filter(|_| body.look.ink.is_some()) {
            let steps = walk(&scene.camera, &*edge.path, if edge.curved { 7 } else { 0 });
            let kept = steps.iter().filter(|step| body.keeps_edge(step.point, step.tangent));
            marks.extend(kept.map(|step| Mark::new("edge", step, index, edge.curved)));
        }
    }
    let faces = scene.faces().filter(|&(body, _)| scene.bodies[body].look.ink.is_some());
    let mut faces: Vec<_> = faces.collect();
    // A crossing is traced on the first of its two faces, which must be the curved one.
    faces.sort_by_key(|&face| !scene.face(face).is_curved());
    for (position, &face) in faces.iter().enumerate() {
        let chart = Chart::new(scene.face(face));
        if scene.face(face).is_curved() {
            marks.extend(outline(scene, &chart, face));
        }
        for &other in &faces[position + 1..] {
            // Where whole polygons only touch, an edge is there already.
            let (a, b) = (scene.face(face), scene.face(other));
            if scene.bodies[face.0].carved
                || scene.bodies[other.0].carved
                || other.0 != face.0 && a.may_cross(b) && b.may_cross(a)
            {
                marks.extend(crossing(scene, &chart, [face, other]));
            }
        }
    }
    marks
}

fn outline(scene: &Scene, chart: &Chart, id: FaceId) -> Vec<Mark> {
    let (face, camera) = (scene.face(id), &scene.camera);
    let steps = chart.zeros(camera, |point| face.normal(point).dot(camera.towards(point)));
    let kept = steps.iter().filter(|step| scene.bodies[id.0].keeps(face, step.point));
    // Where an outline runs along the sight line it ends in a cusp, which facets blunt.
    let slant = |step: &Step| step.tangent.normalize_or_zero().cross(camera.towards(step.point));
    let cusps = steps.iter().filter(|step| slant(step).length() < GLANCING);
    let cusps = Index::new(cusps.map(|step| (step.place, ())));
    kept.map(|step| Mark {
        optional: cusps.near(step.place, CUSP).next().is_some(),
        ..Mark::new("outline", step, id.0, true)
    })
    .collect()
}

fn crossing(scene: &Scene, chart: &Chart, ids: [FaceId; 2]) -> Vec<Mark> {
    let faces @ [first, second] = ids.map(|id| scene.face(id));
    let bodies = ids.map(|id| &scene.bodies[id.0]);
    let steps = chart.zeros(&scene.camera, |point| second.level(point));
    let marks = steps.iter().filter_map(|step| {
        let point = step.point;
        faces.iter().all(|face| face.passes_through(point)).then_some(())?;
        let tangent = first.normal(point).cross(second.normal(point));
        let (sine, curved) = (tangent.length(), first.is_curved());
        let kept = if ids[0].0 == ids[1].0 {
            bodies[0].keeps_edge(point, tangent)
                && (bodies[0].solid || faces.iter().any(|face| bodies[0].keeps(face, point)))
                || sine < GLANCING && faces.iter().any(|face| bodies[0].keeps(face, point))
        } else {
            bodies.iter().zip(faces).all(|(body, face)| body.keeps(face, point))
        };
        let mark = Mark::new("crossing", step, ids[0].0.max(ids[1].0), curved);
        let play = mark.play * if second.is_curved() { 1.5 } else { 1.0 } / sine.max(0.08);
        (kept && sine > 1e-6).then_some(Mark { play, optional: curved && sine < GLANCING, ..mark })
    });
    marks.collect()
}
