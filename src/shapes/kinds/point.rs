//! `point` and `label`.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds};
use crate::model::Hint;
use crate::scene::kind::{Label, Point};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Point {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_points(&[self.0], transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        builder.dot(self.0);
        builder.label(|| (self.0, Hint::Around));
        Ok(())
    }
}

impl Drawable for Label {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_points(&[self.0], transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        if let Some(text) = builder.shape.label.clone() {
            builder.anchor(text, (self.0, Hint::Around), false);
        }
        Ok(())
    }
}
