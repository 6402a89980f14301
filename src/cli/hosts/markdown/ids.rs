//! Chooses the id in the names of each block's files.
//!
//! A figure keeps its id when its block is edited or moved, so that a link copied to anywhere else
//! goes on working and shows the figure as it is now.

use std::collections::BTreeMap;

use scenec::blocks::Block;

use super::store::{Store, Svgs};
use crate::cli::hosts::fingerprint;

/// What is known of a block's figure.
pub struct Candidate<'a> {
    pub block: &'a Block,
    pub svgs: &'a Svgs,
    /// The id in the reference under the block.
    pub linked: Option<&'a str>,
}

/// An id for each figure. Two share one only if they are the same picture.
pub fn assign(figures: &[Candidate], store: &Store) -> Vec<String> {
    let stored = store.ids();
    let mut taken = BTreeMap::new();
    let mut ids = vec![None; figures.len()];
    // The surest evidence goes first, since a block that is moved or typed in can end up above
    // another's reference.
    for evidence in [Evidence::Unchanged, Evidence::Moved, Evidence::Edited, Evidence::New] {
        for (figure, id) in figures.iter().zip(&mut ids).filter(|(_, id)| id.is_none()) {
            let shares = |id: &str| taken.get(id).map(|svgs| *svgs == figure.svgs);
            let is_current = |id: &&str| store.holds(id, figure.svgs);
            *id = match evidence {
                Evidence::Unchanged => figure.linked.filter(is_current).map(String::from),
                Evidence::Moved => (stored.iter().copied().filter(is_current))
                    .find(|id| shares(id).is_none())
                    .map(String::from),
                Evidence::Edited => {
                    figure.linked.filter(|id| shares(id).unwrap_or(true)).map(String::from)
                }
                Evidence::New => new_ids(figure.block)
                    .find(|id| shares(id).unwrap_or_else(|| !stored.contains(id.as_str()))),
            };
            taken.extend(id.clone().map(|id| (id, figure.svgs)));
        }
    }
    ids.into_iter().map(|id| id.expect("new ids never run out")).collect()
}

#[derive(Clone, Copy)]
enum Evidence {
    /// The reference under the block shows this very picture.
    Unchanged,
    /// Files that no other block has kept show it.
    Moved,
    /// The reference under the block shows another picture.
    Edited,
    New,
}

/// Ids made from the scene and not from its position, so that two authors who each add a block do
/// not choose the same.
fn new_ids(block: &Block) -> impl Iterator<Item = String> {
    let scene = block.file.as_ref().map_or(&block.scene, |(file, _)| file);
    let width = block.width.as_ref().map(ToString::to_string).unwrap_or_default();
    let first = fingerprint(format!("{width}\n{scene}").as_bytes());
    std::iter::successors(Some(first), |taken| Some(fingerprint(taken.as_bytes())))
}
