#![no_main]

use input_router::handlers::{Primary, Shortcut};
use input_router_fuzz::assert_printable;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(shortcut) = text.parse::<Shortcut>().map_err(assert_printable) else { return };
    assert_eq!(shortcut.to_string().parse(), Ok(shortcut));
    assert_printable(shortcut.label(Primary::Command));
});
