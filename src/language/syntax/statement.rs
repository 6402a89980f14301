//! Statements and blocks.

use super::expression::{Context, expression, loop_head, new_name};
use super::mistake::{self, unexpected};
use super::token::{self, MINUS, after_keyword, ends_in_name, skip_lines, skip_space};
use super::{Argument, Block, Command, Form, Locator, Name, Parameter, Parsed, Statement};
use crate::base::Fault;
use crate::base::wording::abridged;
use crate::language::faults::Errors;
use crate::language::source::SourceFile;

/// Hands out a file's statements one at a time, so that a long file's tree is never held whole.
pub struct Statements<'a> {
    rest: &'a str,
    locator: Locator,
    depth: usize,
}

impl<'a> Statements<'a> {
    /// `depth` is how many blocks and includes the file stands in, of the `nesting` allowed.
    pub fn of(file: &'a SourceFile, depth: usize, nesting: usize) -> Self {
        Self { rest: &file.text, locator: Locator::of(file, nesting), depth }
    }

    pub fn next(&mut self, errors: &mut Errors) -> Option<Statement<'a>> {
        loop {
            let mut reader = Reader { locator: self.locator, depth: self.depth, errors };
            let statement;
            (self.rest, statement) = reader.next_in_block(self.rest);
            if statement.is_some() || self.rest.is_empty() {
                return statement;
            }
            let span = self.locator.first(self.rest, 1);
            errors.add(Fault::new("this `}` closes nothing").at(span));
            self.rest = &self.rest[1..];
        }
    }
}

struct Reader<'p> {
    locator: Locator,
    depth: usize,
    errors: &'p mut Errors,
}

impl Reader<'_> {
    /// The next statement, or none at a `}` or the end. A broken one is reported and skipped.
    fn next_in_block<'a>(&mut self, mut input: &'a str) -> (&'a str, Option<Statement<'a>>) {
        while !self.errors.is_full() {
            input = skip_lines(input);
            match input.as_bytes().first() {
                None | Some(b'}') => return (input, None),
                Some(b';') => input = &input[1..],
                Some(_) => match self.statement(input) {
                    Ok((rest, statement)) => return (rest, Some(statement)),
                    Err(error) => {
                        let foreign = mistake::foreign(self.locator, input);
                        self.errors
                            .add(foreign.unwrap_or_else(|| self.locator.explain(error, input)));
                        let rest = mistake::skip_statement(input, self.locator);
                        return (rest, Some(self.broken(input)));
                    }
                },
            }
        }
        ("", None)
    }

    fn broken<'a>(&self, input: &'a str) -> Statement<'a> {
        let nameless = Name { text: "", span: self.locator.first(input, 0) };
        let (rest, keyword) = token::name(input, self.locator).unwrap_or((input, nameless));
        let defines = match token::name(skip_space(rest, false), self.locator) {
            Ok((_, name)) => Some(name),
            Err(_) => token::equals(rest).ok().map(|_| keyword),
        };
        Statement { keyword, form: Form::Broken { defines } }
    }

    fn statement<'a>(&mut self, input: &'a str) -> Parsed<'a, Statement<'a>> {
        let (rest, keyword) = token::name(input, self.locator)?;
        let is = |word: &str| keyword.text.eq_ignore_ascii_case(word);
        let (rest, form) = if is("let") {
            self.binding(rest)?
        } else if is("def") {
            self.definition(rest)?
        } else if is("for") {
            let (rest, (name, over)) = loop_head(rest, Context::free(self.locator))?;
            let (rest, body) = self.block(rest)?;
            (rest, Form::For { name, over, body })
        } else if is("if") {
            self.choice(rest)?
        } else if is("else") {
            return Err(Fault::new("this `else` follows no `if`").at(keyword.span).into());
        } else {
            self.command(keyword, rest)?
        };
        let end = skip_space(rest, false);
        if !matches!(end.as_bytes(), [] | [b'\n' | b';' | b'}', ..]) {
            let after_block = input[..input.len() - rest.len()].ends_with('}');
            if !(after_block && end.starts_with('#')) {
                return Err(unexpected(self.locator, end, "the end of the statement").into());
            }
        }
        Ok((end, Statement { keyword, form }))
    }

    fn binding<'a>(&self, input: &'a str) -> Parsed<'a, Form<'a>> {
        let (rest, name) = new_name(skip_space(input, false), self.locator)?;
        let (rest, parameters) = self.parameters(rest)?;
        let (rest, _) = token::equals(rest)
            .map_err(|_| unexpected(self.locator, skip_space(rest, false), "`=`"))?;
        let (rest, value) = expression(rest, Context::free(self.locator))?;
        Ok((rest, Form::Let { name, parameters, value }))
    }

    fn definition<'a>(&mut self, input: &'a str) -> Parsed<'a, Form<'a>> {
        let (rest, name) = new_name(skip_space(input, false), self.locator)?;
        let (rest, parameters) = self.parameters(rest)?;
        let (rest, body) = self.block(rest)?;
        Ok((rest, Form::Def { name, parameters: parameters.unwrap_or_default(), body }))
    }

    fn parameters<'a>(&self, input: &'a str) -> Parsed<'a, Option<Vec<Parameter<'a>>>> {
        let Some(mut rest) = skip_space(input, false).strip_prefix('(') else {
            return Ok((input, None));
        };
        let mut parameters: Vec<Parameter> = Vec::new();
        loop {
            rest = skip_space(rest, true);
            if let Some(rest) = rest.strip_prefix(')') {
                return Ok((rest, Some(parameters)));
            }
            let (mut after, name) = new_name(rest, self.locator)?;
            let mut default = None;
            if let Ok((value, _)) = token::equals(after) {
                let (rest, value) = expression(value, Context::bracketed(self.locator))?;
                (after, default) = (rest, Some(value));
            } else if parameters.last().is_some_and(|last| last.default.is_some()) {
                let message = format!("`{}` needs a default too", abridged(name.text));
                let fault = Fault::new(message).hint("put the parameters that have one last");
                return Err(fault.at(name.span).into());
            }
            parameters.push(Parameter { name, default });
            rest = skip_space(after, true);
            if !rest.starts_with([',', ')']) {
                return Err(unexpected(self.locator, rest, "`,` or `)`").into());
            }
            rest = rest.strip_prefix(',').unwrap_or(rest);
        }
    }

    fn choice<'a>(&mut self, mut input: &'a str) -> Parsed<'a, Form<'a>> {
        let mut branches = Vec::new();
        loop {
            let (rest, condition) = expression(input, Context::free(self.locator))?;
            let (rest, body) = self.block(rest)?;
            branches.push((condition, body));
            let Some(rest) = after_keyword(skip_lines(rest), "else") else {
                return Ok((rest, Form::If { branches, otherwise: None }));
            };
            let Some(next) = after_keyword(skip_space(rest, false), "if") else {
                let (rest, body) = self.block(rest)?;
                return Ok((rest, Form::If { branches, otherwise: Some(body) }));
            };
            input = next;
        }
    }

    fn command<'a>(&mut self, keyword: Name<'a>, mut rest: &'a str) -> Parsed<'a, Form<'a>> {
        if token::equals(rest).is_ok() {
            let name = abridged(keyword.text);
            let fault = Fault::new(format!("a statement cannot start with `{name} =`"))
                .hint(format!("to name a value, write `let {name} = …`"));
            return Err(fault.at(keyword.span).into());
        }
        let (mut arguments, mut previous) = (Vec::with_capacity(2), "");
        loop {
            let mut at = skip_space(rest, false);
            let comma = at.strip_prefix(',').filter(|_| !arguments.is_empty());
            if let Some(after) = comma {
                at = skip_space(after, false);
            } else if matches!(at.as_bytes(), [] | [b'\n' | b';' | b'{' | b'}', ..]) {
                break;
            }
            let adjoins = comma.is_none() && !arguments.is_empty();
            if adjoins && at.starts_with('+') {
                return Err(mistake::ambiguous_plus(self.locator, previous, at).into());
            }
            if adjoins && at.len() == rest.len() && !previous.ends_with([')', ']', '"']) {
                let fault = unexpected(self.locator, at, "a space or an operator");
                return Err(fault.into());
            }
            let (after, name) = token::option_name(at, self.locator)?;
            let (after, value) = expression(after, Context::argument(self.locator))?;
            let minus_after_name = adjoins && at.starts_with(MINUS) && ends_in_name(previous);
            arguments.push(Argument { name, value, minus_after_name });
            (rest, previous) = (after, &at[..at.len() - after.len()]);
        }
        let head = keyword.span.to(self.locator.first(rest, 0));
        let has_block = skip_lines(rest).starts_with('{');
        let (rest, block) = match has_block {
            true => self.block(rest).map(|(rest, block)| (rest, Some(block)))?,
            false => (rest, None),
        };
        Ok((rest, Form::Command(Command { head, arguments, block })))
    }

    fn block<'a>(&mut self, input: &'a str) -> Parsed<'a, Block<'a>> {
        let brace = skip_space(input, false);
        let Some(mut rest) = brace.strip_prefix('{') else {
            return Err(match skip_lines(brace) {
                later if later.starts_with('{') => mistake::late_block(self.locator, later).into(),
                _ => unexpected(self.locator, brace, "`{`").into(),
            });
        };
        let span = self.locator.first(brace, 1);
        if self.depth >= self.locator.nesting.into() {
            return Err(Fault::too_deep("this block is").at(span).into());
        }
        self.depth += 1;
        let mut block = Vec::new();
        loop {
            let statement;
            (rest, statement) = self.next_in_block(rest);
            let Some(statement) = statement else { break };
            block.push(statement);
        }
        self.depth -= 1;
        if rest.is_empty() {
            self.errors.add(Fault::new("this `{` is never closed").hint("add `}`").at(span));
        }
        Ok((rest.get(1..).unwrap_or(""), block))
    }
}
