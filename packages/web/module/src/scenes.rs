//! Evaluates the scene that a request gives, or finds it among those that were kept.

use std::cell::RefCell;
use std::collections::VecDeque;

use scenec::{Compiler, Evaluated, Source};
use serde_json::Value;

use crate::reply::Failure;
use crate::request::Request;

/// The host never has to free a scene, since one that has been dropped is evaluated again. This is
/// more figures than a reader has in sight.
const MOST_KEPT: usize = 8;

thread_local! {
    /// Each under its host's number for it, the most recently used first.
    static KEPT: RefCell<VecDeque<(usize, Evaluated)>> = const { RefCell::new(VecDeque::new()) };
}

/// Works on the scene that is kept under the number `scene`. One that is not kept is evaluated from
/// `source`, and is kept from then on if the request numbers it.
pub fn with_scene<T>(
    request: &Request,
    work: impl FnOnce(&mut Evaluated) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let Some(number) = request.count("scene")? else { return work(&mut evaluate(request)?) };
    KEPT.with_borrow_mut(|kept| {
        let found = kept.iter().position(|(known, _)| *known == number);
        let scene = match found.and_then(|index| kept.remove(index)) {
            Some((_, scene)) => scene,
            None if request.source()?.is_none() => return Err(Failure::Forgotten),
            None => evaluate(request)?,
        };
        kept.truncate(MOST_KEPT - 1);
        kept.push_front((number, scene));
        work(&mut kept[0].1)
    })
}

fn evaluate(request: &Request) -> Result<Evaluated, Failure> {
    let name = request.optional_text("name")?.unwrap_or("<scene>");
    let [lines, columns] = ["linesBefore", "columnsBefore"].map(|name| request.count(name));
    let text = request.source()?.ok_or_else(|| Failure::new("no scene was given"))?;
    let mut source = Source::new(name, text).embedded(lines?.unwrap_or(0), columns?.unwrap_or(0));
    let mut compiler = Compiler::new().files(&request.files);
    let entries = |name| request.optional(name, "an object", Value::as_object);
    for (name, value) in entries("defines")?.into_iter().flatten() {
        let kinds = "a number, a boolean, a point, a list or the text of an expression";
        let wrong = || Failure::new(format!("the definition of `{name}` must be {kinds}"));
        compiler = compiler.define(name, expression(value).ok_or_else(wrong)?);
    }
    if let Some(view) = request.optional_text("view")? {
        compiler = compiler.view(view);
    }
    if let Some(preamble) = request.optional_text("preamble")? {
        source = source.with_preamble(preamble);
    }
    #[cfg(feature = "full")]
    let mut scene = compiler.evaluate(source)?;
    #[cfg(not(feature = "full"))]
    let mut scene = compiler.evaluate_with_fonts(source, crate::host::fonts::from_host)?;
    if let Some(pixels) = request.count("defaultWidth")? {
        scene.default_width(pixels as u32);
    }
    Ok(scene)
}

fn expression(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        Value::Array(items) => {
            let parts = items.iter().map(expression).collect::<Option<Vec<_>>>()?.join(", ");
            let is_point = matches!(items.len(), 2 | 3) && items.iter().all(Value::is_number);
            Some(if is_point { format!("({parts})") } else { format!("[{parts}]") })
        }
        Value::Null | Value::Object(_) => None,
    }
}
