//! A scene's text in colour, for outputs that are not HTML. Pandoc's own highlighter takes new
//! languages only from its command line, so a filter must write each format's colours itself.

use std::fmt::Write;

use scenec::blocks::html::{self, escape};
use serde_json::{Value, json};

/// A stretch of one line, and its colour on paper as `#rrggbb`, unless it has the text's.
type Run<'a> = (&'a str, Option<&'static str>);

/// The blocks that show `source`. A format that is not named here gets plain code.
pub fn listing(source: &str, format: &str) -> Vec<Value> {
    let source = source.replace('\t', "    ");
    let raw = |format: &str, text: &str| json!({ "t": "RawBlock", "c": [format, text] });
    match format {
        "latex" | "beamer" => vec![
            // A template may not load `xcolor`.
            raw("latex", r"\begin{flushleft}\providecommand{\textcolor}[3][]{#3}"),
            line_block(&source, "latex", r"\strut{}", |color| {
                (format!(r"\textcolor[rgb]{{{}}}{{", fractions(color)), "}")
            }),
            raw("latex", r"\end{flushleft}"),
        ],
        "typst" => vec![
            raw("typst", "#block[#set par(justify: false)"),
            line_block(&source, "typst", "", |color| (format!(r#"#text(rgb("{color}"))["#), "];")),
            raw("typst", "]"),
        ],
        "docx" => vec![raw("openxml", &word_paragraph(&source))],
        "epub2" => vec![raw("html", &html::listing(&source))],
        _ => vec![json!({ "t": "CodeBlock", "c": [["", [], []], source] })],
    }
}

fn lines(source: &str) -> Vec<Vec<Run<'_>>> {
    let (mut runs, mut done) = (Vec::new(), 0);
    for span in scenec::highlight(source) {
        runs.push((&source[done..span.range.start], None));
        done = span.range.end;
        runs.push((&source[span.range], Some(span.class.colors()[0])));
    }
    runs.push((&source[done..], None));
    let mut lines = vec![Vec::new()];
    for (text, color) in runs {
        for (index, piece) in text.split('\n').enumerate() {
            lines.extend((index > 0).then(Vec::new));
            let last = lines.len() - 1;
            lines[last].extend((!piece.is_empty()).then_some((piece, color)));
        }
    }
    lines
}

/// Inline code between raw marks, which leaves it to Pandoc to keep the text as text. `start`
/// begins each line.
fn line_block(
    source: &str,
    format: &str,
    start: &str,
    marks: impl Fn(&str) -> (String, &'static str),
) -> Value {
    let raw = |text: &str| json!({ "t": "RawInline", "c": [format, text] });
    let inlines = |(text, color): Run| {
        let code = json!({ "t": "Code", "c": [["", [], []], text] });
        match color.map(&marks) {
            Some((open, close)) => vec![raw(&open), code, raw(close)],
            None => vec![code],
        }
    };
    let line = |runs: Vec<Run>| -> Value {
        [raw(start)].into_iter().chain(runs.into_iter().flat_map(inlines)).collect()
    };
    json!({ "t": "LineBlock", "c": lines(source).into_iter().map(line).collect::<Value>() })
}

/// `0.1,0.2,0.3`, which the `color` package reads as well as `xcolor`.
fn fractions(color: &str) -> String {
    let [_, channels @ ..] = u32::from_str_radix(&color[1..], 16).unwrap_or(0).to_be_bytes();
    channels.map(|channel| format!("{:.3}", f64::from(channel) / 255.0)).join(",")
}

/// In the styles that Pandoc gives its own code.
fn word_paragraph(source: &str) -> String {
    let mut xml = String::from(r#"<w:p><w:pPr><w:pStyle w:val="SourceCode"/></w:pPr>"#);
    for (index, line) in lines(source).into_iter().enumerate() {
        xml += if index > 0 { "<w:r><w:br/></w:r>" } else { "" };
        for (text, color) in line {
            let color = color.map(|it| format!(r#"<w:color w:val="{}"/>"#, &it[1..]));
            let look = format!(r#"<w:rStyle w:val="VerbatimChar"/>{}"#, color.unwrap_or_default());
            let text = format!(r#"<w:t xml:space="preserve">{}</w:t>"#, escape(text));
            _ = write!(xml, "<w:r><w:rPr>{look}</w:rPr>{text}</w:r>");
        }
    }
    xml + "</w:p>"
}
