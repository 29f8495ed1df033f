//! A campaign in a scratch folder, driven by JSON commands.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use dungeon_daybook::Daybook;
use serde_json::Value;
use tempfile::TempDir;

pub struct Table {
    pub daybook: Daybook,
    pub file: PathBuf,
    pub folder: TempDir,
}

impl Table {
    /// An empty campaign on the morning of 812-01-01.
    pub fn new() -> Self {
        Self::with(&["--start", "812-01-01 08:00", "--seed", "1"])
    }

    pub fn with(options: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let file = folder.path().join("test.daybook");
        // No test may depend on the dice of the day.
        let seed = if options.contains(&"--seed") || options.contains(&"--from") {
            &[][..]
        } else {
            &["--seed", "1"]
        };
        let made = program("new", &file, &[options, seed].concat(), b"");
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
        Self { daybook: Daybook::open(&file).unwrap(), file, folder }
    }

    /// Applies JSON Lines and gives the last reply.
    #[track_caller]
    pub fn run(&mut self, script: &str) -> Value {
        self.daybook.apply_script(script).unwrap().pop().unwrap()
    }

    #[track_caller]
    pub fn warns(&mut self, script: &str, words: &str) {
        let warnings = self.run(script)["warnings"].to_string();
        assert!(warnings.contains(words), "no warning of {words:?} in {warnings}");
    }

    #[track_caller]
    pub fn refuses(&mut self, script: &str, words: &str) {
        let before = self.everything();
        let refusal = self.daybook.apply_script(script).unwrap_err().to_string();
        assert!(refusal.contains(words), "{refusal:?} does not mention {words:?}");
        assert_eq!(self.everything(), before);
    }

    /// Checks part of what `show` gives for a kind and name such as `character Hale`; `at` may be empty.
    #[track_caller]
    pub fn shows(&self, what: &str, at: &str, expected: Value) {
        let shown = self.show(what, at);
        assert!(holds(&shown, &expected), "{what} at {at:?}: wanted {expected}\n in {shown}");
    }

    #[track_caller]
    pub fn show(&self, what: &str, at: &str) -> Value {
        let (kind, name) = what.split_once(' ').map_or((what, None), |(kind, name)| (kind, Some(name)));
        self.daybook.show(kind, name, Some(at).filter(|at| !at.is_empty())).unwrap()
    }

    pub fn everything(&self) -> Vec<Value> {
        ["date", "characters", "commissions", "journeys", "sessions", "agenda", "entries"]
            .map(|kind| self.show(kind, ""))
            .into()
    }

    pub fn reopen(&mut self) {
        self.daybook = Daybook::open(&self.file).unwrap();
    }
}

/// Objects may have more keys than expected; lists must match in length.
fn holds(shown: &Value, expected: &Value) -> bool {
    match (shown, expected) {
        (Value::Object(shown), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| shown.get(key).is_some_and(|found| holds(found, value)))
        }
        (Value::Array(shown), Value::Array(expected)) => {
            shown.len() == expected.len() && shown.iter().zip(expected).all(|(a, b)| holds(a, b))
        }
        (Value::Number(shown), Value::Number(expected)) => shown.as_f64() == expected.as_f64(),
        _ => shown == expected,
    }
}

pub fn program(verb: &str, file: &Path, arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_daybook"));
    command
        .arg(verb)
        .arg(file)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A program that refuses early closes its input unread.
    let _ = std::io::Write::write_all(&mut child.stdin.take().unwrap(), input);
    child.wait_with_output().unwrap()
}
