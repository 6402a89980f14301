//! Puts pictures, keys and titles together as a figure.

use super::Pictures;
use super::page::Page;
use super::placement::{Layout, check_size};
use super::surround::Edge;
use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::drawing::{Drawing, Item, Mark};

/// The side of the blank that a scene with no ink hugs.
const BLANK_SIDE: f64 = 80.0;
/// Ink this little past the edge of a pixel does not claim the next one.
const ROUNDING_ERROR: f64 = 1e-3;

/// Adds the keys and titles, and crops each side that hugs by whole pixels.
pub fn compose(
    Pictures { scenes, page, pictures, around }: Pictures,
) -> Result<Vec<Drawing>, Fault> {
    let is_fitted = pictures.iter().all(|(layout, _)| layout.fitted);
    let mut frames = vec![Vec::new(); scenes.len()];
    let (mut ink, frame) = join(pictures, &page, &mut frames);
    for surround in [around.keys, around.heading] {
        ink = surround.draw(ink, frame, &mut frames);
    }

    let edges = page.edges(ink.grown(page.margin));
    check_size(edges)?;
    let first_pixel = (edges.min + 0.5 + ROUNDING_ERROR).floor();
    let size = ((edges.max + 0.5 - ROUNDING_ERROR).ceil() - first_pixel).max(Vec2::ONE);
    if is_fitted {
        frames.iter().flatten().try_for_each(|item| check_label_fits(&item.mark, size))?;
    }

    let canvas = &scenes[0].canvas;
    let paper = Vec2::new(canvas.width.unwrap_or(size.x), canvas.height.unwrap_or(size.y));
    let drawings = scenes.iter().zip(frames).map(|(scene, mut items)| {
        if first_pixel != Vec2::ZERO {
            items.iter_mut().for_each(|item| item.mark.translate(-first_pixel));
        }
        Drawing {
            width: size.x as u32,
            height: size.y as u32,
            paper: canvas.is_on_paper.then_some(paper),
            background: canvas.background,
            title: scene.title.clone(),
            description: scene.description.clone(),
            items,
        }
    });
    Ok(drawings.collect())
}

/// Adds each picture to `frames`, with its own keys and titles. Returns the box round it all, and
/// the box round the pictures' frames.
fn join(
    pictures: Vec<(Layout, Vec<Vec<Item>>)>,
    page: &Page,
    frames: &mut [Vec<Item>],
) -> (Rect, Rect) {
    let inks: Vec<_> = pictures.iter().map(|(layout, own)| ink_of(layout, own, page)).collect();
    let mut rows = Vec::new();
    for ((layout, _), &ink) in pictures.iter().zip(&inks) {
        let row = layout.cell.map_or(0, |(row, _)| row);
        rows.resize(rows.len().max(row + 1), Rect::EMPTY);
        let keyed = layout.keys.outline(ink, layout.frame);
        if layout.titles.has(Edge::Top) {
            rows[row].min.y = rows[row].min.y.min(keyed.min.y);
        }
        if layout.titles.has(Edge::Bottom) {
            rows[row].max.y = rows[row].max.y.max(keyed.max.y);
        }
    }
    let (mut whole, mut frame) = (Rect::EMPTY, Rect::EMPTY);
    for ((layout, own), ink) in pictures.into_iter().zip(inks) {
        frames.iter_mut().zip(own).for_each(|(items, mut own)| items.append(&mut own));
        let keyed = layout.keys.draw(ink, layout.frame, frames);
        // The captions of a row are level, and each may be as wide as its cell.
        let band = layout.cell.map_or(keyed, |(row, cell)| Rect {
            min: cell.min.with_y(rows[row].min.y.min(keyed.min.y)),
            max: cell.max.with_y(rows[row].max.y.max(keyed.max.y)),
        });
        whole = whole.union(layout.titles.draw(band, layout.frame, frames));
        frame = frame.union(layout.frame);
    }
    (whole, frame)
}

/// What a picture's keys and titles stand beside: its true ink, unless its place is fixed.
fn ink_of(layout: &Layout, frames: &[Vec<Item>], page: &Page) -> Rect {
    let is_alone = layout.cell.is_none();
    if !layout.fitted || is_alone && page.size[1].is_some() {
        return layout.ink;
    }
    let marks = frames.iter().flatten().map(|item| item.mark.bounds());
    let mut ink = marks.fold(Rect::EMPTY, Rect::union);
    if ink.is_empty() {
        ink = Rect::of([layout.ink.center()]).grown(if is_alone { BLANK_SIDE / 2.0 } else { 0.0 });
    }
    if page.size[0].is_some() {
        (ink.min.x, ink.max.x) = (layout.ink.min.x, layout.ink.max.x);
    }
    ink
}

fn check_label_fits(mark: &Mark, canvas: Vec2) -> Result<(), Fault> {
    match mark {
        Mark::Label(label) if label.bounds.size().cmpgt(canvas).any() => {
            let needed = label.bounds.size().ceil();
            Err(Fault::new(format!(
                "this label is {} × {} px, which a canvas of {} × {} cannot hold",
                needed.x, needed.y, canvas.x, canvas.y
            ))
            .hint("enlarge the canvas, lower `fontsize=`, or break the line with `\\n`")
            .at(label.origin))
        }
        _ => Ok(()),
    }
}
