//! Finds curves on a face, and steps along curves a fraction of a pixel at a time.

use glam::DVec2;

use crate::Vec3;
use crate::camera::{Camera, HEIGHT, WIDTH, on_canvas};
use crate::common::{Point, distance};
use crate::face::{Ball, Face};
use crate::roots;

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

/// The same, but if there is a `focus`, only near those places and in far shorter steps.
pub fn walk_in_focus(
    camera: &Camera,
    path: &dyn Fn(f64) -> Vec3,
    halvings: u32,
    focus: &[Point],
) -> Vec<Step> {
    let steps = walk(camera, path, halvings);
    if focus.is_empty() {
        return steps;
    }
    let is_focused = |step: &&Step| focus.iter().any(|&at| distance(step.place, at) < FOCUS);
    let finer = |step: &Step| walk(camera, &|t| step.point + step.tangent * t, 7);
    // The last step is at the very end, and leads nowhere.
    steps.iter().filter(|step| step.point != path(1.0)).filter(is_focused).flat_map(finer).collect()
}

/// A cell's sides, in pixels, when the search for a curve begins and when it ends.
const COARSEST: f64 = 10.0;
const FINEST: f64 = 0.7;
/// The same in focus, which reaches so far.
const FINEST_IN_FOCUS: f64 = 0.02;
const FOCUS: f64 = 1.0;

/// The curves on a face where a function changes sign.
pub struct Contour<'a> {
    pub camera: &'a Camera,
    pub face: &'a Face,
    pub function: &'a dyn Fn(Vec3) -> f64,
    /// Values smaller than this are zero, so that a surface does not cross its own copy.
    pub noise: f64,
    /// Nothing outside this is wanted.
    pub within: Ball,
    /// If there are any, only what is near these places is wanted, and far more finely.
    pub focus: &'a [Point],
}

#[derive(Clone, Copy)]
struct Node {
    parameters: DVec2,
    point: Vec3,
    value: f64,
}

/// A rectangle of parameters. Corner `n` is at the high end of axis `a` if bit `a` of `n` is set.
type Cell = [Node; 4];

/// The corners at the ends of the two sides that run along each axis.
const SIDES: [[[usize; 2]; 2]; 2] = [[[0, 1], [2, 3]], [[0, 2], [1, 3]]];

impl Contour<'_> {
    /// On a flat face, the function must be linear.
    pub fn steps(&self) -> Vec<Step> {
        let whole = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|corner| self.node(corner));
        let mut steps = Vec::new();
        if self.face.is_curved() {
            self.search(&whole, None, &mut steps);
            return steps;
        }
        let sides = SIDES.as_flattened().iter();
        let ends: Vec<_> = sides.filter_map(|&[a, b]| self.zero(whole[a], whole[b])).collect();
        let [from, to] = ends[..] else { return steps };
        walk_in_focus(self.camera, &|t| from.lerp(to, t), 0, self.focus)
    }

    fn node(&self, parameters: DVec2) -> Node {
        // Just inside the borders, and unevenly spaced, so that no node is in special position.
        let uneven = parameters + parameters * (1.0 - parameters) * 0.0137;
        let point = self.face.point(uneven * (1.0 - 2e-6) + 1e-6);
        let value = (self.function)(point);
        Node { parameters, point, value: if value.abs() < self.noise { 0.0 } else { value } }
    }

    fn zero(&self, a: Node, b: Node) -> Option<Vec3> {
        let node = |t: f64| self.node(a.parameters.lerp(b.parameters, t));
        ((a.value > 0.0) != (b.value > 0.0))
            .then(|| node(roots::between(|t| node(t).value, (0.0, a.value), (1.0, b.value))).point)
    }

    /// The node half way along a side, and how far its value is from the mean of the ends'.
    fn halve(&self, cell: &Cell, [a, b]: [usize; 2]) -> (Node, f64) {
        let middle = self.node(cell[a].parameters.midpoint(cell[b].parameters));
        (middle, (middle.value - (cell[a].value + cell[b].value) / 2.0).abs())
    }

    /// Halves every cell that a curve could be in, so that saddles and small loops come out whole.
    /// `bends` says how far the function is from linear along each axis.
    fn search(&self, cell: &Cell, mut bends: Option<[f64; 2]>, steps: &mut Vec<Step>) {
        let span = cell[3].parameters - cell[0].parameters;
        if span.max_element() > 0.126 {
            return self.split(cell, usize::from(span.y > span.x), None, steps);
        }
        let length = |[a, b]: [usize; 2]| cell[a].point.distance(cell[b].point);
        let lengths = SIDES.map(|[near, far]| length(near).max(length(far)));
        let (corner, reach) = (cell[0].point, 1.2 * (lengths[0] + lengths[1]));
        if !self.within.is_near(corner, reach) || !self.camera.may_see(corner, reach) {
            return;
        }
        let axis = usize::from(lengths[1] > lengths[0]);
        let size = lengths[axis] / self.camera.least_pixel_near(corner, reach);
        let is_focused = |place: Point| {
            self.focus.iter().any(|&focus| distance(place, focus) < FOCUS + 3.0 * size)
        };
        if !self.focus.is_empty() && !self.camera.project(corner).is_none_or(is_focused) {
            return;
        }
        if size < COARSEST {
            // At a pole, one of two opposite sides has no length.
            let bend = |[near, far]: [[usize; 2]; 2]| {
                self.halve(cell, near).1.max(self.halve(cell, far).1)
            };
            let [u, v] = *bends.get_or_insert_with(|| SIDES.map(bend));
            let [a, b, c, d] = [cell[0].value, cell[1].value, cell[2].value, cell[3].value];
            let (low, high) = (a.min(b).min(c).min(d), a.max(b).max(c).max(d));
            let doubt = 3.0 * (u + v) + 0.1 * (high - low);
            if low > doubt || high <= -doubt {
                return;
            }
        }
        let finest = if self.focus.is_empty() { FINEST } else { FINEST_IN_FOCUS };
        if size < finest { self.emit(cell, steps) } else { self.split(cell, axis, bends, steps) }
    }

    fn split(&self, cell: &Cell, axis: usize, mut bends: Option<[f64; 2]>, steps: &mut Vec<Step>) {
        let (mut low, mut high, mut most) = (*cell, *cell, 0.0_f64);
        for side @ [a, b] in SIDES[axis] {
            let (middle, bend) = self.halve(cell, side);
            (low[b], high[a], most) = (middle, middle, most.max(bend));
        }
        bends.iter_mut().for_each(|bends| bends[axis] = bends[axis].max(most) / 4.0);
        self.search(&low, bends, steps);
        self.search(&high, bends, steps);
    }

    /// A cell's high sides are left to its neighbours, if it has any.
    fn emit(&self, cell: &Cell, steps: &mut Vec<Step>) {
        let [a, b, c, d] = cell;
        let tangent = (b.point + d.point - a.point - c.point)
            * (c.value + d.value - a.value - b.value)
            - (c.point + d.point - a.point - b.point) * (b.value + d.value - a.value - c.value);
        for (axis, sides) in SIDES.iter().enumerate() {
            let is_last = d.parameters[1 - axis] == 1.0;
            for &[from, to] in &sides[..1 + usize::from(is_last)] {
                let Some(point) = self.zero(cell[from], cell[to]) else { continue };
                let place = self.camera.project(point).filter(|&place| on_canvas(place, 4.0));
                steps.extend(place.map(|place| Step { point, tangent, place }));
            }
        }
    }
}
