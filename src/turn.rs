//! A scene as it looks after a drag, for any viewer that lets its user turn one.

use serde_json::{Value, json};

use crate::base::limits::CANVAS_SIDE;
use crate::evaluated::Evaluated;
use crate::figure::Figure;
use crate::language::diagnostic::Error;
use crate::output::{Format, Rendering};
use crate::scene::{Canvas, Fit, View};
use crate::view::turned_statement;

/// A draft's facets stray this many times as far as usual, which is under two pixels. A surface then
/// has as many times fewer, and its outline still looks round while it moves.
const DRAFT_COARSENESS: f64 = 12.0;

/// What a viewer asks for. Only numbers come from it; the compiler words the statement.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Turn {
    /// Degrees of dragging, from the scene's own view.
    pub right: f64,
    /// The same, downward.
    pub down: f64,
    /// Samples curved shapes coarsely, for a picture that will be on show only for a moment.
    pub draft: bool,
    /// The width and height in pixels of a frame that must not change, as in a page of text. A
    /// scene that states its scale keeps its own canvas.
    pub within: Option<(u32, u32)>,
}

/// What a [`Turn`] leads to.
#[derive(Debug)]
#[non_exhaustive]
pub struct Turned {
    /// The figure, or why the scene cannot be seen from there.
    pub figure: Result<Figure, Error>,
    /// The `view` statement that gives it.
    pub view: String,
    /// The whole degrees, right and down, by which the drag went on past where the view stops, as
    /// at a pole. A viewer takes them off, so that dragging back answers at once.
    pub overshoot: (f64, f64),
}

impl Evaluated {
    /// Draws the scene as if it had been dragged.
    ///
    /// ```
    /// use scenec::{Compiler, Source, Turn};
    ///
    /// let mut ball = Compiler::new().evaluate(Source::new("a.scene", "sphere (0,0,0) 1"))?;
    /// let turned = ball.turn(&Turn { down: 100.0, within: Some((300, 200)), ..Turn::default() });
    /// assert_eq!((&*turned.view, turned.overshoot), ("view orbit 30 90", (0.0, 30.0)));
    /// assert_eq!(turned.figure?.size(), (300, 200));
    /// # Ok::<(), scenec::Error>(())
    /// ```
    pub fn turn(&mut self, &Turn { right, down, draft, within }: &Turn) -> Turned {
        let own = &self.artwork.whole[0].view;
        let view = turned_statement(own, right, down);
        let overshoot = (
            overshoot(right, |right| turned_statement(own, right, down) == view),
            overshoot(down, |down| turned_statement(own, right, down) == view),
        );
        let canvases: Vec<_> =
            self.artwork.whole.iter().map(|scene| scene.canvas.clone()).collect();
        if let Some(size) = within {
            self.artwork.whole.iter_mut().for_each(|scene| frame(&mut scene.canvas, size));
        }
        self.artwork.coarseness = if draft { DRAFT_COARSENESS } else { 1.0 };
        let figure = self.draw((right != 0.0 || down != 0.0).then_some(&view));
        self.artwork.coarseness = 1.0;
        self.artwork.whole.iter_mut().zip(canvases).for_each(|(scene, own)| scene.canvas = own);
        Turned { figure, view, overshoot }
    }

    /// Whether a drag changes the picture, as it does unless the scene is flat or each of its
    /// panels has a view of its own.
    pub(crate) fn can_turn(&self) -> bool {
        let pictures = self.artwork.pictures(Some(&View::Flat));
        self.artwork.whole[0].view != View::Flat && pictures.iter().any(|it| it.has_other_view())
    }
}

impl Turned {
    /// The answer that the viewer in `packages/web/viewer` takes: [`Figure::json`] or an `error`,
    /// with the `view` and the `overshoot`.
    pub fn json(&self, rendering: &Rendering) -> Value {
        let mut answer = self.figure.as_ref().map_or_else(refusal, |it| it.json(rendering));
        answer["view"] = self.view.as_str().into();
        answer["overshoot"] = json!({ "right": self.overshoot.0, "down": self.overshoot.1 });
        answer
    }
}

impl Figure {
    /// The figure for a viewer: its `svg`, `view`, `title`, `width`, `height` and `warnings`, and
    /// whether it `turns`.
    pub fn json(&self, rendering: &Rendering) -> Value {
        let svg = match self.render(Format::Svg, rendering) {
            Ok(svg) => svg,
            Err(error) => return refusal(&error),
        };
        let (width, height) = self.size();
        json!({
            "svg": String::from_utf8_lossy(&svg),
            "view": self.turned_view(0.0, 0.0),
            "turns": self.can_turn,
            "title": self.title(),
            "width": width,
            "height": height,
            "warnings": self.warnings().iter().map(|it| it.render(false)).collect::<Value>(),
        })
    }
}

fn refusal(error: &Error) -> Value {
    json!({ "error": error.to_string() })
}

fn frame(canvas: &mut Canvas, (width, height): (u32, u32)) {
    if !matches!(canvas.fit, Fit::Fixed { .. }) {
        let side = |pixels: u32| Some(f64::from(pixels.clamp(1, CANVAS_SIDE)));
        (canvas.width, canvas.height) = (side(width), side(height));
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
