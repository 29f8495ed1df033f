fn main() -> std::process::ExitCode {
    dungeon_daybook::run()
}
