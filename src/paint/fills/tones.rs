//! What a fill varies with across a face: its darkness in the light, or its place in a colour map.

use crate::base::geometry::{Bounds, Ramp};
use crate::model::{Coloring, Look, Patch};
use crate::paint::light::Light;
use crate::scene::Shade;
use crate::view::Camera;
use crate::visibility::{Face, Projected};

#[derive(Clone, Copy)]
pub enum Tones {
    None,
    Facets(Light),
    Smooth(Light),
    Mapped,
}

impl Tones {
    pub fn new(patch: &Patch, look: &Look, camera: &Camera) -> Self {
        match (&look.fill, look.shade) {
            (Some(Coloring::Mapped(_) | Coloring::Stepped(_)), _) if !patch.values.is_empty() => {
                Self::Mapped
            }
            _ if !look.is_lit() => Self::None,
            (_, Shade::Auto) if patch.is_curved() => {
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

    pub fn across(self, face: &Face, projected: &Projected) -> Ramp {
        let Some(patch) = projected.patch(face) else { return Ramp::default() };
        let seen_side = if face.fan.faces_viewer { 1.0 } else { -1.0 };
        match self {
            Self::None => Ramp::default(),
            Self::Facets(light) => {
                let normal = patch.normal_of(patch.triangles[face.fan.first as usize]);
                Ramp::level(light.darkness(normal * seen_side))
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
