// No console opens beside the window on Windows; `platform` finds the command line its own.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    dungeon_daybook::run()
}
