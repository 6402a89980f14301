//! Reads each kind of `view`.

use std::f64::consts::FRAC_1_SQRT_2;

use super::Arguments;
use super::options::{AXIS, OptionType, option};
use crate::language::Result;
use crate::scene::{Axis, View};

fn two_angles(arguments: &mut Arguments) -> Result<(f64, f64)> {
    Ok((arguments.require("two angles")?.angle()?, arguments.require("two angles")?.angle()?))
}

pub fn orbit(arguments: &mut Arguments) -> Result<View> {
    let (azimuth, elevation) = two_angles(arguments)?;
    Ok(View::Orbit { azimuth, elevation, distance: arguments.optional(option::Distance)? })
}

/// The orbit with these angles, in degrees.
pub fn preset(arguments: &Arguments, azimuth: f64, elevation: f64) -> Result<View> {
    let (azimuth, elevation) = (azimuth.to_radians(), elevation.to_radians());
    Ok(View::Orbit { azimuth, elevation, distance: arguments.optional(option::Distance)? })
}

pub fn isometric(arguments: &mut Arguments) -> Result<View> {
    preset(arguments, 45.0, libm::atan(FRAC_1_SQRT_2).to_degrees())
}

pub fn oblique(arguments: &mut Arguments) -> Result<View> {
    two_angles(arguments).map(|(phi, theta)| View::Oblique { phi, theta })
}

/// The x axis at 45°, drawn at this fraction of its length.
pub fn receding(fraction: f64) -> Result<View> {
    Ok(View::Receding { k: fraction * FRAC_1_SQRT_2 })
}

fn rotations(arguments: &mut Arguments) -> Result<Vec<(Axis, f64)>> {
    let mut rotations = Vec::new();
    while let Some(axis) = arguments.next() {
        rotations.push((AXIS.read(axis)?, arguments.require("an angle")?.angle()?));
    }
    Ok(rotations)
}

pub fn perspective(arguments: &mut Arguments) -> Result<View> {
    let distance = arguments.optional(option::EyeZ)?;
    Ok(View::Perspective { distance, rotations: rotations(arguments)? })
}

pub fn orthographic(arguments: &mut Arguments) -> Result<View> {
    Ok(View::Orthographic { rotations: rotations(arguments)? })
}

pub fn camera(arguments: &mut Arguments) -> Result<View> {
    Ok(View::Camera {
        eye: arguments.point("an eye and a target")?,
        target: arguments.point("an eye and a target")?,
        up: arguments.optional(option::CameraUp)?,
        fov: arguments.optional(option::Fov)?,
    })
}
