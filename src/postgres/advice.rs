//! The one command that installs Postgres on this system.

use super::download;
use std::path::Path;

/// For the server of this major version, or of any.
pub fn install_server(major: Option<u32>) -> String {
    if cfg!(target_os = "macos") {
        return format!("brew install postgresql@{}", major.unwrap_or(download::MAJOR));
    }
    let by_package_manager = [
        ("/usr/bin/apt-get", "sudo apt-get install postgresql"),
        ("/usr/bin/dnf", "sudo dnf install postgresql-server"),
        ("/usr/bin/pacman", "sudo pacman -S postgresql"),
    ];
    let found = by_package_manager.into_iter().find(|(manager, _)| Path::new(manager).exists());
    match (major, found) {
        (None, Some((_, command))) => command.to_owned(),
        (Some(major), _) if has_apt_package(&format!("postgresql-{major}")) => {
            format!("sudo apt-get install postgresql-{major}")
        }
        // A distribution has one version, and conda has them all.
        _ => {
            let major = major.unwrap_or(download::MAJOR);
            format!("conda create -n postgres{major} -c conda-forge postgresql={major}")
        }
    }
}

/// For `psql`, `pg_dump` and `pg_restore` that can talk to a server of this major version.
pub fn install_clients(major: u32) -> String {
    let package = (major..major + 10)
        .map(|major| format!("postgresql-client-{major}"))
        .find(|it| has_apt_package(it));
    package.map_or_else(|| install_server(Some(major)), |it| format!("sudo apt-get install {it}"))
}

fn has_apt_package(name: &str) -> bool {
    let shown = std::process::Command::new("apt-cache").args(["show", name]).output();
    shown.is_ok_and(|shown| !shown.stdout.is_empty())
}
