//! Booleans of faces that share a plane.

use std::ops::Range;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;

use crate::base::Fault;
use crate::base::geometry::{Vec3, basis_around};
use crate::base::triangles::Welder;
use crate::base::triangles::polygon::{
    area_vector, cancel_opposites, check_corners, fill, rings, sides,
};
use crate::model::{Body, Course, PartId, Patch};
use crate::scene::Operation;
use crate::shapes::ModelBuilder;

/// Corners within this many pixels of a plane lie in it.
const IN_PLANE: f64 = 1e-3;

/// Anticlockwise round what they hold, and clockwise round its holes.
type Outlines = Vec<Vec<[f64; 2]>>;

#[derive(Clone, Copy)]
pub struct Plane {
    origin: Vec3,
    normal: Vec3,
}

impl Plane {
    /// That of a body which is one flat face.
    pub fn of(body: &Body, pixel: f64) -> Option<Self> {
        let patch = body.patches.first()?;
        let areas = patch.triangles.iter().map(|&it| area_vector(&patch.positions, it));
        let plane =
            Self { origin: patch.positions[0], normal: areas.sum::<Vec3>().try_normalize()? };
        plane.holds(body, pixel).then_some(plane)
    }

    pub fn holds(&self, body: &Body, pixel: f64) -> bool {
        let mut corners = body.patches.iter().flat_map(|patch| &patch.positions);
        !body.closed
            && corners.all(|&at| (at - self.origin).dot(self.normal).abs() <= IN_PLANE * pixel)
    }

    fn outlines(&self, patch: &Patch) -> Outlines {
        let facing = |&[a, b, c]: &[u32; 3]| {
            let is_turned = area_vector(&patch.positions, [a, b, c]).dot(self.normal) < 0.0;
            if is_turned { [a, c, b] } else { [a, b, c] }
        };
        let triangles: Vec<_> = patch.triangles.iter().map(facing).collect();
        let border = cancel_opposites(triangles.iter().flat_map(|it| sides(it)).collect());
        let (u, v) = basis_around(self.normal);
        let flat =
            |at: u32| [u, v].map(|axis| (patch.positions[at as usize] - self.origin).dot(axis));
        let rings = rings(&patch.positions, border, self.normal).into_iter();
        rings.map(|ring| ring.into_iter().map(flat).collect()).collect()
    }

    fn lifted(&self, ring: &[[f64; 2]]) -> impl Iterator<Item = Vec3> {
        let (u, v) = basis_around(self.normal);
        ring.iter().map(move |&[x, y]| self.origin + u * x + v * y)
    }

    fn patch(&self, part: PartId, outlines: &Outlines) -> Result<Patch, Fault> {
        check_corners(outlines.iter().map(Vec::len).sum())?;
        let (mut welder, mut triangles) = (Welder::default(), Vec::new());
        let ring = |ring: &Vec<_>| self.lifted(ring).map(|at| welder.index(at)).collect();
        let rings: Vec<Vec<u32>> = outlines.iter().map(ring).collect();
        fill(&welder.positions, &rings, self.normal, &mut triangles);
        Ok(Patch::new(part, welder.positions, triangles))
    }
}

fn overlaid(under: &Outlines, over: &Outlines, rule: OverlayRule) -> Outlines {
    under.overlay(over, rule, FillRule::NonZero).concat()
}

/// Adds the outline of what is left, and returns its faces. They look as those of the first operand
/// do, but in a union each keeps its own look and the later lies on top.
pub fn combine(
    operation: Operation,
    plane: Plane,
    bodies: &[Body],
    operands: &[Range<usize>],
    builder: &mut ModelBuilder,
) -> Result<Body, Fault> {
    let patches = |range: Range<usize>| bodies[range].iter().flat_map(|body| &body.patches);
    let outlines = |range| patches(range).flat_map(|it| plane.outlines(it)).collect::<Outlines>();
    let (first, all) = (operands[0].clone(), 0..bodies.len());
    check_corners(patches(all.clone()).map(|patch| patch.positions.len()).sum())?;
    let mut left = match operation {
        Operation::Union => outlines(all.clone()).simplify_shape(FillRule::NonZero).concat(),
        Operation::Difference => overlaid(
            &outlines(first.clone()),
            &outlines(first.end..all.end),
            OverlayRule::Difference,
        ),
        Operation::Intersection => {
            operands[1..].iter().fold(outlines(first.clone()), |left, next| {
                overlaid(&left, &outlines(next.clone()), OverlayRule::Intersect)
            })
        }
    };
    let owners: Vec<_> = patches(if operation == Operation::Union { all } else { first }).collect();
    for (ring, owner) in left.iter().zip(owners.first().into_iter().cycle()) {
        let points = plane.lifted(ring).chain(plane.lifted(&ring[..1])).collect();
        builder.add_wire(owner.part, points, Course::OnFacets);
    }

    let model = builder.model();
    let mut alike: Vec<_> =
        owners.chunk_by(|a, b| model.look(a.part) == model.look(b.part)).collect();
    let mut body = Body { has_bare_joins: alike.len() > 1, ..Body::default() };
    while let Some(topmost) = alike.pop() {
        let mut own = std::mem::take(&mut left);
        if !alike.is_empty() {
            let over = topmost.iter().flat_map(|patch| plane.outlines(patch)).collect();
            left = overlaid(&own, &over, OverlayRule::Difference);
            own = overlaid(&own, &over, OverlayRule::Intersect);
        }
        let patch = plane.patch(topmost[0].part, &own)?;
        body.patches.extend((!patch.triangles.is_empty()).then_some(patch));
    }
    Ok(body)
}
