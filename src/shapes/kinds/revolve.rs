//! The `revolve` statement: a solid swept by turning a profile about an axis.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::ops::Range;
use std::sync::Arc;

use super::wedge::add_cut_faces;
use crate::base::Fault;
use crate::base::geometry::nearest::off_segment;
use crate::base::geometry::{Affine, Bounds, Rect, Vec2, Vec3, sin_cos};
use crate::model::{Course, FACET_TOLERANCE, RULED_TOLERANCE};
use crate::scene::Interval;
use crate::scene::kind::Revolve;
use crate::shapes::build::ShapeBuilder;
use crate::shapes::sampling::breaks::Sample;
use crate::shapes::sampling::markings::Markings;
use crate::shapes::sampling::mesh::SampledMesh;
use crate::shapes::sampling::survey::Survey;
use crate::shapes::sampling::tracer::{Tracer, points_of};
use crate::shapes::sampling::{fraction, line_places};
use crate::shapes::true_surfaces::{FollowedCurve, Profile, Turned};
use crate::shapes::{Drawable, Instance, MappedValues, ModelBuilder, Traits, check_count};

/// The profile has a crease where it turns by more than about 20°.
const CREASE_COSINE: f64 = 0.94;
/// Lengths of fewer pixels than this are nothing.
const NOTHING: f64 = 0.02;
/// A point this many pixels from the line between its neighbours is on it, but for rounding.
const STRAIGHT: f64 = 1e-6;
/// The slack is measured only at samples, between which it may be a little more.
const SLACK_MARGIN: f64 = 1.1;
/// Cut faces this many radians from lying in one plane have an edge that their normals may not show.
const NEARLY_FLAT: Range<f64> = 1e-6..0.1;
/// A profile that meets the axis with a slope whose sine is less than this has a smooth pole, not
/// an apex.
const LEVEL_AT_POLE: f64 = 0.2;

impl Drawable for Revolve {
    fn bounds(&self, transform: &Affine) -> Bounds {
        survey(self).bounds.transformed(transform)
    }

    fn traits(&self) -> Traits<'_> {
        Traits { heights: Some(self), ..Traits::ROUND }
    }

    fn build(&self, builder: &mut ShapeBuilder) -> Result<(), Fault> {
        add(self, &builder.instance, builder.world)
    }
}

impl MappedValues for Revolve {
    fn range_within(&self, frame: Option<&Bounds>) -> (f64, f64) {
        let shown = survey(self).shown_within(frame);
        (shown.min[self.axis as usize], shown.max[self.axis as usize])
    }
}

/// The profile's point a fraction of the way up: its radius on the next axis round.
fn profile_point(revolve: &Revolve, fraction: f64) -> Vec3 {
    let (start, end) = revolve.range.ends();
    let height = Interval { start, end }.at(fraction);
    let axis = revolve.axis as usize;
    Vec3::AXES[axis] * height + Vec3::AXES[(axis + 1) % 3] * (revolve.radius)(height).abs()
}

fn survey_profile(revolve: &Revolve) -> Survey {
    Survey::of_curve(|fraction| profile_point(revolve, fraction))
}

fn swept(revolve: &Revolve, profile: Bounds) -> Survey {
    let axis = revolve.axis as usize;
    let mut bounds = profile;
    if profile.is_empty() {
        return Survey::exact(profile);
    }
    let extremes = (0..5).map(|quarter| sin_cos(revolve.angle.min(f64::from(quarter) * FRAC_PI_2)));
    let sector = Rect::of(extremes.map(|(sin, cos)| Vec2::new(cos, sin))).including(Vec2::ZERO);
    for (nth, across) in [(axis + 1) % 3, (axis + 2) % 3].into_iter().enumerate() {
        let radius = profile.max[(axis + 1) % 3];
        (bounds.min[across], bounds.max[across]) =
            (sector.min[nth] * radius, sector.max[nth] * radius);
    }
    Survey::exact(bounds)
}

fn survey(revolve: &Revolve) -> Survey {
    swept(revolve, survey_profile(revolve).bounds)
}

/// How many sides keep a circle this many pixels in radius within `tolerance`.
pub fn sides_for(radius: f64, tolerance: f64) -> usize {
    ((PI * (radius / (2.0 * tolerance)).sqrt()).clamp(12.0, 1024.0) as usize).next_multiple_of(4)
}

fn add(revolve: &Revolve, instance: &Instance, model: &mut ModelBuilder) -> Result<(), Fault> {
    revolve.range.check_length()?;
    let side = f64::from(revolve.samples.unwrap_or(0));
    check_count(2.0 * side * side, "use fewer `samples`")?;
    let lines = [line_places(revolve.lines, true)?, line_places(revolve.lines, false)?];
    let survey = survey_profile(revolve);
    let sweeper = Sweeper::new(revolve, instance, swept(revolve, survey.bounds).pixel(instance));
    let tracer = Tracer {
        at: &|fraction| profile_point(revolve, fraction),
        place: &|point| sweeper.measure(point),
        window: survey.window(None),
        pixel: 1.0,
        tolerance: FACET_TOLERANCE / 2.0,
    };
    let mut samples = tracer.trace(&survey);
    let has_formula = tracer.follow_colors(&mut samples, instance);
    let mut pieces = points_of(&samples);
    let mut slack = 0.0;
    for piece in &mut pieces {
        match revolve.samples {
            Some(count) => slack = sweeper.coarsen(piece, count).max(slack),
            None if has_formula => {}
            None => straighten(piece),
        }
    }
    let widest = pieces.iter().flatten().map(|point| point.x).fold(0.0, f64::max);
    let ruled = pieces.iter().all(|piece| piece.len() == 2);
    // In a boolean, solids of one radius get like facets, so that a rim that they share is clean.
    let is_fine = ruled || model.boolean_pixel.is_some();
    let tolerance = if is_fine { RULED_TOLERANCE } else { FACET_TOLERANCE / 2.0 };
    let sides = match revolve.samples {
        Some(count) => count.max(3) as usize,
        None => sides_for(widest, tolerance).next_multiple_of(lines[0].len().max(1)),
    };
    let chord = TAU / sides as f64;
    let sides = ((sides as f64 * revolve.angle / TAU - 1e-9).ceil() as usize).max(2);
    let rings = pieces.iter().map(|piece| piece.len() + 1).sum::<usize>();
    check_count(2.0 * rings as f64 * sides as f64, "use a smoother radius or fewer `lines`")?;

    let mut mesh = SampledMesh::default();
    let (mut creases, mut axes) = (Vec::new(), Vec::new());
    for outline in outlines(&pieces) {
        sweeper.sweep(&outline, sides, &mut mesh, &mut creases);
        if revolve.angle < TAU {
            add_cut_faces(&outline, revolve.angle, &mut mesh);
            let ends = [outline[0], outline[outline.len() - 1]];
            axes.push(ends.map(|end| sweeper.to_world.transform_point3(Vec3::Z * end.y)));
        }
    }
    mesh.transform(&sweeper.to_world);
    if revolve.samples.is_some() {
        slack += widest * (1.0 - libm::cos(chord / 2.0));
        mesh.slack = vec![(SLACK_MARGIN * slack * sweeper.pixel) as f32; mesh.triangles.len()];
    }
    let creases: Vec<Vec<Vec3>> =
        creases.into_iter().map(|first| mesh.positions[first..=first + sides].to_vec()).collect();
    let markings = Markings {
        lines,
        height_axis: revolve.axis as usize,
        contours: revolve.contours.clone(),
        is_height_variable: true,
        join: Some(0.0),
        surface: Some(Arc::new(sweeper.surface(&samples))),
        may_be_coarse: revolve.samples.is_some(),
        ..Markings::default()
    };
    let part = markings.add(mesh, instance, model)?;
    creases.into_iter().for_each(|ring| model.add_wire(part, ring, Course::OnFacets));
    if NEARLY_FLAT.contains(&(revolve.angle - PI).abs()) {
        axes.into_iter().for_each(|axis| model.add_wire(part, axis.to_vec(), Course::Straight));
    }
    Ok(())
}

/// Drops the points that lie on the line between their neighbours.
fn straighten(piece: &mut Vec<Vec3>) {
    let mut kept: Vec<Vec3> = Vec::new();
    for &point in piece.iter() {
        if let [.., before, last] = kept[..]
            && off_segment(last, [before, point]) < STRAIGHT
        {
            kept.pop();
        }
        kept.push(point);
    }
    *piece = kept;
}

/// Each solid's section as (radius, height), from the axis and back to it. Pieces that a jump
/// parts are one solid with a step.
fn outlines(pieces: &[Vec<Vec3>]) -> Vec<Vec<Vec2>> {
    let stepped = |lower: &Vec<Vec3>, upper: &Vec<Vec3>| {
        lower.last().is_some_and(|top| upper[0].z - top.z < NOTHING)
    };
    let outline = |solid: &[Vec<Vec3>]| {
        let mut outline = vec![Vec2::new(0.0, solid[0][0].z)];
        for (index, point) in solid.iter().flat_map(|piece| piece.iter().enumerate()) {
            let height = if index == 0 { outline[outline.len() - 1].y } else { point.z };
            outline.push(Vec2::new(if point.x < NOTHING { 0.0 } else { point.x }, height));
        }
        outline.push(outline[outline.len() - 1].with_x(0.0));
        outline.dedup();
        outline
    };
    pieces.chunk_by(stepped).map(outline).collect()
}

/// Works in pixels, with the radius along x and the axis along z.
struct Sweeper<'a> {
    revolve: &'a Revolve,
    /// Pixels for each unit of radius and of height.
    scale: Vec2,
    pixel: f64,
    to_world: Affine,
}

impl<'a> Sweeper<'a> {
    fn new(revolve: &'a Revolve, instance: &Instance, pixel: f64) -> Self {
        let [x, y, z] =
            [1, 2, 0].map(|turn| instance.to_world.matrix3.col((revolve.axis as usize + turn) % 3));
        let scale = Vec2::new(x.length().max(y.length()), z.length()) / pixel;
        let to_world =
            Affine::from_cols(x / scale.x, y / scale.x, z / scale.y, instance.to_world.translation);
        Self { revolve, scale, pixel, to_world }
    }

    fn measure(&self, point: Vec3) -> Vec3 {
        let axis = self.revolve.axis as usize;
        Vec3::new(point[(axis + 1) % 3] * self.scale.x, 0.0, point[axis] * self.scale.y)
    }

    fn surface(&self, samples: &[Vec<Sample>]) -> Turned {
        let (radius, scale, (start, end)) =
            (self.revolve.radius.clone(), self.scale, self.revolve.range.ends());
        let at = move |fraction: f64| {
            let height = Interval { start, end }.at(fraction);
            Vec3::new(radius(height).abs() * scale.x, 0.0, height * scale.y)
        };
        Turned::new(Profile::Formula(FollowedCurve::new(at, samples, 1.0)), self.to_world)
    }

    /// Keeps only a piece's ends and those of `count` even samples that fall between them. Returns
    /// how far that moves it.
    fn coarsen(&self, piece: &mut Vec<Vec3>, count: u32) -> f64 {
        let parts = (count as usize).max(2) - 1;
        let (first, last) = (piece[0], piece[piece.len() - 1]);
        let inner =
            (1..parts).map(|at| self.measure(profile_point(self.revolve, fraction(at, parts))));
        let inner = inner
            .filter(|at| at.is_finite() && at.z > first.z + NOTHING && at.z < last.z - NOTHING);
        let fine =
            std::mem::replace(piece, [first].into_iter().chain(inner).chain([last]).collect());
        let moved = |&point: &Vec3| {
            let upper = piece.partition_point(|kept| kept.z < point.z).clamp(1, piece.len() - 1);
            off_segment(point, [piece[upper - 1], piece[upper]])
        };
        fine.iter().map(moved).fold(0.0, f64::max)
    }

    /// Adds the faces, and notes the first vertex of each ring that is a crease.
    fn sweep(
        &self,
        outline: &[Vec2],
        sides: usize,
        mesh: &mut SampledMesh,
        creases: &mut Vec<usize>,
    ) {
        let run = |span: usize| outline[span + 1] - outline[span];
        let spans = outline.len() - 1;
        let is_flat = |span: usize| run(span).y == 0.0;
        // Whether the profile is smooth at a point, which it never is at the edge of a flat face.
        let smooth = |at: usize| {
            let coarse = self.revolve.samples.is_some();
            (0 < at && at < spans && outline[at].x > 0.0 && !is_flat(at - 1) && !is_flat(at))
                && (coarse || run(at - 1).normalize().dot(run(at).normalize()) > CREASE_COSINE)
        };
        let blend = |at: usize| {
            (run(at - 1) * run(at).length_squared() + run(at) * run(at - 1).length_squared())
                .normalize()
        };
        let tangent = |at: usize, span: usize| {
            let (chord, other) = (run(span).normalize(), 2 * span + 1 - at);
            match () {
                () if smooth(at) => blend(at),
                () if outline[at].x == 0.0 && chord.y.abs() < LEVEL_AT_POLE && smooth(other) => {
                    Vec2::X * chord.x.signum()
                }
                () if smooth(other) => chord * 2.0 * chord.dot(blend(other)) - blend(other),
                () => chord,
            }
        };
        let mut lower = 0;
        for span in 0..spans {
            if !smooth(span) {
                if outline[span].x > 0.0 {
                    creases.push(mesh.positions.len());
                }
                lower =
                    self.add_ring(outline[span], tangent(span, span), is_flat(span), sides, mesh);
            }
            let upper = self.add_ring(
                outline[span + 1],
                tangent(span + 1, span),
                is_flat(span),
                sides,
                mesh,
            );
            mesh.add_band(lower, upper, sides as u32 + 1);
            lower = upper;
        }
    }

    fn add_ring(
        &self,
        at: Vec2,
        tangent: Vec2,
        flat: bool,
        sides: usize,
        mesh: &mut SampledMesh,
    ) -> u32 {
        let first = mesh.positions.len() as u32;
        let (low, high) = self.revolve.range.ends();
        let height = (at.y / self.scale.y - low) / (high - low);
        let angle = self.revolve.angle;
        for side in 0..=sides {
            let share = fraction(side, sides);
            let (sin, cos) = sin_cos(angle * share % TAU);
            let spoke = Vec2::new(cos, sin);
            let place = if flat { Vec2::NAN } else { Vec2::new(share * (angle / TAU), height) };
            let on_rim = side % sides == 0 || at.x == 0.0;
            // Adding zero turns -0 into 0, so that points on the axis are equal bit for bit.
            let position = (spoke * at.x + 0.0).extend(at.y);
            mesh.add_vertex(position, (spoke * tangent.y).extend(-tangent.x), place, on_rim);
        }
        if flat {
            mesh.caps.push(first..mesh.positions.len() as u32);
        }
        first
    }
}
