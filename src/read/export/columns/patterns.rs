//! Which headers may stand for which field. The values have the last word.

use super::header::Header;
use super::vocabulary::Concept::{self, *};
use super::vocabulary::Concepts;
use crate::read::model::Field;

/// The headers that have all of `needs`, and nothing else but `allows`.
struct Pattern {
    needs: &'static [Concept],
    allows: &'static [Concept],
}

const fn pattern(needs: &'static [Concept], allows: &'static [Concept]) -> Pattern {
    Pattern { needs, allows }
}

const WHOSE: &[Concept] = &[Reservation, Booking, Visit, Party, Order, Check];
const COUNTED: &[Concept] = &[
    Count,
    Number,
    Total,
    Party,
    Guests,
    Guest,
    Reservation,
    Booking,
    Visit,
    Order,
    Check,
    Actual,
];
const CLOCKED: &[Concept] = &[
    Time,
    Date,
    Actual,
    Guest,
    Guests,
    Party,
    Table,
    Visit,
    Reservation,
    Booking,
    Order,
    Check,
];
const FLAGGED: &[Concept] = &[
    Date,
    Time,
    Status,
    Reservation,
    Booking,
    Visit,
    Order,
    Check,
    Guest,
];
const OF_A_BILL: &[Concept] = &[Amount, Total, Order, Check, Bill];

const DATE: &[Pattern] = &[
    pattern(&[Business, Date], &[Order]),
    pattern(&[Visit, Date], &[Reservation, Booking, Start, Time]),
    pattern(&[Arrival, Date], &[Time]),
    pattern(&[Reservation, Date], &[Start]),
    pattern(&[Date], &[Start]),
    pattern(&[Booking, Date], &[Start]),
    pattern(&[Order, Date], &[]),
    pattern(&[Opened, Date], &[Order, Check]),
    pattern(&[Check, Date], &[]),
    pattern(&[Bill, Date], &[]),
    pattern(&[Seated, Date], &[]),
    pattern(&[Date, Time], &[Reservation, Booking, Start, Order]),
];
const TIME: &[Pattern] = &[
    pattern(&[Visit, Time], &[Date, Reservation, Booking]),
    pattern(&[Reservation, Time], &[Start, Planned]),
    pattern(&[Time], &[Date, Site, Actual]),
    pattern(&[Queue, Start], &[Time, Date]),
    pattern(&[Wait, Start], &[Time, Date]),
    pattern(&[Queue], &[Time, Date]),
    pattern(&[Start], &[Time, Date, Reservation, Booking, Planned]),
    pattern(&[Reservation, Time], &[Date]),
    pattern(&[Booking, Time], &[]),
    pattern(&[Arrival], &[Time, Date, Planned, Guest, Guests, Party]),
    pattern(&[Booking, Time], &[Date]),
    pattern(&[Time], &[Date, Order, Check, Bill, Planned, Business]),
    pattern(&[Reservation], &[]),
    pattern(&[Visit], &[]),
];
const SIZE: &[Pattern] = &[
    pattern(&[Size], COUNTED),
    pattern(&[Guests], COUNTED),
    pattern(&[Guest, Count], COUNTED),
    pattern(&[Guests, Max], &[]),
    pattern(&[Guests, Planned], &[Count, Number]),
    // In Toast's list of checks.
    pattern(&[Table, Size], &[]),
    pattern(&[Party], &[Count]),
    pattern(&[Adults], COUNTED),
    pattern(&[Count], &[]),
];
const STAY: &[Pattern] = &[
    pattern(&[Duration, Actual], &[Total, Visit]),
    pattern(
        &[Duration],
        &[
            Total,
            Time,
            Visit,
            Reservation,
            Booking,
            Table,
            Seated,
            Order,
            Check,
        ],
    ),
    pattern(&[Duration, Planned], &[Visit]),
    pattern(&[Turn], &[Time, Table]),
    pattern(&[Time], &[Visit, Table]),
    pattern(&[], &[]),
];
const SEATED: &[Pattern] = &[
    pattern(&[Seated], CLOCKED),
    pattern(&[Visit, Start], &[Time, Date]),
    pattern(&[Opened], CLOCKED),
];
/// A till often closes its orders in a batch at night, so that is the last resort.
const LEFT: &[Pattern] = &[
    pattern(&[Left], CLOCKED),
    pattern(&[Paid], CLOCKED),
    pattern(&[Payment], &[Time, Date]),
    pattern(&[Closed], CLOCKED),
];
const SPEND: &[Pattern] = &[
    pattern(&[Spend], &[Amount, Total, Visit, Party, Table]),
    pattern(&[Net], OF_A_BILL),
    pattern(&[Subtotal], OF_A_BILL),
    pattern(&[Amount], &[Order, Check, Bill]),
    pattern(&[Total], OF_A_BILL),
    pattern(&[Bill], &[]),
    pattern(&[Amount, Paid], &[Total, Net]),
    pattern(&[Total, Paid], &[]),
    pattern(&[Total, Payment], &[Amount]),
    pattern(&[Item, Total], &[Amount, Net]),
    pattern(&[Item, Amount], &[Net]),
];
const ID: &[Pattern] = &[
    pattern(&[Order, Id], &[]),
    pattern(&[Reservation, Id], &[]),
    pattern(&[Booking, Id], &[]),
    pattern(&[Order, Number], &[Id]),
    pattern(&[Reservation, Number], &[Id]),
    pattern(&[Booking, Number], &[Id]),
    pattern(&[Visit, Id], &[]),
    pattern(&[Party, Id], &[]),
    pattern(&[Check, Id], &[]),
    pattern(&[Check, Number], &[Id]),
    pattern(&[Bill, Id], &[]),
    pattern(&[Bill, Number], &[Id]),
    pattern(&[Id], &[]),
    pattern(&[Order], &[]),
    pattern(&[Check], &[]),
];
const CHECK: &[Pattern] = &[
    pattern(&[Check, Id], &[]),
    pattern(&[Check, Number], &[Id]),
    pattern(&[Bill, Id], &[]),
    pattern(&[Bill, Number], &[Id]),
    pattern(&[Payment, Id], &[]),
    pattern(&[Check], &[]),
];
const STATUS: &[Pattern] = &[
    pattern(&[Status], &[Reservation, Booking]),
    pattern(&[Status], WHOSE),
    pattern(&[Status], &[Name]),
    pattern(&[State], WHOSE),
];
const TABLES: &[Pattern] = &[
    pattern(&[Table], &[Number]),
    pattern(&[Table, Name], &[]),
    pattern(&[Table, Id], &[]),
];
const SECTION: &[Pattern] = &[
    pattern(&[RevenueCentre], &[Name]),
    pattern(&[Section], &[Name, Visit, Table, Seated, Reservation]),
    pattern(&[Table, Site], &[]),
    pattern(&[Site], &[]),
    pattern(&[Seated], &[Type]),
    pattern(&[RevenueCentre, Id], &[]),
    pattern(&[Section, Id], &[Visit]),
];
const SITE: &[Pattern] = &[
    pattern(&[Site], &[Name]),
    pattern(&[Site], &[Id, Number]),
    pattern(&[Business, Name], &[]),
];
const SOURCE: &[Pattern] = &[
    pattern(&[Source], &[Reservation, Booking, Visit, Name, Type]),
    pattern(&[Channel], &[Reservation, Booking, Visit, Name, Source]),
    pattern(
        &[Type],
        &[Reservation, Booking, Visit, Guest, Party, Arrival],
    ),
];
const ORDER_TYPE: &[Pattern] = &[
    pattern(&[Type], &[Order, Visit, Business, Check, Name]),
    pattern(&[EatenIn], &[Order, EatenElsewhere]),
    pattern(&[EatenElsewhere], &[Order]),
];
const CANCELLED: &[Pattern] = &[pattern(&[Cancelled], FLAGGED)];
const NO_SHOW: &[Pattern] = &[
    pattern(&[NoShow], FLAGGED),
    pattern(&[Showed], &[Guest, Guests, Party]),
];
const WALK_IN: &[Pattern] = &[
    pattern(&[WalkIn], WHOSE),
    pattern(&[Reservation], &[]),
    pattern(&[Booking], &[]),
];
const VOIDED: &[Pattern] = &[pattern(&[Voided], FLAGGED)];
const QUEUE_END: &[Pattern] = &[
    pattern(&[Queue, Left], &[Time, Date]),
    pattern(&[Wait, Left], &[Time, Date]),
];

const CREATED: &[Pattern] = &[
    pattern(&[Created], &[Date, Time, Reservation, Booking]),
    pattern(&[Booking, Date], &[Time]),
    pattern(&[Reservation, Date], &[Time]),
];
const QUOTED: &[Pattern] = &[
    pattern(&[Quoted], &[Wait, Time, Duration]),
    pattern(&[Planned, Wait], &[Time, Duration]),
];

/// From the likeliest.
fn patterns(field: Field) -> &'static [Pattern] {
    match field {
        Field::Date => DATE,
        Field::Time => TIME,
        Field::Size => SIZE,
        Field::Status => STATUS,
        Field::Tables => TABLES,
        Field::Stay => STAY,
        Field::Seated => SEATED,
        Field::Left => LEFT,
        Field::Spend => SPEND,
        Field::Source => SOURCE,
        Field::Site => SITE,
        Field::Id => ID,
        Field::Section => SECTION,
        Field::Cancelled => CANCELLED,
        Field::NoShow => NO_SHOW,
        Field::WalkIn => WALK_IN,
        Field::Check => CHECK,
        Field::Voided => VOIDED,
        Field::OrderType => ORDER_TYPE,
        Field::QueueEnd => QUEUE_END,
        Field::Created => CREATED,
        Field::Quoted => QUOTED,
        Field::Name
        | Field::Note
        | Field::Server
        | Field::WishedSection
        | Field::WishedKind
        | Field::ShutTables => &[],
    }
}

/// How well a header suits a field. The lesser is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HeaderRank {
    pattern: usize,
    spare_concepts: u32,
}

impl Header {
    /// `None` if its words do not speak of `field`.
    pub(super) fn rank_as(&self, field: Field) -> Option<HeaderRank> {
        // A unit alone, such as "Minutes", is the only header with no concept that means anything.
        if self.has_unknown_word || (self.concepts.count() == 0 && self.unit.is_none()) {
            return None;
        }
        for (position, pattern) in patterns(field).iter().enumerate() {
            let needs = Concepts::of(pattern.needs);
            let spare = self.concepts.without(needs);
            if self.concepts.common(needs) == needs
                && spare.without(Concepts::of(pattern.allows)).count() == 0
            {
                return Some(HeaderRank {
                    pattern: position,
                    spare_concepts: spare.count(),
                });
            }
        }
        None
    }

    /// Whether it counts children, who are added to the adults.
    pub(super) fn counts_children(&self) -> bool {
        let spare = self.concepts.without(Concepts::of(COUNTED));
        !self.has_unknown_word && spare == Concepts::of(&[Children])
    }

    /// Whether its words speak of any field.
    pub(in crate::read::export) fn is_known(&self) -> bool {
        self.counts_children()
            || Field::ALL
                .iter()
                .any(|field| self.rank_as(*field).is_some())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_matched_by_its_words() {
        let cases = [
            (
                Field::Size,
                "reservation_party_size|numberOfGuests|# of Guests|PARTYSIZE|Aantal personen|Nº de pessoas",
            ),
            (
                Field::Size,
                "max_guests|clientCount|Personenzahl|Nb. couverts|Numero coperti|party.size|reserve_visitors",
            ),
            (
                Field::Date,
                "Date of reservation|Data prenotazione|Reserveringsdatum|mealDate|Data da reserva|[Date]",
            ),
            (
                Field::Time,
                "Heure d'arrivée|Ankunftszeit|VisitDateTime|Orario|Horário|time (UTC)|real_datetime_of_slot",
            ),
            (
                Field::Tables,
                "Tischnummer|table_no.|Table(s)|tableGuid|MesaAsignada|tables.name|Tafelnr",
            ),
            (
                Field::Id,
                "orderGuid|invoice_no|Order #|BookingReference|Reservierungsnummer|Numero ordine",
            ),
            (
                Field::Stay,
                "Duration (Opened to Paid)|duration_minutes|Minutes|Durata|Length of stay",
            ),
        ];
        for (field, headers) in cases {
            for header in headers.split('|') {
                assert!(Header::new(header).rank_as(field).is_some(), "{header}");
            }
        }
        for header in [
            "Guest Name",
            "Guest Number",
            "Number of tables",
            "Table Type",
            "Total Tax",
            "Order Source",
            "",
        ] {
            assert!(!Header::new(header).is_known(), "{header}");
        }
    }
}
