//! How far one face's true surface is in front of another's, at a point of the screen.

use super::relation::Relation;
use crate::base::geometry::{Vec2, Vec3};
use crate::model::{Foot, Patch, no_gap_at};
use crate::visibility::projected::Face;
use crate::visibility::screen::Screen;
use crate::visibility::tolerance::STEEPEST;

/// In radians, 25° and 37°. Between surfaces that meet at less than the first, only the true gap
/// counts. From the second, facets cross within a quarter of a pixel of the true line, and only
/// theirs counts. In between the two are blended, so a crossing passes smoothly from one to the other.
const GLANCING: f64 = 0.436;
pub const TRANSVERSE: f64 = 0.646;
/// A foot that is farther from its facet than this many times the facet's slack is on another sheet.
const FARTHEST_FOOT: f64 = 4.0;

pub struct Gap<'a> {
    pub screen: &'a Screen<'a>,
    /// The first is curved.
    pub faces: [&'a Face; 2],
    pub patches: [&'a Patch; 2],
    /// That of the second face, if it is flat.
    pub plane: Option<Foot>,
    /// The second face's normal on the viewer's side.
    pub toward_eye: Vec3,
    pub relation: &'a dyn Fn() -> &'a Relation,
}

impl Gap<'_> {
    /// In pixels, and exactly zero where there is no gap.
    pub fn at(&self, at: Vec2) -> f64 {
        let [nearness, other_nearness] = self.faces.map(|face| face.nearness.at(at));
        let point = self.screen.unproject(at.extend(nearness));
        self.beside(point, |normal| {
            let sight = self.screen.projection.camera.toward_eye(point);
            let slant = normal.dot(sight).abs().max(1.0 / STEEPEST);
            (nearness - other_nearness) / self.screen.depth_unit(nearness) * slant
        })
    }

    /// The same at a point of the first face. `of_facets` gives the facets' own gap along a normal.
    pub fn beside(&self, point: Vec3, of_facets: impl Fn(Vec3) -> f64) -> f64 {
        let pixel = self.screen.projection.pixel_size(point);
        let no_gap = no_gap_at(point, pixel) / pixel;
        let Some((own, other)) = self.feet(point, pixel) else {
            return Some(of_facets(self.toward_eye))
                .filter(|gap| gap.abs() > no_gap)
                .unwrap_or(0.0);
        };
        let angle = libm::acos(own.normal.dot(other.normal).abs().min(1.0));
        let facets_share = ((angle - GLANCING) / (TRANSVERSE - GLANCING)).clamp(0.0, 1.0);
        let true_gap = other.height_of(own.point) / pixel;
        let gap = true_gap + (of_facets(other.normal) - true_gap) * facets_share;
        if gap.abs() > no_gap {
            return gap;
        }
        match (self.relation)() {
            Relation::Fading(sides) if facets_share == 0.0 => {
                let rounding =
                    self.plane.map_or(f64::INFINITY, |plane| rounding_of_height(&plane, own.point));
                let side = if self.faces[0].fan.faces_viewer { 1.0 } else { -1.0 };
                if gap.abs() * pixel > rounding {
                    gap
                } else {
                    side * sides.near(own.point) * f64::MIN_POSITIVE.sqrt()
                }
            }
            _ => 0.0,
        }
    }

    fn feet(&self, point: Vec3, pixel: f64) -> Option<(Foot, Foot)> {
        let farthest = FARTHEST_FOOT * f64::from(self.faces[0].slack) * pixel;
        let own = self.patches[0]
            .surface
            .as_ref()?
            .foot(point)
            .filter(|foot| foot.point.distance(point) < farthest)?;
        let other = self.plane.or_else(|| self.patches[1].surface.as_ref()?.foot(own.point))?;
        Some((own, other.facing(self.toward_eye)))
    }
}

/// The most that rounding can add to a point's height over a plane. Over z = 0 that is nearly nothing.
fn rounding_of_height(plane: &Foot, point: Vec3) -> f64 {
    const LAST_PLACES: f64 = 64.0 * f64::EPSILON;
    LAST_PLACES * (point.abs() + plane.point.abs()).dot(plane.normal.abs())
}
