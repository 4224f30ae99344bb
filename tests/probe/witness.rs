//! A game that prints its input, beeps at each key, and makes and frees a texture in every tick.
//! It shows `logo.png` through `shade.glsl` if they exist, and loads the logo again on `L`.

use std::collections::VecDeque;

use tickreel::asset::Load;
use tickreel::draw::Effect;
use tickreel::prelude::*;
use tickreel::resource::{Fallback, Shader};
use tickreel_demos::synth::{Wave, tune};

pub(crate) struct Witness {
    swatches: VecDeque<Texture>,
    logo: Option<Texture>,
    shade: Option<Shader>,
    load: Option<Load<Image>>,
    beep: Sound,
    size: Vec2,
    stray_at: Option<u64>,
}

impl Witness {
    pub(crate) fn straying(cx: &mut Context, stray_at: Option<u64>) -> Result<Self> {
        Ok(Self {
            swatches: VecDeque::new(),
            logo: cx.read_texture("logo.png", Sampling::NEAREST).ok(),
            shade: cx.read_shader("shade.glsl", Fallback::Plain).ok(),
            load: None,
            beep: tune(cx, "beep", Wave::Square, &[0.0], 0.1, 0.0)?,
            size: Vec2::ZERO,
            stray_at,
        })
    }
}

impl Game for Witness {
    fn new(cx: &mut Context) -> Result<Self> {
        Self::straying(cx, None)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        let tick = cx.tick();
        if std::mem::replace(&mut self.size, cx.size()) != cx.size() {
            println!("{tick} size {} scale {}", cx.size(), cx.pixel_scale());
        }
        for at in cx.input().taps() {
            println!("{tick} tap {at}");
        }
        for character in cx.input().text().chars() {
            println!("{tick} text {character}");
        }
        if cx.input().wheel() != Vec2::ZERO {
            println!("{tick} wheel {}", cx.input().wheel());
        }
        for key in cx.input().pressed_keys().collect::<Vec<_>>() {
            println!("{tick} key {key}");
            cx.audio().play(self.beep)?;
            match key {
                Key::KeyL => self.load = Some(cx.load("logo.png")),
                Key::KeyT => cx.set_title("Retitled"),
                Key::KeyI => cx.set_icon(&Image::filled(uvec2(3, 2), Color::WHITE)),
                Key::KeyR => cx.save_reel(),
                Key::Escape => cx.quit(),
                _ => {}
            }
        }
        if let Some(image) = self.load.as_mut().and_then(Load::take) {
            println!("{tick} loaded");
            self.logo = Some(cx.texture(&image?, Sampling::NEAREST)?);
        }
        let color = Color::hex(cx.random().next_u32());
        self.swatches
            .push_back(cx.texture(&Image::filled(UVec2::splat(2), color), Sampling::NEAREST)?);
        if self.swatches.len() > 400 {
            self.swatches
                .pop_front()
                .map(|oldest| cx.destroy(oldest))
                .transpose()?;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let strayed = self.stray_at.is_some_and(|tick| frame.tick().0 >= tick);
        let mut canvas = frame.canvas();
        for (index, &swatch) in self.swatches.iter().enumerate() {
            canvas.sprite(
                swatch,
                vec2((index % 20) as f32, (index / 20) as f32) * 2.0 + 1.0,
            );
        }
        canvas.label("marker", |canvas| {
            canvas.rect(
                Rect::new(50.0, if strayed { 6.0 } else { 5.0 }, 4.0, 4.0),
                Color::WHITE,
            )
        });
        canvas.effect(self.shade.map(Effect::new));
        if let Some(logo) = self.logo {
            canvas.sprite(
                Sprite::new(logo).size(Vec2::splat(20.0)),
                vec2(100.0, 100.0),
            )
        }
    }

    fn pause(&mut self, cx: &mut Context) -> Result<()> {
        println!("{} pause", cx.tick());
        Ok(())
    }

    fn resume(&mut self, cx: &mut Context) -> Result<()> {
        println!("{} resume", cx.tick());
        Ok(())
    }
}
