//! The type of `where=`, which is compiled as formulas wherever it fits.

use super::types::OptionType;
use crate::language::Result;
use crate::language::statements::given::Given;

pub struct Inequalities;

pub const CONDITION: Inequalities = Inequalities;

impl OptionType for Inequalities {
    type Value = ();

    fn read(&self, given: Given) -> Result<()> {
        Err(given.error("`where=` needs a formula and its ranges").hint("`cut` trims any shape"))
    }

    fn accepts(&self) -> String {
        "a [condition](docs/regions.md#conditions)".into()
    }
}
