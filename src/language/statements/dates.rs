//! Works out which of the scene's axes are given dates.

use super::options::OptionId;
use super::{Arguments, SceneBuilder};
use crate::base::calendar::Dating;
use crate::base::geometry::Vec3;
use crate::language::value::Datings;

/// Notes the dates in a statement that has been performed: among its points, in its `x=`, `y=` and
/// `z=`, and any that reading a table or a formula came upon.
pub fn note_dates(arguments: &Arguments, builder: &mut SceneBuilder) {
    let mut datings = arguments.datings();
    for (option, given) in arguments.options() {
        if let Some(axis) =
            [OptionId::X, OptionId::Y, OptionId::Z].iter().position(|&it| it == option)
        {
            datings.0[axis] = datings.0[axis].max(given.value.dating());
        }
    }
    if datings == Datings::NONE {
        return;
    }
    // A transform may carry dates to another axis. If it scales or slants them, they are none.
    let along = |axis: usize| builder.scope.transform.matrix3.col(axis);
    for (from, dating) in datings.0.into_iter().enumerate().filter(|it| it.1 != Dating::None) {
        if let Some(to) = Vec3::AXES.iter().position(|&axis| axis == along(from)) {
            builder.scene.dating[to] = builder.scene.dating[to].max(dating);
        }
    }
}
