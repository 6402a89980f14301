//! Where a line has arrowheads.

use crate::base::geometry::Vec3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heads {
    /// Whether the first and the last point have one.
    pub ends: [bool; 2],
    /// The line is divided into this many equal lengths, with one in the middle of each.
    pub along: u32,
}

impl From<[bool; 2]> for Heads {
    fn from(ends: [bool; 2]) -> Self {
        Self { ends, along: 0 }
    }
}

impl Heads {
    pub const NONE: Self = Self::at_ends(false, false);

    pub const fn at_ends(start: bool, end: bool) -> Self {
        Self { ends: [start, end], along: 0 }
    }

    pub const fn along(count: u32) -> Self {
        Self { along: count, ..Self::NONE }
    }

    /// The heads of each piece of a broken line. Only its true ends keep theirs, and those along it
    /// are dealt out by length.
    pub fn shared(self, pieces: &[impl AsRef<[Vec3]>]) -> Vec<Self> {
        let total: f64 = pieces.iter().map(|piece| length(piece.as_ref())).sum();
        let (mut passed, mut dealt) = (0.0, 0);
        let share = |(index, piece): (usize, &[Vec3])| {
            passed += length(piece);
            let due = (f64::from(self.along) * passed / total).round() as u32;
            Self {
                ends: [self.ends[0] && index == 0, self.ends[1] && index + 1 == pieces.len()],
                along: due.saturating_sub(std::mem::replace(&mut dealt, due)),
            }
        };
        pieces.iter().map(AsRef::as_ref).enumerate().map(share).collect()
    }

    /// The middles of the heads along a polyline, in order.
    pub fn places(self, points: &[Vec3]) -> Box<[Vec3]> {
        if self.along == 0 {
            return Box::default();
        }
        let spacing = length(points) / f64::from(self.along);
        let (mut places, mut ahead) = (Vec::new(), spacing / 2.0);
        for &[from, to] in points.array_windows() {
            let own = from.distance(to);
            while ahead < own && places.len() < self.along as usize {
                places.push(from.lerp(to, ahead / own));
                ahead += spacing;
            }
            ahead -= own;
        }
        places.into()
    }
}

fn length(points: &[Vec3]) -> f64 {
    points.array_windows().map(|[from, to]| from.distance(*to)).sum()
}
