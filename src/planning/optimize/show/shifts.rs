//! What the best mix does to each shift, and the mix that each would have alone.

use crate::planning::optimize::Optimization;
use crate::planning::optimize::findings::OwnMixes;
use crate::results::changes::moves;
use crate::results::shifts::tables::{changes, table};
use crate::results::shifts::{Dissent, misses};
use crate::show::page::{Page, TextTable};
use crate::show::words::{change, figure, mix_label, phrase, verdict};

impl Optimization {
    /// How the best mix changes each shift, and the mix that each would have alone.
    pub(super) fn with_shifts(&self, page: Page) -> Page {
        let best = &self.best[0];
        let against_today = if self.today_wins() {
            table(&best.metrics, &best.shifts)
        } else {
            changes(
                "The best mix, shift by shift",
                self.by,
                &best.difference,
                &best.shifts,
            )
        };
        page.table(against_today).table(self.own_mixes_table())
    }

    fn own_mixes_table(&self) -> TextTable {
        let mut rows = Vec::new();
        for own in self.by_shift() {
            let remark = if !own.meets_target {
                "falls short"
            } else if own.mix == self.best[0].mix {
                "the week's mix"
            } else {
                verdict(self.by, &own.difference)
            };
            rows.push(vec![
                own.name.clone(),
                mix_label(&own.mix),
                figure(&own.metrics, self.by),
                change(&own.difference, self.by),
                remark.to_owned(),
            ]);
        }
        let header = [
            "One service of",
            "Its own best mix",
            self.by.short_label(),
            "Against the week's",
            "",
        ];
        TextTable::new("A mix for each shift", header, rows)
            .with_words_under(&["Its own best mix", ""])
    }

    pub(super) fn of_the_shifts(&self) -> Vec<String> {
        let best = &self.best[0];
        let dissent = Dissent::of(self.by, &best.difference, &best.shifts);
        let mut points = Vec::from_iter(dissent.map(Dissent::sentence));
        points.extend(misses(
            "With this mix",
            &self.targets,
            &best.metrics,
            &best.shifts,
        ));
        points.extend(self.own_mixes().map(|own| match own {
            OwnMixes::AreTheSame => "Changing the mix for each shift would add nothing: this one did best in all.".to_owned(),
            OwnMixes::NoClearGain => format!(
                "Changing the mix for each shift would bring no clear gain in {} over the whole week.",
                phrase(self.by)
            ),
            OwnMixes::Gain(gain) => format!(
                "Changing the mix for each shift would do better than one mix all week: {}.",
                moves(self.by, gain)
            ),
        }));
        points
    }
}
