//! Sets a formula's letters in sans, bold or italic.
//!
//! RaTeX knows the sizes of KaTeX's glyphs only, but takes ours for the characters that those lack.
//! So each symbol that changes face gives way to a private-use character that stands in for it.

use ratex_font::{FontId, SymbolFont, get_char_metrics, get_symbol};
use ratex_parser::parse_node::{ArrayTag, ProofBranch};
use ratex_parser::{Mode, ParseNode};

use super::TextBox;
use super::maths::{NEGATION, StandIns};
use crate::base::geometry::Vec2;
use crate::scene::{Emphasis, Family};

/// The symbols, besides letters and digits, that the sans font supplies. Fences that grow, arrows
/// and the like stay KaTeX's.
const SANS_SYMBOLS: &str = "!\"#$%&'()*,-./:;?@[]{}–—‘’“”°∂ℓ";
/// The same for those that belong on the axis of a formula, where a fraction has its bar.
const SANS_OPERATORS: &str = "+−=<>×÷±≤≥≈≡";
/// How far the sans font draws them above that axis, in ems.
const OPERATOR_DROP: f64 = 0.08;

/// What the commands round a symbol ask for.
#[derive(Clone, Copy)]
struct Alphabet {
    /// The label's own.
    emphasis: Emphasis,
    /// Whether letters lean, where a command has settled it.
    italic: Option<bool>,
    /// Under `\mathbb` and its like, whose letters mean something else in any other face.
    is_special: bool,
    /// A subscript tucks in under a leaning letter.
    is_over_subscript: bool,
}

pub fn restyle(nodes: &mut [ParseNode], stand_ins: &mut StandIns) {
    let emphasis = stand_ins.fonts.emphasis;
    if stand_ins.fonts.library.family() == Family::Sans || emphasis != Emphasis::default() {
        let mut restyler = Restyler { stand_ins, is_negated: false };
        let alphabet =
            Alphabet { emphasis, italic: None, is_special: false, is_over_subscript: false };
        nodes.iter_mut().for_each(|node| restyler.visit(node, alphabet));
    }
}

impl Alphabet {
    fn under(mut self, command: &str) -> Self {
        let command = command.trim_start_matches('\\');
        self.is_special = false;
        match command.trim_start_matches("math").trim_start_matches("text") {
            "bf" if command == "textbf" => self.emphasis.bold = true,
            "bf" => (self.emphasis.bold, self.italic) = (true, Some(false)),
            "boldsymbol" => (self.emphasis.bold, self.italic) = (true, None),
            "it" | "sl" | "emph" => self.italic = Some(true),
            "rm" | "sf" | "up" | "normal" => self.italic = Some(false),
            "md" => self.emphasis.bold = false,
            "tt" | "cal" | "frak" | "scr" | "bb" => self.is_special = true,
            _ => {}
        }
        self
    }

    fn emphasis_of(self, character: char, mode: Mode) -> Emphasis {
        // By TeX's custom, Greek capitals are upright.
        let is_variable = character.is_ascii_alphabetic()
            || matches!(character, 'α'..='ω' | 'ϑ' | 'ϕ' | 'ϖ' | 'ϱ' | 'ϵ' | '∂' | 'ℓ');
        let italic = match mode {
            Mode::Text => self.italic.unwrap_or(self.emphasis.italic),
            Mode::Math => self.italic.map_or(is_variable, |on| on && character.is_alphanumeric()),
        };
        Emphasis { italic, ..self.emphasis }
    }
}

struct Restyler<'s, 'a> {
    stand_ins: &'s mut StandIns<'a>,
    /// The last symbol was the stroke of `\not`, which lies across the next.
    is_negated: bool,
}

impl Restyler<'_, '_> {
    fn visit(&mut self, node: &mut ParseNode, mut alphabet: Alphabet) {
        use ParseNode::*;
        match node {
            Atom { text, mode, .. } | MathOrd { text, mode, .. } | TextOrd { text, mode, .. } => {
                if let Some(stand_in) = self.stand_in(text, *mode, alphabet) {
                    *text = stand_in.into();
                }
            }
            Font { font, .. } | Text { font: Some(font), .. } => alphabet = alphabet.under(font),
            // RaTeX sets the names of operators with no regard for stand-ins, unless in a group.
            Op {
                symbol: false, name: Some(name), body: body @ None, suppress_base_shift, ..
            } => {
                let letter =
                    |text: char| TextOrd { mode: Mode::Text, text: text.into(), loc: None };
                *body = Some(name.trim_start_matches('\\').chars().map(letter).collect());
                (*suppress_base_shift, alphabet.italic) = (Some(true), Some(false));
            }
            OperatorName { body, mode, .. } => {
                let (mode, inner) = (*mode, std::mem::take(body));
                let group = Box::new(OrdGroup { mode, body: inner, semisimple: None, loc: None });
                *body = vec![Font { mode, font: "mathrm".into(), body: group, loc: None }];
            }
            // The stroke of `\notin` is placed for KaTeX's own solidus.
            Lap { body, .. } if matches!(&**body, OrdGroup { body, .. } if body.first().and_then(ParseNode::symbol_text) == Some("/")) =>
            {
                return;
            }
            SupSub { base: Some(base), sup: None, sub: Some(sub), .. } if base.is_symbol_node() => {
                self.visit(base, Alphabet { is_over_subscript: true, ..alphabet });
                return self.visit(sub, alphabet);
            }
            _ => {}
        }
        children(node).into_iter().for_each(|child| self.visit(child, alphabet));
    }

    fn stand_in(&mut self, text: &str, mode: Mode, alphabet: Alphabet) -> Option<char> {
        let table =
            if mode == Mode::Math { ratex_font::Mode::Math } else { ratex_font::Mode::Text };
        let symbol = get_symbol(text, table);
        let character = symbol.as_ref().and_then(|it| it.codepoint).or(text.parse().ok())?;
        let is_negated = std::mem::replace(&mut self.is_negated, character == NEGATION);
        if alphabet.is_special && character.is_ascii_alphanumeric()
            || symbol.is_some_and(|it| it.font == SymbolFont::Ams)
            || character == NEGATION
        {
            return None;
        }
        let emphasis = alphabet.emphasis_of(character, mode);
        let is_corrected = mode == Mode::Math && emphasis.italic && !alphabet.is_over_subscript;
        let key = (character, emphasis, [mode == Mode::Math, is_corrected, is_negated]);
        if let Some(&known) = self.stand_ins.restyled.get(&key) {
            return Some(known);
        }
        let mut set = self.set(character, emphasis, mode)?;
        if is_corrected {
            // TeX's italic correction.
            set.width = set.width.max(set.ink.max.x);
        }
        if let Some(usual) = get_char_metrics(FontId::MainRegular, character.into())
            && is_negated
        {
            let mut centered = TextBox { width: usual.width, ..TextBox::default() };
            centered.append(Vec2::X * (usual.width - set.width) / 2.0, 1.0, set);
            set = centered;
        }
        let stand_in = self.stand_ins.add(set)?;
        self.stand_ins.restyled.insert(key, stand_in);
        Some(stand_in)
    }

    fn set(&self, character: char, emphasis: Emphasis, mode: Mode) -> Option<TextBox> {
        let library = self.stand_ins.fonts.library;
        let is_operator = SANS_OPERATORS.contains(character);
        if library.family() == Family::Sans
            && (character.is_alphanumeric() || is_operator || SANS_SYMBOLS.contains(character))
        {
            let drop = if is_operator && mode == Mode::Math { OPERATOR_DROP } else { 0.0 };
            let set = TextBox::of_character(&library.built_in(emphasis), character, Vec2::Y * drop);
            if set.is_some() {
                return set;
            }
        }
        let is_variable = mode == Mode::Math && character.is_alphabetic();
        let names: &[_] = match (emphasis.bold, emphasis.italic) {
            (true, true) if is_variable => &["Math-BoldItalic", "Main-Bold"],
            (true, true) => &["Main-BoldItalic", "Main-Bold"],
            (true, false) => &["Main-Bold"],
            (false, true) if mode == Mode::Text => &["Main-Italic"],
            (false, _) => &[],
        };
        let mut faces = names.iter().filter_map(|name| library.maths(name));
        faces.find_map(|face| TextBox::of_character(&face, character, Vec2::ZERO))
    }
}

/// The nodes within this one that are shown, in reading order.
fn children(node: &mut ParseNode) -> Vec<&mut ParseNode> {
    use ParseNode::*;
    fn present<const N: usize>(parts: [&mut Option<Box<ParseNode>>; N]) -> Vec<&mut ParseNode> {
        parts.into_iter().filter_map(Option::as_deref_mut).collect()
    }
    match node {
        OrdGroup { body, .. }
        | Op { body: Some(body), .. }
        | OperatorName { body, .. }
        | Text { body, .. }
        | Color { body, .. }
        | Styling { body, .. }
        | Sizing { body, .. }
        | LeftRight { body, .. }
        | Phantom { body, .. }
        | MClass { body, .. }
        | Href { body, .. }
        | HBox { body, .. }
        | Pmb { body, .. }
        | Html { body, .. }
        | HtmlMathMl { html: body, .. } => body.iter_mut().collect(),
        Accent { base: body, .. }
        | AccentUnder { base: body, .. }
        | HorizBrace { base: body, .. }
        | Font { body, .. }
        | Overline { body, .. }
        | Underline { body, .. }
        | VPhantom { body, .. }
        | Smash { body, .. }
        | Enclose { body, .. }
        | Lap { body, .. }
        | RaiseBox { body, .. }
        | VCenter { body, .. }
        | CdLabel { label: body, .. }
        | CdLabelParent { fragment: body, .. } => vec![body],
        Sqrt { body, index: other, .. } | XArrow { body, below: other, .. } => {
            [&mut **body].into_iter().chain(other.as_deref_mut()).collect()
        }
        GenFrac { numer, denom, .. } => vec![numer, denom],
        SupSub { base, sup, sub, .. } => present([base, sup, sub]),
        CdArrow { label_above, label_below, .. } => present([label_above, label_below]),
        Tag { body, tag, .. } => body.iter_mut().chain(tag).collect(),
        MathChoice { display, text, script, scriptscript, .. } => {
            [display, text, script, scriptscript].into_iter().flatten().collect()
        }
        Array { body, tags, .. } => {
            let tags = tags.iter_mut().flatten().filter_map(|tag| match tag {
                ArrayTag::Explicit(nodes) => Some(nodes),
                ArrayTag::Auto(_) => None,
            });
            body.iter_mut().chain(tags).flatten().collect()
        }
        ProofTree { tree, .. } => proof_nodes(tree),
        _ => Vec::new(),
    }
}

fn proof_nodes(branch: &mut ProofBranch) -> Vec<&mut ParseNode> {
    let labels = branch.left_label.iter_mut().chain(&mut branch.right_label).flatten();
    let premises = branch.premises.iter_mut().flat_map(proof_nodes);
    premises.chain(labels).chain(&mut branch.conclusion).collect()
}
