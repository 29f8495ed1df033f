//! Opening the window, or saying what it lacks.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::alert::Alert;
use super::{App, TITLE, file_dialogs, missing, theme};
use crate::crash::{self, CrashLog};
use crate::daybook::Daybook;
use crate::platform::{self, APP_ID};

pub(crate) fn run(file: Option<PathBuf>) -> ExitCode {
    let message = match std::panic::catch_unwind(|| open_window(file)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => told(missing::described(&error)),
        Err(panic) if crash::is_of_a_missing_library(&*panic) => told(missing::LIBRARIES.to_owned()),
        // The panic has printed its own.
        Err(_) => format!("{TITLE} stopped on a fault. {}", CrashLog::usual().advice()),
    };
    // Started from a menu, it has no terminal for anyone to read.
    if !std::io::stderr().is_terminal() {
        let level = rfd::MessageLevel::Error;
        rfd::MessageDialog::new().set_level(level).set_title(TITLE).set_description(message).show();
    }
    ExitCode::FAILURE
}

fn told(message: String) -> String {
    let _ = writeln!(std::io::stderr(), "daybook: {message}");
    message
}

fn open_window(file: Option<PathBuf>) -> eframe::Result {
    // The campaign is read while the system makes the window.
    let reading = file.map(|file| {
        (
            file.clone(),
            std::thread::spawn(move || {
                let opened = Daybook::open(&file);
                platform::return_spare_memory();
                opened
            }),
        )
    });
    file_dialogs::use_the_desktop();
    let viewport = egui::ViewportBuilder::default()
        .with_app_id(APP_ID)
        .with_title(TITLE)
        .with_icon(
            eframe::icon_data::from_png_bytes(include_bytes!("../../assets/icon.png")).unwrap_or_default(),
        )
        .with_inner_size(theme::size::WINDOW)
        .with_min_inner_size(super::zoom::least_size());
    let start = |creation: &eframe::CreationContext<'_>| {
        let (mut app, log) = (App::new(creation, default_folder()), CrashLog::usual());
        app.alert =
            log.take_news().then(|| Alert::new(format!("{TITLE} met a fault last time"), log.advice()));
        app.opening = reading;
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    eframe::run_native(TITLE, eframe::NativeOptions { viewport, ..Default::default() }, Box::new(start))
}

fn default_folder() -> PathBuf {
    let user = directories::UserDirs::new();
    user.map(|user| user.document_dir().unwrap_or(user.home_dir()).join(TITLE)).unwrap_or_default()
}
