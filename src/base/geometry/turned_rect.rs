use super::{Rect, Vec2};

/// A rectangle at any angle in the picture plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurnedRect {
    pub center: Vec2,
    /// Half its size, along `axis` and across it.
    pub half: Vec2,
    /// A unit vector.
    pub axis: Vec2,
}

impl TurnedRect {
    /// Whether its sides are level and upright, so that it fills its bounds.
    pub fn is_square_on(&self) -> bool {
        self.axis.x == 0.0 || self.axis.y == 0.0
    }

    /// A vector's parts along `axis` and across it.
    pub fn resolve(&self, vector: Vec2) -> Vec2 {
        Vec2::new(vector.dot(self.axis), self.axis.perp_dot(vector))
    }

    /// How far it reaches from its centre along a unit vector.
    pub fn reach(&self, direction: Vec2) -> f64 {
        self.half.dot(self.resolve(direction).abs())
    }

    /// Half the size of its bounds.
    pub fn extent(&self) -> Vec2 {
        let along = self.axis.abs();
        along * self.half.x + Vec2::new(along.y, along.x) * self.half.y
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: self.center - self.extent(), max: self.center + self.extent() }
    }

    pub fn area(&self) -> f64 {
        4.0 * self.half.element_product()
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { half: self.half + margin, ..self }
    }

    /// The point at these shares of its size, from the corner that is top left before it turns.
    pub fn at(&self, shares: Vec2) -> Vec2 {
        self.center + self.axis.rotate(self.half * (2.0 * shares - 1.0))
    }

    /// The point in it or on it that is nearest to `point`.
    pub fn nearest(&self, point: Vec2) -> Vec2 {
        let inside = self.resolve(point - self.center).clamp(-self.half, self.half);
        self.center + self.axis.rotate(inside)
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let apart = other.center - self.center;
        [self.axis, self.axis.perp(), other.axis, other.axis.perp()]
            .into_iter()
            .all(|side| apart.dot(side).abs() <= self.reach(side) + other.reach(side))
    }

    /// Where the level line at `y` enters and leaves it, if it is not square on.
    pub fn span_at(&self, y: f64) -> [f64; 2] {
        let (start, rate) = (self.resolve(Vec2::Y * (y - self.center.y)), self.resolve(Vec2::X));
        let (a, b) = ((-self.half - start) / rate, (self.half - start) / rate);
        [a.min(b).max_element(), a.max(b).min_element()].map(|x| self.center.x + x)
    }
}

impl From<Rect> for TurnedRect {
    fn from(rect: Rect) -> Self {
        Self { center: rect.center(), half: rect.size() / 2.0, axis: Vec2::X }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sides of 10 and 5, along the 3-4-5 triangle's hypotenuse.
    const TILTED: TurnedRect = TurnedRect {
        center: Vec2::new(1.0, 2.0),
        half: Vec2::new(5.0, 2.5),
        axis: Vec2::new(0.8, 0.6),
    };

    #[test]
    fn bounds_are_those_of_the_corners() {
        assert!(TILTED.extent().abs_diff_eq(Vec2::new(5.5, 5.0), 1e-12));
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|shares| TILTED.at(shares));
        assert!(Rect::of(corners).min.abs_diff_eq(TILTED.bounds().min, 1e-12));
    }

    #[test]
    fn a_span_holds_just_the_points_inside() {
        for (x, y) in (-70..70).flat_map(|x| (-70..70).map(move |y| (x, y))) {
            let point = Vec2::new(f64::from(x) + 0.013, y.into()) / 9.0;
            let [left, right] = TILTED.span_at(point.y);
            let is_inside = TILTED.nearest(point).distance(point) < 1e-9;
            assert_eq!((left..=right).contains(&point.x), is_inside, "{point}");
        }
    }

    #[test]
    fn neighbours_whose_bounds_meet_need_not_overlap() {
        let beside = |by| TurnedRect { center: TILTED.center + TILTED.axis.perp() * by, ..TILTED };
        assert!(TILTED.overlaps(&beside(4.9)));
        assert!(!TILTED.overlaps(&beside(5.1)));
        assert!(TILTED.bounds().overlaps(&beside(5.1).bounds()));
    }
}
