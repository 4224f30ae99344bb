//! Swaps that fail, and drivers with no high precision.

use std::time::Duration;

use tickreel_protocol::TickRecord;
use tickreel_protocol::frame::{Command, Effect, FramePool};
use tickreel_protocol::glam::uvec2;
use tickreel_protocol::resource::{Fallback, Ledger, Sampling};
use tickreel_protocol::{Color, Rect};
use tickreel_server::painter::{Fault, Options, Output};
use tickreel_server::{Server, Surface};

use crate::studio::*;

#[test]
fn the_last_picture_is_drawn_again_if_its_swap_fails() {
    for fault in [Fault::LoseAtSwap, Fault::LoseSurfaceAtSwap] {
        let options = Options::default().fault(fault(0)).fault(fault(1));
        let server = Server::new(Surface::Headless(SIZE), options).screenshot(true);
        let (_, report) = server
            .run(|mut connection| {
                let mut film = Film::new();
                film.clear(RED);
                let frame = FramePool::new(1, 0).fill(|frame| *frame = film.0);
                let record = TickRecord {
                    frame,
                    ..TickRecord::default()
                };
                connection
                    .frames
                    .send(&record, &Ledger::default(), SIZE, None)
                    .unwrap();
                connection
                    .frames
                    .drain(&Ledger::default(), Duration::from_secs(60));
            })
            .unwrap();
        assert_eq!(report.findings.swaps, 3);
        assert_eq!(report.screenshot.unwrap().pixel(1, 1), [255, 0, 0, 255]);
    }
}

#[test]
fn with_no_high_precision_an_effect_that_changes_nothing_changes_no_pixel() {
    let size = uvec2(16, 1280);
    let area = Rect::new(0.0, 0.0, 16.0, 1280.0);
    let mut studio = Studio::default();
    let stripes = studio.create(image(size, Sampling::NEAREST, |_, y| {
        [Color::BLACK, Color::WHITE][y as usize % 2]
    }));
    let effect = Effect::new(studio.shader(
        "vec4 effect(vec4 color, vec2 uv) { return color; }",
        Fallback::Plain,
    ));
    let mut painter = studio.painter(
        Output::Headless,
        Rig::ES2.options().fault(Fault::NoHighPrecision),
    );
    let mut film = Film::new();
    film.canvas(area).image(stripes, area);
    painter.draw(&film.0, size, 1.0).unwrap();
    let plain = painter.screenshot().unwrap();
    painter
        .draw(&film.push(Command::Post { effect }).0, size, 1.0)
        .unwrap();
    assert!(painter.screenshot().unwrap() == plain);
}
