//! What every JSON document has in common.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::error::{Diagnostic, is_unprintable};
use crate::run::VERSION;

/// It changes only if a key goes or changes its meaning.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
struct Envelope<T> {
    version: u32,
    engine: String,
    #[serde(flatten)]
    content: T,
}

/// What can be written as one document: its keys, after `version` and `engine`.
pub trait AsDocument {
    fn write_document(&self, out: &mut dyn Write) -> io::Result<()>;
}

impl<T: Serialize> AsDocument for T {
    fn write_document(&self, out: &mut dyn Write) -> io::Result<()> {
        let document = Envelope {
            version: FORMAT_VERSION,
            engine: format!("maitre {VERSION}"),
            content: self,
        };
        let mut out = Escaping(BufWriter::new(out));
        serde_json::to_writer_pretty(&mut out, &document)?;
        out.write_all(b"\n")?;
        out.flush()
    }
}

/// Adds the keys of `object` to one that is being written. A result's few figures go this way, and its long lists are
/// written as entries of their own, so that they are never held twice.
pub(crate) fn add_keys<M: SerializeMap>(keys: &mut M, object: &Value) -> Result<(), M::Error> {
    for (key, value) in object.as_object().into_iter().flatten() {
        keys.serialize_entry(key, value)?;
    }
    Ok(())
}

/// One object with the keys of both.
pub(crate) fn joined(mut object: Value, more: Value) -> Value {
    if let (Value::Object(keys), Value::Object(more)) = (&mut object, more) {
        keys.extend(more);
    }
    object
}

/// An object whose keys stay in the order given.
pub(crate) fn object(pairs: impl IntoIterator<Item = (impl ToString, impl Serialize)>) -> Value {
    let entry = |(key, value): (_, _)| (ToString::to_string(&key), json!(value));
    pairs.into_iter().map(entry).collect()
}

/// For a field such as a date, which JSON has as it is displayed.
pub(crate) fn as_text<S: Serializer>(
    value: &impl Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// JSON has a diagnostic as the command line prints it.
pub(crate) fn sentences(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(Diagnostic::to_string).collect()
}

/// Escapes the unprintable characters that JSON allows in a string. serde_json writes whole characters at a time.
struct Escaping<W>(W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const DELETE: u8 = 0x7f;
        if bytes.iter().all(|byte| *byte < DELETE) {
            return self.0.write(bytes);
        }
        for character in String::from_utf8_lossy(bytes).chars() {
            if is_unprintable(character) {
                write!(self.0, "\\u{:04x}", u32::from(character))?;
            } else {
                write!(self.0, "{character}")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// An array whose items are made as they are written, by the iterator that the function returns.
pub(crate) struct Streamed<F>(pub(crate) F);

impl<F, I> Serialize for Streamed<F>
where
    F: Fn() -> I,
    I: Iterator<Item: Serialize>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(items) = self;
        serializer.collect_seq(items())
    }
}
