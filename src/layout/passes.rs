//! Builds each frame's model and fits them all to the canvas.
//!
//! Tessellation needs the scale, and the scale comes from what was tessellated. So the scale is
//! first guessed, erring fine, and the work is done again only where the guess would show.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::grid::Around;
use super::measure::Built;
use super::placement::Layout;
use super::setup::FigureSetup;
use super::{PictureSetup, Shot, axes, ground};
use crate::base::geometry::Bounds;
use crate::base::limits::{ANIMATION_FACES, FACES_AND_SEGMENTS};
use crate::base::timing::timed;
use crate::base::{Fault, parallel};
use crate::shapes::{self, Context, ModelBuilder};
use crate::view::Projection;

/// How many times too small a guessed scale may be before facets show.
const COARSENESS_ALLOWED: f64 = 1.5;
/// How far off it may be either way for angle marks, dimensions and hatching, sized in pixels.
const MARK_ERROR_ALLOWED: f64 = 1.2;
/// The same for axes, whose ticks are chosen so that their labels just clear one another.
const AXES_ERROR_ALLOWED: f64 = 1.04;
/// Sizes in pixels feed back into the scale, so it need not settle.
const MOST_PASSES: usize = 3;
/// Axes are quick to redo, and on a small canvas their lettering takes much of the room.
const MOST_AXES_PASSES: usize = 5;

/// For each picture, one of these for each frame.
type Each<T> = Vec<Vec<T>>;

pub struct Fitted<'a> {
    pub shots: Each<Shot<'a>>,
    pub layouts: Vec<Layout>,
    pub around: Around,
}

pub fn tessellate_and_fit<'a>(figure: &mut FigureSetup<'a>) -> Result<Fitted<'a>, Fault> {
    let mut guess = figure.guess()?;
    let mut shots: Each<Shot> = guess.iter().map(|_| Vec::new()).collect();
    let mut stale = vec![true; guess.len()];
    let mut passes = 1;
    loop {
        tessellate(figure, &guess, &stale, &mut shots)?;
        let contents: Vec<_> = shots.iter().map(|shots| bounds_of(shots)).collect();
        let fit = || add_axes_and_fit(figure, &mut shots, &contents, &guess);
        let (layouts, around) = timed("axes and fit", fit)?;
        for (nth, picture) in figure.pictures.iter().enumerate() {
            let (growth, error) = misfit(&guess[nth], &layouts[nth].projections, &contents[nth]);
            stale[nth] =
                growth > COARSENESS_ALLOWED || error > MARK_ERROR_ALLOWED && has_marks(picture);
        }
        if !stale.contains(&true) || passes == MOST_PASSES {
            return around.overflow.clone().map_or(Ok(Fitted { shots, layouts, around }), Err);
        }
        shots.iter_mut().flatten().for_each(Shot::rewind);
        (guess, passes) = (layouts.into_iter().map(|it| it.projections).collect(), passes + 1);
    }
}

/// Builds the `stale` pictures anew.
fn tessellate<'a>(
    figure: &FigureSetup<'a>,
    projections: &Each<Projection>,
    stale: &[bool],
    shots: &mut Each<Shot<'a>>,
) -> Result<(), Fault> {
    shots.iter_mut().zip(stale).filter(|(_, stale)| **stale).for_each(|(it, _)| it.clear());
    let total = AtomicUsize::new(shots.iter().flatten().map(|shot| shot.size).sum());
    let is_animated = figure.frame_count() > figure.pictures.len();
    let within_limit = || match total.load(Ordering::Relaxed) {
        total if is_animated && total > ANIMATION_FACES => {
            let limit = format_args!("{} million faces and segments", ANIMATION_FACES / 1_000_000);
            Err(Fault::limit("the animation as a whole is", limit)
                .hint("lower `frames=`, or draw less in each"))
        }
        // A single picture has been held to the limit already, with the shape at fault named.
        total if !is_animated && figure.pictures.len() > 1 && total > FACES_AND_SEGMENTS => {
            Err(Fault::too_many_faces("the figure as a whole")
                .hint("all panels count together, with what stands outside them in each"))
        }
        _ => Ok(()),
    };
    let frames = |nth: usize| (0..projections[nth].len()).map(move |frame| (nth, frame));
    let work = (0..stale.len()).filter(|&nth| stale[nth]).flat_map(frames).collect();
    let built = parallel::try_map(work, |(nth, frame)| {
        within_limit()?;
        let picture = &figure.pictures[nth];
        let context = context(figure, picture, &projections[nth][frame]);
        let scene = &picture.frames.scenes[frame];
        let mut shot = Shot::new(&scene.nodes, &context, is_animated)?;
        if !context.projection.camera.is_flat {
            shot.held.lighting.stated = scene.light;
            shot.held.lighting.casts_shadows = scene.shadows.is_some();
        }
        total.fetch_add(shot.size, Ordering::Relaxed);
        Ok((nth, shot))
    })?;
    built.into_iter().for_each(|(nth, shot)| shots[nth].push(shot));
    within_limit()
}

/// The shots, which `contents` hold, gain their axes. Keys find their places too.
fn add_axes_and_fit(
    figure: &mut FigureSetup,
    shots: &mut Each<Shot>,
    contents: &[Bounds],
    guess: &Each<Projection>,
) -> Result<(Vec<Layout>, Around), Fault> {
    let all_axes: Each<_> = figure
        .pictures
        .iter()
        .map(|it| it.frames.scenes.iter().map(axes::all_in).collect())
        .collect();
    let has_axes = |nth: &usize| !all_axes[*nth].iter().all(Vec::is_empty);
    let shared = shared_by_kin(figure, contents);
    let mut guess = guess.clone();
    let mut passes = 1;
    loop {
        let (mut wholes, mut frames) = (contents.to_vec(), vec![None; contents.len()]);
        for nth in (0..contents.len()).filter(has_axes) {
            let picture = &figure.pictures[nth];
            let work = all_axes[nth].iter().zip(&guess[nth]).zip(&mut shots[nth]).collect();
            let boxes = parallel::try_map(work, |((all_axes, projection), shot)| {
                let context = context(figure, picture, projection);
                let mut model = ModelBuilder::new(&context, &mut shot.held);
                axes::add(all_axes, &shared[nth], picture.letterer.typesetter, &mut model)
            })?;
            wholes[nth] = bounds_of(&shots[nth]);
            frames[nth] = boxes.into_iter().flatten().reduce(Bounds::union);
        }
        for ((picture, shots), frame) in figure.pictures.iter().zip(&mut *shots).zip(&frames) {
            ground::lay(&picture.frames, shots, *frame)?;
        }
        let wholes = shared_by_kin(figure, &wholes);
        let built =
            |nth: usize| Built { shots: &shots[nth], content: wholes[nth], frame: frames[nth] };
        let (layouts, around) = figure.fit(&Vec::from_iter((0..shots.len()).map(built)), &guess)?;

        let error = |nth: usize| misfit(&guess[nth], &layouts[nth].projections, &wholes[nth]).1;
        let is_off = (0..shots.len()).filter(has_axes).any(|nth| error(nth) > AXES_ERROR_ALLOWED);
        let is_settled = !is_off || passes == MOST_AXES_PASSES;
        // Each key moves once at most, so this ends. The first pass is too rough to move one for.
        if (is_settled || passes > 1) && figure.move_color_keys(&layouts, &around)
            || is_settled && figure.shed_column(&around)?
        {
            // Titles that were broken to suit cramped frames would keep them cramped.
            (guess, passes) = (figure.guess()?, 1);
        } else if !is_settled || figure.place_legends(shots, &layouts)? {
            passes = if is_settled { 1 } else { passes + 1 };
            guess = layouts.into_iter().map(|layout| layout.projections).collect();
        } else {
            return Ok((layouts, around));
        }
        shots.iter_mut().flatten().for_each(Shot::rewind);
    }
}

/// For each picture, the box round its own and those of the panels whose ranges it shares.
fn shared_by_kin(figure: &FigureSetup, boxes: &[Bounds]) -> Vec<Bounds> {
    let mut unions = boxes.to_vec();
    for (picture, own) in figure.pictures.iter().zip(boxes) {
        unions[picture.kin] = unions[picture.kin].union(*own);
    }
    figure.pictures.iter().map(|picture| unions[picture.kin]).collect()
}

fn context<'a>(
    figure: &FigureSetup,
    picture: &'a PictureSetup,
    projection: &'a Projection,
) -> Context<'a> {
    let (plot, palette) = (&picture.plot, &picture.letterer.palette);
    Context {
        plot,
        projection,
        palette,
        frames: figure.frame_count(),
        coarseness: figure.coarseness,
    }
}

fn has_marks(picture: &PictureSetup) -> bool {
    let mut has_marks = false;
    for scene in picture.frames.scenes {
        scene.each_node(|node| has_marks |= shapes::is_sized_in_pixels(node));
    }
    has_marks
}

fn bounds_of(shots: &[Shot]) -> Bounds {
    shots.iter().map(Shot::bounds).fold(Bounds::EMPTY, Bounds::union)
}

/// How many times larger `content` is in truth than was guessed, in the frame where that is most,
/// and how many times wrong the guess is either way, across or down.
fn misfit(guess: &[Projection], truth: &[Projection], content: &Bounds) -> (f64, f64) {
    if content.is_empty() {
        return (1.0, 1.0);
    }
    let growth = (guess.iter().zip(truth))
        .map(|(guess, truth)| guess.finest_pixel_size(content) / truth.finest_pixel_size(content))
        .fold(0.0, f64::max);
    let [guessed, true_] = [guess[0].scale, truth[0].scale].map(|it| it / it.max_element());
    let each_way = growth * true_ / guessed;
    (growth, each_way.max(each_way.recip()).max_element())
}
