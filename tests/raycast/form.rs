//! Exact surfaces in their own coordinates, each known both by an equation and by parameters.

use std::f64::consts::{PI, TAU};
use std::rc::Rc;

use glam::DVec2;

use crate::common::distance_to_segment;
use crate::{Range, Vec3, roots, xyz};

/// Lengths below this are rounding error.
pub const EXACT: f64 = 1e-6;

/// Surfaces this near each other coincide. It is so small that where they only touch,
/// even to the fourth order, they part within a pixel.
pub const TIE: f64 = 1e-9;

/// Nothing is farther along a ray than this.
pub const FAR: f64 = 1e3;

/// No equation here turns twice within this length of a ray, except beside a cusp.
const STRIDE: f64 = 0.12;

#[derive(Clone)]
pub enum Form {
    /// In z = 0, as are the next two.
    Polygon(Vec<DVec2>),
    Disc,
    Plane,
    Sphere,
    /// About the z axis, by the square of its radius at each height.
    Lathe {
        square: Rc<dyn Fn(f64) -> f64>,
        heights: Range,
        is_quadric: bool,
    },
    /// Round the unit circle.
    Torus {
        tube: f64,
    },
    /// A tube round (cos t, sin t, rise · t).
    Coil {
        rise: f64,
        tube: f64,
        turn: Range,
    },
    /// z = height(x, y).
    Graph {
        height: Rc<dyn Fn(f64, f64) -> f64>,
        ranges: [Range; 2],
    },
}

fn within([low, high]: Range, value: f64) -> bool {
    (low - EXACT..high + EXACT).contains(&value)
}

pub fn part_way([low, high]: Range, fraction: f64) -> f64 {
    low + (high - low) * fraction
}

fn square(value: f64) -> f64 {
    value * value
}

/// The parameter of the helix's nearest point, and the square of the distance to it.
fn nearest_on_helix(rise: f64, point: Vec3) -> (f64, f64) {
    let (radius, azimuth) = (point.truncate().length(), libm::atan2(point.y, point.x));
    let abreast = azimuth + TAU * ((point.z / rise - azimuth) / TAU).round();
    let (above, stiffness) = (point.z - rise * abreast, radius + rise * rise);
    let mut on = rise * above / stiffness;
    on -= (radius * libm::sin(on) + rise * (rise * on - above)) / stiffness;
    (abreast + on, 1.0 + radius * (radius - 2.0 * libm::cos(on)) + square(rise * on - above))
}

impl Form {
    pub fn is_curved(&self) -> bool {
        !matches!(self, Self::Polygon(_) | Self::Disc | Self::Plane)
    }

    /// Zero on the surface, and of opposite signs on its two sides.
    pub fn level(&self, point @ Vec3 { x, y, z }: Vec3) -> f64 {
        let round = x * x + y * y;
        match self {
            Self::Polygon(_) | Self::Disc | Self::Plane => z,
            Self::Sphere => round + z * z - 1.0,
            Self::Lathe { square, .. } => round - square(z),
            Self::Torus { tube } => square(round.sqrt() - 1.0) + z * z - tube * tube,
            Self::Coil { rise, tube, .. } => nearest_on_helix(*rise, point).1 - tube * tube,
            Self::Graph { height, .. } => z - height(x, y),
        }
    }

    pub fn gradient(&self, point @ Vec3 { x, y, z }: Vec3) -> Vec3 {
        const NUDGE: f64 = 1e-5;
        let slope = |by: Vec3| {
            (self.level(point + by * NUDGE) - self.level(point - by * NUDGE)) / (2.0 * NUDGE)
        };
        match self {
            Self::Polygon(_) | Self::Disc | Self::Plane => Vec3::Z,
            Self::Sphere => point * 2.0,
            Self::Lathe { .. } => xyz(2.0 * x, 2.0 * y, slope(Vec3::Z)),
            Self::Torus { .. } => (point - xyz(x, y, 0).normalize_or_zero()) * 2.0,
            Self::Coil { rise, .. } => {
                let t = nearest_on_helix(*rise, point).0;
                let (sin, cos) = libm::sincos(t);
                xyz(x - cos, y - sin, z - rise * t) * 2.0
            }
            Self::Graph { .. } => xyz(slope(Vec3::X), slope(Vec3::Y), 1),
        }
    }

    /// Whether a solution of the equation is within the borders.
    pub fn holds(&self, point: Vec3) -> bool {
        match self {
            Self::Polygon(corners) => encloses(corners, point.truncate()),
            Self::Disc => point.length() < 1.0 + EXACT,
            Self::Lathe { heights, .. } => within(*heights, point.z),
            Self::Coil { rise, turn, .. } => within(*turn, nearest_on_helix(*rise, point).0),
            Self::Graph { ranges: [x, y], .. } => within(*x, point.x) && within(*y, point.y),
            Self::Plane | Self::Sphere | Self::Torus { .. } => true,
        }
    }

    /// Opposite corners of a box round it, with room to spare.
    pub fn extent(&self) -> [Vec3; 2] {
        let round = |points: &mut dyn Iterator<Item = Vec3>, room: Vec3| {
            let start = [Vec3::INFINITY, Vec3::NEG_INFINITY];
            points.fold(start, |[low, high], at| [low.min(at - room), high.max(at + room * 1.3)])
        };
        let reach = match self {
            Self::Polygon(corners) => {
                return round(&mut corners.iter().map(|at| at.extend(0.0)), xyz(0.01, 0.01, 0));
            }
            Self::Plane => xyz(9, 9, 0),
            Self::Disc => xyz(1.01, 1.01, 0),
            Self::Sphere => Vec3::ONE,
            Self::Torus { tube } => xyz(1.0 + tube, 1.0 + tube, *tube),
            Self::Lathe { .. } | Self::Coil { .. } | Self::Graph { .. } => {
                let grid = (0..25 * 25).map(|n| DVec2::new((n % 25).into(), (n / 25).into()));
                return round(&mut grid.map(|at| self.point(at / 24.0)), Vec3::splat(0.08));
            }
        };
        [-reach, reach]
    }

    /// The unit square of parameters covers at least the whole surface.
    pub fn point(&self, DVec2 { x: u, y: v }: DVec2) -> Vec3 {
        // Starting off the axes keeps the join away from anything in special position.
        let spoke = |fraction: f64| libm::sincos(TAU * fraction + 0.1);
        let ring = |radius: f64, z: f64| {
            let (sin, cos) = spoke(u);
            xyz(radius * cos, radius * sin, z)
        };
        match self {
            Self::Polygon(_) | Self::Disc | Self::Plane => {
                let [low, high] = self.extent();
                low + (high - low) * xyz(u, v, 0)
            }
            Self::Sphere => {
                let (sin, cos) = libm::sincos(PI * v);
                ring(sin, cos)
            }
            Self::Lathe { square, heights, .. } => {
                let z = part_way(*heights, v);
                ring(square(z).max(0.0).sqrt(), z)
            }
            Self::Torus { tube } => {
                let (sin, cos) = spoke(v);
                ring(1.0 + tube * cos, tube * sin)
            }
            Self::Coil { rise, tube, turn } => {
                let t = part_way(*turn, u);
                let ((sin, cos), (up, out)) = (libm::sincos(t), spoke(v));
                let binormal = xyz(rise * sin, -rise * cos, 1).normalize();
                xyz(cos, sin, rise * t) + (xyz(cos, sin, 0) * out + binormal * up) * *tube
            }
            Self::Graph { height, ranges } => {
                let (x, y) = (part_way(ranges[0], u), part_way(ranges[1], v));
                xyz(x, y, height(x, y))
            }
        }
    }

    /// Where `from + t · along` solves the equation, at least within the extent.
    pub fn roots(&self, extent: &[Vec3; 2], from: Vec3, along: Vec3, mut found: impl FnMut(f64)) {
        let level = |t: f64| self.level(from + along * t);
        match self {
            Self::Polygon(_) | Self::Disc | Self::Plane => {
                if along.z.abs() > 1e-9 {
                    found(-from.z / along.z);
                }
            }
            Self::Sphere | Self::Lathe { is_quadric: true, .. } => {
                roots::of_quadratic(level, -from.dot(along) / along.length_squared(), found);
            }
            _ => {
                let [a, b] = extent.map(|corner| (corner - from) / along);
                let inside = [a.min(b).max_element().max(0.0), a.max(b).min_element().min(FAR)];
                if inside[0] < inside[1] {
                    roots::march(level, inside, STRIDE / along.length(), found);
                }
            }
        }
    }
}

/// The border counts as inside.
pub fn encloses(corners: &[DVec2], point: DVec2) -> bool {
    let (mut inside, mut a) = (false, corners[corners.len() - 1]);
    for &b in corners {
        let side = (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
        if side.abs() < 10.0 * EXACT
            && distance_to_segment(point.into(), a.into(), b.into()) < EXACT
        {
            return true;
        }
        inside ^= (a.y <= point.y) != (b.y <= point.y) && (side > 0.0) == (b.y > a.y);
        a = b;
    }
    inside
}
