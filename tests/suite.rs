//! All tests through the public interface. They are one program, which compiles much faster than
//! several. To run one group, name it: `cargo test grading::`.

#[cfg(all(unix, feature = "cli"))]
mod cli;
mod common;
mod fields;
mod grading;
mod layers;
mod library;
mod partial;
mod reading;
mod search;
#[cfg(all(unix, feature = "serve"))]
mod service;
mod teaching;

/// A cache folder that no test creates.
const EMPTY_CACHE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/empty-cache");

ctor::declarative::ctor! {
    /// Hides the developer's own table files, which would change how the tests are answered.
    #[ctor(unsafe)]
    #[allow(unsafe_code)]
    fn hide_the_cache_folder() {
        // SAFETY: this runs before `main`, so no other thread can be reading the environment.
        unsafe { std::env::set_var("SLIDEBASE_DIR", EMPTY_CACHE) };
    }
}

#[test]
fn no_test_sees_the_developers_tables() {
    let path = slidebase::Catalog::cache_path("4x4".parse().unwrap(), Default::default()).unwrap();
    assert!(path.starts_with(EMPTY_CACHE) && !path.exists(), "{}", path.display());
}
