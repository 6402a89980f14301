//! What a call is given.

use serde_json::Value;

use crate::files::Supplied;
use crate::reply::Failure;

pub struct Request<'a> {
    fields: Value,
    /// A scene that was given as a file's bytes, in whatever encoding, and not as `source`.
    source: Option<&'a [u8]>,
    pub files: Supplied<'a>,
}

impl<'a> Request<'a> {
    pub fn new(json: &[u8], mut bytes: &'a [u8]) -> Result<Self, Failure> {
        let fields: Value = serde_json::from_slice(json)
            .map_err(|error| Failure::new(format!("the options cannot be read: {error}")))?;
        if let Some(wanted) = fields["version"].as_str().filter(|it| *it != crate::VERSION) {
            let own = crate::VERSION;
            return Err(Failure::new(format!(
                "the module is of scenec {own}, but the script that loads it is of {wanted}"
            )));
        }
        let source = fields["source_length"].as_u64().and_then(|it| bytes.split_off(..it as usize));
        let files = Supplied::new(&fields, bytes)
            .ok_or_else(|| Failure::new("the request's files are not as it lists them"))?;
        Ok(Self { fields, source, files })
    }

    pub fn source(&self) -> Result<Option<&[u8]>, Failure> {
        let text = self.optional("source", "a string or bytes", Value::as_str)?;
        Ok(self.source.or(text.map(str::as_bytes)))
    }

    /// A field as `read` takes it, or `None` if it is absent or null. `kind` says what it must be.
    pub fn optional<'r, T>(
        &'r self,
        name: &str,
        kind: &str,
        read: impl FnOnce(&'r Value) -> Option<T>,
    ) -> Result<Option<T>, Failure> {
        match &self.fields[name] {
            Value::Null => Ok(None),
            value => read(value).map(Some).ok_or_else(|| must_be(name, kind)),
        }
    }

    pub fn optional_text(&self, name: &str) -> Result<Option<&str>, Failure> {
        self.optional(name, "a string", Value::as_str)
    }

    pub fn text(&self, name: &str) -> Result<&str, Failure> {
        self.optional_text(name)?.ok_or_else(|| must_be(name, "a string"))
    }

    pub fn number(&self, name: &str) -> Result<Option<f64>, Failure> {
        self.optional(name, "a number", Value::as_f64)
    }

    pub fn count(&self, name: &str) -> Result<Option<usize>, Failure> {
        let read = |value: &Value| Some(u32::try_from(value.as_u64()?).ok()? as usize);
        self.optional(name, "a whole number from 0", read)
    }

    pub fn flag(&self, name: &str) -> Result<bool, Failure> {
        Ok(self.optional(name, "true or false", Value::as_bool)?.unwrap_or(false))
    }

    /// The value that a field names, or the first if it is absent.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T, Failure> {
        let names: Vec<_> = choices.iter().map(|(word, _)| format!("{word:?}")).collect();
        let read = |value: &Value| choices.iter().find(|(word, _)| value == word);
        let chosen = self.optional(name, &format!("one of {}", names.join(", ")), read)?;
        Ok(chosen.unwrap_or(&choices[0]).1)
    }
}

fn must_be(name: &str, kind: &str) -> Failure {
    Failure::new(format!("`{name}` must be {kind}"))
}
