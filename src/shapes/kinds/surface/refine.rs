//! Splits the facets that fit badly, and trims those that meet a hole or a jump.
//!
//! Every decision belongs to an edge and is made once, so the triangles on its two sides agree and
//! no crack opens.

use rustc_hash::FxHashMap;

use super::crowding::{Crowding, longest_side};
use super::field::{Field, STEP};
use crate::base::geometry::nearest::off_segment;
use crate::base::geometry::{Vec2, Vec3};
use crate::base::triangles::polygon::{split_sides, turned};
use crate::model::FACET_TOLERANCE;
use crate::shapes::sampling::breaks::last_before_break;
use crate::shapes::sampling::mesh::SampledMesh;
use crate::view::Projection;

/// An edge across a break is split until it is this part of the parameters' range: about a pixel.
const BREAK_LENGTH: f64 = 1.0 / 256.0;
/// One that climbs this many pixels before it breaks is split further, so that the sides of a pole
/// close up where it narrows to a point, as that of y/x does.
const STEEP: f64 = 40.0;
const SHORTEST: f64 = 1.0 / 8192.0;
const PASSES: usize = 11;
/// No pass begins splitting once this many vertices have been added.
const MOST_VERTICES: usize = 60_000;
/// A wild surface is split no further where more facets than this would overlap, but for edges of
/// under so many pixels. Those belong to the smooth parts in front of the crowd, or behind it.
const MOST_OVERLAPS: f64 = 2e6;
const FINE: f64 = 3.0;
/// An edge longer than this many pixels is split if its normals differ by more than about 25°.
const BEND_LENGTH: f64 = 3.0;
const BEND_COSINE: f64 = 0.9;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Whole,
    Split(u32),
    /// The last vertex that can be reached from the edge's lower and higher end.
    Broken([Option<u32>; 2]),
}

struct Refiner<'a> {
    field: &'a Field<'a>,
    mesh: &'a mut SampledMesh,
    /// Only edges at these vertices are looked at.
    suspect: Vec<bool>,
    /// Vertices whose normal came from the function, not from neighbours across some break.
    exact: Vec<bool>,
    verdicts: FxHashMap<(u32, u32), Verdict>,
    goal: Goal<'a>,
    may_split: bool,
    /// That of a wild surface.
    crowding: Option<Crowding<'a>>,
}

#[derive(Clone, Copy)]
pub struct Goal<'a> {
    /// The view in which facets must fit the surface. Without one, they fit only its holes and jumps.
    pub view: Option<&'a Projection>,
    /// The mesh will be cut along its creases, so the normal may turn at those.
    pub has_creases: bool,
    /// Some of it folds too closely for any facets to follow.
    pub is_wild: bool,
}

impl Goal<'_> {
    /// The world length of a pixel. A surface that passes close by the eye is finer there than its
    /// box can tell.
    pub fn pixel_at(&self, point: Vec3, field: &Field) -> f64 {
        const FINEST: f64 = 1.0 / 64.0;
        let by_distance = self.view.and_then(|Projection { camera, scale, .. }| {
            Some(point.distance(camera.eye()?) / (camera.distance? * scale.max_element()))
        });
        match by_distance {
            Some(pixel) if pixel < field.pixel / 2.0 => (2.0 * pixel).max(FINEST * field.pixel),
            _ => field.pixel,
        }
    }
}

/// Refines round the `suspect` vertices. False if the surface has too much detail to finish.
pub fn refine(mesh: &mut SampledMesh, field: &Field, suspect: Vec<bool>, goal: Goal) -> bool {
    let first_count = mesh.positions.len();
    let mut open = Vec::new();
    mesh.triangles.retain(|corners| {
        let is_open = corners.iter().any(|&corner| suspect[corner as usize]);
        open.extend(is_open.then_some(*corners));
        !is_open && !mesh.positions[corners[0] as usize].is_nan()
    });
    let (exact, verdicts) = (vec![false; first_count], FxHashMap::default());
    let crowding = goal.view.filter(|_| goal.is_wild).map(|it| Crowding::new(it, field.pixel));
    let mut refiner =
        Refiner { field, mesh, suspect, exact, verdicts, goal, may_split: true, crowding };
    for vertex in 0..first_count {
        if refiner.mesh.on_rim[vertex] || refiner.mesh.normals[vertex] == Vec3::ZERO {
            refiner.make_exact(vertex as u32);
        }
    }
    for pass in 1..=PASSES {
        refiner.may_split = pass < PASSES && refiner.exact.len() - first_count < MOST_VERTICES;
        if let Some(crowding) = &mut refiner.crowding {
            let positions = &refiner.mesh.positions;
            let sides = open.iter().map(|it| longest_side(it.map(|at| positions[at as usize])));
            crowding.mark(sides, MOST_OVERLAPS);
        }
        for corners in std::mem::take(&mut open) {
            refiner.settle(corners, &mut open);
        }
    }
    refiner.exact.len() - first_count < MOST_VERTICES
        && refiner.crowding.is_none_or(|it| it.has_room_everywhere())
}

impl Refiner<'_> {
    fn point(&self, vertex: u32) -> Option<Vec3> {
        Some(self.mesh.positions[vertex as usize]).filter(|point| !point.is_nan())
    }

    fn place(&self, vertex: u32) -> Vec2 {
        self.mesh.parameters[vertex as usize]
    }

    fn make_exact(&mut self, vertex: u32) {
        if !std::mem::replace(&mut self.exact[vertex as usize], true)
            && self.point(vertex).is_some()
        {
            self.mesh.normals[vertex as usize] = self.field.normal(self.place(vertex));
        }
    }

    fn add_vertex(&mut self, place: Vec2, point: Vec3, normal_place: Vec2, on_rim: bool) -> u32 {
        self.suspect.push(true);
        self.exact.push(true);
        let normal = if point.is_nan() { Vec3::ZERO } else { self.field.normal(normal_place) };
        self.mesh.add_vertex(point, normal, place, on_rim)
    }

    /// Finishes a triangle, or puts its parts among those still `open`.
    fn settle(&mut self, corners: [u32; 3], open: &mut Vec<[u32; 3]>) {
        let verdicts = [0, 1, 2].map(|side| self.verdict(corners[side], corners[(side + 1) % 3]));
        let middles = verdicts.map(|verdict| match verdict {
            Verdict::Split(middle) => Some(middle),
            _ => None,
        });
        if middles == [None; 3] {
            return self.trim(corners, verdicts);
        }
        split_sides(
            corners,
            middles,
            |from, to| self.place(from).distance_squared(self.place(to)),
            open,
        );
    }

    /// Keeps the parts of a triangle that hang on its corners.
    fn trim(&mut self, corners: [u32; 3], verdicts: [Verdict; 3]) {
        let ends = verdicts.map(|verdict| match verdict {
            Verdict::Broken(ends) => Some(ends),
            _ => None,
        });
        if ends == [None; 3] {
            return self.keep(corners.map(Some));
        }
        for turn in 0..3 {
            let [a, b, c] = turned(corners, turn).map(Some);
            match turned(ends, turn) {
                // Corner a is cut off from the other two, which may still be joined.
                [Some([ab, ba]), across, Some([ca, ac])] => {
                    self.keep([a, ab, ac]);
                    if across.is_none() {
                        self.keep([ba, b, c]);
                        self.keep([ba, c, ca]);
                    }
                }
                // The break ends within the triangle.
                [Some([ab, ba]), None, None] => {
                    self.keep([a, ab, c]);
                    self.keep([ba, b, c]);
                }
                _ => {}
            }
        }
    }

    fn keep(&mut self, corners: [Option<u32>; 3]) {
        if let [Some(a), Some(b), Some(c)] = corners
            && (a != b && b != c && c != a)
        {
            self.mesh.triangles.push([a, b, c]);
        }
    }

    /// The verdict on an edge, with a broken one's ends in the order given.
    fn verdict(&mut self, from: u32, to: u32) -> Verdict {
        let edge = (from.min(to), from.max(to));
        let verdict = match self.verdicts.get(&edge) {
            Some(&known) => known,
            None => {
                let verdict = self.judge(edge.0, edge.1);
                self.verdicts.insert(edge, verdict);
                verdict
            }
        };
        match verdict {
            Verdict::Broken([low, high]) if from > to => Verdict::Broken([high, low]),
            _ => verdict,
        }
    }

    fn judge(&mut self, a: u32, b: u32) -> Verdict {
        let ends = (self.point(a), self.point(b));
        if !self.suspect[a as usize] && !self.suspect[b as usize] {
            return if ends.0.is_some() { Verdict::Whole } else { Verdict::Broken([None; 2]) };
        }
        let length = (self.place(a) - self.place(b)).abs().max_element();
        let place = self.place(a).midpoint(self.place(b));
        let may_split = self.may_split && !self.is_crowded(ends.0, ends.1);
        let (long, divisible) =
            (may_split && length > BREAK_LENGTH, may_split && length > SHORTEST);
        let middle = || self.field.vertex(place);
        let (broken, split) = match ends {
            (None, None) => (true, long.then(middle).filter(|point| !point.is_nan())),
            (Some(from), Some(to)) if self.last_toward(a, b).is_none() => {
                let misfits = |&point: &Vec3| {
                    point.is_nan()
                        || off_segment(point, [from, to])
                            > FACET_TOLERANCE * self.goal.pixel_at(point, self.field)
                        || self.bends_tightly(a, b)
                };
                (false, (self.goal.view.is_some() && divisible).then(middle).filter(misfits))
            }
            _ => (
                true,
                (long || (divisible && (self.is_steep(a, b) || self.is_steep(b, a)))).then(middle),
            ),
        };
        if !broken && split.is_none() {
            return Verdict::Whole;
        }
        self.make_exact(a);
        self.make_exact(b);
        match split {
            Some(point) => {
                let on_rim = place.min_element() == 0.0 || place.max_element() == 1.0;
                Verdict::Split(self.add_vertex(place, point, place, on_rim))
            }
            None => Verdict::Broken([self.add_last_toward(a, b), self.add_last_toward(b, a)]),
        }
    }

    /// For an edge between two points, either of which may be in a hole.
    fn is_crowded(&self, from: Option<Vec3>, to: Option<Vec3>) -> bool {
        let (Some(crowding), Some(from), Some(to)) = (&self.crowding, from.or(to), to.or(from))
        else {
            return false;
        };
        let is_fine = from != to && from.distance(to) < FINE * self.field.pixel;
        !is_fine && crowding.is_full_at(from.midpoint(to))
    }

    fn is_steep(&self, from: u32, to: u32) -> bool {
        let ends = self.point(from).zip(self.last_toward(from, to));
        ends.is_some_and(|(start, (_, last))| start.distance(last) > STEEP * self.field.pixel)
    }

    fn bends_tightly(&self, a: u32, b: u32) -> bool {
        let SampledMesh { positions, normals, parameters, .. } = &*self.mesh;
        let [a, b] = [a as usize, b as usize];
        let cosine = normals[a].dot(normals[b]);
        (cosine < BEND_COSINE && normals[a] != Vec3::ZERO && normals[b] != Vec3::ZERO)
            && positions[a].distance(positions[b]) > BEND_LENGTH * self.field.pixel
            && !(self.goal.has_creases && self.field.meets_crease([a, b].map(|at| parameters[at])))
    }

    /// How far along an edge the surface reaches from `from`, and its point there, if it breaks.
    fn last_toward(&self, from: u32, to: u32) -> Option<(f64, Vec3)> {
        let (start, run) = (self.place(from), self.place(to) - self.place(from));
        let at = |fraction: f64| self.field.point(start + run * fraction);
        last_before_break(&at, (0.0, self.point(from)?), (1.0, self.point(to)), self.field.pixel)
    }

    fn add_last_toward(&mut self, from: u32, to: u32) -> Option<u32> {
        let start = self.point(from)?;
        self.mesh.on_rim[from as usize] = true;
        let (fraction, point) = self.last_toward(from, to).unwrap_or((0.0, start));
        if point.distance(start) < 0.01 * self.field.pixel {
            return Some(from);
        }
        let run = self.place(to) - self.place(from);
        let place = self.place(from) + run * fraction;
        // The normal is taken a little way back, where differences do not cross the break.
        let back = (4.0 * STEP / run.length()).min(fraction);
        Some(self.add_vertex(place, point, place - run * back, true))
    }
}
