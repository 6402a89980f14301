//! Panels, headings, legends and colour keys, read back from the SVG.

#[path = "../common/mod.rs"]
mod common;

mod colorbars;
mod grid;
mod legends;
mod meaning;
mod tidy;

use common::{Picture, Point, Shape, assert_near};

/// The top left and bottom right corners.
type Corners = [Point; 2];

fn union([a, b]: Corners, [c, d]: Corners) -> Corners {
    [[a[0].min(c[0]), a[1].min(c[1])], [b[0].max(d[0]), b[1].max(d[1])]]
}

fn size([min, max]: Corners) -> Point {
    [max[0] - min[0], max[1] - min[1]]
}

fn middle([min, max]: Corners) -> Point {
    [min[0].midpoint(max[0]), min[1].midpoint(max[1])]
}

fn overlap(a: Corners, b: Corners) -> bool {
    (0..2).all(|axis| a[0][axis] < b[1][axis] && b[0][axis] < a[1][axis])
}

fn holds(outer: Corners, inner: Corners) -> bool {
    union(outer, inner) == outer
}

fn in_group<'a>(picture: &'a Picture, name: &'a str) -> impl Iterator<Item = &'a Shape> {
    picture.shapes.iter().filter(move |shape| shape.groups.iter().any(|group| group == name))
}

/// The box round a named group's lines and faces.
#[track_caller]
fn group(picture: &Picture, name: &str) -> Corners {
    let marks = in_group(picture, name).filter(|shape| shape.label.is_none());
    marks.map(Shape::bounds).reduce(union).unwrap_or_else(|| panic!("no group {name}"))
}

fn labels(picture: &Picture, text: &str) -> Vec<Corners> {
    let alike = picture.labels().filter(|label| label.label.as_deref() == Some(text));
    alike.map(Shape::bounds).collect()
}

/// The box round the one label with this text.
#[track_caller]
fn label(picture: &Picture, text: &str) -> Corners {
    match labels(picture, text)[..] {
        [only] => only,
        ref all => panic!("{} labels say {text}", all.len()),
    }
}

#[track_caller]
fn assert_error(scene: &str, words: &str) {
    let error = scenec::compile(scene).expect_err(scene).to_string();
    assert!(error.contains(words) && error.matches("error:").count() == 1, "{error}");
}
