//! Writes a drawing in each format.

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
    /// In SVG, follows the reader's setting; light in other formats.
    Auto,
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
