//! A surface that a formula gives, with feet found by the method of Gauss and Newton.

use std::sync::OnceLock;

use glam::DMat2;

use super::{MOST_STEPS, REACH};
use crate::base::geometry::nearest::{Neighbourhood, on_triangle, weighted};
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::model::{Chart, Foot, TrueSurface};

/// The step of the differences that give tangents, in the unit square.
const STEP: f64 = 1e-6;
/// A point this many pixels along the surface from the foot is off its height by much less than any
/// gap.
const SETTLED: f64 = 1e-5;
/// Tangents taken this many pixels away still serve.
const STALE: f64 = 0.02;
/// How often a step into a hole is halved before the search ends at the hole's edge.
const HALVINGS: usize = 4;

pub struct FormulaSurface {
    /// From the unit square to the world.
    pub(super) at: Box<dyn Fn(Vec2) -> Vec3 + Send + Sync>,
    pub(super) start: Start,
    pixel: f64,
    facets: OnceLock<(Vec<Vec3>, Neighbourhood)>,
}

/// How the search for a foot begins.
pub enum Start {
    /// At the x and y that this map gives a point.
    Below(Affine),
    /// On the nearest of these triangles.
    OnFacets { parameters: Vec<Vec2>, triangles: Vec<[u32; 3]> },
}

impl FormulaSurface {
    pub fn new(
        at: impl Fn(Vec2) -> Vec3 + Send + Sync + 'static,
        start: Start,
        pixel: f64,
    ) -> Self {
        Self { at: Box::new(at), start, pixel, facets: OnceLock::new() }
    }

    pub(super) fn first_guess(&self, near: Vec3) -> Option<Vec2> {
        let (parameters, triangles) = match &self.start {
            Start::Below(map) => return Some(map.transform_point3(near).truncate()),
            Start::OnFacets { parameters, triangles } => (parameters, triangles),
        };
        let corners =
            |positions: &[Vec3], id: usize| triangles[id].map(|vertex| positions[vertex as usize]);
        let (positions, neighbourhood) = self.facets.get_or_init(|| {
            let positions: Vec<Vec3> = parameters.iter().map(|&place| (self.at)(place)).collect();
            let boxes = (0..triangles.len()).map(|id| match corners(&positions, id) {
                corners if corners.iter().all(|corner| corner.is_finite()) => Bounds::of(corners),
                _ => Bounds::EMPTY,
            });
            let neighbourhood = Neighbourhood::new(boxes, self.pixel);
            (positions, neighbourhood)
        });
        let distance = |id: usize| {
            let corners = corners(positions, id);
            near.distance(weighted(corners, on_triangle(near, corners)))
        };
        // Most points are on the facets or very nearly, and a short reach meets few of them.
        let id = [1.0, REACH]
            .into_iter()
            .find_map(|reach| neighbourhood.nearest(near, reach * self.pixel, distance))?;
        let places = triangles[id].map(|vertex| parameters[vertex as usize].extend(0.0));
        Some(weighted(places, on_triangle(near, corners(positions, id))).truncate())
    }

    fn tangents(&self, place: Vec2, point: Vec3) -> [Vec3; 2] {
        [0, 1].map(|axis| {
            let inward = STEP.copysign(0.5 - place[axis]);
            let slope = |step: f64| ((self.at)(place + Vec2::AXES[axis] * step) - point) / step;
            let is_clear = (STEP..1.0 - STEP).contains(&place[axis]);
            Some(slope(inward))
                .filter(|slope| slope.is_finite() || !is_clear)
                .unwrap_or_else(|| slope(-inward))
        })
    }
}

impl TrueSurface for FormulaSurface {
    fn chart(&self) -> Option<&dyn Chart> {
        Some(self)
    }

    fn foot(&self, near: Vec3) -> Option<Foot> {
        let inside = |place: Vec2| place.clamp(Vec2::ZERO, Vec2::ONE);
        let sample =
            |place: Vec2| Some((place, (self.at)(place))).filter(|sample| sample.1.is_finite());
        let (mut place, mut point) = sample(inside(self.first_guess(near)?))?;
        let ([mut u, mut v], mut found) = (self.tangents(place, point), None);
        for _ in 0..MOST_STEPS {
            let Some(normal) = u.cross(v).try_normalize() else { break };
            let metric = DMat2::from_cols_array(&[u.dot(u), u.dot(v), u.dot(v), v.dot(v)]);
            let step = metric.inverse() * Vec2::new(u.dot(near - point), v.dot(near - point));
            let pixels = |step: Vec2| (u * step.x + v * step.y).length() / self.pixel;
            found = Some(Foot { point, normal, is_exact: pixels(step) < SETTLED });
            let allowed = inside(place + step) - place;
            if !step.is_finite() || pixels(allowed) < SETTLED {
                break;
            }
            let mut shorter =
                std::iter::successors(Some(allowed), |step| Some(step / 2.0)).take(HALVINGS);
            let Some(next) = shorter.find_map(|step| sample(inside(place + step))) else { break };
            (place, point) = next;
            if pixels(allowed) > STALE {
                [u, v] = self.tangents(place, point);
            }
        }
        found
    }
}
