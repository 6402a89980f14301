//! The two steps after evaluation. [`draw`] fits a figure's pictures to its canvas and makes each of
//! their frames, labelled; [`compose`] sets keys and titles round them and crops the result.

mod artwork;
mod axes;
mod colorbar;
mod compose;
mod extent;
mod fit;
mod frames;
mod grid;
mod ground;
mod key;
mod labels;
mod legend;
mod lettering;
mod measure;
mod page;
mod passes;
mod placement;
mod plan;
mod setup;
mod shot;
mod surround;
mod too_near;

pub use artwork::Artwork;
pub use compose::compose;
#[cfg(test)]
pub use plan::plan;

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::timing::timed;
use crate::base::{Fault, parallel};
use crate::drawing::{Item, Mark, Palette};
use crate::paint::paint_model;
use crate::scene::{Scene, View};
use crate::text::{FontSupply, Typesetter, check_segments};
use crate::visibility::Screen;
use frames::Frames;
use grid::Around;
use lettering::Letterer;
use page::Page;
use passes::Fitted;
use placement::Layout;
use setup::{FigureSetup, PictureSetup};
use shot::Shot;

/// A figure's pictures, and where they stand on the canvas.
pub struct Pictures<'a> {
    /// The figure as a whole, in each frame.
    scenes: &'a [Scene],
    page: Page,
    /// Each with its items in every frame.
    pictures: Vec<(Layout, Vec<Vec<Item>>)>,
    around: Around,
}

/// `view` stands in for the view of the scene, outside any panel.
pub fn draw<'a>(
    artwork: &'a Artwork,
    view: Option<&View>,
    fonts: FontSupply,
) -> Result<Pictures<'a>, Fault> {
    let first = &artwork.whole[0];
    let typesetter = &Typesetter::new(&first.fonts, fonts)?;
    let letterer = Letterer { typesetter, palette: Palette::against(first.canvas.background) };
    let mut figure = timed("plan", || FigureSetup::new(artwork, view, letterer))?;
    let Fitted { shots, layouts, around } = passes::tessellate_and_fit(&mut figure)?;

    let segments = AtomicUsize::new(0);
    let work = figure.pictures.iter().zip(&shots).zip(layouts).collect();
    let pictures = parallel::try_map(work, |((setup, shots), layout)| {
        let frames = paint_and_label(setup, shots, &layout, figure.frame_count())?;
        // Each picture has been held to the limit alone, with the label at fault named.
        if figure.pictures.len() > 1 {
            let own = frames.iter().flatten().map(lettering_size).sum();
            check_segments(segments.fetch_add(own, Ordering::Relaxed) + own)?;
        }
        Ok::<_, Fault>((layout, frames))
    })?;
    Ok(Pictures { scenes: &artwork.whole, page: figure.page, pictures, around })
}

/// Each frame's items, for one picture of a figure that has so many `frames` in all.
fn paint_and_label(
    setup: &PictureSetup,
    shots: &[Shot],
    layout: &Layout,
    frames: usize,
) -> Result<Vec<Vec<Item>>, Fault> {
    let Letterer { typesetter, palette } = &setup.letterer;
    let views = || shots.iter().zip(&layout.projections);
    let mut pictures = parallel::try_map(views().collect(), |(shot, projection)| {
        let screen = Screen::new(projection, layout.window, &shot.bounds());
        paint_model(&*shot.whole()?, &screen, frames)
    })?;
    // Before the labels, which then keep off it.
    if let Some(legend) = &setup.keys.legend {
        for (frame, picture) in pictures.iter_mut().enumerate() {
            picture.items.extend(legend.inside(frame, palette));
        }
    }
    let place = || labels::place(shots, layout, &mut pictures, palette, typesetter);
    timed("labels", place)?;
    Ok(pictures.into_iter().map(|picture| picture.items).collect())
}

fn lettering_size(item: &Item) -> usize {
    if let Mark::Label(label) = &item.mark { label.outlines.segments.len() } else { 0 }
}

fn out_of_range() -> Fault {
    Fault::new("the scene's numbers are too large or too small to draw")
        .hint("keep coordinates and sizes between about 1e-100 and 1e100")
}
