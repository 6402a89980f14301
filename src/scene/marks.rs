//! The shapes of diagrams: shaped lines, braces, springs, lettering and fields of arrows.

use std::sync::Arc;

use super::kind::{Curve, Dimension, Sampler};
use super::{Heads, Interval, Text};
use crate::base::geometry::{Bounds, Path, Spline, Vec3};

/// How a line gets from each of its points to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Route {
    #[default]
    Straight,
    Smooth,
    /// By an arc that leaves at this angle to the left, as seen.
    Bent(f64),
}

/// What sets a line apart from a plain polyline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LineForm {
    pub route: Route,
    pub tube: Option<f64>,
    /// How many ticks cross each side.
    pub marks: u32,
}

/// `polygon … smooth`.
#[derive(Clone)]
pub struct SmoothPolygon {
    pub points: Vec<Vec3>,
}

#[derive(Clone)]
pub struct Brace(pub Box<Dimension>);

#[derive(Clone)]
pub struct Spring {
    pub from: Vec3,
    pub to: Vec3,
    pub turns: u32,
    pub radius: Option<f64>,
    pub tube: Option<f64>,
}

/// `text`: flat faces in the plane z = `center.z`.
#[derive(Clone)]
pub struct Inscription {
    pub center: Vec3,
    pub text: Text,
    /// Of its em.
    pub size: f64,
    /// In ems from the centre of its ink, with y up. Empty until the scene's fonts are known.
    pub outlines: Arc<Path>,
}

/// Arrows on a grid.
#[derive(Clone)]
pub struct Field {
    /// The vector at a point, and the value that may colour its arrow.
    pub at: Sampler<Vec3, (Vec3, f64)>,
    /// From the first point of the grid to the last.
    pub extent: Bounds,
    /// How many points lie along each axis. One that has no range has 1.
    pub counts: [u32; 3],
}

impl Field {
    pub fn arrow_count(&self) -> usize {
        self.counts.iter().map(|&count| count as usize).product()
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> + use<> {
        let Self { extent, counts, .. } = *self;
        let along = move |axis: usize| {
            let range = Interval { start: extent.min[axis], end: extent.max[axis] };
            let parts = f64::from(counts[axis].max(2) - 1);
            (0..counts[axis]).map(move |step| range.at(f64::from(step) / parts))
        };
        along(2).flat_map(move |z| {
            along(1).flat_map(move |y| along(0).map(move |x| Vec3::new(x, y, z)))
        })
    }
}

impl Curve {
    /// A plain line along the whole of a spline.
    pub fn along(spline: Spline) -> Self {
        let knots: Arc<[f64]> = spline.knots().into();
        Self {
            range: Interval { start: knots[0], end: knots[knots.len() - 1] },
            at: Arc::new(move |time| spline.at(time)),
            knots: Some(knots),
            tube: None,
            is_filled: false,
            heads: Heads::NONE,
        }
    }
}
