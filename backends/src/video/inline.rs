//! Decoding on the renderer's own thread, since a browser has no other.

use glam::UVec2;
use tickreel_protocol::wire::Blob;

use super::h264::Decoder;

self_cell::self_cell! {
    struct Opened {
        owner: Blob,
        #[not_covariant]
        dependent: Decoder,
    }
}

/// One movie's decoder.
pub(crate) struct MovieDecoder {
    decoder: Option<Opened>,
    pixels: Vec<u8>,
    size: UVec2,
}

impl MovieDecoder {
    pub(crate) fn new(file: Blob, size: UVec2) -> Self {
        let decoder = Opened::try_new(file, |file| Decoder::new(file, size))
            .inspect_err(|error| log::warn!("a movie cannot be shown: {error}"));
        Self {
            decoder: decoder.ok(),
            pixels: Vec::new(),
            size,
        }
    }

    /// A frame's RGBA. One that cannot be decoded is black.
    pub(crate) fn frame(&mut self, frame: u32) -> &[u8] {
        if let Some(decoder) = &mut self.decoder {
            decoder.with_dependent_mut(|_, it| it.decode(frame as usize, &mut self.pixels));
        }
        if self.pixels.is_empty() {
            self.pixels = [0, 0, 0, 255].repeat(self.size.element_product() as usize);
        }
        &self.pixels
    }
}
