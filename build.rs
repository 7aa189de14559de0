//! Copies the shaders for `include_str!`. A build with no inspector shows them to no one, so there they lose their
//! comments and most spaces.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=shaders");
    let output = env::var_os("OUT_DIR").expect("Cargo sets it");
    copy(Path::new("shaders"), Path::new(&output), env::var_os("CARGO_FEATURE_COURSE").is_some())
}

fn copy(path: &Path, output: &Path, readable: bool) -> io::Result<()> {
    if path.is_dir() {
        fs::create_dir_all(output.join(path))?;
        return fs::read_dir(path)?.try_for_each(|entry| copy(&entry?.path(), output, readable));
    }
    if path.extension().is_none_or(|extension| extension != "wgsl") {
        return Ok(());
    }
    let source = fs::read_to_string(path)?;
    let lines = source.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let code = lines.collect::<Vec<_>>().join(" ");
    let code =
        [", ", ": ", "; ", " = ", " * ", " {", "{ ", "} "].iter().fold(code, |code, gap| code.replace(gap, gap.trim()));
    fs::write(output.join(path), if readable { source } else { code })
}
