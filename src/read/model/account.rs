//! What became of every row of some files.

use std::borrow::Cow;
use std::fmt::Display;

use crate::error::{Diagnostic, file_name, quote};
use crate::guests::Place;
use crate::time::Millis;

/// A file, or one sheet of a workbook that has several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) file: String,
    pub(crate) sheet: Option<String>,
}

impl Origin {
    pub(crate) fn of_file(file: &str) -> Self {
        Self {
            file: file.to_owned(),
            sheet: None,
        }
    }

    pub(crate) fn fault(&self, message: impl Display) -> Diagnostic {
        Diagnostic {
            sheet: self.sheet.clone(),
            ..Diagnostic::in_file(&self.file, message)
        }
    }

    /// Without folders, for a table or the middle of a sentence.
    pub(crate) fn label(&self) -> String {
        match &self.sheet {
            Some(sheet) => format!("{} sheet {}", file_name(&self.file), quote(sheet)),
            None => file_name(&self.file).to_owned(),
        }
    }
}

/// Why a row was not used.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reason {
    Totals,
    HeaderAgain,
    Heading,
    Filtered,
    OtherSite(String),
    Void,
    EatenElsewhere,
    Refund,
    NoTable,
    NoGuests,
    /// The row that stands for it.
    InAnotherFile(Place),
    /// The first row of its party.
    SameParty(Place),
    BriefOrder(Millis),
    MistypedCount(u16),
    NoShow,
    Cancelled,
    GaveUp(Option<Millis>),
    OtherDate,
    StillToCome,
    OtherWeekday,
    OtherShift,
    NoShift,
    ClosedDay,
    /// The section, which is not like the one that is fitted.
    OtherSection(String),
    AtTheBar,
    /// The restaurant has changed since.
    BeforeAChange,
    Function(u16),
    /// The hours that it is outside.
    OutsideHours(String),
    WalkIn,
    Gone,
    YetToCome,
    BeforeOpening,
    OffTheFloor,
    InAShutRoom,
    /// What could not be read.
    Unreadable(String),
}

impl Reason {
    /// The rule that `check` reports it under, if someone should mend it.
    pub(crate) fn rule(&self) -> Option<&'static str> {
        match self {
            Self::BeforeOpening => Some("before-opening"),
            Self::Unreadable(_) => Some("unreadable"),
            _ => None,
        }
    }

    /// The words that all such rows share.
    pub(crate) fn kind(&self) -> Cow<'_, str> {
        let words = match self {
            Self::Totals => "totals row",
            Self::HeaderAgain => "the header again",
            Self::Heading => "a heading or note",
            Self::Filtered => "not among the rows asked for",
            Self::OtherSite(site) => return format!("another site: {}", quote(site)).into(),
            Self::Void => "void",
            Self::EatenElsewhere => "take-out or delivery",
            Self::Refund => "refund",
            Self::NoTable => "no table",
            Self::NoGuests => "no guests",
            Self::InAnotherFile(_) => "also in another file",
            Self::SameParty(_) => "joined to its party",
            Self::BriefOrder(_) => "brief order",
            Self::MistypedCount(_) => "mistyped guest count",
            Self::NoShow => "no-show",
            Self::Cancelled => "cancelled",
            Self::GaveUp(_) => "walk-in who left",
            Self::OtherDate => "another date",
            Self::StillToCome => "on a date that is still to come",
            Self::OtherWeekday => "not on one of the chosen days",
            Self::OtherShift => "not in this shift",
            Self::NoShift => "outside the hours of every shift",
            Self::ClosedDay => "on a day that was all but closed",
            Self::OtherSection(name) => return format!("in the section {}", quote(name)).into(),
            Self::AtTheBar => "at a stool or a bar",
            Self::BeforeAChange => "before the dates that show the restaurant as it is now",
            Self::Function(_) => "a function, too large to be a party at tables",
            Self::OutsideHours(hours) => return format!("outside {hours}").into(),
            Self::WalkIn => "a walk-in, not a booking",
            Self::Gone => "has left",
            Self::YetToCome => "a walk-in who has not come yet",
            Self::BeforeOpening => "before the scenario's opening time",
            Self::OffTheFloor => "sat at a table that is not on this floor",
            Self::InAShutRoom => "in a side room that is taken to be shut",
            Self::Unreadable(problem) => problem,
        };
        words.into()
    }
}

/// A row that was read and not used.
#[derive(Clone, Debug)]
pub(crate) struct SetAside {
    pub(crate) place: Place,
    pub(crate) reason: Reason,
}

/// How the rows of some files were read. Those used and those set aside add up to `rows`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Account {
    pub(crate) origins: Vec<Origin>,
    pub(crate) rows: usize,
    pub(crate) set_aside: Vec<SetAside>,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl Account {
    pub(crate) fn of_file(file: &str) -> Self {
        Self {
            origins: vec![Origin::of_file(file)],
            ..Self::default()
        }
    }

    pub(crate) fn put_aside(&mut self, place: Place, reason: Reason) {
        self.set_aside.push(SetAside { place, reason });
    }

    pub(crate) fn warn(&mut self, place: Place, warning: impl Display) {
        self.warnings.push(self.fault_at(place, warning));
    }

    pub(crate) fn warn_of_files(&mut self, warning: impl Display) {
        self.warnings.push(self.fault(warning));
    }

    pub(crate) fn used(&self) -> usize {
        self.rows - self.set_aside.len()
    }

    /// How many rows were set aside that someone should mend.
    pub(crate) fn faulty_rows(&self) -> usize {
        let rules = self.set_aside.iter().filter_map(|row| row.reason.rule());
        rules.count()
    }

    pub(crate) fn in_line_order(mut self) -> Self {
        self.set_aside.sort_by_key(|row| row.place);
        self
    }

    /// Whether a line number alone does not tell a row.
    pub(crate) fn has_several_origins(&self) -> bool {
        self.origins.len() > 1
    }

    /// What messages call all of the files: `march.csv`, or `march.csv and 11 more`.
    pub(crate) fn name(&self) -> String {
        let first = self.origins.first().map_or("", |origin| &origin.file);
        match self.origins.chunk_by(|a, b| a.file == b.file).count() {
            0 | 1 => first.to_owned(),
            files => format!("{first} and {} more", files - 1),
        }
    }

    /// A fault of the files as a whole.
    pub(crate) fn fault(&self, message: impl Display) -> Diagnostic {
        Diagnostic::in_file(&self.name(), message)
    }

    pub(crate) fn fault_at(&self, place: Place, message: impl Display) -> Diagnostic {
        self.origins[place.origin]
            .fault(message)
            .on_line(place.line)
    }

    /// `line 4`, or `march.csv line 4` where there are several files.
    pub(crate) fn locate(&self, place: Place) -> String {
        if self.has_several_origins() {
            format!("{} line {}", self.origins[place.origin].label(), place.line)
        } else {
            format!("line {}", place.line)
        }
    }

    /// A reason in full, with what is particular to its row in brackets.
    pub(crate) fn explain(&self, reason: &Reason) -> String {
        let detail = match reason {
            Reason::InAnotherFile(other) | Reason::SameParty(other) => self.locate(*other),
            Reason::BriefOrder(stay) => format!("open for only {:.0} minutes", stay.as_minutes()),
            Reason::MistypedCount(size) => {
                format!("{size} guests fit neither the table nor the bill")
            }
            Reason::Function(size) => format!("{size} guests"),
            Reason::GaveUp(Some(wait)) => format!("after {:.0} minutes", wait.as_minutes()),
            _ => return reason.kind().into_owned(),
        };
        format!("{} ({detail})", reason.kind())
    }
}
