//! Keeps a generated part of a page up to date.

use std::fs;

/// Checks what stands between `<!-- name -->` and `<!-- end -->`.
pub fn check(page: &str, sections: &[(&str, String)]) {
    let path = format!("{}/{page}", env!("CARGO_MANIFEST_DIR"));
    let written = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let mut wanted = written.clone();
    for (name, text) in sections {
        let mark = format!("<!-- {name} -->\n");
        let start = wanted.find(&mark).unwrap() + mark.len();
        wanted.replace_range(start..start + wanted[start..].find("<!-- end -->").unwrap(), text);
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, wanted).unwrap();
    } else {
        assert!(written == wanted, "{page} is out of date: run UPDATE_DOCS=1 cargo test");
    }
}

pub fn table(head: &str, rows: impl Iterator<Item = String>) -> String {
    let rule = "|---".repeat(head.split('|').count());
    rows.fold(format!("| {head} |\n{rule}|\n"), |table, row| table + &format!("| {row} |\n"))
}
