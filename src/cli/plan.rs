//! Decides what is written where, and refuses what would lose a file, before any work starts.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use scenec::Format;

use super::args::{BuildArgs, format_named};
use super::inputs::Input;
use super::report::Failure;
use super::stamp::{Identity, Stamps};
use super::target::Target;
use super::write::IfUnchanged;

/// One scene and what to make of it.
#[derive(Clone, Debug)]
pub struct Job {
    pub input: Input,
    pub outputs: Vec<Output>,
    pub if_unchanged: IfUnchanged,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub target: Target,
    pub format: Format,
    /// One file a frame, with its number in place of `{n}`.
    pub numbered: bool,
}

pub fn plan(scenes: &[Input], args: &BuildArgs) -> Result<Vec<Job>, Failure> {
    let chosen = chosen_outputs(args)?;
    let if_unchanged = if args.deps.is_some() { IfUnchanged::Rewrite } else { IfUnchanged::Leave };
    let mut jobs = Vec::new();
    let mut seen = BTreeSet::new();
    for input in scenes {
        let mut outputs =
            if chosen.is_empty() { vec![default_output(input, args)?] } else { chosen.clone() };
        // A scene that is named twice, say alone and through its folder, is compiled once.
        let scene = input.key();
        outputs.retain(|it| seen.insert((scene.clone(), it.target.resolved(), it.format as u8)));
        if !outputs.is_empty() {
            jobs.push(Job { input: input.clone(), outputs, if_unchanged });
        }
    }

    let mut claims = Claims::default();
    for job in &jobs {
        claims.protect_input(&job.input);
    }
    for job in &jobs {
        for output in &job.outputs {
            refuse_binary_on_terminal(output)?;
            claims.claim(&output.target, job.input.path()).map_err(Failure::into_usage)?;
        }
    }
    if let Some(deps) = args.deps_target() {
        claims.claim(&deps, Path::new("--deps")).map_err(Failure::into_usage)?;
    }
    Ok(jobs)
}

fn chosen_outputs(args: &BuildArgs) -> Result<Vec<Output>, Failure> {
    let outputs = args.outputs.iter().map(|path| chosen_output(path, args.format));
    let outputs = outputs.collect::<Result<Vec<_>, _>>()?;
    match (args.format, outputs.first()) {
        (Some(format), Some(first)) if outputs.iter().all(|it| it.format != format) => {
            let (format, name) = (format.extension(), &first.target);
            Err(Failure::Usage(format!("--format {format} contradicts the extension of {name}")))
        }
        _ => Ok(outputs),
    }
}

fn chosen_output(path: &Path, fallback: Option<Format>) -> Result<Output, Failure> {
    let target = Target::named(path);
    let last = path.as_os_str().as_encoded_bytes().last();
    let ends_as_folder = last.is_some_and(|&byte| std::path::is_separator(byte.into()));
    if ends_as_folder || target.path().is_some_and(Path::is_dir) {
        return Err(Failure::Usage(format!("{target} is a folder; write into it with --out-dir")));
    }
    // Asked this early so that nobody is advised to give --format for one.
    target.refuse_scene().map_err(Failure::into_usage)?;
    let by_extension = match path.extension() {
        Some(extension) => format_named(&extension.to_string_lossy()).or(fallback),
        None => fallback.or(Some(Format::Svg)),
    };
    let format = by_extension.ok_or_else(|| {
        let known = Format::ALL.map(Format::extension).join(", ");
        Failure::Usage(format!(
            "the extension of {target} is none of {known}; change it, or give --format"
        ))
    })?;
    Ok(Output { numbered: target.numbers_frames(), target, format })
}

fn default_output(input: &Input, args: &BuildArgs) -> Result<Output, Failure> {
    let format = args.format.unwrap_or(Format::Svg);
    let file = |path: &Path| Target::File(path.with_extension(format.extension()));
    let target = match (input, &args.out_dir) {
        (Input::File { path, .. }, None) => file(path),
        (Input::File { relative, .. }, Some(folder)) => file(&folder.join(relative)),
        (Input::Stdin, None) => Target::Stdout,
        (Input::Stdin, Some(_)) => {
            let message = "standard input has no name to use in --out-dir; give -o FILE instead";
            return Err(Failure::Usage(message.into()));
        }
    };
    Ok(Output { target, format, numbered: false })
}

fn refuse_binary_on_terminal(output: &Output) -> Result<(), Failure> {
    if output.target == Target::Stdout && output.format != Format::Svg && io::stdout().is_terminal()
    {
        let format = output.format.extension();
        return Err(Failure::Usage(format!(
            "{format} is binary and would garble the terminal; redirect it, or give -o FILE"
        )));
    }
    Ok(())
}

/// Which files are inputs, and who writes each target.
#[derive(Default)]
pub struct Claims {
    inputs: BTreeMap<Identity, PathBuf>,
    writers: BTreeMap<Target, PathBuf>,
}

impl Claims {
    pub fn protect(&mut self, read: &Stamps) {
        self.inputs.extend(read.files().map(|(identity, path)| (identity, path.to_owned())));
    }

    pub fn protect_input(&mut self, input: &Input) {
        let file = if *input == Input::Stdin { Path::new("/dev/stdin") } else { input.path() };
        self.inputs.extend(Identity::of(file).map(|identity| (identity, input.path().to_owned())));
    }

    /// Reserves the target, unless it is an input, a scene or somebody else's.
    pub fn claim(&mut self, target: &Target, writer: &Path) -> Result<(), Failure> {
        let resolved = target.resolved();
        let identity = resolved.path().and_then(Identity::of);
        if let Some(input) = identity.and_then(|identity| self.inputs.get(&identity)) {
            let input = input.display();
            return Err(target.failure(format!("that would overwrite the input {input}")));
        }
        target.refuse_scene()?;
        match self.writers.insert(resolved, writer.to_owned()) {
            None => Ok(()),
            Some(first) if first == writer => Err(target.failure("it is named twice")),
            Some(first) => Err(Failure::Other(format!(
                "{} and {} would both be written to {target}",
                first.display(),
                writer.display()
            ))),
        }
    }
}
