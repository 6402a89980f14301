//! Unfolds a file's tree of nodes into placed copies of its objects.

use std::collections::BTreeMap;

use super::{Soup, check_limit, checked};
use crate::base::Fault;
use crate::base::geometry::Affine;
use crate::base::limits::{MESH_NODES, NESTING};

/// What a node holds.
pub struct Node<Id> {
    /// Whether it has faces or points of its own.
    pub is_object: bool,
    pub children: Vec<(Id, Affine)>,
}

/// A file whose objects may be used many times over.
pub trait Assembly {
    type Id: Clone + Ord;

    fn node(&mut self, id: &Self::Id) -> Result<Node<Self::Id>, Fault>;

    /// Asked once for each object that is used.
    fn object(&mut self, id: &Self::Id) -> Result<Soup, Fault>;
}

/// Every use of an object under `root`, in the file's order. All is counted before any is copied,
/// since a few nodes that each use the next twice stand for more faces than any memory holds.
pub fn unfold<A: Assembly>(file: &mut A, root: A::Id) -> Result<Vec<Soup>, Fault> {
    let (mut waiting, mut reached) = (vec![(root, Affine::IDENTITY, 0)], 0);
    let (mut objects, mut uses, mut size) = (BTreeMap::new(), Vec::new(), 0);
    while let Some((id, transform, depth)) = waiting.pop() {
        if depth > NESTING {
            return Err(Fault::new(format!(
                "its nodes hold themselves, or are nested more than {NESTING} deep"
            )));
        }
        let Node { is_object, children } = file.node(&id)?;
        reached += children.len();
        check_nodes(reached)?;
        let placed = |(child, own): (A::Id, Affine)| (child, transform * own, depth + 1);
        waiting.extend(children.into_iter().rev().map(placed));
        if is_object {
            if !objects.contains_key(&id) {
                objects.insert(id.clone(), file.object(&id)?);
            }
            size += objects[&id].size();
            check_limit(size)?;
            uses.push((id, transform));
        }
    }
    let copy = |(id, transform): (A::Id, Affine)| {
        let mut soup: Soup = objects[&id].clone();
        for position in &mut soup.positions {
            *position = checked(transform.transform_point3(*position))?;
        }
        Ok(soup)
    };
    uses.into_iter().map(copy).collect()
}

pub fn check_nodes(count: usize) -> Result<(), Fault> {
    if count <= MESH_NODES {
        return Ok(());
    }
    Err(Fault::limit(
        "it is",
        format_args!("{MESH_NODES} nodes, each counted as often as it is used"),
    )
    .hint("export fewer parts, or join them"))
}
