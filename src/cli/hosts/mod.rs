//! Scene blocks in documentation builds.
//!
//! Every host takes the same steps: find a block (`fences`), learn where the author wrote it
//! (`origin`), have `scenec::blocks` compile it, and put the result in the page.

pub mod embed;
pub mod fences;
pub mod markdown;
pub mod mdbook;
mod origin;
mod page;
pub mod pandoc;
mod reference;

use std::io;
use std::path::{Path, PathBuf};

use scenec::Format;
use scenec::blocks::{self, Drawn, Failures};
use serde_json::Value;

use super::report::{Failure, MessageFormat};
use super::write;

/// The folder for figures that a host links to.
const FIGURE_FOLDER: &str = "scene-figures";

impl From<Failure> for blocks::Failure {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Scene(error) => Self::Scene(error),
            Failure::Other(message) | Failure::Usage(message) => Self::Other(message),
        }
    }
}

/// Prints all but the last failure, which is the command's own.
fn report(failures: Failures) -> Failure {
    let for_command = |failure| match failure {
        blocks::Failure::Scene(error) => Failure::Scene(error),
        blocks::Failure::Block(mistake, place) => Failure::Other(mistake.told_at(&place)),
        blocks::Failure::Other(message) => Failure::Other(message),
    };
    let mut failures: Vec<_> = failures.into_iter().map(for_command).collect();
    let last = failures.pop().expect("a failed block has a cause");
    failures.iter().for_each(|failure| MessageFormat::Human.print(failure));
    last
}

/// Writes a figure under a name made from its contents, so that it replaces no other file.
fn save(drawn: &Drawn, format: Format, folder: &Path) -> Result<PathBuf, Failures> {
    let bytes = drawn.image(format)?;
    let path = folder.join(format!("scene-{}.{}", fingerprint(&bytes), format.extension()));
    let refused = |error| vec![Failure::cannot("write", &path, error).into()];
    write::file(&path, &bytes).map_err(refused)?;
    Ok(path)
}

/// Passes warnings on, for a host that shows what its helper writes to standard error.
fn warn<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    warnings.into_iter().for_each(|it| MessageFormat::Human.note(&format!("warning: {it}\n")));
}

fn receive() -> Result<String, Failure> {
    io::read_to_string(io::stdin())
        .map_err(|error| Failure::cannot("read", "standard input".as_ref(), error))
}

fn receive_json(sender: &str) -> Result<Value, Failure> {
    serde_json::from_str(&receive()?).map_err(|error| {
        Failure::Other(format!("expected JSON from {sender} on standard input: {error}"))
    })
}

fn reply(value: &Value) -> Result<(), Failure> {
    write::stdout(value.to_string().as_bytes())
        .map_err(|error| Failure::cannot("write", "standard output".as_ref(), error))
}

/// Twelve hex digits for a file name.
pub fn fingerprint(bytes: &[u8]) -> String {
    let hash = scenec::stable_hash(bytes);
    format!("{:012x}", (hash ^ (hash >> 48)) & 0xffff_ffff_ffff)
}
