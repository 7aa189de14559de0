//! Wasm has no instructions for these, so Rust links its own versions. The browser's cost nothing to download.

use js_sys::Math;

macro_rules! from_the_browser {
    ($($name:ident($($argument:ident),+) = $function:path;)+) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: f32),+) -> f32 {
            $function($($argument.into()),+) as f32
        }
    )+};
}

from_the_browser! {
    sinf(x) = Math::sin;
    cosf(x) = Math::cos;
    tanf(x) = Math::tan;
    atan2f(y, x) = Math::atan2;
    powf(base, exponent) = Math::pow;
}
