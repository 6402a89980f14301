//! Calls of functions: matches their arguments, named or not, to their parameters.

use smallvec::{SmallVec, smallvec};

use super::Compiler;
use super::names::Namespace;
use super::words::{BareWords, Owner};
use crate::base::wording::{MOST_LISTED, abridged, alternatives, closest, counted};
use crate::base::{Fault, Span};
use crate::language::Result;
use crate::language::functions::{Body, FUNCTIONS, FunctionSpec, Presence, STEPS, Type};
use crate::language::habits;
use crate::language::machine::program::{Function, Op, Request};
use crate::language::statements::StatementSpec;
use crate::language::syntax::{Argument, Expr, Name};
use crate::language::value::{AXES, Value};

/// The argument for each parameter, as far as the last that has one.
type Matched<'t> = SmallVec<[Option<&'t Expr<'t>>; 4]>;

impl Compiler<'_> {
    pub(super) fn call(&mut self, name: Name, arguments: &[Argument], span: Span) {
        let own = self.names.find(Namespace::Function, name.text);
        own.inspect(|&own| self.note_call(Namespace::Function, own, name, arguments));
        let compiled = match (own, FunctionSpec::named(name.text)) {
            (Some(function), _) if self.damaged_functions.contains(&function) => {
                Err(Fault::silent())
            }
            (Some(function), _) => self.own_call(function, name, arguments, span),
            (None, Some(builtin)) => (self.builtin_call(builtin, name, arguments, span))
                .map_err(|fault| fault.or_hint(format!("write `{}`", builtin.signature()))),
            (None, None) => Err(self.unknown_function(name.text).at(name.span)),
        };
        if let Err(fault) = compiled {
            // The arguments may hold mistakes of their own.
            for Argument { value, .. } in arguments {
                if !value.word().is_some_and(|word| self.is_function(word) || AXES.contains(&word))
                {
                    self.expression(value);
                }
            }
            self.fail(fault, span);
        }
    }

    /// Notes a use of the scene's own function or `def`, and of the parameters that it names.
    pub(super) fn note_call<'t>(
        &mut self,
        kind: Namespace,
        function: u32,
        name: Name,
        arguments: impl IntoIterator<Item = &'t Argument<'t>>,
    ) {
        let Function { parameters, slots, .. } = &self.program.functions[function as usize];
        self.names.note(|index| {
            let named = arguments.into_iter().filter_map(|argument| {
                let name = argument.name?;
                let place = parameters.iter().position(|known| **known == *name.text)?;
                Some((name.span, (Namespace::Value, slots.start + place as u32)))
            });
            index.mentions.extend([(name.span, (kind, function))].into_iter().chain(named));
        });
    }

    fn own_call(
        &mut self,
        function: u32,
        name: Name,
        arguments: &[Argument],
        span: Span,
    ) -> Result<()> {
        let Function { parameters, required, .. } = self.prepare_call(function);
        let names = parameters.iter().map(|it| &**it);
        let mut matched = match_arguments(name, arguments, names, str::eq)?;
        check_count(name, arguments.len(), *required, parameters.len())?;
        matched.resize(parameters.len(), None);
        if let Some(absent) = matched[..*required].iter().position(Option::is_none) {
            return Err(lacks_argument(name, &parameters[absent]));
        }
        for value in matched {
            match value {
                Some(value) => self.expression(value),
                None => self.constant(Value::Unset, span),
            }
        }
        self.emit(Op::Call(function), span);
        Ok(())
    }

    fn builtin_call(
        &mut self,
        builtin: &'static FunctionSpec,
        name: Name,
        arguments: &[Argument],
        span: Span,
    ) -> Result<()> {
        let nameable = if builtin.variadic { &[] } else { builtin.parameters };
        let names = nameable.iter().map(|parameter| parameter.name);
        let mut matched = match_arguments(name, arguments, names, str::eq_ignore_ascii_case)?;
        let (least, most) = builtin.arity().into_inner();
        check_count(name, arguments.len(), least, most)?;
        if let Some(absent) = matched[..least].iter().position(Option::is_none) {
            return Err(lacks_argument(name, builtin.parameters[absent].name));
        }
        if let (Body::Iterate, &[Some(function), Some(start), Some(steps)]) =
            (&builtin.body, &matched[..])
        {
            return self.iterate(function, start, steps, span);
        }
        let has_default = |it: &_| matches!(it, Presence::Default(_));
        let defaults = builtin.parameters.iter().rposition(|it| has_default(&it.presence));
        matched.resize(matched.len().max(defaults.map_or(0, |last| last + 1)), None);
        for (index, value) in matched.iter().enumerate() {
            let parameter = builtin.parameters.get(index);
            match (value, parameter.map(|parameter| parameter.presence)) {
                (Some(value), _) if parameter.is_some_and(|it| it.takes.contains(&Type::Axis)) => {
                    self.word_or_expression(value, BareWords { owner: Owner::Function, all: AXES });
                }
                (Some(value), _) => self.expression(value),
                (None, Some(Presence::Default(number))) => _ = self.emit(Op::Number(number), span),
                (None, _) => self.constant(Value::Unset, span),
            }
        }
        self.emit(application(builtin, matched.len() as u32), span);
        Ok(())
    }

    fn is_function(&self, name: &str) -> bool {
        self.names.find(Namespace::Function, name).is_some() || FunctionSpec::named(name).is_some()
    }

    /// A loop that keeps the latest value on the stack, so that it needs no depth.
    fn iterate(&mut self, function: &Expr, start: &Expr, steps: &Expr, span: Span) -> Result<()> {
        let (omitted, step) = self.of_one_argument(function).map_err(|it| it.at(function.span))?;
        self.expression(start);
        self.expression(steps);
        self.emit(Op::Apply(1, &STEPS), steps.span);
        self.emit(Op::StartList, span);
        let counter = self.new_slot();
        self.emit(Op::Iterate(counter, true), steps.span);
        let next = self.emit(Op::Next(0), span);
        self.emit(Op::Duplicate, span);
        self.emit(Op::Append, span);
        (0..omitted).for_each(|_| self.constant(Value::Unset, span));
        self.emit(step, span);
        self.end_loop(self.names.open(), next);
        self.emit(Op::Append, span);
        self.emit(Op::FinishList, span);
        Ok(())
    }

    /// How many parameters a function has after its first, and the op that calls it.
    fn of_one_argument(&mut self, function: &Expr) -> Result<(usize, Op)> {
        let name = function.word().unwrap_or("");
        if let Some(own) = self.names.find(Namespace::Function, name) {
            self.names.note_mention(function.span, Namespace::Function, own);
            if self.damaged_functions.contains(&own) {
                return Err(Fault::silent());
            }
            let callee = self.prepare_call(own);
            if (callee.required..=callee.parameters.len()).contains(&1) {
                return Ok((callee.parameters.len() - 1, Op::Call(own)));
            }
        } else if let Some(builtin) = FunctionSpec::named(name) {
            if builtin.arity().contains(&1) {
                return Ok((0, application(builtin, 1)));
            }
        } else if self.names.is_poisoned(name) {
            return Err(Fault::silent());
        } else {
            return Err(Fault::new("expected the name of a function")
                .hint("define one first, as in `let f(x) = x/2`, and write `iterate(f, 1, 10)`"));
        }
        Err(Fault::new(format!("`{}` cannot be called with one argument", abridged(name)))
            .hint("give its other parameters defaults, or keep them all in one point or list"))
    }

    fn unknown_function(&mut self, name: &str) -> Fault {
        let quoted = abridged(name);
        if self.names.is_poisoned(name) {
            return Fault::silent();
        }
        if self.names.find(Namespace::Value, name).is_some() || StatementSpec::named(name).is_some()
        {
            return Fault::new(format!("`{quoted}` is not a function"))
                .hint(format!("put a space or an operator between `{quoted}` and the `(`"));
        }
        if self.errors.is_full() || !self.names.poison(name) {
            return Fault::silent();
        }
        let fault = Fault::new(format!("unknown function `{quoted}`"));
        let known = FUNCTIONS.iter().map(|builtin| builtin.name);
        match name {
            "log" => fault.hint("write `ln`, `log10` or `log2`"),
            "sorted" => fault.suggest(name, Some("sort")),
            "reversed" => fault.suggest(name, Some("reverse")),
            "intersect" => fault.suggest(name, Some("meet")),
            "mod" => fault.hint("write `a % b`"),
            "length" => fault.hint("write `len` for a list, or `norm` for a vector"),
            "normalize" | "normalise" => fault.suggest(name, Some("unit")),
            "distance" => fault.suggest(name, Some("dist")),
            "deg" | "rad" | "degrees" | "radians" => {
                fault.hint("`x*1deg` is an angle, and `a/1deg` its number of degrees")
            }
            _ if let Some(advice) = habits::for_function(name) => fault.hint(advice),
            _ => match name.strip_prefix("arc").map(|rest| format!("a{rest}")) {
                Some(short) => fault.suggest(name, closest(&short, known)),
                None => {
                    let own = closest(name, self.names.all(Namespace::Function));
                    fault.suggest(name, own.or_else(|| closest(name, known)))
                }
            },
        }
    }
}

fn application(builtin: &'static FunctionSpec, count: u32) -> Op {
    match builtin.body {
        Body::ReadTable => Op::Request(Request::ReadTable(count)),
        _ => Op::Apply(count, builtin),
    }
}

pub fn lacks_argument(callee: Name, parameter: &str) -> Fault {
    Fault::new(format!("`{}` needs its argument `{}`", abridged(callee.text), abridged(parameter)))
}

pub fn given_twice(name: Name) -> Fault {
    Fault::new(format!("`{}` is given twice", abridged(name.text))).at(name.span)
}

fn match_arguments<'t, 'p>(
    function: Name,
    arguments: &'t [Argument<'t>],
    parameters: impl Iterator<Item = &'p str> + Clone,
    is_same: fn(&str, &str) -> bool,
) -> Result<Matched<'t>> {
    let mut matched: Matched = smallvec![];
    let mut has_named = false;
    for Argument { name, value, .. } in arguments {
        let Some(name) = name else {
            if has_named {
                let fault = Fault::new("an argument with no name cannot follow a named one");
                return Err(fault.at(value.span));
            }
            matched.push(Some(value));
            continue;
        };
        has_named = true;
        let Some(index) = parameters.clone().position(|known| is_same(known, name.text)) else {
            return Err(unknown_parameter(function, name.text, parameters).at(name.span));
        };
        matched.resize(matched.len().max(index + 1), None);
        if matched[index].replace(value).is_some() {
            return Err(given_twice(*name));
        }
    }
    Ok(matched)
}

fn check_count(function: Name, count: usize, least: usize, most: usize) -> Result<()> {
    let wanted = match most {
        _ if (least..=most).contains(&count) => return Ok(()),
        usize::MAX => format!("at least {}", counted(least, "argument")),
        _ if most == least => counted(least, "argument"),
        _ if most == least + 1 => format!("{least} or {most} arguments"),
        _ => format!("{least} to {most} arguments"),
    };
    Err(Fault::new(format!("`{}` takes {wanted}, not {count}", abridged(function.text))))
}

fn unknown_parameter<'p>(
    function: Name,
    name: &str,
    parameters: impl Iterator<Item = &'p str> + Clone,
) -> Fault {
    let (function, quoted) = (abridged(function.text), abridged(name));
    // What pandas, NumPy and R call the arguments of `csv`.
    let usual = match name {
        "sep" | "delimiter" | "delim" => "separator",
        "skiprows" | "skip_header" => "skip",
        "dec" => "decimal",
        "skipfooter" | "skip_footer" => "footer",
        _ => name,
    };
    let fault = Fault::new(format!("`{function}` has no argument called `{quoted}`"))
        .suggest(name, closest(usual, parameters.clone()));
    match parameters.clone().count() {
        1..=MOST_LISTED => fault.or_hint(format!("it takes {}", alternatives(parameters))),
        _ => fault.or_hint("to compare two values, write `==`"),
    }
}
