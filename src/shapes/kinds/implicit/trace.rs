//! The boundary of a flat level, as polylines that are fine enough for the picture.

use super::draft::sides_inside;
use super::field::{Field, Metric};
use crate::base::geometry::Vec3;
use crate::base::geometry::nearest::off_segment;
use crate::model::CURVE_TOLERANCE;
use crate::scene::{Condition, Crossing, Draft};
use crate::shapes::sampling::levels::join_directed;
use crate::shapes::sampling::root::root;

/// A segment shorter than this many pixels is not split.
const SHORTEST: f64 = 0.02;
/// Enough to halve a draft's segments down to that on a large canvas.
const HALVINGS: u32 = 14;
/// The first step in the search from the middle of a segment, as a share of its length.
const FIRST_STEP: f64 = 0.01;
/// A point within this many pixels of the line between its neighbours adds nothing.
const NO_BEND: f64 = CURVE_TOLERANCE / 6.0;

pub struct Tracer<'a> {
    pub draft: &'a Draft,
    pub field: Field,
    pub metric: Metric,
}

impl Tracer<'_> {
    /// Where the level is zero, in the unit square. A loop ends on its first point.
    pub fn zeros(&self) -> Vec<Vec<Vec3>> {
        let segments: Vec<_> = self.draft.cells.iter().map(|it| [it[0], it[1]]).collect();
        let chains = join_directed(&segments, |end| self.draft.crossings[end as usize]);
        let pieces = chains.iter().flat_map(|chain| {
            let points = self.refined(chain, |_, _| true);
            runs(points.iter().map(|it| it.is_zero.then_some(it.at)).collect())
        });
        pieces.collect()
    }

    /// The rings round its inside, anticlockwise but for holes.
    pub fn rings(&self) -> Vec<Vec<Vec3>> {
        let mut points = self.draft.crossings.clone();
        let corner = |at: Vec3| {
            let first = self.draft.crossings.len();
            let known = points[first..].iter().position(|it| it.at == at);
            known.map(|nth| first + nth).unwrap_or_else(|| {
                points.push(Crossing { at, normal: Vec3::ZERO, walls: u8::MAX, is_zero: false });
                points.len() - 1
            }) as u32
        };
        let on_side = |wall: u8| {
            let all = (0..).zip(&self.draft.crossings).filter(|it| it.1.walls == wall);
            all.map(|(number, crossing)| (crossing.at, number)).collect()
        };
        let mut segments = sides_inside(self.draft, [0, 1], 0, corner, on_side);
        segments.extend(self.draft.cells.iter().map(|it| [it[0], it[1]]));
        let chains = join_directed(&segments, |end| points[end as usize]);
        let ring = |chain: &Vec<Crossing>| {
            let points = self.refined(chain, |a, b| a.walls & b.walls == 0);
            self.thinned(&Vec::from_iter(points.iter().map(|it| it.at)))
        };
        chains.iter().map(ring).collect()
    }

    fn refined(
        &self,
        chain: &[Crossing],
        may_bend: fn(&Crossing, &Crossing) -> bool,
    ) -> Vec<Crossing> {
        let mut points = chain[..1].to_vec();
        for [from, to] in chain.array_windows() {
            self.add_up_to(*to, if may_bend(from, to) { HALVINGS } else { 0 }, &mut points);
        }
        points
    }

    fn add_up_to(&self, to: Crossing, halvings: u32, points: &mut Vec<Crossing>) {
        let from = points[points.len() - 1];
        let way = self.metric.to_pixels * (to.at - from.at);
        let sag = |end: Crossing| self.metric.normal(end.normal).dot(way).abs() / 4.0;
        let strays =
            sag(from).max(sag(to)) > CURVE_TOLERANCE - NO_BEND || from.is_zero != to.is_zero;
        let outward = self.metric.to_unit * way.cross(self.metric.normal(Vec3::Z));
        let middle = (halvings > 0 && strays && way.length() > SHORTEST)
            .then(|| self.field.meet(from.at.midpoint(to.at), outward.with_z(0.0), FIRST_STEP, 0));
        match middle.flatten() {
            Some(middle) => {
                [middle, to].into_iter().for_each(|it| self.add_up_to(it, halvings - 1, points))
            }
            None => points.push(to),
        }
    }

    /// Without the points that the picture does not need, by the method of Douglas and Peucker.
    pub fn thinned(&self, line: &[Vec3]) -> Vec<Vec3> {
        let point = |at: usize| self.metric.to_pixels * line[at];
        let (mut kept, mut from, mut ahead) = (vec![line[0]], 0, vec![line.len() - 1]);
        while let Some(&to) = ahead.last() {
            let off =
                (from + 1..to).map(|at| (off_segment(point(at), [point(from), point(to)]), at));
            match off.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 > NO_BEND) {
                Some((_, farthest)) => ahead.push(farthest),
                None => {
                    kept.push(line[to]);
                    from = to;
                    ahead.pop();
                }
            }
        }
        kept
    }
}

/// The stretches of a line where a condition holds.
pub fn trimmed(line: &[Vec3], condition: &Condition) -> Vec<Vec<Vec3>> {
    let level = |at: Vec3| if condition.holds(at) { -1.0 } else { 1.0 };
    let mut points = vec![condition.holds(line[0]).then_some(line[0])];
    for &[from, to] in line.array_windows() {
        let (was_inside, is_inside) = (points[points.len() - 1].is_some(), condition.holds(to));
        if was_inside != is_inside {
            let [inside, outside] = if was_inside { [from, to] } else { [to, from] };
            let share = root(|t| level(inside.lerp(outside, t)), -1.0, 1.0).at;
            points.push(Some(inside.lerp(outside, share)));
        }
        points.push(is_inside.then_some(to));
    }
    runs(points)
}

/// The lines between the gaps. One that runs on through the start of a loop stays whole.
fn runs(mut points: Vec<Option<Vec3>>) -> Vec<Vec<Vec3>> {
    if let Some(gap) = points.iter().position(Option::is_none)
        && points.first() == points.last()
    {
        points.pop();
        let gap = gap.min(points.len());
        points.rotate_left(gap);
    }
    let runs = points.split(Option::is_none).filter(|run| run.len() > 1);
    runs.map(|run| run.iter().flatten().copied().collect()).collect()
}
