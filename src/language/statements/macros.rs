//! Reads `macro`, and finds the macros that a label uses.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::given::Given;
use super::{Arguments, SceneBuilder};
use crate::base::wording::abridged;
use crate::base::{Fault, limits};
use crate::language::Result;
use crate::scene::{Macro, commands};

/// The macros defined so far, none of which leads back to itself.
#[derive(Clone, Default)]
pub struct Macros(Option<Rc<FxHashMap<Arc<str>, Macro>>>);

impl Macros {
    /// Those that `tex` calls, directly or through one another.
    pub fn used_by(&self, tex: &str) -> Result<Option<Arc<[Macro]>>> {
        let Some(defined) = &self.0 else { return Ok(None) };
        let (mut used, mut seen, mut length) = (Vec::<&Macro>::new(), FxHashSet::default(), 0);
        let (mut next, mut searched) = (Some(tex), 0);
        while let Some(tex) = next {
            let called = commands(tex).filter_map(|name| defined.get(name));
            for called in called.filter(|called| seen.insert(&called.name)) {
                length += called.name.len() + called.body.chars().count();
                if length > limits::LABEL_CHARACTERS {
                    let limit = format!("{} characters", limits::LABEL_CHARACTERS);
                    return Err(Fault::limit("the macros that this uses are", limit));
                }
                used.push(called);
            }
            next = used.get(searched).map(|called| &*called.body);
            searched += 1;
        }
        Ok((!used.is_empty()).then(|| used.into_iter().cloned().collect()))
    }
}

pub fn define_macro(arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<()> {
    let name = macro_name(arguments.require("a name and its meaning")?)?;
    let given = arguments.require("a name and its meaning")?;
    check_body(given)?;
    let body = arguments.text(given)?;
    let calls_it = |tex: &str| commands(tex).any(|command| command == name);
    let through = body.macros.iter().flat_map(|used| used.iter()).find(|it| calls_it(&it.body));
    if calls_it(&body.source) || through.is_some() {
        let route = through.map(|it| format!(", through `{}`", abridged(&it.name)));
        let message = format!("`{}` calls itself{}", abridged(name), route.unwrap_or_default());
        return Err(given
            .error(message)
            .hint("it would never stop expanding; choose another name"));
    }
    // With no other holder, the table changes in place.
    arguments.macros = Macros::default();
    let defined = Rc::make_mut(builder.macros.0.get_or_insert_default());
    if defined.len() == limits::MACROS && !defined.contains_key(name) {
        return Err(Fault::limit("this is", format!("{} macros", limits::MACROS)));
    }
    defined.insert(name.into(), Macro { name: name.into(), body: body.source, plain: body.plain });
    Ok(())
}

fn macro_name(given: Given<'_>) -> Result<&str> {
    let name = given.string()?;
    if commands(name).next() == Some(name) {
        return Ok(name);
    }
    Err(given
        .error("a macro's name is a backslash and then letters")
        .hint(r#"as in `macro "\vb" "\mathbf{#1}"`; the arguments are counted from its meaning"#))
}

fn check_body(given: Given) -> Result<()> {
    let body = given.string()?;
    if body.len() > 1 && body.starts_with('$') && body.ends_with('$') {
        return Err(given.error("a macro is maths already").hint("leave out the dollar signs"));
    }
    let (mut depth, mut is_escaped) = (0, false);
    for character in body.chars() {
        match character {
            '{' if !is_escaped => depth += 1,
            '}' if !is_escaped && depth == 0 => {
                return Err(given.error("this macro has a `}` too many"));
            }
            '}' if !is_escaped => depth -= 1,
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped;
    }
    if depth > 0 { Err(given.error("this macro has a `{` that is never closed")) } else { Ok(()) }
}
