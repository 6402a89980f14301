//! The colour key and the legend of a picture, or of several.

use super::colorbar::ColorKey;
use super::legend::Legend;
use super::lettering::Letterer;
use super::surround::Surround;
use crate::base::Fault;
use crate::base::geometry::Vec2;

/// What keys are sized to, in pixels.
#[derive(Clone, Copy)]
pub struct Site {
    /// The size of the picture's frame.
    pub frame: Vec2,
    /// The frame is an upright rectangle, for keys to line up with.
    pub is_square_on: bool,
    /// The size of all the room that the picture and its keys have: infinite where the canvas hugs.
    pub limit: Vec2,
}

pub struct Keys<'a> {
    pub letterer: Letterer<'a>,
    pub colors: Option<ColorKey<'a>>,
    pub legend: Option<Legend>,
}

impl Keys<'_> {
    /// Those that stand outside the picture.
    pub fn surround(&self, site: &Site) -> Result<Surround, Fault> {
        let mut surround = Surround::default();
        if let Some(colors) = &self.colors {
            colors.add_to(&mut surround, site, &self.letterer)?;
        }
        if let Some(legend) = &self.legend {
            let limit = site.limit - surround.thickness().total();
            legend.add_to(&mut surround, &Site { limit, ..*site });
        }
        Ok(surround)
    }
}
