//! The host's sheet, and its chart.

use crate::error::Result;
use crate::results::charts::timeline;
use crate::show::{Document, Illustrated};
use crate::tonight::reseat::Reseat;

impl Illustrated for Reseat {
    fn document(&self) -> Result<Document> {
        let mut figure = timeline::figure(&self.book.service, &self.book.log(0), "", "Booked");
        figure.title = "The new book, table by table".to_owned();
        figure.subtitle = "A bar is a planned stay, and gives the party's size.".to_owned();
        let page = self.page().table(self.bookings_table());
        Ok(Document::new(page, vec![figure]))
    }
}
