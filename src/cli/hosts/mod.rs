//! Scene blocks in documentation builds.
//!
//! Every host takes the same steps: find a block (`fences`), learn where the author wrote it
//! (`origin`), read its options (`block`), compile it (`figure`) and put the result in the page.

mod block;
pub mod embed;
mod fences;
mod figure;
mod html;
pub mod markdown;
pub mod mdbook;
mod opening;
mod origin;
mod page;
pub mod pandoc;
mod reference;
mod width;

use std::io;

use serde_json::Value;

use super::report::{Failure, MessageFormat};
use super::write;

/// The folder for figures that a host links to.
const FIGURE_FOLDER: &str = "scene-figures";

/// What went wrong with one block, or with several, in the order written.
type Failures = Vec<Failure>;

/// Every result, or every failure.
fn gather<T>(results: Vec<Result<T, Failures>>) -> Result<Vec<T>, Failures> {
    let (mut good, mut bad) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => good.push(value),
            Err(failures) => bad.extend(failures),
        }
    }
    if bad.is_empty() { Ok(good) } else { Err(bad) }
}

/// Prints all but the last failure, which is the command's own.
fn report(mut failures: Failures) -> Failure {
    let last = failures.pop().expect("a failed block has a cause");
    failures.iter().for_each(|failure| MessageFormat::Human.print(failure));
    last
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

/// Twelve hex digits for a file name. This is FNV-1a, which, unlike the standard hashers, is the
/// same in every build.
pub fn fingerprint(bytes: &[u8]) -> String {
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325, step);
    format!("{:012x}", (hash ^ (hash >> 48)) & 0xffff_ffff_ffff)
}
