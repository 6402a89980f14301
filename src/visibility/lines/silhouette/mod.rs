//! The outlines of curved patches.
//!
//! They run where the interpolated normal is square to the line of sight, which gives long chains
//! with no zigzags. Where that would miss the edge of the fill, or facets are meant to show, they
//! take the edges between front and back facets.

mod front;
mod points;
mod spurs;

pub use points::SilhouettePoint;

use crate::base::chains::{Chains, End};
use crate::base::geometry::Vec2;
use crate::base::geometry::intervals::Stretch;
use crate::model::{Look, Model, PartId, Patch};
use crate::scene::Shade;
use crate::view::Projection;
use front::{Front, Joint, Kind, Piece};
use spurs::Surroundings;

/// How far, in pixels, a facet may stand out from a smooth outline. More lets the fill show past the
/// stroke; less breaks up the outline of a fair mesh with edges of facets.
const OVERHANG: f64 = 0.75;
/// An outline turns back, as it does at the end of a spur, where the cosine of its turn is less.
const TURNS_BACK: f64 = 0.3;
/// How many pieces a spur may have.
const LONGEST_SPUR: usize = 3;

pub struct Silhouette {
    pub part: PartId,
    pub body: u32,
    pub points: Vec<SilhouettePoint>,
}

/// Those of every stroked patch.
pub fn silhouettes(model: &Model, projection: &Projection) -> Vec<Silhouette> {
    let mut found = Vec::new();
    for (body, solid) in (0..).zip(&model.bodies) {
        for patch in solid.patches.iter().filter(|patch| model.look(patch.part).is_stroked()) {
            let (part, lines) =
                (patch.part, of_patch(patch, model.look(patch.part), solid.closed, projection));
            found.extend(lines.into_iter().map(|points| Silhouette { part, body, points }));
        }
    }
    found
}

fn of_patch(
    patch: &Patch,
    look: &Look,
    closed: bool,
    projection: &Projection,
) -> Vec<Vec<SilhouettePoint>> {
    if patch.normals.is_empty() {
        return Vec::new();
    }
    let in_front = |&at| projection.camera.remoteness(at) > 0.0;
    let from_outside = closed && look.opacity >= 1.0 && patch.positions.iter().all(in_front);
    let front = Front::new(patch, projection, from_outside);
    let is_fitted = patch.fitted_surface().is_some();
    let shows_facets = look.shade == Shade::Flat;
    let tolerance = if shows_facets { Some(0.0) } else { (!is_fitted).then_some(OVERHANG) };
    let outline = Outline { pieces: front.boundary(tolerance), front: &front };
    // Only at a vertex can more than two pieces meet.
    let chains = Chains::link(outline.pieces.iter().map(|piece| piece.ends), |a, b| {
        let (one, other) = outline.joint(a);
        Some(if one == other { -outline.heading(a).dot(outline.heading(b)) } else { 0.0 })
    });
    let tips = front.tips(chains.iter().filter_map(|chain| outline.loose_ends(chain)).flatten());

    let mut may_be_spur = vec![false; outline.pieces.len()];
    if !shows_facets && !is_fitted {
        chains.iter().for_each(|chain| outline.mark_turns(chain, &mut may_be_spur));
    }
    let mut surroundings = may_be_spur.contains(&true).then(|| {
        let marked = outline.pieces.iter().zip(&may_be_spur).filter(|(_, marked)| **marked);
        Surroundings::new(&front, marked.map(|(piece, _)| piece))
    });

    let mut lines = Vec::new();
    for chain in chains.iter() {
        let segments = chain.iter().zip(outline.segments(chain)).map(|(&end, [from, to])| {
            let marked = surroundings.as_mut().filter(|_| may_be_spur[end as usize / 2]);
            let kept = marked.map(|surroundings| {
                let outward = from.clearance.midpoint(to.clearance);
                surroundings.without_spurs(
                    outline.piece(end),
                    [from.position, to.position],
                    outward,
                )
            });
            ([from, to], kept)
        });
        let mut parts = joined(segments, projection);
        if let Some([first, last]) = outline.loose_ends(chain) {
            let count = parts.len();
            front.reach_border(&mut parts[count - 1], last, &tips);
            parts[0].reverse();
            front.reach_border(&mut parts[0], first, &tips);
        }
        lines.extend(parts.into_iter().filter(|part| part.len() > 1));
    }
    lines
}

/// The polylines of a chain's segments, some of which are cut down to a few stretches. The first or
/// the last is empty if that end of the chain was cut off.
fn joined(
    segments: impl Iterator<Item = ([SilhouettePoint; 2], Option<Vec<Stretch>>)>,
    projection: &Projection,
) -> Vec<Vec<SilhouettePoint>> {
    let (mut parts, mut line) = (Vec::new(), Vec::new());
    for ([from, to], kept) in segments {
        let mut reached = 0.0;
        for &(start, end) in kept.as_deref().unwrap_or(&[(0.0, 1.0)]) {
            if start > reached {
                parts.push(std::mem::take(&mut line));
            }
            let [first, last] = [start, end].map(|share| from.toward(to, share, projection));
            if line.last() != Some(&first) {
                line.push(first);
            }
            line.push(last);
            reached = end;
        }
        if reached < 1.0 {
            parts.push(std::mem::take(&mut line));
        }
    }
    parts.push(line);
    parts
}

struct Outline<'a> {
    front: &'a Front<'a>,
    pieces: Vec<Piece>,
}

impl Outline<'_> {
    fn piece(&self, end: End) -> &Piece {
        &self.pieces[end as usize / 2]
    }

    fn joint(&self, end: End) -> Joint {
        self.piece(end).ends[end as usize % 2]
    }

    /// The direction on screen from an end along its piece.
    fn heading(&self, end: End) -> Vec2 {
        let place = |end| self.front.projection.camera.flatten(self.front.at(self.joint(end)).0);
        (place(end ^ 1) - place(end)).normalize_or_zero()
    }

    /// `None` for a loop.
    fn loose_ends(&self, chain: &[End]) -> Option<[Joint; 2]> {
        let ends = [chain[0], chain[chain.len() - 1] ^ 1].map(|end| self.joint(end));
        (ends[0] != ends[1]).then_some(ends)
    }

    /// Marks the pieces on both sides of each place where a chain turns back.
    fn mark_turns(&self, chain: &[End], marks: &mut [bool]) {
        let headings: Vec<Vec2> = chain.iter().map(|&end| self.heading(end)).collect();
        let (count, is_loop) = (chain.len(), self.loose_ends(chain).is_none());
        for at in 1..count + usize::from(is_loop) {
            if headings[at - 1].dot(headings[at % count]) < TURNS_BACK {
                for near in at as isize - LONGEST_SPUR as isize..(at + LONGEST_SPUR) as isize {
                    let near = if is_loop { near.rem_euclid(count as isize) } else { near };
                    if let Some(&end) = usize::try_from(near).ok().and_then(|at| chain.get(at)) {
                        marks[end as usize / 2] = true;
                    }
                }
            }
        }
    }

    /// The ends of each piece of a chain.
    fn segments(&self, chain: &[End]) -> Vec<[SilhouettePoint; 2]> {
        let mut segments = Vec::with_capacity(chain.len());
        let is_smooth = |&end: &End| self.piece(end).kind == Kind::Smooth;
        for run in chain.chunk_by(|a, b| is_smooth(a) && is_smooth(b)) {
            if is_smooth(&run[0]) {
                let triangles: Vec<_> =
                    run.iter().map(|&end| self.piece(end).triangles[0]).collect();
                let joints: Vec<_> = Chains::joints(run).map(|end| self.joint(end)).collect();
                let points = self.front.points(&joints, &triangles);
                let pieces = points.array_windows().zip(run);
                segments.extend(
                    pieces.map(|(&ends, &end)| self.front.squared_off(self.piece(end), ends)),
                );
            } else {
                let vertices = [run[0], run[0] ^ 1].map(|end| self.joint(end).0);
                segments.push(self.front.on_fold(self.piece(run[0]), vertices));
            }
        }
        segments
    }
}
