//! Writes a drawing in each format.

mod dark;
mod outline;
mod paint_cost;
mod pdf;
mod png;
mod ppm;
mod raster;
mod svg;

pub use svg::theme;

use crate::base::Fault;
use crate::base::color::Color;
use crate::drawing::{Cap, Drawing, Mark, Paint, Palette, Pen};
use crate::scene::Background;

/// The width of the stroke that makes a label's halo, half of which the glyphs cover.
const HALO_WIDTH: f64 = 2.2;

fn halo_pen(paint: Paint, opacity: f64) -> Pen {
    Pen { paint, opacity, width: HALO_WIDTH, dash: Vec::new(), cap: Cap::Round }
}

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Vector SVG, which is animated if the scene is.
    Svg,
    /// Pixel-snapped binary PPM.
    Ppm,
    /// Anti-aliased PNG.
    Png,
    /// Vector PDF.
    Pdf,
}

impl Format {
    /// Every format.
    pub const ALL: [Self; 4] = [Self::Svg, Self::Ppm, Self::Png, Self::Pdf];

    /// The usual file extension, in lower case.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Ppm => "ppm",
            Self::Png => "png",
            Self::Pdf => "pdf",
        }
    }
}

/// The colours of the background and of whatever the scene leaves uncoloured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    /// Dark ink on white.
    #[default]
    Light,
    /// Pale ink on a dark background.
    Dark,
    /// In SVG, follows the text round it, or the reader's setting; light in other formats.
    Auto,
}

impl Theme {
    /// A paint's colour wherever it cannot follow the reader.
    fn color(self, paint: Paint) -> Color {
        if self == Self::Dark { paint.dark } else { paint.light }
    }
}

/// How a figure is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rendering {
    /// The theme.
    pub theme: Theme,
    /// Writes SVG as one transparent line for pasting into a page. With [`Theme::Auto`] it follows
    /// that page's theme.
    pub inline: bool,
    /// Raster pixels for each canvas pixel.
    pub zoom: f64,
}

impl Default for Rendering {
    fn default() -> Self {
        Self { theme: Theme::Light, inline: false, zoom: 1.0 }
    }
}

pub(crate) fn svg(frames: &[Drawing], fps: Option<f64>, rendering: &Rendering) -> String {
    svg::write(&dark::suited(frames, rendering.theme), fps, rendering)
}

pub(crate) fn still(
    drawing: &Drawing,
    format: Format,
    rendering: &Rendering,
) -> Result<Vec<u8>, Fault> {
    if format != Format::Svg {
        check_all_text_is_set(drawing, format)?;
    }
    let suited = dark::suited(std::slice::from_ref(drawing), rendering.theme);
    let drawing = &suited[0];
    match format {
        Format::Svg => Ok(svg::write(&suited, None, rendering).into_bytes()),
        Format::Ppm => ppm::write(drawing, rendering),
        Format::Png => png::write(drawing, rendering),
        Format::Pdf => Ok(pdf::write(drawing, rendering.theme)),
    }
}

fn check_all_text_is_set(drawing: &Drawing, format: Format) -> Result<(), Fault> {
    for item in &drawing.items {
        if let Mark::Label(label) = &item.mark
            && let Some(run) = label.unset.first()
        {
            let (text, format) = (
                run.text.trim_matches('\u{200f}').escape_debug(),
                format.extension().to_uppercase(),
            );
            return Err(Fault::new(format!(
                "no font has `{text}`, so it cannot be drawn in {format}"
            ))
            .hint("name a font that has it as outlines, not in colour, as in `font \"NotoSansCJK.otf\"`")
            .hint("or write SVG, where the viewer's own fonts draw it")
            .at(label.origin));
        }
    }
    Ok(())
}

/// The paint behind everything and its opacity, if there is one.
fn backdrop(background: Background) -> Option<(Paint, f64)> {
    match background {
        Background::Theme => Some((Palette::THEMED.background, 1.0)),
        Background::Color(color) if color.a > 0 => Some((Paint::fixed(color), color.alpha())),
        _ => None,
    }
}
