//! The state of things that go down and come up.

/// What a key or button did in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Button {
    down: bool,
    pressed: bool,
    released: bool,
    repeated: bool,
}

impl Button {
    /// The state of a control that is `down` now and was or was not at the previous tick.
    pub fn between(was_down: bool, down: bool) -> Self {
        Self {
            down,
            pressed: down && !was_down,
            released: was_down && !down,
            repeated: false,
        }
    }

    /// It went down in this tick.
    pub fn pressed(self) -> bool {
        self.pressed
    }

    /// It is down, or was for a moment in this tick.
    pub fn held(self) -> bool {
        self.down || self.pressed
    }

    /// It came up in this tick.
    pub fn released(self) -> bool {
        self.released
    }

    /// It went down or auto-repeated in this tick, as menus and text fields want.
    pub fn repeated(self) -> bool {
        self.pressed || self.repeated
    }

    pub(crate) fn is_down(self) -> bool {
        self.down
    }

    pub(super) fn set(&mut self, down: bool) {
        self.pressed |= down && !self.down;
        self.repeated |= down && self.down;
        self.released |= !down && self.down;
        self.down = down;
    }

    pub(super) fn begin_tick(&mut self) {
        *self = Self {
            down: self.down,
            ..Self::default()
        };
    }
}

impl std::ops::BitOr for Button {
    type Output = Self;

    /// Two controls for one purpose: pressed when either is, and released when neither is left down.
    fn bitor(self, other: Self) -> Self {
        let down = self.down || other.down;
        Self {
            down,
            pressed: self.pressed || other.pressed,
            released: (self.released || other.released) && !down,
            repeated: self.repeated || other.repeated,
        }
    }
}

/// The buttons of one device that are down or just came up, in the order pressed.
#[derive(Clone, Debug)]
pub(super) struct Buttons<T>(Vec<Active<T>>);

#[derive(Clone, Debug)]
struct Active<T> {
    name: T,
    state: Button,
    consumed: bool,
}

impl<T: Copy + PartialEq> Buttons<T> {
    pub(super) fn new() -> Self {
        Self(Vec::with_capacity(32))
    }

    pub(super) fn get(&self, name: T) -> Button {
        self.visible()
            .find(|active| active.name == name)
            .map_or_else(Button::default, |active| active.state)
    }

    /// All that are `chosen`, as one.
    pub(super) fn any(&self, chosen: impl Fn(T) -> bool) -> Button {
        let chosen = self.visible().filter(|active| chosen(active.name));
        chosen.fold(Button::default(), |any, active| any | active.state)
    }

    /// Whether it is down, consumed or not.
    pub(super) fn is_held(&self, name: T) -> bool {
        self.0
            .iter()
            .any(|active| active.name == name && active.state.down)
    }

    pub(super) fn pressed(&self) -> impl Iterator<Item = T> {
        self.visible()
            .filter(|active| active.state.pressed)
            .map(|active| active.name)
    }

    pub(super) fn set(&mut self, name: T, down: bool) {
        match self.0.iter_mut().find(|active| active.name == name) {
            Some(active) => {
                active.consumed &= active.state.down || !down;
                active.state.set(down);
            }
            None if down => self.0.push(Active {
                name,
                state: Button::between(false, true),
                consumed: false,
            }),
            None => {}
        }
    }

    pub(super) fn consume(&mut self, name: T) {
        for active in &mut self.0 {
            active.consumed |= active.name == name;
        }
    }

    pub(super) fn release_all(&mut self) {
        for active in &mut self.0 {
            active.state.set(false);
        }
    }

    pub(super) fn begin_tick(&mut self) {
        self.0.retain_mut(|active| {
            active.state.begin_tick();
            active.state.down
        });
    }

    fn visible(&self) -> impl Iterator<Item = &Active<T>> {
        self.0.iter().filter(|active| !active.consumed)
    }
}
