//! Playing animations, alone or blended, and fading from one to the next.

use super::AnimationError;
use super::library::Library;
use crate::model::rig::Pose;

#[derive(Clone)]
pub(super) struct Player {
    pub(super) playing: Option<Playing>,
    /// What is fading out. With nothing here, `faded` holds a pose that stands still.
    pub(super) leaving: Option<Playing>,
    faded: Pose,
    /// The seconds that the fade has left, and its length.
    pub(super) fade: (f32, f32),
    pub(super) pose: Pose,
    /// For one animation of a blend.
    scratch: Pose,
    /// The memory of a list of clips that is done with.
    spare: Vec<(usize, f32)>,
}

/// Animations that keep in step. Each is stretched to the weighted mean of their lengths.
#[derive(Clone)]
pub(super) struct Playing {
    /// At least one, with weights that sum to 1.
    pub(super) clips: Vec<(usize, f32)>,
    pub(super) seconds: f32,
    pub(super) time: f32,
    pub(super) looping: bool,
    /// The time before the last step, and how often that step went round.
    pub(super) before: f32,
    pub(super) laps: f32,
}

impl Player {
    pub(super) fn new(rest: &Pose) -> Self {
        Self {
            playing: None,
            leaving: None,
            faded: rest.clone(),
            fade: (0.0, 0.0),
            pose: rest.clone(),
            scratch: Pose::default(),
            spare: Vec::new(),
        }
    }

    /// Says whether it has started afresh.
    pub(super) fn play(
        &mut self,
        library: &Library,
        weights: &[(&str, f32)],
        looping: bool,
        fade: f32,
    ) -> Result<bool, AnimationError> {
        let weight = |weight: f32| if weight > 0.0 { weight.min(1e9) } else { 0.0 };
        let total: f32 = weights.iter().map(|it| weight(it.1)).sum();
        self.spare.clear();
        for &(name, own) in weights {
            let share = if total > 0.0 {
                weight(own) / total
            } else {
                1.0 / weights.len() as f32
            };
            self.spare.push((library.find(name)?, share));
        }
        if weights.is_empty() {
            return Ok(false);
        }
        let seconds = self
            .spare
            .iter()
            .map(|&(clip, share)| library.seconds(clip) * share)
            .sum();
        if let Some(playing) = &mut self.playing
            && looping
            && playing.looping
            && playing
                .clips
                .iter()
                .map(|it| it.0)
                .eq(self.spare.iter().map(|it| it.0))
        {
            playing.time = playing.time_in(seconds, playing.time);
            playing.seconds = seconds;
            playing.clips.copy_from_slice(&self.spare);
            return Ok(false);
        }
        let clips = std::mem::take(&mut self.spare);
        let new = Playing {
            clips,
            seconds,
            time: 0.0,
            looping,
            before: 0.0,
            laps: 0.0,
        };
        let mut old = self.playing.replace(new);
        // A fade that is cut short leaves from the mixture that it had reached, so nothing jumps.
        let leaving = old.take_if(|_| self.fade.0 <= 0.0);
        let left = std::mem::replace(&mut self.leaving, leaving);
        self.spare = left.or(old).map(|it| it.clips).unwrap_or_default();
        self.faded.copy(&self.pose);
        self.fade = (fade.max(0.0), fade);
        self.advance(library, 0.0);
        Ok(true)
    }

    pub(super) fn is_finished(&self) -> bool {
        self.playing
            .as_ref()
            .is_some_and(|it| !it.looping && it.time >= it.seconds)
    }

    pub(super) fn seek(&mut self, library: &Library, seconds: f32) {
        if let Some(playing) = &mut self.playing {
            playing.time = seconds;
            self.advance(library, 0.0);
        }
    }

    pub(super) fn advance(&mut self, library: &Library, seconds: f32) {
        let Some(playing) = &mut self.playing else {
            return;
        };
        playing.advance(library, seconds, &mut self.pose, &mut self.scratch);
        self.fade.0 -= seconds.abs();
        if self.fade.0 > 0.0 {
            if let Some(leaving) = &mut self.leaving {
                leaving.advance(library, seconds, &mut self.faded, &mut self.scratch);
            }
            self.pose.blend(&self.faded, self.left());
        }
    }

    /// The share that what is fading out still has.
    pub(super) fn left(&self) -> f32 {
        if self.fade.0 > 0.0 {
            self.fade.0 / self.fade.1
        } else {
            0.0
        }
    }
}

impl Playing {
    /// The heaviest clip.
    pub(super) fn lead(&self) -> usize {
        self.clips
            .iter()
            .fold(
                self.clips[0],
                |best, &it| if it.1 > best.1 { it } else { best },
            )
            .0
    }

    /// The same point of an animation that lasts `seconds`.
    pub(super) fn time_in(&self, seconds: f32, time: f32) -> f32 {
        if seconds == self.seconds {
            time
        } else {
            (time / self.seconds * seconds).max(0.0)
        }
    }

    fn advance(&mut self, library: &Library, seconds: f32, pose: &mut Pose, scratch: &mut Pose) {
        let time = self.time + seconds;
        self.before = self.time;
        (self.time, self.laps) = if self.looping && self.seconds > 0.0 {
            (
                time.rem_euclid(self.seconds).max(0.0),
                time.div_euclid(self.seconds),
            )
        } else {
            (time.min(self.seconds).max(0.0), 0.0)
        };
        let mut total = 0.0;
        for &(clip, share) in self.clips.iter().filter(|it| it.1 > 0.0) {
            let time = self.time_in(library.seconds(clip), self.time);
            if total == 0.0 {
                library.sample(clip, time, pose);
            } else {
                library.sample(clip, time, scratch);
                pose.blend(scratch, share / (total + share));
            }
            total += share;
        }
    }
}
