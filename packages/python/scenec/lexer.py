"""A Pygments lexer for scenes. Pygments finds it by the name `scene` and for `*.scene` files."""

from pygments.lexer import RegexLexer, bygroups, default, include
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text

# `BLESS=1 cargo test --lib highlight` writes these lists from the language's tables.
_KEYWORDS = """
and else for if in not or step then
"""
_TRANSFORMS = """
onto rotate scale translate
"""
_FUNCTIONS = """
abs acos acosh asin asinh atan atan2 atanh blocks cbrt ceil clamp colormap cos cosh cross csv date
dist dot erf exp floor foot gamma hypot index iterate len lerp ln log10 log2 max meet mid min
missing mix norm polar pow random reverse rgb rotate round sign sin sinc sinh sort spherical sqrt
str strftime sum tan tanh trunc unique unit
"""
_CONSTANTS = """
above above_left above_right aliceblue all antiquewhite aqua aquamarine auto azure beige below
below_left below_right bisque black blanchedalmond blue blues blueviolet bold both box brown
burlywood cabinet cadetblue camera cavalier center chartreuse chocolate cividis closed coolwarm
coral cornflowerblue cornsilk crimson cross cyan darkblue darkcyan darkgoldenrod darkgray darkgreen
darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
darkslateblue darkslategray darkslategrey darkturquoise darkviolet dashdot dashed deeppink
deepskyblue diamond dimgray dimgrey dodgerblue dot dotted end equal faint false firebrick flat
floralwhite forestgreen front fuchsia gainsboro ghostwhite gold goldenrod gray green greens
greenyellow grey greys ground hatch honeydew hotpink indianred indigo inferno isometric italic
ivory khaki lavender lavenderblush lawngreen left lemonchiffon lightblue lightcoral lightcyan
lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen
lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen log
magenta magma maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen
mediumslateblue mediumspringgreen mediumturquoise mediumvioletred mid midnightblue mintcream
mistyrose moccasin navajowhite navy none oblique oldlace olive olivedrab orange orangered oranges
orbit orchid orthographic outside own palegoldenrod palegreen paleturquoise palevioletred
papayawhip peachpuff perspective peru pi pink plasma plum plus powderblue purple purples raised
rdbu rdylbu rebeccapurple red reds reversed right ring rosybrown rot royalblue saddlebrown salmon
sandybrown sans seagreen seashell serif shared side sienna silver skyblue slateblue slategray
slategrey sloped smooth snow solid spectral springgreen square start steelblue stretch tan tau teal
thick thin thistle tomato top transparent triangle true turbo turquoise uniform violet viridis
wheat white whitesmoke wire yellow yellowgreen π τ
"""

_LETTER = r"\w\u0300-\u036f\u20d0-\u20ff"
_NAME = rf"[^\W\d][{_LETTER}]*['′]*"
_END = rf"(?![{_LETTER}'′])"
_BLANKS = r"[^\S\n]+"
_EQUALS_NEXT = r"(?=[^\S\n]*=(?!=))"
_AXIS = rf"((?i:[xyz])){_END}"


def _any_of(words: str) -> str:
    return f"((?i:{'|'.join(words.split())})){_END}"


class SceneLexer(RegexLexer):
    """Colours scenes as scenec does, except that a scene's names cannot hide built-in words."""

    name = "Scene"
    aliases = ["scene"]
    filenames = ["*.scene"]

    tokens = {
        "root": [
            (r"[\s\ufeff]+", Text.Whitespace),
            (r"#.*", Comment.Single),
            (r"[;{}]", Punctuation),
            (
                rf"{_any_of('let')}({_BLANKS})({_NAME})(?=[^\S\n]*\()",
                bygroups(Keyword, Text.Whitespace, Name.Function),
                ("statement", "signature"),
            ),
            (
                rf"{_any_of('def')}({_BLANKS})({_NAME})",
                bygroups(Keyword, Text.Whitespace, Name.Tag),
                ("statement", "signature"),
            ),
            (
                rf"{_any_of('let')}({_BLANKS})({_NAME})",
                bygroups(Keyword, Text.Whitespace, Name),
                "statement",
            ),
            (_any_of("let def for if else"), Keyword, "statement"),
            (
                rf"{_any_of('point anchor')}({_BLANKS})({_NAME}){_EQUALS_NEXT}",
                bygroups(Name.Tag, Text.Whitespace, Name),
                "statement",
            ),
            (
                rf"{_any_of('style')}({_BLANKS})({_NAME})",
                bygroups(Name.Tag, Text.Whitespace, Name),
                "statement",
            ),
            (
                rf"{_any_of('rotate axis')}({_BLANKS}){_AXIS}",
                bygroups(Name.Tag, Text.Whitespace, Name.Constant),
                "statement",
            ),
            (_NAME, Name.Tag, "statement"),
            default("statement"),
        ],
        "statement": [(r"(?=[;{}\n])", Text, "#pop"), include("value")],
        "signature": [
            (_BLANKS, Text.Whitespace),
            (r"\(", Punctuation, ("#pop", "parameters")),
            default("#pop"),
        ],
        "parameters": [(_NAME + _EQUALS_NEXT, Name), include("brackets")],
        "brackets": [
            (r"[)\]]|(?=[{}])", Punctuation, "#pop"),
            (r"\n", Text.Whitespace),
            include("value"),
        ],
        "value": [
            (_BLANKS, Text.Whitespace),
            (rf"#(?i:[0-9a-f]{{8}}|[0-9a-f]{{6}}|[0-9a-f]{{3,4}})(?![{_LETTER}])", Name.Constant),
            (r"#.*", Comment.Single),
            (
                r"(\\)([^\S\n]*)(#.*)?(\n)",
                bygroups(Punctuation, Text.Whitespace, Comment.Single, Text.Whitespace),
            ),
            (r'"(?:\\"|[^"\n])*"?', String.Double),
            (rf"(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:[eE][-+−]?\d+)?(?:{_NAME}|°)?", Number),
            (r"\.\.|[<>!=]=|[-−+*/%^<>=]", Operator),
            (rf"(\.)({_NAME})", bygroups(Punctuation, Name)),
            (r"[(\[]", Punctuation, "brackets"),
            include("word"),
            (r",", Punctuation),
            # Never an error token, at which Sphinx would warn of a page that shows a mistake.
            (r".", Text),
        ],
        "word": [
            (rf"((?i:up))(=){_AXIS}", bygroups(Name.Attribute, Operator, Name.Constant)),
            (_NAME + _EQUALS_NEXT, Name.Attribute),
            (_any_of(_KEYWORDS), Keyword),
            (_any_of(_FUNCTIONS) + r"(?=\()", Name.Builtin),
            (_NAME + r"(?=\()", Name.Function),
            (
                rf"(?:((?i:rotate))|((?i:rot)))({_BLANKS}){_AXIS}",
                bygroups(Name.Tag, Name.Constant, Text.Whitespace, Name.Constant),
            ),
            (_any_of(_TRANSFORMS), Name.Tag),
            (f"{_any_of(_CONSTANTS)}|e{_END}", Name.Constant),
            (_NAME, Name),
        ],
    }
