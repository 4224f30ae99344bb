//! Testing that a game is a function of its input.

use std::cell::RefCell;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;

use super::harness::{Harness, expect};
use super::setup::Setup;
use crate::Game;
use crate::channel::{Order, Seen};
use crate::verify::{Baseline, Trial, Variation};

/// Takes each tick of a run, and says whether that need go on.
type Taker = Box<dyn FnMut(&Seen) -> io::Result<bool>>;

/// What a run unwinds with once nothing more can be learnt from it.
struct Enough;

impl<G: Game> Harness<G> {
    /// Runs `play` several times, and panics at the first tick and path in which the runs differ,
    /// with the likely cause, as `tickreel verify` does.
    ///
    /// It compares [`Game::inspect`], the watches and the output. One run pauses for two seconds
    /// in all, and one never draws, so `play` should not look at pictures.
    ///
    /// ```
    /// # use tickreel::{prelude::*, testing::Harness};
    /// # #[derive(Debug)]
    /// # struct Maze(u32);
    /// # impl Game for Maze {
    /// #     fn new(_: &mut Context) -> Result<Self> { Ok(Self(0)) }
    /// #     fn tick(&mut self, cx: &mut Context) -> Result<()> { self.0 += u32::from(cx.input().key(Key::ArrowLeft).held()); Ok(()) }
    /// #     fn draw(&self, _: &mut Frame) {}
    /// #     fn inspect(&self) -> Option<&dyn std::fmt::Debug> { Some(self) }
    /// # }
    /// Harness::<Maze>::verify(|setup| {
    ///     setup.start().hold(Key::ArrowLeft).step(600);
    /// });
    /// ```
    #[track_caller]
    pub fn verify<T>(play: impl Fn(Setup<G>) -> T) {
        let observed = |order: Order, mut take: Taker| {
            let _holes = order.scatter_heap();
            let mut setup = Self::setup();
            setup.observer = Some(Box::new(move |session| {
                let seen = expect(Seen::of(session, order.outputs));
                if !expect(take(&seen)) {
                    resume_unwind(Box::new(Enough));
                }
                std::thread::sleep(order.pause(seen.tick));
            }));
            setup
        };

        let baseline = Rc::new(RefCell::new(Some(expect(Baseline::new()))));
        let shared = baseline.clone();
        let push = move |seen: &Seen| {
            let mut baseline = shared.borrow_mut();
            baseline
                .as_mut()
                .map_or(Ok(()), |it| it.push(seen))
                .map(|()| true)
        };
        play(observed(Variation::Plain.order(0, 0), Box::new(push)));
        let trial = expect(baseline.take().expect("it is taken once").finish());
        assert!(
            trial.ticks() > 0,
            "`verify` saw no tick: start the `Setup` that it gives"
        );

        let mut panic = None;
        let report = trial.judge(Trial::RUNS, |runs| {
            for &(number, variation) in runs {
                let comparison = Rc::new(RefCell::new(trial.compare(variation)?));
                let shared = comparison.clone();
                let next = move |seen: &Seen| shared.borrow_mut().next(Some(seen));
                let mut setup = observed(variation.order(number, trial.ticks()), Box::new(next));
                setup.drawing = variation != Variation::Undrawn;
                match catch_unwind(AssertUnwindSafe(|| drop(play(setup)))) {
                    Err(payload) if payload.is::<Enough>() => continue,
                    Err(payload) => panic = Some(payload),
                    Ok(()) => {}
                }
                comparison.borrow_mut().next(None)?;
            }
            io::Result::Ok(())
        });
        if let Some(report) = expect(report) {
            panic!("{report}");
        }
        if let Some(payload) = panic {
            resume_unwind(payload);
        }
    }
}
