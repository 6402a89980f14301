//! `mesh`: places what was read from a file.

use crate::base::Fault;
use crate::base::geometry::{Affine, Bounds};
use crate::model::{Course, Hint, Patch};
use crate::scene::kind::Mesh;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Mesh {
    fn bounds(&self, transform: &Affine) -> Bounds {
        bounds::of_points(self.file.positions(), transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits::ROUND
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Self { file: ref mesh, crease, all_edges } = *self;
        builder.world.check_room(mesh.triangle_count())?;
        let shaded = mesh.shaded(crease, all_edges);
        let curved = !all_edges && shaded.shells.iter().any(|shell| !shell.normals.is_empty());
        for stroke in shaded.strokes {
            builder.wire(stroke, if curved { Course::OnFacets } else { Course::Straight });
        }
        for shell in shaded.shells {
            let flat = Patch::new(builder.part(), shell.positions, shell.triangles);
            builder.body(vec![Patch { normals: shell.normals, ..flat }], shell.closed);
        }
        builder.label(|| (Bounds::of(mesh.positions().iter().copied()).center(), Hint::Center));
        Ok(())
    }
}
