//! A game that dies in a chosen way at the second Space, so only a reel with that input repeats it.

use std::hint::black_box;

use tickreel::asset::Blob;
use tickreel::prelude::*;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Death {
    None,
    Hang,
    Stack,
    Abort,
    Memory,
    Exit,
    /// A panic while another unwinds.
    Guard,
    /// It prints `stuck`, and waits to be killed.
    Kill,
    /// It survives this one.
    Check,
    /// It quits at the first Space.
    Quit,
}

pub(crate) struct Mortal {
    death: Death,
    presses: u32,
}

struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        panic!("the guard blew up")
    }
}

fn recurse(depth: u64) -> u64 {
    let frame = black_box([depth; 64]);
    match depth {
        u64::MAX => 0,
        _ => recurse(depth + 1) + frame[3],
    }
}

impl Mortal {
    pub(crate) fn with(cx: &mut Context, death: Death) -> Result<Self> {
        _ = cx.read::<Blob>("level.txt");
        println!("0 started");
        Ok(Self { death, presses: 0 })
    }

    fn die(&self, cx: &mut Context) {
        match self.death {
            Death::Hang | Death::Kill => {
                println!("{} stuck", cx.tick());
                loop {
                    std::thread::park();
                }
            }
            Death::Stack => _ = black_box(recurse(0)),
            Death::Abort => std::process::abort(),
            Death::Memory => _ = black_box(vec![1_u8; black_box(1 << 60)]),
            Death::Exit => std::process::exit(3),
            Death::Guard => {
                let _guard = Guard;
                panic!("the game blew up");
            }
            Death::None | Death::Check | Death::Quit => {}
        }
    }
}

impl Game for Mortal {
    fn new(cx: &mut Context) -> Result<Self> {
        Self::with(cx, Death::None)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().key(Key::KeyP).pressed() {
            cx.set_private_text(true);
        }
        if cx.input().key(Key::Enter).pressed() {
            cx.set_private_text(false);
        }
        if cx.input().key(Key::KeyR).held() {
            _ = cx.read::<Blob>("level.txt");
        }
        if cx.input().key(Key::Space).pressed() {
            self.presses += 1;
            cx.mark("pressed");
            match self.presses {
                1 if self.death == Death::Quit => cx.quit(),
                2 => self.die(cx),
                _ => {}
            }
        }
        cx.watch("presses", self.presses);
        let sound = self.death != Death::Check || self.presses < 2;
        cx.check(sound, "one press is enough");
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x0000ff));
    }

    fn pause(&mut self, cx: &mut Context) -> Result<()> {
        println!("{} pause", cx.tick());
        cx.storage().save_bytes("slot", 1, vec![7]);
        Ok(())
    }
}
