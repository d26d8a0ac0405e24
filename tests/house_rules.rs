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
    let section = manual.split_once("## House rules").unwrap().1;
    let example = section
        .split("```ron rules/pathfinder/conditions.ron")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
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
    let files = [("bodies.sea.ron", starfish), ("bodies.ron", "{}")];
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
            "at most 1000000",
        ),
        (
            "bodies.ron",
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
    let not_rules = [
        "creatures/",
        "import/",
        "sheets/",
        "keys.ron",
        "common.ron",
        "diagrams.ron",
        "silhouettes.ron",
        "replacements.ron",
        "examples.ron",
    ];
    let tables: Vec<_> = tables
        .filter_map(|(name, text)| Some((name, text.ok()?)))
        .filter(|(name, _)| !not_rules.iter().any(|start| name.starts_with(start)))
        .collect();
    let files: Vec<_> = tables.iter().map(|(name, text)| (&**name, &**text)).collect();
    assert!(play(&files, "add Goblin").unwrap().contains("6/6 hp"));
}

#[test]
fn a_table_that_could_not_be_played_is_refused_at_the_start() {
    for (name, built_in, own, reason) in [
        ("botched-saves.ron", "step: 5", "step: 0", "step is 0"),
        ("torn-asunder/fumbles.ron", "most_dex: 4", "most_dex: -1", "most_dex is -1"),
        ("torn-asunder/fumbles.ron", "die: 4", "die: 0", "rolled on"),
        ("torn-asunder/fumbles.ron", "\"prone\"", "\"flat\"", "no condition `flat`"),
        ("torn-asunder/templates.ron", "more_per_bab: 4", "more_per_bab: 0", "more_per_bab is 0"),
        ("bodies.ron", "limb_percent: 15", "limb_percent: 255", "from 0 to 100"),
        ("torn-asunder/care.ron", "step: 5", "step: 2000000000", "over the limit"),
        ("torn-asunder/called-shots.ron", "\"lips\"", "\"lip\"", "no wound entry `lip`"),
        ("old-school/charts.ron", "(10, Inc", "(9000000000, Inc", "critical is"),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join(name);
        let text = fs::read_to_string(path).unwrap().replace(built_in, own);
        let error = play(&[("opposed/parts.ron", "{}"), (name, &text)], "").unwrap_err();
        assert!(error.contains(name) && error.contains(reason), "{error}");
    }
    for (name, text, reason) in [
        ("botched-saves.ron", r#"(step: 5, most_steps: 3, pit: "1", falls: [])"#, "rolled on"),
        ("vitality/misses.ron", "[]", "rolled on"),
        ("old-school/locations.ron", "[]", "rolled on"),
        ("torn-asunder/spells.ron", r#"{"echo": (used: [Cast("echo", 1)])}"#, "casts itself"),
        ("keys.ron", "[]", "among the rules"),
    ] {
        let error = play(&[(name, text)], "").unwrap_err();
        assert!(error.contains(name) && error.contains(reason), "{error}");
    }
}

#[test]
fn effects_that_set_each_other_off_are_refused() {
    let head = r#"{"head": (sole: (effects: [When(Inflicted, [Wound(Part("head"), Mild, Bludgeoning)])]))}"#;
    let script = "add Ann hp=9\nwound Ann head mild bludgeoning";
    let error = play(&[("torn-asunder/wounds.ron", head)], script).unwrap_err();
    assert!(error.contains("without end"), "{error}");
}

#[test]
fn a_word_or_a_path_of_the_last_release_is_answered_with_its_replacement() {
    for (name, text, replacement) in [
        ("pathfinder/conditions.ron", r#"{"x": (effects: [NoDex])}"#, "Has(NoDex)"),
        ("torn-asunder/items.ron", r#"{"x": (used: [Foe([Die])])}"#, "Other([...])"),
        ("torn-asunder/items.ron", r#"{"x": (used: [For(Rounds("1"), "dazed")])}"#, "1d4 rounds"),
        ("torn-asunder/bodies.ron", "{}", "is now `bodies`"),
    ] {
        let error = play(&[(name, text)], "").unwrap_err();
        assert!(error.contains(replacement), "{error}");
    }
}

#[test]
fn an_effect_in_the_wrong_kind_of_place_does_not_load() {
    let lasting = play(&[("torn-asunder/items.ron", r#"{"x": (used: [Modify(1, [Ac])])}"#)], "");
    let instant = play(&[("pathfinder/conditions.ron", r#"{"x": (effects: [Die])}"#)], "");
    assert!(lasting.unwrap_err().contains("`Modify` in enum `Instant`"));
    assert!(instant.unwrap_err().contains("`Die` in enum `Lasting`"));
}

#[test]
fn a_house_rule_can_say_a_fireball_and_a_breath_weapon() {
    let spell = r#"{"sunburst": (level: 3, area: true, used: [
        Check(test: Save(Ref), half: [Damage("1d6 per level max 10 force")]),
    ])}"#;
    let breath = r#"{"dread-breath": (recharge: "1d4 rounds", tags: ["fear"], used: [
        Check(test: Save(Will), dc: "10 + 1 per 2 other hit-dice", fail: [For("1 round", "shaken")]),
    ])}"#;
    let files = [("torn-asunder/spells.ron", spell), ("torn-asunder/abilities.ron", breath)];
    let script = "add Ann hp=50 ref=0\nadd Bo hp=50 ref=0 will=0\nadd Drake hp=9 level=8\nadd Skeleton\n\
        cast sunburst Ann,Bo cl=2 dc=15 @damage=6,5 @save=2,19\n\
        use dread-breath Bo,Skeleton by=Drake @save=13";
    let said = play(&files, script).unwrap();
    for expected in ["39/50 hp", "45/50 hp", "vs DC 14, failed", "Bo: shaken"] {
        assert!(said.contains(expected), "{said}");
    }
    let again = play(&files, &format!("{script}\nuse dread-breath Ann by=Drake"));
    assert!(again.unwrap_err().contains("recharging"));
}

#[test]
fn a_file_with_no_rules_yet_changes_nothing_and_any_line_end_ends_a_comment() {
    let files = [
        ("bodies.ron", ""),
        ("weapons.ron", " // To come\n/* later */"),
        ("pathfinder/conditions.ron", "// Ours\r{\"grim\": (effects: [Modify(-3, [Ac])])}\r"),
    ];
    let said = play(&files, "add Wolf\ncondition Wolf grim").unwrap();
    assert!(said.contains("grim -3"), "{said}");
}
