//! Sound on a real stream: a private PulseAudio server, reached through ALSA and recorded.

use crate::shell::Shell;

/// Plays the reel in a window, with a server that starts late, dies and comes back.
const SESSION: &str = r#"
export HOME="$PWD" XDG_RUNTIME_DIR="$PWD" PULSE_SERVER="unix:$PWD/pulse.socket" ALSA_CONFIG_PATH="$PWD/alsa.conf"
echo 'pcm.!default { type pulse }' > alsa.conf
trap 'kill $player $server 2>/dev/null || true' EXIT
tickreel replay tone.reel --size 32x32 2> said.txt &
player=$!
timeout 30 sh -c 'until grep -q "no sound device" said.txt; do sleep 0.05; done'
for take in first second; do
    pulseaudio -n --daemonize=no --exit-idle-time=-1 --use-pid-file=no \
        -L "module-native-protocol-unix socket=$PWD/pulse.socket auth-anonymous=1" \
        -L "module-null-sink sink_name=n rate=48000 format=float32le norewinds=1" 2>/dev/null &
    server=$!
    timeout 30 sh -c 'until pactl list short sink-inputs 2>/dev/null | grep -q .; do sleep 0.05; done'
    timeout 30 parec -d n.monitor --format=float32le --rate=48000 --channels=2 --latency-msec=20 | head -c 384000 > $take.raw
    kill $server
    wait $server || true
done
"#;

#[test]
fn a_device_that_comes_goes_and_returns_plays_what_was_already_playing() {
    let shell = Shell::new();
    let cycle = (0..48).map(|at| (at as f32 / 48.0 * std::f32::consts::TAU).sin() / 2.0);
    let samples: String = cycle
        .flat_map(f32::to_le_bytes)
        .map(|byte| format!("{byte:02x}"))
        .collect();
    let ticks: String = (1..7200).map(|tick| format!("tick {tick}\n")).collect();
    shell.write(
        "tone.txt",
        format!(
            r#"tickreel-text 1 reel game="" tick_rate=60 runtime="" arguments=[] tick 0
            audio Play voice={{serial=0}} source=Clip{{sound=#0.0 data={{sample_rate=48000 channels=1 samples=0x{samples}}}}}
              bus={{index=1}} levels={{volume=1 pan=-0.5 pitch=1}} looping=true priority=0 start=0 fade=0
            {ticks}"#
        ),
    );
    shell.write("session.sh", SESSION);
    shell.ok("command -v pulseaudio pactl parec; tickreel pack tone.txt -o tone.reel; xvfb-run -a sh -e session.sh");

    for take in ["first.raw", "second.raw"] {
        let heard: Vec<f32> = shell
            .read(take)
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f32::from_le_bytes)
            .collect();
        // A busy machine may leave gaps, so whole cycles are looked for one at a time.
        let is_the_tone = |cycle: &&[f32]| {
            let power = |side: usize| {
                cycle
                    .iter()
                    .skip(side)
                    .step_by(2)
                    .map(|sample| sample * sample)
                    .sum::<f32>()
                    / 48.0
            };
            let mirrored = cycle[..48]
                .iter()
                .zip(&cycle[48..])
                .all(|(early, late)| (early + late).abs() < 1e-3);
            mirrored && (power(0) - 0.125).abs() < 1e-3 && (power(1) - 0.03125).abs() < 1e-3
        };
        let cycles = heard.chunks_exact(96).filter(is_the_tone).count();
        assert!(cycles > 300, "{take} has {cycles} of 1000 cycles");
    }
}
