//! What may be written at the cursor.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::cursor::{Callee, Cursor, Invoked, Probe, find};
use super::describe::{self, Description};
use super::{Document, Kind};
use crate::base::color::Color;
use crate::base::geometry::Vec3;
use crate::language::compile::{Definition, Namespace};
use crate::language::functions::{FUNCTIONS, FunctionSpec, Type};
use crate::language::statements::{OptionId, STYLE_OPTIONS, StatementSpec, Syntax, VIEWS};
use crate::language::syntax::{
    Argument, Clause, Expr, ExprKind, Form, Link, Name, RESERVED, TokenKind, first_word, parse,
};
use crate::language::value::{AXES, Value, predefined, predefined_names};

/// All that fits at one place, whatever of it is typed already.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Completions {
    /// The word that a choice replaces.
    pub replaces: Range<usize>,
    /// The likeliest first.
    pub items: Vec<Completion>,
    /// In a string that names a file, the extensions that it may have. `replaces` is then the
    /// string's content.
    pub file_extensions: &'static [&'static str],
}

/// One thing that may be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// What to show in the list. An option that needs a value ends in `=`.
    pub label: String,
    /// What it is.
    pub kind: Kind,
    /// How it is used, in one line of scene text.
    pub detail: String,
    /// In Markdown.
    pub documentation: String,
    /// What to write. If this ends in `()`, the cursor belongs between them.
    pub insert: String,
    /// A colour's red, green, blue and opacity.
    pub color: Option<[u8; 4]>,
    /// Whether the scene defines it, rather than the language.
    pub is_own: bool,
}

impl Document<'_> {
    /// What may be written at an offset.
    pub fn complete(&self, offset: usize) -> Completions {
        let mut completions = self.candidates(offset);
        // The scene's own names come first, and hide those of the language.
        let mut seen = FxHashSet::default();
        completions.items.retain(|it| seen.insert((it.label.clone(), it.kind == Kind::Function)));
        completions
    }

    pub(super) fn candidates(&self, offset: usize) -> Completions {
        let probe = Probe::new(self.text, offset);
        let tree = parse(&probe.text);
        let nothing = Completions { replaces: probe.word.clone(), ..Completions::default() };
        let Some(cursor) = Cursor::new(&tree, probe.word.start) else { return nothing };
        if cursor.token.kind == TokenKind::Text {
            let start = cursor.token_range().start + 1;
            let rest = &self.text[start..];
            let replaces = start..start + rest.find(['"', '\r', '\n']).unwrap_or(rest.len());
            return Completions { replaces, file_extensions: cursor.file_extensions(), ..nothing };
        }
        let analysis = probe.document(self).analyze();
        let names = analysis.names_at(self.path, probe.word.start);
        let mut offer = Offer { analysis: &analysis, names, cursor, items: Vec::new() };
        match offer.cursor.token.kind {
            TokenKind::Command => offer.statements(),
            TokenKind::Name => offer.value(),
            TokenKind::Function => offer.functions(""),
            TokenKind::OptionName => offer.option_name(),
            TokenKind::Field => offer.fields(),
            _ => {}
        }
        Completions { items: offer.items, ..nothing }
    }
}

struct Offer<'a> {
    analysis: &'a Analysis<'a>,
    names: Vec<&'a Definition>,
    cursor: Cursor<'a>,
    items: Vec<Completion>,
}

impl<'a> Offer<'a> {
    fn add(&mut self, label: &str, kind: Kind, about: Description) -> &mut Completion {
        let (detail, documentation) = (about.usage, about.markdown);
        let (label, insert) = (label.to_owned(), label.to_owned());
        let (color, is_own) = (None, false);
        self.items.push_mut(Completion {
            label,
            kind,
            detail,
            documentation,
            insert,
            color,
            is_own,
        })
    }

    fn add_words<'w>(&mut self, words: impl IntoIterator<Item = &'w str>, about: &Description) {
        words.into_iter().for_each(|word| _ = self.add(word, Kind::Word, about.clone()));
    }

    fn own(&mut self, namespace: Namespace, suffix: &str) {
        for definition in self.names.clone().into_iter().filter(|it| it.symbol.0 == namespace) {
            let about = describe::own(self.analysis, definition);
            let item = self.add(&definition.name, describe::kind_of(definition), about);
            item.insert += suffix;
            item.is_own = true;
        }
    }

    fn statements(&mut self) {
        self.own(Namespace::Def, "");
        for statement in StatementSpec::all() {
            self.add(statement.name, Kind::Statement, describe::statement(statement));
        }
        self.add("else", Kind::Keyword, Description::default());
    }

    fn functions(&mut self, brackets: &str) {
        self.own(Namespace::Function, brackets);
        for function in FUNCTIONS {
            self.add(function.name, Kind::Function, describe::function(function)).insert +=
                brackets;
        }
    }

    /// The built-in names whose values pass a test.
    fn predefined(&mut self, fits: impl Fn(&Value) -> bool) {
        let mut names: Vec<_> = predefined_names().chain(["e"]).collect();
        names.sort_unstable();
        for (name, value) in names.into_iter().filter_map(|it| Some((it, predefined(it)?))) {
            if fits(&value) {
                let color = if let Value::Color(color) = value { Some(color) } else { None };
                let kind = if color.is_some() { Kind::Color } else { Kind::Constant };
                self.add(name, kind, describe::predefined(name, &value)).color =
                    color.map(describe::channels);
            }
        }
    }

    /// The scene's own values, from those that this very statement names outward.
    fn names(&mut self) {
        for name in self.names_within_statement() {
            self.add(name, Kind::Name, Description::default()).is_own = true;
        }
        self.own(Namespace::Value, "");
    }

    /// The compiler cannot tell these, since it leaves an unfinished statement unread.
    fn names_within_statement(&self) -> Vec<&'a str> {
        let mut names = Vec::new();
        for expr in self.cursor.path.iter().rev() {
            let ExprKind::Comprehension(item, clauses) = &expr.kind else { continue };
            let is_in_item = self.cursor.at < item.span.end;
            names.extend(clauses.iter().filter_map(|clause| match clause {
                Clause::For(name, over) if is_in_item || over.span.end <= self.cursor.at => {
                    Some(name.text)
                }
                _ => None,
            }));
        }
        match &self.cursor.statement.form {
            Form::Let { parameters: Some(parameters), .. } | Form::Def { parameters, .. } => {
                let earlier = parameters.iter().filter(|it| it.name.span.end < self.cursor.at);
                names.extend(earlier.map(|it| it.name.text));
            }
            _ => {}
        }
        if let Some(Invoked { callee: Callee::Builtin(statement), arguments }) =
            self.cursor.invoked(&self.names)
            && matches!(statement.syntax, Syntax::Sampled(_) | Syntax::Vector)
        {
            let ranges = arguments.iter().filter(|it| matches!(it.value.kind, ExprKind::Range(_)));
            names.extend(ranges.filter_map(|it| Some(it.name?.text)));
            names.extend(AXES.iter().filter(|_| statement.syntax == Syntax::Vector));
        }
        names.retain(|name| !name.is_empty());
        names
    }

    /// The start of any expression, with the built-in names that pass a test.
    fn expression(&mut self, fits: impl Fn(&Value) -> bool) {
        self.names();
        self.functions("()");
        self.predefined(|value| matches!(value, Value::Number(..)) || fits(value));
        for keyword in RESERVED.into_iter().chain(["step"]) {
            self.add(keyword, Kind::Keyword, Description::default());
        }
    }

    fn value(&mut self) {
        let cursor = &self.cursor;
        let whole = |it: &&Argument| cursor.is_all_of(&it.value);
        if let Some((name, arguments)) = cursor.call()
            && let Some(argument) = arguments.iter().find(whole)
        {
            return self.call_argument(name, arguments, argument);
        }
        let invoked = cursor.invoked(&self.names);
        let argument = invoked.as_ref().and_then(|it| it.arguments.iter().find(whole));
        match (invoked, argument.map(|it| it.name)) {
            (Some(invoked), Some(Some(name))) => self.option_value(&invoked, name),
            (Some(invoked), Some(None)) => self.argument(&invoked),
            _ => self.expression(|_| true),
        }
    }

    fn call_argument(&mut self, function: Name, arguments: &[Argument], argument: &Argument) {
        let is_own = find(&self.names, Namespace::Function, function.text).is_some();
        let builtin = FunctionSpec::named(function.text).filter(|_| !is_own);
        let place = self.cursor.positional_before(arguments);
        let parameter =
            builtin.and_then(|it| it.parameter_for(argument.name.map(|it| it.text), place));
        let takes = parameter.map_or(&[Type::Any][..], |parameter| parameter.takes);
        if takes == [Type::Function] {
            return self.functions("");
        }
        if takes.contains(&Type::Axis) {
            self.add_words(AXES.iter().copied(), &Description::default());
        }
        self.expression(|value| {
            takes.contains(&Type::Any)
                || takes.contains(match value {
                    Value::Color(_) => &Type::Color,
                    Value::Bool(_) => &Type::Boolean,
                    Value::Word(word) if *word != "none" => &Type::Colormap,
                    _ => &Type::Any,
                })
        });
        if argument.name.is_none() {
            self.parameters(function, arguments, "=");
        }
    }

    /// Those of a function that no other argument fills.
    fn parameters(&mut self, function: Name, arguments: &[Argument], equals: &str) {
        let own = find(&self.names, Namespace::Function, function.text);
        let all: Vec<_> = match (own, FunctionSpec::named(function.text)) {
            (Some(own), _) => return self.own_parameters(own, arguments, equals),
            (None, Some(builtin)) if !builtin.variadic => builtin.parameters.iter().collect(),
            _ => return,
        };
        let unfilled = all.into_iter().skip(self.cursor.positional_before(arguments));
        for parameter in unfilled.filter(|it| !is_given(arguments, it.name)) {
            let label = format!("{}=", parameter.name);
            let about = Description { usage: label.clone(), markdown: parameter.accepts() };
            self.add(&label, Kind::Option, about).insert = [parameter.name, equals].concat();
        }
    }

    fn own_parameters(&mut self, callee: &Definition, arguments: &[Argument], equals: &str) {
        let all = describe::own_parameters(self.analysis, callee).into_iter();
        let unfilled = all.skip(self.cursor.positional_before(arguments));
        for parameter in unfilled.filter(|it| !is_given(arguments, it.name)) {
            let about = Description { usage: parameter.written.into(), markdown: String::new() };
            let item = self.add(&format!("{}=", parameter.name), Kind::Option, about);
            (item.insert, item.is_own) = ([parameter.name, equals].concat(), true);
        }
    }

    /// The cursor is on a word that has its `=` already.
    fn option_name(&mut self) {
        match (self.cursor.call(), self.cursor.invoked(&self.names)) {
            (Some((function, arguments)), _) => self.parameters(function, arguments, ""),
            (None, Some(invoked)) if !self.is_at_new_name(&invoked) => self.options(&invoked, ""),
            _ => {}
        }
    }

    /// As in `style glass`, `anchor tip = P` and `point A = P`.
    fn is_at_new_name(&self, Invoked { callee, arguments }: &Invoked) -> bool {
        let (Callee::Builtin(statement), Some(first)) = (callee, arguments.first()) else {
            return false;
        };
        let name = match statement.syntax {
            Syntax::Style | Syntax::Anchor => first.name.map_or(first.value.span, |it| it.span),
            Syntax::Point => first.name.map(|it| it.span).unwrap_or_default(),
            _ => return false,
        };
        name == self.cursor.token.span
    }

    fn options(&mut self, invoked: &Invoked, equals: &str) {
        if let Callee::Def(own) = invoked.callee {
            self.own_parameters(own, invoked.arguments, equals);
        }
        for option in options_of(invoked).filter(|it| !is_given(invoked.arguments, it.name())) {
            let item =
                self.add(&describe::option_label(option), Kind::Option, describe::option(option));
            item.insert = [option.name(), if option.is_flag() { "" } else { equals }].concat();
        }
    }

    /// A statement's argument that has no name, or none yet.
    fn argument(&mut self, invoked: &Invoked) {
        let place = self.cursor.positional_before(invoked.arguments);
        let wanted = match invoked.callee {
            _ if self.is_at_new_name(invoked) => return,
            Callee::Builtin(statement) if statement.syntax == Syntax::View => {
                for view in VIEWS {
                    self.add(view.view_kind(), Kind::Word, describe::statement(view));
                }
                return;
            }
            Callee::Builtin(statement) => self.statement_words(statement, invoked.arguments),
            Callee::Def(own) => describe::own_parameters(self.analysis, own).len(),
        };
        let is_styled = options_of(invoked).any(|it| it == OptionId::Color);
        let is_own = matches!(invoked.callee, Callee::Def(_));
        if place >= wanted {
            self.options(invoked, "=");
        }
        self.expression(|value| {
            is_own || (is_styled && matches!(value, Value::Color(_) | Value::Style(_)))
        });
        if place < wanted {
            self.options(invoked, "=");
        }
    }

    /// Offers what is special to a statement, and says how many arguments it has with no name.
    fn statement_words(&mut self, statement: &StatementSpec, arguments: &[Argument]) -> usize {
        let about = describe::statement(statement);
        let examples = describe::example_arguments(&about.usage, statement.name);
        let wanted = examples.iter().filter(|it| it.1.is_none()).count();
        let place = self.cursor.positional_before(arguments);
        match statement.syntax {
            Syntax::Transform if place >= wanted => {
                for next in StatementSpec::all().filter(|it| it.syntax == Syntax::Transform) {
                    self.add(next.name, Kind::Statement, describe::statement(next));
                }
            }
            Syntax::Transform if place > 0 => {}
            Syntax::Sampled(_) if place > 0 => self.missing_ranges(arguments),
            // `rot`, an axis and an angle, over and over.
            _ if statement.name != statement.view_kind() && !statement.words.is_empty() => {
                let cycle = [&["rot"], statement.words, &[]];
                self.add_words(cycle[place % cycle.len()].iter().copied(), &about);
            }
            _ => self.add_words(statement.words.iter().copied(), &about),
        }
        wanted
    }

    /// A range for each name in a plot's formula that is not yet anything else.
    fn missing_ranges(&mut self, arguments: &[Argument]) {
        fn gather<'t>(expr: &Expr<'t>, names: &mut Vec<&'t str>) {
            if let ExprKind::Name(name) = expr.kind {
                names.push(name.text);
            }
            expr.for_each_part(|part| gather(part, names));
        }
        let mut names = Vec::new();
        arguments.iter().find(|it| it.name.is_none()).inspect(|it| gather(&it.value, &mut names));
        names.retain(|name| {
            let is_known = find(&self.names, Namespace::Value, name).is_some();
            !is_known && predefined(name).is_none() && !is_given(arguments, name)
        });
        for name in names {
            let usage = format!("{name}=0..1");
            let markdown = "The range of this variable of the formula.".into();
            self.add(&format!("{name}="), Kind::Option, Description { usage, markdown });
        }
    }

    fn option_value(&mut self, invoked: &Invoked, name: Name) {
        let is_parameter = matches!(invoked.callee, Callee::Def(own)
            if describe::own_parameters(self.analysis, own).iter().any(|it| it.name == name.text));
        let option = options_of(invoked).find(|it| it.name().eq_ignore_ascii_case(name.text));
        let Some(option) = option.filter(|_| !is_parameter) else {
            return self.expression(|_| true);
        };
        // The option's own reader says what else it takes.
        let (words, about) = (option.words(), describe::option(option));
        let is_boolean = words.is_empty() && option.accepts(&Value::Bool(true));
        self.add_words(words.iter().copied(), &about);
        self.add_words(["true", "false"].into_iter().filter(|_| is_boolean), &about);
        let takes_color = option.accepts(&Value::Color(Color::BLACK));
        let computed = [Value::from(1.0), Value::from(Vec3::Z)];
        if takes_color {
            self.names();
            self.predefined(|value| matches!(value, Value::Color(_)));
            self.functions("()");
        } else if (words.is_empty() && !is_boolean) || computed.iter().any(|it| option.accepts(it))
        {
            self.expression(|_| false);
        } else {
            self.names();
        }
    }

    /// The headers of the table or the row before the dot, or else the coordinates of a point.
    fn fields(&mut self) {
        let owner = self.cursor.path.last().and_then(|expr| {
            let ExprKind::Chain(first, links) = &expr.kind else { return None };
            let field = links.iter().find(|link| !matches!(link, Link::Index(_)))?;
            matches!(field, Link::Field(name) if name.span == self.cursor.token.span)
                .then_some(())?;
            find(&self.names, Namespace::Value, first.word()?)
        });
        let values = owner.map(|owner| self.analysis.values(owner.span, owner));
        let fields = match values.as_ref().and_then(|all| all.first()) {
            Some(Value::Table(table) | Value::Row(table, _)) => table.headers().to_vec(),
            _ => AXES.iter().map(|&axis| axis.into()).collect(),
        };
        for field in fields.iter().filter(|it| first_word(it) == *it) {
            self.add(field, Kind::Field, Description::default());
        }
    }
}

fn options_of(invoked: &Invoked) -> impl Iterator<Item = OptionId> + use<> {
    let lists = match invoked.callee {
        Callee::Builtin(statement) => statement.options,
        Callee::Def(_) => &[STYLE_OPTIONS],
    };
    lists.iter().copied().flatten().copied()
}

fn is_given(arguments: &[Argument], name: &str) -> bool {
    let mut given = arguments.iter().filter_map(|it| it.name.map(|name| name.text).or(it.word()));
    given.any(|given| given.eq_ignore_ascii_case(name))
}
