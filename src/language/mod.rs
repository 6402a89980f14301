//! From a scene's text to a [`Scene`](crate::scene::Scene), or to messages that point into it.
//!
//! Each module uses only those above it here, which `tests/structure` holds it to.
//!
//! | Module | Job |
//! |---|---|
//! | `source` | the texts of a scene, and the numbering of their bytes |
//! | `faults` | gathers errors and warnings |
//! | `habits` | advice for the words of other tools |
//! | `syntax` | parses text to a tree |
//! | `diagnostic` | errors and warnings as users see them |
//! | `value` | values and operators, and the meter of steps and memory |
//! | `functions` | the table of built-in functions |
//! | `machine` | a program with its names resolved, and the stack machine that runs it |
//! | `places` | from an origin back to the source |
//! | `loader` | reads each file once |
//! | `statements` | the tables of statements and options, and what each adds to the scene |
//! | `highlight` | tells what each token is, for colouring |
//! | `format` | lays the tokens out in the standard way |
//! | `compile` | checks a tree against the tables, and makes the program |
//! | `eval` | runs the program once for each frame |
//! | `reference` | writes the tables of `grammar.md`, as a test |

pub mod compile;
pub mod diagnostic;
pub mod eval;
mod faults;
pub mod format;
pub mod functions;
mod habits;
pub mod highlight;
mod loader;
mod machine;
mod places;
#[cfg(test)]
mod reference;
pub mod source;
pub mod statements;
pub mod syntax;
pub mod value;

type Result<T, E = crate::base::Fault> = std::result::Result<T, E>;
