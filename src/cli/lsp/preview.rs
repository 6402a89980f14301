//! Draws one document for a preview, as it is edited and turned.
//!
//! | Message | From | Carries |
//! |---|---|---|
//! | `scenec/preview` | the client | the `uri` to follow, or null for none |
//! | `scenec/previewed` | the server | `compiling`, or else an `error` or the scene's `view` |
//! | `scenec/draw` | the client, as a request | `right`, `down`, `draft` and `theme`; the picture is the answer |

use std::collections::VecDeque;

use lsp_server::RequestId;
use serde_json::{Value, json};

use super::checks::{Dependencies, job};
use super::transport::{notify, respond};
use super::worker::{CRASHED, Id, Worker, Workers};
use super::workspace::{OpenDocument, Workspace};

#[derive(Default)]
pub struct Preview {
    uri: Option<String>,
    is_stale: bool,
    read: Dependencies,
    compiling: Option<Worker>,
    /// It holds the last scene that had no mistakes.
    showing: Option<Worker>,
    /// The pictures that were asked of that, in order.
    asked: VecDeque<(RequestId, Value)>,
}

impl Preview {
    pub fn follow(&mut self, uri: Option<&str>) {
        self.show(None);
        *self = Self { uri: uri.map(String::from), is_stale: true, ..Self::default() };
    }

    /// A document was opened, changed or closed.
    pub fn note_change(&mut self, open: &OpenDocument) {
        // A worker may be reading it just now, and not yet have said so.
        let may_be_read = self.read.has(&open.real) || (self.compiling.is_some() && !open.is_page);
        self.is_stale |= self.uri.as_ref() == Some(&open.uri) || may_be_read;
    }

    pub fn look_at_files(&mut self) {
        self.is_stale |= self.read.has_changed();
    }

    pub fn start(&mut self, workspace: &Workspace, workers: &mut Workers) {
        let open = self.uri.as_ref().and_then(|uri| workspace.open.get(uri));
        let Some(open) = open.filter(|open| self.is_stale && !open.is_page) else { return };
        self.compiling = None;
        if !workers.have_room() {
            return;
        }
        (self.is_stale, self.read) = (false, Dependencies::default());
        match workers.start() {
            Ok(worker) => {
                let scene = job(open, &open.text.content);
                let job = json!({ "preview": scene, "unsaved": workspace.unsaved() });
                self.compiling.insert(worker).send(&job);
                self.tell(json!({ "compiling": true }));
            }
            Err(cause) => self.tell(json!({ "error": format!("cannot start scenec: {cause}") })),
        }
    }

    pub fn draw(&mut self, id: RequestId, turn: &Value) {
        let Some(worker) = &mut self.showing else { return respond(id, Ok(json!({}))) };
        let job = ["right", "down", "draft", "theme"]
            .into_iter()
            .map(|it| (it, turn[it].clone()))
            .collect();
        worker.send(&job);
        self.asked.push_back((id, job));
    }

    pub fn take_report(&mut self, id: Id, report: &Value) {
        if is(&self.showing, id) {
            let asker = self.asked.pop_front();
            asker.into_iter().for_each(|(id, _)| respond(id, Ok(report["picture"].clone())));
        } else if is(&self.compiling, id) && !self.read.note(report) {
            if let Some(worker) = self.compiling.take().filter(|_| report["error"].is_null()) {
                self.show(Some(worker));
            }
            self.tell(report.clone());
        }
    }

    pub fn note_gone(&mut self, id: Id) {
        if is(&self.compiling, id) {
            self.compiling = None;
            self.tell(json!({ "error": CRASHED }));
        } else if is(&self.showing, id) {
            self.show(None);
            self.tell(json!({ "error": CRASHED }));
        }
    }

    /// Pictures that are still wanted are asked of the new scene.
    fn show(&mut self, worker: Option<Worker>) {
        self.showing = worker;
        std::mem::take(&mut self.asked).into_iter().for_each(|(id, turn)| self.draw(id, &turn));
    }

    fn tell(&self, mut news: Value) {
        news["uri"] = self.uri.clone().into();
        notify("scenec/previewed", news);
    }
}

fn is(worker: &Option<Worker>, id: Id) -> bool {
    worker.as_ref().is_some_and(|worker| worker.id == id)
}
