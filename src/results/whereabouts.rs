//! The file and sheet of a row, as results give them.

use crate::guests::Place;
use crate::read::Account;

/// Where there is only one file or sheet, the line says enough and both are null.
#[derive(Default)]
pub(crate) struct Whereabouts {
    pub(crate) file: Option<String>,
    pub(crate) sheet: Option<String>,
}

impl Whereabouts {
    pub(crate) fn of(account: &Account, place: Place) -> Self {
        let is_in_a_file = place.line > 0;
        match account.origins.get(place.origin) {
            Some(origin) if is_in_a_file && account.has_several_origins() => Self {
                file: Some(origin.file.clone()),
                sheet: origin.sheet.clone(),
            },
            _ => Self::default(),
        }
    }
}
