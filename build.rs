//! Cuts each rule table that is a map into its rows, so that the program parses only the rows that
//! a fight meets. The result has a row to a record, with a tab between its name and its RON.
//! It also embeds the example encounters, and says how the program is linked.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use ron::value::RawValue;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets");
    link_at_fixed_address()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    cut(Path::new("assets"), &out.join("assets"))?;
    list_examples(&out.join("examples.rs"))
}

/// Moving the program's 23,000 pointers to a random address takes a fifth of the time to the first
/// frame. The stack, the heap and the system's libraries are still placed at random.
fn link_at_fixed_address() -> Result<(), env::VarError> {
    let is_static = env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|it| it.contains("crt-static"));
    if env::var("TARGET")? == "x86_64-unknown-linux-gnu" && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    Ok(())
}

fn list_examples(to: &Path) -> Result<(), Box<dyn Error>> {
    let rows: Vec<(String, String, String, Vec<String>)> =
        ron::from_str(include_str!("assets/examples.ron"))?;
    let saves = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("saves");
    let examples = rows.iter().map(|(name, about, file, opening)| {
        let path = saves.join(file);
        let text = format!("text: include_str!({path:?}), opening: &{opening:?}");
        format!("Example {{ name: {name:?}, about: {about:?}, {text} }},")
    });
    Ok(fs::write(to, format!("&[{}]", examples.collect::<String>()))?)
}

fn cut(from: &Path, to: &Path) -> Result<(), Box<dyn Error>> {
    if from.is_dir() {
        fs::create_dir_all(to)?;
        for entry in fs::read_dir(from)? {
            let name = entry?.file_name();
            cut(&from.join(&name), &to.join(&name))?;
        }
    } else if from.extension().is_some_and(|it| it == "ron") {
        let text = fs::read_to_string(from)?;
        let whole = RawValue::from_ron(&text).map_err(|it| format!("{}:{it}", from.display()))?;
        // A table of another shape is parsed whole, and needs no cutting.
        if let Ok(rows) = whole.into_rust::<BTreeMap<String, &RawValue>>() {
            let records = rows.iter().map(|(name, row)| format!("{name}\t{}\0", row.trim()));
            fs::write(to, records.collect::<String>())?;
        }
    }
    Ok(())
}
