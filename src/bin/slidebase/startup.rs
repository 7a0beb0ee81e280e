//! A quick start on Linux with glibc.
//!
//! One query takes less time than loading a shared library does. So the little that the program
//! needs of `libgcc_s` and `libm` is linked in, and the linker then leaves both out.

// SAFETY: this declares nothing. It is the static form of the same unwinder.
#[allow(unsafe_code)]
#[link(name = "gcc_eh", kind = "static", modifiers = "+whole-archive")]
unsafe extern "C" {}

/// C's `pow`, for the averages of the progress bar and of the service's scheduler.
// SAFETY: it has the signature and the meaning of the function that it stands in for.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base, exponent)
}

/// C's `exp2`, which the compiler makes of some calls of `pow`.
// SAFETY: as above.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn exp2(exponent: f64) -> f64 {
    libm::exp2(exponent)
}
