//! Discs, cones, spheres and tori.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::builder::Builder;
use super::site::{Site, chords, empty_patch, turn_over};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3, basis_around, sin_cos};
use crate::base::triangles::polygon::fan;
use crate::model::{Ball, Body, Course, FACET_TOLERANCE, Hint, PartId, Patch, RULED_TOLERANCE};
use crate::scene::Shade;

const MOST_RULINGS: usize = 1024;
const MOST_FACETS_ROUND: usize = 384;
/// How many pixels inside a doubly curved surface its vertices lie. The facets of a cylinder or
/// cone that it touches from within then stay outside it.
const SUNK: f64 = 1.5 * RULED_TOLERANCE;
/// A ball has no facets, so it counts as the chords of its outline, drawn to this many pixels.
const OUTLINE_TOLERANCE: f64 = 0.1;

/// Unit vectors evenly round the plane of a basis, starting with its first vector.
pub fn ring((u, v): (Vec3, Vec3), count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |step| {
        let (sin, cos) = sin_cos(TAU * step as f64 / count as f64);
        u * cos + v * sin
    })
}

/// A point of a profile as (distance from the axis, height), with its outward normal.
#[derive(Clone, Copy, PartialEq)]
struct Station {
    at: Vec2,
    normal: Vec2,
}

/// Turns profiles about an axis.
struct Lathe {
    origin: Vec3,
    axis: Vec3,
    spokes: Vec<Vec3>,
}

impl Lathe {
    fn new(origin: Vec3, axis: Vec3, count: usize) -> Self {
        Self { origin, axis: axis.normalize(), spokes: ring(basis_around(axis), count).collect() }
    }

    fn circle(&self, at: Vec2) -> impl Iterator<Item = Vec3> {
        self.spokes.iter().map(move |&spoke| self.origin + self.axis * at.y + spoke * at.x)
    }

    /// A stroked disc, facing along the axis.
    fn disc(&self, site: &mut Site, at: Vec2) -> Patch {
        let rim: Vec<Vec3> = self.circle(at).collect();
        site.wire([&rim[..], &rim[..1]].concat(), Course::OnFacets);
        let corners: Vec<u32> = (0..rim.len() as u32).collect();
        let in_boolean = site.builder.boolean_pixel.is_some();
        site.flat_patch(rim, if in_boolean { peeled(corners) } else { fan(&corners).collect() })
    }

    /// The profile has the solid on its left. One that ends where it starts is joined up.
    fn turn(&self, part: PartId, profile: &[Station]) -> Patch {
        let count = self.spokes.len();
        let looped = profile.first() == profile.last() && profile[0].at.x > 0.0;
        let rows = profile.len() - usize::from(looped);
        let mut patch = empty_patch(part);
        patch.positions.extend(profile[..rows].iter().flat_map(|station| self.circle(station.at)));
        for station in &profile[..rows] {
            patch.normals.extend((0..count).map(|step| {
                // An apex has a vertex for each facet, with the normal of that facet's middle.
                let next = if station.at.x == 0.0 { (step + 1) % count } else { step };
                let spoke = (self.spokes[step] + self.spokes[next]).normalize();
                spoke * station.normal.x + self.axis * station.normal.y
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

fn ruled_lathe(site: &Site, origin: Vec3, axis: Vec3, radius: f64) -> Lathe {
    let pixels = radius * site.pixels_per_unit(basis_around(axis));
    Lathe::new(origin, axis, chords(pixels, RULED_TOLERANCE, MOST_RULINGS))
}

pub fn disc(site: &mut Site, center: Vec3, radius: f64, normal: Vec3) -> Result<(), Fault> {
    let lathe = ruled_lathe(site, center, normal, radius);
    site.reserve(2 * lathe.spokes.len())?;
    let patch = lathe.disc(site, Vec2::new(radius, 0.0));
    site.body(vec![patch], false);
    site.label(|| (center, Hint::Center));
    Ok(())
}

pub fn cone(site: &mut Site, [base, top]: [Vec3; 2], radii: [f64; 2]) -> Result<(), Fault> {
    let lathe = ruled_lathe(site, base, top - base, radii[0].max(radii[1]));
    site.reserve(6 * lathe.spokes.len())?;
    let ends = [Vec2::new(radii[0], 0.0), Vec2::new(radii[1], base.distance(top))];
    let normal = (ends[0] - ends[1]).perp().normalize();
    let mut patches = vec![lathe.turn(site.part, &ends.map(|at| Station { at, normal }))];
    for end in ends.into_iter().filter(|end| end.x > 0.0) {
        let mut lid = lathe.disc(site, end);
        if end.y == 0.0 {
            turn_over(&mut lid.triangles);
        }
        patches.push(lid);
    }
    site.body(patches, true);
    let balance = (radii[0] + 2.0 * radii[1]) / (3.0 * (radii[0] + radii[1]));
    site.label(|| (base.lerp(top, balance), Hint::Center));
    Ok(())
}

/// The solid swept by a circle of radius `minor` whose centre is `major` from the axis.
struct Swept {
    major: f64,
    minor: f64,
    pixels_per_unit: f64,
}

impl Swept {
    fn patch(
        &self,
        builder: &mut Builder,
        part: PartId,
        center: Vec3,
        axis: Vec3,
    ) -> Result<Patch, Fault> {
        // The errors of a facet's two directions add up.
        let count = |radius: f64| {
            chords(radius * self.pixels_per_unit, FACET_TOLERANCE / 2.0, MOST_FACETS_ROUND)
        };
        let minor = self.minor - (SUNK / self.pixels_per_unit).min(self.minor / 8.0);
        // Without a hole, only the part of the circle on this side of the axis is swept.
        let reach = match self.major {
            0.0 => FRAC_PI_2,
            major => libm::acos((-major / minor).max(-1.0)),
        };
        let rows = ((count(self.minor) as f64 * reach / PI).ceil() as usize).next_multiple_of(2);
        let columns = count(self.major + self.minor);
        builder.reserve(2 * rows * columns)?;
        let station = |row: usize| {
            let (sin, cos) = sin_cos(reach * (2.0 * row as f64 / rows as f64 - 1.0));
            let on_axis = self.major <= minor && row.is_multiple_of(rows);
            let out = if on_axis { 0.0 } else { self.major + minor * cos };
            Station { at: Vec2::new(out, minor * sin), normal: Vec2::new(cos, sin) }
        };
        let profile: Vec<Station> = (0..=rows).map(station).collect();
        Ok(Lathe::new(center, axis, columns).turn(part, &profile))
    }
}

pub fn torus(
    site: &mut Site,
    center: Vec3,
    axis: Vec3,
    major: f64,
    minor: f64,
) -> Result<(), Fault> {
    let planes = [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)];
    let pixels_per_unit =
        planes.map(|plane| site.pixels_per_unit(plane)).into_iter().fold(0.0, f64::max);
    let patch =
        Swept { major, minor, pixels_per_unit }.patch(site.builder, site.part, center, axis)?;
    site.body(vec![patch], true);
    site.label(|| (center, Hint::Center));
    Ok(())
}

pub fn sphere(site: &mut Site, center: Vec3, radius: f64) -> Result<(), Fault> {
    let linear = site.to_world.matrix3;
    let squared_scale = linear.x_axis.length_squared();
    let shape = linear.transpose() * linear / squared_scale;
    // In a boolean, facets that turn with the sphere stay in step with its neighbours'.
    let in_boolean = site.builder.boolean_pixel.is_some();
    let (middle, reach) = (site.to_world.transform_point3(center), radius * squared_scale.sqrt());
    let camera = &site.builder.context.projection.camera;
    let is_ball = shape.abs_diff_eq(glam::DMat3::IDENTITY, 1e-9)
        && camera.remoteness(middle + camera.back * reach * 1.2) > 0.0
        && site.builder.model.look(site.part).shade != Shade::Flat;
    if in_boolean || !is_ball {
        return torus(site, center, Vec3::Z, 0.0, radius);
    }
    let pixels = radius * site.pixels_per_unit((Vec3::X, Vec3::Y));
    site.reserve(chords(pixels, OUTLINE_TOLERANCE, MOST_RULINGS))?;
    site.label(|| (center, Hint::Center));
    site.builder.model.balls.push(Ball { part: site.part, center: middle, radius: reach });
    Ok(())
}

/// A ball as facets, with its parallels round `axis`.
pub fn faceted(ball: &Ball, axis: Vec3, builder: &mut Builder) -> Result<Body, Fault> {
    let bounds = Bounds::of([ball.center]).grown(ball.radius);
    let pixels_per_unit = 1.0 / builder.context.projection.finest_pixel_size(&bounds);
    let swept = Swept { major: 0.0, minor: ball.radius, pixels_per_unit };
    let patch = swept.patch(builder, ball.part, ball.center, axis)?;
    Ok(Body { patches: vec![patch], closed: true, ..Body::default() })
}
