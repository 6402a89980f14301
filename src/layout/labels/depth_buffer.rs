//! Finds where a face or solid can be seen, for a label whose natural place is hidden or shared.
//!
//! A coarse depth buffer is enough here: it only suggests where to start looking.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::mask::{Mask, Raster};
use super::project::{disc, triangles};
use super::spots::{Preference, Request};
use crate::base::geometry::{Rect, Vec2, Vec3};
use crate::model::{Model, PartId};
use crate::view::Projection;

const FINEST_CELL: f64 = 4.0;
const MOST_CELLS: usize = 40_000;
/// Faces this close, in pixels of nearness, lie in one plane, and the later is on top.
const COPLANAR: f64 = 1e-3;
/// A shape with this many times the area of another is taken to be its setting, not its rival.
const SURROUNDS: usize = 2;
/// A label keeps this many ems inside the part that shows, lest it seem to name a corner of that.
const INSET: f64 = 1.5;
/// A triangle with less area than this on the canvas is seen edge on.
const EDGE_ON: f64 = 1e-9;
/// A face that a label lies on is taken to come no nearer than this for each pixel across it.
const STEEPEST: f64 = 3.0;

pub struct DepthBuffer<'a> {
    model: &'a Model,
    projection: &'a Projection,
    raster: Raster,
    /// For each cell, the nearness and the order of the nearest opaque shape.
    front: Vec<(f64, u32)>,
    /// For each order, its patches, by body and place, and its balls.
    shapes: FxHashMap<u32, Vec<Member>>,
    /// For each cell, the two smallest named shapes that show there, if any can show together.
    named: Vec<[Option<Named>; 2]>,
    areas: FxHashMap<u32, usize>,
    /// The orders of the shapes that have a label on them.
    labelled: FxHashSet<u32>,
}

/// How many cells a shape covers, and its order.
type Named = (usize, u32);
/// A column and a row.
type Cell = (usize, usize);

#[derive(Clone, Copy)]
enum Member {
    Patch(usize, usize),
    Ball(usize),
}

impl Member {
    fn part(self, model: &Model) -> PartId {
        match self {
            Self::Patch(body, patch) => model.bodies[body].patches[patch].part,
            Self::Ball(ball) => model.balls[ball].part,
        }
    }
}

impl<'a> DepthBuffer<'a> {
    pub fn new(model: &'a Model, projection: &'a Projection, walls: Option<Rect>) -> Self {
        let corners = || model.bounds().corners().into_iter().filter_map(|at| projection.pixel(at));
        let region = walls.unwrap_or_else(|| Rect::of(corners()));
        let raster = Raster::new(region, FINEST_CELL, MOST_CELLS);
        let mut front = vec![(f64::NEG_INFINITY, 0); raster.columns * raster.rows];
        let (shapes, named, areas, labelled) = Default::default();
        let mut exposure =
            Self { model, projection, raster, front: Vec::new(), shapes, named, areas, labelled };
        for member in members(model) {
            let part = member.part(model);
            let (order, look) = (model.part(part).order, model.look(part));
            exposure.shapes.entry(order).or_default().push(member);
            if look.is_opaque() {
                exposure.scan(member, |column, row, nearness| {
                    let cell = &mut front[row * raster.columns + column];
                    if is_in_front((nearness, order), *cell) {
                        *cell = (nearness, order);
                    }
                });
            }
        }
        Self { front, ..exposure }
    }

    /// Notes where each of these shapes shows, so that labels can keep off one another's.
    pub fn name(&mut self, orders: &[u32]) {
        self.labelled.extend(orders);
        let is_see_through = |&member: &Member| {
            let look = self.model.look(member.part(self.model));
            !look.occludes || look.opacity < 1.0
        };
        let members = orders.iter().filter_map(|order| self.shapes.get(order)).flatten();
        if orders.len() < 2 || !{ members }.any(is_see_through) {
            return;
        }
        let mut named = vec![[None; 2]; self.front.len()];
        for &order in orders {
            let cells = self.cells(order);
            self.areas.insert(order, cells.len());
            let own = Some((cells.len(), order));
            for (column, row) in cells.iter().filter(|cell| cell.1).map(|cell| cell.0) {
                let [first, second] = &mut named[row * self.raster.columns + column];
                if first.is_none() || own < *first {
                    *second = std::mem::replace(first, own);
                } else if own != *first && (second.is_none() || own < *second) {
                    *second = own;
                }
            }
        }
        self.named = named;
    }

    /// Gives a shape's label its home, and the places to keep off.
    pub fn settle(&self, order: u32, request: &mut Request) {
        let cells = self.cells(order);
        if let Some(home) = self.home(order, &cells, request) {
            request.preference = Preference::Center(home - request.anchor);
        }
        request.foreign = self.foreign(&cells, request.reach()).map(Arc::new);
    }

    /// Where, within `reach`, a shape with these cells is hidden, or only another with a label shows.
    fn foreign(&self, cells: &[(Cell, bool)], reach: Rect) -> Option<Mask> {
        let (raster, mut mask) = (&self.raster, None);
        for row in raster.rows_in(reach.min.y, reach.max.y) {
            for column in raster.columns_in(reach.min.x, reach.max.x) {
                let (nearness, front) = self.front[row * raster.columns + column];
                let own = || cells.binary_search_by_key(&(row, column), |it| (it.0.1, it.0.0));
                if nearness.is_finite()
                    && own().map_or_else(|_| self.labelled.contains(&front), |at| !cells[at].1)
                {
                    let new = || Mask::new(Raster::new(reach, raster.cell, MOST_CELLS));
                    mask.get_or_insert_with(new).add_disc(raster.center(column, row), 0.0);
                }
            }
        }
        mask
    }

    /// If another shape hides the label's natural place, or a named one shows there too, the nearest
    /// place that is plainly its own, or failing that the middle of the widest part that can be seen.
    fn home(&self, order: u32, cells: &[(Cell, bool)], request: &Request) -> Option<Vec2> {
        let raster = &self.raster;
        let natural = request.box_at(Vec2::ZERO).bounds().grown(raster.cell / 2.0);
        let area = self.areas.get(&order).copied().unwrap_or(0);
        let wanted = (request.half.max_element() + INSET * request.em) / raster.cell;
        let merit = |&((column, row), depth): &(Cell, u32)| {
            let away = raster.center(column, row).distance(request.anchor) / raster.cell;
            f64::from(depth).min(wanted + 1.0) - away / 16.0
        };
        // It keeps off every rival if it can, or else off the smaller ones, or else only stays in view.
        for least_rival in [SURROUNDS * area, area, 0] {
            let is_own = |&((column, row), shows): &(Cell, bool)| {
                let mut named =
                    self.named.get(row * raster.columns + column).into_iter().flatten().flatten();
                shows && named.all(|&(area, other)| other == order || area >= least_rival)
            };
            let is_natural =
                |((column, row), _): &&(Cell, bool)| natural.contains(raster.center(*column, *row));
            if cells.iter().filter(is_natural).all(is_own) {
                return None;
            }
            let own: Vec<_> = cells.iter().filter(|cell| is_own(cell)).map(|cell| cell.0).collect();
            let has_room = |&(_, depth): &(Cell, u32)| {
                least_rival == 0 || f64::from(depth) * raster.cell > request.half.y + raster.cell
            };
            let inset = own.iter().copied().zip(insets(&own)).filter(has_room);
            if let Some(((column, row), _)) = inset.max_by(|a, b| merit(a).total_cmp(&merit(b))) {
                return Some(raster.center(column, row));
            }
        }
        None
    }

    /// The cells that a shape covers, once each, and whether it shows there.
    fn cells(&self, order: u32) -> Vec<(Cell, bool)> {
        let mut cells = Vec::new();
        for &member in self.shapes.get(&order).into_iter().flatten() {
            self.scan(member, |column, row, nearness| {
                let front = self.front[row * self.raster.columns + column];
                cells.push((
                    (column, row),
                    front.1 == order || is_in_front((nearness, order), front),
                ));
            });
        }
        cells.sort_unstable_by_key(|&((column, row), shows)| (row, column, !shows));
        cells.dedup_by_key(|cell| cell.0);
        cells
    }

    /// Whether another shape covers some of a label that lies at a world point of its own shape.
    pub fn covers(&self, order: u32, request: &Request, point: Vec3) -> bool {
        let ink = request.box_at(Vec2::ZERO);
        let is_covered = |share: f64| {
            let at = ink.at(Vec2::new(share, 0.5));
            self.is_behind(order, point, at, at.distance(ink.center))
        };
        [0.0, 0.5, 1.0].into_iter().any(is_covered)
    }

    /// Whether another shape hides a world point of this one.
    pub fn hides(&self, order: u32, point: Vec3) -> bool {
        self.projection.pixel(point).is_some_and(|at| self.is_behind(order, point, at, 0.0))
    }

    /// Whether another shape is in front at a pixel, which is `away` from that of a shape's point.
    fn is_behind(&self, order: u32, point: Vec3, at: Vec2, away: f64) -> bool {
        let (raster, lifted) = (&self.raster, self.projection.homogeneous(point));
        let [min, max] = [-0.5, 0.5].map(|side| at + side * raster.cell);
        let cell = raster.rows_in(min.y, max.y).zip(raster.columns_in(min.x, max.x)).next();
        let front = cell.map(|(row, column)| self.front[row * raster.columns + column]);
        front.is_some_and(|(nearness, other)| match self.projection.camera.is_flat {
            true => other > order,
            false => {
                other != order && nearness > lifted.z / lifted.w + STEEPEST * (away + raster.cell)
            }
        })
    }

    /// Visits the cells that a patch or ball covers, with its nearness there.
    fn scan(&self, member: Member, mut visit: impl FnMut(usize, usize, f64)) {
        let raster = &self.raster;
        match member {
            Member::Patch(body, patch) => {
                for corners in triangles(&self.model.bodies[body].patches[patch], self.projection) {
                    let [a, b, c] = corners;
                    let normal = (b - a).cross(c - a);
                    if normal.z.abs() < EDGE_ON {
                        continue;
                    }
                    let slope = -normal.truncate() / normal.z;
                    raster.scan(corners.map(Vec3::truncate), |row, columns| {
                        for column in columns {
                            let step = raster.center(column, row) - a.truncate();
                            visit(column, row, a.z + slope.dot(step));
                        }
                    });
                }
            }
            Member::Ball(ball) => {
                let Some((center, radius)) = disc(&self.model.balls[ball], self.projection) else {
                    return;
                };
                raster.scan_disc(center.truncate(), radius, |row, columns| {
                    for column in columns {
                        let out = raster.center(column, row).distance_squared(center.truncate());
                        visit(column, row, center.z + (radius * radius - out).max(0.0).sqrt());
                    }
                });
            }
        }
    }
}

fn members(model: &Model) -> impl Iterator<Item = Member> {
    let patches =
        model.bodies.iter().enumerate().flat_map(|(body, whole)| {
            (0..whole.patches.len()).map(move |at| Member::Patch(body, at))
        });
    patches.chain((0..model.balls.len()).map(Member::Ball))
}

fn is_in_front((nearness, order): (f64, u32), (other, other_order): (f64, u32)) -> bool {
    nearness > other + if order > other_order { -COPLANAR } else { COPLANAR }
}

/// For each of a region's cells, how many steps it lies from the outside.
fn insets(cells: &[Cell]) -> Vec<u32> {
    let least = |pick: fn(&Cell) -> usize| cells.iter().map(pick).min().unwrap_or(0);
    let (left, top) = (least(|cell| cell.0), least(|cell| cell.1));
    let width = cells.iter().map(|cell| cell.0 - left + 3).max().unwrap_or(0);
    let places: Vec<_> = cells.iter().map(|(x, y)| (y - top + 1) * width + x - left + 1).collect();
    let mut depth = vec![0; places.iter().max().map_or(0, |last| last + width + 2)];
    places.iter().for_each(|&place| depth[place] = u32::MAX - 1);
    let inside: Vec<_> = (0..depth.len()).filter(|&place| depth[place] > 0).collect();
    let steps = [1, width.saturating_sub(1), width, width + 1];
    for &place in &inside {
        depth[place] =
            steps.iter().fold(depth[place], |best, step| best.min(depth[place - step] + 1));
    }
    for &place in inside.iter().rev() {
        depth[place] =
            steps.iter().fold(depth[place], |best, step| best.min(depth[place + step] + 1));
    }
    places.iter().map(|&place| depth[place]).collect()
}
