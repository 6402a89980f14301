//! What the language means, checked on the scenes that it gives.

mod anchors;
mod dates;
mod defaults;
mod formulas;
mod grids;
mod habits;
mod lengths;
mod lists;
mod scenes;
mod text;
mod values;

use std::path::Path;
use std::sync::Mutex;

use super::{Evaluation, evaluate};
use crate::base::geometry::Vec3;
use crate::import::files::{FileError, Files};
use crate::language::diagnostic::Error;
use crate::language::source::Source;
use crate::scene::{Kind, Node, Scene, Shape};

const FILES: [(&str, &str); 7] = [
    ("log.csv", "day,at,level\n2024/3/10,9:30,4\n2024-03-02,10:00,5\n"),
    ("wide.csv", "depth,2024-03-01,2024-03-02\n0,1,2\n5,3,4\n"),
    ("holes.csv", "x,y\n3,1\n2,\n1,0\n"),
    ("d.csv", "X,Full name,id,tint\n1,$a$ b,7,red\n2,c,8,#00f\n"),
    ("lib/parts.scene", "let size = 3\nset thick\ndef load(f) { title str(len(csv(f))) }"),
    ("lib/rows.scene", "title str(len(csv(\"d.csv\")))"),
    ("lib/d.csv", "x\n1\n2\n3\n"),
];

/// Serves [`FILES`] and keeps a list of what was read.
#[derive(Default)]
struct Shelf(Mutex<Vec<String>>);

impl Files for Shelf {
    fn read(&self, path: &Path, _: u64) -> Result<Vec<u8>, FileError> {
        let (name, text) =
            FILES.iter().find(|file| path == file.0).ok_or(FileError::Unavailable)?;
        self.0.lock().unwrap().push(name.to_string());
        Ok(text.as_bytes().to_vec())
    }
}

fn run(text: &str) -> Result<Evaluation, Error> {
    evaluate(Source::new("a.scene", text), &[], None, &Shelf::default())
}

#[track_caller]
fn scene(text: &str) -> Scene {
    match run(text) {
        Ok(mut evaluated) => evaluated.scenes.remove(0),
        Err(error) => panic!("{error}"),
    }
}

#[track_caller]
fn error(text: &str) -> String {
    run(text).err().expect("an error").to_string()
}

#[track_caller]
fn shapes(text: &str) -> Vec<Shape> {
    let shape = |node| if let Node::Shape(shape) = node { shape } else { panic!("not a shape") };
    scene(text).nodes.into_iter().map(shape).collect()
}

#[track_caller]
fn shape(text: &str) -> Shape {
    shapes(text).pop().expect("a shape")
}

/// The world points of the scene's dots and lines.
#[track_caller]
fn points(text: &str) -> Vec<[f64; 3]> {
    let of = |shape: Shape| {
        let own = match shape.kind {
            Kind::Point(point) => vec![point.0],
            Kind::Line(line) => line.points,
            _ => Vec::<Vec3>::new(),
        };
        own.into_iter().map(move |point| shape.transform.transform_point3(point).to_array())
    };
    shapes(text).into_iter().flat_map(of).collect()
}

/// How the last line of `text`, an expression, reads as a string.
#[track_caller]
fn value(text: &str) -> String {
    let (before, last) = text.rsplit_once('\n').unwrap_or(("", text));
    scene(&format!("{before}\nlet result = {last}\ntitle str(result)")).title.unwrap()
}

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        pretty_assertions::assert_eq!(value(text), *expected, "for {text}");
    }
}

/// Each scene gives one error, which holds these words.
#[track_caller]
fn assert_errors(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let error = error(text);
        assert!(error.contains(expected) && error.matches("error:").count() == 1, "{error}");
    }
}
