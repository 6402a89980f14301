//! Makes a tape of a formula that has no loop, and no choice that depends on its variables.
//!
//! The ops are followed once. What does not depend on the variables is worked out. The rest is tried
//! on stand-ins by the machine's own operators, which gives each result's kind and unit.

use rustc_hash::FxHashMap;

use super::program::{Op, Program, Request, Slot};
use super::tape::{CELLS, Call, Cell, Operand, Step, Tape};
use crate::base::geometry::Vec3;
use crate::base::limits::NESTING;
use crate::language::Result;
use crate::language::functions::FunctionSpec;
use crate::language::syntax::Operator;
use crate::language::value::meter::{LiveCount, Meter};
use crate::language::value::{Unit, Value, operators, point};

/// A formula that takes more steps than this would not fit in a tape's cells.
const MOST_STEPS: u64 = 4 * CELLS as u64;
/// Not zero, which goes with any unit. So what is allowed of this is allowed of every number.
const STAND_IN: f64 = 1.0;

struct Recorder<'a> {
    tape: Tape,
    cells: usize,
    stack: Vec<Operand>,
    meter: Meter<'a>,
}

/// `units` are those of the function's parameters.
pub fn record(
    program: &Program,
    function: u32,
    captured: &[(Slot, Value)],
    units: impl Iterator<Item = Unit>,
    live: &LiveCount,
) -> Option<Tape> {
    let function = &program.functions[function as usize];
    let (constants, steps, functions, calls) = Default::default();
    let (units, result) = (units.collect(), Operand::Constant(Value::Unset));
    let tape = Tape { units, constants, steps, functions, calls, result, cost: 0 };
    let inputs = (0..).zip(&tape.units).map(|(cell, &unit)| Operand::Number(cell, unit));
    let mut slots: FxHashMap<_, _> = function.slots.clone().zip(inputs).collect();
    let meter = Meter::new(MOST_STEPS, live);
    let mut recorder = Recorder { cells: tape.units.len(), tape, stack: Vec::new(), meter };
    let (mut next, mut returns) = (function.entry, Vec::new());
    loop {
        let op = program.ops[next as usize];
        next += 1;
        recorder.meter.spend(1).ok()?;
        match op {
            Op::Load(slot) | Op::Anchor(slot) => {
                let outside = || {
                    let found = captured.binary_search_by_key(&slot, |entry| entry.0).ok()?;
                    Some(Operand::Constant(captured[found].1.clone()))
                };
                recorder.stack.push(slots.get(&slot).cloned().or_else(outside)?);
            }
            Op::Store(slot) => _ = slots.insert(slot, recorder.stack.pop()?),
            Op::Call(callee) => {
                let callee =
                    Some(&program.functions[callee as usize]).filter(|it| !it.recursive)?;
                for slot in callee.slots.clone().take(callee.parameters.len()).rev() {
                    match recorder.stack.pop()? {
                        Operand::Constant(Value::Unset) => slots.remove(&slot),
                        given => slots.insert(slot, given),
                    };
                }
                returns.push(std::mem::replace(&mut next, callee.entry));
                if returns.len() >= NESTING {
                    return None;
                }
            }
            Op::Return => next = returns.pop()?,
            Op::Jump(address) => next = address,
            Op::JumpIfGiven(slot, address) if slots.contains_key(&slot) => next = address,
            Op::JumpIfGiven(..) => {}
            Op::JumpUnless(address) => {
                let Operand::Constant(Value::Bool(holds)) = recorder.stack.pop()? else {
                    return None;
                };
                next = if holds { next } else { address };
            }
            Op::Request(Request::Finish) => return recorder.finish(),
            _ => {
                let result = recorder.compute(op, program)?;
                recorder.stack.push(result);
            }
        }
    }
}

impl Recorder<'_> {
    fn finish(mut self) -> Option<Tape> {
        let (result, cost) = (self.stack.pop()?, MOST_STEPS - self.meter.steps_left);
        // A list that was kept would count as alive for as long as the formula is.
        let is_plain = matches!(stand_in(&result), Value::Number(..) | Value::Point(..));
        (is_plain && self.cells <= CELLS).then_some(Tape { result, cost, ..self.tape })
    }

    /// An op that takes values from the stack and gives one.
    fn compute(&mut self, op: Op, program: &Program) -> Option<Operand> {
        let count = match op {
            Op::Number(number) => return Some(Operand::Constant(number.into())),
            Op::Constant(nth) => {
                return Some(Operand::Constant(program.constants[nth as usize].clone()));
            }
            Op::Negate | Op::Field(_) => 1,
            Op::Binary(_) | Op::Index => 2,
            Op::Point(count) | Op::Apply(count, _) => count as usize,
            _ => return None,
        };
        let operands = self.stack.split_off(self.stack.len() - count);
        let values: Vec<_> = operands.iter().map(stand_in).collect();
        if operands.iter().all(|it| matches!(it, Operand::Constant(_))) {
            return perform(op, &values, program, &mut self.meter).ok().map(Operand::Constant);
        }
        // What costs more than its one step may cost another amount in the next sample.
        let free = &mut Meter::new(0, self.meter.live);
        let like = perform(op, &values, program, free).ok()?;
        match (op, &operands[..], like) {
            (Op::Apply(_, builtin), _, like) => self.apply(builtin, operands, &like),
            (Op::Binary(operator), [left, right], like) => self.each_axis(&like, |this, axis| {
                let is_square = matches!(right, Operand::Constant(Value::Number(2.0, _)));
                let a = this.cell(left, axis)?;
                if operator == Operator::Power && is_square {
                    return Some(this.step(Step::Multiply(a, a)));
                }
                let b = this.cell(right, axis)?;
                Some(this.step(match operator {
                    Operator::Add => Step::Add(a, b),
                    Operator::Subtract => Step::Subtract(a, b),
                    Operator::Multiply => Step::Multiply(a, b),
                    _ => Step::Arithmetic(operator, a, b),
                }))
            }),
            (Op::Negate, [only], like) => self.each_axis(&like, |this, axis| {
                let cell = this.cell(only, axis)?;
                let step = match only {
                    Operand::Point(..) => Step::Subtract(this.constant(0.0), cell),
                    _ => Step::Negate(cell),
                };
                Some(this.step(step))
            }),
            (Op::Point(_), coordinates, like @ Value::Point(..)) => {
                self.each_axis(&like, |this, axis| match coordinates.get(axis) {
                    Some(coordinate) => this.cell(coordinate, 0),
                    None => Some(this.constant(0.0)),
                })
            }
            (
                _,
                [Operand::Point(cells, _)] | [Operand::Point(cells, _), Operand::Constant(_)],
                like,
            ) => {
                // The stand-in's coordinates tell which was picked.
                let (picked, unit) = like.quantity().ok()?;
                Some(Operand::Number(cells[(picked - STAND_IN) as usize], unit))
            }
            _ => None,
        }
    }

    fn apply(
        &mut self,
        builtin: &'static FunctionSpec,
        arguments: Vec<Operand>,
        like: &Value,
    ) -> Option<Operand> {
        if let (Some(function), &[Operand::Number(cell, Unit::Bare)]) =
            (builtin.on_bare_number(), &arguments[..])
        {
            let functions = &mut self.tape.functions;
            let nth = functions.iter().take_while(|it| it.0 != builtin.name).count();
            functions.extend((nth == functions.len()).then_some((builtin.name, function)));
            return Some(Operand::Number(self.step(Step::Function(nth as u16, cell)), Unit::Bare));
        }
        if let Some(result) = self.unfold(builtin.name, &arguments, like) {
            return Some(result);
        }
        let is_same = |call: &&Call| {
            let same = |(a, b): (&Operand, &Operand)| match (a, b) {
                (Operand::Number(a, of_a), Operand::Number(b, of_b)) => (a, of_a) == (b, of_b),
                _ => false,
            };
            std::ptr::eq(call.builtin, builtin)
                && call.arguments.len() == arguments.len()
                && call.arguments.iter().zip(&arguments).all(same)
        };
        if let Some(known) = self.tape.calls.iter().find(is_same) {
            return Some(known.result.clone());
        }
        let result = self.each_axis(like, |this, _| Some(this.new_cell()))?;
        self.tape.steps.push((Step::Call(self.tape.calls.len() as u16), 0));
        self.tape.calls.push(Call { builtin, arguments, result: result.clone() });
        Some(result)
    }

    /// The functions that surfaces use most are written out as steps, which share their sines.
    fn unfold(&mut self, name: &str, arguments: &[Operand], like: &Value) -> Option<Operand> {
        let number = |cell| Some(Operand::Number(cell, Unit::Bare));
        match (name, arguments) {
            ("sin", &[Operand::Number(angle, Unit::Pi | Unit::Angle)]) => number(self.sine(angle)),
            ("cos", &[Operand::Number(angle, Unit::Pi | Unit::Angle)]) => {
                number(self.sine(angle).wrapping_add(1))
            }
            ("hypot", &[Operand::Number(a, Unit::Bare), Operand::Number(b, Unit::Bare)]) => {
                number(self.step(Step::Hypotenuse(a, b)))
            }
            ("polar", &[ref radius, Operand::Number(angle, Unit::Pi | Unit::Angle)]) => {
                let (radius, sine) = (self.cell(radius, 0)?, self.sine(angle));
                let way = [sine.wrapping_add(1), sine, self.constant(0.0)];
                self.each_axis(like, |this, axis| {
                    Some(this.step(Step::Multiply(way[axis], radius)))
                })
            }
            _ => None,
        }
    }

    /// The cell of an angle's sine. The next one has its cosine.
    fn sine(&mut self, angle: Cell) -> Cell {
        let (known, sine) = (self.cells, self.step(Step::SineAndCosine(angle)));
        self.cells += self.cells - known;
        sine
    }

    /// A number or a point of the same kind as `like`, with the cell that `make` gives each axis.
    fn each_axis(
        &mut self,
        like: &Value,
        mut make: impl FnMut(&mut Self, usize) -> Option<Cell>,
    ) -> Option<Operand> {
        match *like {
            Value::Number(_, unit) => Some(Operand::Number(make(self, 0)?, unit)),
            Value::Point(_, datings) => {
                Some(Operand::Point([make(self, 0)?, make(self, 1)?, make(self, 2)?], datings))
            }
            _ => None,
        }
    }

    /// A number is the same along every axis.
    fn cell(&mut self, operand: &Operand, axis: usize) -> Option<Cell> {
        match *operand {
            Operand::Number(cell, _) => Some(cell),
            Operand::Point(cells, _) => Some(cells[axis]),
            Operand::Constant(Value::Number(number, _)) => Some(self.constant(number)),
            Operand::Constant(Value::Point(point, _)) => Some(self.constant(point[axis])),
            Operand::Constant(_) => None,
        }
    }

    fn constant(&mut self, number: f64) -> Cell {
        let known = self.tape.constants.iter().find(|it| it.1.to_bits() == number.to_bits());
        known.map(|it| it.0).unwrap_or_else(|| {
            let cell = self.new_cell();
            self.tape.constants.push((cell, number));
            cell
        })
    }

    /// One that has been taken already is not taken again.
    fn step(&mut self, step: Step) -> Cell {
        let known = self.tape.steps.iter().find(|it| it.0 == step);
        known.map(|it| it.1).unwrap_or_else(|| {
            let cell = self.new_cell();
            self.tape.steps.push((step, cell));
            cell
        })
    }

    fn new_cell(&mut self) -> Cell {
        self.cells += 1;
        (self.cells - 1) as Cell
    }
}

fn stand_in(operand: &Operand) -> Value {
    match *operand {
        Operand::Constant(ref value) => value.clone(),
        Operand::Number(_, unit) => Value::Number(STAND_IN, unit),
        Operand::Point(_, datings) => Value::Point(Vec3::new(0.0, 1.0, 2.0) + STAND_IN, datings),
    }
}

fn perform(op: Op, values: &[Value], program: &Program, meter: &mut Meter) -> Result<Value> {
    match op {
        Op::Binary(operator) => operators::binary(operator, &values[0], &values[1], meter),
        Op::Apply(_, builtin) => builtin.apply(values, meter),
        Op::Negate => operators::negate(&values[0]),
        Op::Index => operators::index(&values[0], &values[1], meter),
        Op::Field(name) => {
            operators::field(&values[0], program.constants[name as usize].string()?, meter)
        }
        _ => point(values, meter),
    }
}
