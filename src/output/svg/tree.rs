//! Turns graphics into elements, nested in their named groups, with shared attributes on parents.

use svg::Node;
use svg::node::Blob;
use svg::node::Text;
use svg::node::element::Element;

use super::data::Data;
use super::graphic::{Appearance, Attribute, Content, Graphic};
use super::style::Style;
use crate::scene::Group;

/// A parent for fewer graphics than this costs more than it saves.
const SHORTEST_RUN: usize = 3;

pub fn append(parent: &mut Element, graphics: Vec<Graphic>, style: &mut Style) {
    append_at_depth(parent, graphics, 0, style);
}

fn append_at_depth(parent: &mut Element, graphics: Vec<Graphic>, depth: usize, style: &mut Style) {
    let name = |graphic: &Graphic| {
        group_name(graphic.appearance.group.as_deref(), depth).map(str::to_owned)
    };
    for (name, run) in runs(graphics, name) {
        match name {
            None => append_sharing(parent, run, style),
            Some(name) => {
                let mut group = Element::new("g");
                group.assign("class", printable(&name));
                append_at_depth(&mut group, run, depth + 1, style);
                parent.append(group);
            }
        }
    }
}

/// The name of the group this many levels in from the outermost.
fn group_name(innermost: Option<&Group>, depth: usize) -> Option<&str> {
    let outward = || std::iter::successors(innermost, |group| group.parent.as_deref());
    outward().nth(outward().count().checked_sub(depth + 1)?).map(|group| &*group.name)
}

/// Splits graphics into runs of neighbours with one key.
fn runs<K: PartialEq>(
    graphics: Vec<Graphic>,
    key: impl Fn(&Graphic) -> K,
) -> Vec<(K, Vec<Graphic>)> {
    let mut runs: Vec<(K, Vec<Graphic>)> = Vec::new();
    for graphic in graphics {
        match (key(&graphic), runs.last_mut()) {
            (key, Some((last, run))) if key == *last => run.push(graphic),
            (key, _) => runs.push((key, vec![graphic])),
        }
    }
    runs
}

/// Gathers neighbours of one paint under a parent, and then those with any other attribute alike.
fn append_sharing(parent: &mut Element, graphics: Vec<Graphic>, style: &mut Style) {
    let inheritable = |attribute: &&Attribute| !matches!(attribute, Attribute::Own(..));
    let mut loose = Vec::new();
    for (paint, run) in
        runs(graphics, |graphic| graphic.appearance.attributes.first().filter(inheritable).cloned())
    {
        if paint.is_none() || run.len() < SHORTEST_RUN {
            loose.extend(run);
        } else {
            append_sharing_second(parent, std::mem::take(&mut loose), style);
            parent.append(hoisted(run, style));
        }
    }
    append_sharing_second(parent, loose, style);
}

fn append_sharing_second(parent: &mut Element, graphics: Vec<Graphic>, style: &mut Style) {
    let second = |graphic: &Graphic| match graphic.appearance.attributes.get(1) {
        Some(attribute @ Attribute::Inherited(..)) => Some(attribute.clone()),
        _ => None,
    };
    for (shared, run) in runs(graphics, second) {
        if shared.is_none() || run.len() < SHORTEST_RUN {
            // As text, an element takes a tenth of the room.
            let written = |graphic| Blob::new(element(graphic, style).to_string());
            run.into_iter().map(written).for_each(|text| parent.append(text));
        } else {
            parent.append(hoisted(run, style));
        }
    }
}

/// A parent that carries all the attributes that the graphics have in common.
fn hoisted(mut graphics: Vec<Graphic>, style: &mut Style) -> Element {
    let mut shared = graphics[0].appearance.attributes.clone();
    shared.retain(|attribute| {
        !matches!(attribute, Attribute::Own(..))
            && graphics.iter().all(|graphic| graphic.appearance.attributes.contains(attribute))
    });
    graphics
        .iter_mut()
        .for_each(|graphic| graphic.appearance.attributes.retain(|own| !shared.contains(own)));
    let mut parent = Element::new("g");
    style.apply(&mut parent, shared);
    append_sharing(&mut parent, graphics, style);
    parent
}

fn element(Graphic { start, appearance }: Graphic, style: &mut Style) -> Element {
    let Appearance { attributes, content, title, .. } = appearance;
    let mut element = match content {
        Content::Path(rest) => {
            let mut d = String::with_capacity(rest.len() + 16);
            Data { start, rest }.write(&mut d);
            let mut path = Element::new("path");
            path.assign("d", d);
            path
        }
        Content::Text(text) => text_element("text", &text),
        Content::Layer(parts) => {
            let mut layer = Element::new("g");
            let parts = parts.into_iter().map(|(start, appearance)| Graphic { start, appearance });
            append_sharing(&mut layer, parts.collect(), style);
            layer
        }
    };
    style.apply(&mut element, attributes);
    // A site's search indexes titles, and would fill with the numbers of ticks.
    let title = title.filter(|title| !(style.is_inline() && is_number(title)));
    let Some(title) = title else { return element };
    // Inside `<text>`, the line breaks round a child would be drawn as spaces.
    if element.get_name() == "text" {
        let text = std::mem::replace(&mut element, Element::new("g"));
        element.append(text);
    }
    element.get_children_mut().insert(0, text_element("title", &title).into());
    element
}

/// Whether a label's source is a number, as in `−0.5`, `$2\times 10^{3}$` or `$3\pi/2$`.
fn is_number(source: &str) -> bool {
    !source.replace(r"\times", "").replace(r"\pi", "").contains(char::is_alphabetic)
}

pub fn text_element(name: &str, text: &str) -> Element {
    let mut element = Element::new(name);
    element.append(Text::new(printable(text)));
    element
}

/// Text on one line that XML can hold: other control characters become their pictures.
pub fn printable(text: &str) -> String {
    let shown = |character: char| match character {
        '\t' | '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
        '\0'..' ' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        '\u{7f}'..='\u{9f}' | '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}
