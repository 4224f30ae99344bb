//! A language's messages, in Fluent.

use anyhow::{Result, bail};
use serde_json::json;
use tickreel::locale::MessageKeys;

use super::{Description, FileKind, Subject};

pub(super) const KIND: FileKind = FileKind {
    name: "messages",
    recognises: |_| false,
    describe,
    view: |view| {
        bail!(
            "{}: messages have no picture; `tickreel info` lists them",
            view.subject.file.display()
        )
    },
};

fn describe(subject: &Subject) -> Result<Description> {
    let messages: MessageKeys = subject.load()?;
    for loose_end in &messages.loose_ends {
        eprintln!("warning: {loose_end}");
    }
    let keys = Vec::from_iter(messages.lines.keys());
    Ok(Description {
        text: format!("{} Fluent messages, with the keys {keys:?}", keys.len()),
        json: json!({ "messages": keys.len(), "keys": keys }),
    })
}
