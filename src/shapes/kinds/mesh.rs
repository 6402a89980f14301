//! `mesh`: places what was read from a file.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::Fault;
use crate::base::color::Color;
use crate::base::geometry::{Affine, Bounds};
use crate::import::mesh::Shell;
use crate::model::{Body, Course, Hint, PartId, Patch};
use crate::scene::Style;
use crate::scene::kind::Mesh;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::{Drawable, Traits, bounds};

impl Drawable for Mesh {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let runs = self.file.positions().map(|run| bounds::of_points(run, transform));
        runs.fold(Bounds::EMPTY, Bounds::union)
    }

    fn traits(&self) -> Traits<'_> {
        if self.file.has_faces() { Traits::ROUND } else { Traits::PLAIN }
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let Self { file: ref mesh, crease, all_edges } = *self;
        builder.world.check_room(mesh.size())?;
        let mut parts = ColoredParts::new(builder, mesh.has_faces());
        for (position, color) in mesh.points() {
            parts.switch(color, builder);
            builder.dot(position);
        }
        for shaded in mesh.shaded(crease, all_edges) {
            let curved = !all_edges && shaded.shells.iter().any(|shell| !shell.normals.is_empty());
            // An edge's ink is chosen to show on its faces.
            parts.switch(shaded.shells[0].colors.first().copied().flatten(), builder);
            for stroke in shaded.strokes {
                builder.wire(stroke, if curved { Course::OnFacets } else { Course::Straight });
            }
            for shell in shaded.shells {
                let (closed, patches) = (shell.closed, parts.patches(shell, builder));
                let has_bare_joins = patches.len() > 1;
                builder.place_body(Body { patches, closed, has_bare_joins, ..Body::default() });
            }
        }
        parts.switch(None, builder);
        builder.label(|| (self.bounds(&Affine::IDENTITY).center(), Hint::Center));
        Ok(())
    }
}

/// A part for each of the file's colours, unless the statement has a colour of its own.
struct ColoredParts {
    own: PartId,
    others: Option<FxHashMap<Color, PartId>>,
    has_faces: bool,
}

impl ColoredParts {
    fn new(builder: &mut ShapeBuilder, has_faces: bool) -> Self {
        let style = &builder.shape.style;
        let ink = if has_faces { style.fill } else { style.stroke };
        let has_own = style.color.is_some() || ink.is_some() || builder.shape.values.is_some();
        let shows_file = !has_own && style.wire != Some(true);
        Self { own: builder.part(), others: shows_file.then(FxHashMap::default), has_faces }
    }

    /// Makes the part for a colour the one that is added to.
    fn switch(&mut self, color: Option<Color>, builder: &mut ShapeBuilder) -> PartId {
        let part = self.others.as_mut().zip(color).map_or(self.own, |(others, color)| {
            *others.entry(color).or_insert_with(|| {
                let style = Style { color: Some(color), ..Style::clone(&builder.shape.style) };
                let look = builder.world.look(&style.into(), self.has_faces);
                builder.world.add_part(builder.instance.shape, look)
            })
        });
        builder.use_part(part);
        part
    }

    /// The shell, divided by colour.
    fn patches(&mut self, shell: Shell, builder: &mut ShapeBuilder) -> Vec<Patch> {
        let Shell { positions, normals, triangles, colors, .. } = shell;
        let first = colors.first().copied().flatten();
        if self.others.is_none() || colors.iter().all(|&color| color == first) {
            return vec![Patch {
                normals,
                ..Patch::new(self.switch(first, builder), positions, triangles)
            }];
        }
        let (mut patches, mut renumbered) = (BTreeMap::new(), FxHashMap::default());
        for (triangle, color) in triangles.into_iter().zip(colors) {
            let part = self.switch(color, builder);
            let patch = patches.entry(part).or_insert_with(|| Patch::empty(part));
            let triangle = triangle.map(|vertex| {
                *renumbered.entry((part, vertex)).or_insert_with(|| {
                    patch.positions.push(positions[vertex as usize]);
                    patch.normals.extend(normals.get(vertex as usize));
                    patch.positions.len() as u32 - 1
                })
            });
            patch.triangles.push(triangle);
        }
        patches.into_values().collect()
    }
}
