//! The few elements of Pandoc's JSON that the filter reads and writes.

use scenec::blocks::{Drawn, Width, is_option, is_scene};
use serde_json::{Value, json};

use crate::cli::hosts::reference;

/// A scene block.
pub struct CodeBlock {
    /// Its identifier, and those of its attributes that are ours.
    pub options: Vec<(String, String)>,
    pub title: Option<String>,
    pub text: String,
}

impl CodeBlock {
    fn read(node: &Value) -> Self {
        let attributes = &node["c"][0];
        let pairs = || list(&attributes[2]).map(|pair| (text(&pair[0]), text(&pair[1])));
        let identifier = Some(("name", text(&attributes[0]))).filter(|(_, id)| !id.is_empty());
        let options = pairs().filter(|(name, _)| is_option(name)).chain(identifier);
        Self {
            options: options.map(|(name, value)| (name.into(), value.into())).collect(),
            title: pairs().find(|(name, _)| *name == "title").map(|(_, title)| title.into()),
            text: text(&node["c"][1]).to_owned(),
        }
    }
}

/// `Figure` came with version 1.23 of the format, in Pandoc 3.
pub fn has_figure_element(document: &Value) -> Option<bool> {
    let version = &document["pandoc-api-version"];
    Some((version[0].as_u64()?, version[1].as_u64()?) >= (1, 23))
}

/// Every scene block under `node`, in order. On the way it drops the references left by
/// `scenec markdown`, or the figures would show twice.
pub fn scene_blocks(node: &mut Value) -> Vec<CodeBlock> {
    if is_scene_block(node) {
        return vec![CodeBlock::read(node)];
    }
    match node {
        Value::Array(items) => {
            drop_references(items);
            items.iter_mut().flat_map(scene_blocks).collect()
        }
        Value::Object(fields) => fields.values_mut().flat_map(scene_blocks).collect(),
        _ => Vec::new(),
    }
}

/// Puts the next blocks of `figures` in the place of each scene block.
pub fn replace_scene_blocks(node: &mut Value, figures: &mut impl Iterator<Item = Vec<Value>>) {
    match node {
        Value::Array(items) => {
            for mut item in std::mem::take(items) {
                if is_scene_block(&item) {
                    items.extend(figures.next().into_iter().flatten());
                } else {
                    replace_scene_blocks(&mut item, figures);
                    items.push(item);
                }
            }
        }
        Value::Object(fields) => {
            fields.values_mut().for_each(|field| replace_scene_blocks(field, figures));
        }
        _ => {}
    }
}

fn is_scene_block(node: &Value) -> bool {
    node["t"] == "CodeBlock" && list(&node["c"][0][1]).any(|class| is_scene(text(class)))
}

/// Keeps whatever was typed beside a reference. Pandoc's own Markdown reads one as a span, and
/// CommonMark as raw tags.
fn drop_references(nodes: &mut Vec<Value>) {
    let marks = |pair: &Value| pair[0] == "data-scenec" || pair[0] == "scenec";
    let is_tag = |node: &Value, tag: &str| node["t"] == "RawInline" && node["c"][1] == tag;
    nodes.retain(|node| !(node["t"] == "Span" && list(&node["c"][0][2]).any(marks)));
    while let Some(start) = nodes.iter().position(|node| is_tag(node, reference::OPENING))
        && let Some(last) = nodes[start..].iter().position(|node| is_tag(node, reference::CLOSING))
    {
        nodes.drain(start..=start + last);
    }
    nodes.retain_mut(|node| {
        let is_paragraph = node["t"] == "Para" || node["t"] == "Plain";
        let is_raw = node["t"] == "RawBlock";
        match node.get_mut("c") {
            Some(Value::Array(inlines)) if is_paragraph && !inlines.is_empty() => {
                drop_references(inlines);
                return !inlines.is_empty();
            }
            Some(raw) if is_raw => raw[1] = reference::without(text(&raw[1])).into(),
            _ => {}
        }
        true
    });
}

pub fn html(html: &str) -> Value {
    json!({ "t": "RawBlock", "c": ["html", html] })
}

/// A figure's file, and what the writer of the output can take.
pub struct Image {
    pub address: String,
    pub width: Width,
    pub has_figure_element: bool,
    pub may_nest: bool,
}

/// The image with its caption.
pub fn figure(drawn: &Drawn, image: &Image) -> Value {
    let name = drawn.block.name.as_deref().unwrap_or("");
    let inlines = |name: &str, alt: &str, title: &str| {
        let attributes = json!([name, [], [["width", image.width.to_string()]]]);
        json!([{ "t": "Image", "c": [attributes, words(alt), [image.address, title]] }])
    };
    match &drawn.block.caption {
        // Few writers make an anchor of an image's own identifier.
        None if image.may_nest && !name.is_empty() => json!({ "t": "Div", "c": [
            [name, [], []],
            [{ "t": "Para", "c": inlines("", drawn.alt(), "") }],
        ] }),
        None => json!({ "t": "Para", "c": inlines(name, drawn.alt(), "") }),
        Some(caption) if image.has_figure_element => json!({ "t": "Figure", "c": [
            [name, [], []],
            [null, [{ "t": "Plain", "c": words(caption) }]],
            [{ "t": "Plain", "c": inlines("", drawn.alt(), "") }],
        ] }),
        Some(caption) => json!({ "t": "Para", "c": inlines(name, caption, "fig:") }),
    }
}

fn words(text: &str) -> Value {
    let words = text.split_ascii_whitespace().map(|word| json!({ "t": "Str", "c": word }));
    words.flat_map(|word| [json!({ "t": "Space" }), word]).skip(1).collect()
}

fn list(node: &Value) -> impl Iterator<Item = &Value> {
    node.as_array().into_iter().flatten()
}

fn text(node: &Value) -> &str {
    node.as_str().unwrap_or("")
}
