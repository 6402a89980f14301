//! `shade=hatch`: tone from strokes, as an engraver cuts them.
//!
//! Each patch is ruled with two families of lines that belong to its shape, whatever the view and
//! the light. What is seen of each line is then given the width that its place's darkness asks for,
//! which near the light is none.

mod charted;
mod curvature;
mod flat;
mod ground;
mod levels;
mod ruling;
mod streamlines;
mod stroker;
mod tone;
mod visible;

use glam::DMat3;
use rustc_hash::FxHashMap;

use self::ruling::{Plate, Ruling};
use self::stroker::{StrokePaths, Stroker};
use self::tone::Light;
use self::visible::{Subject, VisibleFaces};
use crate::base::geometry::Path;
use crate::base::limits::{ENGRAVED_SPACINGS, frame_share};
use crate::base::{Fault, parallel};
use crate::drawing::{Cap, Item, Mark, Pen, Stroke};
use crate::model::{Look, Part};
use crate::shapes::faceted;
use crate::visibility::{Fragments, Layer, Seen};

/// Cutting strokes this many spacings long takes longer than starting threads does.
const WORTH_THREADS: f64 = 3000.0;

#[derive(Default)]
pub struct Strokes {
    /// Of opaque faces. They go over the opaque fills, and under all else.
    pub opaque: Vec<Item>,
    /// Each goes over the fill of its layer.
    pub translucent: Vec<(Layer, Item)>,
}

pub fn strokes(seen: &Seen, fragments: &Fragments) -> Result<Strokes, Fault> {
    let model = seen.projected.model;
    let Some(first) = model.parts.iter().find(|part| part.look.is_engraved()) else {
        return Ok(Strokes::default());
    };
    let shadow =
        Some(&seen.shadows.ground).filter(|it| !it.is_empty() && model.has_engraved_ground());
    let visible = VisibleFaces::new(seen, fragments);
    let subjects = visible.subjects();
    let area = |subject: &Subject| {
        let (part, projection) = (model.part(subject.part), seen.projected.screen.projection);
        let traced =
            subject.patch.map(|it| streamlines::traced_area(it, projection, part.look.spacing));
        (part, subject.area.max(traced.unwrap_or(0.0)))
    };
    let areas =
        (subjects.iter().map(area)).chain(shadow.map(|shadow| (first, ground::area(shadow))));
    let heavy = length_within_limit(areas, seen.frames)? > WORTH_THREADS;
    let cuts = parallel::map(subjects.iter().collect(), heavy, |it| engrave(it, &visible, heavy));

    let (mut places, mut paths) = (FxHashMap::default(), Vec::<(_, Path)>::new());
    // The ground belongs to no shape, so it has the theme's ink and no group.
    let bare = Look { pen: None, group: None, ..Look::clone(&first.look) };
    let on_ground = shadow.map(|shadow| (&bare, vec![ground::cut(shadow, bare.spacing)]));
    let looks = subjects.iter().map(|subject| model.look(subject.part));
    for (look, cuts) in on_ground.into_iter().chain(looks.zip(cuts)) {
        let ink = look.pen.as_ref().map_or((look.default_ink, 1.0), |pen| (pen.paint, pen.opacity));
        for ((layer, grade), path) in cuts.into_iter().flatten() {
            let width = tone::width_of(grade, look.spacing);
            let key = (layer, ink.0, ink.1.to_bits(), width.to_bits(), &look.group);
            let place = *places.entry(key).or_insert(paths.len());
            match paths.get_mut(place) {
                Some((_, shared)) => shared.segments.extend(path.segments),
                None => paths.push((key, path)),
            }
        }
    }
    let mut strokes = Strokes::default();
    for ((layer, paint, opacity, width, group), path) in paths {
        let [opacity, width] = [opacity, width].map(f64::from_bits);
        // Round caps would overlap, and show as dots, where a stroke changes its width.
        let pen = Pen { paint, opacity, width, dash: Vec::new(), cap: Cap::Butt };
        let item = Item {
            mark: Mark::Stroke(Stroke { path, pen, is_shading: true }),
            group: group.clone(),
        };
        match layer {
            None => strokes.opaque.push(item),
            Some(layer) => strokes.translucent.push((layer, item)),
        }
    }
    Ok(strokes)
}

/// How many spacings long one family of strokes would be, if it covered all these square pixels.
fn length_within_limit<'a>(
    areas: impl Iterator<Item = (&'a Part, f64)>,
    frames: usize,
) -> Result<f64, Fault> {
    let (limit, mut length) = (frame_share(ENGRAVED_SPACINGS, frames), 0.0);
    for (part, area) in areas {
        length += area / (part.look.spacing * part.look.spacing);
        if length > limit as f64 {
            let message = format!(
                "`shade=hatch` covers too much: its strokes pass the limit of {limit} spacings' \
                 length in a frame"
            );
            let hint = "widen `spacing=`, or use a smaller canvas";
            return Err(Fault::new(message).hint(hint).at(part.origin));
        }
    }
    Ok(length)
}

fn engrave(subject: &Subject, visible: &VisibleFaces, heavy: bool) -> Vec<StrokePaths> {
    let projected = &visible.seen.projected;
    let (part, projection) = (projected.model.part(subject.part), projected.screen.projection);
    let axes = part.axes.as_deref().copied().unwrap_or(DMat3::IDENTITY);
    let ball = subject.ball.map(|ball| faceted(&ball, None, projected.model, projection));
    let Some(patch) = subject.patch.or(ball.as_ref().map(|ball| &ball.patches[0])) else {
        return Vec::new();
    };
    let plate = Plate {
        patch,
        axes,
        screen: projected.screen,
        spacing: part.look.spacing,
        shown: &visible.shown(subject, patch),
        visible,
    };
    let toward = projected.model.lighting.toward(&projection.camera);
    let light = Light::new(toward, subject.body, part.look.opacity);
    let rulings = rule(&plate, heavy);
    parallel::map_runs(rulings.len(), if heavy { 64 } else { rulings.len().max(1) }, |run| {
        let mut stroker = Stroker::new(&plate, light);
        rulings[run].iter().for_each(|ruling| stroker.cut(ruling));
        stroker.cuts
    })
}

/// Along a true surface's coordinates, or else straight on flat faces and by curvature on the rest.
fn rule(plate: &Plate, heavy: bool) -> Vec<Ruling> {
    let surface = plate.patch.surface.as_deref().filter(|_| plate.patch.is_curved());
    if let Some(chart) = surface.and_then(|surface| surface.chart()) {
        return charted::rule(plate, chart);
    }
    let faces = flat::Faces::of(plate.patch);
    let (mut rulings, mut curved) = (Vec::new(), Vec::new());
    for face in faces.iter().filter(|face| face.iter().any(|&it| plate.shows(it))) {
        match flat::is_flat(plate.patch, face) {
            true => rulings.extend(flat::rule(plate, &faces.edges, face)),
            false => curved.push(face),
        }
    }
    rulings.extend(streamlines::rule(plate, &faces.edges, &curved, heavy));
    rulings
}
