//! What the fuzz targets share.

mod dice;
mod scene;

use std::path::Path;

use scenec::{Compiler, Error, Figure, FileError, Files, Format, Rendering, Source};

pub use scene::Scene;

/// Larger rasters take long and show nothing new.
const MOST_PIXELS: u64 = 300_000;

/// Supplies each file whose name ends in one of these texts.
pub struct Memory<'a>(pub &'a [(&'a str, &'a [u8])]);

impl Files for Memory<'_> {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        let file = self.0.iter().find(|(ending, _)| path.to_string_lossy().ends_with(ending));
        file.map(|(_, bytes)| bytes.to_vec()).ok_or(FileError::Unavailable)
    }
}

/// A small file of each kind that a scene can name.
pub const FILES: Memory = Memory(&[
    (".csv", b"x,y,z,name\n0,0,1,a\n1,0,2,$\n0,1,0,c\n1,1,1,d\n0.5,0.5,3,e\n"),
    (".obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 1 4 3\n"),
    (".scene", b"def peg(P) { point P }\n"),
]);

/// Compiles a scene, and checks its error or its SVG.
pub fn check(scene: impl Into<Vec<u8>>, files: &Memory) -> Option<Figure> {
    let compiled = Compiler::new().files(files).compile(Source::new("<scene>", scene));
    compiled.inspect(check_svg).inspect_err(check_error).ok()
}

/// Writes a figure in a format other than SVG.
pub fn check_format(figure: &Figure, format: Format) {
    let (width, height) = figure.size();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MOST_PIXELS {
        return;
    }
    match figure.render(format, &Rendering::default()) {
        Ok(bytes) if format == Format::Ppm => {
            let header = format!("P6\n{width} {height}\n255\n");
            assert_eq!(bytes.len() as u64, header.len() as u64 + 3 * pixels);
        }
        Ok(bytes) => assert!(!bytes.is_empty()),
        Err(error) => check_error(&error),
    }
}

fn check_error(error: &Error) {
    assert!(!error.diagnostics().is_empty() && error.to_string().starts_with("error"));
}

fn check_svg(figure: &Figure) {
    const USERS_TEXT: [&str; 2] = ["class", "aria-label"];
    /// An infinity or a NaN that was rounded to an integer shows as a number of 19 digits.
    const MOST_DIGITS: usize = 15;

    let svg = figure.svg();
    let document = roxmltree::Document::parse(&svg).expect("the SVG is well formed");
    let attributes = document.descendants().flat_map(|node| node.attributes());
    for attribute in attributes.filter(|attribute| !USERS_TEXT.contains(&attribute.name())) {
        let value = attribute.value();
        let has_huge_number = attribute.name() == "d"
            && value.split(|c: char| !c.is_ascii_digit()).any(|run| run.len() > MOST_DIGITS);
        assert!(
            !value.contains("NaN") && !value.contains("inf") && !has_huge_number,
            "{attribute:?} is not finite"
        );
    }
}
