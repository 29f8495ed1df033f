//! Gives the Windows program its icon and its name.

fn main() -> std::io::Result<()> {
    const ICON: &str = "packaging/windows/daybook.ico";
    println!("cargo::rerun-if-changed={ICON}");
    #[cfg(windows)]
    winresource::WindowsResource::new()
        .set_icon(ICON)
        .set("ProductName", "Dungeon Daybook")
        .set("FileDescription", "Dungeon Daybook")
        .compile()?;
    Ok(())
}
