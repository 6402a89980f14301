//! Asks a true surface whether it hides a line that lies on it, where its facets cannot tell.
//!
//! Near an outline, the line of sight from such a point skims the surface for many pixels, and facets
//! that stray only slightly poke through it. They would leave gaps in borders, crossings and outlines.

use super::segment::{Against, ScreenSegment};
use crate::base::geometry::Vec3;
use crate::base::geometry::intervals::Stretch;
use crate::model::{Body, Foot, TrueSurface};
use crate::visibility::projected::{Face, Projected};
use crate::visibility::tolerance::{COARSEST, ON_SURFACE};

/// From a crossing or an outline, whose depth is unsure, a line of sight passes through a surface if it
/// is this many pixels to each side of it in turn. One less hidden lies within the stroke of the outline.
const THROUGH: f64 = 0.08;
/// The same from a wire, which is where it says it is.
const JUST_THROUGH: f64 = 1e-5;
/// How many pixels along its line of sight a wire's side of the surface is read.
const BESIDE: f64 = 0.02;
/// Farther from the surface than this many pixels, a line of sight is clear of all its facets.
const CLEAR: f64 = COARSEST * ON_SURFACE;
/// A line of sight that dips under a fold gets a quarter as deep as its slope and length suggest.
const DEEPEST_DOUBT: f64 = 4.0 * ON_SURFACE;
/// In pixels. Steps along a line of sight double from this, which is short enough for any fold.
const FIRST_STEP: f64 = 0.5;
const MOST_STEPS: usize = 10;
/// A stretch shorter than this many pixels is judged by its middle.
const SHORT: f64 = 1.0;
/// To how many pixels the place where a line truly goes out of sight is found.
const PRECISION: f64 = 0.1;

/// A body with more patches than this is not searched for the one that an outline is on.
const MOST_PATCHES: usize = 8;

/// A facet that may hide a segment only because it strays from its true surface.
pub struct GrazingFacet<'a> {
    projected: &'a Projected<'a>,
    face: &'a Face,
    surface: &'a dyn TrueSurface,
    /// The least sine, over the facet, of the angle between the surface and the line of sight.
    slant: f64,
    ends: [Vec3; 2],
    through: f64,
    /// The other body whose outline the segment is.
    outlined: Option<&'a Body>,
}

impl<'a> GrazingFacet<'a> {
    /// `None` if the facet is sure to hide this stretch of the segment. It is quick.
    #[inline]
    pub fn of(
        projected: &'a Projected,
        face: &'a Face,
        segment: &ScreenSegment,
        (from, to): Stretch,
    ) -> Option<Self> {
        let patch = projected.patch(face)?;
        let surface = patch.fitted_surface()?;
        let outlined = match segment.stand_in {
            Some((Against::Body(body, _), _)) if body == projected.sheet(face).body => None,
            Some((Against::Body(body, _), _)) => Some(&projected.model.bodies[body as usize]),
            Some((Against::Facets, _)) => return None,
            None => None,
        };
        let triangle = patch.triangles[face.fan.first as usize].map(|vertex| vertex as usize);
        let sight = projected.screen.projection.camera.toward_eye(patch.positions[triangle[0]]);
        let [a, b, c] = triangle.map(|vertex| patch.normals[vertex].dot(sight));
        let slant = a.min(b).min(c).max(-a.max(b).max(c)).max(0.0);
        let through = if segment.is_wire { JUST_THROUGH } else { THROUGH };
        let facet = Self { projected, face, surface, slant, ends: segment.ends, through, outlined };
        (!(facet.is_deep(facet.at(from)) && facet.is_deep(facet.at(to)))).then_some(facet)
    }

    /// The part of a stretch, which the facet hides, that the true surface hides too.
    pub fn settle(&self, stretch: Stretch) -> Option<Stretch> {
        let hides = |share: f64| self.hides(self.at(share));
        let by_middle = || hides(stretch.0.midpoint(stretch.1)).then_some(stretch);
        let length = self.ends[0].truncate().distance(self.ends[1].truncate());
        if (stretch.1 - stretch.0) * length < SHORT {
            return by_middle();
        }
        let (mut hidden, mut seen) = match (hides(stretch.0), hides(stretch.1)) {
            (true, true) => return Some(stretch),
            (false, false) => return by_middle(),
            (true, false) => stretch,
            (false, true) => (stretch.1, stretch.0),
        };
        let start = hidden;
        while (hidden - seen).abs() * length > PRECISION {
            let middle = hidden.midpoint(seen);
            *(if hides(middle) { &mut hidden } else { &mut seen }) = middle;
        }
        Some((start.min(seen), start.max(seen)))
    }

    fn at(&self, share: f64) -> Vec3 {
        self.ends[0].lerp(self.ends[1], share)
    }

    fn is_deep(&self, point: Vec3) -> bool {
        let ahead = self.face.nearness.at(point.truncate()) - point.z;
        ahead * self.slant > DEEPEST_DOUBT * self.projected.screen.depth_unit(point.z)
    }

    /// For a point in screen space that is behind the facet, or very nearly.
    fn hides(&self, point: Vec3) -> bool {
        if self.is_deep(point) {
            return true;
        }
        let (screen, plane) = (self.projected.screen, self.face.nearness);
        let start = screen.unproject(point);
        let (sight, pixel) =
            (screen.projection.camera.toward_eye(start), screen.projection.pixel_size(start));
        let lies_on = |foot: &Foot| foot.point.distance(start) < CLEAR * pixel;
        let Some(foot) = self.surface.foot(start).filter(lies_on) else { return true };
        // Another body's outline may run just within this surface without lying on it.
        let is_shared = |own: &dyn TrueSurface| {
            let beside = own.foot(foot.point).filter(|it| it.point.distance(start) < CLEAR * pixel);
            beside.is_some_and(|it| it.height_of(foot.point).abs() <= THROUGH / 2.0 * pixel)
        };
        let lies_here = |body: &Body| {
            body.patches
                .iter()
                .take(MOST_PATCHES)
                .filter_map(|it| it.fitted_surface())
                .any(is_shared)
        };
        if !self.outlined.is_none_or(lies_here) {
            return true;
        }

        let corners = self.projected.corners(self.face).iter().map(|&corner| plane.at(corner));
        let nearest = corners.fold(f64::NEG_INFINITY, f64::max);
        let met = screen.unproject(point.with_z(plane.at(point.truncate()).min(nearest)));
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
                let point = along(if at > 0.0 { at } else { self.nearest_sample(met) });
                foot = self.surface.foot(point).unwrap_or(foot);
                let height = foot.height_of(point) / pixel;
                (lowest, highest) = (lowest.min(height), highest.max(height));
                if lowest < -self.through && highest > self.through {
                    return true;
                } else if at <= 0.0 || height.abs() > CLEAR.max(last) {
                    break;
                }
                last = height.abs();
            }
        }
        false
    }

    /// Where a step back past the start of a line of sight stops instead.
    fn nearest_sample(&self, met: f64) -> f64 {
        if self.through < THROUGH { BESIDE } else { met / 4.0 }
    }
}
