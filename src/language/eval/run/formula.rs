//! The expression of a curve or surface, ready to be sampled from any thread.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::machine::{Machine, Registers};
use crate::base::Origin;
use crate::base::limits::EVALUATION_STEPS;
use crate::language::diagnostic::{Effect, Problem};
use crate::language::eval::Result;
use crate::language::eval::meter::{Census, Meter, too_many_steps};
use crate::language::eval::program::{Program, Request, Slot};
use crate::language::eval::value::{Unit, Value};

/// A sample's first steps are not counted: the limit on faces already bounds their sum, and threads
/// that sample a cheap expression then write to nothing that they share.
const FREE_STEPS: u64 = 100;

thread_local! {
    /// Every slot is unset between samples.
    static SCRATCH: RefCell<Registers> = RefCell::default();
}

/// What all of a scene's samplers share: the count of steps, and the failure to report.
#[derive(Default)]
pub struct Watch {
    spent: AtomicU64,
    /// What evaluation itself took, which each drawing starts from.
    spent_before: AtomicU64,
    failure: Mutex<Option<(Problem, Origin)>>,
}

impl Watch {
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

    pub fn failure(&self) -> Option<(Problem, Origin)> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Keeps the least failure rather than the first, which would depend on how threads ran.
    fn report(&self, problem: Problem, origin: Origin) {
        fn rank(problem: &Problem) -> impl Ord {
            (problem.effect != Effect::Fatal, problem.span, &problem.message, &problem.hints)
        }
        let mut failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner);
        if failure.as_ref().is_none_or(|(known, _)| rank(&problem) < rank(known)) {
            *failure = Some((problem, origin));
        }
    }
}

pub struct Formula {
    pub(super) program: Arc<Program>,
    pub(super) function: u32,
    pub(super) captured: Vec<(Slot, Value)>,
    pub(super) census: Census,
    pub(super) watch: Arc<Watch>,
    pub(super) origin: Origin,
}

impl Formula {
    /// The value for these range variables, as `convert` reads it. `None` is a gap, or a failure
    /// that is now on the watch.
    #[inline]
    pub fn sample<T, const N: usize>(
        &self,
        inputs: [(f64, Unit); N],
        convert: impl FnOnce(&Value) -> Result<T>,
    ) -> Option<T> {
        match self.evaluate(inputs, convert) {
            Ok(value) => Some(value),
            Err(problem) if matches!(problem.effect, Effect::Silent | Effect::Missing) => None,
            Err(problem) => {
                self.watch.report(problem, self.origin);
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
        let spent = self.watch.spent.load(Relaxed);
        let allowed = EVALUATION_STEPS.checked_sub(spent).ok_or_else(Problem::silent)? + FREE_STEPS;
        SCRATCH.with_borrow_mut(|registers| {
            let meter = Meter::new(allowed, &self.census);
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
            if result.as_ref().is_err_and(|problem| problem.effect == Effect::Fatal) {
                self.watch.spend(EVALUATION_STEPS + 1);
            } else if counted > 0
                && self.watch.spent.fetch_add(counted, Relaxed) + counted > EVALUATION_STEPS
            {
                return Err(too_many_steps().at(whole()));
            }
            result
        })
    }

    #[cold]
    fn abandon(&self, machine: &mut Machine, problem: Option<Problem>) -> Problem {
        let function = &self.program.functions[self.function as usize];
        let problem = match problem {
            // Where within the expression the steps ran out depends on the other threads.
            Some(problem) if problem.effect == Effect::Fatal => {
                problem.at(self.program.spans[function.entry as usize - 1])
            }
            Some(problem) => machine.blame(problem),
            None => machine.blame(
                Problem::new("a sampled expression cannot read a file")
                    .hint("read it first: `let data = csv(\"…\")`"),
            ),
        };
        machine.recover();
        problem
    }
}
