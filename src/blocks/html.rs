//! A figure as one line of HTML, which no Markdown parser will look inside. Styles are inline, so
//! that a site needs no stylesheet from us.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::failure::Failures;
use super::figure::{Drawn, without_root_attribute};

/// A box as wide as its place. Unlike a plain block, it lets a table cell be narrower than it holds.
const COLUMN: &str = "display:grid;grid-template-columns:minmax(0,1fr)";

/// How the library opens an inline figure's style sheet.
const SHEET_TAG: &str = r#"<style class="nohighlight">"#;

/// What a site needs of the markup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Html,
    /// For a site whose search takes any text for prose, and so indexes CSS or cuts it apart to
    /// mark a match. The style sheet is put in a link's address.
    LinkedStyle,
    Epub,
}

/// The picture with its caption.
pub fn figure(drawn: &Drawn, dialect: Dialect) -> Result<String, Failures> {
    let id = drawn.block.name.as_ref().map(|name| format!(r#" id="{}""#, escape(name)));
    let caption = drawn.block.caption.as_ref().or(drawn.title.as_ref()).map(|caption| {
        let style = "max-width:none;margin:.5em 0 0;text-align:center";
        format!(r#"<figcaption style="{style}">{}</figcaption>"#, escape(caption))
    });
    Ok(format!(
        r#"<figure class="scene"{} style="{COLUMN};width:auto;margin:1.2em 0">{}{}</figure>"#,
        id.unwrap_or_default(),
        picture(drawn, dialect)?,
        caption.unwrap_or_default(),
    ))
}

/// The picture for a host that makes its own `<figure>` and caption, and may give them no margin.
pub fn figure_content(drawn: &Drawn) -> Result<String, Failures> {
    let below = if drawn.block.caption.is_some() { ".5em" } else { "1.2em" };
    let picture = picture(drawn, Dialect::Html)?;
    Ok(format!(r#"<div style="{COLUMN};margin:1.2em 0 {below}">{picture}</div>"#))
}

/// The drawing, and its source if asked for: side by side where there is room.
fn picture(drawn: &Drawn, dialect: Dialect) -> Result<String, Failures> {
    let alt =
        drawn.block.alt.as_ref().map(|alt| format!(r#" role="img" aria-label="{}""#, escape(alt)));
    let drawing = format!(
        r#"<div{} style="width:{};max-width:100%;margin:0 auto">{}</div>"#,
        alt.unwrap_or_default(),
        drawn.width(),
        in_dialect(filling_its_parent(&drawn.inline_svg()?), dialect),
    );
    let Some(source) = drawn.shown_source() else { return Ok(drawing) };
    let row = "display:flex;flex-wrap:wrap;align-items:center;gap:0 1.5em";
    let column = "flex:1 1 auto;width:auto;min-width:0;text-align:left";
    let code = format!(r#"<pre><code class="nohighlight hljs">{}</code></pre>"#, escape(&source));
    Ok(format!(
        r#"<div style="{row}"><div class="highlight" style="{column}">{code}</div>{drawing}</div>"#
    ))
}

fn in_dialect(svg: String, dialect: Dialect) -> String {
    let linked = || {
        let (before, rest) = svg.split_once(SHEET_TAG)?;
        let (sheet, after) = rest.split_once("</style>")?;
        let address = format!("data:text/css;base64,{}", BASE64_STANDARD.encode(sheet));
        Some(format!(r#"<link rel="stylesheet" href="{address}" />{before}{after}"#))
    };
    match dialect {
        Dialect::Html => svg,
        Dialect::LinkedStyle => linked().unwrap_or(svg),
        Dialect::Epub => {
            without_root_attribute(svg, "aria-description").replacen(SHEET_TAG, "<style>", 1)
        }
    }
}

/// Inline SVG only ever shrinks, but a block's width may also enlarge it.
fn filling_its_parent(svg: &str) -> String {
    svg.replacen(r#"style="max-width:100%;"#, r#"style="display:block;width:100%;"#, 1)
}

/// Text that stays text, on one line, in HTML, in an attribute, in Markdown, in MDX and in the
/// template languages that site generators run over their pages.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' | '\t' | '{' | '}' | '[' | ']' | '*' | '_' | '`' | '\\' | '~' | '$' | '|'
            | '^' | '@' => _ = write!(escaped, "&#{};", u32::from(letter)),
            _ if letter.is_control() => escaped.push(' '),
            _ => escaped.push(letter),
        }
    }
    escaped
}
