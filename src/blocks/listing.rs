//! A scene's text in colour, as HTML that needs no style sheet.

use std::fmt::Write;

use super::html::escape;
use crate::base::color::Color;
use crate::drawing::Paint;
use crate::language::highlight::{Class, Highlight, highlight};
use crate::output::theme;

/// Any text as one line of escaped HTML, to go inside a `<pre>`.
///
/// Each [`Highlight`] is a `<span class="scene-NAME">`. It is light or dark to suit the colour of
/// the text round it, as a figure is, unless the page sets `--scene-NAME`.
///
/// ```
/// let html = scenec::highlight_html("label P \"a < b\"");
/// assert!(html.contains(r#"class="scene-string""#) && html.contains("a &lt; b"));
/// ```
pub fn highlight_html(text: &str) -> String {
    let highlights = highlight(text);
    let mut variables = theme::variables();
    for class in Class::ALL.iter().filter(|class| highlights.iter().any(|it| it.class == **class)) {
        let [light, dark] = class.colors().map(|hex| {
            Color::from_digits(&hex[1..]).expect("a class's colours are six hex digits")
        });
        _ = write!(variables, ";--{}:{}", class.name(), theme::value(Paint { light, dark }));
    }
    let mut html = format!(r#"<span class="scene-source" style="{}">"#, escape(&variables));
    let mut written = 0;
    for Highlight { range, class } in highlights {
        let (name, piece) = (class.name(), escape(&text[range.clone()]));
        let style = format!("color:var(--scene-{name},var(--{name}))");
        html += &escape(&text[written..range.start].replace('\r', ""));
        _ = write!(html, r#"<span class="scene-{name}" style="{style}">{piece}</span>"#);
        written = range.end;
    }
    html + &escape(&text[written..].replace('\r', "")) + "</span>"
}
