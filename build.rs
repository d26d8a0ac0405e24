//! Cuts each rule table that is a map into its rows, so that the program parses only the rows that
//! a fight meets. The result has a row to a record, with a tab between its name and its RON.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

use ron::value::RawValue;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=assets");
    cut(Path::new("assets"), &Path::new(&env::var("OUT_DIR")?).join("assets"))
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
