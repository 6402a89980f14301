//! Checks a statement against the table, and compiles its arguments.

use smallvec::SmallVec;

use super::Compiler;
use super::names::Namespace;
use super::words::{BareWords, Owner};
use crate::base::wording::{abridged, alternatives, closest};
use crate::base::{Fault, Span};
use crate::language::Result;
use crate::language::diagnostic::Location;
use crate::language::habits;
use crate::language::machine::program::{Op, Request};
use crate::language::statements::{
    Action, ArgumentKind, Callee, Invocation, OptionId, StatementSpec, Syntax,
};
use crate::language::syntax::{Argument, Block, Command, Expr, ExprKind, Link, Name};
use crate::language::value::{AXES, Value};

/// The place and the kind of each value that a statement has put on the stack.
pub type Pushed = SmallVec<[(Span, ArgumentKind); 8]>;

impl Compiler<'_> {
    pub(super) fn command(&mut self, keyword: Name, command: &Command, is_damaged: bool) {
        let own = self.names.find(Namespace::Def, keyword.text);
        let statement = if own.is_some() { None } else { StatementSpec::named(keyword.text) };
        let checked = match (statement, own) {
            (Some(statement), _) => self.builtin(statement, keyword, command),
            (None, Some(function)) if self.damaged_functions.contains(&function) => {
                Err(Fault::silent())
            }
            (None, Some(function)) => self.def_call(function, keyword, command),
            (None, None) if is_damaged && !self.is_misspelt(keyword.text) => Err(Fault::silent()),
            (None, None) => Err(self.unknown_statement(keyword)),
        };
        if let Some(function) = own.filter(|_| checked.is_err()) {
            self.names.note_mention(keyword.span, Namespace::Def, function);
        }
        match checked {
            // A syntax error may be why the arguments do not fit together.
            Err(_) if is_damaged && (statement.is_some() || own.is_some()) => {}
            Err(fault) => self.fail(fault, command.head),
            Ok(()) => {}
        }
        let opens_block = statement.is_some_and(|known| matches!(known.action, Action::Open(_)));
        if let Some(block) = &command.block {
            match statement {
                Some(known) if known.syntax == Syntax::Panel => self.panel_block(block),
                _ => self.block(block),
            }
            if opens_block {
                self.emit(Op::Request(Request::LeaveBlock), keyword.span);
            }
        }
    }

    fn panel_block(&mut self, block: &Block) {
        let outside = (std::mem::take(&mut self.singles), self.panel_level);
        self.panel_level = self.blocks + 1;
        self.block(block);
        (self.singles, self.panel_level) = outside;
    }

    fn builtin(
        &mut self,
        statement: &'static StatementSpec,
        keyword: Name,
        command: &Command,
    ) -> Result<()> {
        check_block(statement.name, matches!(statement.action, Action::Open(_)), command)
            .map_err(|fault| fault.hint(statement.how_to_write()))?;
        let arguments = &command.arguments[..];
        if let ("set", Some(first)) = (statement.name, arguments.first()) {
            self.check_is_no_setting(first)?;
        }
        let mut pushed = Pushed::new();
        let mut formula = None;
        match statement.syntax {
            Syntax::Plain | Syntax::Points | Syntax::Panel => {
                self.arguments(statement, arguments, &mut pushed)?;
            }
            Syntax::TopLevel => {
                self.check_top_level(statement.name, keyword.span)?;
                self.arguments(statement, arguments, &mut pushed)?;
            }
            Syntax::Point => self.point(statement, arguments, &mut pushed)?,
            Syntax::Transform => self.transforms(statement, command, &mut pushed)?,
            Syntax::Sampled(_) if self.is_bounded(statement, arguments) => {
                formula = self.bounded(statement, arguments, &mut pushed)?;
            }
            Syntax::Sampled(variables) => {
                formula = self.sampled(statement, variables, arguments, &mut pushed)?;
            }
            Syntax::Vector => {
                formula = Some(self.vector_formula(statement, arguments, &mut pushed)?)
            }
            Syntax::Animate => self.animate(statement, keyword, command, &mut pushed)?,
            Syntax::Anchor => return self.anchor(statement, command),
            Syntax::Style => return self.named_style(statement, command),
            Syntax::View => return self.view(keyword, command),
            Syntax::Include => return self.include(command),
            Syntax::Control => unreachable!("`{}` is not parsed as a command", statement.name),
        }
        self.perform(Callee::Builtin(statement, formula), command.head, &pushed);
        Ok(())
    }

    pub(super) fn perform(&mut self, callee: Callee, head: Span, pushed: &Pushed) {
        let mark = self.mark(head, ArgumentKind::Positional);
        for &(span, kind) in pushed {
            self.mark(span, kind);
        }
        self.invocations.all.push(Invocation { callee, mark, arguments: pushed.len() as u32 });
        self.emit(Op::Request(Request::Perform(self.invocations.all.len() as u32 - 1)), head);
    }

    pub(super) fn arguments<'t>(
        &mut self,
        statement: &StatementSpec,
        arguments: impl IntoIterator<Item = &'t Argument<'t>>,
        pushed: &mut Pushed,
    ) -> Result<()> {
        let mut previous = Span::default();
        for argument in arguments {
            let span = argument.value.span;
            if argument.minus_after_name && statement.syntax == Syntax::Points {
                return Err(self.ambiguous_minus(previous, span));
            }
            previous = span;
            match (argument.name, argument.word()) {
                (Some(name), _) => {
                    self.option(statement.name, statement.options, name, argument, pushed)
                }
                (None, Some(word)) => {
                    pushed.push((span, self.bare_word(statement, word, argument)))
                }
                (None, None) => {
                    self.word_or_expression(&argument.value, BareWords::of_statement(statement));
                    let is_column = names_a_column(&argument.value);
                    pushed.push((
                        span,
                        if is_column { ArgumentKind::Column } else { ArgumentKind::Positional },
                    ));
                }
            }
        }
        Ok(())
    }

    /// One of the statement's flags or words, or else a name.
    fn bare_word(
        &mut self,
        statement: &StatementSpec,
        word: &str,
        argument: &Argument,
    ) -> ArgumentKind {
        let flags = statement.all_options().filter(|option| option.is_flag());
        let mut words: SmallVec<[_; 4]> = SmallVec::new();
        let owner = BareWords::of_statement(statement);
        for flag in flags {
            if flag.name().eq_ignore_ascii_case(word) && self.means_word(word, owner.owner) {
                self.constant(Value::Bool(true), argument.value.span);
                return ArgumentKind::Option(flag);
            }
            // An unknown name may be a slip for one.
            words.push(flag.name());
        }
        words.extend_from_slice(statement.words);
        self.word_or_expression(&argument.value, BareWords { all: &words, ..owner });
        ArgumentKind::Positional
    }

    pub(super) fn option(
        &mut self,
        keyword: &str,
        options: &[&[OptionId]],
        name: Name,
        argument: &Argument,
        pushed: &mut Pushed,
    ) {
        let known = || options.iter().copied().flatten().copied();
        let Some(option) = known().find(|it| it.name().eq_ignore_ascii_case(name.text)) else {
            let names: Vec<_> = known().map(OptionId::name).collect();
            return self.fail(unknown_option(keyword, &names, name.text), name.span);
        };
        if pushed.iter().any(|&(_, given)| given == ArgumentKind::Option(option)) {
            return self.fail(Fault::new(format!("`{}` is given twice", option.name())), name.span);
        }
        let words = BareWords { owner: Owner::Option(option.name()), all: &option.words() };
        self.word_or_expression(&argument.value, words);
        pushed.push((argument.value.span, ArgumentKind::Option(option)));
    }

    /// Refuses gnuplot's `set xlabel "t"` and its like.
    fn check_is_no_setting(&self, first: &Argument) -> Result<()> {
        let is_unknown = |word: &&str| self.names.find(Namespace::Value, word).is_none();
        let word = first.word().filter(is_unknown);
        let Some((word, advice)) = word.zip(word.and_then(habits::for_statement)) else {
            return Ok(());
        };
        let fault = Fault::new(format!("`set` takes colours and styles, and `{word}` is neither"));
        Err(fault.hint(advice).at(first.value.span))
    }

    fn ambiguous_minus(&self, previous: Span, span: Span) -> Fault {
        let left = abridged(self.sources.text(previous));
        let right = abridged(self.sources.text(span).trim_start_matches(['-', '−']));
        Fault::new("this `-` could subtract or start a new point")
            .hint(format!("to subtract, write `{left} - {right}`"))
            .hint(format!("for two points, write `{left}, -{right}`"))
            .at(span)
    }

    /// A `def` may hide any statement but those that the parser knows.
    pub(super) fn check_def_name(&mut self, name: Name) {
        if StatementSpec::named(name.text).is_some_and(|known| known.syntax == Syntax::Control) {
            let fault = Fault::new(format!("`{}` is already a statement", name.text));
            self.errors.add(fault.hint("choose another name").at(name.span));
        }
    }

    fn check_top_level(&self, name: &str, span: Span) -> Result<()> {
        let level = if name == "view" { self.panel_level } else { 0 };
        if self.blocks > level {
            let place = match level {
                0 => "at top level, outside any block",
                _ => "directly in its panel, outside any other block",
            };
            let fault = Fault::new(format!("`{name}` must be {place}"));
            return Err(fault.hint("its arguments can choose: `if c then a else b`").at(span));
        }
        Ok(())
    }

    /// For the statements that a scene has one of, at top level.
    pub(super) fn check_single(&mut self, name: &'static str, span: Span) -> Result<()> {
        self.check_top_level(name, span)?;
        if let Some(&(_, first)) = self.singles.iter().find(|single| single.0 == name) {
            let first = Location::of(first, &self.sources);
            let whole = if self.panel_level > 0 { "panel" } else { "scene" };
            let fault = Fault::new(format!("a {whole} has only one `{name}`"));
            return Err(fault.hint(format!("the first is at {first}")).at(span));
        }
        self.singles.push((name, span));
        Ok(())
    }

    fn unknown_statement(&mut self, Name { text, span }: Name) -> Fault {
        if self.errors.is_full() || !self.names.poison(text) {
            return Fault::silent();
        }
        let fault = Fault::new(format!("unknown statement `{}`", abridged(text))).at(span);
        let own = closest(text, self.names.all(Namespace::Def));
        if let Some(advice) = habits::for_statement(text).filter(|_| own.is_none()) {
            return fault.hint(advice);
        }
        let known = StatementSpec::all().map(|statement| statement.name);
        let usual = match text.to_ascii_lowercase().as_str() {
            "cube" | "cuboid" => Some("box"),
            "vector" => Some("arrow"),
            "segment" | "polyline" => Some("line"),
            "dot" => Some("point"),
            "triangle" | "face" | "rectangle" => Some("polygon"),
            "ball" => Some("sphere"),
            "disc" | "disk" => Some("circle"),
            "move" | "shift" => Some("translate"),
            "camera" => Some("view camera"),
            "import" => Some("include"),
            _ => None,
        };
        let fault = fault.suggest(text, own.or(usual).or_else(|| closest(text, known)));
        fault.or_hint("a `def` must come before its first use")
    }
}

/// Whether this is written like `r.name` or `r["name"]`.
fn names_a_column(expr: &Expr) -> bool {
    let ExprKind::Chain(_, links) = &expr.kind else { return false };
    match links.last() {
        Some(Link::Field(name)) => !AXES.contains(&name.text),
        Some(Link::Index(key)) => matches!(key.kind, ExprKind::Text(_)),
        _ => false,
    }
}

pub fn check_block(keyword: &str, wants_block: bool, command: &Command) -> Result<()> {
    match (wants_block, command.block.is_some()) {
        (true, false) => Err(Fault::new(format!("`{keyword}` needs a `{{ … }}` block"))),
        (false, true) => Err(Fault::new(format!("`{}` takes no block", abridged(keyword)))),
        _ => Ok(()),
    }
}

pub fn unknown_option(keyword: &str, options: &[&str], name: &str) -> Fault {
    let (keyword, quoted) = (abridged(keyword), abridged(name));
    let fault = match OptionId::named(name) {
        Some(_) => Fault::new(format!("`{quoted}=` does not fit `{keyword}`")),
        None => Fault::new(format!("`{keyword}` has no option `{quoted}`")),
    };
    let usual = match name.to_ascii_lowercase().as_str() {
        "alpha" | "transparency" => "opacity",
        "linewidth" | "lw" | "thickness" | "stroke_width" => "width",
        "cmap" => "colormap",
        "c" | "values" if options.contains(&"value") => "value",
        "markersize" | "ms" if options.contains(&"marker") => "size",
        "contours" if options.contains(&"levels") => "levels",
        "levels" if options.contains(&"contours") => "contours",
        "rotation" | "angle" if options.contains(&"rotate") => "rotate",
        "pos" if options.contains(&"along") => "along",
        "weight" | "fontweight" | "fontstyle" if options.contains(&"fontsize") => {
            return fault.hint("write `bold` or `italic` alone");
        }
        "font" | "family" | "fontfamily" => {
            return fault.hint("the statement `font sans` chooses the font for the whole figure");
        }
        "fontsize" | "at" | "offset" | "rotate" if keyword == "text" => {
            return fault.hint(
                "`text` is geometry, with a `size=` in scene units; `label` is set on the page",
            );
        }
        "sloped" => return fault.hint("only a line has a slope; `rotate=` turns any label"),
        "label" | "title" if options.contains(&"legend") => {
            return fault.hint(
                "`legend=\"…\"` names it in the legend; a string alone is a label beside it",
            );
        }
        "label" | "text" => return fault.hint("a label is a string among the arguments"),
        "style" => return fault.hint("a style is written by its name alone, as in `dashed`"),
        _ if let Some(advice) = habits::for_option(name) => return fault.hint(advice),
        _ => name,
    };
    let fault = fault.suggest(name, closest(usual, options.iter().copied()));
    fault.or_hint(match options {
        [] => "it takes no options".into(),
        _ => format!("it takes {}", alternatives(options.iter().copied())),
    })
}
