//! Writes what each output was made from, as rules for Make.

use std::collections::BTreeSet;
use std::path::Path;

use super::batch::Outcome;
use super::plan::Claims;
use super::report::Failure;
use super::target::Target;

/// A scene that failed keeps its rule, so that Make tries it again; but a run that made nothing
/// leaves the old rules alone.
pub fn write(target: &Target, outcomes: &[&Outcome], claims: &mut Claims) -> Result<(), Failure> {
    if outcomes.iter().all(|outcome| outcome.result.is_err()) {
        return Ok(());
    }
    claims.claim(target, Path::new("--deps"))?;
    target.write(&rules(outcomes).map_err(|cause| target.failure(cause))?)
}

fn rules(outcomes: &[&Outcome]) -> Result<Vec<u8>, String> {
    let mut text = Vec::new();
    let mut named_by_scenes = BTreeSet::new();
    for outcome in outcomes {
        let scene = outcome.job.input.path();
        let (own, named): (Vec<_>, Vec<_>) = outcome.read.paths().partition(|&path| path == scene);
        let targets = outcome.targets.iter().filter_map(Target::path).collect::<Vec<_>>();
        if !targets.is_empty() {
            text.extend(rule(&targets, &[&own[..], &named].concat())?);
            named_by_scenes.extend(named);
        }
    }
    // An empty rule keeps Make from stopping when the file has been deleted.
    for path in named_by_scenes {
        text.extend(rule(&[path], &[])?);
    }
    Ok(text)
}

fn rule(targets: &[&Path], sources: &[&Path]) -> Result<Vec<u8>, String> {
    let targets = targets.iter().map(|path| escape(path, b"%"));
    let mut line = targets.collect::<Result<Vec<_>, _>>()?.join(&b' ');
    line.push(b':');
    for source in sources {
        line.push(b' ');
        line.extend(escape(source, b"|")?);
    }
    line.push(b'\n');
    Ok(line)
}

/// `also` is special on this side of the colon only; on the other, its backslash would be kept.
fn escape(path: &Path, also: &[u8]) -> Result<Vec<u8>, String> {
    let mut escaped = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b'\n' | b'\r' | b'\t' | b';' => {
                return Err(format!("Make cannot spell the {:?} in {path:?}", char::from(byte)));
            }
            b'$' => escaped.extend(b"$$"),
            // No backslash keeps this from making the line an assignment.
            b'=' => escaped.extend(b"$(strip =)"),
            _ if b" #:*?[".contains(&byte) || also.contains(&byte) => {
                let backslashes = escaped.iter().rev().take_while(|&&it| it == b'\\').count();
                escaped.extend(std::iter::repeat_n(b'\\', backslashes + 1));
                escaped.push(byte);
            }
            _ => escaped.push(byte),
        }
    }
    Ok(escaped)
}
