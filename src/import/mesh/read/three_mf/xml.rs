//! Passes over XML one element at a time. A tree of a large mesh would take gigabytes.

use xmlparser::{ElementEnd, Token, Tokenizer};

use crate::base::Fault;
use crate::import::mesh::read::{cut_short, number, on_line, text, whole};

/// Far more than any element of 3MF has. Each takes ten times the memory of its text.
const MOST_ATTRIBUTES: usize = 1000;

/// The start of an element. No entity is expanded in its attributes.
#[derive(Default)]
pub struct Element<'a> {
    /// Without its prefix.
    pub name: &'a str,
    /// Each prefix, name and value.
    pub attributes: Vec<[&'a str; 3]>,
}

impl<'a> Element<'a> {
    /// An attribute by its name, with any prefix.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        let mut own = self.attributes.iter().filter(|it| it[0] != "xmlns");
        own.find(|it| it[1] == name).map(|it| it[2].trim())
    }

    pub fn number(&self, name: &str) -> Result<f64, Fault> {
        let lacks = || Fault::new(format!("`{}` has no `{name}`", self.name));
        number(Some(self.get(name).ok_or_else(lacks)?))
    }

    pub fn index(&self, name: &str) -> Result<u32, Fault> {
        Ok(whole(self.number(name)?)?.try_into().unwrap_or(u32::MAX))
    }

    pub fn optional_index(&self, name: &str) -> Result<Option<u32>, Fault> {
        self.get(name).filter(|it| !it.is_empty()).map(|_| self.index(name)).transpose()
    }
}

pub fn read(
    bytes: &[u8],
    mut visit: impl FnMut(&Element) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let text = text(bytes);
    let (mut element, mut depth) = (Element::default(), 0);
    for token in Tokenizer::from(&*text) {
        match token.map_err(|error| Fault::new(format!("it is not XML: {error}")))? {
            Token::ElementStart { local, .. } => {
                element.name = local.as_str();
                element.attributes.clear();
                depth += 1;
            }
            Token::Attribute { .. } if element.attributes.len() == MOST_ATTRIBUTES => {
                return Err(Fault::new(format!(
                    "an element has over {MOST_ATTRIBUTES} attributes"
                )));
            }
            Token::Attribute { prefix, local, value, .. } => {
                element.attributes.push([prefix, local, value].map(|part| part.as_str()));
            }
            Token::ElementEnd { end: ElementEnd::Close(..), .. } => depth -= 1,
            Token::ElementEnd { end, span } => {
                depth -= i64::from(end == ElementEnd::Empty);
                let line = || 1 + text[..span.start()].matches('\n').count();
                visit(&element).map_err(|fault| on_line(line())(fault))?;
            }
            _ => {}
        }
    }
    if depth == 0 { Ok(()) } else { Err(cut_short("its XML does not end")) }
}
