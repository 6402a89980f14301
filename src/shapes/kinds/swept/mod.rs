//! The `region` that a point sweeps out. Its faces are those of the box of its variables, sampled at
//! the same knots so that they meet exactly.

mod folds;

use std::sync::Arc;

use super::compound;
use crate::base::Fault;
use crate::base::geometry::nearest::off_segment;
use crate::base::geometry::{Affine, Bounds, Vec2, Vec3};
use crate::model::{FACET_TOLERANCE, Foot, RULED_TOLERANCE, TrueSurface};
use crate::scene::{Kind, Operation, Swept};
use crate::shapes::build::ShapeBuilder;
use crate::shapes::sampling::fraction;
use crate::shapes::sampling::markings::Markings;
use crate::shapes::sampling::mesh::SampledMesh;
use crate::shapes::sampling::solid::ValueAt;
use crate::shapes::sampling::survey::uneven;
use crate::shapes::true_surfaces::{FormulaSurface, Start};
use crate::shapes::values::ends;
use crate::shapes::{Drawable, MappedValues, Traits, bounds};

/// How many steps a first look at a face takes each way.
const SURVEY_STEPS: usize = 24;
const FIRST_PARTS: usize = 4;
/// Where a span is tested. They are uneven, so that no wave can hide from both.
const TESTED: [f64; 2] = [0.31, 0.58];
/// A span is divided into this many at most in one pass, since only a part of it may bend.
const MOST_PARTS: f64 = 6.0;
const MOST_PASSES: usize = 10;
const MOST_CELLS: usize = 400_000;
/// Points closer than this many pixels are the same point. The end of a range under a square root
/// is no more precise.
const JOIN: f64 = 5e-3;
/// The step of the differences that give normals, and how far aside they are taken at a pole.
const STEP: f64 = 1e-6;
const ASIDE: f64 = 1e-4;

/// Where one variable is at an end of its range.
#[derive(Clone, Copy)]
struct Face {
    axis: usize,
    is_high: bool,
}

impl Face {
    /// Its two variables, anticlockwise as seen from outside the box.
    fn axes(self) -> [usize; 2] {
        if self.is_high { [1, 2] } else { [2, 1] }.map(|ahead| (self.axis + ahead) % 3)
    }

    fn place(self, on: Vec2) -> Vec3 {
        let (mut place, [u, v]) = (Vec3::splat(f64::from(self.is_high)), self.axes());
        (place[u], place[v]) = (on.x, on.y);
        place
    }
}

impl Swept {
    fn faces(&self) -> impl Iterator<Item = Face> {
        let all = [2, 1, 0]
            .into_iter()
            .flat_map(|axis| [true, false].map(|is_high| Face { axis, is_high }));
        all.take(if self.is_flat { 1 } else { 6 })
    }

    fn survey(&self) -> impl Iterator<Item = Vec3> {
        let steps = || (0..=SURVEY_STEPS).map(|step| fraction(step, SURVEY_STEPS));
        let square = move || steps().flat_map(move |u| steps().map(move |v| Vec2::new(u, v)));
        self.faces().flat_map(move |face| square().map(move |on| face.place(on)))
    }
}

impl Drawable for Swept {
    fn bounds(&self, transform: &Affine) -> Bounds {
        let points = self.survey().map(&*self.at).filter(|point| point.is_finite());
        bounds::of_points(&Vec::from_iter(points), transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits { heights: Some(self), ..Traits::PLAIN }
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        let (instance, model) = (&builder.instance, &mut *builder.world);
        let rough = || instance.finest_pixel(&self.bounds(&Affine::IDENTITY));
        let (at, to_world) = (self.at.clone(), instance.to_world);
        let sweep = Sweep {
            at: Arc::new(move |place| to_world.transform_point3(at(place))),
            pixel: model.boolean_pixel.unwrap_or_else(rough),
        };
        if let Some(halves) = (!self.is_flat).then(|| self.unfolded()).flatten() {
            let halves = halves.map(|it| compound::operand(instance.shape, Kind::Swept(it.into())));
            let union = compound::combined(instance.shape, Operation::Union, halves.into());
            return compound::add(&union, sweep.pixel, builder);
        }
        let faces: Vec<_> =
            self.faces().filter(|&it| self.is_flat || !sweep.wraps(it.axis)).collect();
        let knots = sweep.knots(&faces)?;
        let (mut mesh, mut curved) = (SampledMesh::default(), Vec::new());
        for (nth, &face) in faces.iter().enumerate() {
            curved.extend(sweep.add_face(face, nth, &knots, &mut mesh));
        }
        mesh.fill_missing_normals();
        let value_at = self.value.as_ref().map(|value_at| {
            |on: Vec2, _: Vec3| {
                let nth = (on.x / 2.0).floor();
                value_at(faces[nth as usize].place(on - Vec2::X * 2.0 * nth))
            }
        });
        let markings = Markings {
            height_axis: 2,
            join: Some(JOIN * sweep.pixel),
            surface: Some(Arc::new(Nearest(curved))),
            ..Markings::default()
        };
        markings.add_solid(
            mesh,
            value_at.as_ref().map(|it| it as ValueAt),
            sweep.pixel,
            instance,
            model,
        )
    }
}

impl MappedValues for Swept {
    fn range_within(&self, _: Option<&Bounds>) -> (f64, f64) {
        let value = |place| self.value.as_ref().map_or_else(|| (self.at)(place).z, |it| it(place));
        ends(&Vec::from_iter(self.survey().map(value).filter(|it| it.is_finite())))
    }
}

struct Sweep {
    /// From the unit cube to the world.
    at: Arc<dyn Fn(Vec3) -> Vec3 + Send + Sync>,
    pixel: f64,
}

impl Sweep {
    /// Whether a variable ends where it began, so that its two faces are inside the solid.
    fn wraps(&self, axis: usize) -> bool {
        (1..FIRST_PARTS * 2).all(|step| {
            let on =
                Vec2::new(uneven(step, FIRST_PARTS * 2), uneven(step * 3 % 8, FIRST_PARTS * 2));
            let mut start = Face { axis, is_high: true }.place(on);
            let end = (self.at)(start);
            start[axis] = 0.0;
            end.distance((self.at)(start)) < JOIN * self.pixel
        })
    }

    fn knots(&self, faces: &[Face]) -> Result<[Vec<f64>; 3], Fault> {
        let mut knots =
            [(); 3].map(|()| Vec::from_iter((0..=FIRST_PARTS).map(|it| fraction(it, FIRST_PARTS))));
        for _ in 0..MOST_PASSES {
            let mut misfits = knots.each_ref().map(|it| vec![0.0; it.len() - 1]);
            for &face in faces {
                self.measure(face, &knots, &mut misfits)?;
            }
            if misfits.iter().flatten().all(|&it| it <= 1.0) {
                break;
            }
            for (knots, misfits) in knots.iter_mut().zip(misfits) {
                let spans = knots.array_windows().zip(misfits).flat_map(|(&[from, to], misfit)| {
                    let parts = misfit.sqrt().ceil().clamp(1.0, MOST_PARTS) as usize;
                    (0..parts).map(move |part| from + (to - from) * fraction(part, parts))
                });
                *knots = spans.chain([1.0]).collect();
            }
            let cells =
                |face: &Face| face.axes().map(|axis| knots[axis].len()).iter().product::<usize>();
            if faces.iter().map(cells).sum::<usize>() > MOST_CELLS {
                return Err(Fault::new("this region bends too often to be followed")
                    .hint("narrow its ranges, or use a smaller canvas"));
            }
        }
        Ok(knots)
    }

    /// Raises the misfit of each span to how far the face strays from it, in tolerances.
    fn measure(
        &self,
        face: Face,
        knots: &[Vec<f64>; 3],
        misfits: &mut [Vec<f64>; 3],
    ) -> Result<(), Fault> {
        let ([u, v], at) = (face.axes(), |x: f64, y: f64| (self.at)(face.place(Vec2::new(x, y))));
        let rows: Vec<Vec<Vec3>> =
            knots[v].iter().map(|&y| knots[u].iter().map(|&x| at(x, y)).collect()).collect();
        if !rows.iter().flatten().all(|point| point.is_finite()) {
            return Err(Fault::new("this point has no value in some of its ranges")
                .hint("a swept region needs one everywhere; inequalities can leave parts out"));
        }
        let mut raise = |axis: usize, span: usize, strays: f64, tolerance: f64| {
            misfits[axis][span] = f64::max(misfits[axis][span], strays / (tolerance * self.pixel));
        };
        let within = |axis: usize, span: usize, t: f64| {
            knots[axis][span] * (1.0 - t) + knots[axis][span + 1] * t
        };
        for (j, i) in (0..knots[v].len()).flat_map(|j| (0..knots[u].len()).map(move |i| (j, i))) {
            let (here, right, above) =
                (rows[j][i], rows[j].get(i + 1), rows.get(j + 1).map(|it| it[i]));
            for t in TESTED {
                if let Some(&right) = right {
                    raise(
                        u,
                        i,
                        off_segment(at(within(u, i, t), knots[v][j]), [here, right]),
                        RULED_TOLERANCE,
                    );
                }
                if let Some(above) = above {
                    raise(
                        v,
                        j,
                        off_segment(at(knots[u][i], within(v, j, t)), [here, above]),
                        RULED_TOLERANCE,
                    );
                }
            }
            if let Some((&right, above)) = right.zip(above) {
                let normal = (rows[j + 1][i + 1] - here).cross(above - right).normalize_or_zero();
                let strays = (at(within(u, i, 0.5), within(v, j, 0.5)) - here).dot(normal).abs();
                raise(u, i, strays, FACET_TOLERANCE);
                raise(v, j, strays, FACET_TOLERANCE);
            }
        }
        Ok(())
    }

    /// The faces' parameters stand side by side, two apart. Returns its surface, if it is curved.
    fn add_face(
        &self,
        face: Face,
        nth: usize,
        knots: &[Vec<f64>; 3],
        mesh: &mut SampledMesh,
    ) -> Option<FormulaSurface> {
        let ([u, v], whole) = (face.axes(), self.at.clone());
        let at = move |on: Vec2| whole(face.place(on));
        let (first, first_triangle) = (mesh.positions.len(), mesh.triangles.len());
        let parameters = Vec::from_iter(
            knots[v].iter().flat_map(|&y| knots[u].iter().map(move |&x| Vec2::new(x, y))),
        );
        for &on in &parameters {
            let on_rim = on.min_element() == 0.0 || on.max_element() == 1.0;
            let aside = || self.normal(&at, on.clamp(Vec2::splat(ASIDE), Vec2::splat(1.0 - ASIDE)));
            let normal = self.normal(&at, on).or_else(aside).unwrap_or(Vec3::ZERO);
            mesh.add_vertex(at(on), normal, on + Vec2::X * 2.0 * nth as f64, on_rim);
        }
        let normals = &mesh.normals[first..];
        if normals.iter().all(|&it| it == Vec3::ZERO) {
            // It has shrunk to a line or a point.
            return None;
        }
        let is_curved = normals.iter().any(|it| it.distance(normals[0]) > ASIDE);
        let width = knots[u].len() as u32;
        for row in 0..knots[v].len() as u32 - 1 {
            mesh.add_band(first as u32 + row * width, first as u32 + (row + 1) * width, width);
        }
        let triangles =
            mesh.triangles[first_triangle..].iter().map(|it| it.map(|at| at - first as u32));
        let start = Start::OnFacets { parameters, triangles: triangles.collect() };
        is_curved.then(|| FormulaSurface::new(at, start, self.pixel))
    }

    fn normal(&self, at: &impl Fn(Vec2) -> Vec3, on: Vec2) -> Option<Vec3> {
        let [u, v] = Vec2::AXES.map(|way| {
            let [from, to] =
                [-STEP, STEP].map(|step| at((on + way * step).clamp(Vec2::ZERO, Vec2::ONE)));
            Some(to - from).filter(|it| it.length() > JOIN * self.pixel * STEP).map(Vec3::normalize)
        });
        Some(u?.cross(v?)).filter(|it| it.length() > ASIDE / 2.0).map(Vec3::normalize)
    }
}

/// Whichever of several surfaces is nearest.
struct Nearest(Vec<FormulaSurface>);

impl TrueSurface for Nearest {
    fn foot(&self, near: Vec3) -> Option<Foot> {
        let feet = self.0.iter().filter_map(|surface| surface.foot(near));
        feet.min_by(|a, b| {
            a.point.distance_squared(near).total_cmp(&b.point.distance_squared(near))
        })
    }
}
