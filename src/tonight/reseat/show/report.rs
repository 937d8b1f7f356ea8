//! The host's sheet, and its chart.

use crate::error::Result;
use crate::results::charts::timeline;
use crate::show::chart::Figure;
use crate::show::{Document, Illustrated};
use crate::tonight::reseat::Reseat;

impl Illustrated for Reseat {
    fn document(&self) -> Result<Document> {
        Ok(Document::new(
            self.page().table(self.bookings_table()),
            reseat(self)?,
        ))
    }
}

pub(super) fn reseat(reseat: &Reseat) -> Result<Vec<Figure>> {
    let book = &reseat.book;
    let mut figure = timeline::figure(&book.service, &book.log(0)?, "", "Booked");
    figure.title = "The new book, table by table".to_owned();
    figure.subtitle = "A bar is a planned stay, and gives the party's size.".to_owned();
    Ok(vec![figure])
}
