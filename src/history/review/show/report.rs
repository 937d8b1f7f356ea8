//! The report of `review`.

use super::charts;
use crate::error::Result;
use crate::history::review::Review;
use crate::show::{Document, Illustrated, Topic};

const SALES: &str = "Sales are the amounts of all orders that are not void, each counted once. Covers are the guests of the \
    parties that sat, with those of functions. A day runs from 04:00, and a week from Monday.";
const FUNCTIONS: &str = "A function is an order in a section for functions, or a party too large for any table. \
    It counts among the sales and the covers, and not in the use of the tables.";
const HOURS: &str = "An hour's figures are means over the dates on which you were open on that weekday. A bill is spread over its stay, \
    and a party whose bill was never closed is given the median stay of its size.";
const JUDGED: &str = "The seats of each table are judged from the parties that usually sit there, and the shifts from the \
    times at which parties come. Give a scenario to use your own.";
const GIVEN: &str = "The seats and the shifts are the scenario's.";
const DINING_ROOM: &str = "The dining room is the busiest section and those like it. It has no stools, no bar and no \
    section that is open only for a season.";
const SHUT: &str = "Tables that go unused together count as shut when they would otherwise have had parties, or when a \
    function has them. Their seats are then not available.";
const CHANGE: &str = "The interval comes from how far your own weeks differ, at the same distances, where nothing changed. \
    It is wide where the seasons move your trade.";

impl Illustrated for Review {
    fn document(&self) -> Result<Document> {
        let page = self.page().columns(&self.overview).account(&self.account);
        Ok(Document::new(page, charts::all(self)?).with_methods(self.methods()))
    }
}

impl Review {
    fn methods(&self) -> Vec<Topic> {
        let topic = |heading: &str, lines: &[&str]| Topic {
            heading: heading.to_owned(),
            lines: lines.iter().map(|&line| line.to_owned()).collect(),
        };
        let mut topics = vec![
            topic("Sales and covers", &[SALES, FUNCTIONS]),
            topic("The hours", &[HOURS]),
        ];
        if !self.figures.rooms.is_empty() {
            let seats = if self.are_seats_judged() {
                JUDGED
            } else {
                GIVEN
            };
            topics.push(topic("The room", &[seats, DINING_ROOM, SHUT]));
        }
        topics.extend(self.change.as_ref().map(|_| topic("The change", &[CHANGE])));
        topics
    }
}
