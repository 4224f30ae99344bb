//! Fingers and the mouse, and the gestures that they make.

use glam::Vec2;

use super::Button;

/// One touch, or one press of the mouse's main button, from going down to lifting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    id: u32,
    start: Vec2,
    previous: Vec2,
    position: Vec2,
    button: Button,
    dragged: bool,
    cancelled: bool,
    consumed: bool,
}

impl Pointer {
    /// 0 for the mouse; otherwise a number that no other finger has while this one is down.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Where it is.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Where it went down.
    pub fn start(&self) -> Vec2 {
        self.start
    }

    /// How far it moved in this tick.
    pub fn delta(&self) -> Vec2 {
        self.position - self.previous
    }

    /// Whether it went down or lifted in this tick.
    pub fn button(&self) -> Button {
        self.button
    }

    /// Whether it has been more than ten logical pixels from where it went down.
    pub fn dragged(&self) -> bool {
        self.dragged
    }

    /// Whether the system took it away, rather than the player lifting it.
    pub fn cancelled(&self) -> bool {
        self.cancelled
    }

    /// Whether it lifted in this tick without having been dragged.
    pub fn tapped(&self) -> bool {
        self.button.released() && !self.dragged && !self.cancelled
    }
}

/// One tick of a two-finger gesture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinch {
    /// The point midway between the fingers.
    pub center: Vec2,
    /// Their distance, over what it was a tick ago.
    pub scale: f32,
    /// How far they turned clockwise, in radians.
    pub angle: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Pointers {
    active: Vec<Pointer>,
    hover: Option<Vec2>,
}

impl Pointers {
    pub(super) fn new() -> Self {
        Self {
            active: Vec::with_capacity(32),
            hover: None,
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Pointer> + Clone {
        self.active.iter().filter(|pointer| !pointer.consumed)
    }

    pub(super) fn hover(&self) -> Option<Vec2> {
        self.hover
    }

    pub(super) fn drag(&self) -> Vec2 {
        self.iter().map(Pointer::delta).sum::<Vec2>() / self.iter().count().max(1) as f32
    }

    pub(super) fn pinch(&self) -> Option<Pinch> {
        let mut down = self.iter().filter(|pointer| pointer.button.is_down());
        let a = down.next()?;
        let b = down.next()?;
        let before = b.previous - a.previous;
        let now = b.position - a.position;
        let apart = before != Vec2::ZERO && now != Vec2::ZERO;
        Some(Pinch {
            center: a.position.midpoint(b.position),
            scale: if apart {
                now.length() / before.length()
            } else {
                1.0
            },
            angle: crate::math::atan2(before.perp_dot(now), before.dot(now)),
        })
    }

    pub(super) fn begin_tick(&mut self) {
        self.active.retain_mut(|pointer| {
            pointer.previous = pointer.position;
            pointer.consumed = false;
            pointer.button.begin_tick();
            pointer.button.is_down()
        });
    }

    pub(super) fn down(&mut self, id: u32, position: Vec2) {
        self.cancel(|other| other == id);
        self.moved(id, position, 0.0);
        self.active.push(Pointer {
            id,
            start: position,
            previous: position,
            position,
            button: Button::between(false, true),
            dragged: false,
            cancelled: false,
            consumed: false,
        });
    }

    pub(super) fn moved(&mut self, id: u32, position: Vec2, slop: f32) {
        if id == 0 {
            self.hover = Some(position);
        }
        for pointer in self.down_mut().filter(|pointer| pointer.id == id) {
            pointer.position = position;
            pointer.dragged |= position.distance(pointer.start) > slop;
        }
    }

    pub(super) fn up(&mut self, id: u32) {
        for pointer in self.down_mut().filter(|pointer| pointer.id == id) {
            pointer.button.set(false);
        }
    }

    pub(super) fn cancel(&mut self, chosen: impl Fn(u32) -> bool) {
        for pointer in self.down_mut().filter(|pointer| chosen(pointer.id)) {
            pointer.button.set(false);
            pointer.cancelled = true;
        }
    }

    pub(super) fn consume(&mut self, id: u32) {
        for pointer in &mut self.active {
            pointer.consumed |= pointer.id == id;
        }
    }

    fn down_mut(&mut self) -> impl Iterator<Item = &mut Pointer> {
        self.active
            .iter_mut()
            .filter(|pointer| pointer.button.is_down())
    }
}
