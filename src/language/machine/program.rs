//! A scene with its names resolved, as instructions for a stack machine.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::base::Span;
use crate::language::functions::FunctionSpec;
use crate::language::syntax::Operator;
use crate::language::value::Value;

/// Each name that the scene defines has a place of its own. Functions are not values, so the
/// latest call is the only one whose names can be reached.
pub type Slot = u32;
/// An index into [`Program::ops`].
pub type Address = u32;

#[derive(Default)]
pub struct Program {
    pub ops: Vec<Op>,
    /// What to blame when each op fails.
    pub spans: Vec<Span>,
    pub constants: Vec<Value>,
    pub functions: Vec<Function>,
    pub slot_count: Slot,
    /// The name of each anchor.
    pub anchors: FxHashMap<Slot, Box<str>>,
    /// The variable of `animate`, and the span of that statement.
    pub time_variable: Option<(Slot, Span)>,
}

#[derive(Clone, Copy)]
pub enum Op {
    Number(f64),
    Constant(u32),
    Load(Slot),
    Store(Slot),
    Forget(Slot),
    /// Loads an anchor. Its slot is never set: the frame holds it, or a sample has captured it.
    Anchor(Slot),
    Duplicate,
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
    Apply(u32, &'static FunctionSpec),
    Call(u32),
    Return,
    Jump(Address),
    JumpUnless(Address),
    /// Skips a parameter's default.
    JumpIfGiven(Slot, Address),
    /// As `JumpUnless`, for the `if` of a list, which a missing value fails.
    Filter(Address),
    /// Jumps with the boolean on top if it is this one; otherwise drops it.
    ShortCircuit(bool, Address),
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
    /// Performs the statement of this number, whose arguments are on the stack.
    Perform(u32),
    /// Takes that many arguments of `csv`.
    ReadTable(u32),
    /// Takes a point.
    PlaceAnchor(Slot),
    ReadAnchor(Slot),
    /// Takes a value that an editor is to show.
    Watch,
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
    /// How many of those have no default. They come first.
    pub required: usize,
    /// Whether a call must put those slots aside first.
    pub recursive: bool,
    /// The names outside an expression that it reads, and the functions that it calls.
    pub reads: Vec<Slot>,
    pub calls: Vec<u32>,
}
