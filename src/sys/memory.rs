//! Large zeroed arrays in huge pages, and prefetching.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

const HUGE_PAGE: usize = 2 << 20;

#[cfg(not(target_family = "wasm"))]
type Memory = memmap2::MmapMut;
/// WebAssembly maps nothing, so there the memory is all taken at once.
#[cfg(target_family = "wasm")]
type Memory = Vec<u8>;

#[cfg(not(target_family = "wasm"))]
fn zeros(bytes: usize) -> io::Result<Memory> {
    let map = Memory::map_anon(bytes)?;
    // Small pages work too, only more slowly.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

#[cfg(target_family = "wasm")]
fn zeros(bytes: usize) -> io::Result<Memory> {
    bytemuck::allocation::try_zeroed_vec(bytes).map_err(|()| io::ErrorKind::OutOfMemory.into())
}

/// A zeroed array that takes memory only as it is touched, in huge pages where the system offers them.
///
/// Its items are never dropped.
pub(crate) struct Pages<T> {
    /// Owns the memory that `start` points into.
    _map: Memory,
    start: *mut T,
    len: usize,
    items: PhantomData<T>,
}

// SAFETY: the items are owned, as in a `Box<[T]>`.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= HUGE_PAGE) };
        // One page more lets the array start on a boundary, and another lets it end on one.
        let bytes = len.checked_mul(size_of::<T>()).and_then(|bytes| bytes.checked_add(2 * HUGE_PAGE));
        let mut map = zeros(bytes.ok_or(io::ErrorKind::OutOfMemory)?)?;
        let skipped = map.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let start = map[skipped..].as_mut_ptr().cast();
        Ok(Self { _map: map, start, len, items: PhantomData })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is aligned and followed by room for `len` items, which began as zeros, a valid `T`.
        unsafe { std::slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.len) }
    }
}

/// Starts loading `item` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(item: &T) {
    let address: *const T = item;
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    // SAFETY: every AArch64 CPU has this instruction, and it changes nothing.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
