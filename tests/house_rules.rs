//! A GM's own rule tables. They are set once for a process, so these run the real program.
#![cfg(target_os = "linux")]
#![cfg(test)]

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// What a script prints under these files, or the reason that it does not run.
fn play(files: &[(&str, &str)], script: &str) -> Result<String, String> {
    let home = TempDir::new().unwrap();
    for (name, text) in files {
        let path = home.path().join(".config/woundbook/rules").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    fs::write(home.path().join("script"), script).unwrap();
    let run = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_woundbook"));
        let output = command
            .args(args)
            .current_dir(home.path())
            .env_clear()
            .env("HOME", home.path())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    };
    Ok(run(&["run", "fight.ron", "script"])? + &run(&["show", "fight.ron"])?)
}

#[test]
fn the_manuals_example_adds_one_condition_and_replaces_another() {
    let manual =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/settings.md")).unwrap();
    let example = manual.split("```ron").nth(2).unwrap().split("```").next().unwrap();
    let saved =
        format!("\u{feff}// Ours {{grim}}\r\n{}// The end }}", example.replace('\n', "\r\n"));
    let script = "add Wolf\ncondition Wolf winded\ncondition Wolf dazzled\ncondition Wolf shaken";
    let said = play(&[("pathfinder/conditions.ron", &saved)], script).unwrap();
    assert!(
        said.contains("winded for 2 rounds") && said.contains("(winded -2, dazzled -2, shaken -2)"),
        "{said}"
    );
}

#[test]
fn a_body_is_added_and_several_files_can_change_one_table() {
    let starfish = r#"{"starfish": (faces: [Part("ray", Arm), Part("disc", Torso)], stump: Mild, limb_percent: 20)}"#;
    let files = [("torn-asunder/bodies.sea.ron", starfish), ("torn-asunder/bodies.ron", "{}")];
    let script = "add Star hp=50 body=starfish\ncrit Star total=30 damage=1 type=slashing @location=1 @shock=20";
    assert!(play(&files, script).unwrap().contains("40/40 hp"));
}

#[test]
fn a_mistake_stops_the_program_with_its_file_line_and_cause() {
    for (name, text, reason) in [
        ("pathfinder/conditions.ron", "{\n\"x\": (efects: [])}", "efects"),
        (
            "pathfinder/conditions.ron",
            "{\"x\": (effects: [\nAs(\"stuned\")])}",
            "no condition `stuned`",
        ),
        (
            "pathfinder/conditions.ron",
            "{\"x\": (effects: [\nModify(2000000000, [Ac])])}",
            "over the limit",
        ),
        (
            "torn-asunder/bodies.ron",
            "{\n\"fog\": (faces: [], stump: Mild, limb_percent: 1)}",
            "at least one part",
        ),
    ] {
        let error = play(&[(name, text)], "").unwrap_err();
        assert!(
            error.contains(name) && error.contains("line 2") && error.contains(reason),
            "{error}"
        );
    }
    assert!(play(&[("conditions.ron", "{}")], "").unwrap_err().contains("no table `conditions`"));
}

#[test]
fn every_rule_table_can_be_overridden() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
    let entries = |folder: &Path| {
        fs::read_dir(folder)
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect::<Vec<_>>()
    };
    let paths = entries(&assets).into_iter().flat_map(|path| [entries(&path), vec![path]].concat());
    let tables = paths.map(|path| {
        (path.strip_prefix(&assets).unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path))
    });
    let not_rules = ["creatures/", "import/", "sheets/", "keys.ron", "diagrams.ron"];
    let tables: Vec<_> = tables
        .filter_map(|(name, text)| Some((name, text.ok()?)))
        .filter(|(name, _)| !not_rules.iter().any(|start| name.starts_with(start)))
        .collect();
    let files: Vec<_> = tables.iter().map(|(name, text)| (&**name, &**text)).collect();
    assert!(play(&files, "add Goblin").unwrap().contains("6/6 hp"));
}
