//! What each statement takes and does.

mod arguments;
mod blocks;
mod builder;
mod ineffective;
mod invocation;
mod options;
mod plots;
mod setup;
mod shapes;
mod style;
mod table;

pub use arguments::Arguments;
pub use builder::{Budget, SceneBuilder, too_many_primitives};
pub use invocation::{Callee, Environment, Invocation, Invocations};
pub use options::{AXES, Key, STYLE_OPTIONS};
pub use setup::Animation;
pub use table::{STATEMENTS, VIEWS};

use crate::base::Effect;
use crate::language::Result;
use crate::language::value::Value;
use crate::scene::{Kind, View};
use style::read_styles;

pub struct StatementSpec {
    pub name: &'static str,
    /// Its arguments, as an example.
    pub usage: &'static str,
    pub help: &'static str,
    pub options: &'static [&'static [Key]],
    /// The words that win over names among its arguments.
    pub words: &'static [&'static str],
    pub syntax: Syntax,
    pub action: Action,
}

/// How a statement's arguments are compiled.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Plain,
    /// Starts with a run of points.
    Points,
    /// A scene has one, at top level.
    Single,
    Point,
    Transform,
    /// An expression in this many range variables.
    Sampled(usize),
    Animate,
    Style,
    View,
    Include,
}

#[derive(Clone, Copy)]
pub enum Action {
    Draw(fn(&mut Arguments) -> Result<Kind>),
    Run(fn(&mut Arguments, &mut SceneBuilder) -> Result<()>),
    /// Enters a block, unless it fails.
    Open(fn(&mut Arguments, &mut SceneBuilder) -> Result<()>),
    SetView(fn(&mut Arguments) -> Result<View>),
    MakeStyle,
    /// Done by the compiler.
    None,
}

impl StatementSpec {
    pub fn named(name: &str) -> Option<&'static Self> {
        STATEMENTS.iter().find(|statement| statement.name.eq_ignore_ascii_case(name))
    }

    /// The second word of a view's name.
    pub fn view_kind(&self) -> &'static str {
        self.name.trim_start_matches("view ")
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.options.iter().flat_map(|keys| keys.iter().copied())
    }

    pub fn takes(&self, key: Key) -> bool {
        self.keys().any(|own| own == key)
    }

    pub fn how_to_write(&self) -> String {
        format!("`{}` {}", format!("{} {}", self.name, self.usage).trim_end(), self.help)
    }

    /// Returns the value that the statement defines, if it does.
    pub fn perform(
        &self,
        arguments: &mut Arguments,
        builder: &mut SceneBuilder,
    ) -> Result<Option<Value>> {
        let defined = self.act(arguments, builder);
        match defined {
            Ok(_) => ineffective::warn_of_ineffective_options(self, arguments),
            // Without a view or a style, all that follows would be drawn wrongly.
            Err(fault) if fault.effect == Effect::Missing && !self.can_be_left_out() => {
                return Err(fault.with_effect(Effect::SkipsStatement));
            }
            Err(_) => {}
        }
        defined
    }

    fn can_be_left_out(&self) -> bool {
        matches!(self.action, Action::Draw(_) | Action::Open(_))
    }

    fn act(&self, arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<Option<Value>> {
        match self.action {
            Action::Draw(read) => builder.draw(read(arguments)?, arguments)?,
            Action::Open(open) => open(arguments, builder)?,
            Action::Run(run) => {
                run(arguments, builder)?;
                arguments.finish()?;
            }
            Action::SetView(read) => {
                builder.scene.view = read(arguments)?;
                builder.scene.view_origin = Some(arguments.origin());
                arguments.finish()?;
            }
            Action::MakeStyle => return Ok(Some(Value::Style(read_styles(arguments)?.into()))),
            Action::None => {}
        }
        Ok(None)
    }
}
