//! Mishaps with files that take the real program: its house rules, encodings and file system.
#![cfg(test)]
#![cfg(target_os = "linux")]

#[path = "cli/desk.rs"]
#[allow(dead_code)]
mod desk;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use desk::Desk;
use encoding_rs::WINDOWS_1252;

const RULE: &str = "woundbook/rules/pathfinder/conditions.ron";

fn with_a_house_rule(desk: &Desk) -> &Desk {
    fs::create_dir_all(desk.0.path().join(RULE).parent().unwrap()).unwrap();
    desk.write(RULE, r#"{"jinxed": (effects: [])}"#)
}

fn read(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.0.path().join(name)).unwrap()
}

fn program(desk: &Desk) -> Command {
    let mut program = Command::new(env!("CARGO_BIN_EXE_woundbook"));
    let folders = ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"];
    program.current_dir(&desk.0).envs(folders.map(|it| (it, desk.0.path())));
    program
}

#[test]
fn a_step_that_needs_a_missing_house_rule_says_so_and_waits_for_it() {
    let desk = Desk::new();
    with_a_house_rule(&desk)
        .ok("run a.ron", "add Ann hp=9\ncondition Ann jinxed\nclear Ann jinxed");
    fs::remove_file(desk.0.path().join(RULE)).unwrap();
    let refusal = desk.refused("run a.ron", "undo");
    assert!(refusal.contains("no condition `jinxed`") && refusal.contains("house-rule file"));
    assert!(desk.ok("export a.ron", "").contains("jinxed ends"));

    // An edit has the journal replayed through the step that needs the rule.
    desk.write("a.ron", read(&desk, "a.ron").replace("max_hp: 9", "max_hp: 12"));
    assert_eq!(desk.call("run a.ron", "undo").err, "");
    with_a_house_rule(&desk).ok("run a.ron", "undo");
    assert_eq!(desk.first_creature()["conditions"][0], "jinxed");
}

#[test]
fn unsaved_actions_that_need_a_missing_house_rule_are_not_cut_off() {
    let desk = Desk::new();
    with_a_house_rule(&desk).ok("run a.ron", "add Ann hp=9");
    let snapshot = read(&desk, "a.ron");
    desk.ok("run a.ron", "condition Ann jinxed");
    let journal = read(&desk, "a.ron.journal");
    let killed = &journal[..journal[..journal.rfind("Saving").unwrap()].rfind('\n').unwrap() + 1];
    desk.write("a.ron", snapshot).write("a.ron.journal", killed);

    fs::remove_file(desk.0.path().join(RULE)).unwrap();
    let before = desk.files();
    for call in ["run a.ron", "show a.ron"] {
        let refusal = desk.refused(call, "");
        assert!(refusal.contains("`jinxed`") && refusal.contains("house-rule file"), "{refusal}");
    }
    assert_eq!(desk.files(), before);
    assert_eq!(with_a_house_rule(&desk).first_creature()["conditions"][0], "jinxed");
}

#[test]
fn an_export_says_when_it_cannot_give_the_whole_log() {
    let desk = Desk::new();
    desk.ok("run a.ron", "add Ann hp=9 side=party\ndamage Ann 1\ndamage Ann 2");
    let journal = read(&desk, "a.ron.journal");
    for damaged in [journal.replace("Ann 1", "Ann 7"), journal.replace("woundbook", "wound")] {
        desk.write("a.ron.journal", damaged);
        for call in ["export a.ron", "export a.ron --players --format md"] {
            let ran = desk.call(call, "");
            assert!(ran.out.contains("Part of this log is missing"), "{}", ran.out);
            assert!(ran.err.contains("a.ron.journal is damaged"), "{}", ran.err);
        }
    }
}

#[test]
fn an_export_of_a_long_history_needs_no_more_memory_than_a_short_one() {
    let desk = Desk::new();
    let peak = |flags: &[&str]| {
        let mut export = program(&desk);
        let mut export =
            export.args(["export", "a.ron"]).args(flags).stdout(Stdio::piped()).spawn().unwrap();
        let status = format!("/proc/{}/status", export.id());
        let lines = BufReader::new(export.stdout.take().unwrap()).lines().step_by(200);
        let peaks = lines.filter_map(|_| {
            let status = fs::read_to_string(&status).ok()?;
            // How much of the program's own file is resident varies from run to run.
            status.split_once("RssAnon:")?.1.split_whitespace().next()?.parse::<usize>().ok()
        });
        let peak = peaks.max().unwrap();
        assert!(export.wait().unwrap().success());
        peak
    };
    let name = "A".repeat(200);
    desk.ok(
        "run a.ron",
        &format!("add {name} hp=1000000 side=party\n{}", "damage A 1\n".repeat(1_500)),
    );
    let editions: [&[&str]; 2] = [&[], &["--players", "--format", "md"]];
    let short = editions.map(peak);
    desk.ok("run a.ron", &"damage A 1\n".repeat(12_000));
    for (long, short) in editions.map(peak).into_iter().zip(short) {
        assert!(long < short + 1_500, "{short} kB, and then {long}");
    }
}

#[test]
fn windows_1252_is_read_in_scripts_saves_and_imports() {
    let ansi = |text: &str| WINDOWS_1252.encode(text).0.into_owned();
    for name in ["Renée", "Hélène", "Anaïs", "Søren", "Muñoz", "Orc’s Ægis"] {
        let desk = Desk::new();
        desk.write("script", ansi(&format!("add \"{name}\" hp=9\r\n"))).ok("run a.ron script", "");
        assert_eq!(desk.first_creature()["name"], name);
        desk.write("a.ron", ansi(&read(&desk, "a.ron")));
        assert_eq!(desk.first_creature()["name"], name);
        desk.write("block", ansi(&format!("{name} CR 1\r\nAC 12\r\nhp 4\r\n")));
        assert!(desk.ok("import block --json", "").contains(name));
    }
}

#[test]
fn a_piped_script_is_answered_line_by_line_in_any_encoding() {
    let desk = Desk::new();
    let mut run = program(&desk);
    let mut run =
        run.args(["run", "a.ron"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(run.stdout.take().unwrap()).lines().map(Result::unwrap);
    for (line, answer) in
        [(&b"add Zo\xeb hp=9\n"[..], "Zoë joins, 9 hp"), (b"remove Zoe\n", "Zoë is removed")]
    {
        run.stdin.as_ref().unwrap().write_all(line).unwrap();
        assert_eq!(answers.next().unwrap(), answer);
    }
    assert!(run.wait().unwrap().success());
}

#[test]
fn a_file_system_without_syncs_permissions_or_locks_saves_without_litter() {
    use rustix::io::Errno;
    let tools = Desk::new();
    let (library, script) = (tools.0.path().join("refusals.so"), tools.0.path().join("script"));
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=cdylib", "tests/mishaps/refusals.rs", "-o"]);
    assert!(rustc.arg(&library).status().unwrap().success());
    tools.write("script", "damage Ann 7");

    let all = "folder sync chmod lock";
    for (refused, errno, reason) in [
        ("folder", Errno::INVAL, None),
        ("chmod", Errno::PERM, None),
        ("lock", Errno::NOLCK, None),
        (all, Errno::NOTSUP, None),
        (all, Errno::NOSYS, None),
        ("sync", Errno::IO, Some("Input/output error")),
        ("folder", Errno::NOSPC, Some("No space left")),
    ] {
        let desk = Desk::new();
        desk.ok("run a.ron", "add Ann hp=30");
        let mut run = program(&desk);
        run.env("LD_PRELOAD", &library)
            .env("REFUSED", refused)
            .env("ERRNO", errno.raw_os_error().to_string());
        let ran = run.args(["run", "a.ron"]).arg(&script).output().unwrap();
        let said = String::from_utf8(ran.stderr).unwrap();
        assert!(reason.map_or(said.is_empty(), |it| said.contains(it)), "{refused}: {said}");
        assert_eq!(desk.first_creature()["hp"], 23);
        assert!(reason.is_some() || read(&desk, "a.ron").contains("(hp: 23"));
        let files = 2 + usize::from(!refused.contains("lock"));
        assert_eq!(desk.files().len(), files, "{refused}: {:?}", desk.files().keys());
    }
}
