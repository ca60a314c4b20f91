//! Lists the files in `languages/`, so that a new language is one file.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let mut codes = Vec::new();
    for entry in fs::read_dir("languages")? {
        let name = entry?.file_name();
        codes.extend(name.to_string_lossy().strip_suffix(".ftl").map(str::to_owned));
    }
    codes.sort_by_key(|code| (code != "en", code.clone()));
    let files: Vec<_> = codes.iter().map(|code| format!("language!({code:?})")).collect();
    let list = format!("const FILES: [(&str, &str); {}] = [{}];", files.len(), files.join(", "));
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("files.rs"), list)
}
