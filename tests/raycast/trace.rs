//! Finds curves on a face, and steps along curves a fraction of a pixel at a time.

use glam::DVec2;

use crate::Vec3;
use crate::camera::{Camera, HEIGHT, WIDTH, on_canvas};
use crate::common::{Point, distance};
use crate::face::{Face, bisect};

/// The most pixels between one step and the next.
pub const STEP: f64 = 0.5;

pub struct Step {
    pub point: Vec3,
    pub tangent: Vec3,
    pub place: Point,
}

/// Steps along the part of a path, from 0 to 1, that is on the canvas. It is halved at least
/// `halvings` times, which must leave pieces that are nearly straight.
pub fn walk(camera: &Camera, path: &dyn Fn(f64) -> Vec3, halvings: u32) -> Vec<Step> {
    let (mut steps, mut pending) = (Vec::new(), vec![((0.0, path(0.0)), (1.0, path(1.0)), 0)]);
    while let Some((low, high, depth)) = pending.pop() {
        let ends = [low.1, high.1].map(|end| camera.project(end));
        let (outside, short) = match ends {
            [Some(a), Some(b)] => {
                let beyond =
                    |i: usize, size: f64| a[i].max(b[i]) < -4.0 || a[i].min(b[i]) > size + 4.0;
                (beyond(0, WIDTH) || beyond(1, HEIGHT), distance(a, b) < STEP)
            }
            _ => (ends == [None; 2], false),
        };
        if depth < halvings || !(outside || short || depth > 22) {
            let t = (low.0 + high.0) / 2.0;
            let middle = (t, path(t));
            pending.extend([(middle, high, depth + 1), (low, middle, depth + 1)]);
        } else if !outside {
            let last = (high.0 == 1.0).then_some((high.1, ends[1]));
            for (point, place) in std::iter::once((low.1, ends[0])).chain(last) {
                let place = place.filter(|&place| on_canvas(place, 4.0));
                steps.extend(place.map(|place| Step { point, tangent: high.1 - low.1, place }));
            }
        }
    }
    steps
}

/// A face with its points at a grid of parameters.
pub struct Chart<'a> {
    face: &'a Face,
    cells: usize,
    points: Vec<Vec3>,
}

impl<'a> Chart<'a> {
    pub fn new(face: &'a Face) -> Self {
        let mut chart = Self { face, cells: if face.is_curved() { 96 } else { 1 }, points: vec![] };
        let nodes = 0..(chart.cells + 1).pow(2);
        chart.points = nodes.map(|node| face.point(chart.parameters(node))).collect();
        chart
    }

    fn parameters(&self, node: usize) -> DVec2 {
        let row = self.cells + 1;
        DVec2::new((node % row) as f64, (node / row) as f64) / self.cells as f64
    }

    /// Steps along the curves where `function` changes sign, by marching squares.
    pub fn zeros(&self, camera: &Camera, function: impl Fn(Vec3) -> f64) -> Vec<Step> {
        let positive: Vec<_> = self.points.iter().map(|&point| function(point) > 0.0).collect();
        let value = |parameters: DVec2| function(self.face.point(parameters));
        let zero = |a: DVec2, b: DVec2| a.lerp(b, bisect(|t| value(a.lerp(b, t)), 0.0, 1.0));
        let (row, mut steps) = (self.cells + 1, Vec::new());
        for node in (0..row * self.cells).filter(|node| node % row < self.cells) {
            let corners = [node, node + 1, node + row + 1, node + row, node];
            let ends: Vec<_> = (corners.windows(2))
                .filter(|side| positive[side[0]] != positive[side[1]])
                .map(|side| zero(self.parameters(side[0]), self.parameters(side[1])))
                .collect();
            for pair in ends.chunks(2) {
                let across = (pair[1] - pair[0]).perp() / 2.0;
                let path = |t: f64| {
                    let guess = pair[0].lerp(pair[1], t);
                    let (a, b) = (guess - across, guess + across);
                    let bends = self.cells > 1 && t % 1.0 != 0.0 && value(a) * value(b) < 0.0;
                    self.face.point(if bends { zero(a, b) } else { guess })
                };
                steps.extend(walk(camera, &path, 0));
            }
        }
        steps
    }
}
