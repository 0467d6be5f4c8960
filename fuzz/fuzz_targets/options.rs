#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| baddie_fuzz::options(bytes));
