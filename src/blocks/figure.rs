//! Compiles a block, and blames the right line of the right page when it will not.

use std::path::{Path, PathBuf};

use super::block::Block;
use super::failure::{Failure, Failures, Mistake, OPENING_LINE};
use super::live::{DryRun, Live};
use super::opening::Opening;
use super::origin::{Originals, Place, folder_of};
use super::width::Width;
use crate::Compiler;
use crate::base::limits::SCENE_BYTES;
use crate::figure::Figure;
use crate::import::files::Files;
use crate::import::text::{UTF_8, decode};
use crate::language::diagnostic::Diagnostic;
use crate::language::source::Source;
use crate::output::{Format, Rendering, Theme};

/// A block as a host hands it over.
pub struct Written<'a> {
    pub text: &'a str,
    /// Where the text begins; only a guess if `scattered` is set.
    pub place: Place,
    /// Where to seek single lines, if the text stands whole in no file because the host pieced it
    /// together.
    pub scattered: Option<&'a Originals>,
}

/// A compiled block.
pub struct Drawn {
    pub block: Block,
    /// The scene's text, from the block or from the file that it names.
    pub source: String,
    /// Each with its place in the page, and without the word "warning", which is the host's to say.
    pub warnings: Vec<String>,
    /// What the fence's line calls the block, for a host that shows the figure in its place.
    pub title: Option<String>,
    /// Set if readers may turn the figure or move its sliders, with the place of the option.
    pub(super) live: Option<(Live, Place)>,
    figure: Figure,
    place: Place,
}

impl<'a> Written<'a> {
    /// Seeks the text in `originals`, unless it is already `claimed`, and settles for `guess`.
    pub fn locate(
        text: &'a str,
        claimed: Option<Place>,
        guess: Place,
        originals: &'a Originals,
    ) -> Self {
        match claimed.or_else(|| originals.find(text, guess.lines_before)) {
            Some(place) => Self { text, place, scattered: None },
            None => Self { text, place: guess, scattered: Some(originals) },
        }
    }

    /// Draws a fenced block, given what was made of its opening line.
    pub fn draw_fence(
        &self,
        opening: Result<Opening, Mistake>,
        files: &dyn Files,
    ) -> Result<Drawn, Failures> {
        let Opening { options, title } = opening.map_err(|mistake| vec![self.blame(mistake)])?;
        Ok(Drawn { title, ..self.draw(self.parse(&options)?, files)? })
    }

    /// Reads the block's options, after those that the host has already read.
    pub fn parse(&self, given: &[(String, String)]) -> Result<Block, Failures> {
        Block::parse(given, self.text).map_err(|mistake| vec![self.blame(mistake)])
    }

    pub fn draw(&self, block: Block, files: &dyn Files) -> Result<Drawn, Failures> {
        let (source, figure) = match &block.file {
            Some((name, line)) => self.compile_file(name, *line, files)?,
            None => (block.scene.clone(), self.compile_text(&block, files)?),
        };
        let mut own_warnings = Vec::new();
        let turns =
            block.turn.is_some() && figure.turned_view(1.0, 1.0) != figure.turned_view(0.0, 0.0);
        if let Some(line) = block.turn.filter(|_| !turns) {
            own_warnings.push(Mistake::new(line, "`:turn:` has no effect on a flat view", ""));
        }
        let path =
            block.file.as_ref().map_or(self.place.file.clone(), |(name, _)| self.path_of(name));
        let live = DryRun::new(&source, folder_of(&path), files)
            .run(&block, turns, &mut own_warnings)
            .map_err(|mistake| vec![self.blame(mistake)])?
            .map(|live| {
                let place = self.place_of(live.line);
                (live, place)
            });
        let warnings = (own_warnings.iter().map(|it| it.told_at(&self.place_of(it.line))))
            .chain(figure.warnings().iter().map(|it| self.warning(it, &block)))
            .collect();
        let place = self.place.down(OPENING_LINE);
        Ok(Drawn { block, source, warnings, title: None, live, figure, place })
    }

    fn path_of(&self, name: &str) -> PathBuf {
        folder_of(&self.place.file).join(name).components().collect()
    }

    fn warning(&self, diagnostic: &Diagnostic, block: &Block) -> String {
        let rendered = diagnostic.render(false);
        let told = rendered.trim_start_matches("warning: ").trim_end();
        match &block.file {
            Some((_, line)) => format!("{told}\n  = note: drawn at {}", self.place_of(*line)),
            None if self.scattered.is_some() => {
                let (mistake, place) = self.relocate(diagnostic);
                mistake.told_at(&place)
            }
            None => told.to_owned(),
        }
    }

    fn compile_file(
        &self,
        name: &str,
        line: isize,
        files: &dyn Files,
    ) -> Result<(String, Figure), Failures> {
        let blame = |message: String| self.blame(Mistake::new(line, message, ""));
        let path = self.path_of(name);
        let bytes = files
            .read(&path, SCENE_BYTES)
            .map_err(|error| vec![blame(format!("cannot read {}: {error}", path.display()))])?;
        let source = decode(&bytes, UTF_8).text.into_owned();
        match Compiler::new().files(files).compile(Source::new(path, bytes)) {
            Ok(figure) => Ok((source, figure)),
            Err(error) => Err(vec![error.into(), blame(format!("cannot draw {name}"))]),
        }
    }

    fn compile_text(&self, block: &Block, files: &dyn Files) -> Result<Figure, Failures> {
        let source = Source::new(&self.place.file, block.scene.as_str());
        let compiler = Compiler::new().files(files);
        if self.scattered.is_none() {
            let Place { lines_before, columns_before, .. } = self.place;
            let source = source.embedded(lines_before + block.header_lines, columns_before);
            return compiler.compile(source).map_err(|error| vec![error.into()]);
        }
        compiler.compile(source.embedded(block.header_lines, 0)).map_err(|error| {
            let placed = error.diagnostics().iter().map(|it| self.relocate(it));
            placed.map(|(mistake, place)| Failure::Block(mistake, place)).collect()
        })
    }

    /// A diagnostic whose lines were counted from the top of the block, moved to the page.
    fn relocate(&self, diagnostic: &Diagnostic) -> (Mistake, Place) {
        let page: &Path = &self.place.file;
        let callers = diagnostic.trace.iter().map(|(_, caller)| caller);
        let in_block = [&diagnostic.location].into_iter().chain(callers).find(|at| at.file == page);
        let (line, column) =
            in_block.map_or((OPENING_LINE, 0), |at| (at.line as isize - 1, at.column - 1));
        let at = &diagnostic.location;
        let message = if at.file == page {
            diagnostic.message.clone()
        } else {
            format!("{}:{}:{}: {}", at.file.display(), at.line, at.column, diagnostic.message)
        };
        let mut place = self.place_of(line);
        place.columns_before += column;
        (Mistake::new(line, message, diagnostic.hints.join("; ")), place)
    }

    fn blame(&self, mistake: Mistake) -> Failure {
        let place = self.place_of(mistake.line);
        Failure::Block(mistake, place)
    }

    fn place_of(&self, line: isize) -> Place {
        let guess = self.place.down(line);
        let found = || {
            let text = self.text.lines().nth(usize::try_from(line).ok()?)?;
            self.scattered?.find(text, guess.lines_before)
        };
        found().unwrap_or(guess)
    }
}

impl Drawn {
    /// Whether readers may turn the figure or move its sliders, in a host that can run the module.
    pub fn is_live(&self) -> bool {
        self.live.is_some()
    }

    /// SVG to paste into a page, following its theme.
    pub fn inline_svg(&self) -> Result<String, Failures> {
        let rendering = Rendering { theme: Theme::Auto, inline: true, ..Rendering::default() };
        Ok(String::from_utf8_lossy(&self.render(Format::Svg, &rendering)?).trim_end().to_owned())
    }

    /// An image file for a document that gives it alt text of its own.
    pub fn image(&self, format: Format) -> Result<Vec<u8>, Failures> {
        let bytes = self.file(format, Theme::Light)?;
        if format != Format::Svg {
            return Ok(bytes);
        }
        // Nothing reads these in an image, and EPUB forbids some of them.
        let unread = ["role", "aria-label", "aria-description"];
        let svg = String::from_utf8_lossy(&bytes).into_owned();
        Ok(unread.into_iter().fold(svg, without_root_attribute).into_bytes())
    }

    /// The contents of an image file. A PNG has pixels enough for print.
    fn file(&self, format: Format, theme: Theme) -> Result<Vec<u8>, Failures> {
        const PRINT_ZOOM: f64 = 3.0;
        const MOST_PIXELS_A_SIDE: f64 = 4000.0;
        let (width, height) = self.figure.size();
        let zoom = match format {
            Format::Png => PRINT_ZOOM.min(MOST_PIXELS_A_SIDE / f64::from(width.max(height))),
            _ => 1.0,
        };
        self.render(format, &Rendering { theme, inline: false, zoom })
    }

    /// An SVG file that is itself as wide as the block asks, for links that cannot give a width.
    pub fn sized_svg(&self, theme: Theme) -> Result<String, Failures> {
        let svg = String::from_utf8_lossy(&self.file(Format::Svg, theme)?).into_owned();
        let Some(pixels) = self.block.width.as_ref().and_then(Width::pixels) else {
            return Ok(svg);
        };
        let (width, height) = self.figure.size();
        let height = (f64::from(height) * pixels / f64::from(width)).round();
        let svg = ["width", "height"].into_iter().fold(svg, without_root_attribute);
        Ok(svg.replacen("<svg", &format!(r#"<svg width="{pixels}" height="{height}""#), 1))
    }

    fn render(&self, format: Format, rendering: &Rendering) -> Result<Vec<u8>, Failures> {
        self.figure.render(format, rendering).map_err(|error| {
            let message = format!("cannot write this figure as {}", format.extension());
            let mistake = Mistake::new(OPENING_LINE, message, "");
            vec![error.into(), Failure::Block(mistake, self.place.clone())]
        })
    }

    /// The width that the block asks for, or else the canvas's.
    pub fn width(&self) -> Width {
        let on_paper = self.figure.paper_size().map(|(width, _)| Width::of_millimetres(width));
        self.block
            .width
            .or(on_paper)
            .unwrap_or_else(|| Width::of_pixels(self.figure.size().0.into()))
    }

    /// The best words there are for a reader who cannot see the figure.
    pub fn alt(&self) -> &str {
        let from_scene = self.figure.description().or(self.figure.title());
        let Block { alt, caption, .. } = &self.block;
        alt.as_deref().or(from_scene).or(caption.as_deref()).unwrap_or("3D figure")
    }

    /// The scene's text, if the block asks to show it.
    pub fn shown_source(&self) -> Option<String> {
        self.block.shows_source.then(|| self.source.trim_end().replace("\r\n", "\n"))
    }
}

/// In our SVG an attribute's value holds no `"` or `>`, so this needs no parser.
pub(super) fn without_root_attribute(mut svg: String, name: &str) -> String {
    let opening = format!(" {name}=\"");
    if let Some(start) = svg[..svg.find('>').unwrap_or(0)].find(&opening)
        && let Some(length) = svg[start + opening.len()..].find('"')
    {
        svg.drain(start..=start + opening.len() + length);
    }
    svg
}
