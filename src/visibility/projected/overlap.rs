//! A map of where the opaque faces overlap simply, so that what lies there needs little searching.
//!
//! The screen is ruled into cells. Between those that contours touch, the same patches lie over every
//! point, and the same number of times, so a look at one point holds for all.

use std::ops::{ControlFlow, RangeInclusive};

use super::Projected;
use super::contours::Edge;
use crate::base::geometry::box_tree::TreeBox;
use crate::base::geometry::{Rect, Vec2, convex};
use crate::model::Model;

/// A patch of fewer triangles than this is mostly contour.
const FINE_PATCH: usize = 200;
const CELLS_PER_FACE: f64 = 2.0;
const MOST_ACROSS: f64 = 2048.0;
/// Looking through more cells than this would cost more than the search that it might spare.
const MOST_CELLS: usize = 256;
/// Contours that run through every cell this many times over leave few between them.
const MOST_CROWDED: f64 = 4.0;
/// This many pixels from a fold, its two sides are too far apart to be taken for one plane.
const MARGIN: f64 = 0.25;
/// Where in a cell the faces are counted, clear of the round numbers that edges run along.
const PROBE: Vec2 = Vec2::new(0.437, 0.571);

/// How the opaque faces lie over a part of the screen, from the least that can be known to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Overlap {
    Unknown,
    /// In layers of one height field, which do not cross. Whatever hangs together in one layer is all
    /// seen or all hidden.
    Layered,
    /// At most one deep.
    Single,
}

/// It knows nothing by default.
#[derive(Default)]
pub struct OverlapMap {
    origin: Vec2,
    cells_per_pixel: f64,
    columns: usize,
    /// The last column and row.
    last: Vec2,
    /// Row by row.
    cells: Vec<Overlap>,
}

impl OverlapMap {
    /// Whether most of the opaque faces are in fine patches.
    pub(super) fn is_worthwhile(model: &Model) -> bool {
        let patches = model.bodies.iter().flat_map(|body| &body.patches);
        let opaque = patches.filter(|patch| model.look(patch.part).is_opaque());
        let counts = opaque.map(|patch| patch.triangles.len());
        let fine: usize = counts.clone().filter(|&count| count >= FINE_PATCH).sum();
        3 * fine > 2 * (counts.sum::<usize>() + model.balls.len())
    }

    /// For so many faces, with all their contours among `edges`. It must be surveyed before use.
    pub(super) fn between(edges: Vec<Edge>, faces: usize) -> Self {
        let bounds = Rect::of(edges.iter().flatten().copied()).grown(2.0 * MARGIN);
        if bounds.is_empty() || faces == 0 {
            return Self::default();
        }
        let size = bounds.size();
        let side = (size.element_product() / (CELLS_PER_FACE * faces as f64)).sqrt();
        let side = side.max(size.max_element() / MOST_ACROSS).max(MARGIN);
        let last = (size / side).floor();
        let [columns, rows] = last.to_array().map(|last| last as usize + 1);
        let length: f64 = edges.iter().map(|&[from, to]| from.distance(to)).sum();
        if length / side > MOST_CROWDED * (columns * rows) as f64 {
            return Self::default();
        }
        let cells = vec![Overlap::Single; columns * rows];
        let mut map =
            Self { origin: bounds.min, cells_per_pixel: side.recip(), columns, last, cells };
        edges.into_iter().for_each(|edge| map.strike_out(edge));
        map
    }

    /// Each run of cells in a row takes the verdict of one that it adjoins above, if there is one.
    pub(super) fn survey(&mut self, projected: &Projected) {
        let mut above = vec![None; self.columns];
        for (row, cells) in self.cells.chunks_mut(self.columns.max(1)).enumerate() {
            let mut column = 0;
            for run in cells.chunk_by_mut(|a, b| a == b) {
                let verdicts = &mut above[column..column + run.len()];
                let probe = || {
                    let cell = Vec2::new(column as f64, row as f64);
                    projected.overlap_at(self.origin + (cell + PROBE) / self.cells_per_pixel)
                };
                let verdict = (run[0] != Overlap::Unknown)
                    .then(|| verdicts.iter().find_map(|&known| known).unwrap_or_else(probe));
                verdicts.fill(verdict);
                run.fill(verdict.unwrap_or(Overlap::Unknown));
                column += run.len();
            }
        }
    }

    /// What holds all over the box round some points.
    #[inline]
    pub fn under(&self, points: &[Vec2]) -> Overlap {
        if self.cells.is_empty() {
            return Overlap::Unknown;
        }
        let [across, mut down] = self.cells_of(Rect::of(points.iter().copied()));
        let row = |row: usize| &self.cells[row * self.columns..][across.clone()];
        // Cells that adjoin are alike, unless one has a contour.
        let first = row(*down.start())[0];
        let is_even = first != Overlap::Unknown
            && across.size_hint().0 * down.size_hint().0 <= MOST_CELLS
            && down.all(|at| row(at).iter().all(|&cell| cell == first));
        if is_even { first } else { Overlap::Unknown }
    }

    /// Those at the edge of the map stand for all that lies beyond it.
    #[inline]
    fn cells_of(&self, rect: Rect) -> [RangeInclusive<usize>; 2] {
        let cell = |at: Vec2| ((at - self.origin) * self.cells_per_pixel).min(self.last);
        let [min, max] = [cell(rect.min), cell(rect.max)];
        [0, 1].map(|axis| min[axis] as u32 as usize..=max[axis] as u32 as usize)
    }

    fn strike_out(&mut self, [from, to]: Edge) {
        let pieces = ((to - from).abs().min_element() * self.cells_per_pixel) as u32 + 1;
        for piece in 0..pieces {
            let ends =
                [piece, piece + 1].map(|end| from.lerp(to, f64::from(end) / f64::from(pieces)));
            let [across, down] = self.cells_of(Rect::of(ends).grown(MARGIN));
            for row in down {
                self.cells[row * self.columns..][across.clone()].fill(Overlap::Unknown);
            }
        }
    }
}

impl Projected<'_> {
    fn overlap_at(&self, point: Vec2) -> Overlap {
        let sight = TreeBox::of([point.extend(0.0)]).at_any_depth();
        let (mut first, mut overlap) = (None, Overlap::Single);
        let is_height_field =
            |body: u32| self.model.bodies.get(body as usize).is_some_and(|it| it.is_height_field);
        self.opaque.each(
            |node| node.may_cover(&sight),
            |id| {
                let face = self.face(id);
                let body = self.sheet(face).body;
                if convex::clip_segment(self.corners(face), [point; 2]).is_some()
                    && let Some(other) = first.replace(body)
                {
                    let is_layered = other == body && is_height_field(body);
                    overlap = if is_layered { Overlap::Layered } else { Overlap::Unknown };
                }
                match overlap {
                    Overlap::Unknown => ControlFlow::Break(()),
                    _ => ControlFlow::Continue(()),
                }
            },
        );
        overlap
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Origin;
    use crate::base::geometry::Vec3;
    use crate::drawing::Palette;
    use crate::model::{Ball, Body, Look, Part, Patch};
    use crate::scene::{Style, View};
    use crate::view::{Camera, Projection};
    use crate::visibility::Screen;

    /// A hill on a plain, a square that cuts through it, and a ball that is sunk in the plain.
    fn landscape() -> Model {
        const SIDE: u32 = 41;
        let mut model = Model::default();
        let look = Look::of_solid(&Style::default(), &Palette::THEMED).into();
        let part = model.add_part(Part { look, order: 0, origin: Origin(0), axes: None });
        let ground = (0..SIDE * SIDE)
            .map(|at| Vec2::new((at % SIDE).into(), (at / SIDE).into()) / 10.0 - 2.0);
        let points = ground.map(|at| at.extend(2.0 * libm::exp(-2.0 * at.length_squared())));
        let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1);
        let halves =
            cells.flat_map(|at| [[at, at + 1, at + SIDE + 1], [at, at + SIDE + 1, at + SIDE]]);
        let patches = vec![Patch::new(part, points.collect(), halves.collect())];
        model.bodies.push(Body { patches, is_height_field: true, ..Body::default() });
        let square =
            [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| Vec3::new(x, y, 1.0));
        let patches = vec![Patch::new(part, square.into(), vec![[0, 1, 2], [0, 2, 3]])];
        model.bodies.push(Body { patches, ..Body::default() });
        model.balls.push(Ball { part, center: Vec3::new(-1.0, 1.5, 0.0), radius: 0.3 });
        model
    }

    #[test]
    fn what_the_map_says_is_true_of_the_faces_over_each_point() {
        let (model, mut said) = (landscape(), [0; 3]);
        let views = [(0.0, 90.0), (0.0, 0.0), (45.0, 30.0), (-60.0, 15.0), (90.0, -20.0)];
        for (azimuth, elevation) in views {
            for (distance, reach) in [(None, 300.0), (None, 90.0), (Some(2.5), 300.0)] {
                let view = View::Orbit { azimuth, elevation, distance };
                let camera = Camera::new(&view, &model.bounds()).unwrap();
                let projection = Projection { camera, scale: Vec2::splat(100.0), zero: Vec2::ZERO };
                let window = Rect::of([Vec2::ZERO]).grown(reach);
                let screen = Screen::new(&projection, window, &model.bounds());
                let projected = Projected::new(&model, &screen);
                for nth in 0..1000 {
                    let at = window.min
                        + window.size()
                            * ((f64::from(nth) + 0.5) * Vec2::new(0.754_877_7, 0.569_840_3))
                                .fract();
                    let holds = |corners| {
                        convex::edges(corners)
                            .all(|(a, b): (Vec2, _)| (b - a).perp_dot(at - a) > 0.0)
                    };
                    let over = projected.faces.iter().filter(|face| holds(projected.corners(face)));
                    let bodies: Vec<_> = over.map(|face| projected.sheet(face).body).collect();
                    let overlap = projected.overlap.under(&[at]);
                    match overlap {
                        Overlap::Single => assert!(bodies.len() <= 1, "{at} in {view:?}"),
                        Overlap::Layered => {
                            assert!(bodies.iter().all(|&it| it == 0), "{at} in {view:?}")
                        }
                        Overlap::Unknown => {}
                    }
                    said[overlap as usize] += usize::from(!bodies.is_empty());
                }
            }
        }
        assert!(said.iter().all(|&count| count > 300), "{said:?}");
    }
}
