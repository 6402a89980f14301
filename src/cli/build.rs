//! `scenec SCENE…` and `scenec check`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::time::Instant;

use scenec::Rendering;

use super::args::{BuildArgs, CheckArgs};
use super::batch::{self, Outcome};
use super::plan::{self, Claims, Job};
use super::report::Failure;
use super::write::IfUnchanged;
use super::{deps, inputs};

/// Gives every failure, in the order of the inputs.
pub fn build(args: &BuildArgs) -> Vec<Failure> {
    let found = inputs::find(&args.inputs);
    let jobs = match plan::plan(&found.scenes, args) {
        Ok(jobs) => jobs,
        Err(failure) => return vec![failure],
    };
    let mut claims = Claims::default();
    let outcomes = batch::run(jobs, &args.scene, args.rendering(), &mut claims);
    let deps = args.deps_target().and_then(|target| {
        deps::write(&target, &outcomes.iter().collect::<Vec<_>>(), &mut claims).err()
    });
    found.failures.into_iter().chain(failures(outcomes)).chain(deps).collect()
}

/// The same, and prints the time of each stage on standard error.
pub fn build_with_timings(args: &BuildArgs) -> Vec<Failure> {
    let start = Instant::now();
    let (failures, mut stages) = scenec::time_stages(|| build(args));
    stages.push(("in all", start.elapsed()));
    for (stage, time) in stages {
        // Timings that no one reads are no reason to fail.
        _ = writeln!(io::stderr(), "{:9.2} ms  {stage}", 1000.0 * time.as_secs_f64());
    }
    failures
}

pub fn check(args: &CheckArgs) -> Vec<Failure> {
    let found = inputs::find(&args.inputs);
    let mut seen = BTreeSet::new();
    let scenes = found.scenes.into_iter().filter(|input| seen.insert(input.key()));
    let jobs =
        scenes.map(|input| Job { input, outputs: Vec::new(), if_unchanged: IfUnchanged::Leave });
    let jobs = jobs.collect();
    let outcomes = batch::run(jobs, &args.scene, Rendering::default(), &mut Claims::default());
    found.failures.into_iter().chain(failures(outcomes)).collect()
}

fn failures(outcomes: Vec<Outcome>) -> impl Iterator<Item = Failure> {
    outcomes.into_iter().filter_map(|outcome| outcome.result.err())
}
