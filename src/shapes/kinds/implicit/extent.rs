//! Roughly where a shape is, from the drafts of its levels.

use smallvec::SmallVec;

use crate::base::geometry::{Bounds, Vec3};
use crate::scene::{Implicit, Level};

/// A polygon's corners, each with the values of the condition's levels.
type Piece = SmallVec<[(Vec3, SmallVec<[f64; 4]>); 4]>;

impl Implicit {
    /// Points of the unit cube that are spread over the shape's boundary, and reach its extremes.
    pub(super) fn outline(&self) -> &[Vec3] {
        self.outline.get().unwrap_or_else(|| {
            let points = self.find_outline();
            self.outline.get_or_init(|| points)
        })
    }

    fn find_outline(&self) -> Vec<Vec3> {
        let mut points = Vec::new();
        if let Some(equation) = &self.equation {
            self.add_boundary(equation, None, &mut points);
            return points;
        }
        for (nth, level) in self.condition.levels.iter().enumerate() {
            self.add_boundary(level, Some(nth), &mut points);
        }
        let corners = Bounds { min: Vec3::ZERO, max: Vec3::ONE }.corners();
        let is_inside = |corner: &Vec3| {
            let number = corner.dot(Vec3::new(1.0, 2.0, 4.0)) as usize;
            let levels = &self.condition.levels;
            self.condition.logic.holds(&|nth| self.draft(&levels[nth]).corners[number])
        };
        points.extend(
            corners.into_iter().filter(|it| !self.is_flat || it.z == 0.0).filter(is_inside),
        );
        points
    }

    /// `own` is the level's number in the condition, if it is in it.
    fn add_boundary(&self, level: &Level, own: Option<usize>, points: &mut Vec<Vec3>) {
        let (draft, levels) = (self.draft(level), &self.condition.levels);
        let values = |at: Vec3| -> SmallVec<_> {
            let value = |(nth, other): (usize, &Level)| match Some(nth) == own {
                true => -1.0,
                false => Some((other.at)(at)).filter(|it| it.is_finite()).unwrap_or(f64::MAX / 8.0),
            };
            levels.iter().enumerate().map(value).collect()
        };
        let corners: Vec<_> = draft.crossings.iter().map(|it| (it.at, values(it.at))).collect();
        let mut is_kept = vec![false; corners.len()];
        let mut pending: Vec<(Piece, usize)> = Vec::new();
        for cell in draft.cells.iter().map(|cell| cell.map(|it| it as usize)) {
            if own.is_none() && !cell.iter().all(|&it| draft.crossings[it].is_zero) {
                continue;
            }
            let is_inside = |nth: usize| cell.map(|it| corners[it].1[nth] <= 0.0);
            if self.condition.logic.holds(&|nth| is_inside(nth) == [true; 3]) {
                cell.into_iter().for_each(|it| is_kept[it] = true);
            } else if self.condition.logic.holds(&|nth| is_inside(nth) != [false; 3]) {
                pending.push((cell.iter().map(|&it| corners[it].clone()).collect(), 0));
            }
            while let Some((piece, nth)) = pending.pop() {
                if nth < levels.len() {
                    pending.extend(halves(&piece, nth).map(|half| (half, nth + 1)));
                } else if self.condition.logic.holds(&|nth| piece.iter().all(|it| it.1[nth] <= 0.0))
                {
                    points.extend(piece.iter().map(|it| it.0));
                }
            }
        }
        points.extend(corners.iter().zip(is_kept).filter(|it| it.1).map(|it| it.0.0));
    }
}

/// Its parts on the two sides of a level, which is taken to be linear.
fn halves(piece: &Piece, level: usize) -> impl Iterator<Item = Piece> {
    let mut halves = [Piece::new(), Piece::new()];
    for (from, to) in piece.iter().zip(piece.iter().cycle().skip(1)) {
        let [start, end] = [from.1[level], to.1[level]];
        halves[usize::from(start > 0.0)].push(from.clone());
        if (start > 0.0) != (end > 0.0) {
            let t = start / (start - end);
            let mut values: SmallVec<_> =
                from.1.iter().zip(&to.1).map(|(a, b)| a + (b - a) * t).collect();
            values[level] = 0.0;
            halves.iter_mut().for_each(|half| half.push((from.0.lerp(to.0, t), values.clone())));
        }
    }
    halves.into_iter().filter(|half| !half.is_empty())
}
