//! Puts a drawing and its key together as a figure.

use super::Pictures;
use super::placement::check_size;
use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::drawing::{Drawing, Mark};
use crate::paint::Picture;

/// The side of the blank that a scene with no ink hugs.
const BLANK_SIDE: f64 = 80.0;
/// Ink this little past the edge of a pixel does not claim the next one.
const ROUNDING_ERROR: f64 = 1e-3;

/// Adds the colour key, and crops each side that hugs by whole pixels.
pub fn compose(Pictures { frames, layout, pictures }: Pictures) -> Result<Vec<Drawing>, Fault> {
    let scenes = frames.scenes;
    let items = || pictures.iter().flat_map(|picture| &picture.items);
    let mut ink = layout.ink;
    if layout.fitted && layout.page.size[1].is_none() {
        ink = items().map(|item| item.mark.bounds()).fold(Rect::EMPTY, Rect::union);
        if ink.is_empty() {
            ink = Rect::of([layout.ink.center()]).grown(BLANK_SIDE / 2.0);
        }
        if layout.page.size[0].is_some() {
            ink.max.x = layout.ink.max.x;
        }
    }
    let key_shift = layout.key.shift_beside(ink);
    let ink = ink.union(layout.key.bounds.translated(key_shift));

    let edges = layout.page.edges(ink.grown(layout.page.margin));
    check_size(edges)?;
    let first_pixel = (edges.min + 0.5 + ROUNDING_ERROR).floor();
    let size = ((edges.max + 0.5 - ROUNDING_ERROR).ceil() - first_pixel).max(Vec2::ONE);
    if layout.fitted {
        items().try_for_each(|item| check_label_fits(&item.mark, size))?;
    }

    let canvas = &scenes[0].canvas;
    let paper = Vec2::new(canvas.width.unwrap_or(size.x), canvas.height.unwrap_or(size.y));
    let frames = scenes.iter().zip(pictures).zip(layout.key.frames);
    let drawings = frames.map(|((scene, Picture { mut items, .. }), mut key)| {
        key.iter_mut().for_each(|item| item.mark.translate(key_shift));
        items.append(&mut key);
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
