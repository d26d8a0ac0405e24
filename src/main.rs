fn main() -> std::process::ExitCode {
    woundbook::cli::main()
}
