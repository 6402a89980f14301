//! Functions and `def`s: their parameters, and the defaults of those.

use super::Compiler;
use super::index::Role;
use super::names::Namespace;
use crate::base::wording::abridged;
use crate::base::{Fault, Span};
use crate::language::machine::program::{Function, Op, Request};
use crate::language::statements::ValueClass;
use crate::language::syntax::{Expr, ExprKind, Link, Name, Parameter};
use crate::language::value::predefined;

#[derive(Clone, Copy, PartialEq)]
pub enum Routine {
    Function,
    Def,
    /// The expression of a sampled shape.
    Formula,
}

impl Compiler<'_> {
    pub(super) fn new_function(&mut self) -> u32 {
        self.program.functions.push(Function::default());
        self.program.functions.len() as u32 - 1
    }

    pub(super) fn declare_function(&mut self, kind: Namespace, name: Name) -> u32 {
        let function = self.new_function();
        self.names.declare(kind, name, function);
        function
    }

    pub(super) fn function(
        &mut self,
        function: u32,
        parameters: &[Parameter],
        span: Span,
        routine: Routine,
        body: impl FnOnce(&mut Self),
    ) {
        let skip = self.emit(Op::Jump(0), span);
        let (scope, first) = (self.names.open(), self.program.slot_count);
        let required = parameters.iter().filter(|it| it.default.is_none()).count();
        self.program.slot_count += parameters.len() as u32;
        self.program.functions[function as usize] = Function {
            entry: skip + 1,
            slots: first..first,
            parameters: parameters.iter().map(|it| it.name.text.into()).collect(),
            required,
            ..Function::default()
        };
        self.open_functions.push(function);
        // A default that fails skips the body, but must still leave the block that the call entered.
        let guard = (routine == Routine::Def && required < parameters.len())
            .then(|| self.emit(Op::Begin(0), span));
        for (slot, Parameter { name, default }) in (first..).zip(parameters) {
            if let Some(default) = default {
                let given = self.emit(Op::JumpIfGiven(slot, 0), default.span);
                self.expression(default);
                self.emit(Op::Store(slot), default.span);
                self.patch_jump(given);
                self.note_class(Namespace::Value, slot, self.class_of(default));
            }
            let earlier = self.names.find(Namespace::Value, name.text);
            if earlier.is_some_and(|slot| slot >= first) && !name.text.is_empty() {
                let message = format!("`{}` is named twice here", abridged(name.text));
                self.errors.add(Fault::new(message).at(name.span));
            }
            self.names.declare(Namespace::Value, *name, slot);
            let role = if routine == Routine::Formula { Role::Variable } else { Role::Parameter };
            self.names.note(|index| index.set_role(role));
            self.watch(Op::Load(slot), name.span);
        }
        body(self);
        self.open_functions.pop();
        guard.into_iter().for_each(|guard| self.patch_jump(guard));
        if routine == Routine::Def {
            self.emit(Op::Request(Request::LeaveBlock), span);
        }
        let last =
            if routine == Routine::Formula { Op::Request(Request::Finish) } else { Op::Return };
        self.emit(last, span);
        self.patch_jump(skip);
        self.names.close(scope);
        self.program.functions[function as usize].slots.end = self.program.slot_count;
    }

    /// Records what the expression function that was just compiled needs from outside.
    pub(super) fn note_uses(&mut self, function: u32) {
        let function = &mut self.program.functions[function as usize];
        for op in &self.program.ops[function.entry as usize..] {
            match *op {
                Op::Load(slot) | Op::Anchor(slot) if !function.slots.contains(&slot) => {
                    function.reads.push(slot);
                }
                Op::Call(callee) => function.calls.push(callee),
                _ => {}
            }
        }
        function.reads.sort_unstable();
        function.reads.dedup();
    }

    /// A function that is about to be called.
    pub(super) fn prepare_call(&mut self, function: u32) -> &Function {
        let callee = &mut self.program.functions[function as usize];
        callee.recursive |= self.open_functions.contains(&function);
        callee
    }

    /// What an expression plainly gives. A list has the class of its items.
    pub(super) fn class_of(&self, expr: &Expr) -> ValueClass {
        let own = |kind, name| self.names.find(kind, name).map(|id| self.class_of_symbol(kind, id));
        match &expr.kind {
            ExprKind::Color(_) => ValueClass::Color,
            ExprKind::Name(name) => own(Namespace::Value, name.text).unwrap_or_else(|| {
                predefined(name.text).map_or(ValueClass::Other, |it| ValueClass::of(&it))
            }),
            ExprKind::Call(name, arguments) => {
                own(Namespace::Function, name.text).unwrap_or_else(|| {
                    let is =
                        |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name.text));
                    match arguments.first() {
                        _ if is(&["rgb", "mix", "colormap"]) => ValueClass::Color,
                        Some(first) if is(&["mid", "lerp", "reverse"]) => {
                            self.class_of(&first.value)
                        }
                        _ => ValueClass::Other,
                    }
                })
            }
            ExprKind::List(items) => {
                items.first().map_or(ValueClass::Other, |first| self.class_of(first))
            }
            ExprKind::Comprehension(item, _) | ExprKind::If(_, item) => self.class_of(item),
            ExprKind::Chain(list, links) if links.iter().all(|it| matches!(it, Link::Index(_))) => {
                self.class_of(list)
            }
            _ => ValueClass::Other,
        }
    }

    pub(super) fn class_of_symbol(&self, kind: Namespace, id: u32) -> ValueClass {
        self.classes.get(&(kind, id)).copied().unwrap_or(ValueClass::Other)
    }

    pub(super) fn note_class(&mut self, kind: Namespace, id: u32, class: ValueClass) {
        if class != ValueClass::Other {
            self.classes.insert((kind, id), class);
        }
    }
}
