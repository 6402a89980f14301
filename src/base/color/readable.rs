//! The nearest tint or shade of a colour that can be read on given grounds.

use super::Color;

/// WCAG's least contrast for graphics and large text.
pub const LEGIBLE: f64 = 3.0;
/// A colour that has to change goes a little past that. On a nearly black ground it goes to WCAG's
/// ratio for body text, since thin strokes look dimmer there than their ratio says.
const AIM: f64 = 3.15;
const AIM_ON_BLACK: f64 = 4.5;
const NEARLY_BLACK: f64 = 0.02;
/// How many tints are tried, and as many shades.
const STEPS: u32 = 32;

/// A ground, and how much of the ink lies on it.
pub type Underlay = (Color, usize);

impl Color {
    /// How much of the ink is not legible.
    pub fn lost_on(self, grounds: &[Underlay]) -> usize {
        grounds.iter().filter(|(ground, _)| self.contrast(*ground) < LEGIBLE).map(|it| it.1).sum()
    }

    /// Itself, if it is legible on them all. Otherwise the nearest colour of its hue that is lost
    /// on the least.
    pub fn readable_on(self, grounds: &[Underlay]) -> Self {
        if self.lost_on(grounds) == 0 {
            return self;
        }
        let grounds: Vec<_> =
            grounds.iter().map(|&(it, amount)| (it.luminance(), amount)).collect();
        let shortfall = |ink: &Self| {
            let (ink, mut lost, mut dim) = (ink.luminance(), 0, false);
            for &(ground, amount) in &grounds {
                let contrast = super::ratio(ink, ground);
                lost += if contrast < LEGIBLE { amount } else { 0 };
                let aim = if ground < NEARLY_BLACK { AIM_ON_BLACK } else { AIM };
                dim |= (LEGIBLE..aim).contains(&contrast);
            }
            (lost, dim)
        };
        let steps = (0..STEPS).map(|step| f64::from(step) / f64::from(STEPS - 1));
        let candidates = steps.flat_map(|t| [self.lightened(t), self.mix(Self::BLACK, t)]);
        candidates.min_by_key(shortfall).unwrap_or(self)
    }

    /// Grows as bright as its hue can before it pales, so navy turns blue and not grey.
    fn lightened(self, t: f64) -> Self {
        /// The share of the way that brightening takes.
        const BRIGHTENING: f64 = 0.4;
        let most = self.r.max(self.g).max(self.b);
        let full =
            |it: u8| (u32::from(it) * 255).checked_div(most.into()).map_or(255, |it| it as u8);
        let brightest = Self { r: full(self.r), g: full(self.g), b: full(self.b), a: self.a };
        let paling = ((t - BRIGHTENING) / (1.0 - BRIGHTENING)).max(0.0);
        self.mix(brightest, (t / BRIGHTENING).min(1.0)).mix(Self::WHITE, paling)
    }
}
