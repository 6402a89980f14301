//! Puts the language's tables, and a scene's own definitions, into words.

use std::ops::Range;

use super::analysis::{Analysis, range_of};
use crate::base::color::Color;
use crate::base::wording::{abridged, counted};
use crate::language::compile::{Definition, Namespace, Role};
use crate::language::functions::FunctionSpec;
use crate::language::statements::{OptionId, StatementSpec};
use crate::language::syntax::{Form, parse};
use crate::language::value::{BUILT_IN_STYLES, Value};

/// In characters: about two lines of a hover.
const LONGEST_QUOTE: usize = 160;
/// How many items of a list, or values of a name, are shown.
pub const MOST_SHOWN: usize = 8;

#[derive(Clone, Default)]
pub struct Description {
    /// One line of scene text.
    pub usage: String,
    pub markdown: String,
}

pub fn meaning(statement: &StatementSpec) -> String {
    without_links(&statement.meaning())
}

pub fn statement(statement: &StatementSpec) -> Description {
    let mut markdown = meaning(statement);
    let options: Vec<_> = statement.all_options().map(|it| code(&it.label())).collect();
    if !options.is_empty() {
        markdown += &format!("\n\nOptions: {}", options.join(", "));
    }
    Description { usage: statement.example(), markdown }
}

pub fn option(option: OptionId) -> Description {
    let help = option.help();
    let default = help.default.map(|it| format!("\n\nDefault: {it}")).unwrap_or_default();
    let markdown = without_links(&format!("{}\n\nValue: {}{default}", help.text, help.accepts));
    Description { usage: option.label(), markdown }
}

pub fn result(function: &FunctionSpec) -> String {
    format!("Result: {}", without_links(function.text))
}

pub fn function(function: &FunctionSpec) -> Description {
    let parameters = function.parameters.iter();
    let parameters: String =
        parameters.map(|it| format!("\n- `{}`: {}", it.name, it.accepts())).collect();
    let markdown = format!("{}\n{parameters}", result(function));
    Description { usage: function.signature(), markdown }
}

pub fn predefined(name: &str, value: &Value) -> Description {
    let style = BUILT_IN_STYLES.iter().find(|style| style.name.eq_ignore_ascii_case(name));
    let markdown = match (style, value) {
        (Some(style), _) => format!("A style: {}", style.meaning()),
        (_, Value::Word("none")) => "No colour, or none of what an option draws.".into(),
        (_, Value::Word(_)) => "A colour map.".into(),
        _ => values(std::slice::from_ref(value)),
    };
    Description { usage: name.into(), markdown }
}

/// The statement that defines a name, and the comment over it.
pub fn own(analysis: &Analysis, definition: &Definition) -> Description {
    let span = analysis.scene.index.statements[definition.statement].span;
    let written = analysis.text(span);
    let line = written.lines().next().unwrap_or("").trim_end().trim_end_matches(['{', '\\']);
    let name = code(&definition.name);
    let markdown = match definition.role {
        Role::Parameter => format!("{name} is a parameter."),
        Role::Variable => format!("{name} is a variable of this formula."),
        Role::Plain | Role::Anchor => {
            let file = analysis.scene.sources.file(span);
            comment_over(&file.text[..(span.start - file.start) as usize])
        }
    };
    Description { usage: shortened(line.trim_end()), markdown }
}

/// The comment lines with which a text ends, as text that is not markup.
fn comment_over(before: &str) -> String {
    let mut lines = before.rsplit('\n').map(str::trim);
    if lines.next() != Some("") {
        return String::new();
    }
    let mut comment: Vec<_> =
        lines.map_while(|line| line.strip_prefix('#')).map(str::trim).collect();
    comment.reverse();
    let escaped = |letter: char| {
        let is_markup = "\\`*_[]<>&#~|$".contains(letter);
        is_markup.then_some('\\').into_iter().chain([letter])
    };
    comment.join("\n").chars().flat_map(escaped).collect()
}

/// A parameter of one of the scene's own functions or `def`s.
pub struct OwnParameter<'a> {
    pub name: &'a str,
    /// With its default.
    pub written: &'a str,
}

pub fn own_parameters<'a>(analysis: &'a Analysis, callee: &Definition) -> Vec<OwnParameter<'a>> {
    let text = analysis.text(analysis.scene.index.statements[callee.statement].span);
    let tree = parse(text);
    let Some(Form::Def { parameters, .. } | Form::Let { parameters: Some(parameters), .. }) =
        tree.statements.first().map(|it| &it.form)
    else {
        return Vec::new();
    };
    let named = parameters.iter().filter(|it| !it.name.text.is_empty());
    named
        .map(|it| {
            let whole = it.name.span.to(it.default.as_ref().map_or(it.name.span, |it| it.span));
            OwnParameter { name: it.name.text, written: &text[range_of(whole)] }
        })
        .collect()
}

pub fn kind_of(definition: &Definition) -> super::Kind {
    match definition.symbol.0 {
        Namespace::Value => super::Kind::Name,
        Namespace::Function => super::Kind::Function,
        Namespace::Def => super::Kind::Statement,
    }
}

/// Where each argument of a statement's example is, and its name if it has one.
pub fn example_arguments(example: &str, name: &str) -> Vec<(Range<usize>, Option<String>)> {
    let usage = example[name.len()..].split(['…', '{']).next().unwrap_or("");
    let text = "_".repeat(name.len()) + usage;
    let tree = parse(&text);
    let Some(Form::Command(command)) = tree.statements.first().map(|it| &it.form) else {
        return Vec::new();
    };
    let found = command.arguments.iter().map(|it| {
        let whole = it.name.map_or(it.value.span, |name| name.span).to(it.value.span);
        (range_of(whole), it.name.map(|name| name.text.to_owned()))
    });
    found.collect()
}

/// A sentence that gives the values that a name takes.
pub fn values(all: &[Value]) -> String {
    let mut distinct = Vec::new();
    for shown in all.iter().map(value).map(|it| if it.1 { code(&it.0) } else { it.0 }) {
        if !distinct.contains(&shown) {
            distinct.push(shown);
        }
        if distinct.len() > MOST_SHOWN {
            distinct[MOST_SHOWN] = "…".into();
            break;
        }
    }
    match distinct.len() {
        0 => String::new(),
        1 => format!("Value: {}", distinct[0]),
        _ => format!("Values: {}", distinct.join(", ")),
    }
}

/// With whether it is written as a scene would write it.
fn value(value: &Value) -> (String, bool) {
    match value {
        Value::Table(table) | Value::Row(table, _) => {
            let headers = table.headers().iter().take(MOST_SHOWN).map(|it| code(&abridged(it)));
            let more = (table.headers().len() > MOST_SHOWN).then(|| "…".into());
            let headers = headers.chain(more).collect::<Vec<_>>().join(", ");
            let rows = match value {
                Value::Table(_) => format!("a table of {}", counted(table.row_count(), "row")),
                _ => "a row".into(),
            };
            (if headers.is_empty() { rows } else { format!("{rows} with {headers}") }, false)
        }
        Value::List(list) if list.items().len() > MOST_SHOWN => {
            let count = counted(list.items().len(), "item");
            (format!("{}, {count}", code(&shortened(&literal(value, 0)))), false)
        }
        Value::Style(_) | Value::Missing(..) => (value.kind().into(), false),
        _ => (shortened(&literal(value, 0)), true),
    }
}

fn literal(value: &Value, depth: usize) -> String {
    /// Rows of a grid are shown, and nothing deeper.
    const DEEPEST: usize = 2;
    let number = |number, unit| Value::Number(number, unit).brief().unwrap_or_default();
    match (value, value.characters()) {
        (_, Some(text)) => format!("\"{}\"", shortened(text)),
        (Value::List(list), _) => {
            let most = if depth < DEEPEST { MOST_SHOWN } else { 0 };
            let items = list.items().iter().take(most).map(|item| literal(item, depth + 1));
            let more = (list.items().len() > most).then(|| "…".into());
            format!("[{}]", items.chain(more).collect::<Vec<_>>().join(", "))
        }
        (Value::Range(range), _) => {
            let step = range.step.map(|it| format!(" step {}", number(it, range.unit.undated())));
            let [start, end] = [range.start, range.end].map(|it| number(it, range.unit));
            format!("{start}..{end}{}", step.unwrap_or_default())
        }
        _ => value.brief().unwrap_or_else(|| value.kind().into()),
    }
}

pub fn channels(Color { r, g, b, a }: Color) -> [u8; 4] {
    [r, g, b, a]
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.into(),
    }
}

/// More backticks than the text has in a row, so that it cannot end its own quotation.
fn backticks(text: &str, least: usize) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn code(text: &str) -> String {
    let (marks, space) = (backticks(text, 1), if text.contains('`') { " " } else { "" });
    format!("{marks}{space}{}{space}{marks}", text.replace(['\n', '\r'], " "))
}

pub fn code_block(text: &str) -> String {
    let fence = backticks(text, "```".len());
    format!("{fence}scene\n{text}\n{fence}")
}

/// The tables link to pages of the manual by paths that mean nothing in an editor.
fn without_links(mut markdown: &str) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = markdown.split_once("](")
        && let (Some((before, text)), Some((_, after))) =
            (before.rsplit_once('['), rest.split_once(')'))
    {
        plain.extend([before, text]);
        markdown = after;
    }
    plain + markdown
}
