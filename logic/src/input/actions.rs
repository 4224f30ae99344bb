//! What the player means, whatever they pressed.

use glam::{Vec2, vec2};

use super::binding::PRESSED;
use super::{Binding, Button, Input};
use crate::storage::Settings;

/// The most seconds between the presses of a double.
const DOUBLE: f32 = 0.3;

#[derive(Clone, Debug)]
struct Entry<A> {
    action: A,
    name: String,
    bindings: Vec<Binding>,
    button: Button,
    strength: f32,
    /// The seconds since it was last pressed, and between that press and the one before.
    since: f32,
    gap: f32,
}

/// A game's own actions, each bound to any number of controls. Call [`tick`](Self::tick) at
/// the start of each tick.
///
/// ```
/// # use tickreel_logic::input::*;
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// #[derive(Clone, Copy, PartialEq)]
/// enum Act { Left, Right }
///
/// let mut actions = Actions::new()
///     .with(Act::Left, "Left", [Key::KeyA.into(), Binding::Stick(PadAxis::LeftX, false)])
///     .with(Act::Right, "Right", [Key::KeyD.into(), Binding::Stick(PadAxis::LeftX, true)]);
///
/// actions.tick(cx); // In each tick
/// assert_eq!(actions.axis(Act::Left, Act::Right), 0.0);
/// ```
#[derive(Clone)]
pub struct Actions<A> {
    entries: Vec<Entry<A>>,
    dead_zone: Option<f32>,
}

impl<A> std::fmt::Debug for Actions<A> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let held = self
            .entries
            .iter()
            .map(|entry| (&entry.name, entry.strength));
        f.debug_map().entries(held).finish()
    }
}

impl<A: Copy + PartialEq> Actions<A> {
    /// No actions.
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            dead_zone: None,
        }
    }

    /// Ignores a stick that is within `radius` of its centre, from 0 to 1, and keeps its direction
    /// beyond. Without this each axis ignores 0.2, which pulls a stick towards the axes.
    pub fn dead_zone(mut self, radius: f32) -> Self {
        self.dead_zone = Some(if radius > 0.0 { radius.min(1.0) } else { 0.0 });
        self
    }

    /// With one more. Its `name` is what players see, and its key in settings.
    pub fn with(
        mut self,
        action: A,
        name: &str,
        bindings: impl IntoIterator<Item = Binding>,
    ) -> Self {
        self.entries.push(Entry {
            action,
            name: name.into(),
            bindings: bindings.into_iter().collect(),
            button: Button::default(),
            strength: 0.0,
            since: f32::INFINITY,
            gap: f32::INFINITY,
        });
        self
    }

    pub(crate) fn read(&mut self, input: &Input, dt: f32) {
        for entry in &mut self.entries {
            let mut direct = Button::default();
            let mut down = false;
            let mut strength = 0.0_f32;
            for binding in &entry.bindings {
                let (button, push) = binding.read(input, self.dead_zone);
                down |= button.is_down() || !button.held() && push >= PRESSED;
                direct = direct | button;
                strength = strength.max(push);
            }
            // Sticks, and fingers that slide in or out, press and release by crossing a line.
            entry.button = Button::between(entry.button.is_down(), down) | direct;
            entry.strength = strength;
            entry.since += dt;
            if entry.button.pressed() {
                // The second press of a double is not the first of another.
                entry.gap = if entry.gap <= DOUBLE {
                    f32::INFINITY
                } else {
                    entry.since
                };
                entry.since = 0.0;
            }
        }
    }

    /// Whether an action was begun, held or ended in this tick.
    pub fn get(&self, action: A) -> Button {
        self.entry(action)
            .map_or_else(Button::default, |entry| entry.button)
    }

    /// How many seconds an action has been held, or in the tick of its release, was. Otherwise 0.
    pub fn held_for(&self, action: A) -> f32 {
        let entry = self
            .entry(action)
            .filter(|it| it.button.held() || it.button.released());
        entry.map_or(0.0, |it| it.since)
    }

    /// Whether an action was begun in this tick, within 0.3 seconds of the time before.
    pub fn double_pressed(&self, action: A) -> bool {
        self.entry(action)
            .is_some_and(|it| it.button.pressed() && it.gap <= DOUBLE)
    }

    /// From -1 to 1, between two opposite actions. A stick gives the values in between.
    pub fn axis(&self, negative: A, positive: A) -> f32 {
        let strength = |action| self.entry(action).map_or(0.0, |entry| entry.strength);
        strength(positive) - strength(negative)
    }

    /// The direction of four actions, no longer than 1.
    pub fn direction(&self, [left, right, up, down]: [A; 4]) -> Vec2 {
        vec2(self.axis(left, right), self.axis(up, down)).clamp_length_max(1.0)
    }

    /// Each action with its name and its controls.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (A, &str, &[Binding])> {
        self.entries
            .iter()
            .map(|entry| (entry.action, entry.name.as_str(), &entry.bindings[..]))
    }

    /// Puts `binding` in place of the action's controls on the same device. An action that had it
    /// gets one of those in exchange, so that none is left out of reach.
    pub fn rebind(&mut self, action: A, binding: Binding) {
        let Some(entry) = self.entry(action) else {
            return;
        };
        let given_up = entry
            .bindings
            .iter()
            .copied()
            .find(|old| old.shares_device(binding) && *old != binding);
        for entry in &mut self.entries {
            if entry.action == action {
                entry.bindings.retain(|old| !old.shares_device(binding));
                entry.bindings.insert(0, binding);
            } else if entry.bindings.contains(&binding) {
                entry.bindings.retain(|old| *old != binding);
                entry.bindings.extend(given_up);
            }
        }
    }

    /// Writes every action's controls under `control.NAME`.
    pub fn store(&self, settings: &mut Settings) {
        for entry in &self.entries {
            let controls: Vec<_> = entry.bindings.iter().map(Binding::to_string).collect();
            settings.set(&entry.key(), controls.join(" ").as_str());
        }
    }

    /// Reads what [`store`](Self::store) wrote. An action with a bad entry keeps its controls.
    pub fn restore(&mut self, settings: &Settings) {
        for entry in &mut self.entries {
            match settings
                .get::<&str>(&entry.key())
                .map(|text| text.split_whitespace().map(str::parse).collect())
            {
                Some(Ok(bindings)) => entry.bindings = bindings,
                Some(Err(error)) => log::warn!("{}: {error}", entry.key()),
                None => {}
            }
        }
    }

    fn entry(&self, action: A) -> Option<&Entry<A>> {
        self.entries.iter().find(|entry| entry.action == action)
    }
}

impl<A> Entry<A> {
    fn key(&self) -> String {
        format!("control.{}", self.name)
    }
}

impl<A: Copy + PartialEq> Default for Actions<A> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use tickreel_protocol::Rect;
    use tickreel_protocol::event::Event;

    use super::*;
    use crate::input::{Key, PadAxis, PadButton};

    fn actions() -> Actions<char> {
        let left = [
            Key::KeyA.into(),
            Binding::Stick(PadAxis::LeftX, false),
            Binding::Touch(Rect::new(0.0, 0.0, 50.0, 50.0)),
        ];
        Actions::new().with('<', "Left", left).with(
            '^',
            "Jump",
            [Key::Space.into(), PadButton::South.into()],
        )
    }

    #[test]
    fn keys_sticks_and_fingers_all_work_an_action() {
        let mut actions = actions();
        let mut input = Input::new();
        let mut after = |event: Event| {
            input.begin_tick();
            input.apply(&event, |pixel| pixel, 10.0);
            actions.read(&input, 0.1);
            (
                actions.get('<').pressed(),
                actions.get('<').released(),
                (actions.axis('<', '>') * 100.0).round(),
            )
        };
        let tilt = |value| Event::PadAxis {
            pad: 0,
            axis: PadAxis::LeftX,
            value,
        };
        assert_eq!(
            [after(tilt(-0.1)), after(tilt(-0.8)), after(tilt(0.9))],
            [
                (false, false, 0.0),
                (true, false, -75.0),
                (false, true, 0.0)
            ]
        );
        assert_eq!(
            after(Event::PointerDown {
                pointer: 1,
                position: Vec2::ONE
            }),
            (true, false, -100.0)
        );
        assert_eq!(
            after(Event::PointerMove {
                pointer: 1,
                position: Vec2::splat(99.0)
            }),
            (false, true, 0.0)
        );
        assert_eq!(
            after(Event::KeyDown { key: Key::KeyA }),
            (true, false, -100.0)
        );
    }

    #[test]
    fn a_round_dead_zone_keeps_the_direction_of_a_stick() {
        let stick = |axis| [Binding::Stick(axis, true)];
        let actions = Actions::new()
            .with('>', "Right", stick(PadAxis::LeftX))
            .with('v', "Down", stick(PadAxis::LeftY));
        let aim = Vec2::from_angle(20_f32.to_radians());
        for (radius, tilt, length) in [
            (0.2, 1.0, 1.0),
            (0.2, 0.6, 0.5),
            (0.0, 0.1, 0.1),
            (0.5, 0.49, 0.0),
        ] {
            let mut input = Input::new();
            for (axis, value) in [
                (PadAxis::LeftX, aim.x * tilt),
                (PadAxis::LeftY, aim.y * tilt),
            ] {
                input.apply(
                    &Event::PadAxis {
                        pad: 0,
                        axis,
                        value,
                    },
                    |pixel| pixel,
                    10.0,
                );
            }
            let mut actions = actions.clone().dead_zone(radius);
            actions.read(&input, 0.1);
            assert!(
                actions
                    .direction(['<', '>', '^', 'v'])
                    .abs_diff_eq(aim * length, 1e-5)
            );
        }
    }

    #[test]
    fn rebinding_swaps_a_taken_key_and_survives_settings() {
        let mut changed = actions();
        let mut restored = actions();
        let mut settings = Settings::default();
        changed.rebind('^', Key::KeyA.into());
        changed.store(&mut settings);
        assert_eq!(settings.get("control.Jump"), Some("KeyA Pad:South"));
        assert_eq!(
            settings.get("control.Left"),
            Some("Stick:LeftX- Touch:0,0,50,50 Space")
        );
        restored.restore(&settings);
        assert!(restored.iter().eq(changed.iter()));
    }
}
