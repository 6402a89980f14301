//! A document compiled for its names, and the way between its spans and places in files.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::{Document, Place, QUICK_STEPS, verbatim};
use crate::base::Span;
use crate::import::files::{FileError, Files};
use crate::language::compile::{Definition, IndexedStatement, Symbol, normalized};
use crate::language::eval::{Inspection, inspect, watch};
use crate::language::source::{Source, SourceFile};
use crate::language::value::Value;

/// Help waits for no data file that is larger: a table of this size takes some tens of milliseconds.
const QUICKLY_READ: u64 = 2 << 20;

/// Files, some of whose texts are not as they were saved.
#[derive(Clone)]
pub struct Edited<'a> {
    /// By their normalized paths. The first of a path counts.
    pub texts: Vec<(PathBuf, &'a str)>,
    pub saved: &'a dyn Files,
}

impl Files for Edited<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let wanted = normalized(path);
        match self.texts.iter().find(|edited| edited.0 == wanted) {
            Some((_, text)) => Ok(verbatim(text)),
            None => self.saved.read(path, limit),
        }
    }
}

pub struct SmallData<'a>(pub &'a dyn Files);

impl Files for SmallData<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let is_data = limit == crate::base::limits::DATA_FILE_BYTES;
        self.0.read(path, if is_data { QUICKLY_READ } else { limit })
    }
}

pub struct Analysis<'a> {
    pub scene: Inspection,
    pub files: Edited<'a>,
    source: Source,
}

impl<'a> Document<'a> {
    /// The first scene that includes this document, or else the document itself.
    pub(super) fn analyze(&self) -> Analysis<'a> {
        let includer = self.analyze_neighbors().find(|it| it.includes(self.path));
        includer.unwrap_or_else(|| self.analyze_alone())
    }

    pub(super) fn analyze_alone(&self) -> Analysis<'a> {
        Analysis::new(self.path, self.text, self.edited())
    }

    pub(super) fn analyze_neighbors(&self) -> impl Iterator<Item = Analysis<'a>> {
        self.neighbors.iter().map(|(path, text)| Analysis::new(path, text, self.edited()))
    }

    fn edited(&self) -> Edited<'a> {
        Edited { texts: vec![(normalized(self.path), self.text)], saved: self.files }
    }

    pub(super) fn place(&self, range: Range<usize>) -> Place {
        Place { file: normalized(self.path), range }
    }
}

impl<'a> Analysis<'a> {
    pub fn new(path: &Path, text: &str, files: Edited<'a>) -> Self {
        let source = Source::new(path, verbatim(text));
        Self { scene: inspect(source.clone(), &files), files, source }
    }

    pub fn includes(&self, path: &Path) -> bool {
        self.uses_of(path).any(|file| file.included_at.is_some())
    }

    /// A file that is included twice has two.
    fn uses_of(&self, path: &Path) -> impl Iterator<Item = &SourceFile> {
        let path = normalized(path);
        self.scene.sources.all().iter().filter(move |file| normalized(&file.path) == path)
    }

    /// Where an offset in a file is, in the numbering that spans use.
    pub fn position(&self, path: &Path, offset: usize) -> Option<u32> {
        let file = self.uses_of(path).next()?;
        (offset <= file.text.len()).then(|| file.start + offset as u32)
    }

    pub fn place(&self, span: Span) -> Place {
        let file = self.scene.sources.file(span);
        let start = (span.start - file.start) as usize;
        Place { file: normalized(&file.path), range: start..start + span.len() }
    }

    pub fn text(&self, span: Span) -> &str {
        self.scene.sources.text(span)
    }

    /// The name of the scene's own that the cursor is in, or at the end of.
    pub fn mention_at(&self, path: &Path, offset: usize) -> Option<(Span, Symbol)> {
        let at = self.position(path, offset)?;
        self.scene.index.mentions.iter().copied().find(|&(span, _)| touches(span, at))
    }

    /// The names that the statement at an offset can see, the latest first.
    pub fn names_at(&self, path: &Path, offset: usize) -> Vec<&Definition> {
        let (index, at) = (&self.scene.index, self.position(path, offset));
        let holds = |it: &&IndexedStatement| at.is_some_and(|at| touches(it.span, at));
        // After too many mistakes, the compiler stops short of it.
        let statement = index.statements.iter().rfind(holds).or(index.statements.last());
        let visible = statement.map(|it| index.visible(it)).unwrap_or_default();
        visible.into_iter().chain(self.scene.time.and_then(|it| index.definition(it))).collect()
    }

    /// The values that a name takes where it is written or, if that is in a plot's formula or is
    /// never reached, where it is defined.
    pub fn values(&self, mention: Span, definition: &Definition) -> Vec<Value> {
        let spans = [mention, definition.span];
        let seen = watch(self.source.clone(), &SmallData(&self.files), &spans, QUICK_STEPS);
        let best = spans.into_iter().find(|span| seen.iter().any(|it| it.0 == *span));
        seen.into_iter().filter(|it| Some(it.0) == best).map(|it| it.1).collect()
    }
}

pub fn touches(span: Span, at: u32) -> bool {
    (span.start..=span.end).contains(&at)
}

pub fn range_of(span: Span) -> Range<usize> {
    span.start as usize..span.end as usize
}
