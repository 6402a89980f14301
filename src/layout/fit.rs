//! The scale and position of each canvas form, for a figure of one picture.

use super::PictureSetup;
use super::extent::{self, Extent};
use super::key::Site;
use super::measure::{
    Built, Measured, NO_LENGTH, cameras, check_reach, in_range, overhang, stated_box,
    typical_length,
};
use super::page::{DEFAULT_SIDE, Page};
use super::placement::{Layout, check_size};
use super::surround::{Margins, settle};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Rect, Vec2, Vec3};
use crate::scene::Fit;
use crate::view::{Camera, Projection};

/// With only a width given, geometry is at most this many times as tall as the room across, so that
/// a nearly upright line does not make a canvas without end.
const TALLEST_HUG: f64 = 10.0;
/// About the most of a panel's width that the lettering of its axes leaves to their frame.
const FRAME_SHARE: f64 = 0.8;

/// A projection for each frame before anything is tessellated. It is exact in a fixed frame.
pub fn guess(setup: &PictureSetup, page: &Page) -> Result<Vec<Projection>, Fault> {
    let cameras = cameras(setup, &setup.plot.bounds)?;
    if let Some(projections) = fixed_projections(setup, page, &cameras)? {
        return Ok(projections);
    }
    rough_projections(setup, page)
}

/// The same for a panel that will have about this `page`. A plot's frame is known already, so its
/// guess need not err far, which saves small panels most of their facets.
pub fn guess_panel(setup: &PictureSetup, page: &Page) -> Result<Vec<Projection>, Fault> {
    let mut projections = rough_projections(setup, page)?;
    let is_fitted = !matches!(setup.frames.scenes[0].canvas.fit, Fit::Fixed { .. });
    let Some(frame) = setup.plot.frame.filter(|_| is_fitted && stated_box(setup).is_none()) else {
        return Ok(projections);
    };
    for projection in &mut projections {
        let seen = Rect::of(frame.corners().into_iter().filter_map(|it| projection.pixel(it)));
        let factor = FRAME_SHARE * page.room().x / seen.size().x;
        if factor.is_normal() && (0.0..1.0).contains(&factor) {
            projection.scale *= factor;
            projection.zero *= factor;
        }
    }
    Ok(projections)
}

fn rough_projections(setup: &PictureSetup, page: &Page) -> Result<Vec<Projection>, Fault> {
    let cameras = cameras(setup, &setup.plot.bounds)?;
    let framed = stated_box(setup).unwrap_or(setup.plot.bounds);
    let framed = if framed.is_empty() { Bounds::of([Vec3::ZERO]) } else { framed };
    let pixels = page.side(0).unwrap_or(DEFAULT_SIDE).max(page.side(1).unwrap_or(0.0));
    let project = |mut camera: Camera| {
        // Shapes at the eye would be divided without end, only to be refused.
        if framed.corners().iter().any(|&corner| camera.remoteness(corner) < Projection::NEAR) {
            camera.distance = None;
        }
        let scale = match setup.frames.scenes[0].canvas.fit {
            Fit::Fixed { scale, .. } => scale,
            _ => pixels / typical_length(&framed) * camera.remoteness(framed.center()),
        };
        let zero = (pixels - 1.0) / 2.0 - extent::flatten(&camera, framed.center()) * scale;
        in_range(Projection { camera, scale: Vec2::splat(scale), zero })
    };
    cameras.into_iter().map(project).collect()
}

/// Places the picture on the canvas.
pub fn fit(setup: &PictureSetup, page: &Page, built: Built) -> Result<Layout, Fault> {
    let scene = &setup.frames.scenes[0];
    let titles = setup.titles(page.room().x)?;
    let limit = page.room() - titles.thickness().total();
    let overhang = overhang(built.shots);
    if let Some(projections) = fixed_projections(setup, page, &cameras(setup, &built.content)?)? {
        check_reach(scene, &built.content, &projections)?;
        let keys = setup.keys.surround(&Site { frame: limit, is_square_on: false, limit })?;
        let whole = page.edges(Rect::EMPTY).grown(-page.margin);
        let ink = keys.thickness().plus(titles.thickness()).inside(whole);
        let layout = Layout::new(projections, (ink, ink), keys, titles);
        return Ok(layout.filling(page, overhang));
    }

    let mut measured = Measured::new(setup, built)?;
    let stretches = setup.fills_its_room() && page.size[1].is_some();
    let form = if stretches { Fit::Stretch } else { scene.canvas.fit };
    let fitting = Fitting { page: *page, form, framed: measured.framed, exact: measured.exact };
    // Labels need no room where the canvas is cropped round them. Nor do they shrink a stated box,
    // so figures with one `bounds` and one `canvas` share one scale.
    let is_keyed = setup.keys.legend.is_some();
    if page.size[0].is_none() == measured.exact || is_keyed && !measured.exact {
        let unlabelled = fitting.place(&measured.extent, Margins::default());
        measured.add_label_room(setup, built.shots, unlabelled)?;
    }
    let ((scale, zero), keys) = settle(|reserved| {
        let (scale, zero) = fitting.place(&measured.extent, reserved);
        let (ink, frame) = measured.placed(scale, zero);
        let site = Site { frame: frame.size(), is_square_on: measured.is_square_on, limit };
        let keys = setup.keys.surround(&site)?;
        let needed = keys.room(ink, frame).plus(titles.thickness());
        Ok::<_, Fault>((((scale, zero), keys), needed))
    })?;

    let projections = measured.projections(scale, zero)?;
    let mut layout = Layout::new(projections, measured.placed(scale, zero), keys, titles);
    (layout.is_square_on, layout.fitted) = (measured.is_square_on, !measured.exact);
    let layout = layout.filling(page, overhang);
    check_size(layout.window)?;
    check_reach(scene, &built.content, &layout.projections)?;
    Ok(layout)
}

/// The error for a heading or a legend that leaves the canvas.
pub fn overflow(setup: &PictureSetup, layout: &Layout, page: &Page) -> Option<Fault> {
    let Layout { ink, frame, keys, titles, .. } = layout;
    let is_lettered = !titles.is_empty() || setup.keys.legend.is_some() && !keys.is_empty();
    let size = titles.outline(keys.outline(*ink, *frame), *frame).size();
    let is_past = size.cmpgt(page.room() + 2.0 * page.margin).any();
    (is_lettered && layout.fitted && is_past).then(|| {
        let fault = Fault::new("the heading and keys leave no room for the picture on this canvas");
        let origin = setup.frames.scenes[0].canvas.origin;
        Fault { origin, ..fault.hint("enlarge the canvas, or lower `fontsize=`") }
    })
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
    /// The scale and the pixel of h = v = 0, keeping the `reserved` room free.
    fn place(&self, extent: &Extent, reserved: Margins) -> (Vec2, Vec2) {
        let geometry = extent.geometry();
        if geometry.is_empty() {
            return (Vec2::ONE, self.page.edges(Rect::of([Vec2::ZERO])).center());
        }
        let scale = self.scale(extent, reserved);
        // On a side that hugs, the geometry starts on a pixel centre, where its edges are crisp.
        let mut zero = -geometry.min * scale;
        let mut middle =
            self.page.edges(geometry).center() + (reserved.before - reserved.after) / 2.0;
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

    fn scale(&self, extent: &Extent, reserved: Margins) -> Vec2 {
        if let Fit::Fixed { scale, .. } = self.form {
            return Vec2::splat(scale);
        }
        let (size, typical) = (extent.geometry().size(), typical_length(&self.framed));
        let has_length = |axis: usize| size[axis] > NO_LENGTH * typical;
        let filling = |axis: usize| {
            let side = self.page.side(axis).filter(|_| has_length(axis))?;
            let room = side - 2.0 * self.page.margin;
            Some(extent.largest_scale(axis, (room - reserved.total()[axis]).max(room / 4.0)))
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

fn fixed_projections(
    setup: &PictureSetup,
    page: &Page,
    cameras: &[Camera],
) -> Result<Option<Vec<Projection>>, Fault> {
    (setup.frames.scenes.iter().zip(setup.frames.views()).zip(cameras))
        .map(|((scene, view), &camera)| {
            page.fixed_projection(view, scene.canvas.fit, camera).map(in_range).transpose()
        })
        .collect()
}
