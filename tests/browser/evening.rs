//! A TV and a phone, through an evening's play.

use serde_json::json;

use super::driver::Browser;
use crate::host::Host;

const HOSTILE: &str = "<img src=x onerror=window.hacked=1>'</script>&amp;#?";
const IS_LIVE: &str = "document.getElementById('stale').textContent === ''";
const FITS: &str = "document.documentElement.scrollWidth <= innerWidth";

#[test]
#[ignore = "needs chromium and chromedriver"]
fn two_pages_follow_a_fight_and_outlast_a_restart() {
    let mut host = Host::after(&format!(
        r#"add Ida hp=40 ac=15 side=party
        add Jory hp=30 side=party
        add Troll hp=60 alias="Hulking shape"
        add Shade hp=9 hidden
        init Troll 20
        init Shade 15
        init Ida 10
        init Jory 5
        set Jory name="{HOSTILE}"
        start"#
    ));
    let (browser, url) = (Browser::start(), format!("http://{}{}", host.address, host.root));
    let tv = browser.open(&url, (1920, 1080));
    browser.sees("Hulking shape").sees(HOSTILE).until(FITS).value("window.neverReloaded = true");

    // The phone chooses a character, and is led back to it from the bare address.
    let phone = browser.open(&url, (360, 740));
    for (link, name) in [(2, HOSTILE), (1, "Ida")] {
        browser.value(&format!("document.querySelectorAll('nav a')[{link}].click()"));
        let is_theirs = format!("document.querySelector('h1').textContent === {}", json!(name));
        browser.until(&is_theirs).until("document.readyState === 'complete'").until(FITS);
        browser.go(&url).until(&is_theirs).until("!window.hacked && !document.images.length");
    }
    browser.sees("You are next").value("window.heading = document.querySelector('h1'), 0");

    // A change, on a hidden creature's turn.
    host.play("next\nwound Ida left-leg moderate bludgeoning\ndamage Ida 7");
    for (window, text) in [(&tv, "33/40 hp"), (&phone, "33 / 40 hp")] {
        browser.turn_to(window).sees(text).sees("Left leg broken").until(FITS);
        let html = browser.value("document.documentElement.outerHTML").to_string();
        assert!(!html.contains("Shade") && !html.contains("Troll") && !html.contains("Your turn"));
    }
    host.play("next\nreveal Shade\nidentify Troll");
    browser.sees("Your turn").until("document.title === 'Your turn, Ida'");
    browser.until("document.querySelector('path.heavy').getBBox().height > 0");
    browser.turn_to(&tv).sees("Shade appears").sees("Troll");

    // A restart, with play in between.
    host.stop();
    browser.sees("Reconnecting").turn_to(&phone).sees("Reconnecting");
    host.play("damage Ida 3");
    host.serve(&[]);
    browser.sees("30 / 40 hp").until(IS_LIVE).turn_to(&tv).sees("30/40 hp").until(IS_LIVE);

    // A locked phone.
    browser.turn_to(&phone).send("/window/minimize", json!({}));
    browser.until("document.hidden").sees("Reconnecting");
    host.play("damage Ida 5");
    browser.send("/window/maximize", json!({}));
    browser.sees("25 / 40 hp").until(IS_LIVE).until("window.heading.isConnected");

    host.serve(&["--renew"]);
    browser.turn_to(&tv).sees("This address no longer works");
    browser.until("window.neverReloaded && !window.hacked && !document.images.length");
    let fetched = "performance.getEntriesByType('resource').map(it => it.name)";
    browser.until(&format!("{fetched}.every(it => it.startsWith({}))", json!(url)));
}
