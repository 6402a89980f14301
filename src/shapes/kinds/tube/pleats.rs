//! Takes out the wall that folds into a tube, on the inside of a bend tighter than its radius.
//!
//! Each line of vertices along the wall dives into the solid there, runs backward, and comes out
//! where it went in. That loop is drawn together into one point, and those points make the crease.
//! A loop that comes out elsewhere is left, buried.

use super::TOLERANCE;
use super::rings::Ring;
use crate::base::geometry::Vec3;
use crate::base::geometry::nearest::{off_segment, on_segment};
use crate::shapes::sampling::mesh::SampledMesh;

/// How many pixels deep a point must be to count as buried. Chords alone put the very inside of a
/// bend as deep as the tolerance. Lines near the top of a pleat are spared that, and never get so
/// deep, so they have a second try.
const DEPTHS: [f64; 2] = [1.5 * TOLERANCE, 0.1 * TOLERANCE];
/// A loop closes if its ends are within this many pixels.
const CLOSES: f64 = 1.0;
/// Only the tube within this many rings of a point can bury it. That keeps the work linear.
const REACH: usize = 96;
const HALVINGS: usize = 16;

/// `start` is the first vertex of the `rings` in the mesh.
pub fn close(
    rings: &[Ring],
    start: usize,
    sides: usize,
    [radius, pixel]: [f64; 2],
    mesh: &mut SampledMesh,
) {
    for depth in DEPTHS {
        let wall = Wall { rings, start, sides, radius: radius - depth * pixel, pixel };
        if !wall.close_pleats(mesh) {
            break;
        }
    }
}

struct Wall<'a> {
    rings: &'a [Ring],
    /// Its first vertex in the mesh. Each ring has one more than it has sides.
    start: usize,
    sides: usize,
    /// A point nearer than this to the centre line is buried.
    radius: f64,
    pixel: f64,
}

impl Wall<'_> {
    /// Returns whether it closed any.
    fn close_pleats(&self, mesh: &mut SampledMesh) -> bool {
        let mut has_closed = false;
        let spans = self.rings.len() - 1;
        // Rings of a loop are numbered from one turn on, so that a pleat may pass its start.
        let (first, limits) = match self.is_loop() {
            true => (spans, 1..3 * spans),
            false => (0, 1..spans),
        };
        for side in 0..self.sides {
            let point = |mesh: &SampledMesh, ring: usize| mesh.positions[self.vertex(ring, side)];
            let runs_back = |mesh: &SampledMesh, ring: usize| {
                (point(mesh, ring + 1) - point(mesh, ring)).dot(self.ring(ring).tangent) < 0.0
            };
            let mut next = first;
            while let Some(seed) = (next..first + spans).find(|&ring| {
                runs_back(mesh, ring)
                    && limits.contains(&ring)
                    && self.buries(point(mesh, ring), ring)
            }) {
                let line = |ring: usize| (ring, self.buries(point(mesh, ring), ring));
                let befores = self.exits((limits.start - 1..seed).rev().take(REACH).map(line));
                let afters = self.exits((seed + 1..=limits.end).map(line));
                let Some(afters) = afters else { break };
                next = afters[1];
                let closes = |(before, after): (usize, usize)| {
                    let ends = [[before, before + 1], [after, after - 1]];
                    let [enters, leaves] = ends.map(|rings| self.surfacing(mesh, rings, side));
                    (after - before < spans && enters.0.distance(leaves.0) < CLOSES * self.pixel)
                        .then_some((before, after, enters, leaves))
                };
                let found = befores.into_iter().flatten().zip(afters).find_map(closes);
                let Some((before, after, enters, leaves)) = found else { continue };
                (next, has_closed) = (after, true);
                let last_back = (seed..after).rfind(|&ring| runs_back(mesh, ring)).unwrap_or(seed);
                for ring in before + 1..after {
                    let normal = if ring <= seed.midpoint(last_back) { enters.1 } else { leaves.1 };
                    for vertex in self.copies(ring, side) {
                        mesh.positions[vertex] = enters.0.midpoint(leaves.0);
                        (mesh.normals[vertex], mesh.on_rim[vertex]) = (normal, true);
                    }
                }
            }
        }
        has_closed
    }

    /// The ring where a line comes out to stay, and that where it first does, given whether each is
    /// buried. Next to a cusp the two arms are too close for one to bury the other.
    fn exits(&self, mut line: impl Iterator<Item = (usize, bool)>) -> Option<[usize; 2]> {
        let first = line.find(|(_, is_buried)| !is_buried)?.0;
        let is_near = |&(ring, _): &(usize, bool)| {
            self.ring(ring).center.distance(self.ring(first).center) < self.radius
        };
        let dives = line.by_ref().take(REACH).take_while(is_near).any(|(_, is_buried)| is_buried);
        let last = dives.then(|| line.find(|(_, is_buried)| !is_buried)).flatten();
        Some([last.map_or(first, |(ring, _)| ring), first])
    }

    fn is_loop(&self) -> bool {
        self.rings[0].center == self.rings[self.rings.len() - 1].center
    }

    fn wrapped(&self, ring: usize) -> usize {
        if self.is_loop() { ring % (self.rings.len() - 1) } else { ring }
    }

    fn ring(&self, ring: usize) -> &Ring {
        &self.rings[self.wrapped(ring)]
    }

    fn vertex(&self, ring: usize, side: usize) -> usize {
        self.start + self.wrapped(ring) * (self.sides + 1) + side
    }

    /// The vertex, and those that repeat it at the end of its ring or of the loop.
    fn copies(&self, ring: usize, side: usize) -> impl Iterator<Item = usize> {
        let round = (side == 0).then_some(self.sides);
        let along = (self.wrapped(ring) == 0).then_some((self.rings.len() - 1) * (self.sides + 1));
        let (vertex, steps) = (self.vertex(ring, side), |step| [0].into_iter().chain(step));
        steps(round).flat_map(move |round| steps(along).map(move |along| vertex + round + along))
    }

    /// Whether a point of the wall, at or beside a ring, is inside the tube.
    fn buries(&self, point: Vec3, ring: usize) -> bool {
        let spans = self.rings.len() - 1;
        let holds = |span: usize| {
            let chord = [span, span + 1].map(|ring| self.ring(ring).center);
            let is_past = |end: usize, share| span == end && on_segment(point, chord) == share;
            off_segment(point, chord) < self.radius
                && (self.is_loop() || !(is_past(0, 0.0) || is_past(spans - 1, 1.0)))
        };
        match self.is_loop() {
            true => (0..spans.min(2 * REACH))
                .any(|step| holds(ring + spans + step - REACH.min(spans / 2))),
            false => (ring.saturating_sub(REACH)..spans.min(ring + REACH)).any(holds),
        }
    }

    /// The point and the normal where a line goes in, between a ring where it is out and the next.
    fn surfacing(&self, mesh: &SampledMesh, rings: [usize; 2], side: usize) -> (Vec3, Vec3) {
        let [out, buried] = rings.map(|ring| self.vertex(ring, side));
        let point = |share: f64| mesh.positions[out].lerp(mesh.positions[buried], share);
        let (mut low, mut high) = (0.0, 1.0_f64);
        for _ in 0..HALVINGS {
            let middle = high.midpoint(low);
            *if self.buries(point(middle), rings[0]) { &mut high } else { &mut low } = middle;
        }
        (point(high), mesh.normals[out].lerp(mesh.normals[buried], high).normalize())
    }
}
