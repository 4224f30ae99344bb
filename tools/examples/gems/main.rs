//! A tiny game with a crash and a wrong score planted in it, for `docs/bug-to-test.md`.
//!
//! Right moves the ring to the next gem and Space takes that gem, which counts double for a second
//! after the last. `--fixed` stands for the fixes.

use clap::Parser;
use tickreel::prelude::*;
use tickreel::resource::SoundData;

const COLORS: [u32; 4] = [0xe63946, 0xffb703, 0x2a9d8f, 0x4d96ff];
const BONUS_TICKS: u32 = 60;

#[derive(Debug)]
struct Gems {
    gems: Vec<Color>,
    chosen: usize,
    score: u32,
    /// The ticks for which a gem still counts double.
    bonus: u32,
    chime: Sound,
    fixed: bool,
}

impl Gems {
    fn start(cx: &mut Context, fixed: bool) -> Result<Self> {
        let wave =
            (0..24_000).map(|at| math::sin(at as f32 * 0.17) * 0.3 * (1.0 - at as f32 / 24_000.0));
        let chime = cx.sound(SoundData::mono(24_000, &Vec::from_iter(wave)))?;
        cx.name(chime, "chime")?;
        Ok(Self {
            gems: COLORS.map(Color::hex).into(),
            chosen: 0,
            score: 0,
            bonus: 0,
            chime,
            fixed,
        })
    }
}

impl Game for Gems {
    fn config() -> Config {
        Config::new().title("Gems").size(320, 180)
    }

    fn new(cx: &mut Context) -> Result<Self> {
        Self::start(cx, true)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if self.gems.is_empty() {
            return Ok(());
        }
        self.bonus = self.bonus.saturating_sub(1);
        if cx.input().key(Key::ArrowRight).pressed() {
            self.chosen = (self.chosen + 1) % self.gems.len();
        }
        if cx.input().key(Key::Space).pressed() {
            self.gems.remove(self.chosen);
            self.score += if self.bonus > 0 { 20 } else { 10 };
            self.bonus += BONUS_TICKS;
            if self.fixed {
                self.chosen = self.chosen.min(self.gems.len().saturating_sub(1));
                self.bonus = BONUS_TICKS;
            }
            cx.audio().play(self.chime)?;
            cx.mark("gem taken");
        }
        cx.watch("score", self.score);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let place = |index: usize| vec2(70.0 + 60.0 * index as f32, 90.0);
        let pulse = math::sin(frame.tick().0 as f32 * 0.1) * 2.0;
        frame.clear(Color::hex(0x14213d));
        frame.label("ring", |frame| {
            frame
                .canvas()
                .circle(place(self.chosen), 26.0 + pulse, Color::WHITE)
        });
        frame.label("gems", |frame| {
            let mut canvas = frame.canvas();
            for (index, color) in self.gems.iter().enumerate() {
                canvas.circle(place(index), 20.0, *color);
            }
        });
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}

#[derive(Parser)]
struct Arguments {
    /// Run with the bugs fixed
    #[arg(long)]
    fixed: bool,
    #[command(flatten)]
    flags: tickreel::Flags,
}

fn main() -> ExitCode {
    let Arguments { fixed, flags } = Arguments::parse();
    tickreel::Launcher::new(Gems::config())
        .flags(flags)
        .run(move |cx| Gems::start(cx, fixed))
}

#[cfg(test)]
mod tests {
    use tickreel::testing::Harness;

    use super::*;

    #[test]
    fn taking_the_last_gem_in_the_row_moves_the_ring_back() {
        let game = Harness::<Gems>::setup().retrace("examples/gems/crash.reel");
        assert_eq!((game.state().gems.len(), game.state().chosen), (2, 1));
    }

    #[test]
    fn the_bonus_lasts_a_second_however_many_gems_are_taken() {
        let game = Harness::<Gems>::setup().retrace("examples/gems/bonus.reel");
        assert_eq!(game.watch("score"), 40.into());
    }

    #[test]
    fn the_reel_still_gives_the_wrong_score_without_the_fix() {
        let unfixed = Harness::setup().constructor(|cx| Gems::start(cx, false));
        let game = unfixed.retrace("examples/gems/bonus.reel");
        assert_eq!(game.watch("score"), 50.into());
    }

    #[test]
    #[should_panic(expected = "removal index")]
    fn the_reel_still_crashes_the_game_without_the_fix() {
        Harness::<Gems>::setup()
            .constructor(|cx| Gems::start(cx, false))
            .retrace("examples/gems/crash.reel");
    }
}
