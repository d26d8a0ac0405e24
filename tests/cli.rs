//! The real binary, as a script would call it.

#[cfg(test)]
mod cli {
    mod desk;
    mod spellbook;

    use std::collections::BTreeMap;
    use std::fs;

    use serde_json::Value;

    use desk::Desk;

    const BLOCK: &str = "Marsh Lurker CR 2\nXP 600\nN Medium animal\nInit +2; Senses scent\n\
        AC 14, touch 12, flat-footed 12 (+2 Dex, +2 natural)\nhp 19 (3d8+6)\n\
        Fort +5, Ref +5, Will +2\nSpeed 40 ft.\nMelee bite +4 (1d6+3)\n\
        Str 15, Dex 15, Con 14, Int 2, Wis 12, Cha 6\n";

    #[test]
    fn run_creates_the_save_and_prints_the_log() {
        let desk = Desk::new();
        let log = desk.ok("run a.ron", "# the gate\nadd Hale hp=14\n\ndamage hale 5");
        assert_eq!(log, "Hale joins, 14 hp\nHale takes 5, 14 → 9 hp\n");
        assert_eq!(desk.first_creature()["hp"], 9);
    }

    #[test]
    fn undo_reaches_into_an_earlier_run() {
        let desk = Desk::new();
        desk.ok("run a.ron", "add Hale hp=14\ndamage Hale 5\n");
        assert_eq!(desk.ok("run a.ron", "undo\n"), "Undid: damage Hale 5\n");
        assert_eq!(desk.first_creature()["hp"], 14);
        assert!(desk.refused("run a.ron", "redo\nredo\n").contains("line 2"));
        assert_eq!(desk.first_creature()["hp"], 9);
    }

    #[test]
    fn a_script_file_may_come_from_any_editor() {
        let script = "\u{feff}add Zoë hp=14\r\ndamage Zoë 5\r\n";
        let utf16 = script.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [script.into(), script.replace("\r\n", "\r").into_bytes(), utf16] {
            let desk = Desk::new();
            desk.write("script.txt", &bytes).ok("run a.ron script.txt", "");
            assert_eq!(desk.first_creature()["hp"], 9);
        }
    }

    #[test]
    fn a_refused_line_stops_the_run_and_earlier_lines_stand() {
        let desk = Desk::new();
        let ran = desk.call("run a.ron", "add Hale hp=14\n\n# slip\ndamge Hale 1\ndamage Hale 5\n");
        assert_eq!((ran.code, &*ran.out), (Some(1), "Hale joins, 14 hp\n"));
        assert!(ran.err.contains("line 4") && ran.err.contains("`damage`"), "{}", ran.err);
        assert_eq!(desk.first_creature()["hp"], 14);
    }

    #[test]
    fn a_missing_script_or_save_is_named_and_nothing_is_created() {
        let desk = Desk::new();
        assert!(desk.refused("run a.ron gone.txt", "").contains("gone.txt"));
        assert!(desk.refused("show a.ron", "").contains("a.ron"));
        assert_eq!(desk.files(), BTreeMap::new());
    }

    #[test]
    fn a_seed_repeats_the_dice() {
        let log = |seed| {
            Desk::new().ok(&format!("run a.ron --seed {seed}"), "add Goblin count=6\nstart\n")
        };
        assert_eq!(log(7), log(7));
        assert_ne!(log(7), log(8));
    }

    #[test]
    fn bring_reads_another_save_and_leaves_it_alone() {
        let desk = Desk::new();
        desk.ok("run lair.ron", "add Goblin\nwound Goblin head mild bludgeoning\n");
        let before = desk.files();
        desk.ok("run a.ron", "bring lair.ron\n");
        assert_eq!(desk.first_creature()["wounds"][0]["location"], "head");
        let after = desk.files();
        assert!(before.iter().all(|(path, bytes)| after.get(path) == Some(bytes)));
    }

    #[test]
    fn show_prints_the_state_and_writes_nothing() {
        let desk = Desk::new();
        desk.ok("run a.ron", "add Hale hp=14\nstart\nwound Hale left-leg moderate bludgeoning\n");
        let (before, shown) = (desk.files(), desk.ok("show a.ron", ""));
        for wanted in ["Round 1", "Hale", "14/14 hp", "AC ?, Speed 15", "Left leg broken"] {
            assert!(shown.contains(wanted), "no {wanted} in {shown}");
        }
        assert_eq!(desk.first_creature()["wounds"][0]["days_left"], 42);
        assert_eq!(desk.files(), before);
    }

    #[test]
    fn a_mistake_in_a_save_is_located_and_the_file_is_left() {
        let desk = Desk::new();
        desk.ok("run a.ron", "add Hale hp=14\n");
        let path = desk.0.path().join("a.ron");
        let broken = fs::read_to_string(&path).unwrap().replace("max_hp", "max_hq");
        let line = broken.lines().position(|line| line.contains("max_hq")).unwrap() + 1;
        for call in ["show a.ron", "run a.ron"] {
            let error = desk.write("a.ron", &broken).refused(call, "damage Hale 1\n");
            assert!(error.contains(&format!("line {line}")), "{error}");
            assert_eq!(fs::read_to_string(&path).unwrap(), broken);
        }
    }

    /// Windows finds the library without looking at the environment.
    #[test]
    #[cfg(unix)]
    fn an_import_is_stored_once_and_can_then_be_added() {
        let desk = Desk::new();
        desk.write("lurker.txt", BLOCK).refused("run a.ron", "add Marsh Lurker\n");
        assert!(desk.ok("import lurker.txt", "").contains("1 added"));
        let before = desk.files();
        assert!(desk.ok("import lurker.txt", "").contains("0 added"));
        assert_eq!(desk.files(), before);
        desk.ok("run a.ron", "add marsh lurker\n");
        assert_eq!(desk.first_creature()["ac"], 14);
    }

    #[test]
    #[cfg(unix)]
    fn any_legal_name_is_stored_and_so_is_its_namesake() {
        let (latin, cjk) = ("Ab".repeat(100), "龍".repeat(90));
        let rows = format!("Name,HP\n{latin},1\n{latin},2\n{cjk},3\n{cjk},4\n{cjk}王,5\n");
        let desk = Desk::new();
        assert!(desk.write("long.csv", rows).ok("import long.csv", "").contains("5 added"));
        assert!(desk.ok("import long.csv", "").contains("5 already there"));
        let names = [
            latin.clone(),
            format!("{} (2)", &latin[..192]),
            cjk.clone(),
            format!("{cjk} (2)"),
            cjk + "王",
        ];
        for (hp, name) in (1..).zip(names) {
            let log = desk.ok("run a.ron", &format!("add \"{name}\"\n"));
            assert_eq!(log, format!("{name} joins, {hp} hp\n"));
        }
    }

    #[test]
    #[cfg(unix)]
    fn namesakes_are_numbered_and_each_is_stored_once() {
        let desk = Desk::new();
        desk.write("a.csv", "Name,HP\nImp,1\nImp,2\nImp,3\nImp,2\n").ok("import a.csv", "");
        let out = desk.write("b.csv", "Name,HP\nImp,4\nImp,3\n").ok("import b.csv", "");
        assert!(out.starts_with("Imp (4)\n") && out.contains("Imp (3) (already there)"), "{out}");
    }

    #[test]
    fn an_import_as_json_stores_nothing() {
        let desk = Desk::new();
        let before = desk.write("lurker.txt", BLOCK).files();
        let list: Value = serde_json::from_str(&desk.ok("import lurker.txt --json", "")).unwrap();
        assert_eq!(list.as_array().map(Vec::len), Some(1));
        assert_eq!((&list[0]["name"], &list[0]["hp"]), (&"Marsh Lurker".into(), &19.into()));
        assert_eq!(desk.files(), before);
    }

    #[test]
    fn an_import_of_no_creature_is_refused() {
        let desk = Desk::new();
        let before = desk.write("list.txt", "rope, lantern, ten-foot pole\n").files();
        assert!(desk.refused("import list.txt", "").contains("list.txt"));
        let ran = desk.call("import gone.txt --json", "");
        assert_eq!((ran.code, &*ran.out), (Some(1), "[]\n"));
        assert!(ran.err.contains("gone.txt"));
        assert_eq!(desk.files(), before);
    }

    /// `call` checks everything that is printed.
    #[test]
    fn no_escape_sequence_reaches_the_terminal() {
        let (desk, escape) = (Desk::new(), "\u{1b}[31m\u{9b}0m\u{7}");
        desk.refused("run a.ron", &format!("bad{escape}verb\n"));
        desk.call("run a.ron", &format!("add Hale hp=14\nset Hale notes=\"red{escape}\"\n"));
        desk.call("run a.ron", &format!("add \"Red{escape}\" hp=3\n"));
        desk.ok("show a.ron", "");
        assert_eq!(desk.first_creature()["name"], "Hale");
        desk.refused(&format!("show gone{escape}.ron"), "");
        desk.write("red.txt", BLOCK.replace("Marsh", &format!("Marsh{escape}")));
        assert!(desk.ok("import red.txt --json", "").contains("Lurker"));
        desk.ok("import red.txt", "");
        let page = "<p>Imp&#27;[31m&#155; CR 1<br>AC 9<br>hp 3<br>Melee &#27;[2J (&#7;";
        desk.write("red.html", page).ok("import red.html", "");
        desk.write("red.csv", format!("Name,HP\nImp,x{escape}")).refused("import red.csv", "");
        desk.refused(&format!("import gone{escape}"), "");
        assert_eq!(desk.call(&format!("--wrong{escape}"), "").code, Some(2));

        let save = r#"(version: 1, encounter: (issued: (id: 1), creatures: [(id: 1,
            sheet: (name: "Imp", max_hp: 3, notes: "\u{1b}[2J", attacks: [(name: "\u{1b}[2J\u{9b}", bonuses: [1])]),
            status: (hp: 3, side: Party))]))"#;
        desk.write("b.ron", save).write("c.ron", save.replace("Imp", escape));
        for call in ["show", "show --json", "watch --once", "export", "export --format md"] {
            desk.ok(&format!("{call} b.ron"), "");
            desk.refused(&format!("{call} c.ron"), "");
        }
    }

    #[test]
    fn watch_and_export_give_each_reader_their_own_share_and_write_nothing() {
        let desk = Desk::new();
        desk.ok("run a.ron", "add Hale hp=14 side=party\nadd Shade hp=9 hidden\ndamage all 3\n");
        let before = desk.files();
        for call in ["watch a.ron --once", "export a.ron --players", "export a.ron --format md"] {
            let out = desk.ok(call, "");
            assert!(out.contains("Hale takes 3"), "{out}");
            assert_eq!(out.contains("Shade"), call.ends_with("md"), "{out}");
        }
        assert!(!desk.ok("export a.ron --blank", "").contains("Hale"));
        assert!(desk.ok("export --blank", "").starts_with("<!DOCTYPE html>"));
        assert!(desk.refused("watch gone.ron --once", "").contains("gone.ron"));
        assert!(desk.refused("export gone.ron", "").contains("gone.ron"));
        assert!(desk.refused("watch a.ron", "").contains("needs a terminal"));
        assert_eq!(desk.files(), before);
    }

    #[test]
    fn completions_and_the_man_page_know_the_subcommands() {
        let desk = Desk::new();
        for call in ["completions bash", "completions zsh", "completions powershell", "man"] {
            let out = desk.ok(call, "");
            assert!(out.contains("watch") && out.contains("blank"), "{call}: {out}");
        }
    }
}
