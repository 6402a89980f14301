//! Puts each block's reference under it, and keeps every other byte of the page.

use std::collections::BTreeSet;
use std::ops::Range;

use scenec::blocks::is_blank;

use crate::cli::hosts::fences::{Fence, Scan, line_start};

/// `references` has a line for each of the scan's fences.
pub fn with_references(page: &str, scan: &Scan, references: &[String]) -> String {
    let mut edits = Vec::new();
    let mut orphans: BTreeSet<_> = scan.references.iter().map(|old| (old.start, old.end)).collect();
    for (fence, reference) in scan.fences.iter().zip(references) {
        edits.push(match reference_under(page, scan, fence) {
            Some(old) => {
                orphans.remove(&(old.start, old.end));
                (old.clone(), reference.clone())
            }
            None => insertion(page, fence, reference),
        });
    }
    edits
        .extend(orphans.into_iter().map(|(start, end)| (removal(page, start..end), String::new())));
    edits.sort_by_key(|(range, _)| (range.start, range.end));

    let mut edited = String::with_capacity(page.len());
    let mut done = 0;
    for (range, text) in edits {
        edited.extend([&page[done..range.start.max(done)], &text]);
        done = range.end;
    }
    edited + &page[done..]
}

/// The reference on the first line of text after the block, in the same list or quote.
pub fn reference_under<'a>(page: &str, scan: &'a Scan, fence: &Fence) -> Option<&'a Range<usize>> {
    let next = scan.references.partition_point(|old| old.start < fence.range.end);
    scan.references.get(next).filter(|reference| {
        let line = line_start(page, reference.start).max(fence.range.end);
        let typed = page[line..reference.start].strip_prefix(&fence.margin);
        is_blank(&page[fence.range.end..line])
            && typed.is_some_and(|typed| !typed.starts_with([' ', '\t', '>']))
    })
}

/// The reference as a paragraph of its own, at the end of the closing fence's line.
fn insertion(page: &str, fence: &Fence, reference: &str) -> (Range<usize>, String) {
    let crlf = page[fence.range.clone()].contains("\r\n");
    let newline = if crlf { "\r\n" } else { "\n" };
    let mut following = page[fence.range.end..].lines();
    let at = fence.range.end + following.next().map_or(0, str::len);
    let blank = format!("{newline}{}", fence.margin.trim_end());
    let after = if following.next().is_none_or(is_blank) { "" } else { &blank };
    (at..at, format!("{blank}{newline}{}{reference}{after}", fence.margin))
}

/// A reference's line, with the blank line that came with it unless the text after needs that.
/// A line that the author has typed on loses only the reference.
fn removal(page: &str, reference: Range<usize>) -> Range<usize> {
    let before = &page[line_start(page, reference.start)..reference.start];
    let after = page[reference.end..].lines().next().unwrap_or("");
    if !is_blank(before) || !after.trim().is_empty() {
        return reference.start..reference.end + after.len() - after.trim_start().len();
    }
    let end_of_line_above = |at: usize| {
        let above = &page[..line_start(page, at)];
        above.strip_suffix("\r\n").or(above.strip_suffix('\n')).map_or(0, str::len)
    };
    let start = end_of_line_above(reference.start);
    let blank_above = start > 0 && is_blank(&page[line_start(page, start)..start]);
    let blank_below = page[reference.end..].lines().nth(1).is_none_or(is_blank);
    (if blank_above && blank_below { end_of_line_above(start) } else { start })..reference.end
}
