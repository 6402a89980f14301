//! The shortest text for numbers and paths.
//!
//! Points are rounded to hundredths of a pixel first and subtracted second, so relative commands
//! gather no error.

use crate::base::geometry::{Path, Segment, Vec2};

/// Far more than rounding error, and far less than the last digit written.
const TIE_BREAK: f64 = 1e-6;

/// A point in hundredths of a pixel.
pub type Point = [i64; 2];

/// A path's first point, and the commands that follow it, which do not depend on that point.
#[derive(Clone, Default)]
pub struct Data {
    pub start: Point,
    pub rest: String,
}

impl Data {
    pub fn of(path: &Path) -> Self {
        Self::measured_from(path, Vec2::ZERO)
    }

    /// The same commands wherever the path stands, so that a moving label is written once.
    pub fn of_rigid(path: &Path) -> Self {
        let Some(&Segment::Move(first)) = path.segments.first() else { return Self::default() };
        // Glyphs are full of exact ties, which the sliver added here breaks the same way each time.
        Self { start: rounded(first), ..Self::measured_from(path, first + TIE_BREAK) }
    }

    /// Lines of no length, which round caps turn into dots.
    pub fn of_dots(centers: &[Vec2]) -> Self {
        let mut writer = Writer::default();
        for &center in centers {
            writer.move_to(rounded(center));
            writer.command('h', &[0]);
        }
        writer.data
    }

    fn measured_from(path: &Path, origin: Vec2) -> Self {
        let mut writer = Writer::default();
        writer.data.rest.reserve(10 * path.segments.len());
        let place = |point: Vec2| rounded(point - origin);
        let mut from = Vec2::ZERO;
        for (index, &segment) in path.segments.iter().enumerate() {
            let next = path.segments.get(index + 1);
            match segment {
                Segment::Move(to) => writer.move_to(place(to)),
                Segment::Line(to) if next == Some(&Segment::Close) && writer.closes(place(to)) => {}
                Segment::Line(to) => {
                    writer.line_to(place(to), matches!(next, None | Some(Segment::Move(_))));
                }
                Segment::Quad(control, to) => writer.quad_to(place(control), place(to)),
                Segment::Cubic(a, b, to) => writer.cubic_to(place(a), place(b), place(to)),
                Segment::Arc { radius, large, clockwise, to } => {
                    writer.arc([from - origin, to - origin], radius, large, clockwise);
                }
                Segment::Close => writer.close(),
            }
            if let Segment::Move(to)
            | Segment::Line(to)
            | Segment::Quad(_, to)
            | Segment::Cubic(_, _, to)
            | Segment::Arc { to, .. } = segment
            {
                from = to;
            }
        }
        writer.data
    }

    pub fn write(&self, text: &mut String) {
        text.push('M');
        push_decimal(text, self.start[0], 2);
        if self.start[1] >= 0 {
            text.push(' ');
        }
        push_decimal(text, self.start[1], 2);
        text.push_str(&self.rest);
    }
}

/// A length to 0.01 px.
pub fn number(value: f64) -> String {
    decimal((value * 100.0).round() as i64, 2)
}

/// `units` with a decimal point this many places from its end.
pub fn decimal(units: i64, places: u32) -> String {
    let mut text = String::new();
    push_decimal(&mut text, units, places);
    text
}

fn push_decimal(text: &mut String, units: i64, places: u32) {
    let (mut digits, mut places) = (units.unsigned_abs(), places);
    while places > 0 && digits % 10 == 0 {
        (digits, places) = (digits / 10, places - 1);
    }
    let mut backward = [b'0'; 24];
    let mut length = 0;
    while digits > 0 || length < places.max(1) as usize {
        backward[length] += (digits % 10) as u8;
        (digits, length) = (digits / 10, length + 1);
    }
    if units < 0 {
        text.push('-');
    }
    for place in (0..length).rev() {
        if place + 1 == places as usize {
            text.push('.');
        }
        text.push(char::from(backward[place]));
    }
}

fn rounded(point: Vec2) -> Point {
    point.to_array().map(|value| (value * 100.0 + 0.5f64.copysign(value)) as i64)
}

#[derive(Default)]
struct Writer {
    data: Data,
    at: Point,
    /// Where the subpath began, once there is one.
    opening: Option<Point>,
    /// The command that bare numbers would repeat.
    implied: char,
    /// Nothing has been drawn since the last move.
    bare: bool,
    last_number_has_point: bool,
    /// The control point that `t` or `s` would take, with which of the two.
    mirrored: Option<(char, Point)>,
}

impl Writer {
    fn move_to(&mut self, to: Point) {
        match self.opening.replace(to) {
            None => self.data.start = to,
            Some(_) => {
                self.command('m', &self.relative(to));
                self.implied = 'l';
            }
        }
        (self.at, self.bare) = (to, true);
    }

    fn closes(&self, to: Point) -> bool {
        self.opening == Some(to)
    }

    fn close(&mut self) {
        self.command('z', &[]);
        self.at = self.opening.unwrap_or_default();
    }

    /// A line of no length is kept only as the `last` of an otherwise empty subpath.
    fn line_to(&mut self, to: Point, last: bool) {
        match self.relative(to) {
            [0, 0] if !(last && self.bare) => {}
            [x, 0] => self.command('h', &[x]),
            [0, y] => self.command('v', &[y]),
            step => self.command('l', &step),
        }
        self.at = to;
    }

    fn quad_to(&mut self, control: Point, to: Point) {
        match self.mirrored == Some(('t', control)) {
            true => self.command('t', &self.relative(to)),
            false => self.command('q', [control, to].map(|p| self.relative(p)).as_flattened()),
        }
        self.end_curve('t', control, to);
    }

    fn cubic_to(&mut self, a: Point, b: Point, to: Point) {
        let steps = [a, b, to].map(|point| self.relative(point));
        match self.mirrored == Some(('s', a)) {
            true => self.command('s', steps[1..].as_flattened()),
            false => self.command('c', steps.as_flattened()),
        }
        self.end_curve('s', b, to);
    }

    fn end_curve(&mut self, shorthand: char, control: Point, to: Point) {
        self.mirrored = Some((shorthand, [2 * to[0] - control[0], 2 * to[1] - control[1]]));
        self.at = to;
    }

    /// Near a half or a whole turn, rounding an arc's ends moves its middle a long way. So those are
    /// halved, but for exact half turns, which a radius too short to reach makes exact again.
    fn arc(&mut self, [from, to]: [Vec2; 2], radius: f64, large: bool, clockwise: bool) {
        let half_chord = (to - from) / 2.0;
        let rise = (radius * radius - half_chord.length_squared()).max(0.0).sqrt();
        let half_turn = rise < 0.01;
        if !half_turn && (rise < 0.25 * radius || large && half_chord.length() < 0.5 * radius) {
            let outward =
                half_chord.perp().normalize_or_zero() * if clockwise { -1.0 } else { 1.0 };
            let middle = from + half_chord + outward * (radius + if large { rise } else { -rise });
            self.arc([from, middle], radius, false, clockwise);
            return self.arc([middle, to], radius, false, clockwise);
        }
        let radius =
            if half_turn { (half_chord.length() * 100.0 - 1.0).floor() } else { radius * 100.0 };
        let (radius, [x, y]) = ((radius.round() as i64).max(1), self.relative(rounded(to)));
        let [large, clockwise] = [large && !half_turn, clockwise].map(|flag| 100 * i64::from(flag));
        self.command('a', &[radius, radius, 0, large, clockwise, x, y]);
        self.at = rounded(to);
    }

    fn relative(&self, point: Point) -> Point {
        [point[0].saturating_sub(self.at[0]), point[1].saturating_sub(self.at[1])]
    }

    fn command(&mut self, letter: char, hundredths: &[i64]) {
        let text = &mut self.data.rest;
        let mut follows_number = letter == self.implied && letter != 'z';
        if !follows_number {
            text.push(letter);
        }
        for &number in hundredths {
            let starts_with_point = (1..100).contains(&number);
            if follows_number && number >= 0 && !(starts_with_point && self.last_number_has_point) {
                text.push(' ');
            }
            push_decimal(text, number, 2);
            (follows_number, self.last_number_has_point) = (true, number % 100 != 0);
        }
        (self.implied, self.bare, self.mirrored) = (letter, false, None);
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn text(segments: Vec<Segment>) -> String {
        let mut text = String::new();
        Data::of(&Path { segments }).write(&mut text);
        text
    }

    #[test]
    fn numbers_are_as_short_as_they_can_be() {
        let numbers = [0.0, -0.004, 0.5, -0.05, 1.0, 10.0, 100.25, -1200.1, 0.999].map(number);
        assert_eq!(numbers, ["0", "0", ".5", "-.05", "1", "10", "100.25", "-1200.1", "1"]);
    }

    #[test]
    fn separators_and_repeated_commands_are_left_out() {
        let mut path = Path::default();
        let corners = [(1.0, 2.0), (5.0, 2.0), (5.5, 2.5), (7.0, 1.0), (7.0, 9.0), (1.0, 2.0)];
        path.push_polygon(corners.map(Vec2::from));
        path.push_polyline([(2.0, 2.5), (3.0, 3.5)].map(Vec2::from));
        assert_eq!(text(path.segments), "M1 2h4l.5.5 1.5-1.5v8zm1 .5 1 1");
    }

    #[test]
    fn small_steps_do_not_drift() {
        let mut path = Path::default();
        path.push_polyline((0..=1000).map(|step| Vec2::new(f64::from(step) * 0.014, 0.0)));
        let steps = text(path.segments);
        let hundredths =
            steps["M0 0h.".len()..].split('.').map(|step| step.parse::<u32>().unwrap());
        assert_eq!(hundredths.sum::<u32>(), 1400);
    }
}
