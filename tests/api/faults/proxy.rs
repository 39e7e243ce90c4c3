//! A way to Postgres that can break in the middle of a commit.

use crate::support::eventually;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use tokio::io::{self, AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream, UnixStream};
use tokio_util::either::Either;

pub struct Proxy {
    pub url: String,
    cuts_left: Arc<AtomicU32>,
}

impl Proxy {
    /// `socket` is a path, or a host and its port.
    pub async fn start(socket: String, [user, database]: [&str; 2]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!(
            "postgres://{user}@{}/{database}?sslmode=disable",
            listener.local_addr().unwrap()
        );
        let proxy = Self { url, cuts_left: Arc::default() };
        let cuts_left = Arc::clone(&proxy.cuts_left);
        tokio::spawn(async move {
            while let Ok((service, _)) = listener.accept().await {
                tokio::spawn(relay(service, socket.clone(), Arc::clone(&cuts_left)));
            }
        });
        proxy
    }

    pub async fn cut_commits(&self, count: u32) {
        self.cuts_left.store(count, SeqCst);
        eventually("the connections are cut", async || self.cuts_left.load(SeqCst) == 0).await;
    }
}

/// Cuts by turns before Postgres has all of a write, as soon as it has, and in place of its answer.
async fn relay(
    mut service: TcpStream,
    socket: String,
    cuts_left: Arc<AtomicU32>,
) -> io::Result<()> {
    service.set_nodelay(true)?;
    let mut postgres = match socket.starts_with('/') {
        true => Either::Left(UnixStream::connect(socket).await?),
        false => Either::Right(
            TcpStream::connect(socket).await.and_then(|it| it.set_nodelay(true).map(|()| it))?,
        ),
    };
    let (mut request, mut answer) = (vec![0; 65_536], vec![0; 65_536]);
    loop {
        tokio::select! {
            read = service.read(&mut request) => {
                let request = &request[..read?];
                // A batch of moves names their events, and a transaction ends with a word.
                let has = |word: &[u8]| request.windows(word.len()).any(|it| it == word);
                let commits = has(b"turn_changed") || has(b"COMMIT");
                let take_one = || cuts_left.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)).ok();
                let cut = commits.then(take_one).flatten().map(|left| left % 3);
                postgres.write_all(if cut == Some(0) { &request[..request.len() / 2] } else { request }).await?;
                if cut == Some(2) {
                    postgres.read_u8().await?;
                }
                if cut.is_some() || request.is_empty() {
                    return Ok(());
                }
            }
            read = postgres.read(&mut answer) => match read? {
                0 => return Ok(()),
                length => service.write_all(&answer[..length]).await?,
            },
        }
    }
}
