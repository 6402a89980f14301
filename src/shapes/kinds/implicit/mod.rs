//! `region`, and the `curve` and `surface` of an equation.
//!
//! Each comparison is a level: a function that is negative on one side of it. A `grid` finds the
//! level's boundary and gives a `draft` of it, which `trace` or `skin` fits to the picture.

mod cusps;
mod draft;
mod extent;
mod field;
mod flat;
mod grid;
mod skin;
mod solid;
mod trace;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use self::field::{Field, into_cube};
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::base::limits::SEARCHED_POINTS;
use crate::base::{Fault, Origin, parallel};
use crate::scene::{Detail, Draft, Implicit, Kind, Level, Scene};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::sampling::markings::Markings;
use crate::shapes::sampling::mesh::SampledMesh;
use crate::shapes::sampling::solid::ValueAt;
use crate::shapes::sampling::survey::uneven;
use crate::shapes::values::ends;
use crate::shapes::{Drawable, Instance, MappedValues, ModelBuilder, Traits, bounds};

/// How many steps each way the search for the range of a face's values takes.
const VALUE_STEPS: usize = 48;

impl Implicit {
    fn dimensions(&self) -> usize {
        if self.is_flat { 2 } else { 3 }
    }

    fn field(&self, level: &Level) -> Field {
        Field { level: level.at.clone(), dimensions: self.dimensions() }
    }

    fn draft<'a>(&self, level: &'a Level) -> &'a Draft {
        // Not `get_or_init`: a thread that waits for its own parallel work may take up another's.
        level.draft.get().unwrap_or_else(|| {
            let draft = draft::draft(&self.field(level), self.samples, self.equation.is_some());
            level.draft.get_or_init(|| draft)
        })
    }

    /// Those whose boundaries it is made of.
    fn levels(&self) -> &[Level] {
        self.equation.as_ref().map_or(&self.condition.levels[..], std::slice::from_ref)
    }
}

impl Drawable for Implicit {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let core = bounds::of_points(self.outline(), &(*transform * self.from_unit));
        self.tube.map_or(core, |radius| bounds::thickened(core, radius, transform))
    }

    fn traits(&self) -> Traits<'_> {
        Traits { keeps_proportions: self.tube.is_some(), heights: Some(self), ..Traits::PLAIN }
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let pixel = builder.world.boolean_pixel;
        let pixel = pixel.unwrap_or_else(|| builder.finest_pixel(&self.bounds(&Affine::IDENTITY)));
        let stage = Stage { shape: self, to_world: builder.to_world * self.from_unit, pixel };
        match (&self.equation, self.is_flat) {
            (Some(level), true) => flat::add_curve(level, &stage, builder),
            (Some(level), false) => {
                solid::add_level(level, &stage, &builder.instance, builder.world)
            }
            (None, true) => flat::add_region(&stage, builder),
            (None, false) => solid::add_region(&stage, builder),
        }
    }
}

impl MappedValues for Implicit {
    fn range_within(&self, frame: Option<&Bounds>) -> (f64, f64) {
        let mut points = self.outline().to_vec();
        if self.equation.is_none() {
            // A face, or the caps of a solid.
            let steps = || (0..=VALUE_STEPS).map(|step| uneven(step, VALUE_STEPS));
            let square = steps().flat_map(|u| steps().map(move |v| [u, v]));
            let walls = square.flat_map(|[u, v]| {
                let each = [0.0, 1.0].map(|w| [[u, v, w], [u, w, v], [w, u, v]]);
                each.into_iter().flatten().take(if self.is_flat { 1 } else { 6 })
            });
            points.extend(walls.map(Vec3::from_array).filter(|&at| self.condition.holds(at)));
        }
        let own = |at: Vec3| self.from_unit.transform_point3(at);
        let is_shown = |at: &Vec3| {
            frame.is_none_or(|it| own(*at).clamp(it.min, it.max).abs_diff_eq(own(*at), 1e-9))
        };
        let value = |at: Vec3| self.value.as_ref().map_or(own(at).z, |value_at| value_at(at));
        ends(&Vec::from_iter(
            points.into_iter().filter(is_shown).map(value).filter(|it| it.is_finite()),
        ))
    }
}

/// A shape as it stands in the picture.
struct Stage<'a> {
    shape: &'a Implicit,
    /// From the unit cube.
    to_world: Affine,
    /// The world length of a pixel.
    pixel: f64,
}

impl Stage<'_> {
    /// Adds a mesh in world space, in the colours of the shape's values.
    fn add_mesh(
        &self,
        mesh: SampledMesh,
        markings: &Markings,
        instance: &Instance,
        model: &mut ModelBuilder,
    ) -> Result<(), Fault> {
        let to_unit = self.to_world.inverse();
        let value_at = self.shape.value.as_ref().map(|value_at| {
            move |_: Vec2, point: Vec3| value_at(into_cube(to_unit.transform_point3(point)))
        });
        markings.add_solid(
            mesh,
            value_at.as_ref().map(|it| it as ValueAt),
            self.pixel,
            instance,
            model,
        )
    }
}

/// Drafts every equation and region. Returns a warning for each that no frame can show whole.
pub fn solve_equations(frames: &[Scene]) -> Result<Vec<Fault>, Fault> {
    let mut shapes = Vec::new();
    for frame in frames {
        for picture in frame.panels.iter().map(|panel| &panel.scene).chain([frame]) {
            picture.each_shape(|shape| {
                if let Kind::Implicit(it) = &shape.kind {
                    shapes.push((shape.origin, &**it));
                }
            });
        }
    }
    let Some(&(first, _)) = shapes.first() else { return Ok(Vec::new()) };
    let too_long = || {
        Fault::limit("the search for equations and regions is", format!("{SEARCHED_POINTS} points"))
            .hint("draw fewer of them, or lower `frames=`")
            .at(first)
    };
    let least = |shape: &Implicit| {
        shape.levels().len() * grid::first_nodes(shape.dimensions(), shape.samples)
    };
    if shapes.iter().map(|it| least(it.1) as u64).sum::<u64>() > SEARCHED_POINTS as u64 {
        return Err(too_long());
    }
    let searched = AtomicUsize::new(0);
    let solved = parallel::try_map(shapes, |(origin, shape)| {
        let mut detail = Detail::Followed;
        for draft in shape.levels().iter().map(|level| shape.draft(level)) {
            detail = detail.max(draft.detail);
            if detail == Detail::Noise {
                let fault = Fault::new("this formula changes sign too often to be followed");
                return Err(fault.hint("narrow its ranges, or smooth it").at(origin));
            } else if searched.fetch_add(draft.searched, Relaxed) + draft.searched > SEARCHED_POINTS
            {
                return Err(too_long());
            }
        }
        Ok((origin, shape, detail, shape.outline().is_empty()))
    })?;
    // A loop or an animation may well pass through values that leave nothing.
    let mut statements = BTreeMap::new();
    for (origin, shape, detail, is_empty) in solved {
        let known = statements.entry(origin.0).or_insert((shape, detail, is_empty));
        (known.1, known.2) = (known.1.max(detail), known.2 && is_empty);
    }
    let warning = |(origin, (shape, detail, is_empty)): (_, (&Implicit, _, _))| {
        let fault = match (is_empty, &shape.equation) {
            (true, Some(_)) => Fault::new("no solution of this equation was found in its ranges")
                .hint("it is drawn where one side passes the other, so write `f == 0`, not `f^2 == 0`")
                .hint("`samples=` searches more finely"),
            (true, None) => Fault::new("no point in these ranges was found to be in this region")
                .hint("`samples=` searches more finely"),
            _ if detail == Detail::TooThin => Fault::new("parts of this may be too thin to be found")
                .hint("thicken them, or narrow the ranges; `tube=` draws a thread round a `curve`"),
            _ => return None,
        };
        Some(fault.at(Origin(origin)))
    };
    Ok(statements.into_iter().filter_map(warning).collect())
}
