//! Each study's options, as subcommands for the command line and as signatures for Python.

use std::any::TypeId;
use std::path::PathBuf;

use clap::{Arg, ArgAction, Command, Subcommand};
use serde::Serialize;

use super::saving::Saving;
use super::studies::Request;
use crate::study::{Abilities, Source};

/// Each study with its own flags, and those for the files that it can write.
pub fn subcommands() -> Vec<(Command, Abilities)> {
    let all = Request::augment_subcommands(Command::new("maitre"));
    let mut studies = Vec::new();
    for (study, &abilities) in all.get_subcommands().zip(Request::ALL_ABILITIES) {
        let study = study.clone().next_help_heading(None);
        studies.push((study.args(Saving::flags(abilities)), abilities));
    }
    studies
}

/// A study as a function.
#[derive(Serialize)]
pub struct Signature {
    name: String,
    help: String,
    parameters: Vec<Parameter>,
    can_spread: bool,
    takes_a_policy: bool,
    has_formats: bool,
}

/// One option of a study.
#[derive(Serialize)]
pub struct Parameter {
    /// Its key in a [`Request`] or a [`Saving`].
    field: String,
    /// Without the dashes. An argument that goes by its position has none.
    flag: Option<String>,
    help: String,
    kind: Kind,
    is_a_list: bool,
    is_required: bool,
}

/// What one value of a [`Parameter`] is.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// A [`Source`].
    Input,
    /// A path to write to.
    Output,
    /// True or false.
    Switch,
    /// From 0 to 65,535.
    Count,
    /// From 0 to 2^32 - 1.
    LargeCount,
    /// From 0 to 2^64 - 1.
    HugeCount,
    /// Any number.
    Number,
    /// A count and a number.
    Pair,
    /// As it would be typed after the flag.
    Text,
}

/// Those of all studies.
pub fn signatures() -> Vec<Signature> {
    let signature = |(study, abilities): (Command, Abilities)| Signature {
        name: study.get_name().to_owned(),
        help: study
            .get_about()
            .map(ToString::to_string)
            .unwrap_or_default(),
        parameters: study.get_arguments().map(Parameter::of).collect(),
        can_spread: abilities.can_spread,
        takes_a_policy: abilities.takes_a_policy,
        has_formats: abilities.has_formats,
    };
    subcommands().into_iter().map(signature).collect()
}

impl Parameter {
    fn of(argument: &Arg) -> Self {
        let kinds = [
            (TypeId::of::<Source>(), Kind::Input),
            (TypeId::of::<PathBuf>(), Kind::Output),
            (TypeId::of::<u16>(), Kind::Count),
            (TypeId::of::<u32>(), Kind::LargeCount),
            (TypeId::of::<u64>(), Kind::HugeCount),
            (TypeId::of::<usize>(), Kind::HugeCount),
            (TypeId::of::<f64>(), Kind::Number),
            (TypeId::of::<(u16, f64)>(), Kind::Pair),
        ];
        let value_type = argument.get_value_parser().type_id();
        let kind = match argument.get_action() {
            ArgAction::SetTrue => Kind::Switch,
            _ => kinds
                .into_iter()
                .find(|(known, _)| value_type == *known)
                .map_or(Kind::Text, |(_, kind)| kind),
        };
        // Only the command line has a standard input to fall back on.
        let reads_standard_input = argument.get_default_values() == ["-"];
        Self {
            field: argument.get_id().to_string(),
            flag: argument.get_long().map(str::to_owned),
            help: argument
                .get_help()
                .map(ToString::to_string)
                .unwrap_or_default(),
            kind,
            is_a_list: matches!(argument.get_action(), ArgAction::Append),
            is_required: argument.is_required_set() || reads_standard_input,
        }
    }
}
