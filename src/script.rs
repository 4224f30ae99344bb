//! Input scripts: one event a line, tick first.

use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use tickreel_protocol::Tick;
use tickreel_protocol::event::{Event, Key, KeyMeaning};
use tickreel_protocol::glam::{Vec2, uvec2, vec2};
use tickreel_protocol::resource::MAX_TEXTURE_SIDE;
use tickreel_protocol::wire::Bare;

use crate::asset::{AssetError, decode_text};

const MAX_BYTES: u64 = 64 << 20;
const EVENTS: &str = "tap, down, move, up, cancel, wheel, mouse-down, mouse-up, mouse-motion, press, key-down, key-up, \
                      key-means, text, \
                      pad-down, pad-up, pad-axis, back, acceleration, resize, safe-area, focus, blur, pause and resume";

/// Events in order of tick, and within a tick in the order written.
#[derive(Debug, Default)]
pub(crate) struct Script(VecDeque<(Tick, Event)>);

impl Script {
    pub(crate) fn open(path: &Path) -> Result<Self, AssetError> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| AssetError::new(path.display(), error))? as u64 > MAX_BYTES {
            return Err(AssetError::new(
                path.display(),
                format_args!("a script can be up to {} MiB", MAX_BYTES >> 20),
            ));
        }
        Self::parse(
            &path.display().to_string(),
            &decode_text(path.display(), &bytes)?,
        )
    }

    pub(crate) fn parse(name: &str, text: &str) -> Result<Self, AssetError> {
        let mut events = Vec::new();
        for (index, line) in text.lines().enumerate() {
            Line(line)
                .parse(&mut events)
                .map_err(|cause| AssetError::new(name, cause).at_line(index + 1))?;
        }
        events.sort_by_key(|(tick, _)| *tick);
        Ok(Self(events.into()))
    }

    /// Takes the events up to `tick`.
    pub(crate) fn due(&mut self, tick: Tick) -> impl Iterator<Item = Event> {
        std::iter::from_fn(move || {
            self.0
                .pop_front_if(|(due, _)| *due <= tick)
                .map(|(_, event)| event)
        })
    }

    /// Drops the events before `tick`.
    pub(crate) fn skip_to(&mut self, tick: Tick) {
        self.0.retain(|(due, _)| *due >= tick);
    }
}

/// What is left of a line.
struct Line<'a>(&'a str);

impl<'a> Line<'a> {
    fn parse(mut self, events: &mut Vec<(Tick, Event)>) -> Result<(), String> {
        if self.is_over() {
            return Ok(());
        }
        let tick = Tick(self.value("a tick number")?);
        let verb = self
            .word("an event")?
            .to_ascii_lowercase()
            .replace('_', "-");
        if verb == "text" {
            events.extend(
                self.text()?
                    .chars()
                    .map(|character| (tick, Event::Text { character })),
            );
        } else if verb == "press" {
            let key = self.key()?;
            events.extend([(tick, Event::KeyDown { key }), (tick, Event::KeyUp { key })]);
        } else if verb == "tap" {
            let pointer = 0;
            let position = self.point()?;
            events.push((tick, Event::PointerDown { pointer, position }));
            events.push((tick, Event::PointerUp { pointer, position }));
        } else if let "down" | "move" | "up" = verb.as_str() {
            let usage = |cause| format!("{cause}, in `TICK {verb} POINTER X Y`");
            events.push((tick, self.event(&verb).map_err(usage)?));
        } else {
            events.push((tick, self.event(&verb)?));
        }
        if self.is_over() {
            Ok(())
        } else {
            Err(format!("`{}` is more than `{verb}` takes", self.0.trim()))
        }
    }

    fn event(&mut self, verb: &str) -> Result<Event, String> {
        let down = verb.ends_with("down");
        Ok(match verb {
            "down" => Event::PointerDown {
                pointer: self.value("a pointer id")?,
                position: self.point()?,
            },
            "move" => Event::PointerMove {
                pointer: self.value("a pointer id")?,
                position: self.point()?,
            },
            "up" => Event::PointerUp {
                pointer: self.value("a pointer id")?,
                position: self.point()?,
            },
            "cancel" => Event::PointerCancel {
                pointer: self.value("a pointer id")?,
            },
            "wheel" => Event::Wheel {
                lines: self.point()?,
            },
            "mouse-down" | "mouse-up" => Event::Mouse {
                button: self.variant("a mouse button")?,
                down,
            },
            "mouse-motion" => Event::MouseMotion {
                delta: self.point()?,
            },
            "key-down" | "key-up" => {
                let key = self.key()?;
                if down {
                    Event::KeyDown { key }
                } else {
                    Event::KeyUp { key }
                }
            }
            "key-means" => Event::KeyMeaning {
                key: self.key()?,
                meaning: self.meaning()?,
            },
            "pad-down" | "pad-up" => Event::PadButton {
                pad: self.value("a pad id")?,
                button: self.variant("a pad button")?,
                down,
            },
            "pad-axis" => Event::PadAxis {
                pad: self.value("a pad id")?,
                axis: self.variant("a pad axis")?,
                value: self.number("a value")?,
            },
            "resize" => {
                let size = uvec2(self.value("a width")?, self.value("a height")?);
                let scale = if self.is_over() {
                    1.0
                } else {
                    self.number("a scale")?
                };
                if size.max_element() > MAX_TEXTURE_SIDE || !(0.1..=16.0).contains(&scale) {
                    return Err(format!(
                        "each side can be up to {MAX_TEXTURE_SIDE}, and the scale from 0.1 to 16"
                    ));
                }
                Event::Resized { size, scale }
            }
            "safe-area" => Event::SafeArea {
                near: self.point()?,
                far: self.point()?,
            },
            "back" => Event::Back,
            "acceleration" => Event::Acceleration {
                gravity: self.point()?.extend(self.number("a number for z")?),
            },
            "focus" => Event::FocusGained,
            "blur" => Event::FocusLost,
            "pause" => Event::Paused,
            "resume" => Event::Resumed,
            _ => return Err(format!("`{verb}` is not an event: they are {EVENTS}")),
        })
    }

    fn is_over(&self) -> bool {
        self.0
            .trim_start()
            .chars()
            .next()
            .is_none_or(|next| next == '#')
    }

    fn word(&mut self, what: &str) -> Result<&'a str, String> {
        if self.is_over() {
            return Err(format!("{what} is missing"));
        }
        let line = self.0.trim_start();
        let (word, rest) = line.split_at(
            line.find(|next: char| next.is_whitespace() || next == '#')
                .unwrap_or(line.len()),
        );
        self.0 = rest;
        Ok(word)
    }

    fn value<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        let word = self.word(what)?;
        word.parse().map_err(|_| format!("`{word}` is not {what}"))
    }

    fn number(&mut self, what: &str) -> Result<f32, String> {
        Some(self.value::<f32>(what)?)
            .filter(|number| number.is_finite())
            .ok_or_else(|| format!("{what} must be finite"))
    }

    fn key(&mut self) -> Result<Key, String> {
        self.word("a key")?
            .parse()
            .map_err(|error| format!("{error}"))
    }

    /// One character, or the name of a key.
    fn meaning(&mut self) -> Result<KeyMeaning, String> {
        let text = self.text()?;
        match text.to_lowercase().parse() {
            Ok(character) => Ok(KeyMeaning::Character { character }),
            Err(_) => text
                .parse()
                .map(KeyMeaning::usual)
                .map_err(|error| format!("{error}")),
        }
    }

    fn point(&mut self) -> Result<Vec2, String> {
        Ok(vec2(
            self.number("a number for x")?,
            self.number("a number for y")?,
        ))
    }

    /// One of an enum's bare variants, by name.
    fn variant<T: Bare>(&mut self, what: &str) -> Result<T, String> {
        let word = self.word(what)?;
        T::named(word).ok_or_else(|| {
            format!(
                "`{word}` is not {what}: they are {}",
                T::names().collect::<Vec<_>>().join(", ")
            )
        })
    }

    /// All up to a comment; or, between double quotes, all up to the last of them.
    fn text(&mut self) -> Result<&'a str, String> {
        let line = self.0.trim_start();
        let quoted = line
            .strip_prefix('"')
            .and_then(|inner| inner.rsplit_once('"'))
            .filter(|(_, rest)| Line(rest).is_over());
        let text = quoted.map_or_else(
            || line.split('#').next().unwrap_or_default().trim_end(),
            |(text, _)| text,
        );
        self.0 = "";
        if text.is_empty() {
            Err("the text is missing; put it in double quotes if it holds a #".into())
        } else {
            Ok(text)
        }
    }
}

#[cfg(test)]
mod tests {
    use tickreel_protocol::event::PadButton;

    use super::*;

    fn events(text: &str) -> Vec<Event> {
        Script::parse("s", text)
            .unwrap()
            .due(Tick(u64::MAX))
            .collect()
    }

    #[test]
    fn lines_are_read_in_any_case_spacing_and_order() {
        let read =
            events("\n 20\tKEY-DOWN  space#jump\n# note\n10 down 0 4 3.5 \n20 pad-up 1 south");
        let expected = [
            Event::PointerDown {
                pointer: 0,
                position: vec2(4.0, 3.5),
            },
            Event::KeyDown { key: Key::Space },
            Event::PadButton {
                pad: 1,
                button: PadButton::South,
                down: false,
            },
        ];
        assert_eq!(read, expected);
    }

    #[test]
    fn a_press_or_tap_is_a_down_and_an_up() {
        assert_eq!(
            events("1 press Enter\n2 Tap 4 5"),
            events("1 key-down Enter\n1 key-up Enter\n2 down 0 4 5\n2 up 0 4 5")
        );
    }

    #[test]
    fn text_keeps_its_spaces_and_in_quotes_its_hashes() {
        let typed = |text: &str| {
            text.chars()
                .map(|character| Event::Text { character })
                .collect::<Vec<_>>()
        };
        assert_eq!(events("1 text hé llo  # note"), typed("hé llo"));
        assert_eq!(events("1 text \" #1\" # note"), typed(" #1"));
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (line, cause) in [
            ("x down 0 1 1", "`x` is not a tick number"),
            ("1 jump", "`jump` is not an event"),
            (
                "1 down 0 1",
                "a number for y is missing, in `TICK down POINTER X Y`",
            ),
            ("1 down 0 nan 1", "must be finite"),
            ("1 key-up Spcae", "`Spcae` is not a key"),
            ("1 acceleration 0 1", "a number for z is missing"),
            ("1 pause now", "`now` is more than `pause` takes"),
            ("1 resize 99999 1", "each side can be up to"),
        ] {
            let error = Script::parse("s", &format!("\n{line}"))
                .unwrap_err()
                .to_string();
            assert!(
                error.starts_with("s:2: ") && error.contains(cause),
                "{error}"
            );
        }
    }
}
