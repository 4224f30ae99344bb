//! Saves, settings, SQLite, HTTP, music and diagnostics, against a server that the demo starts.

mod board;
pub mod jukebox;
mod server;

use std::time::Duration;

use tickreel::diagnostics::{Benchmark, Governor};
use tickreel::http::{Fetch, Request, Response};
use tickreel::prelude::*;
use tickreel::sprite::{Burst, Particles};
use tickreel::storage::{Rows, Save, Saved, Settings, Statement, Stored};

use self::board::{Board, Card};
use crate::props;
use crate::synth::{Wave, tune};

#[derive(Debug, Default, serde::Serialize, serde::Deserialize)]
struct Visits {
    runs: u32,
}

impl Saved for Visits {}

#[derive(Debug, serde::Deserialize)]
struct News {
    headline: String,
}

/// The demo.
#[derive(Debug)]
pub struct Services {
    address: String,
    board: Board,
    runs: u32,
    score: u32,
    settings: Settings,
    music: Option<Music>,
    visits: Stored<Option<Save<Visits>>>,
    loading_settings: Stored<Settings>,
    history: Option<Stored<Vec<Rows>>>,
    news: Fetch,
    rank: Option<Fetch>,
    tune: Fetch,
    benchmark: Benchmark,
    governor: Governor,
    bubbles: Particles,
    bubble: Burst,
    blip: Sound,
}

impl Services {
    /// How many times it has been run, once its save has been read.
    pub fn runs(&self) -> u32 {
        self.runs
    }

    /// Sends the next score to the server and to the local table.
    fn post_score(&mut self, cx: &mut Context) {
        self.score += cx.random().int(5..50) as u32;
        let request = Request::post_json(format!("{}/score", self.address), &self.score);
        self.rank = Some(
            cx.http()
                .send(request.header("Authorization", "Bearer not-in-the-reel")),
        );
        let statements = [
            Statement::new("CREATE TABLE IF NOT EXISTS scores (points INTEGER)"),
            Statement::new("INSERT INTO scores VALUES (?)").bind(self.score),
            Statement::new("SELECT count(*), max(points) FROM scores"),
        ];
        self.history = Some(cx.storage().sql("history", statements));
    }

    fn take_stored(&mut self, cx: &mut Context) {
        if let Some(loaded) = self.visits.take() {
            let counted = loaded.map(|save| {
                self.runs = save.map_or(0, |save| save.contents.runs) + 1;
                cx.storage().save("visits", &Visits { runs: self.runs });
                format!(
                    "Run number {}\nRead from a save, and saved again.",
                    self.runs
                )
            });
            self.board.report(Card::Save, counted.map_err(Into::into));
        }
        if let Some(Ok(settings)) = self.loading_settings.take() {
            self.settings = settings;
        }
        if let Some(results) = self.history.as_mut().and_then(Stored::take) {
            let summary = results.map(|results| {
                let number = |column: usize| results.last()?.rows.first()?.get(column)?.integer();
                format!(
                    "Best of {}: {}\nEach score is a row of a table.",
                    number(0).unwrap_or(0),
                    number(1).unwrap_or(0)
                )
            });
            self.board
                .report(Card::Database, summary.map_err(Into::into));
        }
    }

    fn take_replies(&mut self) {
        let body = |fetch: &mut Fetch| {
            fetch
                .take()
                .map(|reply| Ok::<Response, tickreel::Error>(reply?.success()?))
        };
        if let Some(reply) = body(&mut self.news) {
            let news = reply.and_then(|reply| {
                Ok(format!(
                    "News, on try {}\n{}",
                    reply.tries(),
                    reply.json::<News>()?.headline
                ))
            });
            self.board.report(Card::News, news);
        }
        if let Some(reply) = self.rank.as_mut().and_then(body) {
            let rank = reply.and_then(|reply| {
                Ok(format!(
                    "Rank {}\nThe server's place for {} points.",
                    reply.json::<u32>()?,
                    self.score
                ))
            });
            self.board.report(Card::Score, rank);
        }
        if let Some(reply) = body(&mut self.tune) {
            let music = reply
                .and_then(|reply| Ok(Music::midi(reply.body().clone(), jukebox::sound_font())?));
            self.music = music
                .map_err(|error| self.board.report(Card::Music, Err(error)))
                .ok();
        }
    }

    fn play_music(&mut self, cx: &mut Context) -> Result<()> {
        let on = self.settings.get("music").unwrap_or(true) != cx.input().key(Key::KeyM).pressed();
        if cx.input().key(Key::KeyM).pressed() {
            self.settings.set("music", on);
            cx.storage().save_settings("settings", &self.settings);
        }
        let Some(music) = &self.music else {
            return Ok(());
        };
        let voice = cx
            .audio()
            .play_on("music", Play::new(music).looping().fade_in(1.0))?;
        if cx.audio().bus(Bus::MUSIC).is_muted() == on {
            cx.audio().set_bus_muted(Bus::MUSIC, !on)?;
        }
        let state = if on { "Playing" } else { "Muted" };
        let at = cx.audio().elapsed(voice).unwrap_or(0.0);
        self.board.write(
            Card::Music,
            format_args!(
                "{state} {at:.1}/{:.1} s\nDownloaded MIDI, on a SoundFont.",
                music.seconds()
            ),
        );
        Ok(())
    }

    fn measure(&mut self, cx: &mut Context) {
        let _scope = cx.scope("bubbles");
        let statistics = cx.statistics();
        self.benchmark.add(statistics);
        self.governor.tick(statistics);
        let score = self.benchmark.score();
        let level = self.governor.level();
        self.board.write(
            Card::Device,
            format_args!("Score {score}\nThe governor chose quality {level} of 2."),
        );
        let at = vec2(cx.random().float(0.0..800.0), 630.0);
        self.bubbles.emit(
            &self.bubble,
            at,
            usize::from(cx.tick().0.is_multiple_of(8 >> level)),
        );
        self.bubbles.tick(cx);
    }
}

impl Game for Services {
    fn config() -> Config {
        Config::new()
            .title("Services")
            .stage(vec2(800.0, 600.0), Scaling::Fit)
            .assets(server::LocalServer)
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let address: String = cx.read("server")?;
        cx.http().policy_mut().pause = Duration::from_millis(200);
        let bubble = Burst::new(props::disc(cx)?)
            .direction(-1.8..-1.3)
            .speed(80.0..220.0)
            .life(3.0..5.0)
            .scale(0.7, 0.1);
        let mut demo = Self {
            board: Board::default(),
            runs: 0,
            score: 0,
            settings: Settings::default(),
            music: None,
            visits: cx.storage().load("visits"),
            loading_settings: cx.storage().load_settings("settings"),
            history: None,
            news: cx.http().send(Request::get(format!("{address}/news"))),
            rank: None,
            tune: cx.http().send(Request::get(format!("{address}/tune.mid"))),
            address,
            benchmark: Benchmark::default(),
            governor: Governor::new(3, 2),
            bubbles: Particles::new(256, cx.random().fork()),
            bubble: bubble.color(
                Color::hex(0x4cb3ff).faded(0.35),
                Color::hex(0xff8ae2).faded(0.0),
            ),
            blip: tune(cx, "blip", Wave::Bell, &[15.0], 0.3, 0.0)?,
        };
        demo.post_score(cx);
        Ok(demo)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().key(Key::Space).pressed() || cx.input().taps().next().is_some() {
            self.post_score(cx);
            cx.audio().play(self.blip)?;
        }
        self.take_stored(cx);
        self.take_replies();
        self.measure(cx);
        cx.watch("score", self.score);
        self.play_music(cx)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(Color::hex(0x0e1126));
        let canvas = &mut frame.canvas();
        self.bubbles.draw(canvas);
        self.board.draw(canvas);
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}
