//! Groups of arguments. Each is read from the attributes of a Python class of the same name.

use maitre::{Input, Result};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

#[derive(FromPyObject)]
pub(crate) struct DataFile {
    name: String,
    content: PyBackedBytes,
}

impl DataFile {
    pub(crate) fn read(&self) -> Result<Input> {
        Input::read(&self.name, &self.content[..])
    }
}

pub(crate) fn read_all(files: &[DataFile]) -> Result<Vec<Input>> {
    files.iter().map(DataFile::read).collect()
}

#[derive(FromPyObject)]
pub(crate) struct Reading {
    columns: Vec<String>,
    statuses: Vec<String>,
    date_order: Option<String>,
    site: Option<String>,
    date: Option<String>,
    filters: Vec<String>,
    sheets: Vec<String>,
    source: Option<String>,
    time_zone: Option<String>,
    decimal: Option<String>,
}

impl From<Reading> for maitre::Reading {
    fn from(given: Reading) -> Self {
        let mut reading = Self::default();
        reading.columns = given.columns;
        reading.statuses = given.statuses;
        reading.date_order = given.date_order;
        reading.site = given.site;
        reading.date = given.date;
        reading.filters = given.filters;
        reading.sheets = given.sheets;
        reading.source = given.source;
        reading.time_zone = given.time_zone;
        reading.decimal = given.decimal;
        reading
    }
}

#[derive(FromPyObject)]
pub(crate) struct Services {
    days: Vec<String>,
    start: Option<String>,
    end: Option<String>,
    since: Option<String>,
    until: Option<String>,
    week: bool,
}

impl From<Services> for maitre::Services {
    fn from(given: Services) -> Self {
        let mut services = Self::default();
        services.days = given.days;
        services.from = given.start;
        services.to = given.end;
        services.since = given.since;
        services.until = given.until;
        services.week = given.week;
        services
    }
}

#[derive(FromPyObject)]
pub(crate) struct Search {
    seats: Option<u32>,
    sizes: Vec<u16>,
    area: Option<f64>,
    space: Vec<(u16, f64)>,
    keep: Vec<String>,
    join: Option<u16>,
    max_changes: Option<u32>,
    by: Option<String>,
    targets: Vec<String>,
    budget: Option<u64>,
}

impl TryFrom<Search> for maitre::Search {
    type Error = maitre::Error;

    fn try_from(given: Search) -> Result<Self> {
        let mut search = Self::default();
        search.seats = given.seats;
        search.sizes = given.sizes;
        search.area = given.area;
        search.space = given.space;
        search.keep = given.keep;
        search.join = given.join;
        search.max_changes = given.max_changes;
        search.by = given.by.map(|name| name.parse()).transpose()?;
        search.targets = given.targets;
        search.budget = given.budget;
        Ok(search)
    }
}

#[derive(FromPyObject)]
pub(crate) struct Tuning {
    only: Vec<String>,
    by: Option<String>,
    targets: Vec<String>,
    budget: Option<u64>,
}

impl TryFrom<Tuning> for maitre::Tuning {
    type Error = maitre::Error;

    fn try_from(given: Tuning) -> Result<Self> {
        let mut tuning = Self::default();
        tuning.only = given.only;
        tuning.by = given.by.map(|name| name.parse()).transpose()?;
        tuning.targets = given.targets;
        tuning.budget = given.budget;
        Ok(tuning)
    }
}

#[derive(FromPyObject)]
pub(crate) struct Reseating {
    add: Vec<String>,
    pin: Vec<String>,
    now: Option<String>,
    time_limit: Option<f64>,
}

impl From<Reseating> for maitre::Reseating {
    fn from(given: Reseating) -> Self {
        let mut reseating = Self::default();
        reseating.add = given.add;
        reseating.pin = given.pin;
        reseating.now = given.now;
        reseating.time_limit = given.time_limit;
        reseating
    }
}

pub(crate) fn as_strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}
