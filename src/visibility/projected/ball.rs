//! Each half of a ball is one face: the disc within its outline. That face hides what the ball
//! hides unless something passes through the ball, and then the circle they meet in decides.

use super::{Builder, Face, Fan, PlacedBall, Projected, Role, ScreenPolygon, Sheet, SheetKind};
use crate::base::geometry::{Vec2, Vec3, basis_around, convex};
use crate::model::Ball;
use crate::visibility::ellipsoid::{Ellipsoid, SphericalCap};
use crate::visibility::screen::{Screen, lower};
use crate::visibility::tolerance::{BALL_DISC, IN_PLANE, SLIVER};

impl Builder<'_> {
    pub(super) fn add_balls(&mut self) -> Vec<PlacedBall> {
        let (model, screen) = (self.model, self.screen);
        let mut placed = Vec::new();
        for (index, &ball) in model.balls.iter().enumerate() {
            let in_view = |shape: &Ellipsoid| {
                screen.window.grown(shape.radius()).contains(shape.point(Vec3::ZERO).truncate())
            };
            let Some(shape) = Ellipsoid::of(&ball, screen).filter(in_view) else { continue };
            let rim = shape.rim(BALL_DISC).skip(1).map(|at| (at.extend(1.0), 0.0)).collect();
            let rim: Vec<Vec3> =
                screen.clip_polygon(rim).iter().map(|&(at, _)| lower(at)).collect();
            let look = model.look(ball.part);
            let (role, far_sides) = match look.opacity < 1.0 {
                true => (Role::Translucent, &[true, false][..]),
                false => (Role::Opaque, &[false][..]),
            };
            if let Some(disc) = ScreenPolygon::new(&rim).filter(|_| look.occludes) {
                self.add_contour_round(&rim, role);
                for &far_side in far_sides {
                    let kind = SheetKind::Ball { ball: placed.len() as u32, far_side };
                    let body = (model.bodies.len() + index) as u32;
                    let sheet = self.add_sheet(Sheet {
                        part: ball.part,
                        body,
                        patch: None,
                        role,
                        faces_viewer: !far_side,
                        kind,
                        slender: false,
                    });
                    self.add_face(&disc, sheet, Fan::default(), 0.0, |_| shape.depth());
                }
            }
            placed.push(PlacedBall { ball, shape });
        }
        placed
    }
}

impl PlacedBall {
    /// The part of it whose normals have a greater cosine than this with the unit vector `toward`.
    pub fn cap_toward(&self, toward: Vec3, cosine: f64, screen: &Screen) -> SphericalCap {
        let Ball { center, radius, .. } = self.ball;
        let ((u, v), sine) = (basis_around(toward), (1.0 - cosine * cosine).sqrt());
        self.cap_within(
            [u, v, -u].map(|spoke| center + (toward * cosine + spoke * sine) * radius),
            screen,
        )
        .remainder()
    }

    /// The cap from which three of its points are seen to run clockwise. Screen space is a mirror
    /// image of the world.
    fn cap_within(&self, points: [Vec3; 3], screen: &Screen) -> SphericalCap {
        let [p, q, r] = points.map(|at| self.shape.locate(lower(screen.lift(at))));
        let normal = (q - p).cross(r - p).normalize();
        SphericalCap { normal, height: normal.dot(p) }
    }
}

/// Where, of the area that two faces share on screen, the first is in front.
pub enum Precedence {
    /// Their planes decide.
    ByPlanes,
    Everywhere,
    Nowhere,
    Within(Vec<Vec2>),
    Outside(Vec<Vec2>),
}

impl Precedence {
    fn reversed(self) -> Self {
        match self {
            Self::ByPlanes => Self::ByPlanes,
            Self::Everywhere => Self::Nowhere,
            Self::Nowhere => Self::Everywhere,
            Self::Within(outline) => Self::Outside(outline),
            Self::Outside(outline) => Self::Within(outline),
        }
    }

    fn within(outline: Vec<Vec2>) -> Self {
        if convex::area(&outline) > SLIVER * SLIVER { Self::Within(outline) } else { Self::Nowhere }
    }

    pub fn wherever(in_front: bool) -> Self {
        if in_front { Self::Everywhere } else { Self::Nowhere }
    }
}

/// How two balls lie.
pub enum Pairing {
    Apart,
    Same,
    Nested {
        first_outside: bool,
    },
    /// The cap of each that stands clear of the other.
    Crossing([SphericalCap; 2]),
}

impl Projected<'_> {
    /// The ball that a face stands for, and whether it is the far half.
    #[inline]
    pub fn ball(&self, face: &Face) -> Option<(&PlacedBall, bool)> {
        if !face.is_ball() {
            return None;
        }
        let SheetKind::Ball { ball, far_side } = self.sheet(face).kind else { return None };
        Some((&self.balls[ball as usize], far_side))
    }

    #[inline]
    pub fn precedence(&self, first: &Face, second: &Face) -> Precedence {
        match (self.ball(first), self.ball(second)) {
            (None, None) => Precedence::ByPlanes,
            (Some(half), None) => self.half_before_face(half, second),
            (None, Some(half)) => self.half_before_face(half, first).reversed(),
            // Always asked the same way round, so that both faces get the same outline.
            (Some(a), Some(b)) if first.sheet < second.sheet => self.half_before_half(a, b),
            (Some(a), Some(b)) => self.half_before_half(b, a).reversed(),
        }
    }

    fn half_before_face(&self, (ball, far_side): (&PlacedBall, bool), face: &Face) -> Precedence {
        match self.entered_cap(ball, face) {
            None => Precedence::ByPlanes,
            Some((cap, _)) if far_side => {
                Precedence::within(ball.shape.around_cap(cap.remainder())).reversed()
            }
            Some((cap, _)) => Precedence::within(ball.shape.around_cap(cap)),
        }
    }

    fn half_before_half(&self, a: (&PlacedBall, bool), b: (&PlacedBall, bool)) -> Precedence {
        let ((a, a_far), (b, b_far)) = (a, b);
        match self.pairing(a, b) {
            Pairing::Apart => Precedence::ByPlanes,
            Pairing::Same if a_far == b_far => Precedence::ByPlanes,
            Pairing::Nested { first_outside } if a_far == b_far => {
                Precedence::wherever(first_outside != a_far)
            }
            Pairing::Same | Pairing::Nested { .. } => Precedence::wherever(b_far),
            Pairing::Crossing([a_cap, b_cap]) if a_cap.normal.z >= 0.0 => {
                nearer_before_farther([(a, a_cap, a_far), (b, b_cap, b_far)])
            }
            Pairing::Crossing([a_cap, b_cap]) => {
                nearer_before_farther([(b, b_cap, b_far), (a, a_cap, a_far)]).reversed()
            }
        }
    }

    /// If the face reaches into the ball: the cap before its plane, and its corners in that cap's
    /// frame. A facet that enters by no more than its slack only touches.
    pub fn entered_cap(&self, ball: &PlacedBall, face: &Face) -> Option<(SphericalCap, Vec<Vec2>)> {
        let cap = ball.shape.cap_before(face.nearness);
        let core = 1.0 - (IN_PLANE + f64::from(face.slack)) / ball.shape.radius();
        if cap.height.abs() >= core.max(0.9) {
            return None;
        }
        let to_frame = cap.frame().transpose();
        let in_frame =
            |&at: &Vec2| (to_frame * ball.shape.locate(at.extend(face.nearness.at(at)))).truncate();
        let corners: Vec<Vec2> = self.corners(face).iter().map(in_frame).collect();
        let passes_within = |(from, to): (Vec2, Vec2)| {
            let nearest = -from.dot(to - from) / from.distance_squared(to);
            from.lerp(to, nearest.clamp(0.0, 1.0)).length_squared() < 1.0 - cap.height * cap.height
        };
        let surrounds = convex::edges(&corners).all(|(from, to)| from.perp_dot(to) >= 0.0);
        (surrounds || convex::edges(&corners).any(passes_within)).then_some((cap, corners))
    }

    pub fn pairing(&self, a: &PlacedBall, b: &PlacedBall) -> Pairing {
        let (between, radii) = (b.ball.center - a.ball.center, [a.ball.radius, b.ball.radius]);
        let (distance, tolerance) = (between.length(), IN_PLANE * radii[0] / a.shape.radius());
        let nesting = (radii[0] - radii[1]).abs();
        if distance >= radii[0] + radii[1] - tolerance {
            return Pairing::Apart;
        } else if distance + nesting <= tolerance {
            return Pairing::Same;
        } else if distance <= nesting + tolerance {
            return Pairing::Nested { first_outside: radii[0] > radii[1] };
        }
        let along = (distance + (radii[0] - radii[1]) * (radii[0] + radii[1]) / distance) / 2.0;
        let radius = (radii[0] * radii[0] - along * along).sqrt();
        let (middle, (u, v)) =
            (a.ball.center + between * (along / distance), basis_around(between));
        let on_circle = [u, v, -u].map(|spoke| middle + spoke * radius);
        let toward_a = |ball: &PlacedBall| ball.cap_within(on_circle, self.screen);
        Pairing::Crossing([toward_a(a), toward_a(b).remainder()])
    }
}

/// For two balls that cross, each with its clear cap and whether its far half is meant. The first
/// is on the viewer's side of the plane that they meet in.
fn nearer_before_farther([near, far]: [(&PlacedBall, SphericalCap, bool); 2]) -> Precedence {
    let around = |(ball, cap, _): (&PlacedBall, SphericalCap, bool), clear: bool| {
        ball.shape.around_cap(if clear { cap } else { cap.remainder() })
    };
    match (near.2, far.2) {
        (false, false) => Precedence::within(around(near, true)),
        (true, true) => Precedence::within(around(far, true)),
        (false, true) => Precedence::Everywhere,
        (true, false) => Precedence::within(convex::hull(
            [around(near, false), around(far, false)].concat(),
            |at| at,
        ))
        .reversed(),
    }
}
