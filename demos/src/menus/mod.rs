//! A game's front end in four languages: a title, settings, name entry and a very long list.

mod assets;
mod sky;

use tickreel::locale::Locale;
use tickreel::prelude::*;
use tickreel::text::Font;
use tickreel::ui::{Ui, UiEvent, WidgetId};

use crate::synth::{Wave, tune};

const LANGUAGES: [&str; 4] = ["en", "de", "ar", "ja"];
const RANKS: usize = 100_000;
const NAME_LENGTH: f32 = 16.0;

/// What a button does.
#[derive(Clone, Debug, Copy)]
enum Deed {
    Show(WidgetId),
    Open(WidgetId),
    Close,
    Introduce,
    NextLanguage,
    Quit,
}

/// The demo.
#[derive(Debug)]
pub struct Menus {
    ui: Ui,
    deeds: Vec<(WidgetId, Deed)>,
    title: WidgetId,
    farewell: WidgetId,
    greeting: WidgetId,
    sound: WidgetId,
    volume: WidgetId,
    fullscreen: WidgetId,
    name: WidgetId,
    length: WidgetId,
    list: WidgetId,
    /// For messages with values, which the game formats itself.
    words: Locale,
    language: usize,
    player: String,
    chime: Sound,
}

impl Menus {
    /// The interface, for tests to find their way about.
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// The name that was entered.
    pub fn player(&self) -> &str {
        &self.player
    }

    fn carry_out(&mut self, cx: &mut Context, deed: Deed) {
        match deed {
            Deed::Show(page) => self.ui.show(page),
            Deed::Open(dialog) => self.ui.open(dialog),
            Deed::Close => _ = self.ui.close(),
            Deed::Quit => cx.quit(),
            Deed::Introduce => {
                self.player = self.ui.text(self.name).trim().into();
                self.ui.show(self.title);
            }
            Deed::NextLanguage => {
                self.language = (self.language + 1) % LANGUAGES.len();
                for locale in self.ui.locale_mut().into_iter().chain([&mut self.words]) {
                    locale.set_language(LANGUAGES[self.language]);
                }
            }
        }
        self.greet();
    }

    fn greet(&mut self) {
        let key = if self.player.is_empty() {
            "tagline"
        } else {
            "hello"
        };
        self.ui.set_text(
            self.greeting,
            self.words
                .format(key, [("name", self.player.as_str().into())]),
        );
    }

    fn apply_settings(&mut self, cx: &mut Context) -> Result<()> {
        let ui = &mut self.ui;
        if ui.changed(self.fullscreen) {
            cx.set_fullscreen(ui.is_on(self.fullscreen));
        }
        ui.set_enabled(self.volume, ui.is_on(self.sound));
        if ui.is_on(self.sound)
            && ui
                .events()
                .iter()
                .any(|event| matches!(event, UiEvent::Clicked(_) | UiEvent::Chose(..)))
        {
            cx.audio()
                .play(Play::new(self.chime).volume(ui.value(self.volume)))?;
        }
        Ok(())
    }
}

impl Game for Menus {
    fn config() -> Config {
        Config::new()
            .title("Night Owl")
            .size(960, 600)
            .assets(assets::embedded())
    }

    fn new(cx: &mut Context) -> Result<Self> {
        let mut ui = Ui::new().reference(vec2(720.0, 480.0));
        ui.theme_mut().font = Font::default()
            .with_fallback(&cx.read("fonts/NotoSansArabic.ttf")?)
            .with_fallback(&cx.read("fonts/Mplus2.otf")?);
        ui.set_locale(Locale::read(cx, "locale", &LANGUAGES)?);
        let mut load = |file| ui.read_scene(cx, file);
        let title = load("title.xml")?;
        let settings = load("settings.xml")?;
        let naming = load("name.xml")?;
        let scores = load("scores.xml")?;
        let farewell = load("quit.xml")?;
        ui.show(title);
        let deeds = [
            (title, "play", Deed::Show(naming)),
            (title, "scores", Deed::Show(scores)),
            (title, "settings", Deed::Show(settings)),
            (title, "quit", Deed::Open(farewell)),
            (settings, "language", Deed::NextLanguage),
            (settings, "back", Deed::Show(title)),
            (naming, "name", Deed::Introduce),
            (naming, "done", Deed::Introduce),
            (naming, "back", Deed::Show(title)),
            (scores, "back", Deed::Show(title)),
            (farewell, "stay", Deed::Close),
            (farewell, "quit", Deed::Quit),
        ];
        let mut menus = Self {
            deeds: deeds
                .into_iter()
                .map(|(page, name, deed)| Ok((ui.find(page, name)?, deed)))
                .collect::<Result<_>>()?,
            title,
            farewell,
            greeting: ui.find(title, "greeting")?,
            sound: ui.find(settings, "sound")?,
            volume: ui.find(settings, "volume")?,
            fullscreen: ui.find(settings, "fullscreen")?,
            name: ui.find(naming, "name")?,
            length: ui.find(naming, "length")?,
            list: ui.find(scores, "list")?,
            words: Locale::read(cx, "locale", &LANGUAGES)?,
            language: 0,
            player: String::new(),
            chime: tune(cx, "chime", Wave::Bell, &[7.0, 12.0], 0.06, 0.0)?,
            ui,
        };
        menus.greet();
        Ok(menus)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.ui.tick(cx);
        self.apply_settings(cx)?;
        let deed = self.ui.events().iter().find_map(|&event| match event {
            UiEvent::Clicked(id) => self
                .deeds
                .iter()
                .find(|(bound, _)| *bound == id)
                .map(|&(_, deed)| deed),
            UiEvent::Back(page) if page == self.farewell => Some(Deed::Close),
            UiEvent::Back(page) if page == self.title => Some(Deed::Open(self.farewell)),
            UiEvent::Back(_) => Some(Deed::Show(self.title)),
            _ => None,
        });
        if let Some(deed) = deed {
            self.carry_out(cx, deed);
        }
        cx.watch("page", format_args!("{:?}", self.ui.current()));
        cx.watch("language", self.language);
        cx.check(self.ui.current().is_some(), "a page is showing");
        self.ui.set_value(
            self.length,
            self.ui.text(self.name).chars().count() as f32 / NAME_LENGTH,
        );
        self.ui.set_rows(self.list, RANKS, |row| {
            let values = [
                ("place", row + 1),
                ("owl", row * 7919 % 900 + 100),
                ("count", RANKS - row),
            ];
            self.words
                .format("rank", values.map(|(name, value)| (name, value.into())))
        });
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        sky::draw(frame);
        self.ui.draw(frame);
    }

    fn inspect(&self) -> Option<&dyn std::fmt::Debug> {
        Some(self)
    }
}
