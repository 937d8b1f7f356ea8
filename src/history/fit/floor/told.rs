//! The joins that the user has ruled in or out.

use super::TableRow;
use crate::error::{Error, Result, Setting, quote, quote_all};
use crate::history::evidence::usage::Usage;

/// Sets of ids, as they were typed.
#[derive(Clone, Debug, Default)]
pub(crate) struct ToldJoins {
    together: Vec<Vec<String>>,
    apart: Vec<Vec<String>>,
}

/// The same, as positions among the tables that were used. Each set is in order.
pub(super) struct KnownJoins {
    pub(super) together: Vec<Vec<usize>>,
    pub(super) apart: Vec<Vec<usize>>,
}

impl ToldJoins {
    pub(crate) fn read(together: &[String], apart: &[String]) -> Result<Self> {
        Ok(Self {
            together: read_sets(Setting::Together, together)?,
            apart: read_sets(Setting::Apart, apart)?,
        })
    }

    pub(crate) fn refuse_beside_a_floor_file(&self) -> Result<()> {
        let problem = "a floor file has its own joins; write this one there, as `join` or under [[combinations]]";
        match (&self.together[..], &self.apart[..]) {
            ([], []) => Ok(()),
            ([], _) => Err(Error::in_setting(Setting::Apart, problem)),
            _ => Err(Error::in_setting(Setting::Together, problem)),
        }
    }

    pub(super) fn among(&self, rows: &[TableRow], usage: &Usage<'_>) -> Result<KnownJoins> {
        let mut tables = Vec::from_iter(rows.iter().flat_map(|row| row.tables.iter().copied()));
        tables.sort_unstable();
        let find_all = |setting, sets: &[Vec<String>]| {
            let found = sets.iter().map(|ids| find(setting, ids, &tables, usage));
            found.collect::<Result<Vec<_>>>()
        };
        let known = KnownJoins {
            together: find_all(Setting::Together, &self.together)?,
            apart: find_all(Setting::Apart, &self.apart)?,
        };
        for (set, ids) in known.together.iter().zip(&self.together) {
            if known.forbids(set) {
                let ids = quote(&ids.join("+"));
                let problem = format!("{ids} has tables that are also said to stay apart");
                return Err(Error::in_setting(Setting::Together, problem));
            }
        }
        Ok(known)
    }
}

impl KnownJoins {
    pub(super) fn forbids(&self, tables: &[usize]) -> bool {
        let is_among = |set: &Vec<usize>| set.iter().all(|table| tables.contains(table));
        self.apart.iter().any(is_among)
    }
}

fn read_sets(setting: Setting, texts: &[String]) -> Result<Vec<Vec<String>>> {
    let mut sets = Vec::new();
    for text in texts.iter().flat_map(|text| text.split(',')) {
        let ids = Vec::from_iter(text.split('+').map(|id| id.trim().to_owned()));
        let is_repeated = |id: &String| {
            let same = ids
                .iter()
                .filter(|other| other.to_lowercase() == id.to_lowercase());
            same.count() > 1
        };
        if ids.len() < 2 || ids.iter().any(|id| id.is_empty() || is_repeated(id)) {
            let wanted = "two or more different tables, such as 121+122";
            return Err(Error::expected(setting, wanted, text));
        }
        sets.push(ids);
    }
    Ok(sets)
}

fn find(
    setting: Setting,
    ids: &[String],
    tables: &[usize],
    usage: &Usage<'_>,
) -> Result<Vec<usize>> {
    const MOST_LISTED: usize = 12;
    let id_of = |table: &usize| &usage.tables[*table].id;
    let mut set = Vec::new();
    for id in ids {
        let is_it = |table: &&usize| id_of(table).to_lowercase() == id.to_lowercase();
        let Some(&table) = tables.iter().find(is_it) else {
            let problem = format!(
                "the dining room has no table {} in regular use; it has {}",
                quote(id),
                quote_all(tables.iter().map(id_of), MOST_LISTED)
            );
            return Err(Error::in_setting(setting, problem));
        };
        set.push(table);
    }
    set.sort_unstable();
    Ok(set)
}
