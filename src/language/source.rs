//! A scene's text and where it came from.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::{Fault, Span, limits};
use crate::import::data::Data;
use crate::import::files::{FileError, read_file, read_within};
use crate::import::text::Decoded;

/// A scene to compile.
#[derive(Clone, Debug)]
pub struct Source {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Vec<u8>,
    pub(crate) lines_before: usize,
    pub(crate) columns_before: usize,
    pub(crate) data: Vec<(String, Arc<Data>)>,
    pub(crate) preamble: Option<String>,
}

impl Source {
    /// Diagnostics name `path`, and files that the scene names are sought beside it.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<Vec<u8>>) -> Self {
        let (path, bytes) = (path.into(), text.into());
        Self { path, bytes, lines_before: 0, columns_before: 0, data: Vec::new(), preamble: None }
    }

    /// Reads the scene at `path`. One past the size limit is refused unread.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Ok(Self::new(path, read_file(path, limits::SCENE_BYTES)?))
    }

    /// Reads a scene to be known as `path` from a stream, and stops at the size limit.
    pub fn from_reader(path: &Path, reader: impl Read) -> Result<Self, FileError> {
        Ok(Self::new(path, read_within(reader, 0, limits::SCENE_BYTES)?))
    }

    /// The scene as it was read, in its own encoding.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Gives the scene a name, as a `let` above its first line would.
    pub fn with_data(mut self, name: impl Into<String>, data: impl Into<Arc<Data>>) -> Self {
        self.data.push((name.into(), data.into()));
        self
    }

    /// Runs these statements before the scene's own, such as a `set` for a whole document.
    /// Diagnostics call them `<preamble>`.
    pub fn with_preamble(self, statements: impl Into<String>) -> Self {
        Self { preamble: Some(statements.into()), ..self }
    }

    /// For a block inside a page: how many lines precede it, and how far each of its lines was
    /// indented, so that diagnostics point into the page.
    pub fn embedded(self, lines_before: usize, columns_before: usize) -> Self {
        Self { lines_before, columns_before, ..self }
    }
}

/// Where a file stops being a scene's text, and why.
pub fn first_unreadable(decoded: &Decoded) -> Option<(usize, Fault)> {
    if let Some(flaw) = decoded.first_flaw() {
        return Some((flaw, Fault::new("this file is not UTF-8 text").hint("save it as UTF-8")));
    }
    let ends_a_line =
        |at: usize| !matches!(decoded.text.as_bytes().get(at + 1), None | Some(b'\n' | b'\r'));
    let (at, _) = decoded.text.match_indices('\r').find(|&(at, _)| ends_a_line(at))?;
    let fault = Fault::new("this line ends in a carriage return alone");
    Some((at, fault.hint("save the file with LF or CRLF line endings")))
}

/// Numbers the span of a statement, an argument or a string. Values and scenes carry these, which
/// are half the size of spans, and an [`Origin`](crate::base::Origin) outside any `def` is one.
pub type Mark = u32;

/// One use of a text. A file that is included twice is two of these, so a span tells which.
#[derive(Clone)]
pub struct SourceFile {
    pub path: PathBuf,
    pub text: Arc<str>,
    pub start: u32,
    pub lines_before: usize,
    pub columns_before: usize,
    pub included_at: Option<Span>,
}

/// Every text that went into a scene, the scene's own first.
#[derive(Default)]
pub struct Sources {
    files: Vec<SourceFile>,
}

impl Sources {
    /// Adds `text` as the content of `source`, whose bytes are not read.
    pub fn add(
        &mut self,
        source: &Source,
        text: Arc<str>,
        included_at: Option<Span>,
    ) -> SourceFile {
        let start = self.files.last().map_or(0, |last| last.start + last.text.len() as u32 + 1);
        let &Source { lines_before, columns_before, .. } = source;
        let path = source.path.clone();
        let file = SourceFile { path, text, start, lines_before, columns_before, included_at };
        self.files.push(file.clone());
        file
    }

    pub fn all(&self) -> &[SourceFile] {
        &self.files
    }

    pub fn file(&self, span: Span) -> &SourceFile {
        &self.files[self.files.partition_point(|file| file.start <= span.start) - 1]
    }

    pub fn text(&self, span: Span) -> &str {
        let file = self.file(span);
        &file.text[(span.start - file.start) as usize..][..span.len()]
    }

    /// The `include` statements that led to `span`, innermost first.
    pub fn includes(&self, span: Span) -> impl Iterator<Item = Span> {
        std::iter::successors(self.file(span).included_at, |&at| self.file(at).included_at)
    }

    /// Where a file name written at `span` leads.
    pub fn resolve(&self, name: &str, span: Span) -> PathBuf {
        self.file(span).path.parent().unwrap_or(Path::new("")).join(name)
    }
}
