//! A forecast as JSON and CSV.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::tables::{by_hour, full_hours};
use crate::history::forecast::Forecast;
use crate::history::forecast::book::BookUse;
use crate::history::forecast::coming::ComingService;
use crate::history::forecast::week::PlannedService;
use crate::measure::Metric;
use crate::show::csv::CsvTable;
use crate::show::{Report, json};
use crate::time::{Millis, minutes};

impl Forecast {
    fn service_json(&self, service: &ComingService, plan: Option<&PlannedService>) -> Value {
        let staffed = plan.and_then(|plan| plan.planned.staffed.as_ref());
        let usual = plan.and_then(|plan| plan.usual);
        let mut servers = Vec::new();
        for stint in staffed
            .iter()
            .flat_map(|staffed| staffed.rota.stints(self.told.stint))
        {
            let [from, to] = [stint.start, stint.end].map(|time| minutes::json(time.as_minutes()));
            servers.push(json!({ "from": from, "to": to, "clock": service.hours.range(stint) }));
        }
        let mut hours = Vec::new();
        for (hour, covers) in by_hour(service) {
            hours.push(json!({ "clock": format!("{:02}:00", hour % 24), "covers": covers }));
        }
        json!({
            "date": service.date.to_string(),
            "shift": service.name,
            "meal": service.meal,
        "opens": service.hours.clock(Millis::ZERO),
            "covers": service.covers(),
            "booked": (self.book_use != BookUse::None).then_some(service.guess.booked),
            "by_hour": hours,
            "closed": service.closed,
            "metrics": plan.map(|plan| &plan.metrics),
            "full": plan.map(|plan| full_hours(service, &plan.planned.full)),
            "rooms_to_open": plan.map(|plan| &plan.planned.rooms_to_open),
            "servers": servers,
            "parties_each": plan.and_then(|plan| plan.parties_each).map(|(parties, _)| parties),
            "peak_servers": staffed.map(|staffed| staffed.rota.peak()),
            "server_hours": staffed.map(|staffed| staffed.rota.hours()),
            "server_wait_share": staffed.map(|staffed| staffed.share),
            "usual_servers": usual.map(|usual| usual.servers),
            "usual_server_hours": usual.map(|usual| usual.hours),
        })
    }
}

pub(super) fn csv_table(forecast: &Forecast) -> CsvTable<'_> {
    let keys = vec![
        "date",
        "shift",
        "low",
        "likely",
        "high",
        "booked",
        "wait_p90",
        "unserved_share",
        "peak_servers",
        "server_hours",
        "usual_server_hours",
        "stints",
    ];
    let rows = forecast.services_and_plans().map(|(service, plan)| {
        let figure = |metric: Metric| plan.and_then(|plan| plan.metrics[metric].value);
        let rota = plan
            .and_then(|plan| plan.planned.staffed.as_ref())
            .map(|staffed| &staffed.rota);
        let stints = rota
            .iter()
            .flat_map(|rota| rota.stints(forecast.told.stint));
        let flat = json!({
            "wait_p90": figure(Metric::WaitP90),
            "unserved_share": figure(Metric::UnservedShare),
            "stints": Vec::from_iter(stints.map(|stint| service.hours.range(stint))),
        });
        json::joined(
            json::joined(
                forecast.service_json(service, plan),
                json!(service.covers()),
            ),
            flat,
        )
    });
    CsvTable::of_keys(keys, rows)
}

impl Serialize for Forecast {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let services = self
            .services_and_plans()
            .map(|(service, plan)| self.service_json(service, plan));
        let figures = json!({
            "seed": self.seed,
        "runs": self.runs,
        "start": self.told.start.to_string(),
            "end": self.told.end.to_string(),
            "days": self.days,
            "services": Vec::from_iter(services),
            "backtest": self.backtest,
            "book": self.book_use,
            "year_ago": self.year_ago.far_out,
            "side_rooms": self.markable().side_rooms,
            "left_out": self.left_out,
            "doubts": json::sentences(&self.doubts()),
        });
        self.account.serialize_after(&figures, serializer)
    }
}
