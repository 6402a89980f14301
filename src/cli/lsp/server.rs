//! The life of a session: its start and end, and the documents that change in between.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use lsp_server::{ErrorCode, Message, Notification, Request};
use serde_json::{Value, json};

use super::answers::{Query, tokens};
use super::checks::Checks;
use super::diagnostics::Published;
use super::preview::Preview;
use super::text::Encoding;
use super::transport::{Answer, RequestError, complain, respond};
use super::worker::Workers;
use super::workspace::Workspace;
use super::{Event, uri};
use crate::cli::report::Failure;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Starting,
    Serving,
    ShutDown,
}

pub struct Server {
    phase: Phase,
    /// What the client says that it can do.
    pub client: Value,
    pub workspace: Workspace,
    pub checks: Checks,
    pub published: Published,
    has_news: bool,
    preview: Preview,
    workers: Workers,
}

impl Server {
    pub fn new(root: Option<&Path>, events: Sender<Event>) -> io::Result<Self> {
        let root = root.map(std::path::absolute).transpose()?;
        let working_folder = std::env::current_dir()?;
        Ok(Self {
            phase: Phase::Starting,
            client: Value::Null,
            workspace: Workspace { root, working_folder, ..Workspace::default() },
            checks: Checks::default(),
            published: Published::default(),
            has_news: false,
            preview: Preview::default(),
            workers: Workers::new(events)?,
        })
    }

    /// Returns how the session ended, if it has.
    pub fn handle(&mut self, event: Event) -> Option<Result<(), Failure>> {
        match event {
            Event::Message(Message::Request(request)) => self.answer(request),
            Event::Message(Message::Notification(it)) if it.method != "exit" => self.note(&it),
            Event::Message(Message::Notification(_)) | Event::ClientGone => {
                let abrupt = Failure::Other("the editor left without a `shutdown` request".into());
                return Some(if self.phase == Phase::ShutDown { Ok(()) } else { Err(abrupt) });
            }
            Event::Message(Message::Response(_)) => {}
            Event::Malformed(cause) => complain(&cause),
            Event::Report(id, report) => {
                self.has_news |= self.checks.take_report(id, &report);
                self.preview.take_report(id, &report);
            }
            Event::WorkerGone(id) => {
                self.workers.note_gone();
                self.has_news |= self.checks.note_gone(id, &self.workspace);
                self.preview.note_gone(id);
            }
        }
        None
    }

    pub fn look_at_files(&mut self) {
        self.checks.repeat(|check| check.read.has_changed());
        self.preview.look_at_files();
    }

    /// Starts the work that is waiting, and publishes what has been found.
    pub fn catch_up(&mut self) {
        if self.phase == Phase::Serving {
            self.has_news |= self.checks.start(&self.workspace, &mut self.workers);
            self.preview.start(&self.workspace, &mut self.workers);
            if std::mem::take(&mut self.has_news) {
                self.published.update(&self.workspace, &self.checks);
            }
        }
    }

    fn answer(&mut self, Request { id, method, params }: Request) {
        self.catch_up();
        let refusal = |code, why: &str| Err(RequestError(code, why.into()));
        let answer = match (self.phase, &*method) {
            (Phase::Starting, "initialize") => self.initialize(&params),
            (Phase::Starting, _) => {
                refusal(ErrorCode::ServerNotInitialized, "send `initialize` first")
            }
            (Phase::ShutDown, _) => refusal(ErrorCode::InvalidRequest, "the server has shut down"),
            (_, "initialize") => {
                refusal(ErrorCode::InvalidRequest, "the server has started already")
            }
            (_, "shutdown") => {
                (self.phase, self.checks) = (Phase::ShutDown, Checks::default());
                self.preview.follow(None);
                Ok(Value::Null)
            }
            (_, "scenec/draw") => return self.preview.draw(id, &params),
            _ => panic::catch_unwind(AssertUnwindSafe(|| Query::answer(self, &method, &params)))
                .unwrap_or_else(|_| refusal(ErrorCode::InternalError, "this is a bug in scenec")),
        };
        respond(id, answer);
    }

    fn initialize(&mut self, params: &Value) -> Answer {
        let encoding = Encoding::chosen(&params["capabilities"]["general"]["positionEncodings"]);
        let mut all = folders(&params["workspaceFolders"]);
        if all.is_empty() {
            all.extend(params["rootUri"].as_str().and_then(uri::path));
        }
        (self.workspace.encoding, self.workspace.folders) = (encoding, all);
        (self.phase, self.client) =
            (Phase::Serving, params["capabilities"]["textDocument"].clone());
        // A change that is lost then does no lasting harm, and each check reads it all anyway.
        const WHOLE_TEXT: u8 = 1;
        let capabilities = json!({
            "positionEncoding": encoding.name(),
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT },
            "completionProvider": { "triggerCharacters": ["=", ".", "\"", "/", ":"] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ",", " "] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "documentSymbolProvider": true,
            "renameProvider": { "prepareProvider": true },
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "semanticTokensProvider": { "legend": tokens::legend(), "full": true },
            "colorProvider": true,
            "documentFormattingProvider": true,
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
        });
        let about = json!({ "name": "scenec", "version": env!("CARGO_PKG_VERSION") });
        Ok(json!({ "capabilities": capabilities, "serverInfo": about }))
    }

    /// A notification that is malformed or unknown has no one to refuse, and is dropped.
    fn note(&mut self, Notification { method, params }: &Notification) {
        let document = &params["textDocument"];
        match (&**method, document["uri"].as_str()) {
            _ if self.phase != Phase::Serving => {}
            ("textDocument/didOpen", Some(uri)) => {
                let Some(text) = document["text"].as_str() else { return };
                let language = document["languageId"].as_str().unwrap_or_default();
                self.workspace.add(uri, language, document["version"].clone(), text);
                self.note_text(uri);
            }
            ("textDocument/didChange", Some(uri)) => {
                let Some(open) = self.workspace.open.get_mut(uri) else { return };
                for change in params["contentChanges"].as_array().into_iter().flatten() {
                    open.text.changed(change).into_iter().for_each(|text| open.set_text(text));
                }
                open.version = document["version"].clone();
                self.note_text(uri);
            }
            ("textDocument/didClose", Some(uri)) => {
                let Some(open) = self.workspace.open.remove(uri) else { return };
                self.checks.close(&open);
                self.preview.note_change(&open);
                self.has_news = true;
            }
            ("workspace/didChangeWorkspaceFolders", _) => self.change_folders(&params["event"]),
            ("scenec/preview", _) => self.preview.follow(params["uri"].as_str()),
            _ => {}
        }
    }

    fn note_text(&mut self, uri: &str) {
        let open = &self.workspace.open[uri];
        // If a scene has changed, its check is the news, and nothing flickers until then.
        self.has_news |= !self.checks.update(open);
        self.preview.note_change(open);
        self.published.forget(uri);
    }

    fn change_folders(&mut self, event: &Value) {
        let (workspace, removed) = (&mut self.workspace, folders(&event["removed"]));
        workspace.folders.retain(|folder| !removed.contains(folder));
        workspace.folders.extend(folders(&event["added"]));
        let roots: Vec<_> = workspace.open.values().map(|it| workspace.root_of(&it.path)).collect();
        for (open, root) in workspace.open.values_mut().zip(roots) {
            open.root = root;
            self.preview.note_change(open);
        }
        self.checks.repeat(|_| true);
    }
}

fn folders(list: &Value) -> Vec<PathBuf> {
    list.as_array().into_iter().flatten().filter_map(|it| uri::path(it["uri"].as_str()?)).collect()
}
