//! Where XML's elements and attributes are written.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Attribute, Node};

const MAX_DEPTH: usize = 128;

pub(super) fn parse(text: &str) -> Option<Node> {
    let mut reader = Reader::from_str(text);
    let mut open = vec![Node::default()];
    while open.len() < MAX_DEPTH {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().ok()?;
        let end = reader.buffer_position() as usize;
        match event {
            Event::Start(tag) => open.push(Node {
                inner: Some(end..end),
                ..element(text, &tag, start..end)?
            }),
            Event::Empty(tag) => open
                .last_mut()?
                .children
                .push(element(text, &tag, start..end)?),
            Event::End(_) => {
                let mut node = open.pop()?;
                node.span.end = end;
                node.inner.as_mut()?.end = start;
                open.last_mut()?.children.push(node);
            }
            Event::Eof => return open.pop().filter(|_| open.is_empty())?.children.pop(),
            _ => {}
        }
    }
    None
}

fn element(text: &str, tag: &BytesStart<'_>, span: std::ops::Range<usize>) -> Option<Node> {
    let place = |part: &[u8]| part.as_ptr().addr().checked_sub(text.as_ptr().addr());
    let name = String::from_utf8_lossy(tag.local_name().as_ref()).into_owned();
    let mut node = Node {
        name,
        opening: span.start + 1 + tag.name().as_ref().len(),
        span,
        ..Node::default()
    };
    for attribute in tag.attributes() {
        let attribute = attribute.ok()?;
        let start = place(&attribute.value)?;
        let written = start - 1..start + attribute.value.len() + 1;
        node.opening = written.end;
        node.attributes.push(Attribute {
            key: String::from_utf8_lossy(attribute.key.local_name().as_ref()).into_owned(),
            value: attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .ok()?
                .into(),
            whole: place(attribute.key.as_ref())?..written.end,
            written,
        });
    }
    Some(node)
}
