//! Calls the real binary, and checks that it never prints what a terminal would obey.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const MEMORY_MB: usize = 256;

/// A folder that is both the working directory and the home.
pub struct Desk(pub TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.0.path().join(name), contents).unwrap();
        self
    }

    pub fn call(&self, arguments: &str, input: &str) -> Ran {
        let stdin = tempfile::NamedTempFile::new().unwrap();
        fs::write(&stdin, input).unwrap();
        let output = program()
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .envs(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|it| (it, self.0.path())))
            .stdin(stdin.reopen().unwrap())
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        let obeyed = |c: char| c.is_control() && c != '\n';
        assert!(!out.contains(obeyed) && !err.contains(obeyed), "{out:?} {err:?}");
        Ran { code: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str, input: &str) -> String {
        let ran = self.call(arguments, input);
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        ran.out
    }

    #[track_caller]
    pub fn refused(&self, arguments: &str, input: &str) -> String {
        let ran = self.call(arguments, input);
        assert_eq!(ran.code, Some(1), "{}", ran.out);
        ran.err
    }

    pub fn first_creature(&self) -> Value {
        let shown = self.ok("show a.ron --json", "");
        serde_json::from_str::<Value>(&shown).unwrap()["creatures"][0].take()
    }

    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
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

/// Where the system can cap its memory, a call that wants more aborts, and has no exit code.
fn program() -> Command {
    let binary = env!("CARGO_BIN_EXE_woundbook");
    if !cfg!(unix) {
        return Command::new(binary);
    }
    let capped = format!(r#"ulimit -v {} 2>/dev/null; exec "$0" "$@""#, MEMORY_MB << 10);
    let mut shell = Command::new("sh");
    shell.args(["-c", &capped, binary]);
    shell
}
