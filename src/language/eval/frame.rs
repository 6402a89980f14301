//! Runs a program once, for one frame.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::base::geometry::Affine;
use crate::base::wording::abridged;
use crate::base::{Effect, Fault, Span};
use crate::language::Result;
use crate::language::faults::{Errors, Warnings};
use crate::language::functions::dialect;
use crate::language::machine::program::{Function, Request, Slot};
use crate::language::machine::{Formula, Machine, Registers};
use crate::language::statements::{
    Animation, ArgumentKind, Arguments, Budget, Callee, Environment, Invocation, SceneBuilder, Term,
};
use crate::language::value::Value;
use crate::language::value::meter::{LiveCount, Meter};
use crate::scene::Scene;

pub struct FrameResult {
    pub scene: Scene,
    pub animation: Option<Animation>,
    pub steps: u64,
    pub primitives: usize,
    pub errors: Errors,
    pub warnings: Warnings,
    pub watched: Vec<(Span, Value)>,
}

/// What performing a statement costs in steps, and opening a table or setting up a sampled function:
/// roughly their time over that of one op.
const STATEMENT_STEPS: u64 = 8;
const SETUP_STEPS: u64 = 64;
/// How long the search for more mistakes goes on after the first, and what each one uses of that.
const STEPS_AFTER_MISTAKE: u64 = 2_000_000;
const MISTAKE_STEPS: u64 = 200;
/// How many values of watched names are kept: enough to find a few that differ in nested loops.
const MOST_WATCHED: usize = 4_000;

/// `time` is the value of `animate`'s variable. Without one, an animated scene is run only as far
/// as that statement.
pub fn run(
    environment: &Environment,
    time: Option<Value>,
    budget: Budget,
    mut errors: Errors,
) -> FrameResult {
    let (mut registers, live) = (Registers::default(), LiveCount::default());
    let meter = Meter::new(budget.steps, &live);
    let machine = Machine::new(&environment.program, &mut registers, meter, None, 0);
    let (builder, warnings) = (SceneBuilder::new(budget), Warnings::default());
    let mut frame = FrameRun {
        environment,
        machine,
        builder,
        warnings,
        anchors: FxHashMap::default(),
        watched: Vec::new(),
        dry_run: time.is_none(),
    };
    if let Some(((slot, _), time)) = environment.program.time_variable.zip(time) {
        frame.machine.registers.slots[slot as usize] = time;
    }
    let mut shortened = false;
    loop {
        let steps_left = &mut frame.machine.meter.steps_left;
        if !errors.is_empty() {
            *steps_left = (*steps_left).min(STEPS_AFTER_MISTAKE).saturating_sub(MISTAKE_STEPS);
            shortened = true;
        }
        let Err(fault) = frame.run_to_end() else { break };
        if shortened && fault.is_fatal() {
            break;
        }
        match frame.machine.blame(fault) {
            missing if missing.effect == Effect::Missing => {
                frame.warnings.leave_out(1, "shape", || missing);
            }
            fault => errors.add(fault),
        }
        if errors.is_full() {
            break;
        }
        frame.machine.recover();
    }
    let FrameRun { machine, mut builder, warnings, watched, .. } = frame;
    let steps = budget.steps - machine.meter.steps_left;
    let (animation, primitives) = (builder.animation.take(), builder.primitives);
    FrameResult { scene: builder.finish(), animation, steps, primitives, errors, warnings, watched }
}

struct FrameRun<'a> {
    environment: &'a Environment<'a>,
    machine: Machine<'a>,
    builder: SceneBuilder,
    warnings: Warnings,
    /// In the coordinates of the scene's data.
    anchors: FxHashMap<Slot, Value>,
    watched: Vec<(Span, Value)>,
    dry_run: bool,
}

impl FrameRun<'_> {
    fn run_to_end(&mut self) -> Result<()> {
        while !(self.dry_run && self.builder.animation.is_some()) {
            let request = self.machine.run()?;
            // Each panel has the map that was first sampled in it.
            if let Some(colormap) = self.machine.meter.colormap.take() {
                self.builder.scene.sampled_colormap.get_or_insert(colormap);
            }
            match request {
                Request::Perform(invocation) => {
                    self.perform(&self.environment.invocations.all[invocation as usize])?
                }
                Request::ReadTable(count) => self.read_table(count as usize)?,
                Request::PlaceAnchor(slot) => self.place_anchor(slot)?,
                Request::ReadAnchor(slot) => {
                    let point = self.anchor(slot)?;
                    self.machine.registers.stack.push(point);
                }
                Request::Watch if self.watched.len() == MOST_WATCHED => break,
                Request::Watch => self.watched.push((self.machine.span(), self.machine.pop())),
                Request::EnterBlock => self.builder.enter(),
                Request::LeaveBlock => self.builder.leave(),
                Request::Finish => break,
            }
        }
        Ok(())
    }

    fn place_anchor(&mut self, slot: Slot) -> Result<()> {
        let (given, anchor) = (self.machine.pop(), self.anchors.entry(slot).or_default());
        // If this is a mistake, reading the anchor is not another.
        *anchor = Value::Unset;
        *anchor = moved(&given, &self.builder.scope.transform)?;
        Ok(())
    }

    /// In the coordinates in force.
    fn anchor(&mut self, slot: Slot) -> Result<Value> {
        self.machine.meter.spend(STATEMENT_STEPS)?;
        match (self.anchors.get(&slot), self.environment.program.anchors.get(&slot)) {
            (Some(Value::Unset), _) | (_, None) => Err(Fault::silent()),
            (Some(anchor), _) => moved(anchor, &self.builder.scope.transform.inverse()),
            (None, Some(name)) => {
                Err(Fault::new(format!("the anchor `{}` has not been placed", abridged(name)))
                    .hint("no `anchor` statement of that name has run before this"))
            }
        }
    }

    fn read_table(&mut self, count: usize) -> Result<()> {
        self.machine.meter.spend(SETUP_STEPS)?;
        let (span, stack) = (self.machine.span(), &mut self.machine.registers.stack);
        let arguments = stack.split_off(stack.len() - count);
        let (name, path) = self.environment.file(&arguments[0], span)?;
        let table = self.environment.loader.table(name, &path, dialect(&arguments[1..])?)?;
        for (nth, warning) in table.warnings().iter().enumerate() {
            self.warnings.add_nth(span, nth, || warning.clone());
        }
        stack.push(Value::Table(table));
        Ok(())
    }

    fn perform(&mut self, invocation: &Invocation) -> Result<()> {
        let formula = match invocation.callee {
            Callee::Builtin(shape, _) if (self.environment.leaves_out)(shape) => {
                let stack = &mut self.machine.registers.stack;
                stack.truncate(stack.len() - invocation.arguments as usize);
                return Ok(());
            }
            Callee::Builtin(_, Some(function)) => Some(self.formula(function, invocation)?),
            _ => None,
        };
        let kinds = &self.environment.invocations.kinds[invocation.mark as usize + 1..];
        let value = ArgumentKind::value_function(&kinds[..invocation.arguments as usize]);
        let value_formula = value.map(|function| self.formula(function, invocation)).transpose()?;
        let mut terms = Vec::new();
        for &kind in &kinds[..invocation.arguments as usize] {
            if let ArgumentKind::Term(term, function) = kind {
                let has_formula = function != Term::NO_FUNCTION;
                terms.push((
                    term,
                    has_formula.then(|| self.formula(function, invocation)).transpose()?,
                ));
            }
        }
        let stack = &mut self.machine.registers.stack;
        let first = stack.len() - invocation.arguments as usize;
        let weight = |value: &Value| match (value, invocation.callee) {
            (Value::Table(table), Callee::Builtin(statement, _)) if statement.reads_rows() => {
                (table.row_count() * table.headers().len()) as u64
            }
            _ => value.weight(),
        };
        let lengths = stack[first..].iter().map(weight).sum::<u64>();
        self.machine.meter.spend(STATEMENT_STEPS + lengths)?;
        let mut arguments = Arguments::new(
            self.environment,
            invocation,
            &stack[first..],
            &self.builder,
            formula,
            &mut self.warnings,
        );
        (arguments.value_formula, arguments.terms) = (value_formula, terms);
        match invocation.callee {
            Callee::Builtin(statement, _) => {
                let result = statement.perform(&mut arguments, &mut self.builder)?;
                stack.truncate(first);
                stack.extend(result);
            }
            Callee::Def(function) => {
                let parameters =
                    self.environment.program.functions[function as usize].parameters.len();
                let styles: SmallVec<[_; 4]> = arguments.pass_parameters(parameters).collect();
                self.builder.enter_def(&mut arguments)?;
                styles.into_iter().for_each(|index| stack[first + index] = Value::Unset);
                stack.truncate(first + parameters);
                self.machine.call(function)?;
            }
        }
        Ok(())
    }

    fn formula(&mut self, function: u32, invocation: &Invocation) -> Result<Formula> {
        let Environment { program, places, .. } = self.environment;
        let (mut pending, mut seen) = (vec![function], FxHashSet::default());
        let mut captured = Vec::new();
        while let Some(next) = pending.pop() {
            let Function { reads, calls, .. } = &program.functions[next as usize];
            self.machine.meter.spend(SETUP_STEPS + (reads.len() + calls.len()) as u64)?;
            pending.extend(calls.iter().filter(|&&callee| seen.insert(callee)));
            for &slot in reads {
                match &self.machine.registers.slots[slot as usize] {
                    Value::Unset => captured.push((slot, self.anchor(slot)?)),
                    value => captured.push((slot, value.clone())),
                }
            }
        }
        captured.sort_by_key(|entry| entry.0);
        Ok(Formula {
            program: program.clone(),
            function,
            captured,
            live: self.machine.meter.live.clone(),
            monitor: places.monitor.clone(),
            origin: places.origin(invocation.mark, self.builder.caller()),
            recording: Default::default(),
        })
    }
}

/// A point under a transform. A missing one stays missing.
fn moved(point: &Value, transform: &Affine) -> Result<Value> {
    if let Some(missing) = point.as_missing() {
        return Ok(missing);
    }
    let moved = Some(transform.transform_point3(point.point()?)).filter(|it| it.is_finite());
    moved
        .map(|moved| Value::Point(moved, point.datings()))
        .ok_or_else(|| Fault::new("this point is too extreme to compute with"))
}
