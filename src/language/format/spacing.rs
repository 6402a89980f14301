//! Decides which neighbours on a line have a space between them.

use super::Piece;
use crate::base::calendar;
use crate::language::statements::{StatementSpec, Syntax};
use crate::language::syntax::{Bracket, Operator, TokenKind};

/// What is known of the innermost bracket, or else of the statement.
#[derive(Clone, Copy, Default)]
struct Level {
    is_bracket: bool,
    /// A point of bare numbers, such as `(0,0,1)`, reads as one word.
    is_plain_point: bool,
    /// Whether the product so far has a `%`. That is spaced, and `a % b*c` would look like
    /// `a % (b*c)`.
    has_remainder: bool,
}

/// Whether each piece has a space before it, if it does not start its line.
pub fn spaces(pieces: &[Piece]) -> Vec<bool> {
    let (mut level, mut outer) = (Level::default(), Vec::new());
    let (mut spaces, mut previous_clings) = (Vec::with_capacity(pieces.len()), false);
    for (at, piece) in pieces.iter().enumerate() {
        let (clings_left, clings_right) = match piece.kind {
            TokenKind::Open(Bracket::Block) | TokenKind::Close(Bracket::Block) => (false, false),
            TokenKind::Open(bracket) => (matches!(bracket, Bracket::Call | Bracket::Index), true),
            TokenKind::Close(_) | TokenKind::Semicolon => (true, false),
            TokenKind::Comma => (true, level.is_plain_point),
            TokenKind::Sign => (false, true),
            _ => [is_tight(pieces, at, level); 2].into(),
        };
        let is_spaced = piece.kind == TokenKind::Continuation || !(previous_clings || clings_left);
        spaces.push(is_spaced);
        previous_clings = clings_right;

        let in_product = is_factor_sign(piece) || at > 0 && is_factor_sign(&pieces[at - 1]);
        level.has_remainder &= in_product || !(is_spaced || piece.kind == TokenKind::Dots);
        match piece.kind {
            TokenKind::Operator(Operator::Remainder) => level.has_remainder = true,
            TokenKind::Open(Bracket::Block) | TokenKind::Close(Bracket::Block) => {}
            TokenKind::Open(bracket) => {
                let is_plain_point =
                    bracket == Bracket::Round && are_bare_numbers(&pieces[at + 1..]);
                outer.push(level);
                level = Level { is_bracket: true, is_plain_point, has_remainder: false };
            }
            TokenKind::Close(_) => level = outer.pop().unwrap_or_default(),
            _ => {}
        }
    }
    spaces
}

fn is_factor_sign(piece: &Piece) -> bool {
    use Operator::{Divide, Multiply, Remainder};
    matches!(piece.kind, TokenKind::Operator(Multiply | Divide | Remainder))
}

/// Whether the piece at `at` joins two others with no space on either side.
fn is_tight(pieces: &[Piece], at: usize, level: Level) -> bool {
    let (piece, [.., before], [after, ..]) = (pieces[at], &pieces[..at], &pieces[at + 1..]) else {
        return false;
    };
    let ends_line =
        after.breaks > 0 || matches!(after.kind, TokenKind::Continuation | TokenKind::Comment);
    let is_at_break = piece.breaks > 0 || ends_line;
    match piece.kind {
        TokenKind::Dot => true,
        // `1...5` has one dot too many.
        TokenKind::Dots => {
            !is_at_break && !before.text.ends_with('.') && !after.text.starts_with('.')
        }
        TokenKind::Equals if before.kind == TokenKind::OptionName => {
            !names_a_point(&pieces[..at - 1])
        }
        TokenKind::Equals => level.is_bracket,
        TokenKind::Operator(Operator::Power) => !is_at_break,
        TokenKind::Operator(Operator::Multiply | Operator::Divide) => {
            !is_at_break && !level.has_remainder
        }
        TokenKind::Operator(Operator::Subtract) => {
            [1, 3].iter().any(|back| at.checked_sub(*back).is_some_and(|it| is_date(&pieces[it..])))
        }
        _ => false,
    }
}

/// Whether the name that follows `before` is the `A` of `point A = P`.
fn names_a_point(before: &[Piece]) -> bool {
    let keyword = before.last().filter(|last| last.kind == TokenKind::Command);
    let statement = keyword.and_then(|keyword| StatementSpec::named(keyword.text));
    statement.is_some_and(|it| matches!(it.syntax, Syntax::Point | Syntax::Anchor))
}

/// Whether only numbers with no unit come before the next closing bracket.
fn are_bare_numbers(pieces: &[Piece]) -> bool {
    let is_bare = |piece: &&Piece| match piece.kind {
        TokenKind::Number => piece.text.ends_with(|c: char| c.is_ascii_digit() || c == '.'),
        kind => matches!(kind, TokenKind::Sign | TokenKind::Comma),
    };
    pieces.iter().find(|it| !is_bare(it)).is_some_and(|it| matches!(it.kind, TokenKind::Close(_)))
}

/// The compiler refuses `2024-03-01`, and spaces would quietly make it a subtraction.
fn is_date(pieces: &[Piece]) -> bool {
    let Some(parts @ [year, ..]) = pieces.get(..5) else { return false };
    year.kind == TokenKind::Number
        && year.text.len() == "2024".len()
        && parts[1..].iter().all(|part| part.touches)
        && (parts.iter().map(|part| part.text).collect::<String>().get(.."2024-03-01".len()))
            .is_some_and(|date| calendar::parse(date).is_some())
}
