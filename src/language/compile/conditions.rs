//! Compiles the shapes that have an equation, a condition, or a range that depends on another.
//!
//! Each comparison becomes a formula of its own that gives its two sides, so that a shape can tell
//! how far a point is from satisfying it.

use super::Compiler;
use super::command::Pushed;
use super::names::Namespace;
use super::sampled::range_variables;
use crate::base::limits::COMPARISONS;
use crate::base::{Fault, Span};
use crate::language::Result;
use crate::language::machine::program::Op;
use crate::language::statements::{ArgumentKind, OptionId, StatementSpec, Term};
use crate::language::syntax::{Argument, Expr, ExprKind, Link, Name, Operator, Parameter};
use crate::language::value::Str;

/// Every formula takes three variables. These fill the list, and no scene can write them.
const UNUSED: [&str; 3] = ["0", "1", "2"];

/// An expression, or as much of a chain as comes before one of its links.
#[derive(Clone, Copy)]
struct Subexpression<'e, 't> {
    first: &'e Expr<'t>,
    links: &'e [Link<'t>],
    span: Span,
}

impl<'e, 't> Subexpression<'e, 't> {
    fn of(expr: &'e Expr<'t>) -> Self {
        match &expr.kind {
            ExprKind::Chain(first, links) => Self { first, links, span: expr.span },
            _ => Self { first: expr, links: &[], span: expr.span },
        }
    }

    fn before_last(self) -> Self {
        let links = &self.links[..self.links.len() - 1];
        let end = match links.last() {
            None => return Self::of(self.first),
            Some(Link::Binary(_, it) | Link::And(it) | Link::Or(it) | Link::Index(it)) => it.span,
            Some(Link::Field(name)) => name.span,
        };
        Self { first: self.first, links, span: self.first.span.to(end) }
    }

    fn comparison(self) -> Option<(Self, Operator, Self)> {
        use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        match self.links.last()? {
            Link::Binary(
                it @ (Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual),
                right,
            ) => Some((self.before_last(), *it, Self::of(right))),
            _ => None,
        }
    }

    fn is_condition(self) -> bool {
        match self.links.last() {
            Some(link) => matches!(link, Link::And(_) | Link::Or(_)) || self.comparison().is_some(),
            None => matches!(self.first.kind, ExprKind::Not(_)),
        }
    }

    fn mentions(self, variables: &[Name]) -> bool {
        let has = |expr: &Expr| variables.iter().any(|name| expr.mentions(name.text));
        has(self.first) || self.links.iter().filter_map(Link::operand).any(has)
    }
}

/// Whether it is that option, and not a range variable of the same name.
fn is_option(argument: &Argument, option: OptionId) -> bool {
    argument.is_named(option.name()) && !argument.is_range()
}

/// How many comparisons the statement's condition has so far.
fn comparisons(pushed: &Pushed) -> usize {
    pushed
        .iter()
        .filter(|it| matches!(it.1, ArgumentKind::Term(Term::Inequality | Term::Boolean, _)))
        .count()
}

impl Compiler<'_> {
    /// Whether a sampled statement is one for [`Self::bounded`].
    pub(super) fn is_bounded(&self, statement: &StatementSpec, arguments: &[Argument]) -> bool {
        let first = Argument::first_positional(arguments);
        let is_equation = first.is_some_and(|it| Subexpression::of(&it.value).is_condition());
        let is_trimmed = || match range_variables(statement, 2, arguments, |_| false)[..] {
            // A name that is defined outside means that value here, and not the first variable.
            [(left, _), (_, right)] => {
                arguments
                    .iter()
                    .any(|it| is_option(it, OptionId::Where) && !self.holds_range(it, arguments))
                    || (right.is_range()
                        && right.value.mentions(left.text)
                        && self.names.find(Namespace::Value, left.text).is_none())
            }
            _ => false,
        };
        match statement.name {
            "region" => true,
            "curve" => is_equation,
            "surface" => is_equation || is_trimmed(),
            _ => false,
        }
    }

    /// Whether an option is in truth a variable of the statement's expression.
    fn holds_range(&self, option: &Argument, arguments: &[Argument]) -> bool {
        let first = Argument::first_positional(arguments);
        first.zip(option.name).is_some_and(|(first, name)| first.value.mentions(name.text))
    }

    /// Returns the function of the first argument, unless that is an equation or a condition.
    pub(super) fn bounded(
        &mut self,
        statement: &StatementSpec,
        arguments: &[Argument],
        pushed: &mut Pushed,
    ) -> Result<Option<u32>> {
        let first = Argument::first_positional(arguments);
        let is_condition = first.is_some_and(|it| Subexpression::of(&it.value).is_condition());
        let (counts, form) = match statement.name {
            "region" => (2..=3, "`region` takes inequalities or a point, and two or three ranges"),
            "curve" => (2..=2, "the `curve` of an equation takes two ranges"),
            _ if is_condition => (3..=3, "the `surface` of an equation takes three ranges"),
            _ => (2..=2, "`surface` takes an expression and 2 ranges"),
        };
        let mut variables = range_variables(statement, *counts.end() + 1, arguments, |_| false);
        variables.retain(|(name, it)| {
            let is_mentioned = first.is_some_and(|first| first.value.mentions(name.text));
            let is_variable = it.is_range() && statement.option_named(name.text).is_none();
            is_mentioned || is_variable || ["x", "y", "z"].contains(&name.text)
        });
        let Some(first) = first.filter(|_| counts.contains(&variables.len())) else {
            return Err(Fault::new(form).hint(match statement.name {
                "region" => statement.how_to_write(),
                _ => "write `curve x^2 + y^2 == 1 x=-2..2 y=-2..2`, and for a `surface` add `z=`"
                    .into(),
            }));
        };
        let names: Vec<Name> = variables.iter().map(|it| it.0).collect();
        for (nth, (name, argument)) in variables.iter().enumerate() {
            match &argument.value.kind {
                ExprKind::Range(ends)
                    if ends.len() == 2
                        && Subexpression::of(&argument.value).mentions(&names[..nth]) =>
                {
                    for end in ends {
                        let function =
                            self.formula_of(&names[..nth], end.span, |it| it.expression(end));
                        self.term(Term::RangeEnd, Some(function), end.span, pushed);
                    }
                }
                _ => {
                    self.expression(&argument.value);
                    pushed.push((argument.value.span, ArgumentKind::Variable));
                }
            }
            self.constant(Str::written(name.text, None), name.span);
            pushed.push((name.span, ArgumentKind::Name));
        }
        let (main, mut formula) = (Subexpression::of(&first.value), None);
        match (is_condition, statement.name) {
            (false, _) => {
                formula = Some(self.formula_of(&names, main.span, |it| it.subexpression(main)))
            }
            (true, "region") => self.condition(main, false, &names, pushed)?,
            (true, _) => self.equation(main, &names, pushed)?,
        }
        let mut others = Vec::new();
        for argument in arguments {
            let (value, span) = (Subexpression::of(&argument.value), argument.value.span);
            if std::ptr::eq(argument, first)
                || variables.iter().any(|it| std::ptr::eq(argument, it.1))
            {
                continue;
            }
            if is_option(argument, OptionId::Where) && statement.takes(OptionId::Where) {
                if comparisons(pushed) > 0 {
                    return Err(Fault::new("`where` is given twice")
                        .hint("join them with `and`")
                        .at(span));
                }
                self.condition(value, false, &names, pushed)?;
            } else if is_option(argument, OptionId::Value) && value.mentions(&names) {
                let function = self.formula_of(&names, span, |it| it.subexpression(value));
                self.placeholder(ArgumentKind::ValueFormula(function), span, pushed);
            } else {
                others.push(argument);
            }
        }
        self.arguments(statement, others, pushed)?;
        Ok(formula)
    }

    fn equation(
        &mut self,
        whole: Subexpression,
        variables: &[Name],
        pushed: &mut Pushed,
    ) -> Result<()> {
        let Some((left, Operator::Equal, right)) = whole.comparison() else {
            let fault = Fault::new("this must be one equation, with `==`").at(whole.span);
            return Err(fault
                .hint("`region` fills where inequalities hold, and `where=` trims a `surface`"));
        };
        let function = self.sides([left, right], variables, whole.span);
        self.term(Term::Equation, Some(function), whole.span, pushed);
        Ok(())
    }

    /// Pushes the terms in postfix order, with each `not` moved onto the comparisons.
    fn condition(
        &mut self,
        mut whole: Subexpression,
        is_negated: bool,
        variables: &[Name],
        pushed: &mut Pushed,
    ) -> Result<()> {
        let mut joined = Vec::new();
        while let Some(link @ (Link::And(right) | Link::Or(right))) = whole.links.last() {
            joined.push((matches!(link, Link::And(_)) != is_negated, right));
            whole = whole.before_last();
        }
        match (&whole.first.kind, whole.comparison()) {
            (ExprKind::Not(inner), _) if whole.links.is_empty() => {
                self.condition(Subexpression::of(inner), !is_negated, variables, pushed)?;
            }
            _ if comparisons(pushed) >= COMPARISONS => {
                return Err(Fault::limit(
                    "this condition is",
                    format!("{COMPARISONS} comparisons"),
                )
                .at(whole.span));
            }
            (_, Some((_, Operator::Equal | Operator::NotEqual, _)))
                if whole.mentions(variables) =>
            {
                let fault = Fault::new("an equation has no inside, so it cannot bound a shape");
                return Err(fault
                    .hint("write `<=` or `>=`; `curve` and `surface` draw an equation")
                    .at(whole.span));
            }
            (_, Some((left, operator, right))) if whole.mentions(variables) => {
                let is_less = matches!(operator, Operator::Less | Operator::LessOrEqual);
                let sides = if is_less == is_negated { [right, left] } else { [left, right] };
                let function = self.sides(sides, variables, whole.span);
                self.term(Term::Inequality, Some(function), whole.span, pushed);
            }
            _ => {
                let function = self.formula_of(variables, whole.span, |this| {
                    this.subexpression(whole);
                    this.emit(if is_negated { Op::Not } else { Op::ExpectBoolean }, whole.span);
                });
                self.term(Term::Boolean, Some(function), whole.span, pushed);
            }
        }
        for (is_and, right) in joined.into_iter().rev() {
            self.condition(Subexpression::of(right), is_negated, variables, pushed)?;
            self.term(if is_and { Term::And } else { Term::Or }, None, right.span, pushed);
        }
        Ok(())
    }

    fn sides(&mut self, sides: [Subexpression; 2], variables: &[Name], span: Span) -> u32 {
        self.formula_of(variables, span, |this| {
            sides.into_iter().for_each(|side| this.subexpression(side));
            this.emit(Op::Point(2), span);
        })
    }

    fn subexpression(&mut self, Subexpression { first, links, span }: Subexpression) {
        self.chain(first, links, span);
    }

    fn formula_of(&mut self, variables: &[Name], span: Span, body: impl FnOnce(&mut Self)) -> u32 {
        let unused = UNUSED[variables.len()..].iter().map(|&text| Name { text, span });
        let names = variables.iter().copied().chain(unused);
        let parameters: Vec<_> = names.map(|name| Parameter { name, default: None }).collect();
        self.formula_with(&parameters, span, body)
    }

    fn term(&mut self, term: Term, function: Option<u32>, span: Span, pushed: &mut Pushed) {
        let kind = ArgumentKind::Term(term, function.unwrap_or(Term::NO_FUNCTION));
        self.placeholder(kind, span, pushed);
    }
}
