//! Reads regions, equations, and surfaces that are trimmed or whose ranges depend on each other.

mod domain;

use std::sync::Arc;

use self::domain::{Domain, Inputs, limit_at, nudged};
use super::options::option;
use super::{Arguments, OptionId};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::base::limits::{FLAT_SAMPLES, SOLID_SAMPLES};
use crate::language::Result;
use crate::language::machine::Formula;
use crate::language::value::{Datings, Value};
use crate::scene::kind::{Sampler, Surface, SurfaceSource};
use crate::scene::{Condition, Implicit, Interval, Kind, Level, Logic, Swept, Values};

/// What a formula, or a word that joins two, is to its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// One end of a range that depends on the variables before it.
    RangeEnd,
    /// Gives its two sides as a point.
    Equation,
    /// The same for an inequality, with the lesser side first.
    Inequality,
    /// Any other condition.
    Boolean,
    /// These join the two conditions before them.
    And,
    Or,
}

impl Term {
    pub const NO_FUNCTION: u32 = u32::MAX;
}

/// From a place that a shape asks about to the variables there.
type Locate = Arc<dyn Fn(Vec3) -> Inputs + Send + Sync>;

fn boxed(domain: &Arc<Domain>) -> Locate {
    let domain = domain.clone();
    Arc::new(move |place| domain.boxed(place))
}

fn swept(domain: &Arc<Domain>) -> Locate {
    let domain = domain.clone();
    Arc::new(move |place| domain.swept(place))
}

fn sampler(
    formula: Formula,
    locate: Locate,
    read: fn(&Value) -> Result<f64>,
) -> Sampler<Vec3, f64> {
    Arc::new(move |place| formula.sample(locate(place), read).unwrap_or(f64::NAN))
}

/// By how much the first side exceeds the second, or a condition fails.
fn excess(value: &Value) -> Result<f64> {
    match value {
        Value::Point(sides, _) => Ok(sides.x - sides.y),
        Value::Bool(holds) => Ok(if *holds { -1.0 } else { 1.0 }),
        _ if value.is_missing() => value.number(),
        _ => Err(Fault::new("each side of this must be a number")),
    }
}

fn level(formula: Formula, domain: &Domain, locate: &Locate) -> Result<Level> {
    domain.probe(&formula, excess)?;
    Ok(Level { at: sampler(formula, locate.clone(), excess), draft: Arc::default() })
}

fn condition(arguments: &mut Arguments, domain: &Domain, locate: &Locate) -> Result<Condition> {
    let (mut levels, mut stack) = (Vec::new(), Vec::new());
    for (term, formula) in std::mem::take(&mut arguments.terms) {
        if let Some(formula) = formula {
            stack.push(Logic::Inside(levels.len()));
            levels.push(level(formula, domain, locate)?);
        } else if let Some((right, left)) = stack.pop().zip(stack.pop()) {
            let opened = |logic: Logic| match (logic, term) {
                (Logic::All(parts), Term::And) | (Logic::Any(parts), Term::Or) => parts,
                (other, _) => vec![other],
            };
            let parts = [opened(left), opened(right)].concat();
            stack.push(if term == Term::And { Logic::All(parts) } else { Logic::Any(parts) });
        }
    }
    Ok(Condition { levels, logic: stack.pop().unwrap_or_default() })
}

/// `value=`, if it is a formula.
fn value(
    arguments: &mut Arguments,
    domain: &Domain,
    locate: Locate,
) -> Result<Option<Sampler<Vec3, f64>>> {
    let Some(formula) = arguments.value_formula.take() else { return Ok(None) };
    domain.probe(&formula, Value::number)?;
    arguments.grid_values = Some(Values::Heights);
    Ok(Some(sampler(formula, locate, Value::number)))
}

pub fn region(arguments: &mut Arguments) -> Result<Kind> {
    let domain = Domain::read(arguments, 3)?;
    let Some(formula) = arguments.formula.take() else { return implicit(None, arguments, &domain) };
    let read = |value: &Value| match value {
        Value::Bool(_) => Ok(None),
        Value::Point(_, datings) => Ok(Some(*datings)),
        _ => Err(value
            .mismatch("inequalities or a point")
            .hint("the area under a graph is written `region y >= 0 and y <= f(x) x=0..1 y=0..2`")),
    };
    let Some(datings) = domain.probe(&formula, read)?.flatten() else {
        arguments.terms.push((Term::Boolean, Some(formula)));
        return implicit(None, arguments, &domain);
    };
    if let Some(given) = arguments.option(OptionId::Samples) {
        return Err(given
            .error("`samples=` does not fit a swept region")
            .hint("it is sampled as finely as the picture needs"));
    }
    arguments.found_dates = datings;
    let value = value(arguments, &domain, swept(&domain))?;
    let is_flat = domain.is_flat();
    let point =
        move |place| formula.sample(domain.swept(place), Value::point).filter(|it| it.is_finite());
    let at = Arc::new(move |place| nudged(place, &point).unwrap_or(Vec3::NAN));
    Ok(Kind::Swept(Box::new(Swept { at, is_flat, value })))
}

/// A `curve` or a `surface` that has terms.
pub fn plot(arguments: &mut Arguments) -> Result<Kind> {
    if let Some(formula) = arguments.formula.take() {
        return trimmed_surface(formula, arguments);
    }
    let domain = Domain::read(arguments, 3)?;
    let formula = arguments.terms.remove(0).1.expect("the equation comes first");
    let Level { at, draft } = level(formula, &domain, &boxed(&domain))?;
    // The corners are made the outside, so that a closed surface encloses its inside. A solution that
    // lies along a wall is found only if the rest is inside.
    let corners = Bounds { min: Vec3::ZERO, max: Vec3::ONE }.corners().map(&*at);
    let count = |is: fn(f64) -> bool| corners.into_iter().filter(|&it| is(it)).count();
    let is_turned = match count(|it| it == 0.0) {
        0..4 => count(|it| it < 0.0) > count(|it| it > 0.0),
        _ => count(|it| it < 0.0) == 0,
    };
    let equation =
        if is_turned { Level::new(move |place| -at(place)) } else { Level { at, draft } };
    implicit(Some(equation), arguments, &domain)
}

fn implicit(
    equation: Option<Level>,
    arguments: &mut Arguments,
    domain: &Arc<Domain>,
) -> Result<Kind> {
    let mut condition = condition(arguments, domain, &boxed(domain))?;
    domain.walls().into_iter().for_each(|wall| condition.require(wall));
    let samples = arguments.optional(option::Samples)?;
    let most = if domain.is_flat() { FLAT_SAMPLES } else { SOLID_SAMPLES };
    if samples.is_some_and(|it| it > most) {
        return Err(Fault::new(format!("`samples=` is past the limit of {most} for this shape"))
            .hint("it only sets the first search; the shape is as smooth as the picture needs"));
    }
    let from_unit = domain.box_map();
    if !from_unit.inverse().is_finite() || !from_unit.matrix3.determinant().is_normal() {
        return Err(Fault::new("these ranges are too extreme to compute with"));
    }
    arguments.found_dates = domain.datings();
    Ok(Kind::Implicit(Box::new(Implicit {
        from_unit,
        is_flat: domain.is_flat(),
        equation,
        condition,
        value: value(arguments, domain, boxed(domain))?,
        samples,
        lines: arguments.optional(option::Lines)?,
        contours: arguments.optional(option::Contours)?,
        tube: arguments.optional(option::Tube)?,
        heads: arguments.get(option::Heads)?,
        is_filled: false,
        outline: Default::default(),
    })))
}

/// Where one range depends on the other, the surface's variables are shares of them.
fn trimmed_surface(formula: Formula, arguments: &mut Arguments) -> Result<Kind> {
    let domain = Domain::read(arguments, 2)?;
    let (own, is_box) = (domain.clone(), domain.is_box());
    let (ranges, locate): (_, Locate) = match is_box {
        true => (
            [0, 1].map(|side| domain.interval(side)),
            Arc::new(move |at| own.inputs(|side, _| at[side])),
        ),
        false => ([Interval { start: 0.0, end: 1.0 }; 2], swept(&domain)),
    };
    let read = |value: &Value| match value {
        Value::Point(_, datings) => Ok((false, *datings)),
        Value::Number(..) | Value::Cell(..) if !value.is_missing() => Ok((
            true,
            domain.datings().either(Datings([
                Default::default(),
                Default::default(),
                value.dating(),
            ])),
        )),
        _ => Err(value.mismatch("a height or a point")),
    };
    let (is_height, datings) = domain.probe(&formula, read)?.unwrap_or((true, Datings::NONE));
    arguments.found_dates = datings;
    let within = condition(arguments, &domain, &locate)?;
    if let Some(value_at) = value(arguments, &domain, locate.clone())? {
        let at = Arc::new(move |at: Vec2| value_at(at.extend(0.0)));
        arguments.grid_values = Some(Values::Formula { at, ranges: ranges.into() });
    }
    let point = move |at: Vec3| {
        let inputs = locate(at);
        match is_height {
            true => domain
                .ground(inputs)
                .with_z(formula.sample(inputs, Value::number).unwrap_or(f64::NAN)),
            false => formula.sample(inputs, Value::point).unwrap_or(Vec3::NAN),
        }
    };
    let at = Arc::new(move |at: Vec2| match is_box {
        true => point(at.extend(0.0)),
        false => limit_at(at.extend(0.0), &point),
    });
    Ok(Kind::Surface(Box::new(Surface {
        source: SurfaceSource::Function {
            at,
            ranges,
            height_field: is_height && is_box,
            is_graph: is_height,
        },
        within,
        samples: arguments.optional(option::Samples)?,
        lines: arguments.optional(option::Lines)?,
        contours: arguments.optional(option::Contours)?,
    })))
}
