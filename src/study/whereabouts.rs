//! The file and sheet of a row, as results give them.

use serde::Serialize;

use crate::guests::Place;
use crate::history::Account;

/// Where there is only one file or sheet, the line says enough and both are left out.
#[derive(Default, Serialize)]
pub(crate) struct Whereabouts {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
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
