//! The model's faces and balls in screen space, indexed for the questions that follow.

mod ball;
mod body;
mod contours;
mod overlap;
mod tiles;

use std::ops::Range;
use std::sync::Arc;

use super::budget::Budget;
use super::contact::Contacts;
use super::ellipsoid::Ellipsoid;
use super::screen::Screen;
use super::tolerance::{GRAZING, IN_PLANE, STEEPEST};
use crate::base::geometry::box_tree::{BoxTree, Entry, TreeBox};
use crate::base::geometry::convex::{self, ON_EDGE};
use crate::base::geometry::{Ramp, Vec2, Vec3};
use crate::base::{Fault, parallel};
use crate::model::{Ball, Look, Model, PartId, Patch};

pub use ball::{Pairing, Precedence};
use contours::{Edge, add_contours};
pub use overlap::Overlap;
use overlap::OverlapMap;

/// An edge shorter than this many pixels is rounding.
const NO_LENGTH: f64 = 1e-9;

pub struct Projected<'a> {
    pub model: &'a Model,
    pub screen: &'a Screen<'a>,
    /// The patches of all bodies, in order.
    pub patches: Vec<&'a Patch>,
    pub faces: Vec<Face>,
    pub(super) corners: Arc<Vec<Vec2>>,
    pub sheets: Vec<Sheet>,
    pub balls: Vec<PlacedBall>,
    /// The faces of each [`Role`].
    pub opaque: BoxTree,
    pub translucent: BoxTree,
    pub backs: BoxTree,
    pub(super) overlap: OverlapMap,
    pub shows_hidden_crossings: bool,
    pub(super) contacts: Contacts,
    /// If the faces were cut into tiles, lines are best tested in fragments this long.
    pub tile_side: Option<f64>,
}

/// A convex polygon, with positive area on screen unless it is [`Slant::EdgeOn`].
pub struct Face {
    pub(super) corners: Range<u32>,
    pub nearness: Ramp,
    /// The triangles of its sheet's patch that it is made of.
    pub fan: Fan,
    pub sheet: u32,
    /// The change in nearness for each pixel that the face moves along its normal.
    pub steepness: f32,
    /// How far, in pixels, the true surface may lie from the face.
    pub slack: f32,
    /// How far before and behind it, in nearness, the ball or true surface that it stands for may be.
    pub reach: f32,
}

/// Consecutive triangles that share their first corner, and together make a flat, convex face.
#[derive(Clone, Copy, Default)]
pub struct Fan {
    pub first: u32,
    /// Zero for half of a ball.
    count: u16,
    /// Whether the viewer sees the side from which they wind anticlockwise.
    pub faces_viewer: bool,
    pub slant: Slant,
}

/// How a facet of a true surface is seen, where other bodies might cross it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Slant {
    #[default]
    Open,
    /// So near an outline that the true surface may show where the facet does not.
    AtOutline,
    /// It has no area on screen, and its nearness is only that of one corner.
    EdgeOn,
}

/// Faces that are filled together: a connected, smooth fragment of a patch, or all of a flat one. A
/// translucent fragment has one sheet for each side that the viewer sees.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub part: PartId,
    /// Numbers the model's bodies, and then its balls.
    pub body: u32,
    /// Its place in [`Projected::patches`]. A ball has none.
    pub patch: Option<u32>,
    pub role: Role,
    /// Of a translucent sheet, whether the viewer sees its front.
    pub faces_viewer: bool,
    pub kind: SheetKind,
    /// Part of a filled rod or the like. A ball's light runs on beneath it, which spares each of
    /// the ball's bands a notch, so it is painted after the balls.
    pub slender: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Opaque,
    Translucent,
    /// The far side of an opaque solid, kept only for crossings that are hidden or at its outline.
    Back,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SheetKind {
    /// The faces of a closed solid, with an edge between each two.
    Polyhedron,
    Surface,
    Ball {
        ball: u32,
        far_side: bool,
    },
}

pub struct PlacedBall {
    pub ball: Ball,
    pub shape: Ellipsoid,
}

impl<'a> Projected<'a> {
    pub fn new(model: &'a Model, screen: &'a Screen<'a>) -> Self {
        let triangles = model
            .bodies
            .iter()
            .flat_map(|body| &body.patches)
            .map(|patch| patch.triangles.len())
            .sum();
        let mut builder = Builder {
            model,
            screen,
            keep_backs: shows_hidden_crossings(model),
            faces: Vec::with_capacity(triangles),
            corners: Vec::with_capacity(3 * triangles),
            sheets: Vec::new(),
            entries: [Vec::with_capacity(triangles), Vec::new(), Vec::new()],
            contours: OverlapMap::is_worthwhile(model).then(Vec::new),
        };
        let mut patches = Vec::new();
        for (index, body) in (0..).zip(&model.bodies) {
            builder.add_body(index, body, patches.len() as u32);
            patches.extend(&body.patches);
        }
        let balls = builder.add_balls();
        let tile_side = builder.tile();
        let Builder { faces, corners, sheets, entries, keep_backs, contours, .. } = builder;
        // Tiles are not the triangles of their fans.
        let contours = contours.filter(|_| tile_side.is_none());
        let is_heavy = contours.is_some() && faces.len() > super::WORTH_THREADS;
        let map = |mut edges| {
            let patch_of = |face: &Face| sheets[face.sheet as usize].patch;
            for own in faces.chunk_by(|a, b| a.sheet == b.sheet || patch_of(a) == patch_of(b)) {
                if let Some(patch) = patch_of(&own[0]) {
                    add_contours(own, &sheets, patches[patch as usize], screen, &mut edges);
                }
            }
            OverlapMap::between(edges, faces.len())
        };
        let ([opaque, translucent, backs], mut overlap) = parallel::join(
            is_heavy,
            || entries.map(BoxTree::new),
            || contours.map(map).unwrap_or_default(),
        );
        let projected = Self {
            model,
            screen,
            patches,
            faces,
            corners: Arc::new(corners),
            sheets,
            balls,
            opaque,
            translucent,
            backs,
            overlap: OverlapMap::default(),
            shows_hidden_crossings: keep_backs,
            tile_side,
            contacts: Contacts::default(),
        };
        overlap.survey(&projected);
        Self { overlap, ..projected }
    }

    /// Roughly how many triangles' worth of work the faces are.
    pub fn weight(&self) -> usize {
        self.faces.len() + 30 * self.balls.len()
    }

    /// What `work` gives for each run of faces, in order. A small figure is one run.
    pub fn map_runs_of_faces<R: Send>(
        &self,
        budget: &Budget,
        work: impl Fn(Range<u32>, &Budget) -> Result<R, Fault> + Sync,
    ) -> Result<Vec<R>, Fault> {
        let runs = if self.weight() < 1000 { 1 } else { (self.weight() / 100).min(256) };
        let (count, run) = (self.faces.len(), self.faces.len().div_ceil(runs).max(1));
        let work = budget.with_forecast(count, run, |ids, budget| {
            work(ids.start as u32..ids.end as u32, budget)
        });
        parallel::map_runs(count, run, work).into_iter().collect()
    }

    pub fn face(&self, id: u32) -> &Face {
        &self.faces[id as usize]
    }

    pub fn corners(&self, face: &Face) -> &[Vec2] {
        &self.corners[face.corners.start as usize..face.corners.end as usize]
    }

    pub fn sheet(&self, face: &Face) -> &Sheet {
        &self.sheets[face.sheet as usize]
    }

    pub fn look(&self, face: &Face) -> &Look {
        self.model.look(self.sheet(face).part)
    }

    pub fn is_filled(&self, face: &Face) -> bool {
        self.look(face).is_filled() && self.sheet(face).role != Role::Back
    }

    pub fn has_bare_joins(&self, sheet: &Sheet) -> bool {
        self.model.bodies.get(sheet.body as usize).is_some_and(|body| body.has_bare_joins)
    }

    pub fn patch(&self, face: &Face) -> Option<&'a Patch> {
        self.sheet(face).patch.map(|patch| self.patches[patch as usize])
    }

    /// Whether it is too nearly edge-on to be compared with a curved face on screen.
    pub fn is_grazed(&self, face: &Face) -> bool {
        let unit = || self.screen.depth_unit(face.nearness.at(self.corners(face)[0]));
        face.fan.slant != Slant::Open || f64::from(face.steepness) * GRAZING > unit()
    }

    /// Whether either face lies in the other's plane.
    pub fn coplanar(&self, a: &Face, b: &Face) -> bool {
        let lies_in = |face: &Face, plane: &Face| {
            let (least, greatest) =
                convex::range(self.corners(face), face.nearness - plane.nearness);
            greatest.max(-least) <= plane.depth_tolerance()
        };
        lies_in(a, b) || lies_in(b, a)
    }
}

impl Face {
    pub fn is_ball(&self) -> bool {
        self.fan.count == 0
    }

    pub fn depth_tolerance(&self) -> f64 {
        IN_PLANE * f64::from(self.steepness)
    }

    /// The box round a fragment of the face, deep enough to meet faces in the same plane.
    #[inline]
    pub fn extent_of(&self, corners: &[Vec2]) -> TreeBox {
        let mut extent = TreeBox::of(corners.iter().map(|&at| at.extend(self.nearness.at(at))));
        extent.min[2] -= self.depth_tolerance() as f32;
        extent.max[2] += self.depth_tolerance() as f32;
        self.with_reach(extent)
    }

    fn with_reach(&self, mut extent: TreeBox) -> TreeBox {
        extent.min[2] -= self.reach;
        extent.max[2] += self.reach;
        extent
    }
}

fn shows_hidden_crossings(model: &Model) -> bool {
    let patches = model.bodies.iter().flat_map(|body| &body.patches).map(|patch| patch.part);
    let mut looks =
        patches.chain(model.balls.iter().map(|ball| ball.part)).map(|id| model.look(id));
    (model.bodies.len() + model.balls.len() > 1 || model.bodies.iter().any(|b| b.crosses_itself))
        && looks.any(|look| look.shows_hidden() && look.draws_crossings())
}

struct Builder<'a> {
    model: &'a Model,
    screen: &'a Screen<'a>,
    keep_backs: bool,
    faces: Vec<Face>,
    corners: Vec<Vec2>,
    sheets: Vec<Sheet>,
    entries: [Vec<Entry>; 3],
    /// Those that no patch's triangles tell of, if an [`OverlapMap`] is to be made.
    contours: Option<Vec<Edge>>,
}

/// A flat polygon on screen, measured.
struct ScreenPolygon<'a> {
    corners: &'a [Vec3],
    nearness: Ramp,
    /// Whether the viewer sees the side from which it winds anticlockwise.
    faces_viewer: bool,
}

impl<'a> ScreenPolygon<'a> {
    /// `None` when it is seen edge-on.
    #[inline]
    fn new(corners: &'a [Vec3]) -> Option<Self> {
        let (nearness, double_area) = Ramp::across(corners.iter().copied());
        let reach =
            corners.iter().map(|at| (at.x - corners[0].x).abs() + (at.y - corners[0].y).abs());
        let visible =
            double_area.abs() > 0.25 * ON_EDGE * reach.sum::<f64>() / corners.len() as f64;
        visible.then_some(Self { corners, nearness, faces_viewer: double_area < 0.0 })
    }
}

impl Builder<'_> {
    /// For a face that is clipped, edge-on or a ball's.
    fn add_contour_round(&mut self, corners: &[Vec3], role: Role) {
        if let (Some(contours), Role::Opaque) = (&mut self.contours, role) {
            contours.extend(convex::edges(corners).map(|(a, b)| [a.truncate(), b.truncate()]));
        }
    }

    fn add_sheet(&mut self, sheet: Sheet) -> u32 {
        self.sheets.push(sheet);
        self.sheets.len() as u32 - 1
    }

    /// `reach` is given how much nearness changes for each pixel along the normal.
    #[inline]
    fn add_face(
        &mut self,
        polygon: &ScreenPolygon,
        sheet: u32,
        fan: Fan,
        slack: f64,
        reach: impl FnOnce(f64) -> f64,
    ) {
        let start = self.corners.len();
        // An edge too short to have a direction would cut the face along an arbitrary line.
        for (from, to) in convex::edges(polygon.corners) {
            if (to.x - from.x).abs() + (to.y - from.y).abs() > NO_LENGTH {
                self.corners.push(to.truncate());
            }
        }
        if polygon.faces_viewer {
            self.corners[start..].reverse();
        }
        let unit = self.screen.depth_unit(polygon.corners[0].z);
        let steepness = polygon.nearness.slope.extend(unit).length();
        let face = Face {
            corners: start as u32..self.corners.len() as u32,
            nearness: polygon.nearness,
            fan,
            sheet,
            steepness: steepness as f32,
            slack: slack as f32,
            reach: reach(steepness.min(STEEPEST * unit)) as f32,
        };
        let entry = Entry {
            extent: face.with_reach(TreeBox::of(polygon.corners.iter().copied())),
            id: self.faces.len() as u32,
        };
        self.entries[self.sheets[sheet as usize].role as usize].push(entry);
        self.faces.push(face);
    }
}
