//! Tells the user what went wrong, on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::ValueEnum;
use scenec::Diagnostic;
use serde_json::json;

/// Why some piece of work was not done.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Scene(#[from] scenec::Error),
    /// Failed I/O, or anything else that has no place in a scene.
    #[error("error: {0}")]
    Other(String),
    /// The arguments cannot be obeyed.
    #[error("error: {0}")]
    Usage(String),
}

impl Failure {
    /// "cannot VERB PATH: CAUSE".
    pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::Other(format!("cannot {verb} {}: {cause}", path.display()))
    }

    /// The same complaint, blamed on the arguments.
    pub fn into_usage(self) -> Self {
        match self {
            Self::Other(message) => Self::Usage(message),
            other => other,
        }
    }

    pub fn exit_code(&self) -> u8 {
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    #[default]
    Human,
    Json,
}

impl MessageFormat {
    pub fn print(self, failure: &Failure) {
        let text = match (self, failure) {
            (Self::Human, Failure::Scene(error)) => error.render(colored()) + "\n",
            (Self::Human, Failure::Other(message) | Failure::Usage(message)) if colored() => {
                format!("\x1b[1;91merror\x1b[0m: {message}")
            }
            (Self::Human, _) => failure.to_string(),
            (Self::Json, Failure::Scene(error)) => {
                let lines = error.diagnostics().iter().map(|one| one.json().to_string());
                lines.collect::<Vec<_>>().join("\n")
            }
            (Self::Json, Failure::Other(message) | Failure::Usage(message)) => json!({
                "severity": "error", "message": message, "file": null, "line": null, "column": null,
                "end_line": null, "end_column": null,
                "hints": [], "trace": [], "rendered": failure.to_string(),
            })
            .to_string(),
        };
        say(&text);
    }

    pub fn warn(self, warning: &Diagnostic) {
        say(&match self {
            Self::Human => warning.render(colored()) + "\n",
            Self::Json => warning.json().to_string(),
        });
    }

    /// Prints news that is not an error, unless a program is reading.
    pub fn note(self, text: &str) {
        if self == Self::Human {
            say(text);
        }
    }
}

/// Unlike `eprintln!`, this does not panic when nobody is listening.
fn say(text: &str) {
    _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

fn colored() -> bool {
    io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|value| value != "dumb")
}
