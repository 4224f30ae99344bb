//! Every tool, given what it cannot use.

use crate::shell::Shell;

const READERS: [&str; 8] = [
    "replay bad.reel --gl recording --audio-out out.wav",
    "info bad.reel",
    "dump bad.reel",
    "diff a.reel bad.reel",
    "cut bad.reel -o out.reel",
    "shrink bad.reel -o out.reel -- false {}",
    "check bad.reel",
    "export bad.reel -o out.wav",
];

#[test]
fn an_unusable_reel_gets_its_offset_and_cause_and_leaves_no_output() {
    let shell = Shell::with_reel();
    let good = shell.read("a.reel");
    let changed = |at: usize, value: u8| [&good[..at], &[value], &good[at + 1..]].concat();
    let late = good.len() - 200;
    let cases = [
        (vec![], "at byte 0: the file is empty"),
        (b"<html>".to_vec(), "at byte 0: not a reel"),
        (
            changed(8, 99),
            "at byte 8: the reel has format version 99, newer",
        ),
        (changed(late, !good[late]), "checksum does not match"),
    ];
    for (bytes, cause) in cases {
        shell.write("bad.reel", bytes);
        let before = shell.names();
        for reader in READERS.iter() {
            shell.says(2, &format!("tickreel {reader} >/dev/null"), cause);
        }
        assert_eq!(shell.names(), before);
    }
}

#[test]
fn an_incomplete_reel_is_used_with_a_warning() {
    let shell = Shell::with_reel();
    let good = shell.read("a.reel");
    shell.write("bad.reel", &good[..good.len() - 200]);
    for reader in READERS {
        shell.says(
            i32::from(reader.starts_with("diff")),
            &format!("tickreel {reader} >/dev/null"),
            "warning: bad.reel is incomplete",
        );
    }
}

#[test]
fn no_output_overwrites_its_input_by_any_name() {
    let shell = Shell::with_reel();
    shell.ok("ln -s a.reel link.wav; tickreel dump a.reel > a.txt");
    let before = (shell.read("a.reel"), shell.read("a.txt"));
    for tool in [
        "cut a.reel -o ./a.reel",
        "export a.reel -o link.wav",
        "pack a.txt -o a.txt",
        "shrink a.reel -o a.reel -- false {}",
        "replay a.reel --headless --screenshot link.wav",
    ] {
        shell.says(2, &format!("tickreel {tool}"), "overwrite");
    }
    assert!(before == (shell.read("a.reel"), shell.read("a.txt")));
}

#[test]
fn a_mistake_in_text_is_placed_and_the_old_output_survives() {
    let shell = Shell::with_reel();
    shell.write("b.reel", "precious");
    shell.ok("tickreel dump a.reel | sed '40s/[a-z]/!/' > b.txt");
    shell.says(2, "tickreel pack b.txt -o b.reel", "b.txt: line 40, column");
    shell.says(
        2,
        "tickreel pack a.reel -o b.reel",
        "a.reel: line 1, column 1",
    );
    assert_eq!(shell.read("b.reel"), b"precious");
}

#[test]
fn bad_flags_are_explained() {
    let shell = Shell::with_reel();
    let cases = [
        (
            "cut a.reel --from 400 -o b.reel",
            "there is no tick 400: the reel holds ticks 0 to 399",
        ),
        (
            "cut a.reel --from 9 --to 3 -o b.reel",
            "--from 9 is after --to 3",
        ),
        (
            "cut a.reel -o missing/b.reel",
            "cannot write missing/b.reel",
        ),
        ("replay a.reel --shard 5/4", "a shard is like"),
        ("replay a.reel", "--headless"),
        ("export a.reel -o a.avi", "cannot export to .avi"),
        ("info player.txt", "not a kind of file that Tickreel reads"),
        ("info missing.reel", "missing.reel: No such file"),
    ];
    for (flags, expected) in cases.iter() {
        shell.says(2, &format!("tickreel {flags}"), expected);
    }
}
