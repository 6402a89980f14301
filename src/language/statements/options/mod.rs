//! Options. `table` declares each one once, with its name, type, default and text; checking,
//! suggestions, reading and `grammar.md` all work from that.

mod coloring;
mod condition;
mod heads;
mod marks;
mod table;
mod types;

pub use table::{OptionId, STYLE_OPTIONS, option};
pub use types::{AXIS, Count, Direction, Number, OptionType, Rule};

use super::given::Given;
use crate::language::Result;
use crate::language::value::Value;

/// What a value on the stack is to its statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentKind {
    Positional,
    /// A positional value from a row, which can be a label even if it reads as a number.
    Column,
    /// The range of a range variable.
    Variable,
    /// The name of a range variable or of a point.
    Name,
    Option(OptionId),
    /// In the place of a `value=` that is this function of the range variables.
    ValueFormula(u32),
    /// In the place of a part of a region or an equation, with its function.
    Term(super::Term, u32),
    /// For a parameter of a `def`.
    Parameter,
    /// In the place of a parameter whose default is of this class. It may be meant to style the body.
    Optional(ValueClass),
}

/// The kinds of value that may follow a `def`'s own arguments, and the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueClass {
    Color,
    Style,
    Other,
}

impl ValueClass {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Color(_) | Value::Word("none") => Self::Color,
            Value::Style(_) => Self::Style,
            _ => Self::Other,
        }
    }
}

impl ArgumentKind {
    /// The function of a statement's `value=`, if that is a formula.
    pub fn value_function(kinds: &[Self]) -> Option<u32> {
        kinds.iter().find_map(|&it| if let Self::ValueFormula(id) = it { Some(id) } else { None })
    }

    pub fn is_positional(self) -> bool {
        matches!(self, Self::Positional | Self::Column | Self::Optional(_))
    }
}

impl OptionId {
    /// Some option of this name. Statements may give one name different meanings.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|option| option.name().eq_ignore_ascii_case(name))
    }

    /// Its name, with an `=` unless it is a flag.
    pub fn label(self) -> String {
        format!("{}{}", self.name(), if self.is_flag() { "" } else { "=" })
    }
}

/// An option as a type, so that reading it gives its own kind of value.
pub trait Declared {
    const ID: OptionId;
    type Value;

    fn read(given: Given) -> Result<Self::Value>;
}

/// An option whose default is a value, rather than something that depends on the scene.
pub trait HasDefault: Declared {
    fn default() -> Self::Value;
}

/// An option in words, for the reference and for an editor.
pub struct OptionHelp {
    pub accepts: String,
    pub default: Option<String>,
    pub text: String,
}

/// Each row is a doc comment, which is the option's text for users, then
/// `Id "name": Value = type`, then perhaps `, default value` or `, otherwise words`.
macro_rules! declare_options {
    ($(
        $(#[doc = $text:literal])+
        $id:ident $name:literal: $value:ty = $type:expr
            $(, default $default:expr)? $(, otherwise $otherwise:expr)?;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum OptionId {
            $($id,)*
        }

        /// One type for each option, to pass to `Arguments::get` and `Arguments::optional`.
        pub mod option {
            $($(#[doc = $text])+ pub struct $id;)*
        }

        $(
            impl super::Declared for option::$id {
                const ID: OptionId = OptionId::$id;
                type Value = $value;

                fn read(given: Given) -> Result<$value> {
                    $type.read(given)
                }
            }

            $(impl super::HasDefault for option::$id {
                fn default() -> Self::Value {
                    $default
                }
            })?
        )*

        impl OptionId {
            pub const ALL: &[Self] = &[$(Self::$id,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$id => $name,)*
                }
            }

            /// Whether its bare name sets it to true.
            pub fn is_flag(self) -> bool {
                match self {
                    $(Self::$id => $type.is_flag(),)*
                }
            }

            /// The bare words that it may be given.
            pub fn words(self) -> WordList {
                match self {
                    $(Self::$id => $type.words(),)*
                }
            }

            pub fn accepts(self, value: &Value) -> bool {
                let given = Given { value, span: Default::default(), mark: 0 };
                match self {
                    $(Self::$id => $type.read(given).is_ok(),)*
                }
            }

            pub fn help(self) -> super::OptionHelp {
                match self {
                    $(Self::$id => super::OptionHelp {
                        accepts: $type.accepts(),
                        default: None
                            $(.or(Some($type.show(&$default))))?
                            $(.or(Some(String::from($otherwise))))?,
                        text: concat!($($text),+).trim().into(),
                    },)*
                }
            }
        }
    };
}
use declare_options;
