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
    /// Whether the next version is under way.
    compiling: bool,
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
        let view = compiled.figure.turned_view(turn.right, turn.down);
        let described = contain_panic(self.input.path(), || {
            if turn == Turn::default() {
                return describe(&compiled.figure, theme);
            }
            let mut scene = compiled.scene.lock().unwrap_or_else(PoisonError::into_inner);
            describe(&scene.draw(Some(&view))?, theme)
        });
        let mut picture = described.unwrap_or_else(|it| json!({ "error": it.to_string() }));
        let (Turn { right, down }, figure) = (turn, &compiled.figure);
        picture["overshoot"] = json!({
            "right": overshoot(right, |right| figure.turned_view(right, down) == view),
            "down": overshoot(down, |down| figure.turned_view(right, down) == view),
        });
        picture["view"] = view.into();
        picture
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The whole degrees by which a drag has gone on past where the view stops, as at a pole.
fn overshoot(drag: f64, gives_same_view: impl Fn(f64) -> bool) -> f64 {
    /// Far more than a view's rounding can hide, and far from a whole turn.
    const FURTHER: f64 = 45.0;
    if !gives_same_view(drag + FURTHER.copysign(drag)) {
        return 0.0;
    }
    let (mut idle, mut moving) = (0.0, drag.abs().floor() + 1.0);
    while moving - idle > 1.0 {
        let back = f64::midpoint(idle, moving).floor();
        if gives_same_view(drag - back.copysign(drag)) {
            idle = back;
        } else {
            moving = back;
        }
    }
    idle.copysign(drag)
}

fn describe(figure: &Figure, theme: Theme) -> Result<Value, Failure> {
    let svg = figure.render(Format::Svg, &Rendering { theme, ..Rendering::default() })?;
    let (width, height) = figure.size();
    let warnings = figure.warnings().iter().map(|warning| warning.render(false));
    Ok(json!({
        "svg": String::from_utf8_lossy(&svg),
        "title": figure.title(),
        "width": width,
        "height": height,
        "warnings": warnings.collect::<Value>(),
    }))
}
