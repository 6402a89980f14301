use super::{Vec2, Vec3};

/// A quantity that varies linearly across the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ramp {
    pub slope: Vec2,
    pub offset: f64,
}

impl Ramp {
    pub fn level(offset: f64) -> Self {
        Self { slope: Vec2::ZERO, offset }
    }

    /// Follows z across a flat polygon. Also gives twice the polygon's signed area in x and y.
    #[inline]
    pub fn across(mut corners: impl Iterator<Item = Vec3>) -> (Self, f64) {
        let first = corners.next().unwrap_or_default();
        let (mut normal, mut previous) = (Vec3::ZERO, Vec3::ZERO);
        for corner in corners {
            normal += previous.cross(corner - first);
            previous = corner - first;
        }
        let slope = -normal.truncate() / normal.z;
        (Self { slope, offset: first.z - slope.dot(first.truncate()) }, normal.z)
    }

    /// Positive on the inner side of a face's edge, and never more than the distance from it.
    pub fn inside_of(from: Vec2, to: Vec2) -> Self {
        let along = to - from;
        let slope = along.perp() / (along.x.abs() + along.y.abs());
        Self { slope, offset: -slope.dot(from) }
    }

    pub fn at(&self, point: Vec2) -> f64 {
        self.slope.dot(point) + self.offset
    }
}

impl std::ops::Sub for Ramp {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { slope: self.slope - other.slope, offset: self.offset - other.offset }
    }
}
