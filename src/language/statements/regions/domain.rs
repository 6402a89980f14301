//! The ranges of up to three variables, each of which may depend on those before it.

use std::sync::Arc;

use super::super::plots::first_value;
use super::super::{ArgumentKind, Arguments, Term};
use crate::base::Fault;
use crate::base::geometry::{Affine, Vec3};
use crate::language::Result;
use crate::language::machine::Formula;
use crate::language::value::{AXES, Datings, Unit, Value};
use crate::scene::{Interval, Level};

/// The variables' values, in the order written.
pub type Inputs = [(f64, Unit); 3];

/// How many steps each way find the extremes of a range's ends, and the share of its length that is
/// added for what falls between them.
const STEPS: u32 = 24;
const MARGIN: f64 = 0.02;
/// Where a formula is tried, off the round values where formulas tend to have poles.
const PROBES: [[f64; 3]; 4] =
    [[0.47, 0.54, 0.43], [0.09, 0.12, 0.91], [0.93, 0.88, 0.14], [0.86, 0.07, 0.57]];
/// How far inward to step from where rounding has left a formula no value, as under a square root.
const NUDGES: [f64; 4] = [0.0, 4e-16, 1e-14, 1e-9];
/// Toward a limit, each step is under this share of the last. A cube root's is, and no logarithm's.
const SETTLING: f64 = 0.2;

struct Variable {
    name: Box<str>,
    /// Holds all of its values.
    interval: Interval,
    unit: Unit,
    /// The formulas of its range's ends, if they depend on other variables.
    ends: Option<[Formula; 2]>,
    /// Whether each of those does vary.
    varies: [bool; 2],
    /// The axis of the unit cube that it runs along, and that of the shape.
    side: usize,
    axis: usize,
}

pub struct Domain(Vec<Variable>);

impl Domain {
    /// `named` is how many of x, y and z claim the axis of their name.
    pub fn read(arguments: &mut Arguments, named: usize) -> Result<Arc<Self>> {
        let mut domain = Self(Vec::new());
        let mut formulas = arguments
            .terms
            .extract_if(.., |it| it.0 == Term::RangeEnd)
            .filter_map(|it| it.1)
            .collect::<Vec<_>>()
            .into_iter();
        for name in arguments.all(ArgumentKind::Name) {
            let range = arguments.all(ArgumentKind::Variable).find(|it| it.mark + 1 == name.mark);
            let (side, name) = (domain.0.len(), (name.string()?.into(), name));
            let (interval, unit, ends, varies) = match range {
                Some(range) => (range.interval()?, range.unbroken_range()?.unit, None, [false; 2]),
                None => {
                    let ends = [(); 2].map(|()| formulas.next().expect("a range has two ends"));
                    let (interval, unit, varies) =
                        domain.reach(&ends).map_err(|it| it.at(name.1.span))?;
                    (interval, unit, Some(ends), varies)
                }
            };
            domain.0.push(Variable {
                name: name.0,
                interval,
                unit,
                ends,
                varies,
                side,
                axis: side,
            });
        }
        let claims: Vec<_> = domain
            .0
            .iter()
            .map(|it| AXES[..named].iter().position(|&axis| axis == &*it.name))
            .collect();
        let mut free = (0..3).filter(|&axis| !claims.contains(&Some(axis)));
        let axes: Vec<_> =
            claims.iter().filter_map(|claim| claim.or_else(|| free.next())).collect();
        for (variable, &axis) in domain.0.iter_mut().zip(&axes) {
            (variable.axis, variable.side) = (axis, axes.iter().filter(|&&it| it < axis).count());
        }
        Ok(Arc::new(domain))
    }

    /// The range that holds all those between these ends, their unit, and whether each varies.
    fn reach(&self, ends: &[Formula; 2]) -> Result<(Interval, Unit, [bool; 2])> {
        let [start, end] = ends.each_ref().map(|end| self.probe(end, Value::quantity));
        let unit = [start?, end?].into_iter().flatten().map(|it| it.1).max().unwrap_or(Unit::Bare);
        let rows = if self.0.len() > 1 { STEPS } else { 0 };
        let places =
            (0..=rows).flat_map(|v| (0..=STEPS).map(move |u| Vec3::new(u.into(), v.into(), 0.0)));
        let found = places.filter_map(|it| between(ends, self.swept(it / f64::from(STEPS))));
        let found: Vec<_> = found.filter(|it| it.start <= it.end).collect();
        let whole = found.iter().copied().reduce(Interval::union);
        let Some(Interval { start, end }) =
            whole.filter(|it| it.start < it.end && (it.end - it.start).is_finite())
        else {
            return Err(Fault::new("this range is empty for every value of those before it")
                .hint("its end must be above its start"));
        };
        let varies =
            [found.iter().any(|it| it.start != start), found.iter().any(|it| it.end != end)];
        let [below, above] = varies.map(|it| if it { MARGIN * (end - start) } else { 0.0 });
        Ok((Interval { start: start - below, end: end + above }, unit, varies))
    }

    pub fn is_flat(&self) -> bool {
        self.0.len() == 2
    }

    pub fn is_box(&self) -> bool {
        self.0.iter().all(|it| it.ends.is_none())
    }

    /// Those of the box round it, along the unit cube's axes.
    pub fn interval(&self, side: usize) -> Interval {
        self.0
            .iter()
            .find(|it| it.side == side)
            .map_or(Interval { start: 0.0, end: 1.0 }, |it| it.interval)
    }

    pub fn datings(&self) -> Datings {
        let mut datings = Datings::NONE;
        self.0.iter().for_each(|it| datings.0[it.axis] = it.unit.dating());
        datings
    }

    /// From the unit cube to the box round it.
    pub fn box_map(&self) -> Affine {
        let (mut columns, mut origin) = ([Vec3::ZERO; 3], Vec3::ZERO);
        for Variable { interval, side, axis, .. } in &self.0 {
            (columns[*side][*axis], origin[*axis]) =
                (interval.end - interval.start, interval.start);
        }
        if self.is_flat() {
            let normal = Vec3::AXES[self.0[0].axis].cross(Vec3::AXES[self.0[1].axis]).abs();
            columns[2] = normal * columns[0].max_element();
        }
        Affine::from_cols(columns[0], columns[1], columns[2], origin)
    }

    /// The variables, from their values along the unit cube's axes.
    #[inline]
    pub fn inputs(&self, value: impl Fn(usize, Interval) -> f64) -> Inputs {
        let mut inputs = [(0.0, Unit::Bare); 3];
        for (input, variable) in inputs.iter_mut().zip(&self.0) {
            *input = (value(variable.side, variable.interval), variable.unit);
        }
        inputs
    }

    /// At a place in the box round it.
    pub fn boxed(&self, place: Vec3) -> Inputs {
        self.inputs(|side, interval| interval.at(place[side]))
    }

    /// With each variable a share of the way along its own range there. Not numbers if it has none.
    pub fn swept(&self, place: Vec3) -> Inputs {
        let attempt = |place: Vec3| {
            let mut inputs = self.boxed(place);
            for (nth, variable) in self.0.iter().enumerate() {
                if let Some(ends) = &variable.ends {
                    let Interval { start, end } = between(ends, inputs)?;
                    inputs[nth].0 =
                        Interval { start, end: end.max(start) }.at(place[variable.side]);
                }
            }
            Some(inputs)
        };
        nudged(place, attempt).unwrap_or([(f64::NAN, Unit::Bare); 3])
    }

    /// The value along the unit cube's first two axes.
    pub fn ground(&self, inputs: Inputs) -> Vec3 {
        let mut ground = Vec3::ZERO;
        self.0.iter().zip(inputs).for_each(|(variable, input)| ground[variable.side] = input.0);
        ground
    }

    /// The levels that cut it from the box round it.
    pub fn walls(self: &Arc<Self>) -> Vec<Level> {
        let ends = (0..self.0.len()).flat_map(|nth| [(nth, 0), (nth, 1)]);
        let level = |(nth, end): (usize, usize)| {
            let domain = self.clone();
            Level::new(move |place| {
                let (inputs, ends) = (domain.boxed(place), domain.0[nth].ends.as_ref());
                let limit = ends.and_then(|ends| ends[end].sample(inputs, Value::number));
                limit.map_or(f64::NAN, |limit| (inputs[nth].0 - limit) * [-1.0, 1.0][end])
            })
        };
        ends.filter(|&(nth, end)| self.0[nth].varies[end]).map(level).collect()
    }

    /// Tries a formula at a few places until it has a value, so that most mistakes in it are found
    /// along with the rest of the scene's.
    pub fn probe<T>(
        &self,
        formula: &Formula,
        convert: impl Fn(&Value) -> Result<T>,
    ) -> Result<Option<T>> {
        let result = |place: [f64; 3]| formula.evaluate(self.swept(place.into()), &convert);
        first_value(PROBES.into_iter().map(result))
    }
}

fn between(ends: &[Formula; 2], inputs: Inputs) -> Option<Interval> {
    let [start, end] =
        ends.each_ref().map(|it| it.sample(inputs, Value::number).filter(|it| it.is_finite()));
    Some(Interval { start: start?, end: end? })
}

/// What is found at a place of the unit cube, or else just inward of it.
pub fn nudged<T>(place: Vec3, find: impl Fn(Vec3) -> Option<T>) -> Option<T> {
    NUDGES.into_iter().find_map(|nudge| find(place + (0.5 - place) * nudge))
}

/// The point at a place, or else the one that those inward of it close in on. A pole has none.
pub fn limit_at(place: Vec3, point: impl Fn(Vec3) -> Vec3) -> Vec3 {
    let own = point(place);
    if own.is_finite() {
        return own;
    }
    let settles = |nearest: &Vec3| {
        let [near, far] = [1e-9, 1e-6].map(|nudge| point(place + (0.5 - place) * nudge));
        nearest.distance(near) <= SETTLING * near.distance(far)
    };
    let nearest = nudged(place, |at| Some(point(at)).filter(|it| it.is_finite()));
    nearest.filter(settles).unwrap_or(Vec3::NAN)
}
