//! Checks lines and dots both ways: all that shows is inked, and all ink is of something that shows.

use crate::body::DOT_SIZES;
use crate::camera::{NEAR, on_canvas};
use crate::common::{Picture, Point, Rgb, Shape, distance};
use crate::coverage::Coverage;
use crate::fills::{alike, around};
use crate::index::Index;
use crate::lines::{CUSP, Kind, LONGEST_REACH, Mark, marks, marks_in_focus};
use crate::overlaps;
use crate::scene::{ENOUGH_FAULTS, Fault, Hidden, Scene};
use crate::sight::{Seen, Sight};
use crate::strokes::length;

/// No line, dot or arrowhead reaches farther than this from its middle.
pub const WIDEST: f64 = 4.8;

/// Ink is dark in these scenes, and faces are not.
pub fn is_dark(color: Rgb) -> bool {
    color.iter().all(|&channel| channel < 100)
}

/// The strokes of lines and dots.
pub fn pens(picture: &Picture) -> impl Iterator<Item = &Shape> {
    picture.strokes().filter(|shape| shape.stroke.is_some_and(is_dark))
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

/// One point of a stroke, or the centre of a dot.
#[derive(Clone, Copy)]
pub struct Ink<'a> {
    pub place: Point,
    pub pen: &'a Shape,
    /// The pen's index among the picture's shapes.
    pub order: usize,
    /// The whole subpath.
    run: &'a [Point],
    /// It falls between two dashes, so it stands for the line but covers nothing.
    pub is_gap: bool,
}

impl Ink<'_> {
    fn is_dot(&self) -> bool {
        DOT_SIZES.contains(&self.pen.width)
    }
}

pub fn index(picture: &Picture) -> Index<Ink<'_>> {
    let pens = picture.shapes.iter().enumerate().filter(|(_, pen)| pen.stroke.is_some_and(is_dark));
    let runs = pens.flat_map(|(order, pen)| pen.subpaths.iter().map(move |run| (order, pen, run)));
    Index::new(runs.flat_map(|(order, pen, run)| {
        let (mut travelled, mut last) = (0.0, run[0]);
        let inks = along(run, 0.5).map(move |place| {
            travelled += distance(std::mem::replace(&mut last, place), place);
            let is_gap = matches!(pen.dashes[..], [on, off] if travelled % (on + off) > on);
            (place, Ink { place, pen, order, run, is_gap })
        });
        inks.filter(|(place, _)| on_canvas(*place, WIDEST))
    }))
}

/// The true lines beside the drawn ones.
pub struct Comparison<'a> {
    pub scene: &'a Scene,
    pub coverage: &'a Coverage<'a>,
    pub marks: Index<&'a Seen<'a>>,
    pub inks: Index<Ink<'a>>,
}

pub fn faults(scene: &Scene, coverage: &Coverage) -> Vec<Fault> {
    let mut faults = faults_among(scene, coverage, marks(scene));
    // The search for lines misses the tip of a needle or a stub, so it looks again where ink seems stray.
    let is_stray = |fault: &Fault| fault.kind == "stray ink";
    let focus: Vec<Point> = faults.iter().filter(|it| is_stray(it)).map(|it| it.at).collect();
    if (1..ENOUGH_FAULTS).contains(&focus.len()) {
        let finer = marks_in_focus(scene, &focus).into_iter();
        let finer = finer.map(|mark| Mark { optional: true, ..mark });
        let again = faults_among(scene, coverage, marks(scene).into_iter().chain(finer).collect());
        faults.retain(|fault| !is_stray(fault));
        faults.extend(again.into_iter().filter(is_stray));
    }
    faults
}

fn faults_among(scene: &Scene, coverage: &Coverage, marks: Vec<Mark>) -> Vec<Fault> {
    let marks: Vec<_> = marks.into_iter().map(|mark| Seen::new(scene, mark)).collect();
    let by_place = Index::new(marks.iter().map(|seen| (seen.mark.place, seen)));
    let both = Comparison { scene, coverage, marks: by_place, inks: index(coverage.picture) };
    let due =
        || marks.iter().filter(|seen| !seen.mark.optional && on_canvas(seen.mark.place, -1.0));
    let lines = || due().filter(|seen| !matches!(seen.mark.kind, Kind::Dot | Kind::Head));
    let dots = due().filter(|seen| seen.mark.kind == Kind::Dot);

    // Every second mark or point of ink is about one a pixel.
    let checks: [&mut dyn Iterator<Item = Fault>; _] = [
        &mut lines().step_by(2).filter_map(|seen| both.missing(seen)),
        &mut both.inks.items().step_by(2).filter_map(|ink| both.stray(ink)),
        &mut lines().step_by(16).filter_map(|seen| both.miscolored(seen)),
        &mut dots.filter_map(|seen| both.missing_dot(seen)),
        &mut both.inks.items().filter_map(|ink| both.stray_dot(ink)),
        &mut overlaps::faults(&both, due()),
    ];
    checks.into_iter().flat_map(|faults| faults.take(ENOUGH_FAULTS)).collect()
}

pub fn describe(mark: &Mark) -> String {
    format!("{:?} of shape {} at {:.3}", mark.kind, mark.body + 1, mark.point)
}

impl Comparison<'_> {
    /// Whether a point belongs to a scrap of line so short that it is better left out.
    fn is_speck(&self, seen: &Seen) -> bool {
        let is_alike = |other: &Seen| {
            (other.mark.kind, other.mark.body) == (seen.mark.kind, seen.mark.body)
                && other.glance() == seen.glance()
        };
        !self.marks.near(seen.mark.place, 2.0).any(|(gap, other)| gap > 1.4 && is_alike(other))
    }

    fn missing(&self, seen: &Seen) -> Option<Fault> {
        let mark = &seen.mark;
        // Where a hidden line lies behind a visible one, only the visible one is drawn.
        let is_solid = |(_, ink): (f64, &Ink)| ink.pen.dashes.is_empty();
        if self.inks.near(mark.place, mark.reach()).any(is_solid) {
            return None;
        }
        let is_missing = |sight: &Sight| match (sight, self.scene.hidden) {
            (Sight::Unsure | Sight::Blocked, Hidden::None) => false,
            (Sight::Clear, _) | (_, Hidden::None | Hidden::Solid) => true,
            (_, Hidden::Dashed) => self.inks.near(mark.place, mark.reach()).next().is_none(),
        };
        // Nothing need be drawn under other ink.
        let is_covered = || {
            let mut near = self.inks.near(mark.place, WIDEST);
            near.any(|near| near.0 < near.1.pen.width / 2.0 && is_solid(near))
                || self.coverage.heads_at(mark.place).next().is_some()
        };
        // Only a glance that finds fault is worth the rays that confirm it.
        let is_fault = is_missing(seen.glance())
            && self.scene.camera.ahead(mark.point) >= NEAR
            && !is_covered()
            && !self.is_speck(seen)
            && is_missing(seen.sight());
        is_fault.then(|| Fault {
            kind: "missing ink",
            at: mark.place,
            detail: format!("{}, {:?}", describe(mark), seen.sight()),
        })
    }

    fn stray(&self, ink: &Ink) -> Option<Fault> {
        let (hidden, dashed) = (self.scene.hidden, !ink.pen.dashes.is_empty());
        let allows = |sight: &Sight| match (sight, hidden) {
            (Sight::Clear, _) | (_, Hidden::Solid) | (Sight::Veiled(_), Hidden::None) => !dashed,
            (Sight::Unsure, _) => true,
            (Sight::Blocked, Hidden::None) => false,
            (_, Hidden::Dashed) => dashed,
        };
        let near = || {
            let near = self.marks.near(ink.place, LONGEST_REACH);
            near.filter_map(|(gap, &seen)| (gap <= seen.mark.reach()).then_some(seen))
        };
        // Where a line turns out of sight, its dashes may start early, under a solid stroke.
        let is_overdrawn = || {
            near().next().is_some()
                && self.inks.near(ink.place, 0.5).any(|(_, other)| other.pen.dashes.is_empty())
        };
        // A hidden dot is drawn as a ring.
        let is_ring = || {
            let rings = |dot: &Mark| {
                dot.kind == Kind::Dot
                    && length(ink.run) > 2.0 * dot.width
                    && ink.run.iter().all(|&at| distance(dot.place, at) <= dot.width / 2.0)
            };
            self.marks.near(ink.place, WIDEST).any(|(_, seen)| rings(&seen.mark))
        };
        // Facets may lengthen a cusp as well as blunt it.
        let is_at_cusp = || {
            let mut near = self.marks.near(ink.place, CUSP / 2.0);
            near.any(|(_, seen)| seen.mark.kind == Kind::Outline && seen.mark.optional)
        };
        if ink.is_dot()
            || !on_canvas(ink.place, 0.0)
            || near().any(|seen| allows(seen.glance()))
            || near().any(|seen| allows(seen.sight()))
            || is_at_cusp()
            || hidden == Hidden::Dashed && (dashed && is_overdrawn() || is_ring())
        {
            return None;
        }
        let there = near().next().map_or("no line is there".into(), |seen| {
            format!("{} is {:?}", describe(&seen.mark), seen.glance())
        });
        let detail = format!("{}, but {there}", if dashed { "dashed" } else { "solid" });
        Some(Fault { kind: "stray ink", at: ink.place, detail })
    }

    /// A line has its own colour, tinted by the translucent faces in front of it and no others.
    fn miscolored(&self, seen: &Seen) -> Option<Fault> {
        let mark = &seen.mark;
        let neighbours = || self.marks.near(mark.place, 2.5).map(|(_, other)| other);
        neighbours().all(|other| other.mark.body == mark.body).then_some(())?;
        let near = self.inks.near(mark.place, mark.reach());
        let (_, ink) = near.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let veils = match seen.glance() {
            Sight::Clear => &[][..],
            Sight::Veiled(veils) => veils,
            _ => return None,
        };
        let truth = self.scene.through(veils, self.scene.bodies[mark.body].look.ink?);
        let drawn_at = |place| self.coverage.over(ink.pen.stroke.unwrap(), ink.order, place);
        // A dashed line changes layer only between dashes, so up to half a period early or late.
        let is_between_layers = || {
            let mut ends = ink.pen.subpaths.iter().flat_map(|run| [run[0], run[run.len() - 1]]);
            ends.any(|end| distance(end, ink.place) < ink.pen.dashes.iter().sum::<f64>() / 2.0)
        };
        let drawn = drawn_at(ink.place);
        let is_right = alike(drawn, truth)
            || around(ink.place, 0.3, 4).any(|at| alike(drawn_at(at), truth))
            || is_between_layers()
            || neighbours().any(|other| other.sight() != seen.glance());
        (!is_right).then(|| Fault {
            kind: "wrong ink colour",
            at: mark.place,
            detail: format!(
                "{}, {:?}: {drawn:?} should be {truth:?}",
                describe(mark),
                seen.glance()
            ),
        })
    }

    fn missing_dot(&self, seen: &Seen) -> Option<Fault> {
        let at = seen.mark.place;
        let is_shown = matches!(
            (seen.sight(), self.scene.hidden),
            (Sight::Clear, _) | (Sight::Veiled(_), Hidden::None)
        );
        let is_drawn = self.inks.near(at, 0.02).any(|(_, ink)| ink.is_dot());
        let detail = format!("{:?}", seen.sight());
        (is_shown && !is_drawn).then_some(Fault { kind: "missing dot", at, detail })
    }

    fn stray_dot(&self, ink: &Ink) -> Option<Fault> {
        (ink.is_dot() && on_canvas(ink.place, 0.0)).then_some(())?;
        let may_show = |seen: &Seen| {
            seen.mark.kind == Kind::Dot
                && (self.scene.hidden != Hidden::None || *seen.sight() != Sight::Blocked)
        };
        let is_due = self.marks.near(ink.place, 0.02).any(|(_, seen)| may_show(seen));
        let detail = "no dot shows there".into();
        (!is_due).then_some(Fault { kind: "stray dot", at: ink.place, detail })
    }
}
