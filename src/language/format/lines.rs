//! Puts pieces on lines, indents those, and lines up the comments that end them.

use unicode_width::UnicodeWidthStr;

use super::Piece;
use super::spacing::spaces;
use crate::language::syntax::{Bracket, TokenKind};

const INDENT: &str = "  ";

/// The least space between code and its comment.
const COMMENT_GAP: usize = 2;

/// Longer code keeps its comment to itself, or it would push those of its neighbours off the page.
const WIDEST_ALIGNED: usize = 60;

#[derive(Default)]
struct Line<'a> {
    follows_blank: bool,
    level: usize,
    code: String,
    comment: Option<&'a str>,
}

impl Line<'_> {
    /// Where its comment could start, if that is one to line up with others.
    fn comment_column(&self) -> Option<usize> {
        let width = self.comment.map(|_| self.code.width())?;
        (1..=WIDEST_ALIGNED).contains(&width).then_some(width + COMMENT_GAP)
    }
}

pub fn write(pieces: &[Piece], line_end: &str, out: &mut String) {
    let lines = lines(pieces);
    let align = |above: &Line, below: &Line| {
        let both = above.comment_column().and(below.comment_column());
        both.is_some() && above.level == below.level && !below.follows_blank
    };
    for run in lines.chunk_by(align) {
        let column = run.iter().filter_map(Line::comment_column).max();
        for Line { follows_blank, level, code, comment } in run {
            out.extend(follows_blank.then_some(line_end));
            out.extend(std::iter::repeat_n(INDENT, *level).chain([&**code]));
            if let Some(comment) = comment {
                let least = if code.is_empty() { 0 } else { COMMENT_GAP };
                let gap = column.map_or(least, |column| column - code.width());
                out.extend(std::iter::repeat_n(" ", gap).chain([*comment]));
            }
            out.push_str(line_end);
        }
    }
}

fn lines<'a>(pieces: &[Piece<'a>]) -> Vec<Line<'a>> {
    let (mut spaces, mut nesting) = (spaces(pieces).into_iter(), Nesting::default());
    let mut lines: Vec<Line> = Vec::new();
    let mut follows_opening = true;
    for row in pieces.chunk_by(|_, next| next.breaks == 0) {
        let closers = row.iter().take_while(|it| matches!(it.kind, TokenKind::Close(_))).count();
        let level = nesting.start_line(row[0], closers);
        // A comment belongs with what it stands above, and a continued `else` is set further in.
        if is_else(row[0]) {
            let comments = lines.iter_mut().rev().take_while(|line| line.code.is_empty());
            comments.for_each(|line| line.level = level);
        }
        let follows_blank = row[0].breaks > 1 && !follows_opening && closers == 0;
        let mut line = Line { follows_blank, level, ..Line::default() };
        for (piece, is_spaced) in row.iter().zip(&mut spaces) {
            nesting.pass(*piece);
            if piece.kind == TokenKind::Comment {
                line.comment = Some(piece.text);
                continue;
            }
            line.code.extend((is_spaced && !line.code.is_empty()).then_some(' '));
            line.code.push_str(piece.text);
        }
        let last = row.iter().rfind(|piece| piece.kind != TokenKind::Comment);
        follows_opening = last.is_some_and(|last| matches!(last.kind, TokenKind::Open(_)));
        lines.push(line);
    }
    lines
}

fn is_else(piece: Piece) -> bool {
    piece.kind == TokenKind::Keyword && piece.text.eq_ignore_ascii_case("else")
}

/// Follows brackets and statements. Levels count indents.
///
/// However many brackets a line opens, what they hold is one level further in.
#[derive(Default)]
struct Nesting {
    /// Each with the level of its closing bracket, should that start a line.
    open: Vec<(Bracket, usize)>,
    /// The level that the current line has come back to.
    line: usize,
    /// Of the line on which the current statement starts, unless none is under way.
    statement: Option<usize>,
    /// That of the statement before, which an `else` resumes.
    earlier_statement: usize,
    /// The latest piece, but for comments.
    previous: Option<TokenKind>,
    /// Whether the current line has a `\`.
    is_continued: bool,
}

impl Nesting {
    /// The level of a line, which starts with this many closing brackets.
    fn start_line(&mut self, first: Piece, closers: usize) -> usize {
        let is_continued = std::mem::take(&mut self.is_continued) && first.breaks == 1;
        let in_brackets = self.open.last().is_some_and(|open| open.0 != Bracket::Block);
        if !in_brackets && is_else(first) {
            self.statement.get_or_insert(self.earlier_statement);
        } else if !in_brackets && !is_continued {
            self.end_statement();
        }
        let inside = self.open.last().map_or(0, |(_, level)| level + 1);
        let follows_block = self.previous == Some(TokenKind::Close(Bracket::Block));
        self.line = match self.statement {
            _ if closers > 0 => self.open[self.open.len() - closers].1,
            Some(level) if !in_brackets => level + usize::from(!follows_block),
            _ => inside,
        };
        self.line
    }

    fn end_statement(&mut self) {
        self.earlier_statement = self.statement.take().unwrap_or(self.earlier_statement);
    }

    fn pass(&mut self, piece: Piece) {
        match piece.kind {
            TokenKind::Comment => return,
            TokenKind::Continuation => return self.is_continued = true,
            TokenKind::Semicolon => self.end_statement(),
            TokenKind::Open(Bracket::Block) => {
                self.line = self.statement.take().unwrap_or(self.line);
                self.open.push((Bracket::Block, self.line));
            }
            TokenKind::Open(bracket) => self.open.push((bracket, self.line)),
            TokenKind::Close(bracket) => {
                let level = self.open.pop().map_or(0, |open| open.1);
                self.line = self.line.min(level);
                if bracket == Bracket::Block {
                    self.statement = Some(level);
                }
            }
            _ => _ = self.statement.get_or_insert(self.line),
        }
        self.previous = Some(piece.kind);
    }
}
