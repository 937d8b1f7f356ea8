//! Ids, sections and kinds by name.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// The words in use for sections, or for kinds, in any letter case and spacing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    words: Vec<String>,
    positions: FxHashMap<String, u16>,
}

impl Names {
    pub(crate) fn intern(&mut self, word: &str) -> u16 {
        *self.positions.entry(key(word)).or_insert_with(|| {
            self.words.push(word.trim().to_owned());
            (self.words.len() - 1) as u16
        })
    }

    pub(crate) fn find(&self, word: &str) -> Option<u16> {
        self.positions.get(&key(word)).copied()
    }

    /// The empty word stands for no preference.
    pub(crate) fn word(&self, position: Option<u16>) -> &str {
        position.map_or("", |position| &self.words[usize::from(position)])
    }

    pub(crate) fn words(&self) -> &[String] {
        &self.words
    }
}

/// What two spellings of a name have in common. Readers drop invisible marks, make all spaces alike and narrow
/// full-width figures.
fn key(word: &str) -> String {
    const INVISIBLE: [char; 4] = ['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}'];
    let lowercase = word.to_lowercase();
    if lowercase.bytes().all(|byte| byte.is_ascii_graphic()) {
        return lowercase;
    }
    let visible: String = lowercase.replace(INVISIBLE, "").nfkc().collect();
    let words: Vec<&str> = visible.split_whitespace().collect();
    words.join(" ")
}
