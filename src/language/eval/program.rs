//! A scene with its names resolved, as instructions for a stack machine.

use std::ops::Range;

use super::functions::Builtin;
use super::statements::{Key, Statement};
use super::value::Value;
use crate::language::source::Span;
use crate::language::syntax::Operator;

/// Each name that the scene defines has a place of its own. Functions are not values, so the
/// latest call is the only one whose names can be reached.
pub type Slot = u32;
/// An index into [`Program::ops`].
pub type Address = u32;
/// Numbers a statement, an argument or a string, for [`super::Places`].
pub type Mark = u32;

#[derive(Default)]
pub struct Program {
    pub ops: Vec<Op>,
    /// What to blame when each op fails.
    pub spans: Vec<Span>,
    pub constants: Vec<Value>,
    pub functions: Vec<Function>,
    pub sites: Vec<Site>,
    /// For each mark that is an argument, the option that it gives.
    pub keys: Vec<Key>,
    pub slot_count: Slot,
    /// The variable of `animate`, and that statement.
    pub clock: Option<(Slot, Span)>,
}

#[derive(Clone, Copy)]
pub enum Op {
    Number(f64),
    Constant(u32),
    Load(Slot),
    Store(Slot),
    Forget(Slot),
    /// These three take that many values.
    Point(u32),
    List(u32),
    Range(u32),
    Negate,
    Not,
    Binary(Operator),
    Index,
    /// By the constant that names it.
    Field(u32),
    Apply(u32, &'static Builtin),
    Call(u32),
    Return,
    Jump(Address),
    JumpUnless(Address),
    /// The same for the `if` of a list, which a missing value fails.
    Filter(Address),
    /// Jumps with the boolean on top if it is this one; otherwise drops it.
    Settle(bool, Address),
    ExpectBoolean,
    /// Starts a loop over the value on top. If true, each turn appends to a list.
    Iterate(Slot, bool),
    /// Stores the loop's next item, or ends it and jumps.
    Next(Address),
    StartList,
    Append,
    FinishList,
    /// Starts a statement, and says where to go on if it fails.
    Begin(Address),
    /// Stands for something that did not compile.
    Fail,
    Request(Request),
}

/// What the machine cannot do alone.
#[derive(Clone, Copy)]
pub enum Request {
    Perform(u32),
    /// Takes that many arguments of `csv`.
    ReadTable(u32),
    EnterBlock,
    LeaveBlock,
    Finish,
}

/// A `let` function, a `def`, or the expression of a sampled shape.
#[derive(Default)]
pub struct Function {
    /// The op before this one jumps over the function, and has its span.
    pub entry: Address,
    /// Its parameters, then every name inside it.
    pub slots: Range<Slot>,
    pub parameters: Vec<Box<str>>,
    /// Whether a call must put those slots aside first.
    pub recursive: bool,
    /// The names outside an expression that it reads, and the functions that it calls.
    pub reads: Vec<Slot>,
    pub calls: Vec<u32>,
}

/// One statement as written. Its arguments are on the stack, and have the marks after its own.
pub struct Site {
    pub callee: Callee,
    pub mark: Mark,
    pub arguments: u32,
}

#[derive(Clone, Copy)]
pub enum Callee {
    /// With the function that it samples, if any.
    Builtin(&'static Statement, Option<u32>),
    Def(u32),
}
