//! The two steps after evaluation. [`draw`] fits a scene to its canvas and makes the labelled picture
//! of each frame; [`compose`] sets the key beside it and crops the result.

mod axes;
mod colorbar;
mod compose;
mod extent;
mod fit;
mod frames;
mod key;
mod labels;
mod page;
mod passes;
mod placement;
mod plan;
mod too_near;

pub use compose::compose;
pub use frames::Frames;
pub use plan::plan;

use crate::base::{Fault, parallel};
use crate::drawing::Palette;
use crate::paint::{Picture, paint};
use crate::shapes::Plot;
use crate::text::Typesetter;
use crate::visibility::{Screen, Seen};
use placement::Layout;

/// What is known of a scene before it is tessellated, and is the same for all its frames.
struct Setting<'a> {
    frames: Frames<'a>,
    plot: Plot,
    palette: Palette,
    typesetter: Typesetter,
}

/// Each frame's picture, and where they all stand on the canvas.
pub struct Pictures<'a> {
    frames: Frames<'a>,
    layout: Layout,
    pictures: Vec<Picture>,
}

pub fn draw(frames: Frames<'_>) -> Result<Pictures<'_>, Fault> {
    let first = &frames.scenes[0];
    let setting = &Setting {
        frames,
        plot: plan(frames.scenes)?,
        palette: Palette::against(first.canvas.background),
        typesetter: Typesetter::new(&first.fonts)?,
    };
    let (models, layout) = passes::tessellate_and_fit(setting)?;
    let shots = || models.iter().zip(&layout.projections);

    let mut pictures = parallel::try_map(shots().collect(), |(model, projection)| {
        let screen = Screen::new(projection, layout.window(), &model.bounds());
        paint(&Seen::new(model, &screen, models.len())?)
    })?;

    let mut labelled: Vec<_> = (shots().zip(&mut pictures))
        .map(|((model, projection), picture)| labels::Frame { model, projection, picture })
        .collect();
    labels::place(&mut labelled, layout.walls(), &setting.palette, &setting.typesetter)?;
    Ok(Pictures { frames, layout, pictures })
}

fn out_of_range() -> Fault {
    Fault::new("the scene's numbers are too large or too small to draw")
        .hint("keep coordinates and sizes between about 1e-100 and 1e100")
}
