//! The game that the tests of `tickreel dev` edit. Return has it print what it knows.

#![allow(dead_code, reason = "some fields are only printed")]

use tickreel::prelude::*;

const SKY: u32 = 0x0000ff;

#[derive(Debug, Default)]
struct Edited {
    word: String,
    jumps: u32,
    height: i32,
    // A new field
}

impl Game for Edited {
    fn config() -> Config {
        Config::new().title("Edited").size(640, 240)
    }

    fn new(cx: &mut Context) -> Result<Self> {
        Ok(Self {
            word: cx.read("word.txt")?,
            ..Self::default()
        })
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let jump = cx.tweak("jump", 9);
        if cx.input().key(Key::Space).pressed() {
            self.jumps += 1;
            // A new bug
            self.height += jump;
            println!("{} jumped to {}", cx.tick(), self.height);
        }
        if cx.input().key(Key::Enter).pressed() {
            println!("{} process {} has {self:?}", cx.tick(), std::process::id());
        }
        cx.watch("height", self.height);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(SKY));
    }
}

fn main() -> ExitCode {
    tickreel::run::<Edited>()
}
