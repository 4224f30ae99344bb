//! The loop that joins files, builds, the game and the window.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tickreel::internal::protocol::event::Event;
use tickreel::internal::protocol::link::Timing;
use tickreel::internal::server::ServerLink;
use tickreel::internal::stop_signal;

use super::bar::Action;
use super::build::{Build, Target, sources_of};
use super::changes::Changes;
use super::hosted::Program;
use super::player::Player;
use super::saver::Saver;
use super::screen::Screen;

/// The longest that anything waits to be noticed.
const POLL: Duration = Duration::from_millis(10);
/// How often the bar is laid out.
const BAR_PERIOD: Duration = Duration::from_millis(30);
/// How long the bar tells of a saved reel.
const NOTICE_STAYS: Duration = Duration::from_secs(5);

pub(super) struct Director {
    target: Target,
    changes: Changes,
    build: Option<Build>,
    /// Why the last build gave no game.
    complaint: Option<String>,
    saver: Option<Saver>,
    notice: Option<(String, Instant)>,
    player: Player,
    screen: Screen,
}

impl Director {
    pub(super) fn new(target: Target, changes: Changes, player: Player, screen: Screen) -> Self {
        Self {
            target,
            changes,
            build: None,
            complaint: None,
            saver: None,
            notice: None,
            player,
            screen,
        }
    }

    /// Goes on until the window is closed or a signal comes, and gives the tick that was reached.
    pub(super) fn run(mut self) -> Result<u64> {
        self.build = Some(Build::start(&self.target)?);
        let (size, scale) = self.screen.connection.initial_size();
        self.player.hear(Event::Resized { size, scale });
        let mut bar_due = Instant::now();
        let mut timing = None;
        while !self.is_over() {
            self.follow_edits()?;
            while let Some(event) = self.screen.next_event() {
                self.player.hear(event);
            }
            for action in self.screen.take_actions() {
                self.act(action)?;
            }
            self.player.move_if_sought()?;
            self.screen.set_running(self.player.is_playing());
            let due = match self.player.is_busy() {
                true => Err(Duration::ZERO),
                false => self.screen.ticker.poll(),
            };
            if let Ok(due) = due
                && due >= self.screen.held_until
                && self.player.cue()?
            {
                let period = self.screen.ticker.period();
                timing = self.player.is_playing().then_some(Timing {
                    due,
                    period,
                    input: None,
                });
            }
            let until = Instant::now() + POLL;
            let left = || until.saturating_duration_since(Instant::now());
            while self.player.listen(left(), &mut self.screen)? && !left().is_zero() {}
            if Instant::now() >= bar_due {
                bar_due = Instant::now() + BAR_PERIOD;
                self.refresh_bar()?;
            }
            self.screen.present(timing);
            if let Err(rest) = due
                && !self.player.is_busy()
            {
                self.screen.connection.frames.idle(rest.min(POLL));
            }
        }
        let lost = self.screen.connection.has_lost_display();
        let reached = self.player.view().position;
        drop(self.build);
        if let Some(saver) = self.saver {
            log::info!("{}", saver.finish());
        }
        drop(self.player);
        self.screen.finish()?;
        ensure!(!lost, "the connection to the display was lost");
        Ok(reached)
    }

    fn is_over(&self) -> bool {
        let window = &self.screen.connection;
        window.is_closing() || window.has_stopped() || stop_signal().is_some()
    }

    fn follow_edits(&mut self) -> Result<()> {
        if self.changes.take() {
            // One that has been overtaken must let go of Cargo's lock first.
            self.build = None;
            self.build = Some(Build::start(&self.target)?);
        }
        let Some(built) = self.build.as_mut().and_then(Build::poll) else {
            return Ok(());
        };
        (self.build, self.complaint) = (None, None);
        let program = built.and_then(|built| {
            self.changes.add(sources_of(&built));
            Program::copy(&built)
        });
        match program {
            Ok(program) => self.player.change_to(program),
            Err(error) => {
                let complaint = format!("{error:#}");
                // Cargo has printed the rest.
                log::error!("{}", complaint.lines().next().unwrap_or_default());
                self.complaint = Some(complaint);
            }
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::TogglePause => self.player.toggle_pause(),
            Action::Step => self.player.step(),
            Action::Seek(tick) => self.player.seek(tick),
            Action::MarkLoop => self.player.mark_loop(),
            Action::Restart => self.player.restart()?,
            Action::Hide => self.screen.toggle_bar(),
            Action::Tweak(tweak) => self.player.hear(Event::Tweak { tweak }),
            Action::Save if self.saver.is_some() => {}
            Action::Save => match self.player.save().transpose() {
                Ok(saver) => self.saver = saver,
                Err(error) => self.announce(format!("no reel was saved: {error:#}")),
            },
        }
        Ok(())
    }

    fn announce(&mut self, notice: String) {
        log::info!("{notice}");
        self.notice = Some((notice, Instant::now()));
    }

    fn refresh_bar(&mut self) -> Result<()> {
        if let Some(outcome) = self.saver.as_mut().and_then(Saver::poll) {
            self.saver = None;
            self.announce(outcome);
        }
        self.notice
            .take_if(|(_, since)| since.elapsed() > NOTICE_STAYS);
        let mut view = self.player.view();
        view.problem = self.complaint.clone().or(view.problem);
        let busy =
            (self.build.as_ref().map(|_| "building")).or(self.saver.as_ref().map(|_| "saving"));
        if let Some(status) = busy.or(self.notice.as_ref().map(|(notice, _)| &**notice)) {
            view.status = status.into();
        }
        self.screen.refresh_bar(view)
    }
}
