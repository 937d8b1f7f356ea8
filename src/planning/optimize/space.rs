//! The mixes that a search may choose from, and which of them are near each other.

use super::layout::MixFloors;
use super::search::Search;
use crate::error::Code;
use crate::error::{Diagnostic, Error, Remedy, Result, Setting};
use crate::floor::{LARGEST_PARTY, MOST_TABLES, Mix};
use crate::scenario::Scenario;

const MOST_SIZES: usize = 32;
/// Areas are counted in thousandths, so that they add up exactly.
const AREA_UNITS: f64 = 1000.0;
const TABLE_SPACES: std::ops::RangeInclusive<f64> = 0.001..=1e9;

/// A mix, as a count for each size of a [`Space`], without the kept tables.
pub(super) type Counts = Vec<u16>;

/// A size of table that a mix may have.
#[derive(Clone, Copy)]
pub(super) struct SizeOnOffer {
    /// The seats or the area that it takes.
    pub(super) cost: u64,
    /// Its position among the sizes.
    pub(super) position: usize,
    /// Of a size that is not on offer, no more than today's may stay.
    pub(super) most: u16,
}

pub(super) struct Space {
    /// In ascending order.
    pub(super) sizes: Vec<u16>,
    /// Cheapest first. A level is a position in it.
    pub(super) offers: Vec<SizeOnOffer>,
    /// The seats or the area to fill.
    pub(super) room: u64,
    /// Only for seats, which must come out exactly. An area is full when no further table fits.
    level_needed: Option<Vec<u8>>,
    /// Today's tables of these sizes.
    pub(super) today: Counts,
    /// How many of them may go.
    pub(super) most_changes: Option<u64>,
}

impl Space {
    pub(super) fn new(layout: &MixFloors<'_>, search: &Search) -> Result<Self> {
        if layout.today.floor.pieces().all(|piece| piece.is_shared())
            && search.seats.is_none()
            && search.area.is_none()
        {
            return Err(Error::new(
                "this floor has only shared tables, and a search never changes those",
            ));
        }
        let on_offer = sizes_on_offer(layout, search)?;
        let mut sizes = on_offer.clone();
        if search.max_changes.is_some() {
            sizes.extend(layout.replaceable().map(|table| table.seats));
            sizes.sort_unstable();
            sizes.dedup();
        }
        let count_of = |&size: &u16| {
            let alike = layout.replaceable().filter(|table| table.seats == size);
            alike.count() as u16
        };
        let today: Counts = sizes.iter().map(count_of).collect();
        let room = room_for_new_tables(layout, search)?;
        let mut offers = Vec::new();
        for (position, size) in sizes.iter().enumerate() {
            let is_on_offer = on_offer.contains(size);
            offers.push(SizeOnOffer {
                cost: cost(layout.today, search, *size)?,
                position,
                most: if is_on_offer {
                    u16::MAX
                } else {
                    today[position]
                },
            });
        }
        offers.sort_by_key(|offer| offer.cost);
        let kept: usize = layout.kept().map(|piece| piece.tables.len()).sum();
        if room / offers[0].cost > (MOST_TABLES - kept) as u64 {
            return Err(Error::new(
                "such a room could have more than 4,096 tables, which is the limit",
            ));
        }
        Ok(Self {
            level_needed: search.area.is_none().then(|| levels_needed(&offers, room)),
            most_changes: search.max_changes.map(u64::from),
            sizes,
            offers,
            room,
            today,
        })
    }

    /// The tables of a scenario, with a count for each size on offer.
    pub(super) fn mix_of(&self, scenario: &Scenario) -> Mix {
        let mut mix = scenario.floor.mix();
        for &size in &self.sizes {
            mix.entry(size).or_insert(0);
        }
        mix
    }

    /// Whether the offers up to `level` can fill so much.
    pub(super) fn can_fill(&self, level: usize, room: u64) -> bool {
        let needed = self.level_needed.as_ref();
        needed.is_none_or(|needed| usize::from(needed[room as usize]) <= level)
    }

    /// `None` if the mix takes more than there is.
    fn room_left(&self, counts: &[u16]) -> Option<u64> {
        let taken = |offer: &SizeOnOffer| offer.cost * u64::from(counts[offer.position]);
        self.room.checked_sub(self.offers.iter().map(taken).sum())
    }

    /// Whether it fills the room, within the limits on what may change.
    pub(super) fn has(&self, counts: &[u16]) -> bool {
        let has_more = |offer: &&SizeOnOffer| counts[offer.position] < offer.most;
        let is_full = |left: u64| match self.level_needed {
            Some(_) => left == 0,
            None => self
                .offers
                .iter()
                .filter(has_more)
                .all(|offer| offer.cost > left),
        };
        let gone = |(&today, &count): (&u16, &u16)| u64::from(today.saturating_sub(count));
        let changes: u64 = self.today.iter().zip(counts).map(gone).sum();
        counts.iter().any(|&count| count > 0)
            && self.room_left(counts).is_some_and(is_full)
            && self
                .offers
                .iter()
                .all(|offer| counts[offer.position] <= offer.most)
            && self.most_changes.is_none_or(|most| changes <= most)
    }

    /// Fills the rest of the room, with the largest tables that leave it fillable.
    fn completed(&self, mut counts: Counts) -> Option<Counts> {
        let mut left = self.room_left(&counts)?;
        for (level, offer) in self.offers.iter().enumerate().rev() {
            let count = &mut counts[offer.position];
            while offer.cost <= left
                && *count < offer.most
                && self.can_fill(level, left - offer.cost)
            {
                *count += 1;
                left -= offer.cost;
            }
        }
        self.has(&counts).then_some(counts)
    }

    /// The mixes that one small swap leads to.
    pub(super) fn neighbours(&self, counts: &Counts) -> Vec<Counts> {
        let mut neighbours = Vec::new();
        for coming in &self.offers {
            let mut with_one_more = counts.clone();
            with_one_more[coming.position] += 1;
            let can_go = |offer: &&SizeOnOffer| {
                offer.position != coming.position && counts[offer.position] > 0
            };
            let others: Vec<&SizeOnOffer> = self.offers.iter().filter(can_go).collect();
            for (index, going) in others.iter().enumerate() {
                neighbours.extend(self.with_room_from(going, with_one_more.clone()));
                // Two smaller tables make way for a larger one.
                for also in &others[..index] {
                    if going.cost < coming.cost && going.cost + also.cost >= coming.cost {
                        let mut swapped = with_one_more.clone();
                        swapped[going.position] -= 1;
                        swapped[also.position] -= 1;
                        neighbours.extend(self.completed(swapped));
                    }
                }
            }
        }
        neighbours
    }

    /// Takes out as few tables of one size as it takes to make a mix of `counts`.
    fn with_room_from(&self, going: &SizeOnOffer, mut counts: Counts) -> Option<Counts> {
        while counts[going.position] > 0 {
            counts[going.position] -= 1;
            if let Some(mix) = self.completed(counts.clone()) {
                return Some(mix);
            }
        }
        None
    }

    /// The mixes further along the line from one through another, at growing distances.
    pub(super) fn beyond(&self, from: &Counts, through: &Counts) -> Vec<Counts> {
        const STRIDES: [i32; 3] = [2, 4, 8];
        let mut mixes = Vec::new();
        for stride in STRIDES {
            let further = |(&start, &next): (&u16, &u16)| {
                let step = i32::from(next) - i32::from(start);
                u16::try_from(i32::from(start) + stride * step).ok()
            };
            let counts: Option<Counts> = from.iter().zip(through).map(further).collect();
            mixes.extend(counts.and_then(|counts| self.completed(counts)));
        }
        mixes
    }

    /// The rule of thumb: tables of each size in proportion to the time that the parties who just fit them would sit.
    pub(super) fn in_proportion(&self, scenario: &Scenario) -> Option<Counts> {
        let mut need = vec![0.0; self.sizes.len()];
        for service in scenario.services() {
            let weight = service.shift.as_ref().map_or(1.0, |shift| shift.weight);
            let sizes = service.demand.sizes_at(service.hours.middle());
            for &size in sizes.options() {
                let fitting = self.sizes.partition_point(|&seats| seats < size);
                let share = sizes.share_of(|&other| other == size);
                need[fitting.min(self.sizes.len() - 1)] += weight
                    * service.expected_parties()
                    * share
                    * service.planned_use(size).as_minutes();
            }
        }
        let room_needed = |offer: &SizeOnOffer| offer.cost as f64 * need[offer.position];
        let scale = self.room as f64 / self.offers.iter().map(room_needed).sum::<f64>();
        let mut counts: Counts = need.iter().map(|need| (need * scale) as u16).collect();
        loop {
            if let Some(mix) = self.completed(counts.clone()) {
                return Some(mix);
            }
            let commonest = counts.iter_mut().max()?;
            *commonest = commonest.checked_sub(1)?;
        }
    }
}

fn sizes_on_offer(layout: &MixFloors<'_>, search: &Search) -> Result<Vec<u16>> {
    let mut sizes = if !search.sizes.is_empty() {
        search.sizes.clone()
    } else if search.area.is_some() && !search.space.is_empty() {
        // The space of a shared table must be given, which is no offer of ordinary ones of its size.
        let is_only_shared = |size: u16| {
            let mut alike = layout
                .today
                .floor
                .pieces()
                .filter(|piece| piece.seats == size)
                .peekable();
            alike.peek().is_some() && alike.all(|piece| piece.is_shared())
        };
        let given = search.space.iter().map(|&(size, _)| size);
        given.filter(|&size| !is_only_shared(size)).collect()
    } else {
        layout.replaceable().map(|table| table.seats).collect()
    };
    sizes.sort_unstable();
    sizes.dedup();
    let are_tables = sizes.iter().all(|size| (1..=LARGEST_PARTY).contains(size));
    if !are_tables || !(1..=MOST_SIZES).contains(&sizes.len()) {
        let fault = Diagnostic::new(format!(
            "expected 1 to {MOST_SIZES} table sizes from 1 to 1,000"
        ))
        .about(Code::Setting);
        let remedy = Remedy::new("offer some, for example", Setting::Sizes).value("2,4,6,8");
        return Err(fault.remedy(remedy).into());
    }
    Ok(sizes)
}

/// The seats or the area that a table takes, whichever the search counts in.
fn cost(today: &Scenario, search: &Search, size: u16) -> Result<u64> {
    if search.area.is_none() {
        return Ok(size.into());
    }
    match search.space.iter().find(|&&(given, _)| given == size) {
        Some((_, space)) if TABLE_SPACES.contains(space) => Ok(in_area_units(*space)),
        None => Ok(in_area_units(today.area_of_size(size).square_metres)),
        Some(_) => {
            let fault = Diagnostic::new(format!(
                "filling an area needs the space, above 0, of a table of {size}"
            ))
            .about(Code::Setting);
            let remedy = Remedy::new("give it, for example", Setting::Space);
            Err(fault.remedy(remedy.value(format!("{size}=2.5"))).into())
        }
    }
}

fn in_area_units(area: f64) -> u64 {
    (area * AREA_UNITS).round() as u64
}

/// The seats or the area that the kept tables leave.
fn room_for_new_tables(layout: &MixFloors<'_>, search: &Search) -> Result<u64> {
    let total = match (search.seats, search.area) {
        (Some(_), Some(_)) => {
            let problem = "give the room's seats or its area, not both";
            return Err(Error::in_setting(Setting::Area, problem));
        }
        (None, Some(area)) => in_area_units(area),
        (_, None) if !search.space.is_empty() => {
            let fault = Diagnostic::in_setting(Setting::Space, "it counts only in an area");
            return Err(fault.remedy(Remedy::new("give one", Setting::Area)).into());
        }
        (Some(seats), None) => seats.into(),
        (None, None) => layout.today.floor.seats().into(),
    };
    let mut kept = 0;
    for table in layout.kept() {
        kept += cost(layout.today, search, table.seats)?;
    }
    if total <= kept {
        let setting = match search.area {
            Some(_) => Setting::Area,
            None => Setting::Seats,
        };
        let fault =
            Diagnostic::new("there is no room for new tables, since the kept ones count too");
        return Err(fault.remedy(Remedy::new("make more", setting)).into());
    }
    Ok(total - kept)
}

/// For each number of seats, how far up `offers` one must go to make it exactly. It keeps the search out of dead ends.
fn levels_needed(offers: &[SizeOnOffer], room: u64) -> Vec<u8> {
    const UNREACHABLE: u8 = u8::MAX;
    let mut needed = vec![UNREACHABLE; room as usize + 1];
    needed[0] = 0;
    for (offer, level) in offers.iter().zip(0..) {
        let cost = offer.cost as usize;
        for seats in cost..needed.len() {
            let with_this_table = needed[seats - cost].max(level);
            needed[seats] = needed[seats].min(with_this_table);
        }
    }
    needed
}
