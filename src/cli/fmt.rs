//! `scenec fmt`: formats scenes in place, or checks that they are formatted.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use scenec::{Folder, Source};

use super::compile::contain_panic;
use super::inputs::{self, Input};
use super::report::{Failure, MessageFormat};
use super::target::Target;
use super::write;

#[derive(Args)]
pub struct FmtArgs {
    /// Scene files, folders of them, or - for standard input
    #[arg(required = true, value_name = "SCENE", value_hint = ValueHint::AnyPath)]
    inputs: Vec<PathBuf>,
    /// Write nothing, and fail if a scene is not formatted
    #[arg(long)]
    check: bool,
    /// Print errors as
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t, hide_default_value = true)]
    pub message_format: MessageFormat,
}

pub fn run(args: &FmtArgs) -> Vec<Failure> {
    let found = inputs::find(&args.inputs);
    let mut seen = BTreeSet::new();
    let is_new = |input: &&Input| seen.insert(Folder::resolve(input.path()).unwrap_or(input.key()));
    let failures = found.scenes.iter().filter(is_new).filter_map(|it| format(it, args.check).err());
    found.failures.into_iter().chain(failures).collect()
}

fn format(input: &Input, only_checks: bool) -> Result<(), Failure> {
    let (path, source) = (input.path(), input.read()?);
    let formatted = contain_panic(path, || Ok(scenec::format_source(&source)?))?;
    let is_same = formatted == source.bytes();
    match input {
        _ if only_checks && !is_same => Err(not_formatted(path, source.bytes(), &formatted)),
        Input::Stdin if !only_checks => Target::Stdout.write(&formatted),
        _ if is_same => Ok(()),
        _ => replace(path, &source, &formatted).map_err(|why| Failure::cannot("format", path, why)),
    }
}

fn replace(path: &Path, old: &Source, formatted: &[u8]) -> std::io::Result<()> {
    // Much plain text would pass for statements.
    if !inputs::is_scene(path) {
        let advice = "only .scene files are rewritten; give any other on standard input, with `-`";
        return Err(std::io::Error::other(advice));
    }
    write::scene(path, old.bytes(), formatted)
}

fn not_formatted(path: &Path, old: &[u8], new: &[u8]) -> Failure {
    let same = old.iter().zip(new).take_while(|(old, new)| old == new);
    let line = 1 + same.filter(|(byte, _)| **byte == b'\n').count();
    Failure::Other(format!("{}:{line} is not formatted", path.display()))
}
