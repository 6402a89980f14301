//! Reads the polygons of a mesh file, and nothing else in it.

mod obj;
mod off;
mod ply;
mod stl;
mod tokens;

use std::borrow::Cow;

use crate::base::Fault;
use crate::base::geometry::Vec3;
use crate::base::limits::FACES_AND_SEGMENTS;
use crate::base::triangles::polygon::check_corners;
use crate::base::wording::escaped;
use crate::import::text::{UTF_8, decode};

/// Lengths beyond this overflow when they are multiplied together.
const LARGEST_COORDINATE: f64 = 1e50;

/// Polygons as a file lists them. Every position is finite and every corner is one of them.
#[derive(Default)]
pub struct Soup {
    pub positions: Vec<Vec3>,
    pub corners: Vec<u32>,
    /// Where each polygon's corners end.
    pub ends: Vec<u32>,
}

pub fn read(name: &str, bytes: &[u8]) -> Result<Soup, Fault> {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let reader = match extension.to_ascii_lowercase().as_str() {
        "obj" => obj::read,
        "off" => off::read,
        "ply" => ply::read,
        "stl" => stl::read,
        _ => {
            return Err(Fault::new("its name does not end in .obj, .stl, .ply or .off")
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
    let soup = reader(bytes)?;
    if soup.ends.is_empty() {
        return Err(
            Fault::new("it has no faces").hint("points and lines in a mesh file are not drawn")
        );
    }
    Ok(soup)
}

impl Soup {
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

fn whole(value: f64) -> Result<usize, Fault> {
    match value >= 0.0 && value.fract() == 0.0 {
        true => Ok(value as usize),
        false => Err(Fault::new(format!("expected a count, found {value}"))),
    }
}

fn position<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Vec3, Fault> {
    Ok(Vec3::new(number(words.next())?, number(words.next())?, number(words.next())?))
}
