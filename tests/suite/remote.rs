//! The server as a process of its own.

use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::Command;

use tickreel::internal::protocol::Id;
use tickreel::internal::protocol::remote::{ClientMessage, Outbox};
use tickreel::internal::protocol::resource::{Resource, ResourceOp, TextureData, TextureSource};
use tickreel::prelude::*;

use crate::desktop::Desktop;
use crate::process::{Running, Scratch, eventually};

pub(crate) fn serve(dir: &Scratch, flags: &str) -> Running {
    let server = dir.spawn(&mut dir.command(&format!("tickreel serve s {flags}")));
    eventually("the socket", || UnixStream::connect(dir.path("s")).ok());
    server
}

#[test]
fn every_demo_gives_the_same_pixels_and_sound_through_a_socket() {
    let dir = Scratch::new();
    dir.write(
        "input",
        "2 key-down Enter\n3 key-up Enter\n5 down 0 50 50\n5 up 0 50 50\n66 key-down Space",
    );
    let help = dir.ok("tickreel-demos --help").out;
    let names = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    // What `services` shows depends on when its replies come, so it is compared on a reel's journal.
    dir.ok(
        "tickreel-demos services --gl recording --size 160x120 --ticks 80 --record services.reel",
    );
    let demos: Vec<_> = names.filter(|name| *name != "help").collect();
    assert!(demos.len() >= 7, "{help}");
    for demo in demos {
        let flags = match demo {
            "services" => "--resim services.reel",
            "sprites" | "field" => "--count 300 --ticks 5",
            "scene" => "crowd --count 4 --ticks 5",
            _ => "--ticks 80 --input input",
        };
        let game = format!("tickreel-demos {demo} --size 160x120 {flags}");
        dir.ok(&format!(
            "{game} --headless --screenshot own.png --audio-out own.wav"
        ));
        let server = serve(
            &dir,
            "--headless --screenshot served.png --audio-out served.wav",
        );
        dir.ok(&format!("{game} --connect s"));
        server.end().with(0, "");
        assert!(
            dir.image("own.png") == dir.image("served.png")
                && dir.read("own.wav") == dir.read("served.wav"),
            "{demo}"
        );
        assert!(!dir.path("s").exists());
    }
}

#[test]
fn the_python_client_draws_its_sprite() {
    let dir = Scratch::new();
    let server = serve(&dir, "--headless --screenshot shot.png");
    let client = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/client.py");
    assert!(
        Command::new("python3")
            .arg(client)
            .arg(dir.path("s"))
            .arg("31")
            .status()
            .expect("python3 is installed")
            .success()
    );
    server.end().with(0, "");
    let picture = dir.image("shot.png");
    assert_eq!(
        [(90, 110), (110, 130), (60, 120)].map(|at| picture.get(at.into()).unwrap()),
        [0xef476f, 0x4cc9f0, 0x14182b].map(Color::hex)
    );
}

#[test]
fn a_bad_client_is_dropped_with_a_reason_and_the_next_is_served() {
    let dir = Scratch::new();
    let server = serve(&dir, "--gl recording --stats stats.json");
    let encode = |messages: &[ClientMessage], frame: &[u8]| {
        let mut bytes = b"TKWP\x01\0\0\0".to_vec();
        let hello = ClientMessage::Hello {
            title: String::new(),
            tick_rate: 60,
            size: UVec2::ONE,
        };
        for message in [hello].iter().chain(messages) {
            Outbox::default()
                .send(&mut bytes, message, frame, |_| false)
                .unwrap()
        }
        bytes
    };
    let target = |index| {
        let data = TextureData {
            size: UVec2::splat(16_384),
            sampling: Sampling::LINEAR,
            source: TextureSource::Target,
        };
        ResourceOp::Create {
            id: Id {
                index,
                generation: 0,
            },
            resource: Resource::Texture { data },
        }
    };
    let tick = ClientMessage::Tick {
        tick: Tick(0),
        size: UVec2::ONE,
        period: 0,
        resources: Vec::new(),
        audio: Vec::new(),
    };
    for (bytes, reason) in [
        (b"GET / HTTP/1.1\r\n".to_vec(), "does not speak"),
        (
            b"TKWP\x07\0\0\0".to_vec(),
            "speaks version 2 of the protocol, and the other version 7",
        ),
        (
            [encode(&[], &[]), vec![0xfe; 12]].concat(),
            "body is over the limit",
        ),
        (encode(&[tick], &[0xee]), "tick 0: command 0"),
        (
            encode(
                &[ClientMessage::Resources {
                    resources: vec![target(0), target(1)],
                }],
                &[],
            ),
            "over the limit of 1024 MiB",
        ),
        (
            encode(&vec![ClientMessage::KeepAlive; 200_000], &[]),
            "over 10000 messages",
        ),
        (
            [encode(&[], &[]), vec![1]].concat(),
            "no whole message came within 5 seconds",
        ),
    ] {
        let mut socket = UnixStream::connect(dir.path("s")).unwrap();
        let mut answer = Vec::new();
        _ = (socket.write_all(&bytes), socket.read_to_end(&mut answer));
        assert!(
            String::from_utf8_lossy(&answer).contains(reason),
            "{}",
            String::from_utf8_lossy(&answer)
        );
    }
    dir.ok("probe witness --connect s --ticks 9");
    assert_eq!(
        (
            server
                .end()
                .with(0, "")
                .err
                .matches("dropped a game")
                .count(),
            &dir.json("stats.json")["ticks"]
        ),
        (7, &9.into())
    );
}

#[test]
fn only_a_stale_socket_is_taken_over_and_only_its_owner_can_open_it() {
    let dir = Scratch::new();
    dir.write("notes", "mine");
    dir.run("tickreel serve notes --gl recording")
        .with(2, "not a socket");
    assert_eq!(dir.read("notes"), b"mine");

    drop(UnixListener::bind(dir.path("s")).unwrap());
    let server = serve(&dir, "--gl recording");
    assert_eq!(
        std::fs::metadata(dir.path("s"))
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o600
    );
    dir.run("tickreel serve s --gl recording")
        .with(2, "another server is listening");
    dir.ok("probe witness --connect s --ticks 1");
    server.end().with(0, "");
}

fn resident_kib(process: &Running) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", process.child.id())).unwrap();
    status
        .split("RssAnon:")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next()?.parse().ok())
        .unwrap()
}

#[test]
fn a_game_outlives_fifty_servers_and_a_new_game_takes_the_window() {
    let dir = Scratch::new();
    let desktop = Desktop::managed();
    let start =
        || {
            dir.spawn(desktop.attach(
                &mut dir.command("tickreel serve s --size 160x120 --screenshot served.png"),
            ))
        };
    let showing = |title: &str| {
        eventually(title, || {
            desktop.try_xdotool(&format!("search --onlyvisible --name ^{title}$"))
        })
    };
    let mut server = start();
    let first = dir.spawn(&mut dir.command("tickreel-demos cubes --connect s"));
    let window = showing("Cubes");
    let mut game =
        dir.spawn(&mut dir.command("probe witness --no-flight --connect s --record play.reel"));
    first.end().with(2, "another game has taken the window");
    assert_eq!(showing("Probe"), window);

    let mut memory = Vec::new();
    for _ in 0..50 {
        drop(server);
        eventually("the window to go", || {
            desktop
                .try_xdotool("search --name ^Probe$")
                .is_none()
                .then_some(())
        });
        server = start();
        showing("Probe");
        memory.push(resident_kib(&game));
    }
    desktop.xdotool(&format!("windowactivate --sync {} key a", showing("Probe")));
    game.expect("key KeyA");
    assert!(memory[49].saturating_sub(memory[9]) < 2048, "{memory:?}");

    desktop.xdotool("key alt+F4");
    game.expect("pause");
    _ = (
        game.end().with(0, "the server has gone"),
        server.end().with(0, ""),
    );
    dir.ok("tickreel replay play.reel --headless --screenshot undisturbed.png");
    assert_eq!(dir.image("served.png"), dir.image("undisturbed.png"));
}
