//! Cameras that a player steers: round a point, behind a character, or from its eyes.

use tickreel_logic::draw::{Camera, Projection};
use tickreel_logic::input::Key;
use tickreel_logic::math::{PI, Quat, Vec2, Vec3, atan2, exp, pow, sin, tan, vec2};
use tickreel_logic::{Context, Cursor, Smooth};

use crate::collision::{Aabb, Ray};

/// Radians for each pixel dragged.
const DRAG: f32 = 0.008;
/// Just short of straight up or down.
const STEEPEST: f32 = PI / 2.0 - 0.01;

/// The way that a camera faces: along negative z, turned left by `yaw` and tipped down by `pitch`.
fn facing(yaw: f32, pitch: f32) -> Vec3 {
    Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch) * Vec3::NEG_Z
}

/// Turns steering, with x to the right and y forwards, into a level direction for a camera.
fn heading(camera: Camera, steering: Vec2) -> Vec3 {
    let right = camera.axes()[0];
    (right * steering.x + Vec3::Y.cross(right) * steering.y).clamp_length_max(1.0)
}

/// Circles a point. Dragging turns it, and the wheel or a pinch moves it nearer.
#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    camera: Smooth<Camera>,
    /// Yaw and pitch.
    angles: Vec2,
    distance: f32,
}

impl Orbit {
    /// Starts from `camera`, and keeps its target and lens.
    pub fn new(camera: Camera) -> Self {
        let back = camera.eye - camera.target;
        let angles = vec2(
            atan2(back.x, back.z),
            atan2(back.y, vec2(back.x, back.z).length()),
        );
        Self {
            camera: Smooth::new(camera),
            angles,
            distance: back.length(),
        }
    }

    /// Looks along `direction`, from where all of `bounds` fits a viewport of `size`.
    pub fn framing(bounds: Aabb, direction: Vec3, size: Vec2) -> Self {
        let bounds = if bounds.is_empty() {
            Aabb::centered(Vec3::ZERO, Vec3::ONE)
        } else {
            bounds
        };
        let radius = (bounds.size().length() / 2.0).max(1e-6);
        let fov = PI / 4.0;
        let narrowest = atan2(tan(fov / 2.0) * (size.x / size.y).min(1.0), 1.0);
        let center = bounds.center();
        let distance = radius / sin(narrowest);
        Self::new(
            Camera::look_at(
                center - direction.normalize_or(Vec3::NEG_Z) * distance,
                center,
            )
            .perspective(fov)
            .depth_range(distance / 50.0, distance * 20.0),
        )
    }

    /// The camera.
    pub fn camera(&self) -> Smooth<Camera> {
        self.camera
    }

    /// Turns it by a yaw and a pitch in radians, from the next [`tick`](Self::tick).
    pub fn turn(&mut self, angles: Vec2) {
        self.angles = vec2(
            self.angles.x + angles.x,
            (self.angles.y + angles.y).clamp(-STEEPEST, STEEPEST),
        );
    }

    /// Follows the player's input.
    pub fn tick(&mut self, cx: &Context) {
        let camera = self.steered(cx);
        self.camera.set(cx.tick(), camera);
    }

    fn steered(&mut self, cx: &Context) -> Camera {
        let input = cx.input();
        let mut camera = self.camera.get();
        self.turn(input.drag() * vec2(-DRAG, DRAG));
        let zoom = input.pinch().map_or(1.0, |pinch| pinch.scale) * pow(1.1, input.wheel().y);
        if zoom != 1.0 {
            self.distance = (self.distance / zoom)
                .max(camera.near * 2.0)
                .min(camera.far / 2.0);
            if let Projection::Orthographic { height } = &mut camera.projection {
                *height /= zoom;
            }
        }
        Camera {
            eye: camera.target - facing(self.angles.x, self.angles.y) * self.distance,
            ..camera
        }
    }
}

/// Trails a moving point, and stays in front of walls. The player steers it as an [`Orbit`].
#[derive(Clone, Copy, Debug)]
pub struct Follow {
    orbit: Orbit,
    lag: f32,
    /// How far back it has got since something was last in the way.
    reach: f32,
}

impl Follow {
    /// Starts from `camera`, and takes about `lag` seconds to catch up with what it follows.
    pub fn new(camera: Camera, lag: f32) -> Self {
        let orbit = Orbit::new(camera);
        Self {
            orbit,
            lag,
            reach: orbit.distance,
        }
    }

    /// The camera.
    pub fn camera(&self) -> Smooth<Camera> {
        self.orbit.camera
    }

    /// Turns it by a yaw and a pitch in radians.
    pub fn turn(&mut self, angles: Vec2) {
        self.orbit.turn(angles);
    }

    /// The level direction that `steering` means on screen, with x to the right and y forwards.
    pub fn heading(&self, steering: Vec2) -> Vec3 {
        heading(self.camera().get(), steering)
    }

    /// Moves after `target`. `obstacle` gives the distance along a ray to the first thing in its way.
    pub fn tick(&mut self, cx: &Context, target: Vec3, obstacle: impl FnOnce(Ray) -> Option<f32>) {
        let camera = self.orbit.steered(cx);
        let share = 1.0 - exp(-cx.dt() / self.lag.max(1e-6));
        let back = Ray::new(
            camera.target.lerp(target, share),
            camera.eye - camera.target,
        );
        let room = obstacle(back).map_or(f32::MAX, |distance| {
            (distance - camera.near * 2.0).max(camera.near)
        });
        self.reach = (self.reach + (self.orbit.distance - self.reach) * share).min(room);
        self.orbit.camera.set(
            cx.tick(),
            Camera {
                eye: back.at(self.reach),
                target: back.origin(),
                ..camera
            },
        );
    }
}

/// Looks out from a character. A click captures the mouse and Escape lets it go; dragging works without.
#[derive(Clone, Copy, Debug)]
pub struct FirstPerson {
    look: Orbit,
    sensitivity: f32,
    captured: bool,
}

impl FirstPerson {
    /// Starts from `camera`, and turns by `sensitivity` radians for each count of mouse motion: about 0.002.
    pub fn new(camera: Camera, sensitivity: f32) -> Self {
        Self {
            look: Orbit::new(camera),
            sensitivity,
            captured: false,
        }
    }

    /// The camera.
    pub fn camera(&self) -> Smooth<Camera> {
        self.look.camera
    }

    /// Turns it by a yaw and a pitch in radians.
    pub fn turn(&mut self, angles: Vec2) {
        self.look.turn(angles);
    }

    /// The level direction that `steering` means, with x to the right and y forwards.
    pub fn heading(&self, steering: Vec2) -> Vec3 {
        heading(self.camera().get(), steering)
    }

    /// Whether it holds the mouse.
    pub fn is_captured(&self) -> bool {
        self.captured
    }

    /// Takes the mouse or lets it go.
    pub fn capture(&mut self, cx: &mut Context, captured: bool) {
        if std::mem::replace(&mut self.captured, captured) != captured {
            cx.set_cursor(if captured {
                Cursor::Captured
            } else {
                Cursor::default()
            });
        }
    }

    /// Follows the player's input, and looks from `eye`.
    pub fn tick(&mut self, cx: &mut Context, eye: Vec3) {
        let input = cx.input();
        let motion = if self.captured {
            input.mouse_motion() * self.sensitivity
        } else {
            input.drag() * DRAG / 2.0
        };
        let wanted = (self.captured || input.taps().next().is_some())
            && input.is_focused()
            && !input.key(Key::Escape).pressed();
        self.turn(motion * vec2(-1.0, 1.0));
        self.capture(cx, wanted);
        let Vec2 { x: yaw, y: pitch } = self.look.angles;
        self.look.camera.set(
            cx.tick(),
            Camera {
                eye,
                target: eye + facing(yaw, pitch),
                ..self.camera().get()
            },
        );
    }
}
