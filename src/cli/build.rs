//! `scenec SCENE…` and `scenec check`.

use std::collections::BTreeSet;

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
