//! What to say when the system lacks something that the window needs.

pub(super) const LIBRARIES: &str = "the window needs system libraries that could not be loaded (on Debian: libx11-6, \
    libx11-xcb1, libxcursor1, libxi6 and libxkbcommon-x11-0).";
const DISPLAY: &str =
    "the window needs a display, and none answered. `daybook --help` lists what works without one.";
const OPENGL: &str = "the window needs OpenGL 2, which could not be started. Install or update the graphics driver \
    (on Debian: libgl1, libegl1 and libgl1-mesa-dri).";

pub(super) fn described(error: &eframe::Error) -> String {
    let report = error.to_string();
    // What comes before the cause is for the library's own authors.
    let cause = report.rsplit(": ").next().unwrap_or_default();
    let need = match error {
        eframe::Error::WinitEventLoop(_) if cause.contains("librar") => LIBRARIES,
        eframe::Error::Winit(_) | eframe::Error::WinitEventLoop(_) => DISPLAY,
        _ => OPENGL,
    };
    format!("{need}\n({cause})")
}
