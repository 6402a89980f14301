use std::f64::consts::FRAC_PI_2;

use super::Vec3;

/// Past this many quarter turns, rounding hides whether an angle is a whole number of them.
const MOST_QUARTERS: f64 = 1e6;
/// How far converting from degrees can leave a few quarter turns from a whole number.
const ROUNDING: f64 = 1e-14;
/// An axis whose lean has a smaller square than this is vertical, but for rounding.
const UPRIGHT: f64 = 1e-24;

/// Sine and cosine of an angle in radians, exact at right angles so that turned faces stay flush.
pub fn sin_cos(angle: f64) -> (f64, f64) {
    let quarters = angle / FRAC_PI_2;
    // Adding this leaves no fraction, which is quicker than `round`.
    const WHOLE: f64 = (3_u64 << 51) as f64;
    let whole = quarters + WHOLE - WHOLE;
    if whole == 0.0 || whole.abs() > MOST_QUARTERS || (quarters - whole).abs() > ROUNDING {
        return libm::sincos(angle);
    }
    [(0.0, 1.0), (1.0, 0.0), (0.0, -1.0), (-1.0, 0.0)][(whole as i64).rem_euclid(4) as usize]
}

/// Two unit vectors `(u, v)` with `u × v` along `axis`. `u` is horizontal, and +x when the axis is
/// vertical, so shapes on one axis get the same facets.
pub fn basis_around(axis: Vec3) -> (Vec3, Vec3) {
    let axis = axis.normalize();
    let level = Vec3::Z.cross(axis);
    let u = if level.length_squared() < UPRIGHT { Vec3::X } else { level.normalize() };
    (u, axis.cross(u))
}
