//! The ticks of one axis, of whatever kind it is.

use super::ticks::{OVERRUN, rising};
use super::{TickScale, dates, decades};
use crate::base::calendar::Dating;
use crate::base::{Fault, Origin};
use crate::scene::{AxisSettings, Text, Ticks};

/// Places are along the axis, so on a log axis they are logarithms.
#[derive(Default)]
pub struct Graduation {
    /// Rising.
    pub ticks: Vec<Tick>,
    pub minor: Vec<f64>,
    /// What the labels leave out, as TeX.
    pub note: Option<String>,
}

pub struct Tick {
    pub place: f64,
    pub label: Text,
    /// The year or the day that it falls in, which is shown where that changes.
    pub period: String,
}

/// A stretch of axis to be graduated.
pub struct Span<'a> {
    pub settings: &'a AxisSettings,
    pub ticks: &'a Ticks,
    pub low: f64,
    pub high: f64,
    pub pixels: f64,
    pub origin: Origin,
}

impl Span<'_> {
    /// Automatic ticks divide it into `parts` at most.
    pub fn graduate(&self, parts: f64) -> Result<Graduation, Fault> {
        let Self { settings, low, high, .. } = *self;
        let mut graduation = match settings.dating {
            _ if settings.has_names() => self.named(),
            _ if settings.is_log() => self.logarithmic(parts)?,
            Dating::Clock | Dating::Calendar if dates::can_label(low, high) => self.dated(parts)?,
            _ => self.labelled(TickScale::new(self.ticks, low, high, parts)?),
        };
        if settings.labels.as_ref().is_some_and(Vec::is_empty) {
            graduation.note = None;
            for tick in &mut graduation.ticks {
                *tick = self.tick(tick.place, "");
            }
        }
        Ok(graduation)
    }

    fn tick(&self, place: f64, label: &str) -> Tick {
        Tick { place, label: Text::new(label, self.origin), period: String::new() }
    }

    fn labelled(&self, TickScale { ticks, note }: TickScale) -> Graduation {
        let ticks = ticks.iter().map(|(place, label)| self.tick(*place, label)).collect();
        Graduation { ticks, minor: Vec::new(), note }
    }

    fn named(&self) -> Graduation {
        let margin = (self.high - self.low) * OVERRUN;
        let tick =
            |(place, label): (f64, &Text)| Tick { label: label.clone(), ..self.tick(place, "") };
        let mut ticks: Vec<_> = named_places(self.settings).map(tick).collect();
        ticks.retain(|tick| (self.low - margin..=self.high + margin).contains(&tick.place));
        ticks.sort_by(|a, b| a.place.total_cmp(&b.place));
        Graduation { ticks, ..Graduation::default() }
    }

    fn logarithmic(&self, parts: f64) -> Result<Graduation, Fault> {
        if *self.ticks == Ticks::Auto {
            let (scale, minor) = decades::ticks(self.low, self.high, parts, self.pixels);
            return Ok(Graduation { minor, ..self.labelled(scale) });
        }
        let [low, high] = [self.low - OVERRUN, self.high + OVERRUN].map(libm::exp10);
        let values = match self.ticks {
            Ticks::List(values) => rising(values.clone()),
            _ => self.stated(low, high)?,
        };
        let within = values.iter().copied().filter(|value| (low..=high).contains(value));
        Ok(self.labelled(decades::written(within)))
    }

    fn dated(&self, parts: f64) -> Result<Graduation, Fault> {
        let values = match self.ticks {
            Ticks::Auto => dates::round(self.low, self.high, parts, self.settings.dating),
            _ => self.stated(self.low, self.high)?,
        };
        let labels = values.iter().zip(dates::labels(&values, self.settings.dating));
        let ticks = labels.map(|(&at, (label, period))| Tick { period, ..self.tick(at, &label) });
        Ok(Graduation { ticks: ticks.collect(), ..Graduation::default() })
    }

    fn stated(&self, low: f64, high: f64) -> Result<Vec<f64>, Fault> {
        Ok(TickScale::new(self.ticks, low, high, 1.0)?.ticks.into_iter().map(|it| it.0).collect())
    }
}

/// The place and the text of each tick that `labels=` names.
pub fn named_places(settings: &AxisSettings) -> impl Iterator<Item = (f64, &Text)> {
    let place = |value: f64| if settings.is_log() { libm::log10(value) } else { value };
    settings.named_ticks().map(move |(value, text)| (place(value), text))
}
