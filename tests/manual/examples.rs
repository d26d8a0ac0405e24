//! Runs every example in the manual. `docs/testing.md` says how one is marked.
// The program's folders are found from `HOME` alone only there.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use tempfile::TempDir;
use woundbook::store::Home;
use woundbook::{command, import, store, ui};

/// Those whom the manual's examples name.
const CAST: &str = r#"add Ann hp=90 side=party level=5
add Bo hp=90 side=party gear=masterwork-healers-kit,bone-setting-kit
add Ria hp=90 side=party melee="rapier +9 (1d6/18-20)"
add Doc hp=90 side=party features=primitive-surgery,modern-surgery,treat-disease
add Kip hp=90 side=party
add Piet hp=90
add Hawk hp=90
add Oak hp=90 type=plant
add Ogre hp=90
add Gnoll hp=11
"#;

fn pages(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).sorted();
    paths.flat_map(|path| if path.is_dir() { pages(&path) } else { vec![path] }).collect()
}

/// One page as far as it has been read.
struct Reader {
    home: TempDir,
    /// The script that each example follows.
    given: String,
    /// What the last example of commands printed.
    log: String,
}

impl Reader {
    fn call(&self, args: &[&str]) -> Result<String, String> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_woundbook"));
        command.args(args).current_dir(&self.home).env_clear().env("HOME", self.home.path());
        let (output, text) = (command.output().unwrap(), |it| String::from_utf8(it).unwrap());
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    fn play(&mut self, lines: &str) -> Result<(), String> {
        let folder = TempDir::new().unwrap();
        let [save, script] = ["fight.ron", "script"].map(|it| folder.path().join(it));
        fs::write(&script, format!("{CAST}{}\n{lines}", self.given)).unwrap();
        let [save, script] = [&save, &script].map(|it| it.to_str().unwrap());
        self.log = self.call(&["run", save, script, "--seed", "1"])?;
        Ok(())
    }

    fn put(&self, file: &str, text: &str) {
        let path = self.home.path().join(".config/woundbook").join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn block(&mut self, mark: &str, text: &str) -> Result<(), String> {
        let unless = |holds: bool, problem: &str| holds.then_some(()).ok_or(problem.to_owned());
        match mark.split_once(' ').unwrap_or((mark, "")) {
            ("commands", _) => text.lines().try_for_each(|line| self.play(line)),
            ("script", _) => self.play(text),
            ("log", _) => {
                self.log.is_empty().then(|| self.play("")).transpose()?;
                unless(text.lines().all(|line| self.log.contains(line.trim())), &self.log)
            }
            ("statblock", _) => unless(import::read_text(text).is_ok(), "it is not read"),
            ("ron", "save") => store::parse(text).map(drop).map_err(|it| it.to_string()),
            ("ron", "settings.ron") => {
                let home = Home::under(self.home.path());
                fs::create_dir_all(home.settings().parent().unwrap()).unwrap();
                fs::write(home.settings(), text).unwrap();
                ui::Settings::read(&home).mistake.map_or(Ok(()), Err)
            }
            ("ron", file) if file.starts_with("rules/") => {
                self.put(file, text);
                self.play("")
            }
            // Only the program's own calls, without their redirections.
            ("sh", _) => {
                text.lines().filter_map(|it| it.strip_prefix("woundbook ")).try_for_each(|it| {
                    self.call(&it.split(' ').take_while(|&word| word != ">").collect_vec())
                        .map(drop)
                })
            }
            ("text", _) => Ok(()),
            _ => Err("the block needs a mark that says how to run it".into()),
        }
    }
}

/// These begin with a verb, but are words of a prompt or of an amount.
const NO_COMMANDS: [&str; 2] = ["bleed 1d6", "attack dice"];

/// A whole command, and not a pattern such as `hide NAME`.
fn is_command(code: &str) -> bool {
    let is_pattern = |word: &str| {
        let value = word.rsplit('=').next().unwrap_or(word);
        value.is_empty() || !value.contains(|c: char| c.is_lowercase() || c.is_numeric())
    };
    let Some((verb, rest)) = code.split_once(' ') else { return false };
    !NO_COMMANDS.contains(&code)
        && command::verbs().any(|it| it.name == verb)
        && !rest.split(' ').any(is_pattern)
}

/// Returns how many examples it has, and adds those that fail to `failures`.
fn read(page: &Path, failures: &mut Vec<String>) -> usize {
    let (text, mut count) = (fs::read_to_string(page).unwrap(), 0);
    let mut reader = Reader { home: TempDir::new().unwrap(), given: "".into(), log: "".into() };
    let (mut events, mut is_generated) = (Parser::new(&text), false);
    while let Some(event) = events.next() {
        let (example, outcome) = match event {
            Event::Html(html) => {
                match html.trim().strip_prefix("<!-- given:").and_then(|it| it.strip_suffix("-->"))
                {
                    Some(script) => {
                        (reader.given, reader.log) = (script.replace(';', "\n"), "".into())
                    }
                    None => is_generated = html.trim() != "<!-- end -->",
                }
                continue;
            }
            // A generated table runs on into the line that ends it.
            Event::InlineHtml(_) => {
                is_generated = false;
                continue;
            }
            _ if is_generated => continue,
            Event::Code(code) if is_command(&code) => (code.to_string(), reader.play(&code)),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(mark))) => {
                let pieces = events.by_ref().map_while(|it| match it {
                    Event::Text(text) => Some(text.to_string()),
                    _ => None,
                });
                let text: String = pieces.collect();
                (text.clone(), reader.block(&mark, &text))
            }
            _ => continue,
        };
        count += 1;
        failures
            .extend(outcome.err().map(|why| format!("{}: {example}\n=> {why}", page.display())));
    }
    count
}

#[test]
fn every_example_runs() {
    let (root, mut failures) = (Path::new(env!("CARGO_MANIFEST_DIR")), Vec::new());
    let pages = pages(&root.join("docs")).into_iter().chain([root.join("README.md")]);
    let count: usize = pages.map(|page| read(&page, &mut failures)).sum();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(count > 50, "only {count} examples were found");
}
