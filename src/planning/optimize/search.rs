//! What a search may change, and what it aims for.

use crate::measure::Metric;

/// What [`optimize`](crate::optimize) may change and what it aims for. By default it re-cuts today's seats into today's
/// table sizes.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[cfg_attr(feature = "front", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct Search {
    /// The seats in the room, kept tables included; by default as today
    #[cfg_attr(feature = "front", arg(long, value_name = "N"))]
    pub seats: Option<u32>,
    /// The table sizes on offer, such as 2,4,6,8; by default as today
    #[cfg_attr(
        feature = "front",
        arg(long, value_name = "SIZES", value_delimiter = ',')
    )]
    pub sizes: Vec<u16>,
    /// The floor space to fill, in place of the seats
    #[cfg_attr(
        feature = "front",
        arg(long, value_name = "N", conflicts_with = "seats")
    )]
    pub area: Option<f64>,
    /// The space that a table of each size takes, such as 2=2.5,4=4; by default in square metres, as the rows' area or else as usual
    #[cfg_attr(feature = "front", arg(long, value_name = "SIZE=AREA", value_delimiter = ',', value_parser = size_and_area))]
    pub space: Vec<(u16, f64)>,
    /// Tables that cannot change, such as B1-B4,20
    #[cfg_attr(feature = "front", arg(long, value_name = "IDS"))]
    pub keep: Vec<String>,
    /// Let up to this many tables of a row be joined, but for booths and kept tables; by default as today
    #[cfg_attr(feature = "front", arg(long, value_name = "MAX"))]
    pub join: Option<u16>,
    /// Take out at most this many of today's tables; the others stay, even if their size is not on offer
    #[cfg_attr(feature = "front", arg(long, value_name = "N"))]
    pub max_changes: Option<u32>,
    /// The metric to make best; by default revenue, or covers where there is no spend
    #[cfg_attr(feature = "front", arg(long, value_name = "METRIC"))]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub by: Option<Metric>,
    /// A constraint, such as "wait_p90<=20"
    #[cfg_attr(feature = "front", arg(long = "target", value_name = "RULE"))]
    pub targets: Vec<String>,
    /// The most runs to use in all; by default it goes by the size of the room
    #[cfg_attr(feature = "front", arg(long, value_name = "RUNS"))]
    pub budget: Option<u64>,
}

#[cfg(feature = "front")]
fn size_and_area(text: &str) -> Result<(u16, f64), &'static str> {
    let read = |(size, area): (&str, &str)| size.trim().parse().ok().zip(area.trim().parse().ok());
    text.split_once('=')
        .and_then(read)
        .ok_or("expected SIZE=AREA, such as 4=3.5")
}
