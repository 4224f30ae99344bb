//! Skinned villagers, each at its own point in a walk.

use tickreel::asset::Embedded;
use tickreel::model::{Animator, Models};
use tickreel::prelude::*;

use super::{BACKGROUND, on_grid};

const MODEL: &str = "villager.gltf";
const SPACING: f32 = 1.5;

/// The scene.
#[derive(Debug)]
pub struct Crowd(Vec<Animator>);

impl Crowd {
    /// `count` villagers.
    pub fn with(cx: &mut Context, count: u32) -> Result<Self> {
        let model = Models::new().read(cx, MODEL)?;
        let walker = |index| {
            let mut walker = Animator::new(model.clone());
            walker.play("walk", 0.0)?;
            walker.advance(index as f32 * 0.037);
            Ok(walker)
        };
        (0..count).map(walker).collect::<Result<_>>().map(Self)
    }
}

impl Game for Crowd {
    fn config() -> Config {
        let file = include_bytes!("../../assets/village/villager.gltf");
        let assets = Embedded::new().file(MODEL, &file[..]);
        Config::new().title("Scene").assets(assets)
    }

    fn new(cx: &mut Context) -> Result<Self> {
        Self::with(cx, 100)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        for walker in &mut self.0 {
            walker.advance(cx.dt());
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.clear(BACKGROUND);
        let count = self.0.len() as u32;
        let reach = (count as f32).sqrt() * SPACING + 1.0;
        let mut scene = frame.scene(Camera::look_at(vec3(0.0, 0.6, 1.0) * reach, Vec3::ZERO));
        for (walker, index) in self.0.iter().zip(0..) {
            walker.draw(&mut scene, Transform::at(on_grid(index, count, SPACING)));
        }
    }
}
