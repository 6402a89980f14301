//! Curves, surfaces and contours on log axes. A variable that runs along such an axis is replaced
//! by its logarithm, so that every decade gets its share of samples and grid lines.

use std::sync::Arc;

use super::bend::Bend;
use crate::base::geometry::{Affine, Vec2, Vec3};
use crate::import::table::Heights;
use crate::scene::kind::{Curve, SurfaceSource};
use crate::scene::{Interval, Kind, Level, Levels, Shape, Values};
use crate::shapes::sampling::fraction;
use crate::shapes::sampling::survey::uneven;
use crate::shapes::values::ends;

/// How many steps a first look at a curve takes, and at a surface each way.
const CURVE_STEPS: usize = 64;
const SURFACE_STEPS: usize = 12;
/// A range that reaches zero is shown for this many decades, unless its axis says how far.
const DECADES_TOWARD_ZERO: f64 = 3.0;
/// A curve whose variable spans this ratio is sampled by its logarithm, whatever it stands for.
const WIDE_RANGE: f64 = 100.0;
/// A coordinate that strays less than this share of its range from a straight line is one.
const STRAIGHT: f64 = 1e-9;

pub fn curve_samples(curve: &Curve) -> Vec<Vec3> {
    (0..=CURVE_STEPS).map(|step| (curve.at)(curve.range.at(uneven(step, CURVE_STEPS)))).collect()
}

pub fn surface_samples(source: &SurfaceSource) -> Vec<Vec3> {
    match source {
        SurfaceSource::Function { at, ranges: [first, second], .. } => {
            let steps = || (0..=SURFACE_STEPS).map(|step| fraction(step, SURFACE_STEPS));
            let row = |v: f64| steps().map(move |u| at(Vec2::new(first.at(u), second.at(v))));
            steps().flat_map(row).collect()
        }
        SurfaceSource::Data(data) => data.heights().map_or(Vec::new(), Heights::points),
    }
}

/// A variable, as it is sampled.
#[derive(Clone, Copy)]
struct Variable {
    range: Interval,
    /// If it is a logarithm, the coordinate that it is that of, at 0 and for each unit of the
    /// scene's variable.
    line: Option<(f64, f64)>,
}

impl Variable {
    /// `along` gives the points of two lines across the shape. `None` if nothing of it has a place.
    fn new(range: Interval, along: impl Fn(f64) -> [Vec3; 2], bend: &Bend) -> Option<Self> {
        const SHARES: [f64; 4] = [0.0, 1.0, 0.31, 0.77];
        let points =
            SHARES.map(|share| along(range.at(share)).map(|at| bend.to_axes.transform_point3(at)));
        let straight = |axis: usize| {
            let ends = Interval { start: points[0][0][axis], end: points[1][0][axis] };
            let slack = STRAIGHT * (ends.end - ends.start).abs();
            let fits = |(share, pair): (&f64, &[Vec3; 2])| {
                pair.iter().all(|at| (at[axis] - ends.at(*share)).abs() < slack)
            };
            SHARES.iter().zip(&points).all(fits).then_some((axis, ends))
        };
        let Some((axis, ends)) = (0..3).filter(|&axis| bend.axes.is_log[axis]).find_map(straight)
        else {
            return Some(Self { range, line: None });
        };
        let slope = (ends.end - ends.start) / (range.end - range.start);
        let highest = Some(ends.ends().1).filter(|&it| it > 0.0).map(libm::log10)?;
        let stated = bend.axes.starts[axis].map(libm::log10).filter(|&it| it < highest);
        let log = |end: f64| match end > 0.0 {
            true => libm::log10(end),
            false => stated.unwrap_or(highest - DECADES_TOWARD_ZERO),
        };
        // From the end nearer zero, which has the digits that the lowest decades need.
        let (at, value) = if ends.start.abs() < ends.end.abs() {
            (range.start, ends.start)
        } else {
            (range.end, ends.end)
        };
        let range = Interval { start: log(ends.start), end: log(ends.end) };
        Some(Self { range, line: Some((value - slope * at, slope)) })
    }

    /// The value of the scene's variable, held within its `own` range against rounding.
    fn original(&self, value: f64, own: Interval) -> f64 {
        let (low, high) = own.ends();
        self.line
            .map_or(value, |(zero, slope)| ((libm::exp10(value) - zero) / slope).clamp(low, high))
    }
}

/// Restates a sampled shape whose transform was `own`, and is now that of the axes. Returns whether
/// any of it can be left.
pub fn bend_shape(shape: &mut Shape, own: Affine, bend: Bend) -> bool {
    let from_axes = bend.to_axes.inverse();
    // Colours and level lines follow a surface's own heights, so it keeps its own coordinates.
    let in_own = move |point: Vec3| from_axes.transform_point3(bend.place(point));
    match &mut shape.kind {
        Kind::Curve(curve) => bend_curve(curve, &mut shape.values, bend).is_some(),
        Kind::Surface(surface) => {
            shape.transform = own.into();
            let samples = surface_samples(&surface.source);
            let is_height_bent = (0..3)
                .any(|axis| bend.axes.is_log[axis] && bend.to_axes.matrix3.z_axis[axis] != 0.0);
            let some = samples.iter().copied().find(|&at| in_own(at).is_finite());
            if let Some(some) = some.filter(|_| is_height_bent) {
                if let Some(Levels::At(levels)) = &mut surface.contours {
                    let places = levels.iter().map(|&level| in_own(some.with_z(level)).z);
                    *levels = places.filter(|place| place.is_finite()).collect();
                }
                if let Some(Values::Heights) = shape.values {
                    shape.values = Some(true_heights(&surface.source, &samples, some, bend));
                }
            }
            bend_source(
                &mut surface.source,
                &mut surface.within.levels,
                &mut shape.values,
                bend,
                in_own,
            )
            .is_some()
        }
        Kind::Contour(contour) => {
            let drawn = |at: Vec3| if contour.raised.is_some() { at } else { at.with_z(0.0) };
            let mut samples = surface_samples(&contour.source).into_iter().map(drawn);
            let Some(some) = samples.find(|&at| in_own(at).is_finite()) else { return false };
            let base = in_own(some).z;
            shape.transform = (own * Affine::from_translation(Vec3::Z * base)).into();
            if let Some(height) = &mut contour.raised {
                *height = Arc::new(move |level| in_own(some.with_z(level)).z - base);
            }
            let with_value = move |point: Vec3| in_own(point.with_z(some.z)).with_z(point.z);
            bend_source(&mut contour.source, &mut [], &mut shape.values, bend, with_value).is_some()
        }
        _ => true,
    }
}

fn bend_curve(curve: &mut Curve, values: &mut Option<Values>, bend: Bend) -> Option<()> {
    let (at, own) = (curve.at.clone(), curve.range);
    let mut variable = match curve.knots {
        Some(_) => Variable { range: own, line: None },
        None => Variable::new(own, |t| [at(t); 2], &bend)?,
    };
    let is_wide = own.start > 0.0 && own.end > WIDE_RANGE * own.start;
    if variable.line.is_none() && is_wide && curve.knots.is_none() {
        let range = Interval { start: libm::log10(own.start), end: libm::log10(own.end) };
        variable = Variable { range, line: Some((0.0, 1.0)) };
    }
    curve.at = Arc::new(move |t| bend.place(at(variable.original(t, own))));
    curve.range = variable.range;
    if let Some(Values::Formula { at, ranges }) = values {
        let value = at.clone();
        *at = Arc::new(move |t| value(t.with_x(variable.original(t.x, own))));
        ranges[0] = variable.range;
    }
    Some(())
}

/// The heights that a surface had before it was bent, for its colours. `some` is a point of it.
fn true_heights(source: &SurfaceSource, samples: &[Vec3], some: Vec3, bend: Bend) -> Values {
    if let SurfaceSource::Function { at, ranges, .. } = source {
        let at = at.clone();
        let shown =
            move |place| Some(at(place)).filter(|&it| !bend.loses(it)).map_or(f64::NAN, |it| it.z);
        return Values::Formula { at: Arc::new(shown), ranges: (*ranges).into() };
    }
    // A table has no variables, so its formula is of the bent height.
    let from_axes = bend.to_axes.inverse();
    let bent = |point: Vec3| from_axes.transform_point3(bend.place(point));
    let (start, end) = ends(&Vec::from_iter(samples.iter().map(|&at| bent(at).z)));
    let some = bent(some);
    let at = move |height: Vec2| {
        let place = bend.to_axes.transform_point3(some.with_z(height.x));
        from_axes.transform_point3(bend.values_at(place)).z
    };
    Values::Formula {
        at: Arc::new(at),
        ranges: [Interval { start, end }, Interval { start: 0.0, end: 0.0 }].into(),
    }
}

fn bend_source(
    source: &mut SurfaceSource,
    within: &mut [Level],
    values: &mut Option<Values>,
    bend: Bend,
    place: impl Fn(Vec3) -> Vec3 + Send + Sync + 'static,
) -> Option<()> {
    let (at, ranges, height_field, is_graph) = match source {
        SurfaceSource::Function { at, ranges, height_field, is_graph } => {
            (at, ranges, height_field, is_graph)
        }
        SurfaceSource::Data(data) => {
            // A bad table is reported when the surface is added.
            if let Ok(heights) = data.heights() {
                *data = Arc::new(data.with_heights(bent_heights(heights, &bend, place)?));
            }
            return Some(());
        }
    };
    let (whole, own, is_height) = (at.clone(), *ranges, *height_field);
    let variable = |nth: usize| {
        let point = |value: f64, share: f64| {
            let mut place = Vec2::splat(own[1 - nth].at(share));
            place[nth] = value;
            if is_height { place.extend(0.0) } else { whole(place) }
        };
        Variable::new(own[nth], |value| [point(value, 0.3), point(value, 0.8)], &bend)
    };
    let variables = [variable(0)?, variable(1)?];
    let original = move |place: Vec2| {
        Vec2::from([0, 1].map(|nth| variables[nth].original(place[nth], own[nth])))
    };
    for level in within {
        *level = level.after(move |at| original(at.truncate()).extend(0.0));
    }
    // It is still a height over its variables only if those are the axes' own.
    let is_height = is_height && bend.to_axes == Affine::IDENTITY;
    *is_graph &= bend.to_axes == Affine::IDENTITY;
    (*ranges, *height_field) = (variables.map(|it| it.range), is_height);
    *at = Arc::new(move |at| match place(whole(original(at))) {
        point if is_height => at.extend(point.z),
        point => point,
    });
    if let Some(Values::Formula { at, ranges: over }) = values {
        let value = at.clone();
        (*at, **over) = (Arc::new(move |at| value(original(at))), *ranges);
    }
    Some(())
}

/// `None` if too little is left to make a surface.
fn bent_heights(heights: &Heights, bend: &Bend, place: impl Fn(Vec3) -> Vec3) -> Option<Heights> {
    let points: Vec<_> = heights.points().into_iter().map(place).collect();
    points.iter().find(|at| at.is_finite())?;
    Some(match heights {
        Heights::Scattered(_) => {
            let kept: Vec<_> = points.into_iter().filter(|at| at.is_finite()).collect();
            Heights::Scattered(Some(kept).filter(|kept| kept.len() > 2)?)
        }
        Heights::Grid { xs, .. } if bend.is_aligned() => {
            let width = xs.len();
            let line = |cells: &mut dyn Iterator<Item = &Vec3>, axis: usize| {
                cells.filter(|at| at.is_finite()).map(|at| at[axis]).next()
            };
            let columns = (0..width)
                .filter_map(|nth| Some((nth, line(&mut points[nth..].iter().step_by(width), 0)?)));
            let rows = points
                .chunks(width)
                .enumerate()
                .filter_map(|(nth, row)| Some((nth, line(&mut row.iter(), 1)?)));
            let ((columns, xs), (rows, ys)): ((Vec<_>, Vec<_>), (Vec<_>, Vec<_>)) =
                (columns.unzip(), rows.unzip());
            let row = |row: &usize| {
                columns.iter().map(|column| points[row * width + column].z).collect::<Vec<_>>()
            };
            let heights = rows.iter().flat_map(row).collect();
            (xs.len() > 1 && ys.len() > 1).then_some(Heights::Grid { xs, ys, heights })?
        }
        Heights::Grid { xs, .. } => Heights::Parametric { points, width: xs.len() },
        &Heights::Parametric { width, .. } => Heights::Parametric { points, width },
    })
}
