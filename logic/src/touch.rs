//! A stick and buttons on the screen.

use glam::{Vec2, vec2};
use tickreel_protocol::event::Event;
use tickreel_protocol::{Color, Rect};

use crate::Context;
use crate::draw::{Canvas, DebugText, Paint};
use crate::input::{Input, PadAxis, PadButton};

/// A stick and buttons for a touch screen. They act as one more gamepad, so the game's
/// [`Actions`](crate::input::Actions) need no more bindings, and no later reader sees the fingers on them.
///
/// The stick appears under a finger at the lower left, and the buttons stand at the lower right.
/// Nothing is drawn until a finger has touched the screen.
///
/// ```
/// # use tickreel_logic::{TouchControls, input::PadButton};
/// # let config = tickreel_logic::Config::new();
/// # let cx = &mut tickreel_logic::kit::test_context(&config, Default::default());
/// let mut touch = TouchControls::new().button(PadButton::South, "JUMP").mouse(cfg!(debug_assertions));
///
/// touch.tick(cx); // First in each tick
/// # tickreel_logic::kit::test_frame(cx, |frame| {
/// touch.draw(&mut frame.canvas()); // Last in each frame
/// # })?;
/// # Ok::<(), tickreel_logic::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct TouchControls {
    buttons: Vec<Knob>,
    stick: Option<Stick>,
    /// The pointers that went down on a control.
    fingers: Vec<u32>,
    takes_mouse: bool,
    shown: bool,
    area: Rect,
}

#[derive(Clone, Debug)]
struct Knob {
    button: PadButton,
    label: String,
    down: bool,
}

#[derive(Clone, Copy, Debug)]
struct Stick {
    finger: u32,
    center: Vec2,
    tilt: Vec2,
}

impl TouchControls {
    /// The [`id`](crate::input::Pad::id) of the gamepad that they act as.
    pub const PAD: u8 = u8::MAX;

    /// The left stick alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// With one more button. They are laid out from the corner, in a zigzag.
    #[must_use]
    pub fn button(mut self, button: PadButton, label: impl Into<String>) -> Self {
        self.buttons.push(Knob {
            button,
            label: label.into(),
            down: false,
        });
        self
    }

    /// Whether they are always shown, and worked by the mouse too, for trying them on a desktop.
    #[must_use]
    pub fn mouse(self, takes_mouse: bool) -> Self {
        Self {
            takes_mouse,
            ..self
        }
    }

    /// Takes the fingers that are on the controls. Call it before anything else reads input.
    pub fn tick(&mut self, cx: &mut Context) {
        self.area = cx.safe_area();
        let input = cx.input_mut();
        self.shown |= self.takes_mouse || input.pointers().any(|it| it.id() != 0);
        if !self.shown {
            return;
        }
        self.follow_fingers(input);
        let pad = Self::PAD;
        for index in 0..self.buttons.len() {
            let down = input.pointers().any(|it| {
                self.is_pressing(it.id()) && self.button_at(it.position()) == Some(index)
            });
            let knob = &mut self.buttons[index];
            if std::mem::replace(&mut knob.down, down) != down {
                let button = knob.button;
                input.apply(&Event::PadButton { pad, button, down }, |it| it, 0.0);
            }
        }
        let tilt = self.stick.map_or(Vec2::ZERO, |it| it.tilt);
        for (axis, value) in [(PadAxis::LeftX, tilt.x), (PadAxis::LeftY, tilt.y)] {
            input.apply(&Event::PadAxis { pad, axis, value }, |it| it, 0.0);
        }
        self.fingers.retain(|&id| {
            let stays = input
                .pointers()
                .any(|it| it.id() == id && it.button().is_down());
            input.consume_pointer(id);
            stays
        });
    }

    /// Draws them on a canvas that has no camera.
    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        if !self.shown {
            return;
        }
        let radius = self.radius();
        let mut disc = |center: Vec2, radius, down, label: &str| {
            let fill = if down { Color::WHITE } else { Color::BLACK };
            canvas.circle(center, radius, fill.faded(0.3));
            canvas.circle(
                center,
                radius,
                Paint::stroke(Color::WHITE.faded(0.6), radius / 20.0),
            );
            let letters = label.chars().count() as f32;
            let size = radius * 1.5 / letters.max(2.0);
            canvas.debug_text(
                label,
                DebugText::new(size),
                center - vec2(letters, 1.0) * size / 2.0,
            );
        };
        let home = vec2(self.area.min.x, self.area.max.y) + vec2(2.4, -2.4) * radius;
        let (center, tilt) = self
            .stick
            .map_or((home, Vec2::ZERO), |it| (it.center, it.tilt));
        disc(center, radius * 1.5, false, "");
        disc(center + tilt * radius * 1.5, radius * 0.7, true, "");
        for (index, knob) in self.buttons.iter().enumerate() {
            disc(self.place_of(index), radius, knob.down, &knob.label);
        }
    }

    fn follow_fingers(&mut self, input: &Input) {
        let zone = Rect {
            min: Vec2::NEG_INFINITY.with_y(self.area.min.y + self.area.size().y * 0.3),
            max: Vec2::INFINITY.with_x(self.area.min.x + self.area.size().x * 0.4),
        };
        for pointer in input.pointers() {
            let finger = pointer.id();
            if pointer.button().pressed() && (finger != 0 || self.takes_mouse) {
                let center = pointer.start();
                if self.button_at(center).is_some() {
                    self.fingers.push(finger);
                } else if self.stick.is_none() && zone.contains(center) {
                    self.fingers.push(finger);
                    self.stick = Some(Stick {
                        finger,
                        center,
                        tilt: Vec2::ZERO,
                    });
                }
            }
        }
        self.stick = self.stick.and_then(|stick| {
            let mut pointers = input.pointers();
            let pointer = pointers.find(|it| it.id() == stick.finger && it.button().is_down())?;
            let tilt = (pointer.position() - stick.center) / (self.radius() * 1.5);
            Some(Stick {
                tilt: tilt.clamp_length_max(1.0),
                ..stick
            })
        });
    }

    fn is_pressing(&self, finger: u32) -> bool {
        self.fingers.contains(&finger) && self.stick.is_none_or(|it| it.finger != finger)
    }

    /// A button's radius.
    fn radius(&self) -> f32 {
        (self.area.size().min_element() * 0.08).max(1.0)
    }

    fn place_of(&self, index: usize) -> Vec2 {
        let offset = vec2(index as f32 * 1.3, (index % 2) as f32 * 2.1) + 1.6;
        self.area.max - offset * self.radius()
    }

    fn button_at(&self, point: Vec2) -> Option<usize> {
        (0..self.buttons.len()).find(|&it| self.place_of(it).distance(point) < self.radius() * 1.2)
    }
}
