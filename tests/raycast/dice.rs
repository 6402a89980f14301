//! Random views, looks and shapes, in numbers short enough to read.

use std::f64::consts::TAU;

use crate::body::{Body, DOT_SIZES, INK_WIDTH, Look};
use crate::camera::Camera;
use crate::common::{Random, Rgb};
use crate::convex::Convex;
use crate::plots::Turn;
use crate::{Range, Vec3, shapes, xyz};

/// Any two differ widely, and each has a channel brighter than any ink's.
pub const FILLS: [Rgb; 8] = [
    [230, 60, 50],
    [60, 180, 80],
    [70, 110, 230],
    [240, 200, 40],
    [190, 80, 200],
    [50, 200, 210],
    [240, 140, 150],
    [150, 150, 150],
];
pub const INKS: [Rgb; 4] = [[0, 0, 0], [90, 0, 0], [0, 80, 0], [0, 0, 90]];

pub struct Dice {
    random: Random,
    looks: usize,
    pub inked: bool,
    /// The chance that a shape is translucent.
    pub glass: f64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { random: Random(seed), looks: 0, inked: true, glass: 0.0 }
    }

    pub fn number(&mut self, low: f64, high: f64) -> f64 {
        (self.random.between(low, high) * 1000.0).round() / 1000.0
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.random.between(0.0, count as f64) as usize
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.random.between(0.0, 1.0) < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn point(&mut self, reach: f64) -> Vec3 {
        [(); 3].map(|()| self.number(-reach, reach)).into()
    }

    /// At least half as long as `reach`.
    pub fn vector(&mut self, reach: f64) -> Vec3 {
        std::iter::repeat_with(|| self.point(reach)).find(|v| v.length() > reach / 2.0).unwrap()
    }

    /// On a coarse lattice, so that shapes touch and share planes.
    pub fn node(&mut self) -> Vec3 {
        [(); 3].map(|()| self.pick(&[-1.0, -0.5, 0.0, 0.5, 1.0])).into()
    }

    /// Within ±1, with whole or half ends.
    pub fn span(&mut self) -> Range {
        let low = self.below(4);
        [low, low + 1 + self.below(4 - low)].map(|halves| halves as f64 / 2.0 - 1.0)
    }

    pub fn turn(&mut self) -> Turn {
        let start = self.below(8) as i32 - 4;
        if self.chance(0.4) { Turn::WHOLE } else { Turn(start, start + self.pick(&[1, 2, 4, 6])) }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }

    pub fn camera(&mut self) -> Camera {
        let (azimuth, elevation) = (self.number(-180.0, 180.0), self.number(-89.0, 89.0));
        let turns = [(); 3].map(|()| (self.pick(&['x', 'y', 'z']), self.number(-180.0, 180.0)));
        match self.below(10) {
            0 => Camera::oblique(self.number(5.0, 60.0), self.number(5.0, 60.0)),
            1 => self.pick(&[Camera::cabinet, Camera::cavalier])(),
            2 => Camera::rotated(&turns, None),
            3 => Camera::rotated(&turns, Some(self.number(1.5, 9.0))),
            4 | 5 => Camera::orbit(azimuth, elevation),
            6 => Camera::orbit_at(azimuth, elevation, self.number(3.0, 9.0)),
            7 => Camera::looking(self.vector(6.0), self.point(0.5), self.number(35.0, 70.0)),
            8 => Camera::looking(self.vector(1.0), self.point(0.2), self.number(60.0, 110.0)),
            _ => self.aligned_camera(),
        }
    }

    /// A view in which lattice points hide each other exactly.
    pub fn aligned_camera(&mut self) -> Camera {
        match self.below(5) {
            0 => Camera::isometric(),
            1 => Camera::oblique(30.0, 30.0),
            2 => Camera::looking(self.node().with_x(4.0), Vec3::ZERO, 50.0),
            _ => Camera::orbit(
                45.0 * self.below(8) as f64,
                self.pick(&[0.0, 0.0, 45.0, 90.0, -90.0]),
            ),
        }
    }

    /// A view that an author would type.
    pub fn plain_camera(&mut self) -> Camera {
        let (azimuth, elevation) =
            (15.0 * self.below(24) as f64, self.pick(&[-30.0, 15.0, 20.0, 30.0, 60.0]));
        match self.below(10) {
            0..4 => self.aligned_camera(),
            4..8 => Camera::orbit(azimuth, elevation),
            8 => Camera::orbit_at(azimuth, elevation, 6.0),
            _ => self.camera(),
        }
    }

    pub fn look(&mut self) -> Look {
        self.looks += 1;
        let (glassy, ink) = (self.chance(self.glass), self.inked.then_some(INKS[self.looks % 4]));
        let fill = (glassy || self.chance(0.88)).then_some(FILLS[self.looks % 8]);
        Look { fill, ink, opacity: if glassy { self.pick(&[0.25, 0.5, 0.7]) } else { 1.0 } }
    }

    pub fn paint(&mut self, body: Body) -> Body {
        body.painted(self.look())
    }

    /// Turns, stretches, mirrors and moves.
    pub fn transform(&mut self) -> impl Fn(Body) -> Body + use<> {
        let scale = [(); 3].map(|()| self.number(0.5, 1.3) * self.pick(&[1.0, 1.0, -1.0])).into();
        let (axis, angle, shift) = (self.vector(1.0), self.number(0.0, 360.0), self.point(0.6));
        move |body| body.scaled(scale).rotated(axis, angle).translated(shift)
    }

    /// A polygon in z = 0, often concave, wound either way.
    pub fn star(&mut self) -> Vec<Vec3> {
        let (count, way) = (4 + self.below(5), self.pick(&[TAU, -TAU]));
        let corner = |index: usize| {
            let turn = (index as f64 + self.number(0.0, 0.6)) / count as f64;
            let ((sin, cos), radius) = (libm::sincos(way * turn), self.number(0.35, 1.4));
            (xyz(cos, sin, 0) * radius * 1000.0).round() / 1000.0
        };
        (0..count).map(corner).collect()
    }

    pub fn sheet(&mut self) -> Body {
        match self.below(3) {
            0 => shapes::polygon(&[(); 3].map(|()| self.point(1.8))),
            1 => shapes::polygon(&self.star()),
            _ => shapes::plane(self.point(0.7), self.vector(1.0), self.number(1.0, 3.0)),
        }
    }

    pub fn polyhedron(&mut self) -> Body {
        let rise = self.point(0.5).with_z(self.pick(&[-1.2, 0.6, 1.4]));
        match self.below(3) {
            0 => shapes::cuboid(self.point(0.4) - 0.6, self.point(0.4) + 0.6),
            1 => shapes::prism(&self.star(), rise),
            _ => shapes::pyramid(&self.star(), rise),
        }
    }

    pub fn round_solid(&mut self) -> Body {
        let (center, axis, radius) = (self.point(0.7), self.vector(1.0), self.number(0.3, 0.9));
        let [from, to] = [center - axis, center + axis].map(|end| (end * 1000.0).round() / 1000.0);
        match self.below(6) {
            0 | 1 => shapes::sphere(center, radius),
            2 => shapes::cylinder(from, to, radius),
            3 => shapes::cone(from, to, radius, 0.0),
            4 => shapes::cone(from, to, radius, self.number(0.15, 0.9)),
            _ => shapes::torus(center, self.number(0.8, 1.1), self.number(0.15, 0.4), axis),
        }
    }

    pub fn solid(&mut self) -> Body {
        if self.chance(0.5) { self.polyhedron() } else { self.round_solid() }
    }

    pub fn sheet_or_solid(&mut self) -> Body {
        if self.chance(0.5) { self.sheet() } else { self.solid() }
    }

    pub fn convex(&mut self, mut point: impl FnMut(&mut Self) -> Vec3) -> Convex {
        let attempt = || {
            let points: Vec<_> = (0..4 + self.below(7)).map(|_| point(self)).collect();
            Convex::around(&points)
        };
        std::iter::repeat_with(attempt).flatten().next().unwrap()
    }

    /// Painted lines, arrows, circles and dots, of several widths.
    pub fn strokes(
        &mut self,
        point: impl Fn(&mut Self) -> Vec3,
        direction: impl Fn(&mut Self) -> Vec3,
    ) -> Vec<Body> {
        self.inked = true;
        let stroke = |_| {
            let (from, along) = (point(self), direction(self));
            let to = Some(point(self)).filter(|&to| to != from).unwrap_or(from + along);
            let width = self.pick(&[INK_WIDTH, 2.5, 5.0]);
            let body = match self.below(8) {
                0 | 1 => shapes::sized_dot(from, self.pick(&DOT_SIZES)),
                2 | 3 => shapes::circle(from / 2.0, self.pick(&[0.5, 1.0]), along).widened(width),
                4 => shapes::arrow(from, to).widened(width.min(2.5)),
                _ => shapes::line(&[from, to]).widened(width),
            };
            self.paint(body)
        };
        (0..9).map(stroke).collect()
    }

    pub fn lattice_box(&mut self) -> Body {
        let (corner, size) = (self.node(), [(); 3].map(|()| self.pick(&[0.5, 1.0, -1.0, -0.5])));
        shapes::cuboid(corner, corner + Vec3::from(size))
    }

    /// Lines and dots, if the scene has ink.
    pub fn scribbles(&mut self, mut point: impl FnMut(&mut Self) -> Vec3) -> Vec<Body> {
        let mut bodies = Vec::new();
        for _ in 0..if self.inked { 2 } else { 0 } {
            let [a, b, c] = [(); 3].map(|()| point(self));
            bodies.extend((a != b).then(|| self.paint(shapes::line(&[a, b]))));
            bodies.push(self.paint(shapes::dot(c)));
        }
        bodies
    }
}
