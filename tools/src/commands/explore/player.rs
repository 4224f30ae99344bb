//! Making up input, on the controls that a game is known to read.

use tickreel::Random;
use tickreel::internal::protocol::Rect;
use tickreel::internal::protocol::event::{Control, Event, Key};
use tickreel::math::{Vec2, vec2};

use crate::journey::Journey;

/// Each is awkward in some way.
const TYPED: [char; 8] = ['a', 'Z', '7', ' ', '"', 'é', 'ש', '🙂'];

/// Each try has its own few controls and its own pace, since a mix of everything gets nowhere.
pub(super) struct Player<'a> {
    random: &'a mut Random,
    journey: Journey,
    screen: Rect,
    /// What would let go of each thing that is held.
    releases: Vec<Event>,
}

impl<'a> Player<'a> {
    pub(super) fn new(journey: Journey, random: &'a mut Random) -> Self {
        let mut player = Self {
            random,
            journey: journey.first(0),
            screen: Rect::default(),
            releases: Vec::new(),
        };
        for (tick, event) in journey.events {
            player.journey.ticks = tick;
            player.send(event);
        }
        player.journey.ticks = journey.ticks;
        player
    }

    /// Plays on for about `ticks`, mostly with the controls that were read `here`.
    pub(super) fn play(mut self, ticks: u64, here: &[Control], known: &[Control]) -> Journey {
        let end = self.journey.ticks + ticks;
        let share = self.one_of(&[0.1, 0.25, 0.5, 1.0]);
        let mut controls = here.to_vec();
        if here.is_empty() || self.random.chance(0.5) {
            controls.extend(known.iter().filter(|control| !here.contains(control)));
        }
        self.random.shuffle(&mut controls);
        controls.truncate(((controls.len() as f32 * share) as usize).max(2));
        let pace = self.one_of(&[2, 6, 16, 40]);
        let tapping = self.one_of(&[0.0, 0.3, 1.0]);
        let keeping = self.one_of(&[0.0, 0.8, 1.0]);
        self.let_go(keeping);
        while self.journey.ticks < end {
            if let Some(&control) = self.random.pick(&controls) {
                let held = self.releases.len();
                self.work(control);
                if self.releases.len() > held && self.random.chance(tapping) {
                    self.journey.ticks += 1;
                    self.send(self.releases[held].clone());
                }
            }
            self.journey.ticks += self.random.int(1..pace + 1) as u64;
            self.let_go(keeping.max(0.5));
        }
        self.journey.ticks += 1;
        self.journey
    }

    /// Presses a control, or lets it go if it is held.
    fn work(&mut self, control: Control) {
        let anywhere = self.point(self.screen);
        let pointer = 0;
        let event = match control {
            Control::Key { key } => Event::KeyDown { key },
            Control::AnyKey => Event::KeyDown {
                key: self.one_of(&[Key::Space, Key::Enter, Key::Escape, Key::KeyQ]),
            },
            Control::Pad { button } => Event::PadButton {
                pad: 0,
                button,
                down: true,
            },
            Control::Axis { axis } => {
                let partly = self.random.float(-1.0..1.0);
                let value = self.one_of(&[-1.0, 1.0, partly]);
                Event::PadAxis {
                    pad: 0,
                    axis,
                    value,
                }
            }
            Control::Mouse { button } => Event::Mouse { button, down: true },
            Control::Area { area } => Event::PointerDown {
                pointer,
                position: self.point(area),
            },
            Control::Pointer if self.random.chance(0.6) => Event::PointerDown {
                pointer: self.one_of(&[0, 0, 0, 1]),
                position: anywhere,
            },
            Control::Pointer | Control::Hover => Event::PointerMove {
                pointer,
                position: anywhere,
            },
            Control::Wheel => Event::Wheel {
                lines: vec2(0.0, self.one_of(&[-3.0, -1.0, 1.0, 3.0])),
            },
            Control::Motion => Event::MouseMotion {
                delta: (anywhere - self.screen.center()) / 2.0,
            },
            Control::Text => Event::Text {
                character: self.one_of(&TYPED),
            },
            Control::Tilt => Event::Acceleration {
                gravity: self.random.direction().extend(0.5),
            },
        };
        let release = release_of(&event);
        let held = self
            .releases
            .iter()
            .find(|held| release.as_ref().is_some_and(|it| alike(it, held)));
        self.send(held.cloned().unwrap_or(event));
    }

    /// Lets go of each thing that is held, but for a chance of keeping it.
    fn let_go(&mut self, keeping: f32) {
        for release in self.releases.clone() {
            if !self.random.chance(keeping) {
                self.send(release);
            }
        }
    }

    fn send(&mut self, event: Event) {
        let release = release_of(&event);
        self.releases
            .retain(|held| !alike(held, release.as_ref().unwrap_or(&event)));
        self.releases.extend(release);
        if let Event::Resized { size, .. } = event {
            self.screen = Rect::at(Vec2::ZERO, size.as_vec2());
        }
        self.journey.events.push((self.journey.ticks, event));
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.random.pick(choices).expect("there are choices")
    }

    fn point(&mut self, area: Rect) -> Vec2 {
        (area.min + area.size() * vec2(self.random.unit(), self.random.unit())).round()
    }
}

/// What undoes `event`, if that leaves something held.
fn release_of(event: &Event) -> Option<Event> {
    let down = false;
    Some(match *event {
        Event::KeyDown { key } => Event::KeyUp { key },
        Event::PadButton {
            pad,
            button,
            down: true,
        } => Event::PadButton { pad, button, down },
        Event::Mouse { button, down: true } => Event::Mouse { button, down },
        Event::PointerDown { pointer, position } => Event::PointerUp { pointer, position },
        Event::PadAxis { pad, axis, value } if value != 0.0 => Event::PadAxis {
            pad,
            axis,
            value: 0.0,
        },
        _ => return None,
    })
}

/// Whether both let go of the same thing.
fn alike(a: &Event, b: &Event) -> bool {
    match (a, b) {
        (Event::PointerUp { pointer: a, .. }, Event::PointerUp { pointer: b, .. }) => a == b,
        _ => a == b,
    }
}
