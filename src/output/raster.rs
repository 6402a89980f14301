//! The size of a raster, and where the canvas falls on it.

use super::paint_cost;
use crate::base::geometry::Vec2;
use crate::base::{Fault, limits};
use crate::drawing::Drawing;

#[derive(Clone, Copy)]
pub struct Raster {
    pub width: u32,
    pub height: u32,
    pub zoom: f64,
}

impl Raster {
    pub fn of(drawing: &Drawing, zoom: f64) -> Result<Self, Fault> {
        if !(zoom.is_finite() && zoom > 0.0) {
            return Err(Fault::new(format!("the zoom must be a number above 0, not {zoom}")));
        }
        let [width, height] =
            drawing.exact_size().to_array().map(|side| (side * zoom).round().max(1.0));
        if width * height > limits::RASTER_PIXELS as f64 {
            let millions = limits::RASTER_PIXELS / 1_000_000;
            return Err(Fault::new(format!(
                "a picture of {width} × {height} is past the limit of {millions} million raster pixels"
            ))
            .hint("lower the zoom or the canvas's size, or write SVG or PDF"));
        }
        let raster = Self { width: width as u32, height: height as u32, zoom };
        paint_cost::check(drawing, raster)?;
        Ok(raster)
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width.into(), self.height.into())
    }

    /// A canvas point on the raster, whose pixel centres are on whole numbers too.
    pub fn place(&self, point: Vec2) -> Vec2 {
        point * self.zoom + (self.zoom - 1.0) / 2.0
    }
}
