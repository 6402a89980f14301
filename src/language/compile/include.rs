//! Brings in the scene's text, and that of the files it includes.

use std::path::{Component, Path, PathBuf};

use super::Compiler;
use crate::base::limits::SCENE_BYTES;
use crate::base::{Effect, Fault, Span};
use crate::import::text::{UTF_8, decode};
use crate::language::Result;
use crate::language::source::{Source, SourceFile, first_unreadable};
use crate::language::syntax::{Argument, Command, Expr, ExprKind};

/// The least that a file counts for, so that tiny files which include each other twice over still
/// reach the limit quickly.
const LEAST_BYTES: u64 = 1 << 10;

impl Compiler<'_> {
    /// Registers a file. One that cannot be read as a scene ends the compilation.
    pub(super) fn open(
        &mut self,
        source: &Source,
        bytes: &[u8],
        included_at: Option<Span>,
    ) -> SourceFile {
        self.bytes += (bytes.len() as u64).max(LEAST_BYTES);
        if self.bytes > SCENE_BYTES {
            let what = if included_at.is_some() { "this takes the scene" } else { "the scene is" };
            let mut fault = Fault::limit(what, format_args!("{} MiB", SCENE_BYTES >> 20));
            fault.span = included_at;
            self.errors.add(fault);
            return self.sources.add(source, "".into(), included_at);
        }
        let decoded = decode(bytes, UTF_8);
        let Some((length, fault)) = first_unreadable(&decoded) else {
            return self.sources.add(source, decoded.text.into(), included_at);
        };
        let file = self.sources.add(source, decoded.text[..length].into(), included_at);
        let end = file.start + length as u32;
        self.errors.add(fault.with_effect(Effect::Fatal).at(Span { start: end, end }));
        file
    }

    pub(super) fn include(&mut self, command: &Command) -> Result<()> {
        let [Argument { name: None, value: Expr { kind: ExprKind::Text(name), span }, .. }] =
            command.arguments[..]
        else {
            return Err(Fault::new("`include` takes one file name, written out in quotes")
                .hint("write `include \"parts.scene\"`"));
        };
        if self.errors.is_full() {
            return Ok(());
        }
        let path = self.sources.resolve(name, span);
        self.check_cycle(&path, span)?;
        if self.blocks + self.includes >= self.nesting {
            return Err(Fault::too_deep("this `include` is"));
        }
        // Without the file, every use of what it defines would be a further mistake.
        let bytes = self
            .loader
            .scene(name, &path)
            .map_err(|fault| fault.with_effect(Effect::Fatal).at(span))?;
        let file = self.open(&Source::new(path, ""), &bytes, Some(command.head));
        self.includes += 1;
        self.file(&file);
        self.includes -= 1;
        Ok(())
    }

    /// A cycle through a link is left to the nesting limit.
    fn check_cycle(&self, path: &Path, span: Span) -> Result<()> {
        let target = normalized(path);
        let chain = std::iter::once(span).chain(self.sources.includes(span));
        let differs =
            |open: &Path| open.file_name() != path.file_name() || normalized(open) != target;
        if chain.map(|at| self.sources.file(at)).all(|file| differs(&file.path)) {
            return Ok(());
        }
        let message = format!("`{}` includes itself: the includes form a cycle", target.display());
        Err(Fault::new(message).hint("move what the files share into one of its own").at(span))
    }
}

/// A path without `.`, and with no more `..` than it needs. Links are not followed.
pub fn normalized(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.iter().collect()
}
