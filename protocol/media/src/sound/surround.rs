//! 5.1 Vorbis, through lewton. Only there does libvorbis couple one channel with several, and
//! Symphonia 0.6 undoes such couplings in the wrong order.

use lewton::audio::{AudioReadError, PreviousWindowRight, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader, read_header_ident, read_header_setup};
use symphonia::core::packet::Packet;

const IDENT_BYTES: usize = 30;
/// For each channel in WAV's order, which the mix-down expects, its place in Vorbis's.
const ORDER: [usize; 6] = [0, 2, 1, 5, 3, 4];

pub(super) struct SurroundVorbis {
    ident: IdentHeader,
    setup: SetupHeader,
    overlap: PreviousWindowRight,
    /// lewton gives some frames a packet sooner than the container counts them.
    ready: Vec<f32>,
}

impl SurroundVorbis {
    /// From a stream's first and third headers, end to end, if they are those of six channels.
    pub(super) fn new(headers: &[u8]) -> Option<Self> {
        let (ident, setup) = headers.split_at_checked(IDENT_BYTES)?;
        let ident = read_header_ident(ident)
            .ok()
            .filter(|it| usize::from(it.audio_channels) == ORDER.len())?;
        let blocks = (ident.blocksize_0, ident.blocksize_1);
        Some(Self {
            setup: read_header_setup(setup, ident.audio_channels, blocks).ok()?,
            ident,
            overlap: PreviousWindowRight::new(),
            ready: Vec::new(),
        })
    }

    pub(super) fn decode(
        &mut self,
        packet: &Packet,
        interleaved: &mut Vec<f32>,
    ) -> Result<(), AudioReadError> {
        let planes: Vec<Vec<f32>> =
            read_audio_packet_generic(&self.ident, &self.setup, &packet.data, &mut self.overlap)?;
        let frames = (0..planes[0].len()).flat_map(|at| ORDER.map(|channel| planes[channel][at]));
        self.ready.extend(frames);
        let samples = |frames: u64| {
            (frames as usize)
                .saturating_mul(ORDER.len())
                .min(self.ready.len())
        };
        let start = samples(packet.trim_start.get());
        let end = samples(packet.trim_start.get() + packet.dur.get());
        interleaved.clear();
        interleaved.extend(self.ready.drain(..end).skip(start));
        Ok(())
    }
}
