//! `polygon … smooth`.

use super::curve::trace;
use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds, Spline};
use crate::model::{Body, Course, Hint, Patch};
use crate::scene::kind::Curve;
use crate::scene::marks::SmoothPolygon;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::build::face::FlatFace;
use crate::shapes::{Drawable, Traits};

impl Drawable for SmoothPolygon {
    fn bounds(&self, transform: &Affine) -> Bounds {
        border(self).bounds(transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let rim = trace(&border(self), builder).concat();
        let part = builder.part();
        // One that is too small to see has no area left.
        if rim.len() > 3 {
            let face = FlatFace::new(&rim)?;
            builder.world.add_anchors(builder.instance.label(part, face.center(), Hint::Center));
            let patches = vec![Patch::new(part, face.positions, face.triangles)];
            builder.world.add_body(Body { patches, ..Body::default() });
            builder.world.add_wire(part, rim, Course::OnFacets);
        }
        Ok(())
    }
}

fn border(SmoothPolygon { points }: &SmoothPolygon) -> Curve {
    let mut ring = [points, &points[..1]].concat();
    ring.dedup();
    // A log axis may have pressed all its corners together.
    ring.resize(ring.len().max(2), points[0]);
    Curve::along(Spline::smooth(&ring, true))
}
