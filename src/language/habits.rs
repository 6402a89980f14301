//! What users of matplotlib, TikZ, gnuplot and their like would type, and what to write here.
//!
//! Each row is some words, and advice or an example to follow "write". A test compiles every example.

use std::ops::Range;

use crate::base::color::Colormap;

type Rows = &'static [(&'static str, &'static str)];

#[rustfmt::skip]
const STATEMENTS: Rows = &[
    ("plot plot3 plot3d addplot", "`curve (x, sin(x)) x=0..tau` for a formula, or `line (xs, ys)` or `line csv(\"a.csv\")` for data"),
    ("splot surf plot_surface addplot3", "`surface x*y x=-1..1 y=-1..1` for a formula, or `surface Z x=xs y=ys` for data"),
    ("plot_wireframe wireframe", "`surface Z x=xs y=ys wire`"),
    ("plot_trisurf trisurf", "`surface (xs, ys, zs)`"),
    ("scatter scatter3 scatter3d points", "`point (xs, ys)` or `point csv(\"a.csv\")`"),
    ("contourf tricontourf contourplot", "`contour Z x=xs y=ys colormap=viridis`"),
    ("contours tricontour cntrparam", "`contour Z x=xs y=ys levels=9`"),
    ("clabel", "`contour Z x=xs y=ys labels=auto`"),
    ("imshow matshow pcolor pcolormesh heatmap pm3d", "`surface Z colormap=viridis` under `view flat`"),
    ("bar barh hist histogram", "`polygon (i, 0) (i + 1, 0) (i + 1, ys[i]) (i, ys[i])` in a loop"),
    ("bar3d voxels", "`box (i, 0, 0) (i + 1, 1, zs[i])` in a loop"),
    ("errorbar stem vlines", "`line (xs[i], ys[i] - 1) (xs[i], ys[i] + 1)` in a loop"),
    ("axhline axvline hlines", "`line (0, 2) (5, 2) dashed`"),
    ("quiver quiver3 vectorfield", "`field (-y, x) x=-1..1 y=-1..1` for a formula, or `arrow P Q` in a loop for data"),
    ("streamplot streamline streamlines", "`flow (-y, x) from=P x=-2..2 y=-2..2`"),
    ("odeint solve_ivp ode45 ode", "`flow (-y, x) from=P t=0..10`"),
    ("spline bezier", "`line P Q (2, 0) smooth`"),
    ("coil zigzag", "`spring P Q`"),
    ("underbrace overbrace", "`brace P Q \"text\"`"),
    ("fill_between fillbetween", "`region y >= x^2 and y <= 1 x=-1..1 y=0..1`"),
    ("fimplicit plot_implicit implicitplot", "`curve x^2 + y^2 == 1 x=-2..2 y=-2..2`"),
    ("fimplicit3 isosurface marching_cubes", "`surface x*y == z x=-1..1 y=-1..1 z=-1..1`"),
    ("fill filldraw", "`polygon (0, 0) (1, 0) (1, 1) skyblue`"),
    ("draw path", "`line P Q` or `arrow P Q`"),
    ("ellipse", "`curve (2*cos(t), sin(t)) t=0..tau`, or `scale (2, 1, 1) { circle P 1 }`"),
    ("node text2d", "`label P \"text\"`"),
    ("annotate", "`label P \"text\" to=Q`"),
    ("coordinate", "`let A = (1, 2, 3)`"),
    ("foreach", "`for i in 1..5 { point (i, 0) }`"),
    ("scope", "`translate (1, 0, 0) { point P }` or `group dashed { line P Q }`"),
    ("xlabel", "`axis x \"Time (s)\"`"),
    ("ylabel", "`axis y \"Time (s)\"`"),
    ("zlabel", "`axis z \"Time (s)\"`"),
    ("xlim xrange xmin xmax", "`axis x 0..10`"),
    ("ylim yrange ymin ymax", "`axis y 0..10`"),
    ("zlim zrange zmin zmax", "`axis z 0..10`"),
    ("xticks xtics xtick xticklabels", "`axis x ticks=[1, 2] labels=[\"a\", \"b\"]`"),
    ("yticks ytics ytick yticklabels", "`axis y ticks=[1, 2] labels=[\"a\", \"b\"]`"),
    ("zticks ztics ztick zticklabels", "`axis z ticks=[1, 2] labels=[\"a\", \"b\"]`"),
    ("xscale semilogx xmode", "`axis x log`"),
    ("yscale semilogy ymode logscale loglog", "`axis y log`"),
    ("zscale zmode", "`axis z log`"),
    ("invert_xaxis invert_yaxis invert_zaxis", "`axis y reversed`"),
    ("xdata timefmt xaxis_date", "`date(\"2024-03-01\")`, or ISO dates in a table: an axis that is given dates shows them"),
    ("axis", "`axes box`, and `axis x \"Time (s)\" 0..10` for each axis"),
    ("grid", "`axes box`, which has grid lines, or `axes box grid=false`"),
    ("aspect box_aspect", "`aspect equal` or `aspect (2, 1, 1)`"),
    ("title suptitle", "`heading \"text\"`"),
    ("key legend addlegendentry", "`line P Q legend=\"train\"`, and to place it `legend at=above_left`"),
    ("colorbar colorbox cblabel cbrange clim vmin vmax", "`colorbar \"Depth\" range=0..1`"),
    ("palette cmap colormap", "`set colormap=viridis`"),
    ("subplot add_subplot subfigure nextgroupplot", "`panel \"(a)\" { axes box }` for each picture"),
    ("subplots multiplot groupplot gridspec", "`layout columns=2`, and `panel { axes box }` for each picture"),
    ("figure figsize", "`canvas 85mm`, or with a height `canvas 85mm 60mm`"),
    ("view view_init tdplotsetmaincoords", "`view orbit -60 30`, or for two axes `view flat`"),
    ("newcommand renewcommand", "`macro \"\\vb\" \"\\mathbf{#1}\"`"),
    ("show savefig terminal term output tight_layout tikzpicture", "leave it out: the figure is laid out for you, and the command's -o names its file"),
];

#[rustfmt::skip]
const OPTIONS: Rows = &[
    ("linestyle ls dashtype dt linetype lt", "`line P Q dashed`, or `line P Q dash=[4, 2]`"),
    ("lc linecolor facecolor facecolors fc", "`line P Q crimson`"),
    ("edgecolor edgecolors ec", "`box P Q stroke=crimson`"),
    ("s ps pointsize", "`point P size=7`"),
    ("mark pt pointtype", "`point P marker=square`"),
    ("connectionstyle rad", "`arrow P Q bend=30`"),
    ("start_points y0", "`flow (-y, x) from=P t=0..10`"),
    ("domain", "`curve (x, x^2) x=0..1`"),
    ("rstride cstride rcount ccount", "`surface Z lines=10`"),
    ("zorder", "leave it out: what is nearer hides the rest, and under `view flat` what is later does"),
];

#[rustfmt::skip]
const FUNCTIONS: Rows = &[
    ("linspace", "`0..1 step 0.1`"),
    ("arange range", "`1..5`, or `0..1 step 0.1`"),
    ("meshgrid", "`[[x*y for x in xs] for y in ys]`"),
    ("zip column_stack", "`(xs, ys)`, which makes points of lists"),
    ("mean average", "`sum(xs)/len(xs)`"),
    ("array", "`[1, 2, 3]`"),
    ("read_csv read_table loadtxt genfromtxt table", "`csv(\"a.csv\")`"),
    ("isnan isna isnull", "`missing(xs[0])`"),
    ("datetime datetime64 to_datetime strptime timestamp", "`date(\"2024-03-01 14:30\")`"),
    ("timedelta", "`date(\"2024-03-01\") + 7`, since dates count in days"),
    ("rand", "`random(i)`"),
];

#[rustfmt::skip]
const NAMES: Rows = &[
    ("equal", "`aspect equal`"),
    ("on off", "`axes box grid=false` or `axis y none`"),
    ("nan", "`[x for x in xs if x > 0]` to leave values out; only a table or a program gives missing ones"),
    ("jet rainbow", "`set colormap=turbo`"),
    ("cycle", "`line P Q (1, 0) closed`"),
];

fn advice(rows: Rows, word: &str) -> Option<String> {
    let has_word = |words: &str| words.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    let (_, text) = rows.iter().find(|row| has_word(row.0))?;
    Some(format!("{}{text}", if text.starts_with('`') { "write " } else { "" }))
}

pub fn for_statement(word: &str) -> Option<String> {
    advice(STATEMENTS, word.strip_prefix("set_").unwrap_or(word))
}

/// Many a statement of one tool is an option of another, as `xlabel=` is.
pub fn for_option(word: &str) -> Option<String> {
    let is_setting = word.len() > 1
        && ["x", "y", "z", "vm", "title", "figsize"].iter().any(|it| word.starts_with(it));
    advice(OPTIONS, word).or_else(|| advice(STATEMENTS, word).filter(|_| is_setting))
}

pub fn for_function(word: &str) -> Option<String> {
    advice(FUNCTIONS, word)
}

pub fn for_name(word: &str) -> Option<String> {
    if let Some(map) = word.strip_suffix("_r").filter(|it| Colormap::named(it).is_some()) {
        return Some(format!("write `reverse({map})`"));
    }
    advice(NAMES, word)
}

/// The command in a statement that does not parse, if it is plainly another tool's, and the advice.
pub fn for_line(input: &str) -> Option<(Range<usize>, String)> {
    let line = input.split(['\n', ';']).next()?;
    let word = |start: usize| {
        let mut words = line[start..].split(|c: char| !(c.is_ascii_alphanumeric() || c == '_'));
        words.next().unwrap_or("")
    };
    let start = match word(0) {
        "" => ["\\begin{", "\\end{", "\\"].into_iter().find(|it| line.starts_with(it))?.len(),
        first @ ("set" | "unset") if !line.contains('=') => {
            line.len() - line[first.len()..].trim_start().len()
        }
        "plot" | "splot" if line.contains(" using ") || line.contains(" with ") => 0,
        // A method, as in `ax.plot(` or `np.linspace(`.
        _ => {
            let mut dots = line.split('"').next()?.match_indices('.').map(|dot| dot.0 + 1);
            let is_call = |at: usize| line[at + word(at).len()..].starts_with('(');
            dots.find(|&at| is_call(at) && !line[..at - 1].ends_with('.'))?
        }
    };
    let name = word(start);
    Some((start..start + name.len(), for_statement(name).or_else(|| for_function(name))?))
}

#[cfg(test)]
pub fn examples() -> impl Iterator<Item = &'static str> {
    let rows = [STATEMENTS, OPTIONS, FUNCTIONS, NAMES].into_iter().flatten();
    rows.flat_map(|row| row.1.split('`').skip(1).step_by(2))
}
