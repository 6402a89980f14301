//! Pixel-snapped binary PPM: every pixel is wholly inked or not at all.

mod fill;
mod line;
mod pixels;

use super::raster::Raster;
use super::{Rendering, halo_pen};
use crate::base::Fault;
use crate::drawing::{AreaRole, Drawing, Mark, Paint, Palette};
use fill::Thin;
use pixels::Pixels;

pub fn write(drawing: &Drawing, rendering: &Rendering) -> Result<Vec<u8>, Fault> {
    let raster = Raster::of(drawing, rendering.zoom)?;
    let color = |paint: Paint| rendering.theme.color(paint);
    let mut pixels = Pixels::new(raster, color(Palette::against(drawing.background).background));
    let marks = || drawing.items.iter().map(|item| &item.mark);

    // Neighbouring faces may miss each other by a hair, so their rims go under everything.
    for mark in marks() {
        if let Mark::Area(area) = mark
            && area.opacity == 1.0
            && area.role == AreaRole::Face
        {
            for fill in &area.fills {
                pixels.set_color(color(fill.paint));
                fill::rim(&mut pixels, &fill.path);
            }
        }
    }

    for mark in marks() {
        match mark {
            Mark::Area(area) if area.role == AreaRole::Seams => {}
            Mark::Area(area) => {
                let thin = if area.role == AreaRole::Face { Thin::Dropped } else { Thin::Kept };
                pixels.start_layer(area.opacity);
                for fill in area.fills.iter().rev() {
                    pixels.set_color(color(fill.paint));
                    fill::fill(&mut pixels, &fill.path, thin);
                }
            }
            Mark::Stroke(stroke) => {
                pixels.start_layer(stroke.pen.opacity);
                pixels.set_color(color(stroke.pen.paint));
                line::stroke(&mut pixels, &stroke.path, &stroke.pen);
            }
            Mark::Dots(dots) => {
                pixels.set_color(color(dots.paint));
                for &center in &dots.centers {
                    pixels.start_layer(dots.opacity);
                    line::dot(&mut pixels, center, dots.diameter);
                }
            }
            Mark::Label(label) => {
                pixels.start_layer(label.opacity);
                pixels.set_color(color(label.paint));
                fill::fill(&mut pixels, &label.outlines, Thin::Kept);
                if let Some(paint) = label.halo {
                    pixels.set_color(color(paint));
                    line::stroke(&mut pixels, &label.outlines, &halo_pen(paint, label.opacity));
                }
            }
        }
    }
    Ok(pixels.into_file())
}
