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
        Failure::Other(self.told_at(place))
    }

    pub fn told_at(self, place: &Place) -> String {
        let help = if self.hint.is_empty() { "" } else { "\n  = help: " };
        format!("{}\n --> {place}{help}{}", self.message, self.hint)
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
            let continues = open_option.is_some_and(|option| indent > option);
            let file = (!continues && is_file_name(content)).then_some(("file", content));
            if let Some((name, value)) = option_line(content).or(file) {
                options.push((name, value.to_owned(), header_lines as isize));
                open_option = matches!(name, "caption" | "alt").then_some(indent);
            } else if content.is_empty() {
                open_option = None;
            } else if continues && let Some((_, value, _)) = options.last_mut() {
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
        let late = self.scene.lines().position(|line| option_line(line.trim()).is_some());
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

pub fn is_option(name: &str) -> bool {
    NAMES.contains(&name)
}

/// `:name: value`.
fn option_line(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix(':')?.split_once(':')?;
    let is_word = name.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-');
    (is_word && !name.is_empty()).then_some((name, value))
}

/// Whether this names a scene file, and is no comment, attribute or statement that mentions one.
pub fn is_file_name(text: &str) -> bool {
    let quoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    let name = quoted.unwrap_or(text);
    name.ends_with(".scene")
        && !name.contains(['"', '#', '=', '{'])
        && !name.starts_with("include ")
        && !name.starts_with(':')
}
