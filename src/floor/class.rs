//! The setups of each class of party, worked out once and searched by shift and AND.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::{Choice, Floor, Party, Setup, Table, TableIndex, TableRow, TableSet, Wish};

/// Parties of one size and wish, all booked or all walk-ins: they can take the same setups.
#[derive(Clone, Debug)]
pub(crate) struct Class {
    /// Every table that is in one of the setups.
    pub(crate) reach: TableSet,
    /// The setups, most preferred first.
    strides: Vec<Stride>,
    sieve: Sieve,
}

/// Most searches fail. This tells so for nearly all of them in one test, where going through the strides would take
/// several that are hard to predict.
#[derive(Clone, Debug, Default)]
struct Sieve {
    /// In the first word: the tables that will do alone, and those at which a longer run starts.
    singles: u64,
    run_starts: u64,
    /// 1 if there are other setups too.
    others: u64,
}

impl Sieve {
    fn of(strides: &[Stride]) -> Self {
        let mut sieve = Self::default();
        for stride in strides {
            match *stride {
                Stride::Runs {
                    word: 0,
                    count: 1,
                    starts,
                } => sieve.singles |= starts,
                Stride::Runs {
                    word: 0, starts, ..
                } => sieve.run_starts |= starts,
                _ => sieve.others = 1,
            }
        }
        sieve
    }

    #[inline(always)]
    fn rules_out(&self, free: u64) -> bool {
        free & (self.singles | self.run_starts & free >> 1) | self.others == 0
    }
}

/// Setups that follow each other in the order of preference and can be tested at once.
#[derive(Clone, Debug)]
enum Stride {
    /// Runs of `count` neighbours within one word of a [`TableSet`], with a bit for each run's first table.
    Runs { word: u8, count: u8, starts: u64 },
    /// A combination, or a run that crosses from one word to the next.
    Scattered(Setup),
}

impl Class {
    fn new(floor: &Floor, party: Party, booked: bool) -> Self {
        let suits = |table: &Table| {
            party
                .wish
                .section
                .is_none_or(|section| section == table.section)
                && party.wish.kind.is_none_or(|kind| kind == table.kind)
                && !(booked && table.walk_ins_only)
        };
        let mut setups: Vec<(Setup, u32)> = Vec::new();
        for row in floor
            .rows
            .iter()
            .filter(|row| !row.tables.is_empty() && suits(floor.table(row.tables.start)))
        {
            if let Some((count, seats)) = run_for(floor.table(row.tables.start), row, party.size) {
                let starts = row
                    .tables
                    .clone()
                    .take((row.tables.len() + 1).saturating_sub(count));
                setups.extend(starts.map(|first| (Setup::run(first.into(), count), seats)));
            }
        }
        for combination in &floor.combinations {
            if (combination.min_party..=combination.seats).contains(&party.size)
                && floor
                    .members(combination.setup)
                    .iter()
                    .all(|&table| suits(floor.table(table)))
            {
                setups.push((combination.setup, combination.seats.into()));
            }
        }
        sort_by_preference(floor, &mut setups);
        Self::of(floor, setups.into_iter().map(|(setup, _)| setup))
    }

    /// The class that takes just these setups, in this order.
    pub(crate) fn of(floor: &Floor, setups: impl IntoIterator<Item = Setup>) -> Self {
        let mut class = Self {
            reach: TableSet::empty(floor.tables.len()),
            strides: Vec::new(),
            sieve: Sieve::default(),
        };
        for setup in setups {
            class.reach.set_all(floor, setup, true);
            let (first, length) = (setup.first as usize, usize::from(setup.count));
            if first >= floor.tables.len() || first % 64 + length > 64 {
                class.strides.push(Stride::Scattered(setup));
                continue;
            }
            let (place, bit) = (((first / 64) as u8, length as u8), 1 << (first % 64));
            match class.strides.last_mut() {
                Some(Stride::Runs {
                    word,
                    count,
                    starts,
                }) if (*word, *count) == place && bit > *starts => *starts |= bit,
                _ => class.strides.push(Stride::Runs {
                    word: place.0,
                    count: place.1,
                    starts: bit,
                }),
            }
        }
        Self {
            sieve: Sieve::of(&class.strides),
            ..class
        }
    }

    /// Whether any setup could ever seat such a party.
    #[inline(always)]
    pub(crate) fn is_seatable(&self) -> bool {
        !self.strides.is_empty()
    }

    /// The preferred setup that lies wholly within `free`.
    #[inline(always)]
    pub(crate) fn find(&self, floor: &Floor, free: &TableSet) -> Option<Setup> {
        self.find_where(floor, free, |_| true)
    }

    /// Offers the setups within `free` to `accept`, in order of preference, until it takes one.
    #[inline(always)]
    pub(crate) fn find_where(
        &self,
        floor: &Floor,
        free: &TableSet,
        mut accept: impl FnMut(Setup) -> bool,
    ) -> Option<Setup> {
        if self.sieve.rules_out(free.word(0)) {
            return None;
        }
        for stride in &self.strides {
            match *stride {
                Stride::Runs {
                    word,
                    count,
                    starts,
                } => {
                    let bits = free.word(word.into());
                    let mut whole = bits & starts;
                    if whole == 0 {
                        continue;
                    }
                    for shift in 1..count {
                        whole &= bits >> shift;
                    }
                    while whole != 0 {
                        let setup = Setup::run(
                            usize::from(word) * 64 + whole.trailing_zeros() as usize,
                            count.into(),
                        );
                        if accept(setup) {
                            return Some(setup);
                        }
                        whole &= whole - 1;
                    }
                }
                Stride::Scattered(setup) if free.contains_all(floor, setup) && accept(setup) => {
                    return Some(setup);
                }
                Stride::Scattered(_) => {}
            }
        }
        None
    }
}

/// How many tables of a row a party takes, and what they seat.
fn run_for(table: &Table, row: &TableRow, size: u16) -> Option<(usize, u32)> {
    if size <= table.seats {
        return (size >= table.min_party).then_some((1, table.seats.into()));
    }
    let join = row.join?;
    let gain = table
        .seats
        .checked_sub(join.seats_lost)
        .filter(|gain| *gain > 0)?;
    let joints = (size - table.seats).div_ceil(gain);
    (joints < join.max).then_some((
        usize::from(joints) + 1,
        u32::from(table.seats + joints * gain),
    ))
}

fn sort_by_preference(floor: &Floor, setups: &mut [(Setup, u32)]) {
    let mut joinable = TableSet::empty(floor.tables.len());
    for row in floor
        .rows
        .iter()
        .filter(|row| row.tables.len() > 1 && row.join.is_some_and(|join| join.max > 1))
    {
        row.tables
            .clone()
            .for_each(|table| joinable.set(table, true));
    }
    floor
        .combinations
        .iter()
        .for_each(|combination| joinable.set_all(floor, combination.setup, true));
    setups.sort_by_cached_key(|&(setup, seats)| {
        let tables: &[TableIndex] = floor.members(setup);
        let fit = (floor.choice == Choice::BestFit)
            .then(|| (tables.len(), seats, joinable.contains(tables[0])));
        let mut ranks: Vec<u16> = tables.iter().map(|&table| floor.rank(table)).collect();
        ranks.sort_unstable();
        (fit, ranks[0], tables.len(), ranks)
    });
}

/// A class's position in [`Classes`].
pub(crate) type ClassId = usize;

/// The classes met so far. Working out all that a floor allows would be a thousand sizes times every wish.
#[derive(Clone, Debug, Default)]
pub(crate) struct Classes {
    /// Of parties with no wish, at twice the size and one further if booked.
    without_wish: Vec<Option<ClassId>>,
    others: FxHashMap<(Party, bool), ClassId>,
    classes: Vec<Class>,
}

impl Classes {
    #[inline(always)]
    pub(crate) fn id(&mut self, floor: &Floor, party: &Party, booked: bool) -> ClassId {
        match self
            .without_wish
            .get(usize::from(party.size) * 2 + usize::from(booked))
        {
            Some(&Some(id)) if party.wish.section.is_none() && party.wish.kind.is_none() => id,
            _ => self.look_up(floor, party, booked),
        }
    }

    /// Whether any setup could ever seat the party, booked or not.
    pub(crate) fn can_seat(&mut self, floor: &Floor, party: Party) -> bool {
        let id = self.id(floor, &party, false);
        self[id].is_seatable()
    }

    #[cold]
    fn look_up(&mut self, floor: &Floor, &party: &Party, booked: bool) -> ClassId {
        let id = *self.others.entry((party, booked)).or_insert_with(|| {
            self.classes.push(Class::new(floor, party, booked));
            self.classes.len() - 1
        });
        if party.wish == Wish::default() {
            *crate::stats::grown_to(
                &mut self.without_wish,
                usize::from(party.size) * 2 + usize::from(booked),
            ) = Some(id);
        }
        id
    }
}

impl Index<ClassId> for Classes {
    type Output = Class;
    #[inline]
    fn index(&self, id: ClassId) -> &Class {
        &self.classes[id]
    }
}
