//! The names in scope.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::Index;
use crate::base::Span;
use crate::language::machine::program::Slot;
use crate::language::syntax::Name;

/// These are separate, so `let min = 0` leaves `min(a, b)` alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    Value,
    Function,
    Def,
}

struct Binding {
    name: Box<str>,
    namespace: Namespace,
    /// A slot or a function.
    id: u32,
    span: Span,
    /// The binding that this one shadows.
    hides: Option<usize>,
}

#[derive(Default)]
pub struct Names {
    bindings: Vec<Binding>,
    visible: [FxHashMap<Box<str>, usize>; 3],
    /// Each with its slot, and the first slot that was made after its latest `anchor` statement.
    /// In order, since the first of equally near names is the one suggested.
    anchors: BTreeMap<Box<str>, (Slot, Slot)>,
    /// Names whose definitions did not parse, or that were already reported as unknown.
    poisoned: FxHashSet<Box<str>>,
    /// Whether an `include` did not parse, so that any name may have been defined.
    pub lacks_file: bool,
    /// Names whose blocks have ended.
    expired: FxHashSet<Box<str>>,
    /// Values that were used but never defined, unless a later `animate` turns out to do so.
    pub unresolved: FxHashMap<Box<str>, (Slot, Span)>,
    /// Kept only for an editor.
    pub index: Option<Index>,
}

impl Names {
    pub fn note(&mut self, note: impl FnOnce(&mut Index)) {
        self.index.as_mut().map(note);
    }

    pub fn note_mention(&mut self, span: Span, namespace: Namespace, id: u32) {
        self.note(|index| index.mentions.push((span, (namespace, id))));
    }

    pub fn open(&self) -> usize {
        self.bindings.len()
    }

    /// Ends a scope, and returns the slots of its values.
    pub fn close(&mut self, scope: usize) -> Vec<(Slot, Span)> {
        self.note(|index| index.close(scope));
        let mut slots = Vec::new();
        for Binding { name, namespace, id, span, hides } in self.bindings.drain(scope..).rev() {
            let visible = &mut self.visible[namespace as usize];
            match hides {
                Some(hidden) => visible.insert(name.clone(), hidden),
                None => visible.remove(&name),
            };
            self.expired.insert(name);
            slots.extend((namespace == Namespace::Value).then_some((id, span)));
        }
        slots
    }

    pub fn declare(&mut self, namespace: Namespace, Name { text, span }: Name, id: u32) {
        self.note(|index| index.declare(Name { text, span }, (namespace, id)));
        let hides = self.visible[namespace as usize].insert(text.into(), self.bindings.len());
        self.bindings.push(Binding { name: text.into(), namespace, id, span, hides });
    }

    pub fn find(&self, namespace: Namespace, name: &str) -> Option<u32> {
        let anchor = if namespace == Namespace::Value { self.anchor(name) } else { None };
        anchor.or_else(|| self.bound(namespace, name))
    }

    fn bound(&self, namespace: Namespace, name: &str) -> Option<u32> {
        self.visible[namespace as usize].get(name).map(|&at| self.bindings[at].id)
    }

    /// An anchor belongs to no block. It hides all earlier values of its name, and later ones hide
    /// it. Every anchor of one name has the slot of the first, which this returns.
    pub fn declare_anchor(&mut self, name: &str, fresh: Slot) -> Slot {
        let (slot, since) = self.anchors.entry(name.into()).or_insert((fresh, fresh));
        *since = fresh + 1;
        *slot
    }

    pub fn anchor(&self, name: &str) -> Option<Slot> {
        let &(slot, since) = self.anchors.get(name)?;
        self.bound(Namespace::Value, name).is_none_or(|value| value < since).then_some(slot)
    }

    pub fn forget_all(&mut self, namespace: Namespace) {
        self.visible[namespace as usize].clear();
    }

    /// The latest first.
    pub fn all(&self, namespace: Namespace) -> impl Iterator<Item = &str> {
        self.bindings
            .iter()
            .rev()
            .filter(move |one| one.namespace == namespace)
            .map(|one| &*one.name)
            .chain(
                self.anchors.keys().filter(move |_| namespace == Namespace::Value).map(|it| &**it),
            )
    }

    /// Returns whether the name was sound until now.
    pub fn poison(&mut self, name: &str) -> bool {
        self.poisoned.insert(name.into()) && !self.lacks_file
    }

    pub fn is_poisoned(&self, name: &str) -> bool {
        self.lacks_file || self.poisoned.contains(name)
    }

    pub fn has_expired(&self, name: &str) -> bool {
        self.expired.contains(name)
    }
}
