//! What the pages hold, and when they are sent.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use super::host::Host;
use super::visitor::Visitor;

const FORD: &str = "add Ida hp=40 ac=15 side=party
    add Jory hp=30 side=party
    add Reaver hp=60 alias=Shape
    init Ida 20
    init Reaver 15
    init Jory 10";

#[test]
fn a_characters_page_has_its_wounds_with_reasons_and_dates() {
    let script =
        "start\nwound Ida left-leg moderate bludgeoning\ncondition Ida shaken for=3\nbleed Ida 1d4";
    let host = Host::after(&format!("{FORD}\n{script}"));
    let (ida, table) = (Visitor::at(&host, "?who=Ida").answer(), Visitor::at(&host, "").answer());
    for text in [
        "Your turn",
        "<b>40</b> / 40 hp",
        "left leg -15",
        "shaken -2, left leg -8",
        "Bleeding 1d4",
        "3 rd",
        "Heals: Day 43",
        "Marked: left leg",
    ] {
        assert!(ida.contains(text), "no `{text}` in {ida}");
    }
    assert!(
        table.contains("<b>Shape</b>") && !table.contains("Your turn") && !table.contains("<svg")
    );
    for page in [ida, table] {
        assert!(["Reaver", "ambush", "://"].iter().all(|text| !page.contains(text)), "{page}");
        assert!(page.contains("content-security-policy: default-src 'none'"));
    }
}

#[test]
fn asking_for_a_hidden_creature_or_a_foe_is_like_asking_for_nobody() {
    let host = Host::after(&format!("{FORD}\nadd Shades hp=9 side=party hidden"));
    let page = |name| Visitor::at(&host, &format!("?who={name}")).answer().replace(name, "");
    assert_eq!([page("Shades"), page("Reaver")], [page("Nobody"), page("Nobody")]);
}

#[test]
fn a_secret_sends_nothing_and_changes_no_byte_of_what_follows() {
    let secrets = [
        "add Shade hp=9 hidden",
        "set Reaver ac=31 name=Vampire",
        "buff Ida doomed-at-dawn for=8h",
    ];
    let hosts = [Host::after(FORD), Host::after(FORD)];
    for path in ["events", "events?who=Ida"] {
        let mut pages = hosts.each_ref().map(|host| Visitor::at(host, path));
        assert_eq!(pages[0].next_view().unwrap(), pages[1].next_view().unwrap());
        for secret in secrets.iter().filter(|it| path == "events" || !it.starts_with("set")) {
            hosts[1].play(secret);
            // Time for a wrong event to go out by itself.
            sleep(Duration::from_millis(50));
            hosts.iter().for_each(|host| host.play("damage Ida 1"));
            assert_eq!(pages[0].next_view().unwrap(), pages[1].next_view().unwrap(), "{secret}");
        }
    }
    assert_eq!(Visitor::at(&hosts[0], "").answer(), Visitor::at(&hosts[1], "").answer());
}

#[test]
fn a_save_with_a_mistake_keeps_the_last_view_and_is_not_quoted() {
    let host = Host::after(FORD);
    let (mut page, file) =
        (Visitor::at(&host, "events"), host.folder.path().join("lich-ambush.ron"));
    let (first, text) = (page.next_view().unwrap(), fs::read_to_string(&file).unwrap());
    fs::write(&file, text.replace("max_hp: 60", "vampire: 60")).unwrap();
    let waiting = page.next_view().unwrap();
    assert!(
        waiting.contains("Waiting for the GM")
            && waiting.contains("Ida")
            && !waiting.contains("vampire")
    );
    fs::write(&file, text).unwrap();
    assert_eq!(page.next_view(), Some(first));
}
