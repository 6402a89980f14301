//! Anti-aliased PNG.

use tiny_skia::{self as skia, FillRule, PathBuilder, Pixmap, PixmapPaint, Transform};

use super::outline::{Step, for_each_step, visible_dashes};
use super::raster::Raster;
use super::{HALO_WIDTH, Rendering, Theme, backdrop, halo_pen};
use crate::base::Fault;
use crate::base::geometry::{Path, Rect, Vec2};
use crate::drawing::{Cap, Dots, Drawing, Mark, Paint, Pen};

/// A canvas pixel is a CSS pixel, 96 to the inch.
const PIXELS_PER_METRE: f64 = 96.0 / 0.0254;

pub fn write(drawing: &Drawing, rendering: &Rendering) -> Result<Vec<u8>, Fault> {
    let raster = Raster::of(drawing, rendering.zoom)?;
    let mut layer = Layer::new(Rect::of([Vec2::ZERO, raster.size()]), raster, rendering.theme)
        .ok_or_else(|| Fault::new("the picture is too wide for PNG"))?;
    let backdrop = backdrop(drawing.background);
    if let Some((paint, opacity)) = backdrop {
        layer.pixmap.fill(layer.color(paint, opacity));
    }
    drawing.items.iter().for_each(|item| layer.draw(&item.mark));
    let opaque = backdrop.is_some_and(|(_, opacity)| opacity == 1.0);
    encode(layer.pixmap, opaque, raster.zoom)
        .map_err(|error| Fault::new(format!("cannot write PNG: {error}")))
}

fn encode(pixmap: Pixmap, opaque: bool, zoom: f64) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
    let density = (PIXELS_PER_METRE * zoom).round() as u32;
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: density, yppu: density, unit }));
    let mut samples = if opaque { pixmap.take() } else { pixmap.take_demultiplied() };
    if opaque {
        let pixels = samples.len() / 4;
        (0..pixels).for_each(|pixel| samples.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel));
        samples.truncate(3 * pixels);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&samples)?;
    writer.finish()?;
    Ok(file)
}

/// Pixels for part of the raster.
struct Layer {
    pixmap: Pixmap,
    /// The raster pixel at the top left.
    corner: Vec2,
    raster: Raster,
    theme: Theme,
}

impl Layer {
    fn new(pixels: Rect, raster: Raster, theme: Theme) -> Option<Self> {
        let pixmap = Pixmap::new(pixels.size().x as u32, pixels.size().y as u32)?;
        Some(Self { pixmap, corner: pixels.min, raster, theme })
    }

    fn draw(&mut self, mark: &Mark) {
        match mark {
            Mark::Area(area) if area.fills.len() > 1 && area.opacity < 1.0 => {
                self.composite(mark.bounds(), area.opacity, |layer| {
                    area.fills.iter().for_each(|fill| layer.fill(&fill.path, fill.paint, 1.0));
                });
            }
            Mark::Area(area) => {
                area.fills.iter().for_each(|fill| self.fill(&fill.path, fill.paint, area.opacity));
            }
            Mark::Stroke(stroke) => self.stroke(&stroke.path, &stroke.pen),
            Mark::Dots(dots) => self.dots(dots),
            Mark::Label(label) => match label.halo {
                None => self.fill(&label.outlines, label.paint, label.opacity),
                Some(paint) => {
                    self.composite(label.bounds.grown(HALO_WIDTH), label.opacity, |layer| {
                        layer.stroke(&label.outlines, &halo_pen(paint, 1.0));
                        layer.fill(&label.outlines, label.paint, 1.0);
                    })
                }
            },
        }
    }

    /// Paints within `bounds` on a layer of its own, which is then laid on this one.
    fn composite(&mut self, bounds: Rect, opacity: f64, paint: impl FnOnce(&mut Self)) {
        let size = Vec2::new(self.pixmap.width().into(), self.pixmap.height().into());
        let min = self.raster.place(bounds.min).floor().max(Vec2::ZERO);
        let max = (self.raster.place(bounds.max).ceil() + 1.0).min(size);
        let Some(mut layer) = Self::new(Rect { min, max }, self.raster, self.theme) else { return };
        paint(&mut layer);
        let blend = PixmapPaint { opacity: opacity as f32, ..PixmapPaint::default() };
        let (x, y) = (min.x as i32, min.y as i32);
        self.pixmap.draw_pixmap(x, y, layer.pixmap.as_ref(), &blend, Transform::identity(), None);
    }

    fn fill(&mut self, path: &Path, paint: Paint, opacity: f64) {
        let mut whole = PathBuilder::new();
        self.for_each_subpath(path, |subpath| whole.push_path(&subpath));
        self.cover(whole.finish(), paint, opacity);
    }

    /// Fills the stroke's outline, since tiny-skia's own thin strokes are faint on diagonals.
    fn stroke(&mut self, path: &Path, pen: &Pen) {
        let zoomed = |length: f64| (length * self.raster.zoom) as f32;
        let stroke = skia::Stroke {
            width: zoomed(pen.width),
            line_cap: if pen.cap == Cap::Round {
                skia::LineCap::Round
            } else {
                skia::LineCap::Butt
            },
            line_join: skia::LineJoin::Round,
            ..skia::Stroke::default()
        };
        let dash =
            skia::StrokeDash::new(visible_dashes(&pen.dash).into_iter().map(zoomed).collect(), 0.0);
        let mut whole = PathBuilder::new();
        // One subpath at a time, as a path may have only so many dashes.
        self.for_each_subpath(path, |subpath| {
            let dashed = match &dash {
                Some(dash) => subpath.dash(dash, 1.0),
                None => Some(subpath),
            };
            if let Some(outline) = dashed.and_then(|dashed| dashed.stroke(&stroke, 1.0)) {
                whole.push_path(&outline);
            }
        });
        self.cover(whole.finish(), pen.paint, pen.opacity);
    }

    fn dots(&mut self, dots: &Dots) {
        let radius = (dots.diameter / 2.0 * self.raster.zoom) as f32;
        for &center in &dots.centers {
            let (x, y) = self.place(center);
            self.cover(PathBuilder::from_circle(x, y, radius), dots.paint, dots.opacity);
        }
    }

    fn cover(&mut self, outline: Option<skia::Path>, paint: Paint, opacity: f64) {
        let Some(outline) = outline else { return };
        let mut brush = skia::Paint::default();
        brush.set_color(self.color(paint, opacity));
        self.pixmap.fill_path(&outline, &brush, FillRule::Winding, Transform::identity(), None);
    }

    fn for_each_subpath(&self, path: &Path, mut visit: impl FnMut(skia::Path)) {
        let mut subpath = PathBuilder::new();
        for_each_step(path, |step| match step {
            Step::Move(to) => {
                std::mem::take(&mut subpath).finish().into_iter().for_each(&mut visit);
                let (x, y) = self.place(to);
                subpath.move_to(x, y);
            }
            Step::Line(to) => {
                let (x, y) = self.place(to);
                subpath.line_to(x, y);
            }
            Step::Cubic(points) => {
                let [_, a, b, to] = points.map(|point| self.place(point));
                subpath.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1);
            }
            Step::Close(_) => subpath.close(),
        });
        subpath.finish().into_iter().for_each(visit);
    }

    /// tiny-skia's pixel centres are on halves.
    fn place(&self, point: Vec2) -> (f32, f32) {
        let placed = self.raster.place(point) + 0.5 - self.corner;
        (placed.x as f32, placed.y as f32)
    }

    fn color(&self, paint: Paint, opacity: f64) -> skia::Color {
        let color = self.theme.color(paint);
        let mut color = skia::Color::from_rgba8(color.r, color.g, color.b, 255);
        color.set_alpha(opacity as f32);
        color
    }
}
