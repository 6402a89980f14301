//! 3MF: the objects of its build, with their components and colours.

mod archive;
mod model;
mod xml;

use std::collections::BTreeMap;

use super::assembly::{Assembly, Node, unfold};
use super::{Soup, within};
use crate::base::Fault;
use crate::base::wording::escaped;
use archive::{Archive, PartName};
use model::{Model, Object};

const RELATIONSHIPS: &str = "_rels/.rels";
/// Where the model is in a file whose relationships do not say.
const USUAL_MODEL: &str = "3D/3dmodel.model";

/// An object by its number within a part of the archive, or with no number that part's build.
type Id = (PartName, Option<u32>);

struct File<'a> {
    archive: Archive<'a>,
    models: BTreeMap<PartName, Model>,
    /// The faces in those, used or not.
    size: usize,
}

pub fn read(bytes: &[u8]) -> Result<Vec<Soup>, Fault> {
    let mut archive = Archive::open(bytes)?;
    let mut root = None;
    if archive.has(&RELATIONSHIPS.into()) {
        xml::read(&archive.unpack(&RELATIONSHIPS.into())?, |element| {
            if element.get("Type").is_some_and(|kind| kind.ends_with("/3dmodel")) {
                root = root.take().or(element.get("Target").map(PartName::from));
            }
            Ok(())
        })
        .map_err(|fault| within(RELATIONSHIPS, fault))?;
    }
    let root = root.unwrap_or_else(|| USUAL_MODEL.into());
    unfold(&mut File { archive, models: BTreeMap::new(), size: 0 }, (root, None))
}

impl File<'_> {
    fn find(&mut self, (part, number): &Id) -> Result<&Object, Fault> {
        if !self.models.contains_key(part) {
            let model = Model::read(&self.archive.unpack(part)?, part, &mut self.size);
            self.models.insert(part.clone(), model.map_err(|it| within(escaped(part), it))?);
        }
        let model = &self.models[part];
        let Some(number) = number else { return Ok(&model.build) };
        let absent =
            || Fault::new(format!("it uses object {number}, which `{}` lacks", escaped(part)));
        model.objects.get(number).ok_or_else(absent)
    }
}

impl Assembly for File<'_> {
    type Id = Id;

    fn node(&mut self, id: &Id) -> Result<Node<Id>, Fault> {
        let Object { soup, components, .. } = self.find(id)?;
        Ok(Node { is_object: !soup.positions.is_empty(), children: components.clone() })
    }

    fn object(&mut self, id: &Id) -> Result<Soup, Fault> {
        Ok(self.find(id)?.soup.clone())
    }
}
