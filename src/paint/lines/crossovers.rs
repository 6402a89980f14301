//! Where two marks overlap on the page, and which of them is nearer there.
//!
//! Two curves overlap in many pairs of capsules round each place where they cross. Those pairs must
//! agree, so all go by the nearest pair whose centre lines do cross, or else by the closest. A pair
//! that is too far from that one, on the page or in depth, goes by its own depths.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::capsule::{Capsule, closest_approach};
use crate::base::geometry::box_tree::{BoxTree, Entry, Node};
use crate::base::geometry::{Ramp, Vec2};
use crate::base::limits::CROSSOVERS;
use crate::base::parallel;
use crate::base::triangles::Groups;
use crate::visibility::tolerance::{ON_SURFACE, REMNANT};

/// How many capsules a thread takes at a time.
const RUN: usize = 1000;
/// Lines that overlap in one plane are at most this many times as far apart in space as on the page,
/// unless it is seen within 15° of edge on.
const PLAINLY_APART: f64 = 4.0;
/// In a plane seen nearer edge on than that, they tie only within this many widths of each other.
const NEAR_IN_PLANE: f64 = 3.0;
/// Lines at an angle with a smaller sine run side by side, and need not meet at all.
const ALONGSIDE: f64 = 0.2;
/// In pixels: curves that run side by side this near each other touch.
const TANGENT: f64 = 1.0;
/// A difference in depth of this many pixels, past what climbing explains, is more than a curve's bend.
const DISTINCT: f64 = 1.0;
/// Where lines pass clear of each other, that settles their order for this many widths each way.
const FARTHEST_SAY: f64 = 4.0;
/// A surface is edge-on at its outline, so facets place two of them to only this many pixels in depth.
const OUTLINE_DEPTH: f64 = 3.0;
/// The cosine of 8°, within which two polylines along one curve agree.
const SAME_HEADING: f64 = 0.99;

#[derive(Clone, Copy)]
pub struct Crossover {
    pub lower: usize,
    pub upper: usize,
    /// They meet, so their order holds wherever their ink overlaps.
    pub is_tie: bool,
}

/// Which pairs of capsules to look at. At least one of each must be listed, so the fewer are, the
/// quicker the search.
pub trait Pairs: Sync {
    fn is_listed(&self, id: usize) -> bool;
    fn matters(&self, ids: [usize; 2]) -> bool;
}

struct Overlap {
    /// In rising order.
    ids: [u32; 2],
    /// On the page, the middle of their nearest points, and how far apart those are.
    place: Vec2,
    distance: f64,
    is_tie: bool,
    first_is_upper: bool,
    /// They are so far apart in space that no crossing near by can have a say.
    is_plain: bool,
}

/// `None` if there are too many to settle one by one.
pub fn crossovers(capsules: &[Capsule], pairs: &impl Pairs) -> Option<Vec<Crossover>> {
    let mut overlaps = overlaps(capsules, pairs)?;
    overlaps.sort_unstable_by_key(|overlap| overlap.ids);
    let clusters = clusters(&overlaps, capsules);
    let mut sorted: Vec<usize> = (0..overlaps.len()).collect();
    sorted.sort_by_key(|&at| clusters[at]);

    let mut found = Vec::with_capacity(overlaps.len());
    let mut deciders = Vec::new();
    for cluster in sorted.chunk_by(|&a, &b| clusters[a] == clusters[b]) {
        let members = || cluster.iter().map(|&at| &overlaps[at]);
        deciders.clear();
        deciders.extend(members().filter(|overlap| overlap.distance < REMNANT));
        let crosses = !deciders.is_empty();
        deciders.extend(
            members().min_by(|a, b| a.distance.total_cmp(&b.distance)).filter(|_| !crosses),
        );
        for overlap @ &Overlap { ids: [first, second], .. } in members() {
            let after = deciders.partition_point(|decider| decider.ids < [first, second]);
            let beside = deciders[after.saturating_sub(1)..].iter().take(2);
            let Some(decider) = beside.min_by_key(|decider| {
                decider.ids[0].abs_diff(first) + decider.ids[1].abs_diff(second)
            }) else {
                continue;
            };
            let reach = capsules[first as usize].radius + capsules[second as usize].radius;
            let is_far = decider.place.distance(overlap.place) > FARTHEST_SAY * reach;
            let decider =
                if overlap.is_plain || is_far && !decider.is_tie { overlap } else { decider };
            let (lower, upper) =
                if decider.first_is_upper { (second, first) } else { (first, second) };
            found.push(Crossover {
                lower: lower as usize,
                upper: upper as usize,
                is_tie: decider.is_tie,
            });
        }
    }
    Some(found)
}

fn overlaps(capsules: &[Capsule], pairs: &impl Pairs) -> Option<Vec<Overlap>> {
    let listed = (0..).zip(capsules).filter(|&(id, _)| pairs.is_listed(id as usize));
    let entries = listed
        .flat_map(|(id, capsule)| capsule.tight_boxes().map(move |extent| Entry { extent, id }));
    let tree = BoxTree::new(entries.collect());
    // The total does not depend on how the threads run, so neither does passing the limit.
    let total = AtomicUsize::new(0);
    let runs = parallel::map_runs(capsules.len(), RUN, |range| {
        let (mut found, mut near) = (Vec::new(), Vec::new());
        for id in range.take_while(|_| total.load(Relaxed) <= CROSSOVERS) {
            let (capsule, is_listed) = (&capsules[id], pairs.is_listed(id));
            let (extent, [from, to]) = (capsule.flat_box(), capsule.flat_ends());
            let line = (from != to).then(|| Ramp::inside_of(from, to));
            let wants = |node: &Node| {
                node.meets(&extent)
                    & line.as_ref().map_or(!0, |line| node.straddles(line, capsule.radius))
            };
            tree.each(wants, |other| {
                let (other, ids) =
                    (other as usize, [id.min(other as usize), id.max(other as usize)]);
                near.extend(((!is_listed || other < id) && pairs.matters(ids)).then_some(ids));
                ControlFlow::Continue(())
            });
            if !near.is_empty() {
                near.sort_unstable();
                near.dedup();
                let before = found.len();
                found.extend(near.drain(..).filter_map(|ids| overlap(ids, capsules)));
                total.fetch_add(found.len() - before, Relaxed);
            }
        }
        found
    });
    (total.into_inner() <= CROSSOVERS).then(|| runs.into_iter().flatten().collect())
}

fn overlap(ids: [usize; 2], capsules: &[Capsule]) -> Option<Overlap> {
    let [first, second] = ids.map(|id| &capsules[id]);
    let reach = first.radius + second.radius;
    let flat = |capsule: &Capsule| capsule.ends.map(|end| end.with_z(0.0));
    let [s_on_page, t_on_page] = closest_approach(flat(first), flat(second));
    let apart = first.at(s_on_page) - second.at(t_on_page);
    let distance = apart.truncate().length();
    if distance >= reach {
        return None;
    }
    let slack = first.slack + second.slack;
    let [s, t] = closest_approach(first.ends, second.ends);
    let in_space = first.at(s).distance(second.at(t));
    // Like faces in one plane, lines in one plane tie even where only their ink overlaps.
    let [one, other] = [first, second].map(|capsule| capsule.ends[1] - capsule.ends[0]);
    let normal = one.normalize_or_zero().cross(other.normalize_or_zero());
    let sine = normal.length();
    let is_in_plane = sine > ALONGSIDE
        && (normal.z.abs() * PLAINLY_APART > sine || in_space < NEAR_IN_PLANE * reach)
        && normal.dot(apart).abs() <= slack * sine;
    let shares_outline = (first.is_outline || second.is_outline)
        && distance <= slack
        && apart.z.abs()
            <= OUTLINE_DEPTH / if first.is_outline && second.is_outline { 1.0 } else { 2.0 }
        && one.truncate().normalize_or_zero().dot(other.truncate().normalize_or_zero()).abs()
            > SAME_HEADING;
    // A curve's chords keep a little way from a line that it touches.
    let is_tangent = sine <= ALONGSIDE && slack > ON_SURFACE && in_space <= TANGENT;
    let is_tie =
        apart.z.abs() <= slack || in_space <= slack || is_in_plane || is_tangent || shares_outline;
    let first_is_upper = match is_tie {
        true => first.rank > second.rank,
        // Or a surface's grid lines would chop the outline that they run over.
        false if first.rank.order == second.rank.order && first.rank != second.rank => {
            first.rank.stands_out
        }
        false => apart.z > 0.0,
    };
    // Lines that meet near by part in depth only as fast as they climb, over the way from there.
    let climb = first.climb() + second.climb();
    let [one, other] = [one, other].map(|run| run.truncate().normalize_or_zero());
    let parted = match one.perp_dot(other).abs() {
        sine if sine > ALONGSIDE => (distance / sine + slack) * climb + slack + DISTINCT,
        // Lines that are drawn side by side are likely to share a plane.
        _ if !first.is_derived && !second.is_derived => {
            distance * PLAINLY_APART.max(climb) + OUTLINE_DEPTH
        }
        _ if first.is_outline && second.is_outline => distance * climb.max(1.0) + OUTLINE_DEPTH,
        _ => distance * climb.max(1.0) + slack + DISTINCT,
    };
    let parted = parted.min(reach * PLAINLY_APART.max(climb));
    Some(Overlap {
        ids: ids.map(|id| id as u32),
        place: first.at(s_on_page).midpoint(second.at(t_on_page)).truncate(),
        distance,
        is_tie,
        first_is_upper,
        is_plain: in_space > PLAINLY_APART * reach || apart.z.abs() > parted && !is_tie,
    })
}

/// Two straight lines may overlap for so long that they pass each other in depth. This tells whether
/// the one that is `under` where they cross is plainly the nearer, a `fraction` of the way along it.
pub fn has_overtaken(under: &Capsule, over: &Capsule, fraction: f64) -> bool {
    let (point, reach) = (under.at(fraction), under.radius + over.radius);
    let [_, beside] =
        closest_approach([point.with_z(0.0); 2], over.ends.map(|end| end.with_z(0.0)));
    let doubt = reach * (under.climb() + over.climb()) + under.slack + over.slack + DISTINCT;
    under.rank.order != over.rank.order && point.z - over.at(beside).z > doubt
}

/// Names the sets of overlaps that lead on to one another along both lines. They are sorted.
fn clusters(overlaps: &[Overlap], capsules: &[Capsule]) -> Vec<u32> {
    let continues = |id: u32| capsules.get(id as usize).is_some_and(|capsule| capsule.continues);
    let mut groups = Groups::new(overlaps.len());
    // What is sought in each way only ever moves on through the overlaps.
    let mut cursors = [0; 4];
    for (at, &Overlap { ids: [a, b], .. }) in overlaps.iter().enumerate() {
        let onward = [
            continues(b + 1).then_some([a, b + 1]),
            continues(a + 1).then_some([a + 1, b]),
            (continues(a + 1) && continues(b + 1)).then_some([a + 1, b + 1]),
            (continues(a + 1) && continues(b)).then(|| [a + 1, b - 1]),
        ];
        for (ids, cursor) in onward.into_iter().zip(&mut cursors) {
            let Some(ids) = ids else { continue };
            *cursor += overlaps[*cursor..].iter().take_while(|overlap| overlap.ids < ids).count();
            if overlaps.get(*cursor).is_some_and(|overlap| overlap.ids == ids) {
                groups.join(at, *cursor);
            }
        }
    }
    groups.names()
}
