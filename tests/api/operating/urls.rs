//! A database URL means what it means to psql.

use crate::support::*;
use nix::sys::signal::Signal;

#[tokio::test]
async fn each_ignored_parameter_is_named_without_its_value() {
    let database = Database::create().await;
    let url = format!("{}&schema=hunter2&ssl=true&sslMode=verify-full", database.url);
    let output = dotbox().env("DATABASE_URL", url).arg("migrate").output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    for named in ["WARN", "schema (use --schema)", "ssl (use sslmode", "sslMode (use sslmode"] {
        assert!(log.contains(named) && !log.contains("hunter2"), "{log}");
    }
}

#[tokio::test]
async fn of_several_hosts_the_writable_one_is_used_and_a_standby_exports() {
    let mut primary = Cluster::create();
    let mut standby = primary.standby();
    primary.start();
    standby.start();
    let hosts = [free_port(), standby.port, primary.port].map(|port| format!("127.0.0.1:{port}"));
    let url = format!("postgres://postgres@{}/postgres", hosts.join(","));
    let mut server = serve_at(&url, &[]);
    assert!(server.banner.contains(&hosts[2]));
    server.client().play(&server.client().guests(1, 1).await, &ONE_BOX).await;
    server.stop();
    primary.stop(Signal::SIGINT);

    let export = async || dotbox().env("DATABASE_URL", &url).arg("export").output().unwrap().stdout;
    eventually("the standby has the game", async || export().await.starts_with(b"{")).await;
    let message = failure_of(dotbox().env("DATABASE_URL", &url));
    assert!(message.contains(&format!("{}: it is read-only", hosts[1])), "{message}");
}

#[test]
#[ignore = "needs openssl"]
fn certificates_are_checked_as_psql_does_or_the_message_says_what_to_change() {
    let mut cluster = Cluster::create();
    let openssl = |cluster: &Cluster, line: &str| {
        cluster.run("openssl", &line.split(' ').collect::<Vec<_>>())
    };
    let new_key = "-newkey rsa:2048 -nodes -keyout data/server.key -subj /CN=127.0.0.1";
    openssl(
        &cluster,
        "req -x509 -newkey rsa:2048 -nodes -keyout other.key -out other.crt -subj /CN=other",
    );
    cluster.set("ssl = on");
    let [own, other] =
        ["data/server.crt", "other.crt"].map(|name| cluster.file(name).display().to_string());
    let port = cluster.port;
    let migrate = |parameters: &str| {
        let mut command = dotbox();
        command.arg("migrate").env(
            "DATABASE_URL",
            format!("postgres://postgres@127.0.0.1:{port}/postgres?{parameters}"),
        );
        command
    };
    let connects = |command: &mut std::process::Command| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
    };

    openssl(&cluster, &format!("req -x509 {new_key} -out data/server.crt"));
    cluster.start();
    connects(&mut migrate("sslmode=require"));
    let message = failure_of(&mut migrate(&format!("sslmode=verify-full&sslrootcert={own}")));
    let advice = message.split('`').nth(3).unwrap().replace("DNS:HOST", "IP:127.0.0.1");
    cluster.stop(Signal::SIGINT);

    openssl(&cluster, &format!("req -x509 {new_key} -out data/server.crt {advice}"));
    cluster.start();
    connects(&mut migrate(&format!("sslmode=verify-full&sslrootcert={own}")));
    connects(&mut migrate(&format!("sslmode=require&sslrootcert={own}")));
    connects(migrate("sslrootcert=system").env("SSL_CERT_FILE", &own));
    for mut wrong in
        [migrate(&format!("sslmode=require&sslrootcert={other}")), migrate("sslrootcert=system")]
    {
        assert!(failure_of(&mut wrong).contains("sslrootcert"));
    }
    assert!(
        failure_of(migrate("sslmode=require").env("PGSSLROOTCERT", &other)).contains("sslrootcert")
    );
    cluster.stop(Signal::SIGINT);

    // With no extension, openssl makes version 1; newer ones must be told to.
    openssl(&cluster, &format!("req -new {new_key} -out request.csr"));
    let sign = "x509 -req -in request.csr -signkey data/server.key -out data/server.crt";
    let version_1 = "req -x509v1 -key data/server.key -subj /CN=127.0.0.1 -out data/server.crt";
    cluster.run("sh", &["-c", &format!("openssl {version_1} || openssl {sign}")]);
    cluster.start();
    for parameters in ["", "sslmode=require"] {
        let message = failure_of(&mut migrate(parameters));
        assert!(message.contains("version 3") && message.contains("?sslmode=disable"), "{message}");
    }
    connects(&mut migrate("sslmode=disable"));
}

#[tokio::test]
#[ignore = "needs PgBouncer"]
async fn nothing_is_set_on_a_poolers_sessions() {
    let mut cluster = Cluster::create();
    cluster.start();
    let (port, folder) = (free_port(), open_folder());
    let settings = format!(
        "[databases]\npostgres = host=127.0.0.1 port={} user=postgres\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
         listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\n\
         default_pool_size = 1\nignore_startup_parameters = extra_float_digits\n",
        cluster.port
    );
    std::fs::write(folder.path().join("pgbouncer.ini"), settings).unwrap();
    // It ends by itself, should this test fail.
    let mut pooler = unprivileged("timeout", folder.path());
    let mut pooler = pooler.args(["120", "pgbouncer", "--quiet", "pgbouncer.ini"]).spawn().unwrap();
    let url = format!("postgres://postgres@127.0.0.1:{port}/postgres");
    let shown = || {
        try_ask(
            &url,
            "select current_setting('enable_seqscan'), current_setting('lock_timeout'), count(*) from pg_listening_channels()",
        )
    };
    eventually("the pooler is up", async || shown().is_ok()).await;

    let message = failure_of(dotbox().env("DATABASE_URL", &url).args(["--schema", "dots"]));
    assert!(message.contains("alter role postgres set search_path = \"dots\";"), "{message}");
    let server = serve_at(&url, &[]);
    server.client().get("/v1/stats").await;
    server.client().get("/health/ready").await;
    assert!(server.log().contains("alter role postgres set enable_seqscan = 'off';"));
    assert_eq!(shown().unwrap(), "on|0|0");
    nix::sys::signal::kill(nix::unistd::Pid::from_raw(pooler.id().cast_signed()), Signal::SIGTERM)
        .unwrap();
    pooler.wait().unwrap();
}
