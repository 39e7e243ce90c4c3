//! The `dotbox` program.

fn main() -> std::process::ExitCode {
    dotbox::run()
}
