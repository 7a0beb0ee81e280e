//! Optional processor features: AVX2 and prefetching.

/// Runs `job` with AVX2 and its bit instructions enabled, if the processor has them. This affects
/// only the code that is inlined into `job`.
#[inline(always)]
pub(crate) fn with_best_instructions<T>(job: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, job);
    }
    job()
}

/// Begins to load `value` into the cache, and does not wait for it.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
    // SAFETY: every x86-64 has this instruction, which has no effect that a program can see, whatever
    // the address. It is here because a search spends most of its time waiting for memory without it.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}
