//! Executes a program's ops until one needs the outside world. The machine has stacks of its own,
//! so no scene can overflow the real one.

mod formula;
pub mod program;
mod record;
mod tape;

use std::mem::take;
use std::sync::Arc;

use crate::base::limits::NESTING;
use crate::base::wording::MOST_LISTED;
use crate::base::{Effect, Fault, Span};
use crate::language::Result;
use crate::language::functions::FunctionSpec;
use crate::language::syntax::Operator;
use crate::language::value::meter::{ALLOCATION, Meter};
use crate::language::value::{List, Range, Unit, Value, operators, point};
use program::{Address, Op, Program, Request, Slot};

pub use formula::{Formula, SampleMonitor};

/// Everything that a machine allocates, so that it can be used again.
#[derive(Default)]
pub struct Registers {
    pub stack: Vec<Value>,
    pub slots: Vec<Value>,
    calls: Vec<Call>,
    /// The slots of recursive functions' outer calls.
    saved_slots: Vec<Value>,
    loops: Vec<Loop>,
    lists: Vec<List>,
}

struct Call {
    function: u32,
    resume: Address,
}

struct Loop {
    variable: Slot,
    over: Value,
    next: usize,
    count: usize,
}

/// Where to go on if the current statement fails.
#[derive(Clone, Copy, Default)]
struct Checkpoint {
    address: Address,
    calls: usize,
    loops: usize,
}

pub struct Machine<'a> {
    program: &'a Program,
    pub registers: &'a mut Registers,
    pub meter: Meter<'a>,
    /// In a sample, the values of the names outside it, by slot. There numbers need not be finite.
    captured: Option<&'a [(Slot, Value)]>,
    next: Address,
    checkpoint: Checkpoint,
}

impl<'a> Machine<'a> {
    #[inline]
    pub fn new(
        program: &'a Program,
        registers: &'a mut Registers,
        meter: Meter<'a>,
        captured: Option<&'a [(Slot, Value)]>,
        start: Address,
    ) -> Self {
        if registers.slots.len() < program.slot_count as usize {
            registers.slots.resize(program.slot_count as usize, Value::Unset);
        }
        Self { program, registers, meter, captured, next: start, checkpoint: Checkpoint::default() }
    }

    /// The source of the op that ran last.
    pub fn span(&self) -> Span {
        self.program.spans[self.next as usize - 1]
    }

    /// Gives a fault the last op's place, and the calls that led there.
    pub fn blame(&self, fault: Fault) -> Fault {
        let mut fault = fault.at(self.span());
        let calls = self.registers.calls.iter().rev();
        fault.trace.extend(calls.map(|call| self.program.spans[call.resume as usize - 1]));
        fault
    }

    /// Abandons the current statement.
    pub fn recover(&mut self) {
        while self.registers.calls.len() > self.checkpoint.calls {
            self.leave_function();
        }
        for abandoned in self.registers.loops.drain(self.checkpoint.loops..) {
            self.registers.slots[abandoned.variable as usize] = Value::Unset;
        }
        self.registers.lists.clear();
        self.registers.stack.clear();
        self.next = self.checkpoint.address;
    }

    #[inline]
    pub fn pop(&mut self) -> Value {
        self.registers.stack.pop().unwrap_or_default()
    }

    #[inline]
    fn push(&mut self, value: Value) {
        self.registers.stack.push(value);
    }

    /// Writes the number in place. Building a value and then moving it would stall the processor,
    /// which is most of the cost of a cheap op.
    #[inline]
    fn push_number(&mut self, number: f64, unit: Unit) {
        let stack = &mut self.registers.stack;
        stack.resize_with(stack.len() + 1, || Value::Number(number, unit));
    }

    /// Starts a function whose arguments are on top of the stack.
    pub fn call(&mut self, index: u32) -> Result<()> {
        let function = &self.program.functions[index as usize];
        let Registers { stack, slots, calls, saved_slots, .. } = &mut *self.registers;
        if calls.len() >= NESTING {
            return Err(Fault::too_deep("this call is"));
        }
        let own = &mut slots[function.slots.start as usize..function.slots.end as usize];
        if function.recursive {
            self.meter.spend(own.len() as u64)?;
            saved_slots.extend(own.iter_mut().map(take));
        }
        for slot in own[..function.parameters.len()].iter_mut().rev() {
            *slot = stack.pop().unwrap_or_default();
        }
        calls.push(Call { function: index, resume: self.next });
        self.next = function.entry;
        Ok(())
    }

    fn leave_function(&mut self) {
        let Registers { slots, calls, saved_slots, .. } = &mut *self.registers;
        let Some(call) = calls.pop() else { return };
        let function = &self.program.functions[call.function as usize];
        let own = &mut slots[function.slots.start as usize..function.slots.end as usize];
        if function.recursive {
            own.iter_mut().rev().for_each(|slot| *slot = saved_slots.pop().unwrap_or_default());
        } else {
            own[..function.parameters.len()].iter_mut().for_each(|slot| *slot = Value::Unset);
        }
        self.next = call.resume;
    }

    pub fn run(&mut self) -> Result<Request> {
        loop {
            let op = self.program.ops[self.next as usize];
            self.next += 1;
            self.meter.spend(1)?;
            match op {
                Op::Number(number) => self.push_number(number, Unit::Bare),
                Op::Constant(index) => self.push(self.program.constants[index as usize].clone()),
                Op::Load(slot) => self.load(slot)?,
                Op::Store(slot) => self.registers.slots[slot as usize] = self.pop(),
                Op::Forget(slot) => self.registers.slots[slot as usize] = Value::Unset,
                Op::Binary(operator) => self.binary(operator)?,
                Op::Apply(count, builtin) => self.apply(count, builtin)?,
                Op::Point(count) => self.reduce(count, "", point)?,
                Op::Negate => self.reduce(1, "", |values, _| operators::negate(&values[0]))?,
                Op::Call(function) => self.call(function)?,
                Op::Return => self.leave_function(),
                Op::Jump(address) => self.next = address,
                Op::JumpUnless(address) => {
                    if !self.pop().boolean()? {
                        self.next = address;
                    }
                }
                Op::Filter(address) => {
                    let passes = self.pop();
                    if passes.is_missing() || !passes.boolean()? {
                        self.next = address;
                    }
                }
                Op::Next(exit) => self.next_item(exit),
                Op::Begin(address) => {
                    let (calls, loops) = (self.registers.calls.len(), self.registers.loops.len());
                    self.checkpoint = Checkpoint { address, calls, loops };
                }
                Op::Anchor(slot) if self.captured.is_none() => {
                    return Ok(Request::ReadAnchor(slot));
                }
                Op::Request(request) => return Ok(request),
                _ => self.run_rare(op)?,
            }
        }
    }

    /// Kept out of [`Self::run`] so that its loop stays small.
    #[inline(never)]
    fn run_rare(&mut self, op: Op) -> Result<()> {
        match op {
            Op::List(count) => {
                self.reduce(count, "", |values, meter| List::of(values.iter().cloned(), meter))?
            }
            Op::Duplicate => self.push(self.registers.stack.last().cloned().unwrap_or_default()),
            Op::JumpIfGiven(parameter, address) => {
                if !matches!(self.registers.slots[parameter as usize], Value::Unset) {
                    self.next = address;
                }
            }
            Op::Anchor(slot) => self.load(slot)?,
            Op::Range(count) => self.reduce(count, "", |values, meter| {
                meter.spend(ALLOCATION)?;
                Ok(Value::Range(Arc::new(Range::new(values)?)))
            })?,
            Op::Not => self.reduce(1, "", |values, _| Ok(Value::Bool(!values[0].boolean()?)))?,
            Op::ExpectBoolean => self.reduce(1, "", |v, _| v[0].boolean().map(Value::Bool))?,
            Op::Index => self.reduce(2, "", |v, meter| operators::index(&v[0], &v[1], meter))?,
            Op::Field(name) => {
                let name = self.program.constants[name as usize].string()?;
                self.reduce(1, "", |values, meter| operators::field(&values[0], name, meter))?;
            }
            Op::ShortCircuit(decisive, address) => {
                let left = self.pop();
                if left.is_missing() || left.boolean()? == decisive {
                    self.push(left.as_missing().unwrap_or(left));
                    self.next = address;
                }
            }
            Op::Iterate(variable, appends) => {
                let over = self.pop();
                let count = over.item_count()?;
                self.meter.check_elements(if appends { count } else { 0 })?;
                self.meter.check_steps((count as u64).saturating_mul(2))?;
                self.registers.loops.push(Loop { variable, over, next: 0, count });
            }
            Op::StartList => self.registers.lists.push(List::empty(&mut self.meter)?),
            Op::Append => {
                let item = self.pop();
                if let Some(list) = self.registers.lists.last_mut() {
                    list.extend(std::iter::once(item), &mut self.meter)?;
                }
            }
            Op::FinishList => {
                let list = self.registers.lists.pop();
                self.push(list.map(Value::from).unwrap_or_default());
            }
            _ => return Err(Fault::silent()),
        }
        Ok(())
    }

    #[inline]
    fn load(&mut self, slot: Slot) -> Result<()> {
        let value = match self.registers.slots[slot as usize] {
            Value::Number(number, unit) => {
                self.push_number(number, unit);
                return Ok(());
            }
            Value::Unset => {
                let captured = self.captured.unwrap_or_default();
                let found = captured.binary_search_by_key(&slot, |entry| entry.0);
                captured[found.map_err(|_| Fault::silent())?].1.clone()
            }
            ref other => other.clone(),
        };
        self.push(value);
        Ok(())
    }

    fn next_item(&mut self, exit: Address) {
        let Registers { slots, loops, .. } = &mut *self.registers;
        let Some(current) = loops.last_mut() else { return };
        let variable = &mut slots[current.variable as usize];
        if current.next < current.count {
            *variable = current.over.item(current.next);
            current.next += 1;
        } else {
            *variable = Value::Unset;
            loops.pop();
            self.next = exit;
        }
    }

    #[inline]
    fn apply(&mut self, count: u32, builtin: &FunctionSpec) -> Result<()> {
        if let Some(function) = builtin.on_bare_number()
            && let Some(Value::Number(top, Unit::Bare)) = self.registers.stack.last_mut()
            && let number = function(*top)
            && number.is_finite()
        {
            *top = number;
            return Ok(());
        }
        self.reduce(count, builtin.name, |values, meter| builtin.apply(values, meter))
    }

    #[inline]
    fn binary(&mut self, operator: Operator) -> Result<()> {
        let stack = &mut self.registers.stack;
        if let [.., Value::Number(left, Unit::Bare), Value::Number(right, Unit::Bare)] =
            &mut stack[..]
            && let Some(number) = operators::arithmetic(operator, *left, *right)
            && number.is_finite()
        {
            *left = number;
            stack.pop();
            return Ok(());
        }
        self.general_binary(operator)
    }

    #[inline(never)]
    fn general_binary(&mut self, operator: Operator) -> Result<()> {
        let name =
            if matches!(operator, Operator::Divide | Operator::Remainder) { "/" } else { "" };
        self.reduce(2, name, |v, meter| operators::binary(operator, &v[0], &v[1], meter))
    }

    /// Replaces the top `count` values with what the function called `name` makes of them.
    #[inline]
    fn reduce(
        &mut self,
        count: u32,
        name: &str,
        function: impl FnOnce(&[Value], &mut Meter) -> Result<Value>,
    ) -> Result<()> {
        let stack = &mut self.registers.stack;
        let first = stack.len() - count as usize;
        let value = match function(&stack[first..], &mut self.meter) {
            Ok(Value::Number(number, unit)) if number.is_finite() => {
                stack.truncate(first);
                self.push_number(number, unit);
                return Ok(());
            }
            Ok(value) => value,
            Err(fault) => missing_result(fault, &stack[first..])?,
        };
        if self.captured.is_none() && !value.is_finite() {
            return Err(not_finite(name, &stack[first..]));
        }
        stack.truncate(first);
        stack.push(value);
        Ok(())
    }
}

/// What is computed from a missing value is missing too.
#[cold]
fn missing_result(fault: Fault, operands: &[Value]) -> Result<Value> {
    let missing = operands.iter().find_map(Value::as_missing);
    missing.filter(|_| fault.effect == Effect::Missing).ok_or(fault)
}

#[cold]
fn not_finite(name: &str, operands: &[Value]) -> Fault {
    let shown: Vec<_> = operands.iter().take(MOST_LISTED).filter_map(Value::brief).collect();
    let fault = Fault::new(match (name, operands) {
        ("/", [_, Value::Number(0.0, _)]) => "this divides by zero, so it is not finite".into(),
        ("/" | "", _) => format!("the result is not finite for {}", shown.join(" and ")),
        _ => format!("`{name}({})` is not finite", shown.join(", ")),
    });
    match name {
        "unit" => fault.hint("a zero vector has no direction"),
        "rotate" => fault.hint("the axis cannot be the zero vector"),
        "foot" => fault.hint("the points after the first must span a line or a plane"),
        "meet" if operands.len() == 4 => {
            fault.hint("the lines are parallel, or pass each other by")
        }
        "meet" => fault.hint("the last three points must span a plane that the line crosses"),
        _ => fault,
    }
}
