//! What `line` and `curve` share: a path that may have a face inside it.

use super::face::{FlatFace, span};
use super::{Instance, ModelBuilder};
use crate::base::Fault;
use crate::base::geometry::Vec3;
use crate::model::{Body, Look, Patch};
use crate::scene::Style;

impl Instance<'_> {
    /// The look of a path. Round a face it stays opaque, as any edge does.
    pub fn path_look(&self, is_filled: bool) -> Look {
        let style = self.style();
        let opacity = style.opacity.filter(|_| !is_filled);
        Look::of_line(&Style { opacity, ..style.into_owned() }, self.context.palette)
    }
}

/// Adds the face inside a loop of world points, unless they lie along one line.
pub fn fill_loop(
    points: &[Vec3],
    instance: &Instance,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    if span(points).is_ok() {
        let FlatFace { positions, triangles, .. } = FlatFace::new(points)?;
        let look = Look { pen: instance.path_look(true).pen, ..instance.solid_look() };
        let patch = Patch::new(model.add_part(instance.shape, look), positions, triangles);
        model.add_body(Body { patches: vec![patch], ..Body::default() });
    }
    Ok(())
}
