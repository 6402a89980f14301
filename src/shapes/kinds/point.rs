//! `point` and `label`.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds};
use crate::model::{Course, Hint};
use crate::scene::kind::{Label, Point};
use crate::scene::{Hidden, Style};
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
        bounds::of_points(&[self.at, self.to.unwrap_or(self.at)], transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::PLAIN
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Some(text) = builder.shape.label() else { return Ok(()) };
        let Some(to) = self.to.filter(|&to| to != self.at) else {
            builder.anchor(text, (self.at, Hint::Around), false);
            return Ok(());
        };
        // Like its text, the arrow is never hidden. It breaks round the text as any line does.
        let style = Style::clone(&builder.shape.style);
        let (dash, hidden, width) = (None, Some(Hidden::Solid), None);
        builder.use_thin_lines(&Style { dash, hidden, width, stroke: None, ..style });
        builder.arrow(vec![self.at, to], Course::Straight, [false, true]);
        builder.anchor(text, (self.at, Hint::Over), false);
        Ok(())
    }
}
