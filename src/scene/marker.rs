//! The symbols that a point can be drawn as.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marker {
    #[default]
    Dot,
    Ring,
    Square,
    Triangle,
    Diamond,
    Cross,
    Plus,
}

impl Marker {
    /// The diameter of the circle round it, over that of a dot of the same weight. The filled ones
    /// have the dot's area, but for the triangle, whose long points make it look larger than it is.
    pub fn spread(self) -> f64 {
        match self {
            Self::Dot => 1.0,
            Self::Ring => 1.2,
            Self::Square | Self::Diamond => 1.25,
            Self::Cross | Self::Plus => 1.45,
            Self::Triangle => 1.5,
        }
    }
}
