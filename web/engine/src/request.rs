//! The studies that the app asks for, and the library's call for each.

use maitre::{
    Advice, Comparison, Error, Fit, Input, Inspection, Optimization, Options, Quote, Reading,
    Replay, Reseat, Reseating, Result, Scenario, Search, Services, Simulation, Sweep, Tuned,
    Tuning,
};
use serde::Deserialize;
use ts_rs::TS;

use crate::jobs::Relay;
use crate::night::{Mood, Night};
use crate::restaurant::scenario_of;
use crate::tonight::{Book, Tonight};

#[derive(Deserialize, TS)]
pub(crate) struct Request {
    pub(crate) question: Question,
    pub(crate) runs: u64,
    pub(crate) seed: u64,
}

/// Each `toml` is a scenario.
#[derive(Deserialize, TS)]
#[serde(tag = "study", rename_all = "lowercase")]
pub(crate) enum Question {
    Simulate {
        toml: String,
    },
    Compare {
        today: String,
        toml: String,
    },
    Sweep {
        toml: String,
        vary: Vec<String>,
        targets: Vec<String>,
    },
    Optimize {
        toml: String,
        sizes: Vec<u16>,
        keep: Vec<String>,
        join: Option<u16>,
        max_changes: Option<u32>,
    },
    Tune {
        toml: String,
    },
    Advise {
        toml: String,
    },
    Headers {
        reading: Reading,
    },
    /// The hours of a `floor` decide what a time with no am or pm means.
    Inspect {
        floor: Option<String>,
        reading: Reading,
    },
    /// With no `floor`, the tables come from the files too.
    Fit {
        floor: Option<String>,
        reading: Reading,
        services: Services,
    },
    Night {
        toml: String,
        shift: Option<String>,
        mood: Mood,
        another: usize,
    },
    Replay {
        tonight: Tonight,
        add: Vec<String>,
        now: Option<String>,
    },
    Reseat {
        tonight: Tonight,
        add: Vec<String>,
        now: Option<String>,
    },
    Quote {
        tonight: Tonight,
        now: String,
    },
}

pub(crate) enum Finished {
    Simulation(Box<Simulation>),
    Comparison(Box<Comparison>),
    Sweep(Box<Sweep>),
    Optimization(Box<Optimization>),
    Tuned(Box<Tuned>),
    Advice(Box<Advice>),
    Headers(Vec<String>),
    Inspection(Box<Inspection>),
    Fit(Box<Fit>),
    Night(Night),
    Replay(Box<Replay>, Book),
    Reseat(Box<Reseat>),
    Quote(Box<Quote>),
}

impl Question {
    /// The searches ask for runs round by round, and so do them all here.
    pub(crate) fn ask(
        self,
        files: &[Input],
        options: &Options,
        seed: u64,
        relay: Relay,
    ) -> Result<Finished> {
        let spread = &options.clone().cluster(relay);
        let file = || files.first().ok_or_else(|| Error::new("no file was given"));
        Ok(match self {
            Self::Simulate { toml } => {
                Finished::Simulation(maitre::simulate(&scenario_of(&toml, None)?, spread)?.into())
            }
            Self::Compare { today, toml } => {
                let changed = [named("The change", &toml)?];
                Finished::Comparison(
                    maitre::compare(&named("Today", &today)?, &changed, spread)?.into(),
                )
            }
            Self::Sweep {
                toml,
                vary,
                targets,
            } => {
                let scenario = scenario_of(&toml, None)?;
                Finished::Sweep(
                    maitre::sweep(&scenario, &as_strs(&vary), &as_strs(&targets), spread)?.into(),
                )
            }
            Self::Optimize {
                toml,
                sizes,
                keep,
                join,
                max_changes,
            } => {
                let mut search = Search::default();
                search.sizes = sizes;
                search.keep = keep;
                search.join = join;
                search.max_changes = max_changes;
                Finished::Optimization(
                    maitre::optimize(&scenario_of(&toml, None)?, &search, options)?.into(),
                )
            }
            Self::Tune { toml } => Finished::Tuned(
                maitre::tune(&scenario_of(&toml, None)?, &Tuning::default(), options)?.into(),
            ),
            Self::Advise { toml } => {
                Finished::Advice(maitre::advise(&scenario_of(&toml, None)?, options)?.into())
            }
            Self::Headers { reading } => Finished::Headers(maitre::headers(files, &reading)?),
            Self::Inspect { floor, reading } => {
                let floor = floor.map(|toml| scenario_of(&toml, None)).transpose()?;
                Finished::Inspection(maitre::inspect(files, &reading, floor.as_ref())?.into())
            }
            Self::Fit {
                floor,
                reading,
                services,
            } => {
                let fit = match floor {
                    Some(toml) => maitre::fit_files(
                        &scenario_of(&toml, None)?,
                        files,
                        &reading,
                        &services,
                        options,
                    ),
                    None => maitre::fit_restaurant(files, &reading, &services, options),
                };
                Finished::Fit(fit?.into())
            }
            Self::Night {
                toml,
                shift,
                mood,
                another,
            } => Finished::Night(Night::pick(
                &scenario_of(&toml, shift.as_deref())?,
                mood,
                another,
                seed,
            )?),
            Self::Replay { tonight, add, now } => {
                let scenario = tonight.scenario()?;
                let replay = maitre::replay(&scenario, file()?, &tonight.reading, &as_strs(&add))?;
                let book = Book::of(
                    &replay,
                    &scenario,
                    file()?,
                    &tonight.reading,
                    now.as_deref(),
                )?;
                Finished::Replay(replay.into(), book)
            }
            Self::Reseat { tonight, add, now } => {
                let mut reseating = Reseating::default();
                reseating.add = add;
                reseating.now = now;
                let scenario = tonight.scenario()?;
                Finished::Reseat(
                    maitre::reseat(&scenario, file()?, &tonight.reading, &reseating, options)?
                        .into(),
                )
            }
            Self::Quote { tonight, now } => {
                let scenario = tonight.scenario()?;
                Finished::Quote(
                    maitre::quote(&scenario, file()?, &tonight.reading, &now, &[], options)?.into(),
                )
            }
        })
    }
}

/// A comparison calls its cases by their names.
fn named(name: &str, toml: &str) -> Result<Scenario> {
    Scenario::from_toml(name, toml)?.with_value(&["name"], &name.into())
}

fn as_strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}
