//! The expression of a curve or surface, ready to be sampled from any thread.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::program::{Program, Request, Slot};
use super::{Machine, Registers};
use crate::base::limits::EVALUATION_STEPS;
use crate::base::{Effect, Fault, Origin};
use crate::language::Result;
use crate::language::value::meter::{LiveCount, Meter, too_many_steps};
use crate::language::value::{Unit, Value};

/// A sample's first steps are not counted: the limit on faces already bounds their sum, and threads
/// that sample a cheap expression then write to nothing that they share.
const FREE_STEPS: u64 = 100;

thread_local! {
    /// Every slot is unset between samples.
    static SCRATCH: RefCell<Registers> = RefCell::default();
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
        *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    pub fn failure(&self) -> Option<(Fault, Origin)> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Keeps the least failure rather than the first, which would depend on how threads ran.
    fn report(&self, fault: Fault, origin: Origin) {
        fn rank(fault: &Fault) -> impl Ord {
            (!fault.is_fatal(), fault.span, &fault.message, &fault.hints)
        }
        let mut failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner);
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
        let function = &self.program.functions[self.function as usize];
        let whole = || self.program.spans[function.entry as usize - 1];
        // Once the limit is passed, whoever passed it has said so.
        let spent = self.monitor.spent.load(Relaxed);
        let allowed = EVALUATION_STEPS.checked_sub(spent).ok_or_else(Fault::silent)? + FREE_STEPS;
        SCRATCH.with_borrow_mut(|registers| {
            let meter = Meter::new(allowed, &self.live);
            let captured = Some(&self.captured[..]);
            let mut machine =
                Machine::new(&self.program, registers, meter, captured, function.entry);
            let first = function.slots.start as usize;
            for (index, (number, unit)) in inputs.into_iter().enumerate() {
                machine.registers.slots[first + index] = Value::Number(number, unit);
            }
            let result = match (machine.run(), machine.registers.stack.last()) {
                (Ok(Request::Finish), Some(value)) => convert(value).map_err(|p| p.at(whole())),
                (stopped, _) => Err(self.abandon(&mut machine, stopped.err())),
            };
            machine.registers.stack.clear();
            machine.registers.slots[first..first + N].fill_with(Value::default);
            let counted = (allowed - machine.meter.steps_left).saturating_sub(FREE_STEPS);
            if result.as_ref().is_err_and(|fault| fault.is_fatal()) {
                self.monitor.spend(EVALUATION_STEPS + 1);
            } else if counted > 0
                && self.monitor.spent.fetch_add(counted, Relaxed) + counted > EVALUATION_STEPS
            {
                return Err(too_many_steps().at(whole()));
            }
            result
        })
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
        let function = &self.program.functions[self.function as usize];
        let fault = match fault {
            // Where within the expression the steps ran out depends on the other threads.
            Some(fault) if fault.is_fatal() => {
                fault.at(self.program.spans[function.entry as usize - 1])
            }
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
