//! Compiles `data/` into the game.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let mut list = String::new();
    for folder in ["data", "data/scenarios"] {
        let mut names = Vec::new();
        for entry in fs::read_dir(folder)? {
            names.push(entry?.file_name().to_string_lossy().into_owned());
        }
        names.sort();
        // Editors leave hidden files about, and some of those are links to nowhere.
        for name in names.iter().filter(|name| !name.starts_with('.') && name.to_lowercase().ends_with(".toml")) {
            let path = format!("{folder}/{name}");
            list += &format!("({path:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n");
        }
    }
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("data.rs"), format!("&[{list}]"))
}
