//! Statements and blocks.

use super::expression::{Context, expression, loop_head, new_name};
use super::mistake::{self, unexpected};
use super::token::{self, MINUS, after_keyword, ends_in_name, skip_lines, skip_space};
use super::{Argument, Block, Command, Form, Name, Parsed, Ruler, Statement};
use crate::language::diagnostic::{Problem, Problems, abridged};
use crate::language::source::File;

/// Hands out a file's statements one at a time, so that a long file's tree is never held whole.
pub struct Statements<'a> {
    rest: &'a str,
    ruler: Ruler,
    depth: usize,
}

impl<'a> Statements<'a> {
    /// `depth` is how many blocks and includes the file stands in, of the `nesting` allowed.
    pub fn of(file: &'a File, depth: usize, nesting: usize) -> Self {
        Self { rest: &file.text, ruler: Ruler::of(file, nesting), depth }
    }

    pub fn next(&mut self, problems: &mut Problems) -> Option<Statement<'a>> {
        loop {
            let mut reader = Reader { ruler: self.ruler, depth: self.depth, problems };
            let statement;
            (self.rest, statement) = reader.next_in_block(self.rest);
            if statement.is_some() || self.rest.is_empty() {
                return statement;
            }
            let span = self.ruler.first(self.rest, 1);
            problems.add(Problem::new("this `}` closes nothing").at(span));
            self.rest = &self.rest[1..];
        }
    }
}

struct Reader<'p> {
    ruler: Ruler,
    depth: usize,
    problems: &'p mut Problems,
}

impl Reader<'_> {
    /// The next statement, or none at a `}` or the end. A broken one is reported and skipped.
    fn next_in_block<'a>(&mut self, mut input: &'a str) -> (&'a str, Option<Statement<'a>>) {
        while !self.problems.is_full() {
            input = skip_lines(input);
            match input.as_bytes().first() {
                None | Some(b'}') => return (input, None),
                Some(b';') => input = &input[1..],
                Some(_) => match self.statement(input) {
                    Ok((rest, statement)) => return (rest, Some(statement)),
                    Err(error) => {
                        self.problems.add(self.ruler.explain(error, input));
                        let rest = mistake::skip_statement(input, self.ruler);
                        return (rest, Some(self.broken(input)));
                    }
                },
            }
        }
        ("", None)
    }

    fn broken<'a>(&self, input: &'a str) -> Statement<'a> {
        let nameless = Name { text: "", span: self.ruler.first(input, 0) };
        let (rest, keyword) = token::name(input, self.ruler).unwrap_or((input, nameless));
        let defines = match token::name(skip_space(rest, false), self.ruler) {
            Ok((_, name)) => Some(name),
            Err(_) => token::equals(rest).ok().map(|_| keyword),
        };
        Statement { keyword, form: Form::Broken { defines } }
    }

    fn statement<'a>(&mut self, input: &'a str) -> Parsed<'a, Statement<'a>> {
        let (rest, keyword) = token::name(input, self.ruler)?;
        let is = |word: &str| keyword.text.eq_ignore_ascii_case(word);
        let (rest, form) = if is("let") {
            self.binding(rest)?
        } else if is("def") {
            self.definition(rest)?
        } else if is("for") {
            let (rest, (name, over)) = loop_head(rest, Context::free(self.ruler))?;
            let (rest, body) = self.block(rest)?;
            (rest, Form::For { name, over, body })
        } else if is("if") {
            self.choice(rest)?
        } else if is("else") {
            return Err(Problem::new("this `else` follows no `if`").at(keyword.span).into());
        } else {
            self.command(keyword, rest)?
        };
        let end = skip_space(rest, false);
        if !matches!(end.as_bytes(), [] | [b'\n' | b';' | b'}', ..]) {
            let after_block = input[..input.len() - rest.len()].ends_with('}');
            if !(after_block && end.starts_with('#')) {
                return Err(unexpected(self.ruler, end, "the end of the statement").into());
            }
        }
        Ok((end, Statement { keyword, form }))
    }

    fn binding<'a>(&self, input: &'a str) -> Parsed<'a, Form<'a>> {
        let (rest, name) = new_name(skip_space(input, false), self.ruler)?;
        let (rest, parameters) = self.parameters(rest)?;
        let (rest, _) = token::equals(rest)
            .map_err(|_| unexpected(self.ruler, skip_space(rest, false), "`=`"))?;
        let (rest, value) = expression(rest, Context::free(self.ruler))?;
        Ok((rest, Form::Let { name, parameters, value }))
    }

    fn definition<'a>(&mut self, input: &'a str) -> Parsed<'a, Form<'a>> {
        let (rest, name) = new_name(skip_space(input, false), self.ruler)?;
        let (rest, parameters) = self.parameters(rest)?;
        let (rest, body) = self.block(rest)?;
        Ok((rest, Form::Def { name, parameters: parameters.unwrap_or_default(), body }))
    }

    fn parameters<'a>(&self, input: &'a str) -> Parsed<'a, Option<Vec<Name<'a>>>> {
        let Some(mut rest) = skip_space(input, false).strip_prefix('(') else {
            return Ok((input, None));
        };
        let mut names = Vec::new();
        loop {
            rest = skip_space(rest, true);
            if let Some(rest) = rest.strip_prefix(')') {
                return Ok((rest, Some(names)));
            }
            let (after, name) = new_name(rest, self.ruler)?;
            names.push(name);
            rest = skip_space(after, true);
            if !rest.starts_with([',', ')']) {
                return Err(unexpected(self.ruler, rest, "`,` or `)`").into());
            }
            rest = rest.strip_prefix(',').unwrap_or(rest);
        }
    }

    fn choice<'a>(&mut self, mut input: &'a str) -> Parsed<'a, Form<'a>> {
        let mut branches = Vec::new();
        loop {
            let (rest, condition) = expression(input, Context::free(self.ruler))?;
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
            let problem = Problem::new(format!("a statement cannot start with `{name} =`"))
                .hint(format!("to name a value, write `let {name} = …`"));
            return Err(problem.at(keyword.span).into());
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
                return Err(mistake::ambiguous_plus(self.ruler, previous, at).into());
            }
            if adjoins && at.len() == rest.len() && !previous.ends_with([')', ']', '"']) {
                let problem = unexpected(self.ruler, at, "a space or an operator");
                return Err(problem.into());
            }
            let (after, name) = token::option_name(at, self.ruler)?;
            let (after, value) = expression(after, Context::argument(self.ruler))?;
            let minus_after_name = adjoins && at.starts_with(MINUS) && ends_in_name(previous);
            arguments.push(Argument { name, value, minus_after_name });
            (rest, previous) = (after, &at[..at.len() - after.len()]);
        }
        let head = keyword.span.to(self.ruler.first(rest, 0));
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
                later if later.starts_with('{') => mistake::late_block(self.ruler, later).into(),
                _ => unexpected(self.ruler, brace, "`{`").into(),
            });
        };
        let span = self.ruler.first(brace, 1);
        if self.depth >= self.ruler.nesting.into() {
            return Err(Problem::too_deep("this block is").at(span).into());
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
            self.problems.add(Problem::new("this `{` is never closed").hint("add `}`").at(span));
        }
        Ok((rest.get(1..).unwrap_or(""), block))
    }
}
