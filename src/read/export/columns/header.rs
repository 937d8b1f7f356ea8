//! A header taken apart into words, so that `numberOfGuests`, `Date of reservation` and `Tischnummer` need no entries
//! of their own.

use super::vocabulary::{Concept, Concepts, meaning};
use crate::read::values::{Unit, among, plain};

/// No header of a known column is longer.
const LONGEST: usize = 100;
/// The most words that a phrase of the vocabulary has.
const LONGEST_PHRASE: usize = 3;

#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub(in crate::read::export) text: String,
    pub(super) concepts: Concepts,
    pub(super) has_unknown_word: bool,
    /// As in `Duration (seconds)`.
    pub(in crate::read::export) unit: Option<Unit>,
    pub(in crate::read::export) is_utc: bool,
    pub(in crate::read::export) is_local: bool,
    pub(in crate::read::export) is_in_cents: bool,
}

impl Header {
    pub(in crate::read::export) fn new(text: &str) -> Self {
        let mut header = Self {
            text: text.to_owned(),
            ..Self::default()
        };
        if text.len() > LONGEST {
            return Self {
                has_unknown_word: true,
                ..header
            };
        }
        let (name, remark) = match text.find(['(', '[']) {
            Some(bracket) if bracket > 0 => text.split_at(bracket),
            _ => (text, ""),
        };
        header.add_name(&words(name));
        header.add_remark(&words(remark));
        // Square's API gives all money in the smallest coin.
        header.is_in_cents |= text.ends_with("_money.amount");
        // "GMT+1" is the restaurant's own zone.
        header.is_utc &= !text.contains(|c: char| ('1'..='9').contains(&c));
        // Spanish for a site, and English for the restaurant's clock.
        if plain(name) == "local" {
            header.concepts = Concepts::of(&[Concept::Site]);
        }
        header
    }

    pub(in crate::read::export) fn has(&self, concept: Concept) -> bool {
        self.has_any(&[concept])
    }

    pub(in crate::read::export) fn has_any(&self, concepts: &[Concept]) -> bool {
        self.concepts.common(Concepts::of(concepts)).count() > 0
    }

    pub(in crate::read::export) fn speaks_of_reservations(&self) -> bool {
        self.has_any(&[Concept::Reservation, Concept::Booking])
    }

    /// Whether it heads the host's own remarks on a visit. A guest's notes may tell of earlier visits.
    pub(in crate::read::export) fn is_of_notes(&self) -> bool {
        const NOTES: &str = "note notes comment comments remark remarks notiz notizen bemerkung bemerkungen kommentar \
                             remarque remarques commentaire nota notas observaciones opmerking opmerkingen observacoes";
        among(NOTES, &plain(&self.text))
    }

    /// Whether it heads the name or the number of whoever served the party.
    pub(super) fn is_of_servers(&self) -> bool {
        const SERVERS: &str = "server waiter waitress staff staffmember employee servedby kellner bedienung serveur camarero \
                               mesero cameriere ober kelner garcom";
        let name = plain(&self.text);
        let mut endings = ["name", "id", "guid", "number", "no", ""].into_iter();
        endings.any(|ending| {
            name.strip_suffix(ending)
                .is_some_and(|word| among(SERVERS, word))
        })
    }

    /// Whether `name` is this header but for case, accents and punctuation.
    pub(in crate::read::export) fn is_like(&self, name: &str) -> bool {
        let name = plain(name);
        !name.is_empty() && name == plain(&self.text)
    }

    fn add_name(&mut self, words: &[String]) {
        let mut rest = words;
        while let [word, ..] = rest {
            let mut lengths = (2..=LONGEST_PHRASE.min(rest.len())).rev();
            let phrase =
                lengths.find_map(|length| Some((length, meaning(&rest[..length].concat())?)));
            let (length, concepts) = match phrase {
                Some((length, concepts)) => (length, Some(concepts)),
                None => (1, compound_meaning(word)),
            };
            self.note_measure(word);
            self.has_unknown_word |= concepts.is_none() && Unit::named(word).is_none();
            self.concepts = self.concepts.with(concepts.unwrap_or_default());
            rest = &rest[length..];
        }
    }

    /// What is in brackets only explains, unless it narrows the column as in `Guests (children)`.
    fn add_remark(&mut self, words: &[String]) {
        let narrowing = Concepts::of(&[
            Concept::Adults,
            Concept::Children,
            Concept::Created,
            Concept::Aside,
        ]);
        for word in words {
            self.note_measure(word);
        }
        if let [word] = words {
            self.concepts = self
                .concepts
                .with(meaning(word).unwrap_or_default().common(narrowing));
        }
    }

    fn note_measure(&mut self, word: &str) {
        // The "d" of "heure d'arrivée" is no day.
        self.unit = Unit::named(word).filter(|_| word != "d").or(self.unit);
        self.is_utc |= ["utc", "gmt", "zulu"]
            .iter()
            .any(|zone| word.ends_with(zone));
        self.is_in_cents |= word.ends_with("cents") || word == "cent";
        self.is_local |= word == "local";
    }
}

/// Splits at punctuation, and where a capital starts a word as in `partySize` or `POSSubtotal`.
fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let letters: Vec<char> = text.chars().collect();
    for (position, &letter) in letters.iter().enumerate() {
        let follows_small = position > 0 && letters[position - 1].is_lowercase();
        let leads_small = letters
            .get(position + 1)
            .is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && (follows_small || leads_small) {
            spaced.push(' ');
        }
        match letter {
            '#' | '№' => spaced.push_str(" number "),
            // An accent written as a mark of its own.
            '\u{300}'..='\u{36f}' => {}
            _ if letter.is_alphanumeric() => spaced.push(letter),
            _ => spaced.push(' '),
        }
    }
    spaced
        .split(' ')
        .map(plain)
        .filter(|word| !word.is_empty())
        .collect()
}

/// The meaning of a word, or of the known words that are run together in it, with or without a linking s.
fn compound_meaning(word: &str) -> Option<Concepts> {
    if let Some(concepts) = meaning(word) {
        return Some(concepts);
    }
    // By the length of a start of the word: what that start means, if it can be taken apart.
    let mut starts: Vec<Option<Concepts>> = vec![None; word.len() + 1];
    starts[0] = Some(Concepts::default());
    for end in 1..=word.len() {
        for start in 0..end {
            let (Some(before), Some(part)) = (starts[start], word.get(start..end)) else {
                continue;
            };
            let is_link = part == "s" && start > 0 && end < word.len();
            let is_long_enough =
                part.len() >= 3 || matches!(part, "id" | "nr" | "no" | "of" | "at" | "is" | "de");
            let is_unit = part.len() >= 3 && Unit::named(part).is_some();
            let concepts = meaning(part)
                .filter(|_| is_long_enough)
                .or((is_link || is_unit).then(Concepts::default));
            if let Some(concepts) = concepts {
                starts[end] = Some(before.with(concepts));
                break;
            }
        }
    }
    starts[word.len()]
}
