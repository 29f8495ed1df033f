//! Crashes, full disks, backups and hostile files.
