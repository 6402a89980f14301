//! Turns any bytes into a scene that is well formed but awkward.
//!
//! In a template, `@` and a letter stand for a choice. Most coordinates come from a few round
//! numbers, so that shapes share corners, edges and planes.

use std::fmt;

use libfuzzer_sys::arbitrary::{self, Arbitrary, Unstructured};

use crate::dice::Dice;

const MOST_STATEMENTS: usize = 8;
const MOST_DEPTH: usize = 3;

const ROUND: &str = "0|1|-1|2|0.5|0|1|-0.5|1.5|-2|0.3|t";
const AWKWARD: &str = "1e-9|1.000000001|0.9999999999999999|1e-6|1e-3|1e-15|1e-30|1e-160|1e-300|\
    5e-324|100|1e4|1e6|-1e9|1e15|1e30|-1e49|1e100|1e160|1e300|-1.7e308|sqrt(2)";
const SIZES: &str = "1|0.5|2|0.25|1.5|sqrt(2)|sqrt(0.5)|0.1";
const ANGLES: &str = "30|20|0|45|90|-90|180|60|135|89.9999999|1e-9|35.264389682754654|1e18|t*90";
const PIXELS: &str = "1|2|0.5|5|12|40|0|1e-9|1e-3|300|1e4|1e9|1e300";
const DIRECTIONS: &str = "(0,0,1)|(1,0,0)|(0,1,0)|(0,0,-1)|(1,1,0)|(1,1,1)|(1e-9,0,1)|@p";
const RANGES: &str = "-1..1|0..1|0..tau|-2..2|0..pi|@n..@n|0..@r";
const COUNTS: &str = "2|3|4|5|8|1|0|12";
const HEIGHTS: &str = "x*y|0|@n|x|x^2+y^2|1/x|sqrt(1-x^2-y^2)|floor(2*x)|abs(x)-abs(y)|ln(x*y)|\
    tan(3*x)|@n*x+@n*y|atan2(y,x)/1rad|(cos(x)*sin(y),sin(x)*sin(y),cos(y))|(x,x,y)|(x,0,0)|\
    (x*y,x,y^2)|(cos(x),sin(x),y*@n)|@p";
const PATHS: &str = "(cos(s),sin(s),s*@n)|(s,0,0)|(s,1/s,0)|(s,sqrt(s),abs(s))|(s^2,s^3,0)|@p|\
    (s,floor(s),@n)|(s^2,0,0)|@p*s|(s,tan(s),0)";
const VECTORS: &str = "(-y,x)|(x,-y,@n)|@p|(1,y^2)|(x,y,z)/hypot(x,y,z)^3|(1,-sign(y))|(y,-sin(x),t)|\
    (sqrt(x),1/y)|(@n*y,@n*z,@n*x)|(random(x),random(y))";
const LEVELS: &str = "x^2+y^2+z^2-@r|x^2+y^2-z^2|z-@n|x+y+z-@n|abs(x)+abs(y)-@r|x*y*z|1/x-z|\
    z-sqrt(1-x^2-y^2)|max(x,y,z)-@n|floor(2*x)-y|hypot(x,y)-@r|@n|\
    abs(hypot(x,y,z)-@r)-@r/100|(z-x*y)^2-@r/1e4|x^2-y^2*z|z-sin(x/@r)|\
    abs(x)^(2/3)+abs(y)^(2/3)+abs(z)^(2/3)-@r|sqrt(x)+sqrt(y)+sqrt(z)-@r";
const RADII: &str = "1|z|sqrt(z)|@n|1/z|sin(3*z)|sqrt(1-z^2)|floor(2*z)|abs(z)*@n";
const TEXT: &str = r#"a|Wg|$x$|$@m$|$@m@m$|@t @t|@t\n@t|| |<&>|\$|θ|é́|漢|$|$5|\""#;
const MATHS: &str = r"x|\alpha|{@m}^{@m}|{@m}_{@m}|\frac{@m}{@m}|\sqrt{@m}|\sqrt[@m]{@m}|\hat{@m}|\vec{@m}|\left(@m\right)|\sum_{@m}^{@m}|\int |\overline{@m}|\widehat{@m}|\overrightarrow{@m}|\underbrace{@m}_{@m}|\mathbb{R}|\text{a b}|\begin{pmatrix}@m&@m\\@m\end{pmatrix}|\kern-9em |\kern900em |\rule{0em}{9em}|\color{red}@m|\phantom{@m}|\boxed{@m}|\cancel{@m}|\Huge @m|\xrightarrow{@m}|\not |\,|{}|'";

const VIEWS: &str = "|view flat|view orbit @a @a|view front|view top|view side|view isometric|view cavalier|\
    view cabinet|view oblique @a @a|view orbit @a @a distance=6|view front distance=@r|\
    view camera (5,4,3) @p|view camera @p @p fov=60|view camera @p @p fov=@a up=@d|\
    view perspective rot x @a rot y @a|view perspective Z=@r rot z @a|\
    view orthographic rot y @a rot x @a";
const CANVASES: &str = "canvas 120 90|canvas 100|canvas 90 90 scale=30|canvas 60 60 scale=@r|\
    canvas 80 60 scale=20 origin=(@n,@n)|canvas 80 60 fit=stretch margin=0|canvas 1 1 margin=0|\
    canvas 99 99 margin=@x background=none|canvas 90 70; bounds @p @p|";
const EXTRAS: &str = "||||||axes|axes @r ticks=auto|axes box|axes box x=@g y=@g z=@g|\
    axes x=@g ticks=@r|aspect (@r,@r,@r)|axes box; aspect equal|axes labels=[\"@t\"]|shadow|shadow ground; light @d";
const SOLIDS: &str = "box @p @p|region @l<=0 x=@g y=@g z=@g|\
    region @l<0 and not @l<0 x=@g y=@g z=@g|region @l<0 or @l>0 x=@g y=0..x z=@g|\
    region spherical(a,b*1rad,c*1rad) a=@g b=@g c=@g|box (0,0,0) (1,1,1)|box (-1,-1,-1) (@r,@r,@r)|sphere @p @r|\
    cylinder @p @p @r|cone @p @p @r|cone @p @p @r top=@r|torus @p 1 @r normal=@d|\
    prism @p @p @p @d|prism (0,0) (@n,0) (@n,@n) (@n,@n) (0,1) @d|pyramid @p @p @p @p|\
    hull @p @p @p @p @p @p|mesh \"a.obj\"|revolve @z z=@g samples=@c|\
    curve @u s=@g tube=@r|revolve @z z=@g angle=@a|line @p @p @p smooth tube=@r|line @p @p @p tube=@r|\
    spring @p @p turns=2 tube=@r|flow @f from=@p t=@g tube=@r";
const SHAPES: &str = "@v|@v|@v|@v|@v|surface @l==0 x=@g y=@g z=@g lines=@c|\
    surface @l==0 x=@g y=@g z=@g where=@l<0 value=x|let z=@n; curve @l==0 x=@g y=@g|\
    let z=@n; region @l<0 and @l<0 x=@g y=@g hatch|let z=@n; surface @h x=@g y=0..x where=@l<0|\
    point @p|point @p size=@x|line @p @p|line @p @p @p closed|\
    arrow @p @p|arrow @p @p @p heads=both|circle @p @r normal=@d|circle @p @r fill=gold|\
    arc @p @p @p|arc @p @p @p normal=@d heads=end|polygon @p @p @p|polygon @p @p @p @p @p|\
    polygon (@n,@n) (@n,@n) (@n,@n) (@n,@n) (@n,@n)|plane @p normal=@d|plane @p size=@r|\
    angle @p @p @p|angle @p @p @p radius=@r fill=gold|dimension @p @p|dimension @p @p offset=@d|\
    label @p \"@t\"|label @p \"@t\" at=above offset=(@n,@n)|curve @u s=@g|curve @u s=@g heads=both|\
    surface @h x=@g y=@g samples=@c|surface @h x=@g y=@g samples=@c lines=@c contours=@c|\
    surface @h x=@g y=@g samples=@c colormap=viridis; colorbar|surface @h x=@g y=@g|\
    surface csv(\"a.csv\") contours=@c|grid x=@g y=@g|grid x=@g z=@g step=@r|\
    line @p @p @p @p smooth marks=@c|arrow @p @p @p smooth closed|polygon @p @p @p @p smooth|\
    arrow @p @p bend=@a|line @p @p closed bend=@a fill=gold|line @p @p marks=@c|angle @p @p @p marks=@c|\
    brace @p @p|brace @p @p offset=@d|spring @p @p|spring @p @p turns=@c radius=@r|\
    text @p \"@t\" size=@r|field @f x=@g y=@g|field @f x=@g y=@g z=@g samples=@c value=x|\
    let z=@n; contour @l x=@g y=@g levels=@c labels=auto|let z=@n; contour @l x=@g y=@g colormap=viridis|\
    let z=@n; curve @l==0 x=@g y=@g tube=@r|let z=@n; curve @l==0 x=@g y=@g fill=gold heads=@c|\
    let z=@n; region @l<0 x=@g y=@g value=x*y|region @l<0 x=@g y=@g z=@g value=z/@n|\
    region polar(a,b*1rad) a=@g b=@g|circle @p @p @p|circle @p @r heads=@c headsize=@x|\
    curve @u s=@g gap=@x heads=mid|curve @u s=@g \"@t\" along=0.3 sloped|line @p @p \"@t\" rotate=@a dashdot|\
    label @p \"@t\" to=@p|polygon @p @p @p hatch=@a|anchor tip=@p; line tip @p|\
    difference { polygon (@n,@n) (1,0) (0,1); circle (@n,@n) @r fill=gold }|\
    flow @f from=@p t=@g value=t|flow @f from=[@p,@p] x=@g y=@g heads=mid";
const BLOCKS: &str = "cut @p normal=@d { @s; @s }|cut @p normal=@d hatch { @b }|\
    cut @p cap=none { @s }|@b|@b|translate @p { @s }|rotate @d @a { @s }|scale @n { @s }|\
    scale (@n,@n,@n) { @s }|for i in 1..2 { @s }|for i in 0..2 { translate i*@d { @s } }|\
    for i in 0..2 { rotate z i*@a { @s } }|onto @p normal=@d { @s }|\
    onto @p normal=@d right=@d { @s }|group \"g\" @o { @s; @s }";
const BOOLEANS: &str = "@v|@v|union { @b; @v }|difference { @v; @b }|intersection { @b; @v }|\
    rotate @d @a { @v }|cut @p normal=@d { @b }";
const STYLES: &str = "red|opacity=0.5|hidden=dashed|opacity=0.4 hidden=dotted|fill=none|\
    stroke=none|wire|dashed|hidden=faint|hidden=solid|shade=flat|shade=hatch|shade=hatch spacing=7|shade=none|crossings=false|\
    width=@x|dash=[@x,@x]|fontsize=@x|opacity=0|#08f8";

/// The text of a scene.
pub struct Scene(pub String);

impl<'a> Arbitrary<'a> for Scene {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let dice = Dice(bytes.bytes(bytes.len())?);
        Ok(Self(Writer { dice, text: String::new(), depth: 0, awkward_odds: 0 }.scene()))
    }
}

/// As it would be typed, which is how `cargo fuzz` then shows a failure.
impl fmt::Debug for Scene {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

struct Writer<'a> {
    dice: Dice<'a>,
    text: String,
    depth: usize,
    /// One number in this many is awkward.
    awkward_odds: usize,
}

impl Writer<'_> {
    fn scene(mut self) -> String {
        self.awkward_odds = self.dice.pick(&[256, 64, 16, 4]);
        let clock =
            if self.dice.one_in(16) { "animate t=0..1 frames=2\n" } else { "let t = 0.7\n" };
        self.write(clock);
        for choices in [VIEWS, CANVASES, EXTRAS] {
            self.choose(choices);
            self.write("\n");
        }
        for _ in 0..MOST_STATEMENTS {
            self.write("@s\n");
            if self.dice.is_spent() {
                break;
            }
        }
        self.text
    }

    fn choose(&mut self, choices: &str) {
        let choices: Vec<_> = choices.split('|').collect();
        let choice = self.dice.pick(&choices);
        self.write(choice);
    }

    /// Past the greatest depth it makes the first choice, which does not nest.
    fn nest(&mut self, choices: &str) {
        self.depth += 1;
        match choices.split_once('|') {
            Some((first, _)) if self.depth > MOST_DEPTH => self.write(first),
            _ => self.choose(choices),
        }
        self.depth -= 1;
    }

    fn write(&mut self, template: &str) {
        let mut letters = template.chars();
        while let Some(letter) = letters.next() {
            match letter {
                '@' => self.fill(letters.next().expect("a letter follows `@`")),
                _ => self.text.push(letter),
            }
        }
    }

    fn fill(&mut self, slot: char) {
        match slot {
            'a' => self.bracket(ANGLES),
            'b' => self.nest(BOOLEANS),
            'c' => self.choose(COUNTS),
            'd' => self.choose(DIRECTIONS),
            'f' => self.choose(VECTORS),
            'g' => self.choose(RANGES),
            'h' => self.choose(HEIGHTS),
            'l' => self.choose(LEVELS),
            'm' => self.nest(MATHS),
            'n' => self.number(ROUND),
            'o' => self.choose(STYLES),
            'p' => self.write("(@n,@n,@n)"),
            'r' => self.number(SIZES),
            's' => self.statement(),
            't' => self.nest(TEXT),
            'u' => self.choose(PATHS),
            'v' => self.choose(SOLIDS),
            'x' => self.choose(PIXELS),
            'z' => self.choose(RADII),
            _ => unreachable!("`@{slot}` stands for nothing"),
        }
    }

    fn number(&mut self, usual: &str) {
        let awkward = self.dice.one_in(self.awkward_odds);
        self.bracket(if awkward { AWKWARD } else { usual });
    }

    fn bracket(&mut self, choices: &str) {
        self.write("(");
        self.choose(choices);
        self.write(")");
    }

    fn statement(&mut self) {
        while self.dice.one_in(3) {
            self.write("set @o; ");
        }
        if self.depth < MOST_DEPTH && self.dice.one_in(4) {
            return self.nest(BLOCKS);
        }
        self.choose(SHAPES);
        if self.dice.one_in(8) {
            self.write(" \"@t\"");
        }
    }
}
