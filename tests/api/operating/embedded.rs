use crate::support::*;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

#[tokio::test]
async fn moves_outlive_sigkill_of_the_service_and_of_both() {
    let folder = Folder::new();
    let mut server = Server::start(&mut folder.dotbox());
    assert!(server.banner.contains("my games"));
    let mut game = server.client().guests(1, 1).await;
    for (edge, kill_both) in ONE_BOX.into_iter().zip([false, true, false, true]) {
        game = server.client().play(&game, &[edge]).await;
        server.kill();
        if kill_both {
            folder.kill_postgres();
        }
        server = Server::start(&mut folder.dotbox());
        assert_eq!(server.client().refresh(&game).await, game);
    }
    assert_eq!(server.client().read("/v1/stats").await["finished"], 1);
    server.stop();
    assert!(!folder.pid_file().exists(), "Postgres stops with the service");
}

#[tokio::test]
async fn other_commands_attach_and_the_server_is_durable_and_private() {
    let folder = Folder::new();
    let server = Server::start(&mut folder.dotbox());
    let game = server.client().guests(1, 1).await;
    assert!(folder.dotbox().arg("migrate").output().unwrap().status.success());
    let settings = ["fsync", "synchronous_commit", "full_page_writes", "listen_addresses"];
    let settings = settings.map(|name| format!("current_setting('{name}')")).join(", ");
    assert_eq!(folder.ask(&format!("select count(*), {settings} from games")), "1|on|on|on|");
    assert_eq!(folder.ask("select string_agg(auth_method, ',') from pg_hba_file_rules"), "peer");
    assert_eq!(fs::metadata(folder.ask("show unix_socket_directories")).unwrap().mode() & 0o077, 0);
    server.client().play(&game, &ONE_BOX[..1]).await;

    let copy = Folder::new();
    fs::create_dir(copy.path.parent().unwrap()).unwrap();
    assert!(
        Command::new("cp").arg("-Rp").args([&folder.path, &copy.path]).status().unwrap().success()
    );
    assert_eq!(copy.ask("select count(*) from moves"), "1", "a copy is not taken for the original");

    folder.kill_postgres();
    eventually("the service restarts Postgres", async || {
        server.log().contains("starting it again")
            && server.client().get(&path(&game, "")).await.body["ply"] == 1
    })
    .await;
}

#[test]
fn a_folder_of_another_major_version_is_refused_with_the_way_to_upgrade() {
    let folder = Folder::new();
    assert!(folder.dotbox().arg("migrate").output().unwrap().status.success());
    assert!(!folder.pid_file().exists());
    fs::write(folder.path.join("postgres/data/PG_VERSION"), "11\n").unwrap();
    let message = failure_of(&mut folder.dotbox());
    assert!(
        message.contains("install Postgres 11 with `") && message.contains("pg_dump"),
        "{message}"
    );
}

/// The other tests run as whoever runs them. Under root, this one covers an ordinary user.
#[tokio::test]
async fn it_works_as_an_ordinary_user() {
    let home = open_folder();
    let program = home.path().join("dotbox");
    assert!(
        Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_dotbox"))
            .arg(&program)
            .status()
            .unwrap()
            .success()
    );
    let command = || {
        let mut command = unprivileged(&program, home.path());
        command.env_clear().env("HOME", home.path()).env("DOTBOX_POSTGRES_BIN", programs_dir());
        command
    };
    let mut server = Server::start(command().args(["--bind", "127.0.0.1:0"]));
    let key = String::from_utf8(command().arg("key").output().unwrap().stdout).unwrap();
    let client = server.anonymous().with_bearer(key.trim_end());
    assert!(server.banner.contains(home.path().file_name().unwrap().to_str().unwrap()));
    assert_eq!(client.play(&client.guests(1, 1).await, &ONE_BOX).await["status"], "finished");
    server.stop();
}
