//! Every statement but `let`, `for`, `if` and `def`.

use super::Action::{self, Draw, Open, Run, SetView};
use super::options::Key::*;
use super::options::{AXES, Key, STYLE_OPTIONS};
use super::{StatementSpec, Syntax, blocks, plots, setup, shapes};

const INK: &[Key] = &[Color, Stroke, Opacity, Hidden];
const LINE: &[Key] = &[Color, Stroke, Opacity, Hidden, Width, Dash];
const FACES: &[Key] = &[Fill, Shade, Crossings];
const LABEL: &[Key] = &[At, Offset, FontSize];
const SOLID: &[&[Key]] = &[LINE, FACES, LABEL];
const SAMPLING: &[Key] = &[Samples, Lines, Contours, Colormap];
const BOOLEAN: &[&[Key]] = &[LINE, FACES, &[FontSize]];

const fn statement(
    name: &'static str,
    usage: &'static str,
    help: &'static str,
    action: Action,
) -> StatementSpec {
    StatementSpec { name, usage, help, options: &[], words: &[], syntax: Syntax::Plain, action }
}

impl StatementSpec {
    const fn options(self, options: &'static [&'static [Key]]) -> Self {
        Self { options, ..self }
    }

    const fn words(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    const fn syntax(self, syntax: Syntax) -> Self {
        Self { syntax, ..self }
    }
}

#[rustfmt::skip]
pub static STATEMENTS: &[StatementSpec] = &[
    statement("line", "P Q …", "joins points", Draw(shapes::line))
        .options(&[&[Closed, Heads], LINE, LABEL]).syntax(Syntax::Points),
    statement("point", "P", "draws a dot", Draw(shapes::point))
        .options(&[&[Size], INK, LABEL]).syntax(Syntax::Point),
    statement("arrow", "P Q …", "draws an arrow through points", Draw(shapes::arrow))
        .options(&[&[Closed, Heads], LINE, LABEL]).syntax(Syntax::Points),
    statement("circle", "CENTER RADIUS", "draws a circle", Draw(shapes::circle))
        .options(&[&[Normal], LINE, FACES, LABEL]),
    statement("arc", "CENTER P Q", "draws an arc from P towards Q", Draw(shapes::arc))
        .options(&[&[Normal, Heads], LINE, LABEL]),
    statement("label", "P \"text\"", "sets text by a point", Draw(shapes::label))
        .options(&[&[Color, Opacity], LABEL]),
    statement("angle", "A O B", "marks the angle at O", Draw(shapes::angle))
        .options(&[&[Radius, Fill], LINE, LABEL]),
    statement("dimension", "P Q", "shows the distance from P to Q", Draw(shapes::dimension))
        .options(&[&[Shift, At, FontSize], LINE]),

    statement("polygon", "P Q R …", "draws a face", Draw(shapes::polygon))
        .options(SOLID).syntax(Syntax::Points),
    statement("plane", "CENTER normal=N size=2", "draws a square patch", Draw(shapes::plane))
        .options(&[&[Normal, Side], LINE, FACES, LABEL]),
    statement("box", "P Q", "draws the box with these opposite corners", Draw(shapes::cuboid))
        .options(SOLID),
    statement("prism", "POINTS V", "sweeps a face along V", Draw(shapes::prism))
        .options(SOLID).syntax(Syntax::Points),
    statement("pyramid", "POINTS APEX", "joins a face to a point", Draw(shapes::pyramid))
        .options(SOLID).syntax(Syntax::Points),
    statement("hull", "POINTS", "draws their convex hull", Draw(shapes::hull))
        .options(SOLID).syntax(Syntax::Points),
    statement("sphere", "CENTER RADIUS", "draws a sphere", Draw(shapes::sphere))
        .options(SOLID),
    statement("cylinder", "P Q RADIUS", "draws a cylinder from P to Q", Draw(shapes::cylinder))
        .options(SOLID),
    statement("cone", "BASE APEX RADIUS", "draws a cone", Draw(shapes::cone))
        .options(&[&[Top], LINE, FACES, LABEL]),
    statement("torus", "CENTER R r", "draws a ring of radius R, r thick", Draw(shapes::torus))
        .options(&[&[Normal], LINE, FACES, LABEL]),
    statement("mesh", "\"part.stl\"", "draws an OBJ, STL, PLY or OFF file", Run(shapes::mesh))
        .options(&[&[Crease, Edges, Up], LINE, FACES, LABEL]),

    statement("curve", "(cos(t), sin(t), t) t=0..tau", "traces a point", Draw(plots::curve))
        .options(&[&[Tube, Heads], LINE, FACES, LABEL]).syntax(Syntax::Sampled(1)),
    statement("surface", "x*y x=-1..1 y=-1..1", "plots a height or a point", Draw(plots::surface))
        .options(&[SAMPLING, LINE, FACES, LABEL]).syntax(Syntax::Sampled(2)),
    statement("revolve", "sqrt(z) z=0..4", "turns a radius about an axis", Draw(plots::revolve))
        .options(&[SAMPLING, LINE, FACES, LABEL]).syntax(Syntax::Sampled(1)),
    statement("axes", "x=-1..3 y=0..2 z=0..1", "draws the axes", Draw(plots::axes))
        .options(&[&[Box, X, Y, Z, Labels, Ticks, FontSize], LINE]),
    statement("grid", "x=-2..2 y=-2..2", "rules the plane of two axes", Draw(plots::grid))
        .options(&[&[X, Y, Z, Step], LINE, LABEL]),
    statement("aspect", "(1,1,0.7)", "stretches the data to a box", Run(plots::aspect))
        .words(&["equal"]),
    statement("colorbar", "\"label\" range=0..1", "adds the colour key", Run(plots::colorbar))
        .options(&[&[Range, FontSize]]),

    statement("translate", "V { … }", "moves its block", Open(blocks::transform))
        .syntax(Syntax::Transform),
    statement("rotate", "z 30 { … }", "turns its block about an axis", Open(blocks::transform))
        .syntax(Syntax::Transform).words(AXES),
    statement("scale", "2 { … }", "enlarges its block", Open(blocks::transform))
        .syntax(Syntax::Transform),
    statement("group", "\"name\" OPTIONS { … }", "styles its block", Open(blocks::group))
        .options(&[STYLE_OPTIONS]),
    statement("cut", "P normal=N { … }", "removes the side N points to", Open(blocks::cut))
        .options(&[&[Normal, Cap, Hatch], STYLE_OPTIONS]),
    statement("union", "{ … }", "joins solids", Open(blocks::union))
        .options(BOOLEAN),
    statement("difference", "{ … }", "takes solids from the first", Open(blocks::difference))
        .options(BOOLEAN),
    statement("intersection", "{ … }", "keeps what solids share", Open(blocks::intersection))
        .options(BOOLEAN),
    statement("set", "OPTIONS", "styles the rest of the block", Run(blocks::set))
        .options(&[STYLE_OPTIONS]),
    statement("style", "NAME OPTIONS", "names a style", Action::MakeStyle)
        .options(&[STYLE_OPTIONS]).syntax(Syntax::Style),
    statement("include", "\"parts.scene\"", "reads another file here", Action::None)
        .syntax(Syntax::Include),

    statement("view", "orbit 30 20", "chooses the view", Action::None)
        .syntax(Syntax::View),
    statement("canvas", "WIDTH HEIGHT", "sizes the picture in pixels", Run(setup::canvas))
        .options(&[&[Margin, Scale, Origin, Fit, Background]]).syntax(Syntax::Single),
    statement("bounds", "MIN MAX", "fits this box to the canvas", Run(setup::bounds)),
    statement("title", "\"…\"", "names the figure", Run(setup::title)),
    statement("describe", "\"…\"", "describes the figure", Run(setup::describe)),
    statement("font", "\"file.ttf\"", "adds a font", Run(setup::font)),
    statement("animate", "t=0..1 frames=60 fps=30", "makes a loop", Run(setup::animate))
        .options(&[&[Frames, Fps]]).syntax(Syntax::Animate),
];

/// The views whose `words` are axes take a run of `rot`s.
#[rustfmt::skip]
pub static VIEWS: &[StatementSpec] = &[
    statement("view orbit", "AZ EL", "looks from an azimuth and an elevation", SetView(setup::orbit))
        .options(&[&[Distance]]),
    statement("view oblique", "PHI THETA", "slants the y and x axes", SetView(setup::oblique)),
    statement("view perspective", "Z=500 rot x 20", "looks from +z", SetView(setup::perspective))
        .options(&[&[Eye]]).words(AXES),
    statement("view orthographic", "rot x 20", "looks along z", SetView(setup::orthographic))
        .words(AXES),
    statement("view camera", "EYE TARGET", "looks from a point", SetView(setup::camera))
        .options(&[&[Up, Fov]]),
    statement("view isometric", "", "looks along a cube's diagonal", SetView(setup::isometric))
        .options(&[&[Distance]]),
    statement("view front", "", "looks from +x", SetView(|a| setup::preset(a, 0.0, 0.0)))
        .options(&[&[Distance]]),
    statement("view side", "", "looks from +y", SetView(|a| setup::preset(a, 90.0, 0.0)))
        .options(&[&[Distance]]),
    statement("view top", "", "looks from +z", SetView(|a| setup::preset(a, -90.0, 90.0)))
        .options(&[&[Distance]]),
    statement("view cavalier", "", "draws x at 45°", SetView(|_| setup::receding(1.0))),
    statement("view cabinet", "", "draws x at 45°, halved", SetView(|_| setup::receding(0.5))),
];
