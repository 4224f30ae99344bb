//! Any frame of an H.264 track, reached from the key frame before it.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{UVec2, uvec2};
use rust_h264::decoder::{Frame, OrderedDecoder};
use rust_h264::nal::{NalUnit, SpsInfo, parse_avcc, parse_avcc_config, parse_sps_info};
use tickreel_media::movie::{Orientation, ShownFrame, VideoTrack};

/// How many pictures H.264 may hold back, with room to spare.
const MAX_WAITING: usize = 40;

pub(super) struct Decoder<'a> {
    track: VideoTrack<'a>,
    format: SpsInfo,
    length_size: usize,
    parameters: Vec<NalUnit<'a>>,
    run: Option<Run>,
    /// A picture as it is coded, if it is not shown so.
    coded: Option<Vec<u8>>,
    warned: bool,
}

/// Decoding from one key frame up to the next. Each starts afresh, so that what a damaged file shows
/// does not depend on where playing began.
struct Run {
    key: usize,
    next: usize,
    /// `None` once the run has ended or failed.
    decoder: Option<OrderedDecoder<usize>>,
    pictures: BTreeMap<usize, Frame>,
    /// The latest frame that was asked for.
    reached: usize,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(file: &'a [u8], size: UVec2) -> Result<Self, String> {
        let track = VideoTrack::read(file).map_err(|error| error.to_string())?;
        let setup = parse_avcc_config(track.setup)?;
        let format = parse_sps_info(
            setup
                .sps_nals
                .first()
                .ok_or("it has no sequence parameters")?,
        )
        .map_err(|error| error.to_string())?;
        if uvec2(format.width, format.height) != track.size
            || ![track.size, track.shown_size].contains(&size)
        {
            return Err("its index and its pictures differ in size".into());
        }
        let parameters = setup.sps_nals.into_iter().chain(setup.pps_nals).collect();
        // A reel of the first release asks for pictures as they are coded.
        let reshaped = size == track.shown_size
            && (size != track.size || track.orientation != Orientation::default());
        Ok(Self {
            coded: reshaped.then(Vec::new),
            track,
            format,
            length_size: setup.length_size,
            parameters,
            run: None,
            warned: false,
        })
    }

    /// Fills `pixels` with a frame, or empties it if there is none to be had.
    pub(super) fn decode(&mut self, frame: usize, pixels: &mut Vec<u8>) {
        pixels.clear();
        let Some(&ShownFrame { sample, .. }) = self.track.frames.get(frame) else {
            return;
        };
        let samples = &self.track.samples;
        let time = self.track.samples[sample].time;
        let key = samples[..=sample]
            .iter()
            .rposition(|it| it.is_key && it.time <= time)
            .unwrap_or(0);
        let fresh = || Run {
            key,
            next: key,
            decoder: Some(OrderedDecoder::new()),
            pictures: BTreeMap::new(),
            reached: 0,
        };
        let mut run = self
            .run
            .take()
            .filter(|run| run.key == key && run.reached <= frame)
            .unwrap_or_else(fresh);
        run.reached = frame;
        while !run.pictures.contains_key(&sample)
            && run.decoder.is_some()
            && run.pictures.len() < MAX_WAITING
        {
            let fed = catch_unwind(AssertUnwindSafe(|| self.feed(&mut run, sample)))
                .unwrap_or_else(|_| Err("the decoder failed".into()));
            if let Err(error) = fed {
                run.decoder = None;
                if !std::mem::replace(&mut self.warned, true) {
                    log::warn!(
                        "a movie is damaged or of an unsupported kind, and black up to its next key frame: sample {}: {error}",
                        run.next
                    );
                }
            }
            run.pictures.retain(|&held, _| samples[held].time >= time);
        }
        run.pictures.retain(|&held, _| samples[held].time >= time);
        if let Some(picture) = run
            .pictures
            .get(&sample)
            .filter(|it| uvec2(it.width, it.height) == self.track.size)
        {
            super::color::to_rgba(picture, &self.format, self.coded.as_mut().unwrap_or(pixels));
            if let Some(coded) = &self.coded {
                super::upright::reshape(coded, &self.track, pixels);
            }
        }
        self.run = Some(run);
    }

    fn feed(&self, run: &mut Run, wanted: usize) -> Result<(), String> {
        let Some(decoder) = &mut run.decoder else {
            return Ok(());
        };
        let sample = self
            .track
            .samples
            .get(run.next)
            .filter(|it| !it.is_key || run.next <= wanted || self.leads(run.next));
        let Some(bytes) = sample.and_then(|sample| sample.bytes) else {
            run.pictures.extend(
                decoder
                    .flush_with_meta()
                    .into_iter()
                    .map(|(picture, sample)| (sample, picture)),
            );
            run.decoder = None;
            return Ok(());
        };
        let units = parse_avcc(bytes, self.length_size);
        for unit in self
            .parameters
            .iter()
            .filter(|_| run.next == run.key)
            .chain(&units)
        {
            if unit.nal_unit_type == rust_h264::nal::NalUnitType::Sps
                && parse_sps_info(unit).is_ok_and(|it| {
                    it.coded_width.max(it.coded_height) > self.track.size.max_element() + 32
                })
            {
                return Err("the picture changes its size".into());
            }
            let pictures = decoder
                .decode_nal_with_meta(unit, run.next)
                .map_err(|error| error.to_string())?;
            run.pictures.extend(
                pictures
                    .into_iter()
                    .map(|(picture, sample)| (sample, picture)),
            );
        }
        run.next += 1;
        Ok(())
    }

    /// Whether the sample after this key frame shows before it, and so belongs to the run before.
    fn leads(&self, key: usize) -> bool {
        self.track
            .samples
            .get(key + 1)
            .is_some_and(|next| next.time < self.track.samples[key].time)
    }
}
