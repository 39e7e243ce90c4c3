//! The files of the database itself.

use super::folder::Folder;
use super::programs::Programs;
use super::{Error, NAME, at};
use nix::unistd::{Uid, User};
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::process::Command;

/// The Postgres version that made the folder's data, if it has any.
pub fn major(folder: &Folder) -> Result<Option<u32>, Error> {
    if !folder.cluster().exists() {
        return Ok(None);
    }
    let path = folder.cluster().join("PG_VERSION");
    let read = || fs::read_to_string(&path)?.trim().parse().map_err(io::Error::other);
    read().map(Some).map_err(at(&path))
}

/// Builds the cluster aside and renames it, so that an interruption leaves no half of one.
pub fn create_if_missing(folder: &Folder, programs: &Programs) -> Result<(), Error> {
    const UNFINISHED: &str = "data.unfinished";
    if folder.cluster().exists() {
        return Ok(());
    }
    let unfinished = folder.home().join(UNFINISHED);
    if unfinished.exists() {
        fs::remove_dir_all(&unfinished).map_err(at(&unfinished))?;
    }
    let home = folder.reachable_home()?;
    let target = home.path.join(UNFINISHED);

    let mut initdb = folder.account.command(&programs.dir.join("initdb"));
    initdb.args(["--username", NAME, "--encoding=UTF8", "--locale=C", "--auth=reject", "-D"]);
    run(initdb.arg(&target))?;

    let (statement, mut writer) = io::pipe().map_err(at(&unfinished))?;
    writeln!(writer, "create database {NAME}").map_err(at(&unfinished))?;
    drop(writer);
    let mut single = folder.account.command(&programs.dir.join("postgres"));
    single.args(["--single", "-c", "exit_on_error=on", "-D"]).arg(&target).arg("postgres");
    run(single.stdin(statement))?;

    fs::rename(&unfinished, folder.cluster())
        .and_then(|()| File::open(folder.home())?.sync_all())
        .map_err(at(&unfinished))
}

/// Lets in only the user who runs dotbox and the one who owns the data folder, and root, who
/// could read the files anyway. Written at each start, as the folder may have changed hands.
pub fn write_access_rules(folder: &Folder) -> Result<(), Error> {
    let owner = fs::metadata(folder.path()).map_err(at(folder.path()))?.uid();
    let users = [Uid::effective(), Uid::from_raw(owner), Uid::from_raw(0)];
    let names = users.into_iter().filter_map(|uid| User::from_uid(uid).ok()?);
    let admitted: String = names.map(|user| format!("owners \"{}\" {NAME}\n", user.name)).collect();
    let rule = format!("local all {NAME} peer map=owners\n");

    for (file, text) in [("pg_ident.conf", admitted), ("pg_hba.conf", rule)] {
        // A rename never follows a link that the account may have left in its own folder.
        let (draft, path) = (folder.path().join(file), folder.cluster().join(file));
        fs::write(&draft, text)
            .and_then(|()| folder.account.give(&draft))
            .and_then(|()| fs::rename(&draft, &path))
            .map_err(at(&path))?;
    }
    Ok(())
}

/// The line of a Postgres program's output that says what went wrong.
pub fn error_line(output: &str) -> &str {
    let mut lines = output.lines().rev().filter(|line| !line.trim().is_empty());
    let fatal = lines.clone().find(|line| line.contains("FATAL") || line.contains("error:"));
    fatal.or(lines.next()).unwrap_or("it gave no reason")
}

fn run(command: &mut Command) -> Result<(), Error> {
    let output = command.output().map_err(at(command.get_program().as_ref()))?;
    if output.status.success() {
        return Ok(());
    }
    Err(Error::DidNotStart(error_line(&String::from_utf8_lossy(&output.stderr)).to_owned()))
}
