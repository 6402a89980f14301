//! The map from a shape's coordinates to their logarithms.

use glam::BVec3;

use crate::base::geometry::{Affine, Vec3};

#[derive(Clone, Copy)]
pub struct LogAxes {
    pub is_log: [bool; 3],
    /// From the axes' own coordinates, in which logarithms are taken, to the data's.
    pub transform: Affine,
    /// The low end of each stated range.
    pub starts: [Option<f64>; 3],
    /// The logarithm that stands in for a face's corner at zero or below.
    pub floor: Vec3,
}

/// Takes one shape's points to places along the axes.
#[derive(Clone, Copy)]
pub struct Bend {
    pub axes: LogAxes,
    /// From the shape's own coordinates to the axes' own.
    pub to_axes: Affine,
}

impl Bend {
    pub fn new(axes: &LogAxes, transform: &Affine) -> Self {
        let is_same = *transform == axes.transform;
        let to_axes =
            if is_same { Affine::IDENTITY } else { axes.transform.inverse() * *transform };
        Self { axes: *axes, to_axes }
    }

    fn on_logs(&self, point: Vec3, change: impl Fn(f64) -> f64) -> Vec3 {
        let each =
            |axis: usize| if self.axes.is_log[axis] { change(point[axis]) } else { point[axis] };
        Vec3::new(each(0), each(1), each(2))
    }

    /// A coordinate that has no logarithm is not finite.
    pub fn each_log(&self, point: Vec3) -> Vec3 {
        self.on_logs(self.to_axes.transform_point3(point), libm::log10)
    }

    /// NaN if the point has no place.
    pub fn place(&self, point: Vec3) -> Vec3 {
        Some(self.each_log(point)).filter(|place| place.is_finite()).unwrap_or(Vec3::NAN)
    }

    /// Whether the point is one, but has no place.
    pub fn loses(&self, point: Vec3) -> bool {
        point.is_finite() && !self.each_log(point).is_finite()
    }

    /// Its place, or the nearest one on the floor.
    pub fn floored(&self, point: Vec3) -> Vec3 {
        let place = self.each_log(point);
        let is_under = BVec3::from(self.axes.is_log) & !place.cmpge(self.axes.floor);
        if point.is_finite() { Vec3::select(is_under, self.axes.floor, place) } else { point }
    }

    /// The values along the axes at a place.
    pub fn values_at(&self, place: Vec3) -> Vec3 {
        self.on_logs(place, libm::exp10)
    }

    /// How far a place moves for each unit of the axes' values.
    pub fn slope_at(&self, place: Vec3) -> Vec3 {
        let slope = (self.values_at(place) * std::f64::consts::LN_10).recip();
        Vec3::select(self.axes.is_log.into(), slope, Vec3::ONE)
    }

    /// A point of a plane and its normal, both in the data's coordinates. A plane that leans across
    /// a log axis would curve, and is replaced by the one that touches it there.
    pub fn plane(&self, point: Vec3, normal: Vec3) -> (Vec3, Vec3) {
        let (place, linear) = (self.floored(point), self.axes.transform.matrix3);
        let normal = linear.transpose() * normal / self.slope_at(place);
        let normal = linear.inverse().transpose() * (normal / normal.abs().max_element());
        (self.axes.transform.transform_point3(place), normal)
    }

    /// Whether each of the shape's own axes lies along one of the plot's.
    pub fn is_aligned(&self) -> bool {
        /// A part of a unit vector smaller than this is rounding.
        const NO_LEAN: f64 = 1e-12;
        (0..3).all(|axis| {
            self.to_axes.matrix3.col(axis).normalize().abs().max_element() > 1.0 - NO_LEAN
        })
    }
}
