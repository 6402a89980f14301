//! What blocks the light, as the light sees it.

use std::ops::Range;

use glam::DMat3;

use crate::base::geometry::box_tree::{BoxTree, Entry, TreeBox};
use crate::base::geometry::{Affine, Ramp, Rect, Vec2, Vec3, basis_around, circle};
use crate::model::{CURVE_TOLERANCE, Look, Patch};
use crate::visibility::projected::{Projected, Role};

/// A facet with less than this many square pixels toward the light is edge-on to it.
const NO_AREA: f64 = 1e-9;

/// Convex polygons in a space whose third axis points at the light, and whose unit is about a pixel.
#[derive(Default)]
pub struct Casters {
    pub list: Vec<Caster>,
    corners: Vec<Vec2>,
    pub tree: BoxTree,
}

pub struct Caster {
    corners: Range<u32>,
    pub nearness: Ramp,
    /// Numbered as a sheet's body is.
    pub body: u32,
    /// Of a ball, the centre and radius of the circle through its corners.
    disc: Option<(Vec2, f64)>,
}

impl Caster {
    /// Whether its outline holds all of a box or none, where that is quickly told.
    pub fn holds(&self, extent: &TreeBox) -> Option<bool> {
        let (center, radius) = self.disc?;
        let Rect { min, max } = across(extent);
        if center.clamp(min, max).distance(center) > radius {
            return Some(false);
        }
        let farthest = (center - min).max(max - center).length();
        (farthest < radius - CURVE_TOLERANCE).then_some(true)
    }
}

/// A box as the light sees it.
pub fn across(extent: &TreeBox) -> Rect {
    let [min, max] = [extent.min, extent.max].map(|[x, y, _]| Vec2::new(x.into(), y.into()));
    Rect { min, max }
}

/// From the world to the space of the casters.
pub fn light_space(projected: &Projected, toward: Vec3) -> Affine {
    let (across, up) = basis_around(toward);
    let center = projected.model.bounds().center();
    let scale = projected.screen.projection.scale.max_element();
    Affine::from_mat3(DMat3::from_cols(across, up, toward).transpose() * scale)
        * Affine::from_translation(-center)
}

impl Casters {
    pub fn of(projected: &Projected, to_light: &Affine) -> Self {
        let (model, camera) = (projected.model, &projected.screen.projection.camera);
        let (mut casters, mut entries) = (Self::default(), Vec::new());
        let casts = |part| model.look(part).has_shadows();
        for (number, body) in (0..).zip(&model.bodies) {
            // A ray toward the light enters a solid by a face that is turned from it. Leaving out
            // the others halves the work, and a face that is flush with one takes no shadow. That fails
            // for a solid that the eye may be inside.
            let is_ahead =
                |patch: &Patch| patch.positions.iter().all(|&at| camera.remoteness(at) > 0.0);
            let is_solid =
                body.closed && body.patches.iter().all(|it| casts(it.part) && is_ahead(it));
            for patch in body.patches.iter().filter(|patch| casts(patch.part)) {
                let placed: Vec<_> =
                    patch.positions.iter().map(|&at| to_light.transform_point3(at)).collect();
                for triangle in &patch.triangles {
                    let [a, b, c] = triangle.map(|vertex| placed[vertex as usize]);
                    let area = (b - a).truncate().perp_dot((c - a).truncate());
                    if area < -NO_AREA {
                        entries.push(casters.add(&[a, c, b], number));
                    } else if area > NO_AREA && !is_solid {
                        entries.push(casters.add(&[a, b, c], number));
                    }
                }
            }
        }
        // Outside a ball, its shadow is that of the disc through its centre.
        let balls = (model.bodies.len() as u32..).zip(&model.balls);
        for (number, ball) in balls.filter(|(_, ball)| casts(ball.part)) {
            let center = to_light.transform_point3(ball.center);
            let radius = ball.radius * to_light.matrix3.x_axis.length();
            let step = circle::step(radius, CURVE_TOLERANCE);
            let rim = circle::arc_points(Vec2::X, std::f64::consts::TAU, step).skip(1);
            let rim: Vec<_> = rim.map(|at| center + at.extend(0.0) * radius).collect();
            let entry = entries.push_mut(casters.add(&rim, number));
            casters.list[entry.id as usize].disc = Some((center.truncate(), radius));
        }
        Self { tree: BoxTree::new(entries), ..casters }
    }

    /// The opaque faces with these looks, as the eye sees them.
    pub fn on_screen(projected: &Projected, wanted: impl Fn(&Look) -> bool) -> Self {
        let (mut casters, mut entries) = (Self::default(), Vec::new());
        for face in &projected.faces {
            let sheet = projected.sheet(face);
            if sheet.role == Role::Opaque && wanted(projected.look(face)) {
                let corners: Vec<_> =
                    projected.corners(face).iter().map(|at| at.extend(0.0)).collect();
                entries.push(casters.add(&corners, sheet.body));
            }
        }
        Self { tree: BoxTree::new(entries), ..casters }
    }

    fn add(&mut self, corners: &[Vec3], body: u32) -> Entry {
        let start = self.corners.len() as u32;
        self.corners.extend(corners.iter().map(|corner| corner.truncate()));
        let nearness = Ramp::across(corners.iter().copied()).0;
        self.list.push(Caster {
            corners: start..self.corners.len() as u32,
            nearness,
            body,
            disc: None,
        });
        Entry { extent: TreeBox::of(corners.iter().copied()), id: self.list.len() as u32 - 1 }
    }

    pub fn corners(&self, caster: &Caster) -> &[Vec2] {
        &self.corners[caster.corners.start as usize..caster.corners.end as usize]
    }
}
