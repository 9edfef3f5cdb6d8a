//! Runs wasm-bindgen on a module, into a folder. As a library it is pinned by Cargo.lock to the version of the crate that
//! the module was built with, which it must match, and it builds in a fraction of the command's time.

fn main() -> anyhow::Result<()> {
    let paths: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &paths[..] else { anyhow::bail!("usage: outflank-wasm-glue MODULE FOLDER") };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("core").web(true)?.remove_name_section(true).generate(folder)
}
