//! The previewed scene: its last good figure and its present errors.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use scenec::{Figure, Format, Rendering, Theme};
use serde_json::{Value, json};

use crate::cli::args::SceneArgs;
use crate::cli::compile::{Compiled, compile, contain_panic};
use crate::cli::inputs::Input;
use crate::cli::report::Failure;

/// Frees the thread of a page that has been closed.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

pub struct Live<'a> {
    input: Input,
    args: &'a SceneArgs,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// How many times the scene has been compiled.
    version: u64,
    last_good: Option<Arc<Compiled>>,
    error: Option<String>,
}

/// Degrees of dragging. Only numbers come from the page; the compiler words the statement.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Turn {
    pub right: f64,
    pub down: f64,
}

impl<'a> Live<'a> {
    pub fn new(input: Input, args: &'a SceneArgs) -> Self {
        Self { input, args, state: Mutex::default(), changed: Condvar::new() }
    }

    /// Compiles the scene now and after every change.
    pub fn follow(&self) -> ! {
        loop {
            let (compiled, read) = compile(&self.input, self.args);
            let warnings = compiled.iter().flat_map(|compiled| compiled.figure.warnings());
            warnings.for_each(|warning| self.args.message_format.warn(warning));
            let error = compiled.as_ref().err().map(|failure| {
                self.args.message_format.print(failure);
                failure.to_string()
            });
            let mut state = self.state();
            *state = State {
                version: state.version + 1,
                last_good: compiled.ok().map(Arc::new).or(state.last_good.take()),
                error,
            };
            drop(state);
            self.changed.notify_all();
            read.wait_for_change();
        }
    }

    /// Waits for a version other than the one that the page has `seen`, and describes it.
    pub fn news(&self, seen: u64) -> Value {
        let (state, _) = self
            .changed
            .wait_timeout_while(self.state(), LONGEST_WAIT, |state| state.version == seen)
            .unwrap_or_else(PoisonError::into_inner);
        json!({
            "version": state.version,
            "name": self.input.path().to_string_lossy(),
            "error": state.error,
            "view": state.last_good.as_ref().map(|it| it.figure.turned_view(0.0, 0.0)),
        })
    }

    /// The last good scene, turned; or why it cannot be seen from there.
    pub fn picture(&self, turn: Turn, theme: Theme) -> Value {
        let Some(compiled) = self.state().last_good.clone() else { return json!({}) };
        let scene = self.input.path();
        let view = compiled.figure.turned_view(turn.right, turn.down);
        let described = contain_panic(scene, || {
            if turn == Turn::default() {
                return describe(&compiled.figure, theme);
            }
            let folder = self.args.folder(scene);
            let compiler = self.args.compiler(&folder).view(format!("{view}\n"));
            describe(&compiler.compile(compiled.source.clone())?, theme)
        });
        let mut picture = described.unwrap_or_else(|it| json!({ "error": it.to_string() }));
        picture["overshoot"] = overshoot(&compiled.figure, turn, &view).into();
        picture["view"] = view.into();
        picture
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// How far a drag has gone on past a pole, where the view stops. The page takes it off, so that
/// dragging back answers at once.
fn overshoot(figure: &Figure, Turn { right, down }: Turn, view: &str) -> f64 {
    let steps = (1..=down.abs().min(360.0) as u32).map(|step| f64::from(step).copysign(down));
    steps.take_while(|step| figure.turned_view(right, down - step) == view).last().unwrap_or(0.0)
}

fn describe(figure: &Figure, theme: Theme) -> Result<Value, Failure> {
    let svg = figure.render(Format::Svg, &Rendering { theme, ..Rendering::default() })?;
    let (width, height) = figure.size();
    Ok(json!({
        "svg": String::from_utf8_lossy(&svg),
        "title": figure.title(),
        "width": width,
        "height": height,
    }))
}
