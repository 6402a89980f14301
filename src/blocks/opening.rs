//! The options on a fence's opening line: a file's name, or attributes in braces.

use nom::branch::alt;
use nom::bytes::complete::{is_a, is_not, take_till};
use nom::character::complete::char;
use nom::combinator::{opt, success};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::block;
use super::failure::{Mistake, OPENING_LINE};

const SEPARATORS: &str = " \t,{}";

/// Whether this word, from a fence or a list of classes, marks a scene.
pub fn is_scene(language: &str) -> bool {
    language.trim_matches(['{', '}', '.']).eq_ignore_ascii_case("scene")
}

/// Whether a fence's opening line starts a scene. In braces, the class `.scene` may come anywhere.
pub fn opens_scene(info: &str) -> bool {
    let mut words = info.split([' ', '\t', ',', '{', '}']).filter(|word| !word.is_empty());
    words.next().is_some_and(is_scene) || info.starts_with('{') && words.any(|it| it == ".scene")
}

/// What the line says of the figure. Its other words belong to the host.
#[derive(Default)]
pub struct Opening {
    pub options: Vec<(String, String)>,
    /// What a host shows over a block of code, from `title="…"`.
    pub title: Option<String>,
}

impl Opening {
    /// Reads all that follows the fence's backticks.
    pub fn of_fence(info: &str, is_closed: bool) -> Result<Self, Mistake> {
        if !is_closed {
            let hint = "end it with a fence like the one that opens it";
            return Err(Mistake::new(OPENING_LINE, "this block is never closed", hint));
        }
        let argument = info.split_once([' ', '\t']).filter(|(language, _)| is_scene(language));
        if let Some(file) = argument.map(|it| it.1.trim()).filter(|it| block::is_file_name(it)) {
            return Ok(Self { options: vec![("file".into(), file.into())], title: None });
        }
        let mut opening = Self::default();
        let mut in_braces = false;
        let words = many0((opt(is_a(SEPARATORS)), word)).parse(info);
        for (separators, (key, value)) in words.map_or(Vec::new(), |(_, words)| words) {
            let brace = separators.unwrap_or("").rmatches(['{', '}']).next();
            in_braces = brace.map_or(in_braces, |brace| brace == "{");
            let mut option = |name: &str, value: &str| {
                opening.options.push((name.to_owned(), value.to_owned()));
            };
            let name = key.trim_start_matches(':').split(':').next().unwrap_or(key);
            match value {
                Some(title) if key == "title" => opening.title = Some(title.to_owned()),
                Some(id) if in_braces && key == "id" => option("name", id),
                Some(value) if in_braces && block::is_option(key) => option(key, value),
                None if in_braces && key.starts_with('#') => option("name", &key[1..]),
                None if is_scene(key) => {}
                None if block::is_file_name(key) => option("file", key),
                _ if block::is_option(name) => {
                    let message = "options do not go on the fence's line";
                    let hint = "put each on a line of its own at the top of the block, \
                                as in `:width: 60%`";
                    return Err(Mistake::new(OPENING_LINE, message, hint));
                }
                _ => {}
            }
        }
        Ok(opening)
    }
}

/// `key`, `key=value` or `key="a value"`.
fn word(input: &str) -> IResult<&str, (&str, Option<&str>)> {
    let quoted = |mark| delimited(char(mark), take_till(move |it| it == mark), char(mark));
    let value = alt((quoted('"'), quoted('\''), is_not(SEPARATORS), success("")));
    let key = alt((quoted('"'), is_not(" \t,{}="), is_a("=")));
    (key, opt(preceded(char('='), value))).parse(input)
}
