//! What fits among the arguments of a statement or a call.

use super::Completer;
use crate::base::color::Color;
use crate::base::geometry::Vec3;
use crate::editor::Kind;
use crate::editor::cursor::{Callee, Invoked, find};
use crate::editor::describe::{self, Description};
use crate::language::compile::{Definition, Namespace};
use crate::language::functions::{FunctionSpec, Type};
use crate::language::statements::{OptionId, STYLE_OPTIONS, StatementSpec, Syntax, VIEWS};
use crate::language::syntax::{Argument, Expr, ExprKind, Name};
use crate::language::value::{AXES, Value, predefined};

impl Completer<'_> {
    /// The cursor is on a word that stands as a value.
    pub(super) fn value(&mut self) {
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
    pub(super) fn option_name(&mut self) {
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
            let item = self.add(&option.label(), Kind::Option, describe::option(option));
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
        Argument::first_positional(arguments).inspect(|it| gather(&it.value, &mut names));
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
