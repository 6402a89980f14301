//! Small samples of shapes, drawn by the same steps as the shapes themselves.

use std::sync::Arc;

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Rect, Vec2, Vec3};
use crate::drawing::{Item, Palette};
use crate::paint::paint_model;
use crate::scene::kind::{Line, Point, Polygon};
use crate::scene::{Heads, Ink, Interval, Kind, Node, Shape, Style, Values, View};
use crate::shapes::{Context, Plot, tessellate, value_range};
use crate::view::{Camera, Projection};
use crate::visibility::Screen;

/// In ems, as are the next. A line shows two whole dashes of the usual pattern on each side of a
/// marker only if it is at least `LEAST_LENGTH` pixels.
const LENGTH: f64 = 1.9;
const LEAST_LENGTH: f64 = 24.0;
const FACE_HEIGHT: f64 = 0.75;
/// Wider lines and markers than this are shown at this size, so that rows stay even.
const THICKEST: f64 = 0.9;

/// A face whose colour varies is shown in this many of its colours.
const STRIPS: u32 = 8;

/// What a shape's swatch shows. Those of one entry are painted in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SwatchKind {
    Face,
    Line,
    Dot,
}

impl SwatchKind {
    /// `None` for what has only lettering, and for axes.
    pub fn of(shape: &Shape) -> Option<Self> {
        match &shape.kind {
            Kind::Label(_) | Kind::Axes(_) => None,
            Kind::Point(_) => Some(Self::Dot),
            Kind::Angle(angle) if angle.sector => Some(Self::Face),
            _ if shape.kind.makeup().has_faces || is_filled_path(shape) => Some(Self::Face),
            _ => Some(Self::Line),
        }
    }
}

fn is_filled_path(shape: &Shape) -> bool {
    match &shape.kind {
        Kind::Line(line) => line.is_filled,
        Kind::Curve(curve) => curve.is_filled,
        Kind::Implicit(curve) => curve.is_filled,
        _ => false,
    }
}

/// A shape, with the values at the ends of its colour map.
pub struct Sample<'a> {
    pub swatch_kind: SwatchKind,
    pub shape: &'a Shape,
    pub colors: Option<Interval>,
}

/// The marks of one entry's samples, centred on the origin.
pub fn swatch(samples: &[Sample], em: f64, palette: &Palette) -> Result<Vec<Item>, Fault> {
    let length = (LENGTH * em).max(LEAST_LENGTH);
    let half = (Vec2::new(length, FACE_HEIGHT * em) / 2.0).round().max(Vec2::ONE);
    let bounds = Bounds::of([-half.extend(0.0), half.extend(0.0)]);
    let camera = Camera::new(&View::Flat, &bounds)?;
    let projection = &Projection { camera, scale: Vec2::ONE, zero: Vec2::ZERO };
    let screen = Screen::new(projection, Rect::of([-half, half]).grown(length), &bounds);
    let mut items = Vec::new();
    for sample in samples {
        let plot = &Plot::plain(bounds, sample.colors);
        let context = Context { plot, projection, palette, frames: 1, coarseness: 1.0 };
        let model = tessellate(&miniature(sample, half, em), &context)?;
        items.extend(paint_model(&model, &screen, 1)?.items);
    }
    Ok(items)
}

/// Shapes in the sample's style that reach `half` each way.
fn miniature(&Sample { swatch_kind, shape, .. }: &Sample, half: Vec2, em: f64) -> Vec<Node> {
    let slim = |size: Option<f64>| size.map(|size| size.min(THICKEST * em));
    let style = Style {
        width: slim(shape.style.width),
        size: slim(shape.style.size),
        head_size: slim(shape.style.head_size),
        ..Style::clone(&shape.style)
    };
    let range = value_range(shape, || None);
    let valued = |kind: Kind, style: Style, values: Option<Values>| {
        let (transform, style) = (Affine::IDENTITY, Arc::new(style));
        Node::Shape(Shape {
            kind,
            transform: transform.into(),
            style,
            values,
            label: None,
            placement: None,
            ..*shape
        })
    };
    let node = |kind: Kind, style: Style| {
        let values = range.map(|(low, high)| match kind {
            Kind::Line(_) if swatch_kind == SwatchKind::Line && low < high => {
                Values::AtPoints([low, high].into())
            }
            _ => Values::One(low.midpoint(high)),
        });
        valued(kind, style, values)
    };
    let dot = || node(Kind::Point(Point(Vec3::ZERO)), style.clone());
    match swatch_kind {
        SwatchKind::Face => {
            let strip = |left: f64, right: f64| {
                let corners = [(left, -1.0), (right, -1.0), (right, 1.0), (left, 1.0)];
                Vec::from(corners.map(|corner| (Vec2::from(corner) * half).extend(0.0)))
            };
            if let Some((start, end)) = range.filter(|(low, high)| low < high) {
                let step = |nth: u32| f64::from(nth) / f64::from(STRIPS);
                let colored = |nth: u32| {
                    let points = strip(2.0 * step(nth) - 1.0, 2.0 * step(nth + 1) - 1.0);
                    let value = Interval { start, end }.at(step(nth).midpoint(step(nth + 1)));
                    let style = Style { stroke: Some(Ink::None), ..style.clone() };
                    valued(Kind::Polygon(Polygon { points }), style, Some(Values::One(value)))
                };
                return (0..STRIPS).map(colored).collect();
            }
            let points = strip(-1.0, 1.0);
            if is_filled_path(shape) {
                let path = Line { closed: true, is_filled: true, ..Line::new(points, Heads::NONE) };
                return vec![node(Kind::Line(Box::new(path)), Style { marker: None, ..style })];
            }
            vec![node(Kind::Polygon(Polygon { points }), style)]
        }
        SwatchKind::Line => {
            let heads = shape.kind.heads();
            let line = Line::new(
                vec![Vec3::NEG_X * half.x, Vec3::X * half.x],
                Heads { along: heads.along.min(1), ..heads },
            );
            let line = node(Kind::Line(Box::new(line)), Style { marker: None, ..style.clone() });
            let is_marked = matches!(shape.kind, Kind::Line(_)) && style.marker.flatten().is_some();
            [line].into_iter().chain(is_marked.then(dot)).collect()
        }
        SwatchKind::Dot => vec![dot()],
    }
}
