//! Serving the players' pages from the running program, here always on loopback.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use super::gm::{Gm, SKIRMISH};

fn serving_on(port: u16) -> Gm {
    let gm = Gm::after(SKIRMISH);
    let settings = format!(r#"(serve: (bind: "127.0.0.1", port: {port}))"#);
    fs::write(gm.folder.path().join("config/settings.ron"), settings).unwrap();
    gm
}

fn url(gm: &mut Gm) -> String {
    gm.screen().split_whitespace().find(|it| it.starts_with("http://127.0.0.1:")).unwrap().into()
}

fn page(url: &str) -> Option<String> {
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    agent.get(url).call().ok()?.body_mut().read_to_string().ok()
}

#[track_caller]
fn comes_to_show(url: &str, text: &str) {
    let start = Instant::now();
    while !page(url).unwrap().contains(text) {
        assert!(start.elapsed() < Duration::from_secs(60), "the page never shows `{text}`");
    }
}

fn has_sign(gm: &mut Gm) -> bool {
    gm.screen().lines().next().unwrap().contains("serving")
}

#[test]
fn one_key_serves_and_the_top_line_says_so_until_it_is_stopped() {
    let mut gm = serving_on(0);
    assert!(!has_sign(&mut gm));
    let url = url(gm.keys("#").sees("█ ▄▄▄▄▄ █"));
    assert!(has_sign(gm.keys("⎋d7⏎")));
    comes_to_show(&url, "33/40 hp");

    assert!(has_sign(gm.keys("o")));
    assert!(has_sign(gm.keys("nNext⏎pZed 9⏎⎋")));
    comes_to_show(&url, "Zed");

    assert!(!has_sign(gm.keys("#").sees(&url).keys("x")));
    assert!(TcpStream::connect(url.split('/').nth(2).unwrap()).is_err());
}

#[test]
fn renewing_shuts_out_the_old_address() {
    let mut gm = serving_on(0);
    let (old, new) = (url(gm.keys("#")), url(gm.keys("r")));
    let [old_token, new_token] = [&old, &new].map(|it| it.split('/').nth(3).unwrap());
    assert_eq!(page(&new.replace(new_token, old_token)), None);
    comes_to_show(&new, "Mira");

    let mut gm = gm.returning();
    assert!(!has_sign(&mut gm));
    gm.keys("#").sees(new_token);
}

#[test]
fn a_port_in_use_or_a_mistake_in_the_settings_starts_nothing() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut gm = serving_on(taken.local_addr().unwrap().port());
    assert!(!has_sign(gm.keys("#").sees("Cannot listen on 127.0.0.1")));
    let settings = r#"(serve: (bind: "127.0.0.1", port: 0), colors: {Harm: "plaid"})"#;
    fs::write(gm.folder.path().join("config/settings.ron"), settings).unwrap();
    assert!(!has_sign(gm.keys("#").sees("plaid")));
}

#[test]
fn the_window_fits_any_size() {
    let mut gm = serving_on(0);
    gm.keys("#");
    for size in (0..90).step_by(7).flat_map(|width| (0..26).map(move |height| (width, height))) {
        gm.size = size;
        assert_eq!(gm.buffer().content.len(), usize::from(size.0 * size.1));
    }
    gm.size = (70, 16);
    gm.sees("http://").sees("A larger terminal");
}

#[test]
fn an_alias_is_given_in_the_form_and_lifted_from_the_menu() {
    let mut gm = Gm::after(SKIRMISH);
    gm.keys("3ealias⏎Hulking shape⏎⎋").sees("Seen as Hulking shape");
    assert!(gm.players_view().contains("Hulking shape") && !gm.players_view().contains("Troll"));
    assert!(gm.keys("!id⏎").players_view().contains("Troll-kin"));
}
