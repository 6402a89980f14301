//! What layout has settled before any shape is built.

use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::base::round_numbers::is_flat;
use crate::drawing::Palette;
use crate::scene::Interval;
use crate::view::Projection;

pub struct Context<'a> {
    pub plot: &'a Plot,
    /// Close to the final projection, for sizes and tolerances in pixels.
    pub projection: &'a Projection,
    pub palette: &'a Palette,
    /// How many frames share the limits on work.
    pub frames: usize,
    /// How many times further than usual the facets of a formula or a torus may stray: 1, but for a
    /// draft. Circles and cones cost too little to be worth spoiling.
    pub coarseness: f64,
}

impl Context<'_> {
    pub fn is_draft(&self) -> bool {
        self.coarseness > 1.0
    }
}

/// How the data is shown, which is the same in every frame. Its boxes are in world space.
#[derive(Clone)]
pub struct Plot {
    pub map: DataMap,
    /// What data is clipped to; sides without a range are infinite.
    pub clip: Option<Bounds>,
    /// Roughly holds the clipped content, with its axes.
    pub bounds: Bounds,
    /// The frame of `axes box`, which poles run up to.
    pub frame: Option<Bounds>,
    /// The frame in the axes' own coordinates, where it is not to be fitted again to what is drawn.
    pub settled_frame: Option<Bounds>,
    /// The values at the two ends of every colour map.
    pub colors: Option<Interval>,
    /// The same before it was widened to have a length.
    pub values: Option<Interval>,
}

impl Plot {
    /// With no axes, for shapes within `bounds`.
    pub fn plain(bounds: Bounds, colors: Option<Interval>) -> Self {
        Self {
            map: DataMap::IDENTITY,
            clip: None,
            bounds,
            frame: None,
            settled_frame: None,
            colors,
            values: colors,
        }
    }
}

/// The one map from the coordinates of the scene's data to world space. It stretches each axis, and may
/// reverse it.
#[derive(Clone, Copy)]
pub struct DataMap {
    stretch: Affine,
    keeps_proportions: bool,
    /// Spheres only mark points, and stay round under the stretch.
    pub rounds_spheres: bool,
}

impl DataMap {
    pub const IDENTITY: Self =
        Self { stretch: Affine::IDENTITY, keeps_proportions: true, rounds_spheres: false };

    /// Gives a box these proportions. It keeps its centre and its longest side, so that a view's
    /// distances still mean what they did.
    pub fn stretching(data: &Bounds, proportions: Vec3) -> Self {
        if data.is_empty() {
            return Self { keeps_proportions: false, ..Self::IDENTITY };
        }
        let wanted = proportions / proportions.max_element() * data.size().max_element();
        let scale = Vec3::from_array(std::array::from_fn(|axis| {
            if is_flat(data.min[axis], data.max[axis]) {
                1.0
            } else {
                wanted[axis] / data.size()[axis]
            }
        }));
        let stretch = Affine::from_translation(data.center())
            * Affine::from_scale(scale)
            * Affine::from_translation(-data.center());
        Self { stretch, keeps_proportions: false, rounds_spheres: false }
    }

    /// Mirrors these axes about the centre of a box.
    pub fn reversing(mut self, axes: [bool; 3], data: &Bounds) -> Self {
        let center = if data.is_empty() { Vec3::ZERO } else { data.center() };
        for axis in (0..3).filter(|&axis| axes[axis]) {
            self.stretch.translation += 2.0 * center[axis] * self.stretch.matrix3.col(axis);
            *self.stretch.matrix3.col_mut(axis) *= -1.0;
        }
        self
    }

    pub fn keeps_proportions(&self) -> bool {
        self.keeps_proportions
    }

    /// From a shape's own coordinates, through its `transform`, to the world.
    pub fn after(&self, transform: &Affine) -> Affine {
        self.stretch * *transform
    }

    /// The box may have sides at infinity.
    pub fn bounds(&self, bounds: &Bounds) -> Bounds {
        let scale = self.stretch.transform_vector3(Vec3::ONE);
        let [min, max] =
            [bounds.min, bounds.max].map(|corner| corner * scale + self.stretch.translation);
        let is_reversed = scale.cmplt(Vec3::ZERO);
        Bounds {
            min: Vec3::select(is_reversed, max, min),
            max: Vec3::select(is_reversed, min, max),
        }
    }

    /// A point of a plane, and its normal.
    pub fn plane(&self, point: Vec3, normal: Vec3) -> (Vec3, Vec3) {
        (self.stretch.transform_point3(point), self.stretch.matrix3.inverse().transpose() * normal)
    }
}
