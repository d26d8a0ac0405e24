//! Files, portfolios and folders.

use std::fs;

use tempfile::tempdir;
use woundbook::import::{DEEPEST_FOLDER, Import, ImportError, LARGEST_FILE, read_path, read_text};

use crate::zipped::zipped;
use crate::{WARDEN, names, problems};

fn read_file(bytes: &[u8]) -> Result<Import, ImportError> {
    let folder = tempdir().unwrap();
    let file = folder.path().join("monsters");
    fs::write(&file, bytes).unwrap();
    read_path(&file)
}

const INDEX: &[u8] = br#"<document><character>
    <statblock format="html" folder="html" filename="1.htm"/>
    <statblock format="text" folder="text" filename="1.txt"/>
    <minions><statblock format="text" folder="text" filename="2.txt"/></minions>
    <statblock format="text" folder="text" filename="3.txt"/>
</character></document>"#;

#[test]
fn reads_text_with_any_byte_order_mark() {
    let marked = format!("\u{feff}{WARDEN}");
    for bytes in [
        marked.as_bytes().to_vec(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(read_file(&bytes).unwrap(), read_text(WARDEN).unwrap());
    }
}

#[test]
fn reads_a_portfolio_in_the_order_of_its_index() {
    let portfolio = zipped(&[
        ("text/2.txt", b"Soot\r\nAC 14\r\nhp 3"),
        ("text/1.txt", WARDEN.as_bytes()),
        ("text/3.txt", b"Tam\r\nAC 10\r\nhp 0"),
        ("index.xml", INDEX),
    ]);
    let import = read_file(&portfolio).unwrap();
    assert_eq!(names(&import), ["Fen Warden", "Soot"]);
    assert_eq!(problems(&import), ["text/3.txt: line 1: Tam: hit points must be at least 1"]);
}

#[test]
fn an_entry_that_is_listed_twice_is_read_once() {
    let index = str::from_utf8(INDEX).unwrap().replace("2.txt", "1.txt");
    let portfolio = zipped(&[("index.xml", index.as_bytes()), ("text/1.txt", WARDEN.as_bytes())]);
    assert_eq!(names(&read_file(&portfolio).unwrap()), ["Fen Warden"]);
}

#[test]
fn damaged_entries_count_towards_the_limit() {
    let half = vec![b' '; LARGEST_FILE / 2];
    let mut portfolio =
        zipped(&[("index.xml", INDEX), ("text/1.txt", &half), ("text/2.txt", &half)]);
    let checksum = crc32fast::hash(&half).to_le_bytes();
    while let Some(at) = portfolio.windows(4).position(|bytes| bytes == checksum) {
        portfolio[at] ^= 1;
    }
    assert!(matches!(read_file(&portfolio), Err(ImportError::TooLarge)));
}

#[test]
fn refuses_a_file_with_the_cause() {
    for (bytes, cause) in [
        (&b"\xef\xbb\xbfCaf\xe9 Cat\nAC 12\nhp 5"[..], "save it again as text"),
        (b"PK\x03\x04 and no more", "damaged archive"),
        (&zipped(&[("xl/workbook.xml", b"")]), "a spreadsheet as CSV"),
    ] {
        let error = read_file(bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn reads_the_notes_in_a_folder() {
    let vault = tempdir().unwrap();
    let deep = format!("{}lost.md", "d/".repeat(DEEPEST_FOLDER + 1));
    for (path, text) in [
        ("b/warden.MD", WARDEN),
        ("a.txt", "Tam\nAC 10\nhp 4"),
        ("c.md", "# Plans\nThe party heads north."),
        ("map.png", "no text"),
        (".trash/old.md", WARDEN),
        (&deep, WARDEN),
    ] {
        let path = vault.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink(vault.path(), vault.path().join("b/loop")).unwrap();

    let import = read_path(vault.path()).unwrap();
    assert_eq!(names(&import), ["Tam", "Fen Warden"]);
    let [plans, lost] = &problems(&import)[..] else { panic!("{:?}", import.problems) };
    assert!(plans.starts_with("c.md: no stat block was found"), "{plans}");
    assert!(lost.ends_with("it lies more than 16 folders deep"), "{lost}");
}
