//! XML as elements.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Element, line_at};
use crate::asset::{AssetError, AssetPath};

/// How deeply XML elements may nest. JSON has serde's limit of 128.
const MAX_DEPTH: usize = 64;

pub(super) fn parse(path: &AssetPath, text: &str) -> Result<Element, AssetError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    // The document, and then each element that has yet to be closed.
    let mut open = vec![Element::default()];
    loop {
        let offset = reader.buffer_position() as usize;
        let event = reader
            .read_event()
            .map_err(|error| path.error_in(text, reader.error_position() as usize, error))?;
        if event == Event::Eof {
            break;
        }
        follow(event, offset, &mut open).map_err(|error| path.error_in(text, offset, error))?;
        if open.len() > MAX_DEPTH + 1 {
            let cause = format_args!("elements nest more than {MAX_DEPTH} deep");
            return Err(path.error(cause).at_line(line_at(text, offset)));
        }
    }
    let mut last = open.pop().unwrap_or_default();
    if let Some(offset) = last.offset {
        return Err(path.error_in(
            text,
            offset,
            format_args!("`{}` is never closed", last.name),
        ));
    }
    match last.children.pop() {
        Some(root) if last.children.is_empty() && last.text.trim().is_empty() => Ok(root),
        root => {
            let offset = root.and_then(|root| root.offset).unwrap_or(0);
            Err(path.error_in(
                text,
                offset,
                "the file must hold one element, with all else inside it",
            ))
        }
    }
}

fn follow(event: Event<'_>, offset: usize, open: &mut Vec<Element>) -> quick_xml::Result<()> {
    let innermost = open.len() - 1;
    match event {
        Event::Start(tag) => open.push(element(&tag, offset)?),
        // The reader has checked that it closes something.
        Event::End(_) => {
            let closed = open.pop();
            open[innermost - 1].children.extend(closed);
        }
        Event::Text(text) => open[innermost].text += &text.decode()?,
        Event::CData(text) => open[innermost].text += &text.decode()?,
        Event::GeneralRef(name) => {
            open[innermost].text += &unescape(&format!("&{};", name.decode()?))?;
        }
        _ => {}
    }
    Ok(())
}

fn element(tag: &BytesStart<'_>, offset: usize) -> quick_xml::Result<Element> {
    let mut element = Element {
        name: tag.decoder().decode(tag.local_name().as_ref())?.into(),
        offset: Some(offset),
        ..Element::default()
    };
    for attribute in tag.attributes() {
        let attribute = attribute?;
        if attribute.key.as_namespace_binding().is_none() {
            let name = tag
                .decoder()
                .decode(attribute.key.local_name().into_inner())?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element.attributes.push((name.into(), value.into()));
        }
    }
    Ok(element)
}
