fn main() -> std::process::ExitCode {
    haulstead::cli::main()
}
