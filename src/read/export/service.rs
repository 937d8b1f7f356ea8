//! The last step: parties are put into services, and onto a scenario's hours and floor if there is one.

use jiff::civil::Date;

use super::Export;
use super::oddities::{Oddities, Oddity};
use super::overview::{self, Groups};
use super::placer::Placer;
use super::rows::Entry;
use super::spots::table_names;
use super::start::Dating;
use super::visits::VisitMaker;
use crate::error::{Diagnostic, Remedy, Result, Setting};
use crate::floor::Shut;
use crate::read::model::{
    Field, History, InspectedParty, Inspection, Overview, Reason, Remark, Remarks, SectionColumn,
    WHOLE_DAY,
};
use crate::scenario::Service;
use crate::time::{Hours, Millis, time_of_day};

const TWO_DIGIT_HOUR: Millis = Millis::minutes(10 * 60);

/// Where a party falls.
#[derive(Clone, Copy)]
pub(super) struct Timing {
    pub(super) date: Option<Date>,
    /// Since opening, where the hours are known.
    pub(super) time: Millis,
}

impl Export<'_> {
    /// Shows the reading. `hours` settle on which service a time falls.
    pub(in crate::read) fn inspection(mut self, hours: Option<Hours>) -> Result<Inspection> {
        let timings = self.time_parties(hours)?;
        let overview = self.overview(&timings);
        self.account
            .warnings
            .extend(overview::several_sites(&overview.sites, &self.account));
        self.account.warnings.extend(overview::unlike_sections(
            &overview.sections,
            self.sheets,
            &self.account,
        ));
        let mut parties = Vec::with_capacity(self.parties.len());
        for (party, timing) in self.parties.iter().zip(timings) {
            parties.push(inspected(party, timing, hours));
        }
        Ok(Inspection {
            account: self.account.in_line_order(),
            overview,
            parties,
        })
    }

    /// The parties on a scenario's hours and floor, or else on those of a [whole day](WHOLE_DAY) and no floor.
    pub(in crate::read) fn history(mut self, service: Option<&Service>) -> Result<History> {
        if let Some(service) = service {
            self.keep_to_shift(service);
        }
        let timings = self.time_parties(service.map(|service| service.hours))?;
        let overview = self.overview(&timings);
        if let Some(fault) = overview::several_sites(&overview.sites, &self.account) {
            return Err(fault.into());
        }
        let placer = service.map(|service| Placer::new(&service.floor, &self.parties));
        if let Some(placer) = &placer {
            let doubts = [
                placer.doubt_of_names(&self.parties),
                placer.unknown_wish(&self.parties),
            ];
            for (place, doubt) in doubts.into_iter().flatten() {
                self.account.warn(place, doubt);
            }
        }
        let is_one_service = timings
            .array_windows()
            .all(|[one, next]| one.date == next.date);
        let shut = match &placer {
            Some(placer) if is_one_service => placer.shut_rooms(&self.parties),
            _ => Shut::NONE,
        };
        let mut maker = VisitMaker::new(placer);
        let mut remarks = Remarks::new();
        let mut visits = Vec::with_capacity(self.parties.len());
        for (party, timing) in self.parties.iter().zip(timings) {
            let time = match service {
                Some(_) => timing.time,
                None => WHOLE_DAY.since_opening(timing.time),
            };
            let remark = Remark {
                name: name_as_written(party).unwrap_or_default(),
                note: unescaped(party.text(Field::Note)).to_owned(),
            };
            if remark != Remark::default() {
                remarks.insert(party.place, remark);
            }
            visits.push(maker.of(party, timing.date, time));
        }
        let is_by_the_clock = |party: &Entry<'_>| party.start.dating != Dating::AfterOpening;
        Ok(History {
            spots: maker.into_spots(),
            remarks,
            shut,
            section_column: self.section_column(),
            has_clock: self.parties.iter().all(is_by_the_clock),
            is_till: self.is_till(),
            marks_no_shows: self.marks_no_shows(),
            account: self.account,
            overview,
            visits,
        })
    }

    pub(super) fn is_till(&self) -> bool {
        self.sheets.iter().any(|columns| columns.is_till)
    }

    pub(super) fn marks_no_shows(&self) -> bool {
        let mut sheets = self.sheets.iter();
        sheets.any(|columns| columns.has(Field::Status) || columns.has(Field::NoShow))
    }

    fn section_column(&self) -> Option<SectionColumn> {
        let columns = self
            .sheets
            .iter()
            .find(|columns| columns.has(Field::Section))?;
        let mut filtered = self
            .hints
            .filters
            .iter()
            .filter_map(|wanted| columns.find(&wanted.header));
        Some(SectionColumn {
            header: columns.get(Field::Section)?.header.text.clone(),
            is_filtered: filtered
                .any(|position| columns.field_at(position) == Some(Field::Section)),
        })
    }

    /// The timing of each party. Those of other dates than the one asked for are set aside.
    pub(super) fn time_parties(&mut self, hours: Option<Hours>) -> Result<Vec<Timing>> {
        if let Some(fault) = self.undated_sheets() {
            return Err(fault.into());
        }
        for party in &self.parties {
            require_half_of_day(party, hours)?;
        }
        let mut oddities = Oddities::default();
        let mut timings = Vec::with_capacity(self.parties.len());
        let had_parties = !self.parties.is_empty();
        self.parties.retain(|party| {
            let timing = timing(party, hours, &mut oddities);
            let is_wanted = self
                .hints
                .date
                .zip(timing.date)
                .is_none_or(|(wanted, own)| wanted == own);
            if is_wanted {
                timings.push(timing);
            } else {
                self.account.put_aside(party.place, Reason::OtherDate);
            }
            is_wanted
        });
        oddities.report(&mut self.account);
        if let Some(date) = self
            .hints
            .date
            .filter(|_| had_parties && timings.iter().all(|timing| timing.date.is_none()))
        {
            let doubt = if timings.is_empty() {
                "no party is on"
            } else {
                "it has no dates, so every party is taken to be on"
            };
            self.account.warn_of_files(format!("{doubt} {date}"));
        }
        Ok(timings)
    }

    pub(super) fn overview(&self, timings: &[Timing]) -> Overview {
        let mut dates = Groups::default();
        for (party, timing) in self.parties.iter().zip(timings) {
            dates.add(
                &timing.date.map(|date| date.to_string()).unwrap_or_default(),
                party,
            );
        }
        Overview {
            columns: overview::column_readings(self.sheets),
            dates: dates.in_name_order(),
            sites: Groups::by_field(&self.parties, Field::Site),
            sections: Groups::by_field(&self.parties, Field::Section),
        }
    }

    /// Sheets that have no dates may be one night or a night each, and nothing in them tells which.
    fn undated_sheets(&self) -> Option<Diagnostic> {
        let mut parties = self.parties.iter();
        let undated = parties.clone().find(|party| party.start.date.is_none())?;
        let has_others = parties.any(|party| party.place.origin != undated.place.origin);
        if !has_others || self.hints.date.is_some() {
            return None;
        }
        let origin = &undated.columns.sheet.origin;
        let mut fault = origin.fault(
            "it has no dates, so its parties cannot be kept apart from those of the other files or sheets",
        );
        if let Some(sheet) = &origin.sheet {
            fault = fault.remedy(Remedy::new("read one sheet, as", Setting::Sheet).value(sheet));
        }
        let action = "add a column of dates, or if all are of one service, give its date";
        Some(fault.remedy(Remedy::new(action, Setting::Date)))
    }
}

/// A time such as 7:30 needs hours that suit either the morning or the evening. 10:30 is written so on any clock.
fn require_half_of_day(party: &Entry<'_>, hours: Option<Hours>) -> Result<()> {
    let clock = party.start.clock;
    if !(Millis::HOUR..TWO_DIGIT_HOUR).contains(&clock) {
        return Ok(());
    }
    let is_open = |clock: Millis| {
        hours.is_none_or(|hours| hours.distance(hours.since_opening(clock)) == Millis::ZERO)
    };
    let later = clock + Millis::HALF_DAY;
    let ask = || {
        party.fault(format!(
            "the time has no am or pm, so write it as {} or {}",
            time_of_day(clock),
            time_of_day(later)
        ))
    };
    if party.start.lacks_meridiem {
        if is_open(clock) && is_open(later) {
            let action = "or give one service whose hours decide";
            return Err(ask().remedy(Remedy::new(action, Setting::Scenario)).into());
        }
    } else if party.start.may_be_a_slip && !is_open(clock) && is_open(later) {
        return Err(ask().into());
    }
    Ok(())
}

pub(super) fn timing(party: &Entry<'_>, hours: Option<Hours>, oddities: &mut Oddities) -> Timing {
    let Some(hours) = hours else {
        return Timing {
            date: party.start.service_day(),
            time: party.start.clock,
        };
    };
    let in_service = party.start.in_service(hours);
    if in_service.is_moved {
        oddities.note(Oddity::TakenAsAfternoon, party.place);
    } else if party.start.lacks_meridiem
        && !(Millis::ZERO..=hours.last_arrival).contains(&in_service.time)
    {
        oddities.note(Oddity::NoMeridiem, party.place);
    }
    Timing {
        date: in_service.date,
        time: in_service.time,
    }
}

/// Text that would pass for a formula is saved after an apostrophe, by maitre as by a spreadsheet.
fn unescaped(cell: &str) -> &str {
    let rest = cell.strip_prefix('\'');
    rest.filter(|rest| rest.starts_with(['=', '+', '-', '@']))
        .unwrap_or(cell)
}

fn name_as_written(party: &Entry<'_>) -> Option<String> {
    let position = party.columns.position(Field::Name)?;
    let name = unescaped(party.row.as_written(position));
    (!name.is_empty()).then(|| name.to_owned())
}

fn inspected(party: &Entry<'_>, timing: Timing, hours: Option<Hours>) -> InspectedParty {
    let text = |field| {
        Some(party.text(field))
            .filter(|text| !text.is_empty())
            .map(String::from)
    };
    let clock = match hours {
        Some(hours) => Some(hours.opens + timing.time),
        None => Some(timing.time).filter(|_| party.start.dating != Dating::AfterOpening),
    };
    let origin = &party.columns.sheet.origin;
    InspectedParty {
        file: origin.file.clone(),
        line: party.place.line,
        date: timing.date.map(|date| date.to_string()),
        time: clock.map(time_of_day),
        size: party.size.unwrap_or_default(),
        status: party.status,
        source: party.source,
        section: text(Field::Section),
        tables: table_names(party),
        stay: party.stay.map(Millis::as_minutes),
        spend: party.spend,
        site: text(Field::Site),
        sheet: origin.sheet.clone(),
        name: name_as_written(party),
        note: text(Field::Note).map(|note| unescaped(&note).to_owned()),
    }
}
