//! What a call gives.

use scenec::Diagnostic;
use serde_json::{Value, json};

pub struct Reply {
    /// An object.
    pub fields: Value,
    /// A file's content, which JSON would have to escape.
    pub bytes: Vec<u8>,
}

impl Reply {
    pub fn field(name: &str, value: impl Into<Value>) -> Self {
        json!({ name: value.into() }).into()
    }
}

impl From<Value> for Reply {
    fn from(fields: Value) -> Self {
        Self { fields, bytes: Vec::new() }
    }
}

/// Why a call gives nothing else.
pub enum Failure {
    Scene(scenec::Error),
    /// Something that has no place in a scene, such as an option of the wrong type.
    Other(String),
    /// The call names a scene that is no longer kept, and must be sent again with its text.
    Forgotten,
}

impl Failure {
    pub fn new(message: impl Into<String>) -> Self {
        Self::Other(message.into())
    }
}

impl From<scenec::Error> for Failure {
    fn from(error: scenec::Error) -> Self {
        Self::Scene(error)
    }
}

impl From<Failure> for Reply {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Scene(error) => Self::field("errors", diagnostics(error.diagnostics())),
            Failure::Other(message) => Self::field("failure", message),
            Failure::Forgotten => Self::field("forgotten", true),
        }
    }
}

pub fn diagnostics(all: &[Diagnostic]) -> Value {
    all.iter().map(Diagnostic::json).collect()
}
