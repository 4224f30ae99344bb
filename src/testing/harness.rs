//! A game under test.

use std::cell::OnceCell;
use std::fmt;
use std::fmt::Display;
use std::marker::PhantomData;

use tickreel_logic::host::Session;
use tickreel_protocol::audio::Source;
use tickreel_protocol::{Handle, TickRecord, frame};
use tickreel_server::painter::{Options, Output, Painter};

use super::gl_log::GlLog;
use super::{
    AudioCommand, Backend, Command, CountingAllocator, Difference, Event, HttpRequest, Request,
};
use crate::channel::GameEnd;
use crate::error::RunError;
use crate::input::Key;
use crate::math::{UVec2, Vec2};
use crate::resource::{Image, Sound};
use crate::script::Script;
use crate::services::Services;
use crate::{Game, Tick, WatchValue};

/// Is shown the game after each tick.
pub(super) type Observer = Box<dyn FnMut(&Session)>;

/// A game, its input and all that it puts out. Input waits for the next [`step`](Self::step).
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
/// let mut game = Harness::<Maze>::setup().size(320, 240).seed(7).start();
/// game.hold(Key::ArrowLeft).step_until(600, |maze| maze.0 == 10);
/// ```
pub struct Harness<G> {
    pub(super) session: Session,
    pub(super) events: Vec<Event>,
    script: Script,
    /// The last frame in plain commands, once that has been asked for.
    plain: OnceCell<Vec<u8>>,
    pub(super) http: Vec<HttpRequest>,
    /// `None` while following a journal, which has the answers already.
    pub(super) services: Option<Services>,
    backend: Backend,
    painter: Painter,
    /// The real GL, from the first picture on.
    camera: Option<Painter>,
    gl_log: Option<GlLog>,
    audio: Vec<AudioCommand>,
    requests: Vec<Request>,
    pub(super) difference: Option<Difference>,
    /// How many of a reel's ticks have had the output that it holds.
    pub(super) compared_ticks: u64,
    /// `tickreel shrink`, if that is running the test.
    pub(super) tool: Option<GameEnd>,
    pub(super) observer: Option<Observer>,
    game: PhantomData<G>,
}

impl<G: Game> fmt::Debug for Harness<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Harness")
            .field("now", &self.now())
            .finish_non_exhaustive()
    }
}

impl<G: Game> Harness<G> {
    /// Runs `ticks` ticks.
    #[track_caller]
    pub fn step(&mut self, ticks: u64) -> &mut Self {
        self.begin_step();
        for _ in 0..ticks {
            self.tick();
        }
        self
    }

    /// Runs ticks until `done` holds, and panics if that takes more than `limit`.
    #[track_caller]
    pub fn step_until(&mut self, limit: u64, mut done: impl FnMut(&G) -> bool) -> &mut Self {
        self.begin_step();
        let last = self.now().0 + limit;
        while !done(self.state()) {
            assert!(
                self.now().0 < last,
                "the condition did not hold within {limit} ticks"
            );
            self.tick();
        }
        self
    }

    /// Runs `ticks` ticks and counts what logic and renderer allocate in them. It needs
    /// [`CountingAllocator`].
    #[track_caller]
    pub fn allocations(&mut self, ticks: u64) -> u64 {
        CountingAllocator::assert_installed();
        self.begin_step();
        (0..ticks).map(|_| self.tick()).sum()
    }

    /// Queues any event. Its positions are in pixels.
    pub fn send(&mut self, event: Event) -> &mut Self {
        self.events.push(event);
        self
    }

    /// Queues a key going down.
    pub fn hold(&mut self, key: Key) -> &mut Self {
        self.send(Event::KeyDown { key })
    }

    /// Queues a key coming up.
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.send(Event::KeyUp { key })
    }

    /// Queues a key going down and up.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.hold(key).release(key)
    }

    /// Queues a tap, in the units that the game draws in.
    pub fn tap(&mut self, position: Vec2) -> &mut Self {
        self.drag(position, position)
    }

    /// Queues a pointer going down at `from` and lifting at `to`, in the units that the game draws in.
    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        let (pixels, units) = self.session.stage();
        let [from, to] = [from, to].map(|point| pixels.min + point * (pixels.size() / units));
        self.send(Event::PointerDown {
            pointer: 0,
            position: from,
        })
        .send(Event::PointerUp {
            pointer: 0,
            position: to,
        })
    }

    /// Queues typed characters.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.events
            .extend(text.chars().map(|character| Event::Text { character }));
        self
    }

    /// Follows an input script, as `--input` does, in place of any earlier one.
    #[track_caller]
    pub fn script(&mut self, script: &str) -> &mut Self {
        self.script = expect(Script::parse("script", script));
        self
    }

    /// Destroys the GL context, which the next tick or picture rebuilds.
    pub fn lose_context(&mut self) -> &mut Self {
        self.camera
            .iter_mut()
            .chain([&mut self.painter])
            .for_each(Painter::lose_context);
        self
    }

    /// The last tick run.
    pub fn now(&self) -> Tick {
        self.session.record().tick
    }

    /// The game.
    pub fn state(&self) -> &G {
        self.session.game().expect("tick 0 has run")
    }

    /// The game, for putting it in the state that a test is about.
    pub fn state_mut(&mut self) -> &mut G {
        self.session.game_mut().expect("tick 0 has run")
    }

    /// What the game last gave to [`Context::watch`](crate::Context::watch) under `name`. Compare
    /// it with a value such as `3.into()`.
    #[track_caller]
    pub fn watch(&self, name: &str) -> WatchValue {
        let watches = self.session.watches();
        let Some(value) = watches.get(name) else {
            let names: Vec<_> = watches.all().iter().map(|watch| watch.name).collect();
            panic!("the game has no watch {name:?}; it has {names:?}");
        };
        *value
    }

    /// The last tick's draw commands. Sprites are always `Sprites`, and a model that bends is
    /// `Geometry`, however the frame packs them.
    pub fn commands(&self) -> Vec<Command<'_>> {
        let mut frame = &self.session.record().frame[..];
        if frame::commands(frame).flatten().any(|it| it.is_compact()) {
            frame = self.plain.get_or_init(|| {
                tickreel_protocol::resource::plain(frame, Some(self.session.ledger()))
            });
        }
        frame::commands(frame).flatten().collect()
    }

    /// The GL draw calls that the last tick took.
    pub fn draw_calls(&self) -> u32 {
        self.painter.totals().draw_calls
    }

    /// The last step's GL calls as text, each starting with its GL name. It needs [`log_gl`](super::Setup::log_gl).
    #[track_caller]
    pub fn gl_calls(&self) -> Vec<String> {
        self.gl_log
            .as_ref()
            .expect("to keep GL calls, start the harness with `log_gl`")
            .lines()
    }

    /// What the last step told the mixer.
    pub fn audio(&self) -> &[AudioCommand] {
        &self.audio
    }

    /// The sounds that the last step started.
    pub fn sounds(&self) -> Vec<Sound> {
        self.audio.iter().filter_map(started_sound).collect()
    }

    /// What the last step asked of the host.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }

    /// The name that the game gave a resource, or its file's.
    pub fn name(&self, resource: impl Handle) -> Option<&str> {
        self.session.ledger().entry(resource.id())?.name()
    }

    /// How many resources are alive.
    pub fn live_resources(&self) -> usize {
        self.session.ledger().len()
    }

    /// After [`retrace`](super::Setup::retrace), where the game first departed from the reel.
    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// The last tick's picture. It needs an EGL driver, such as Mesa's software one, and panics
    /// without. [`assert_golden`](super::assert_golden) compares it with a file.
    #[track_caller]
    pub fn picture(&mut self) -> Image {
        if self.camera.is_none() {
            let mut camera = expect(Painter::new(
                Output::Headless,
                Options::default().backend(self.backend).checked(),
            ));
            camera.reset(self.session.ledger().clone());
            self.camera = Some(camera);
        }
        let camera = self.camera.as_mut().expect("it was just made");
        paint(camera, self.session.record(), self.session.size());
        let picture = expect(camera.screenshot());
        expect(Image::from_rgba(picture.size, &picture.pixels))
    }

    #[track_caller]
    pub(super) fn assemble(session: Session, backend: Backend, log_gl: bool) -> Self {
        let gl_log = log_gl.then(GlLog::default);
        let options = gl_log
            .iter()
            .cloned()
            .fold(Options::default().backend(backend), Options::gl_log);
        Self {
            session,
            events: Vec::with_capacity(256),
            script: Script::default(),
            plain: OnceCell::new(),
            services: None,
            http: Vec::new(),
            backend,
            painter: expect(Painter::new(Output::Recording, options)),
            camera: None,
            gl_log,
            audio: Vec::new(),
            requests: Vec::new(),
            difference: None,
            compared_ticks: 0,
            tool: None,
            observer: None,
            game: PhantomData,
        }
    }

    /// Whether a reel's frames were compared, and were all the same.
    pub(super) fn matches_frames(&self) -> bool {
        self.compared_ticks > 0 && self.difference.is_none()
    }

    fn begin_step(&mut self) {
        self.audio.clear();
        self.requests.clear();
        if let Some(log) = &self.gl_log {
            log.clear();
        }
    }

    /// Returns what the game and renderer allocated, if that is being counted.
    #[track_caller]
    fn tick(&mut self) -> u64 {
        self.events
            .extend(self.script.due(self.session.next_tick()));
        self.session.collect_loads(true, &mut self.events);
        if let Some(services) = &mut self.services {
            services.collect(true, &mut self.events);
        }
        let measured = self
            .events
            .iter()
            .any(|event| matches!(event, Event::Statistics { .. }));
        if self.session.wants_statistics() && self.services.is_some() && !measured {
            self.events.push(Event::Statistics {
                statistics: crate::host::Meter::ideal(self.session.tick_rate()),
            });
        }
        if let Some(tool) = &mut self.tool {
            tool.begin(self.session.next_tick().0, &self.events);
        }
        self.plain.take();
        let before = CountingAllocator::here();
        let stepped = self
            .session
            .step(&mut self.events)
            .map(drop)
            .map_err(RunError::from);
        if let Some(tool) = &mut self.tool {
            tool.end(
                &self.session,
                stepped.as_ref().err().map(RunError::as_recorded),
            );
        }
        expect(stepped);
        if let Some(observer) = &mut self.observer {
            observer(&self.session);
        }
        let record = self.session.record();
        for request in &record.requests {
            if let Request::CheckFailed { name } = request {
                panic!("tick {}: the check {name:?} failed", record.tick);
            }
        }
        if let Some(error) = self.session.refused() {
            panic!("tick {}: a draw was left out: {error}", record.tick);
        }
        for painter in self.camera.iter_mut().chain([&mut self.painter]) {
            expect(record.resources.iter().try_for_each(|op| painter.apply(op)));
        }
        paint(&mut self.painter, record, self.session.size());
        expect(self.painter.present());
        let allocated = CountingAllocator::here() - before;
        if let Some(services) = &mut self.services {
            services.start(&record.requests);
        }
        super::http::track(&mut self.http, &record.requests);
        self.audio.extend_from_slice(&record.audio);
        let asked = record
            .requests
            .iter()
            .filter(|request| request.watch().is_none());
        self.requests.extend(asked.cloned());
        allocated
    }
}

#[track_caller]
fn paint(painter: &mut Painter, record: &TickRecord, size: UVec2) {
    expect(painter.draw(&record.frame, size, 1.0));
    if let Some((call, misuse)) = painter.findings().first_misuse {
        panic!("tick {}: {call}: {misuse}", record.tick);
    }
}

fn started_sound(command: &AudioCommand) -> Option<Sound> {
    match command {
        AudioCommand::Play {
            source: Source::Clip { sound, .. },
            ..
        } => Some(*sound),
        _ => None,
    }
}

/// Like `Result::expect`, with the error's own message.
#[track_caller]
pub(super) fn expect<T>(result: Result<T, impl Display>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("{error}"),
    }
}
