//! Warnings cut down to what a terminal should show.

use super::diagnostic::{Code, Diagnostic, Severity};
use crate::numerals::counted;

const MOST_LINES: usize = 3;

/// Every warning, and as many notes as leave three lines in all. The last line then says where the others are.
pub fn in_brief(all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let lines_of = |one: &Diagnostic| one.to_string().lines().count();
    if all.iter().map(lines_of).sum::<usize>() <= MOST_LINES {
        return all;
    }
    let (notes, mut shown): (Vec<_>, Vec<_>) = all
        .into_iter()
        .partition(|one| one.severity == Severity::Note);
    let mut lines: usize = shown.iter().map(lines_of).sum();
    let mut left_out = 0;
    for note in notes {
        if left_out == 0 && lines + lines_of(&note) < MOST_LINES {
            lines += lines_of(&note);
            shown.push(note);
        } else {
            left_out += 1;
        }
    }
    if left_out > 0 {
        let rest = format!(
            "{} on the reading, listed by inspect and at the end of a report",
            counted(left_out, "more note")
        );
        shown.push(Diagnostic::new(rest).about(Code::Input).into_note());
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    fn messages(warnings: usize, notes: usize) -> Vec<String> {
        let notes = (0..notes).map(|_| Diagnostic::new("note").into_note());
        let all = notes.chain((0..warnings).map(|_| Diagnostic::new("warning")));
        in_brief(all.collect())
            .into_iter()
            .map(|one| one.message)
            .collect()
    }

    #[test]
    fn notes_give_way_and_warnings_never_do() {
        let rest = "4 more notes on the reading, listed by inspect and at the end of a report";
        assert_eq!(messages(0, 3), ["note"; 3]);
        assert_eq!(messages(1, 5), ["warning", "note", rest]);
        assert_eq!(messages(3, 4), ["warning", "warning", "warning", rest]);
        assert_eq!(messages(5, 0), ["warning"; 5]);
    }
}
