//! Finds the shadows on what is seen of each face and ball.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::Unlit;
use super::casters::Casters;
use super::sieve::{Receiver, Sieve};
use super::umbra::Exposure;
use crate::base::Fault;
use crate::base::geometry::box_tree::TreeBox;
use crate::base::geometry::{Affine, Ramp, Rect, Vec2, Vec3, basis_around, circle, convex};
use crate::model::{Ball, FACET_TOLERANCE, Patch};
use crate::scene::Shade;
use crate::visibility::projected::{Face, Projected};
use crate::visibility::tolerance::{IN_PLANE, ON_SURFACE};

/// A face whose normal has less than this cosine with the light is edge-on to it, but for rounding.
const GRAZED: f64 = 1e-9;
/// The shadow that a coarse surface's facets cast at the terminator is about this many of them long.
const FACETS_SPARED: f64 = 2.0;

pub struct Receivers<'a> {
    pub projected: &'a Projected<'a>,
    pub casters: &'a Casters,
    pub to_light: Affine,
    pub toward: Vec3,
    pub sieve: Sieve<'a>,
    /// By sheet.
    pub found: BTreeMap<u32, Unlit>,
}

/// A corner of a flat piece of a surface.
#[derive(Clone, Copy)]
struct Corner {
    point: Vec3,
    /// Where it is tested among the casters.
    place: Vec3,
    /// Between the light and the surface's normal, on the viewer's side.
    cosine: f64,
}

impl Receivers<'_> {
    /// `seen` are the face's fragments.
    pub fn add(&mut self, face: &Face, seen: &[&[Vec2]]) -> Result<(), Fault> {
        match (self.projected.patch(face), self.projected.ball(face)) {
            (Some(patch), _) => self.add_facet(face, patch, seen),
            (_, Some((placed, _))) => self.add_ball(face, placed.ball, seen),
            _ => Ok(()),
        }
    }

    fn add_facet(&mut self, face: &Face, patch: &Patch, seen: &[&[Vec2]]) -> Result<(), Fault> {
        let (projected, side) = (self.projected, if face.fan.faces_viewer { 1.0 } else { -1.0 });
        let own_normal = patch.normal_of(patch.triangles[face.fan.first as usize]) * side;
        let is_smooth = patch.is_curved() && projected.look(face).shade != Shade::Flat;
        // It is tested just outside the true surface, clear of its neighbours and of other facets
        // for that surface. Lifting it along the smooth normal keeps a shadow's edge unbroken.
        let lift = if patch.is_curved() { ON_SURFACE } else { IN_PLANE };
        let corner = |&vertex: &u32| {
            let point = patch.positions[vertex as usize];
            let normal = patch.normals.get(vertex as usize).map_or(own_normal, |&it| it * side);
            let lifted = point + normal * lift * projected.screen.projection.pixel_size(point);
            let cosine = if is_smooth { normal } else { own_normal }.dot(self.toward);
            Corner { point, place: self.to_light.transform_point3(lifted), cosine }
        };
        let corners: SmallVec<[Corner; 4]> = face.fan.vertices(patch).iter().map(corner).collect();
        // A facet that is turned from the light, where its smooth surface is not, would shade itself.
        let spared = (is_smooth && own_normal.dot(self.toward) < GRAZED).then(|| {
            let depths = corners.iter().map(|it| (it.place.z - corners[0].place.z).abs());
            FACETS_SPARED * depths.fold(0.0, f64::max)
        });
        self.add_flat(face, &corners, spared, || seen.iter().map(|it| it.to_vec()).collect())
    }

    /// Its near side is divided into flat cells, which only the edges of shadows will follow.
    fn add_ball(&mut self, face: &Face, ball: Ball, seen: &[&[Vec2]]) -> Result<(), Fault> {
        let projection = self.projected.screen.projection;
        let Ball { center, radius, .. } = ball;
        let middle = self.to_light.transform_point3(center);
        let reach = radius * self.to_light.matrix3.x_axis.length();
        let lit_half = TreeBox::of([middle - Vec3::new(reach, reach, 0.0), middle + reach]);
        if !self.keeps_turned(face)
            && !self.may_be_shaded(&lit_half, Some(self.projected.sheet(face).body))
        {
            return Ok(());
        }
        let step = circle::step(radius / projection.pixel_size(center), FACET_TOLERANCE);
        // The cells lie just outside the ball, so that they reach its outline.
        let radius = radius / libm::cos(step / 2.0);
        let horizon = projection.camera.eye().map_or(0.0, |eye| radius / eye.distance(center));
        let pole = projection.camera.toward_eye(center);
        let (u, v) = basis_around(pole);
        let spokes: Vec<_> =
            circle::arc_points(Vec2::X, TAU, step).map(|at| u * at.x + v * at.y).collect();
        let parallel = |latitude: Vec2| {
            let corner = |spoke: &Vec3| {
                let normal = pole * latitude.x + *spoke * latitude.y;
                let point = center + normal * radius;
                let place = self.to_light.transform_point3(point);
                Corner { point, place, cosine: normal.dot(self.toward) }
            };
            spokes.iter().map(corner).collect::<Vec<_>>()
        };
        let latitudes = circle::arc_points(Vec2::X, libm::acos(horizon.min(1.0)), step);
        let parallels: Vec<_> = latitudes.map(parallel).collect();
        let seen: Vec<_> = seen.iter().map(|it| (Rect::of(it.iter().copied()), it)).collect();
        for (nth, [inner, outer]) in parallels.array_windows().enumerate() {
            for at in 1..spokes.len() {
                let cell = [inner[at - 1], outer[at - 1], outer[at], inner[at]];
                let cell = &cell[..if nth == 0 { 3 } else { 4 }];
                self.add_flat(face, cell, Some(f64::INFINITY), || {
                    // The screen is a mirror image.
                    let outline: Vec<_> =
                        cell.iter().rev().filter_map(|it| projection.pixel(it.point)).collect();
                    let bounds = Rect::of(outline.iter().copied());
                    let near = seen.iter().filter(|(own, _)| own.overlaps(&bounds));
                    near.map(|(_, fragment)| convex::intersection(&outline, fragment)).collect()
                })?;
            }
        }
        Ok(())
    }

    /// The casters of its own body count only if they are `spared` nearer the light.
    fn add_flat(
        &mut self,
        face: &Face,
        corners: &[Corner],
        spared: Option<f64>,
        seen: impl FnOnce() -> SmallVec<[Vec<Vec2>; 2]>,
    ) -> Result<(), Fault> {
        let body = self.projected.sheet(face).body;
        let keeps_turned = self.keeps_turned(face) && corners.iter().any(|it| it.cosine < GRAZED);
        let may_be_shaded = corners.iter().any(|it| it.cosine >= GRAZED) && {
            let extent = TreeBox::of(corners.iter().map(|it| it.place));
            self.may_be_shaded(&extent, spared.filter(|it| it.is_infinite()).map(|_| body))
        };
        if !(keeps_turned || may_be_shaded) {
            return Ok(());
        }
        let spread = [0, 1, 2].map(|third| corners[third * corners.len() / 3]);
        let (points, places) = (spread.map(|it| it.point), spread.map(|it| it.place));
        let cosines = Vec3::from(spread.map(|it| it.cosine - GRAZED));
        let Some((mut receiver, facing)) =
            Receiver::through(self.projected.screen, points, places, cosines)
        else {
            return Ok(());
        };
        // A finite number, since it is multiplied by zeros.
        receiver.spared = spared.map(|lead| (body, lead.min(f32::MAX.into())));
        // Where the cosine is even, rounding must not give it a slope.
        let facing =
            if cosines == Vec3::splat(cosines.x) { Ramp::level(cosines.x) } else { facing };
        for polygon in seen().into_iter().filter(|polygon| polygon.len() > 2) {
            let (facing, turned) = convex::halves(polygon, facing);
            if keeps_turned && !turned.is_empty() {
                self.found.entry(face.sheet).or_default().turned.add(&turned, Exposure::Shaded);
            }
            if may_be_shaded && !facing.is_empty() && self.sieve.sift(receiver, &facing)? {
                let cast = &mut self.found.entry(face.sheet).or_default().cast;
                cast.add(&facing, Exposure::Shaded);
                self.sieve.lit().for_each(|lit| cast.add(lit, Exposure::Lit));
            }
        }
        Ok(())
    }

    fn keeps_turned(&self, face: &Face) -> bool {
        let look = self.projected.look(face);
        !(look.is_lit() || look.is_engraved())
    }

    fn may_be_shaded(&self, extent: &TreeBox, but_by: Option<u32>) -> bool {
        let mut found = false;
        self.casters.tree.each(
            |node| node.may_cover(extent),
            |id| {
                let caster = &self.casters.list[id as usize];
                found = Some(caster.body) != but_by && caster.holds(extent) != Some(false);
                if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );
        found
    }
}
