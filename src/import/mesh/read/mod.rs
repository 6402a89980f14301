//! Reads the polygons or the points of a mesh file.

mod assembly;
mod gltf;
mod obj;
mod off;
mod ply;
mod stl;
mod three_mf;
mod tokens;

use std::borrow::Cow;

use crate::base::Fault;
use crate::base::color::Color;
use crate::base::geometry::Vec3;
use crate::base::limits::FACES_AND_SEGMENTS;
use crate::base::triangles::polygon::check_corners;
use crate::base::wording::escaped;
use crate::import::text::{UTF_8, decode};

/// Lengths beyond this overflow when they are multiplied together.
const LARGEST_COORDINATE: f64 = 1e50;

/// Polygons as a file lists them, or points if there are none. Every position is finite and every
/// corner is one of them.
#[derive(Clone, Default)]
pub struct Soup {
    pub positions: Vec<Vec3>,
    pub corners: Vec<u32>,
    /// Where each polygon's corners end.
    pub ends: Vec<u32>,
    /// Of each polygon or point. It is empty in all of a format that has no colours.
    pub colors: Vec<Option<Color>>,
    /// No two positions are equal, and each is used.
    pub is_welded: bool,
}

/// Reads another file, by its name from the mesh's own folder.
pub type Neighbors<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, Fault>;

/// The file's objects, and whether its format has y upward.
pub fn read(name: &str, bytes: &[u8], neighbors: Neighbors) -> Result<(Vec<Soup>, bool), Fault> {
    type Reader = fn(&[u8], Neighbors) -> Result<Vec<Soup>, Fault>;
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let (reader, has_y_up): (Reader, _) = match extension.to_ascii_lowercase().as_str() {
        "glb" | "gltf" => (gltf::read, true),
        "3mf" => (|bytes, _| three_mf::read(bytes), false),
        "obj" => (|bytes, _| Ok(vec![obj::read(bytes)?]), false),
        "off" => (|bytes, _| Ok(vec![off::read(bytes)?]), false),
        "ply" => (|bytes, _| Ok(vec![ply::read(bytes)?]), false),
        "stl" => (|bytes, _| Ok(vec![stl::read(bytes)?]), false),
        _ => {
            return Err(Fault::new(
                "its name does not end in .glb, .gltf, .3mf, .obj, .stl, .ply or .off",
            )
            .hint("export the mesh in one of those formats"));
        }
    };
    if bytes.trim_ascii().is_empty() {
        return Err(Fault::new("it is empty"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(
            Fault::new("it is a Git LFS pointer, not the mesh itself").hint("run `git lfs pull`")
        );
    }
    let objects = reader(bytes, neighbors)?;
    match objects.iter().map(Soup::size).sum() {
        0 => Err(no_faces()),
        size => check_limit(size).map(|()| (objects, has_y_up)),
    }
}

fn no_faces() -> Fault {
    Fault::new("it has no faces").hint("lines and curves in a mesh file are not drawn")
}

impl Soup {
    /// What it counts for among faces and segments.
    fn size(&self) -> usize {
        match self.ends.len() {
            0 => self.positions.len(),
            polygons => (self.corners.len() - 2 * polygons).max(self.positions.len() / 3),
        }
    }

    pub fn append(&mut self, other: Self) {
        let (vertices, corners) = (self.positions.len() as u32, self.corners.len() as u32);
        self.positions.extend(other.positions);
        self.corners.extend(other.corners.iter().map(|corner| corner + vertices));
        self.ends.extend(other.ends.iter().map(|end| end + corners));
        self.colors.extend(other.colors);
        self.is_welded = false;
    }

    fn add_position(&mut self, position: Vec3) -> Result<(), Fault> {
        check_limit(self.positions.len() / 3)?;
        self.positions.push(checked(position)?);
        Ok(())
    }

    /// `index` counts from `first`, in a file of `count` vertices.
    fn add_corner(&mut self, index: f64, first: f64, count: usize) -> Result<(), Fault> {
        if index < first || index - first >= count as f64 || index.fract() != 0.0 {
            return Err(Fault::new(format!(
                "a face uses vertex {index}, but there are {count} vertices, numbered from {first}"
            )));
        }
        self.push_corner((index - first) as u32)
    }

    fn push_corner(&mut self, vertex: u32) -> Result<(), Fault> {
        self.corners.push(vertex);
        check_limit(self.corners.len().saturating_sub(2 * self.ends.len() + 2))
    }

    /// Exporters write faces of one or two corners for loose points and edges, which are not drawn.
    fn end_polygon(&mut self) -> Result<(), Fault> {
        let start = self.ends.last().map_or(0, |&end| end as usize);
        let count = self.corners.len() - start;
        if count < 3 {
            self.corners.truncate(start);
            return Ok(());
        }
        check_corners(count)?;
        self.ends.push(self.corners.len() as u32);
        Ok(())
    }
}

fn checked(position: Vec3) -> Result<Vec3, Fault> {
    match position.to_array().into_iter().find(|x| x.is_nan() || x.abs() > LARGEST_COORDINATE) {
        Some(bad) => {
            Err(Fault::new(format!("a vertex has the coordinate {bad:e}, which cannot be drawn")))
        }
        None => Ok(position),
    }
}

fn check_limit(triangles: usize) -> Result<(), Fault> {
    if triangles <= FACES_AND_SEGMENTS {
        return Ok(());
    }
    Err(Fault::too_many_faces("it").hint("export a coarser mesh"))
}

fn cut_short(detail: impl std::fmt::Display) -> Fault {
    Fault::new(format!("the file is cut short: {detail}")).hint("export or copy it again")
}

/// Says where in the file a fault is.
fn within(place: impl std::fmt::Display, fault: Fault) -> Fault {
    fault.prefixed(format_args!("{place}: "))
}

fn on_line(line: usize) -> impl Fn(Fault) -> Fault {
    move |fault| within(format_args!("line {line}"), fault)
}

/// Bytes that make no sense are let pass, since they are in names and only the numbers matter.
fn text(bytes: &[u8]) -> Cow<'_, str> {
    decode(bytes, UTF_8).text
}

/// The lines that have something outside a `#` comment, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let separator = if text.contains('\n') { '\n' } else { '\r' };
    let lines =
        text.split(separator).map(|line| line.split_once('#').map_or(line, |cut| cut.0).trim());
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

fn number(word: Option<&str>) -> Result<f64, Fault> {
    let word = word.ok_or_else(|| Fault::new("a number is missing"))?;
    word.parse().map_err(|_| {
        let fault = Fault::new(format!("expected a number, found `{}`", escaped(word)));
        if word.contains(',') {
            fault.hint("write decimals with a point, and spaces between numbers")
        } else {
            fault
        }
    })
}

/// Not a `usize`, which would stop at another value in WebAssembly.
fn whole(value: f64) -> Result<u64, Fault> {
    match value >= 0.0 && value.fract() == 0.0 {
        true => Ok(value as u64),
        false => Err(Fault::new(format!("expected a count, found {value}"))),
    }
}

fn position<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Vec3, Fault> {
    Ok(Vec3::new(number(words.next())?, number(words.next())?, number(words.next())?))
}
