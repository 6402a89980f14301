//! Arguments, files, watching and documentation hosts: all that lies between a shell and the library.
#![allow(unused)]

mod args;
mod hosts;
mod report;
mod write;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{BuildArgs, Cli, Command};
use report::{Failure, MessageFormat};

pub fn main() -> ExitCode {
    if let Some(format) = hosts::pandoc::requested_format() {
        return finish(hosts::pandoc::run(&format), MessageFormat::Human);
    }
    let cli = Cli::parse();
    match cli.command {
        None => finish(build(&cli.build), cli.build.scene.message_format),
        Some(Command::Check(args)) => todo!(),
        Some(Command::Watch(args)) => todo!(),
        Some(Command::Preview(args)) => todo!(),
        Some(Command::Markdown(args)) => finish(hosts::markdown::run(&args), MessageFormat::Human),
        Some(Command::Mdbook(args)) => finish(hosts::mdbook::run(&args), MessageFormat::Human),
        Some(Command::Embed(args)) => finish(hosts::embed::run(&args), MessageFormat::Human),
        Some(Command::Completions { shell }) => finish(completions(shell), MessageFormat::Human),
    }
}

/// Reports a command's failure, if any, and gives its exit code.
fn finish(result: Result<(), Failure>, messages: MessageFormat) -> ExitCode {
    result.map_or_else(
        |failure| {
            messages.print(&failure);
            failure.exit_code().into()
        },
        |()| ExitCode::SUCCESS,
    )
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "scenec", &mut script);
    write::stdout(&script)
        .map_err(|error| Failure::cannot("write", "standard output".as_ref(), error))
}

fn build(args: &BuildArgs) -> Result<(), Failure> {
    for input in &args.inputs {
        let source =
            scenec::Source::open(input).map_err(|error| Failure::cannot("read", input, error))?;
        let figure = args.scene.compiler(&args.scene.folder(input)).compile(source)?;
        let beside = [input.with_extension("svg")];
        for output in if args.outputs.is_empty() { &beside[..] } else { &args.outputs } {
            let format = output.extension().and_then(|name| args::format_named(name.to_str()?));
            let bytes = figure.render(format.unwrap_or(scenec::Format::Svg), &args.rendering())?;
            write::file(output, &bytes).map_err(|error| Failure::cannot("write", output, error))?;
        }
    }
    Ok(())
}
