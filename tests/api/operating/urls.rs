//! A database URL means what it means to psql, or is refused.

use crate::support::*;
use nix::sys::signal::Signal;

#[tokio::test]
async fn each_ignored_parameter_is_named_without_its_value() {
    let database = Database::create().await;
    let url = format!("{}&schema=hunter2&pgbouncer=true", database.url);
    let output = dotbox().env("DATABASE_URL", url).arg("migrate").output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    for named in ["WARN", "schema (use --schema)", "pgbouncer"] {
        assert!(log.contains(named) && !log.contains("hunter2"), "{log}");
    }
}

#[test]
fn a_connection_is_never_less_safe_than_was_asked() {
    let mut cluster = Cluster::create();
    cluster.start();
    let migrate = |parameters: &str| {
        let mut command = dotbox();
        command.arg("migrate").env("DATABASE_URL", cluster.url_as("postgres", parameters));
        command
    };
    for (parameters, cause) in [
        ("ssl=true", "does not support TLS"),
        ("requiressl=1", "does not support TLS"),
        ("sslrootcert=system", "does not support TLS"),
        ("channel_binding=require", "sslmode=verify-full in its place"),
        ("sslMode=require", "sslMode: dotbox cannot"),
        ("gssencmode=require", "gssencmode: dotbox cannot"),
        ("sslcrl=list.pem", "sslcrl: dotbox cannot"),
        ("require_auth=scram-sha-256", "require_auth: dotbox cannot"),
        ("sslmode=allow", "does not read allow"),
        ("passfile=secrets", "does not read passfile"),
    ] {
        let message = failure_of(&mut migrate(parameters));
        assert!(message.contains(cause), "{message}");
    }
    for (variable, value, cause) in [
        ("PGSSLMODE", "requir", "PGSSLMODE must be"),
        ("PGCHANNELBINDING", "require", "PGCHANNELBINDING"),
        ("PGREQUIRESSL", "1", "does not support TLS"),
    ] {
        assert!(failure_of(migrate("").env(variable, value)).contains(cause));
    }
    assert!(
        failure_of(migrate("").env("DATABASE_URL", "host=db password=hunter2"))
            .contains("host=... dbname=...")
    );
    assert!(migrate("channel_binding=prefer&gssencmode=disable").status().unwrap().success());
}

#[tokio::test]
async fn a_socket_takes_a_login_and_any_sslmode_and_a_plus_is_a_plus() {
    let database = Database::empty().await;
    let socket = database
        .url
        .replacen("postgres://", "postgresql://dotbox:unused@", 1)
        .replace("sslmode=disable", "sslmode=require");
    assert!(
        socket.contains("@/")
            && dotbox().env("DATABASE_URL", socket).arg("migrate").status().unwrap().success()
    );

    let mut cluster = Cluster::create();
    std::fs::write(
        cluster.file("data/pg_hba.conf"),
        "host all postgres all trust\nhost all all all scram-sha-256",
    )
    .unwrap();
    cluster.start();
    cluster.ask("create role app login superuser password 'a+b'");
    assert!(
        dotbox()
            .env("DATABASE_URL", cluster.url_as("app", "password=a+b"))
            .arg("migrate")
            .status()
            .unwrap()
            .success()
    );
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
    for mode in ["require", "verify-ca", "verify-full"] {
        let mut wrong = migrate(&format!("sslmode={mode}&sslrootcert={other}"));
        assert!(
            failure_of(wrong.env("SSL_CERT_FILE", &own)).contains("sslrootcert"),
            "the system's authorities count"
        );
    }
    let by_other_name = |mode: &str| {
        migrate(&format!("host=elsewhere.test&hostaddr=127.0.0.1&sslmode={mode}&sslrootcert={own}"))
    };
    connects(&mut by_other_name("verify-ca"));
    assert!(failure_of(&mut by_other_name("verify-full")).contains("subjectAltName"));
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
#[ignore = "needs openssl"]
async fn games_are_played_over_tls_with_a_client_certificate_of_version_1() {
    let mut cluster = Cluster::create();
    let script = "key='-newkey rsa:2048 -nodes'
        openssl req -x509 $key -keyout ca.key -out ca.crt -subj /CN=authority
        signed='-CA ca.crt -CAkey ca.key'
        echo subjectAltName=IP:127.0.0.1 > extension
        openssl req -new $key -keyout data/server.key -subj /CN=server | openssl x509 -req $signed -set_serial 1 -extfile extension -out data/server.crt
        openssl req -new $key -keyout app.key -subj /CN=app -out app.csr
        openssl req -x509v1 -in app.csr $signed -out app.crt || openssl x509 -req -in app.csr $signed -set_serial 2 -out app.crt
        openssl x509 -in app.crt -text | grep 'Version: 1'
        printf 'host all postgres all trust\nhostssl all app all cert\n' > data/pg_hba.conf";
    cluster.run("sh", &["-ec", script]);
    cluster.set("ssl = on\nssl_ca_file = '../ca.crt'");
    cluster.start();
    cluster.ask("create role app login superuser");
    let [authority, certificate, key] =
        ["ca.crt", "app.crt", "app.key"].map(|name| cluster.file(name).display().to_string());
    let url = cluster.url_as(
        "app",
        &format!("sslmode=verify-full&sslrootcert={authority}&sslcert={certificate}&sslkey={key}"),
    );
    let server = serve_at(&url, &[]);
    assert!(server.banner.contains(&format!("127.0.0.1:{}", cluster.port)), "{}", server.banner);
    let (client, mut rng) = (server.client(), rand::SeedableRng::seed_from_u64(1));
    let game = client.play(&client.guests(8, 8).await, &shuffled_edges(8, 8, &mut rng)).await;

    cluster.stop(Signal::SIGINT);
    cluster.start();
    eventually("it is back", async || client.get(&path(&game, "/replay")).await.status == 200)
        .await;
}
