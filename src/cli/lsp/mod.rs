//! `scenec lsp`: a language server on standard input and output.
//!
//! One thread holds the documents and answers requests, none of which draws anything. Checking and
//! previewing are left to worker processes, since only a process can be stopped midway and have its
//! memory taken back.

mod answers;
mod checks;
mod diagnostics;
mod jobs;
mod overlay;
mod page;
mod preview;
mod server;
mod text;
mod transport;
mod uri;
mod worker;
mod workspace;

use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};
use lsp_server::{ErrorCode, Message, RequestId};
use serde_json::Value;

use super::args::root_parser;
use super::report::Failure;
use server::Server;
use transport::{RequestError, respond};

/// How often the files that scenes read are looked at again.
const LOOK_EVERY: Duration = Duration::from_millis(250);

#[derive(Args)]
pub struct LspArgs {
    /// Let scenes read files under this folder only
    #[arg(long, value_name = "DIR", value_parser = root_parser(), value_hint = ValueHint::DirPath)]
    root: Option<PathBuf>,
    /// Some editors always ask for this, which is all that there is
    #[arg(long, hide = true)]
    stdio: bool,
    /// Work for a server
    #[arg(long, hide = true)]
    worker: bool,
}

enum Event {
    Message(Message),
    /// The client sent something that is no message, and this is why.
    Malformed(serde_json::Error),
    ClientGone,
    Report(worker::Id, Value),
    WorkerGone(worker::Id),
}

impl Event {
    fn cancels(&self) -> Option<RequestId> {
        let Self::Message(Message::Notification(notification)) = self else { return None };
        let id =
            notification.params.get("id").filter(|_| notification.method == "$/cancelRequest")?;
        serde_json::from_value(id.clone()).ok()
    }
}

pub fn run(args: &LspArgs) -> Result<(), Failure> {
    if args.worker {
        jobs::serve();
    }
    let (sender, events) = mpsc::channel();
    let mut server = Server::new(args.root.as_deref(), sender.clone())
        .map_err(|error| Failure::Other(format!("cannot start the server: {error}")))?;
    std::thread::spawn(move || transport::listen(&sender));
    let mut looked = Instant::now();
    loop {
        // All that has arrived is taken in at once, so that a burst of changes starts one check, and
        // the requests that those have made stale are not worked on.
        let first = events.recv_timeout(LOOK_EVERY);
        let burst: Vec<_> = first.into_iter().chain(events.try_iter()).collect();
        let cancelled: Vec<_> = burst.iter().filter_map(Event::cancels).collect();
        for event in burst {
            match event {
                Event::Message(Message::Request(it)) if cancelled.contains(&it.id) => {
                    respond(
                        it.id,
                        Err(RequestError(ErrorCode::RequestCanceled, "cancelled".into())),
                    );
                }
                event => {
                    if let Some(outcome) = server.handle(event) {
                        return outcome;
                    }
                }
            }
        }
        if looked.elapsed() >= LOOK_EVERY {
            server.look_at_files();
            looked = Instant::now();
        }
        server.catch_up();
    }
}
