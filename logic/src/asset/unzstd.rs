//! Reading Zstandard data.

use std::io::{self, Read};

/// What `packed` expands to. It may refer back at most 2 to the power `window_log` bytes.
pub fn unzstd(packed: &[u8], window_log: u32) -> io::Result<impl Read> {
    // This one takes memory only as data comes out.
    #[cfg(target_family = "wasm")]
    {
        _ = window_log;
        Ok(zrip::FrameDecoder::with_limit(packed, usize::MAX))
    }
    #[cfg(not(target_family = "wasm"))]
    {
        let mut decoder = zstd::Decoder::with_buffer(packed)?;
        decoder.window_log_max(window_log)?;
        Ok(decoder)
    }
}
