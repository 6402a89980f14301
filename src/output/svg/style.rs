//! Colours and the style sheet.
//!
//! Light colours are plain attributes, which every renderer reads. A figure that follows the theme
//! overrides them inside an `@supports` rule, which converters skip. Every rule is scoped by a class
//! made from the sheet's own text, so figures on one page share only rules that are the same.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use svg::Node;
use svg::node::element::Element;

use super::graphic::Attribute;
use super::theme;
use crate::base::color::Color;
use crate::base::hash::stable_hash;
use crate::drawing::{Drawing, Paint, Palette};
use crate::output::{Rendering, Theme};

/// Stands for the scope's name in rules until the sheet is whole.
pub const SCOPE: char = '§';

pub struct Style {
    rendering: Rendering,
    /// Starts the figure's own classes, and no class of the author's.
    prefix: String,
    classes: FxHashMap<(&'static str, Paint), String>,
    theme_rules: String,
    /// Rules and keyframes that apply unless the reader asks for no motion.
    pub motion_rules: String,
}

impl Style {
    pub fn new(drawings: &[Drawing], rendering: &Rendering) -> Self {
        let innermost = drawings.iter().flat_map(|d| &d.items).map(|item| item.group.as_deref());
        let groups = innermost.flat_map(|g| std::iter::successors(g, |g| g.parent.as_deref()));
        let underscores = (groups.flat_map(|group| group.name.split_whitespace()))
            .map(|class| class.len() - class.trim_start_matches('_').len())
            .max();
        Self {
            rendering: *rendering,
            prefix: "_".repeat(underscores.unwrap_or(0) + 1),
            classes: FxHashMap::default(),
            theme_rules: String::new(),
            motion_rules: String::new(),
        }
    }

    pub fn class(&self, name: impl std::fmt::Display) -> String {
        format!("{}{name}", self.prefix)
    }

    pub fn is_inline(&self) -> bool {
        self.rendering.inline
    }

    pub fn apply(&mut self, element: &mut Element, attributes: Vec<Attribute>) {
        let mut classes = Vec::new();
        for attribute in attributes {
            let (name, paint) = match attribute {
                Attribute::Fill(paint) => ("fill", paint),
                Attribute::Stroke(paint) => ("stroke", paint),
                Attribute::Inherited(name, value) | Attribute::Own(name, value) => {
                    element.assign(name, value);
                    continue;
                }
            };
            let Rendering { theme, inline, .. } = self.rendering;
            // This shows in a page even where the style sheet does not apply.
            let is_page_ink = inline && theme == Theme::Auto && paint == Palette::THEMED.ink;
            let color = if is_page_ink { "currentColor".into() } else { hex(theme.color(paint)) };
            element.assign(name, color);
            if theme == Theme::Auto && paint.light != paint.dark {
                classes.push(self.themed_class(name, paint));
            }
        }
        if !classes.is_empty() {
            element.assign("class", classes.join(" "));
        }
    }

    fn themed_class(&mut self, property: &'static str, paint: Paint) -> String {
        if let Some(class) = self.classes.get(&(property, paint)) {
            return class.clone();
        }
        let class = self.class(self.classes.len());
        let value = theme::value(paint);
        let _ = write!(self.theme_rules, ".{SCOPE} .{class}{{{property}:{value}}}");
        self.classes.insert((property, paint), class.clone());
        class
    }

    /// The root's class and the style sheet, if the figure needs one.
    pub fn finish(self) -> Option<(String, String)> {
        let mut sheet = String::new();
        if !self.theme_rules.is_empty() {
            sheet += &theme::sheet(&self.theme_rules, self.rendering.inline);
        }
        if !self.motion_rules.is_empty() {
            sheet += "@media (prefers-reduced-motion:no-preference){";
            sheet += &self.motion_rules;
            sheet += "}";
        }
        let scope = scope_name(&sheet);
        (!sheet.is_empty()).then(|| (scope.clone(), sheet.replace(SCOPE, &scope)))
    }
}

/// A letter and seven more characters of the text's hash.
fn scope_name(text: &str) -> String {
    let hash = stable_hash(text.as_bytes());
    let digits = std::iter::successors(Some(hash), |rest| Some(rest / 36)).take(7);
    std::iter::once('s')
        .chain(digits.filter_map(|n| char::from_digit((n % 36) as u32, 36)))
        .collect()
}

pub fn hex(Color { r, g, b, .. }: Color) -> String {
    match [r, g, b].iter().all(|channel| channel % 17 == 0) {
        true => format!("#{:x}{:x}{:x}", r / 17, g / 17, b / 17),
        false => format!("#{r:02x}{g:02x}{b:02x}"),
    }
}
