//! What every JSON document has in common.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

use crate::error::is_unprintable;
use crate::run::VERSION;

/// It changes only if a key goes or changes its meaning.
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<T> {
    version: u32,
    engine: String,
    #[serde(flatten)]
    content: T,
}

/// Writes the fields of `content` as one document, after `version` and `engine`.
pub(super) fn write(out: &mut dyn Write, content: &impl Serialize) -> io::Result<()> {
    let document = Document {
        version: FORMAT_VERSION,
        engine: format!("maitre {VERSION}"),
        content,
    };
    let mut out = Escaping(BufWriter::new(out));
    serde_json::to_writer_pretty(&mut out, &document)?;
    out.write_all(b"\n")?;
    out.flush()
}

/// The same for a result that was made from a scenario, with that scenario's `doubts`.
pub(super) fn write_with_doubts(
    out: &mut dyn Write,
    content: &impl Serialize,
    doubts: Vec<String>,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Doubted<T> {
        doubts: Vec<String>,
        #[serde(flatten)]
        content: T,
    }
    write(out, &Doubted { doubts, content })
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
pub(super) struct Streamed<F>(pub(super) F);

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

/// An object whose keys stay in the order given.
pub(super) struct Pairs<K, V>(Vec<(K, V)>);

impl<K, V> FromIterator<(K, V)> for Pairs<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Self(Vec::from_iter(pairs))
    }
}

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
