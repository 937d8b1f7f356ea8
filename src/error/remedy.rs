//! What a user can do about a fault, as a value that each front end words in its own way.

use serde::Serialize;

macro_rules! settings {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// Something that a user can set: a flag on the command line, an argument in Python, a control on a page.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Setting {
            $($(#[$doc])* $variant,)*
        }

        impl Setting {
            /// Its name in Python and in JSON, such as `date_order`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

settings! {
    /// Which header holds a field.
    Column = "column",
    /// What a status means.
    Status = "status",
    /// Whether dates are day first or month first.
    DateOrder = "date_order",
    /// One site of several.
    Site = "site",
    /// One service of several.
    Date = "date",
    /// Which rows to keep.
    Where = "where",
    /// Which sheets of a workbook to read.
    Sheet = "sheet",
    /// Whether parties booked or walked in.
    Source = "source",
    /// The restaurant's time zone.
    TimeZone = "time_zone",
    /// The decimal mark of amounts.
    Decimal = "decimal",
    /// A request to add to a book.
    Add = "add",
    /// The days of the week to fit.
    Days = "days",
    /// When the fitted service starts.
    From = "from",
    /// When the fitted service's arrivals end.
    To = "to",
    /// The share of parties that book.
    Booked = "booked",
    /// How long a party waits for a table.
    Patience = "patience",
    /// What holds parties up.
    Limit = "limit",
    /// How many threads to use.
    Threads = "threads",
    /// What a sweep varies.
    Vary = "vary",
    /// A bound on a metric.
    Target = "target",
    /// The metric that a search makes best.
    By = "by",
    /// The sizes of table on offer.
    Sizes = "sizes",
    /// The seats of the room to fill.
    Seats = "seats",
    /// The floor space to fill.
    Area = "area",
    /// The space that each size of table takes.
    Space = "space",
    /// The tables that cannot change.
    Keep = "keep",
    /// How many new tables may be joined.
    Join = "join",
    /// The most runs that a search may use.
    Budget = "budget",
    /// One shift of a week.
    Shift = "shift",
    /// The tables or sections to put out of use.
    Close = "close",
    /// The scenario that has the floor.
    Scenario = "scenario",
    /// The first date to use.
    Since = "since",
    /// The last date to use.
    Until = "until",
    /// The date of a change to review.
    Change = "change",
    /// Whether to fit a week of shifts.
    Week = "week",
    /// Tables that can be pushed together.
    Together = "together",
    /// Tables that cannot.
    Apart = "apart",
    /// How many of today's tables a search may take out.
    MaxChanges = "max_changes",
    /// The kinds of rule to tune.
    Only = "only",
    /// The lines of the bookings that stay where they are.
    Pin = "pin",
    /// The time that it is.
    Now = "now",
    /// The seconds that the solver may take.
    TimeLimit = "time_limit",
    /// A party and the tables to try it at.
    Try = "try",
    /// The first date to forecast.
    Start = "start",
    /// How many days to forecast.
    Ahead = "ahead",
    /// The bookings already made.
    Book = "book",
    /// A date on which the owner expects more guests, or fewer.
    Event = "event",
    /// The fewest hours that a server works.
    Stint = "stint",
    /// The most parties that a server has at once.
    PartiesEach = "parties_each",
    /// Whether to replace any file that has an output's name.
    Force = "force",
}

/// A way to mend a fault: give `setting` one of `values`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Remedy {
    /// What it does, as the start of a sentence that goes on "with ...": "say which", "choose one".
    pub action: String,
    /// What to set.
    pub setting: Setting,
    /// The values to choose from. It is empty where only the user can know the value.
    pub values: Vec<String>,
}

/// How a front end spells a setting, with its value if there is one.
pub type Spelling<'a> = &'a dyn Fn(Setting, Option<&str>) -> String;

impl Remedy {
    pub(crate) fn new(action: impl Into<String>, setting: Setting) -> Self {
        Self {
            action: action.into(),
            setting,
            values: Vec::new(),
        }
    }

    pub(crate) fn value(mut self, value: impl AsRef<str>) -> Self {
        self.values.push(super::phrases::printable(value.as_ref()));
        self
    }

    pub(super) fn worded(&self, spell: Spelling<'_>) -> String {
        let mut choices: Vec<String> = self
            .values
            .iter()
            .map(|value| spell(self.setting, Some(value)))
            .collect();
        if choices.is_empty() {
            choices.push(spell(self.setting, None));
        }
        format!("{} with {}", self.action, choices.join(" or "))
    }
}

/// A setting as it is typed in a shell. Errors are displayed in this way unless another is asked for.
pub(crate) fn as_flag(setting: Setting, value: Option<&str>) -> String {
    let flag = format!("--{}", setting.name().replace('_', "-"));
    let Some(value) = value else { return flag };
    match (setting, value.split_once('=')) {
        (Setting::Column, Some((field, header))) => {
            format!("{flag} {field}={}", shell_word(header))
        }
        _ => format!("{flag} {}", shell_word(value)),
    }
}

/// `text` as one word of a shell command, in the lightest quotes that keep it whole.
fn shell_word(text: &str) -> String {
    const SPECIAL_IN_DOUBLE_QUOTES: [char; 5] = ['"', '$', '`', '\\', '!'];
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-+.,/:".contains(c);
    if text.chars().all(is_plain) {
        text.to_owned()
    } else if text.contains(SPECIAL_IN_DOUBLE_QUOTES) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_reaches_maitre_as_it_was_meant_whatever_its_value_holds() {
        for value in [
            "size=Heads",
            "size=# of Guests",
            "spend=Total $",
            "size=Guest's \"count\"",
            "site=",
            "a=b;c",
        ] {
            let words = shlex::split(&as_flag(Setting::Column, Some(value))).unwrap();
            assert_eq!(words, ["--column", value]);
        }
    }
}
