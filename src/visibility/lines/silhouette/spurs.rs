//! Finds the spurs that facets leave beside an outline.
//!
//! Where a surface is saddle-shaped its facets fold over one another, and the outline frays into
//! short strands that run on into the fill and turn back. Just outside such a strand lies another
//! facet of the same fold, seen nearly edge-on.

use std::cell::LazyCell;
use std::mem::replace;

use smallvec::SmallVec;

use super::OVERHANG;
use super::front::{Front, Kind, Piece};
use crate::base::geometry::intervals::{Stretch, subtract};
use crate::base::geometry::{Vec2, Vec3, convex};

/// A facet that is at most this many pixels across may be part of a fold.
const THIN: f64 = 8.0;
/// How many pixels to each side of an edge of facets the fill is looked for. It is further where
/// facets may overhang the outline.
const BESIDE_FOLD: f64 = 0.15;

/// A vertex with more facets than this is a pole or a tip, not a saddle.
const MOST_FACETS: usize = 16;

/// The facets within two edges of some pieces of outline, as they are seen.
pub struct Surroundings<'a> {
    front: &'a Front<'a>,
    facets: Vec<Facet>,
    /// For each of the patch's vertices that is a corner of those, its place in `fans`.
    places: Vec<u32>,
    fans: Vec<Fan>,
    /// How many pieces have been looked round. Each marks what it visits with its number.
    visits: u32,
}

#[derive(Default)]
struct Fan {
    facets: SmallVec<[u32; 8]>,
    visit: u32,
}

struct Facet {
    vertices: [u32; 3],
    /// In the order that [`convex`] expects.
    corners: [Vec2; 3],
    is_thin: bool,
    visit: u32,
}

impl<'a> Surroundings<'a> {
    pub fn new<'p>(front: &'a Front, pieces: impl Iterator<Item = &'p Piece>) -> Self {
        let places = vec![u32::MAX; front.facing.len()];
        let mut all = Self { front, facets: Vec::new(), places, fans: Vec::new(), visits: 0 };
        let mut is_near = vec![false; front.facing.len()];
        let mut corners: Vec<u32> =
            pieces.flat_map(|piece| piece.triangles.into_iter().flatten()).collect();
        let mut triangles: Vec<[u32; 3]> = Vec::new();
        for _ring in 0..2 {
            corners.iter().for_each(|&corner| is_near[corner as usize] = true);
            let touches = |corners: &&[u32; 3]| corners.iter().any(|&at| is_near[at as usize]);
            triangles = front.patch.triangles.iter().filter(touches).copied().collect();
            corners = triangles.concat();
        }
        for (id, vertices) in (0..).zip(triangles) {
            for corner in vertices {
                let place = &mut all.places[corner as usize];
                if *place == u32::MAX {
                    *place = all.fans.len() as u32;
                    all.fans.push(Fan::default());
                }
                all.fans[*place as usize].facets.push(id);
            }
            let [a, b, c] = front.patch.corners(vertices).map(|corner| all.place(corner));
            let twice_area = (b - a).perp_dot(c - a);
            let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
            let corners = if twice_area < 0.0 { [a, c, b] } else { [a, b, c] };
            let is_thin = twice_area.abs() < THIN * longest;
            all.facets.push(Facet { vertices, corners, is_thin, visit: 0 });
        }
        all
    }

    /// Not a number behind the eye.
    fn place(&self, point: Vec3) -> Vec2 {
        self.front.projection.pixel(point).unwrap_or(Vec2::NAN)
    }

    /// The facets within two edges of a piece.
    fn round(&mut self, piece: &Piece) -> Vec<u32> {
        self.visits += 1;
        let (mut found, mut vertices) = (Vec::with_capacity(64), piece.triangles.concat());
        for _ring in 0..2 {
            for vertex in std::mem::take(&mut vertices) {
                let fan = &mut self.fans[self.places[vertex as usize] as usize];
                if replace(&mut fan.visit, self.visits) == self.visits
                    || fan.facets.len() > MOST_FACETS
                {
                    continue;
                }
                for &id in &fan.facets {
                    let facet = &mut self.facets[id as usize];
                    if replace(&mut facet.visit, self.visits) != self.visits {
                        found.push(id);
                        vertices.extend_from_slice(&facet.vertices);
                    }
                }
            }
        }
        found
    }

    /// The stretches of a piece, between these `ends`, that are no spur. `outward` is a step
    /// to the side that its own facets are not on.
    pub fn without_spurs(&mut self, piece: &Piece, ends: [Vec3; 2], outward: Vec3) -> Vec<Stretch> {
        let [from, to] = ends.map(|end| self.place(end));
        if !(from + to).is_finite() {
            return vec![(0.0, 1.0)];
        }
        let left = (to - from).perp().normalize_or_zero();
        let distance = BESIDE_FOLD + if piece.kind == Kind::Fold { 0.0 } else { OVERHANG };
        let aside = left * distance.copysign(left.dot(self.place(ends[0] + outward) - from));
        let near = self.round(piece);
        let facets = near.iter().map(|&id| &self.facets[id as usize]);
        let covered = |facet: &Facet, step: Vec2| {
            convex::clip_segment(&facet.corners, [from + step, to + step])
        };
        let insides =
            LazyCell::new(|| Vec::from_iter(facets.clone().filter_map(|it| covered(it, -aside))));
        let mut kept = vec![(0.0, 1.0)];
        for outside in facets.clone().filter(|it| it.is_thin).filter_map(|it| covered(it, aside)) {
            let both = insides.iter().map(|it| (outside.0.max(it.0), outside.1.min(it.1)));
            both.filter(|(start, end)| start < end).for_each(|spur| subtract(&mut kept, spur));
        }
        kept
    }
}
