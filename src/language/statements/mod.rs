//! What each statement takes and does.

mod arguments;
mod axes;
mod blocks;
mod builder;
mod dates;
mod faces;
mod field;
mod flow;
mod font;
mod given;
mod grid_values;
mod grids;
mod ineffective;
mod invocation;
mod label;
mod macros;
mod marks;
mod options;
mod panels;
mod plots;
mod point_name;
mod regions;
mod setup;
mod shapes;
mod style;
mod table;
mod values;
mod views;

pub use arguments::Arguments;
pub use builder::{Budget, SceneBuilder, too_many_primitives};
pub use invocation::{Callee, Environment, Invocation, Invocations};
pub use options::{ArgumentKind, OptionId, STYLE_OPTIONS, ValueClass};
pub use regions::Term;
pub use setup::Animation;
pub use table::{SECTIONS, VIEWS};

use crate::base::Effect;
use crate::base::geometry::Affine;
use crate::language::Result;
use crate::language::value::Value;
use crate::scene::{Kind, Values, View};
use style::read_styles;

/// All that is known of a statement, to the compiler, the reference and an editor.
pub struct StatementSpec {
    pub name: &'static str,
    /// Its arguments, as an example.
    pub usage: &'static str,
    /// What it does, to follow its name in a hint.
    pub summary: &'static str,
    /// Sentences that follow the summary in the reference.
    pub details: &'static str,
    pub options: &'static [&'static [OptionId]],
    /// The bare words among its arguments, besides its flags.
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
    /// Stands outside every block.
    TopLevel,
    /// Its block may choose a view.
    Panel,
    Anchor,
    Point,
    Transform,
    /// An expression in this many range variables.
    Sampled(usize),
    /// An expression in x, y and z, and perhaps t.
    Vector,
    Animate,
    Style,
    View,
    Include,
    /// Has a grammar of its own, which the parser knows.
    Control,
}

/// Shapes, each with the values that vary over it.
pub type Drawn = Vec<(Kind, Option<Values>)>;

#[derive(Clone, Copy)]
pub enum Action {
    Draw(fn(&mut Arguments) -> Result<Kind>),
    /// Draws a shape under a transform of its own.
    DrawTurned(fn(&mut Arguments) -> Result<(Kind, Affine)>),
    /// Draws any number of shapes in one style.
    DrawAll(fn(&mut Arguments) -> Result<Drawn>),
    /// Draws a dot, or one for each point of a list.
    DrawDots,
    Run(fn(&mut Arguments, &mut SceneBuilder) -> Result<()>),
    /// Enters a block, unless it fails.
    Open(fn(&mut Arguments, &mut SceneBuilder) -> Result<()>),
    SetView(fn(&mut Arguments) -> Result<View>),
    MakeStyle,
    /// Done by the compiler.
    None,
}

impl StatementSpec {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        SECTIONS.iter().flat_map(|section| section.1)
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|statement| statement.name.eq_ignore_ascii_case(name))
    }

    /// The view whose name has this second word.
    pub fn view_named(kind: &str) -> Option<&'static Self> {
        VIEWS.iter().find(|view| view.view_kind().eq_ignore_ascii_case(kind))
    }

    /// The second word of a view's name.
    pub fn view_kind(&self) -> &'static str {
        self.name.trim_start_matches("view ")
    }

    pub fn all_options(&self) -> impl Iterator<Item = OptionId> {
        self.options.iter().copied().flatten().copied()
    }

    pub fn option_named(&self, name: &str) -> Option<OptionId> {
        self.all_options().find(|option| option.name().eq_ignore_ascii_case(name))
    }

    pub fn takes(&self, option: OptionId) -> bool {
        self.all_options().any(|own| own == option)
    }

    /// Its name and its usage.
    pub fn example(&self) -> String {
        format!("{} {}", self.name, self.usage).trim_end().into()
    }

    /// Its summary and its details, as sentences.
    pub fn meaning(&self) -> String {
        let (first, rest) = self.summary.split_at(1);
        format!("{}{rest}. {}", first.to_uppercase(), self.details).trim_end().into()
    }

    pub fn how_to_write(&self) -> String {
        format!("`{}` {}", self.example(), self.summary)
    }

    /// Returns the value that the statement defines, if it does.
    pub fn perform(
        &self,
        arguments: &mut Arguments,
        builder: &mut SceneBuilder,
    ) -> Result<Option<Value>> {
        let defined = self.act(arguments, builder);
        match defined {
            Ok(_) => {
                ineffective::warn_of_ineffective_options(self, arguments);
                dates::note_dates(arguments, builder);
            }
            // Without a view or a style, all that follows would be drawn wrongly.
            Err(fault) if fault.effect == Effect::Missing && !self.can_be_left_out() => {
                return Err(fault.with_effect(Effect::SkipsStatement));
            }
            Err(_) => {}
        }
        defined
    }

    fn can_be_left_out(&self) -> bool {
        self.is_shape() || matches!(self.action, Action::Open(_))
    }

    pub fn is_shape(&self) -> bool {
        matches!(
            self.action,
            Action::Draw(_) | Action::DrawAll(_) | Action::DrawTurned(_) | Action::DrawDots
        )
    }

    /// Whether it may take long to perform. Other shapes leave their work to the drawing.
    pub fn is_slow(&self) -> bool {
        matches!(self.name, "flow" | "mesh")
    }

    /// Whether it takes a table as its points.
    pub fn reads_rows(&self) -> bool {
        matches!(self.syntax, Syntax::Points | Syntax::Point)
    }

    fn act(&self, arguments: &mut Arguments, builder: &mut SceneBuilder) -> Result<Option<Value>> {
        match self.action {
            Action::Draw(read) => builder.draw(read(arguments)?, arguments)?,
            Action::DrawAll(read) => builder.draw_all(read(arguments)?, arguments)?,
            Action::DrawDots
                if arguments.next_is(|it| matches!(it, Value::List(_) | Value::Table(_))) =>
            {
                builder.draw_dots(arguments.points_with_gaps(0)?, arguments)?;
            }
            Action::DrawDots => builder.draw(shapes::point(arguments)?, arguments)?,
            Action::DrawTurned(read) => {
                let (kind, turn) = read(arguments)?;
                builder.enter();
                builder.scope.transform = (*builder.scope.transform * turn).into();
                let drawn = builder.draw(kind, arguments);
                builder.leave();
                drawn?;
            }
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
