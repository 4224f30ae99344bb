//! Times a tick of a scrolling list, logic and drawing together, at two lengths.

use std::time::Instant;

use tickreel::prelude::*;
use tickreel::testing::Harness;
use tickreel::ui::{Length, Ui, Widget, WidgetId};

const TICKS: u64 = 2000;

struct Scroller<const ROWS: usize>(Ui, WidgetId);

impl<const ROWS: usize> Game for Scroller<ROWS> {
    fn new(_: &mut Context) -> Result<Self> {
        let mut ui = Ui::new();
        let page = ui.page();
        let list = ui.add(
            page,
            Widget::list().width(Length::Fill).height(Length::Fill),
        );
        ui.show(page);
        Ok(Self(ui, list))
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let Self(ui, list) = self;
        ui.tick(cx);
        // Both lists move by a row a tick, to and fro over their last hundred.
        ui.select(*list, ROWS - 1 - (cx.tick().0 % 198).abs_diff(99) as usize);
        ui.set_rows(*list, ROWS, |row| {
            std::fmt::from_fn(move |f| write!(f, "Row {row:06}"))
        });
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.draw(frame);
    }
}

fn microseconds<G: Game>(game: &mut Harness<G>) -> f64 {
    let start = Instant::now();
    game.step(TICKS);
    start.elapsed().as_secs_f64() * 1e6 / TICKS as f64
}

fn main() {
    let mut short = Harness::<Scroller<100>>::new();
    let mut long = Harness::<Scroller<100_000>>::new();
    let rounds = (0..15).map(|_| (microseconds(&mut short), microseconds(&mut long)));
    let (short, long) = rounds.fold((f64::MAX, f64::MAX), |best, round| {
        (best.0.min(round.0), best.1.min(round.1))
    });
    println!(
        "| Microseconds a tick | 100 rows | 100,000 rows | Ratio |\n|---|---|---|---|\n\
         | Scrolling a list by a row | {short:.1} | {long:.1} | {:.2} |",
        long / short
    );
}
