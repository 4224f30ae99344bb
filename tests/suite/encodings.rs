//! `docs/encodings.md` is written from the declarations, and must be current.

use std::fmt::Write;

use tickreel::internal::protocol::frame::{Command, Vertex};
use tickreel::internal::protocol::remote::{ClientMessage, ServerMessage};
use tickreel::internal::protocol::wire::{Field, Schema, Wire};
use tickreel::testing::Request;

const INTRODUCTION: &str = "# Encodings

Every type that crosses a [socket](wire-protocol.md) or goes into a [reel](reel-format.md), whose
[first section](reel-format.md#values) says how the simple ones are written. A type with numbered lines
is one byte, its number, and then that line's fields. A mesh's `vertices` are packed `Vertex`es and its
`indices` `u32`s, a texture's `pixels` are premultiplied RGBA, and a sound's `samples` are `f32`s.
`cargo doc -p tickreel-protocol` says what each field means.

A test writes this page from the declarations when `TICKREEL_UPDATE_GOLDEN=1` is set.

```text
";

/// How a field's type is written. Named types are added to `known`.
fn mention(schema: &'static Schema, known: &mut Vec<&'static Schema>) -> String {
    match *schema {
        Schema::Handle(_) => "handle".into(),
        Schema::Option(inner) => format!("option of {}", mention(inner, known)),
        Schema::List(inner) => format!("list of {}", mention(inner, known)),
        Schema::Tuple(inner, count) => format!("{count} {}", mention(inner, known)),
        Schema::Struct("Motion", fields) => {
            format!("{} before and now", mention(fields[0].schema, known))
        }
        Schema::Struct(name, _) | Schema::Enum(name, _) => {
            known.extend((!known.contains(&schema)).then_some(schema));
            name.into()
        }
        simple => format!("{simple:?}").to_lowercase(),
    }
}

fn list(fields: &[Field], known: &mut Vec<&'static Schema>) -> String {
    fields
        .iter()
        .map(|field| format!("{}: {}", field.name, mention(field.schema, known)))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn the_page_of_encodings_is_current() {
    let mut known = vec![
        &ClientMessage::SCHEMA,
        &ServerMessage::SCHEMA,
        &Command::SCHEMA,
        &Vertex::SCHEMA,
        &Request::SCHEMA,
    ];
    let mut page = INTRODUCTION.to_owned();
    let mut next = 0;
    while let Some(&schema) = known.get(next) {
        match *schema {
            Schema::Struct(name, fields) => {
                writeln!(page, "{name}\n    {}", list(fields, &mut known)).unwrap()
            }
            Schema::Enum(name, variants)
                if variants.iter().all(|variant| variant.fields.is_empty()) =>
            {
                writeln!(page, "{name}").unwrap();
                let numbered: Vec<_> = variants
                    .iter()
                    .enumerate()
                    .map(|(tag, variant)| format!("{tag} {}", variant.name))
                    .collect();
                for line in numbered.chunks(6) {
                    writeln!(page, "    {}", line.join(", ")).unwrap();
                }
            }
            Schema::Enum(name, variants) => {
                writeln!(page, "{name}").unwrap();
                for (tag, variant) in variants.iter().enumerate() {
                    writeln!(
                        page,
                        "{}",
                        format!(
                            "    {tag} {}  {}",
                            variant.name,
                            list(variant.fields, &mut known)
                        )
                        .trim_end()
                    )
                    .unwrap();
                }
            }
            _ => {}
        }
        next += 1;
    }
    page += "```\n";
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/encodings.md");
    if std::env::var_os("TICKREEL_UPDATE_GOLDEN").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == page,
        "run the tests with TICKREEL_UPDATE_GOLDEN=1"
    );
}
