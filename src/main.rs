use std::process::{self, Command, ExitCode};
use std::{env, panic};

const SANDBOX_HOST: &str = "127.0.0.1";

/// A plan is mostly small allocations. With the system allocator they take a third of a large one's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Any thread's panic ends the run as a kill would, with the status of an error and not that of an abort.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |crash| {
        report(crash);
        process::exit(1)
    }));
    // By default freed memory is kept for a second, which adds an eighth to an apply's peak.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
    #[cfg(unix)]
    raise_open_file_limit();
    restart_past_proxy().unwrap_or_else(|| cloudrec::run(env::args_os()))
}

/// Each request in flight has a socket, and macOS allows a program only 256 files until it asks for more.
#[cfg(unix)]
fn raise_open_file_limit() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    const WANTED: u64 = 10_240;
    let limit = getrlimit(Resource::Nofile);
    if limit.current.is_some_and(|current| current < WANTED) {
        let _ =
            setrlimit(Resource::Nofile, Rlimit { current: Some(limit.maximum.unwrap_or(WANTED).min(WANTED)), ..limit });
    }
}

/// Google's client takes its proxy from the environment alone, which safe code cannot change. So where that would
/// send the sandbox's requests to a proxy, the program starts again with the sandbox exempted.
fn restart_past_proxy() -> Option<ExitCode> {
    let is_set = |name: &&str| env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_proxied = ["HTTP_PROXY", "http_proxy", "ALL_PROXY", "all_proxy"].iter().any(is_set);
    let exempt = env::var("NO_PROXY").or_else(|_| env::var("no_proxy")).unwrap_or_default();
    let is_exempt = exempt.split(',').any(|host| host.trim() == SANDBOX_HOST);
    if !is_proxied || is_exempt || !env::args_os().any(|argument| argument == "--sandbox") {
        return None;
    }
    let exempt = format!("{SANDBOX_HOST},{exempt}");
    let mut command = Command::new(env::current_exe().ok()?);
    hand_over(command.args(env::args_os().skip(1)).env("NO_PROXY", exempt.trim_end_matches(',')))
}

/// Returns only if the program could not be started.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> Option<ExitCode> {
    let _ = std::os::unix::process::CommandExt::exec(command);
    None
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> Option<ExitCode> {
    let status = command.status().ok()?.code().and_then(|code| u8::try_from(code).ok());
    Some(status.map_or(ExitCode::FAILURE, ExitCode::from))
}
