//! Starts the processes that compile scenes for the server. Each takes jobs and gives reports as
//! lines of JSON, and ends the moment that its input is closed.

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::Sender;
use std::thread;

use serde_json::Value;

use super::Event;

pub type Id = u64;

pub const CRASHED: &str = "scenec stopped on this scene, for want of memory or by a bug";

/// One that checks, two that preview, and two on their way out.
const MOST_ALIVE: usize = 5;

/// Dropping it stops its work.
pub struct Worker {
    pub id: Id,
    jobs: ChildStdin,
}

impl Worker {
    /// If the worker has died, an event says so.
    pub fn send(&mut self, job: &Value) {
        _ = self.jobs.write_all(format!("{job}\n").as_bytes());
    }
}

pub struct Workers {
    program: PathBuf,
    events: Sender<Event>,
    started: Id,
    ended: Id,
}

impl Workers {
    pub fn new(events: Sender<Event>) -> io::Result<Self> {
        Ok(Self { program: std::env::current_exe()?, events, started: 0, ended: 0 })
    }

    pub fn have_room(&self) -> bool {
        self.started - self.ended < MOST_ALIVE as Id
    }

    pub fn note_gone(&mut self) {
        self.ended += 1;
    }

    pub fn start(&mut self) -> io::Result<Worker> {
        let mut command = Command::new(&self.program);
        let command =
            command.args(["lsp", "--worker"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn()?;
        let (jobs, reports) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        self.started += 1;
        let (id, events) = (self.started, self.events.clone());
        thread::spawn(move || {
            read_lines(BufReader::new(reports), |report| {
                _ = events.send(Event::Report(id, report))
            });
            _ = child.wait();
            _ = events.send(Event::WorkerGone(id));
        });
        Ok(Worker { id, jobs })
    }
}

pub fn read_lines(input: impl BufRead, take: impl FnMut(Value)) {
    input.lines().map_while(|line| serde_json::from_str(&line.ok()?).ok()).for_each(take);
}
