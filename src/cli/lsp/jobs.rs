//! What a worker process does: checks scenes, or draws one for a preview.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc;
use std::thread;

use scenec::editor::Document;
use scenec::lock;
use scenec::{Compiler, Diagnostic, Evaluated, FileError, Files, Rendering, Turn};
use serde_json::{Value, json};

use super::overlay::Overlay;
use super::worker::read_lines;
use crate::cli::args::theme_named;

/// Takes jobs until standard input is closed.
pub fn serve() -> ! {
    let (sender, jobs) = mpsc::channel();
    thread::spawn(move || {
        read_lines(io::stdin().lock(), |job| _ = sender.send(job));
        std::process::exit(0);
    });
    let mut previewed = None;
    for job in jobs {
        match (job["check"].as_array(), &mut previewed) {
            (Some(scenes), _) => check(scenes, &job["unsaved"]),
            (None, Some(scene)) => draw(scene, &job),
            (None, None) => previewed = Previewed::new(&job),
        }
    }
    std::process::exit(0);
}

fn report(value: &Value) {
    _ = io::stdout().write_all(format!("{value}\n").as_bytes());
}

/// Tells the server of each file before reading it, so that it can watch for a change.
struct ReportingFiles<'a> {
    scene: &'a Value,
    files: Overlay<'a>,
    told: Mutex<BTreeSet<PathBuf>>,
}

impl Files for ReportingFiles<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        if lock(&self.told).insert(path.into()) {
            let (reads, is_allowed) = (path.to_string_lossy(), self.files.allows(path));
            report(&json!({ "id": self.scene["id"], "reads": reads, "allowed": is_allowed }));
        }
        self.files.read(path, limit)
    }
}

impl<'a> ReportingFiles<'a> {
    fn new(scene: &'a Value, unsaved: &'a Value) -> Self {
        let unsaved = unsaved.as_object().into_iter().flatten();
        let unsaved = unsaved.map(|(path, text)| (Path::new(path), string(text))).collect();
        let files = Overlay::new(string(&scene["root"]).as_ref(), unsaved);
        Self { scene, files, told: Mutex::default() }
    }

    fn document(&self) -> Document<'_> {
        Document::new(string(&self.scene["path"]), string(&self.scene["text"])).files(self)
    }

    fn evaluate(&self) -> Result<Evaluated, scenec::Error> {
        Compiler::new().files(self).evaluate(self.document().source())
    }
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Gives every scene the quick check, which finds most mistakes, before it compiles any in full.
fn check(scenes: &[Value], unsaved: &Value) {
    let tell = |scene: &Value, diagnostics: &[Diagnostic], is_final: bool| {
        let diagnostics: Value = diagnostics.iter().map(Diagnostic::json).collect();
        report(&json!({ "id": scene["id"], "diagnostics": diagnostics, "final": is_final }));
    };
    let scenes: Vec<_> = scenes.iter().map(|scene| ReportingFiles::new(scene, unsaved)).collect();
    for files in scenes.iter().filter(|files| files.scene["quick_checked"] != true) {
        tell(files.scene, &files.document().check(), false);
    }
    for files in scenes {
        match files.evaluate().and_then(|mut scene| scene.draw(None)) {
            Ok(figure) => tell(files.scene, figure.warnings(), true),
            Err(error) => tell(files.scene, error.diagnostics(), true),
        }
    }
}

struct Previewed {
    scene: Evaluated,
    /// From its own view, which is what a viewer asks for first.
    figure: scenec::Figure,
}

impl Previewed {
    fn new(job: &Value) -> Option<Self> {
        let evaluated = ReportingFiles::new(&job["preview"], &job["unsaved"]).evaluate();
        let drawn = evaluated.and_then(|mut scene| Ok(Self { figure: scene.draw(None)?, scene }));
        report(&match &drawn {
            Ok(previewed) => json!({ "view": previewed.figure.turned_view(0.0, 0.0) }),
            Err(error) => {
                let root = Path::new(string(&job["preview"]["root"])).join("");
                let in_full = format!("--> {}", root.display());
                json!({ "error": error.to_string().replace(&in_full, "--> ") })
            }
        });
        drawn.ok()
    }
}

fn draw(previewed: &mut Previewed, job: &Value) {
    /// Far more than any drag, and small enough to keep its whole degrees.
    const MOST_DEGREES: f64 = 1e6;
    let degrees = |name: &str| job[name].as_f64().unwrap_or(0.0).clamp(-MOST_DEGREES, MOST_DEGREES);
    let (right, down) = (degrees("right"), degrees("down"));
    let turn = Turn { right, down, draft: job["draft"] == true, within: None };
    let theme = theme_named(string(&job["theme"])).unwrap_or_default();
    let rendering = Rendering { theme, ..Rendering::default() };
    let picture = match turn == Turn::default() {
        true => previewed.figure.json(&rendering),
        false => previewed.scene.turn(&turn).json(&rendering),
    };
    report(&json!({ "picture": picture }));
}
