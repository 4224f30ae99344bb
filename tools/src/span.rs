//! The flags that choose some of a reel's ticks.

use std::ops::Range;
use std::str::FromStr;

use tickreel::internal::RunError;
use tickreel::internal::reel::{Reel, ReelFault};

/// Which ticks of a reel to use.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct Span {
    /// The first tick [default: the reel's first]
    #[arg(long, value_name = "T")]
    from: Option<u64>,
    /// The last tick, inclusive [default: the reel's last]
    #[arg(long, value_name = "T")]
    to: Option<u64>,
    /// Only the Ith of N equal parts, from 1 to N; 0 stands for N
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Span {
    pub(crate) fn before(end: Option<u64>) -> Self {
        Self {
            to: end.map(|end| end.saturating_sub(1)),
            ..Self::default()
        }
    }

    /// The ticks that it chooses from `reel`. A `--to` past the end is only worth a warning, since
    /// an incomplete reel plays what it has.
    pub(crate) fn within(&self, reel: &Reel) -> Result<Range<u64>, RunError> {
        let held = reel.ticks();
        if let (Some(from), Some(to)) = (self.from, self.to)
            && from > to
        {
            return Err(RunError::Usage(format!("--from {from} is after --to {to}")));
        }
        if let Some(tick) = self
            .from
            .filter(|from| !held.contains(from))
            .or(self.to.filter(|to| *to < held.start))
        {
            return Err(ReelFault::NoSuchTick { tick, ticks: held }
                .in_file(reel.path())
                .into());
        }
        if let Some(tick) = self.to.filter(|to| *to >= held.end) {
            log::warn!(
                "{}",
                ReelFault::NoSuchTick {
                    tick,
                    ticks: held.clone()
                }
                .in_file(reel.path())
            );
        }
        let ticks = self.from.unwrap_or(held.start)
            ..self
                .to
                .map_or(held.end, |to| to.saturating_add(1).min(held.end));
        Ok(self.shard.map_or(ticks.clone(), |shard| shard.of(ticks)))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    /// From 1 to `count`.
    pub(crate) number: u32,
    count: u32,
}

impl Shard {
    fn of(self, ticks: Range<u64>) -> Range<u64> {
        let edge = |parts: u32| {
            ticks.start
                + (u128::from(ticks.end - ticks.start) * u128::from(parts) / u128::from(self.count))
                    as u64
        };
        edge(self.number - 1)..edge(self.number)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    /// Some runners count their jobs from 0 and some from 1. Either way, each tick is played once.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(number, count)| {
            Some((number.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        match numbers {
            Some((0, count @ 1..)) => Ok(Self {
                number: count,
                count,
            }),
            Some((number @ 1.., count)) if number <= count => Ok(Self { number, count }),
            _ => Err("a shard is like 2/8, with the first number no larger than the second"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_counted_from_either_0_or_1_hold_each_tick_once() {
        for numbers in [0..7, 1..8] {
            let mut ticks: Vec<_> = numbers
                .flat_map(|number| format!("{number}/7").parse::<Shard>().unwrap().of(5..105))
                .collect();
            ticks.sort_unstable();
            assert_eq!(ticks, Vec::from_iter(5..105));
        }
        assert!(
            ["8/7", "0/0", "1", "-1/2"]
                .iter()
                .all(|text| text.parse::<Shard>().is_err())
        );
    }
}
