//! Leaves out the commas and semicolons that separate nothing.

use super::Piece;
use crate::language::syntax::{Bracket, TokenKind, hex_color};

pub fn without_spare_separators(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let mut kept = 0;
    for at in 0..pieces.len() {
        let piece = pieces[at];
        if !is_spare(&pieces[..kept], piece, pieces.get(at + 1)) {
            pieces[kept] = piece;
            kept += 1;
        } else if let Some(next) = pieces.get_mut(at + 1) {
            (next.breaks, next.touches) = (next.breaks.max(piece.breaks), false);
        }
    }
    pieces.truncate(kept);
    pieces
}

fn is_spare(before: &[Piece], piece: Piece, next: Option<&Piece>) -> bool {
    let beside = next.filter(|next| next.breaks == 0);
    match piece.kind {
        // One that ends its line makes it easy to add an item.
        TokenKind::Comma => beside.is_some_and(|next| matches!(next.kind, TokenKind::Close(_))),
        TokenKind::Semicolon => {
            let last = before.iter().rev().take(2).find(|it| it.kind != TokenKind::Comment);
            match (last.map(|last| last.kind), beside.map(|next| next.kind)) {
                (Some(TokenKind::Continuation), _) => false,
                // Without it, a comment such as `#bad` would be a colour.
                (_, Some(TokenKind::Comment)) => {
                    beside.is_some_and(|comment| hex_color(comment.text).is_none())
                }
                (None | Some(TokenKind::Open(Bracket::Block) | TokenKind::Semicolon), _) => true,
                (_, None | Some(TokenKind::Semicolon | TokenKind::Close(_))) => true,
                _ => piece.breaks > 0,
            }
        }
        _ => false,
    }
}
