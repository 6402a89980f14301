//! Arrowheads: flat on the page, sized in pixels, and ending exactly on the tip.

use super::sight::{Exposure, Inspector, Sight};
use super::trace::{Span, erase};
use crate::base::geometry::{Path, Segment, Vec2};
use crate::model::{PartId, Wire, arrowhead_size};
use crate::scene::Hidden;
use crate::visibility::stage::Stage;

/// Where the shaft meets the head, as a share of the head's length from the tip.
const NOTCH: f64 = 0.8;
/// An arrow shorter than this on the page points along the line of sight.
const END_ON: f64 = 2.0;

pub struct Arrowhead {
    pub part: PartId,
    pub exposure: Exposure,
    pub outline: Path,
}

impl Arrowhead {
    /// The wire's visible heads. Its `spans` are shortened to end inside them.
    pub fn of_wire(
        wire: &Wire,
        spans: &mut [Span],
        stage: &Stage,
        inspector: &mut Inspector,
    ) -> Vec<Self> {
        let look = stage.model.look(wire.part);
        let Some(pen) = look.pen.as_ref().filter(|_| wire.heads != [false; 2]) else {
            return Vec::new();
        };
        let total: f64 = spans.iter().map(Span::length).sum();
        let size = arrowhead_size(pen.width);
        // A foreshortened head gets shorter, as a cone would, but hardly narrower.
        let length = size.x.min(total * if wire.heads == [true; 2] { 0.45 } else { 0.8 });
        let half_width = size.y * (length / size.x).sqrt().max(0.6);

        let head = |end: usize| {
            let tip = stage.screen.place(wire.points[end * (wire.points.len() - 1)], 0.0)?;
            let exposure = inspector.point(tip, look);
            if exposure.sight == Sight::Hidden && look.hidden == Hidden::None {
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
            Some(Self { part: wire.part, exposure, outline })
        };
        (0..2).filter(|&end| wire.heads[end]).filter_map(head).collect()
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
