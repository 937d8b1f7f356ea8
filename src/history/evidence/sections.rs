//! The sections that behave alike are fitted together, and the others are left out.

use std::collections::{BTreeMap, BTreeSet};

use super::habits::{Habits, Unlikeness};
use super::visits::{LARGEST_AT_TABLES, is_seated, rough_stay, week_number};
use crate::floor::Floor;
use crate::read::{History, Reason, Spot, Visit};
use crate::stats::at_share;

/// A section that is idle for so many weeks on end is open only for a season.
const IDLE_WEEKS: usize = 6;

/// A section that is not like the busiest.
#[derive(Clone, Debug)]
pub(crate) struct OddSection {
    pub(crate) name: String,
    pub(crate) busiest: String,
    pub(crate) parties: usize,
    pub(crate) why: Unlikeness,
    /// It is not if the user has asked for it, or the floor has its tables.
    pub(crate) is_left_out: bool,
}

impl OddSection {
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }
}

/// The seated parties of one section.
struct Section<'a> {
    name: &'a str,
    seated: Vec<&'a Visit>,
}

impl Section<'_> {
    /// A banquet hall is not the standard, however many it has fed.
    fn guest_minutes(&self) -> f64 {
        let of_one = |visit: &&Visit| {
            let stay = rough_stay(visit);
            f64::from(visit.size) * stay.length().as_minutes()
        };
        let at_tables = self
            .seated
            .iter()
            .filter(|visit| visit.size <= LARGEST_AT_TABLES);
        at_tables.map(of_one).sum()
    }

    fn is_on(&self, floor: &Floor, spots: &[Spot]) -> bool {
        let is_at_its_tables = |visit: &&&Visit| {
            let tables = &spots[visit.spot].tables;
            tables.iter().any(|id| floor.find_named(id).is_some())
        };
        floor.sections.find(self.name).is_some()
            || 2 * self.seated.iter().filter(is_at_its_tables).count() > self.seated.len()
    }

    fn season(&self, weeks: &BTreeSet<i64>) -> Option<Unlikeness> {
        /// A section that has fewer parties in a good week is idle by chance.
        const FEWEST_A_WEEK: usize = 20;
        let mut by_week: BTreeMap<i64, usize> = weeks.iter().map(|&week| (week, 0)).collect();
        for visit in &self.seated {
            *by_week.entry(week_number(visit.date)).or_default() += 1;
        }
        let counts: Vec<usize> = by_week.into_values().collect();
        let good_week = at_share(&mut counts.clone(), 0.9)?;
        let idle_spells = counts.split(|&count| count * FEWEST_A_WEEK > good_week);
        let idle_weeks = idle_spells.map(<[usize]>::len).max()?;
        (good_week >= FEWEST_A_WEEK && idle_weeks >= IDLE_WEEKS)
            .then_some(Unlikeness::Seasonal { idle_weeks })
    }
}

/// Sets aside the parties of the sections that are left out.
pub(crate) fn sift(history: &mut History, floor: Option<&Floor>) -> Vec<OddSection> {
    let column = history.section_column.as_ref();
    let is_filtered = column.is_some_and(|column| column.is_filtered);
    let odd = odd_sections(&history.visits, &history.spots, floor, is_filtered);
    let mut reasons = Vec::new();
    for spot in &history.spots {
        let left_out = odd
            .iter()
            .filter(|section| section.is_left_out)
            .find(|section| section.is_called(&spot.section));
        reasons.push(left_out.map(|section| Reason::OtherSection(section.name.clone())));
    }
    history.sift(|visit| reasons[visit.spot].clone());
    odd
}

/// `is_filtered` says that the user has picked the sections.
pub(crate) fn odd_sections(
    visits: &[Visit],
    spots: &[Spot],
    floor: Option<&Floor>,
    is_filtered: bool,
) -> Vec<OddSection> {
    let sections = from_the_busiest(visits, spots);
    let Some((busiest, others)) = sections.split_first() else {
        return Vec::new();
    };
    let habits = Habits::of(&busiest.seated);
    let weeks = busiest
        .seated
        .iter()
        .map(|visit| week_number(visit.date))
        .collect();
    let mut odd = Vec::new();
    for section in others {
        let is_wanted = is_filtered || floor.is_some_and(|floor| section.is_on(floor, spots));
        let season = || section.season(&weeks).filter(|_| !is_wanted);
        if let Some(why) = habits.unlike(&section.seated).or_else(season) {
            odd.push(OddSection {
                name: section.name.to_owned(),
                busiest: busiest.name.to_owned(),
                parties: section.seated.len(),
                why,
                is_left_out: !is_wanted,
            });
        }
    }
    odd
}

fn from_the_busiest<'a>(visits: &'a [Visit], spots: &'a [Spot]) -> Vec<Section<'a>> {
    let keys: Vec<String> = spots
        .iter()
        .map(|spot| spot.section.to_lowercase())
        .collect();
    let mut by_name: BTreeMap<&str, Section<'_>> = BTreeMap::new();
    for visit in visits.iter().filter(|visit| is_seated(visit)) {
        let section = by_name.entry(&keys[visit.spot]).or_insert_with(|| Section {
            name: &spots[visit.spot].section,
            seated: Vec::new(),
        });
        section.seated.push(visit);
    }
    let mut sections: Vec<Section<'_>> = by_name.into_values().collect();
    sections.sort_by_cached_key(|section| std::cmp::Reverse(section.guest_minutes() as u64));
    sections
}
