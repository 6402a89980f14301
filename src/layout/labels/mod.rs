//! Finds each label a place clear of the drawing.
//!
//! `project` and `exposure` flatten what the model knows; the rest works in pixels alone. A label has
//! a few dozen `spots`, priced against the `obstacles`, and takes the cheapest, or in an animation
//! the cheapest smooth `route` through them.

mod along;
mod aside;
mod depth_buffer;
mod gaps;
mod legibility;
mod mask;
mod obstacles;
mod project;
mod rings;
mod route;
mod spots;
mod tips;
mod unseen;

pub use mask::{Mask, Raster};
pub use project::add_solids;

use rustc_hash::FxHashMap;

use self::obstacles::Obstacles;
use self::project::{Moves, ProjectedLabel};
use self::spots::{Preference, Request, Spot};
use crate::base::Fault;
use crate::base::geometry::{Path, Rect, TurnedRect, Vec3};
use crate::drawing::{Cap, Item, Label, Mark, Paint, Palette, Pen, Stroke};
use crate::layout::{Layout, Shot};
use crate::model::{Look, Model};
use crate::paint::Picture;
use crate::text::{Typesetter, check_segments};
use crate::view::Projection;

const LEADER_WIDTH: f64 = 0.6;

/// One frame's model and what can be seen of it.
pub struct Frame<'a> {
    pub model: &'a Model,
    pub projection: &'a Projection,
    pub picture: &'a Picture,
}

/// For each label, its anchor and the room it is likely to take, in pixels from that anchor. A
/// canvas of fixed size reserves this.
pub fn room(
    model: &Model,
    projection: &Projection,
    typesetter: &Typesetter,
) -> Result<Vec<(Vec3, Rect)>, Fault> {
    let labels = project::labels(model, projection, &Moves::of(model, projection), typesetter)?;
    Ok(labels.iter().map(|label| (label.anchor.position, label.request.likely_room())).collect())
}

/// The ink of the labels that have no choice of place.
pub fn fixed(
    model: &Model,
    projection: &Projection,
    typesetter: &Typesetter,
) -> Result<Vec<TurnedRect>, Fault> {
    let ink = |label: &ProjectedLabel| match label.request.preference {
        Preference::Fixed(offset) => Some(label.request.box_at(offset)),
        _ => None,
    };
    Ok(project::labels(model, projection, &Moves::default(), typesetter)?
        .iter()
        .filter_map(ink)
        .collect())
}

/// Adds the labels to each frame's picture, within the walls of a canvas of fixed size. Frames are
/// placed together so that labels do not jump between them.
pub fn place(
    shots: &[Shot],
    &Layout { ref projections, walls, .. }: &Layout,
    pictures: &mut [Picture],
    palette: &Palette,
    typesetter: &Typesetter,
) -> Result<(), Fault> {
    let (mut labels, mut obstacles, mut segments) = (Vec::new(), Vec::new(), 0);
    for (at, moves) in Moves::of_frames(shots, projections)?.into_iter().enumerate() {
        let model = &*shots[at].labelled()?;
        let frame = &Frame { model, projection: &projections[at], picture: &pictures[at] };
        let mut shown = project::shown_labels(frame, &moves, walls, typesetter)?;
        for label in &shown {
            segments += label.set.outlines.segments.len();
            check_segments(segments).map_err(|fault| fault.at(label.anchor.text.origin))?;
        }
        let some_move = shown.iter().any(|label| label.request.is_movable());
        let inked = |shown: &[ProjectedLabel]| {
            let mut here = Obstacles::new(shown, shots.len(), walls);
            if !shown.is_empty() {
                let paints_over = some_move && frame.projection.camera.is_flat;
                here.add_items(&frame.picture.items, palette.background, paints_over);
            }
            here
        };
        let mut here = inked(&shown);
        // In an animation, either move would be a jump.
        let is_still = shots.len() == 1;
        if is_still && unseen::follow_lines(&mut shown, frame, &here, walls) {
            here = inked(&shown);
        }
        if some_move {
            project::add_model(frame, &shown, &mut here);
        }
        if is_still {
            aside::step_aside(&mut shown, &here);
        }
        labels.push(shown.into_iter().map(ProjectedLabel::into_owned).collect());
        obstacles.push(here);
    }
    let spots = choose_spots(&labels, &mut obstacles);
    for (at, picture) in pictures.iter_mut().enumerate() {
        write(
            &shots[at].held,
            &mut picture.items,
            &labels[at],
            &spots[at],
            &obstacles[at],
            palette,
        );
    }
    Ok(())
}

/// Settles one label at a time through all its frames, those with the least freedom first.
fn choose_spots(labels: &[Vec<ProjectedLabel>], obstacles: &mut [Obstacles]) -> Vec<Vec<Spot>> {
    let mut tracks: Vec<Vec<(usize, usize)>> = Vec::new();
    let mut track_of = FxHashMap::default();
    for (frame, labels) in labels.iter().enumerate() {
        for (index, label) in labels.iter().enumerate() {
            let track = *track_of.entry(label.identity).or_insert(tracks.len());
            tracks.resize_with(tracks.len().max(track + 1), Vec::new);
            tracks[track].push((frame, index));
        }
    }
    let request = |&(frame, index): &(usize, usize)| &labels[frame][index].request;
    tracks.sort_by_key(|track| request(&track[0]).freedom());

    let mut spots: Vec<_> = labels.iter().map(|all| vec![Spot::default(); all.len()]).collect();
    for track in tracks {
        let stops: Vec<_> = track.iter().map(|at| (request(at), &obstacles[at.0])).collect();
        for (at, spot) in track.iter().zip(route::plan(&stops)) {
            obstacles[at.0].add_label(request(at), &spot);
            spots[at.0][at.1] = spot;
        }
    }
    spots
}

fn write(
    model: &Model,
    items: &mut Vec<Item>,
    labels: &[ProjectedLabel],
    spots: &[Spot],
    obstacles: &Obstacles,
    palette: &Palette,
) {
    let placed = || labels.iter().zip(spots);
    let boxes: Vec<_> = placed().map(|(label, spot)| label.request.box_at(spot.offset)).collect();
    let first_leader = items.len();
    items.extend(placed().filter_map(|(label, spot)| {
        leader(&label.request, spot, model.look(label.anchor.part), palette)
    }));
    if let Some(gaps) = obstacles.gaps(&boxes) {
        gaps::cut(items, first_leader, &gaps, palette.background);
    }
    let grounds = legibility::grounds(items, &boxes, palette.background);
    for ((label, ink), ground) in labels.iter().zip(boxes).zip(grounds) {
        let look = model.look(label.anchor.part);
        let (paint, halo) = legibility::paints(look.label_color, &ground, palette);
        let mut mark = label.set.label(&label.anchor.text, paint);
        // Whole tenths of a pixel keep the outlines' numbers short.
        mark.translate(((ink.center - ink.half - mark.bounds.min) * 10.0).round() / 10.0);
        mark.turn_to(label.request.baseline);
        let opacity = look.label_opacity * look.label_color.map_or(1.0, |color| color.alpha());
        let mark = Mark::Label(Box::new(Label { bounds: ink.bounds(), opacity, halo, ..mark }));
        items.push(Item { mark, group: look.group.clone() });
    }
}

fn leader(request: &Request, spot: &Spot, look: &Look, palette: &Palette) -> Option<Item> {
    let mut path = Path::default();
    path.push_polyline(request.leader(spot)?);
    let pen = Pen {
        paint: look.label_color.map_or(palette.ink, Paint::fixed),
        opacity: look.label_opacity,
        width: LEADER_WIDTH,
        dash: Vec::new(),
        cap: Cap::Round,
    };
    let mark = Mark::Stroke(Stroke::line(path, pen));
    Some(Item { mark, group: look.group.clone() })
}
