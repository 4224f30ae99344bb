//! What the game does on a key. Each outcome goes in the window's title.

use std::hint::black_box;

use tickreel::Cursor;
use tickreel::asset::{Blob, Load};
use tickreel::http::{Fetch, Request};
use tickreel::input::PadButton;
use tickreel::prelude::*;
use tickreel::storage::{Save, Stored};

#[derive(Default)]
pub(crate) struct Errands {
    pub(crate) url: String,
    saving: Option<Stored<()>>,
    loading: Option<Stored<Option<Save<Blob>>>>,
    fetch: Option<Fetch>,
    music: Option<Load<Music>>,
    typed: Option<String>,
}

impl Errands {
    pub(crate) fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(typed) = &mut self.typed {
            if !cx.input().text().is_empty() {
                typed.push_str(cx.input().text());
                cx.set_title(format!("typed {typed}"));
            }
            return Ok(());
        }
        for key in Vec::from_iter(cx.input().pressed_keys()) {
            self.start(key, cx);
        }
        self.report(cx)
    }

    fn start(&mut self, key: Key, cx: &mut Context) {
        match key {
            Key::KeyS => self.saving = Some(cx.storage().save_bytes("slot", 7, &b"gold"[..])),
            Key::KeyL => self.loading = Some(cx.storage().load_bytes("slot")),
            Key::KeyG => self.fetch = Some(cx.http().send(Request::get(&self.url))),
            Key::KeyM => self.music = Some(cx.load("blip.ogg")),
            Key::KeyC => cx.set_cursor(Cursor::Captured),
            Key::KeyF => cx.set_fullscreen(true),
            Key::KeyT => {
                self.typed = Some(String::new());
                cx.set_text_input(Some(Rect::new(0.0, 0.0, 100.0, 20.0)));
                cx.set_title("typing");
            }
            Key::KeyP => panic!("oops </script><b>"),
            Key::KeyO => _ = overflow(0),
            Key::KeyH => while black_box(true) {},
            _ => {}
        }
    }

    fn report(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(saved) = self.saving.as_mut().and_then(Stored::take) {
            cx.set_title(saved.map_or_else(|error| error.to_string(), |()| "saved".into()));
        }
        if let Some(loaded) = self.loading.as_mut().and_then(Stored::take) {
            cx.set_title(loaded?.map_or("no save".into(), |save| {
                format!("loaded {}", save.contents.escape_ascii())
            }));
        }
        if let Some(reply) = self.fetch.as_mut().and_then(Fetch::take) {
            cx.set_title(format!("fetched {}", reply?.text()));
        }
        if let Some(music) = self.music.as_mut().and_then(Load::take) {
            cx.audio().play(Play::new(&music?).looping())?;
            cx.set_title("music");
        }
        let input = cx.input();
        if input
            .pads()
            .iter()
            .any(|pad| pad.button(PadButton::South).pressed())
        {
            cx.set_title("pad");
        } else if input.mouse_motion() != Vec2::ZERO {
            cx.set_title("captured");
        }
        Ok(())
    }
}

fn overflow(depth: u64) -> u64 {
    if black_box(false) {
        return depth;
    }
    black_box([depth; 64])[0] + black_box(overflow(depth + 1))
}
