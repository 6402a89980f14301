//! Expressions, by precedence climbing.

use nom::Parser;
use nom::combinator::opt;

use super::mistake::{self, unexpected};
use super::token::{self, MINUS, after_keyword, skip_lines, skip_space};
use super::{Argument, Clause, Expr, ExprKind, Link, Locator, Name, Operator, Parsed};
use crate::base::Fault;

#[derive(Clone, Copy)]
pub struct Context {
    locator: Locator,
    /// How many brackets and signs are open, and how many operators await their right side.
    depth: u16,
    operators: u16,
    spacing: Spacing,
}

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// One of several arguments, so that ` -1` starts the next.
    Argument,
    /// The only expression that can stand here.
    Free,
    /// As `Free`, and line ends are spaces.
    Bracketed,
}

impl Context {
    pub fn argument(locator: Locator) -> Self {
        Self { locator, depth: 0, operators: 0, spacing: Spacing::Argument }
    }

    pub fn free(locator: Locator) -> Self {
        Self { locator, depth: 0, operators: 0, spacing: Spacing::Free }
    }

    pub fn bracketed(locator: Locator) -> Self {
        Self { locator, depth: 0, operators: 0, spacing: Spacing::Bracketed }
    }

    fn skip(self, input: &str) -> &str {
        skip_space(input, self.spacing == Spacing::Bracketed)
    }

    fn deeper(self, at: &str) -> Result<Self, Fault> {
        if self.depth >= self.locator.nesting {
            return Err(Fault::too_deep("this expression is").at(self.locator.first(at, 0)));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    /// Two operators a bracket, as in `a + x*(…)`, may reach the full depth.
    fn right_of_operator(self, at: &str) -> Result<Self, Fault> {
        if self.operators >= 2 * self.locator.nesting {
            return Err(Fault::too_deep("this expression is").at(self.locator.first(at, 0)));
        }
        Ok(Self { operators: self.operators + 1, ..self })
    }

    fn inside_brackets(self, at: &str) -> Result<Self, Fault> {
        Ok(Self { spacing: Spacing::Bracketed, ..self.deeper(at)? })
    }

    fn node<'a>(self, from: &str, rest: &'a str, kind: ExprKind<'a>) -> Parsed<'a, Expr<'a>> {
        Ok((rest, Expr { kind, span: self.locator.span(from, rest) }))
    }
}

/// How tightly operators bind, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Any,
    Or,
    And,
    Comparison,
    Range,
    Sum,
    Product,
    Power,
}

#[derive(Clone, Copy)]
enum Infix {
    Or,
    And,
    Range,
    Binary(Operator),
}

fn infix(input: &str) -> Option<(&str, Infix, Level)> {
    let binary =
        |length: usize, operator, level| (&input[length..], Infix::Binary(operator), level);
    Some(match input.as_bytes() {
        [b'+', ..] => binary(1, Operator::Add, Level::Sum),
        [b'-', ..] => binary(1, Operator::Subtract, Level::Sum),
        [0xe2, 0x88, 0x92, ..] => binary('−'.len_utf8(), Operator::Subtract, Level::Sum),
        [b'*', b'*', ..] | [b'/', b'/' | b'*', ..] | [b'.', b'.', b'.', ..] => return None,
        [b'*', ..] => binary(1, Operator::Multiply, Level::Product),
        [b'/', ..] => binary(1, Operator::Divide, Level::Product),
        [b'%', ..] => binary(1, Operator::Remainder, Level::Product),
        [b'^', ..] => binary(1, Operator::Power, Level::Power),
        [b'=', b'=', ..] => binary(2, Operator::Equal, Level::Comparison),
        [b'!', b'=', ..] => binary(2, Operator::NotEqual, Level::Comparison),
        [b'<', b'=', ..] => binary(2, Operator::LessOrEqual, Level::Comparison),
        [b'>', b'=', ..] => binary(2, Operator::GreaterOrEqual, Level::Comparison),
        [b'<', ..] => binary(1, Operator::Less, Level::Comparison),
        [b'>', ..] => binary(1, Operator::Greater, Level::Comparison),
        [b'.', b'.', ..] => (&input[2..], Infix::Range, Level::Range),
        [b'o' | b'O', ..] => (after_keyword(input, "or")?, Infix::Or, Level::Or),
        [b'a' | b'A', ..] => (after_keyword(input, "and")?, Infix::And, Level::And),
        _ => return None,
    })
}

pub fn expression(input: &str, context: Context) -> Parsed<'_, Expr<'_>> {
    tighter_than(Level::Any, input, context)
}

fn tighter_than(floor: Level, input: &str, context: Context) -> Parsed<'_, Expr<'_>> {
    let input = context.skip(input);
    let (mut rest, mut left) = operand(input, context)?;
    let mut previous = Level::Any;
    loop {
        let at = context.skip(rest);
        let Some((after, infix, level)) = infix(at).filter(|found| found.2 > floor) else { break };
        let signs_next = level == Level::Sum
            && context.spacing == Spacing::Argument
            && at.len() < rest.len()
            && context.skip(after).len() == after.len();
        if signs_next {
            break;
        }
        if level == previous && matches!(level, Level::Comparison | Level::Range) {
            let span = context.locator.span(at, after);
            return Err(mistake::chained(span, level == Level::Range).into());
        }
        previous = level;
        let right;
        (rest, right) = match level {
            Level::Power => tighter_than(Level::Product, after, context.deeper(at)?)?,
            _ => tighter_than(level, after, context.right_of_operator(at)?)?,
        };
        let kind = match infix {
            Infix::Or => linked(left, Link::Or(right)),
            Infix::And => linked(left, Link::And(right)),
            Infix::Binary(operator) => linked(left, Link::Binary(operator, right)),
            Infix::Range => {
                let step;
                (rest, step) = range_step(rest, context.right_of_operator(at)?)?;
                ExprKind::Range([left, right].into_iter().chain(step).collect())
            }
        };
        left = Expr { kind, span: context.locator.span(input, rest) };
    }
    Ok((rest, left))
}

fn linked<'a>(left: Expr<'a>, link: Link<'a>) -> ExprKind<'a> {
    match left.kind {
        ExprKind::Chain(first, mut links) => {
            links.push(link);
            ExprKind::Chain(first, links)
        }
        _ => ExprKind::Chain(Box::new(left), vec![link]),
    }
}

fn range_step(input: &str, context: Context) -> Parsed<'_, Option<Expr<'_>>> {
    match after_keyword(context.skip(input), "step") {
        Some(rest) if token::equals(rest).is_err() => {
            opt(|rest| tighter_than(Level::Range, rest, context)).parse(rest)
        }
        _ => Ok((input, None)),
    }
}

fn operand(input: &str, context: Context) -> Parsed<'_, Expr<'_>> {
    if let Some(rest) = input.strip_prefix(MINUS) {
        let (rest, inner) = tighter_than(Level::Product, rest, context.deeper(input)?)?;
        let kind = match inner.kind {
            ExprKind::Number(number) => ExprKind::Number(-number),
            _ => ExprKind::Negate(Box::new(inner)),
        };
        return context.node(input, rest, kind);
    }
    if let Some(rest) = input.strip_prefix('+') {
        return tighter_than(Level::Product, rest, context.deeper(input)?);
    }
    if let Some(rest) = after_keyword(input, "not") {
        let (rest, inner) = tighter_than(Level::And, rest, context.deeper(input)?)?;
        return context.node(input, rest, ExprKind::Not(Box::new(inner)));
    }
    if let Some(rest) = after_keyword(input, "if") {
        let (rest, kind) = conditional(rest, context.deeper(input)?)?;
        return context.node(input, rest, kind);
    }
    let (rest, kind) = atom(input, context)?;
    let value = Expr { kind, span: context.locator.span(input, rest) };
    if rest.starts_with(['[', '.']) { selections(rest, value, context) } else { Ok((rest, value)) }
}

/// Indexes and fields, which follow their value with no space.
fn selections<'a>(mut rest: &'a str, mut value: Expr<'a>, cx: Context) -> Parsed<'a, Expr<'a>> {
    loop {
        let field = rest.strip_prefix('.').and_then(|after| token::name(after, cx.locator).ok());
        let link;
        (rest, link) = if let Some((after, name)) = field {
            (after, Link::Field(name))
        } else if let Some(inside) = rest.strip_prefix('[') {
            let (after, index) = expression(inside, cx.inside_brackets(rest)?)?;
            (close(after, rest, cx)?, Link::Index(index))
        } else {
            return Ok((rest, value));
        };
        let span = value.span.to(cx.locator.first(rest, 0));
        value = Expr { kind: linked(value, link), span };
    }
}

fn conditional(mut input: &str, context: Context) -> Parsed<'_, ExprKind<'_>> {
    let enclosed = match context.spacing {
        Spacing::Argument => Context { spacing: Spacing::Free, ..context },
        _ => context,
    };
    let mut branches = Vec::new();
    loop {
        let (rest, condition) = expression(input, enclosed)?;
        let (rest, value) = expression(keyword(context.skip(rest), "then", context)?, enclosed)?;
        branches.push((condition, value));
        let rest = match after_keyword(skip_lines(rest), "else") {
            Some(rest) => context.skip(rest),
            None => keyword(context.skip(rest), "else", context)?,
        };
        let Some(next) = after_keyword(rest, "if") else {
            let (rest, otherwise) = expression(rest, context)?;
            return Ok((rest, ExprKind::If(branches, Box::new(otherwise))));
        };
        input = next;
    }
}

fn keyword<'a>(input: &'a str, word: &str, context: Context) -> Result<&'a str, Fault> {
    after_keyword(input, word)
        .ok_or_else(|| unexpected(context.locator, input, &format!("`{word}`")))
}

fn atom(input: &str, context: Context) -> Parsed<'_, ExprKind<'_>> {
    let locator = context.locator;
    match input.as_bytes() {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => return token::number(input, locator),
        [b'"', ..] => return (|i| token::string(i, locator)).map(ExprKind::Text).parse(input),
        [b'(', ..] => return parenthesised(input, context),
        [b'[', ..] => return list(input, context),
        _ => {}
    }
    match token::name(input, locator) {
        Ok((_, name)) if token::is_reserved(name.text) => {}
        Ok((rest, name)) if rest.starts_with('(') => {
            let (rest, arguments) = items(rest, context, call_argument)?;
            return Ok((rest, ExprKind::Call(Box::new(name), arguments)));
        }
        Ok((rest, name)) => return Ok((rest, ExprKind::Name(name.text))),
        Err(_) => {}
    }
    let (rest, color) =
        token::hex_color(input).ok_or_else(|| unexpected(locator, input, "a value"))?;
    Ok((rest, ExprKind::Color(color)))
}

fn parenthesised(input: &str, context: Context) -> Parsed<'_, ExprKind<'_>> {
    if let Some((rest, point)) = token::coordinates(input) {
        return Ok((rest, ExprKind::Coordinates(point)));
    }
    let (rest, mut parts) = items(input, context, expression)?;
    match parts.len() {
        1 => Ok((rest, parts.remove(0).kind)),
        2 | 3 => Ok((rest, ExprKind::Point(parts))),
        count => Err(mistake::coordinates(context.locator.span(input, rest), count).into()),
    }
}

fn list(input: &str, context: Context) -> Parsed<'_, ExprKind<'_>> {
    let inside = context.inside_brackets(input)?;
    let (mut rest, mut parts) = separated(&input[1..], inside, expression)?;
    let mut clauses = Vec::new();
    while parts.len() == 1 {
        let at = inside.skip(rest);
        let value;
        if let Some(after) = after_keyword(at, "for") {
            let (name, over);
            (rest, (name, over)) = loop_head(after, inside)?;
            clauses.push(Clause::For(name, over));
        } else if let Some(after) = after_keyword(at, "if").filter(|_| !clauses.is_empty()) {
            (rest, value) = expression(after, inside)?;
            clauses.push(Clause::If(value));
        } else {
            break;
        }
    }
    let rest = close(rest, input, context)?;
    if clauses.is_empty() {
        return Ok((rest, ExprKind::List(parts)));
    }
    Ok((rest, ExprKind::Comprehension(Box::new(parts.remove(0)), clauses)))
}

/// `NAME in VALUES`.
pub fn loop_head(input: &str, context: Context) -> Parsed<'_, (Name<'_>, Expr<'_>)> {
    let (rest, name) = new_name(context.skip(input), context.locator)?;
    let rest = keyword(context.skip(rest), "in", context)
        .map_err(|fault| fault.hint("a loop is written `for i in 1..5`"))?;
    let (rest, over) = expression(rest, context)?;
    Ok((rest, (name, over)))
}

/// A name that is being defined.
pub fn new_name(input: &str, locator: Locator) -> Parsed<'_, Name<'_>> {
    match token::name(input, locator) {
        Ok((rest, name)) if !token::is_reserved(name.text) => Ok((rest, name)),
        Ok((_, name)) => {
            let message = format!("`{}` is a keyword, so it cannot be a name", name.text);
            Err(Fault::new(message).at(name.span).into())
        }
        Err(_) => Err(unexpected(locator, input, "a name").into()),
    }
}

fn call_argument(input: &str, context: Context) -> Parsed<'_, Argument<'_>> {
    let (rest, name) = token::option_name(context.skip(input), context.locator)?;
    let (rest, value) = expression(rest, context)?;
    Ok((rest, Argument { name, value, minus_after_name: false }))
}

/// What stands between the bracket that starts `input` and its partner.
fn items<'a, T>(
    input: &'a str,
    context: Context,
    item: impl Fn(&'a str, Context) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<T>> {
    let (rest, parts) = separated(&input[1..], context.inside_brackets(input)?, item)?;
    Ok((close(rest, input, context)?, parts))
}

fn separated<'a, T>(
    mut input: &'a str,
    context: Context,
    item: impl Fn(&'a str, Context) -> Parsed<'a, T>,
) -> Parsed<'a, Vec<T>> {
    let mut parts = Vec::with_capacity(3);
    while !matches!(context.skip(input).as_bytes(), [] | [b')' | b']', ..]) {
        let (rest, part) = item(input, context)?;
        parts.push(part);
        match context.skip(rest).strip_prefix(',') {
            Some(after) => input = after,
            None => return Ok((rest, parts)),
        }
    }
    Ok((input, parts))
}

/// Takes the partner of the bracket that starts `opening`.
fn close<'a>(input: &'a str, opening: &str, context: Context) -> Result<&'a str, Fault> {
    let closer = if opening.starts_with('(') { ')' } else { ']' };
    let rest = skip_space(input, true).strip_prefix(closer);
    rest.ok_or_else(|| mistake::unclosed(context.locator, input, opening, closer))
}
