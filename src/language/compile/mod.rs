//! Turns statements into a [`Program`], finding every mistake that needs no values.
//!
//! What does not compile becomes [`Op::Fail`], so the rest can still be run for its own mistakes.

mod call;
mod command;
mod conditions;
mod damage;
mod def_call;
mod definition;
mod expression;
mod include;
mod index;
mod names;
mod overrides;
mod sampled;
mod special;
mod transforms;
mod vector;
mod words;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::{Fault, Span};
use crate::language::faults::Errors;
use crate::language::loader::Loader;
use crate::language::machine::program::{Address, Op, Program, Request, Slot};
use crate::language::places::Places;
use crate::language::source::{Mark, Source, SourceFile, Sources};
use crate::language::statements::{ArgumentKind, Invocations, ValueClass};
use crate::language::syntax::{Block, Expr, Form, Name, Statement, Statements, with_enough_stack};
use crate::language::value::Value;
use definition::Routine;
pub use include::normalized;
pub use index::{Definition, Index, IndexedStatement, Role, Symbol};
use names::Names;
pub use names::Namespace;
use overrides::Define;

/// All that compiling gives. With `errors`, the program is still run, to find more of them.
pub struct Compiled {
    pub program: Program,
    pub invocations: Invocations,
    pub places: Places,
    pub errors: Errors,
}

pub fn compile(
    source: Source,
    defines: &[(String, String)],
    view: Option<&str>,
    loader: &Loader,
) -> Compiled {
    with_enough_stack(
        |nesting| Compiler::new(loader, nesting, defines, view.is_some()).scene(&source, view).0,
        |compiled| compiled.errors.went_too_deep(),
    )
}

/// Also notes where each name is defined and used. If any names are `watched`, the program reports
/// their values.
pub fn compile_indexed(source: &Source, loader: &Loader, watched: &[Span]) -> (Compiled, Index) {
    let attempt = |nesting| {
        let mut compiler = Compiler::new(loader, nesting, &[], false);
        compiler.names.index = Some(Index::watching(watched));
        compiler.scene(source, None)
    };
    let (compiled, index) = with_enough_stack(attempt, |it| it.0.errors.went_too_deep());
    (compiled, index.unwrap_or_default())
}

struct Compiler<'a> {
    loader: &'a Loader<'a>,
    nesting: usize,
    program: Program,
    invocations: Invocations,
    sources: Sources,
    marks: Vec<Span>,
    errors: Errors,
    names: Names,
    /// The constants made for built-in names so far.
    builtin_constants: FxHashMap<Box<str>, u32>,
    open_functions: Vec<u32>,
    /// Those whose definitions have syntax errors, so that their calls cannot be judged.
    damaged_functions: FxHashSet<u32>,
    /// The values and functions that are known to be, or give, colours or styles.
    classes: FxHashMap<(Namespace, u32), ValueClass>,
    /// How many blocks and includes the current statement is in.
    blocks: usize,
    includes: usize,
    /// Of all the text read so far.
    bytes: u64,
    /// The statements that a scene, or the panel being compiled, has only one of.
    singles: Vec<(&'static str, Span)>,
    /// The value of `blocks` at the top level of that panel, or zero outside one.
    panel_level: usize,
    defines: Vec<Define<'a>>,
    /// Kept only to explain a `-D` that matches none.
    top_level_lets: Vec<String>,
    /// Whether a view from outside stands in for the scene's own.
    skips_view: bool,
}

impl<'a> Compiler<'a> {
    fn new(
        loader: &'a Loader<'a>,
        nesting: usize,
        defines: &'a [(String, String)],
        skips_view: bool,
    ) -> Self {
        Self {
            loader,
            nesting,
            program: Program::default(),
            invocations: Invocations::default(),
            sources: Sources::default(),
            marks: Vec::new(),
            errors: Errors::default(),
            names: Names::default(),
            builtin_constants: FxHashMap::default(),
            open_functions: Vec::new(),
            damaged_functions: FxHashSet::default(),
            classes: FxHashMap::default(),
            blocks: 0,
            includes: 0,
            bytes: 0,
            singles: Vec::new(),
            panel_level: 0,
            defines: defines.iter().map(Define::new).collect(),
            top_level_lets: Vec::new(),
            skips_view,
        }
    }

    fn scene(mut self, source: &Source, view: Option<&str>) -> (Compiled, Option<Index>) {
        let file = self.open(source, &source.bytes, None);
        self.declare_data(&source.data);
        if let Some(text) = &source.preamble {
            let preamble = self.open(&Source::new("<preamble>", ""), text.as_bytes(), None);
            self.file(&preamble);
        }
        self.file(&file);
        self.finish_overrides(view);
        self.emit(Op::Request(Request::Finish), Span::default());
        let Self { program, invocations, sources, marks, errors, names, .. } = self;
        let places = Places::new(sources, marks);
        (Compiled { program, invocations, places, errors }, names.index)
    }

    fn file(&mut self, file: &SourceFile) {
        let mut statements = Statements::of(file, self.blocks + self.includes, self.nesting);
        while let Some(statement) = statements.next(&mut self.errors) {
            self.statement(&statement);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let span = statement.keyword.span;
        self.names.note(|index| index.begin(statement.span, self.blocks == 0));
        let begin = self.emit(Op::Begin(0), span);
        if let Some(damage) = &statement.damage {
            self.poison_definitions(damage, statement);
        }
        match &statement.form {
            Form::Command(_) if statement.damage.as_ref().is_some_and(|it| it.is_unreadable) => {}
            Form::Command(command) => {
                self.command(statement.keyword, command, statement.damage.is_some());
            }
            Form::Let { name, parameters: None, value } => {
                self.let_value(*name, value);
                let class = self.class_of(value);
                let slot = self.store(*name);
                self.note_class(Namespace::Value, slot, class);
            }
            Form::Let { name, parameters: Some(parameters), value } => {
                let function = self.declare_function(Namespace::Function, *name);
                self.function(function, parameters, name.span, Routine::Function, |this| {
                    this.expression(value);
                    this.note_class(Namespace::Function, function, this.class_of(value));
                });
                self.note_uses(function);
            }
            Form::Def { name, parameters, body } => {
                self.check_def_name(*name);
                let function = self.declare_function(Namespace::Def, *name);
                self.function(function, parameters, name.span, Routine::Def, |this| {
                    this.block(body)
                });
            }
            Form::For { name, over, body } => {
                let (scope, next) = self.start_loop(*name, over, false);
                self.plain_block(body, span);
                self.end_loop(scope, next);
            }
            Form::If { branches, otherwise } => {
                let mut exits = Vec::new();
                for (condition, body) in branches {
                    let skip = self.jump_unless(condition);
                    self.plain_block(body, span);
                    exits.push(self.emit(Op::Jump(0), span));
                    self.patch_jump(skip);
                }
                otherwise.iter().for_each(|body| self.plain_block(body, span));
                exits.into_iter().for_each(|exit| self.patch_jump(exit));
            }
        }
        self.patch_jump(begin);
    }

    /// The block of a `for` or an `if`, which needs a scope in the scene only to confine a `set`.
    fn plain_block(&mut self, block: &Block, span: Span) {
        let is = |statement: &Statement, word| statement.keyword.text.eq_ignore_ascii_case(word);
        if !block
            .statements
            .iter()
            .any(|statement| is(statement, "set") || is(statement, "include"))
        {
            return self.block(block);
        }
        self.emit(Op::Request(Request::EnterBlock), span);
        self.block(block);
        self.emit(Op::Request(Request::LeaveBlock), span);
    }

    fn block(&mut self, block: &Block) {
        let scope = self.names.open();
        self.blocks += 1;
        block.statements.iter().for_each(|statement| self.statement(statement));
        self.blocks -= 1;
        for (slot, span) in self.names.close(scope) {
            self.emit(Op::Forget(slot), span);
        }
    }

    /// Returns the scope of the loop's variable and the address of its [`Op::Next`].
    fn start_loop(&mut self, name: Name, over: &Expr, appends: bool) -> (usize, Address) {
        self.expression(over);
        let scope = self.names.open();
        let slot = self.declare(name);
        self.emit(Op::Iterate(slot, appends), over.span);
        let next = self.emit(Op::Next(0), over.span);
        self.watch(Op::Load(slot), name.span);
        (scope, next)
    }

    fn end_loop(&mut self, scope: usize, next: Address) {
        self.emit(Op::Jump(next), self.program.spans[next as usize]);
        self.patch_jump(next);
        self.names.close(scope);
    }

    fn new_slot(&mut self) -> Slot {
        self.program.slot_count += 1;
        self.program.slot_count - 1
    }

    fn declare(&mut self, name: Name) -> Slot {
        let slot = self.new_slot();
        self.names.declare(Namespace::Value, name, slot);
        slot
    }

    /// Gives the value on the stack a new name.
    fn store(&mut self, name: Name) -> Slot {
        let slot = self.declare(name);
        self.emit(Op::Store(slot), name.span);
        self.watch(Op::Load(slot), name.span);
        slot
    }

    /// If the name at `span` is watched, reports the value that `load` gives.
    fn watch(&mut self, load: Op, span: Span) {
        if self.names.index.as_ref().is_some_and(|index| index.watched.contains(&span)) {
            self.emit(load, span);
            self.emit(Op::Request(Request::Watch), span);
        }
    }

    fn emit(&mut self, op: Op, span: Span) -> Address {
        self.program.ops.push(op);
        self.program.spans.push(span);
        self.program.ops.len() as Address - 1
    }

    /// Points the jump at `from` to the next op.
    fn patch_jump(&mut self, from: Address) {
        let here = self.program.ops.len() as Address;
        if let Op::Jump(to)
        | Op::JumpUnless(to)
        | Op::JumpIfGiven(_, to)
        | Op::Filter(to)
        | Op::ShortCircuit(_, to)
        | Op::Next(to)
        | Op::Begin(to) = &mut self.program.ops[from as usize]
        {
            *to = here;
        }
    }

    fn add_constant(&mut self, value: Value) -> u32 {
        self.program.constants.push(value);
        self.program.constants.len() as u32 - 1
    }

    fn constant(&mut self, value: Value, span: Span) {
        let index = self.add_constant(value);
        self.emit(Op::Constant(index), span);
    }

    fn mark(&mut self, span: Span, kind: ArgumentKind) -> Mark {
        self.marks.push(span);
        self.invocations.kinds.push(kind);
        self.marks.len() as Mark - 1
    }

    fn fail(&mut self, fault: Fault, span: Span) {
        self.errors.add(fault.at(span));
        self.emit(Op::Fail, span);
    }

    /// A text that is not a file, such as the value of a `-D`.
    fn open_text(&mut self, name: &str, text: &str) -> SourceFile {
        self.sources.add(&Source::new(name, ""), Arc::from(text), None)
    }
}
