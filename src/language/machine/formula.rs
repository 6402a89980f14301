//! The expression of a curve or surface, ready to be sampled from any thread.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use super::program::{Program, Request, Slot};
use super::record::record;
use super::tape::{Cells, Tape};
use super::{Machine, Registers};
use crate::base::limits::EVALUATION_STEPS;
use crate::base::parallel::lock;
use crate::base::{Effect, Fault, Origin, Span};
use crate::language::Result;
use crate::language::value::meter::{LiveCount, Meter, too_many_steps};
use crate::language::value::{Unit, Value};

/// A sample's first steps are not counted: the limit on faces already bounds their sum, and threads
/// that sample a cheap expression then write to nothing that they share.
const FREE_STEPS: u64 = 100;
/// Recording a tape takes about as long as this many samples, so it waits for as many.
const UNTAPED_SAMPLES: u64 = 16;

thread_local! {
    /// Every slot is unset between samples.
    static SCRATCH: RefCell<Registers> = RefCell::default();
    static CELLS: RefCell<Cells> = const { RefCell::new(Cells::EMPTY) };
}

/// What all of a scene's samplers share: the count of steps, and the failure to report.
#[derive(Default)]
pub struct SampleMonitor {
    spent: AtomicU64,
    /// What evaluation itself took, which each drawing starts from.
    spent_before: AtomicU64,
    failure: Mutex<Option<(Fault, Origin)>>,
}

impl SampleMonitor {
    pub fn spend(&self, steps: u64) {
        self.spent.fetch_add(steps, Relaxed);
    }

    /// Adds the steps of evaluation, and makes the total the start of every drawing.
    pub fn start_from(&self, steps: u64) {
        self.spent_before.store(self.spent.fetch_add(steps, Relaxed) + steps, Relaxed);
    }

    /// Forgets all sampling so far.
    pub fn reset(&self) {
        self.spent.store(self.spent_before.load(Relaxed), Relaxed);
        *lock(&self.failure) = None;
    }

    pub fn failure(&self) -> Option<(Fault, Origin)> {
        lock(&self.failure).clone()
    }

    /// Keeps the least failure rather than the first, which would depend on how threads ran.
    fn report(&self, fault: Fault, origin: Origin) {
        fn rank(fault: &Fault) -> impl Ord {
            (!fault.is_fatal(), fault.span, &fault.message, &fault.hints)
        }
        let mut failure = lock(&self.failure);
        if failure.as_ref().is_none_or(|(known, _)| rank(&fault) < rank(known)) {
            *failure = Some((fault, origin));
        }
    }
}

pub struct Formula {
    pub program: Arc<Program>,
    pub function: u32,
    pub captured: Vec<(Slot, Value)>,
    pub live: LiveCount,
    pub monitor: Arc<SampleMonitor>,
    pub origin: Origin,
    pub recording: Recording,
}

/// A formula's tape, once it has been sampled often enough to repay one.
#[derive(Default)]
pub struct Recording {
    samples: AtomicU64,
    tape: OnceLock<Option<Tape>>,
}

impl Formula {
    /// The value for these range variables, as `convert` reads it. `None` is a gap, or a failure
    /// that is now on the monitor.
    #[inline]
    pub fn sample<T, const N: usize>(
        &self,
        inputs: [(f64, Unit); N],
        convert: impl FnOnce(&Value) -> Result<T>,
    ) -> Option<T> {
        match self.evaluate(inputs, convert) {
            Ok(value) => Some(value),
            Err(fault) if matches!(fault.effect, Effect::Silent | Effect::Missing) => None,
            Err(fault) => {
                self.monitor.report(fault, self.origin);
                None
            }
        }
    }

    #[inline]
    pub fn evaluate<T, const N: usize>(
        &self,
        inputs: [(f64, Unit); N],
        convert: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<T> {
        // Once the limit is passed, whoever passed it has said so.
        let spent = self.monitor.spent.load(Relaxed);
        let allowed = EVALUATION_STEPS.checked_sub(spent).ok_or_else(Fault::silent)? + FREE_STEPS;
        if let Some(tape) = self.tape(&inputs).filter(|tape| tape.cost <= allowed)
            && CELLS.with_borrow_mut(|cells| tape.play(&inputs, cells, &self.live)).is_some()
        {
            self.count(tape.cost)?;
            let converted = CELLS.with_borrow(|cells| convert(&tape.result.read(cells)));
            return converted.map_err(|fault| fault.at(self.span()));
        }
        let value = self.interpret(&inputs, allowed)?;
        convert(&value).map_err(|fault| fault.at(self.span()))
    }

    #[inline]
    fn tape(&self, inputs: &[(f64, Unit)]) -> Option<&Tape> {
        self.recording.tape.get().or_else(|| self.record_when_due(inputs))?.as_ref()
    }

    #[cold]
    fn record_when_due(&self, inputs: &[(f64, Unit)]) -> Option<&Option<Tape>> {
        let Recording { samples, tape } = &self.recording;
        let units = inputs.iter().map(|input| input.1);
        let record = || record(&self.program, self.function, &self.captured, units, &self.live);
        (samples.fetch_add(1, Relaxed) >= UNTAPED_SAMPLES).then(|| tape.get_or_init(record))
    }

    /// Runs the machine, for at most `allowed` steps.
    fn interpret(&self, inputs: &[(f64, Unit)], allowed: u64) -> Result<Value> {
        let function = &self.program.functions[self.function as usize];
        SCRATCH.with_borrow_mut(|registers| {
            let meter = Meter::new(allowed, &self.live);
            let captured = Some(&self.captured[..]);
            let mut machine =
                Machine::new(&self.program, registers, meter, captured, function.entry);
            let own = function.slots.start as usize..function.slots.start as usize + inputs.len();
            for (slot, &(number, unit)) in own.clone().zip(inputs) {
                machine.registers.slots[slot] = Value::Number(number, unit);
            }
            let result = match machine.run() {
                Ok(Request::Finish) => Ok(machine.pop()),
                stopped => Err(self.abandon(&mut machine, stopped.err())),
            };
            machine.registers.stack.clear();
            machine.registers.slots[own].fill_with(Value::default);
            if result.as_ref().is_err_and(|fault| fault.is_fatal()) {
                self.monitor.spend(EVALUATION_STEPS + 1);
            } else {
                self.count(allowed - machine.meter.steps_left)?;
            }
            result
        })
    }

    /// Counts the steps of one sample.
    #[inline]
    fn count(&self, steps: u64) -> Result<()> {
        match steps.saturating_sub(FREE_STEPS) {
            0 => Ok(()),
            counted => self.spend(counted).map_err(|fault| fault.at(self.span())),
        }
    }

    /// That of the whole expression.
    fn span(&self) -> Span {
        self.program.spans[self.program.functions[self.function as usize].entry as usize - 1]
    }

    /// Counts work that is done with its samples against the limit on steps.
    pub fn spend(&self, steps: u64) -> Result<()> {
        match self.monitor.spent.fetch_add(steps, Relaxed) + steps > EVALUATION_STEPS {
            true => Err(too_many_steps()),
            false => Ok(()),
        }
    }

    #[cold]
    fn abandon(&self, machine: &mut Machine, fault: Option<Fault>) -> Fault {
        let fault = match fault {
            // Where within the expression the steps ran out depends on the other threads.
            Some(fault) if fault.is_fatal() => fault.at(self.span()),
            Some(fault) => machine.blame(fault),
            None => machine.blame(
                Fault::new("a sampled expression cannot read a file")
                    .hint("read it first: `let data = csv(\"…\")`"),
            ),
        };
        machine.recover();
        fault
    }
}
