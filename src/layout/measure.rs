//! Aims a picture's cameras and measures what they see, before any scale is chosen.

use super::extent::{self, Extent};
use super::too_near::check_in_front;
use super::{Frames, PictureSetup, labels, out_of_range};
use crate::base::geometry::{Bounds, Rect, Vec2, Vec3};
use crate::base::{Fault, Origin, parallel};
use crate::layout::Shot;
use crate::scene::{Fit, Scene, View};
use crate::shapes::rough_bounds;
use crate::view::{Camera, Projection};

/// A projected length this small beside the scene's size is rounding error: a line seen end on.
pub const NO_LENGTH: f64 = 1e-9;
/// Clipping a shape that reaches farther than this many pixels would leave too few digits.
const FARTHEST: f64 = 1e14;
/// An anchor this share of the geometry's size outside it is on its edge, but for rounding.
const ON_EDGE: f64 = 1e-6;

/// A picture's frames as they were built.
#[derive(Clone, Copy)]
pub struct Built<'a> {
    pub shots: &'a [Shot<'a>],
    /// Holds them, and the panels that share their scale.
    pub content: Bounds,
    /// The frame of their `axes box`.
    pub frame: Option<Bounds>,
}

pub struct Measured {
    /// One for each frame.
    pub cameras: Vec<Camera>,
    pub extent: Extent,
    /// What keys and other panels line up with, in the view's units: the box of the axes, or else
    /// all the geometry.
    pub frame: Rect,
    /// That is a box seen square on.
    pub is_square_on: bool,
    /// What the picture is to hold, in the world.
    pub framed: Bounds,
    /// That is the box of `bounds`.
    pub exact: bool,
    /// The frame is a flat one that may move and shrink by part of a pixel.
    pub may_snap: bool,
}

impl Measured {
    pub fn new(setup: &PictureSetup, built: Built) -> Result<Self, Fault> {
        let mut cameras = cameras(setup, &built.content)?;
        let stated = stated_box(setup);
        check_in_front(&setup.frames, built.shots, &cameras, stated.as_ref())?;
        let framed = stated.unwrap_or(built.content);
        pivot_on_center(&setup.frames, &mut cameras, &framed);

        let (mut extent, mut axes) = (Extent::default(), Extent::default());
        if let Some(bounds) = &stated {
            cameras.iter().for_each(|camera| extent.add_box(camera, bounds));
        } else {
            let frames = built.shots.iter().zip(&cameras).collect();
            let of_frame =
                |(shot, camera): (&Shot, _)| shot.whole().map(|it| Extent::of_model(&it, camera));
            parallel::try_map(frames, of_frame)?.into_iter().for_each(|it| extent.append(it));
            if let Some(frame) = &built.frame {
                cameras.iter().for_each(|camera| axes.add_box(camera, frame));
            }
        }
        let is_boxed = !axes.geometry().is_empty() && !extent.geometry().is_empty();
        let has_margin = setup.frames.scenes[0].canvas.margin.is_none_or(|margin| margin >= 1.0);
        Ok(Self {
            may_snap: is_boxed && has_margin && setup.fills_its_room(),
            frame: if is_boxed { axes.geometry() } else { extent.geometry() },
            is_square_on: is_boxed && cameras.iter().all(looks_along_an_axis),
            cameras,
            extent,
            framed,
            exact: stated.is_some(),
        })
    }

    /// Each frame's projection, with h = v = 0 at the pixel `zero`.
    pub fn projections(&self, scale: Vec2, zero: Vec2) -> Result<Vec<Projection>, Fault> {
        let (scale, zero) = self.snapped(scale, zero);
        self.cameras.iter().map(|&camera| in_range(Projection { camera, scale, zero })).collect()
    }

    /// Puts the sides of a flat frame on the centres of pixels, where they are crisp.
    fn snapped(&self, scale: Vec2, zero: Vec2) -> (Vec2, Vec2) {
        /// Frames that line up must not be rounded apart.
        const ROUNDING: f64 = 1e-6;
        let size = (self.frame.size() * scale + ROUNDING).floor();
        if !self.may_snap || size.min_element() < 1.0 {
            return (scale, zero);
        }
        let (corner, scale) =
            ((self.frame.min * scale + zero + ROUNDING).round(), size / self.frame.size());
        (scale, corner - self.frame.min * scale)
    }

    /// Reserves room for the labels whose anchors are within the geometry, as they are at `scale`.
    pub fn add_label_room(
        &mut self,
        setup: &PictureSetup,
        shots: &[Shot],
        (scale, zero): (Vec2, Vec2),
    ) -> Result<(), Fault> {
        let geometry = self.extent.geometry();
        let within = geometry.grown(ON_EDGE * geometry.size().max_element());
        let frames = shots.iter().zip(self.projections(scale, zero)?).collect();
        let rooms = parallel::try_map(frames, |(shot, projection)| {
            labels::room(&*shot.labelled()?, &projection, setup.letterer.typesetter)
        })?;
        for (room, camera) in rooms.into_iter().zip(&self.cameras) {
            for (anchor, padding) in room {
                if within.contains(extent::flatten(camera, anchor)) {
                    self.extent.add_point(camera, anchor, padding);
                }
            }
        }
        Ok(())
    }

    /// The boxes round the ink and the frame, in pixels.
    pub fn placed(&self, scale: Vec2, zero: Vec2) -> (Rect, Rect) {
        if self.frame.is_empty() {
            return (Rect::of([zero]), Rect::of([zero]));
        }
        let (scale, zero) = self.snapped(scale, zero);
        let frame = Rect { min: self.frame.min * scale, max: self.frame.max * scale };
        (self.extent.ink(scale).translated(zero), frame.translated(zero))
    }
}

fn looks_along_an_axis(camera: &Camera) -> bool {
    let is_axis = |gradient: Vec3| gradient.abs().element_sum() - gradient.length() < NO_LENGTH;
    camera.distance.is_none() && is_axis(camera.h) && is_axis(camera.v)
}

pub fn cameras(setup: &PictureSetup, content: &Bounds) -> Result<Vec<Camera>, Fault> {
    let stated = stated_box(setup);
    let camera = |(frame, scene): (usize, &Scene)| {
        let view = setup.frames.view(frame);
        let subject = match (stated, view) {
            (Some(stated), View::Orbit { .. }) => stated,
            (Some(stated), _) => stated.union(*content),
            (None, _) => *content,
        };
        if !subject.is_empty() && !subject.size().length().is_finite() {
            return Err(Fault { origin: farthest_shape(scene), ..out_of_range() });
        }
        Camera::new(view, &subject)
            .map_err(|f| Fault { origin: setup.frames.view_origin(frame), ..f })
    };
    setup.frames.scenes.iter().enumerate().map(camera).collect()
}

pub fn check_reach(
    scene: &Scene,
    content: &Bounds,
    projections: &[Projection],
) -> Result<(), Fault> {
    let holds = |projection: &Projection| {
        let lifted = content.corners().map(|corner| projection.homogeneous(corner));
        lifted.iter().all(|at| at.to_array().iter().all(|part| part.abs() < FARTHEST))
    };
    if content.is_empty() || projections.iter().all(holds) {
        return Ok(());
    }
    let message = format!("this is past the limit of {FARTHEST:e} pixels from the canvas");
    Err(Fault { origin: farthest_shape(scene), ..Fault::new(message) })
}

fn farthest_shape(scene: &Scene) -> Option<Origin> {
    let reaches = scene.nodes.iter().filter_map(|node| {
        let bounds = Some(rough_bounds(std::slice::from_ref(node))).filter(|b| !b.is_empty())?;
        Some((bounds.min.abs().max(bounds.max.abs()).max_element(), node))
    });
    Some(reaches.max_by(|a, b| a.0.total_cmp(&b.0))?.1.origin())
}

/// The box of the `bounds` statement, in every frame.
pub fn stated_box(setup: &PictureSetup) -> Option<Bounds> {
    let stated =
        setup.frames.scenes.iter().filter_map(|scene| scene.bounds).reduce(Bounds::union)?;
    Some(setup.plot.map.bounds(&stated))
}

/// Measures parallel views from the scene's centre, which keeps a far-off scene's digits, and which
/// an animated orbit then turns about. Other views that move keep the origin of their formulas.
fn pivot_on_center(frames: &Frames, cameras: &mut [Camera], framed: &Bounds) {
    let orbits = frames.views().all(|view| matches!(view, View::Orbit { .. }));
    let still = frames.views().all(|view| view == frames.view(0));
    let pinned = matches!(frames.scenes[0].canvas.fit, Fit::Fixed { zero: Some(_), .. });
    if (orbits || still) && !pinned && !framed.is_empty() {
        for camera in cameras.iter_mut().filter(|camera| camera.distance.is_none()) {
            camera.target = framed.center();
        }
    }
}

/// How far the widest stroke, dot or arrowhead may reach from its geometry.
pub fn overhang(shots: &[Shot]) -> f64 {
    let looks = shots.iter().flat_map(|shot| &shot.held.parts).map(|part| &part.look);
    looks
        .filter_map(|look| {
            Some(look.pen.as_ref()?.width.max(look.arrowhead().x).max(look.dot_size))
        })
        .fold(0.0, f64::max)
}

/// The longest side of a box; for a single point, a length that keeps its coordinates in range.
pub fn typical_length(bounds: &Bounds) -> f64 {
    let (side, reach) = (bounds.size().max_element(), bounds.center().abs().max_element());
    if side > 4.0 * f64::EPSILON * reach { side } else { reach.max(1.0) }
}

pub fn in_range(projection: Projection) -> Result<Projection, Fault> {
    let Projection { camera, scale, zero } = projection;
    let distance = camera.distance.unwrap_or(1.0);
    let sound = [scale.x, scale.y, distance].iter().all(|n| n.is_normal() && *n > 0.0);
    if sound && zero.is_finite() { Ok(projection) } else { Err(out_of_range()) }
}
