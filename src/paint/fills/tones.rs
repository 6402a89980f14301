//! What a fill varies with across a face: its darkness in the light, or its place in a colour map.

use crate::base::geometry::{Bounds, Ramp};
use crate::model::{Coloring, Model, Patch};
use crate::paint::light::{Light, NEUTRAL};
use crate::scene::Shade;
use crate::view::Camera;
use crate::visibility::{Face, Projected, SheetKind};

/// A lone plane has no form for shade to show, so it takes only this share: enough to tell it from
/// another that crosses it.
const ON_A_PLANE: f64 = 0.25;
/// Facets whose normals are this near are in one plane, but for rounding.
const SAME_NORMAL: f64 = 1e-4;

#[derive(Clone, Copy)]
pub enum Tones {
    None,
    Facets(Light),
    Plane(Light),
    Smooth(Light),
    Mapped,
}

impl Tones {
    pub fn new(patch: &Patch, model: &Model, camera: &Camera) -> Self {
        let look = model.look(patch.part);
        match &look.fill {
            Some(Coloring::Mapped(_) | Coloring::Stepped(_)) if !patch.values.is_empty() => {
                Self::Mapped
            }
            _ if !look.is_lit() => Self::None,
            _ => Self::of_light(patch, model, camera),
        }
    }

    pub fn of_light(patch: &Patch, model: &Model, camera: &Camera) -> Self {
        match model.look(patch.part).shade {
            Shade::Auto if patch.is_curved() => {
                // Lit from where it stands, as a ball beside it is.
                let bounds = Bounds::of(patch.positions.iter().copied());
                let clear = bounds.corners().iter().all(|&at| camera.remoteness(at) > 0.0);
                let toward_eye =
                    if clear { camera.toward_eye(bounds.center()) } else { camera.back };
                Self::Smooth(Light::along(&model.lighting, camera, toward_eye))
            }
            _ => Self::Facets(Light::along(&model.lighting, camera, camera.back)),
        }
    }

    /// The tones of a patch, as they are on the sheet that has this face.
    pub fn on_sheet(self, face: &Face, projected: &Projected) -> Self {
        let (Self::Facets(light), Some(patch)) = (self, projected.patch(face)) else { return self };
        let own = patch.normal_of(patch.triangles[face.fan.first as usize]);
        let is_level =
            |&triangle: &[u32; 3]| patch.normal_of(triangle).cross(own).length() < SAME_NORMAL;
        // Among shadows, a plane that is turned from the light must be as dark as they are.
        let has_shadows =
            projected.model.lighting.casts_shadows && projected.look(face).has_shadows();
        let is_plane = projected.sheet(face).kind == SheetKind::Surface
            && patch.triangles.iter().all(is_level);
        if is_plane && !has_shadows { Self::Plane(light) } else { self }
    }

    pub fn across(self, face: &Face, projected: &Projected) -> Ramp {
        let Some(patch) = projected.patch(face) else { return Ramp::default() };
        let seen_side = if face.fan.faces_viewer { 1.0 } else { -1.0 };
        let normal = || patch.normal_of(patch.triangles[face.fan.first as usize]) * seen_side;
        match self {
            Self::None => Ramp::default(),
            Self::Facets(light) => Ramp::level(light.darkness(normal())),
            Self::Plane(light) => {
                Ramp::level(NEUTRAL + ON_A_PLANE * (light.darkness(normal()) - NEUTRAL))
            }
            Self::Smooth(light) => projected.interpolate(face, patch, |vertex| {
                light.darkness(patch.normals[vertex as usize] * seen_side)
            }),
            Self::Mapped => {
                projected.interpolate(face, patch, |vertex| patch.values[vertex as usize])
            }
        }
    }
}
