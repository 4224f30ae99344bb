//! Lost contexts and surfaces, failing shaders and damaged frames.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tickreel_protocol::frame::Command;
use tickreel_protocol::glam::{UVec2, uvec2};
use tickreel_protocol::resource::{Ledger, ResourceOp};
use tickreel_protocol::{Color, Handle, Id, Texture};
use tickreel_server::painter::{
    Api, Backend, Fault, Notice, Options, Output, PaintError, Painter, Picture,
};

use crate::showcase::showcase;
use crate::studio::*;

const TICKS: u32 = 4;

/// Plays the showcase, changing a texture at each tick, and losing the context before some.
fn play(
    output: Output,
    options: Options,
    faults: &[Fault],
    losses: &[u32],
) -> (Painter, Vec<(Picture, u32)>) {
    let mut painter = showcase(0)
        .0
        .painter(output, faults.iter().cloned().fold(options, Options::fault));
    let mut shots = Vec::new();
    for tick in 0..TICKS {
        for _ in losses.iter().filter(|&&at| at == tick) {
            painter.lose_context();
        }
        let texture = Texture::from_id(Id {
            index: 0,
            generation: 0,
        });
        let pixels = RED.premultiplied().repeat(16).into();
        painter
            .apply(&ResourceOp::WriteTexture {
                texture,
                origin: UVec2::splat(tick * 5),
                size: uvec2(4, 4),
                pixels,
            })
            .unwrap();
        let frame = showcase(tick).1.0;
        // A loss can strike while the picture is being read, too.
        shots.push(loop {
            let stats = painter.draw(&frame, SIZE, 1.0).unwrap();
            if let Ok(picture) = painter.screenshot() {
                break (picture, stats.draw_calls);
            }
        });
    }
    assert_faultless(&painter);
    (painter, shots)
}

#[test]
fn contexts_that_are_lost_as_they_are_made_current_are_tried_again_on_the_same_renderer() {
    let (_, expected) = play(Output::Headless, Options::default(), &[], &[]);
    let faults = Vec::from_iter((1..8).map(Fault::LoseAtMakeCurrent));
    let (painter, shots) = play(Output::Headless, Options::default(), &faults, &[1]);
    assert_eq!(
        (painter.totals().backend, painter.findings().contexts),
        (Api::Es2, 9)
    );
    assert!(shots == expected);
}

#[test]
fn a_loss_at_any_tick_twice_over_or_during_an_upload_changes_no_pixel() {
    for rig in Rig::all() {
        let (calm, expected) = play(Output::Headless, rig.options(), &[], &[]);
        assert_ne!(expected[0].0, expected[1].0);
        let uploads = calm.findings().uploads;
        let calls = calm.findings().calls;
        let during_uploads = [
            Fault::LoseAtUpload(2),
            Fault::LoseAtUpload(6),
            Fault::LoseAtUpload(uploads / 2),
            Fault::LoseAtCall(calls),
        ];
        for (faults, losses) in [(&[][..], &[0, 1, 2, 2, 3][..]), (&during_uploads, &[])] {
            let (painter, shots) = play(Output::Headless, rig.options(), faults, losses);
            assert!(
                shots
                    .iter()
                    .zip(&expected)
                    .all(|(shot, expected)| shot.0 == expected.0),
                "{faults:?} on {rig:?}"
            );
            assert_eq!(
                painter.totals().context_losses as usize,
                faults.len() + losses.len()
            );
        }
    }
}

/// What the recording GL has in place of pixels: the calls of a steady frame, with objects
/// numbered in order of appearance, and the number of objects. `None` if a fault struck meanwhile.
fn steady_frame(painter: &mut Painter, log: &Log) -> Option<(Vec<String>, usize)> {
    let frame = showcase(TICKS).1.0;
    let losses = painter.totals().context_losses;
    for _ in 0..3 {
        log.take();
        painter.draw(&frame, SIZE, 1.0).unwrap();
        painter.present().unwrap();
    }
    let text = log.take();
    let renumber = |line: &str| match line.split_once('(') {
        Some((name, _)) if name.starts_with("glBind") || name == "glUseProgram" => {
            format!("{name} {:?}", text.lines().position(|other| other == line))
        }
        _ => line.to_owned(),
    };
    let undisturbed = painter.totals().context_losses == losses && !text.is_empty();
    undisturbed.then(|| {
        (
            text.lines().map(renumber).collect(),
            painter.findings().live_objects,
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damaged_frames_are_refused_or_drawn_with_valid_calls(
        rig in 0..4_usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u32>(), Just(f32::NAN.to_bits()), Just(f32::INFINITY.to_bits()), Just(f32::MIN.to_bits()), Just(0)]), 40),
        fraction in prop_oneof![Just(f32::NAN), -1.0..2.0_f32],
    ) {
        let (studio, film) = showcase(0);
        let mut painter = studio.painter(Output::Recording, Rig::all()[rig].options());
        let mut starts = tickreel_protocol::frame::commands(&film.0);
        let starts: Vec<_> = std::iter::from_fn(|| Some(starts.offset()).filter(|_| starts.next().is_some())).collect();
        for (place, value) in damage {
            let mut frame = film.0.to_vec();
            let at = (place.get(&starts) + place.index(1 << 16) % 90).min(frame.len() - 4);
            frame[at..at + 4].copy_from_slice(&value.to_le_bytes());
            let drawn = painter.draw(&frame, SIZE, fraction);
            prop_assert!(matches!(drawn, Ok(_) | Err(PaintError::Refused(_))), "{drawn:?}");
        }
        prop_assert_eq!(painter.findings().first_misuse, None);
    }

    #[test]
    fn after_losses_at_any_calls_the_same_things_are_drawn(
        rig in 0..4_usize,
        faults in prop::collection::vec(prop_oneof![(0..900_u64).prop_map(Fault::LoseAtCall), (0..60_u64).prop_map(Fault::LoseAtUpload)], 1..4),
        losses in prop::collection::vec(0..TICKS, 0..3),
    ) {
        let rig = Rig::all()[rig];
        let [calm, troubled] = [(&[][..], &[][..]), (&faults, &losses)].map(|(faults, losses)| {
            let log = Log::default();
            let mut painter = play(Output::Recording, rig.options().gl_log(log.clone()), faults, losses).0;
            (0..9).find_map(|_| steady_frame(&mut painter, &log)).expect("the faults should run out")
        });
        prop_assert_eq!(calm, troubled);
    }
}

#[test]
fn a_lost_surface_uploads_nothing_again() {
    let (studio, film) = showcase(0);
    for rig in Rig::all() {
        let mut painter = studio.painter(Output::Headless, rig.options());
        let mut paint = |lose| {
            if lose {
                painter.lose_surface();
            }
            let before = painter.findings().uploads;
            let picture = Shot::take(&mut painter, rig, &film, SIZE, 1.0).picture;
            (
                picture,
                painter.findings().uploads - before,
                painter.totals().context_losses,
            )
        };
        let first = paint(false);
        let steady = paint(false);
        assert!(first.1 > steady.1);
        assert_eq!(paint(true), steady);
    }
}

#[test]
fn a_suspended_painter_makes_no_call_and_then_catches_up_with_its_ledger() {
    let (studio, film) = showcase(0);
    let write = ResourceOp::WriteTexture {
        texture: Texture::from_id(Id {
            index: 0,
            generation: 0,
        }),
        origin: UVec2::ZERO,
        size: uvec2(16, 16),
        pixels: RED.premultiplied().repeat(256).into(),
    };
    for rig in Rig::all() {
        let take = |painter: &mut Painter| Shot::take(painter, rig, &film, SIZE, 1.0).picture;
        let mut awake = studio.painter(Output::Headless, rig.options());
        let before = take(&mut awake);
        awake.apply(&write).unwrap();
        let expected = take(&mut awake);
        assert_ne!(before, expected);

        let uploads = [false, true].map(|context_goes| {
            let mut painter = studio.painter(Output::Headless, rig.options());
            take(&mut painter);
            painter.suspend();
            let asleep = painter.findings();
            painter.apply(&write).unwrap();
            if context_goes {
                painter.lose_context();
            }
            painter.draw(&film.0, SIZE, 1.0).unwrap();
            painter.present().unwrap();
            assert_eq!(painter.findings().calls, asleep.calls);
            painter.resume();
            assert_eq!(take(&mut painter), expected);
            painter.findings().uploads - asleep.uploads
        });
        assert!(uploads[0] < uploads[1], "{uploads:?}");
    }
}

#[test]
fn es1_takes_over_when_a_shader_fails_at_the_start_or_later() {
    let (studio, film) = showcase(0);
    let es1 = Rig {
        backend: Backend::Es1,
        core: false,
    };
    let expected = Shot::take(
        &mut studio.painter(Output::Headless, es1.options()),
        es1,
        &film,
        SIZE,
        1.0,
    )
    .picture;
    for (text, at_start) in [("main", Api::Es1), ("#define LAMPS", Api::Es2)] {
        let mut painter = studio.painter(
            Output::Headless,
            Options::default().fault(Fault::FailShader(text.into())),
        );
        assert_eq!(painter.totals().backend, at_start);
        assert_eq!(
            Shot::take(&mut painter, es1, &film, SIZE, 1.0).picture,
            expected
        );
        assert_eq!(painter.totals().backend, Api::Es1);
        assert!(matches!(
            painter.take_notices()[..],
            [Notice::MovedToEs1(_)]
        ));
    }
    let insistent = Painter::new(
        Output::Recording,
        Rig::ES2.options().fault(Fault::FailShader("main".into())),
    );
    assert!(matches!(
        insistent,
        Err(PaintError::Start { api: Api::Es2, .. })
    ));
}

#[test]
fn a_context_that_never_lasts_is_an_error_and_not_a_hang() {
    let options = (0..99)
        .map(Fault::LoseAtCall)
        .fold(Options::default(), Options::fault);
    assert!(matches!(
        Painter::new(Output::Recording, options),
        Err(PaintError::KeepsLosingContext)
    ));
}

#[test]
fn a_reset_shows_the_new_ledger_under_the_same_handles() {
    let [(old, _), (new, texture)] = [RED, GREEN].map(|color| {
        let mut studio = Studio::default();
        let input = studio.plain(color);
        let baked = studio.baked(SIZE, Film::new().canvas(WHOLE).image(input, WHOLE));
        (studio, baked)
    });
    let mut ledger = Ledger::default();
    for op in &new.ops {
        ledger.apply(op).unwrap();
    }
    let mut film = Film::new();
    film.canvas(WHOLE).image(texture, WHOLE);
    for rig in Rig::all() {
        let mut painter = old.painter(Output::Headless, rig.options());
        Shot::take(&mut painter, rig, &film, SIZE, 1.0).expect(9, 9, RED);
        painter.reset(ledger.clone());
        Shot::take(&mut painter, rig, &film, SIZE, 1.0).expect(9, 9, GREEN);
    }
}

#[test]
fn a_zero_size_or_a_refused_frame_leaves_the_last_picture() {
    let mut painter = Studio::default().painter(Output::Headless, Rig::ES2.options());
    assert!(matches!(
        painter.screenshot(),
        Err(PaintError::NothingDrawn)
    ));
    painter.draw(&Film::new().clear(RED).0, SIZE, 1.0).unwrap();
    let mut stale = Film::new();
    stale.clear(GREEN).canvas(WHOLE).image(
        Texture::from_id(Id {
            index: 7,
            generation: 1,
        }),
        WHOLE,
    );
    assert_eq!(
        painter
            .draw(&stale.0, uvec2(0, 600), 1.0)
            .unwrap()
            .draw_calls,
        0
    );
    let refusal = painter.draw(&stale.0, SIZE, 1.0).unwrap_err().to_string();
    assert!(
        refusal.contains("command 2: stale handle: texture #7.1"),
        "{refusal}"
    );
    assert!(matches!(
        painter.draw(&[], uvec2(u32::MAX, 1), 1.0),
        Err(PaintError::TooLarge(_))
    ));
    assert_eq!(
        painter.screenshot().unwrap().pixel(9, 9),
        RED.premultiplied()
    );
}

#[test]
fn lists_cannot_multiply_a_frame_without_bound() {
    let mut studio = Studio::default();
    let list = studio.list(
        false,
        Film::new().sprites(
            look(None, WHOLE),
            &vec![still(Default::default(), Color::WHITE); 100_000],
        ),
    );
    let mut film = Film::new();
    film.canvas(WHOLE);
    for _ in 0..200 {
        _ = film.push(Command::List { list });
    }
    let refusal = studio
        .painter(Output::Recording, Options::default())
        .draw(&film.0, SIZE, 1.0)
        .unwrap_err();
    assert!(refusal.to_string().contains("256 MiB"), "{refusal}");
}

#[test]
fn a_sprite_accepted_on_one_canvas_is_checked_again_elsewhere() {
    let mut studio = Studio::default();
    let target = studio.target(SIZE, Default::default());
    let [mut feedback, mut misplaced] = [(); 2].map(|()| Film::new());
    feedback
        .canvas(WHOLE)
        .image(target, WHOLE)
        .target(target)
        .canvas(WHOLE)
        .image(target, WHOLE);
    misplaced
        .canvas(WHOLE)
        .rect(WHOLE, RED)
        .rect(WHOLE, RED)
        .square_on()
        .rect(WHOLE, RED);
    let mut painter = studio.painter(Output::Recording, Options::default());
    for (film, cause) in [
        (feedback, "command 4: texture #0.0 is drawn while"),
        (misplaced, "command 4: this command belongs on a canvas"),
    ] {
        let refusal = painter.draw(&film.0, SIZE, 1.0).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn targets_cannot_ask_for_any_amount_of_memory() {
    let mut studio = Studio::default();
    let targets = [(); 3].map(|()| studio.target(UVec2::splat(16_384), Default::default()));
    let mut painter = studio.painter(Output::Recording, Options::default());
    let refusal = painter.draw(&[], SIZE, 1.0).unwrap_err();
    assert!(
        matches!(refusal, PaintError::Refused(_)) && refusal.to_string().contains("2048 MiB"),
        "{refusal}"
    );
    painter
        .apply(&ResourceOp::Destroy {
            id: targets[0].id(),
        })
        .unwrap();
    painter.draw(&[], SIZE, 1.0).unwrap();
}
