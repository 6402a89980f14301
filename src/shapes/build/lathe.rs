//! Turns profiles about an axis, for discs, cones, spheres and tori.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use super::ShapeBuilder;
use crate::base::geometry::{Affine, Vec2, Vec3, basis_around, sin_cos};
use crate::base::triangles::polygon::fan;
use crate::model::{CURVE_TOLERANCE, Course, PartId, Patch, RULED_TOLERANCE, TrueSurface};
use crate::shapes::true_surfaces::{Profile, Turned};

/// Enough to keep a cylinder of radius 10,000 pixels within tolerance.
pub const MOST_RULINGS: usize = 1024;
/// The same for a circle of 100,000.
const MOST_CHORDS: usize = 4096;

/// How many chords keep within `tolerance` of a circle, both in pixels: a multiple of four.
pub fn chords(radius: f64, tolerance: f64, most: usize) -> usize {
    let needed = PI * (radius / (2.0 * tolerance)).sqrt();
    (needed.ceil() as usize).clamp(8, most).next_multiple_of(4)
}

/// The same for a circle that is drawn as a line.
pub fn chords_of_curve(radius: f64) -> usize {
    chords(radius, CURVE_TOLERANCE, MOST_CHORDS)
}

/// Unit vectors evenly round the plane of a basis, starting with its first vector.
pub fn spokes((u, v): (Vec3, Vec3), count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |step| {
        let (sin, cos) = sin_cos(TAU * step as f64 / count as f64);
        u * cos + v * sin
    })
}

/// A point of a profile as (distance from the axis, height), with its outward normal.
#[derive(Clone, Copy, PartialEq)]
pub struct ProfilePoint {
    pub at: Vec2,
    pub normal: Vec2,
}

pub struct Lathe {
    origin: Vec3,
    axis: Vec3,
    spokes: Vec<Vec3>,
}

impl Lathe {
    pub fn new(origin: Vec3, axis: Vec3, count: usize) -> Self {
        Self { origin, axis: axis.normalize(), spokes: spokes(basis_around(axis), count).collect() }
    }

    /// With as many spokes as a surface of this radius needs, if it bends only round the axis.
    pub fn for_ruled(builder: &ShapeBuilder, origin: Vec3, axis: Vec3, radius: f64) -> Self {
        let pixels = radius * builder.pixels_per_unit(basis_around(axis));
        Self::new(origin, axis, chords(pixels, RULED_TOLERANCE, MOST_RULINGS))
    }

    /// The true surface of a profile that is turned here, and then taken to the world.
    pub fn surface(&self, profile: Profile, to_world: &Affine) -> Option<Arc<dyn TrueSurface>> {
        let own = Affine::from_cols(
            self.spokes[0],
            self.axis.cross(self.spokes[0]),
            self.axis,
            self.origin,
        );
        Some(Arc::new(Turned::new(profile, *to_world * own)))
    }

    fn circle(&self, at: Vec2) -> impl Iterator<Item = Vec3> {
        self.spokes.iter().map(move |&spoke| self.origin + self.axis * at.y + spoke * at.x)
    }

    /// A stroked disc, facing along the axis.
    pub fn disc(&self, builder: &mut ShapeBuilder, at: Vec2) -> Patch {
        let rim: Vec<Vec3> = self.circle(at).collect();
        builder.wire([&rim[..], &rim[..1]].concat(), Course::OnFacets);
        let corners: Vec<u32> = (0..rim.len() as u32).collect();
        let triangles =
            if builder.is_in_boolean() { peeled(corners) } else { fan(&corners).collect() };
        Patch::new(builder.part(), rim, triangles)
    }

    /// The profile has the solid on its left. One that ends where it starts is joined up.
    pub fn turn(&self, part: PartId, profile: &[ProfilePoint]) -> Patch {
        let count = self.spokes.len();
        let looped = profile.first() == profile.last() && profile[0].at.x > 0.0;
        let rows = profile.len() - usize::from(looped);
        let mut patch = Patch::empty(part);
        patch.positions.extend(profile[..rows].iter().flat_map(|point| self.circle(point.at)));
        for point in &profile[..rows] {
            patch.normals.extend((0..count).map(|step| {
                // An apex has a vertex for each facet, with the normal of that facet's middle.
                let next = if point.at.x == 0.0 { (step + 1) % count } else { step };
                let spoke = (self.spokes[step] + self.spokes[next]).normalize();
                spoke * point.normal.x + self.axis * point.normal.y
            }));
        }
        let vertex = |row: usize, step: usize| {
            let smooth_pole = profile[row].at.x == 0.0 && profile[row].normal.x == 0.0;
            ((row % rows) * count + if smooth_pole { 0 } else { step % count }) as u32
        };
        for row in 0..profile.len() - 1 {
            for step in 0..count {
                let (a, b) = (vertex(row, step), vertex(row, step + 1));
                let (d, c) = (vertex(row + 1, step), vertex(row + 1, step + 1));
                match (profile[row].at.x == 0.0, profile[row + 1].at.x == 0.0) {
                    (true, _) => patch.triangles.push([a, c, d]),
                    (_, true) => patch.triangles.push([a, b, d]),
                    _ => patch.triangles.extend([[a, b, c], [a, c, d]]),
                }
            }
        }
        patch
    }
}

/// Fills a convex ring by cutting off every other corner, round and round. Most triangles are small,
/// so a boolean has few pairs to try, where those of two fans would all overlap.
fn peeled(mut ring: Vec<u32>) -> Vec<[u32; 3]> {
    let mut triangles = Vec::new();
    while ring.len() > 2 {
        let ears = (1..ring.len()).step_by(2);
        triangles.extend(ears.map(|at| [ring[at - 1], ring[at], ring[(at + 1) % ring.len()]]));
        ring = ring.into_iter().step_by(2).collect();
    }
    triangles
}
