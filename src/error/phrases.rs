//! The usual ways to complain about a user's text.

/// How many characters of a user's text a message repeats.
const MOST_QUOTED: usize = 200;
/// How many known words a message lists.
const MOST_KNOWN: usize = 20;
/// A known word that is this like a mistyped one is suggested for it.
const LIKE_ENOUGH: f64 = 0.75;

/// A path without its folders.
pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Whether a terminal, a spreadsheet or an XML parser would act on a character instead of showing it.
pub(crate) fn is_unprintable(character: char) -> bool {
    let turns_text_round = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    character.is_control() || turns_text_round || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// A user's text with a space for each character that [is unprintable](is_unprintable).
pub(crate) fn printable(text: &str) -> String {
    text.replace(is_unprintable, " ")
}

/// A user's text in quotes, cut to a readable length.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(MOST_QUOTED) {
        Some((cut, _)) => format!("\"{}...\"", printable(&text[..cut])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// Up to `most` texts in quotes, with commas between them.
pub(crate) fn quote_all<S: AsRef<str>>(texts: impl IntoIterator<Item = S>, most: usize) -> String {
    let mut texts = texts.into_iter();
    let quoted: Vec<String> = texts
        .by_ref()
        .take(most)
        .map(|text| quote(text.as_ref()))
        .collect();
    match texts.count() {
        0 => quoted.join(", "),
        more => format!("{} and {more} more", quoted.join(", ")),
    }
}

/// The usual shape of a complaint about one value.
pub(crate) fn expected(what: &str, found: &str) -> String {
    match found {
        "" => format!("expected {what}, found nothing"),
        _ => format!("expected {what}, found {}", quote(found)),
    }
}

/// Complains of a word that is none of `known`, and suggests the nearest.
pub(crate) fn unknown<S: AsRef<str>>(
    what: &str,
    word: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    let mut known: Vec<String> = known
        .into_iter()
        .map(|known| printable(known.as_ref()))
        .collect();
    let complaint = format!("unknown {what} {}", quote(word));
    if known.is_empty() {
        return complaint;
    }
    if let Some(meant) = probably_meant(word, &known) {
        return format!("{complaint}; did you mean {}?", quote(meant));
    }
    known.truncate(MOST_KNOWN);
    format!("{complaint}; expected one of: {}", known.join(", "))
}

/// The known word most like `word`, if it is like enough.
fn probably_meant<'a>(word: &str, known: &'a [String]) -> Option<&'a str> {
    // Only the start is compared, so that a huge word takes no longer.
    let start: String = word.to_lowercase().chars().take(MOST_QUOTED).collect();
    let likeness = |known: &str| strsim::jaro_winkler(&start, &known.to_lowercase());
    let nearest = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    (likeness(nearest) > LIKE_ENOUGH).then_some(nearest)
}
