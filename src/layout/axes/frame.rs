//! `axes box`: a frame and grids on the far walls, with ticks on the outer edges.

use super::TickScale;
use super::lettering::{Letterer, Ruler, title};
use crate::base::Fault;
use crate::base::geometry::{Bounds, Vec2, Vec3};
use crate::base::round_numbers::{NEGLIGIBLE, is_flat, round_step};
use crate::model::{Course, Hint, Look, PartId};
use crate::scene::kind::{Axes, Ticks};
use crate::scene::{Hidden, Interval};
use crate::shapes::{Instance, ModelBuilder};
use crate::text::Typesetter;

const FRAME_WIDTH: f64 = 0.8;
const GRID_WIDTH: f64 = 0.6;
/// The walls stand this many pixels off the data, so that their grids never lie in a face.
const STAND_OFF: f64 = 0.6;
/// An edge shorter than this many pixels gets no ticks or title.
const SHORTEST_RULER: f64 = 16.0;
/// A side moves out to a round value that is within this part of a step.
const SNAP: f64 = 0.45;
/// The share of a plane's size that turning it may give it as thickness.
const TURN_ROUNDING: f64 = 1e-15;
/// Sampling may overshoot a round value by this share of a step, or of the range, and still be at
/// it.
const ON_TICK: f64 = 1e-3;
/// Data thinner than this share of the planned frame is flat.
const FLAT: f64 = 1e-6;
/// A wall whose cosine to the line of sight is less than this is seen edge on.
const EDGE_ON: f64 = 1e-6;

/// The box that frames `content`, both in the axes' own coordinates.
pub fn frame_around(axes: &Axes, content: &Bounds, stretched: bool) -> Result<Bounds, Fault> {
    let mut frame =
        if content.is_empty() { Bounds { min: Vec3::ZERO, max: Vec3::ONE } } else { *content };
    let stated =
        |axis: usize| axes.ranges[axis].map(Interval::ends).or(axes.length.map(|end| (0.0, end)));
    axes.ranges.into_iter().flatten().try_for_each(Interval::check_length)?;
    for axis in 0..3 {
        if let Some(range) = stated(axis) {
            (frame.min[axis], frame.max[axis]) = range;
        }
    }
    let longest = frame.size().max_element();
    for axis in (0..3).filter(|&axis| stated(axis).is_none()) {
        let (mut low, mut high) = (frame.min[axis], frame.max[axis]);
        // Next to the other sides, a turned plane's thickness is rounding too.
        if is_flat(low, high)
            || (high - low < TURN_ROUNDING * longest && low * high <= 0.0 && !stretched)
        {
            let margin = match () {
                () if !stretched && longest > 0.0 => round_step(longest / 10.0),
                () if low.abs() < NEGLIGIBLE => 1.0,
                () => round_step(low.abs() / 10.0),
            };
            (low, high) = (low - margin, high + margin);
        }
        let step = round_step((high - low) / 7.0);
        let outward = |end: f64| {
            let round = (end / step - ON_TICK).ceil() * step;
            if round - end <= SNAP * step { round } else { end }
        };
        (frame.min[axis], frame.max[axis]) = (-outward(-low), outward(high));
    }
    Ok(frame)
}

pub fn add(
    axes: &Axes,
    content: &Bounds,
    instance: &Instance,
    typesetter: &Typesetter,
    model: &mut ModelBuilder,
) -> Result<(), Fault> {
    let view = BoxView::new(frame_of(axes, content, instance)?, instance);
    let look = frame_look(instance, FRAME_WIDTH, 1.0);
    let [grid_part, rim_part] = [0.16, 0.4]
        .map(|strength| model.add_part(instance.shape, frame_look(instance, GRID_WIDTH, strength)));
    let mut letterer = Letterer::new(instance, typesetter, &look, model);
    let part = model.add_part(instance.shape, look);
    let ticks = axes.ticks.as_ref().unwrap_or(&Ticks::Auto);

    let mut titles = Vec::new();
    for axis in [2, 0, 1] {
        let ruled = view.ruled_edge(axis);
        for edge in BoxEdge::along(axis).filter(|&edge| view.walls_at(edge) != [false; 2]) {
            let is_ruled = ruled.as_ref().is_some_and(|ruled| ruled.0 == edge);
            let line = [view.walls.min, view.walls.max].map(|end| view.point(edge, end[axis]));
            model.add_wire(if is_ruled { part } else { rim_part }, line.to_vec(), Course::Straight);
        }
        let Some((edge, normal)) = ruled else { continue };
        let ruler = view.ruler(edge, normal);
        let scale = letterer.scale(ticks, &ruler, model)?;
        view.add_grid(axis, &scale, grid_part, model);
        let labels = letterer.add_ticks(&scale, &ruler, 0.0, model)?;
        let middle = ruler.from.midpoint(ruler.to);
        titles
            .extend(title(axes, axis, &scale, instance).map(|text| (text, middle, normal, labels)));
    }
    for (text, middle, normal, labels) in titles {
        letterer.add_title((part, text), middle, normal, &labels, model)?;
    }
    let top = instance.place(view.frame.center().with_z(view.frame.max.z));
    model.add_anchors(instance.label(part, top, Hint::Around));
    Ok(())
}

/// The frame round the content as finally sampled, which the plan knew only roughly.
fn frame_of(axes: &Axes, content: &Bounds, instance: &Instance) -> Result<Bounds, Fault> {
    let mut own = content.transformed(&instance.to_world.inverse());
    if let Some(planned) = instance.frame() {
        for axis in 0..3 {
            // Flat data keeps the depth that the stretch was planned for.
            if own.size()[axis] <= FLAT * planned.size()[axis] {
                (own.min[axis], own.max[axis]) = (planned.min[axis], planned.max[axis]);
            }
        }
    }
    frame_around(axes, &own, !instance.context.plot.map.keeps_proportions())
}

/// The frame's look, with `strength` of its ink. Nothing of it shows through the data.
fn frame_look(instance: &Instance, width: f64, strength: f64) -> Look {
    let mut look = Look { hidden: Hidden::None, recedes: true, ..instance.line_look() };
    if let Some(pen) = &mut look.pen {
        pen.width = instance.shape.style.width.map_or(width, |stated| stated * width / FRAME_WIDTH);
        pen.paint = instance.context.palette.background.mix(pen.paint, strength);
    }
    look
}

/// One of the box's twelve edges: its direction, and its side on each of the next two axes.
#[derive(Clone, Copy, PartialEq)]
struct BoxEdge {
    axis: usize,
    sides: [usize; 2],
}

impl BoxEdge {
    fn along(axis: usize) -> impl Iterator<Item = Self> {
        [[0, 0], [1, 0], [0, 1], [1, 1]].into_iter().map(move |sides| Self { axis, sides })
    }

    /// The axis and side of each wall that meets here.
    fn walls(self) -> [(usize, usize); 2] {
        [0, 1].map(|nth| ((self.axis + 1 + nth) % 3, self.sides[nth]))
    }
}

/// The box as the viewer sees it.
struct BoxView<'a> {
    instance: &'a Instance<'a>,
    frame: Bounds,
    /// A little outside the frame.
    walls: Bounds,
    /// For each axis, whether the inside of its low and its high wall is in view.
    far: [[bool; 2]; 3],
}

impl<'a> BoxView<'a> {
    fn new(frame: Bounds, instance: &'a Instance<'a>) -> Self {
        let projection = instance.context.projection;
        let pixel = projection.pixel_size(instance.place(frame.center()));
        let unit =
            Vec3::from_array([0, 1, 2].map(|axis| instance.to_world.matrix3.col(axis).length()));
        let margin = STAND_OFF * pixel / unit;
        let from_world = instance.to_world.inverse();
        let far = [0, 1, 2].map(|axis| {
            [(frame.min, 1.0), (frame.max, -1.0)].map(|(corner, inward)| {
                let toward_eye = projection.camera.toward_eye(instance.place(corner));
                from_world.transform_vector3(toward_eye)[axis] * unit[axis] * inward > EDGE_ON
            })
        });
        let walls = Bounds { min: frame.min - margin, max: frame.max + margin };
        Self { instance, frame, walls, far }
    }

    fn walls_at(&self, edge: BoxEdge) -> [bool; 2] {
        edge.walls().map(|(axis, side)| self.far[axis][side])
    }

    /// The world point at a value along an edge.
    fn point(&self, edge: BoxEdge, value: f64) -> Vec3 {
        let mut point = Vec3::splat(value);
        for (axis, side) in edge.walls() {
            point[axis] = [self.walls.min, self.walls.max][side][axis];
        }
        self.instance.place(point)
    }

    /// The edge of the box's outline that is lowest or leftmost, and its outward normal on the
    /// canvas.
    fn ruled_edge(&self, axis: usize) -> Option<(BoxEdge, Vec2)> {
        let projection = self.instance.context.projection;
        let center = projection.pixel(self.instance.place(self.frame.center()))?;
        let outline = BoxEdge::along(axis).filter_map(|edge| {
            let [one, other] = self.walls_at(edge);
            let pixel = |end: Vec3| projection.pixel(self.point(edge, end[axis]));
            let (from, to) = (pixel(self.frame.min)?, pixel(self.frame.max)?);
            let normal = (to - from).perp().try_normalize()?;
            (one != other && from.distance(to) >= SHORTEST_RULER)
                .then(|| (edge, normal * normal.dot(from - center).signum()))
        });
        let merit = |normal: Vec2| normal.dot(Vec2::new(-0.3, 1.0));
        outline.max_by(|a, b| merit(a.1).total_cmp(&merit(b.1)))
    }

    /// Ticks carry on the grid lines of their wall, unless those run too close to the edge, or the
    /// edge is upright and its labels read better in a column.
    fn ruler(&self, edge: BoxEdge, normal: Vec2) -> Ruler {
        let (low, high) = (self.frame.min[edge.axis], self.frame.max[edge.axis]);
        let (from, to) = (self.point(edge, low), self.point(edge, high));
        let (across, side) = edge.walls()[usize::from(self.walls_at(edge)[0])];
        let onward = self.instance.to_world.matrix3.col(across) * [-1.0, 1.0][side];
        let onward = self.instance.on_canvas(from.midpoint(to), onward).normalize_or_zero();
        let follows = onward.dot(normal) > 0.6 && normal.x.abs() < 0.98;
        Ruler { from, to, low, high, outward: if follows { onward } else { normal } }
    }

    fn add_grid(&self, axis: usize, scale: &TickScale, part: PartId, model: &mut ModelBuilder) {
        let margin = ON_TICK * self.frame.size()[axis];
        let inner = self.frame.min[axis] + margin..self.frame.max[axis] - margin;
        for &(value, _) in scale.ticks.iter().filter(|(value, _)| inner.contains(value)) {
            for (nth, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                if self.far[(axis + 1 + nth) % 3][side] {
                    let ends = BoxEdge::along(axis).filter(|edge| edge.sides[nth] == side);
                    let line = ends.map(|edge| self.point(edge, value)).collect();
                    model.add_wire(part, line, Course::Straight);
                }
            }
        }
    }
}
