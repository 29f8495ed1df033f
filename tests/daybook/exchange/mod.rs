//! Files in and out, through the command line.

mod as_found;
mod calendars;
mod exports;
mod spreadsheets;

use std::fs;
use std::process::Output;

use serde_json::Value;

pub use self::calendars::{fantasy_calendar, simple_calendar};
use crate::support::{Table, program};

#[track_caller]
fn succeeded(output: Output) -> Vec<u8> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[track_caller]
fn failed(output: Output, cause: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains(cause), "{message:?} does not mention {cause:?}");
}

impl Table {
    pub fn path_of(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// Saves a file beside the campaign and gives its path.
    pub fn beside(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        fs::write(self.path_of(name), contents).unwrap();
        self.path_of(name)
    }

    /// `what` is a kind and any options, such as `sessions --dates day-first`.
    fn try_import(&mut self, what: &str, contents: impl AsRef<[u8]>) -> Output {
        let path = self.beside("brought", contents);
        let arguments: Vec<_> = what.split(' ').chain([path.as_str()]).collect();
        let output = program("import", &self.file, &arguments, b"");
        self.reopen();
        output
    }

    #[track_caller]
    fn import(&mut self, what: &str, contents: impl AsRef<[u8]>) -> Value {
        serde_json::from_slice(&succeeded(self.try_import(what, contents))).unwrap()
    }

    #[track_caller]
    fn refuses_import(&mut self, what: &str, contents: impl AsRef<[u8]>, cause: &str) {
        let before = self.everything();
        failed(self.try_import(what, contents), cause);
        assert_eq!(self.everything(), before);
    }

    fn try_export(&self, arguments: &[&str], name: &str) -> Output {
        program("export", &self.file, &[arguments, &["--to", &self.path_of(name)]].concat(), b"")
    }

    /// The text of the file that is written.
    #[track_caller]
    pub fn export(&self, arguments: &[&str], name: &str) -> String {
        succeeded(self.try_export(arguments, name));
        String::from_utf8_lossy(&fs::read(self.path_of(name)).unwrap()).into_owned()
    }
}
