//! A polygon as an author lists it: any winding, concave, with a keyhole, warped or self-crossing.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::solver::{Precision, Solver};
use i_overlay::float::simplify::SimplifyShape;

use crate::base::Fault;
use crate::base::geometry::{Vec3, basis_around};
use crate::base::triangles::polygon::{
    area_vector, cancel_opposites, check_corners, fill, ring_area_vector, rings, sides, turn_over,
};
use crate::base::triangles::{Welder, runs_straight};

/// Points this close to a line or plane, as a fraction of their extent, lie in it.
const FLAT: f64 = 1e-9;

pub struct FlatFace {
    pub positions: Vec<Vec3>,
    /// The borders, anticlockwise round `normal`, and clockwise for holes.
    pub rings: Vec<Vec<u32>>,
    pub triangles: Vec<[u32; 3]>,
    pub normal: Vec3,
    /// The author's sides cross one another, so `rings` go round what they cover.
    pub crossed: bool,
}

/// The unit normal of a wide triangle among the points, and that triangle's length.
pub fn span(points: &[Vec3]) -> Result<(Vec3, f64), Fault> {
    let offsets = || points.iter().map(|&point| point - points[0]);
    let longer = |a: &Vec3, b: &Vec3| a.length_squared().total_cmp(&b.length_squared());
    let along = offsets().max_by(longer).ok_or_else(no_area)?;
    let length = along.length();
    let across = offsets()
        .map(|offset| (along / length).cross(offset / length))
        .max_by(longer)
        .ok_or_else(no_area)?;
    (across.length() > FLAT).then(|| (across.normalize(), length)).ok_or_else(no_area)
}

fn no_area() -> Fault {
    Fault::new("these points enclose no area").hint("`line` joins points without a face")
}

pub fn is_flat(points: &[Vec3], (normal, length): (Vec3, f64)) -> bool {
    points.iter().all(|&point| (point - points[0]).dot(normal).abs() <= 100.0 * FLAT * length)
}

/// Each point where two sides cross may become a corner.
fn check_crossings(points: &[Vec3], normal: Vec3) -> Result<(), Fault> {
    let side = |at: usize| [points[at], points[(at + 1) % points.len()]];
    let parts = |[from, to]: [Vec3; 2], ends: [Vec3; 2]| {
        let across = normal.cross(to - from);
        across.dot(ends[0] - from) * across.dot(ends[1] - from) < 0.0
    };
    let mut corners = points.len();
    (0..points.len()).try_for_each(|at| {
        let crosses = |other: &[Vec3; 2]| parts(side(at), *other) && parts(*other, side(at));
        corners += points[..at].windows(2).filter(|ends| crosses(&[ends[0], ends[1]])).count();
        check_corners(corners)
    })
}

impl FlatFace {
    pub fn new(points: &[Vec3]) -> Result<Self, Fault> {
        check_corners(points.len())?;
        let plane = span(points)?;
        let mut welder = Welder::default();
        let mut ring: Vec<u32> = points.iter().map(|&point| welder.index(point)).collect();
        ring.dedup();
        ring.pop_if(|last| *last == 0);
        let positions = welder.positions;
        let area = ring_area_vector(&positions, &ring);
        let normal =
            if area.length() > FLAT * plane.1 * plane.1 { area.normalize() } else { plane.0 };
        let rings = match positions.len() == ring.len() {
            true => vec![ring],
            false => rings(&positions, cancel_opposites(sides(&ring).collect()), normal),
        };
        let mut face = Self::filled(positions, rings, normal);
        let folded = |&triangle: &[u32; 3]| {
            area_vector(&face.positions, triangle).dot(normal) < -FLAT * plane.1 * plane.1
        };
        if (face.triangles.is_empty() || face.triangles.iter().any(folded))
            && is_flat(points, plane)
        {
            check_crossings(points, normal)?;
            face = Self::covered_by(points, normal);
        }
        if face.triangles.is_empty() { Err(no_area()) } else { Ok(face) }
    }

    fn filled(positions: Vec<Vec3>, rings: Vec<Vec<u32>>, normal: Vec3) -> Self {
        let mut triangles = Vec::new();
        fill(&positions, &rings, normal, &mut triangles);
        Self { positions, rings, triangles, normal, crossed: false }
    }

    /// All that a self-crossing outline winds round.
    fn covered_by(points: &[Vec3], normal: Vec3) -> Self {
        let (origin, (u, v)) = (points[0], basis_around(normal));
        let flat: Vec<[f64; 2]> =
            points.iter().map(|&point| [u, v].map(|axis| (point - origin).dot(axis))).collect();
        let mut welder = Welder::default();
        let mut lift = |[x, y]: [f64; 2]| welder.index(origin + u * x + v * y);
        // Sides that all but coincide cross anew each time they are split, unless snapping widens fast.
        let solver = Solver::with_precision(Precision::LOW);
        let shapes = flat.simplify_shape_custom(FillRule::NonZero, Default::default(), solver);
        let contours = shapes.into_iter().flatten();
        let rings = contours.map(|contour| contour.into_iter().map(&mut lift).collect()).collect();
        Self { crossed: true, ..Self::filled(welder.positions, rings, normal) }
    }

    /// The centre of area, or a point well inside if that is not on the face.
    pub fn center(&self) -> Vec3 {
        let corners = |triangle: &[u32; 3]| triangle.map(|vertex| self.positions[vertex as usize]);
        let middle = |triangle: &[u32; 3]| corners(triangle).iter().sum::<Vec3>() / 3.0;
        let area = |triangle: &[u32; 3]| area_vector(&self.positions, *triangle).length();
        let total: f64 = self.triangles.iter().map(area).sum();
        let center: Vec3 = self.triangles.iter().map(|t| middle(t) * (area(t) / total)).sum();
        let holds_center = |triangle: &[u32; 3]| {
            let [a, b, c] = corners(triangle).map(|corner| corner - center);
            [a.cross(b), b.cross(c), c.cross(a)].iter().all(|n| n.dot(self.normal) >= -FLAT * total)
        };
        if self.triangles.iter().any(holds_center) {
            return center;
        }
        self.triangles.iter().max_by(|a, b| area(a).total_cmp(&area(b))).map_or(center, middle)
    }

    /// A ring's corners, without the points in the middle of a side, from which no edge rises.
    pub fn true_corners(&self, ring: &[u32]) -> impl Iterator<Item = Vec3> {
        (0..ring.len()).filter_map(move |at| {
            let [a, b, c] =
                [0, 1, 2].map(|ahead| self.positions[ring[(at + ahead) % ring.len()] as usize]);
            (!runs_straight(a, b, c)).then_some(b)
        })
    }

    /// Makes the face wind anticlockwise as seen from the side that `toward` points to.
    pub fn facing(mut self, toward: Vec3) -> Self {
        if self.normal.dot(toward) < 0.0 {
            self.normal = -self.normal;
            self.rings.iter_mut().for_each(|ring| ring.reverse());
            turn_over(&mut self.triangles);
        }
        self
    }
}
