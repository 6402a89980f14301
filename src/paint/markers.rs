//! The marks that draw dots and the other markers.

use std::f64::consts::FRAC_1_SQRT_2;

use super::lines::push_circle;
use crate::base::geometry::{Path, Vec2};
use crate::drawing::{Area, AreaRole, Cap, Dots, Fill, Mark, Paint, Pen, Stroke};
use crate::model::Look;
use crate::scene::Marker;

/// The width of the stroke of a ring, a cross or a plus, as a share of its diameter. It gives each
/// about a dot's ink.
const STROKE_SHARE: f64 = 0.2;
/// The stroke of the outline that a hidden marker becomes, in pixels.
const HOLLOW_WIDTH: f64 = 0.9;

const AXES: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
const DIAGONALS: [Vec2; 4] = {
    const D: f64 = FRAC_1_SQRT_2;
    [Vec2::new(D, D), Vec2::new(-D, D), Vec2::new(-D, -D), Vec2::new(D, -D)]
};
const TRIANGLE: [Vec2; 3] = [Vec2::NEG_Y, Vec2::new(0.866, 0.5), Vec2::new(-0.866, 0.5)];

/// One kind of marker, in one size and ink.
#[derive(Clone, Copy)]
pub struct Stamp {
    pub marker: Marker,
    /// Of the circle round it.
    pub diameter: f64,
    pub paint: Paint,
    pub opacity: f64,
    /// What a ring is filled with, so that its own line does not run through it.
    pub page: Paint,
}

impl Stamp {
    /// The look's marker, or its dot if it has none. `None` if that would not show.
    pub fn of(look: &Look) -> Option<Self> {
        let &Pen { paint, opacity, .. } = look.pen.as_ref().filter(|_| look.dot_size > 0.0)?;
        let marker = look.marker.unwrap_or_default();
        Some(Self { marker, diameter: look.dot_size, paint, opacity, page: look.page })
    }

    /// Of the largest disc round its centre that nothing shows through.
    pub fn solid_radius(&self) -> f64 {
        let share = match self.marker {
            _ if self.opacity < 1.0 => 0.0,
            Marker::Dot => 1.0,
            Marker::Square | Marker::Diamond => FRAC_1_SQRT_2,
            Marker::Triangle => 0.5,
            // The rings of a run are painted over all of its insides.
            Marker::Ring | Marker::Cross | Marker::Plus => 0.0,
        };
        share * self.diameter / 2.0
    }

    /// The marks that draw it at each of these pixels.
    pub fn marks(&self, centers: Vec<Vec2>) -> Vec<Mark> {
        let Self { marker, diameter, paint, opacity, page } = *self;
        if marker == Marker::Dot {
            return vec![Mark::Dots(Dots { centers, diameter, paint, opacity })];
        }
        let width = STROKE_SHARE * diameter;
        let mark = |centers: &[Vec2]| match marker {
            Marker::Square | Marker::Triangle | Marker::Diamond => {
                let fills = vec![Fill { path: self.outlines(centers, diameter / 2.0), paint }];
                Mark::Area(Area { fills, opacity, role: AreaRole::Arrowheads })
            }
            _ => self.stroked(centers, width),
        };
        // Translucent markers darken where they crowd, which needs a mark each and no fill.
        if opacity < 1.0 {
            return centers.chunks(1).map(mark).collect();
        }
        let ink = mark(&centers);
        let inside = Dots { centers, diameter: diameter - width, paint: page, opacity };
        (marker == Marker::Ring).then_some(Mark::Dots(inside)).into_iter().chain([ink]).collect()
    }

    /// Its thin outline, as it is drawn behind something.
    pub fn hollow(&self, centers: &[Vec2]) -> Mark {
        let thinnest = match self.marker {
            Marker::Ring | Marker::Cross | Marker::Plus => STROKE_SHARE / 2.0,
            _ => 0.5,
        };
        self.stroked(centers, (thinnest * self.diameter).min(HOLLOW_WIDTH))
    }

    fn stroked(&self, centers: &[Vec2], width: f64) -> Mark {
        let Self { paint, opacity, .. } = *self;
        let pen = Pen { paint, opacity, width, dash: Vec::new(), cap: Cap::Round };
        Mark::Stroke(Stroke::line(self.outlines(centers, (self.diameter - width) / 2.0), pen))
    }

    fn outlines(&self, centers: &[Vec2], radius: f64) -> Path {
        let corners: &[Vec2] = match self.marker {
            Marker::Dot | Marker::Ring => &[],
            Marker::Square | Marker::Cross => &DIAGONALS,
            Marker::Diamond | Marker::Plus => &AXES,
            Marker::Triangle => &TRIANGLE,
        };
        let mut path = Path::default();
        for &center in centers {
            let corner = |at: usize| center + corners[at] * radius;
            match self.marker {
                Marker::Dot | Marker::Ring => push_circle(&mut path, center, radius),
                Marker::Cross | Marker::Plus => {
                    (0..2).for_each(|arm| path.push_polyline([arm, arm + 2].map(corner)));
                }
                _ => path.push_polygon((0..corners.len()).map(corner)),
            }
        }
        path
    }
}
