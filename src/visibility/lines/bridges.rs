//! Closes the small breaks in a glancing crossing.
//!
//! Each pair of facets finds its own stretch. Where they are steep, neighbours disagree a little on
//! where one stretch ends and the next begins.

use crate::base::geometry::Vec3;

/// The most pixels that a break spans across the screen, and in depth.
const WIDEST: f64 = 4.0;
const DEEPEST: f64 = 16.0;
/// A chain longer than this whose ends are so near is a broken loop.
const SHORTEST_LOOP: f64 = 2.0 * DEEPEST;
/// An end is compared with at most this many on each side, in order across the screen.
const MOST_RIVALS: usize = 32;

/// Where a chain of stretches stops, in screen space.
pub struct LooseEnd {
    pub bodies: [u32; 2],
    pub at: Vec3,
    pub chain: usize,
    /// The length of that chain, in pixels.
    pub length: f64,
    /// The stretch that it ends.
    pub stretch: usize,
}

/// The pairs of ends, of chains between the same bodies, that are each other's nearest.
pub fn bridges(ends: &mut [LooseEnd]) -> Vec<[&LooseEnd; 2]> {
    ends.sort_by(|a, b| a.bodies.cmp(&b.bodies).then(a.at.x.total_cmp(&b.at.x)));
    let nearest = |own: usize| {
        let end = &ends[own];
        let apart = |other: usize| ends[other].at - end.at;
        (own.saturating_sub(MOST_RIVALS)..ends.len().min(own + MOST_RIVALS))
            .filter(|&other| other != own && ends[other].bodies == end.bodies)
            .filter(|&other| ends[other].chain != end.chain || end.length > SHORTEST_LOOP)
            .filter(|&other| apart(other).truncate().length() < WIDEST)
            .filter(|&other| apart(other).z.abs() < DEEPEST)
            .min_by(|&a, &b| apart(a).length().total_cmp(&apart(b).length()))
    };
    let partner = |own: usize| nearest(own).filter(|&it| it > own && nearest(it) == Some(own));
    (0..ends.len()).filter_map(|own| Some([&ends[own], &ends[partner(own)?]])).collect()
}
