//! `export`, with its films read back by ffprobe.

use crate::shell::Shell;

fn probe(shell: &Shell, name: &str) -> String {
    shell.ok(&format!("ffprobe -v error -count_frames -show_entries stream=codec_type,width,height,nb_read_frames:format=duration -of csv=p=0 {name}"))
}

#[test]
fn pngs_and_sound_are_those_of_a_replay() {
    let shell = Shell::with_reel();
    shell.ok("tickreel export a.reel --from 118 --to 123 --every 2 -o frames; tickreel export a.reel -o b.wav");
    shell.ok("tickreel export a.reel --to 122 -o one.png; tickreel replay a.reel --headless --to 122 --screenshot replay.png");
    assert_eq!(
        shell.ok("ls frames"),
        "tick-000118.png\ntick-000120.png\ntick-000122.png\n"
    );
    assert!(
        ["frames/tick-000122.png", "one.png"]
            .iter()
            .all(|name| shell.read(name) == shell.read("replay.png"))
    );
    assert!(shell.read("a.wav") == shell.read("b.wav"));
}

#[test]
fn films_last_as_long_as_their_ticks() {
    let shell = Shell::with_reel();
    shell.ok("for name in a.gif a.MP4; do tickreel export a.reel --from 100 --to 159 --size 81x45 -o $name; done");
    assert_eq!(probe(&shell, "a.gif"), "video,81,45,30\n1.000000\n");
    let film = probe(&shell, "a.MP4");
    assert!(
        film.starts_with("video,82,46,60\naudio,") && film.contains("\n1.0"),
        "{film}"
    );
}

#[test]
fn without_ffmpeg_mp4_says_so_and_leaves_nothing() {
    let shell = Shell::with_reel();
    let before = shell.names();
    shell.says(
        2,
        r#"program=$(command -v tickreel); PATH=/nowhere "$program" export a.reel -o a.mp4"#,
        "needs ffmpeg",
    );
    assert_eq!(shell.names(), before);
}

#[test]
fn the_report_is_self_contained_and_labels_stay_text() {
    let shell = Shell::with_reel();
    shell.ok(r#"tickreel dump a.reel | sed -E 's/"(Gems|ring|chime|gem taken)"/"<script>\1\\"\&"/g' | tickreel pack - -o b.reel"#);
    shell.ok("tickreel export b.reel -o b.html");
    let page = String::from_utf8(shell.read("b.html")).unwrap();
    assert!(
        ["Gems", "ring", "chime", "gem taken"]
            .iter()
            .all(|label| page.contains(&format!("&lt;script&gt;{label}&quot;&amp;")))
    );
    assert!(!page.contains("<script") && !page.contains("://"));
    assert_eq!(
        (
            page.matches("src=\"data:image/png").count(),
            page.matches("<svg").count()
        ),
        (14, 4)
    );
}

#[test]
fn a_gif_of_few_colours_decodes_to_the_exact_pixels() {
    let shell = Shell::with_reel();
    shell.ok("tickreel export a.reel --from 110 --to 130 -o a.gif; tickreel export a.reel --to 130 -o last.png");
    shell.ok("for name in a.gif last.png; do ffmpeg -v error -i $name -f rawvideo -pix_fmt rgb24 $name.raw; done");
    assert!(
        shell
            .read("a.gif.raw")
            .ends_with(&shell.read("last.png.raw"))
    );
}
