//! Sets TeX maths with RaTeX.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::{FallbackGlyphMetrics, LayoutOptions};
use ratex_parser::{ParseError, Parser};
use ratex_types::color::Color;
use ratex_types::display_item::{DisplayItem, DisplayList};
use ratex_types::math_style::MathStyle;
use ratex_types::path_command::PathCommand;
use rustc_hash::FxHashMap;

use super::fonts::Fonts;
use super::markup::Formula;
use super::outline::Outline;
use super::{TextBox, phrases, shaping};
use crate::base::Fault;
use crate::base::geometry::{Path, Rect, Segment, Vec2};

/// The most ems that a formula may span, far past any page.
const SPAN_LIMIT: f64 = 1000.0;
/// The width of the strokes in `\cancel` and its like, in ems, as KaTeX has it.
const STROKE_WIDTH: f64 = 0.046;
/// How far the straight bars of a curved stroke stray from it: too little to see beside its width.
const STROKE_TOLERANCE: f64 = STROKE_WIDTH / 8.0;
/// Dashes and their gaps are this many times as long as they are thick.
const DASH_LENGTH: f64 = 4.0;
/// Private-use characters, each of which stands for a shaped phrase while TeX lays a formula out.
const PLACEHOLDERS: RangeInclusive<char> = '\u{f0000}'..='\u{ffffd}';

/// What the maths fonts lack, set as words are.
struct Fallback<'a> {
    fonts: &'a Fonts,
    phrases: FxHashMap<char, TextBox>,
}

impl Fallback<'_> {
    fn set(&self, character: char) -> TextBox {
        let alone = || shaping::set(character.encode_utf8(&mut [0; 4]), self.fonts);
        self.phrases.get(&character).cloned().unwrap_or_else(alone)
    }
}

pub fn set(formula: &Formula, fonts: &Fonts) -> Result<TextBox, Fault> {
    let unused = PLACEHOLDERS.filter(|&placeholder| !formula.tex.contains(placeholder));
    let phrases: Vec<_> = phrases::find(&formula.tex).into_iter().zip(unused).collect();
    let formula = formula.replacing(phrases.iter().map(|(phrase, by)| (phrase.range.clone(), *by)));
    let phrases = phrases.iter().map(|(phrase, by)| (*by, shaping::set(&phrase.text, fonts)));
    let fallback = Fallback { fonts, phrases: phrases.collect() };

    let whole = formula.source_of(0..formula.tex.len());
    (lay_out(&formula, &fallback).and_then(|list| draw(&list, &fallback)))
        .map_err(|fault| fault.at_bytes(whole))
}

fn lay_out(formula: &Formula, fallback: &Fallback) -> Result<DisplayList, Fault> {
    let nodes = Parser::new(&formula.tex).parse().map_err(|error| mistake(&error, formula))?;
    let style = if formula.display { MathStyle::Display } else { MathStyle::Text };
    let options = LayoutOptions { style, ..LayoutOptions::default() };
    let foreign = formula.tex.chars().filter(|letter| !letter.is_ascii()).map(|letter| {
        let TextBox { width, ink, .. } = fallback.set(letter);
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

fn draw(list: &DisplayList, fallback: &Fallback) -> Result<TextBox, Fault> {
    let mut set = TextBox { width: list.width, ..TextBox::default() };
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
                let face = fallback.fonts.maths(font);
                match face.and_then(|face| Some(face.outline(face.glyph(letter)?))) {
                    Some(outline) => set.add_glyph(outline, at, scale),
                    None => set.append(at, scale, fallback.set(letter)),
                }
            }
            DisplayItem::Line { width, thickness, dashed, .. } => {
                let dashes = if dashed { width / (2.0 * DASH_LENGTH * thickness) } else { 0.0 };
                let gaps = dashes.min(SPAN_LIMIT) as u32;
                let length = width / f64::from(2 * gaps + 1);
                for dash in 0..=gaps {
                    let start = at + Vec2::X * length * f64::from(2 * dash);
                    add_bar(&mut set, start, start + Vec2::X * length, thickness);
                }
            }
            DisplayItem::Rect { width, height, .. } => {
                let start = at + Vec2::Y * height / 2.0;
                add_bar(&mut set, start, start + Vec2::X * width, height);
            }
            DisplayItem::Path { ref commands, fill: true, .. } => {
                set.add_glyph(Arc::new(Outline::of_path(&to_path(commands))), at, 1.0);
            }
            DisplayItem::Path { ref commands, fill: false, .. } => {
                to_path(commands).flatten(STROKE_TOLERANCE, |points, _| {
                    for ends in points.windows(2) {
                        add_bar(&mut set, at + ends[0], at + ends[1], STROKE_WIDTH);
                    }
                });
            }
        }
        super::check_segments(set.segments)?;
    }
    if !set.ink.is_empty() {
        let Rect { min, max } = set.ink;
        check_span([min.x, min.y, max.x, max.y])?;
    }
    Ok(set)
}

fn add_bar(set: &mut TextBox, from: Vec2, to: Vec2, thickness: f64) {
    let along = to - from;
    if let Some(unit) = along.try_normalize().filter(|_| thickness > 0.0) {
        let side = unit.perp() * thickness;
        let bar = Outline::polygon([Vec2::ZERO, along, along + side, side]);
        set.add_glyph(Arc::new(bar), from - side / 2.0, 1.0);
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
