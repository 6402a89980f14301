//! Lays a scene's text out in the one standard way.
//!
//! It works on the parser's tokens, each of which knows its part: a `-` is a sign or an operator,
//! and a `(` opens a call or a point. Each is spaced so that it keeps that part, and every line
//! break stays, so the tree cannot change. The result depends only on the tokens and the breaks
//! between them, so a second pass changes nothing.

mod lines;
mod spacing;
mod spare;

use encoding_rs::{UTF_16BE, UTF_16LE};

use super::diagnostic::Error;
use super::source::{Source, Sources, first_unreadable};
use super::syntax::{self, Token, TokenKind};
use crate::base::limits::SCENE_BYTES;
use crate::base::{Fault, Span};
use crate::import::text::{Encoding, UTF_8, decode};

/// Formats a scene, as `scenec fmt` does. It fails only on syntax errors, so the text may use names
/// and files that are not there.
///
/// ```
/// let text = scenec::format("for i in 1 .. 3{\nsphere(i,0,0)1/2 opacity = 0.5\n}")?;
/// assert_eq!(text, "for i in 1..3 {\n  sphere (i, 0, 0) 1/2 opacity=0.5\n}\n");
/// # Ok::<(), scenec::Error>(())
/// ```
pub fn format(text: &str) -> Result<String, Error> {
    formatted(&Source::new("<scene>", text))
}

/// Formats a file as [`format`] does a text, in the encoding that it came in.
pub fn format_source(source: &Source) -> Result<Vec<u8>, Error> {
    let text = formatted(source)?;
    Ok(match Encoding::for_bom(&source.bytes) {
        Some((it, _)) if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some((it, _)) if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    })
}

/// With the source's byte order mark, and the line end of its first line.
fn formatted(source: &Source) -> Result<String, Error> {
    let refuse = |faults: Vec<Fault>, text: &str| {
        let mut sources = Sources::default();
        sources.add(source, text.into(), None);
        Error::new(faults, &sources)
    };
    let check_size = |bytes: usize, what| match bytes as u64 > SCENE_BYTES {
        true => Err(refuse(vec![Fault::limit(what, format!("{} MiB", SCENE_BYTES >> 20))], "")),
        false => Ok(()),
    };
    check_size(source.bytes.len(), "the scene is")?;
    let decoded = decode(&source.bytes, UTF_8);
    let text = &*decoded.text;
    if let Some((length, fault)) = first_unreadable(&decoded) {
        let end = length as u32;
        return Err(refuse(vec![fault.at(Span { start: end, end })], &text[..length]));
    }
    let syntax::Tree { tokens, mistakes, .. } = syntax::parse(text);
    if !mistakes.is_empty() {
        return Err(refuse(mistakes.sorted(), text));
    }
    let mark = Encoding::for_bom(&source.bytes).map(|(encoding, _)| encoding);
    let uses_crlf = text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    let mut written = String::from(if mark.is_some() { "\u{feff}" } else { "" });
    lines::write(&pieces(text, &tokens), if uses_crlf { "\r\n" } else { "\n" }, &mut written);
    let is_wide = mark.is_some_and(|encoding| encoding != UTF_8);
    let bytes = if is_wide { 2 * written.encode_utf16().count() } else { written.len() };
    check_size(bytes, "formatting would take the scene")?;
    Ok(written)
}

/// A token that is to be written.
#[derive(Clone, Copy)]
struct Piece<'a> {
    kind: TokenKind,
    text: &'a str,
    /// How many line ends come before it, counting no more than make one blank line.
    breaks: u8,
    /// Whether nothing at all came between it and the piece before.
    touches: bool,
}

fn pieces<'a>(text: &'a str, tokens: &[Token]) -> Vec<Piece<'a>> {
    let mut written = 0;
    let piece = |&Token { kind, span }: &Token| {
        let gap = &text[std::mem::replace(&mut written, span.end as usize)..span.start as usize];
        let breaks = gap.matches('\n').take(2).count() as u8;
        Piece { kind, text: &text[span.start as usize..written], breaks, touches: gap.is_empty() }
    };
    spare::without_spare_separators(tokens.iter().map(piece).collect())
}

#[cfg(test)]
mod tests;
