//! A block's options: the `:name: value` lines at its top.

use super::origin::Place;
use super::width::Width;
use crate::cli::report::Failure;

const NAMES: [&str; 6] = ["file", "caption", "alt", "width", "source", "name"];

/// A block, parted into its options and its scene.
#[derive(Default)]
pub struct Block {
    /// The scene file to draw, and the line of the block that names it.
    pub file: Option<(String, isize)>,
    pub caption: Option<String>,
    pub alt: Option<String>,
    pub width: Option<Width>,
    pub shows_source: bool,
    /// What links call the figure.
    pub name: Option<String>,
    pub scene: String,
    /// How many of the block's lines precede the scene.
    pub header_lines: usize,
}

/// A fault in how a block is written.
pub struct Mistake {
    /// Counted from the block's first line; the opening fence is `OPENING_LINE`.
    pub line: isize,
    pub message: String,
    pub hint: String,
}

pub const OPENING_LINE: isize = -1;

impl Mistake {
    pub fn new(line: isize, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { line, message: message.into(), hint: hint.into() }
    }

    pub fn at(self, place: &Place) -> Failure {
        let help = if self.hint.is_empty() { "" } else { "\n  = help: " };
        Failure::Other(format!("{}\n --> {place}{help}{}", self.message, self.hint))
    }
}

impl Block {
    /// Reads a block's text, after the options that the host has already read.
    pub fn parse(given: &[(String, String)], text: &str) -> Result<Self, Mistake> {
        let mut options: Vec<_> = given
            .iter()
            .map(|(name, value)| (name.as_str(), value.clone(), OPENING_LINE))
            .collect();
        let (mut scene, mut header_lines) = (text, 0);
        // How far the option on the line above is indented.
        let mut open_option = None;
        for line in text.split_inclusive('\n') {
            let content = line.trim();
            let indent = line.len() - line.trim_start().len();
            if let Some((name, value)) = option_line(content) {
                options.push((name, value.to_owned(), header_lines as isize));
                open_option = matches!(name, "caption" | "alt").then_some(indent);
            } else if content.is_empty() {
                open_option = None;
            } else if let Some((_, value, _)) = options.last_mut()
                && open_option.is_some_and(|option| indent > option)
            {
                *value = format!("{value} {content}");
            } else {
                break;
            }
            scene = &scene[line.len()..];
            header_lines += 1;
        }

        let mut block = Self { scene: scene.to_owned(), header_lines, ..Self::default() };
        for (index, (name, value, line)) in options.iter().enumerate() {
            if options[..index].iter().any(|(earlier, ..)| earlier.eq_ignore_ascii_case(name)) {
                return Err(Mistake::new(*line, format!("`{name}` is given twice"), "keep one"));
            }
            block.set(&name.to_ascii_lowercase(), value.trim(), *line)?;
        }
        block.check_scene()?;
        Ok(block)
    }

    fn set(&mut self, name: &str, value: &str, line: isize) -> Result<(), Mistake> {
        let mistake = |message: &str, hint: &str| Mistake::new(line, message, hint);
        match name {
            "source" => {
                self.shows_source = match value.to_ascii_lowercase().as_str() {
                    "" | "true" | "yes" => true,
                    "false" | "no" => false,
                    _ => return Err(mistake("`source` takes no value", "write `:source:` alone")),
                }
            }
            _ if value.is_empty() && NAMES.contains(&name) => {
                return Err(mistake(&format!("`{name}` has no value"), "give one, or remove it"));
            }
            "file" => self.file = Some((value.trim_matches('"').to_owned(), line)),
            "caption" => self.caption = Some(value.to_owned()),
            "alt" => self.alt = Some(value.to_owned()),
            "name" => self.name = Some(value.to_owned()),
            "width" => {
                let not_a_width = || mistake(&format!("`{value}` is not a width"), &Width::hint());
                self.width = Some(Width::parse(value).ok_or_else(not_a_width)?);
            }
            _ => {
                let hint = NAMES.iter().find(|known| strsim::osa_distance(known, name) <= 2);
                let hint = hint.map_or_else(
                    || format!("the options are {}", NAMES.join(", ")),
                    |known| format!("did you mean `:{known}:`?"),
                );
                return Err(mistake(&format!("a block has no option `{name}`"), &hint));
            }
        }
        Ok(())
    }

    fn check_scene(&self) -> Result<(), Mistake> {
        let first = self.header_lines as isize;
        let late = self.scene.lines().position(|line| {
            line.trim_start().starts_with(':') && option_line(line.trim()).is_some()
        });
        match (late, &self.file) {
            (Some(index), _) => Err(Mistake::new(
                first + index as isize,
                "this option comes after the scene has begun",
                "move it to the top of the block",
            )),
            (None, Some((file, _))) if !self.scene.is_empty() => Err(Mistake::new(
                first,
                "this block names a file and also holds a scene",
                format!("to add to the file's scene, start with `include \"{file}\"`"),
            )),
            _ => Ok(()),
        }
    }
}

/// The options that the rest of a fence's opening line stands for. Other words there belong to
/// the host, such as Docusaurus's `title="…"`.
pub fn fence_options(argument: &str) -> Result<Vec<(String, String)>, Mistake> {
    if is_file_name(argument) {
        return Ok(vec![("file".to_owned(), argument.to_owned())]);
    }
    let words = argument.split(' ');
    let mut names = words.filter_map(|word| word.trim_start_matches(':').split(['=', ':']).next());
    match names.find(|name| is_option(name) || is_file_name(name)) {
        None => Ok(Vec::new()),
        Some(_) => Err(Mistake::new(
            OPENING_LINE,
            "options do not go on the fence's line",
            "put each on a line of its own at the top of the block, as in `:width: 60%`",
        )),
    }
}

pub fn is_option(name: &str) -> bool {
    NAMES.contains(&name)
}

/// `:name: value`, or a scene file's name alone.
fn option_line(line: &str) -> Option<(&str, &str)> {
    let Some(rest) = line.strip_prefix(':') else {
        return is_file_name(line).then_some(("file", line));
    };
    let (name, value) = rest.split_once(':')?;
    let is_word = name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-');
    (is_word && !name.is_empty()).then_some((name, value))
}

fn is_file_name(text: &str) -> bool {
    text.ends_with(".scene") && !text.contains([' ', '\t', '#', '='])
}
