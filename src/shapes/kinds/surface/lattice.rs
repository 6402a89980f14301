//! Points in rows and columns, and the mesh of triangles over them.

use super::field::Field;
use crate::base::geometry::{Vec2, Vec3};
use crate::base::parallel;
use crate::shapes::sampling::mesh::SampledMesh;

/// Keeps rounding from choosing between two diagonals that symmetry makes equal.
const ROUNDING: f64 = 1e-12;
/// Diagonals whose sags differ by less than this share fit equally well.
const ALIKE: f64 = 0.05;
/// A bend is uneven if it differs from the mean of its neighbours by this many radians, and by this
/// share of itself. A kink between two samples gives each half of its turn, and so a difference of
/// a quarter. Waves of nine samples or more stay under the share.
const UNEVEN_TURN: f64 = 0.008;
const UNEVEN_SHARE: f64 = 0.25;
/// Bends are compared along at most this many rows, and as many columns.
const MOST_LINES: usize = 128;
/// This many of the most uneven points are suspected, and as many of the rest. A crease has many
/// such points, and one is enough to show it.
const SUSPECTS: usize = 24;

/// A lattice is aliased if it misses folds in this share of its cells.
const ALIASED_SHARE: f64 = 0.02;
/// Multiples of these, less their whole parts, spread evenly over a square.
const SCATTER: [f64; 2] = [0.754_877_666, 0.569_840_291];
/// Going through this many points takes longer than starting threads does.
const WORTH_THREADS: usize = 5_000;

pub struct Lattice {
    /// The rising parameters of the columns and of the rows, two or more of each.
    pub knots: [Vec<f64>; 2],
    /// Row by row. A point in a hole is not a number.
    pub points: Vec<Vec3>,
}

impl Lattice {
    fn width(&self) -> usize {
        self.knots[0].len()
    }

    /// What `work` gives for each point, by its column and row.
    fn each_point<T: Send>(&self, work: impl Fn([usize; 2]) -> T + Sync) -> Vec<T> {
        let (count, width) = (self.points.len(), self.width() as u32);
        let cell = |index: u32| [(index % width) as usize, (index / width) as usize];
        parallel::tabulate(count, count > WORTH_THREADS, |index| work(cell(index as u32)))
    }

    /// The steps to a point from the one before and on to the one after, each with the change in
    /// its parameter. A step to nowhere is not a number.
    #[inline(always)]
    fn steps(&self, cell: [usize; 2], axis: usize) -> [(Vec3, f64); 2] {
        let (knots, at) = (&self.knots[axis], cell[axis]);
        let (index, stride) = (cell[1] * self.width() + cell[0], [1, self.width()][axis]);
        let step = |index: usize, at: usize| {
            (self.points[index + stride] - self.points[index], knots[at + 1] - knots[at])
        };
        let none = (Vec3::NAN, 1.0);
        [
            if at > 0 { step(index - stride, at - 1) } else { none },
            if at + 1 < knots.len() { step(index, at) } else { none },
        ]
    }

    /// The slope of the parabola through a point and its neighbours, times something positive.
    fn tangent(&self, cell: [usize; 2], axis: usize) -> Vec3 {
        match self.steps(cell, axis) {
            [(before, _), (after, _)] if before.x.is_nan() => after,
            [(before, _), (after, _)] if after.x.is_nan() => before,
            [(before, a), (after, b)] => before * (b / a) + after * (a / b),
        }
    }

    /// For each point, whether it lies more than `distance` from where its neighbours put it, or
    /// at the edge of a hole on either side.
    pub fn rough(&self, distance: f64) -> Vec<bool> {
        let is_rough = |cell: [usize; 2]| {
            let index = cell[1] * self.width() + cell[0];
            let in_hole = |index: usize| self.points[index].x.is_nan();
            [(0, 1), (1, self.width())].into_iter().any(|(axis, stride)| {
                let differs = |other: usize| in_hole(other) != in_hole(index);
                let [(before, a), (after, b)] = self.steps(cell, axis);
                let limit = distance * (a + b);
                (before * b - after * a).length_squared() > limit * limit
                    || (cell[axis] > 0 && differs(index - stride))
                    || (cell[axis] + 1 < self.knots[axis].len() && differs(index + stride))
            })
        };
        self.each_point(is_rough)
    }

    /// The places at the ends of some edges that may cross a crease: those beside a point where a
    /// row or column bends unlike it does on either side.
    pub fn uneven_edges(&self) -> Vec<[Vec2; 2]> {
        let mut found = Vec::new();
        for axis in 0..2 {
            let lines = self.knots[1 - axis].len();
            for line in (0..lines).step_by(lines.div_ceil(MOST_LINES)) {
                self.find_uneven(axis, line, &mut found);
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (sharpest, rest) = found.split_at(found.len().min(SUSPECTS));
        let rest = rest.iter().step_by(rest.len().div_ceil(SUSPECTS).max(1));
        sharpest.iter().chain(rest).flat_map(|&(_, [a, b, c])| [[a, b], [b, c]]).collect()
    }

    /// Adds the square of the excess turn at each uneven point of a line along `axis`, with the
    /// places of that point and its neighbours.
    fn find_uneven(&self, axis: usize, line: usize, found: &mut Vec<(f64, [Vec2; 3])>) {
        let cell = |at: usize| if axis == 0 { [at, line] } else { [line, at] };
        // Each point's second derivative, and the square of one that would turn it a radian.
        let bend = |at: usize| {
            let [(before, a), (after, b)] = self.steps(cell(at), axis);
            let (before, after, scale) = (before / a, after / b, 2.0 / (a + b));
            let speed = before.length_squared().min(after.length_squared());
            ((after - before) * scale, speed * scale * scale)
        };
        let bends: Vec<(Vec3, f64)> = (0..self.knots[axis].len()).map(bend).collect();
        for (first, &[(before, _), (bend, radian), (after, _)]) in bends.array_windows().enumerate()
        {
            let expected = match (before.x.is_nan(), after.x.is_nan()) {
                (false, false) => before.midpoint(after),
                (false, true) => before,
                (true, false) => after,
                (true, true) => Vec3::ZERO,
            };
            let excess = bend.distance_squared(expected);
            if excess > UNEVEN_TURN * UNEVEN_TURN * radian
                && excess > UNEVEN_SHARE * UNEVEN_SHARE * bend.length_squared()
            {
                found.push((excess / radian, [0, 1, 2].map(|step| self.place(cell(first + step)))));
            }
        }
    }

    /// The longer one of each cell.
    pub fn diagonals(&self) -> impl Iterator<Item = [Vec3; 2]> + Clone {
        let rows = self.points.chunks(self.width());
        let pairs = rows.clone().zip(rows.skip(1));
        let cells =
            pairs.flat_map(|(lower, upper)| lower.array_windows().zip(upper.array_windows()));
        cells.map(
            |(&[a, b], &[d, c])| {
                if a.distance_squared(c) > b.distance_squared(d) { [a, c] } else { [b, d] }
            },
        )
    }

    /// Whether the surface folds back and forth within a good many of the cells. Where rows and
    /// columns can follow it, it turns back once at most.
    pub fn is_aliased(&self, field: &Field) -> bool {
        const TRIED: usize = 500;
        const STEPS: u32 = 8;
        let [columns, rows] = self.knots.each_ref().map(|knots| knots.len() - 1);
        let folds = |&nth: &usize| {
            let cell = [(columns, 0), (rows, 1)].map(|(count, axis)| {
                ((nth as f64 * SCATTER[axis]).fract() * count as f64) as usize
            });
            let (from, to) = (self.place(cell), self.place(cell.map(|it| it + 1)));
            let places = (0..=STEPS).map(|step| from.lerp(to, f64::from(step) / f64::from(STEPS)));
            let points: Vec<Vec3> = places.filter_map(|place| field.point(place)).collect();
            let steps = points.array_windows().map(|&[a, b]| b - a);
            let steps: Vec<Vec3> = steps.filter(|step| step.length() > field.pixel).collect();
            steps.array_windows().filter(|[a, b]| a.dot(*b) < 0.0).count() > 1
        };
        (0..TRIED).filter(folds).count() as f64 > ALIASED_SHARE * TRIED as f64
    }

    fn place(&self, [column, row]: [usize; 2]) -> Vec2 {
        Vec2::new(self.knots[0][column], self.knots[1][row])
    }

    /// Two triangles for every cell, in holes too.
    pub fn into_sheet(self) -> SampledMesh {
        let (width, height) = (self.width(), self.knots[1].len());
        let normal = |cell| self.tangent(cell, 0).cross(self.tangent(cell, 1)).normalize_or_zero();
        let normals: Vec<Vec3> = self.each_point(normal);
        // How far a diagonal strays from the surface, in proportion. One into a hole is the worst.
        let sag = |from: usize, to: usize| {
            let sag = (normals[to] - normals[from]).dot(self.points[to] - self.points[from]);
            sag.abs().min(f64::MAX)
        };
        let level = |from: usize, to: usize| normals[from].z.abs().max(normals[to].z.abs());
        let pair_in = |cell: usize| {
            let first = cell + (cell as u32 / (width as u32 - 1)) as usize;
            let [a, b, c, d] = [first, first + 1, first + width + 1, first + width];
            let (falling, rising) = (sag(b, d), sag(a, c));
            let takes_falling = if (falling - rising).abs() < ALIKE * rising {
                // Round a saddle point they fit alike, and only those through it let contours cross.
                level(b, d) > level(a, c) + ROUNDING
            } else {
                falling < rising
            };
            let [a, b, c, d] = [a as u32, b as u32, c as u32, d as u32];
            if takes_falling { [[a, b, d], [b, c, d]] } else { [[a, b, c], [a, c, d]] }
        };
        let cells = (width - 1) * (height - 1);
        let triangles = parallel::tabulate(cells, cells > WORTH_THREADS, pair_in).into_flattened();
        let on_rim = |[column, row]: [usize; 2]| {
            column == 0 || row == 0 || column == width - 1 || row == height - 1
        };
        SampledMesh {
            parameters: self.each_point(|cell| self.place(cell)),
            on_rim: self.each_point(on_rim),
            positions: self.points,
            normals,
            triangles,
            ..SampledMesh::default()
        }
    }
}
