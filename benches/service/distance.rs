//! A way to Postgres on which a round trip takes as long as to a managed one.

use crate::support::Database;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::net::UnixStream;
use std::thread;
use std::time::Duration;

const ROUND_TRIP: Duration = Duration::from_millis(2);

/// A URL of `database` that is two milliseconds away. It uses threads, as tokio's timers are too coarse.
pub fn far_url(database: &Database) -> String {
    let socket = format!("{}/.s.PGSQL.5432", database.ask("show unix_socket_directories"));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        for service in listener.incoming().flatten() {
            let postgres = UnixStream::connect(&socket).unwrap();
            thread::spawn(move || relay(service, postgres));
        }
    });
    format!("postgres://dotbox@{address}/{}?sslmode=disable", database.name)
}

fn relay(mut service: TcpStream, mut postgres: UnixStream) -> io::Result<()> {
    service.set_nodelay(true)?;
    let (mut answers, mut to_service) = (postgres.try_clone()?, service.try_clone()?);
    thread::spawn(move || io::copy(&mut answers, &mut to_service));
    let mut request = vec![0; 1 << 20];
    while let Ok(length @ 1..) = service.read(&mut request) {
        thread::sleep(ROUND_TRIP);
        postgres.write_all(&request[..length])?;
    }
    postgres.shutdown(Shutdown::Both)
}
