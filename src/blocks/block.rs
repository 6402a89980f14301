//! A block's options: the `:name: value` lines at its top.

use super::failure::{Mistake, OPENING_LINE};
use super::slider::SliderOption;
use super::width::Width;

/// More would not fit on a screen with their figure, and each has the scene run a few times.
const MOST_SLIDERS: usize = 16;

/// An option that a block may have.
pub struct BlockOption {
    pub name: &'static str,
    /// A value that it might have, or nothing if it takes none.
    pub example: &'static str,
    pub meaning: &'static str,
}

const fn option(name: &'static str, example: &'static str, meaning: &'static str) -> BlockOption {
    BlockOption { name, example, meaning }
}

pub const OPTIONS: &[BlockOption] = &[
    option("file", "cube.scene", "Draws this file. The block then holds only options."),
    option("caption", "Text", "Sets text under the figure."),
    option("alt", "Text", "Gives what a screen reader says of the figure."),
    option("width", "60%", "Scales the finished picture, labels too."),
    option("source", "", "Shows the scene's text as well."),
    option("name", "cube", "Gives the figure an id, for links and cross-references."),
    option("turn", "", "Lets readers turn the figure. The page then holds its scene and files."),
    option("slider", "k 0..2", "Lets readers set a top-level `let`. A block may have several."),
];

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
    /// The line of `:turn:`.
    pub(super) turn: Option<isize>,
    pub(super) sliders: Vec<SliderOption>,
    pub scene: String,
    /// How many of the block's lines precede the scene.
    pub header_lines: usize,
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
            let is_repeated = options[..index].iter().any(|(it, ..)| it.eq_ignore_ascii_case(name));
            if is_repeated && !name.eq_ignore_ascii_case("slider") {
                return Err(Mistake::new(*line, format!("`{name}` is given twice"), "keep one"));
            }
            block.set(&name.to_ascii_lowercase(), value.trim(), *line)?;
        }
        block.check_scene()?;
        Ok(block)
    }

    fn set(&mut self, name: &str, value: &str, line: isize) -> Result<(), Mistake> {
        let mistake = |message: &str, hint: &str| Mistake::new(line, message, hint);
        let is_on = || match value.to_ascii_lowercase().as_str() {
            "" | "true" | "yes" => Ok(true),
            "false" | "no" => Ok(false),
            _ => Err(mistake(
                &format!("`{name}` takes no value"),
                &format!("write `:{name}:` alone"),
            )),
        };
        match name {
            "source" => self.shows_source = is_on()?,
            "turn" => self.turn = is_on()?.then_some(line),
            _ if value.is_empty() && is_option(name) => {
                return Err(mistake(&format!("`{name}` has no value"), "give one, or remove it"));
            }
            "file" => self.file = Some((value.trim_matches('"').to_owned(), line)),
            "caption" => self.caption = Some(value.to_owned()),
            "alt" => self.alt = Some(value.to_owned()),
            "name" => self.name = Some(value.to_owned()),
            "slider" => {
                let slider = SliderOption::parse(value, line)?;
                if self.sliders.iter().any(|earlier| earlier.name == slider.name) {
                    return Err(mistake(&format!("`{}` has two sliders", slider.name), "keep one"));
                } else if self.sliders.len() == MOST_SLIDERS {
                    return Err(mistake(&format!("a block may have {MOST_SLIDERS} sliders"), ""));
                }
                self.sliders.push(slider);
            }
            "width" => {
                let not_a_width = || mistake(&format!("`{value}` is not a width"), &Width::hint());
                self.width = Some(Width::parse(value).ok_or_else(not_a_width)?);
            }
            _ => {
                let names: Vec<_> = OPTIONS.iter().map(|option| option.name).collect();
                let distance = |known: &&str| strsim::osa_distance(known, name);
                let meant =
                    names.iter().copied().min_by_key(distance).filter(|it| distance(it) <= 2);
                let hint = meant.map_or_else(
                    || format!("the options are {}", names.join(", ")),
                    |known| format!("did you mean `:{known}:`?"),
                );
                let unknown = mistake(&format!("a block has no option `{name}`"), &hint);
                return Err(Mistake { meant, ..unknown });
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
    OPTIONS.iter().any(|option| option.name == name)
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
