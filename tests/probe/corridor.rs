//! A game for the tools that look at state: forty correct arrows in a row lead to a panic.

use std::cell::Cell;
use std::collections::HashSet;
use std::time::Instant;

use tickreel::prelude::*;

const ARROWS: [Key; 4] = [
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
];
const LENGTH: usize = 40;

/// What a run does differently. All but the last two do so at tick 30.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Quirk {
    None,
    Hash,
    Clock,
    Draw,
    Sound,
    Huge,
    Colour,
    Hidden,
}

#[derive(Debug)]
pub(crate) struct Corridor {
    quirk: Quirk,
    position: usize,
    torches: Vec<Torch>,
    /// It prints in another order in each run, which is no difference.
    keys: HashSet<u32>,
    luck: u64,
    draws: Cell<u32>,
    born: Instant,
    ballast: Vec<u8>,
}

#[derive(Debug)]
struct Torch {
    fuel: i32,
}

impl Corridor {
    pub(crate) fn with(quirk: Quirk) -> Self {
        Self {
            quirk,
            position: 0,
            torches: vec![Torch { fuel: 90 }, Torch { fuel: 50 }],
            keys: (0..4).collect(),
            luck: 0,
            draws: Cell::new(0),
            born: Instant::now(),
            ballast: Vec::new(),
        }
    }

    /// The way on from `position`, in no simple pattern.
    fn way(&self) -> Key {
        ARROWS[(self.position * self.position / 3 + self.position / 2) % ARROWS.len()]
    }
}

impl Game for Corridor {
    fn new(_: &mut Context) -> Result<Self> {
        Ok(Self::with(Quirk::None))
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        for key in ARROWS {
            if cx.input().key(key).pressed() {
                let right = key == self.way();
                self.position = if right { self.position + 1 } else { 0 };
                assert!(self.position < LENGTH, "the corridor has no end");
            }
        }
        for torch in &mut self.torches {
            torch.fuel -= 1;
        }
        match self.quirk {
            _ if cx.tick().0 != 30 => {}
            Quirk::Hash => self.luck = self.keys.iter().copied().next().unwrap_or(0).into(),
            Quirk::Clock => self.luck = self.born.elapsed().as_secs(),
            Quirk::Sound => _ = cx.read_sound("step.wav")?,
            Quirk::Huge => self.ballast = vec![0; 300 << 20],
            _ => {}
        }
        cx.watch("position", self.position);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        if self.quirk == Quirk::Draw && frame.tick().0 == 30 {
            self.draws.set(1);
        }
        frame.clear(match self.quirk {
            Quirk::Colour => Color::WHITE,
            _ => Color::BLACK,
        });
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        (self.quirk != Quirk::Hidden).then_some(self)
    }
}
