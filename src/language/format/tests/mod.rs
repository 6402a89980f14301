//! Formatting changes nothing but the spaces.

mod generate;
mod style;

use std::fs;
use std::path::{Path, PathBuf};

use pretty_assertions::assert_eq;
use rayon::prelude::*;

use super::format;
use crate::language::syntax::{Token, TokenKind, parse};
use crate::{Compiler, Folder, Source};
use generate::Random;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The tree, without its spans.
fn tree(text: &str) -> String {
    let shown = format!("{:?}", parse(text).statements);
    shown.split("Span { start").map(|part| part.split_once('}').map_or(part, |it| it.1)).collect()
}

/// Each token as it is spelled, comments too, but for the separators, some of which may go.
fn spellings(text: &str) -> Vec<(TokenKind, &str)> {
    let tokens = parse(text).tokens.into_iter();
    let kept = tokens.filter(|it| !matches!(it.kind, TokenKind::Comma | TokenKind::Semicolon));
    kept.map(|Token { kind, span }| (kind, &text[span.start as usize..span.end as usize])).collect()
}

/// The SVG, or else the errors.
fn figure(path: &Path, text: &str) -> Result<String, Vec<String>> {
    let compiled = Compiler::new().files(&Folder::new(ROOT)).compile(Source::new(path, text));
    let messages = |error: crate::Error| {
        error.diagnostics().iter().map(|diagnostic| diagnostic.message.clone()).collect()
    };
    compiled.map(|figure| figure.svg()).map_err(messages)
}

/// Returns the formatted text.
fn assert_same_meaning(text: &str) -> String {
    let formatted = format(text).unwrap_or_else(|error| panic!("{error}\nin {text:?}"));
    assert_eq!(tree(text), tree(&formatted), "{text:?} became {formatted:?}");
    assert_eq!(spellings(text), spellings(&formatted), "{text:?} became {formatted:?}");
    assert_eq!(formatted, format(&formatted).unwrap(), "a second pass changed {text:?}");
    formatted
}

/// Returns whether there is a figure.
fn assert_same_figure(path: &Path, text: &str) -> bool {
    let before = figure(path, text);
    assert!(before == figure(path, &assert_same_meaning(text)), "another figure for {text:?}");
    before.is_ok()
}

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

/// The same scene, spaced by someone who did not care.
fn untidy(text: &str, random: &mut Random) -> String {
    let (mut written, mut end) = (String::new(), 0);
    let mut previous = TokenKind::Semicolon;
    for Token { kind, span } in parse(text).tokens {
        let is_free = |kind| {
            use crate::language::syntax::Operator::{Divide, Multiply, Power};
            matches!(kind, TokenKind::Comma | TokenKind::Semicolon | TokenKind::Equals)
                || matches!(kind, TokenKind::Operator(Multiply | Divide | Power))
        };
        let gap = &text[end..span.start as usize];
        written.extend(gap.matches('\n'));
        if gap.contains('\n') || is_free(kind) || is_free(previous) {
            written += random.pick(&["", " ", "   "]);
        } else if !gap.is_empty() {
            written += random.pick(&[" ", "  ", "\t"]);
        }
        (end, previous) = (span.end as usize, kind);
        written += &text[span.start as usize..end];
    }
    written
}

#[test]
fn every_sample_is_formatted_and_comes_back_from_any_spacing() {
    let samples = files("samples", "scene");
    assert!(samples.len() > 50);
    samples.par_iter().for_each(|path| {
        let text = fs::read_to_string(path).unwrap();
        assert_eq!(text, format(&text).unwrap(), "run `scenec fmt samples`");
        let untidy = untidy(&text, &mut Random(text.len() as u64));
        assert_ne!(untidy, text);
        assert_eq!(format(&untidy).unwrap(), text);
        assert!(assert_same_figure(path, &untidy), "{} has no figure", path.display());
    });
}

#[test]
fn every_example_in_the_manual_keeps_its_figure() {
    let mut examples = Vec::new();
    for page in [files("docs", "md"), files(".", "md")].concat() {
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("\n```scene\n").skip(1) {
            let lines = block.lines().take_while(|line| !line.starts_with("```"));
            let scene: Vec<_> = lines.filter(|line| !line.starts_with(':')).collect();
            examples.push((page.clone(), scene.join("\n")));
        }
    }
    examples.retain(|(_, scene)| !scene.is_empty());
    assert!(examples.len() > 50);
    examples.par_iter().for_each(|(page, scene)| {
        let untidy = untidy(scene, &mut Random(scene.len() as u64));
        assert_eq!(format(&untidy).unwrap(), assert_same_meaning(scene));
        assert!(assert_same_figure(page, &untidy), "no figure for {scene}");
    });
}

/// `FORMAT_SEEDS=100000` tries more.
fn seeds(usual: u64) -> impl ParallelIterator<Item = Random> {
    let count = std::env::var("FORMAT_SEEDS").map_or(usual, |count| count.parse().unwrap());
    (0..count).into_par_iter().map(Random)
}

#[test]
fn generated_scenes_keep_their_figures() {
    let drawn = seeds(600).map(|it| assert_same_figure(Path::new("a"), &generate::scene(it)));
    let drawn: Vec<bool> = drawn.collect();
    assert!(drawn.iter().filter(|it| **it).count() > drawn.len() * 3 / 4);
}

/// These know nothing of the grammar, so they also find spacings that nobody thought of.
#[test]
fn whatever_parses_by_chance_keeps_its_meaning() {
    let soups = seeds(60_000).map(generate::soup).filter(|text| parse(text).mistakes.is_empty());
    assert!(soups.map(|text| assert_same_meaning(&text)).count() > 2000);
}
