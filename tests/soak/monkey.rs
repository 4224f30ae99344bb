//! Random input.

use std::fmt::Write;

use tickreel::prelude::*;

pub(crate) const MINUTE: u64 = 3600;

/// The keys that the demos listen to. Any other is pressed now and then.
const FAVOURITES: [Key; 8] = [
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
    Key::Space,
    Key::Space,
    Key::Enter,
];

pub(crate) struct Antics {
    seed: u64,
    minutes: u64,
    /// F12 would fill the disk with reels.
    barred: Vec<Key>,
}

impl Antics {
    pub(crate) fn new(seed: u64, minutes: u64) -> Self {
        Self {
            seed,
            minutes,
            barred: vec![Key::F12],
        }
    }

    pub(crate) fn without(mut self, key: Key) -> Self {
        self.barred.push(key);
        self
    }

    /// One at some tick of each minute.
    pub(crate) fn context_losses(&self) -> impl Iterator<Item = u64> {
        let mut random = Random::new(!self.seed);
        (0..self.minutes).map(move |minute| minute * MINUTE + random.int(1..MINUTE as i32) as u64)
    }

    /// An input script of about four deeds a second, which may overlap.
    pub(crate) fn script(&self) -> String {
        let mut random = Random::new(self.seed);
        let mut script = String::new();
        let mut size = ivec2(800, 600);
        let mut tick = 1;
        while tick < self.minutes * MINUTE {
            let end = tick + random.int(0..40) as u64;
            let mut point = || {
                format!(
                    "{} {}",
                    random.int(-20..size.x + 20),
                    random.int(-20..size.y + 20)
                )
            };
            let here = point();
            let there = point();
            let pointer = random.int(0..3);
            let lean = random.float(-1.0..1.0);
            _ = match random.int(0..200) {
                0 => {
                    size = ivec2(random.int(1..2000), random.int(1..1400));
                    writeln!(
                        script,
                        "{tick} resize {} {} {}",
                        size.x,
                        size.y,
                        random.int(1..4)
                    )
                }
                1 => writeln!(script, "{tick} pause\n{end} resume"),
                2 => writeln!(script, "{tick} blur\n{end} focus"),
                3..8 => writeln!(script, "{tick} wheel 0 {}", lean * 3.0),
                8..14 => writeln!(
                    script,
                    "{tick} text {}",
                    ['a', 'Z', '7', 'é', 'ش', '語'][random.int(0..6) as usize]
                ),
                14..20 => writeln!(
                    script,
                    "{tick} pad-axis 0 LeftX {lean}\n{end} pad-axis 0 LeftX 0"
                ),
                20..24 => writeln!(script, "{tick} pad-down 0 South\n{end} pad-up 0 South"),
                24..26 => writeln!(
                    script,
                    "{tick} down {pointer} {here}\n{end} cancel {pointer}"
                ),
                26..55 => writeln!(
                    script,
                    "{tick} down {pointer} {here}\n{end} up {pointer} {here}"
                ),
                55..80 => writeln!(
                    script,
                    "{tick} down {pointer} {here}\n{} move {pointer} {there}\n{end} up {pointer} {there}",
                    tick.midpoint(end)
                ),
                deed => {
                    let keys = if deed < 105 { Key::ALL } else { &FAVOURITES };
                    let key = random.pick(keys).filter(|key| !self.barred.contains(key));
                    key.map_or(Ok(()), |key| {
                        writeln!(script, "{tick} key-down {key}\n{end} key-up {key}")
                    })
                }
            };
            tick += random.int(0..30) as u64;
        }
        script
    }
}
