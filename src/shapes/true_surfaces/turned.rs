//! Surfaces of revolution.

use super::FollowedCurve;
use crate::base::geometry::{Affine, Vec2, Vec3};
use crate::model::{Chart, Foot, TrueSurface};

/// A curve of (distance from the axis, height).
pub enum Profile {
    /// Through two points, and on past them.
    Line([Vec2; 2]),
    Circle {
        center: Vec2,
        radius: f64,
    },
    /// With the distance along x, and the height along z.
    Formula(FollowedCurve),
}

pub struct Turned {
    pub(super) profile: Profile,
    /// From coordinates in which the axis is z.
    pub(super) to_world: Affine,
    pub(super) from_world: Affine,
}

impl Turned {
    pub fn new(profile: Profile, to_world: Affine) -> Self {
        Self { profile, to_world, from_world: to_world.inverse() }
    }
}

impl TrueSurface for Turned {
    fn chart(&self) -> Option<&dyn Chart> {
        Some(self)
    }

    fn foot(&self, near: Vec3) -> Option<Foot> {
        let own = self.from_world.transform_point3(near);
        let (spoke, at) =
            (own.truncate().normalize_or(Vec2::X), Vec2::new(own.truncate().length(), own.z));
        let (point, normal, is_exact) = match self.profile {
            Profile::Line([from, to]) => {
                let point = from + (at - from).project_onto(to - from);
                (point, (to - from).perp(), point.x >= 0.0)
            }
            Profile::Circle { center, radius } => {
                let outward = (at - center).try_normalize()?;
                (center + outward * radius, outward, true)
            }
            Profile::Formula(ref curve) => {
                let nearest = curve.nearest(Vec3::new(at.x, 0.0, at.y), 0.0)?;
                let (point, tangent) = (nearest.point, nearest.tangent);
                (Vec2::new(point.x, point.z), Vec2::new(tangent.z, -tangent.x), nearest.is_exact)
            }
        };
        let [point, normal] = [point, normal].map(|flat| (spoke * flat.x).extend(flat.y));
        let normal = (self.from_world.matrix3.transpose() * normal).try_normalize()?;
        Some(Foot { point: self.to_world.transform_point3(point), normal, is_exact })
    }
}
