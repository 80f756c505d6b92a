fn main() -> std::process::ExitCode {
    cloudrec::run(std::env::args_os())
}
