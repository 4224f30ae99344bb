use tickreel::prelude::*;
use tickreel::testing::Harness;
use tickreel_demos::cubes::Cubes;

#[test]
fn a_tap_rings_and_a_drag_turns_in_silence() {
    let mut game = Harness::<Cubes>::new();
    let sounds = game.tap(vec2(400.0, 300.0)).step(1).sounds();
    assert!(
        sounds
            .into_iter()
            .map(|sound| game.name(sound))
            .eq([Some("chime")])
    );

    let before = game.state().turn();
    game.drag(vec2(400.0, 300.0), vec2(500.0, 300.0)).step(1);
    assert!(
        game.state()
            .turn()
            .abs_diff_eq(Quat::from_rotation_y(1.0) * before, 1e-5)
    );
    assert!(game.sounds().is_empty());
}
