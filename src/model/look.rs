//! Styles with every default filled in.

use std::sync::Arc;

use crate::base::color::{Color, Colormap};
use crate::base::geometry::Vec2;
use crate::drawing::{Cap, Paint, Palette, Pen};
use crate::scene::{Dash, Group, Hatch, Hidden, Ink, Marker, Shade, Style, TextStyle};

#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub fill: Option<Coloring>,
    /// Of the faces, filled or not. Below 1, what lies behind them shows through.
    pub opacity: f64,
    pub shade: Shade,
    /// The author chose `shade`, so it holds for the colours of a map too.
    pub is_shade_stated: bool,
    /// Between engraved strokes, in pixels.
    pub spacing: f64,
    /// False for `wire`, whose faces hide nothing.
    pub occludes: bool,
    /// For lines, edges, outlines, crossings and dots.
    pub pen: Option<Pen>,
    /// The paint of a line that names none.
    pub default_ink: Paint,
    pub hidden: Hidden,
    pub crossings: bool,
    /// False where it is exempt from shadows.
    pub shadow: bool,
    /// How many pixels to either side it breaks the lines that pass behind it.
    pub gap: f64,
    /// The length of its arrowheads, if the author gave one.
    pub head_size: Option<f64>,
    /// It is a backdrop, as axes and grids are, and loses to any line at its own depth.
    pub recedes: bool,
    /// Its lines only give tone, so a label may clear a place in them.
    pub is_shading: bool,
    pub stratum: Stratum,
    pub marker: Option<Marker>,
    /// The diameter of the circle round its dot or marker.
    pub dot_size: f64,
    /// The paint of the canvas, which fills a ring.
    pub page: Paint,
    /// The angle of the lines that its flat faces are ruled with.
    pub hatch: Option<f64>,
    /// The label's colour, if the author named one.
    pub label_color: Option<Color>,
    pub label_opacity: f64,
    pub font_size: f64,
    pub text_style: TextStyle,
    pub group: Option<Arc<Group>>,
}

/// In `view flat`, these are painted in turn, and each in the order written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stratum {
    /// The grid of `axes box`.
    Grid,
    Data,
    /// Its frame and ticks.
    Frame,
}

/// What faces are filled with.
#[derive(Clone, Debug, PartialEq)]
pub enum Coloring {
    Plain(Paint),
    Mapped(Colormap),
    /// The bands between level lines.
    Stepped(Arc<Steps>),
}

#[derive(Debug, PartialEq)]
pub struct Steps {
    /// Rising, in the units of a patch's values.
    pub levels: Vec<f64>,
    /// One for below the first level, and one for above each.
    pub colors: Vec<Color>,
}

impl Look {
    /// The look of a line, dot or label.
    pub fn of_line(style: &Style, palette: &Palette) -> Self {
        let opacity = style.opacity.unwrap_or(Style::OPACITY);
        let ink = style.stroke.or(style.color.map(Ink::Color));
        let marker = style.marker.flatten();
        Self {
            fill: None,
            opacity: 1.0,
            shade: style.shade.unwrap_or_default(),
            is_shade_stated: style.shade.is_some(),
            spacing: style.spacing.unwrap_or(Style::SPACING),
            occludes: false,
            pen: pen(style, ink, palette.ink, Style::LINE_WIDTH, opacity),
            default_ink: palette.ink,
            hidden: style.hidden.unwrap_or_default(),
            gap: style.gap.unwrap_or(0.0),
            head_size: style.head_size,
            recedes: false,
            is_shading: false,
            stratum: Stratum::Data,
            crossings: style.crossings.unwrap_or(Style::CROSSINGS),
            shadow: style.shadow.unwrap_or(true),
            marker,
            dot_size: style.size.unwrap_or(Style::DOT_SIZE) * marker.map_or(1.0, Marker::spread),
            page: palette.background,
            hatch: style.hatch.and_then(Hatch::angle),
            label_color: style.color,
            label_opacity: opacity,
            font_size: style.font_size.unwrap_or(Style::FONT_SIZE),
            text_style: style.text_style(),
            group: style.group.clone(),
        }
    }

    /// The look of a face or solid.
    pub fn of_solid(style: &Style, palette: &Palette) -> Self {
        let wire = style.wire.unwrap_or(false);
        let line = Self::of_line(style, palette);
        let opacity = style.opacity.unwrap_or(Style::OPACITY);
        let named_fill = match style.fill {
            _ if wire => return line,
            Some(Ink::None) => {
                let pen = line.pen.clone().map(|pen| Pen { opacity: 1.0, ..pen });
                let is_bare = line.shade == Shade::Hatch && style.colormap.is_none();
                let fill = is_bare.then_some(Coloring::Plain(line.page));
                return Self { fill, opacity, occludes: true, pen, label_opacity: 1.0, ..line };
            }
            Some(Ink::Color(color)) => Some(color),
            None => style.color,
        };
        let unnamed = if line.shade == Shade::Hatch { line.page } else { palette.fill };
        let fill = named_fill.map_or(unnamed, Paint::fixed);
        let opacity = opacity * named_fill.map_or(1.0, Color::alpha);
        let edge = edge_paint(palette.background.mix(fill, opacity), palette);
        Self {
            fill: Some(Coloring::Plain(fill)),
            opacity,
            occludes: true,
            pen: pen(style, style.stroke, edge, Style::EDGE_WIDTH, 1.0),
            label_color: None,
            label_opacity: 1.0,
            ..line
        }
    }

    /// Nothing shows through its faces.
    pub fn is_opaque(&self) -> bool {
        self.occludes && self.opacity >= 1.0
    }

    pub fn is_filled(&self) -> bool {
        self.fill.is_some() && self.opacity > 0.0
    }

    /// Whether translucent faces of the two give nearly the same colour, whichever is painted first.
    pub fn blends_in_any_order(&self, other: &Self) -> bool {
        matches!(self.fill, Some(Coloring::Plain(_)))
            && (&self.fill, self.opacity) == (&other.fill, other.opacity)
            && !self.is_engraved()
    }

    /// Whether its fill varies with the light.
    pub fn is_lit(&self) -> bool {
        matches!(self.fill, Some(Coloring::Plain(_)))
            && matches!(self.shade, Shade::Auto | Shade::Flat)
    }

    /// Whether light is laid over the colours that it takes from a map.
    pub fn has_relief(&self) -> bool {
        matches!(self.fill, Some(Coloring::Mapped(_)))
            && matches!(self.shade, Shade::Auto | Shade::Flat)
            && self.is_shade_stated
    }

    /// Whether strokes give its faces their tone.
    pub fn is_engraved(&self) -> bool {
        self.shade == Shade::Hatch && self.is_filled()
    }

    /// Whether it is engraved on the page itself, so that its fill is left unpainted.
    pub fn is_bare(&self) -> bool {
        self.shade == Shade::Hatch && self.fill == Some(Coloring::Plain(self.page))
    }

    /// Whether its faces cast shadows and take them, in a scene that has any.
    pub fn has_shadows(&self) -> bool {
        self.shadow && self.is_opaque()
    }

    /// The length and half the width of its arrowheads.
    pub fn arrowhead(&self) -> Vec2 {
        let width = self.pen.as_ref().map_or(0.0, |pen| pen.width);
        let usual = Vec2::new(5.5 + 3.2 * width, 1.8 + 1.15 * width);
        self.head_size.map_or(usual, |length| usual * (length / usual.x))
    }

    pub fn is_stroked(&self) -> bool {
        self.pen.is_some()
    }

    /// Whether strokes cover the edges of its fills.
    pub fn has_solid_edges(&self) -> bool {
        self.pen.as_ref().is_some_and(|pen| pen.dash.is_empty() && pen.opacity >= 1.0)
    }

    /// Whether a line is drawn where it passes through another shape that wants one too.
    pub fn draws_crossings(&self) -> bool {
        self.crossings && self.is_stroked()
    }

    /// Whether its lines are drawn, in some way, where they are hidden.
    pub fn shows_hidden(&self) -> bool {
        self.hidden != Hidden::None
    }
}

/// The theme's ink, unless it would be lost on the faces that it borders.
fn edge_paint(faces: Paint, palette: &Palette) -> Paint {
    let readable = |ink: Color, face: Color| {
        let pale_ink = ink.contrast(Color::BLACK) > ink.contrast(Color::WHITE);
        if pale_ink && ink.contrast(face) < 3.5 { Palette::THEMED.ink.light } else { ink }
    };
    Paint {
        light: readable(palette.ink.light, faces.light),
        dark: readable(palette.ink.dark, faces.dark),
    }
}

fn pen(style: &Style, ink: Option<Ink>, default: Paint, width: f64, opacity: f64) -> Option<Pen> {
    let (paint, opacity) = match ink {
        Some(Ink::None) => return None,
        Some(Ink::Color(color)) => (Paint::fixed(color), opacity * color.alpha()),
        None => (default, opacity),
    };
    let width = style.width.unwrap_or(width);
    let (dash, cap) = dash_pattern(style.dash.as_ref().unwrap_or(&Dash::Solid), width);
    (width > 0.0 && opacity > 0.0).then_some(Pen { paint, opacity, width, dash, cap })
}

/// The lengths and the cap that draw `dash` at this stroke width.
pub fn dash_pattern(dash: &Dash, width: f64) -> (Vec<f64>, Cap) {
    let unit = width.max(1.0);
    match dash {
        Dash::Solid => (Vec::new(), Cap::Round),
        Dash::Dashed => (vec![2.0 + 3.0 * unit, 1.5 + 2.0 * unit], Cap::Butt),
        Dash::Dotted => (vec![0.0, 1.0 + 2.0 * unit], Cap::Round),
        Dash::Chain => {
            let space = 1.0 + 1.5 * unit;
            (vec![6.0 + 6.0 * unit, space, 0.5 + unit, space], Cap::Butt)
        }
        Dash::Pattern(lengths) if lengths[0] == 0.0 => (lengths.to_vec(), Cap::Round),
        Dash::Pattern(lengths) => (lengths.to_vec(), Cap::Butt),
    }
}
