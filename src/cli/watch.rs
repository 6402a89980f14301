//! `scenec watch`.

use std::collections::{BTreeMap, BTreeSet};

use super::args::BuildArgs;
use super::batch::{self, Outcome};
use super::deps;
use super::inputs::{self, Input};
use super::plan::{self, Claims, Job};
use super::report::Failure;

/// Runs until interrupted, unless the arguments cannot be obeyed.
pub fn watch(args: &BuildArgs) -> Result<(), Failure> {
    let scenes = inputs::find(&args.inputs).scenes;
    if scenes.contains(&Input::Stdin) {
        return Err(Failure::Usage("standard input cannot be watched; name a file".into()));
    }
    plan::plan(&scenes, args)?;
    args.scene.message_format.note("Watching for changes; press Ctrl-C to stop.");

    let mut watch = Watch { args, outcomes: BTreeMap::new(), complaints: BTreeSet::new() };
    loop {
        let mut found = inputs::find(&args.inputs);
        match plan::plan(&found.scenes, args) {
            Ok(jobs) => {
                found.failures.extend(watch.refresh(jobs).err());
                watch.outcomes.values().for_each(|outcome| found.searched.merge(&outcome.read));
            }
            Err(failure) => found.failures.push(failure),
        }
        watch.complain(&found.failures);
        found.searched.wait_for_change();
    }
}

struct Watch<'a> {
    args: &'a BuildArgs,
    /// The latest for each scene.
    outcomes: BTreeMap<Input, Outcome>,
    /// The standing failures that belong to no one scene.
    complaints: BTreeSet<String>,
}

impl Watch<'_> {
    /// Runs the jobs that are new, or whose files have changed.
    fn refresh(&mut self, mut jobs: Vec<Job>) -> Result<(), Failure> {
        let wanted = jobs.iter().map(|job| &job.input).collect::<BTreeSet<_>>();
        self.outcomes.retain(|input, last| wanted.contains(input) && last.read.are_current());
        jobs.retain(|job| !self.outcomes.contains_key(&job.input));

        let mut claims = Claims::default();
        self.outcomes.values().for_each(|outcome| claims.protect(&outcome.read));
        for outcome in batch::run(jobs, &self.args.scene, self.args.rendering(), &mut claims) {
            self.report(&outcome);
            self.outcomes.insert(outcome.job.input.clone(), outcome);
        }
        let Some(target) = self.args.deps_target() else { return Ok(()) };
        deps::write(&target, &self.outcomes.values().collect::<Vec<_>>(), &mut claims)
    }

    fn report(&self, Outcome { job, result, .. }: &Outcome) {
        let messages = self.args.scene.message_format;
        let targets = job.outputs.iter().map(|it| it.target.to_string()).collect::<Vec<_>>();
        let (scene, targets) = (job.input.path().display(), targets.join(", "));
        match result {
            Ok(true) => messages.note(&format!("{scene}: wrote {targets}")),
            Ok(false) => messages.note(&format!("{scene}: no change to {targets}")),
            Err(failure) => messages.print(failure),
        }
    }

    /// Prints each failure once for as long as it stands.
    fn complain(&mut self, failures: &[Failure]) {
        for failure in failures.iter().filter(|it| !self.complaints.contains(&it.to_string())) {
            self.args.scene.message_format.print(failure);
        }
        self.complaints = failures.iter().map(Failure::to_string).collect();
    }
}
