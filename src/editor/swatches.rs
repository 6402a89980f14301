//! The colours that a scene spells out.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Document;
use super::analysis::range_of;
use super::cursor::{blocks, expressions};
use super::describe::channels;
use crate::base::color::Color;
use crate::language::functions::FunctionSpec;
use crate::language::syntax::{Expr, ExprKind, Name, Statement, parse};
use crate::language::value::meter::{LiveCount, Meter};
use crate::language::value::{Value, predefined, predefined_names};

/// A colour, and where it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Swatch {
    /// Its name, its hex digits or its call of `rgb`.
    pub range: Range<usize>,
    /// Red, green, blue and opacity.
    pub color: [u8; 4],
}

impl Document<'_> {
    /// Every colour that is written as a name, in hex, or as `rgb` of plain numbers.
    pub fn swatches(&self) -> Vec<Swatch> {
        let analysis = self.analyze();
        let Some(start) = analysis.position(self.path, 0) else { return Vec::new() };
        let mentions = analysis.scene.index.mentions.iter();
        let own = mentions.filter_map(|it| it.0.start.checked_sub(start)).collect();
        let mut search = Search { own, found: Vec::new() };
        search.statements(&parse(self.text).statements);
        search.found.sort_by_key(|swatch| swatch.range.start);
        search.found
    }
}

/// The ways to write a colour: in hex, by its names if it has any, and with `rgb`.
pub fn spellings([r, g, b, a]: [u8; 4]) -> Vec<String> {
    let color = Color { r, g, b, a };
    let is_it = |name: &&str| matches!(predefined(name), Some(Value::Color(it)) if it == color);
    let mut names: Vec<_> = predefined_names().filter(is_it).map(String::from).collect();
    names.sort();
    let opacity = if a == u8::MAX { String::new() } else { format!(", {:.3}", color.alpha()) };
    let call = format!("rgb({r}, {g}, {b}{opacity})");
    Value::Color(color).brief().into_iter().chain(names).chain([call]).collect()
}

struct Search {
    /// Where the scene's own names start, which hide the language's.
    own: FxHashSet<u32>,
    found: Vec<Swatch>,
}

impl Search {
    fn statements(&mut self, all: &[Statement]) {
        for statement in all {
            expressions(statement).into_iter().for_each(|it| self.expression(it));
            blocks(statement).into_iter().for_each(|block| self.statements(&block.statements));
        }
    }

    fn expression(&mut self, expr: &Expr) {
        let is_builtin = |name: &Name| !self.own.contains(&name.span.start);
        let (span, value) = match &expr.kind {
            ExprKind::Color(color) => (expr.span, Some(Value::Color(*color))),
            ExprKind::Name(name) if is_builtin(name) => (name.span, predefined(name.text)),
            ExprKind::Call(name, _) if is_builtin(name) => (expr.span, plain_rgb(expr)),
            _ => (expr.span, None),
        };
        match value {
            Some(Value::Color(color)) => {
                self.found.push(Swatch { range: range_of(span), color: channels(color) });
            }
            _ => expr.for_each_part(|part| self.expression(part)),
        }
    }
}

fn plain_rgb(call: &Expr) -> Option<Value> {
    let ExprKind::Call(name, arguments) = &call.kind else { return None };
    let rgb = FunctionSpec::named(name.text).filter(|it| it.name == "rgb")?;
    let numbers = arguments.iter().map(|argument| match (argument.name, &argument.value.kind) {
        (None, ExprKind::Number(number)) => Some(Value::from(*number)),
        _ => None,
    });
    let mut numbers = numbers.collect::<Option<Vec<_>>>()?;
    rgb.arity().contains(&numbers.len()).then_some(())?;
    numbers.resize(rgb.parameters.len(), Value::from(1.0));
    rgb.apply(&numbers, &mut Meter::new(u64::MAX, &LiveCount::default())).ok()
}
