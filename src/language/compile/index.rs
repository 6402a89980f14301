//! What an editor needs to know of a scene's own names. The compiler notes it as it resolves them,
//! so the two cannot disagree about scope.

use rustc_hash::FxHashMap;

use super::names::Namespace;
use crate::base::Span;
use crate::language::syntax::Name;

/// A slot or a function.
pub type Symbol = (Namespace, u32);
/// The latest of the definitions that are in scope, as an index into [`Index::definitions`].
type Scope = Option<usize>;

#[derive(Default)]
pub struct Index {
    pub definitions: Vec<Definition>,
    /// Each place where one of the scene's names is written. An unknown name has a symbol too.
    pub mentions: Vec<(Span, Symbol)>,
    pub statements: Vec<IndexedStatement>,
    /// The names whose values the program is to report.
    pub watched: Vec<Span>,
    by_symbol: FxHashMap<Symbol, usize>,
    /// The definitions in scope, as [`Names`](super::names::Names) stacks them.
    open: Vec<usize>,
}

pub struct Definition {
    pub name: Box<str>,
    /// Of the name or, for one that a statement supplies, of the formula that may use it.
    pub span: Span,
    pub symbol: Symbol,
    pub role: Role,
    /// The statement that makes it, as an index into [`Index::statements`].
    pub statement: usize,
    outer: Scope,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    Anchor,
    Parameter,
    /// Of a plot's formula.
    Variable,
}

pub struct IndexedStatement {
    pub span: Span,
    pub is_top_level: bool,
    scope: Scope,
    definitions_before: usize,
}

impl Index {
    pub fn watching(watched: &[Span]) -> Self {
        Self { watched: watched.into(), ..Self::default() }
    }

    pub(super) fn begin(&mut self, span: Span, is_top_level: bool) {
        let (scope, definitions_before) = (self.open.last().copied(), self.definitions.len());
        self.statements.push(IndexedStatement { span, is_top_level, scope, definitions_before });
    }

    pub(super) fn declare(&mut self, name: Name, symbol: Symbol) {
        self.define(name, symbol, Role::Plain);
        self.open.push(self.definitions.len() - 1);
    }

    /// The first `anchor` statement of a name defines it, and the rest only mention it.
    pub(super) fn declare_anchor(&mut self, name: Name, symbol: Symbol) {
        match self.by_symbol.contains_key(&symbol) {
            true => self.mentions.push((name.span, symbol)),
            false => self.define(name, symbol, Role::Anchor),
        }
    }

    fn define(&mut self, Name { text, span }: Name, symbol: Symbol, role: Role) {
        let (statement, outer) =
            (self.statements.len().saturating_sub(1), self.open.last().copied());
        self.by_symbol.insert(symbol, self.definitions.len());
        self.definitions.push(Definition {
            name: text.into(),
            span,
            symbol,
            role,
            statement,
            outer,
        });
    }

    /// Says what the name that was just declared is.
    pub(super) fn set_role(&mut self, role: Role) {
        self.definitions.last_mut().into_iter().for_each(|latest| latest.role = role);
    }

    pub(super) fn close(&mut self, scope: usize) {
        self.open.truncate(scope);
    }

    pub fn definition(&self, symbol: Symbol) -> Option<&Definition> {
        self.by_symbol.get(&symbol).map(|&at| &self.definitions[at])
    }

    /// The names that a statement can see, the latest first, and with those that others hide.
    pub fn visible(&self, statement: &IndexedStatement) -> Vec<&Definition> {
        self.within(statement.scope, statement.definitions_before)
    }

    /// Likewise, those that are left at the end of the scene.
    pub fn visible_at_end(&self) -> Vec<&Definition> {
        self.within(self.open.last().copied(), self.definitions.len())
    }

    fn within(&self, scope: Scope, made: usize) -> Vec<&Definition> {
        let scoped = std::iter::successors(scope, |&at| self.definitions[at].outer);
        let is_anchor = |&at: &usize| self.definitions[at].role == Role::Anchor;
        let mut all: Vec<_> = scoped.chain((0..made).filter(is_anchor)).collect();
        all.sort_unstable();
        all.into_iter().rev().map(|at| &self.definitions[at]).collect()
    }
}
