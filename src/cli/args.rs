//! The command line's grammar.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueHint};
use scenec::{Compiler, Files, Folder, Format, Rendering, Theme};

use super::fmt::FmtArgs;
use super::hosts;
use super::report::MessageFormat;
use super::target::Target;

const EXAMPLES: &str = "\
Examples:
  scenec figure.scene                    Write figure.svg beside it
  scenec figure.scene -o a.pdf -o a.png  Choose formats by extension
  scenec docs/ --out-dir build/          Compile every scene under a folder
  scenec preview figure.scene            Turn it in a browser as you edit";

/// An invisible style reset splits the `{n}`, which clap would print as a line break.
const OUTPUT_HELP: &str = "Write here (- is stdout, {\x1b[0mn} numbers frames); repeatable";

/// Compiles .scene files to 3D figures: SVG, PNG, PDF and PPM
#[derive(Parser)]
#[command(name = "scenec", version, after_help = EXAMPLES)]
#[command(arg_required_else_help = true)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub build: BuildArgs,
    /// Print how long each stage takes
    #[arg(long)]
    pub timings: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Report mistakes without writing anything
    Check(CheckArgs),
    /// Format scenes in place
    Fmt(FmtArgs),
    /// Compile again whenever a scene, or a file that it reads, changes
    Watch(BuildArgs),
    /// Show a scene in the browser, live, and turn it by dragging
    Preview(PreviewArgs),
    /// Serve an editor, by the Language Server Protocol
    Lsp(super::lsp::LspArgs),
    /// Draw a page's scene blocks as SVG files, and link each under its block
    Markdown(hosts::markdown::MarkdownArgs),
    /// Draw a book's scene blocks, as an mdBook preprocessor
    Mdbook(hosts::mdbook::MdbookArgs),
    #[command(hide = true)]
    Embed(hosts::embed::EmbedArgs),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct CheckArgs {
    /// Scene files, folders of them, or - for standard input
    #[arg(required = true, value_name = "SCENE", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub scene: SceneArgs,
}

#[derive(Args)]
pub struct BuildArgs {
    /// Scene files, folders of them, or - for standard input
    #[arg(required = true, value_name = "SCENE", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<PathBuf>,
    #[arg(short, long = "output", value_name = "FILE", help = OUTPUT_HELP)]
    pub outputs: Vec<PathBuf>,
    /// Write into this folder, keeping subfolders
    #[arg(long, value_name = "DIR", conflicts_with = "outputs", value_hint = ValueHint::DirPath)]
    pub out_dir: Option<PathBuf>,
    /// svg, png, pdf or ppm, where no extension says
    #[arg(long, hide_possible_values = true, value_parser = format_parser(), ignore_case = true)]
    pub format: Option<Format>,
    /// light (default), dark or auto (default with --inline)
    #[arg(long, hide_possible_values = true, value_parser = theme_parser(), ignore_case = true)]
    pub theme: Option<Theme>,
    /// Write SVG as one transparent line, for a web page
    #[arg(long)]
    pub inline: bool,
    /// Enlarge PNG and PPM output
    #[arg(long, value_name = "N", value_parser = parse_zoom)]
    pub zoom: Option<f64>,
    /// List what each output was made from, in Make syntax
    #[arg(long, value_name = "FILE")]
    pub deps: Option<PathBuf>,
    #[command(flatten)]
    pub scene: SceneArgs,
}

#[derive(Args)]
pub struct PreviewArgs {
    /// The scene to show
    #[arg(value_name = "SCENE")]
    pub input: PathBuf,
    /// Listen on this port, not the first free one from 7233
    #[arg(long)]
    pub port: Option<u16>,
    #[command(flatten)]
    pub scene: SceneArgs,
}

/// What every command that compiles a scene takes.
#[derive(Args)]
pub struct SceneArgs {
    /// Replace the value of a top-level `let`
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE", value_parser = parse_define)]
    pub defines: Vec<(String, String)>,
    /// Let scenes read files under this folder only
    #[arg(long, value_name = "DIR", value_parser = root_parser(), value_hint = ValueHint::DirPath)]
    pub root: Option<PathBuf>,
    /// For the Python package: copy each file that is read into DIR, or read the copy that is there
    #[arg(long, value_name = "DIR", hide = true)]
    pub snapshot: Option<PathBuf>,
    /// For the Python package: give scenes the names and values in FILE
    #[arg(long, value_name = "FILE", hide = true)]
    pub data: Option<PathBuf>,
    /// Treat warnings as errors
    #[arg(long)]
    pub deny_warnings: bool,
    /// Print errors and warnings as
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t, hide_default_value = true)]
    pub message_format: MessageFormat,
}

impl Cli {
    /// Parses this process's arguments, or exits with help or a usage error.
    pub fn read() -> Self {
        let cli = Self::parse();
        if let Some(advice) = cli.build.inputs.first().and_then(|first| mistaken_command(first)) {
            Self::command().error(ErrorKind::InvalidSubcommand, advice).exit();
        }
        cli
    }
}

/// Advice for a bare word that names no file, and so was meant as a command or lacks its extension.
fn mistaken_command(first: &Path) -> Option<String> {
    let word = first.to_str().filter(|word| word.chars().all(|it| it.is_ascii_alphabetic()))?;
    if first.symlink_metadata().is_ok() {
        return None;
    }
    let cli = Cli::command();
    let commands = cli.get_subcommands().filter(|it| !it.is_hide_set()).map(|it| it.get_name());
    let lower = word.to_ascii_lowercase();
    let (distance, nearest) = commands.map(|it| (strsim::osa_distance(&lower, it), it)).min()?;
    let tip = if word == nearest {
        return Some(format!("the command must come before its options: scenec {word} …"));
    } else if first.with_extension("scene").is_file() {
        format!("did you mean {word}.scene?")
    } else if distance <= 2 {
        format!("did you mean `scenec {nearest}`?")
    } else {
        "compiling needs no command, only the scene's name".into()
    };
    Some(format!("`{word}` is neither a command nor a file; {tip}"))
}

impl BuildArgs {
    pub fn deps_target(&self) -> Option<Target> {
        self.deps.as_deref().map(Target::named)
    }

    pub fn rendering(&self) -> Rendering {
        let usual = if self.inline { Theme::Auto } else { Theme::Light };
        Rendering {
            theme: self.theme.unwrap_or(usual),
            inline: self.inline,
            zoom: self.zoom.unwrap_or(1.0),
        }
    }
}

impl SceneArgs {
    /// The files that the scene at this path may read.
    pub fn folder(&self, scene: &Path) -> Folder {
        self.root.as_ref().map_or_else(|| Folder::around(scene), Folder::new)
    }

    pub fn compiler<'a>(&self, files: &'a dyn Files) -> Compiler<'a> {
        let plain = Compiler::new().files(files);
        self.defines.iter().fold(plain, |compiler, (name, value)| compiler.define(name, value))
    }
}

/// The format with this extension, in either case.
pub fn format_named(name: &str) -> Option<Format> {
    Format::ALL.into_iter().find(|format| format.extension().eq_ignore_ascii_case(name))
}

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::extension))
        .try_map(|name| format_named(&name).ok_or("no such format"))
}

pub fn theme_named(name: &str) -> Option<Theme> {
    match name.to_ascii_lowercase().as_str() {
        "light" => Some(Theme::Light),
        "dark" => Some(Theme::Dark),
        "auto" => Some(Theme::Auto),
        _ => None,
    }
}

pub fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    PossibleValuesParser::new(["light", "dark", "auto"])
        .try_map(|name| theme_named(&name).ok_or("no such theme"))
}

pub fn root_parser() -> impl TypedValueParser<Value = PathBuf> {
    clap::builder::PathBufValueParser::new()
        .try_map(|path| if path.is_dir() { Ok(path) } else { Err("there is no such folder") })
}

fn parse_zoom(text: &str) -> Result<f64, &'static str> {
    let zoom = text.parse().ok().filter(|zoom: &f64| zoom.is_finite() && *zoom > 0.0);
    zoom.ok_or("expected a number above 0, such as 2 or 0.5")
}

fn parse_define(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => Ok((name.trim().into(), value.into())),
        _ => Err("expected a name, `=` and a value, as in -D size=3"),
    }
}
