//! Telling quickly that numbers are usable.

use bytemuck::Pod;

/// Whether `numbers`, which holds only `f32`s, has no NaN or infinity. It takes one branch.
#[inline(always)]
pub(super) fn all_finite<T: Pod>(numbers: &T) -> bool {
    // Adding 1 to an exponent of all ones carries into the sign bit.
    let carry = |bits: &u32| (bits & 0x7f80_0000) + 0x0080_0000;
    bytemuck::cast_slice(bytemuck::bytes_of(numbers))
        .iter()
        .fold(0, |any, bits| any | carry(bits))
        >> 31
        == 0
}
