//! SVG that behaves in a page: no ids, no script, no blank lines and no unscoped CSS.

mod animation;
mod data;
mod graphic;
mod style;
pub mod theme;
mod tree;

use rustc_hash::FxHashSet;
use svg::Node;
use svg::node::element::Element;

use super::{Rendering, backdrop};
use crate::base::{paper, parallel};
use crate::drawing::{Drawing, Mark};
use crate::scene::Background;
use graphic::Attribute;
use style::Style;
use tree::{printable, text_element};

/// Nobody listens to more labels than this in a figure's description.
const MOST_SPOKEN_LABELS: usize = 40;

/// Writes a still picture, or the frames of an animation.
pub fn write(drawings: &[Drawing], fps: Option<f64>, rendering: &Rendering) -> String {
    let first = &drawings[0];
    let mut style = Style::new(drawings, rendering);
    let mut root = Element::new("svg");
    root.assign("xmlns", "http://www.w3.org/2000/svg");
    let size = first.exact_size();
    for (name, side) in [("width", size.x), ("height", size.y)] {
        match first.paper {
            Some(_) => root.assign(name, format!("{}mm", paper::millimetres(side))),
            None => root.assign(name, data::number(side)),
        }
    }
    root.assign("viewBox", format!("-0.5 -0.5 {} {}", data::number(size.x), data::number(size.y)));
    if rendering.inline {
        root.assign("style", "max-width:100%;height:auto");
    }
    describe(&mut root, first);
    let head_length = root.get_children().len();

    if !(rendering.inline && first.background == Background::Theme) {
        background(first, &mut style).into_iter().for_each(|rect| root.append(rect));
    }
    // These defaults are not on the root, where a page's own rules for `svg` would beat them.
    let mut body = Element::new("g");
    body.assign("fill", "none");
    body.assign("stroke-linecap", "round");
    body.assign("stroke-linejoin", "round");
    let mut frames = parallel::map(drawings.iter().collect(), true, graphic::graphics);
    match fps.filter(|_| frames.len() > 1) {
        Some(fps) => animation::append(&mut body, frames, fps, &mut style),
        None => tree::append(&mut body, frames.swap_remove(0), &mut style),
    }
    root.append(body);

    if let Some((scope, sheet)) = style.finish() {
        root.assign("class", scope);
        let mut sheet = text_element("style", &sheet);
        if rendering.inline {
            // Sphinx marks the words of a search in any other text, which would cut the rules apart.
            sheet.assign("class", "nohighlight");
        }
        root.get_children_mut().insert(head_length, sheet.into());
    }
    // Inline, the spaces keep a search index from joining one label to the next.
    if rendering.inline { root.to_string().replace('\n', " ") } else { format!("{root}\n") }
}

/// Screen readers do not look inside an image, so its labels are listed on the root as well.
fn describe(root: &mut Element, drawing: &Drawing) {
    root.assign("role", "img");
    for (name, text) in [("title", &drawing.title), ("desc", &drawing.description)] {
        text.iter().for_each(|text| root.append(text_element(name, text)));
    }
    let mut seen = FxHashSet::default();
    let labels = drawing.items.iter().filter_map(|item| match &item.mark {
        Mark::Label(label) if seen.insert(&label.source) => Some(&*label.source),
        _ => None,
    });
    let labels = labels.take(MOST_SPOKEN_LABELS).collect::<Vec<_>>().join(", ");
    match (&drawing.title, &drawing.description) {
        _ if labels.is_empty() => {}
        (None, _) => root.assign("aria-label", printable(&labels)),
        (_, None) => root.assign("aria-description", printable(&labels)),
        (_, Some(text)) => {
            root.assign("aria-description", printable(&format!("{text} ({labels})")))
        }
    }
}

fn background(drawing: &Drawing, style: &mut Style) -> Option<Element> {
    let (paint, opacity) = backdrop(drawing.background)?;
    let mut rect = Element::new("rect");
    rect.assign("x", "-.5");
    rect.assign("y", "-.5");
    rect.assign("width", data::number(drawing.exact_size().x));
    rect.assign("height", data::number(drawing.exact_size().y));
    if opacity < 1.0 {
        rect.assign("fill-opacity", data::number(opacity));
    }
    style.apply(&mut rect, vec![Attribute::Fill(paint)]);
    Some(rect)
}
