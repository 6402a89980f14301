//! The scenes of a Markdown page. Each keeps its place in the page's lines and columns, since all
//! round it is blanked out rather than cut away.

use std::ops::Range;

use scenec::blocks::{Block, Mistake, is_margin};

use super::text::Text;
use crate::cli::hosts::fences::{self, Fence};

/// A block of a page, or all of a scene's own file.
pub struct Part {
    /// Whole lines, between the fences.
    pub range: Range<usize>,
    pub first_line: usize,
    /// Those bytes, with spaces in place of the block's margin and options.
    pub scene: String,
    /// How many lines come before the scene begins.
    pub header_lines: usize,
    /// What each line needs in front of it to stay in the block.
    pub margin: String,
    /// The file that the block draws, and the page's line that names it.
    pub file: Option<(String, usize)>,
    pub mistake: Option<Mistake>,
}

impl Part {
    pub fn whole(text: &Text) -> Self {
        Self {
            range: 0..text.content.len(),
            first_line: 0,
            scene: text.content.clone(),
            header_lines: 0,
            margin: String::new(),
            file: None,
            mistake: None,
        }
    }

    pub fn all_in(page: &Text) -> Vec<Self> {
        fences::scan(&page.content).fences.iter().map(|fence| Self::of(fence, page)).collect()
    }

    fn of(fence: &Fence, page: &Text) -> Self {
        let first_line = page.line_of(fence.range.start) + 1;
        let start = page.line(first_line).start;
        let range = start..fence.pieces.last().map_or(start, |last| last.end.max(start));
        let block = fence.opening().and_then(|opening| Block::parse(&opening.options, &fence.text));
        let header_lines = block.as_ref().map_or(0, |block| block.header_lines);
        let mut scene = String::new();
        let mut pieces = fence.pieces.iter().peekable();
        for (nth, line) in page.content[range.clone()].split_inclusive('\n').enumerate() {
            let at = start + scene.len();
            while pieces.next_if(|piece| piece.end <= at).is_some() {}
            let text = line.trim_end_matches(['\r', '\n']);
            let is_option = nth < header_lines
                || (block.is_err() && text.trim_start_matches(is_margin).starts_with(':'));
            let margin = pieces.peek().map_or(0, |piece| piece.start.saturating_sub(at));
            let blanked = if is_option { text.len() } else { text.floor_char_boundary(margin) };
            scene.extend([&" ".repeat(blanked), &line[blanked..]]);
        }
        let file = block.as_ref().ok().and_then(|block| block.file.clone());
        let file = file.map(|(name, line)| (name, first_line.saturating_add_signed(line)));
        let (margin, mistake) = (fence.margin.clone(), block.err());
        Self { range, first_line, scene, header_lines, margin, file, mistake }
    }

    pub fn holds(&self, offset: usize, document: &Text) -> bool {
        self.range.contains(&offset) || [self.range.end, document.content.len()] == [offset; 2]
    }

    /// The scene with every byte at its offset in the page.
    pub fn at_offsets(&self) -> String {
        " ".repeat(self.range.start) + &self.scene
    }

    /// What to check: the scene with every line at its number in the page. Unlike its offsets,
    /// those stay as they are while a line above is typed.
    pub fn at_lines(&self) -> Option<String> {
        match &self.file {
            _ if self.mistake.is_some() => None,
            // Only Sphinx knows where such a name starts from.
            Some((name, _)) if name.starts_with('/') => None,
            Some((name, line)) => Some(format!("{}include \"{name}\"", "\n".repeat(*line))),
            None => Some("\n".repeat(self.first_line) + &self.scene),
        }
    }

    /// The edit that formats the scene, unless it has mistakes or needs none.
    pub fn formatted(&self, page: &Text) -> Option<(Range<usize>, String)> {
        let start = page.line(self.first_line + self.header_lines).start.min(self.range.end);
        let scene =
            self.scene.get(start - self.range.start..).filter(|_| self.mistake.is_none())?;
        let with_margin = |line: &str| match line.trim() {
            "" => [self.margin.trim_end(), line].concat(),
            _ => [&self.margin, line].concat(),
        };
        let new: String =
            scenec::format(scene).ok()?.split_inclusive('\n').map(with_margin).collect();
        (new != page.content[start..self.range.end]).then_some((start..self.range.end, new))
    }
}

/// The name of the block option that a line starts with, as far as it is typed.
pub fn option_name(page: &Text, line: usize) -> Option<Range<usize>> {
    let line = page.line(line);
    let rest = page.content[line.clone()].trim_start_matches(is_margin).strip_prefix(':')?;
    let start = line.end - rest.len();
    Some(start..start + rest.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(rest.len()))
}
