//! Every option. The doc comments are the text of `grammar.md`.

use super::coloring::{HatchAngle, LevelList, MARKER};
use super::condition::CONDITION;
use super::declare_options;
use super::heads::{HEADS, HEADS_ALONG};
use super::marks::{BEND, MARKS, STARTS, SWEEP, TIMES, TURNS};
use super::types::Rule::{
    Between, Fraction, Length, NotNegative, Pixels, Positive, PositiveLength, PositivePixels,
};
use super::types::*;
use crate::base::color::{Color, Colormap};
use crate::base::geometry::{Vec2, Vec3};
use crate::base::limits::{FRAMES, PANELS, PLOT_LINES};
use crate::import::mesh::DEFAULT_CREASE_DEGREES;
use crate::language::Result;
use crate::language::statements::given::Given;
use crate::language::value::Value;
use crate::scene::{
    Align, Axis, Canvas, Dash, Hatch, Heads, Hidden, Ink, Interval, Levels, Marker, Shade, Side,
    Style, Ticks,
};

/// What `set`, `group`, `style` and a `def`'s call take.
pub const STYLE_OPTIONS: &[OptionId] = {
    use OptionId::*;
    &[
        Color, Fill, Stroke, Opacity, Width, Size, Dash, Gap, HeadSize, Hidden, Shade, Spacing,
        Crossings, Shadow, FontSize, Align, Legend, Marker, Value, Colormap, FaceHatch,
    ]
};

const HIDDEN: Choices<Hidden> = Choices(&[
    ("none", Hidden::None),
    ("dashed", Hidden::Dashed),
    ("dotted", Hidden::Dotted),
    ("faint", Hidden::Faint),
    ("solid", Hidden::Solid),
]);
const SHADE: Choices<Shade> = Choices(&[
    ("auto", Shade::Auto),
    ("flat", Shade::Flat),
    ("hatch", Shade::Hatch),
    ("none", Shade::None),
]);
const SIDE: Choices<Side> = Choices(&[
    ("center", Side::Center),
    ("above", Side::Above),
    ("below", Side::Below),
    ("left", Side::Left),
    ("right", Side::Right),
    ("above_left", Side::AboveLeft),
    ("above_right", Side::AboveRight),
    ("below_left", Side::BelowLeft),
    ("below_right", Side::BelowRight),
]);
const ALIGN: Choices<Align> =
    Choices(&[("left", Align::Left), ("center", Align::Center), ("right", Align::Right)]);
const NORMAL: Direction = Direction { what: "a normal", takes_axis: false };
const COLUMNS: Count = Count { things: "columns", least: 1, most: PANELS as u32 };
const EYE_DISTANCE: Number = Number("the eye's distance", Positive);
/// From a frame in 17 minutes to one in a millisecond, beyond which it is a mistake.
const FRAME_RATES: Rule = Between(0.001, 1000.0);

declare_options! {
    /// The fill of a face or solid. The stroke, dot and label of anything else, and of a solid that
    /// has no fill. A colour alone means the same.
    Color "color": Color = COLOR, otherwise "the theme's";
    /// With `none`, a face still hides what is behind it.
    Fill "fill": Ink = INK, otherwise "`color`";
    /// For lines, dots, edges, outlines and crossings.
    Stroke "stroke": Ink = INK, otherwise "`color`, or the theme's for edges";
    /// Picks the colour from the colour map, and counts in the range of the `colorbar`. A `line` or a
    /// list of points takes a list too, and a `curve`, `surface` or `revolve` a formula.
    Value "value": f64 = VALUE;
    /// The colours of values. With no `value=`, a `surface`, `revolve` or `contour` is coloured by height,
    /// and a `field` by length.
    Colormap "colormap": Colormap = ColormapName, otherwise "`viridis`, for values";
    /// Rules flat faces with thin lines, at this angle from level.
    FaceHatch "hatch": Hatch = HatchAngle, otherwise "`none`";
    /// A face's edges stay opaque. Each face is one layer, so a glass box is two deep.
    Opacity "opacity": f64 = Number("opacity", Fraction), default Style::OPACITY;
    /// Of lines and edges.
    Width "width": f64 = Number("a width", Pixels),
        otherwise format!("{} for lines, {} for edges", Style::LINE_WIDTH, Style::EDGE_WIDTH);
    /// A dot's diameter. The other markers have the weight of a dot of this size.
    Size "size": f64 = Number("a dot's size", Pixels), default Style::DOT_SIZE;
    /// The symbol at a point, or at each point of a line.
    Marker "marker": Option<Marker> = MARKER, otherwise "`dot` on a point, `none` on a line";
    /// Lengths are on and off in turn, and are kept exactly. The named patterns stretch a
    /// little, so that a line starts and ends on a dash.
    Dash "dash": Dash = DASH, otherwise "`solid`";
    /// Breaks any line that passes behind the shape's lines, leaving this much clear on each side.
    Gap "gap": f64 = Number("a gap", Pixels), default 0.0;
    /// An arrowhead's length.
    HeadSize "headsize": f64 = Number("a head's size", PositivePixels), otherwise "to suit the width";
    /// How the shape's lines and dots look behind something. Under `dashed` and `dotted`, a dot is a
    /// ring.
    Hidden "hidden": Hidden = HIDDEN, default Hidden::default();
    /// `auto` is lit, and smooth on curved shapes; `flat` lights each facet; `none` is the plain fill;
    /// `hatch` is engraved with strokes, over a fill only if the shape names one.
    Shade "shade": Shade = SHADE, default Shade::default();
    /// Between the strokes of `shade=hatch`, whose widths are in proportion to it.
    Spacing "spacing": f64 = Number("a spacing", PositivePixels), default Style::SPACING;
    /// Where two shapes pass through each other, a line is drawn in the later one's stroke, unless
    /// either has `crossings=false` or `stroke=none`.
    Crossings "crossings": bool = Boolean::Stated, default Style::CROSSINGS;
    /// With `false`, it neither casts a shadow nor takes one, in a scene that has `shadow`.
    Shadow "shadow": bool = Boolean::Stated, default true;
    /// The size of text.
    FontSize "fontsize": f64 = Number("a font size", PositivePixels), default Style::FONT_SIZE;
    /// How the lines of a label line up.
    Align "align": Align = ALIGN, default Align::default();
    /// An entry in the legend, with a swatch of the shape. Equal texts share one, and `""` is none.
    Legend "legend": () = TEXT;

    /// The side of its point that the label is on.
    At "at": Side = SIDE, otherwise "the clearest";
    /// Moves the label to the right and down.
    Offset "offset": Vec2 = PIXEL_PAIR;
    /// Turns the label anticlockwise.
    Rotate "rotate": f64 = ANGLE;
    /// Runs the label along its line, and never upside down.
    Sloped "sloped": bool = Boolean::Flag, default false;
    /// How far along its line the label is, as a share of the length.
    Along "along": f64 = Number("`along`", Fraction), otherwise "the middle, or past an arrow's tip";
    /// Makes it a callout, with a thin arrow to this point.
    To "to": Vec3 = POINT;
    /// Which font of a collection, counting from 0.
    FontIndex "index": u32 = FONT_INDEX, otherwise "0";
    /// 400 is regular and 700 bold. It sets a variable font, or chooses from a collection.
    Weight "weight": f64 = Number("a weight", Between(1.0, 1000.0)), otherwise "400";

    /// Joins the last point to the first.
    Closed "closed": bool = Boolean::Flag, default false;
    /// Runs a smooth curve through the points.
    Smooth "smooth": bool = Boolean::Flag, default false;
    /// Makes each side an arc that sets off at this angle to its left, as seen.
    Bend "bend": f64 = BEND;
    /// How many ticks cross the middle of each side, to show equal lengths.
    Marks "marks": u32 = MARKS, default 0;
    /// How many arcs it has, to show equal angles.
    Arcs "marks": u32 = MARKS, otherwise "one, or a square";
    /// Where it has arrowheads. A number spaces that many evenly along it, and `mid` is 1.
    Heads "heads": Heads = HEADS, default Heads::NONE;
    /// As on a line.
    ArrowHeads "heads": Heads = HEADS, default Heads::at_ends(false, true);
    /// As on a line. They run anticlockwise about the normal.
    CircleHeads "heads": Heads = HEADS_ALONG, default Heads::NONE;
    /// The direction that the plane faces.
    Normal "normal": Vec3 = NORMAL, default Vec3::Z;
    /// Makes it turn anticlockwise about that direction.
    ArcNormal "normal": Vec3 = NORMAL, otherwise "the short way";
    /// The size of the mark, in scene units.
    Radius "radius": f64 = Number("a radius", Positive), otherwise "to suit the picture";
    /// From the points to the line.
    DimensionOffset "offset": Vec3 = VECTOR, otherwise "to suit the picture";

    /// How many its coil has.
    Turns "turns": u32 = TURNS, default 8;
    /// Of its coil.
    CoilRadius "radius": f64 = Number("a radius", Positive), otherwise "0.07 of its length";
    /// The direction in the plane that x takes.
    Right "right": Vec3 = Direction { what: "`right`", takes_axis: false }, otherwise "level";

    /// The size of its em, in scene units.
    TextSize "size": f64 = Number("a text's size", Positive), default 1.0;
    /// The length of its side.
    PlaneSize "size": f64 = Number("a plane's size", Positive), default 2.0;
    /// A radius at the apex, which makes it a frustum.
    Top "top": f64 = Number("a radius", NotNegative), default 0.0;
    /// The least angle between faces that is drawn as an edge.
    Crease "crease": f64 = CREASE_ANGLE, otherwise format!("{DEFAULT_CREASE_DEGREES}°");
    /// `all` draws every side of the file's polygons.
    AllEdges "edges": bool = Choices(&[("auto", false), ("all", true)]), default false;
    /// The file's vertical axis.
    MeshUp "up": Axis = AXIS, otherwise "`y` for glTF, and otherwise `z`";

    /// What the cut solids are closed with.
    Cap "cap": Ink = INK, otherwise "each solid's fill";
    /// Rules the caps.
    Hatch "hatch": bool = Boolean::Flag, default false;

    /// A radius, which makes it a solid.
    Tube "tube": f64 = Number("a tube's radius", Positive);
    /// Trims it to where inequalities in its variables hold.
    Where "where": () = CONDITION;
    /// How many along each side. For an equation or a region, only in the first search for it.
    Samples "samples": u32 = SAMPLES, otherwise "as the picture needs";
    /// How many arrows along each range, its ends included.
    Arrows "samples": u32 = SAMPLES, otherwise "15 along the longest, or 5 in space";
    /// Where its lines start.
    From "from": Vec<Vec3> = STARTS;
    /// The times that it is followed for. It is at `from=` at the first.
    Time "t": Interval = TIMES, otherwise "both ways, as far as it goes";
    /// How far it turns. Two flat faces close it.
    Sweep "angle": f64 = SWEEP, otherwise "360°";
    /// How many grid lines each way.
    Lines "lines": u32 = Count { things: "lines", least: 0, most: PLOT_LINES };
    /// The heights of its level lines, or about how many there are.
    Contours "contours": Levels = LevelList("contours");
    /// The values that get a line, or about how many do.
    ContourLevels "levels": Levels = LevelList("levels"), default Levels::About(9);
    /// `auto` writes the values along the lines.
    ContourLabels "labels": bool = Choices(&[("auto", true), ("none", false)]), default false;
    /// Lifts each line to its own height, and each band to that of its middle.
    Raised "raised": bool = Boolean::Flag, default false;
    /// Makes it a plot frame with ticks, and grids on its far walls. Its ranges clip the data.
    Box "box": bool = Boolean::Flag, default false;
    /// Its extent along x.
    X "x": Interval = INTERVAL;
    /// Its extent along y.
    Y "y": Interval = INTERVAL;
    /// Its extent along z.
    Z "z": Interval = INTERVAL;
    /// The names of the axes.
    Labels "labels": Vec<Value> = AXIS_LABELS, otherwise "x, y and z";
    /// Where the ticks are.
    Ticks "ticks": Ticks = TICKS, otherwise "`auto` on a box, otherwise `none`";
    /// As on `axes`. A range such as `1..3` is a list.
    AxisTicks "ticks": Ticks = TICKS, otherwise "those of `axes`";
    /// One for each tick. Without `ticks=`, they stand at 0, 1, 2 …
    TickLabels "labels": Vec<Value> = TICK_LABELS, otherwise "the ticks' values";
    /// Rules a line across the plot from each tick.
    Grid "grid": bool = Boolean::Stated, otherwise "`true` on a box, otherwise `false`";
    /// Spaces the powers of ten evenly.
    Log "log": bool = Boolean::Flag, default false;
    /// Runs it the other way, whatever its range.
    Reversed "reversed": bool = Boolean::Flag, default false;
    /// The distance between its lines.
    Step "step": f64 = Number("a step", Positive), otherwise "a round number";
    /// The values at its two ends.
    Range "range": Interval = INTERVAL, otherwise "those of the data";
    /// The side of the picture that it stands at.
    ColorbarAt "at": Side = Choices(&[("right", Side::Right), ("below", Side::Below)]),
        otherwise "`right`, unless the picture is narrow";
    /// The side or corner of the picture that it stands at.
    LegendAt "at": Side = SIDE, otherwise "where it covers least";
    /// Stands it beside the picture, rather than over it.
    Outside "outside": bool = Boolean::Flag, default false;

    /// Makes it a perspective from that far off the scene's centre.
    Distance "distance": f64 = EYE_DISTANCE;
    /// How far along +z the eye is.
    EyeZ "Z": f64 = EYE_DISTANCE, otherwise "to suit the scene's size";
    /// The direction that is upright in the picture.
    CameraUp "up": Vec3 = Direction { what: "`up`", takes_axis: true }, otherwise "`z`";
    /// Fixes the frame, and is the angle that the canvas's height spans. The canvas is then 600 × 400
    /// by default.
    Fov "fov": f64 = FIELD_OF_VIEW;

    /// The clear space round the drawing.
    Margin "margin": f64 = Number("a margin", Length),
        otherwise format!("{}, or a tenth of a canvas under {}", Canvas::MARGIN, 10.0 * Canvas::MARGIN);
    /// S pixels to a unit. With a size, x = X + S h and y = Y − S v, where (X, Y) is the `origin`.
    /// Without one, the canvas hugs the drawing.
    Scale "scale": f64 = Number("a scale", PositiveLength), otherwise "to fit";
    /// Where h = v = 0 lands, with `scale=` and a size.
    Origin "origin": Vec2 = PIXEL_PAIR, otherwise "the centre, ((W − 1)/2, (H − 1)/2)";
    /// `stretch` fills the width and the height separately.
    Stretch "fit": bool = Choices(&[("uniform", false), ("stretch", true)]), default false;
    /// What lies behind the drawing.
    Background "background": Ink = INK, otherwise "the theme's";

    /// How many columns it takes.
    Span "span": u32 = COLUMNS, default 1;
    /// How many a row holds.
    Columns "columns": u32 = COLUMNS, otherwise "up to 3";
    /// The clear space between panels.
    PanelGap "gap": f64 = Number("a gap", Pixels), otherwise "to suit the text";
    /// `shared` gives all panels one scale and the same axis ranges, and lines up their views.
    SharedScale "scale": bool = Choices(&[("own", false), ("shared", true)]), default false;

    /// How many times the scene is drawn.
    Frames "frames": u32 = Count { things: "frames", least: 1, most: FRAMES as u32 }, default 60;
    /// Frames a second.
    Fps "fps": f64 = Number("`fps`", FRAME_RATES), default 30.0;
}
