//! A formula as a straight run of arithmetic on plain numbers, which is several times faster than
//! the machine and gives the same bits.
//!
//! `record` makes one where it can. A tape has no faults of its own: if a function refuses its
//! arguments, the machine runs that sample and says why.

use smallvec::SmallVec;

use crate::base::geometry::{Vec3, sin_cos};
use crate::language::functions::{FunctionSpec, hypotenuse};
use crate::language::syntax::Operator;
use crate::language::value::meter::{LiveCount, Meter};
use crate::language::value::{Datings, Unit, Value, operators};

/// How many numbers a tape may have: inputs, constants and results together.
pub const CELLS: usize = 1024;

/// A place among those.
pub type Cell = u16;

type Real = fn(f64) -> f64;

pub struct Cells([f64; CELLS]);

impl Cells {
    pub const EMPTY: Self = Self([0.0; CELLS]);

    /// The remainder spares a check of bounds.
    #[inline]
    fn get(&self, cell: Cell) -> f64 {
        self.0[usize::from(cell) % CELLS]
    }

    #[inline]
    fn set(&mut self, cell: Cell, number: f64) {
        self.0[usize::from(cell) % CELLS] = number;
    }
}

/// A value whose kind is the same in every sample.
#[derive(Clone)]
pub enum Operand {
    Constant(Value),
    Number(Cell, Unit),
    Point([Cell; 3], Datings),
}

impl Operand {
    #[inline]
    pub fn read(&self, cells: &Cells) -> Value {
        match *self {
            Self::Constant(ref value) => value.clone(),
            Self::Number(cell, unit) => Value::Number(cells.get(cell), unit),
            Self::Point([x, y, z], datings) => {
                Value::Point(Vec3::new(cells.get(x), cells.get(y), cells.get(z)), datings)
            }
        }
    }

    /// `None` if the value is of another kind.
    fn write(&self, value: &Value, cells: &mut Cells) -> Option<()> {
        match (self, value) {
            (Self::Number(cell, wanted), Value::Number(number, unit)) if wanted == unit => {
                cells.set(*cell, *number);
            }
            (Self::Point(own, wanted), Value::Point(point, datings)) if wanted == datings => {
                (0..3).for_each(|axis| cells.set(own[axis], point[axis]));
            }
            _ => return None,
        }
        Some(())
    }
}

/// The commonest operators have steps of their own, which spares a second choice.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Add(Cell, Cell),
    Subtract(Cell, Cell),
    Multiply(Cell, Cell),
    Arithmetic(Operator, Cell, Cell),
    Negate(Cell),
    /// Of an angle. The cosine goes in the cell after the sine's.
    SineAndCosine(Cell),
    Hypotenuse(Cell, Cell),
    /// These two give a place in the tape's list of them.
    Function(u16, Cell),
    Call(u16),
}

/// A built-in function that is given values, as the machine would give them.
pub struct Call {
    pub builtin: &'static FunctionSpec,
    pub arguments: Vec<Operand>,
    pub result: Operand,
}

pub struct Tape {
    /// Those of the inputs, which take the first cells.
    pub units: SmallVec<[Unit; 4]>,
    pub constants: Vec<(Cell, f64)>,
    /// Each with the cell for its result.
    pub steps: Vec<(Step, Cell)>,
    pub functions: Vec<(&'static str, Real)>,
    pub calls: Vec<Call>,
    pub result: Operand,
    /// The steps that the machine would count.
    pub cost: u64,
}

impl Tape {
    /// Leaves the result in the cells. A value that is returned is written piece by piece and then
    /// copied whole, which stalls the processor for as long as a short tape runs.
    #[inline]
    pub fn play(&self, inputs: &[(f64, Unit)], cells: &mut Cells, live: &LiveCount) -> Option<()> {
        for ((cell, &(number, unit)), &wanted) in (0..).zip(inputs).zip(self.units.as_slice()) {
            if unit != wanted {
                return None;
            }
            cells.set(cell, number);
        }
        self.constants.iter().for_each(|&(cell, number)| cells.set(cell, number));
        for &(step, result) in &self.steps {
            let number = match step {
                Step::Add(a, b) => cells.get(a) + cells.get(b),
                Step::Subtract(a, b) => cells.get(a) - cells.get(b),
                Step::Multiply(a, b) => cells.get(a) * cells.get(b),
                Step::Arithmetic(operator, a, b) => {
                    operators::arithmetic(operator, cells.get(a), cells.get(b))?
                }
                Step::Negate(a) => -cells.get(a),
                Step::SineAndCosine(angle) => {
                    let (sine, cosine) = sin_cos(cells.get(angle));
                    cells.set(result.wrapping_add(1), cosine);
                    sine
                }
                Step::Hypotenuse(a, b) => hypotenuse(cells.get(a), cells.get(b)),
                Step::Function(nth, a) => self.functions[usize::from(nth)].1(cells.get(a)),
                Step::Call(nth) => {
                    self.calls[usize::from(nth)].run(cells, live)?;
                    continue;
                }
            };
            cells.set(result, number);
        }
        Some(())
    }
}

impl Call {
    #[inline(never)]
    fn run(&self, cells: &mut Cells, live: &LiveCount) -> Option<()> {
        let apply = |arguments: &[Value]| self.builtin.apply(arguments, &mut Meter::new(0, live));
        let result = match &self.arguments[..] {
            [a] => apply(&[a.read(cells)]),
            [a, b] => apply(&[a.read(cells), b.read(cells)]),
            [a, b, c] => apply(&[a.read(cells), b.read(cells), c.read(cells)]),
            more => apply(&Vec::from_iter(more.iter().map(|it| it.read(cells)))),
        };
        self.result.write(result.as_ref().ok()?, cells)
    }
}
