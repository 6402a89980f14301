//! Arguments, files, watching and documentation hosts: all that lies between a shell and the library.

mod args;
mod batch;
mod build;
mod compile;
mod data;
mod deps;
mod fmt;
mod hosts;
mod inputs;
mod lsp;
mod plan;
mod preview;
mod report;
mod snapshot;
mod stamp;
mod target;
mod watch;
mod write;

use std::process::ExitCode;

use clap::CommandFactory;

use args::{Cli, Command};
use report::{Failure, MessageFormat};
use target::Target;

pub fn main() -> ExitCode {
    if let Some(format) = hosts::pandoc::requested_format() {
        return finish(hosts::pandoc::run(&format), MessageFormat::Human);
    }
    let cli = Cli::read();
    match cli.command {
        None => {
            let build = if cli.timings { build::build_with_timings } else { build::build };
            finish_all(build(&cli.build), cli.build.scene.message_format)
        }
        Some(Command::Check(args)) => finish_all(build::check(&args), args.scene.message_format),
        Some(Command::Fmt(args)) => finish_all(fmt::run(&args), args.message_format),
        Some(Command::Watch(args)) => finish(watch::watch(&args), args.scene.message_format),
        Some(Command::Preview(args)) => finish(preview::preview(&args), args.scene.message_format),
        Some(Command::Lsp(args)) => finish(lsp::run(&args), MessageFormat::Human),
        Some(Command::Markdown(args)) => finish(hosts::markdown::run(&args), MessageFormat::Human),
        Some(Command::Mdbook(args)) => finish(hosts::mdbook::run(&args), MessageFormat::Human),
        Some(Command::Embed(args)) => finish(hosts::embed::run(&args), MessageFormat::Human),
        Some(Command::Completions { shell }) => finish(completions(shell), MessageFormat::Human),
    }
}

/// Reports a command's failure, if any, and gives its exit code.
fn finish(result: Result<(), Failure>, messages: MessageFormat) -> ExitCode {
    finish_all(result.err(), messages)
}

fn finish_all(failures: impl IntoIterator<Item = Failure>, messages: MessageFormat) -> ExitCode {
    let mut code = 0;
    for failure in failures {
        messages.print(&failure);
        code = code.max(failure.exit_code());
    }
    code.into()
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "scenec", &mut script);
    Target::Stdout.write(&script)
}
