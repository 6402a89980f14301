//! The tree that parsing gives. It borrows its names and strings from the source.

use crate::base::Span;
use crate::base::color::Color;
use crate::base::geometry::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
}

pub type Block<'a> = Vec<Statement<'a>>;

#[derive(Debug)]
pub struct Statement<'a> {
    pub keyword: Name<'a>,
    pub form: Form<'a>,
}

#[derive(Debug)]
pub enum Form<'a> {
    Command(Command<'a>),
    Let {
        name: Name<'a>,
        parameters: Option<Vec<Parameter<'a>>>,
        value: Expr<'a>,
    },
    For {
        name: Name<'a>,
        over: Expr<'a>,
        body: Block<'a>,
    },
    If {
        branches: Vec<(Expr<'a>, Block<'a>)>,
        otherwise: Option<Block<'a>>,
    },
    Def {
        name: Name<'a>,
        parameters: Vec<Parameter<'a>>,
        body: Block<'a>,
    },
    /// Did not parse. Uses of the name that it was to define are not further mistakes.
    Broken {
        defines: Option<Name<'a>>,
    },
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
}

#[derive(Debug)]
pub struct Expr<'a> {
    pub kind: ExprKind<'a>,
    pub span: Span,
}

impl<'a> Expr<'a> {
    /// The name that this is, unless it is in brackets.
    pub fn word(&self) -> Option<&'a str> {
        match self.kind {
            ExprKind::Name(name) if name.len() == self.span.len() => Some(name),
            _ => None,
        }
    }

    /// Whether `name` stands anywhere in it as a value.
    pub fn mentions(&self, name: &str) -> bool {
        let has = |part: &Expr| part.mentions(name);
        match &self.kind {
            ExprKind::Name(own) => *own == name,
            ExprKind::Number(_) | ExprKind::Angle(_) | ExprKind::Coordinates(_) => false,
            ExprKind::Length { .. } | ExprKind::Color(_) | ExprKind::Text(_) => false,
            ExprKind::Point(parts) | ExprKind::List(parts) | ExprKind::Range(parts) => {
                parts.iter().any(has)
            }
            ExprKind::Negate(inner) | ExprKind::Not(inner) => has(inner),
            ExprKind::Call(_, arguments) => arguments.iter().any(|argument| has(&argument.value)),
            ExprKind::Comprehension(item, clauses) => {
                has(item) || clauses.iter().any(|(Clause::For(_, it) | Clause::If(it))| has(it))
            }
            ExprKind::Chain(first, links) => {
                has(first)
                    || links.iter().any(|link| match link {
                        Link::Binary(_, it) | Link::And(it) | Link::Or(it) | Link::Index(it) => {
                            has(it)
                        }
                        Link::Field(_) => false,
                    })
            }
            ExprKind::If(branches, otherwise) => {
                has(otherwise) || branches.iter().any(|(test, value)| has(test) || has(value))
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
    Name(&'a str),
    /// A point of plain numbers.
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
}

#[derive(Debug)]
pub enum Link<'a> {
    Binary(Operator, Expr<'a>),
    And(Expr<'a>),
    Or(Expr<'a>),
    Index(Expr<'a>),
    Field(Name<'a>),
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
