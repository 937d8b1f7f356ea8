//! Text made to fit its place.

use crate::error::printable;
use crate::show::words::wrap;

/// Lines of at most `most` characters. A longer word is shortened.
pub(super) fn lines(text: &str, most: u32) -> Vec<String> {
    let text = printable(text);
    let wrapped = wrap(&text, most as usize);
    wrapped.iter().map(|line| shortened(line, most)).collect()
}

/// The middle is what goes, since names that are alike mostly differ at one end.
pub(super) fn shortened(text: &str, most: u32) -> String {
    let letters: Vec<char> = printable(text).chars().collect();
    if letters.len() <= most as usize {
        return letters.into_iter().collect();
    }
    let kept = most.saturating_sub(1) as usize;
    let head = &letters[..kept / 2];
    let tail = &letters[letters.len() - kept.div_ceil(2)..];
    head.iter().chain(&['…']).chain(tail).collect()
}

pub(super) fn length(text: &str) -> u32 {
    text.chars().count() as u32
}
