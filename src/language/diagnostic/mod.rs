//! Errors and warnings as users see them.

mod excerpt;

use std::fmt;
use std::path::PathBuf;

use annotate_snippets::{Group, Level, Renderer};
use serde_json::{Value, json};

use crate::base::{Fault, Span};
use crate::language::source::Sources;
use crate::language::syntax::{continues_word, first_word};
use excerpt::Excerpt;

/// Why a scene did not compile. It displays as rustc's errors do.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.render(false))]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(errors: impl IntoIterator<Item = Fault>, sources: &Sources) -> Self {
        let error = |fault| Diagnostic::new(&fault, Severity::Error, sources);
        Self { diagnostics: errors.into_iter().map(error).collect() }
    }

    /// Fails with `warnings` as errors, if there are any.
    pub(crate) fn deny(warnings: &[Diagnostic]) -> Result<(), Self> {
        let error =
            |warning: &Diagnostic| Diagnostic { severity: Severity::Error, ..warning.clone() };
        match warnings {
            [] => Ok(()),
            _ => Err(Self { diagnostics: warnings.iter().map(error).collect() }),
        }
    }

    /// Each mistake that was found; never empty.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Every diagnostic with its source lines, in terminal colours if asked.
    pub fn render(&self, colored: bool) -> String {
        self.diagnostics.iter().map(|one| one.render(colored)).collect::<Vec<_>>().join("\n\n")
    }
}

/// Whether a [`Diagnostic`] kept the scene from compiling. It displays as `warning` or `error`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The figure was drawn, but perhaps not as its author meant.
    Warning,
    /// There is no figure.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One error or warning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where it is.
    pub location: Location,
    /// How to put it right.
    pub hints: Vec<String>,
    /// The change that a hint suggests for a misspelt word.
    pub fix: Option<Fix>,
    /// The calls and includes that led there, innermost first, each with a description.
    pub trace: Vec<(String, Location)>,
    /// `None` for a mistake in the scene as a whole.
    excerpt: Option<Excerpt>,
    trace_excerpts: Vec<Excerpt>,
}

/// A longer trace keeps its two ends.
const LONGEST_TRACE: usize = 6;

impl Diagnostic {
    pub(crate) fn new(fault: &Fault, severity: Severity, sources: &Sources) -> Self {
        let call = |&at: &Span| (format!("in this call of `{}`", first_word(sources.text(at))), at);
        let mut steps: Vec<_> = fault.trace.iter().map(call).collect();
        if let Some(outermost) = steps.last().map(|step| step.1).or(fault.span) {
            steps.extend(sources.includes(outermost).map(|at| ("included from here".into(), at)));
        }
        let mut steps: Vec<_> = steps
            .chunk_by(PartialEq::eq)
            .map(|same| match same {
                [step] => step.clone(),
                _ => (format!("{}, {} times over", same[0].0, same.len()), same[0].1),
            })
            .collect();
        if steps.len() > LONGEST_TRACE {
            let left_out = steps.drain(LONGEST_TRACE - 2..steps.len() - 2).count();
            steps[LONGEST_TRACE - 2].0 += &format!(" (after {left_out} more)");
        }
        let (trace, trace_excerpts) = steps
            .into_iter()
            .map(|(description, span)| {
                let (location, excerpt) = excerpt::locate(span, sources);
                ((description, location), excerpt)
            })
            .unzip();
        let (location, excerpt) = excerpt::locate(fault.span.unwrap_or_default(), sources);
        Self {
            severity,
            message: fault.message.clone(),
            location,
            hints: fault.hints.clone(),
            fix: Fix::of(fault, sources),
            trace,
            excerpt: fault.span.map(|_| excerpt),
            trace_excerpts,
        }
    }

    /// The message with its source lines, in terminal colours if asked.
    pub fn render(&self, colored: bool) -> String {
        let level = match self.severity {
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let title = Group::with_title(level.primary_title(&self.message));
        let hints = self.hints.iter().map(|hint| Level::HELP.message(excerpt::printable(hint)));
        let mut report =
            vec![excerpt::show(title, &self.location, self.excerpt.as_ref()).elements(hints)];
        for ((description, location), excerpt) in self.trace.iter().zip(&self.trace_excerpts) {
            let note = Group::with_title(Level::NOTE.secondary_title(description));
            report.push(excerpt::show(note, location, Some(excerpt)));
        }
        let renderer = if colored { Renderer::styled() } else { Renderer::plain() };
        excerpt::with_true_places(&renderer.term_width(excerpt::WIDEST).render(&report))
    }

    /// The object that `--message-format json` prints.
    pub fn json(&self) -> Value {
        let placed = |message: &str, location: &Location| {
            let Location { file, line, column, end_line, end_column } = location;
            json!({
                "message": message, "file": file.to_string_lossy(), "line": line, "column": column,
                "end_line": end_line, "end_column": end_column,
            })
        };
        let mut object = placed(&self.message, &self.location);
        object["severity"] = self.severity.to_string().into();
        object["hints"] = json!(self.hints);
        if let Some(Fix { location, replacement }) = &self.fix {
            object["fix"] = placed(&format!("change to `{replacement}`"), location);
            object["fix"]["replacement"] = replacement.as_str().into();
        }
        object["trace"] = self.trace.iter().map(|(message, at)| placed(message, at)).collect();
        object["rendered"] = self.render(false).into();
        object
    }
}

/// A change that would most likely put a mistake right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What to replace.
    pub location: Location,
    /// What to write there.
    pub replacement: String,
}

impl Fix {
    /// The word must end the fault's place, as in `r.nmae` or `"dashd"`. If it does not, it was
    /// computed, or written elsewhere.
    fn of(fault: &Fault, sources: &Sources) -> Option<Self> {
        let ((written, meant), span) = (fault.correction.as_ref()?, fault.span?);
        let text = sources.text(span).trim_end_matches([')', ']', '"', ' ']);
        let before = text.strip_suffix(written).filter(|it| !it.ends_with(continues_word))?;
        // A column's header may be no name.
        let can_stand = !before.ends_with('.') || first_word(meant) == meant;
        let word =
            Span { start: span.start + before.len() as u32, end: span.start + text.len() as u32 };
        let replacement = meant.replace('"', "\\\"");
        can_stand.then(|| Self { location: Location::of(word, sources), replacement })
    }
}

/// A place in a source file. It displays as `file:line:column`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line where the place ends.
    pub end_line: usize,
    /// The column just past its last character.
    pub end_column: usize,
}

impl Location {
    pub(crate) fn of(span: Span, sources: &Sources) -> Self {
        excerpt::locate(span, sources).0
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}:{}", self.file.display(), self.line, self.column)
    }
}
