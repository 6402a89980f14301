//! The call that a viewer makes for each picture.

use scenec::Turn;
use serde_json::Value;

use crate::figures::Writing;
use crate::reply::{Failure, Reply, diagnostics};
use crate::request::Request;
use crate::scenes::with_scene;

pub fn turn_of(request: &Request) -> Result<Turn, Failure> {
    let side = |value: &Value| u32::try_from(value.as_u64()?).ok();
    let size = |value: &Value| side(&value[0]).zip(side(&value[1]));
    Ok(Turn {
        right: request.number("right")?.unwrap_or(0.0),
        down: request.number("down")?.unwrap_or(0.0),
        draft: request.flag("draft")?,
        within: request.optional("within", "a width and a height", size)?,
    })
}

/// Draws a kept scene as if it had been dragged.
pub fn turn(request: &Request) -> Result<Reply, Failure> {
    let (turn, rendering) = (turn_of(request)?, Writing::of(request)?.rendering);
    let turned = with_scene(request, |scene| Ok(scene.turn(&turn)))?;
    let mut answer = turned.json(&rendering);
    if let Err(error) = &turned.figure {
        answer["errors"] = diagnostics(error.diagnostics());
    }
    Ok(answer.into())
}
