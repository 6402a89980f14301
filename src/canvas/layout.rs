//! Where the drawing stands on the canvas, and the final crop.

use super::sheet::Sheet;
use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::drawing::{Drawing, Item, Mark};
use crate::plot;
use crate::scene::Scene;
use crate::stage::Stage;
use crate::view::Projection;
use crate::visibility::Picture;

/// Lines are clipped at least this far outside the canvas, so that no cut end is seen or snapped.
const BLEED: f64 = 4.0;
/// How far beyond the geometry a label may go on a side that hugs, when another side does not.
const LABEL_LEEWAY: f64 = 300.0;
/// The side of the blank that a scene with no ink hugs.
const BLANK_SIDE: f64 = 80.0;
/// Fills are snapped to a grid that ends at twice this.
const LONGEST_SIDE: f64 = 2e6;
/// Ink this little past the edge of a pixel does not claim the next one.
const ROUNDING_ERROR: f64 = 1e-3;

const KEY_GAP: f64 = 16.0;
/// The colour key's height as a share of the drawing's, and the least that is legible.
const KEY_SHARE: f64 = 0.65;
const KEY_LEAST_HEIGHT: f64 = 120.0;

pub struct Layout {
    /// One for each frame.
    pub projections: Vec<Projection>,
    pub(super) sheet: Sheet,
    /// The room that the drawing was given.
    pub(super) ink: Rect,
    /// How far a stroke or dot may reach from its geometry.
    pub(super) overhang: f64,
    pub(super) key: Key,
    /// The frame was chosen to hold the content, rather than by `scale=`, `fov=` or `bounds`.
    pub(super) fitted: bool,
}

/// The colour key in each frame, and the box round them all.
pub(super) struct Key {
    frames: Vec<Vec<Item>>,
    bounds: Rect,
}

impl Key {
    pub fn beside(stage: &Stage, sheet: &Sheet, drawing_height: f64) -> Result<Self, Fault> {
        let tallest = sheet.side(1).map_or(f64::INFINITY, |side| KEY_SHARE * side);
        let height = (KEY_SHARE * drawing_height).max(KEY_LEAST_HEIGHT).min(tallest).ceil();
        let mut key = Self { frames: Vec::new(), bounds: Rect::EMPTY };
        for scene in stage.scenes {
            let bar = plot::colorbar(scene, stage.plot, height, stage.palette, stage.typesetter)?;
            let (items, bounds) = bar.unwrap_or((Vec::new(), Rect::EMPTY));
            key.frames.push(items);
            key.bounds = key.bounds.union(bounds);
        }
        Ok(key)
    }

    /// The width that it takes from the drawing.
    pub fn room(&self) -> f64 {
        if self.bounds.is_empty() { 0.0 } else { KEY_GAP + self.bounds.size().x }
    }

    /// The move, in whole pixels, that stands it to the right of `ink`.
    fn shift_beside(&self, ink: Rect) -> Vec2 {
        let shift = Vec2::new(
            ink.max.x + KEY_GAP - self.bounds.min.x,
            ink.center().y - self.bounds.center().y,
        );
        if self.bounds.is_empty() { Vec2::ZERO } else { shift.floor() }
    }
}

impl Layout {
    /// The part of the picture plane that is worth drawing.
    pub fn window(&self) -> Rect {
        self.uncropped_edges().grown(BLEED + self.overhang)
    }

    /// What labels must stay within, unless the canvas will be cropped round them.
    pub fn walls(&self) -> Option<Rect> {
        if self.fitted && self.sheet.size == [None; 2] {
            return None;
        }
        let mut walls = match self.fitted {
            true => self.sheet.edges(self.ink.grown(LABEL_LEEWAY)),
            false => self.uncropped_edges(),
        };
        if self.key.room() > 0.0 {
            walls.max.x = self.ink.max.x + KEY_GAP / 2.0;
        }
        Some(walls)
    }

    fn uncropped_edges(&self) -> Rect {
        self.sheet.edges(self.ink.grown(self.sheet.margin))
    }

    pub(super) fn check_size(&self) -> Result<(), Fault> {
        check_size(self.window())
    }

    /// Adds the colour key, and crops each side that hugs by whole pixels.
    pub fn crop(self, scenes: &[Scene], pictures: Vec<Picture>) -> Result<Vec<Drawing>, Fault> {
        let items = || pictures.iter().flat_map(|picture| &picture.items);
        let mut ink = self.ink;
        if self.fitted && self.sheet.size[1].is_none() {
            ink = items().map(|item| item.mark.bounds()).fold(Rect::EMPTY, Rect::union);
            if ink.is_empty() {
                ink = Rect::of([self.ink.center()]).grown(BLANK_SIDE / 2.0);
            }
            if self.sheet.size[0].is_some() {
                ink.max.x = self.ink.max.x;
            }
        }
        let key_shift = self.key.shift_beside(ink);
        let ink = ink.union(self.key.bounds.translated(key_shift));

        let edges = self.sheet.edges(ink.grown(self.sheet.margin));
        check_size(edges)?;
        let first_pixel = (edges.min + 0.5 + ROUNDING_ERROR).floor();
        let size = ((edges.max + 0.5 - ROUNDING_ERROR).ceil() - first_pixel).max(Vec2::ONE);
        if self.fitted {
            items().try_for_each(|item| check_label_fits(&item.mark, size))?;
        }

        let frames = scenes.iter().zip(pictures).zip(self.key.frames);
        let drawings = frames.map(|((scene, Picture { mut items, .. }), mut key)| {
            key.iter_mut().for_each(|item| item.mark.translate(key_shift));
            items.append(&mut key);
            if first_pixel != Vec2::ZERO {
                items.iter_mut().for_each(|item| item.mark.translate(-first_pixel));
            }
            Drawing {
                width: size.x as u32,
                height: size.y as u32,
                background: scenes[0].canvas.background,
                title: scene.title.clone(),
                description: scene.description.clone(),
                items,
            }
        });
        Ok(drawings.collect())
    }
}

fn check_size(edges: Rect) -> Result<(), Fault> {
    if edges.size().cmple(Vec2::splat(LONGEST_SIDE)).all() {
        return Ok(());
    }
    Err(Fault::new("the canvas would be past the limit of 2 million pixels a side")
        .hint("look for a huge `scale=`, `margin=` or `offset=`"))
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
