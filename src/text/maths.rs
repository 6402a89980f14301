//! Sets TeX maths with RaTeX.

use std::sync::Arc;

use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::{FallbackGlyphMetrics, LayoutOptions};
use ratex_parser::{ParseError, Parser};
use ratex_types::color::Color;
use ratex_types::display_item::{DisplayItem, DisplayList};
use ratex_types::math_style::MathStyle;
use ratex_types::path_command::PathCommand;

use super::fonts::Fonts;
use super::markup::Formula;
use super::outline::Outline;
use super::{Block, words};
use crate::base::Fault;
use crate::base::geometry::{Path, Rect, Segment, Vec2};

/// The most ems that a formula may span.
const SPAN_LIMIT: f64 = 1000.0;
/// The width of the strokes in `\cancel` and its like, in ems.
const STROKE_WIDTH: f64 = 0.046;
/// Dashes and their gaps are this many times as long as they are thick.
const DASH_LENGTH: f64 = 4.0;

/// Adds `formula` to the end of `line`.
pub fn set(formula: &Formula, fonts: &Fonts, line: &mut Block) -> Result<(), Fault> {
    let whole = formula.source_of(0..formula.tex.len());
    let block = lay_out(formula, fonts).and_then(|list| draw(&list, fonts));
    let block = block.map_err(|fault| fault.at_bytes(whole))?;
    let start = Vec2::X * line.width;
    line.width += block.width;
    line.append(start, 1.0, block);
    Ok(())
}

fn lay_out(formula: &Formula, fonts: &Fonts) -> Result<DisplayList, Fault> {
    let nodes = Parser::new(&formula.tex).parse().map_err(|error| mistake(&error, formula))?;
    let style = if formula.display { MathStyle::Display } else { MathStyle::Text };
    let options = LayoutOptions { style, ..LayoutOptions::default() };
    let foreign = formula.tex.chars().filter(|letter| !letter.is_ascii()).map(|letter| {
        let Block { width, ink, .. } = as_words(letter, fonts);
        let (height, depth) = ((-ink.min.y).max(0.0), ink.max.y.max(0.0));
        (letter, FallbackGlyphMetrics { width, height, depth })
    });
    let tree =
        ratex_layout::layout_with_fallback_metrics(&nodes, &options, Arc::new(foreign.collect()));
    check_span([tree.width, tree.height, tree.depth])?;
    ratex_layout::validate_layout(&tree).map_err(|_| {
        let limit = ratex_layout::MAX_LAYOUT_OUTPUT_ITEMS;
        Fault::new(format!("this formula is past the limit of {limit} symbols and rules"))
    })?;
    Ok(ratex_layout::to_display_list(&tree))
}

fn check_span(lengths: impl IntoIterator<Item = f64>) -> Result<(), Fault> {
    if lengths.into_iter().all(|length| length.abs() <= SPAN_LIMIT) {
        return Ok(());
    }
    Err(Fault::new(format!("this formula is past the limit of {SPAN_LIMIT} em across")))
}

/// RaTeX's complaint, in the voice of our other messages.
fn mistake(error: &ParseError, formula: &Formula) -> Fault {
    let message = error.message.as_str();
    let mut place = error.loc.as_ref().map(|loc| loc.start..loc.end);
    let fault = if let Some(command) = message.strip_prefix("Undefined control sequence: ") {
        // A command that a macro brought in has its place in the macro's own text.
        place = place.filter(|place| formula.tex.get(place.clone()) == Some(command));
        place = place.or_else(|| formula.tex.find(command).map(|at| at..at + command.len()));
        let fault = Fault::new(format!("unknown TeX command `{command}`"));
        match command {
            r"\n" => fault.hint(r"`\n` breaks a line only outside `$…$`"),
            _ => fault,
        }
    } else if message.starts_with("Unexpected end of input") {
        Fault::new("this formula ends too soon").hint("a `}` or an argument is missing")
    } else if message.starts_with("Recursion limit") {
        Fault::new("this formula is past the limit of 32 levels of nesting")
    } else if message.contains("xpansion") || message.contains("limit exceeded") {
        Fault::new("this formula is past the limit on the work that TeX may do")
            .hint("a macro may be calling itself")
    } else {
        let mut letters = message.chars();
        let first = letters.next().unwrap_or_default().to_ascii_lowercase();
        let rest = letters.as_str().replace("'EOF'", "the end of the formula");
        let rest = rest.replace("n't ", "nnot ").replace('\'', "`");
        Fault::new(format!("bad TeX: {first}{rest}"))
    };
    let place =
        place.filter(|place| formula.tex.get(place.clone()).is_some_and(|at| !at.is_empty()));
    fault.at_bytes(place.and_then(|place| formula.source_of(place)))
}

fn as_words(letter: char, fonts: &Fonts) -> Block {
    let mut block = Block::default();
    words::set(letter.encode_utf8(&mut [0; 4]), fonts, &mut block);
    block
}

fn draw(list: &DisplayList, fonts: &Fonts) -> Result<Block, Fault> {
    let mut block = Block { width: list.width, ..Block::default() };
    for item in &list.items {
        let (DisplayItem::GlyphPath { x, y, color, .. }
        | DisplayItem::Line { x, y, color, .. }
        | DisplayItem::Rect { x, y, color, .. }
        | DisplayItem::Path { x, y, color, .. }) = *item;
        if color.a == 0.0 {
            continue;
        }
        if color != Color::BLACK {
            return Err(Fault::new("a formula cannot have colours of its own")
                .hint("colour the whole label, as in `label P \"$x$\" crimson`"));
        }
        let at = Vec2::new(x, y - list.height);
        match *item {
            DisplayItem::GlyphPath { scale, ref font, char_code, .. } => {
                let id = FontId::parse(font).unwrap_or(FontId::MainRegular);
                let letter = katex_ttf_glyph_char(id, char_code);
                match fonts.maths(font).and_then(|face| Some(face.outline(face.glyph(letter)?))) {
                    Some(outline) => block.add_glyph(outline, at, scale),
                    None => block.append(at, scale, as_words(letter, fonts)),
                }
            }
            DisplayItem::Line { width, thickness, dashed, .. } => {
                let dashes = if dashed { width / (2.0 * DASH_LENGTH * thickness) } else { 0.0 };
                let gaps = dashes.min(SPAN_LIMIT) as u32;
                let length = width / f64::from(2 * gaps + 1);
                for dash in 0..=gaps {
                    let start = at + Vec2::X * length * f64::from(2 * dash);
                    add_bar(&mut block, start, start + Vec2::X * length, thickness);
                }
            }
            DisplayItem::Rect { width, height, .. } => {
                let start = at + Vec2::Y * height / 2.0;
                add_bar(&mut block, start, start + Vec2::X * width, height);
            }
            DisplayItem::Path { ref commands, fill: true, .. } => {
                block.add_glyph(Arc::new(Outline::of_path(&to_path(commands))), at, 1.0);
            }
            DisplayItem::Path { ref commands, fill: false, .. } => {
                to_path(commands).flatten(STROKE_WIDTH / 8.0, |points, _| {
                    for ends in points.windows(2) {
                        add_bar(&mut block, at + ends[0], at + ends[1], STROKE_WIDTH);
                    }
                });
            }
        }
        super::check_segments(block.segments)?;
    }
    if !block.ink.is_empty() {
        let Rect { min, max } = block.ink;
        check_span([min.x, min.y, max.x, max.y])?;
    }
    Ok(block)
}

fn add_bar(block: &mut Block, from: Vec2, to: Vec2, thickness: f64) {
    let along = to - from;
    if let Some(unit) = along.try_normalize().filter(|_| thickness > 0.0) {
        let side = unit.perp() * thickness;
        let bar = Outline::polygon([Vec2::ZERO, along, along + side, side]);
        block.add_glyph(Arc::new(bar), from - side / 2.0, 1.0);
    }
}

fn to_path(commands: &[PathCommand]) -> Path {
    let point = Vec2::new;
    let segments = commands.iter().map(|command| match *command {
        PathCommand::MoveTo { x, y } => Segment::Move(point(x, y)),
        PathCommand::LineTo { x, y } => Segment::Line(point(x, y)),
        PathCommand::QuadTo { x1, y1, x, y } => Segment::Quad(point(x1, y1), point(x, y)),
        PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
            Segment::Cubic(point(x1, y1), point(x2, y2), point(x, y))
        }
        PathCommand::Close => Segment::Close,
    });
    Path { segments: segments.collect() }
}
