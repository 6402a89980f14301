//! `box`.

use super::polygon::add_polygon;
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Vec3};
use crate::base::triangles::polygon::fan;
use crate::model::{Course, Hint};
use crate::scene::kind::Cuboid;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Traits};

/// The faces of [`Bounds::corners`], wound outward.
const BOX_FACES: [[u32; 4]; 6] =
    [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
/// A side shorter than this share of the longest is rounding, and the box is a rectangle.
const NO_THICKNESS: f64 = 1e-12;

impl Drawable for Cuboid {
    fn bounds(&self, transform: &Affine) -> Bounds {
        Bounds::of(self.0).transformed(transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let bounds = Bounds::of(self.0);
        let (corners, size) = (bounds.corners(), bounds.size());
        match size.cmple(Vec3::splat(size.max_element() * NO_THICKNESS)).bitmask() {
            0b000 => {}
            0b100 => {
                return add_polygon(builder, &BOX_FACES[0].map(|corner| corners[corner as usize]));
            }
            0b010 => {
                return add_polygon(builder, &BOX_FACES[2].map(|corner| corners[corner as usize]));
            }
            0b001 => {
                return add_polygon(builder, &BOX_FACES[4].map(|corner| corners[corner as usize]));
            }
            _ => {
                return Err(Fault::new("this box has no area: its corners lie along one axis")
                    .hint("give opposite corners, as in `box (0,0,0) (2,1,1)`"));
            }
        }
        BOX_FACES[..2].iter().for_each(|ring| builder.ring(&corners, ring));
        (0..4).for_each(|low| builder.wire(vec![corners[low], corners[low + 4]], Course::Straight));
        let mut triangles = Vec::with_capacity(12);
        triangles.extend(BOX_FACES.iter().flat_map(|ring| fan(ring)));
        builder.label(|| (bounds.center(), Hint::Center));
        builder.flat_body(corners.to_vec(), triangles, true);
        Ok(())
    }
}
