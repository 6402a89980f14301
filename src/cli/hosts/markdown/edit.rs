//! Puts each block's reference under it, and keeps every other byte of the page.

use std::ops::Range;

use crate::cli::hosts::fences::{Fence, Scan, is_blank, line_start};

/// `references` has a line for each of the scan's fences.
pub fn with_references(page: &str, scan: &Scan, references: &[String]) -> String {
    let mut edits = Vec::new();
    let mut orphaned = vec![true; scan.references.len()];
    for (fence, reference) in scan.fences.iter().zip(references) {
        let next = scan.references.partition_point(|old| old.start < fence.range.end);
        match scan.references.get(next).filter(|old| belongs_to(page, old, fence)) {
            Some(old) => {
                orphaned[next] = false;
                edits.push((old.clone(), reference.clone()));
            }
            None => edits.push(insertion(page, fence, reference)),
        }
    }
    let orphans = scan.references.iter().zip(orphaned).filter(|(_, orphaned)| *orphaned);
    edits.extend(orphans.map(|(old, _)| (removal(page, old), String::new())));
    edits.sort_by_key(|(range, _)| (range.start, range.end));

    let mut edited = String::with_capacity(page.len());
    let mut done = 0;
    for (range, text) in edits {
        edited.extend([&page[done..range.start.max(done)], &text]);
        done = range.end;
    }
    edited + &page[done..]
}

fn belongs_to(page: &str, reference: &Range<usize>, fence: &Fence) -> bool {
    is_blank(&page[fence.range.end..reference.start])
        && page[line_start(page, reference.start)..reference.start] == fence.margin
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
fn removal(page: &str, reference: &Range<usize>) -> Range<usize> {
    let end_of_line_above = |at: usize| {
        let above = &page[..line_start(page, at)];
        above.strip_suffix("\r\n").or(above.strip_suffix('\n')).map_or(0, str::len)
    };
    let start = end_of_line_above(reference.start);
    let blank_above = start > 0 && is_blank(&page[line_start(page, start)..start]);
    let blank_below = page[reference.end..].lines().nth(1).is_none_or(is_blank);
    (if blank_above && blank_below { end_of_line_above(start) } else { start })..reference.end
}
