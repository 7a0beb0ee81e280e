//! Choosing the vector instructions at run time.

use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512};
use fearless_simd::{Level, Simd};

/// A job with a SIMD version and a scalar version.
pub(crate) trait Vectorized: Sized {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;

    /// Does the job with AVX-512. A job overrides this to use vectors of 64 bytes.
    #[cfg(target_arch = "x86_64")]
    fn run_wide<S: Simd>(self, simd: S) -> Self::Output {
        self.run(simd)
    }

    /// Does the job without SIMD instructions.
    fn run_scalar(self) -> Self::Output;
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// The code for AVX-512 in pairs of AVX2 vectors, so that every machine tests it.
    #[cfg(all(test, target_arch = "x86_64"))]
    Avx2Pairs(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Sse4_2(fearless_simd::Sse4_2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(fearless_simd::WasmSimd128),
    Portable,
}

impl Kernel {
    /// The one that `SLIDEBASE_KERNEL` names, if this CPU has it, and otherwise the fastest.
    pub fn chosen() -> Self {
        let fastest = || Self::available().next().map_or(Self::Portable, |(_, kernel)| kernel);
        // WebAssembly has no environment. Its one kernel is known when it is compiled.
        if cfg!(target_family = "wasm") {
            return fastest();
        }
        static CHOSEN: OnceLock<Kernel> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let asked = std::env::var_os("SLIDEBASE_KERNEL").unwrap_or_default();
            let named = Self::available().find(|(name, _)| asked.eq_ignore_ascii_case(name));
            named.map_or_else(fastest, |(_, kernel)| kernel)
        })
    }

    /// Those that this CPU has, with their names, from the fastest to the slowest.
    #[inline]
    pub(crate) fn available() -> impl Iterator<Item = (&'static str, Self)> {
        #[allow(unused_variables)] // Other processors have only the portable kernel.
        let level = Level::new();
        let all = [
            #[cfg(target_arch = "x86_64")]
            ("avx512", level.as_avx512().map(Self::Avx512)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", level.as_avx2().map(Self::Avx2)),
            #[cfg(all(test, target_arch = "x86_64"))]
            ("avx2-pairs", level.as_avx2().map(Self::Avx2Pairs)),
            #[cfg(target_arch = "x86_64")]
            ("sse4.2", level.as_sse4_2().map(Self::Sse4_2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", level.as_neon().map(Self::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", level.as_wasm_simd128().map(Self::Simd128)),
            ("portable", Some(Self::Portable)),
        ];
        all.into_iter().filter_map(|(name, kernel)| Some((name, kernel?)))
    }

    pub fn run<J: Vectorized>(self, work: J) -> J::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => work.run_wide(simd),
            #[cfg(all(test, target_arch = "x86_64"))]
            Self::Avx2Pairs(simd) => work.run_wide(simd),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => work.run(simd),
            #[cfg(target_arch = "x86_64")]
            Self::Sse4_2(simd) => work.run(simd),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => work.run(simd),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128(simd) => work.run(simd),
            Self::Portable => work.run_scalar(),
        }
    }
}
