//! The views, from the manual's formulas.

use glam::{DAffine3, DMat3};

use crate::common::Point;
use crate::{Vec3, spell, xyz};

pub const WIDTH: f64 = 280.0;
pub const HEIGHT: f64 = 240.0;
const CENTER: Point = [(WIDTH - 1.0) / 2.0, (HEIGHT - 1.0) / 2.0];

/// Parallel rays start this far out, beyond every shape.
const AFAR: f64 = 40.0;

/// Geometry is clipped "just in front of the eye", which is taken to be nearer than this.
pub const NEAR: f64 = 0.03;
/// Lines are traced this near the eye, so that ink for them is accounted for.
const TRACED: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Vec3,
    /// Of unit length.
    pub along: Vec3,
}

impl Ray {
    pub fn at(&self, distance: f64) -> Vec3 {
        self.from + self.along * distance
    }
}

#[derive(Clone)]
pub struct Camera {
    view: String,
    framing: String,
    /// To right, up, and towards the viewer.
    to_view: DAffine3,
    to_world: DAffine3,
    eye_distance: Option<f64>,
    scale: f64,
}

pub fn sin_cos(degrees: f64) -> (f64, f64) {
    libm::sincos(degrees.to_radians())
}

impl Camera {
    fn new(view: String, rows: [Vec3; 3], target: Vec3, eye_distance: Option<f64>) -> Self {
        let turn = DMat3::from_cols(rows[0], rows[1], rows[2]).transpose();
        let to_view = DAffine3::from_mat3(turn) * DAffine3::from_translation(-target);
        let to_world = to_view.inverse();
        Self { view, framing: String::new(), to_view, to_world, eye_distance, scale: 0.0 }
            .scaled(50.0)
    }

    pub fn scaled(self, scale: f64) -> Self {
        Self { framing: format!("scale={scale}"), scale, ..self }
    }

    /// The same parallel picture of a scene whose text is moved by `shift`.
    pub fn following(self, shift: Vec3) -> Self {
        let moved = self.to_view.transform_vector3(shift) * self.scale;
        let (x, y) = (CENTER[0] - moved.x, CENTER[1] + moved.y);
        Self { framing: format!("{} origin=({x},{y})", self.framing), ..self }
    }

    pub fn oblique(phi: f64, theta: f64) -> Self {
        let ((sin_phi, cos_phi), (sin_theta, cos_theta)) = (sin_cos(phi), sin_cos(theta));
        let viewer = xyz(cos_phi, cos_theta, sin_cos(phi + theta).0);
        let rows = [xyz(-cos_theta, cos_phi, 0), xyz(-sin_theta, -sin_phi, 1), viewer];
        Self::new(format!("oblique {phi} {theta}"), rows, Vec3::ZERO, None)
    }

    pub fn cavalier() -> Self {
        Self::receding("cavalier", sin_cos(45.0).1)
    }

    pub fn cabinet() -> Self {
        Self::receding("cabinet", sin_cos(45.0).1 / 2.0)
    }

    fn receding(name: &str, k: f64) -> Self {
        Self::new(name.into(), [xyz(-k, 1, 0), xyz(-k, 0, 1), xyz(1, k, k)], Vec3::ZERO, None)
    }

    /// `perspective` at a distance, or else `orthographic`.
    pub fn rotated(turns: &[(char, f64)], distance: Option<f64>) -> Self {
        let turn = |point: Vec3| {
            let start = [point.x, -point.y, point.z];
            let [i, j, k] = turns.iter().fold(start, |[i, j, k], &(axis, angle)| {
                let (s, c) = sin_cos(angle);
                match axis {
                    'x' => [i, j * c - k * s, j * s + k * c],
                    'y' => [k * s + i * c, j, k * c - i * s],
                    _ => [i * c - j * s, i * s + j * c, k],
                }
            });
            xyz(i, -j, k)
        };
        let rows = DMat3::from_cols(turn(Vec3::X), turn(Vec3::Y), turn(Vec3::Z)).transpose();
        let kind = distance.map_or("orthographic".into(), |z| format!("perspective Z={z}"));
        let view =
            turns.iter().fold(kind, |view, (axis, angle)| format!("{view} rot {axis} {angle}"));
        Self::new(view, [rows.x_axis, rows.y_axis, rows.z_axis], Vec3::ZERO, distance)
    }

    pub fn orbit(azimuth: f64, elevation: f64) -> Self {
        let ((sin_az, cos_az), (sin_el, cos_el)) = (sin_cos(azimuth), sin_cos(elevation));
        let (right, viewer) =
            (xyz(-sin_az, cos_az, 0), xyz(cos_el * cos_az, cos_el * sin_az, sin_el));
        let rows = [right, viewer.cross(right), viewer];
        Self::new(format!("orbit {azimuth} {elevation}"), rows, Vec3::ZERO, None)
    }

    pub fn isometric() -> Self {
        let elevation = libm::atan(0.5_f64.sqrt()).to_degrees();
        Self { view: "isometric".into(), ..Self::orbit(45.0, elevation) }
    }

    /// The view looks at the scene's centre, so an unseen box round everything pins that down.
    pub fn orbit_at(azimuth: f64, elevation: f64, distance: f64) -> Self {
        let parallel = Self::orbit(azimuth, elevation);
        let pin = "box (-7,-7,-7) (7,7,7) wire stroke=none";
        let view = format!("{} distance={distance}\n{pin}", parallel.view);
        Self { view, eye_distance: Some(distance), ..parallel }
    }

    pub fn looking(eye: Vec3, target: Vec3, fov: f64) -> Self {
        let (viewer, distance) = ((eye - target).normalize(), eye.distance(target));
        let right = Vec3::Z.cross(viewer).normalize();
        let view = format!("camera {} {} fov={fov}", spell(eye), spell(target));
        let camera = Self::new(view, [right, viewer.cross(right), viewer], target, Some(distance));
        let scale = HEIGHT / 2.0 / (distance * libm::tan(fov.to_radians() / 2.0));
        Self { framing: String::new(), scale, ..camera }
    }

    /// The `view` and `canvas` statements.
    pub fn text(&self, background: &str) -> String {
        let Self { view, framing, .. } = self;
        format!("view {view}\ncanvas {WIDTH} {HEIGHT} {framing} background={background}")
    }

    pub fn ray(&self, [x, y]: Point) -> Ray {
        let (h, v) = ((x - CENTER[0]) / self.scale, (CENTER[1] - y) / self.scale);
        let (from, along) = match self.eye_distance {
            Some(z) => (xyz(0, 0, z), xyz(h, v, -z)),
            None => (xyz(h, v, AFAR), Vec3::NEG_Z),
        };
        let along = self.to_world.transform_vector3(along).normalize();
        Ray { from: self.to_world.transform_point3(from), along }
    }

    /// The direction of the sight line through a point.
    pub fn towards(&self, point: Vec3) -> Vec3 {
        match self.eye_distance {
            Some(z) => (point - self.to_world.transform_point3(xyz(0, 0, z))).normalize(),
            None => -self.to_world.matrix3.z_axis.normalize(),
        }
    }

    /// How far ahead of the eye's own plane a point is.
    pub fn ahead(&self, point: Vec3) -> f64 {
        self.eye_distance.unwrap_or(AFAR) - self.to_view.transform_point3(point).z
    }

    /// The length that one pixel spans at a point.
    pub fn pixel_at(&self, point: Vec3) -> f64 {
        self.eye_distance.map_or(1.0, |z| self.ahead(point) / z) / self.scale
    }

    /// The least length that a pixel spans within `reach` of a point, in what is not clipped.
    pub fn least_pixel_near(&self, point: Vec3, reach: f64) -> f64 {
        self.eye_distance.map_or(1.0, |z| (self.ahead(point) - reach).max(TRACED) / z) / self.scale
    }

    /// False if nothing within `reach` of a point is on or beside the canvas.
    pub fn may_see(&self, point: Vec3, reach: f64) -> bool {
        // An oblique view lengthens by up to this much.
        let reach = 1.5 * reach;
        let (seen, farthest) = (self.to_view.transform_point3(point), self.ahead(point) + reach);
        let pixel = self.eye_distance.map_or(1.0, |z| farthest / z) / self.scale;
        let fits = |offset: f64, size: f64| offset.abs() - reach < (size / 2.0 + 4.0) * pixel;
        farthest > TRACED && fits(seen.x, WIDTH) && fits(seen.y, HEIGHT)
    }

    /// `None` behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Point> {
        let seen = self.to_view.transform_point3(point) / self.pixel_at(point);
        (self.ahead(point) > 1e-4).then_some([CENTER[0] + seen.x, CENTER[1] - seen.y])
    }
}

/// Whether a place is on the canvas, grown by `margin`.
pub fn on_canvas([x, y]: Point, margin: f64) -> bool {
    (-margin..WIDTH - 1.0 + margin).contains(&x) && (-margin..HEIGHT - 1.0 + margin).contains(&y)
}
