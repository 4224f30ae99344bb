//! `cubes`, with the whole process's allocations counted.

use std::sync::atomic::Ordering::Relaxed;

use tickreel::prelude::*;
use tickreel_demos::cubes::Cubes;

use crate::allocator::ALLOCATIONS;

pub(crate) struct Counted {
    cubes: Cubes,
    from: u64,
    to: u64,
    start: u64,
}

impl Counted {
    pub(crate) fn between(cx: &mut Context, from: u64, to: u64) -> Result<Self> {
        cx.set_speed(32.0);
        Ok(Self {
            cubes: Cubes::new(cx)?,
            from,
            to,
            start: 0,
        })
    }
}

impl Game for Counted {
    fn new(cx: &mut Context) -> Result<Self> {
        Self::between(cx, 0, 0)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.tick().0 == self.from {
            self.start = ALLOCATIONS.load(Relaxed);
        } else if cx.tick().0 == self.to {
            let allocations = ALLOCATIONS.load(Relaxed) - self.start;
            println!("allocations {allocations} taps {}", self.cubes.taps());
            cx.quit();
        }
        self.cubes.tick(cx)
    }

    fn draw(&self, frame: &mut Frame) {
        self.cubes.draw(frame);
    }
}
