//! XML as elements.

use super::{Element, line_at};
use crate::asset::{AssetError, AssetPath};

/// How deeply XML elements may nest. JSON has serde's limit of 128.
const MAX_DEPTH: usize = 64;

pub(super) fn parse(path: &AssetPath, text: &str) -> Result<Element, AssetError> {
    let start = text.len() - text.trim_start().len();
    check_nesting(text)
        .map_err(|(offset, cause)| path.error(cause).at_line(line_at(text, offset)))?;
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let document =
        roxmltree::Document::parse_with_options(&text[start..], options).map_err(|error| {
            let place = error.pos();
            let message = error.to_string();
            let cause = message.replace(&format!(" at {place}"), "");
            path.error(cause).at(
                place.row as usize + line_at(text, start) - 1,
                place.col as usize,
            )
        })?;
    Ok(convert(document.root_element(), start))
}

/// The parser recurses, so depth is measured first. Entities could hide it, and are refused.
fn check_nesting(text: &str) -> Result<(), (usize, String)> {
    let mut depth = 0_usize;
    let mut at = 0;
    while let Some(start) = text[at..].find('<').map(|found| at + found) {
        let tag = &text[start..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")]
            .into_iter()
            .find(|(open, _)| tag.starts_with(open));
        at = start + 1;
        if let Some((_, close)) = skipped {
            at = tag.find(close).map_or(text.len(), |end| start + end + 1);
        } else if tag.starts_with("<!ENTITY") {
            return Err((start, "entity declarations are not supported".into()));
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with("<!") {
            let mut quote = None;
            let end = tag.bytes().position(|byte| {
                match (quote, byte) {
                    (None, b'"' | b'\'') => quote = Some(byte),
                    (Some(open), _) if open == byte => quote = None,
                    _ => {}
                }
                quote.is_none() && byte == b'>'
            });
            let Some(end) = end else { break };
            depth += usize::from(!tag[..end].ends_with('/'));
            at = start + end;
        }
        if depth > MAX_DEPTH {
            return Err((start, format!("elements nest more than {MAX_DEPTH} deep")));
        }
    }
    Ok(())
}

fn convert(node: roxmltree::Node<'_, '_>, base: usize) -> Element {
    Element {
        name: node.tag_name().name().to_owned(),
        attributes: node
            .attributes()
            .map(|attribute| (attribute.name().to_owned(), attribute.value().to_owned()))
            .collect(),
        children: node
            .children()
            .filter(|child| child.is_element())
            .map(|child| convert(child, base))
            .collect(),
        text: node
            .children()
            .filter(|child| child.is_text())
            .filter_map(|child| child.text())
            .collect(),
        numbers: Vec::new(),
        offset: Some(base + node.range().start),
    }
}
