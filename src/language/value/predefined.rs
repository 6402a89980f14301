//! The names that every scene starts with.

use std::f64::consts::{E, PI, TAU};
use std::sync::Arc;

use csscolorparser::NAMED_COLORS;

use super::{BUILT_IN_STYLES, Cascade, Unit, Value};
use crate::base::color::{Color, Colormap};
use crate::language::syntax::hex_color;

const CONSTANTS: [&str; 5] = ["pi", "tau", "true", "false", "none"];

pub fn predefined(name: &str) -> Option<Value> {
    // `E` is left free, so that a point of that name which was never defined is still an error.
    if name == "e" {
        return Some(E.into());
    }
    let name = name.to_ascii_lowercase();
    Some(match name.as_str() {
        "pi" | "π" => Value::Number(PI, Unit::Pi),
        "tau" | "τ" => Value::Number(TAU, Unit::Pi),
        "true" => Value::Bool(true),
        "false" => Value::Bool(false),
        "none" => Value::Word("none"),
        name => named_color(name)
            .map(Value::Color)
            .or_else(|| Cascade::built_in(name).map(|style| Value::Style(Arc::new(style))))
            .or_else(|| Colormap::names().find(|known| *known == name).map(Value::Word))?,
    })
}

pub fn predefined_names() -> impl Iterator<Item = &'static str> {
    let colors = NAMED_COLORS.keys().map(|name| name.as_str());
    CONSTANTS
        .into_iter()
        .chain(BUILT_IN_STYLES.iter().map(|style| style.name))
        .chain(colors)
        .chain(Colormap::names())
}

fn named_color(name: &str) -> Option<Color> {
    if name.eq_ignore_ascii_case("transparent") {
        return Some(Color { a: 0, ..Color::BLACK });
    }
    NAMED_COLORS.get(name.into()).map(|&[r, g, b]| Color { r, g, b, a: 255 })
}

pub fn spelled_color(text: &str) -> Option<Color> {
    match hex_color(text) {
        Some(("", color)) => Some(color),
        _ => named_color(text),
    }
}
