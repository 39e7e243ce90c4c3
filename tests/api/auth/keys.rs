//! There is always an API key: one that is given, or the one in the data folder.

use crate::docs::output_of;
use crate::support::*;
use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::{Command, Stdio};

fn with_no_key(folder: &Folder) -> Command {
    let mut command = folder.dotbox();
    command.env_remove("DOTBOX_API_KEYS");
    command
}

fn key_of(folder: &Folder) -> String {
    output_of(with_no_key(folder).arg("key")).trim_end().to_owned()
}

/// The start-up message that a terminal gets.
fn banner_on_a_terminal(command: &mut Command) -> String {
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut child = command.stdout(terminal.slave).stderr(Stdio::null()).spawn().unwrap();
    let mut screen = BufReader::new(fs::File::from(terminal.master));
    let mut banner = String::new();
    while !banner.contains("access: ") {
        screen.read_line(&mut banner).unwrap();
    }
    let pid = nix::unistd::Pid::from_raw(child.id().cast_signed());
    nix::sys::signal::kill(pid, nix::sys::signal::SIGTERM).unwrap();
    assert!(child.wait().unwrap().success());
    banner
}

#[tokio::test]
async fn the_first_start_makes_a_key_that_lasts_and_that_no_log_gets() {
    let folder = Folder::new();
    let mut server = Server::start(&mut with_no_key(&folder));
    let key = key_of(&folder);
    assert_eq!(key.len(), 64);
    let problem = server.anonymous().delete("/v1/players/sara").await.refused("unauthorized");
    assert!(text(&problem["detail"]).contains("`dotbox key`"), "{problem}");
    server.anonymous().with_bearer(&key).delete("/v1/players/sara").await.expect(204);
    server.stop();
    assert!(server.banner.contains("`dotbox key`"), "{}", server.banner);
    assert!(!server.banner.contains(&key) && !server.log().contains(&key));

    let banner = banner_on_a_terminal(&mut with_no_key(&folder));
    for page in ["/play", "/docs/", "/stats"] {
        assert!(banner.contains(&format!("{page}#token={key}")), "{banner}");
    }
}

#[tokio::test]
async fn a_given_key_replaces_the_folders_and_is_never_shown() {
    let folder = Folder::new();
    let key = key_of(&folder);
    let banner = banner_on_a_terminal(&mut folder.dotbox());
    assert!(!banner.contains("#token=") && !banner.contains(KEY), "{banner}");

    let server = Server::start(&mut folder.dotbox());
    server.client().read("/v1/stats").await;
    server.anonymous().with_bearer(&key).get("/v1/stats").await.refused("unauthorized");
    let problem = server.anonymous().get("/v1/stats").await.refused("unauthorized");
    assert!(!text(&problem["detail"]).contains("dotbox key"), "{problem}");
}

#[test]
fn commands_that_start_together_get_one_key_that_only_the_folders_owner_can_read() {
    let folder = Folder::new();
    fs::create_dir_all(&folder.path).unwrap();
    if nix::unistd::Uid::effective().is_root() {
        std::os::unix::fs::chown(&folder.path, Some(12_345), None).unwrap();
    }
    let keys: Vec<_> = std::thread::scope(|scope| {
        [(); 6].map(|()| scope.spawn(|| key_of(&folder))).map(|it| it.join().unwrap()).into()
    });
    assert!(keys.iter().all(|key| *key == keys[0]), "{keys:?}");
    assert_ne!(key_of(&Folder::new()), keys[0]);

    let file = folder.path.join("api-key");
    let access = || fs::metadata(&file).map(|it| (it.uid(), it.mode() & 0o777)).unwrap();
    let private = (fs::metadata(&folder.path).unwrap().uid(), 0o600);
    assert_eq!(access(), private);
    fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
    assert_eq!((key_of(&folder), access()), (keys[0].clone(), private));

    fs::write(&file, "short\n").unwrap();
    assert!(failure_of(&mut with_no_key(&folder)).contains("holds no key"));
}

#[test]
fn a_missing_empty_or_short_key_stops_the_start() {
    let folder = Folder::new();
    let own_postgres = ("DATABASE_URL", "postgres://dotbox@127.0.0.1:1/dotbox");
    for (variable, value) in [
        own_postgres,
        ("DOTBOX_API_KEYS", ""),
        ("DOTBOX_API_KEYS", " , "),
        ("DOTBOX_API_KEYS", "1"),
        ("DOTBOX_API_KEYS", &format!("{KEY},fifteen-letters")),
    ] {
        let message = failure_of(with_no_key(&folder).env(variable, value));
        assert!(message.contains("DOTBOX_API_KEYS") && !message.contains(KEY), "{message}");
    }
    for flag in ["--api-key", "--read-key"] {
        for key in ["", "fifteen-letters"] {
            assert!(failure_of(folder.dotbox().args([flag, key])).contains("at least 16"));
        }
    }
    assert!(!folder.path.exists());
    let message = failure_of(dotbox().arg("key").envs([own_postgres]));
    assert!(message.contains("DOTBOX_API_KEYS"), "{message}");
}
