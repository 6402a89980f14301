//! Runs a program once, for one frame.

mod formula;
mod machine;

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use formula::{Formula, Watch};

use super::functions::dialect;
use super::loader::Loader;
use super::meter::{Census, Meter};
use super::program::{Callee, Function, Program, Request, Site};
use super::statements::{Animation, Arguments, Stage};
use super::value::Value;
use super::{Places, Result};
use crate::base::limits::FACES_AND_SEGMENTS;
use crate::language::diagnostic::{Effect, Problem, Problems, Warnings};
use crate::language::source::Span;
use crate::scene::Scene;
use machine::{Machine, Registers};

/// What every frame shares.
pub struct World<'a> {
    pub program: Arc<Program>,
    pub places: &'a Places,
    pub loader: &'a Loader<'a>,
}

impl World<'_> {
    /// The file name that `value` is, and where it leads: from the file that has it as a literal,
    /// or else from the file of `span`.
    pub fn file<'v>(&self, value: &'v Value, span: Span) -> Result<(&'v str, PathBuf)> {
        const LONGEST_NAME: usize = 4096;
        let name = value.characters().ok_or_else(|| value.mismatch("a file's name in quotes"))?;
        if name.is_empty() || name.len() > LONGEST_NAME {
            return Err(Problem::new("this is not a file's name"));
        }
        let literal = if let Value::Text(string) = value { string.literal } else { None };
        let span = literal.map_or(span, |mark| self.places.marks[mark as usize]);
        Ok((name, self.places.sources.resolve(name, span)))
    }
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub steps: u64,
    /// Faces and segments.
    pub pieces: usize,
    /// How many of those to store; the rest are only counted.
    pub kept: usize,
}

pub struct Outcome {
    pub scene: Scene,
    pub animation: Option<Animation>,
    pub steps: u64,
    pub pieces: usize,
    pub problems: Problems,
    pub warnings: Warnings,
}

pub fn too_many_pieces() -> Problem {
    let limit = format!("{} million faces and segments", FACES_AND_SEGMENTS / 1_000_000);
    Problem::limit("this takes the scene", limit)
}

/// What a statement costs, and a file or a sampled function, in steps, roughly in proportion to its time.
const STATEMENT_STEPS: u64 = 8;
const SETUP_STEPS: u64 = 64;
/// How long the search for more mistakes goes on after the first, and what each one uses of that.
const STEPS_AFTER_MISTAKE: u64 = 2_000_000;
const MISTAKE_STEPS: u64 = 200;

/// `time` is the value of `animate`'s variable. Without one, an animated scene is run only as far
/// as that statement.
pub fn run(world: &World, time: Option<Value>, budget: Budget, mut problems: Problems) -> Outcome {
    let (mut registers, census) = (Registers::default(), Census::default());
    let meter = Meter::new(budget.steps, &census);
    let machine = Machine::new(&world.program, &mut registers, meter, None, 0);
    let (stage, warnings) = (Stage::new(budget), Warnings::default());
    let mut frame = Frame { world, machine, stage, warnings, rehearsal: time.is_none() };
    if let Some(((slot, _), time)) = world.program.clock.zip(time) {
        frame.machine.registers.slots[slot as usize] = time;
    }
    let mut shortened = false;
    loop {
        let steps_left = &mut frame.machine.meter.steps_left;
        if !problems.is_empty() {
            *steps_left = (*steps_left).min(STEPS_AFTER_MISTAKE).saturating_sub(MISTAKE_STEPS);
            shortened = true;
        }
        let Err(problem) = frame.play() else { break };
        if shortened && problem.effect == Effect::Fatal {
            break;
        }
        match frame.machine.blame(problem) {
            missing if missing.effect == Effect::Missing => {
                frame.warnings.leave_out(1, "shape", || missing);
            }
            problem => problems.add(problem),
        }
        if problems.is_full() {
            break;
        }
        frame.machine.recover();
    }
    let Frame { machine, mut stage, warnings, .. } = frame;
    stage.scene.sampled_colormap = machine.meter.colormap;
    let steps = budget.steps - machine.meter.steps_left;
    Outcome {
        scene: stage.scene,
        animation: stage.animation,
        steps,
        pieces: stage.pieces,
        problems,
        warnings,
    }
}

struct Frame<'a> {
    world: &'a World<'a>,
    machine: Machine<'a>,
    stage: Stage,
    warnings: Warnings,
    rehearsal: bool,
}

impl Frame<'_> {
    fn play(&mut self) -> Result<()> {
        while !(self.rehearsal && self.stage.animation.is_some()) {
            match self.machine.run()? {
                Request::Perform(site) => self.perform(&self.world.program.sites[site as usize])?,
                Request::ReadTable(count) => self.read_table(count as usize)?,
                Request::EnterBlock => self.stage.enter(),
                Request::LeaveBlock => self.stage.leave(),
                Request::Finish => break,
            }
        }
        Ok(())
    }

    fn read_table(&mut self, count: usize) -> Result<()> {
        self.machine.meter.spend(SETUP_STEPS)?;
        let (span, stack) = (self.machine.span(), &mut self.machine.registers.stack);
        let arguments = stack.split_off(stack.len() - count);
        let (name, path) = self.world.file(&arguments[0], span)?;
        let table = self.world.loader.table(name, &path, dialect(&arguments[1..])?)?;
        for (nth, warning) in table.warnings().iter().enumerate() {
            self.warnings.add_nth(span, nth, || warning.clone().into());
        }
        stack.push(Value::Table(table));
        Ok(())
    }

    fn perform(&mut self, site: &Site) -> Result<()> {
        let formula = match site.callee {
            Callee::Builtin(_, Some(function)) => Some(self.formula(function, site)?),
            _ => None,
        };
        let stack = &mut self.machine.registers.stack;
        let first = stack.len() - site.arguments as usize;
        let lengths = stack[first..].iter().map(Value::weight).sum::<u64>();
        self.machine.meter.spend(STATEMENT_STEPS + lengths)?;
        let mut arguments = Arguments::new(
            self.world,
            site,
            &stack[first..],
            self.stage.caller(),
            formula,
            &mut self.warnings,
        );
        match site.callee {
            Callee::Builtin(statement, _) => {
                let result = statement.perform(&mut arguments, &mut self.stage)?;
                stack.truncate(first);
                stack.extend(result);
            }
            Callee::Def(function) => {
                let parameters = self.world.program.functions[function as usize].parameters.len();
                self.stage.enter_def(&mut arguments, parameters)?;
                stack.truncate(first + parameters);
                self.machine.call(function)?;
            }
        }
        Ok(())
    }

    fn formula(&mut self, function: u32, site: &Site) -> Result<Formula> {
        let World { program, places, .. } = self.world;
        let (mut pending, mut seen) = (vec![function], FxHashSet::default());
        let mut captured = Vec::new();
        while let Some(next) = pending.pop() {
            let Function { reads, calls, .. } = &program.functions[next as usize];
            self.machine.meter.spend(SETUP_STEPS + (reads.len() + calls.len()) as u64)?;
            pending.extend(calls.iter().filter(|&&callee| seen.insert(callee)));
            for &slot in reads {
                match &self.machine.registers.slots[slot as usize] {
                    Value::Unset => return Err(Problem::silent()),
                    value => captured.push((slot, value.clone())),
                }
            }
        }
        captured.sort_by_key(|entry| entry.0);
        Ok(Formula {
            program: program.clone(),
            function,
            captured,
            census: self.machine.meter.census.clone(),
            watch: places.watch.clone(),
            origin: places.origin(site.mark, self.stage.caller()),
        })
    }
}
