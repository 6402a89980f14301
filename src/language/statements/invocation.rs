//! A statement as it stands in a compiled scene, and what it can reach when it is performed.

use std::path::PathBuf;
use std::sync::Arc;

use super::{ArgumentKind, StatementSpec};
use crate::base::{Fault, Span};
use crate::language::Result;
use crate::language::loader::Loader;
use crate::language::machine::program::Program;
use crate::language::places::Places;
use crate::language::source::Mark;
use crate::language::value::Value;

#[derive(Default)]
pub struct Invocations {
    /// Numbered as the program's requests number them.
    pub all: Vec<Invocation>,
    /// For each mark that is an argument, what it is to its statement.
    pub kinds: Vec<ArgumentKind>,
}

/// One statement as written. Its arguments are on the stack, and have the marks after its own.
pub struct Invocation {
    pub callee: Callee,
    pub mark: Mark,
    pub arguments: u32,
}

#[derive(Clone, Copy)]
pub enum Callee {
    /// With the function that it samples, if any.
    Builtin(&'static StatementSpec, Option<u32>),
    Def(u32),
}

/// What every frame shares.
pub struct Environment<'a> {
    pub program: Arc<Program>,
    pub invocations: Invocations,
    pub places: &'a Places,
    pub loader: &'a Loader<'a>,
    /// The shapes that an editor will not wait for.
    pub leaves_out: fn(&StatementSpec) -> bool,
}

impl Environment<'_> {
    /// The file name that `value` is, and where it leads: from the file that has it as a literal,
    /// or else from the file of `span`.
    pub fn file<'v>(&self, value: &'v Value, span: Span) -> Result<(&'v str, PathBuf)> {
        /// Linux's `PATH_MAX`, the longest of the usual limits.
        const LONGEST_NAME: usize = 4096;
        let name = value.characters().ok_or_else(|| value.mismatch("a file's name in quotes"))?;
        if name.is_empty() || name.len() > LONGEST_NAME {
            return Err(Fault::new("this is not a file's name"));
        }
        let literal = if let Value::Text(string) = value { string.literal } else { None };
        let span = literal.map_or(span, |mark| self.places.marks[mark as usize]);
        Ok((name, self.places.sources.resolve(name, span)))
    }
}
