//! The image reference that `scenec markdown` keeps under a block.
//!
//! It is one line that means the same as HTML, as Markdown and as MDX, which has no comments, wants
//! every tag closed and spells `srcSet` with a capital.

use std::fmt::Write;
use std::ops::Range;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use scenec::blocks::Drawn;
use scenec::blocks::html::escape;

use super::FIGURE_FOLDER;

/// How a reference is told from the author's own lines. The Sphinx extension knows it too.
pub const OPENING: &str = r#"<span data-scenec="">"#;
pub const CLOSING: &str = "</span>";

/// Where the reference lies in a line that the author may have typed on. All text inside it is
/// escaped, so the first closing tag is its own.
pub fn find(line: &str) -> Option<Range<usize>> {
    let start = line.find(OPENING)?;
    Some(start..start + line[start..].find(CLOSING)? + CLOSING.len())
}

pub fn without(html: &str) -> String {
    let mut html = html.to_owned();
    while let Some(reference) = find(&html) {
        html.drain(reference);
    }
    html
}

/// Shows the light or the dark file, as GitHub's theme or the reader's system asks.
pub fn picture(drawn: &Drawn, light: &str, dark: &str) -> String {
    let (light, dark, alt) = (address(light), address(dark), escape(drawn.alt()));
    // GitHub removes styles, and this attribute takes only pixels or a percentage.
    let width = drawn.block.width.as_ref().map(|width| match width.pixels() {
        Some(pixels) => format!(r#" width="{pixels}""#),
        None => format!(r#" width="{width}""#),
    });
    let source = format!(r#"<source media="(prefers-color-scheme: dark)" srcSet="{dark}" />"#);
    let image = format!(r#"<img src="{light}" alt="{alt}"{} />"#, width.unwrap_or_default());
    wrap(drawn, &format!("<picture>{source}{image}</picture>"))
}

/// Shows one file as a Markdown image, the only kind whose file a site bundler copies.
pub fn image(drawn: &Drawn, file: &str) -> String {
    wrap(drawn, &format!("![{}](./{})", escape(drawn.alt()), address(file)))
}

fn wrap(drawn: &Drawn, image: &str) -> String {
    let mut line = OPENING.to_owned();
    // A scene that stands in the block is on show already.
    if let Some(source) = drawn.shown_source().filter(|_| drawn.block.file.is_some()) {
        for code in source.lines().filter(|code| !code.trim().is_empty()) {
            _ = write!(line, "<code>{}</code><br />", escape(code).replace("  ", "&nbsp;&nbsp;"));
        }
    }
    if let Some(name) = &drawn.block.name {
        _ = write!(line, r#"<a id="{}"></a>"#, escape(name));
    }
    line.push_str(image);
    if let Some(caption) = &drawn.block.caption {
        _ = write!(line, "<br /><em>{}</em>", escape(caption));
    }
    line + CLOSING
}

/// The link from a page to a file in the folder of figures beside it.
pub fn address(file: &str) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    format!("{FIGURE_FOLDER}/{}", utf8_percent_encode(file, ESCAPED))
}
