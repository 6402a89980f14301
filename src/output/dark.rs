//! Keeps named colours readable in the dark theme.
//!
//! An author picks navy for a white page. Where it would be lost on the dark one, its lines, dots and
//! labels take a lighter navy. Only a drawing that may be shown dark pays for finding that out.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::Theme;
use crate::base::color::{Color, LEGIBLE, Underlay};
use crate::base::geometry::{Path, Vec2};
use crate::drawing::{AreaRole, Drawing, Mark, Paint, Palette, paints_under};
use crate::scene::Background;

/// The ground under a line is sampled this many pixels apart, or so many times in all if that is fewer.
const PITCH: f64 = 3.0;
const MOST_SAMPLES: f64 = 2000.0;
/// Enough to find the ground under a curve, in pixels.
const FLATNESS: f64 = 0.5;
/// A mark parts from the others of its colour to save one in this many of its samples.
const WORTH_PARTING: usize = 20;

/// A mark in a named colour.
struct Named {
    frame: usize,
    item: usize,
    color: Color,
    grounds: Vec<Underlay>,
}

/// The frames of a figure, as they are to be shown in `theme`.
pub fn suited(frames: &[Drawing], theme: Theme) -> Cow<'_, [Drawing]> {
    let mut suited = Cow::Borrowed(frames);
    let is_own_page = matches!(frames[0].background, Background::Color(color) if color.a == 255);
    if theme == Theme::Light || is_own_page {
        return suited;
    }
    let mut marks: Vec<Named> = frames.iter().enumerate().flat_map(named_marks).collect();
    marks.sort_by_key(|mark| mark.color);
    for alike in marks.chunk_by(|a, b| a.color == b.color) {
        // One choice serves a line, its head and its label, in every frame.
        let all = alike.iter().flat_map(|mark| mark.grounds.iter().copied());
        let shared = alike[0].color.readable_on(&tally(all));
        for Named { frame, item, color, grounds } in alike {
            let gain = |ink: &Color| shared.lost_on(grounds).saturating_sub(ink.lost_on(grounds));
            let size: usize = grounds.iter().map(|ground| ground.1).sum();
            let own = (frames.len() == 1).then(|| color.readable_on(grounds));
            let dark = own.filter(|own| gain(own) * WORTH_PARTING > size).unwrap_or(shared);
            if dark != *color {
                set_dark(&mut suited.to_mut()[*frame].items[*item].mark, dark);
            }
        }
    }
    suited
}

fn named_marks((frame, drawing): (usize, &Drawing)) -> Vec<Named> {
    let (mut marks, mut probes) = (Vec::new(), Vec::new());
    for (item, mark) in drawing.items.iter().map(|item| &item.mark).enumerate() {
        if let Some(paint) = ink_of(mark).filter(|paint| paint.light == paint.dark) {
            let first = probes.len();
            probes.extend(samples(mark).into_iter().map(|at| (at, item)));
            marks.push((item, paint.dark, first..probes.len()));
        }
    }
    let page = Palette::against(drawing.background).background;
    let under = paints_under(&drawing.items, &probes, page);
    let named = marks.into_iter().map(|(item, color, own): (_, Color, _)| {
        let under: &[Paint] = &under[own];
        // On a named fill it looks the same in both themes, so a faint line is the author's wish.
        let is_meant = |it: &Paint| it.light == it.dark && color.contrast(it.dark) < LEGIBLE;
        let runs = under.chunk_by(|a, b| a == b).filter(|run| !is_meant(&run[0]));
        Named { frame, item, color, grounds: tally(runs.map(|run| (run[0].dark, run.len()))) }
    });
    // Black that can be read is the default ink over a pale fill, and owes nothing to other black.
    named
        .filter(|mark| mark.color != Color::BLACK || mark.color.lost_on(&mark.grounds) > 0)
        .collect()
}

fn tally(grounds: impl Iterator<Item = Underlay>) -> Vec<Underlay> {
    let mut totals = BTreeMap::new();
    grounds.for_each(|(color, amount)| *totals.entry(color).or_default() += amount);
    totals.into_iter().collect()
}

/// A label with a halo brings its own ground.
fn ink_of(mark: &Mark) -> Option<Paint> {
    match mark {
        Mark::Stroke(stroke) => Some(stroke.pen.paint),
        Mark::Dots(dots) => Some(dots.paint),
        Mark::Label(label) => label.halo.is_none().then_some(label.paint),
        Mark::Area(area) if area.role == AreaRole::Arrowheads => Some(area.fills.first()?.paint),
        Mark::Area(_) => None,
    }
}

fn set_dark(mark: &mut Mark, dark: Color) {
    match mark {
        Mark::Stroke(stroke) => stroke.pen.paint.dark = dark,
        Mark::Dots(dots) => dots.paint.dark = dark,
        Mark::Label(label) => label.paint.dark = dark,
        Mark::Area(area) => area.fills[0].paint.dark = dark,
    }
}

fn samples(mark: &Mark) -> Vec<Vec2> {
    match mark {
        Mark::Stroke(stroke) => along(&stroke.path),
        Mark::Dots(dots) => dots.centers.clone(),
        Mark::Label(label) => along(&label.outlines),
        Mark::Area(area) => along(&area.fills[0].path),
    }
}

/// Evenly spaced points of a path.
fn along(path: &Path) -> Vec<Vec2> {
    let mut steps = Vec::new();
    path.flatten(FLATNESS, |points, _| steps.extend(points.array_windows::<2>().copied()));
    let length: f64 = steps.iter().map(|[from, to]| from.distance(*to)).sum();
    let pitch = PITCH.max(length / MOST_SAMPLES);
    let (mut samples, mut next) = (Vec::new(), pitch.min(length) / 2.0);
    for [from, to] in steps {
        let length = from.distance(to);
        while next < length {
            samples.push(from.lerp(to, next / length));
            next += pitch;
        }
        next -= length;
    }
    samples
}
