//! The columns that no field reads: which of them may matter, and which must not be passed over. No message here
//! quotes a cell, since the column may hold names.

use std::collections::BTreeSet;

use super::resemblance::{Resemblance, resemblance};
use super::vocabulary::Concept;
use super::{Column, Columns};
use crate::error::{Remedy, Result, Setting};
use crate::numerals::counted;
use crate::read::model::{Account, Field};
use crate::read::values::yes_or_no;

/// One warning names the unread columns that may matter, however many files have them. `filtered` has the columns
/// that pick the rows of each sheet.
pub(crate) fn account_for_unread(
    sheets: &[Columns<'_>],
    filtered: &[Vec<usize>],
    account: &mut Account,
) -> Result<()> {
    let mut headers = BTreeSet::new();
    let mut remedies = Vec::new();
    for (columns, filtered) in sheets.iter().zip(filtered) {
        for (header, remedy) in judge_unread(columns, filtered)? {
            if headers.insert(header) {
                remedies.push(remedy);
            }
        }
    }
    if !remedies.is_empty() {
        let count = counted(remedies.len(), "column");
        let mut warning = account.fault(format!("{count} that may matter went unread"));
        warning.remedies = remedies;
        account.warnings.push(warning);
    }
    Ok(())
}

/// The header of each column to warn of, with what would read it, or else the question that one of them raises.
fn judge_unread(columns: &Columns<'_>, filtered: &[usize]) -> Result<Vec<(String, Remedy)>> {
    let mut suspects = Vec::new();
    for (position, column) in columns.unread() {
        if column.sample.is_empty() || filtered.contains(&position) {
            continue;
        }
        let Some(Resemblance {
            field,
            content,
            is_decisive,
        }) = resemblance(columns, position)
        else {
            continue;
        };
        // To name a field's column, or to leave it unread, answers for the others. Any yes or no may be another
        // way to cancel, though.
        if columns.is_named(field) && field != Field::Cancelled {
            continue;
        }
        if !is_decisive && is_of_no_use(columns, column, field) {
            continue;
        }
        if is_decisive && !columns.is_named(field) {
            let problem = format!(
                "{} seems to hold {content}, which would change which rows count",
                column.quoted()
            );
            let other_way = match columns.get(field) {
                Some(read) => read.remedy(format!("or keep to {}", read.quoted()), field),
                None => Remedy::new("or leave it unread", Setting::Column)
                    .value(format!("{}=", field.name())),
            };
            return Err(columns
                .refusal(problem)
                .remedy(column.remedy("read it", field))
                .remedy(other_way)
                .into());
        }
        let action = format!(
            "{} looks like {content}; if {}, read it",
            column.quoted(),
            condition(field)
        );
        let remedy = if field == Field::Size {
            let adults = columns
                .get(Field::Size)
                .map_or("", |read| &read.header.text);
            Remedy::new(action, Setting::Column)
                .value(format!("size={adults}+{}", column.header.text))
        } else if field == Field::Cancelled
            && !column
                .header
                .has_any(&[Concept::Cancelled, Concept::Active])
            && let Some(yes) = usual_yes(columns, position)
        {
            let action = format!(
                "{} looks like {content}; if only its rows with yes count, keep them",
                column.quoted()
            );
            Remedy::new(action, Setting::Where).value(format!("{}={yes}", column.header.text))
        } else {
            column.remedy(action, field)
        };
        suspects.push((column.header.text.clone(), remedy));
    }
    Ok(suspects)
}

/// Whether it only repeats a field that has a better column. Children, ticks and other dates may still add to theirs.
fn is_of_no_use(columns: &Columns<'_>, column: &Column<'_>, field: Field) -> bool {
    columns.has_values(field)
        && match field {
            Field::Id | Field::Section | Field::Site | Field::Seated => true,
            Field::Date | Field::Status => {
                column.header.has_any(&[Concept::Aside, Concept::Payment])
            }
            _ => false,
        }
}

/// A column's word for yes, if most rows have one. Read as cancellations, it would leave hardly a party.
fn usual_yes<'a>(columns: &Columns<'a>, position: usize) -> Option<&'a str> {
    let cells = columns.sheet.body().map(|row| row.cell(position));
    let mut ticks = cells.clone().filter(|cell| yes_or_no(cell) == Some(true));
    let is_usual = 2 * ticks.clone().count() > cells.count();
    ticks.next().filter(|_| is_usual)
}

/// When a column should be read as `field`.
fn condition(field: Field) -> &'static str {
    match field {
        Field::Date => "they are the visits' own",
        Field::Seated => "parties sat down then",
        Field::Left => "parties left then",
        Field::Size => "they are not among the guests",
        Field::Cancelled => "it says who cancelled",
        Field::NoShow => "it says who came",
        Field::Voided => "it marks rows that do not count",
        Field::WalkIn | Field::Source => "it says who booked",
        Field::Id => "rows that share one are one party",
        Field::Stay => "they are the stays",
        Field::Spend => "they are the bills",
        _ => "that is what you want",
    }
}

#[cfg(test)]
mod tests {
    use crate::read::{Input, Reading, inspect};

    /// The values of the flags that the warnings offer.
    fn offers(export: &str) -> Vec<String> {
        let input = Input::read("export", export.as_bytes()).unwrap();
        let inspection = inspect(&input, &Reading::default(), None).unwrap();
        let warnings = inspection.account.warnings.into_iter();
        let remedies = warnings.flat_map(|warning| warning.remedies);
        remedies.flat_map(|remedy| remedy.values).collect()
    }

    #[test]
    fn the_date_of_booking_is_not_offered_beside_that_of_the_visit() {
        let row = "2026-03-13,18:00,2026-02-20 09:14:02,2";
        for header in [
            "VisitDate,VisitTime,BookingDateTime,PartySize",
            "Visit Date,Time,Created Date,Size",
            "Date,Time,Created,Size",
        ] {
            assert!(offers(&format!("{header}\n{row}")).is_empty(), "{header}");
        }
        assert_eq!(
            offers(&format!("Date,Time,Noted,Size\n{row}")),
            ["date=Noted"]
        );
    }

    #[test]
    fn an_offer_to_add_children_has_no_control_character() {
        let offers = offers("Date,Time,Guests,Kids\u{1b}\n2026-03-13,19:00,4,2");
        assert_eq!(offers.len(), 1);
        assert!(offers[0].starts_with("size=Guests+Kids"));
        assert!(!offers[0].contains(char::is_control));
    }
}
