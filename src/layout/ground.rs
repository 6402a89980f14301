//! Lays the unseen floor of `shadow ground`.

use std::f64::consts::TAU;

use glam::Vec3Swizzles;

use super::Frames;
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3, basis_around, circle};
use crate::layout::Shot;
use crate::model::{Ball, Ground, Model};
use crate::scene::Shadows;
use crate::view::Camera;

/// The floor reaches this many times the scene's height beyond it, which holds the whole shadow of
/// a light 11° above the horizon. A lower one would shrink the figure to make room.
const REACH: f64 = 5.0;
/// A shadow that comes nearer the eye than this share of the scene's distance may leave the picture.
const NEAREST: f64 = 0.4;
/// The radians between the points that stand for a ball's shadow, which then errs by 0.1% of its size.
const RIM_STEP: f64 = 0.09;

/// It is under the lowest face of any frame, so it holds still. The floor of an `axes box`, if there
/// is such a `frame`, serves in its place.
pub fn lay(frames: &Frames, shots: &mut [Shot], frame: Option<Bounds>) -> Result<(), Fault> {
    let wants = |nth: usize| frames.scenes[nth].shadows == Some(Shadows::OnGroundToo);
    if !(0..shots.len()).any(wants) {
        return Ok(());
    }
    let up = frames.view(0).up();
    let frame = frame.filter(|_| up.abs().max_element() == 1.0);
    let (across, along) =
        if frame.is_some() { (up.zxy().abs(), up.yzx().abs()) } else { basis_around(up) };
    let measure = |at: Vec3| Vec3::new(at.dot(across), at.dot(along), at.dot(up));
    let bounds = match frame {
        Some(frame) => Bounds::of(frame.corners().map(measure)),
        None => shots.iter().try_fold(Bounds::EMPTY, |bounds, shot| {
            let model = shot.whole()?;
            let patches = model.bodies.iter().flat_map(|it| &it.patches);
            let points = patches.flat_map(|patch| &patch.positions).map(|&at| measure(at));
            let balls = model.balls.iter();
            let balls =
                balls.flat_map(|it| [-it.radius, it.radius].map(|by| measure(it.center) + by));
            Ok::<_, Fault>(bounds.union(Bounds::of(points.chain(balls))))
        })?,
    };
    if bounds.is_empty() || bounds.size().z == 0.0 {
        return Ok(());
    }
    let reach = if frame.is_some() { 0.0 } else { REACH * bounds.size().z };
    let (min, max) = (bounds.min - reach, bounds.max + reach);
    let corners = [(min.x, min.y), (max.x, min.y), (max.x, max.y), (min.x, max.y)]
        .map(|(x, y)| across * x + along * y + up * bounds.min.z);
    for (_, shot) in shots.iter_mut().enumerate().filter(|(nth, _)| wants(*nth)) {
        let lighting = &mut shot.held.lighting;
        lighting.ground = lighting.casts_shadows.then_some(Ground { up, corners });
    }
    Ok(())
}

/// Points whose hull holds the shadow on the ground, if that is seen.
pub fn shadow<'a>(model: &'a Model, camera: &'a Camera) -> impl Iterator<Item = Vec3> + 'a {
    let on_ground = move |&Ground { up, corners: [origin, a, _, b] }: &Ground| {
        let toward = model.lighting.toward(camera);
        let casts = |part| model.look(part).has_shadows();
        let patches = model.bodies.iter().flat_map(|body| &body.patches);
        let vertices =
            patches.filter(move |it| casts(it.part)).flat_map(|it| it.positions.iter().copied());
        let (u, v) = basis_around(toward);
        let rim = move |&Ball { center, radius, .. }: &Ball| {
            circle::arc_points(Vec2::X, TAU, RIM_STEP)
                .map(move |at| center + (u * at.x + v * at.y) * radius)
        };
        let rims = model.balls.iter().filter(move |it| casts(it.part)).flat_map(rim);
        vertices.chain(rims).map(move |point| {
            let fallen = point - origin - toward * ((point - origin).dot(up) / toward.dot(up));
            let along =
                |side: Vec3| side * (fallen.dot(side) / side.length_squared()).clamp(0.0, 1.0);
            origin + along(a - origin) + along(b - origin)
        })
    };
    let points = model.lighting.ground_seen_by(camera).map(on_ground).into_iter().flatten();
    points.filter(|&point| camera.remoteness(point) > NEAREST)
}
