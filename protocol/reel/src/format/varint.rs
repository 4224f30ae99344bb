//! Numbers in as few bytes as they need: seven bits a byte, lowest first.

use tickreel_protocol::wire::Decoder;

use super::Malformed;

pub(crate) fn put(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

pub(crate) fn get(input: &mut Decoder<'_>) -> Result<u64, Malformed> {
    let mut value = 0;
    for shift in (0..64).step_by(7) {
        let [byte] = input.array()?;
        value |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(value);
        }
    }
    Err("a number is longer than 64 bits".into())
}

/// Writes a signed number so that small ones of either sign are short.
pub(super) fn put_signed(out: &mut Vec<u8>, value: i64) {
    put(out, ((value << 1) ^ (value >> 63)) as u64);
}

pub(super) fn get_signed(input: &mut Decoder<'_>) -> Result<i64, Malformed> {
    get(input).map(|value| (value >> 1) as i64 ^ -((value & 1) as i64))
}
