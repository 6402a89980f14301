//! The use of a `def`: tells its own arguments from the colours, styles and options that follow.

use smallvec::{SmallVec, smallvec};

use super::Compiler;
use super::call::{given_twice, lacks_argument};
use super::command::{Pushed, check_block, unknown_option};
use super::names::Namespace;
use crate::base::Fault;
use crate::base::wording::{abridged, counted};
use crate::language::Result;
use crate::language::machine::program::Function;
use crate::language::statements::{ArgumentKind, Callee, STYLE_OPTIONS};
use crate::language::syntax::{Argument, Command, Name};
use crate::language::value::Value;

type Arguments<'t, T = &'t Argument<'t>> = SmallVec<[T; 8]>;

impl Compiler<'_> {
    /// Pushes a value for each parameter, and then the rest.
    pub(super) fn def_call(
        &mut self,
        function: u32,
        keyword: Name,
        command: &Command,
    ) -> Result<()> {
        check_block(keyword.text, false, command)?;
        let callee = self.prepare_call(function);
        let (first_slot, required) = (callee.slots.start, callee.required);
        let (own, rest) = match_parameters(callee, keyword, &command.arguments)?;
        self.note_call(Namespace::Def, function, keyword, own.iter().copied().flatten());
        let mut pushed = Pushed::new();
        for (index, argument) in own.into_iter().enumerate() {
            let Some(Argument { name, value, .. }) = argument else {
                self.constant(Value::Unset, command.head);
                pushed.push((command.head, ArgumentKind::Parameter));
                continue;
            };
            self.expression(value);
            let kind = match name {
                None if index >= required => ArgumentKind::Optional(
                    self.class_of_symbol(Namespace::Value, first_slot + index as u32),
                ),
                _ => ArgumentKind::Parameter,
            };
            pushed.push((value.span, kind));
        }
        for argument in rest {
            match argument.name {
                Some(name) if is_style_option(name) => {
                    self.option(keyword.text, &[STYLE_OPTIONS], name, argument, &mut pushed);
                }
                Some(name) => {
                    let callee = &self.program.functions[function as usize];
                    let parameters = callee.parameters.iter().map(|it| &**it);
                    let known: Vec<_> =
                        parameters.chain(STYLE_OPTIONS.iter().map(|it| it.name())).collect();
                    self.fail(unknown_option(keyword.text, &known, name.text), name.span);
                }
                None => {
                    self.expression(&argument.value);
                    pushed.push((argument.value.span, ArgumentKind::Positional));
                }
            }
        }
        self.perform(Callee::Def(function), command.head, &pushed);
        Ok(())
    }
}

fn is_style_option(name: Name) -> bool {
    STYLE_OPTIONS.iter().any(|option| option.name().eq_ignore_ascii_case(name.text))
}

/// The argument for each parameter, and those that are left. Arguments with no name fill the
/// parameters as far as the first that is named.
fn match_parameters<'t>(
    Function { parameters, required, .. }: &Function,
    keyword: Name,
    arguments: &'t [Argument<'t>],
) -> Result<(Arguments<'t, Option<&'t Argument<'t>>>, Arguments<'t>)> {
    let mut own: Arguments<Option<_>> = smallvec![None; parameters.len()];
    let mut options = Arguments::new();
    let mut positional = arguments.iter().filter(|argument| argument.name.is_none());
    let given = positional.clone().count();
    for (name, argument) in arguments.iter().filter_map(|it| Some((it.name?, it))) {
        match parameters.iter().position(|known| **known == *name.text) {
            // Once its place is filled, a parameter called `width` leaves `width=` to the style.
            Some(index) if index < *required && given >= *required && is_style_option(name) => {
                options.push(argument);
            }
            Some(index) if own[index].replace(argument).is_some() => {
                return Err(given_twice(name));
            }
            Some(_) => {}
            None => options.push(argument),
        }
    }
    let has_named = own.iter().any(Option::is_some);
    own.iter_mut().take_while(|it| it.is_none()).for_each(|place| *place = positional.next());
    match own[..*required].iter().position(Option::is_none) {
        None => Ok((own, positional.chain(options).collect())),
        Some(absent) if has_named => Err(lacks_argument(keyword, &parameters[absent])),
        Some(_) => {
            let (name, wanted) = (abridged(keyword.text), counted(*required, "argument"));
            let at_least = if *required < parameters.len() { "at least " } else { "" };
            Err(Fault::new(format!("`{name}` takes {at_least}{wanted}, not {given}"))
                .hint(format!("they follow it with spaces between: `{name} a b`")))
        }
    }
}
