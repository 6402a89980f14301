//! Asks a true surface whether it hides a line that lies on it, where its facets cannot tell.
//!
//! Near an outline, the line of sight from such a point skims the surface for many pixels, and facets
//! that stray only slightly poke through it. They would leave gaps in borders, crossings and outlines.

use crate::base::geometry::Vec3;
use crate::base::geometry::intervals::Stretch;
use crate::model::{Foot, TrueSurface};
use crate::visibility::projected::{Face, Projected};
use crate::visibility::tolerance::{COARSEST, ON_SURFACE};

/// A line of sight passes through a surface if it is this many pixels to each side of it in turn. A
/// line that shows when it is less hidden than that lies within the stroke of the outline.
const THROUGH: f64 = 0.08;
/// Farther from the surface than this many pixels, a line of sight is clear of all its facets.
const CLEAR: f64 = COARSEST * ON_SURFACE;
/// A line of sight that dips under a fold gets a quarter as deep as its slope and length suggest.
const DEEPEST_DOUBT: f64 = 4.0 * CLEAR;
/// In pixels. Steps along a line of sight double from this, which is short enough for any fold.
const FIRST_STEP: f64 = 0.5;
const MOST_STEPS: usize = 10;
/// To how many pixels the place where a line truly goes out of sight is found.
const PRECISION: f64 = 0.1;

/// The part of a segment's `stretch`, which a facet hides, that the true surface hides too.
pub fn confirm(
    projected: &Projected,
    face: &Face,
    [a, b]: [Vec3; 2],
    stretch: Stretch,
) -> Option<Stretch> {
    let Some(facet) = Facet::of(projected, face) else { return Some(stretch) };
    let hides = |share: f64| facet.hides(a.lerp(b, share));
    let (mut hidden, mut seen) = match (hides(stretch.0), hides(stretch.1)) {
        (true, true) => return Some(stretch),
        (false, false) => return hides(stretch.0.midpoint(stretch.1)).then_some(stretch),
        (true, false) => stretch,
        (false, true) => (stretch.1, stretch.0),
    };
    let (start, length) = (hidden, a.truncate().distance(b.truncate()));
    while (hidden - seen).abs() * length > PRECISION {
        let middle = hidden.midpoint(seen);
        *(if hides(middle) { &mut hidden } else { &mut seen }) = middle;
    }
    Some((start.min(hidden), start.max(hidden)))
}

struct Facet<'a> {
    projected: &'a Projected<'a>,
    face: &'a Face,
    surface: &'a dyn TrueSurface,
    /// The least sine, over the facet, of the angle between the surface and the line of sight.
    slant: f64,
}

impl<'a> Facet<'a> {
    fn of(projected: &'a Projected, face: &'a Face) -> Option<Self> {
        let patch = projected.patch(face)?;
        let surface = patch.fitted_surface()?;
        let triangle = patch.triangles[face.fan.first as usize].map(|vertex| vertex as usize);
        let sight = projected.screen.projection.camera.toward_eye(patch.positions[triangle[0]]);
        let [a, b, c] = triangle.map(|vertex| patch.normals[vertex].dot(sight));
        let slant = a.min(b).min(c).max(-a.max(b).max(c)).max(0.0);
        Some(Self { projected, face, surface, slant })
    }

    /// For a point in screen space that is behind the facet, or very nearly.
    fn hides(&self, point: Vec3) -> bool {
        let (screen, plane) = (self.projected.screen, self.face.nearness);
        let ahead = plane.at(point.truncate()) - point.z;
        if ahead * self.slant > DEEPEST_DOUBT * screen.depth_unit(point.z) {
            return true;
        }
        let start = screen.unproject(point);
        let (sight, pixel) =
            (screen.projection.camera.toward_eye(start), screen.projection.pixel_size(start));
        let lies_on = |foot: &Foot| foot.point.distance(start) < CLEAR * pixel;
        let Some(foot) = self.surface.foot(start).filter(lies_on) else { return true };

        let corners = self.projected.corners(self.face).iter().map(|&corner| plane.at(corner));
        let nearest = corners.fold(f64::NEG_INFINITY, f64::max);
        let met = screen.unproject(point.with_z((point.z + ahead).min(nearest)));
        let met = ((met - start).dot(sight) / pixel).max(0.0);
        self.is_crossed(|pixels| foot.point + sight * (pixels * pixel), met, pixel)
    }

    /// Whether a line of sight passes through the surface near where it `met` the facet. It is
    /// measured in pixels from its start, and followed both ways until it is clear.
    fn is_crossed(&self, along: impl Fn(f64) -> Vec3, met: f64, pixel: f64) -> bool {
        let Some(first) = self.surface.foot(along(met)) else { return true };
        let height = first.height_of(along(met)) / pixel;
        let (mut lowest, mut highest) = (height, height);
        for way in [-1.0, 1.0] {
            let (mut foot, mut last) = (first, height.abs());
            let steps = std::iter::successors(Some(FIRST_STEP), |step| Some(2.0 * step));
            for at in steps.take(MOST_STEPS).map(|step| met + way * step) {
                // A step back past the start stops half way to it instead.
                let point = along(if at > 0.0 { at } else { (met + at) / 4.0 });
                foot = self.surface.foot(point).unwrap_or(foot);
                let height = foot.height_of(point) / pixel;
                (lowest, highest) = (lowest.min(height), highest.max(height));
                if at <= 0.0 || height.abs() > CLEAR.max(last) {
                    break;
                }
                last = height.abs();
            }
        }
        lowest < -THROUGH && highest > THROUGH
    }
}
