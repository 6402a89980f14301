//! The error for a fitted frame that would have to hold something at or behind the eye.

use super::Frames;
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec3};
use crate::layout::Shot;
use crate::model::Part;
use crate::scene::View;
use crate::view::{Camera, Projection, tidy};

/// Refuses the first shape, or corner of `stated`, that is not in front of its frame's eye.
pub fn check_in_front(
    frames: &Frames,
    shots: &[Shot],
    cameras: &[Camera],
    stated: Option<&Bounds>,
) -> Result<(), Fault> {
    let mut culprit: Option<(usize, Option<&Part>)> = None;
    let mut farthest_ahead = 0.0_f64;
    for (frame, (shot, camera)) in shots.iter().zip(cameras).enumerate() {
        let Some(distance) = camera.distance else { continue };
        let ahead = |point: &Vec3| (*point - camera.target).dot(camera.back);
        let nearest = |points: &[Vec3]| points.iter().map(ahead).fold(f64::MIN, f64::max);
        let (model, part) = (shot.whole()?, |id| Some(shot.held.part(id)));
        let balls = model.balls.iter().map(|b| (part(b.part), ahead(&b.center) + b.radius));
        let reaches = (model.points().map(|(id, points)| (part(id), nearest(points))))
            .chain(balls)
            .chain(stated.map(|bounds| (None, nearest(&bounds.corners()))));
        for (part, reach) in reaches {
            farthest_ahead = farthest_ahead.max(reach);
            let is_first = culprit.is_none_or(|known| rank((frame, part)) < rank(known));
            if 1.0 - reach / distance < Projection::NEAR && is_first {
                culprit = Some((frame, part));
            }
        }
    }
    let Some((frame, part)) = culprit else { return Ok(()) };
    let origin = part.map(|part| part.origin);

    let subject = if origin.is_some() { "this shape" } else { "the `bounds` box" };
    let when = if shots.len() > 1 { format!(" in frame {frame}") } else { String::new() };
    let message =
        format!("{subject} is at or behind the eye{when}: move the observation point farther");
    let (remedy, fixer) = remedy(frames.view(frame), &cameras[frame], 2.0 * farthest_ahead);
    let fault = Fault::new(message)
        .hint(remedy)
        .hint(format!("or fix the frame with {fixer}, and whatever passes the eye is clipped"));
    Err(Fault { origin: origin.or(frames.view_origin(frame)), ..fault })
}

/// Frames in order, and within each the shapes as they were written, and then the `bounds` box.
fn rank((frame, part): (usize, Option<&Part>)) -> (usize, u32) {
    (frame, part.map_or(u32::MAX, |part| part.order))
}

/// How to put the eye about `distance` from the target, and how else to fix the frame.
fn remedy(view: &View, camera: &Camera, distance: f64) -> (String, &'static str) {
    let decimals = tidy::decimals_for(distance, 2);
    let by_scale = "`canvas W H scale=S`";
    match view {
        View::Camera { .. } => {
            let eye = tidy::point(camera.target + camera.back * distance, decimals + 1);
            (format!("an eye at {eye} works"), "`fov=`")
        }
        View::Orbit { .. } => {
            (format!("`distance={}` works", tidy::number(distance, decimals)), by_scale)
        }
        _ => (format!("`Z={}` works", tidy::number(distance, decimals)), by_scale),
    }
}
