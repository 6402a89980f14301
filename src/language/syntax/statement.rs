//! Statements and blocks.

use super::context::Context;
use super::lexical::{
    self, MINUS, after_keyword, ends_in_name, ends_statement, find_equals, skip_lines, skip_space,
};
use super::mistake::{self, unexpected};
use super::reader::{Reader, Tally};
use super::recovery::{is_remnant, past_braced_numbers, past_line, skip_statement};
use super::{
    Argument, Block, Bracket, Command, Damage, Expr, Form, Name, Parameter, Parsed, Statement,
    TokenKind,
};
use crate::base::Fault;
use crate::base::wording::abridged;

/// The next statement that is in no block, or none at the end. The file stands `depth` blocks deep.
pub fn next_in_file<'a>(
    reader: &Reader,
    mut input: &'a str,
    depth: usize,
) -> Parsed<'a, Option<Statement<'a>>> {
    loop {
        let (rest, statement) = next_in_block(reader, input, depth)?;
        if statement.is_some() || rest.is_empty() {
            return Ok((rest, statement));
        }
        reader.derail(!reader.lacks_brace.get(), || mistake::unopened(reader.locator, rest));
        reader.ended_astray.set(true);
        input = reader.symbol(TokenKind::Unknown, rest);
    }
}

/// The next statement, or none at a `}` or the end.
fn next_in_block<'a>(
    reader: &Reader,
    mut input: &'a str,
    depth: usize,
) -> Parsed<'a, Option<Statement<'a>>> {
    loop {
        input = skip_lines(input);
        match input.as_bytes().first() {
            None | Some(b'}') => return Ok((input, None)),
            Some(b';') => input = reader.symbol(TokenKind::Semicolon, input),
            Some(_) => {
                let (tally, pending, strays) = (reader.tally.get(), reader.pending(), Vec::new());
                let parser = StatementParser { reader, depth, tally, head: tally, pending, strays };
                return parser.statement(input).map(|(rest, statement)| (rest, Some(statement)));
            }
        }
    }
}

struct StatementParser<'a, 'r> {
    reader: &'r Reader<'r>,
    depth: usize,
    /// As it stood at the statement's start. Mistakes inside its blocks are taken off again.
    tally: Tally,
    /// The same after its latest block, from where the parser is sure of its place again.
    head: Tally,
    /// How many of the reader's mistakes are those of earlier statements.
    pending: usize,
    strays: Vec<Expr<'a>>,
}

impl<'a, 'r> StatementParser<'a, 'r> {
    fn free(&self) -> Context<'r> {
        Context::free(self.reader)
    }

    /// Reports `input` as unexpected, unless an earlier mistake may explain it.
    #[cold]
    fn expected(&self, input: &str, what: &str) {
        let is_news = !self.reader.derailed_since(self.head);
        self.reader.derail(is_news, || unexpected(self.reader.locator, input, what));
    }

    fn statement(mut self, input: &'a str) -> Parsed<'a, Statement<'a>> {
        let reader = self.reader;
        let (rest, keyword) = lexical::name(input, reader.locator)
            .unwrap_or_else(|_| (input, self.free().no_name(input)));
        let is_remnant = reader.ended_astray.take() && is_remnant(input);
        let is = |word: &str| keyword.text.eq_ignore_ascii_case(word);
        let past_keyword = || reader.token(TokenKind::Keyword, input, rest);
        let (rest, form) = if is("let") {
            self.binding(past_keyword())?
        } else if is("def") {
            self.definition(past_keyword())?
        } else if is("for") {
            let (rest, (name, mut over)) =
                self.free().loop_head(past_keyword(), &mut self.strays)?;
            let (rest, body) = self.block_after(rest, &mut over)?;
            (rest, Form::For { name, over: Box::new(over), body })
        } else if is("if") {
            self.choice(past_keyword())?
        } else if is("else") {
            let fault = || Fault::new("this `else` follows no `if`").at(keyword.span);
            reader.derail(!reader.lacks_brace.get(), fault);
            self.lone_else(past_keyword())?
        } else if keyword.text.is_empty() {
            self.without_keyword(input)?
        } else if find_equals(rest).is_some() {
            let name = abridged(keyword.text);
            let fault = Fault::new(format!("a statement cannot start with `{name} =`"))
                .hint(format!("to name a value, write `let {name} = …`"));
            reader.report(fault.at(keyword.span));
            self.binding(input)?
        } else {
            reader.name(TokenKind::Command, keyword);
            self.command(keyword, rest, Context::among_arguments(reader))?
        };
        // Only a block can be followed by more, which is then read as the next statement.
        let end = skip_space(rest, false);
        if !ends_statement(end) && !end.starts_with('#') {
            self.expected(end, "the end of the statement");
        }
        reader.ended_astray.set(reader.derailed_since(self.head));
        let span = reader.locator.span(input, end);
        let statement = Statement { keyword, form, span, damage: None };
        match reader.erred_since(self.tally) {
            true => Ok(self.damaged(statement, input, end, is_remnant)),
            false => Ok((end, statement)),
        }
    }

    /// A statement of another tool has one mistake, however many it seems to have, and the remnant
    /// of a broken one has none of its own.
    #[cold]
    fn damaged(
        self,
        mut statement: Statement<'a>,
        input: &'a str,
        mut rest: &'a str,
        is_remnant: bool,
    ) -> (&'a str, Statement<'a>) {
        let (reader, locator) = (self.reader, self.reader.locator);
        let foreign = reader.has_room().then(|| mistake::foreign(locator, input)).flatten();
        let is_unreadable = foreign.is_some() || is_remnant;
        if foreign.is_some() && matches!(statement.form, Form::Command(_)) {
            rest = self.skip_to(rest, skip_statement(input));
            statement.span = locator.span(input, rest);
            reader.replace_mistakes(self.pending, statement.span.end, foreign);
        } else if is_unreadable && reader.has_room() {
            let written = &input[..statement.span.len()];
            let end = written.find('\n').unwrap_or(written.len());
            reader.replace_mistakes(self.pending, locator.first(input, end).end, foreign);
        }
        statement.damage = Some(Box::new(Damage { strays: self.strays, is_unreadable }));
        (rest, statement)
    }

    /// Leaves the text before `end` unread, if that is ahead.
    fn skip_to(&self, input: &'a str, end: &'a str) -> &'a str {
        let start = skip_space(input, true);
        if end.len() < start.len() {
            self.reader.token(TokenKind::Unknown, start, end)
        } else {
            input
        }
    }

    #[cold]
    fn without_keyword(&mut self, mut input: &'a str) -> Parsed<'a, Form<'a>> {
        let keyword = self.free().no_name(input);
        self.expected(input, "a statement");
        // TeX's comment.
        if input.starts_with('%') {
            input = self.reader.token(TokenKind::Unknown, input, past_line(input));
        }
        self.command(keyword, input, Context::among_arguments(self.reader).lost())
    }

    fn binding(&mut self, input: &'a str) -> Parsed<'a, Form<'a>> {
        let (reader, free) = (self.reader, self.free());
        let (mut rest, (name, parameters)) =
            self.signature(input, [TokenKind::NewName, TokenKind::NewFunction])?;
        if find_equals(rest).is_none() {
            self.expected(skip_space(rest, false), "`=`");
            (rest, ()) = free.strays(rest, |at| find_equals(at).is_some(), &mut self.strays)?;
        }
        let (mut rest, mut value) = match find_equals(rest) {
            Some(equals) => free.expression(reader.symbol(TokenKind::Equals, equals))?,
            None => (rest, free.missing(rest)),
        };
        let end = skip_space(rest, false);
        if !ends_statement(end) {
            self.expected(end, "the end of the statement");
            let mut strays = Vec::new();
            (rest, ()) = free.strays(rest, |_| false, &mut strays)?;
            value.mark_broken(strays);
            rest = self.skip_to(rest, skip_statement(rest));
        }
        Ok((rest, Form::Let { name, parameters, value: Box::new(value) }))
    }

    fn definition(&mut self, input: &'a str) -> Parsed<'a, Form<'a>> {
        let (rest, (name, parameters)) = self.signature(input, [TokenKind::NewCommand; 2])?;
        let (rest, body) = self.block(rest)?;
        Ok((rest, Form::Def { name, parameters: parameters.unwrap_or_default(), body }))
    }

    /// A new name and any parameters. `kinds` are the name's without them, and with.
    fn signature(
        &mut self,
        input: &'a str,
        kinds: [TokenKind; 2],
    ) -> Parsed<'a, (Name<'a>, Option<Vec<Parameter<'a>>>)> {
        let (reader, free) = (self.reader, self.free());
        let (rest, name) = free.new_name(skip_space(input, false));
        let opening = skip_space(rest, false);
        let has_parameters = opening.starts_with('(');
        reader.name(kinds[usize::from(has_parameters)], name);
        if !has_parameters {
            return Ok((rest, (name, None)));
        }
        let mut follows_default = false;
        let (rest, parameters) = free.parameter_list(opening, |inside, input| {
            let place = if reader.derailed_since(self.head) { inside.lost() } else { inside };
            let (mut rest, name) = place.new_name(input);
            reader.name(TokenKind::NewName, name);
            let mut default = None;
            if let Some(equals) = find_equals(rest) {
                let (after, value) = inside.expression(reader.symbol(TokenKind::Equals, equals))?;
                (rest, default) = (after, Some(value));
            } else if name.text.is_empty() {
                (rest, ()) = inside.strays(rest, |_| false, &mut self.strays)?;
            } else if follows_default && !inside.is_lost {
                let message = format!("`{}` needs a default too", abridged(name.text));
                let fault = Fault::new(message).hint("put the parameters that have one last");
                reader.report(fault.at(name.span));
            }
            follows_default = default.is_some();
            Ok((rest, Parameter { name, default }))
        })?;
        Ok((rest, (name, Some(parameters))))
    }

    fn choice(&mut self, mut input: &'a str) -> Parsed<'a, Form<'a>> {
        let (free, mut branches) = (self.free(), Vec::new());
        loop {
            let (rest, mut condition) = free.expression(input)?;
            let (rest, body) = self.block_after(rest, &mut condition)?;
            branches.push((condition, body));
            let Some(rest) = free.keyword(skip_lines(rest), "else") else {
                return Ok((rest, Form::If { branches, otherwise: None }));
            };
            let Some(next) = free.keyword(skip_space(rest, false), "if") else {
                let (rest, body) = self.block(rest)?;
                return Ok((rest, Form::If { branches, otherwise: Some(body) }));
            };
            input = next;
        }
    }

    #[cold]
    fn lone_else(&mut self, input: &'a str) -> Parsed<'a, Form<'a>> {
        if let Some(rest) = self.free().keyword(skip_space(input, false), "if") {
            return self.choice(rest);
        }
        let (rest, body) = self.block(input)?;
        Ok((rest, Form::If { branches: Vec::new(), otherwise: Some(body) }))
    }

    fn command(
        &mut self,
        keyword: Name<'a>,
        mut rest: &'a str,
        mut context: Context,
    ) -> Parsed<'a, Form<'a>> {
        let (reader, locator) = (self.reader, self.reader.locator);
        let mut arguments: Vec<Argument> = Vec::with_capacity(2);
        // The text of the argument before, and the tally at its start.
        let (mut previous, mut tally) = ("", self.tally);
        loop {
            let mut at = skip_space(rest, false);
            let has_comma = at.starts_with(',') && !arguments.is_empty();
            if has_comma {
                at = skip_space(reader.symbol(TokenKind::Comma, at), false);
            } else if ends_statement(at) {
                break;
            } else if at.starts_with('{') {
                let Some(after) = past_braced_numbers(at) else { break };
                reader.derail(!context.is_lost, || mistake::braced_numbers(locator, at));
                rest = reader.token(TokenKind::Unknown, at, after);
                continue;
            }
            if at.starts_with([')', ']']) {
                let is_news = !reader.derailed_since(self.head);
                reader.derail(is_news, || mistake::unopened(locator, at));
                rest = context.discard(at);
                continue;
            }
            let adjoins = !has_comma && !arguments.is_empty();
            let touches = adjoins && at.len() == rest.len() && !previous.ends_with([')', ']', '"']);
            let is_news = !context.is_lost && !reader.derailed_since(tally);
            tally = reader.tally.get();
            if touches {
                reader.derail(is_news, || unexpected(locator, at, "a space or an operator"));
            }
            let (mut after, mut argument) =
                if touches { context.lost() } else { context }.argument(at)?;
            if after.len() == at.len() && !(ends_statement(at) || at.starts_with(['{', ','])) {
                (after, context) = (context.discard(at), context.lost());
            }
            let written = &at[..at.len() - after.len()];
            let is_ambiguous = adjoins && at.starts_with('+');
            if is_ambiguous {
                let fault = || mistake::ambiguous_plus(locator, previous, at, &written[1..]);
                reader.derail(is_news, fault);
            }
            if let Some(last) = arguments.last_mut().filter(|_| touches) {
                last.value.mark_broken([]);
                argument.value.mark_broken([]);
            }
            argument.minus_after_name = adjoins && at.starts_with(MINUS) && ends_in_name(previous);
            arguments.push(argument);
            (rest, previous) = (after, written);
        }
        let head = keyword.span.to(locator.first(rest, 0));
        let (rest, block) = match skip_lines(rest).starts_with('{') {
            true => self.block(rest).map(|(rest, block)| (rest, Some(block)))?,
            false => (rest, None),
        };
        Ok((rest, Form::Command(Command { head, arguments, block })))
    }

    /// The block that follows `value`, which is broken if strays come between them.
    #[cfg_attr(target_family = "wasm", inline(always))] // Typst allows few nested calls.
    fn block_after(&mut self, input: &'a str, value: &mut Expr<'a>) -> Parsed<'a, Block<'a>> {
        let strays = self.strays.len();
        let parsed = self.block(input)?;
        if self.strays.len() > strays {
            value.mark_broken([]);
        }
        Ok(parsed)
    }

    fn block(&mut self, input: &'a str) -> Parsed<'a, Block<'a>> {
        let (reader, locator) = (self.reader, self.reader.locator);
        let mut brace = skip_space(input, false);
        if !brace.starts_with('{') {
            let is_found;
            (brace, is_found) = self.find_block(brace)?;
            if !is_found {
                return Ok((brace, Block { statements: [].into(), span: locator.first(brace, 0) }));
            }
        }
        if self.depth >= reader.nesting.into() {
            return Err(Fault::too_deep("this block is").at(locator.first(brace, 1)).into());
        }
        let tally = reader.tally.get();
        let mut rest = reader.symbol(TokenKind::Open(Bracket::Block), brace);
        let mut statements = Vec::new();
        loop {
            let statement;
            (rest, statement) = next_in_block(reader, rest, self.depth + 1)?;
            let Some(statement) = statement else { break };
            statements.push(statement);
        }
        if rest.is_empty() {
            let fault = Fault::new("this `{` is never closed").hint("add `}`");
            reader.report(fault.at(locator.first(brace, 1)));
        } else {
            rest = reader.symbol(TokenKind::Close(Bracket::Block), rest);
        }
        reader.tally.set(tally);
        self.head = tally;
        Ok((rest, Block { statements: statements.into(), span: locator.span(brace, rest) }))
    }

    /// Seeks the `{` that should start `input`, past strays or on a later line.
    #[cold]
    fn find_block(&mut self, input: &'a str) -> Parsed<'a, bool> {
        let (reader, later) = (self.reader, skip_lines(input));
        if later.starts_with('{') {
            let is_news = !reader.derailed_since(self.head);
            reader.derail(is_news, || mistake::late_block(reader.locator, later));
            return Ok((later, true));
        }
        self.expected(input, "`{`");
        let is_else = |at: &str| after_keyword(at, "else").is_some();
        let (rest, ()) = self.free().strays(input, is_else, &mut self.strays)?;
        if skip_lines(rest).starts_with('{') {
            return Ok((skip_lines(rest), true));
        }
        reader.lacks_brace.set(true);
        Ok((skip_space(rest, false), false))
    }
}
