//! A new site, whose file has no tables.

use crate::{Evening, Input, Options, Reading, Reception, Scenario, replay, simulate, stress};

const SITE: &str = r#"version = 1
service = { opens = "18:00", last_arrival = "22:00" }
parties = [{ size = 2, share = 1, stay = 60 }]
walk_ins = { per_hour = 10 }
"#;

fn site(more: &str) -> Scenario {
    Scenario::site_from_toml("site", &format!("{SITE}{more}")).unwrap()
}

#[test]
fn a_site_neither_shows_nor_writes_a_table() {
    assert_eq!(site("").to_toml(), SITE);
    let week = site("shifts = [{ name = 'a' }]");
    for site in [site(""), week.shift("a").unwrap(), week] {
        let busier = site.with_demand(2.0).unwrap();
        assert!(busier.is_site() && busier.tables().is_empty());
        assert!(!busier.to_toml().contains("tables"));
        assert!(!busier.to_json().contains("tables"));
    }
}

#[test]
fn tables_that_are_set_furnish_a_site() {
    let room = site("")
        .with(["tables=[{ ids = '1-3', seats = 4 }]"])
        .unwrap();
    assert!(!room.is_site());
    assert_eq!(room.tables().len(), 3);
}

#[test]
fn a_site_is_never_played() {
    let site = site("");
    let options = Options::default().runs(2);
    let refusals = [
        simulate(&site, &options).err(),
        stress(Some(&site), &options).err(),
        Evening::open(&site, 1, 0).finish().err(),
        Evening::resume(&site, 1, 0, 30.0, &[]).err(),
    ];
    for refusal in refusals {
        assert!(refusal.unwrap().to_string().contains("no [[tables]]"));
    }
}

#[test]
fn a_site_takes_no_bookings() {
    let site = site("");
    let list = Input::read("list", "time,size\n0,2\n".as_bytes()).unwrap();
    let refusals = [
        replay(&site, &list, &Reading::default(), &[]).err(),
        Reception::new(&site).err(),
    ];
    for refusal in refusals {
        assert!(refusal.unwrap().to_string().contains("no [[tables]]"));
    }
}
