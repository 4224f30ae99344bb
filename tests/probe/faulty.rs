//! A game that goes wrong in a chosen way.

use tickreel::asset::{Asset, AssetError, AssetPath, Files, Load};
use tickreel::prelude::*;
use tickreel::storage::{Settings, Stored};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum Fault {
    None,
    Panic,
    DrawPanic,
    WorkerPanic,
    ThreadPanic,
    Stale,
    Nan,
    Full,
    Image,
    Sound,
    Settings,
}

struct Bomb;

impl Asset for Bomb {
    fn load(_: &AssetPath, _: &mut Files<'_>) -> Result<Self, AssetError> {
        panic!("the decoder blew up")
    }
}

pub(crate) struct Faulty {
    fault: Fault,
    mesh: Mesh,
    bomb: Option<Load<Bomb>>,
    settings: Option<Stored<Settings>>,
}

impl Faulty {
    pub(crate) fn with(cx: &mut Context, fault: Fault) -> Result<Self> {
        Ok(Self {
            fault,
            mesh: cx.mesh(Shape::cube(1.0))?,
            bomb: None,
            settings: None,
        })
    }
}

impl Game for Faulty {
    fn new(cx: &mut Context) -> Result<Self> {
        Self::with(cx, Fault::None)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        match self.fault {
            _ if cx.tick().0 != 5 => {}
            Fault::Panic => panic!("the game blew up"),
            Fault::WorkerPanic => self.bomb = Some(cx.load("anything")),
            Fault::ThreadPanic => _ = std::thread::spawn(|| panic!("a helper blew up")).join(),
            Fault::Stale => cx.destroy(self.mesh)?,
            Fault::Image => _ = cx.read_texture("broken.png", Sampling::LINEAR)?,
            Fault::Sound => _ = cx.read_sound("broken.ogg")?,
            Fault::Settings => self.settings = Some(cx.storage().load_settings("settings")),
            _ => {}
        }
        self.settings.as_mut().and_then(Stored::take).transpose()?;
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let fault = if frame.tick().0 >= 5 {
            self.fault
        } else {
            Fault::None
        };
        assert!(fault != Fault::DrawPanic, "the drawing blew up");
        frame.clear(Color::hex(0x0000ff));
        let mut scene = frame.scene(Camera::look_at(Vec3::Z * 3.0, Vec3::ZERO));
        for _ in 0..if fault == Fault::Full { 100 } else { 1 } {
            scene.mesh(
                self.mesh,
                Transform::rotation_y(if fault == Fault::Nan { f32::NAN } else { 0.0 }),
            );
        }
    }
}
