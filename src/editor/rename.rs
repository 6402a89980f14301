//! Where a name is defined and used, and changing it everywhere.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::analysis::{Analysis, Edited, range_of};
use super::cursor::{Cursor, is_name};
use super::{Document, Edit, Place};
use crate::base::Span;
use crate::base::wording::abridged;
use crate::language::compile::{Definition, Role, Symbol, normalized};
use crate::language::syntax::{ExprKind, Token, first_word, is_reserved, parse};
use crate::language::value::AXES;

/// Why a name cannot be changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

/// One name, in every scene that has it.
struct Occurrences<'a> {
    /// Each with the symbols that the name has there.
    scenes: Vec<(Analysis<'a>, FxHashSet<Symbol>)>,
    places: FxHashSet<Place>,
    /// Where the cursor is.
    origin: Place,
}

impl<'a> Document<'a> {
    /// Where the name at an offset is defined. For a string, this is the start of the file that it
    /// would name, which may not exist.
    pub fn definition(&self, offset: usize) -> Option<Place> {
        let analysis = self.analyze();
        if let Some((_, symbol)) = analysis.mention_at(self.path, offset) {
            return Some(analysis.place(analysis.scene.index.definition(symbol)?.span));
        }
        let tree = parse(self.text);
        let cursor = Cursor::new(&tree, offset).filter(|it| !it.file_extensions().is_empty())?;
        let ExprKind::Text(name) = cursor.path.last()?.kind else { return None };
        Some(Place { file: normalized(&self.path.parent()?.join(name)), range: 0..0 })
    }

    /// Everywhere that the name at an offset is written, its definition included, in order.
    pub fn references(&self, offset: usize) -> Vec<Place> {
        self.occurrences(offset).map(|found| found.sorted()).unwrap_or_default()
    }

    /// The name at an offset, if it is one that can be changed.
    pub fn renamable(&self, offset: usize) -> Result<Range<usize>, Refusal> {
        Ok(self.renamable_occurrences(offset)?.origin.range)
    }

    /// Changes the name at an offset everywhere, unless some word would then mean something else.
    /// The name that `point A = P` shows as a label changes with it.
    pub fn rename(&self, offset: usize, name: &str) -> Result<Vec<Edit>, Refusal> {
        let found = self.renamable_occurrences(offset)?;
        let (old, quoted) = (&self.text[found.origin.range.clone()], abridged(name));
        if name.is_empty() || first_word(name) != name {
            return Err(Refusal(format!("`{quoted}` is not a name")));
        } else if is_reserved(name) {
            return Err(Refusal(format!("`{quoted}` is a keyword, so it cannot be a name")));
        }
        found.check_is_no_axis(name)?;
        for (scene, symbols) in &found.scenes {
            if let Some(Place { file, .. }) = hidden_by_mistake(scene, [old, name]) {
                let file = file.file_name().unwrap_or_default().display();
                return Err(Refusal(format!("put right the mistakes in {file} first")));
            } else if !keeps_meaning(scene, symbols, name) {
                let why = "has another meaning where this name is in scope";
                return Err(Refusal(format!("`{quoted}` {why}, so the scene would change")));
            }
        }
        Ok(found.sorted().into_iter().map(|place| Edit { place, text: name.into() }).collect())
    }

    fn renamable_occurrences(&self, offset: usize) -> Result<Occurrences<'a>, Refusal> {
        let found = self.occurrences(offset).filter(|it| it.definitions().next().is_some());
        let found = found
            .ok_or_else(|| Refusal("only a name that the scene defines can be renamed".into()))?;
        let name = &self.text[found.origin.range.clone()];
        found.check_is_no_axis(name)?;
        if found.definitions().any(|(scene, it)| scene.text(it.span) != name) {
            return Err(Refusal(format!("the statement chooses the name `{name}`")));
        }
        Ok(found)
    }

    /// A file that several scenes include ties their names together, so the search spreads from
    /// each scene to the next until it finds no more.
    fn occurrences(&self, offset: usize) -> Option<Occurrences<'a>> {
        let mut scenes: Vec<_> = self.analyze_neighbors().collect();
        if !scenes.iter().any(|scene| scene.includes(self.path)) {
            scenes.insert(0, self.analyze_alone());
        }
        let origin = (scenes.iter())
            .find_map(|scene| Some(scene.place(scene.mention_at(self.path, offset)?.0)))?;
        let name = self.text.get(origin.range.clone())?;
        let mut places = FxHashSet::from_iter([origin.clone()]);
        let mut scenes: Vec<_> = scenes.into_iter().map(|it| (it, FxHashSet::default())).collect();
        loop {
            let known = places.len();
            for (scene, symbols) in &mut scenes {
                let alike = scene.scene.index.mentions.iter().filter(|it| scene.text(it.0) == name);
                let alike: Vec<_> =
                    alike.map(|&(span, symbol)| (scene.place(span), symbol)).collect();
                symbols.extend(alike.iter().filter(|it| places.contains(&it.0)).map(|it| it.1));
                places
                    .extend(alike.into_iter().filter(|it| symbols.contains(&it.1)).map(|it| it.0));
            }
            if places.len() == known {
                scenes.retain(|(_, symbols)| !symbols.is_empty());
                return Some(Occurrences { scenes, places, origin });
            }
        }
    }
}

impl Occurrences<'_> {
    fn sorted(&self) -> Vec<Place> {
        let mut places: Vec<_> = self.places.iter().cloned().collect();
        places.sort_by(|a, b| (&a.file, a.range.start).cmp(&(&b.file, b.range.start)));
        places
    }

    fn definitions(&self) -> impl Iterator<Item = (&Analysis<'_>, &Definition)> {
        self.scenes.iter().flat_map(|(scene, symbols)| {
            symbols.iter().filter_map(move |&it| Some((scene, scene.scene.index.definition(it)?)))
        })
    }

    fn check_is_no_axis(&self, name: &str) -> Result<(), Refusal> {
        let is_axis = AXES.iter().any(|axis| axis.eq_ignore_ascii_case(name));
        match is_axis && self.definitions().any(|(_, it)| it.role == Role::Variable) {
            true => {
                Err(Refusal(format!("a plot's variable `{name}` says which axis it lies along")))
            }
            false => Ok(()),
        }
    }
}

/// One of these names, in a place that the compiler may have skipped because of a mistake.
fn hidden_by_mistake(analysis: &Analysis, names: [&str; 2]) -> Option<Place> {
    let scene = Some(&analysis.scene).filter(|scene| scene.mistakes > 0)?;
    let understood: FxHashSet<_> = scene.index.mentions.iter().map(|it| it.0).collect();
    scene.sources.all().iter().find_map(|file| {
        let is_spelled = |it: &Token| is_name(it) && names.contains(&&file.text[range_of(it.span)]);
        let tokens = parse(&file.text).tokens.into_iter().filter(is_spelled);
        let mut spans = tokens
            .map(|it| Span { start: file.start + it.span.start, end: file.start + it.span.end });
        spans.find(|span| !understood.contains(span)).map(|span| analysis.place(span))
    })
}

/// Makes the change and compiles again. The compiler numbers symbols in the order that it meets
/// them, so the scene means the same just if every name has the number that it had.
fn keeps_meaning(before: &Analysis, symbols: &FxHashSet<Symbol>, name: &str) -> bool {
    let renamed = before.scene.index.mentions.iter().filter(|it| symbols.contains(&it.1));
    let mut places: Vec<_> = renamed.map(|it| before.place(it.0)).collect();
    places.sort_by(|a, b| (a.range.start, &a.file).cmp(&(b.range.start, &b.file)));
    places.dedup();
    let files = before.scene.sources.all();
    let texts: Vec<_> = (files.iter())
        .map(|file| {
            let (path, mut text, mut done) = (normalized(&file.path), String::new(), 0);
            for Place { range, .. } in places.iter().filter(|place| place.file == path) {
                text.extend([&file.text[done..range.start], name]);
                done = range.end;
            }
            (path, text + &file.text[done..])
        })
        .collect();
    let edited = texts.iter().map(|(path, text)| (path.clone(), &**text)).collect();
    let after =
        Analysis::new(&files[0].path, &texts[0].1, Edited { texts: edited, ..before.files });
    let symbols = |it: &Analysis| it.scene.index.mentions.iter().map(|it| it.1).collect::<Vec<_>>();
    after.scene.mistakes == before.scene.mistakes && symbols(&after) == symbols(before)
}
