//! Projects a body's triangles to faces.

use super::{Builder, Form, Polygon, Role, Sheet};
use crate::base::geometry::{Bounds, Rect, Vec3};
use crate::model::{Body, Coat, Patch};
use crate::scene::Shade;
use crate::view::Projection;
use crate::visibility::convex;
use crate::visibility::light::Light;
use crate::visibility::screen::{Ramp, lower};
use crate::visibility::tolerance::ON_SURFACE;

/// A solid narrower than this many pixels is slender.
const SLENDER: f64 = 14.0;

impl Builder<'_> {
    pub(super) fn add_body(&mut self, index: u32, body: &Body) {
        let (model, camera) = (self.model, &self.screen.projection.camera);
        let in_front = |&at: &Vec3| camera.remoteness(at) >= Projection::NEAR;
        let hides_its_back = body.closed
            && body.patches.iter().all(|patch| {
                let look = model.look(patch.part);
                look.occludes && look.opacity >= 1.0 && patch.positions.iter().all(in_front)
            });
        let (first_face, first_sheet) = (self.faces.len(), self.sheets.len());
        for patch in body.patches.iter().filter(|patch| model.look(patch.part).occludes) {
            let flat_solid = body.closed && patch.normals.is_empty();
            let form = if flat_solid { Form::Polyhedron } else { Form::Surface };
            let role = if model.look(patch.part).opacity < 1.0 { Role::Veil } else { Role::Opaque };
            self.add_patch(
                patch,
                Sheet { part: patch.part, body: index, role, form, slender: false },
                hides_its_back,
            );
        }
        if hides_its_back && !model.balls.is_empty() && self.width_of(first_face) < SLENDER {
            for sheet in &mut self.sheets[first_sheet..] {
                sheet.slender = model.look(sheet.part).coat.is_some();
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
        let tones = Tones::new(self, patch);
        let placed: Vec<Vec3> =
            patch.positions.iter().map(|&at| screen.place(at, 0.0).unwrap_or(Vec3::NAN)).collect();
        let pieces = match tones {
            Tones::Smooth(_) | Tones::Facets(_) if !patch.normals.is_empty() => {
                smooth_pieces(patch)
            }
            _ => Vec::new(),
        };
        let mut sheets = vec![[None; 2]; pieces.len().max(1)];
        let (mut next, mut vertices, mut corners) = (0, Vec::new(), Vec::new());
        while next < patch.triangles.len() {
            let slack = self.slack(patch, next);
            take_convex_face(patch, &mut next, &mut vertices);
            corners.clear();
            corners.extend(vertices.iter().map(|&vertex| placed[vertex as usize]));
            let mut clipped_values = None;
            if corners.iter().any(|corner| corner.x.is_nan()) {
                let [front, back] = [true, false].map(|front| {
                    let lifted = vertices.iter().map(|&v| {
                        (screen.lift(patch.positions[v as usize]), tones.at(patch, v, front))
                    });
                    screen.clip_polygon(lifted.collect())
                });
                corners = front.iter().map(|&(at, _)| lower(at)).collect();
                clipped_values = Some([back, front]);
            }
            let Some(polygon) = Polygon::new(&corners) else { continue };
            let front = polygon.faces_viewer;
            let role = if hides_its_back && !front { Role::Back } else { kind.role };
            if role == Role::Back && !self.keep_backs {
                continue;
            }
            let piece = pieces.get(vertices[0] as usize).map_or(0, |&piece| piece as usize);
            let side = usize::from(front || role == Role::Opaque);
            let sheet =
                *sheets[piece][side].get_or_insert_with(|| self.add_sheet(Sheet { role, ..kind }));
            let value = |corner: usize| match &clipped_values {
                Some(values) => values[usize::from(front)][corner].1,
                None => tones.at(patch, vertices[corner], front),
            };
            let tone = match &tones {
                Tones::None => Ramp::default(),
                Tones::Facets(light) => {
                    let normal = normal_of(patch, [vertices[0], vertices[1], vertices[2]]);
                    Ramp::level(light.darkness(if front { normal } else { -normal }))
                }
                Tones::Smooth(_) | Tones::Mapped => {
                    let corners = corners.iter().enumerate();
                    Ramp::across(corners.map(|(corner, at)| at.with_z(value(corner)))).0
                }
            };
            self.add_face(&polygon, sheet, tone, slack, 0.0);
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

/// What a patch's fill varies with.
enum Tones {
    None,
    Facets(Light),
    Smooth(Light),
    Mapped,
}

impl Tones {
    fn new(builder: &Builder, patch: &Patch) -> Self {
        let camera = &builder.screen.projection.camera;
        let look = builder.model.look(patch.part);
        match (look.coat, look.shade) {
            (Some(Coat::Mapped(_)), _) if !patch.values.is_empty() => Self::Mapped,
            (None | Some(Coat::Mapped(_)), _) | (_, Shade::None) => Self::None,
            (_, Shade::Auto) if !patch.normals.is_empty() => {
                // Lit from where it stands, as a ball beside it is.
                let bounds = Bounds::of(patch.positions.iter().copied());
                let clear = bounds.corners().iter().all(|&at| camera.remoteness(at) > 0.0);
                let toward_eye =
                    if clear { camera.toward_eye(bounds.center()) } else { camera.back };
                Self::Smooth(Light::along(camera, toward_eye))
            }
            _ => Self::Facets(Light::along(camera, camera.back)),
        }
    }

    fn at(&self, patch: &Patch, vertex: u32, front: bool) -> f64 {
        match self {
            Self::Smooth(light) => {
                let normal = patch.normals[vertex as usize];
                light.darkness(if front { normal } else { -normal })
            }
            Self::Mapped => patch.values[vertex as usize],
            Self::None | Self::Facets(_) => 0.0,
        }
    }
}

fn normal_of(patch: &Patch, triangle: [u32; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|vertex| patch.positions[vertex as usize]);
    (b - a).cross(c - a).normalize_or_zero()
}

/// Takes the triangle at `next`, and those after it that continue a flat, convex fan.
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
            && (position(last) - position(new)).distance(side) <= 1e-9 * side.length();
        lit_alike(first[1], last) && (lit_alike(last, new) || is_strip)
    };
    *next += 1;
    while let Some(&[hub, last, new]) = patch.triangles.get(*next)
        && (hub, last) == (first[0], face[face.len() - 1])
        && patch.values.is_empty()
        && lit_alike(first[0], new)
        && evenly_lit(last, new)
    {
        let normal = normal_of(patch, first);
        let turns_left = |a, b, c| {
            (position(b) - position(a)).cross(position(c) - position(b)).dot(normal) > 0.0
        };
        let spoke = position(new) - position(hub);
        let flat = spoke.dot(normal).abs() <= 1e-9 * spoke.length();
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
fn smooth_pieces(patch: &Patch) -> Vec<u32> {
    fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
        while parents[vertex as usize] != vertex {
            parents[vertex as usize] = parents[parents[vertex as usize] as usize];
            vertex = parents[vertex as usize];
        }
        vertex
    }
    let mut parents: Vec<u32> = (0..patch.positions.len() as u32).collect();
    for triangle in &patch.triangles {
        let roots = triangle.map(|vertex| root(&mut parents, vertex));
        for joined in roots {
            parents[joined as usize] = roots[0].min(roots[1]).min(roots[2]);
        }
    }
    (0..parents.len() as u32).map(|vertex| root(&mut parents, vertex)).collect()
}
