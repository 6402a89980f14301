//! Faces, and the solids that are built on one.

use super::face::Face;
use super::site::{Site, turn_over};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec3, basis_around};
use crate::base::triangles::polygon::{fan, sides};
use crate::base::triangles::runs_straight;
use crate::model::{Course, Hint};

/// The faces of [`Bounds::corners`], wound outward.
const BOX_FACES: [[u32; 4]; 6] =
    [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];

pub fn square(center: Vec3, normal: Vec3, size: f64) -> [Vec3; 4] {
    let (u, v) = basis_around(normal);
    [-u - v, u - v, u + v, v - u].map(|corner| center + corner * (size / 2.0))
}

pub fn polygon(site: &mut Site, points: &[Vec3]) -> Result<(), Fault> {
    site.reserve(2 * points.len() - 2)?;
    let face = Face::new(points)?;
    site.label(|| (face.center(), Hint::Center));
    if face.crossed {
        let mut outline = [points, &points[..1]].concat();
        outline.dedup();
        site.wire(outline, Course::Straight);
    } else {
        face.rings.iter().for_each(|ring| stroke_ring(site, &face.positions, ring));
    }
    site.body(vec![site.flat_patch(face.positions, face.triangles)], false);
    Ok(())
}

pub fn cuboid(site: &mut Site, a: Vec3, b: Vec3) -> Result<(), Fault> {
    let bounds = Bounds::of([a, b]);
    let (corners, size) = (bounds.corners(), bounds.size());
    match size.cmple(Vec3::splat(size.max_element() * 1e-12)).bitmask() {
        0b000 => {}
        0b100 => return polygon(site, &BOX_FACES[0].map(|corner| corners[corner as usize])),
        0b010 => return polygon(site, &BOX_FACES[2].map(|corner| corners[corner as usize])),
        0b001 => return polygon(site, &BOX_FACES[4].map(|corner| corners[corner as usize])),
        _ => {
            return Err(Fault::new("this box has no area: its corners lie along one axis")
                .hint("give opposite corners, as in `box (0,0,0) (2,1,1)`"));
        }
    }
    site.reserve(24)?;
    BOX_FACES[..2].iter().for_each(|ring| stroke_ring(site, &corners, ring));
    (0..4).for_each(|low| site.wire(vec![corners[low], corners[low + 4]], Course::Straight));
    let mut triangles = Vec::with_capacity(12);
    triangles.extend(BOX_FACES.iter().flat_map(|ring| fan(ring)));
    site.label(|| (bounds.center(), Hint::Center));
    site.body(vec![site.flat_patch(corners.to_vec(), triangles)], true);
    Ok(())
}

pub fn prism(site: &mut Site, base: &[Vec3], along: Vec3) -> Result<(), Fault> {
    site.reserve(7 * base.len())?;
    let face = Face::new(base)?.facing(along);
    site.label(|| (face.center() + along / 2.0, Hint::Center));
    let up = face.positions.len() as u32;
    let top: Vec<Vec3> = face.positions.iter().map(|&corner| corner + along).collect();
    let mut triangles = face.triangles.clone();
    turn_over(&mut triangles);
    triangles.extend(face.triangles.iter().map(|triangle| triangle.map(|corner| corner + up)));
    for ring in &face.rings {
        triangles.extend(sides(ring).flat_map(|[a, b]| [[a, b, b + up], [a, b + up, a + up]]));
        stroke_ring(site, &face.positions, ring);
        stroke_ring(site, &top, ring);
        for corner in true_corners(&face.positions, ring) {
            site.wire(vec![corner, corner + along], Course::Straight);
        }
    }
    site.body(vec![site.flat_patch([face.positions, top].concat(), triangles)], true);
    Ok(())
}

pub fn pyramid(site: &mut Site, base: &[Vec3], apex: Vec3) -> Result<(), Fault> {
    site.reserve(4 * base.len())?;
    let face = Face::new(base)?;
    let center = face.center();
    let mut face = face.facing(apex - center);
    site.label(|| (center.lerp(apex, 0.25), Hint::Center));
    let tip = face.positions.len() as u32;
    turn_over(&mut face.triangles);
    for ring in &face.rings {
        face.triangles.extend(sides(ring).map(|[a, b]| [a, b, tip]));
        stroke_ring(site, &face.positions, ring);
        for corner in true_corners(&face.positions, ring) {
            site.wire(vec![corner, apex], Course::Straight);
        }
    }
    face.positions.push(apex);
    site.body(vec![site.flat_patch(face.positions, face.triangles)], true);
    Ok(())
}

fn stroke_ring(site: &mut Site, positions: &[Vec3], ring: &[u32]) {
    let points = ring.iter().chain(&ring[..1]).map(|&corner| positions[corner as usize]);
    site.wire(points.collect(), Course::Straight);
}

/// Leaves out points in the middle of a side, from which no edge rises.
fn true_corners(positions: &[Vec3], ring: &[u32]) -> impl Iterator<Item = Vec3> {
    (0..ring.len()).filter_map(|at| {
        let [a, b, c] = [0, 1, 2].map(|ahead| positions[ring[(at + ahead) % ring.len()] as usize]);
        (!runs_straight(a, b, c)).then_some(b)
    })
}
