//! A figure as one line of HTML, which no Markdown parser will look inside. Styles are inline, so
//! that a site needs no stylesheet from us.

use std::fmt::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::failure::{Failure, Failures};
use super::figure::{Drawn, without_root_attribute};
use super::listing::highlight_html;
use super::module::{Module, Script};

/// A box as wide as its place. Unlike a plain block, it lets a table cell be narrower than it holds.
const COLUMN: &str = "display:grid;grid-template-columns:minmax(0,1fr)";

/// How the library opens an inline figure's style sheet.
const SHEET_TAG: &str = r#"<style class="nohighlight">"#;

/// The room that is kept for each slider, so that the page does not jump when they appear.
const SLIDER_PIXELS: usize = 32;

/// What a site needs of the markup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Html,
    /// For a site whose search takes any text for prose, and so indexes CSS or cuts it apart to
    /// mark a match. The style sheet is put in a link's address.
    LinkedStyle,
    Epub,
}

/// The picture with its caption. With no `module`, a figure that asks to be turned stays still.
pub fn figure(
    drawn: &Drawn,
    dialect: Dialect,
    module: Option<&Module>,
) -> Result<String, Failures> {
    let id = drawn.block.name.as_ref().map(|name| format!(r#" id="{}""#, escape(name)));
    let caption = drawn.block.caption.as_ref().or(drawn.title.as_ref()).map(|caption| {
        let style = "max-width:none;margin:.5em 0 0;text-align:center";
        format!(r#"<figcaption style="{style}">{}</figcaption>"#, escape(caption))
    });
    Ok(format!(
        r#"<figure class="scene"{} style="{COLUMN};width:auto;margin:1.2em 0">{}{}</figure>"#,
        id.unwrap_or_default(),
        picture(drawn, dialect, module)?,
        caption.unwrap_or_default(),
    ))
}

/// The picture for a host that makes its own `<figure>` and caption, and may give them no margin.
pub fn figure_content(drawn: &Drawn, module: Option<&Module>) -> Result<String, Failures> {
    let below = if drawn.block.caption.is_some() { ".5em" } else { "1.2em" };
    let picture = picture(drawn, Dialect::Html, module)?;
    Ok(format!(r#"<div style="{COLUMN};margin:1.2em 0 {below}">{picture}</div>"#))
}

/// The drawing, and its source if asked for: side by side where there is room.
fn picture(drawn: &Drawn, dialect: Dialect, module: Option<&Module>) -> Result<String, Failures> {
    let drawing = drawing(drawn, dialect, module)?;
    let Some(source) = drawn.shown_source() else { return Ok(drawing) };
    let row = "display:flex;flex-wrap:wrap;align-items:center;gap:0 1.5em";
    let column = "flex:1 1 auto;width:auto;min-width:0;text-align:left";
    let code = listing(&source);
    Ok(format!(
        r#"<div style="{row}"><div class="highlight" style="{column}">{code}</div>{drawing}</div>"#
    ))
}

/// A scene's text in colour. The classes get the look of code from mdBook, and keep it from
/// highlighting the text again.
pub fn listing(source: &str) -> String {
    let code = format!(r#"<code class="nohighlight hljs">{}</code>"#, highlight_html(source));
    format!(r#"<pre style="overflow:auto">{code}</pre>"#)
}

/// The SVG in a box of the block's width.
fn drawing(drawn: &Drawn, dialect: Dialect, module: Option<&Module>) -> Result<String, Failures> {
    let (sheet, mut svg) = in_dialect(filling_its_parent(&drawn.inline_svg()?), dialect);
    let alt = drawn.block.alt.as_deref();
    let label = alt.map(|alt| format!(r#" aria-label="{}""#, escape(alt)));
    let style = format!("width:{};max-width:100%;margin:0 auto", drawn.width());
    let Some(((live, place), module)) = drawn.live.as_ref().zip(module) else {
        let role = label.map(|label| format!(r#" role="img"{label}"#)).unwrap_or_default();
        return Ok(format!(r#"<div{role} style="{style}">{sheet}{svg}</div>"#));
    };
    let blame = |mistake| vec![Failure::Block(mistake, place.clone())];
    let loader = loader(&module.script(live.line).map_err(blame)?);
    let scene = escape(&live.json(&drawn.source, drawn.alt()).map_err(blame)?);
    // A screen reader would find no sliders inside a box that is an image.
    if let Some(label) = label {
        svg = ["aria-label", "aria-description"].into_iter().fold(svg, without_root_attribute);
        svg.insert_str("<svg".len(), &label);
    }
    let own = format!("display:block;padding-bottom:{}px", SLIDER_PIXELS * live.sliders.len());
    let element =
        format!(r#"<scenec-figure data-scene="{scene}" style="{own}">{svg}</scenec-figure>"#);
    Ok(format!(r#"<div style="{style}">{sheet}{element}{loader}</div>"#))
}

/// Runs the small script that defines `<scenec-figure>`. Unlike a `<script>`, a link also works
/// when a site puts the HTML in place as the reader moves from page to page.
fn loader(Script { address, variable }: &Script) -> String {
    let failed = "this.replaceWith('This figure stays still: '+this.href+' did not load.'\
                  +(location.protocol=='file:'?' The site must come from a server.':''))";
    let link = |href: &str| {
        format!(
            r#"<link rel="modulepreload"{href} onload="import(this.href)" onerror="{failed}" />"#
        )
    };
    match variable {
        None => link(&format!(r#" href="{}""#, escape(address))),
        // Such an address is percent-encoded, so it can end neither the string nor the script.
        Some(top) => format!(
            "{}<script>document.currentScript.previousSibling.href={top}+'{address}'</script>",
            link("")
        ),
    }
}

/// The link to a style sheet, if the dialect wants one, and the SVG.
fn in_dialect(svg: String, dialect: Dialect) -> (String, String) {
    let linked = || {
        let (before, rest) = svg.split_once(SHEET_TAG)?;
        let (sheet, after) = rest.split_once("</style>")?;
        let address = format!("data:text/css;base64,{}", BASE64_STANDARD.encode(sheet));
        Some((format!(r#"<link rel="stylesheet" href="{address}" />"#), [before, after].concat()))
    };
    match dialect {
        Dialect::Html => (String::new(), svg),
        Dialect::LinkedStyle => linked().unwrap_or((String::new(), svg)),
        Dialect::Epub => {
            let svg = without_root_attribute(svg, "aria-description");
            (String::new(), svg.replacen(SHEET_TAG, "<style>", 1))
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
