//! Keeps track of which scenes need checking, and of what was found in each.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::worker::{CRASHED, Id, Worker, Workers};
use super::workspace::{OpenDocument, Workspace};
use crate::cli::inputs::real;
use crate::cli::stamp::Stamps;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Stage {
    Waiting,
    QuickChecked,
    Done,
}

/// One scene of an open document.
pub struct Check {
    id: u64,
    pub uri: String,
    text: String,
    pub first_line: usize,
    /// Whether it only stands for a block's `:file:`, and so has no columns of its own.
    pub is_reference: bool,
    pub stage: Stage,
    /// As the compiler writes them in JSON. They stand until the next are found.
    pub diagnostics: Vec<Value>,
    pub read: Dependencies,
}

/// The files that a scene asked for.
#[derive(Default)]
pub struct Dependencies {
    stamps: Stamps,
    /// Those under its root, with their links followed.
    real: Vec<PathBuf>,
}

impl Dependencies {
    /// Returns whether a worker's report was about a file.
    pub fn note(&mut self, report: &Value) -> bool {
        let Some(path) = report["reads"].as_str().map(Path::new) else { return false };
        // The second is another only if a folder on the way has not been made yet.
        [path, &real(path)].into_iter().for_each(|path| self.stamps.add(path));
        if report["allowed"] == true && !self.has(&real(path)) {
            self.real.push(real(path));
        }
        true
    }

    pub fn has(&self, real: &Path) -> bool {
        self.real.iter().any(|known| known == real)
    }

    pub fn has_changed(&self) -> bool {
        !self.stamps.are_current()
    }
}

#[derive(Default)]
pub struct Checks {
    /// The latest to change first, which is the order that they are checked in.
    pub all: Vec<Check>,
    made: u64,
    worker: Option<Worker>,
}

pub fn job(open: &OpenDocument, text: &str) -> Value {
    json!({ "path": open.path.to_string_lossy(), "root": open.root.to_string_lossy(), "text": text })
}

impl Checks {
    /// Takes in a document's new text. Scenes of it that are as they were are not checked again.
    /// Returns whether any is new.
    pub fn update(&mut self, open: &OpenDocument) -> bool {
        let mut new: Vec<_> =
            open.parts.iter().filter_map(|it| Some((it, it.at_lines()?))).collect();
        let before = self.all.len();
        self.all.retain(|check| {
            let same = new.iter().position(|it| check.uri == open.uri && it.1 == check.text);
            same.map(|at| new.remove(at)).is_some() || check.uri != open.uri
        });
        let has_new = !new.is_empty();
        if has_new || self.all.len() < before {
            self.worker = None;
        }
        self.repeat(|check| check.read.has(&open.real));
        let new = new.into_iter().map(|(part, text)| {
            self.made += 1;
            Check {
                id: self.made,
                uri: open.uri.clone(),
                text,
                first_line: part.first_line,
                is_reference: part.file.is_some(),
                stage: Stage::Waiting,
                diagnostics: Vec::new(),
                read: Dependencies::default(),
            }
        });
        self.all.splice(..0, new);
        has_new
    }

    pub fn close(&mut self, open: &OpenDocument) {
        self.all.retain(|check| check.uri != open.uri);
        self.worker = None;
        self.repeat(|check| check.read.has(&open.real));
    }

    /// Checks these again, ahead of the rest.
    pub fn repeat(&mut self, is_stale: impl Fn(&Check) -> bool) {
        let mut stale: Vec<_> = self.all.extract_if(.., |check| is_stale(check)).collect();
        for check in &mut stale {
            (check.stage, check.read.stamps, self.worker) =
                (Stage::Waiting, Stamps::default(), None);
        }
        self.all.splice(..0, stale);
    }

    /// Sets a worker on all that is unfinished, unless one is at it. Returns whether that failed.
    pub fn start(&mut self, workspace: &Workspace, workers: &mut Workers) -> bool {
        let unfinished = || self.all.iter().filter(|check| check.stage < Stage::Done);
        if self.worker.is_some() || unfinished().next().is_none() || !workers.have_room() {
            return false;
        }
        let scenes = unfinished().map(|check| {
            let mut scene = job(&workspace.open[&check.uri], &check.text);
            scene["id"] = check.id.into();
            scene["quick_checked"] = (check.stage == Stage::QuickChecked).into();
            scene
        });
        let job = json!({ "check": scenes.collect::<Value>(), "unsaved": workspace.unsaved() });
        match workers.start() {
            Ok(worker) => self.worker.insert(worker).send(&job),
            Err(cause) => {
                let message = format!("cannot start scenec to check this: {cause}");
                while self.fail_current(workspace, &message) {}
            }
        }
        self.worker.is_none()
    }

    fn is_current(&self, id: Id) -> bool {
        self.worker.as_ref().is_some_and(|worker| worker.id == id)
    }

    /// Returns whether there is anything new to publish.
    pub fn take_report(&mut self, id: Id, report: &Value) -> bool {
        let is_current = self.is_current(id);
        let Some(check) = self.all.iter_mut().find(|check| is_current && report["id"] == check.id)
        else {
            return false;
        };
        if check.read.note(report) {
            return false;
        }
        // What it read last time was kept until now, to tell which documents wait for it.
        let Dependencies { stamps, real: all } = &mut check.read;
        let asked_for: Vec<_> = stamps.paths().map(real).collect();
        all.retain(|path| asked_for.contains(path));
        check.diagnostics = report["diagnostics"].as_array().cloned().unwrap_or_default();
        check.stage = if report["final"] == true { Stage::Done } else { Stage::QuickChecked };
        if self.all.iter().all(|check| check.stage == Stage::Done) {
            self.worker = None;
        }
        true
    }

    /// Likewise. A worker that was not told to stop has crashed, and the rest go on without the
    /// scene that it was at.
    pub fn note_gone(&mut self, id: Id, workspace: &Workspace) -> bool {
        let has_crashed = self.is_current(id);
        if has_crashed {
            self.worker = None;
            self.fail_current(workspace, CRASHED);
        }
        has_crashed
    }

    fn fail_current(&mut self, workspace: &Workspace, message: &str) -> bool {
        let at = |stage| self.all.iter().position(|check| check.stage == stage);
        let Some(current) = at(Stage::Waiting).or(at(Stage::QuickChecked)) else { return false };
        let check = &mut self.all[current];
        let file = workspace.open[&check.uri].path.to_string_lossy();
        let error = json!({ "message": message, "file": file });
        (check.diagnostics, check.stage) = (vec![error], Stage::Done);
        true
    }

    /// The scenes of other documents that include this one, and that it does not include in turn.
    pub fn includers<'a>(
        &'a self,
        open: &'a OpenDocument,
        workspace: &'a Workspace,
    ) -> impl Iterator<Item = &'a Check> {
        self.all.iter().filter(move |other| {
            let path = &workspace.open[&other.uri].real;
            let is_mutual = self.all.iter().any(|own| own.uri == open.uri && own.read.has(path));
            !open.is_page && other.read.has(&open.real) && !is_mutual
        })
    }
}
