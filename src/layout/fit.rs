//! The scale and position of each canvas form.

use super::extent::{self, Extent};
use super::key::Key;
use super::page::{DEFAULT_SIDE, Page};
use super::placement::{Layout, check_size};
use super::too_near::check_in_front;
use super::{Frames, Setting, labels, out_of_range};
use crate::base::geometry::{Bounds, Rect, Vec2, Vec3};
use crate::base::{Fault, Origin, parallel};
use crate::model::Model;
use crate::scene::{Fit, Scene, View};
use crate::shapes::rough_bounds;
use crate::view::{Camera, Projection};

/// A projected length this small beside the scene's size is rounding error: a line seen end on.
const NO_LENGTH: f64 = 1e-9;
/// With only a width given, geometry is at most this many times as tall as the room across, so that
/// a nearly upright line does not make a canvas without end.
const TALLEST_HUG: f64 = 10.0;
/// Clipping a shape that reaches farther than this many pixels would leave too few digits.
const FARTHEST: f64 = 1e14;
/// An anchor this share of the geometry's size outside it is on its edge, but for rounding.
const ON_EDGE: f64 = 1e-6;

/// A projection for each frame before anything is tessellated. It is exact in a fixed frame.
pub fn guess(setting: &Setting) -> Result<Vec<Projection>, Fault> {
    let page = Page::of(&setting.frames)?;
    let cameras = cameras(setting, &setting.plot.bounds)?;
    if let Some(projections) = fixed_projections(setting, &page, &cameras)? {
        return Ok(projections);
    }
    let framed = stated_box(setting).unwrap_or(setting.plot.bounds);
    let framed = if framed.is_empty() { Bounds::of([Vec3::ZERO]) } else { framed };
    let pixels = page.side(0).unwrap_or(DEFAULT_SIDE).max(page.side(1).unwrap_or(0.0));
    let project = |mut camera: Camera| {
        // Shapes at the eye would be divided without end, only to be refused.
        if framed.corners().iter().any(|&corner| camera.remoteness(corner) < Projection::NEAR) {
            camera.distance = None;
        }
        let scale = match setting.frames.scenes[0].canvas.fit {
            Fit::Fixed { scale, .. } => scale,
            _ => pixels / typical_length(&framed) * camera.remoteness(framed.center()),
        };
        let zero = (pixels - 1.0) / 2.0 - extent::flatten(&camera, framed.center()) * scale;
        in_range(Projection { camera, scale: Vec2::splat(scale), zero })
    };
    cameras.into_iter().map(project).collect()
}

/// Places the models, which `content` holds, on the canvas.
pub fn fit(setting: &Setting, models: &[Model], content: &Bounds) -> Result<Layout, Fault> {
    let scene = &setting.frames.scenes[0];
    let page = Page::of(&setting.frames)?;
    let mut cameras = cameras(setting, content)?;
    let overhang = overhang(models);
    if let Some(projections) = fixed_projections(setting, &page, &cameras)? {
        check_reach(scene, content, &projections)?;
        let ink = page.edges(Rect::EMPTY).grown(-page.margin);
        let key = Key::beside(setting, &page, ink.size().y)?;
        let ink = Rect { max: ink.max - Vec2::X * key.room(), ..ink };
        return Ok(Layout { projections, page, ink, overhang, key, fitted: false });
    }

    let stated = stated_box(setting);
    check_in_front(&setting.frames, models, &cameras, stated.as_ref())?;
    let framed = stated.unwrap_or(*content);
    pivot_on_center(&setting.frames, &mut cameras, &framed);

    let mut extent = Extent::default();
    for (model, camera) in models.iter().zip(&cameras) {
        match &stated {
            Some(bounds) => extent.add_box(camera, bounds),
            None => extent.add_model(model, camera),
        }
    }
    let fitting = Fitting { page, form: scene.canvas.fit, framed, exact: stated.is_some() };
    let project = |(scale, zero): (Vec2, Vec2)| -> Result<Vec<_>, Fault> {
        cameras.iter().map(|&camera| in_range(Projection { camera, scale, zero })).collect()
    };

    // Labels need no room where the canvas is cropped round them. Nor do they shrink a stated box,
    // so figures with one `bounds` and one `canvas` share one scale.
    if page.size[0].is_none() == stated.is_some() {
        let unlabelled = project(fitting.place(&extent, 0.0))?;
        add_label_room(&mut extent, setting, models, &unlabelled)?;
    }
    let height = extent.ink(fitting.place(&extent, 0.0).0).size().y;
    let key = Key::beside(setting, &page, height)?;
    let (scale, zero) = fitting.place(&extent, key.room());
    let projections = project((scale, zero))?;

    let ink = extent.ink(scale).translated(zero);
    let ink = if ink.is_empty() { Rect::of([zero]) } else { ink };
    let layout = Layout { projections, page, ink, overhang, key, fitted: stated.is_none() };
    check_size(layout.window())?;
    check_reach(scene, content, &layout.projections)?;
    Ok(layout)
}

/// Everything that decides a fitted frame, but for what is in it.
struct Fitting {
    page: Page,
    form: Fit,
    framed: Bounds,
    /// The frame is the projection of `bounds`.
    exact: bool,
}

impl Fitting {
    /// The scale and the pixel of h = v = 0, keeping `reserved` pixels free on the right.
    fn place(&self, extent: &Extent, reserved: f64) -> (Vec2, Vec2) {
        let geometry = extent.geometry();
        if geometry.is_empty() {
            return (Vec2::ONE, self.page.edges(Rect::of([Vec2::ZERO])).center());
        }
        let scale = self.scale(extent, reserved);
        // On a side that hugs, the geometry starts on a pixel centre, where its edges are crisp.
        let mut zero = -geometry.min * scale;
        let mut middle = self.page.edges(geometry).center() - Vec2::X * reserved / 2.0;
        if self.form == Fit::Stretch && self.exact {
            // The formula runs x from 0 to W, and y from H − 1 to −1.
            middle += Vec2::new(0.5, -0.5);
        }
        let centered = middle - extent.ink(scale).center();
        for axis in (0..2).filter(|&axis| self.page.size[axis].is_some()) {
            zero[axis] = match self.form {
                Fit::Fixed { zero: Some(given), .. } => given[axis],
                _ => centered[axis],
            };
        }
        (scale, zero)
    }

    fn scale(&self, extent: &Extent, reserved: f64) -> Vec2 {
        if let Fit::Fixed { scale, .. } = self.form {
            return Vec2::splat(scale);
        }
        let (size, typical) = (extent.geometry().size(), typical_length(&self.framed));
        let has_length = |axis: usize| size[axis] > NO_LENGTH * typical;
        let filling = |axis: usize| {
            let side = self.page.side(axis).filter(|_| has_length(axis))?;
            let room = side - 2.0 * self.page.margin;
            Some(extent.largest_scale(axis, (room - [reserved, 0.0][axis]).max(room / 4.0)))
        };
        match (filling(0), filling(1)) {
            (Some(x), Some(y)) if self.form == Fit::Stretch => Vec2::new(x, y),
            (Some(x), Some(y)) => Vec2::splat(x.min(y)),
            (Some(x), None) if self.page.size[1].is_none() => {
                Vec2::splat(x.min(TALLEST_HUG * x * size.x / size.y))
            }
            (Some(scale), None) | (None, Some(scale)) => Vec2::splat(scale),
            (None, None) if has_length(0) || has_length(1) => {
                Vec2::splat(DEFAULT_SIDE / size.max_element())
            }
            (None, None) => Vec2::splat(DEFAULT_SIDE / typical),
        }
    }
}

fn cameras(setting: &Setting, content: &Bounds) -> Result<Vec<Camera>, Fault> {
    let stated = stated_box(setting);
    let camera = |(frame, scene): (usize, &Scene)| {
        let view = setting.frames.view(frame);
        let subject = match (stated, view) {
            (Some(stated), View::Orbit { .. }) => stated,
            (Some(stated), _) => stated.union(*content),
            (None, _) => *content,
        };
        if !subject.is_empty() && !subject.size().length().is_finite() {
            return Err(Fault { origin: farthest_shape(scene), ..out_of_range() });
        }
        Camera::new(view, &subject)
            .map_err(|f| Fault { origin: setting.frames.view_origin(frame), ..f })
    };
    setting.frames.scenes.iter().enumerate().map(camera).collect()
}

fn check_reach(scene: &Scene, content: &Bounds, projections: &[Projection]) -> Result<(), Fault> {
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

fn fixed_projections(
    setting: &Setting,
    page: &Page,
    cameras: &[Camera],
) -> Result<Option<Vec<Projection>>, Fault> {
    (setting.frames.scenes.iter().zip(setting.frames.views()).zip(cameras))
        .map(|((scene, view), &camera)| {
            page.fixed_projection(view, scene.canvas.fit, camera).map(in_range).transpose()
        })
        .collect()
}

/// The box of the `bounds` statement, in every frame.
fn stated_box(setting: &Setting) -> Option<Bounds> {
    let stated =
        setting.frames.scenes.iter().filter_map(|scene| scene.bounds).reduce(Bounds::union)?;
    Some(setting.plot.map.bounds(&stated))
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

/// Reserves room for the labels whose anchors are within the geometry measured so far.
fn add_label_room(
    extent: &mut Extent,
    setting: &Setting,
    models: &[Model],
    projections: &[Projection],
) -> Result<(), Fault> {
    let geometry = extent.geometry();
    let within = geometry.grown(ON_EDGE * geometry.size().max_element());
    let frames = models.iter().zip(projections).collect();
    let rooms = parallel::try_map(frames, |(model, projection)| {
        labels::room(model, projection, &setting.typesetter)
    })?;
    for (room, Projection { camera, .. }) in rooms.into_iter().zip(projections) {
        for (anchor, padding) in room {
            if within.contains(extent::flatten(camera, anchor)) {
                extent.add_point(camera, anchor, padding);
            }
        }
    }
    Ok(())
}

/// How far the widest stroke, dot or arrowhead may reach from its geometry.
fn overhang(models: &[Model]) -> f64 {
    let looks = models.iter().flat_map(|model| &model.parts).map(|part| &part.look);
    looks
        .filter_map(|look| {
            Some(look.pen.as_ref()?.width.max(look.arrowhead().x).max(look.dot_size))
        })
        .fold(0.0, f64::max)
}

/// The longest side of a box; for a single point, a length that keeps its coordinates in range.
fn typical_length(bounds: &Bounds) -> f64 {
    let (side, reach) = (bounds.size().max_element(), bounds.center().abs().max_element());
    if side > 4.0 * f64::EPSILON * reach { side } else { reach.max(1.0) }
}

fn in_range(projection: Projection) -> Result<Projection, Fault> {
    let Projection { camera, scale, zero } = projection;
    let distance = camera.distance.unwrap_or(1.0);
    let sound = [scale.x, scale.y, distance].iter().all(|n| n.is_normal() && *n > 0.0);
    if sound && zero.is_finite() { Ok(projection) } else { Err(out_of_range()) }
}
