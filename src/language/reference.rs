//! Writes the tables of `grammar.md` from those of statements, options and functions.
//!
//! Each stands between `<!-- generated: NAME -->` and `<!-- end -->`. A test fails when one is stale,
//! and `BLESS=1 cargo test --lib reference` rewrites them.

use std::path::Path;

use pretty_assertions::assert_eq;

use super::eval::evaluate;
use super::functions::{FUNCTIONS, FunctionSpec, Parameter, Type};
use super::source::Source;
use super::statements::{OptionId, SECTIONS, STYLE_OPTIONS, StatementSpec, VIEWS};
use super::value::BUILT_IN_STYLES;
use crate::base::color::Colormap;
use crate::import::files::{FileError, Files};

const START: &str = "<!-- generated: ";
const END: &str = "<!-- end -->";
const LABEL_OPTIONS: &[OptionId] =
    &[OptionId::At, OptionId::Offset, OptionId::Along, OptionId::Sloped, OptionId::Rotate];

fn generate(name: &str) -> String {
    match name {
        "functions" => functions(),
        "styles" => shared_options(STYLE_OPTIONS),
        "built-in styles" => built_in_styles(),
        "labels" => shared_options(LABEL_OPTIONS),
        _ => {
            let section = SECTIONS.iter().find(|section| section.0 == name).expect(name).1;
            let kinds = if name == "views" { VIEWS } else { &[] };
            statements(&section.iter().chain(kinds).collect::<Vec<_>>())
        }
    }
}

fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let line = |cells: [String; N]| format!("| {} |\n", cells.join(" | ")).replace("|  |", "| |");
    let top = line(header.map(String::from)) + &"|---".repeat(N) + "|\n";
    top + &rows.map(line).collect::<String>()
}

fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

/// The statements, then the options that are not shared by most shapes.
fn statements(section: &[&StatementSpec]) -> String {
    let rows = section.iter().map(|it| [listed([&*it.example()]), it.meaning()]);
    let statements = table(["Statement", "Meaning"], rows);
    let takers = |id| section.iter().filter(move |it| it.takes(id)).map(|it| it.name);
    let is_own = |id: &OptionId| !STYLE_OPTIONS.contains(id) && !LABEL_OPTIONS.contains(id);
    let own: Vec<_> =
        OptionId::ALL.iter().copied().filter(is_own).filter(|&id| takers(id).count() > 0).collect();
    if own.is_empty() {
        statements
    } else {
        statements + "\n" + &options(&own, |id| listed(takers(id)))
    }
}

fn options(ids: &[OptionId], fits: impl Fn(OptionId) -> String) -> String {
    let rows = ids.iter().map(|&id| {
        let (name, help) = (format!("`{}`", id.label()), id.help());
        [name, fits(id), help.accepts, help.default.unwrap_or_default(), help.text]
    });
    table(["Option", "Fits", "Value", "Default", "Meaning"], rows)
}

/// Says which shapes each fits by naming those that it does or does not, whichever are fewer.
fn shared_options(ids: &[OptionId]) -> String {
    let is_shape = |it: &&StatementSpec| it.is_shape();
    options(ids, |id| {
        let (with, without): (Vec<_>, Vec<_>) =
            StatementSpec::all().filter(is_shape).partition(|shape| shape.takes(id));
        let names = |shapes: &[&StatementSpec]| listed(shapes.iter().map(|shape| shape.name));
        match without.len() {
            0 => "every shape".into(),
            count if count < with.len() => format!("all but {}", names(&without)),
            _ => names(&with),
        }
    })
}

fn built_in_styles() -> String {
    let rows = BUILT_IN_STYLES.iter().map(|known| [listed([known.name]), known.meaning()]);
    table(["Built-in style", "Meaning"], rows)
}

fn functions() -> String {
    let rows = FUNCTIONS.chunk_by(|one, next| one.text == next.text).map(|alike| {
        let signatures: Vec<_> = alike.iter().map(FunctionSpec::signature).collect();
        [listed(signatures.iter().map(String::as_str)), parameters(alike), alike[0].text.into()]
    });
    table(["Functions", "Arguments", "Result"], rows)
        + &format!("\nThe colour maps are {}.\n", listed(Colormap::names()))
}

/// The parameters of some functions, gathered by their type and default.
fn parameters(functions: &[FunctionSpec]) -> String {
    let mut groups: Vec<(String, Vec<&str>)> = Vec::new();
    for parameter in functions.iter().flat_map(|it| it.parameters) {
        let (name, kind) = (&parameter.name, parameter.accepts());
        match groups.iter_mut().find(|group| group.0 == kind) {
            Some((_, names)) if names.contains(name) => {}
            Some((_, names)) => names.push(name),
            None => groups.push((kind, vec![name])),
        }
    }
    let groups = groups.iter().map(|(kind, names)| format!("{}: {kind}", names.join(", ")));
    groups.collect::<Vec<_>>().join("; ")
}

fn example_of(kind: Type) -> &'static str {
    match kind {
        Type::Number => "1",
        Type::Angle => "30deg",
        Type::Boolean => "true",
        Type::Point => "(1, 2, 3)",
        Type::Color => "red",
        Type::Colormap => "viridis",
        Type::Axis => "z",
        Type::Function => "str",
        Type::String => "\",\"",
        Type::List => "[1, 2]",
        Type::Table => "csv(\"a\")",
        Type::Any => "1",
    }
}

#[test]
fn the_tables_of_the_reference_are_current() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("grammar.md");
    let written = std::fs::read_to_string(&path).unwrap();
    let mut parts = written.split(START);
    let (mut current, mut names) = (parts.next().unwrap().to_owned(), Vec::new());
    for part in parts {
        let (name, after) = (part.split_once(" -->").unwrap().0, part.split_once(END).unwrap().1);
        current += &format!("{START}{name} -->\n\n{}\n{END}{after}", generate(name));
        names.push(name);
    }
    let others = ["functions", "styles", "built-in styles", "labels"];
    for name in SECTIONS.iter().map(|section| section.0).chain(others) {
        assert!(names.contains(&name), "grammar.md has no `{START}{name} -->`");
    }
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(&path, current).unwrap();
        panic!("blessed grammar.md; read the changes, then run again without BLESS");
    }
    assert_eq!(written, current, "run `BLESS=1 cargo test --lib reference`");
}

#[test]
fn every_option_fits_some_statement() {
    for &id in OptionId::ALL {
        assert!(StatementSpec::all().chain(VIEWS).any(|it| it.takes(id)), "{id:?}");
    }
}

#[test]
fn functions_take_the_types_that_they_declare() {
    struct AnyFile;
    impl Files for AnyFile {
        fn read(&self, _: &Path, _: u64) -> Result<Vec<u8>, FileError> {
            Ok(b"a\nb\n1\n".into())
        }
    }
    let is_mismatch = |function: &FunctionSpec, arguments: &[&str]| {
        let scene = format!("let a = {}({})", function.name, arguments.join(", "));
        let error = evaluate(Source::new("a", scene), &[], None, &AnyFile).err();
        error.is_some_and(|it| it.diagnostics()[0].message.starts_with("expected"))
    };
    for function in FUNCTIONS {
        let example =
            |it: &Parameter, nth: usize| example_of(it.takes[nth.min(it.takes.len() - 1)]);
        let examples =
            |nth| function.parameters.iter().map(|it| example(it, nth)).collect::<Vec<_>>();
        for nth in 0..function.parameters[0].takes.len() {
            // A list stands for all the arguments of `min` and `max`.
            let is_whole = function.variadic && function.parameters[0].takes[nth] == Type::List;
            let count = if is_whole { 1 } else { function.parameters.len() };
            assert!(!is_mismatch(function, &examples(nth)[..count]), "{}", function.name);
        }
        for (index, parameter) in function.parameters.iter().enumerate() {
            let mut arguments = examples(0);
            arguments[index] = "wire";
            let count = (index + 1).max(*function.arity().start());
            let is_refused = is_mismatch(function, &arguments[..count]);
            assert_eq!(is_refused, parameter.takes != [Type::Any], "{} {index}", function.name);
        }
    }
}
