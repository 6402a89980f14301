//! Marks as plain values that can be compared between frames before they become elements.

use std::sync::Arc;

use super::data::{Data, Point, decimal, number};
use crate::base::parallel;
use crate::drawing::{Baseline, Cap, Dots, Drawing, Item, Label, Mark, Paint, Stroke};
use crate::output::HALO_WIDTH;
use crate::output::outline::visible_dashes;
use crate::scene::Group;

/// One presentation attribute. Whatever is absent has its default, and nothing is filled.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Attribute {
    Fill(Paint),
    Stroke(Paint),
    /// One that children inherit, and so may move to a parent.
    Inherited(&'static str, String),
    Own(&'static str, String),
}

#[derive(Clone)]
pub struct Graphic {
    /// Where a path starts.
    pub start: Point,
    pub appearance: Appearance,
}

/// All of a graphic but its place.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Appearance {
    pub group: Option<Arc<Group>>,
    pub attributes: Vec<Attribute>,
    pub content: Content,
    /// A label's source.
    pub title: Option<Arc<str>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Content {
    /// The commands that follow the start.
    Path(String),
    Text(String),
    Layer(Vec<(Point, Appearance)>),
}

/// How many items a thread takes at a time.
const RUN: usize = 1500;

pub fn graphics(Drawing { items, .. }: &Drawing) -> Vec<Graphic> {
    let runs = parallel::map_runs(items.len(), RUN, |run| graphics_of(&items[run]));
    runs.into_iter().flatten().collect()
}

fn graphics_of(items: &[Item]) -> Vec<Graphic> {
    let mut graphics = Vec::new();
    for item in items {
        let first = graphics.len();
        match &item.mark {
            Mark::Area(area) => {
                let fills = area.fills.iter().filter(|fill| !fill.path.is_empty());
                let fills =
                    fills.map(|fill| path(Data::of(&fill.path), vec![Attribute::Fill(fill.paint)]));
                push_layer(&mut graphics, fills.collect(), area.opacity);
            }
            Mark::Stroke(stroke) if stroke.path.is_empty() => {}
            Mark::Stroke(stroke) => graphics.push(line(stroke)),
            Mark::Dots(dots) => graphics.extend(dot_runs(dots)),
            Mark::Label(label) => push_layer(&mut graphics, label_parts(label), label.opacity),
        }
        graphics[first..]
            .iter_mut()
            .for_each(|graphic| graphic.appearance.group.clone_from(&item.group));
    }
    graphics
}

fn graphic(start: Point, content: Content, attributes: Vec<Attribute>) -> Graphic {
    Graphic { start, appearance: Appearance { group: None, attributes, content, title: None } }
}

fn path(data: Data, attributes: Vec<Attribute>) -> Graphic {
    graphic(data.start, Content::Path(data.rest), attributes)
}

fn opacity_value(opacity: f64) -> Option<String> {
    Some((opacity * 1000.0).round() as i64).filter(|&n| n < 1000).map(|n| decimal(n, 3))
}

/// Adds `parts` so that none shows through another.
fn push_layer(graphics: &mut Vec<Graphic>, mut parts: Vec<Graphic>, opacity: f64) {
    match (opacity_value(opacity), &mut parts[..]) {
        (None, _) | (_, []) => graphics.append(&mut parts),
        (Some(opacity), [only])
            if matches!(only.appearance.attributes[..], [Attribute::Fill(_)]) =>
        {
            only.appearance.attributes.push(Attribute::Inherited("fill-opacity", opacity));
            graphics.append(&mut parts);
        }
        (Some(opacity), _) => {
            let layer = parts.into_iter().map(|part| (part.start, part.appearance)).collect();
            graphics.push(graphic(
                [0; 2],
                Content::Layer(layer),
                vec![Attribute::Own("opacity", opacity)],
            ));
        }
    }
}

fn pen(paint: Paint, width: f64, opacity: f64) -> Vec<Attribute> {
    let width = Some(number(width.max(0.01))).filter(|width| width != "1");
    let width = width.map(|width| Attribute::Inherited("stroke-width", width));
    let opacity = opacity_value(opacity).map(|value| Attribute::Inherited("stroke-opacity", value));
    [Some(Attribute::Stroke(paint)), width, opacity].into_iter().flatten().collect()
}

fn line(stroke: &Stroke) -> Graphic {
    let mut attributes = pen(stroke.pen.paint, stroke.pen.width, stroke.pen.opacity);
    let dashes: Vec<_> = visible_dashes(&stroke.pen.dash).into_iter().map(number).collect();
    if !dashes.is_empty() {
        attributes.push(Attribute::Inherited("stroke-dasharray", dashes.join(" ")));
    }
    if stroke.pen.cap == Cap::Butt {
        attributes.push(Attribute::Inherited("stroke-linecap", "butt".into()));
    }
    path(Data::of(&stroke.path), attributes)
}

/// Translucent dots are a path each, so that they darken where they crowd.
fn dot_runs(dots: &Dots) -> impl Iterator<Item = Graphic> {
    let attributes = pen(dots.paint, dots.diameter, dots.opacity);
    let run = if dots.opacity < 1.0 { 1 } else { usize::MAX };
    dots.centers.chunks(run).map(move |centers| path(Data::of_dots(centers), attributes.clone()))
}

/// A halo is a copy beneath the lettering, since CairoSVG and LibreOffice ignore `paint-order`.
fn label_parts(label: &Label) -> Vec<Graphic> {
    let mut parts = lettering(label, &[Attribute::Fill(label.paint)]);
    let says_it_all =
        |part: &Graphic| part.appearance.content == Content::Text(label.source.to_string());
    if let Some(first) = parts.first_mut().filter(|first| !says_it_all(first)) {
        first.appearance.title = Some(label.source.clone());
    }
    if let Some(halo) = label.halo {
        let mut ink = pen(halo, HALO_WIDTH, 1.0);
        ink.push(Attribute::Own("aria-hidden", "true".into()));
        parts.splice(0..0, lettering(label, &ink));
    }
    parts
}

fn lettering(label: &Label, ink: &[Attribute]) -> Vec<Graphic> {
    let outlines = (!label.outlines.is_empty()).then(|| Data::of_rigid(&label.outlines));
    let mut parts: Vec<_> = outlines.map(|data| path(data, ink.to_vec())).into_iter().collect();
    for run in &label.unset {
        // Centred in its room, since the viewer's font may be a little wider or narrower.
        let direction = label.baseline.direction();
        let [x, y] = (run.start + direction * run.width / 2.0).to_array().map(number);
        let turn = (label.baseline != Baseline::LEVEL).then(|| {
            let degrees = number(libm::atan2(direction.y, direction.x).to_degrees());
            Attribute::Own("transform", format!("rotate({degrees} {x} {y})"))
        });
        let place = [
            Attribute::Own("x", x),
            Attribute::Own("y", y),
            Attribute::Inherited("font-size", number(run.font_size)),
            Attribute::Inherited("font-family", "serif".into()),
            Attribute::Inherited("text-anchor", "middle".into()),
        ];
        let attributes = [ink, &place, turn.as_slice()].concat();
        parts.push(graphic([0; 2], Content::Text(run.text.clone()), attributes));
    }
    parts
}
