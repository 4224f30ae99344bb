//! A cutscene's named scenes.

use std::ops::Range;

use tickreel_logic::asset::{Asset, AssetError, AssetPath, Files};

use super::read_time;
use crate::lines::lines;

/// Named scenes that follow one another from tick 0, from a `.tl` file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline(Vec<(String, Range<u32>)>);

/// Where a tick falls in a [`Timeline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment<'a> {
    /// The scene's number, from 0.
    pub index: usize,
    /// The scene's name.
    pub name: &'a str,
    /// The ticks since the scene began: 0 on its first.
    pub tick: u32,
    /// The ticks that the scene lasts.
    pub length: u32,
}

impl Timeline {
    /// The name and ticks of each scene.
    pub fn scenes(&self) -> impl ExactSizeIterator<Item = (&str, Range<u32>)> {
        self.0
            .iter()
            .map(|(name, ticks)| (name.as_str(), ticks.clone()))
    }

    /// The tick at which it ends.
    pub fn ticks(&self) -> u32 {
        self.0.last().map_or(0, |(_, ticks)| ticks.end)
    }

    /// The scene that holds `tick`, or nothing from the end on.
    pub fn at(&self, tick: u32) -> Option<Moment<'_>> {
        let index = self.0.partition_point(|(_, ticks)| ticks.end <= tick);
        self.0.get(index).map(|(name, ticks)| Moment {
            index,
            name,
            tick: tick - ticks.start,
            length: ticks.end - ticks.start,
        })
    }
}

impl Asset for Timeline {
    fn load(path: &AssetPath, files: &mut Files<'_>) -> Result<Self, AssetError> {
        let text: String = files.load(path)?;
        let mut scenes = Vec::<(String, Range<u32>)>::new();
        let mut ended = false;
        let mut last = 1;
        for mut line in lines(path, &text) {
            if std::mem::replace(&mut ended, line.take("end")) {
                return Err(line.error("nothing may follow `end`"));
            }
            let (_, tick) = read_time(&mut line)?;
            match scenes.last_mut() {
                Some((_, ticks)) if tick > ticks.start => ticks.end = tick,
                Some(_) => return Err(line.error("times must rise by at least a tick")),
                None if tick == 0 && !ended => {}
                None => return Err(line.error("the first scene must start at 0")),
            }
            if !ended {
                scenes.push((line.word("the scene's name")?.into(), tick..tick));
            }
            line.end()?;
            last = line.number;
        }
        ended.then_some(Self(scenes)).ok_or_else(|| {
            path.error("the last line must be `end SECOND`")
                .at_line(last)
        })
    }
}
