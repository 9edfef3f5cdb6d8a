#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank::fuzz::read_as(&["training"], bytes));
