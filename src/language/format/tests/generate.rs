//! Seeded scenes with awkward spacing, and comments wherever one may stand.

pub struct Random(pub u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        // SplitMix64, so that neighbouring seeds have nothing in common.
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 33) as usize % bound
    }

    pub fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.below(choices.len())]
    }
}

/// Each capital letter of a rule stands for one of the rules of that name, and `_` and `~` for a
/// gap that must and that may be there. Inside brackets a gap may hold a line end.
#[rustfmt::skip]
const RULES: &[(char, &[&str])] = &[
    ('S', &[
        "line_P_P_O", "line~(N,N)~(N,N)", "line_P~,~P~,~O", "line_p~,~-P", "line_(N,N)_-(N,N)_O",
        "point_P_T", "point_q~=~P", "anchor_r~=~P", "let_a~=~N", "let_a~=~N_-N", "let_g~(~u~,~v~=~N~,~)~=~u",
        "pair_N_-N", "pair_a_-_N_N", "pair_a-N_(N)", "pair_a-_N_+_N~,~N", "pair_a_(N)", "pair_f(N)_N_O",
        "line_[~(~i~,~N~)_for_i_in_R_if_i~<~9~]_P", "line_[~P~,~P~,~]_O", "curve_(t,N)_t~=~R",
        "for_i_in_R~B", "if_C~B", "if_C~BEelse~B", "if_C~BEelse_if_C~BEelse~B", "translate_P~B",
        "rotate_z_(N)_translate_P~B", "group_O~B", "def_d~(~u~)~B", "def_d~B",
    ]),
    ('B', &["{~}", "{~S~}", "{ LS~}", "{~SZ}", "{ LSZSZ}", "{~S;~S~}"]),
    ('Z', &[" L", "~; L", "~;~", "~;;~", " \\\n\n", " \\\n# over\n", " L; "]),
    ('E', &["", " ", " L"]),
    ('L', &["\n", "\n", "\n\n\n  ", "# a } \"\n", "\r\n", " \t\n #fff\n\t", "#\n\n# é 面\n"]),
    ('P', &["p", "(~N~,~N~)", "(~N~,~N~,~N~,~)", "(1,~-2~)", "(~p~-~(N,N)~)", "ps[~0~]", "2~*~(N,N)"]),
    ('O', &["red", "#f80", "width~=~2", "color~=~#abc", "dashed", "opacity~=~1~/~2", "width=1mm"]),
    ('T', &["\"a # b; }\"", "\"\\\"\"~+_(N)", "\" $x$ \""]),
    ('R', &["0~..~2", "1._..~2", "0~.._.5", "(-1)~..~3-1_step_1", "0..2_step_a~*~a~+_1"]),
    ('C', &["N~<~N", "not_N~==~N", "true_and~(N~>=~N)", "(N~!=~N)~or_false"]),
    ('N', &[
        "1", "2.", ".5", "1e−1", "a", "a", "p.x", "ps[~1~].y", "(~N~)", "(-~N)", "(−_-N)", "(+N)", "(N_-N)",
        "(N~+~N)", "N~*~-N", "N~/~2", "N~%~3~*~N", "(N)~^~2", "f(~N~)", "f(~x~=~N~,~)", "min(N~,~N)",
        "(if_C_then_N_else_N)", "(if_C_then_N Lelse_N)",
    ]),
];

const PRELUDE: &str = "view flat;let a=3;let p=(1,2);let ps=[p,2*p];let f(x)=x+1\n\
                       def pair(u,v){line(u,v)(9,8)}\n";

pub fn scene(random: Random) -> String {
    let mut writer = Writer { random, text: PRELUDE.into(), brackets: 0 };
    writer.write("SZSZS~", 0);
    writer.text
}

struct Writer {
    random: Random,
    text: String,
    brackets: usize,
}

impl Writer {
    fn write(&mut self, rule: &str, depth: usize) {
        /// Deeper than this only a name's first rules are used, which soon end.
        const DEEPEST: usize = 4;
        for symbol in rule.chars() {
            if let Some((_, rules)) = RULES.iter().find(|it| it.0 == symbol) {
                let rule = self.random.pick(if depth > DEEPEST { &rules[..2] } else { rules });
                self.write(rule, depth + 1);
                continue;
            }
            match symbol {
                '~' if self.random.below(2) == 0 => {}
                '~' | '_' => self.gap(),
                _ => self.text.push(symbol),
            }
            self.brackets += usize::from("([".contains(symbol));
            self.brackets -= usize::from(")]".contains(symbol));
        }
    }

    fn gap(&mut self) {
        let anywhere = [" ", " ", " ", "  ", "\t", "\u{a0}", " \\\n", "\\ #abc\n   "];
        let in_brackets = ["\n", " # note (\n", "\n\n  # ]\n"];
        // The `=` of a name must be on that name's line.
        let may_break = self.brackets > 0 && !self.text.ends_with(['x', 'v']);
        let gaps =
            if may_break && self.random.below(4) == 0 { &in_brackets[..] } else { &anywhere };
        self.text += self.random.pick(gaps);
    }
}

/// A few pieces of the language in any order.
pub fn soup(mut random: Random) -> String {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        " ", " ", " ", " ", " ", "\n", "\n", "\\\n", ";", ",", "(", ")", "[", "]", "{", "}", "{}", "=", "<",
        "..", ".", "+", "-", "-", "−", "*", "/", "^", "%", "#abc", "# c", "\"s\"", "1", "1.", ".5", "2e3",
        "3in", "a", "a", "e", "P'", "(a)", "(1,2)", "[a,]", "2024-03-01", " step ", "not", " or ", "else",
        "if a then a", "if a{}", "let a=", "point",
    ];
    let start = random.pick(&["a ", "a ", "let a=", "a (", "a {"]);
    let middle: String = (0..=random.below(9)).map(|_| random.pick(PIECES)).collect();
    let end = start.chars().last().and_then(|last| "({".find(last)).map_or("", |at| &")}"[at..=at]);
    [start, &middle, end].concat()
}
