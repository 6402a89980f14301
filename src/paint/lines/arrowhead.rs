//! Arrowheads: flat on the page, sized in pixels, and ending exactly on the tip.

use super::backdrop::Backdrop;
use super::inked::{Inked, Surroundings, erase};
use crate::base::geometry::{Path, Segment, Vec2, Vec3};
use crate::model::{Course, Look, PartId};
use crate::paint::tolerance::SAME_DEPTH;
use crate::visibility::{TracedLine, Visibility};

/// Where the shaft meets the head, as a share of the head's length from the tip.
pub const NOTCH: f64 = 0.8;
/// The notch is this many pixels deeper than the shaft is short, so that they overlap.
const NOTCH_OVERLAP: f64 = 0.3;
/// The most of an arrow's length that its head takes, and that each of two does.
const ONE_HEAD_SHARE: f64 = 0.8;
const TWO_HEADS_SHARE: f64 = 0.45;
/// An arrow that is shorter than this on the page, in pixels and as a share of its true length, is
/// aimed at the eye.
pub const END_ON: f64 = 2.0;
const END_ON_SHARE: f64 = 0.1;
/// Foreshortening narrows a head to no less than this share, as a cone stays wide.
const NARROWEST: f64 = 0.6;

pub struct Arrowhead {
    pub part: PartId,
    pub surroundings: Surroundings,
    pub outline: Path,
    /// From its base to its tip, in screen space.
    pub axis: [Vec3; 2],
    pub half_width: f64,
    /// Set once the pens are known.
    pub pen: u32,
}

impl Arrowhead {
    /// Adds the visible heads at the line's ends. Its `spans` are shortened to end inside them.
    pub fn of_line(
        line: &TracedLine,
        look: &Look,
        spans: &mut [Inked],
        backdrop: &Backdrop,
        heads: &mut Vec<Self>,
    ) {
        let Some(wire) = line.wire.filter(|wire| wire.heads != [false; 2]) else { return };
        let on_page: f64 = spans.iter().map(Inked::length).sum();
        let in_space: f64 = line.spans.iter().map(|span| span.ends[0].distance(span.ends[1])).sum();
        let is_end_on = on_page < END_ON && on_page <= END_ON_SHARE * in_space;
        let full = look.arrowhead();
        let share = if wire.heads == [true; 2] { TWO_HEADS_SHARE } else { ONE_HEAD_SHARE };
        // A short stretch of curve is drawn to put a head on a longer one, so only its slant counts.
        let is_marker = wire.course == Course::Curved && wire.heads != [true; 2] && in_space > 0.0;
        let least = if is_marker { full.x * on_page / in_space } else { 0.0 };
        let length = full.x.min((on_page * share).max(least));
        // A head with too little room shrinks, so that the shortest arrow is the smallest mark.
        let unforeshortened = (in_space * share / full.x).sqrt().min(1.0);
        let half_width = full.y * (length / full.x).sqrt().max(NARROWEST * unforeshortened);

        for (end, (tip, cover)) in
            line.tips.into_iter().enumerate().filter_map(|(end, tip)| Some((end, tip?)))
        {
            // A tip that is just on the outline of what is in front shows, if its shaft does.
            let shaft = [line.spans.first(), line.spans.last()][end]
                .filter(|span| span.ends[end].distance(tip) < SAME_DEPTH)
                .filter(|_| cover.visibility == Visibility::Hidden);
            let cover = shaft.map_or(cover, |span| span.cover);
            if cover.visibility == Visibility::Hidden && !look.shows_hidden() {
                continue;
            }
            let surroundings = Surroundings::new(cover, backdrop.is_pale_at(tip.truncate(), look));
            let neck = erase(spans, end, NOTCH * length)
                .filter(|neck| !is_end_on && neck.truncate() != tip.truncate());
            heads.push(match neck {
                Some(neck) => Self::pointed(
                    line.part,
                    surroundings,
                    [neck, tip],
                    Vec2::new(length, half_width),
                ),
                None => Self::end_on(line.part, surroundings, tip, full.y),
            });
        }
    }

    /// `size` is its length and half its width.
    pub fn pointed(
        part: PartId,
        surroundings: Surroundings,
        [neck, tip]: [Vec3; 2],
        size: Vec2,
    ) -> Self {
        let (point, back) = (tip.truncate(), (neck - tip).truncate().normalize());
        let (base, across) = (point + back * size.x, back.perp() * size.y);
        let notch = point + back * (NOTCH * size.x + NOTCH_OVERLAP).min(size.x);
        let mut outline = Path::default();
        outline.push_polygon([point, base + across, notch, base - across]);
        let nearness =
            tip.z + (neck.z - tip.z) * (size.x / neck.truncate().distance(point)).min(1.0 / NOTCH);
        Self {
            part,
            surroundings,
            outline,
            axis: [base.extend(nearness), tip],
            half_width: size.y,
            pen: 0,
        }
    }

    fn end_on(part: PartId, surroundings: Surroundings, tip: Vec3, radius: f64) -> Self {
        let mut outline = Path::default();
        push_circle(&mut outline, tip.truncate(), radius);
        let axis = [tip - Vec3::Z * radius, tip];
        Self { part, surroundings, outline, axis, half_width: radius, pen: 0 }
    }
}

pub fn push_circle(path: &mut Path, center: Vec2, radius: f64) {
    let point = |direction: Vec2| center + direction * radius;
    path.segments.push(Segment::Move(point(Vec2::X)));
    for (large, to) in [(true, Vec2::NEG_Y), (false, Vec2::X)] {
        path.segments.push(Segment::Arc { radius, large, clockwise: true, to: point(to) });
    }
    path.segments.push(Segment::Close);
}
