//! Every statement, in the sections of `grammar.md`, whose tables are made from these.

use super::Action::{self, Draw, DrawAll, DrawDots, DrawTurned, Open, Run, SetView};
use super::options::OptionId::{self, *};
use super::options::STYLE_OPTIONS;
use super::{
    StatementSpec, Syntax, axes, blocks, field, flow, font, macros, marks, panels, plots, regions,
    setup, shapes, views,
};
use crate::language::value::AXES;
use crate::scene::View;

const INK: &[OptionId] = &[Color, Stroke, Opacity, Hidden, Legend, Value, Colormap];
const LINE: &[OptionId] =
    &[Color, Stroke, Opacity, Hidden, Width, Dash, Gap, Legend, Value, Colormap];
const FACES: &[OptionId] = &[Fill, Shade, Spacing, Crossings, Shadow];
const LABEL: &[OptionId] = &[At, Offset, Rotate, FontSize, Align];
const ON_LINE: &[OptionId] = &[Along, Sloped];
const SOLID: &[&[OptionId]] = &[LINE, FACES, LABEL];
const SAMPLING: &[OptionId] = &[Samples, Lines, Contours];
const POLYHEDRON: &[&[OptionId]] = &[LINE, FACES, &[FaceHatch], LABEL];
const BOOLEAN: &[&[OptionId]] = &[LINE, FACES, &[FaceHatch], &[FontSize, Align]];

const fn statement(
    name: &'static str,
    usage: &'static str,
    summary: &'static str,
    action: Action,
) -> StatementSpec {
    let (details, syntax) = ("", Syntax::Plain);
    StatementSpec { name, usage, summary, details, options: &[], words: &[], syntax, action }
}

const fn control(name: &'static str, usage: &'static str, summary: &'static str) -> StatementSpec {
    statement(name, usage, summary, Action::None).syntax(Syntax::Control)
}

impl StatementSpec {
    const fn details(self, details: &'static str) -> Self {
        Self { details, ..self }
    }

    const fn options(self, options: &'static [&'static [OptionId]]) -> Self {
        Self { options, ..self }
    }

    const fn words(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    const fn syntax(self, syntax: Syntax) -> Self {
        Self { syntax, ..self }
    }
}

/// Every statement that a keyword can name. Those that generated scenes are made of come first,
/// since they are searched in order.
pub static SECTIONS: &[(&str, &[StatementSpec])] = &[
    ("points and lines", POINTS_AND_LINES),
    ("faces and solids", FACES_AND_SOLIDS),
    ("plots", PLOTS),
    ("cuts and booleans", CUTS_AND_BOOLEANS),
    ("structure", STRUCTURE),
    ("views", VIEW),
    ("light", LIGHT),
    ("canvas", CANVAS),
    ("panels", PANELS),
    ("animation", ANIMATION),
];

#[rustfmt::skip]
static POINTS_AND_LINES: &[StatementSpec] = &[
    statement("line", "P Q …", "joins points", Draw(shapes::line))
        .details("A `closed` one with a `fill=` or `hatch` of its own is a face.")
        .options(&[&[Closed, Smooth, Bend, Marks, Tube, Heads, HeadSize, Marker, Size, FaceHatch], LINE, FACES, LABEL, ON_LINE]).syntax(Syntax::Points),
    statement("point", "P", "draws a dot", DrawDots)
        .details("`point A = P` also defines `A` and labels the dot with that name; `\"\"` removes \
            the label. A list or a table draws a dot for each of its points.")
        .options(&[&[Marker, Size], INK, LABEL]).syntax(Syntax::Point),
    statement("arrow", "P Q …", "draws an arrow through points", Draw(shapes::arrow))
        .details("One aimed at the eye is a dot.")
        .options(&[&[Closed, Smooth, Bend, Marks, ArrowHeads, HeadSize], LINE, LABEL, ON_LINE]).syntax(Syntax::Points),
    statement("circle", "CENTER RADIUS", "draws a circle", Draw(shapes::circle))
        .details("`circle A B C` passes through three points, in that order. With a `fill=` of its \
            own it is a disc, which is a face.")
        .options(&[&[Normal, CircleHeads, HeadSize, FaceHatch], LINE, FACES, LABEL, ON_LINE]),
    statement("arc", "CENTER P Q", "draws an arc from P towards Q", Draw(shapes::arc))
        .details("It ends on the ray from the centre through Q.")
        .options(&[&[ArcNormal, Heads, HeadSize], LINE, LABEL, ON_LINE]),
    statement("label", "P \"text\"", "sets text by a point", Draw(shapes::label))
        .details("A number or a point may stand for the string.")
        .options(&[&[To, Color, Value, Colormap, Opacity], LABEL]),
    statement("angle", "A O B", "marks the angle at O", Draw(shapes::angle))
        .details("The mark is an arc, or a square if the angle is right. `fill=` makes it a sector.")
        .options(&[&[Radius, Arcs, Fill, FaceHatch], LINE, LABEL]),
    statement("dimension", "P Q", "shows the distance from P to Q", Draw(shapes::dimension))
        .details("The dimension line is labelled with its length unless given a string.")
        .options(&[&[DimensionOffset, HeadSize, At, Rotate, FontSize, Align], ON_LINE, LINE]),
    statement("brace", "P Q \"text\"", "draws a curly brace from P to Q", Draw(marks::brace))
        .details("It stands off as a `dimension` does, and its point leads to its label.")
        .options(&[&[DimensionOffset, At, Rotate, FontSize, Align, Sloped], LINE]),
    statement("spring", "P Q", "draws a coil with straight ends", Draw(marks::spring))
        .options(&[&[Turns, CoilRadius, Tube, Sloped], LINE, FACES, LABEL]),
];

#[rustfmt::skip]
static FACES_AND_SOLIDS: &[StatementSpec] = &[
    statement("polygon", "P Q R …", "draws a face", Draw(shapes::polygon))
        .details("It may be concave. A warped one is split into triangles.")
        .options(&[&[Smooth, FaceHatch], LINE, FACES, LABEL]).syntax(Syntax::Points),
    statement("plane", "CENTER normal=N size=2", "draws a square patch", Draw(shapes::plane))
        .details("One edge is level.")
        .options(&[&[Normal, PlaneSize, FaceHatch], LINE, FACES, LABEL]),
    statement("box", "P Q", "draws the box with these opposite corners", Draw(shapes::cuboid))
        .options(POLYHEDRON),
    statement("prism", "POINTS V", "sweeps a face along V", Draw(shapes::prism))
        .options(POLYHEDRON).syntax(Syntax::Points),
    statement("pyramid", "POINTS APEX", "joins a face to a point", Draw(shapes::pyramid))
        .options(POLYHEDRON).syntax(Syntax::Points),
    statement("hull", "POINTS", "draws their convex hull", Draw(shapes::hull))
        .options(POLYHEDRON).syntax(Syntax::Points),
    statement("sphere", "CENTER RADIUS", "draws a sphere", Draw(shapes::sphere))
        .options(SOLID),
    statement("cylinder", "P Q RADIUS", "draws a cylinder from P to Q", Draw(shapes::cylinder))
        .details("Its ends are centred on them.")
        .options(SOLID),
    statement("cone", "BASE APEX RADIUS", "draws a cone", Draw(shapes::cone))
        .options(&[&[Top], LINE, FACES, LABEL]),
    statement("torus", "CENTER R r", "draws a ring of radius R", Draw(shapes::torus))
        .details("Its tube has radius r.")
        .options(&[&[Normal], LINE, FACES, LABEL]),
    statement("mesh", "\"part.stl\"", "draws a glTF, GLB, 3MF, OBJ, STL, PLY or OFF file", DrawTurned(shapes::mesh))
        .details("Its outline, borders and creases are stroked. A file of points alone gives dots.")
        .options(&[&[Crease, AllEdges, MeshUp, Size, Marker], LINE, FACES, LABEL]),
    statement("text", "P \"Cache\" size=0.3", "sets lettering as flat faces", Draw(marks::text))
        .details("They lie parallel to the xy plane, centred on P, and may be maths.")
        .options(&[&[TextSize, Align, FaceHatch], LINE, FACES]),
];

#[rustfmt::skip]
static PLOTS: &[StatementSpec] = &[
    statement("curve", "(cos(t), sin(t), t) t=0..tau", "traces a point", Draw(plots::curve))
        .details("Its path is sampled as finely as the picture needs. A closed one with a `fill=` or \
            `hatch` of its own is a face. `curve x^2 + y^2 == 1 x=-2..2 y=-2..2` draws where an \
            [equation](docs/regions.md) holds.")
        .options(&[&[Tube, Heads, HeadSize, FaceHatch, Samples], LINE, FACES, LABEL, ON_LINE]).syntax(Syntax::Sampled(1)),
    statement("surface", "x*y x=-1..1 y=-1..1", "plots a height or a point", Draw(plots::surface))
        .details("A point makes a parametric surface, and an [equation](docs/regions.md) with three \
            ranges an implicit one. A range named `x` or `y` lies along that \
            axis; others lie in the order written. `surface csv(\"data.csv\")` takes a \
            [table](docs/data.md#surfaces) instead, and `surface Z x=… y=…` a \
            [list of rows](docs/data.md#grids-in-lists).")
        .options(&[SAMPLING, &[Where], LINE, FACES, LABEL]).syntax(Syntax::Sampled(2)),
    statement("region", "y >= x^2 and y <= 1 x=-1..1 y=0..1", "fills where inequalities hold", Draw(regions::region))
        .details("Two ranges make a face and three a solid. `region spherical(r, a, b) r=… a=… b=…` is \
            what a point sweeps out. See [Equations and regions](docs/regions.md).")
        .options(&[&[Samples, FaceHatch], LINE, FACES, LABEL]).syntax(Syntax::Sampled(3)),
    statement("contour", "x*y x=-1..1 y=-1..1", "draws level lines in z = 0", Draw(plots::contour))
        .details("It takes a formula, a table or a list, as `surface` does. `colormap=` fills the bands \
            between the lines, or with `fill=none` colours the lines.")
        .options(&[&[ContourLevels, ContourLabels, Raised, Samples, Fill], LINE, LABEL]).syntax(Syntax::Sampled(2)),
    statement("revolve", "sqrt(z) z=0..4", "turns a radius about an axis", Draw(plots::revolve))
        .details("The range names the axis, and the result is a solid.")
        .options(&[&[Sweep], SAMPLING, LINE, FACES, LABEL]).syntax(Syntax::Sampled(1)),
    statement("field", "(-y, x) x=-1..1 y=-1..1", "draws a vector's arrows on a grid", DrawAll(field::field))
        .details("It takes two or three of `x`, `y` and `z`. The arrows are scaled so as not to meet.")
        .options(&[&[X, Y, Z, Arrows, HeadSize], LINE, LABEL]).syntax(Syntax::Vector),
    statement("flow", "(-y, x, 0.1) from=P t=0..10", "solves dP/dt = a vector", DrawAll(flow::flow))
        .details("The vector is of `x`, `y`, `z` and `t`. With ranges for two or three axes in place of \
            `t=`, each line runs both ways until it leaves them, closes or meets a singular point.")
        .options(&[&[From, Time, X, Y, Z, Tube, Heads, HeadSize, FaceHatch], LINE, FACES, LABEL, ON_LINE]).syntax(Syntax::Vector),
    statement("axes", "x=-1..3 y=0..2 z=0..1", "draws the axes", Draw(axes::axes))
        .details("They are labelled arrows, sized from the content, from the ranges, or as \
            in `axes 2`. `axes box` is a frame instead.")
        .options(&[&[Box, X, Y, Z, Labels, Ticks, Grid, HeadSize, FontSize], LINE]),
    statement("axis", "x \"Time (s)\" 0..10", "sets one axis of `axes` or `axes box`", Run(axes::axis))
        .details("The title and the range are optional, and a falling range reverses it. \
            `axis y none` leaves it out. A later `axis` changes only what it states.")
        .options(&[&[Log, Reversed, AxisTicks, TickLabels, Grid]]).words(&["x", "y", "z", "none"]),
    statement("grid", "x=-2..2 y=-2..2", "rules the plane of two axes", Draw(plots::grid))
        .details("It takes two of `x`, `y` and `z`, and passes through the origin.")
        .options(&[&[X, Y, Z, Step], LINE, LABEL]),
    statement("aspect", "(1,1,0.7)", "stretches the data to a box", Run(plots::aspect))
        .details("The box has these proportions, of which a flat one needs two. `aspect equal` keeps true ones.")
        .words(&["equal"]),
    statement("colorbar", "\"label\" range=0..1", "adds the colour key", Run(panels::colorbar))
        .details("It shows the scene's colour map. The label is optional.")
        .options(&[&[Range, ColorbarAt, FontSize]]),
    statement("legend", "\"Title\" at=above_right", "titles or places the legend", Run(panels::legend))
        .details("Shapes with `legend=` make one without it. The title is optional.")
        .options(&[&[LegendAt, Outside, FontSize]]),
];

#[rustfmt::skip]
static CUTS_AND_BOOLEANS: &[StatementSpec] = &[
    statement("cut", "P normal=N { … }", "removes the side N points to", Open(blocks::cut))
        .details("It cuts its block with the plane through P that is square to N, and caps the \
            solids.")
        .options(&[&[Normal, Cap, Hatch], STYLE_OPTIONS]),
    statement("union", "{ … }", "joins solids, or faces in one plane", Open(blocks::union))
        .options(BOOLEAN),
    statement("difference", "{ … }", "takes the rest from the first", Open(blocks::difference))
        .options(BOOLEAN),
    statement("intersection", "{ … }", "keeps what they all share", Open(blocks::intersection))
        .options(BOOLEAN),
];

#[rustfmt::skip]
static STRUCTURE: &[StatementSpec] = &[
    control("let", "a = 2", "names a value, from here to the end of the block")
        .details("A later `let a` hides it. `let f(x, y) = x*y` names a function, which may call \
            itself. `let f(x, k=2)` gives a parameter a [default](#defaults)."),
    control("for", "i in 1..5 { … }", "repeats a block for each item of a range, list or table"),
    control("if", "c { … } else if d { … } else { … }", "chooses a block"),
    control("def", "peg(P, h=1) { … }", "makes a statement")
        .details("It is used as `peg O`, `peg O 2` or `peg O h=2`. Colours, styles and style options after its \
            arguments style its body."),
    statement("include", "\"parts.scene\"", "reads another file here", Action::None)
        .details("It is as if its text stood here. The name is written out, not computed.")
        .syntax(Syntax::Include),
    statement("translate", "V { … }", "moves its block", Open(blocks::transform))
        .syntax(Syntax::Transform),
    statement("rotate", "z 30 { … }", "turns its block about an axis", Open(blocks::transform))
        .details("That is `x`, `y`, `z` or a vector through the origin, by the right-hand rule.")
        .syntax(Syntax::Transform).words(AXES),
    statement("scale", "2 { … }", "enlarges its block", Open(blocks::transform))
        .details("A vector gives three factors. A negative one mirrors.")
        .syntax(Syntax::Transform),
    statement("onto", "P normal=N { … }", "lays its block's xy plane there", Open(blocks::transform))
        .details("The origin goes to P, and z along N.")
        .options(&[&[Normal, Right]]).syntax(Syntax::Transform),
    statement("anchor", "tip = P", "names a point as the transforms in force place it", Action::None)
        .details("The name outlives its block, and reads in the coordinates in force where it is \
            read. A later `anchor` of that name replaces it.")
        .syntax(Syntax::Anchor),
    statement("group", "\"name\" OPTIONS { … }", "styles its block", Open(blocks::group))
        .details("With a name, the block is an SVG `<g>` of that class.")
        .options(&[STYLE_OPTIONS]),
    statement("set", "OPTIONS", "styles the rest of the block", Run(blocks::set))
        .options(&[STYLE_OPTIONS]),
    statement("style", "NAME OPTIONS", "names a style", Action::MakeStyle)
        .options(&[STYLE_OPTIONS]).syntax(Syntax::Style),
    statement("title", "\"…\"", "names the figure", Run(setup::title))
        .details("This is its accessible name."),
    statement("describe", "\"…\"", "describes the figure", Run(setup::describe))
        .details("This is its accessible description."),
    statement("font", "sans", "chooses the font", Run(font::font))
        .details("`serif`, the default, and `sans` are built in, with maths. `font \"file.ttf\"` puts \
            a TrueType or OpenType font ahead of them.")
        .options(&[&[FontIndex, Weight]]).words(&["serif", "sans"]),
    statement("macro", r#""\vb" "\mathbf{#1}""#, "defines a TeX command", Run(macros::define_macro))
        .details("It holds for all maths below it. `#1` to `#9` are its arguments."),
];

#[rustfmt::skip]
static VIEW: &[StatementSpec] = &[
    statement("view", "orbit 30 20", "chooses the view", Action::None)
        .details("Its kinds follow. All but `perspective` and `orthographic` have z up.")
        .syntax(Syntax::View),
];

/// The kinds of `view`. Those whose `words` are axes take a run of `rot`s.
#[rustfmt::skip]
pub static VIEWS: &[StatementSpec] = &[
    statement("view orbit", "AZ EL", "looks from an azimuth and an elevation", SetView(views::orbit))
        .details("It is parallel, from the direction (cos EL cos AZ, cos EL sin AZ, sin EL), with h \
            along (−sin AZ, cos AZ, 0).")
        .options(&[&[Distance]]),
    statement("view oblique", "PHI THETA", "slants the y and x axes", SetView(views::oblique))
        .details("The y axis runs PHI below the horizontal, and the x axis THETA below it."),
    statement("view perspective", "Z=500 rot x 20", "looks from +z", SetView(views::perspective))
        .details("y is up, and there may be any number of `rot`s.")
        .options(&[&[EyeZ]]).words(AXES),
    statement("view orthographic", "rot x 20", "looks along z", SetView(views::orthographic))
        .details("It is `perspective`, but parallel.")
        .words(AXES),
    statement("view camera", "EYE TARGET", "looks from a point", SetView(views::camera))
        .details("It is a perspective.")
        .options(&[&[CameraUp, Fov]]),
    statement("view isometric", "", "looks along a cube's diagonal", SetView(views::isometric))
        .details("It is `orbit 45 35.264…`.")
        .options(&[&[Distance]]),
    statement("view front", "", "looks from +x", SetView(|a| views::preset(a, 0.0, 0.0)))
        .details("It is `orbit 0 0`.")
        .options(&[&[Distance]]),
    statement("view side", "", "looks from +y", SetView(|a| views::preset(a, 90.0, 0.0)))
        .details("It is `orbit 90 0`.")
        .options(&[&[Distance]]),
    statement("view top", "", "looks from +z", SetView(|a| views::preset(a, -90.0, 90.0)))
        .details("It is `orbit -90 90`.")
        .options(&[&[Distance]]),
    statement("view flat", "", "draws in the plane", SetView(|_| Ok(View::Flat)))
        .details("x is to the right, y is up, and z is ignored. Nothing is lit, and shapes paint in \
            the order written."),
    statement("view cavalier", "", "draws x at 45°", SetView(|_| views::receding(1.0)))
        .details("h = y − kx and v = z − kx, with k = cos 45°."),
    statement("view cabinet", "", "draws x at 45°, halved", SetView(|_| views::receding(0.5)))
        .details("It is `cavalier` with half that k."),
];

#[rustfmt::skip]
static LIGHT: &[StatementSpec] = &[
    statement("light", "(-1, 1, 2)", "gives the direction toward the light", Run(setup::light))
        .details("Without it, the light stays at the viewer's upper left."),
    statement("shadow", "ground", "makes opaque shapes cast shadows", Run(setup::shadow))
        .details("`ground` is optional, and adds their shadow on an unseen floor beneath them.")
        .words(&["ground"]),
];

#[rustfmt::skip]
static CANVAS: &[StatementSpec] = &[
    statement("canvas", "WIDTH HEIGHT", "sizes the picture", Run(setup::canvas))
        .details("Each side is a [length](#lengths). The drawing, with its labels, is as large as fits, and centred. With a width \
            alone it fills that, and the height hugs it, up to ten times the width. The options \
            may also stand alone.")
        .options(&[&[Margin, Scale, Origin, Stretch, Background]]).syntax(Syntax::TopLevel),
    statement("bounds", "MIN MAX", "fits this box to the canvas", Run(setup::bounds))
        .details("Its projection is fitted instead of the content's."),
];

#[rustfmt::skip]
static PANELS: &[StatementSpec] = &[
    statement("panel", "\"(a) Front\" { … }", "makes a picture of its own", Open(panels::panel))
        .details("The string is its caption, and is optional.")
        .options(&[&[Span, FontSize, Align]]).syntax(Syntax::Panel),
    statement("layout", "columns=2", "arranges the panels", Run(panels::layout))
        .details("They fill its rows in order.")
        .options(&[&[Columns, PanelGap, SharedScale]]).syntax(Syntax::TopLevel),
    statement("heading", "\"text\"", "sets a title over the figure", Run(panels::heading))
        .details("In a panel, it stands over that panel.")
        .options(&[&[Color, FontSize, Align]]),
];

#[rustfmt::skip]
static ANIMATION: &[StatementSpec] = &[
    statement("animate", "t=0..1 frames=60 fps=30", "makes a loop", Run(setup::animate))
        .details("The whole scene, its `view` included, is evaluated once for each frame.")
        .options(&[&[Frames, Fps]]).syntax(Syntax::Animate),
];
