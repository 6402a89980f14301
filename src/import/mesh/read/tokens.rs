//! The words of a text format whose records may or may not keep to a line each.

use std::iter::Peekable;
use std::str::SplitAsciiWhitespace;

use super::lines;
use crate::base::Fault;

pub struct Tokens<'a> {
    later_lines: Box<dyn Iterator<Item = (usize, &'a str)> + 'a>,
    on_line: Peekable<SplitAsciiWhitespace<'a>>,
    /// The number of the line that the words are now taken from.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Self {
        let on_line = "".split_ascii_whitespace().peekable();
        Self { later_lines: Box::new(lines(text)), on_line, line: 1 }
    }

    /// Drops the rest of the current line.
    pub fn end_line(&mut self) {
        self.on_line = "".split_ascii_whitespace().peekable();
    }

    /// Moves to the line that has the next word, if there is one.
    pub fn is_empty(&mut self) -> bool {
        if self.on_line.peek().is_none() {
            let Some((line, text)) = self.later_lines.next() else { return true };
            (self.line, self.on_line) = (line, text.split_ascii_whitespace().peekable());
        }
        false
    }

    /// The words that are left, or if `one_line` only those on the current line.
    pub fn record(&mut self, one_line: bool) -> &mut dyn Iterator<Item = &'a str> {
        if one_line { &mut self.on_line } else { self }
    }

    /// Without line ends to go by, only using up every word shows that the records were in step.
    pub fn expect_end(&mut self) -> Result<(), Fault> {
        if self.is_empty() {
            Ok(())
        } else {
            Err(Fault::new("it has more than its header promises"))
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        if self.is_empty() { None } else { self.on_line.next() }
    }
}

/// Tries each layout in turn. If none reads, the fault is that of the first, the usual one.
pub fn first_that_reads<L: Copy, T>(
    usual: L,
    others: &[L],
    read: impl Fn(L) -> Result<T, Fault>,
) -> Result<T, Fault> {
    read(usual).or_else(|fault| others.iter().find_map(|&layout| read(layout).ok()).ok_or(fault))
}
