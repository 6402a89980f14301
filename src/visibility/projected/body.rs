//! Projects a body's triangles to faces.

use smallvec::SmallVec;

use super::{Builder, Face, Fan, Projected, Role, ScreenPolygon, Sheet, SheetKind, Slant};
use crate::base::geometry::{Ramp, Rect, Vec3, convex};
use crate::base::triangles::Groups;
use crate::model::{Body, Patch};
use crate::view::Projection;
use crate::visibility::screen::{Screen, lower};
use crate::visibility::tolerance::{COARSEST, GRAZING, JOIN, ON_SURFACE};

/// A corner that is this share of a side's length out of place is in place, but for rounding.
const ROUNDING: f64 = 1e-9;
/// A solid narrower than this many pixels is slender.
const SLENDER: f64 = 14.0;

impl Builder<'_> {
    pub(super) fn add_body(&mut self, index: u32, body: &Body, first_patch: u32) {
        let (model, camera) = (self.model, &self.screen.projection.camera);
        let in_front = |&at: &Vec3| camera.remoteness(at) >= Projection::NEAR;
        let hides_its_back = body.closed
            && body.patches.iter().all(|patch| {
                model.look(patch.part).is_opaque() && patch.positions.iter().all(in_front)
            });
        let (first_face, first_sheet) = (self.faces.len(), self.sheets.len());
        let patches = (first_patch..).zip(&body.patches);
        for (number, patch) in patches.filter(|(_, patch)| model.look(patch.part).occludes) {
            let flat_solid = body.closed && !patch.is_curved();
            let kind = if flat_solid { SheetKind::Polyhedron } else { SheetKind::Surface };
            let role =
                if model.look(patch.part).opacity < 1.0 { Role::Translucent } else { Role::Opaque };
            self.add_patch(
                patch,
                Sheet {
                    part: patch.part,
                    body: index,
                    patch: Some(number),
                    role,
                    faces_viewer: true,
                    kind,
                    slender: false,
                },
                hides_its_back,
            );
        }
        if hides_its_back && !model.balls.is_empty() && self.width_of(first_face) < SLENDER {
            for sheet in &mut self.sheets[first_sheet..] {
                let look = model.look(sheet.part);
                sheet.slender = look.is_filled() && !look.is_bare();
            }
        }
    }

    /// The mean width on screen of the faces from `first` on.
    fn width_of(&self, first: usize) -> f64 {
        let faces = self.faces[first..]
            .iter()
            .filter(|face| self.sheets[face.sheet as usize].role == Role::Opaque);
        let polygons =
            faces.map(|face| &self.corners[face.corners.start as usize..face.corners.end as usize]);
        let length = Rect::of(polygons.clone().flatten().copied()).size().length();
        polygons.map(convex::area).sum::<f64>() / length
    }

    fn add_patch(&mut self, patch: &Patch, kind: Sheet, hides_its_back: bool) {
        let screen = self.screen;
        let placed: Vec<Vec3> =
            patch.positions.iter().map(|&at| screen.place(at, 0.0).unwrap_or(Vec3::NAN)).collect();
        let has_company = self.model.bodies.len() + self.model.balls.len() > 1;
        let reach = if patch.surface.is_some() && has_company { COARSEST } else { 0.0 };
        let is_smooth_and_lit = patch.is_curved() && self.model.look(patch.part).is_lit();
        let components = if is_smooth_and_lit { connected_vertices(patch) } else { Vec::new() };
        let mut sheets = vec![[None; 3]; components.len().max(1)];
        let (mut next, mut vertices, mut corners) = (0, Vec::new(), Vec::new());
        while next < patch.triangles.len() {
            let first = next;
            take_convex_face(patch, &mut next, &mut vertices);
            corners.clear();
            corners.extend(vertices.iter().map(|&vertex| placed[vertex as usize]));
            if corners.iter().any(|corner| corner.x.is_nan()) {
                corners = clipped(screen, patch, &vertices, |_| 0.0).map(|(at, _)| at).collect();
                self.add_contour_round(&corners, kind.role);
            }
            let polygon = ScreenPolygon::new(&corners);
            if polygon.is_none() {
                self.add_contour_round(&corners, kind.role);
            }
            let (polygon, slant) = match polygon {
                Some(seen) if reach > 0.0 && is_at_outline(screen, patch, &vertices, &seen) => {
                    (seen, Slant::AtOutline)
                }
                Some(seen) => (seen, Slant::Open),
                None if reach > 0.0 && has_length(&corners) => {
                    let nearness = Ramp::level(corners[0].z);
                    (
                        ScreenPolygon { corners: &corners, nearness, faces_viewer: false },
                        Slant::EdgeOn,
                    )
                }
                None => continue,
            };
            let faces_viewer = polygon.faces_viewer;
            let is_back = (hides_its_back && !faces_viewer) || slant == Slant::EdgeOn;
            if is_back && !self.keep_backs && slant == Slant::Open {
                continue;
            }
            let role = if is_back { Role::Back } else { kind.role };
            let component = components.get(vertices[0] as usize).map_or(0, |&name| name as usize);
            let side = if is_back { 2 } else { usize::from(faces_viewer || role == Role::Opaque) };
            let sheet = *sheets[component][side]
                .get_or_insert_with(|| self.add_sheet(Sheet { role, faces_viewer, ..kind }));
            let fan =
                Fan { first: first as u32, count: (next - first) as u16, faces_viewer, slant };
            let slack = self.slack(patch, first);
            let depth = || corners.iter().map(|at| (at.z - corners[0].z).abs()).fold(0.0, f64::max);
            let depth = if slant == Slant::EdgeOn { depth() } else { 0.0 };
            self.add_face(&polygon, sheet, fan, slack, |steepness| {
                reach * slack * steepness + depth
            });
        }
    }

    fn slack(&self, patch: &Patch, triangle: usize) -> f64 {
        let usual = if patch.normals.is_empty() { 0.0 } else { ON_SURFACE };
        patch.slack.get(triangle).map_or(usual, |&slack| {
            let corner = patch.positions[patch.triangles[triangle][0] as usize];
            usual + f64::from(slack) / self.screen.projection.pixel_size(corner)
        })
    }
}

impl Fan {
    #[inline]
    pub fn triangles(self, patch: &Patch) -> &[[u32; 3]] {
        &patch.triangles[self.first as usize..][..usize::from(self.count)]
    }

    /// The corners of the face, in order round it.
    pub fn vertices(self, patch: &Patch) -> SmallVec<[u32; 4]> {
        let triangles = self.triangles(patch);
        triangles[0][..2]
            .iter()
            .copied()
            .chain(triangles.iter().map(|triangle| triangle[2]))
            .collect()
    }
}

impl Projected<'_> {
    /// How a value given at each vertex of the face's `patch` varies across the screen.
    pub fn interpolate(&self, face: &Face, patch: &Patch, value: impl Fn(u32) -> f64) -> Ramp {
        let place = |&vertex: &u32| {
            Some(self.screen.place(patch.positions[vertex as usize], 0.0)?.with_z(value(vertex)))
        };
        let [a, b, c] = &patch.triangles[face.fan.first as usize];
        if face.fan.count == 1
            && let (Some(a), Some(b), Some(c)) = (place(a), place(b), place(c))
        {
            return Ramp::across([a, b, c].into_iter()).0;
        }
        let vertices = face.fan.vertices(patch);
        match vertices.iter().map(place).collect::<Option<SmallVec<[Vec3; 4]>>>() {
            Some(corners) => Ramp::across(corners.into_iter()).0,
            None => {
                let corners = clipped(self.screen, patch, &vertices, &value);
                Ramp::across(corners.map(|(at, value)| at.with_z(value))).0
            }
        }
    }
}

fn has_length(corners: &[Vec3]) -> bool {
    corners.iter().any(|corner| !corner.truncate().abs_diff_eq(corners[0].truncate(), JOIN))
}

fn is_at_outline(screen: &Screen, patch: &Patch, vertices: &[u32], seen: &ScreenPolygon) -> bool {
    let sight = screen.projection.camera.toward_eye(patch.positions[vertices[0] as usize]);
    let side = if seen.faces_viewer { 1.0 } else { -1.0 };
    let mut normals = vertices.iter().filter_map(|&vertex| patch.normals.get(vertex as usize));
    normals.any(|normal| side * normal.dot(sight) < GRAZING)
}

/// The part of a face that is in view, with the value at each corner.
fn clipped(
    screen: &Screen,
    patch: &Patch,
    vertices: &[u32],
    value: impl Fn(u32) -> f64,
) -> impl Iterator<Item = (Vec3, f64)> {
    let lift = |&vertex: &u32| (screen.lift(patch.positions[vertex as usize]), value(vertex));
    let corners = screen.clip_polygon(vertices.iter().map(lift).collect());
    corners.into_iter().map(|(at, value)| (lower(at), value))
}

/// Takes the triangle at `next`, and those after it that continue a flat, convex fan.
#[inline]
fn take_convex_face(patch: &Patch, next: &mut usize, face: &mut Vec<u32>) {
    let first = patch.triangles[*next];
    face.clear();
    face.extend(first);
    let position = |vertex: u32| patch.positions[vertex as usize];
    let lit_alike = |a: u32, b: u32| patch.normals.get(a as usize) == patch.normals.get(b as usize);
    // Light must vary linearly across the face: it is even, or runs across a cylinder's strip.
    let evenly_lit = |last: u32, new: u32| {
        let side = position(first[1]) - position(first[0]);
        let is_strip = last == first[2]
            && (position(last) - position(new)).distance(side) <= ROUNDING * side.length();
        lit_alike(first[1], last) && (lit_alike(last, new) || is_strip)
    };
    *next += 1;
    while let Some(&[hub, last, new]) = patch.triangles.get(*next)
        && (hub, last) == (first[0], face[face.len() - 1])
        && face.len() < usize::from(u16::MAX)
        && patch.values.is_empty()
        && lit_alike(first[0], new)
        && evenly_lit(last, new)
    {
        let normal = patch.normal_of(first);
        let turns_left = |a, b, c| {
            (position(b) - position(a)).cross(position(c) - position(b)).dot(normal) > 0.0
        };
        let spoke = position(new) - position(hub);
        let flat = spoke.dot(normal).abs() <= ROUNDING * spoke.length();
        let convex = turns_left(face[face.len() - 2], last, new)
            && turns_left(last, new, hub)
            && turns_left(new, hub, first[1]);
        if !(flat && convex) {
            break;
        }
        face.push(new);
        *next += 1;
    }
}

/// For each vertex, one that stands for all that it is connected to.
fn connected_vertices(patch: &Patch) -> Vec<u32> {
    let mut groups = Groups::new(patch.positions.len());
    for &[a, b, c] in &patch.triangles {
        groups.join(a as usize, b as usize);
        groups.join(a as usize, c as usize);
    }
    groups.names()
}
