//! What tools find in the tree and the tokens of a text, above all of one that is half typed.

use pretty_assertions::assert_eq;

use super::lexical::is_blank;
use super::{Block, Expr, ExprKind, Form, Statement, TokenKind, parse};

/// Shows a statement's structure, with `!` before what is broken and `?` for what is missing.
fn outline(statement: &Statement) -> String {
    let block = |block: &Block| {
        format!("{{{}}}", block.statements.iter().map(outline).collect::<Vec<_>>().join("; "))
    };
    let mut parts = vec![statement.keyword.text.to_owned()];
    match &statement.form {
        Form::Command(command) => {
            parts.extend(command.arguments.iter().map(|argument| match argument.name {
                Some(name) => format!("{}={}", name.text, value(&argument.value)),
                None => value(&argument.value),
            }));
            parts.extend(command.block.as_ref().map(block));
        }
        Form::Let { name, parameters, value: given } => {
            parts.push(name.text.into());
            parts.extend(parameters.iter().flatten().map(|it| it.name.text.into()));
            parts.push(value(given));
        }
        Form::For { name, over, body } => {
            parts.extend([name.text.into(), value(over), block(body)])
        }
        Form::If { branches, otherwise } => {
            parts.extend(branches.iter().flat_map(|(test, body)| [value(test), block(body)]));
            parts.extend(otherwise.as_ref().map(block));
        }
        Form::Def { name, parameters, body } => {
            parts.push(name.text.into());
            parts.extend(parameters.iter().map(|it| it.name.text.into()).chain([block(body)]));
        }
    }
    parts.join(" ")
}

fn value(expr: &Expr) -> String {
    let mut parts = Vec::new();
    expr.for_each_part(|part| parts.push(value(part)));
    match &expr.kind {
        ExprKind::Name(name) => name.text.into(),
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Call(name, _) => format!("{}({})", name.text, parts.join(" ")),
        ExprKind::Broken(_) if parts.is_empty() => "?".into(),
        ExprKind::Broken(_) => format!("!{}", parts.join("!")),
        _ => format!("({})", parts.join(" ")),
    }
}

#[test]
fn a_half_typed_statement_keeps_all_that_was_typed() {
    for (text, expected) in [
        ("box P Q fill=\naxes", "box P Q fill=? | axes"),
        ("sphere mid(A, B\nline P Q", "sphere !mid(A B) | line P Q"),
        ("sphere mid(A,\nline P Q", "sphere !mid(A) | line P Q"),
        ("line P 1 +", "line P (1 ?)"),
        ("let f(x, y) = sin(x", "let f x y !sin(x)"),
        ("let all = [i* for i in xs", "let all !((i ?) xs)"),
        ("let a = if c then", "let a !(c ? ?)"),
        ("for i in xs", "for i xs {}"),
        ("for i in { point P }", "for i ? {point P}"),
        ("if a = 1 { b } else { c", "if !a {b} {c}"),
        ("def peg(P, h { for i in xs { line P (", "def peg P h {for i xs {line P ?}}"),
    ] {
        let outlines: Vec<_> = parse(text).statements.iter().map(outline).collect();
        assert_eq!(outlines.join(" | "), expected, "for {text}");
    }
}

#[test]
fn a_name_in_brackets_has_its_own_span() {
    let tree = parse("let a = ( (b) )");
    let Form::Let { value, .. } = &tree.statements[0].form else { panic!() };
    let ExprKind::Name(name) = value.kind else { panic!() };
    assert_eq!([value.span.start, name.span.start, name.span.end, value.span.end], [8, 11, 12, 15]);
}

/// Every stretch of this is a text that starts and stops in some odd place.
const MIXTURE: &str = "def f(a, b=-1.e3mm) { # c\r\n line [(a,b).x, \"\\\"\"[0]] \\ #abc\n #abc x=0..1 \
    step 2;} if not a { } else { θ′ = if a then b\nelse [i for i in c if d] } “q” 2pi ** @ /* e */ \
    ax.plot(1, {2: 'f'}) // g\n% h\n\u{a0}\\begin{i} {1, 2}";

#[test]
fn the_tokens_of_any_text_lose_nothing() {
    let cuts = || MIXTURE.char_indices().map(|(at, _)| at).chain([MIXTURE.len()]);
    let stretches = cuts().flat_map(|start| cuts().filter_map(move |end| MIXTURE.get(start..end)));
    for text in stretches {
        let (tree, mut end) = (parse(text), 0);
        let is_space = |gap: &str| gap.chars().all(|c| c == '\n' || is_blank(c));
        for token in &tree.tokens {
            assert!(is_space(&text[end..token.span.start as usize]), "{text:?}");
            assert!(token.span.len() > 0, "{text:?}");
            assert!(token.kind != TokenKind::Unknown || !tree.mistakes.is_empty(), "{text:?}");
            end = token.span.end as usize;
        }
        assert!(is_space(&text[end..]), "{text:?}");
        let is_damaged = tree.statements.iter().any(|statement| statement.damage.is_some());
        assert!(!is_damaged || !tree.mistakes.is_empty(), "{text:?}");
    }
}
