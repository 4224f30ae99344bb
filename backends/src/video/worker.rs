//! Decoding on a worker that keeps a frame ahead of the renderer.

use crossbeam_channel::{Receiver, Sender, bounded};
use glam::UVec2;
use tickreel_protocol::wire::Blob;

use super::h264;

/// One movie's decoder. Its worker ends when this is dropped.
pub(crate) struct MovieDecoder {
    /// The frame that is wanted, and a buffer to use again.
    wanted: Sender<(u32, Vec<u8>)>,
    decoded: Receiver<Vec<u8>>,
    pixels: Vec<u8>,
    size: UVec2,
}

impl MovieDecoder {
    pub(crate) fn new(file: Blob, size: UVec2) -> Self {
        let (wanted, requests) = bounded(1);
        let (answers, decoded) = bounded(1);
        let worker = std::thread::Builder::new().name("tickreel-movie".into());
        if let Err(error) = worker.spawn(move || {
            serve(&file, size, &requests, &answers)
                .inspect_err(|error| log::warn!("a movie cannot be shown: {error}"))
        }) {
            log::warn!("a movie's worker did not start: {error}");
        }
        Self {
            wanted,
            decoded,
            pixels: Vec::new(),
            size,
        }
    }

    /// Waits for a frame's RGBA, so that every run shows the same. One that cannot be decoded is black.
    pub(crate) fn frame(&mut self, frame: u32) -> &[u8] {
        _ = self.wanted.send((frame, std::mem::take(&mut self.pixels)));
        self.pixels = self.decoded.recv().unwrap_or_default();
        if self.pixels.is_empty() {
            self.pixels = [0, 0, 0, 255].repeat(self.size.element_product() as usize);
        }
        &self.pixels
    }
}

fn serve(
    file: &[u8],
    size: UVec2,
    requests: &Receiver<(u32, Vec<u8>)>,
    answers: &Sender<Vec<u8>>,
) -> Result<(), String> {
    let mut decoder = h264::Decoder::new(file, size)?;
    let mut ready = None;
    let mut pixels = Vec::new();
    for (frame, spare) in requests {
        let frame = frame as usize;
        if ready != Some(frame) {
            decoder.decode(frame, &mut pixels);
        }
        _ = answers.send(std::mem::replace(&mut pixels, spare));
        decoder.decode(*ready.insert(frame + 1), &mut pixels);
    }
    Ok(())
}
