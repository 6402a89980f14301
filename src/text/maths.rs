//! Sets TeX maths with RaTeX.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ratex_font::{FontId, katex_ttf_glyph_char};
use ratex_layout::{FallbackGlyphMetrics, LayoutOptions};
use ratex_parser::{ParseError, ParseNode, Parser};
use ratex_types::color::Color;
use ratex_types::display_item::{DisplayItem, DisplayList};
use ratex_types::math_style::MathStyle;
use ratex_types::path_command::PathCommand;
use rustc_hash::{FxHashMap, FxHashSet};

use super::fonts::Fonts;
use super::markup::{self, Formula};
use super::restyle::restyle;
use super::{TextBox, phrases, shaping};
use crate::base::Fault;
use crate::base::geometry::{Path, Rect, Segment, Vec2};
use crate::base::wording::alternatives;
use crate::drawing::{Glyph, Outline, Reading};
use crate::scene::{Emphasis, Macro, commands};

/// The most ems that a formula may span, far past any page.
const SPAN_LIMIT: f64 = 1000.0;
/// The width of the strokes in `\cancel` and its like, in ems, as KaTeX has it.
const STROKE_WIDTH: f64 = 0.046;
/// How far the straight bars of a curved stroke stray from it: too little to see beside its width.
const STROKE_TOLERANCE: f64 = STROKE_WIDTH / 8.0;
/// Dashes and their gaps are this many times as long as they are thick.
const DASH_LENGTH: f64 = 4.0;
/// Private-use characters, each of which stands for a phrase or a symbol while TeX lays a formula out.
const PLACEHOLDERS: RangeInclusive<char> = '\u{f0000}'..='\u{ffffd}';
/// KaTeX's private-use character for the stroke of `\not`, and Unicode's combining one.
pub const NEGATION: char = '\u{e020}';
const LONG_SOLIDUS_OVERLAY: u32 = 0x338;
const PRIVATE_USE: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

/// What is set apart from the maths fonts, each under a character that the formula does not have.
pub struct StandIns<'a> {
    pub fonts: Fonts<'a>,
    boxes: FxHashMap<char, TextBox>,
    /// Those for single symbols, by all that decides how one is set.
    pub restyled: FxHashMap<(char, Emphasis, [bool; 3]), char>,
    /// The formula's own characters that the maths fonts may lack.
    foreign: FxHashSet<char>,
    unused: RangeInclusive<char>,
}

impl StandIns<'_> {
    pub fn add(&mut self, set: TextBox) -> Option<char> {
        let stand_in = self.unused.find(|character| !self.foreign.contains(character))?;
        self.boxes.insert(stand_in, set);
        Some(stand_in)
    }

    /// A character that stands for nothing else is set as words are.
    fn set(&self, character: char) -> TextBox {
        let alone = || shaping::set(character.encode_utf8(&mut [0; 4]), self.fonts);
        self.boxes.get(&character).cloned().unwrap_or_else(alone)
    }

    fn replace_phrases(&mut self, formula: &Formula) -> Formula {
        let phrases = phrases::find(&formula.tex).into_iter();
        formula.replacing(phrases.filter_map(|phrase| {
            Some((phrase.range, self.add(shaping::set(&phrase.text, self.fonts))?))
        }))
    }
}

pub fn set(formula: &Formula, macros: &[Macro], fonts: Fonts) -> Result<TextBox, Fault> {
    let bodies: Vec<_> = macros.iter().map(|it| markup::as_formula(&it.body, &it.plain)).collect();
    let characters = bodies.iter().chain([formula]).flat_map(|formula| formula.tex.chars());
    let foreign = characters.filter(|character| !character.is_ascii()).collect();
    let (boxes, restyled) = Default::default();
    let mut stand_ins = StandIns { fonts, boxes, restyled, foreign, unused: PLACEHOLDERS };
    let formula = stand_ins.replace_phrases(formula);
    let mut parser = Parser::new(&formula.tex);
    for (Macro { name, .. }, body) in macros.iter().zip(&bodies) {
        parser.gullet.set_text_macro(name, &stand_ins.replace_phrases(body).tex);
    }
    let whole = formula.source_of(0..formula.tex.len());
    (parser.parse().map_err(|error| mistake(&error, &formula, macros)))
        .and_then(|nodes| lay_out(nodes, formula.display, &mut stand_ins))
        .and_then(|list| draw(&list, &stand_ins))
        .map_err(|fault| fault.at_bytes(whole))
}

fn lay_out(
    mut nodes: Vec<ParseNode>,
    display: bool,
    stand_ins: &mut StandIns,
) -> Result<DisplayList, Fault> {
    restyle(&mut nodes, stand_ins);
    let style = if display { MathStyle::Display } else { MathStyle::Text };
    let options = LayoutOptions { style, ..LayoutOptions::default() };
    let foreign = stand_ins.foreign.iter().chain(stand_ins.boxes.keys()).map(|&letter| {
        let TextBox { width, ink, .. } = stand_ins.set(letter);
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
fn mistake(error: &ParseError, formula: &Formula, macros: &[Macro]) -> Fault {
    let message = error.message.as_str();
    let mut place = error.loc.as_ref().map(|loc| loc.start..loc.end);
    let fault = if let Some(command) = message.strip_prefix("Undefined control sequence: ") {
        // A command that a macro brought in has its place in the macro's own text.
        place = place.filter(|place| formula.tex.get(place.clone()) == Some(command));
        place = place.or_else(|| formula.tex.find(command).map(|at| at..at + command.len()));
        let fault = Fault::new(format!("unknown TeX command `{command}`"));
        match command {
            r"\n" => fault.hint(r"`\n` breaks a line only outside `$…$`"),
            _ => match macros.iter().find(|it| commands(&it.body).any(|name| name == command)) {
                Some(Macro { name, .. }) => fault.hint(format!("it is in the macro `{name}`")),
                None => fault,
            },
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
    // Any other place may be one in a macro's text.
    let is_known = macros.is_empty() || message.starts_with("Undefined");
    let fault = match macros.iter().map(|it| &*it.name) {
        names if !is_known => fault.hint(format!("the cause may be in {}", alternatives(names))),
        _ => fault,
    };
    let place = place
        .filter(|_| is_known)
        .filter(|place| formula.tex.get(place.clone()).is_some_and(|at| !at.is_empty()));
    fault.at_bytes(place.and_then(|place| formula.source_of(place)))
}

fn draw(list: &DisplayList, stand_ins: &StandIns) -> Result<TextBox, Fault> {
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
                let face = stand_ins.fonts.library.maths(font);
                match face.and_then(|face| face.character(letter, at, scale)) {
                    Some(glyph) => set.add_glyph(glyph),
                    None => set.append(at, scale, stand_ins.set(letter)),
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
                set.add_glyph(Glyph::rule(Outline::of_path(&to_path(commands)), at));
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
    read_in_unicode(&mut set.glyphs);
    Ok(set)
}

/// KaTeX's private-use glyphs mean nothing to a reader, but `\not=` is to read as `≠`.
fn read_in_unicode(glyphs: &mut [Glyph]) {
    let mut is_negated = false;
    for glyph in glyphs {
        let Some(text) = glyph.reading.as_mut().map(|reading| &mut reading.text) else { continue };
        let first = text[0];
        if std::mem::replace(&mut is_negated, first == NEGATION) {
            match harfrust::unicode::compose(first.into(), LONG_SOLIDUS_OVERLAY) {
                Some(negated) => text[0] = char::from_u32(negated).unwrap_or(first),
                None => text.extend(char::from_u32(LONG_SOLIDUS_OVERLAY)),
            }
        }
        let is_katex = |reading: &mut Reading| reading.typeface.name.starts_with("KaTeX");
        glyph.reading.take_if(|reading| PRIVATE_USE.contains(&first) && is_katex(reading));
    }
}

fn add_bar(set: &mut TextBox, from: Vec2, to: Vec2, thickness: f64) {
    let along = to - from;
    if let Some(unit) = along.try_normalize().filter(|_| thickness > 0.0) {
        let side = unit.perp() * thickness;
        let bar = Outline::polygon([Vec2::ZERO, along, along + side, side]);
        set.add_glyph(Glyph::rule(bar, from - side / 2.0));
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
