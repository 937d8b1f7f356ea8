//! What an entry of the table of keys may say.

use crate::scenario::file::Cursor;
use crate::time::Millis;

/// One key of a scenario's file.
#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub(crate) name: &'static str,
    pub(crate) holds: Holds,
    /// The keys within its value, or within each of its rows.
    pub(crate) inner: &'static [Key],
    pub(crate) wording: Option<Wording>,
    /// It matters only of a top-level key.
    pub(crate) in_shift: InShift,
}

/// What kind of value a key has, as far as anything but its reader needs to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    Other,
    /// An amount of money.
    Price,
    /// Items that a sentence can name in turn.
    List,
    /// A number, or numbers by time.
    Schedule,
    /// Minutes. Which of the inner keys it has goes by its `dist`.
    Distribution,
}

/// How a sweep speaks of a key. `ROW` stands for the row that the key is in.
#[derive(Clone, Copy)]
pub(crate) struct Wording {
    /// For an axis or a column, with its unit.
    pub(crate) label: &'static str,
    /// For a sentence, after "with" or "up to". `VALUE` stands for the value.
    pub(crate) phrase: &'static str,
}

/// How a shift's value of a key stands to the week's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InShift {
    /// The whole week shares the key.
    Shared,
    /// A row of `[[shifts]]` means something else by the key.
    Unrelated,
    /// Each key that the shift gives replaces that key of the section.
    ReplacesKeys,
    ReplacesWhole,
    Adds,
}

impl InShift {
    /// Whether a shift may have a value of its own.
    pub(crate) fn may_differ(self) -> bool {
        !matches!(self, Self::Shared | Self::Unrelated)
    }
}

pub(super) const fn key(name: &'static str) -> Key {
    Key {
        name,
        holds: Holds::Other,
        inner: &[],
        wording: None,
        in_shift: InShift::ReplacesKeys,
    }
}

impl Key {
    pub(super) const fn holds(self, holds: Holds) -> Self {
        Self { holds, ..self }
    }

    pub(super) const fn inner(self, inner: &'static [Self]) -> Self {
        Self { inner, ..self }
    }

    pub(super) const fn words(self, label: &'static str, phrase: &'static str) -> Self {
        let wording = Some(Wording { label, phrase });
        Self { wording, ..self }
    }

    pub(super) const fn in_shift(self, in_shift: InShift) -> Self {
        Self { in_shift, ..self }
    }

    /// The key at a dotted `path` from `keys`, in any letter case. A `*` stands for a row.
    pub(crate) fn find(mut keys: &'static [Self], path: &str) -> Option<&'static Self> {
        let mut found = None;
        for name in path.split('.').filter(|&name| name != "*") {
            let key = keys
                .iter()
                .find(|key| key.name.eq_ignore_ascii_case(name))?;
            keys = key.inner;
            found = Some(key);
        }
        found
    }
}

impl AsRef<str> for Key {
    fn as_ref(&self) -> &str {
        self.name
    }
}

/// A part of the file such as `[kitchen]`, and the struct that it is read into.
pub(crate) trait Section: Sized {
    const KEYS: &'static [Key];

    /// What it gives is of no use if it has noted a fault.
    fn read(section: Cursor<'_>) -> Self;

    /// A place for each key that has a sentence. All are empty if there is no `section`.
    fn sentences(section: Option<&Self>, spell: fn(f64) -> String) -> Vec<Option<String>>;
}

/// A value that a sentence can give as a number.
pub(super) trait Stated {
    fn figure(&self) -> Option<f64>;
}

impl<T: Stated> Stated for Option<T> {
    fn figure(&self) -> Option<f64> {
        self.as_ref()?.figure()
    }
}

impl Stated for Millis {
    fn figure(&self) -> Option<f64> {
        Some(self.as_minutes())
    }
}

impl Stated for f64 {
    fn figure(&self) -> Option<f64> {
        Some(*self)
    }
}

impl Stated for u32 {
    fn figure(&self) -> Option<f64> {
        Some(f64::from(*self))
    }
}

/// Declares a [`Section`]. An entry is the name of a key, and then any of these, in this order:
///
/// - `: Type = reading`, which makes it a field. The reading is a call of [`Cursor::or`], [`Cursor::read`],
///   [`Cursor::needed`] or [`Cursor::with_others`], less the name. A key with no field is read by whatever it goes into.
/// - `, words(…)`, `, holds(…)` and `, inner(…)`, as for any [`Key`].
/// - `=> "sentence"`, which a report lists among its assumptions, with the figure in place of `VALUE`. It may go on
///   `or "sentence"`, for when the key is left out.
macro_rules! section {
    ($(#[$attribute:meta])* $section:ident {
        $($name:ident $(: $type:ty = $reading:ident($($argument:expr),*))?
            $(, $detail:ident($($given:expr),*))*
            $(=> $sentence:literal $(or $otherwise:literal)?)?;)*
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Debug)]
        pub(crate) struct $section {
            $($(pub(crate) $name: $type,)?)*
        }

        impl Section for $section {
            const KEYS: &'static [Key] = &[$(key(stringify!($name))$(.$detail($($given),*))*),*];

            fn read(section: Cursor<'_>) -> Self {
                Self {
                    $($($name: section.$reading(stringify!($name), $($argument),*),)?)*
                }
            }

            #[allow(unused_variables, reason = "some sections have no sentence")]
            fn sentences(section: Option<&Self>, spell: fn(f64) -> String) -> Vec<Option<String>> {
                vec![$($(section.and_then(|section| match section.$name.figure() {
                    Some(figure) => Some($sentence.replace("VALUE", &spell(figure))),
                    None => None$(.or(Some($otherwise.to_owned())))?,
                }),)?)*]
            }
        }
    };
}
pub(super) use section;
