//! `axes`, and the `axis` statements that set them.

use super::{Interval, Kind, Node, Scene, Text};
use crate::base::calendar::Dating;
use crate::base::{Fault, Origin};

#[derive(Clone)]
pub struct Axes {
    /// `axes box`.
    pub boxed: bool,
    /// `axes 2`.
    pub length: Option<f64>,
    /// Once the scene is settled, with all that its `axis` statements say.
    pub each: [AxisSettings; 3],
}

/// What is stated of one axis. `None` is the default.
#[derive(Clone, Default)]
pub struct AxisSettings {
    pub title: Option<Title>,
    /// It rises.
    pub range: Option<Interval>,
    pub is_reversed: Option<bool>,
    pub is_log: Option<bool>,
    pub ticks: Option<Ticks>,
    /// One for each tick, or none at all.
    pub labels: Option<Vec<Text>>,
    pub has_grid: Option<bool>,
    pub is_hidden: Option<bool>,
    pub dating: Dating,
    /// The last `axis` statement.
    pub origin: Option<Origin>,
}

#[derive(Clone)]
pub struct Title {
    /// An empty one is no title.
    pub text: Text,
    /// It is from `axes labels=`, so on an arrow it stands at the tip however long it is.
    pub names_tip: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ticks {
    None,
    Auto,
    Step(f64),
    List(Vec<f64>),
}

impl AxisSettings {
    /// These, with those of `base` where they state nothing.
    pub fn over(self, base: &Self) -> Self {
        // Labels go with the ticks that they were written for.
        let keeps_labels = self.ticks.is_none() || base.ticks.is_none();
        Self {
            title: self.title.or_else(|| base.title.clone()),
            range: self.range.or(base.range),
            is_reversed: self.is_reversed.or(base.is_reversed),
            is_log: self.is_log.or(base.is_log),
            ticks: self.ticks.or_else(|| base.ticks.clone()),
            labels: self.labels.or_else(|| base.labels.clone().filter(|_| keeps_labels)),
            has_grid: self.has_grid.or(base.has_grid),
            is_hidden: self.is_hidden.or(base.is_hidden),
            dating: self.dating.max(base.dating),
            origin: self.origin.or(base.origin),
        }
    }

    pub fn is_reversed(&self) -> bool {
        self.is_reversed == Some(true)
    }

    pub fn is_log(&self) -> bool {
        self.is_log == Some(true)
    }

    pub fn is_hidden(&self) -> bool {
        self.is_hidden == Some(true)
    }

    /// Whether lengths along it are in proportion to a plain number, as those of a solid must be.
    pub fn is_plain(&self) -> bool {
        !self.is_log() && self.dating == Dating::None
    }

    /// Where the other arrows cross one that runs from `low` to `high`. That is at zero, unless it
    /// has none, or an `axis` statement keeps its range away from there.
    pub fn crossing(&self, low: f64, high: f64) -> f64 {
        match self.origin {
            _ if !self.is_plain() => low,
            Some(_) => 0f64.max(low).min(high),
            None => 0.0,
        }
    }

    pub fn has_names(&self) -> bool {
        self.named_ticks().next().is_some()
    }

    /// The value and the text of each tick that `labels=` names.
    pub fn named_ticks(&self) -> impl Iterator<Item = (f64, &Text)> {
        let value = |nth: usize| match &self.ticks {
            Some(Ticks::List(values)) => values.get(nth).copied(),
            Some(Ticks::Step(step)) => Some(nth as f64 * step),
            _ => Some(nth as f64),
        };
        let labels = self.labels.iter().flatten().enumerate();
        labels.filter_map(move |(nth, text)| Some((value(nth)?, text)))
    }

    fn check(&self) -> Result<(), Fault> {
        let named = self.labels.as_ref().map_or(0, Vec::len);
        let fault = match (&self.ticks, self.range) {
            (Some(Ticks::List(values)), _) if named > 0 && named != values.len() => {
                let ticks = crate::base::wording::counted(values.len(), "tick");
                let labels = crate::base::wording::counted(named, "label");
                Fault::new(format!("this axis has {ticks} but {labels}"))
                    .hint("give one label for each tick")
            }
            (_, Some(range)) if self.is_log() && range.start <= 0.0 => {
                Fault::new("the range of a log axis must be above zero")
                    .hint("start it at a power of ten, as in `0.01..100`")
            }
            _ if self.is_log() && self.named_ticks().any(|(value, _)| value <= 0.0) => {
                Fault::new("a log axis has no place for a label at zero or below")
                    .hint("say where the labels go, as in `ticks=[1, 10, 100]`")
            }
            _ if self.is_log() && self.dating != Dating::None => {
                Fault::new("an axis of dates or times cannot be logarithmic")
                    .hint("subtract a date from them to count days")
            }
            _ => return Ok(()),
        };
        Err(Fault { origin: self.origin, ..fault })
    }
}

impl Axes {
    /// The ends that were stated for an axis, by a range or by `axes 2`.
    pub fn stated_ends(&self, axis: usize) -> Option<(f64, f64)> {
        let from_zero = self.length.filter(|_| self.each[axis].is_plain()).map(|end| (0.0, end));
        self.each[axis].range.map(Interval::ends).or(from_zero)
    }
}

/// Visits each `axes` among the nodes, and drops those that `keep` refuses.
fn retain_axes(nodes: &mut Vec<Node>, keep: &mut impl FnMut(&mut Axes, Origin) -> bool) {
    nodes.retain_mut(|node| {
        match node {
            Node::Shape(shape) => {
                if let Kind::Axes(axes) = &mut shape.kind {
                    return keep(axes, shape.origin);
                }
            }
            Node::Cut(cut) => retain_axes(&mut cut.children, keep),
            Node::Boolean(boolean) => retain_axes(&mut boolean.children, keep),
        }
        true
    });
}

impl Scene {
    pub fn each_axes_mut(&mut self, mut visit: impl FnMut(&mut Axes, Origin)) {
        retain_axes(&mut self.nodes, &mut |axes, origin| {
            visit(axes, origin);
            true
        });
    }

    /// The `axis` statements in force in this panel. What its own `axes` state comes before those
    /// from `outside`.
    pub(super) fn inherit_axis(&mut self, outside: &Self) -> [AxisSettings; 3] {
        let mut has_axes = false;
        self.each_axes_mut(|axes, _| {
            axes.each = merged(axes.each.clone(), &outside.axis);
            has_axes = true;
        });
        let own = std::mem::take(&mut self.axis);
        if has_axes { own } else { merged(own, &outside.axis) }
    }

    /// Hands the `axis` statements and the dates to the axes, and leaves each picture one frame.
    /// Returns the warnings.
    pub fn settle_axes(&mut self) -> Result<Vec<Fault>, Fault> {
        let mut warnings = Vec::new();
        let origins = |scene: &Self| scene.axis.each_ref().map(|axis| axis.origin);
        let (outer, mut has_axes) = (origins(self), self.settle_own_axes(&mut warnings)?);
        let mut unused = Vec::new();
        for panel in &mut self.panels {
            match panel.scene.settle_own_axes(&mut warnings)? {
                true => has_axes = true,
                false => unused
                    .extend(origins(&panel.scene).into_iter().filter(|it| !outer.contains(it))),
            }
        }
        unused.extend(outer.into_iter().filter(|_| !has_axes));
        warnings.extend(unused.into_iter().flatten().map(|origin| {
            Fault::new("`axis` has no effect without axes")
                .hint("add `axes box` or `axes`")
                .at(origin)
        }));
        Ok(warnings)
    }

    /// Returns whether there are any.
    fn settle_own_axes(&mut self, warnings: &mut Vec<Fault>) -> Result<bool, Fault> {
        let mut stated = self.axis.clone();
        stated.iter_mut().zip(self.dating).for_each(|(axis, dating)| axis.dating = dating);
        let (mut has_axes, mut frames, mut checked) = (false, 0, Ok(()));
        self.each_axes_mut(|axes, origin| {
            axes.each = merged(stated.clone(), &axes.each);
            checked =
                checked.clone().and_then(|()| axes.each.iter().try_for_each(AxisSettings::check));
            has_axes = true;
            frames += usize::from(axes.boxed);
            if axes.boxed && frames == 2 {
                let warning = Fault::new("this `axes box` replaces an earlier one");
                let hint = "a picture has one frame; for several, put each plot in a `panel { … }`";
                warnings.push(warning.hint(hint).at(origin));
            }
        });
        if frames > 1 {
            retain_axes(&mut self.nodes, &mut |axes, _| {
                frames -= usize::from(axes.boxed);
                !axes.boxed || frames == 0
            });
        }
        checked.map(|()| has_axes)
    }
}

fn merged(mut own: [AxisSettings; 3], base: &[AxisSettings; 3]) -> [AxisSettings; 3] {
    std::array::from_fn(|axis| std::mem::take(&mut own[axis]).over(&base[axis]))
}
