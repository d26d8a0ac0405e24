//! The real binary, as a script would call it.

#[cfg(test)]
mod cli {
    use std::collections::BTreeMap;
    use std::fs;
    use std::path::PathBuf;
    use std::process::Command;

    use serde_json::Value;
    use tempfile::TempDir;

    const BLOCK: &str = "Marsh Lurker CR 2\nXP 600\nN Medium animal\nInit +2; Senses scent\n\
        AC 14, touch 12, flat-footed 12 (+2 Dex, +2 natural)\nhp 19 (3d8+6)\n\
        Fort +5, Ref +5, Will +2\nSpeed 40 ft.\nMelee bite +4 (1d6+3)\n\
        Str 15, Dex 15, Con 14, Int 2, Wis 12, Cha 6\n";

    /// A folder that is both the working directory and the home.
    struct Desk(TempDir);

    struct Ran {
        code: Option<i32>,
        out: String,
        err: String,
    }

    impl Desk {
        fn new() -> Self {
            Self(TempDir::new().unwrap())
        }

        fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
            fs::write(self.0.path().join(name), contents).unwrap();
            self
        }

        fn call(&self, arguments: &str, input: &str) -> Ran {
            let stdin = tempfile::NamedTempFile::new().unwrap();
            fs::write(&stdin, input).unwrap();
            let output = Command::new(env!("CARGO_BIN_EXE_woundbook"))
                .args(arguments.split(' '))
                .current_dir(&self.0)
                .envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|it| (it, self.0.path())))
                .stdin(stdin.reopen().unwrap())
                .output()
                .unwrap();
            let [out, err] =
                [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
            let obeyed = |c: char| c.is_control() && c != '\n';
            assert!(!out.contains(obeyed) && !err.contains(obeyed), "{out:?} {err:?}");
            Ran { code: output.status.code(), out, err }
        }

        #[track_caller]
        fn ok(&self, arguments: &str, input: &str) -> String {
            let ran = self.call(arguments, input);
            assert_eq!(ran.code, Some(0), "{}", ran.err);
            ran.out
        }

        #[track_caller]
        fn refused(&self, arguments: &str, input: &str) -> String {
            let ran = self.call(arguments, input);
            assert_eq!(ran.code, Some(1), "{}", ran.out);
            ran.err
        }

        fn first_creature(&self) -> Value {
            let shown = self.ok("show a.ron --json", "");
            serde_json::from_str::<Value>(&shown).unwrap()["creatures"][0].take()
        }

        fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
            let (mut files, mut folders) = (BTreeMap::new(), vec![self.0.path().to_owned()]);
            while let Some(folder) = folders.pop() {
                for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                    files.insert(path.clone(), fs::read(&path).unwrap_or_default());
                    folders.extend(path.is_dir().then_some(path));
                }
            }
            files
        }
    }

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
        for wanted in ["Round 1", "Hale", "14/14 hp", "Speed 15", "Left leg broken"] {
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
        assert!(desk.refused("import gone.txt --json", "").contains("gone.txt"));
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
