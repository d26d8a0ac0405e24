//! Tells a text's format from its content. The file's extension only breaks a tie.

use std::path::Path;

use super::{html, json, markdown, obsidian, xml};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SourceFormat {
    Json,
    Html,
    Xml,
    /// Markdown with the fences of Fantasy Statblocks.
    Statblocks,
    /// A spreadsheet, Markdown or plain text. Only a search for a header tells these apart.
    Lines,
}

pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    let extension = file.extension().unwrap_or_default();
    extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

pub fn of(text: &str, file: &Path) -> SourceFormat {
    let is_named = |extensions| has_extension(file, extensions);
    if json::is_json(text) || is_named(&["json"]) && text.trim_start().starts_with(['{', '[']) {
        return SourceFormat::Json;
    }
    let has_tag = text.trim_start().starts_with('<');
    let is_whole = has_tag && (html::is_document(text) || text.trim_start().starts_with("<?xml"));
    // A note may begin with a picture or a break, and a piece of a page may hold a star.
    let is_note = || match markdown::has_own_marks(text) {
        true => !is_named(&["htm", "html", "xml", "por"]),
        false => is_named(&["md", "markdown"]) && html::is_html(text),
    };
    if has_tag && (is_whole || !is_note()) {
        if html::is_html(text) || is_named(&["htm", "html"]) && !is_whole {
            return SourceFormat::Html;
        } else if xml::is_xml(text) || is_named(&["xml"]) {
            return SourceFormat::Xml;
        }
    }
    if obsidian::has_fence(text) { SourceFormat::Statblocks } else { SourceFormat::Lines }
}
