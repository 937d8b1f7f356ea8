//! How far ahead guests book, and how many cancel, do not come or sit down late.

use serde::Serialize;

use super::share_of;
use crate::guests::SourceKind;
use crate::history::evidence::visits::{day_number, delay};
use crate::history::review::site::Site;
use crate::read::{Status, Visit};
use crate::stats::{at_share, median, ratio};

/// In minutes.
pub(crate) const LATE: f64 = 15.0;
/// The most days ahead of each band but the last.
const LEAD_LIMITS: [i64; 6] = [0, 1, 3, 7, 14, 30];

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Bookings {
    /// With those that were cancelled.
    pub(crate) count: usize,
    /// `None` if the files mark none, since many exports leave them out.
    pub(crate) cancelled_share: Option<f64>,
    /// Of those that were not cancelled.
    pub(crate) no_show_share: Option<f64>,
    pub(crate) no_show_covers: Option<u64>,
    /// Of those that have a time of seating, the ones that sat down over [`LATE`] after their time.
    pub(crate) late_share: Option<f64>,
    pub(crate) lead: Option<Lead>,
}

/// The days from the making of a booking until its visit.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Lead {
    pub(crate) median: i64,
    pub(crate) p80: i64,
    /// The first is the day itself.
    pub(crate) bands: Vec<LeadBand>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct LeadBand {
    pub(crate) from: i64,
    pub(crate) to: Option<i64>,
    pub(crate) share: f64,
}

impl Bookings {
    /// `None` if the files tell nothing of bookings but their number.
    pub(super) fn of(sites: &[Site], marks_no_shows: bool) -> Option<Self> {
        let mut all: Vec<&Visit> = Vec::new();
        for site in sites {
            let parties = site
                .parties
                .iter()
                .chain(&site.functions)
                .chain(&site.absences);
            all.extend(parties.filter(|visit| visit.source != Some(SourceKind::WalkIn)));
        }
        let with = |status: Status| all.iter().filter(move |visit| visit.status == status);
        let cancelled = with(Status::Cancelled).count() as f64;
        let no_shows = Some(with(Status::NoShow).count() as f64)
            .filter(|&count| marks_no_shows && count > 0.0);
        let delays = Vec::from_iter(all.iter().filter_map(|visit| delay(visit)));
        // Where the time of seating is the only one, every party is on time.
        let is_clocked_apart = delays.iter().any(|&delay| delay != 0.0);
        let bookings = Self {
            count: all.len(),
            cancelled_share: ratio(cancelled, all.len() as f64).filter(|&share| share > 0.0),
            no_show_share: no_shows.and_then(|count| ratio(count, all.len() as f64 - cancelled)),
            no_show_covers: no_shows.map(|_| {
                with(Status::NoShow)
                    .map(|visit| u64::from(visit.size))
                    .sum()
            }),
            late_share: share_of(&delays, |&delay| delay > LATE).filter(|_| is_clocked_apart),
            lead: Lead::of(&all),
        };
        let tells_more = bookings
            .cancelled_share
            .or(bookings.no_show_share)
            .or(bookings.late_share)
            .is_some();
        (tells_more || bookings.lead.is_some()).then_some(bookings)
    }
}

impl Lead {
    fn of(bookings: &[&Visit]) -> Option<Self> {
        let mut leads = Vec::new();
        for visit in bookings.iter().filter(|visit| visit.booked_on.is_some()) {
            // One that is made after midnight may be for that night's service.
            let days = day_number(visit.date) - day_number(visit.booked_on);
            leads.extend((days >= -1).then_some(days.max(0)));
        }
        let mut bands = Vec::new();
        let mut from = 0;
        for to in LEAD_LIMITS.map(Some).into_iter().chain([None]) {
            let share = share_of(&leads, |&days| {
                from <= days && to.is_none_or(|to| days <= to)
            })?;
            bands.push(LeadBand { from, to, share });
            from = to.unwrap_or(from) + 1;
        }
        Some(Self {
            median: median(&mut leads)?,
            p80: at_share(&mut leads, 0.8)?,
            bands,
        })
    }
}
