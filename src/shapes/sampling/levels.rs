//! The lines across a mesh's facets along which some value is constant.

use super::mesh::SampledMesh;
use crate::base::Fault;
use crate::base::chains::{Chains, End};
use crate::base::geometry::Vec3;
use crate::base::round_numbers::{is_flat, multiples};
use crate::scene::Levels;
use crate::shapes::check_count;

/// A level this share of the range from a peak or a pit would be a speck.
const END_MARGIN: f64 = 1e-3;

/// A point of a level line: on the edge from a vertex below the level to one above it, or on a
/// vertex, which is then named twice.
type Crossing = [u32; 2];

/// A place on the edge between two vertices.
#[derive(Clone, Copy)]
pub struct OnEdge {
    ends: [usize; 2],
    fraction: f64,
}

impl OnEdge {
    pub fn point(self, mesh: &SampledMesh) -> Vec3 {
        let [from, to] = self.ends.map(|end| mesh.positions[end]);
        if self.ends[0] == self.ends[1] { from } else { from + (to - from) * self.fraction }
    }

    pub fn value(self, values: &[f64]) -> f64 {
        let [from, to] = self.ends.map(|end| values[end]);
        from + (to - from) * self.fraction
    }
}

/// The rising levels for values that run from `low` to `high`. A count gives the round values
/// strictly between those whose number is nearest to it.
pub fn level_values(levels: &Levels, (low, high): (f64, f64)) -> Vec<f64> {
    let count = match *levels {
        Levels::At(ref levels) => return levels.to_vec(),
        Levels::About(count) if count == 0 || is_flat(low, high) => return Vec::new(),
        Levels::About(count) => count,
    };
    let margin = (high - low) * END_MARGIN;
    let levels = |step: f64| multiples(step, low + margin, high - margin);
    let even = (high - low) / (f64::from(count) + 1.0);
    let decade = libm::pow(10.0, libm::floor(libm::log10(even)));
    let steps = [10.0, 5.0, 2.0, 1.0, 2.5, 0.5].map(|digit| digit * decade);
    let miss = |&step: &f64| match levels(step).count() {
        0 => usize::MAX,
        found => found.abs_diff(count as usize),
    };
    steps.into_iter().min_by_key(miss).into_iter().flat_map(levels).collect()
}

/// The polylines at each of the rising `levels`, with points that `point` makes from a level and a
/// place. A triangle with a value that is not a number has
/// none. A level that runs along edges comes out once, from the side that is below it.
pub fn level_lines<P>(
    mesh: &SampledMesh,
    value: impl Fn(usize) -> f64,
    levels: &[f64],
    point: impl Fn(f64, OnEdge) -> P,
) -> Result<Vec<Vec<P>>, Fault> {
    if levels.is_empty() {
        return Ok(Vec::new());
    }
    // How many levels each vertex is at or above.
    let mut last = 0;
    let rank = |vertex: usize| {
        let value = value(vertex);
        let holds = |rank: usize| {
            levels.get(rank).is_none_or(|&next| value < next)
                && levels[..rank].last().is_none_or(|&level| level <= value)
        };
        // Along a row of samples, it stays the same or goes up by one.
        last = [last, (last + 1).min(levels.len())]
            .into_iter()
            .find(|&rank| holds(rank))
            .unwrap_or_else(|| levels.partition_point(|&level| level <= value));
        if value.is_nan() { u32::MAX } else { last as u32 }
    };
    let ranks: Vec<u32> = (0..mesh.positions.len()).map(rank).collect();
    let crossed = |&[a, b, c]: &[u32; 3]| {
        let [a, b, c] = [ranks[a as usize], ranks[b as usize], ranks[c as usize]];
        let top = a.max(b).max(c);
        if top == u32::MAX { 0..0 } else { a.min(b).min(c)..top }
    };
    let count: usize = mesh.triangles.iter().map(|corners| crossed(corners).len()).sum();
    // Half of these may only touch a corner.
    check_count(count as f64 / 2.0, "use fewer `lines`, `contours` or `levels`")?;

    let mut segments: Vec<Vec<[Crossing; 2]>> = vec![Vec::new(); levels.len()];
    for corners @ &[a, b, c] in &mesh.triangles {
        for index in crossed(corners) {
            let above = |vertex: u32| ranks[vertex as usize] > index;
            let crossing = |low: u32, high: u32| {
                [if value(high as usize) == levels[index as usize] { high } else { low }, high]
            };
            let mut segment = [[0; 2]; 2];
            for (from, to) in [(a, b), (b, c), (c, a)] {
                match (above(from), above(to)) {
                    (false, true) => segment[0] = crossing(from, to),
                    (true, false) => segment[1] = crossing(to, from),
                    _ => {}
                }
            }
            if segment[0] != segment[1] {
                segments[index as usize].push(segment);
            }
        }
    }
    let lines = segments.iter().zip(levels).flat_map(|(segments, level)| {
        join_directed(segments, |ends| {
            let [low, high] = ends.map(|end| end as usize);
            let share = || (level - value(low)) / (value(high) - value(low));
            point(
                *level,
                OnEdge { ends: [low, high], fraction: if low == high { 0.0 } else { share() } },
            )
        })
    });
    Ok(lines.collect())
}

/// Joins directed segments end to start into polylines. A loop ends on its first point.
pub fn join_directed<K: Copy + Ord + Send, P>(
    segments: &[[K; 2]],
    position: impl Fn(K) -> P,
) -> Vec<Vec<P>> {
    // The segments of a lattice mostly come in order, one way or the other, and need no sorting.
    let (mut runs, mut rest) = (Vec::new(), segments);
    while !rest.is_empty() {
        let following =
            |end: usize| rest.array_windows().take_while(|[a, b]| a[end] == b[1 - end]).count();
        let (forward, backward) = (following(1), following(0));
        let run;
        (run, rest) = rest.split_at(1 + forward.max(backward));
        runs.push((run, backward > forward));
    }
    // The points of a run, in the direction of its segments.
    let point = |(run, is_backward): (&[[K; 2]], bool), nth: usize| match (nth, is_backward) {
        (0, false) => run[0][0],
        (0, true) => run[run.len() - 1][0],
        (_, false) => run[nth - 1][1],
        (_, true) => run[run.len() - nth][1],
    };
    let joints = runs.iter().map(|&run| [point(run, 0), point(run, run.0.len())]);
    let chains = Chains::link(joints, |a, b| (a % 2 != b % 2).then_some(0.0));
    let polyline = |chain: &[End]| {
        let count: usize = chain.iter().map(|&end| runs[end as usize / 2].0.len()).sum();
        let mut points = Vec::with_capacity(count + 1);
        for &end in chain {
            let run @ (segments, _) = runs[end as usize / 2];
            let steps = usize::from(!points.is_empty())..segments.len() + 1;
            let nth = |step: usize| if end % 2 == 0 { step } else { segments.len() - step };
            points.extend(steps.map(|step| position(point(run, nth(step)))));
        }
        points
    };
    chains.iter().map(polyline).collect()
}
