//! Reads an SVG back as labels, strokes and dots, sharing no code with the compiler.

use glam::DVec2;
use roxmltree::Node;
use svg::node::element::path::{Command, Data, Position};

/// One unit is one pixel, and (x, y) lands on (200 + x, 200 − y).
pub const FLAT: &str = "view top\ncanvas 401 401 scale=1\n";

pub fn flat(x: f64, y: f64) -> DVec2 {
    DVec2::new(200.0 + x, 200.0 - y)
}

#[derive(Default)]
pub struct Picture {
    pub size: DVec2,
    pub labels: Vec<Label>,
    pub strokes: Vec<Stroke>,
    /// The outlines of faces and arrowheads, with their colours.
    pub fills: Vec<(String, Vec<DVec2>)>,
}

pub struct Label {
    pub source: String,
    pub min: DVec2,
    pub max: DVec2,
    pub contours: Vec<Vec<DVec2>>,
    pub fill: String,
    pub halo: bool,
}

/// A subpath. A dot is one of no length.
pub struct Stroke {
    pub points: Vec<DVec2>,
    pub width: f64,
}

impl Picture {
    pub fn of(scene: &str) -> Self {
        Self::read(&scenec::compile(scene).unwrap_or_else(|error| panic!("{error}")).svg())
    }

    pub fn flat(scene: &str) -> Self {
        Self::of(&format!("{FLAT}{scene}"))
    }

    pub fn read(svg: &str) -> Self {
        let document = roxmltree::Document::parse(svg).unwrap();
        let side = |name| document.root_element().attribute(name).unwrap().parse().unwrap();
        let mut picture =
            Self { size: DVec2::new(side("width"), side("height")), ..Self::default() };
        let mut halo = false;
        for path in document.descendants().filter(|node| node.has_tag_name("path")) {
            if path.has_attribute("aria-hidden") {
                halo = true;
                continue;
            }
            let contours = flatten(path.attribute("d").unwrap());
            let fill = inherited(path, "fill").unwrap_or("none").to_owned();
            let stroked = inherited(path, "stroke").is_some_and(|paint| paint != "none");
            if let Some(title) = path.children().find(|node| node.has_tag_name("title")) {
                let (min, max) = bounds(contours.iter().flatten());
                let source = title.text().unwrap().trim().to_owned();
                let halo = std::mem::take(&mut halo);
                picture.labels.push(Label { source, min, max, contours, fill, halo });
            } else if stroked {
                let width = inherited(path, "stroke-width").map_or(1.0, |w| w.parse().unwrap());
                picture.strokes.extend(contours.into_iter().map(|points| Stroke { points, width }));
            } else {
                picture.fills.extend(contours.into_iter().map(|points| (fill.clone(), points)));
            }
        }
        picture
    }

    pub fn label(&self, source: &str) -> &Label {
        let found = self.labels.iter().find(|label| label.source == source);
        found.unwrap_or_else(|| panic!("no label {source:?} among {:?}", self.sources()))
    }

    pub fn sources(&self) -> Vec<&str> {
        self.labels.iter().map(|label| label.source.as_str()).collect()
    }

    pub fn inked_length(&self) -> f64 {
        self.strokes.iter().map(Stroke::length).sum()
    }

    /// Every label that is cropped, or whose box touches a stroke, dot, arrowhead or other label.
    pub fn clashes(&self) -> Vec<String> {
        let mut clashes = Vec::new();
        let arrowheads = self.fills.iter().map(|(_, points)| points).filter(|points| {
            let (min, max) = bounds(points.iter());
            min.distance(max) < 20.0
        });
        let arrowheads: Vec<_> = arrowheads.collect();
        for (index, label) in self.labels.iter().enumerate() {
            let mut report = |what: &str| clashes.push(format!("{} {what}", label.source));
            if label.min.min_element() < -0.5 || (label.max - self.size).max_element() > -0.5 {
                report("is cropped");
            }
            if self.strokes.iter().any(|line| label.touches(&line.points, line.width / 2.0)) {
                report("touches a stroke");
            }
            if arrowheads.iter().any(|outline| label.touches(outline, 0.0)) {
                report("touches an arrowhead");
            }
            for other in &self.labels[..index] {
                if label.min.cmple(other.max).all() && other.min.cmple(label.max).all() {
                    report(&format!("touches {}", other.source));
                }
            }
        }
        clashes
    }
}

impl Label {
    pub fn center(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    pub fn distance(&self, point: DVec2) -> f64 {
        point.distance(point.clamp(self.min, self.max))
    }

    fn touches(&self, polyline: &[DVec2], reach: f64) -> bool {
        let nearby =
            |ends: &&[DVec2]| self.distance(ends[0]) <= ends[0].distance(ends[1]) + reach + 1.0;
        polyline.windows(2).filter(nearby).any(|ends| {
            let steps = (ends[0].distance(ends[1]) * 4.0) as u32 + 1;
            let at = |step: u32| ends[0].lerp(ends[1], f64::from(step) / f64::from(steps));
            (0..=steps).any(|step| self.distance(at(step)) <= reach + 0.25)
        })
    }
}

impl Stroke {
    pub fn length(&self) -> f64 {
        self.points.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
    }
}

pub fn bounds<'a>(points: impl Iterator<Item = &'a DVec2>) -> (DVec2, DVec2) {
    points.fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), &p| (min.min(p), max.max(p)))
}

fn inherited<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.ancestors().find_map(|node| node.attribute(name))
}

fn flatten(data: &str) -> Vec<Vec<DVec2>> {
    let mut contours: Vec<Vec<DVec2>> = Vec::new();
    let (mut at, mut handle) = (DVec2::ZERO, DVec2::ZERO);
    for command in Data::parse(data).unwrap().iter() {
        let (letter, count, position, numbers) = match command {
            Command::Move(position, numbers) => ('m', 2, position, numbers),
            Command::Line(position, numbers) => ('l', 2, position, numbers),
            Command::HorizontalLine(position, numbers) => ('h', 1, position, numbers),
            Command::VerticalLine(position, numbers) => ('v', 1, position, numbers),
            Command::QuadraticCurve(position, numbers) => ('q', 4, position, numbers),
            Command::SmoothQuadraticCurve(position, numbers) => ('t', 2, position, numbers),
            Command::CubicCurve(position, numbers) => ('c', 6, position, numbers),
            Command::SmoothCubicCurve(position, numbers) => ('s', 4, position, numbers),
            Command::EllipticalArc(position, numbers) => ('a', 7, position, numbers),
            Command::Close => {
                let contour = contours.last_mut().unwrap();
                (at, handle) = (contour[0], DVec2::ZERO);
                contour.push(at);
                continue;
            }
        };
        for (index, numbers) in numbers.chunks(count).enumerate() {
            let base = if *position == Position::Relative { at } else { DVec2::ZERO };
            let number = |index: usize| f64::from(numbers[index]);
            let point = |index: usize| base + DVec2::new(number(index), number(index + 1));
            let controls = match letter {
                'h' => vec![at, at.with_x(base.x + number(0))],
                'v' => vec![at, at.with_y(base.y + number(0))],
                'q' => vec![at, point(0), point(2)],
                't' => vec![at, at + handle, point(0)],
                'c' => vec![at, point(0), point(2), point(4)],
                's' => vec![at, at + handle, point(0), point(2)],
                _ => vec![at, point(count - 2)],
            };
            let to = controls[controls.len() - 1];
            match (letter, contours.last_mut()) {
                ('m', _) if index == 0 => contours.push(vec![to]),
                ('a', Some(contour)) => {
                    contour.extend(arc(at, to, number(0), number(3) > 0.0, number(4) > 0.0));
                }
                (_, Some(contour)) if controls.len() == 2 => contour.push(to),
                (_, contour) => contour.unwrap().extend(shares().map(|t| bezier(&controls, t))),
            }
            handle =
                if controls.len() > 2 { to - controls[controls.len() - 2] } else { DVec2::ZERO };
            at = to;
        }
    }
    contours
}

fn shares() -> impl Iterator<Item = f64> {
    (1..=32).map(|step| f64::from(step) / 32.0)
}

fn bezier(controls: &[DVec2], t: f64) -> DVec2 {
    match controls {
        [only] => *only,
        _ => bezier(&controls[..controls.len() - 1], t).lerp(bezier(&controls[1..], t), t),
    }
}

fn arc(
    from: DVec2,
    to: DVec2,
    radius: f64,
    large: bool,
    sweep: bool,
) -> impl Iterator<Item = DVec2> {
    let half = (to - from) / 2.0;
    let short = 2.0 * libm::asin((half.length() / radius).min(1.0));
    let angle = if large { std::f64::consts::TAU - short } else { short };
    let angle = if sweep { angle } else { -angle };
    let center = from + half + half.perp() / libm::tan(angle / 2.0);
    shares().map(move |t| center + DVec2::from_angle(angle * t).rotate(from - center))
}
