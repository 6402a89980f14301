//! Reads `curve`, `surface`, `contour`, `revolve`, `grid` and `aspect`.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::given::Given;
use super::options::{AXIS, OptionType, option};
use super::setup::only_once;
use super::{ArgumentKind, Arguments, OptionId, SceneBuilder, grids, regions};
use crate::base::Effect;
use crate::base::geometry::{Vec2, Vec3};
use crate::import::table::{Table, TableSurface};
use crate::language::Result;
use crate::language::machine::Formula;
use crate::language::value::{Datings, Range, Unit, Value, missing_cell};
use crate::scene::kind::{Contour, Curve, Grid, Revolve, Surface, SurfaceSource};
use crate::scene::{Aspect, Axis, Interval, Kind};

/// Where a formula is tried, as fractions of its ranges: near the middle and each corner, and off
/// the round values where formulas tend to have poles.
const PROBES: [[f64; 2]; 5] =
    [[0.47, 0.54], [0.09, 0.12], [0.93, 0.88], [0.14, 0.91], [0.86, 0.07]];

/// A range variable.
#[derive(Clone, Copy)]
pub struct Variable {
    pub interval: Interval,
    unit: Unit,
}

impl Variable {
    fn read(given: Given) -> Result<Self> {
        Ok(Self { interval: given.interval()?, unit: given.unbroken_range()?.unit })
    }

    /// An animation may well start with a curve that has no length yet.
    pub fn read_allowing_none(given: Given) -> Result<Self> {
        match *given.unbroken_range()? {
            Range { start, end, unit, .. } if start == end => {
                Ok(Self { interval: Interval { start, end }, unit })
            }
            _ => Self::read(given),
        }
    }

    pub fn at(self, value: f64) -> (f64, Unit) {
        (value, self.unit)
    }
}

/// Tries a formula at a few places until it has a value, so that most mistakes in it are found
/// along with the rest of the scene's.
pub fn probe<T, const N: usize>(
    formula: &Formula,
    variables: [Variable; N],
    convert: impl Fn(&Value) -> Result<T>,
) -> Result<Option<T>> {
    first_value(PROBES.into_iter().map(|fractions| {
        let inputs = std::array::from_fn::<_, N, _>(|index| {
            let Interval { start, end } = variables[index].interval;
            variables[index].at(start + (end - start) * fractions[index])
        });
        formula.evaluate(inputs, &convert)
    }))
}

/// The first of a formula's results that is a value or a mistake. A missing cell is a mistake only
/// if there is no such result.
pub fn first_value<T>(results: impl Iterator<Item = Result<T>>) -> Result<Option<T>> {
    let mut missing = None;
    for result in results {
        match result {
            Err(fault) if fault.effect == Effect::Silent => {}
            Err(fault) if fault.effect == Effect::Missing => missing = Some(fault),
            result => return result.map(Some),
        }
    }
    missing.map_or(Ok(None), Err)
}

fn formula_of_one<'a>(arguments: &mut Arguments<'a>) -> Result<(Formula, Given<'a>)> {
    let found = arguments.formula.take().zip(arguments.find(ArgumentKind::Variable));
    found.ok_or_else(|| arguments.lacks("an expression and a range"))
}

pub fn curve(arguments: &mut Arguments) -> Result<Kind> {
    if !arguments.terms.is_empty() {
        return regions::plot(arguments);
    } else if let Some(given) = arguments.option(OptionId::Samples) {
        let fault = given.error("`samples=` fits only the `curve` of an equation");
        return Err(fault.hint("any other is sampled as finely as the picture needs"));
    }
    let (formula, range) = formula_of_one(arguments)?;
    let variable = Variable::read_allowing_none(range)?;
    let point = |value: &Value| match value {
        Value::Point(point, _) => Ok(*point),
        _ => Err(value
            .mismatch("a point")
            .hint("a graph is written `curve (x, f(x)) x=0..1`, or in space with `(x, 0, f(x))`")),
    };
    let datings = probe(&formula, [variable], |value| point(value).map(|_| value.datings()))?;
    arguments.found_dates = datings.unwrap_or_default();
    Ok(Kind::Curve(Box::new(Curve {
        at: Arc::new(move |t| formula.sample([variable.at(t)], point).unwrap_or(Vec3::NAN)),
        range: variable.interval,
        knots: None,
        tube: arguments.optional(option::Tube)?,
        is_filled: false,
        heads: arguments.get(option::Heads)?,
    })))
}

/// `samples=` and `lines=`.
fn sampling(arguments: &Arguments) -> Result<[Option<u32>; 2]> {
    Ok([arguments.optional(option::Samples)?, arguments.optional(option::Lines)?])
}

pub fn surface(arguments: &mut Arguments) -> Result<Kind> {
    if !arguments.terms.is_empty() {
        return regions::plot(arguments);
    }
    arguments.optional(option::Where)?;
    let [samples, lines] = sampling(arguments)?;
    let contours = arguments.optional(option::Contours)?;
    let source = match arguments.formula.take() {
        Some(formula) => match grids::constant_list(&formula, arguments)? {
            Some(Value::List(list)) => SurfaceSource::Data(grids::surface(&list, arguments)?),
            _ => sampled_surface(formula, arguments)?,
        },
        None => match arguments.require("an expression")? {
            given @ Given { value: Value::Table(table), .. } => {
                warn_of_surface(table, given, arguments);
                SurfaceSource::Data(table.clone())
            }
            Given { value: Value::List(list), span, .. } => {
                SurfaceSource::Data(grids::surface(list, arguments).map_err(|it| it.at(span))?)
            }
            _ => {
                return Err(
                    arguments.lacks("two ranges, a list of rows, or a table from `csv(\"…\")`")
                );
            }
        },
    };
    Ok(Kind::Surface(Box::new(Surface {
        source,
        within: Default::default(),
        samples,
        lines,
        contours,
    })))
}

pub fn contour(arguments: &mut Arguments) -> Result<Kind> {
    let Kind::Surface(surface) = surface(arguments)? else { unreachable!("it reads a surface") };
    if let Some(fill) = arguments.option(OptionId::Fill).filter(|it| !it.is_none()) {
        let fault = fill.error("the only `fill=` that fits `contour` is `none`");
        return Err(
            fault.hint("its bands take their colours from a map: `colormap=[white, crimson]`")
        );
    }
    Ok(Kind::Contour(Box::new(Contour {
        source: surface.source,
        samples: surface.samples,
        levels: arguments.get(option::ContourLevels)?,
        is_labelled: arguments.get(option::ContourLabels)?,
        raised: arguments.get(option::Raised)?.then(|| Arc::new(|level: f64| level) as _),
    })))
}

/// A table that makes no surface at all is reported when it is drawn.
fn warn_of_surface(table: &Table, given: Given, arguments: &mut Arguments) {
    let Ok(TableSurface { left_out, warning, dating, .. }) = table.surface() else { return };
    arguments.found_dates = Datings(*dating);
    if let Some(&(row, column)) = left_out.first() {
        let cause = || missing_cell(table, row, column).at(given.span);
        arguments.warnings.leave_out(left_out.len(), "row", cause);
    }
    if let Some(warning) = warning {
        arguments.warnings.add_nth(given.span, table.warnings().len(), || warning.clone());
    }
}

fn sampled_surface(formula: Formula, arguments: &mut Arguments) -> Result<SurfaceSource> {
    let variables =
        arguments.all(ArgumentKind::Variable).map(Variable::read).collect::<Result<Vec<_>>>()?;
    let (u, v) = (variables[0], variables[1]);
    let is_height = |value: &Value| match value {
        Value::Point(_, datings) => Ok((false, *datings)),
        Value::Number(..) | Value::Cell(..) if !value.is_missing() => {
            Ok((true, Datings([u.unit.dating(), v.unit.dating(), value.dating()])))
        }
        _ => Err(value.mismatch("a height or a point")),
    };
    let (height_field, datings) =
        probe(&formula, [u, v], is_height)?.unwrap_or((true, Datings::NONE));
    arguments.found_dates = datings;
    let at = Arc::new(move |at: Vec2| {
        let place = |value: &Value| match height_field {
            true => Ok(at.extend(value.number()?)),
            false => value.point(),
        };
        let gap = if height_field { at.extend(f64::NAN) } else { Vec3::NAN };
        formula.sample([u.at(at.x), v.at(at.y)], place).unwrap_or(gap)
    });
    Ok(SurfaceSource::Function {
        at,
        ranges: [u.interval, v.interval],
        height_field,
        is_graph: height_field,
    })
}

pub fn revolve(arguments: &mut Arguments) -> Result<Kind> {
    let (formula, range) = formula_of_one(arguments)?;
    let axis = arguments.find(ArgumentKind::Name).map(|name| AXIS.read(name)).transpose();
    let axis = axis.map_err(|fault| fault.hint("the range's name is the axis to turn about"))?;
    let variable = Variable::read(range)?;
    let [samples, lines] = sampling(arguments)?;
    probe(&formula, [variable], Value::number)?;
    let radius = move |t| formula.sample([variable.at(t)], Value::number).unwrap_or(f64::NAN);
    Ok(Kind::Revolve(Box::new(Revolve {
        radius: Arc::new(radius),
        axis: axis.unwrap_or(Axis::Z),
        range: variable.interval,
        angle: arguments.optional(option::Sweep)?.unwrap_or(TAU),
        samples,
        lines,
        contours: arguments.optional(option::Contours)?,
    })))
}

/// `x=`, `y=` and `z=`.
pub fn extents(arguments: &Arguments) -> Result<[Option<Interval>; 3]> {
    Ok([
        arguments.optional(option::X)?,
        arguments.optional(option::Y)?,
        arguments.optional(option::Z)?,
    ])
}

pub fn grid(arguments: &mut Arguments) -> Result<Kind> {
    let given = [Axis::X, Axis::Y, Axis::Z].into_iter().zip(extents(arguments)?);
    let ranges: Vec<_> = given.filter_map(|(axis, extent)| Some((axis, extent?))).collect();
    let ranges = ranges.try_into().map_err(|_| arguments.lacks("exactly two ranges"))?;
    Ok(Kind::Grid(Box::new(Grid { ranges, step: arguments.optional(option::Step)? })))
}

pub fn aspect(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let given = arguments.require("`equal` or a box's proportions")?;
    let aspect = match given.value {
        Value::Point(sides, _) if sides.min_element() > 0.0 => Aspect::Box(*sides),
        // Two sizes are those of a flat plot.
        Value::Point(sides, _) if sides.z == 0.0 && sides.x.min(sides.y) > 0.0 => {
            Aspect::Box(sides.with_z(sides.x.min(sides.y)))
        }
        _ if given.is_word("equal") => Aspect::Equal,
        _ => {
            return Err(
                given.error("expected `equal`, or sizes above zero, as in `(1,1,0.7)` or `(16,9)`")
            );
        }
    };
    only_once(&mut builder.scene.aspect, aspect, "aspect")
}
