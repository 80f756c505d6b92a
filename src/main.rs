/// A plan is mostly small allocations. With the system allocator they take a third of a large one's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cloudrec::run(std::env::args_os())
}
