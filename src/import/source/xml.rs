//! XML, as a tree in which attributes are children too.

use quick_xml::Reader;
use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};

use super::LineCounter;
use super::tree::Tree;
use crate::import::ImportError;
use crate::import::text::{clip, tidy};

/// A note can begin with a comment or a tag too, but does not end with one as well.
pub fn is_xml(text: &str) -> bool {
    let text = text.trim();
    text.starts_with("<?xml") || text.starts_with('<') && text.ends_with('>')
}

pub fn parse(text: &str, tree: &mut Tree) -> Result<(), ImportError> {
    let (mut reader, mut counter) = (Reader::from_str(text), LineCounter::new(text));
    // People type `Salt & Pepper`.
    reader.config_mut().allow_dangling_amp = true;
    loop {
        let line = counter.line_at(reader.buffer_position() as usize);
        let flaw = |cause: &str| ImportError::Xml(format!("line {line}: {cause}"));
        match reader.read_event().map_err(|error| flaw(&shortened(&error.to_string())))? {
            Event::Start(tag) => open(&tag, line, tree)?,
            Event::Empty(tag) => open(&tag, line, tree).and_then(|()| tree.close())?,
            Event::End(_) => tree.close()?,
            Event::Text(text) => tree.write(&text),
            Event::CData(text) => tree.write(&text),
            Event::GeneralRef(name) => match name.resolve_char_ref() {
                Ok(Some(c)) => tree.write(c.encode_utf8(&mut [0; 4])),
                _ => {
                    tree.write(resolve_predefined_entity(&name).unwrap_or(&format!("&{};", &*name)))
                }
            },
            Event::DocType(declared) if declared.contains("<!ENTITY") => {
                return Err(flaw("its DTD declares entities, which are not expanded"));
            }
            Event::Eof if tree.depth() > 0 => {
                return Err(flaw("it ends before its last tag is closed"));
            }
            Event::Eof => return Ok(()),
            Event::DocType(_) | Event::Comment(_) | Event::Decl(_) | Event::PI(_) => {}
        }
    }
}

fn open(tag: &BytesStart<'_>, line: usize, tree: &mut Tree) -> Result<(), ImportError> {
    tree.open(tag.local_name().into_inner(), Some(line))?;
    for attribute in tag.attributes().with_checks(false) {
        let attribute =
            attribute.map_err(|error| ImportError::Xml(format!("line {line}: {error}")))?;
        // Those with a prefix are XML's own: `xmlns:xsi`, `xsi:nil`.
        let name = attribute.key.into_inner();
        if !name.contains(':') && name != "xmlns" {
            let value = unescape(&attribute.value);
            tree.leaf(name, value.as_deref().unwrap_or(&attribute.value))?;
        }
    }
    Ok(())
}

/// The parser's messages quote tags, which may be of any length and hold anything.
fn shortened(message: &str) -> String {
    tidy(clip(message, 200))
}
