//! A machine with no Postgres, and a mirror on loopback whose release wraps the real programs.

use crate::support::*;
use actix_web::{App, HttpRequest, HttpResponse, HttpServer, web};
use sha2::{Digest, Sha256};
use std::io::Cursor;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

struct Machine {
    data: tempfile::TempDir,
    mirror: String,
    downloads: Arc<AtomicUsize>,
}

impl Machine {
    /// Its mirror has only `archive`.
    fn new(archive: Vec<u8>, checksum: impl FnOnce(String) -> Option<String>) -> Self {
        let checksum =
            checksum(Sha256::digest(&archive).iter().map(|byte| format!("{byte:02x}")).collect());
        let downloads = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&downloads);
        let file = move |request: HttpRequest| {
            std::future::ready(match (request.path().split_once(".jar"), &checksum) {
                (Some((_, ".sha256")), Some(checksum)) => HttpResponse::Ok().body(checksum.clone()),
                (Some((_, "")), _) => {
                    counter.fetch_add(1, Ordering::SeqCst);
                    HttpResponse::Ok().body(archive.clone())
                }
                _ => HttpResponse::NotFound().finish(),
            })
        };
        let server = HttpServer::new(move || App::new().default_service(web::to(file.clone())));
        let server = server.workers(1).disable_signals().bind("127.0.0.1:0").unwrap();
        let mirror = format!("http://{}", server.addrs()[0]);
        tokio::spawn(server.run());
        Self { data: open_folder(), mirror, downloads }
    }

    fn dotbox(&self, arguments: &[&str]) -> Command {
        let mut command = dotbox();
        command
            .args(arguments)
            .env("DOTBOX_DATA_DIR", self.data.path())
            .env("NO_PROXY", "127.0.0.1");
        command
            .env("DOTBOX_POSTGRES_BIN", self.data.path().join("none"))
            .env("DOTBOX_POSTGRES_MIRROR", &self.mirror);
        command
    }
}

fn real(program: &str) -> String {
    format!("exec '{}' \"$@\"", programs_dir().join(program).display())
}

/// A tar file with the two programs in `folder`, each a shell script.
fn release(folder: &str, script: impl Fn(&str) -> String) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for program in ["postgres", "initdb"] {
        let content = format!("#!/bin/sh\n{}\n", script(program));
        let mut header = tar::Header::new_gnu();
        header.set_mode(0o755);
        header.set_size(content.len() as u64);
        archive
            .append_data(&mut header, format!("{folder}/{program}"), content.as_bytes())
            .unwrap();
    }
    archive.into_inner().unwrap()
}

fn jar(script: impl Fn(&str) -> String) -> Vec<u8> {
    let mut jar = zip::ZipWriter::new(Cursor::new(Vec::new()));
    jar.start_file("postgres-linux-x86_64.txz", zip::write::SimpleFileOptions::default()).unwrap();
    lzma_rs::xz_compress(&mut &release("bin", script)[..], &mut jar).unwrap();
    jar.finish().unwrap().into_inner()
}

#[tokio::test(flavor = "multi_thread")]
async fn programs_of_another_release_in_the_data_folder_are_used_with_no_download() {
    let machine = Machine::new(jar(real), Some);
    let programs = machine.data.path().join("programs/17.11.0");
    tar::Archive::new(&release("bin", real)[..]).unpack(programs).unwrap();
    assert!(machine.dotbox(&["migrate"]).output().unwrap().status.success());
    assert_eq!(machine.downloads.load(Ordering::SeqCst), 0);
}

#[tokio::test(flavor = "multi_thread")]
async fn postgres_is_downloaded_once() {
    let machine = Machine::new(jar(real), Some);
    for announced in [true, false] {
        let output = machine.dotbox(&["migrate"]).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(said.contains("Downloading Postgres"), announced);
    }
    assert_eq!(machine.downloads.load(Ordering::SeqCst), 1);
    let message = failure_of(machine.dotbox(&["exec", "pg_absent"]).env("PATH", ""));
    assert!(message.contains("no client programs; install"), "{message}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_failed_download_keeps_its_cause_and_names_the_command_that_installs_postgres() {
    let mut unreachable = Machine::new(jar(real), Some);
    unreachable.mirror = format!("http://127.0.0.1:{}", free_port());
    for (machine, cause) in [
        (Machine::new(jar(real), |_| Some("0".repeat(64))), "checksum"),
        (Machine::new(jar(real), |_| None), "404"),
        (unreachable, "refused"),
    ] {
        let message = failure_of(&mut machine.dotbox(&["migrate"]));
        assert!(message.contains(cause) && message.contains("install it with `"), "{message}");
        assert!(!machine.data.path().join("programs").exists());
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_download_that_does_not_load_names_its_library_and_is_not_fetched_again() {
    let loader = "echo 'error while loading shared libraries: libxml2.so.2' >&2; exit 127";
    let machine = Machine::new(jar(|_| loader.to_owned()), Some);
    for _ in 0..2 {
        let message = failure_of(&mut machine.dotbox(&["migrate"]));
        assert!(
            message.contains("libxml2.so.2") && message.contains("install it with `"),
            "{message}"
        );
    }
    assert_eq!(machine.downloads.load(Ordering::SeqCst), 1);
}
