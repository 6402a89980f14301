//! Arrowheads: flat on the page, sized in pixels, and ending exactly on the tip.

use super::backdrop::Backdrop;
use super::inked::{Inked, Surroundings, erase};
use crate::base::geometry::{Path, Segment, Vec2};
use crate::model::{Look, PartId, arrowhead_size};
use crate::visibility::{TracedLine, Visibility};

/// Where the shaft meets the head, as a share of the head's length from the tip.
const NOTCH: f64 = 0.8;
/// An arrow shorter than this on the page points along the line of sight.
const END_ON: f64 = 2.0;

pub struct Arrowhead {
    pub part: PartId,
    pub surroundings: Surroundings,
    pub outline: Path,
}

impl Arrowhead {
    /// Adds the line's visible heads. Its `spans` are shortened to end inside them.
    pub fn of_line(
        line: &TracedLine,
        look: &Look,
        spans: &mut [Inked],
        backdrop: &Backdrop,
        heads: &mut Vec<Self>,
    ) {
        let (Some(pen), Some(wire)) =
            (&look.pen, line.wire.filter(|wire| wire.heads != [false; 2]))
        else {
            return;
        };
        let total: f64 = spans.iter().map(Inked::length).sum();
        let size = arrowhead_size(pen.width);
        // A foreshortened head gets shorter, as a cone would, but hardly narrower.
        let length = size.x.min(total * if wire.heads == [true; 2] { 0.45 } else { 0.8 });
        let half_width = size.y * (length / size.x).sqrt().max(0.6);

        let head = |end: usize| {
            let (tip, cover) = line.tips[end]?;
            if cover.visibility == Visibility::Hidden && !look.shows_hidden() {
                return None;
            }
            let (tip, mut outline) = (tip.truncate(), Path::default());
            let neck = erase(spans, end, NOTCH * length).filter(|_| total >= END_ON);
            match neck.and_then(|neck| (neck - tip).try_normalize()) {
                Some(back) => {
                    let (base, across) = (tip + back * length, back.perp() * half_width);
                    // The notch is a little deeper than the shaft is short, so that they overlap.
                    let notch = tip + back * (NOTCH * length + 0.3).min(length);
                    outline.push_polygon([tip, base + across, notch, base - across]);
                }
                None => push_circle(&mut outline, tip, size.y),
            }
            let surroundings = Surroundings { cover, over_pale: backdrop.is_pale_at(tip, look) };
            Some(Self { part: line.part, surroundings, outline })
        };
        heads.extend((0..2).filter_map(head));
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
