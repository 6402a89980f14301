//! Compiles expressions, and resolves the names in them.

use super::Compiler;
use super::names::Namespace;
use super::words::{BareWords, Owner};
use crate::base::wording::{abridged, alternatives, closest};
use crate::base::{Fault, Span, calendar};
use crate::language::Result;
use crate::language::functions::FUNCTIONS;
use crate::language::habits;
use crate::language::machine::program::{Address, Op};
use crate::language::statements::{ArgumentKind, OptionId, StatementSpec};
use crate::language::syntax::{Clause, Expr, ExprKind, Link, Name};
use crate::language::value::{Str, Unit, Value, predefined, predefined_names};

impl Compiler<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) {
        let span = expr.span;
        let op = match &expr.kind {
            ExprKind::Number(number) => Op::Number(*number),
            ExprKind::Angle(angle) => {
                return self.constant(Value::Number(*angle, Unit::Angle), span);
            }
            ExprKind::Length { pixels, is_on_paper } => {
                let unit = if *is_on_paper { Unit::Paper } else { Unit::Pixels };
                return self.constant(Value::Number(*pixels, unit), span);
            }
            ExprKind::Color(color) => return self.constant(Value::Color(*color), span),
            ExprKind::Text(written) => {
                let mark = self.mark(span, ArgumentKind::Positional);
                return self
                    .constant(Str::written(&written.replace("\\\"", "\""), Some(mark)), span);
            }
            ExprKind::Name(name) => return self.name(*name, span, &[]),
            ExprKind::Coordinates(point) => return self.constant((*point).into(), span),
            ExprKind::Point(parts) => Op::Point(self.each(parts)),
            ExprKind::List(items) => Op::List(self.each(items)),
            ExprKind::Range(parts) => Op::Range(self.each(parts)),
            ExprKind::Comprehension(item, clauses) => {
                return self.comprehension(item, clauses, span);
            }
            ExprKind::Call(name, arguments) => return self.call(**name, arguments, span),
            ExprKind::Negate(inner) => {
                self.expression(inner);
                Op::Negate
            }
            ExprKind::Not(inner) => {
                self.expression(inner);
                Op::Not
            }
            ExprKind::Broken(_) => Op::Fail,
            ExprKind::Chain(first, links) => return self.chain(first, links, span),
            ExprKind::If(branches, otherwise) => {
                return self.conditional(branches, otherwise, BareWords::NONE);
            }
        };
        self.emit(op, span);
    }

    /// An expression that may also be one of `words`.
    #[cfg_attr(target_family = "wasm", inline(always))] // Typst allows few nested calls.
    pub(super) fn word_or_expression(&mut self, expr: &Expr, words: BareWords) {
        match (&expr.kind, expr.word()) {
            (_, Some(text)) => {
                match words.all.iter().find(|word| word.eq_ignore_ascii_case(text)) {
                    Some(word) if self.means_word(text, words.owner) => {
                        self.constant(Value::Word(word), expr.span);
                    }
                    _ => self.name(Name { text, span: expr.span }, expr.span, words.all),
                }
            }
            (ExprKind::If(branches, otherwise), _) => self.conditional(branches, otherwise, words),
            _ => self.expression(expr),
        }
    }

    /// Whether `text`, which spells one of `owner`'s words, is that word and not the scene's name.
    pub(super) fn means_word(&self, text: &str, owner: Owner) -> bool {
        self.names.find(Namespace::Value, text).is_none() || owner.reserves(text)
    }

    #[cfg_attr(target_family = "wasm", inline(always))] // Typst allows few nested calls.
    pub(super) fn jump_unless(&mut self, condition: &Expr) -> Address {
        self.expression(condition);
        self.emit(Op::JumpUnless(0), condition.span)
    }

    fn each(&mut self, parts: &[Expr]) -> u32 {
        parts.iter().for_each(|part| self.expression(part));
        parts.len() as u32
    }

    fn conditional(&mut self, branches: &[(Expr, Expr)], otherwise: &Expr, words: BareWords) {
        let mut exits = Vec::new();
        for (condition, value) in branches {
            let skip = self.jump_unless(condition);
            self.word_or_expression(value, words);
            exits.push(self.emit(Op::Jump(0), value.span));
            self.patch_jump(skip);
        }
        self.word_or_expression(otherwise, words);
        exits.into_iter().for_each(|exit| self.patch_jump(exit));
    }

    #[cfg_attr(target_family = "wasm", inline(always))] // Typst allows few nested calls.
    pub(super) fn chain(&mut self, first: &Expr, links: &[Link], whole: Span) {
        if let Err(fault) = self.check_is_no_date(first, whole) {
            return self.fail(fault, whole);
        }
        self.expression(first);
        let mut left = first.span;
        for (index, link) in links.iter().enumerate() {
            let (op, end) = match link {
                Link::Binary(operator, right) => {
                    self.expression(right);
                    (Op::Binary(*operator), right.span)
                }
                Link::Index(key) => {
                    self.expression(key);
                    (Op::Index, key.span)
                }
                Link::Field(name) => {
                    let op = Op::Field(self.add_constant(Str::written(name.text, None)));
                    (op, name.span)
                }
                Link::And(right) | Link::Or(right) => {
                    let settle = self.emit(Op::ShortCircuit(matches!(link, Link::Or(_)), 0), left);
                    self.expression(right);
                    self.emit(Op::ExpectBoolean, right.span);
                    self.patch_jump(settle);
                    left = left.to(right.span);
                    continue;
                }
            };
            left = if index + 1 == links.len() { whole } else { left.to(end) };
            self.emit(op, left);
        }
    }

    fn comprehension(&mut self, item: &Expr, clauses: &[Clause], span: Span) {
        self.emit(Op::StartList, span);
        let opened: Vec<_> = (clauses.iter().enumerate())
            .map(|(index, clause)| match clause {
                Clause::For(name, over) => {
                    let (scope, next) = self.start_loop(*name, over, index + 1 == clauses.len());
                    (Some(scope), next)
                }
                Clause::If(condition) => {
                    self.expression(condition);
                    (None, self.emit(Op::Filter(0), condition.span))
                }
            })
            .collect();
        self.expression(item);
        self.emit(Op::Append, span);
        for (scope, address) in opened.into_iter().rev() {
            match scope {
                Some(scope) => self.end_loop(scope, address),
                None => self.patch_jump(address),
            }
        }
        self.emit(Op::FinishList, span);
    }

    /// Refuses `2024-03-01`, which as a subtraction would quietly be 2020.
    fn check_is_no_date(&self, first: &Expr, whole: Span) -> Result<()> {
        let is_year = matches!(first.kind, ExprKind::Number(_)) && first.span.len() == "2024".len();
        let start = is_year.then(|| self.sources.text(whole).get(.."2024-03-01".len())).flatten();
        match start.filter(|it| it.matches('-').count() == 2 && calendar::parse(it).is_some()) {
            Some(date) => Err(Fault::new(format!("`{date}` could be a date or a subtraction"))
                .hint(format!("write `date(\"{date}\")`, or put spaces round each `-`"))),
            None => Ok(()),
        }
    }

    /// `span` has any brackets round the name, and `words` could have stood here instead.
    fn name(&mut self, name: Name, span: Span, words: &[&'static str]) {
        let text = name.text;
        let op = if let Some(slot) = self.names.anchor(text) {
            Op::Anchor(slot)
        } else if let Some(slot) = self.names.find(Namespace::Value, text) {
            Op::Load(slot)
        } else if self.names.is_poisoned(text) {
            Op::Fail
        } else if let Some(&constant) = self.builtin_constants.get(text) {
            Op::Constant(constant)
        } else if let Some(value) = predefined(text) {
            let constant = self.add_constant(value);
            self.builtin_constants.insert(text.into(), constant);
            Op::Constant(constant)
        } else if let Some(&(slot, _)) = self.names.unresolved.get(text) {
            Op::Load(slot)
        } else if self.errors.is_full() {
            Op::Fail
        } else {
            self.errors.add(self.unknown_name(text, words).at(span));
            let slot = self.new_slot();
            self.names.unresolved.insert(text.into(), (slot, span));
            Op::Load(slot)
        };
        if let Op::Load(slot) | Op::Anchor(slot) = op {
            self.names.note_mention(name.span, Namespace::Value, slot);
            self.watch(op, name.span);
        }
        self.emit(op, span);
    }

    fn unknown_name(&self, name: &str, words: &[&'static str]) -> Fault {
        let quoted = abridged(name);
        let fault = Fault::new(format!("unknown name `{quoted}`"));
        let is_function = self.names.find(Namespace::Function, name).is_some()
            || FUNCTIONS.iter().any(|builtin| builtin.name == name);
        if let Some(word) = closest(name, words.iter().copied()).filter(|_| !name.ends_with("_r")) {
            return fault.suggest(name, Some(word));
        } else if is_function {
            return fault.hint(format!("to call the function, leave no space: `{quoted}(…)`"));
        } else if matches!(name, "deg" | "rad" | "mm" | "cm" | "pt" | "px") {
            return detached_unit(name);
        } else if self.names.has_expired(name) {
            return fault.hint("a name is visible only to the end of the block that defines it");
        }
        let own = closest(name, self.names.all(Namespace::Value));
        if let Some(advice) = habits::for_name(name).filter(|_| own.is_none()) {
            return fault.hint(advice);
        }
        let builtin: Vec<&str> = predefined_names().collect();
        let fault = fault.suggest(name, own.or_else(|| closest(name, builtin)));
        if words.len() > 1 {
            fault.or_hint(format!("here you can write {}", alternatives(words.iter().copied())))
        } else if OptionId::named(name).is_some_and(OptionId::is_flag) {
            fault.or_hint(format!(
                "`{name}` is an option of other statements, and does not fit here"
            ))
        } else if OptionId::named(name).is_some() && name.len() > 1 {
            fault.or_hint(format!("an option is written `{name}=…`"))
        } else if StatementSpec::named(name).is_some() {
            fault.or_hint("to start another statement, use a new line or `;`")
        } else {
            fault
        }
    }
}

pub fn detached_unit(unit: &str) -> Fault {
    Fault::new(format!("`{unit}` stands apart from its number"))
        .hint(format!("write `30{unit}`, or for a name `a*1{unit}`"))
}
