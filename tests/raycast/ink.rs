//! Checks lines and dots both ways: all that shows is inked, and all ink is of something that shows.

use std::collections::BTreeMap;

use crate::body::DOT_SIZE;
use crate::camera::on_canvas;
use crate::common::{Picture, Point, Shape, distance};
use crate::fills::{alike, around, composite};
use crate::lines::{GLANCING, Mark, marks};
use crate::scene::{Fault, Hidden, Scene};
use crate::sight::{Seen, Sight};
use crate::strokes::length;
use crate::trace::Step;

/// The side of a cell of the index, and so the farthest that it searches.
const CELL: f64 = 5.0;

/// Things by their place on the canvas.
pub struct Index<T>(BTreeMap<[i32; 2], Vec<(Point, T)>>);

impl<T> Index<T> {
    pub fn new(items: impl Iterator<Item = (Point, T)>) -> Self {
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        items.for_each(|item| cells.entry(Self::cell(item.0)).or_default().push(item));
        Self(cells)
    }

    fn cell(place: Point) -> [i32; 2] {
        place.map(|value| (value / CELL).floor() as i32)
    }

    /// With their distances.
    pub fn near(&self, place: Point, reach: f64) -> impl Iterator<Item = (f64, &T)> {
        let [x, y] = Self::cell(place);
        let cells =
            (0..9).filter_map(move |step| self.0.get(&[x - 1 + step % 3, y - 1 + step / 3]));
        (cells.flatten())
            .filter(move |(at, _)| (at[0] - place[0]).abs().max((at[1] - place[1]).abs()) <= reach)
            .map(move |(at, item)| (distance(*at, place), item))
            .filter(move |&(gap, _)| gap <= reach)
    }
}

/// The strokes of lines and dots. Ink is dark in these scenes; a stroke in a fill's lighter colour
/// only backs a seam.
pub fn pens(picture: &Picture) -> impl Iterator<Item = &Shape> {
    picture.strokes().filter(|shape| shape.stroke.unwrap().iter().all(|&channel| channel < 100))
}

/// Places along a polyline, about `spacing` apart.
pub fn along(points: &[Point], spacing: f64) -> impl Iterator<Item = Point> {
    let between = points.windows(2).flat_map(move |pair| {
        let count = (distance(pair[0], pair[1]) / spacing).ceil();
        (0..count as u32).map(move |step| {
            [0, 1].map(|i| pair[0][i] + (pair[1][i] - pair[0][i]) * f64::from(step) / count)
        })
    });
    between.chain(points.last().copied())
}

#[derive(Clone, Copy)]
struct Ink<'a> {
    place: Point,
    pen: &'a Shape,
}

pub fn faults(scene: &Scene, picture: &Picture) -> Vec<Fault> {
    let lines = pens(picture).filter(|pen| pen.width < DOT_SIZE);
    // A hidden dot is drawn as a ring.
    let centers: Vec<_> =
        scene.bodies.iter().filter_map(|body| scene.camera.project(body.dot?)).collect();
    let is_ring = |points: &[Point]| {
        let rings = |dot: &Point| points.iter().all(|&at| distance(*dot, at) <= DOT_SIZE / 2.0);
        scene.hidden == Hidden::Dashed
            && length(points) > 2.0 * DOT_SIZE
            && centers.iter().any(rings)
    };
    let inks: Vec<_> = lines
        .flat_map(|pen| {
            let places = pen
                .subpaths
                .iter()
                .filter(|points| !is_ring(points))
                .flat_map(|points| along(points, 0.4));
            places.filter(|&place| on_canvas(place, 1.0)).map(move |place| Ink { place, pen })
        })
        .collect();
    let marks: Vec<_> = marks(scene).into_iter().map(|mark| Seen::new(scene, mark)).collect();
    let ink_index = Index::new(inks.iter().map(|&ink| (ink.place, ink)));
    let mark_index = Index::new(marks.iter().map(|seen| (seen.mark.place, seen)));

    // Only a glance that finds fault is worth the rays that confirm it.
    let due =
        || marks.iter().filter(|seen| !seen.mark.optional && on_canvas(seen.mark.place, -1.0));
    let mut faults: Vec<_> = due()
        .filter(|seen| missing(scene, &seen.glance, &seen.mark, &ink_index).is_some())
        .filter(|seen| !is_speck(seen, &mark_index))
        .filter_map(|seen| missing(scene, seen.sight(scene), &seen.mark, &ink_index))
        .collect();
    faults.extend(inks.iter().filter_map(|ink| stray(scene, ink, &mark_index, &ink_index)));
    faults.extend(due().step_by(8).filter_map(|Seen { glance, mark, .. }| {
        let neighbours = || mark_index.near(mark.place, 2.5).map(|(_, other)| other);
        neighbours().all(|other| other.mark.body == mark.body).then_some(())?;
        miscolored(scene, picture, glance, mark, &ink_index)
            .filter(|_| neighbours().all(|other| other.sight(scene) == glance))
    }));
    faults.extend(dots(scene, picture));
    faults
}

/// Whether a point belongs to a scrap of line so short that it is better left out.
fn is_speck(seen: &Seen, marks: &Index<&Seen>) -> bool {
    let key = |seen: &Seen| (seen.mark.what, seen.mark.body, seen.glance.clone());
    !marks.near(seen.mark.place, 2.0).any(|(gap, other)| gap > 1.4 && key(other) == key(seen))
}

fn missing(scene: &Scene, sight: &Sight, mark: &Mark, inks: &Index<Ink>) -> Option<Fault> {
    // Where a hidden line lies behind a visible one, only the visible one is drawn.
    let may_be_dashed = match (sight, scene.hidden) {
        (Sight::Unsure | Sight::Blocked, Hidden::None) => return None,
        (Sight::Clear, _) | (_, Hidden::None | Hidden::Solid) => false,
        (_, Hidden::Dashed) => true,
    };
    let mut near = inks.near(mark.place, mark.reach());
    let inked = near.any(|(_, ink)| may_be_dashed || ink.pen.dashes.is_empty());
    let may_be_clipped = scene.camera.ahead(mark.point) < crate::camera::NEAR;
    (!inked && !may_be_clipped).then(|| Fault {
        kind: "missing ink",
        at: mark.place,
        detail: format!("{} of shape {} at {:.3}, {sight:?}", mark.what, mark.body + 1, mark.point),
    })
}

fn stray(scene: &Scene, ink: &Ink, marks: &Index<&Seen>, inks: &Index<Ink>) -> Option<Fault> {
    let dashed = !ink.pen.dashes.is_empty();
    let allows = |sight: &Sight| match (sight, scene.hidden) {
        (Sight::Clear, _) | (_, Hidden::Solid) | (Sight::Veiled(_), Hidden::None) => !dashed,
        (Sight::Unsure, _) => true,
        (Sight::Blocked, Hidden::None) => false,
        (_, Hidden::Dashed) => dashed,
    };
    let near = || {
        let near = marks.near(ink.place, CELL);
        near.filter_map(|(gap, seen)| (gap <= seen.mark.reach()).then_some(seen))
    };
    let facets_may_cross = || {
        let calls = scene.close_calls(ink.place, scene.hidden != Hidden::None);
        calls.iter().any(|&sine| sine < GLANCING)
    };
    // Where a rim turns out of sight, facets may start its dashes early, under the outline.
    let is_overdrawn = || {
        near().any(|seen| seen.mark.play > 0.0 && seen.mark.what != "outline")
            && inks.near(ink.place, 0.5).any(|(_, other)| other.pen.dashes.is_empty())
    };
    if !on_canvas(ink.place, 0.0)
        || near().any(|seen| allows(&seen.glance))
        || near().any(|seen| allows(seen.sight(scene)))
        || facets_may_cross()
        || dashed && scene.hidden == Hidden::Dashed && is_overdrawn()
    {
        return None;
    }
    let there = near().next().map_or("no line is there".into(), |Seen { glance, mark, .. }| {
        format!("{} of shape {} at {:.3} is {glance:?}", mark.what, mark.body + 1, mark.point)
    });
    let detail = format!("{}, but {there}", if dashed { "dashed" } else { "solid" });
    Some(Fault { kind: "stray ink", at: ink.place, detail })
}

/// A line has its own colour, tinted by the translucent faces in front of it and no others.
fn miscolored(
    scene: &Scene,
    picture: &Picture,
    sight: &Sight,
    mark: &Mark,
    inks: &Index<Ink>,
) -> Option<Fault> {
    let veils = match sight {
        Sight::Clear => &[][..],
        Sight::Veiled(veils) => veils,
        _ => return None,
    };
    let (_, ink) = inks.near(mark.place, mark.reach()).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let truth = scene.through(veils, scene.bodies[mark.body].look.ink?);
    let later = || picture.shapes.iter().skip_while(|shape| !std::ptr::eq(*shape, ink.pen));
    let drawn_at = |place: Point| {
        let over: Vec<_> =
            later().filter(|shape| shape.fill.is_some() && shape.contains(place)).collect();
        let tops = over.chunk_by(|a, b| a.layer == b.layer).map(|layer| layer[layer.len() - 1]);
        composite(ink.pen.stroke.unwrap(), tops.map(|shape| (shape.fill.unwrap(), shape.opacity)))
    };
    // A dashed line changes layer only between dashes, so up to half a period early or late.
    let mut ends = ink.pen.subpaths.iter().flat_map(|points| [points[0], points[points.len() - 1]]);
    if ends.any(|end| distance(end, ink.place) < ink.pen.dashes.iter().sum::<f64>() / 2.0) {
        return None;
    }
    let drawn = drawn_at(ink.place);
    let is_right =
        alike(drawn, truth) || around(ink.place, 0.3, 4).any(|at| alike(drawn_at(at), truth));
    (!is_right).then(|| Fault {
        kind: "wrong ink colour",
        at: mark.place,
        detail: format!(
            "{} of shape {}, {sight:?}: {drawn:?} should be {truth:?}",
            mark.what,
            mark.body + 1
        ),
    })
}

fn dots(scene: &Scene, picture: &Picture) -> Vec<Fault> {
    let pens = pens(picture).filter(|pen| pen.width == DOT_SIZE && pen.opacity == 1.0);
    let drawn: Vec<_> = pens.flat_map(|pen| &pen.subpaths).map(|points| points[0]).collect();
    let dots = scene.bodies.iter().enumerate().filter_map(|(index, body)| {
        let point = body.dot?;
        let place = scene.camera.project(point).filter(|&place| on_canvas(place, 0.0))?;
        let mark = Mark::new("dot", &Step { point, tangent: point, place }, index, false);
        Some((place, (body.region)(point).then(|| Seen::new(scene, mark).sight(scene).clone())))
    });
    let dots: Vec<_> = dots.collect();
    let is_shown = |sight: &Option<Sight>| match (sight, scene.hidden) {
        (None, _) | (Some(Sight::Blocked), Hidden::None) => Some(false),
        (Some(Sight::Clear), _) | (Some(Sight::Veiled(_)), Hidden::None) => Some(true),
        _ => None,
    };
    let faults = dots.iter().filter_map(|(at, sight)| {
        let is_drawn = drawn.iter().any(|&dot| distance(dot, *at) < 0.02);
        let mut here = dots.iter().filter(|other| distance(other.0, *at) < 0.02);
        let kind = match is_shown(sight)? {
            true if !is_drawn => "missing dot",
            false if is_drawn && here.all(|other| is_shown(&other.1) == Some(false)) => "stray dot",
            _ => return None,
        };
        Some(Fault { kind, at: *at, detail: format!("{sight:?}") })
    });
    faults.collect()
}
