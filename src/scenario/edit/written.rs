//! Typed values on their way into a file.

use crate::floor::Join;
use crate::scenario::file::{Node, ids_as_node};
use crate::time::Millis;

/// A value as a file will have it, perhaps with a comment. Nothing outside the scenario can look into it.
#[derive(Clone, Debug)]
pub(crate) struct Written(Node);

/// `value` with a comment, in place of any that it had.
pub(crate) fn noted(value: impl Into<Node>, note: impl Into<String>) -> Written {
    Written(value.into().noted(note))
}

impl Written {
    pub(crate) fn of(value: impl Into<Node>) -> Self {
        Self(value.into())
    }

    /// A section or a row, with no keys yet.
    pub(crate) fn table() -> Self {
        Self(Node::table::<&str>([]))
    }

    /// Figures, each under the time from which it holds.
    pub(crate) fn schedule(steps: impl IntoIterator<Item = (String, f64)>) -> Self {
        Self(Node::table(
            steps
                .into_iter()
                .map(|(time, figure)| (time, figure.into())),
        ))
    }

    /// Minutes that are lognormal.
    pub(crate) fn lognormal(mean: f64, sd: f64) -> Self {
        Self::table().with("mean", mean).with("sd", sd)
    }

    /// As an owner would write them, such as `1-8, 15`.
    pub(crate) fn ids(ids: &[String]) -> Self {
        Self(ids_as_node(ids))
    }

    pub(crate) fn with(mut self, key: &str, value: impl Into<Node>) -> Self {
        self.0.set(key, value);
        self
    }

    /// With `None`, the key is left out.
    pub(crate) fn with_some(self, key: &str, value: Option<impl Into<Node>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// The same, with this comment unless it has one already.
    pub(crate) fn noted_if_bare(self, note: &str) -> Self {
        match self.0.note {
            Some(_) => self,
            None => noted(self, note),
        }
    }
}

impl From<Written> for Node {
    fn from(written: Written) -> Self {
        written.0
    }
}

macro_rules! convert_by {
    ($make:ident: $($type:ty),*) => {
        $(impl From<$type> for Node {
            fn from(value: $type) -> Self {
                Self::$make(value)
            }
        })*
    };
}

convert_by!(number: f64, i32, u16, u32);
convert_by!(text: &str, String);
convert_by!(flag: bool);

/// As minutes.
impl From<Millis> for Node {
    fn from(length: Millis) -> Self {
        Self::number(length.as_minutes())
    }
}

impl<T: Into<Self>> From<Vec<T>> for Node {
    fn from(items: Vec<T>) -> Self {
        Self::list(items.into_iter().map(T::into))
    }
}

impl From<Join> for Node {
    fn from(Join { max, seats_lost }: Join) -> Self {
        let join = Written::table().with("max", max);
        join.with_some("seats_lost", (seats_lost > 0).then_some(seats_lost))
            .into()
    }
}
