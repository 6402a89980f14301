//! Divides a line into runs that a shaper can take: each of one face, script and direction.

use std::ops::Range;
use std::sync::Arc;

use harfrust::Script;
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::face::Face;
use super::fonts::Fonts;

/// Stands in a line's text for a formula, which the bidirectional algorithm then moves as a whole.
pub const OBJECT_REPLACEMENT: char = '\u{fffc}';

pub struct Run {
    /// Bytes of the line.
    pub range: Range<usize>,
    /// `None` if no font has these characters.
    pub face: Option<Arc<Face>>,
    pub right_to_left: bool,
    script: Option<Script>,
}

/// The runs from left to right. The line's first letter gives its direction, and each
/// `OBJECT_REPLACEMENT` is a run of its own.
pub fn in_visual_order(line: &str, fonts: Fonts) -> Vec<Run> {
    if line.is_empty() {
        return Vec::new();
    }
    let (levels, level_runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let mut runs = Vec::new();
    for range in level_runs {
        let (first, right_to_left) = (runs.len(), levels[range.start].is_rtl());
        runs.extend(itemize(line, range, right_to_left, fonts));
        if right_to_left {
            runs[first..].reverse();
        }
    }
    runs
}

/// `None` for digits, punctuation and marks, which belong to the script round them.
pub fn script_of(character: char) -> Option<Script> {
    Some(harfrust::unicode::script(character.into()))
        .filter(|script| ![Script::COMMON, Script::INHERITED, Script::UNKNOWN].contains(script))
}

/// Splits text of one direction by face and script, in the order written.
fn itemize(line: &str, within: Range<usize>, right_to_left: bool, fonts: Fonts) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (range, face) in choose_faces(line, within, fonts) {
        let script = line[range.clone()].chars().find_map(script_of);
        let continues = |run: &Run| {
            run.face.as_ref().map(Arc::as_ptr) == face.as_ref().map(Arc::as_ptr)
                && run.script.zip(script).is_none_or(|(old, new)| old == new)
                && [&run.range, &range].iter().all(|at| !is_object(&line[at.start..]))
        };
        match runs.last_mut() {
            Some(run) if continues(run) => {
                (run.range.end, run.script) = (range.end, run.script.or(script));
            }
            _ => runs.push(Run { range, face, right_to_left, script }),
        }
    }
    runs
}

fn is_object(text: &str) -> bool {
    text.starts_with(OBJECT_REPLACEMENT)
}

type Choice = (Range<usize>, Option<Arc<Face>>);

/// A face for each grapheme cluster, so that a letter keeps its marks and an emoji its parts.
fn choose_faces(line: &str, within: Range<usize>, fonts: Fonts) -> Vec<Choice> {
    let mut choices: Vec<Choice> = Vec::new();
    // A mark after a formula is no part of it.
    let parts = line[within.clone()].split_inclusive(OBJECT_REPLACEMENT);
    let parts = parts.flat_map(|part| {
        let (words, object) = part.split_at(part.find(OBJECT_REPLACEMENT).unwrap_or(part.len()));
        words.graphemes(true).chain([object]).filter(|cluster| !cluster.is_empty())
    });
    let mut end = within.start;
    for cluster in parts {
        let start = end;
        end += cluster.len();
        let follows_unset = choices.last().is_some_and(|(_, face)| face.is_none());
        if is_object(cluster)
            || cluster == " " && follows_unset && is_between_unset(line, start, within.end, fonts)
        {
            choices.push((start..end, None));
        } else {
            choices.extend(first_to_have(cluster, start, fonts));
        }
    }
    choices
}

/// Whether the space at `at` parts two words that the viewer will draw, and so can space itself.
fn is_between_unset(line: &str, at: usize, end: usize, fonts: Fonts) -> bool {
    let next = line[at + 1..end].graphemes(true).next();
    !line[..at].ends_with(OBJECT_REPLACEMENT)
        && next.is_some_and(|next| !is_object(next) && fonts.having(next).is_none())
}

/// A cluster that no one face has is put together from several, or else left whole to the viewer.
fn first_to_have(cluster: &str, start: usize, fonts: Fonts) -> Vec<Choice> {
    let whole = start..start + cluster.len();
    if let Some(face) = fonts.having(cluster) {
        return vec![(whole, Some(face))];
    }
    let choose = |(at, character): (usize, char)| {
        let end = at + character.len_utf8();
        Some((start + at..start + end, Some(fonts.having(&cluster[at..end])?)))
    };
    let parts = cluster.char_indices().map(choose).collect::<Option<_>>();
    parts.unwrap_or_else(|| vec![(whole, None)])
}
