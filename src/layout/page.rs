//! What the `canvas` and `view` statements settle before any geometry is known.

use crate::base::Fault;
use crate::base::geometry::{Rect, Vec2};
use crate::scene::{Canvas, Fit, View};
use crate::view::{Camera, Projection};

/// The geometry's longer side when the scene gives no size.
pub const DEFAULT_SIDE: f64 = 400.0;
/// `fov=` needs a canvas to span.
const FOV_WIDTH: f64 = 600.0;
pub const FOV_ASPECT: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct Page {
    /// The width and the height. One that is not given hugs the drawing.
    pub size: [Option<f64>; 2],
    pub margin: f64,
}

impl Page {
    /// `view` is that of a picture which has the whole canvas.
    pub fn of(canvas: &Canvas, view: Option<&View>) -> Result<Self, Fault> {
        let refuse = |fault: Fault| Err(Fault { origin: canvas.origin, ..fault });
        let mut size = [canvas.width, canvas.height];
        if let Some(View::Camera { fov: Some(_), .. }) = view {
            if canvas.fit != Fit::Uniform {
                let fault = Fault::new("the camera's `fov=` has already fixed the scale");
                return refuse(fault.hint("remove `fov=`, or this canvas's `scale=` or `fit=`"));
            }
            let width = canvas.width.unwrap_or(FOV_WIDTH);
            let height = canvas.height.unwrap_or((width / FOV_ASPECT).ceil());
            size = [Some(width), Some(height)];
        }
        // The drawing must fit both the exact size and the nearest whole pixels.
        let size = size.map(|side| side.map(|side| side.min(side.round())));
        let shorter = size.into_iter().flatten().fold(f64::INFINITY, f64::min);
        let margin = canvas.margin.unwrap_or(Canvas::MARGIN.min((shorter / 10.0).floor()));
        if 2.0 * margin >= shorter {
            let fault = Fault::new(format!("a margin of {margin} px leaves no room to draw in"));
            return refuse(fault.hint(format!("keep it under {}", shorter / 2.0)));
        }
        Ok(Self { size, margin })
    }

    pub fn side(&self, axis: usize) -> Option<f64> {
        self.size[axis]
    }

    /// The size within the margin, which is infinite where it hugs.
    pub fn room(&self) -> Vec2 {
        Vec2::from(self.size.map(|side| side.unwrap_or(f64::INFINITY))) - 2.0 * self.margin
    }

    /// The canvas's edges, with those of `hugged` on the sides that have no size.
    pub fn edges(&self, hugged: Rect) -> Rect {
        let mut edges = hugged;
        for axis in 0..2 {
            if let Some(side) = self.side(axis) {
                (edges.min[axis], edges.max[axis]) = (-0.5, side - 0.5);
            }
        }
        edges
    }

    /// The projection, if `scale=` or `fov=` has fixed the frame.
    pub fn fixed_projection(&self, view: &View, fit: Fit, camera: Camera) -> Option<Projection> {
        let size = Vec2::new(self.side(0)?, self.side(1)?);
        let (scale, zero) = match (view, fit) {
            (_, Fit::Fixed { scale, zero }) => (scale, zero),
            (View::Camera { fov: Some(fov), .. }, _) => {
                (size.y / 2.0 / (camera.distance? * libm::tan(fov / 2.0)), None)
            }
            _ => return None,
        };
        let zero = zero.unwrap_or((size - 1.0) / 2.0);
        Some(Projection { camera, scale: Vec2::splat(scale), zero })
    }
}
