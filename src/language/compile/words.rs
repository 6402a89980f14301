//! Which wins when a scene has a name that is spelled like a bare word, such as `closed` or `none`.
//!
//! The scene's own name does, so that adding a word breaks no scene. The exceptions are listed
//! here, each with the place where it wins. Only a new statement may add to them, since no scene can
//! be using it yet.

use crate::language::statements::StatementSpec;

const RESERVED_BY_STATEMENTS: &[(&str, &str)] = &[
    ("line", "closed"),
    ("arrow", "closed"),
    ("cut", "hatch"),
    ("axes", "box"),
    ("axis", "x y z"),
    ("aspect", "equal"),
    ("rotate", "x y z"),
    ("view perspective", "x y z"),
    ("view orthographic", "x y z"),
];

const RESERVED_BY_OPTIONS: &[(&str, &str)] = &[
    ("fill", "none"),
    ("stroke", "none"),
    ("cap", "none"),
    ("background", "none"),
    ("labels", "none"),
    ("hidden", "none dashed dotted faint solid"),
    ("shade", "auto flat none"),
    ("heads", "end start both none"),
    ("edges", "auto all"),
    ("fit", "uniform stretch"),
    ("at", "center above below left right above_left above_right below_left below_right"),
    ("dash", "solid dashed dotted none"),
    ("ticks", "auto none"),
    ("up", "x y z"),
    ("colormap", "viridis plasma inferno magma cividis turbo spectral rdbu rdylbu"),
    ("colormap", "blues greens reds oranges purples greys"),
];

/// The bare words that may stand in one place.
#[derive(Clone, Copy)]
pub struct BareWords<'a> {
    pub owner: Owner,
    pub all: &'a [&'static str],
}

impl BareWords<'_> {
    pub const NONE: Self = Self { owner: Owner::Statement(""), all: &[] };

    pub fn of_statement(statement: &StatementSpec) -> Self {
        Self { owner: Owner::Statement(statement.name), all: statement.words }
    }
}

/// The statement or option, by name, that a word belongs to.
#[derive(Clone, Copy)]
pub enum Owner {
    Statement(&'static str),
    Option(&'static str),
    /// No function reserves a word.
    Function,
}

impl Owner {
    /// Whether `word` wins here over a name of the scene's.
    pub fn reserves(self, word: &str) -> bool {
        let (reserved, name) = match self {
            Self::Statement(name) => (RESERVED_BY_STATEMENTS, name),
            Self::Option(name) => (RESERVED_BY_OPTIONS, name),
            Self::Function => return false,
        };
        let mut words =
            reserved.iter().filter(|row| row.0 == name).flat_map(|row| row.1.split(' '));
        words.any(|reserved| reserved.eq_ignore_ascii_case(word))
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::language::compile::Compiler;
    use crate::language::loader::Loader;
    use crate::language::source::Source;
    use crate::language::statements::{ArgumentKind, OptionId, VIEWS};
    use crate::language::syntax::{Form, Statements};

    /// What the last argument of `text` is to a statement that has just gained `closed` and `hatch`.
    fn last_argument(name: &'static str, text: &str) -> ArgumentKind {
        let options: &[&[_]] = &[&[OptionId::Closed, OptionId::Hatch]];
        let statement = StatementSpec { name, options, ..*StatementSpec::named("line").unwrap() };
        let loader = Loader::new(&crate::import::files::NoFiles);
        let mut compiler = Compiler::new(&loader, 9, &[], false);
        let file = compiler.open(&Source::new("a", ""), text.as_bytes(), None);
        let (mut statements, mut pushed) = (Statements::of(&file, 0, 9), Default::default());
        while let Some(next) = statements.next(&mut compiler.errors) {
            match &next.form {
                Form::Command(it) => {
                    compiler.arguments(&statement, &it.arguments, &mut pushed).unwrap()
                }
                _ => compiler.statement(&next),
            }
        }
        assert!(compiler.errors.is_empty());
        pushed.last().unwrap().1
    }

    #[test]
    fn a_name_hides_a_word_in_any_new_place() {
        let flag = ArgumentKind::Option;
        assert_eq!(last_argument("polygon", "polygon closed"), flag(OptionId::Closed));
        assert_eq!(
            last_argument("polygon", "let closed = 1; polygon closed"),
            ArgumentKind::Positional
        );
        assert_eq!(last_argument("line", "let closed = 1; line closed"), flag(OptionId::Closed));
        assert_eq!(last_argument("line", "let hatch = 1; line hatch"), ArgumentKind::Positional);
    }

    #[test]
    fn every_reserved_word_is_still_a_word() {
        for (name, words) in RESERVED_BY_STATEMENTS {
            let statement = StatementSpec::all().chain(VIEWS).find(|it| it.name == *name).unwrap();
            let flags = statement.all_options().filter(|it| it.is_flag()).map(OptionId::name);
            let known: Vec<_> = flags.chain(statement.words.iter().copied()).collect();
            assert!(words.split(' ').all(|word| known.contains(&word)), "{name}");
        }
        for (name, words) in RESERVED_BY_OPTIONS {
            let known = OptionId::named(name).unwrap().words();
            assert!(words.split(' ').all(|word| known.contains(&word)), "{name}");
        }
    }
}
