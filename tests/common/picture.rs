use roxmltree::{Document, Node};

use super::{Point, Rgb, WHITE, distance_to_segment, path_data};

/// What a renderer without CSS makes of an SVG: the light theme, and an animation's first frame.
#[derive(Debug)]
pub struct Picture {
    pub width: f64,
    pub height: f64,
    pub background: Option<Rgb>,
    /// In the order painted.
    pub shapes: Vec<Shape>,
}

/// One `<path>`, with the attributes that it inherits.
#[derive(Debug)]
pub struct Shape {
    /// Polylines. A closed one ends on its first point, and a dot is one point twice.
    pub subpaths: Vec<Vec<Point>>,
    pub fill: Option<Rgb>,
    pub stroke: Option<Rgb>,
    pub width: f64,
    pub dashes: Vec<f64>,
    /// Its own and its parents', multiplied.
    pub opacity: f64,
    /// Shapes with the same number are painted opaque, and then laid on as one.
    pub layer: u32,
    /// The classes of the groups round it, outermost first.
    pub groups: Vec<String>,
    /// The source text of a label.
    pub label: Option<String>,
    pub halo: Option<Rgb>,
}

impl Picture {
    pub fn parse(svg: &str) -> Self {
        let document = Document::parse(svg).unwrap_or_else(|error| panic!("{error} in\n{svg}"));
        let root = document.root_element();
        let [width, height] = ["width", "height"].map(|name| number(root, name).unwrap());
        let rect = root.children().find(|node| node.has_tag_name("rect"));
        let shapes = (root.descendants())
            .filter(|node| node.has_tag_name("path") && inherited(*node, "visibility").is_none())
            .filter(|node| !node.has_attribute("aria-hidden"))
            .map(Shape::of);
        let background = rect.and_then(|rect| paint(rect, "fill"));
        Self { width, height, background, shapes: shapes.collect() }
    }

    /// The centres of the dots.
    pub fn dots(&self) -> Vec<Point> {
        let subpaths = self.strokes().flat_map(|shape| &shape.subpaths);
        subpaths.filter(|points| is_dot(points)).map(|points| points[0]).collect()
    }

    /// Lines and dots.
    pub fn strokes(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(|shape| shape.stroke.is_some() && shape.label.is_none())
    }

    /// Faces and arrowheads.
    pub fn fills(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(|shape| shape.fill.is_some() && shape.label.is_none())
    }

    pub fn labels(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(|shape| shape.label.is_some())
    }

    /// The colour that the fills alone give a point.
    pub fn fill_at(&self, point: Point) -> Rgb {
        let covering: Vec<_> = self.fills().filter(|shape| shape.contains(point)).collect();
        let tops = covering.chunk_by(|a, b| a.layer == b.layer).map(|layer| layer[layer.len() - 1]);
        let blended = tops.fold(self.background.unwrap_or(WHITE).map(f64::from), |below, shape| {
            let above = shape.fill.unwrap().map(f64::from);
            [0, 1, 2]
                .map(|channel| below[channel] + (above[channel] - below[channel]) * shape.opacity)
        });
        blended.map(|channel| channel.round() as u8)
    }

    /// The corners of the box round all ink.
    pub fn ink_bounds(&self) -> [Point; 2] {
        corners(self.shapes.iter().flat_map(|shape| {
            let reach = if shape.stroke.is_some() { shape.width / 2.0 } else { 0.0 };
            let [min, max] = shape.bounds();
            [min.map(|value| value - reach), max.map(|value| value + reach)]
        }))
    }
}

impl Shape {
    fn of(path: Node) -> Self {
        let (fill, stroke) = (paint(path, "fill"), paint(path, "stroke"));
        let layer = path.ancestors().find(|node| node.has_attribute("opacity"));
        let own = number(path, if fill.is_some() { "fill-opacity" } else { "stroke-opacity" });
        let dashes = inherited(path, "stroke-dasharray").unwrap_or_default().split_whitespace();
        let groups = path.ancestors().filter(|node| node.has_tag_name("g"));
        let mut groups: Vec<_> =
            groups.filter_map(|g| g.attribute("class")).map(Into::into).collect();
        groups.reverse();
        Self {
            subpaths: path_data::flatten(path.attribute("d").unwrap()),
            fill,
            stroke,
            width: number(path, "stroke-width").unwrap_or(1.0),
            dashes: dashes.map(|length| length.parse().unwrap()).collect(),
            opacity: own.unwrap_or(1.0) * number(path, "opacity").unwrap_or(1.0),
            layer: layer.unwrap_or(path).id().get(),
            groups,
            halo: (path.prev_sibling_element())
                .filter(|before| before.has_attribute("aria-hidden"))
                .and_then(|halo| paint(halo, "stroke")),
            label: path.first_element_child().map(|title| title.text().unwrap_or_default().into()),
        }
    }

    pub fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        self.subpaths.iter().flat_map(|points| points.windows(2)).map(|pair| [pair[0], pair[1]])
    }

    /// To the nearest point of the path itself, whatever its width.
    pub fn distance_to(&self, point: Point) -> f64 {
        let distances = self.segments().map(|[from, to]| distance_to_segment(point, from, to));
        distances.fold(f64::INFINITY, f64::min)
    }

    /// By the non-zero rule.
    pub fn contains(&self, [x, y]: Point) -> bool {
        let edges =
            self.subpaths.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
        let crossed = edges.filter(|(a, b)| {
            (a[1] <= y) != (b[1] <= y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
        });
        crossed.map(|(a, b)| if a[1] < b[1] { 1 } else { -1 }).sum::<i32>() != 0
    }

    /// The corners of the box round the path itself.
    pub fn bounds(&self) -> [Point; 2] {
        corners(self.subpaths.iter().flatten().copied())
    }
}

fn is_dot(points: &[Point]) -> bool {
    points.len() == 2 && points[0] == points[1]
}

fn corners(points: impl Iterator<Item = Point>) -> [Point; 2] {
    points.fold([[f64::INFINITY; 2], [f64::NEG_INFINITY; 2]], |[min, max], [x, y]| {
        [[min[0].min(x), min[1].min(y)], [max[0].max(x), max[1].max(y)]]
    })
}

fn inherited<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.ancestors().find_map(|node| node.attribute(name))
}

fn number(node: Node, name: &str) -> Option<f64> {
    inherited(node, name).map(|value| value.parse().unwrap())
}

fn paint(node: Node, name: &str) -> Option<Rgb> {
    let color = inherited(node, name)?.replace("currentColor", "#000");
    let digits = color.strip_prefix('#')?;
    let each = digits.len() / 3;
    let channel = |index: usize| u8::from_str_radix(&digits[index * each..][..each], 16).unwrap();
    Some([0, 1, 2].map(|index| channel(index) * if each == 1 { 17 } else { 1 }))
}
