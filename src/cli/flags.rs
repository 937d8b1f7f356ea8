//! The flags that several commands share.

use std::path::Path;

use clap::Args;
use maitre::{Error, Metric, Options, Reading, Result, Scenario, Services};

use super::files;

pub(super) fn as_strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

#[derive(Args)]
pub(super) struct Changes {
    /// Override a scenario value, such as service.reset=10 or tables.window.count=8
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Take one shift of a week alone
    #[arg(long, value_name = "NAME")]
    shift: Option<String>,
    /// Put tables or sections out of use, such as patio,11-14
    #[arg(long, value_name = "IDS")]
    close: Vec<String>,
}

impl Changes {
    pub(super) fn load(&self, path: &Path) -> Result<Scenario> {
        self.apply(Scenario::read(&files::read(path)?)?)
    }

    /// With no path there is nothing to change.
    pub(super) fn load_if_given(&self, path: Option<&Path>) -> Result<Option<Scenario>> {
        let has_changes = !self.set.is_empty() || self.shift.is_some() || !self.close.is_empty();
        if path.is_none() && has_changes {
            return Err(Error::new(
                "--set, --shift and --close change a scenario, so they need --scenario",
            ));
        }
        path.map(|path| self.load(path)).transpose()
    }

    /// The classic floor stands in for a missing path.
    pub(super) fn load_or_classic(&self, path: Option<&Path>) -> Result<Scenario> {
        match path {
            Some(path) => self.load(path),
            None => self.apply(Scenario::classic()),
        }
    }

    /// The shift comes first, so that a setting replaces its own value too.
    fn apply(&self, mut scenario: Scenario) -> Result<Scenario> {
        if let Some(name) = &self.shift {
            scenario = scenario.shift(name)?;
        }
        scenario.with(&self.set)?.with_closed(&self.close)
    }
}

/// For the commands that draw guests from the scenario.
#[derive(Args)]
pub(super) struct ChangesAndDemand {
    #[command(flatten)]
    changes: Changes,
    /// Multiply every arrival rate
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    demand: Option<f64>,
}

impl ChangesAndDemand {
    pub(super) fn load(&self, path: &Path) -> Result<Scenario> {
        self.apply(Scenario::read(&files::read(path)?)?)
    }

    /// The scenario may have no tables yet.
    pub(super) fn load_site(&self, path: &Path) -> Result<Scenario> {
        self.apply(Scenario::read_site(&files::read(path)?)?)
    }

    fn apply(&self, scenario: Scenario) -> Result<Scenario> {
        self.changes
            .apply(scenario)?
            .with_demand(self.demand.unwrap_or(1.0))
    }
}

// What a search aims for.
#[derive(Args)]
pub(super) struct Aim {
    /// The metric to make best [default: revenue, or covers where there is no spend]
    #[arg(long, value_name = "METRIC")]
    pub(super) by: Option<Metric>,
    /// A constraint, such as "wait_p90<=20"
    #[arg(long, value_name = "RULE")]
    pub(super) target: Vec<String>,
    /// The most runs to use in all [default: by the size of the room]
    #[arg(long, value_name = "RUNS")]
    pub(super) budget: Option<u64>,
}

#[derive(Args)]
pub(super) struct SeedAndThreads {
    /// The same seed gives the same guests
    #[arg(long, value_name = "N", default_value_t = Options::DEFAULT_SEED)]
    seed: u64,
    /// Threads to use; the output does not depend on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
}

impl SeedAndThreads {
    pub(super) fn options(&self) -> Options {
        Options::default().seed(self.seed).threads(self.threads)
    }
}

#[derive(Args)]
pub(super) struct Runs {
    #[arg(long, value_name = "N", help = format!("Services to simulate, or weeks if there are shifts [default: {}]", Options::DEFAULT_RUNS))]
    runs: Option<u64>,
    #[command(flatten)]
    seed_and_threads: SeedAndThreads,
}

impl Runs {
    pub(super) fn options(&self) -> Options {
        self.seed_and_threads
            .options()
            .runs(self.runs.unwrap_or(Options::DEFAULT_RUNS))
    }

    /// Whether the default was spelled out, which the library cannot tell from its being left out.
    pub(super) fn repeats_the_default(&self) -> bool {
        self.runs == Some(Options::DEFAULT_RUNS)
    }
}

// The part of a history to fit.
#[derive(Args)]
pub(super) struct Period {
    /// Fit only these days, such as fri,sat
    #[arg(long, value_name = "DAYS")]
    days: Vec<String>,
    /// Start at this time [default: the floor's opening, or the first orders]
    #[arg(long, value_name = "TIME")]
    from: Option<String>,
    /// End arrivals at this time [default: the floor's last arrival, or the last orders]
    #[arg(long, value_name = "TIME")]
    to: Option<String>,
    /// Leave out the services before this date
    #[arg(long, value_name = "YYYY-MM-DD")]
    since: Option<String>,
    /// Leave out the services after this date
    #[arg(long, value_name = "YYYY-MM-DD")]
    until: Option<String>,
    /// Find a week of shifts, in place of the floor's one service
    #[arg(long)]
    week: bool,
}

impl Period {
    pub(super) fn is_given(&self) -> bool {
        let times = [&self.from, &self.to, &self.since, &self.until];
        self.week || !self.days.is_empty() || times.iter().any(|time| time.is_some())
    }

    pub(super) fn services(&self) -> Services {
        let mut services = Services::default();
        services.days.clone_from(&self.days);
        services.from.clone_from(&self.from);
        services.to.clone_from(&self.to);
        services.since.clone_from(&self.since);
        services.until.clone_from(&self.until);
        services.week = self.week;
        services
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading an export")]
pub(super) struct Export {
    /// Name a column, as size=Heads or size=Adults+Children; an empty header leaves the field unread
    ///
    /// The fields are date, time, size, status, tables, stay, seated, left, spend, source, site, id, section, cancelled,
    /// no_show, walk_in, name, note, check, voided, order_type and queue_end.
    #[arg(long, value_name = "FIELD=HEADER")]
    column: Vec<String>,
    /// Say what a status means: live, cancelled, no-show, gave-up, waiting, seated, paid or finished
    #[arg(long, value_name = "WORD=MEANING")]
    status: Vec<String>,
    /// Whether dates are day first or month first
    #[arg(long, value_name = "ORDER", value_parser = ["dmy", "mdy"], ignore_case = true)]
    date_order: Option<String>,
    /// Read one site of several
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// Read one service of several
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<String>,
    /// Keep the rows that have this value; repeat it for any of several
    #[arg(long = "where", value_name = "HEADER=VALUE")]
    filter: Vec<String>,
    /// Read this sheet of a workbook [default: all visible sheets with the same header]
    #[arg(long, value_name = "NAME")]
    sheet: Vec<String>,
    /// How parties came, where the file does not say: booked or walk-in
    #[arg(long, value_name = "SOURCE")]
    source: Option<String>,
    /// The restaurant's zone, such as Europe/Paris, for times in UTC
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
    /// The decimal mark of amounts such as 20.500: a comma or a point
    #[arg(long, value_name = "MARK")]
    decimal: Option<String>,
}

impl Export {
    pub(super) fn reading(&self) -> Reading {
        let mut reading = Reading::default();
        reading.columns.clone_from(&self.column);
        reading.statuses.clone_from(&self.status);
        reading.date_order.clone_from(&self.date_order);
        reading.site.clone_from(&self.site);
        reading.date.clone_from(&self.date);
        reading.filters.clone_from(&self.filter);
        reading.sheets.clone_from(&self.sheet);
        reading.source.clone_from(&self.source);
        reading.time_zone.clone_from(&self.time_zone);
        reading.decimal.clone_from(&self.decimal);
        reading
    }
}
