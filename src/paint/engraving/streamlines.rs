//! Evenly spaced rulings that follow a mesh's curvature, by the method of Jobard and Lefer: each line
//! is started a spacing to the side of an earlier one, and ends where it comes too near another.
//!
//! They are traced all over the mesh, seen or not, so that they do not depend on the view.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ruling::{Family, Knot, Order, Plate, Ruling, weight_gradients};
use super::{curvature, flat};
use crate::base::geometry::Vec3;
use crate::base::geometry::nearest::weighted;
use crate::base::parallel;
use crate::base::triangles::edges::Edges;
use crate::base::triangles::polygon::area_vector;
use crate::model::Patch;
use crate::view::Projection;

/// In spacings: a step along a line, how near another it may start and end, and its least length.
const STEP: f64 = 0.7;
const CLEAR_TO_START: f64 = 0.93;
const CLEAR_TO_GO_ON: f64 = 0.6;
const SHORTEST: f64 = 4.0;
/// How far to either side a line looks for its neighbours, to learn how much room it has.
const SIDE_REACH: f64 = 1.5;
/// The cosine of the sharpest turn in one step. A line ends rather than make a hook.
const SHARPEST: f64 = 0.9;
/// A line's own latest steps are near it as a matter of course.
const OWN_STEPS: i32 = 3;
/// The most facets that one step may cross.
const MOST_CROSSED: usize = 200;
/// A surface of more square spacings than this is mostly off the canvas, and is sliced instead.
const LARGEST: f64 = 400_000.0;
/// The cosine and sine of each family's angle from the way of greatest curvature.
const FAMILIES: [(Family, (f64, f64)); 2] =
    [(Family::Main, (1.0, 0.0)), (Family::Crossing, (0.57, 0.82))];

/// The square pixels of a patch that lines might be traced over, of which few may be seen.
pub fn traced_area(patch: &Patch, projection: &Projection, spacing: f64) -> f64 {
    if !patch.is_curved() || patch.surface.as_ref().is_some_and(|it| it.chart().is_some()) {
        return 0.0;
    }
    let areas = patch.triangles.iter().map(|&it| area_vector(&patch.positions, it).length() / 2.0);
    let pixel = projection.pixel_size(patch.bounds().center());
    (areas.sum::<f64>() / (pixel * pixel)).min(LARGEST * spacing * spacing)
}

/// For some smooth pieces of a patch.
pub fn rule(plate: &Plate, edges: &Edges, pieces: &[&[u32]], heavy: bool) -> Vec<Ruling> {
    let triangles = pieces.concat();
    let area = triangles.iter().map(|&it| plate.area_vector(it).length() / 2.0).sum::<f64>();
    if area < plate.pitch() * plate.pitch() {
        return Vec::new();
    }
    // In a perspective, a mesh far from the target has its strokes doubled or halved.
    let remoteness = plate.screen.projection.camera.remoteness(plate.patch.bounds().center());
    let pitch = plate.pitch() * libm::exp2(libm::log2(remoteness.max(0.25)).round());
    if area > LARGEST * pitch * pitch {
        let sliced = FAMILIES.map(|(family, (cos, sin))| {
            let across = plate.axes * Vec3::new(sin, 0.0, cos);
            flat::slices(plate, &triangles, across, (family, Order::Nested))
        });
        return sliced.into_iter().flatten().collect();
    }
    let directions = curvature::directions(plate, &triangles, area);
    let families = parallel::map(FAMILIES.to_vec(), heavy, |(family, turn)| {
        let field = Field { plate, edges, directions: &directions, turn };
        let rule = |piece: &&[u32]| Tracer::new(&field, pitch).cover(piece, family);
        pieces.iter().flat_map(rule).collect::<Vec<_>>()
    });
    families.into_iter().flatten().collect()
}

/// A point of the mesh, and a way along its facet.
#[derive(Clone, Copy)]
struct Walker {
    triangle: u32,
    position: Vec3,
    heading: Vec3,
}

struct Field<'a> {
    plate: &'a Plate<'a>,
    edges: &'a Edges,
    directions: &'a [Vec3],
    turn: (f64, f64),
}

impl Field<'_> {
    fn facet_normal(&self, triangle: u32) -> Vec3 {
        self.plate.patch.normal_of(self.plate.vertices(triangle))
    }

    fn weights(&self, walker: &Walker) -> (Vec3, [Vec3; 3]) {
        let corners = self.plate.corners(walker.triangle);
        let slopes = weight_gradients(corners);
        (Vec3::X + Vec3::from(slopes.map(|it| it.dot(walker.position - corners[0]))), slopes)
    }

    fn normal(&self, walker: &Walker) -> Vec3 {
        weighted(self.plate.normals(walker.triangle), self.weights(walker).0)
    }

    /// Turned along the field, to the side that it was heading.
    fn aligned(&self, walker: Walker) -> Option<Walker> {
        let ways = self.plate.vertices(walker.triangle).map(|it| self.directions[it as usize]);
        let weights = self.weights(&walker).0;
        let leader = ways[weights.max_position()];
        let way = weighted(ways.map(|way| way * way.dot(leader).signum()), weights);
        // The way is chosen in the smooth surface, and then dropped onto the facet.
        let (smooth, facet) = (self.normal(&walker), self.facet_normal(walker.triangle));
        let way = way * self.turn.0 + smooth.cross(way) * self.turn.1;
        let way = way.reject_from_normalized(facet).try_normalize()?;
        Some(Walker { heading: way * way.dot(walker.heading).signum(), ..walker })
    }

    /// Goes straight on over the facets, and `passes` the end of its way in each. `None` at a border.
    fn walk(
        &self,
        mut walker: Walker,
        mut length: f64,
        mut passes: impl FnMut(Walker),
    ) -> Option<Walker> {
        let mut entered = None;
        for _ in 0..MOST_CROSSED {
            let (weights, slopes) = self.weights(&walker);
            let exits = (0..3).filter_map(|side| {
                let (half, far) = (3 * walker.triangle as usize + side, (side + 2) % 3);
                let rate = slopes[far].dot(walker.heading);
                (rate < 0.0 && Some(half) != entered).then(|| (weights[far].max(0.0) / -rate, half))
            });
            let (distance, half) = exits.min_by(|a, b| a.0.total_cmp(&b.0))?;
            walker.position += walker.heading * distance.min(length);
            passes(walker);
            length -= distance;
            if length <= 0.0 {
                return Some(walker);
            }
            let twin = self.edges.twin(half)?;
            let (triangle, corners) = ((twin / 3) as u32, self.plate.corners((twin / 3) as u32));
            let edge = (corners[(twin + 1) % 3] - corners[twin % 3]).try_normalize()?;
            let inward = weight_gradients(corners)[(twin + 2) % 3].try_normalize()?;
            let along = walker.heading.dot(edge);
            let heading = edge * along + inward * (1.0 - along * along).max(0.0).sqrt();
            (walker, entered) = (Walker { triangle, heading, ..walker }, Some(twin));
        }
        None
    }

    /// One step of the midpoint method.
    fn step(&self, from: Walker, length: f64, passes: impl FnMut(Walker)) -> Option<Walker> {
        let middle = self.walk(from, length / 2.0, |_| ());
        let swerve = middle.and_then(|it| Some(self.aligned(it)?.heading - it.heading));
        let heading = (from.heading + swerve.unwrap_or_default())
            .reject_from_normalized(self.facet_normal(from.triangle))
            .try_normalize()?;
        self.walk(Walker { heading, ..from }, length, passes)
    }
}

/// Where a line has been, at the end of a step.
#[derive(Clone, Copy)]
struct Sample {
    position: Vec3,
    normal: Vec3,
    line: usize,
    step: i32,
}

struct Line {
    /// One more or less than that of the line beside it.
    number: i32,
    /// Each with whether a step ends there.
    walkers: Vec<(Walker, bool)>,
}

struct Tracer<'a> {
    field: &'a Field<'a>,
    pitch: f64,
    lines: Vec<Line>,
    samples: FxHashMap<[i64; 3], SmallVec<[Sample; 4]>>,
}

impl<'a> Tracer<'a> {
    fn new(field: &'a Field<'a>, pitch: f64) -> Self {
        Self { field, pitch, lines: Vec::new(), samples: FxHashMap::default() }
    }

    fn cover(mut self, triangles: &[u32], family: Family) -> Vec<Ruling> {
        let (field, mut seeds) = (self.field, VecDeque::new());
        for &triangle in triangles {
            let corners = field.plate.corners(triangle);
            // Off centre, so that symmetry leaves nothing to rounding.
            let position = weighted(corners, Vec3::new(0.29, 0.34, 0.37));
            seeds.push_back((Walker { triangle, position, heading: corners[1] - corners[0] }, 0));
            while let Some((seed, number)) = seeds.pop_front() {
                let Some(line) = self.trace(seed, number) else { continue };
                for side in [1, -1] {
                    let steps = line.walkers.iter().filter(|it| it.1).step_by(2);
                    let beside = steps.filter_map(|&(walker, _)| {
                        let heading = field.facet_normal(walker.triangle).cross(walker.heading);
                        let aside = Walker { heading: heading * f64::from(side), ..walker };
                        let seed = field.walk(aside, self.pitch, |_| ())?;
                        Some((Walker { heading: walker.heading, ..seed }, number + side))
                    });
                    seeds.extend(beside);
                }
                self.lines.push(line);
            }
        }
        (0..self.lines.len()).map(|line| self.ruling(line, family)).collect()
    }

    fn cell(&self, position: Vec3) -> [i64; 3] {
        (position / (2.0 * SIDE_REACH * self.pitch)).floor().to_array().map(|it| it as i64)
    }

    /// The samples within some spacings, but for those on the other side of a thin wall.
    fn near(&self, position: Vec3, normal: Vec3, spacings: f64) -> impl Iterator<Item = &Sample> {
        let reach = spacings * self.pitch;
        let (low, high) = (self.cell(position - reach), self.cell(position + reach));
        let columns = (low[0]..=high[0]).flat_map(move |x| (low[1]..=high[1]).map(move |y| (x, y)));
        let cells = columns.flat_map(move |(x, y)| (low[2]..=high[2]).map(move |z| [x, y, z]));
        cells.filter_map(|cell| self.samples.get(&cell)).flatten().filter(move |sample| {
            sample.position.distance_squared(position) < reach * reach
                && sample.normal.dot(normal) >= 0.0
        })
    }

    fn trace(&mut self, seed: Walker, number: i32) -> Option<Line> {
        let (field, line) = (self.field, self.lines.len());
        if self.near(seed.position, field.normal(&seed), CLEAR_TO_START).next().is_some() {
            return None;
        }
        let seed = field.aligned(seed)?;
        let mut cells = Vec::new();
        let [mut back, forth] = [-1, 1].map(|way: i32| {
            let mut walker = Walker { heading: seed.heading * f64::from(way), ..seed };
            let mut passed = Vec::new();
            for step in (0..).map(|step| step * way) {
                let sample =
                    Sample { position: walker.position, normal: field.normal(&walker), line, step };
                let is_other =
                    |other: &Sample| other.line != line || (other.step - step).abs() > OWN_STEPS;
                if step != 0
                    && self.near(sample.position, sample.normal, CLEAR_TO_GO_ON).any(is_other)
                {
                    break;
                }
                cells.push(self.cell(sample.position));
                self.samples.entry(self.cell(sample.position)).or_default().push(sample);
                let reached = field.step(walker, STEP * self.pitch, |it| passed.push((it, false)));
                let next = reached.and_then(|it| {
                    field.aligned(it).filter(|next| next.heading.dot(it.heading) > SHARPEST)
                });
                let Some((next, last)) = next.zip(passed.last_mut()) else { break };
                (walker, *last) = (next, (next, true));
            }
            passed
        });
        if cells.len() as f64 * STEP < SHORTEST {
            for cell in cells {
                self.samples.get_mut(&cell).and_then(SmallVec::pop);
            }
            return None;
        }
        // Followed the other way, each point is reached in the facet by which it was left.
        back.insert(0, (Walker { heading: -seed.heading, ..seed }, true));
        back.reverse();
        for nth in (0..back.len()).rev() {
            back[nth].0.heading *= -1.0;
            if nth > 0 && back[nth].0.triangle != back[nth - 1].0.triangle {
                back[nth] = (Walker { triangle: back[nth - 1].0.triangle, ..back[nth].0 }, false);
            }
        }
        Some(Line { number, walkers: [back, forth].concat() })
    }

    fn ruling(&self, line: usize, family: Family) -> Ruling {
        let Line { number, walkers } = &self.lines[line];
        let mut share = None;
        let knots = walkers.iter().map(|(walker, ends_step)| {
            let Walker { triangle, position, heading } = *walker;
            let normal = self.field.normal(walker);
            let side = normal.cross(heading).normalize_or_zero();
            if share.is_none() || *ends_step && self.field.plate.shows(triangle) {
                let mut gaps = [SIDE_REACH; 2];
                for sample in self.near(position, normal, SIDE_REACH).filter(|it| it.line != line) {
                    let offset = (sample.position - position) / self.pitch;
                    let aside = offset.dot(side);
                    if offset.dot(heading).abs() < STEP {
                        let gap = &mut gaps[usize::from(aside > 0.0)];
                        *gap = gap.min(aside.abs());
                    }
                }
                share = Some(gaps[0].midpoint(gaps[1]));
            }
            Knot {
                position,
                normal,
                across: side * self.pitch,
                share: share.unwrap_or(1.0),
                triangle,
            }
        });
        Ruling {
            family,
            order: Order::Traced,
            rank: number.trailing_zeros(),
            knots: knots.collect(),
        }
    }
}
