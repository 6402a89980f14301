//! The tree that parsing gives. It borrows its names and strings from the source.

use crate::base::Span;
use crate::base::color::Color;
use crate::base::geometry::Vec3;

/// Its text is empty where a name should stand and none does.
#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

#[derive(Debug)]
pub struct Block<'a> {
    pub statements: Box<[Statement<'a>]>,
    /// With its braces. It runs to the end of the text if it is never closed, and is empty if it is
    /// never opened.
    pub span: Span,
}

#[derive(Debug)]
pub struct Statement<'a> {
    pub keyword: Name<'a>,
    pub form: Form<'a>,
    /// Up to what ends it, so with any blanks and comment that follow it on its line.
    pub span: Span,
    /// Set if it has a mistake outside its blocks.
    pub damage: Option<Box<Damage<'a>>>,
}

#[derive(Debug)]
pub struct Damage<'a> {
    /// What was read in the head of a block, or before the `=` of a `let`, and has no place there.
    pub strays: Vec<Expr<'a>>,
    /// Whether its words mean nothing, being for another tool or left over from a broken statement.
    pub is_unreadable: bool,
}

#[derive(Debug)]
pub enum Form<'a> {
    Command(Command<'a>),
    Let { name: Name<'a>, parameters: Option<Vec<Parameter<'a>>>, value: Box<Expr<'a>> },
    For { name: Name<'a>, over: Box<Expr<'a>>, body: Block<'a> },
    If { branches: Vec<(Expr<'a>, Block<'a>)>, otherwise: Option<Block<'a>> },
    Def { name: Name<'a>, parameters: Vec<Parameter<'a>>, body: Block<'a> },
}

#[derive(Debug)]
pub struct Parameter<'a> {
    pub name: Name<'a>,
    pub default: Option<Expr<'a>>,
}

#[derive(Debug)]
pub struct Command<'a> {
    /// From the keyword to the last argument.
    pub head: Span,
    pub arguments: Vec<Argument<'a>>,
    pub block: Option<Block<'a>>,
}

#[derive(Debug)]
pub struct Argument<'a> {
    /// The name of an option, or of a function's parameter.
    pub name: Option<Name<'a>>,
    pub value: Expr<'a>,
    /// Written like the `-Q` of `P -Q`.
    pub minus_after_name: bool,
}

impl<'a> Argument<'a> {
    /// The bare word that this argument is.
    pub fn word(&self) -> Option<&'a str> {
        self.value.word().filter(|_| self.name.is_none())
    }

    /// Whether it is written `name=…`, in any case.
    pub fn is_named(&self, name: &str) -> bool {
        self.name.is_some_and(|own| own.text.eq_ignore_ascii_case(name))
    }

    /// Whether its value is written out as a range.
    pub fn is_range(&self) -> bool {
        matches!(self.value.kind, ExprKind::Range(_))
    }

    pub fn first_positional(all: &[Self]) -> Option<&Self> {
        all.iter().find(|argument| argument.name.is_none())
    }
}

#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

impl<'a> Expr<'a> {
    /// Marks it as part of a mistake, along with `others`, so that no more is said of them.
    #[cold]
    pub(super) fn mark_broken(&mut self, others: impl IntoIterator<Item = Self>) {
        let mut parts = match std::mem::replace(&mut self.kind, ExprKind::Broken(Vec::new())) {
            ExprKind::Broken(parts) if !parts.is_empty() => parts,
            kind => vec![Self { kind, span: self.span }],
        };
        parts.extend(others);
        self.span.end = parts.last().map_or(0, |last| last.span.end).max(self.span.end);
        self.kind = ExprKind::Broken(parts);
    }

    /// The name that this is, unless it is in brackets.
    pub fn word(&self) -> Option<&'a str> {
        match self.kind {
            ExprKind::Name(name) if name.span == self.span => Some(name.text),
            _ => None,
        }
    }

    /// Whether `name` stands anywhere in it as a value.
    pub fn mentions(&self, name: &str) -> bool {
        let mut is_found = matches!(self.kind, ExprKind::Name(own) if own.text == name);
        self.for_each_part(|part| is_found = is_found || part.mentions(name));
        is_found
    }

    /// Visits the expressions directly inside it, in the order of the text.
    pub fn for_each_part<'e>(&'e self, mut visit: impl FnMut(&'e Self)) {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Angle(_) | ExprKind::Coordinates(_) => {}
            ExprKind::Length { .. } | ExprKind::Color(_) => {}
            ExprKind::Text(_) | ExprKind::Name(_) => {}
            ExprKind::Point(parts)
            | ExprKind::List(parts)
            | ExprKind::Range(parts)
            | ExprKind::Broken(parts) => parts.iter().for_each(visit),
            ExprKind::Negate(inner) | ExprKind::Not(inner) => visit(inner),
            ExprKind::Call(_, arguments) => arguments.iter().for_each(|it| visit(&it.value)),
            ExprKind::Comprehension(item, clauses) => {
                visit(item);
                clauses.iter().for_each(|(Clause::For(_, it) | Clause::If(it))| visit(it));
            }
            ExprKind::Chain(first, links) => {
                visit(first);
                links.iter().filter_map(Link::operand).for_each(visit);
            }
            ExprKind::If(branches, otherwise) => {
                branches.iter().flat_map(|(test, value)| [test, value]).for_each(&mut visit);
                visit(otherwise);
            }
        }
    }
}

#[derive(Debug)]
pub enum ExprKind<'a> {
    Number(f64),
    /// In radians.
    Angle(f64),
    /// In pixels.
    Length {
        pixels: f64,
        is_on_paper: bool,
    },
    Color(Color),
    /// What stands between the quotes, with `\"` still escaped.
    Text(&'a str),
    /// With the span of the name alone, inside any brackets.
    Name(Name<'a>),
    /// A point of plain numbers, as the compiler reads it. For tools it is a `Point`.
    Coordinates(Vec3),
    Point(Vec<Expr<'a>>),
    List(Vec<Expr<'a>>),
    Comprehension(Box<Expr<'a>>, Vec<Clause<'a>>),
    Call(Box<Name<'a>>, Vec<Argument<'a>>),
    Negate(Box<Expr<'a>>),
    Not(Box<Expr<'a>>),
    /// A value and what is done to it, from left to right.
    Chain(Box<Expr<'a>>, Vec<Link<'a>>),
    /// The two ends, and the step if there is one.
    Range(Vec<Expr<'a>>),
    If(Vec<(Expr<'a>, Expr<'a>)>, Box<Expr<'a>>),
    /// Has a mistake that is already reported, and holds what could be read. A value that is
    /// missing has no parts and an empty span.
    Broken(Vec<Expr<'a>>),
}

#[derive(Debug)]
pub enum Link<'a> {
    Binary(Operator, Expr<'a>),
    And(Expr<'a>),
    Or(Expr<'a>),
    Index(Expr<'a>),
    Field(Name<'a>),
}

impl<'a> Link<'a> {
    pub fn operand(&self) -> Option<&Expr<'a>> {
        match self {
            Self::Binary(_, it) | Self::And(it) | Self::Or(it) | Self::Index(it) => Some(it),
            Self::Field(_) => None,
        }
    }
}

#[derive(Debug)]
pub enum Clause<'a> {
    For(Name<'a>, Expr<'a>),
    If(Expr<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}
