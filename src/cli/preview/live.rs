//! The previewed scene: its last good figure and its present errors.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use scenec::lock;
use scenec::{Rendering, Theme, Turn};
use serde_json::{Value, json};

use crate::cli::args::SceneArgs;
use crate::cli::compile::{Compiled, compile, contain_panic};
use crate::cli::inputs::Input;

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
    /// Whether the next version is under way.
    compiling: bool,
    last_good: Option<Arc<Compiled>>,
    error: Option<String>,
}

impl<'a> Live<'a> {
    pub fn new(input: Input, args: &'a SceneArgs) -> Self {
        Self {
            input,
            args,
            state: Mutex::new(State { compiling: true, ..State::default() }),
            changed: Condvar::new(),
        }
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
                compiling: false,
                last_good: compiled.ok().map(Arc::new).or(state.last_good.take()),
                error,
            };
            drop(state);
            self.changed.notify_all();
            read.wait_for_change();
            self.state().compiling = true;
            self.changed.notify_all();
        }
    }

    /// Waits for a version other than the one that the page has `seen`, or for a change in
    /// whether one is `compiling` if the page asks, and describes the state.
    pub fn news(&self, seen: u64, compiling: Option<bool>) -> Value {
        let is_known = |state: &mut State| {
            state.version == seen && compiling.is_none_or(|known| known == state.compiling)
        };
        let (state, _) = self
            .changed
            .wait_timeout_while(self.state(), LONGEST_WAIT, is_known)
            .unwrap_or_else(PoisonError::into_inner);
        json!({
            "version": state.version,
            "compiling": state.compiling,
            "name": self.input.path().to_string_lossy(),
            "error": state.error,
            "view": state.last_good.as_ref().map(|it| it.figure.turned_view(0.0, 0.0)),
        })
    }

    /// The last good scene, turned; or why it cannot be seen from there.
    pub fn picture(&self, turn: Turn, theme: Theme) -> Value {
        let Some(compiled) = self.state().last_good.clone() else { return json!({}) };
        let rendering = Rendering { theme, ..Rendering::default() };
        let picture = contain_panic(self.input.path(), || {
            if turn.right == 0.0 && turn.down == 0.0 {
                return Ok(compiled.figure.json(&rendering));
            }
            let mut scene = lock(&compiled.scene);
            Ok(scene.turn(&turn).json(&rendering))
        });
        picture.unwrap_or_else(|it| json!({ "error": it.to_string() }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}
