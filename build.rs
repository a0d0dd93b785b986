fn main() {
    // `data/` is compiled in, and Cargo cannot see that through `include_dir!`.
    println!("cargo::rerun-if-changed=data");
}
