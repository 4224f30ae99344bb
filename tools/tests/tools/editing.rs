//! `dump`, `pack`, `diff`, `cut`, `check` and `shrink`.

use crate::shell::Shell;

const BAD_DRAW: &str = r#"draw PushLabel name="planted"
draw Sprites look={texture=none uv={min=(0 0) max=(1 1)} quad={min=(0 0) max=(9 9)} angle=0 transposed=false blend=Alpha} places=[
  {before=(1 1) now=(1 1) tint=#ffffff} {before=(2 2) now=(NaN 2) tint=#ffffff} {before=(3 3) now=(3 3) tint=#ffffff}
]
draw PopLabel"#;

#[test]
fn dump_and_pack_give_back_the_same_file_even_through_utf_16() {
    let shell = Shell::with_reel();
    shell.ok("tickreel dump a.reel | tickreel pack - -o b.reel");
    assert!(shell.read("a.reel") == shell.read("b.reel"));
    let wide = format!(
        "\u{feff}{}",
        shell.ok("tickreel dump a.reel").replace('\n', "\r\n")
    );
    shell.write(
        "wide.txt",
        Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    shell.says(
        0,
        "tickreel pack wide.txt -o c.reel; tickreel diff a.reel c.reel",
        "no difference in ticks 0 to 399",
    );
}

#[test]
fn dump_into_a_closed_pipe_is_quiet() {
    assert_eq!(
        Shell::with_reel().ok("tickreel dump a.reel | head -1"),
        "tickreel-text 2\n"
    );
}

#[test]
fn diff_names_an_edited_field() {
    let shell = Shell::with_reel();
    shell.ok("tickreel dump a.reel | sed '/^tick 333$/,/^tick 334$/s/#14213dff/#000000ff/' | tickreel pack - -o b.reel");
    assert_eq!(
        shell.exits(1, "tickreel diff a.reel b.reel"),
        "tick 333, command 1 (Clear), field color: #14213dff vs #000000ff\n"
    );
}

#[test]
fn diff_shows_differing_input_and_then_what_came_of_it() {
    let shell = Shell::with_reel();
    shell.ok("sed -e '/^20 /d' -e 's/^290 /291 /' player.txt > other.txt; gems --fixed --gl recording --input other.txt --ticks 400 --record b.reel");
    let said = shell.exits(1, "tickreel diff a.reel b.reel");
    assert!(
        matches!(said.lines().collect::<Vec<_>>()[..], [input, output] if input.starts_with("tick 20, event 0") && output.starts_with("tick 290, ")),
        "{said}"
    );
}

#[test]
fn a_cut_stands_alone_keeps_its_numbers_and_resimulates() {
    let shell = Shell::with_reel();
    shell.ok("tickreel cut a.reel --from 295 --to 320 -o b.reel");
    let info = shell.info("b.reel");
    assert!(info["first_tick"] == 295 && info["ticks"] == 26, "{info}");
    shell.says(
        1,
        "tickreel diff a.reel b.reel",
        "ticks 0 to 399 vs ticks 295 to 320",
    );
    shell.ok("tickreel diff --common a.reel b.reel");
    shell.says(
        0,
        "tickreel cut b.reel --from 300 -o c.reel; gems --fixed --resim c.reel",
        "the 21 that the reel holds are identical",
    );
    shell.says(
        2,
        "tickreel cut b.reel --no-journal -o d.reel; gems --fixed --resim d.reel",
        "cannot be resimulated",
    );
}

#[test]
fn check_passes_a_good_reel_and_places_each_fault_of_a_bad_one() {
    let shell = Shell::with_reel();
    shell.says(
        0,
        "tickreel check a.reel",
        "a.reel: ok in 400 ticks on ES1 and ES2",
    );
    shell.plant("nan.reel", 250, BAD_DRAW);
    shell.plant(
        "stale.reel",
        7,
        "resource Destroy id=#9.0\ndraw List list=#5.1",
    );
    let said = shell.exits(1, "tickreel check nan.reel a.reel stale.reel");
    let expected = [
        "nan.reel: tick 250, command",
        "in \"planted\": a position",
        "a.reel: ok",
        "tick 7, resource operation 0: stale",
        "list #5.1",
        "2 faults",
    ];
    assert!(expected.iter().all(|part| said.contains(part)), "{said}");
}

#[test]
fn shrink_leaves_one_tick_and_the_bad_draw_in_its_view() {
    let shell = Shell::with_reel();
    shell.plant("bad.reel", 250, BAD_DRAW);
    shell.says(
        0,
        "tickreel shrink bad.reel -o small.reel -- tickreel check {}",
        "to ticks 1, commands 2, instances 1, resources 0",
    );
    shell.says(
        1,
        "tickreel check small.reel",
        "tick 250, command 1: a position, transform or other number is NaN",
    );
}

#[test]
fn shrink_keeps_both_ticks_of_a_bug_that_needs_two() {
    let shell = Shell::with_reel();
    let both = r#"sh -c '! [ "$(tickreel dump {} --to 200 | grep -c "audio Play")" = 2 ]'"#;
    shell.says(
        0,
        &format!("tickreel shrink a.reel -o small.reel -- {both}"),
        "to ticks 51, commands 0, instances 0, resources 0",
    );
}

#[test]
fn shrink_needs_a_command_that_fails() {
    let shell = Shell::with_reel();
    shell.says(
        2,
        "tickreel shrink a.reel -o b.reel -- tickreel check {}",
        "does not fail on a.reel",
    );
    shell.says(2, "tickreel shrink a.reel -o b.reel -- false", "needs `{}`");
    shell.says(
        2,
        "tickreel shrink a.reel -o b.reel -- no-such-program {}",
        "cannot run no-such-program",
    );
    assert!(!shell.path("b.reel").exists());
}
