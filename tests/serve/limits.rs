//! Who is let in, and how much they may ask.

use std::fs;

use super::host::Host;
use super::visitor::Visitor;

const IDA: &str = "add Ida hp=40 side=party";

fn status(answer: &str) -> &str {
    answer.split(' ').nth(1).unwrap_or("none")
}

#[test]
fn without_the_token_every_answer_is_the_same_nothing() {
    let host = Host::after(IDA);
    let nothing = Visitor::asking(&host, "GET", "/").answer();
    assert!(status(&nothing) == "404" && !nothing.contains("Ida") && !nothing.contains("oundbook"));
    let (cut, wrong) = (&host.root[..host.root.len() - 2], format!("/{}", "a".repeat(26)));
    for start in ["", cut, &wrong, &format!("/x{}..", host.root)] {
        for (method, end) in [("GET", "/"), ("GET", "/events"), ("GET", "/live.js"), ("POST", "/")]
        {
            assert_eq!(Visitor::asking(&host, method, &format!("{start}{end}")).answer(), nothing);
        }
    }
}

#[test]
fn with_it_nothing_can_be_changed_and_no_file_read() {
    let host = Host::after(IDA);
    for method in ["POST", "PUT", "DELETE", "PATCH"] {
        assert_eq!(status(&Visitor::asking(&host, method, &host.root).answer()), "405");
    }
    for path in ["lich-ambush.ron", "../lich-ambush.ron"] {
        assert_eq!(status(&Visitor::at(&host, path).answer()), "404");
    }
    let without_slash = Visitor::asking(&host, "GET", host.root.trim_end_matches('/')).answer();
    assert!(without_slash.contains(&format!("location: {}\r", host.root)));
}

#[test]
fn the_token_lasts_until_it_is_renewed() {
    let mut host = Host::after(IDA);
    let first = host.root.clone();
    assert!(first.len() == 28 && first != Host::after(IDA).root);

    let busy = host.serving().arg("--renew").output().unwrap();
    assert!(String::from_utf8_lossy(&busy.stderr).contains("choose another port"));
    host.serve(&[]);
    assert_eq!(host.root, first);

    host.serve(&["--renew"]);
    assert_eq!(status(&Visitor::asking(&host, "GET", &first).answer()), "404");
    assert_eq!(status(&Visitor::at(&host, "").answer()), "200");
}

#[cfg(target_os = "linux")]
#[test]
fn the_token_is_its_owners_alone_and_a_weak_one_is_replaced() {
    use std::os::unix::fs::PermissionsExt;
    let mut host = Host::after(IDA);
    let file = host.folder.path().join("woundbook/players-token");
    fs::write(&file, "abc").unwrap();
    host.serve(&[]);
    assert_eq!(
        (host.root.len(), file.metadata().unwrap().permissions().mode() & 0o777),
        (28, 0o600)
    );
}

#[test]
fn a_request_that_is_too_long_or_no_request_is_refused() {
    let host = Host::after(IDA);
    let long = format!("GET {} HTTP/1.1\r\nCookie: {}\r\n\r\n", host.root, "a".repeat(20_000));
    assert_eq!(status(&Visitor::saying(&host, &long).answer()), "431");
    assert_eq!(status(&Visitor::saying(&host, "\u{1}\u{2} hello\r\n\r\n").answer()), "400");
    assert_eq!(status(&Visitor::at(&host, "?who=%FF%00").answer()), "200");
}

#[test]
fn one_device_has_only_so_many_connections_and_a_silent_one_is_dropped() {
    let host = Host::after(IDA);
    let mut page = Visitor::at(&host, "events");
    let silent: Vec<_> = (1..64).map(|_| Visitor::saying(&host, "GET /")).collect();
    assert_eq!(status(&Visitor::at(&host, "").answer()), "none");

    page.next_view();
    host.play("damage Ida 7");
    assert!(page.next_view().unwrap().contains("33/40 hp"));
    silent.into_iter().for_each(|it| assert!(!it.answer().contains("Ida")));
    assert_eq!(status(&Visitor::at(&host, "").answer()), "200");
}

#[test]
fn a_phone_that_reads_nothing_holds_up_no_other() {
    // Each view is about a megabyte, so that the system's buffers soon fill.
    let host = Host::after(&format!("{IDA}\nadd {} hp=4 count=3000", "Rat".repeat(60)));
    let (_asleep, mut awake) = (Visitor::at(&host, "events"), Visitor::at(&host, "events"));
    for hp in (30..=40).rev() {
        assert!(awake.next_view().unwrap().contains(&format!("{hp}/40 hp")));
        host.play("damage Ida 1");
    }
}
