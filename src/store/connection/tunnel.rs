//! TLS to Postgres for the cases that sqlx gets wrong. sqlx cannot be given a stream, so it connects to a Unix socket
//! in a private folder, and this forwards that over TLS.

use super::tls::Tls;
use super::verifier;
use rustls::pki_types::ServerName;
use sqlx::postgres::PgSslMode;
use std::fs::Permissions;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tempfile::TempDir;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, copy, sink, split};
use tokio::net::{TcpStream, UnixListener, UnixStream};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsConnector;
use tokio_util::either::Either;
use tokio_util::task::AbortOnDropHandle;

/// The message of Postgres's protocol that asks for TLS.
const SSL_REQUEST: [u8; 8] = [0, 0, 0, 8, 4, 210, 22, 47];
/// Longer than any caller waits.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(15);

pub struct Tunnel {
    folder: TempDir,
    _listening: AbortOnDropHandle<()>,
}

struct Server {
    address: (String, u16),
    name: ServerName<'static>,
    connector: TlsConnector,
    may_be_plain: bool,
}

impl Tunnel {
    /// It connects to `address` if there is one, and else to `host`.
    pub fn open(host: &str, address: Option<String>, port: u16, tls: &Tls) -> Result<Self, String> {
        let host = host.trim_matches(['[', ']']).to_owned();
        let server = Arc::new(Server {
            name: host
                .clone()
                .try_into()
                .map_err(|_| format!("{host:?} is no name that a certificate can have"))?,
            address: (address.unwrap_or(host), port),
            connector: Arc::new(verifier::config(tls)?).into(),
            may_be_plain: matches!(tls.mode, PgSslMode::Prefer),
        });
        let listen = || {
            let folder = tempfile::Builder::new()
                .prefix("dotbox")
                .permissions(Permissions::from_mode(0o700))
                .tempdir()?;
            io::Result::Ok((
                UnixListener::bind(folder.path().join(format!(".s.PGSQL.{port}")))?,
                folder,
            ))
        };
        let (listener, folder) = listen().map_err(|error| {
            format!("sslrootcert and sslcert need a TMPDIR that can be written: {error}")
        })?;
        let listening = tokio::spawn(async move {
            loop {
                match listener.accept().await {
                    Ok((client, _)) => drop(tokio::spawn(Arc::clone(&server).serve(client))),
                    // The process may be out of file descriptors, so it waits and tries again.
                    Err(_) => sleep(Duration::from_millis(100)).await,
                }
            }
        });
        Ok(Self { folder, _listening: AbortOnDropHandle::new(listening) })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }
}

impl Server {
    async fn serve(self: Arc<Self>, mut client: UnixStream) -> io::Result<u64> {
        match timeout(HANDSHAKE_TIMEOUT, self.connect()).await? {
            Ok(server) => {
                let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
                    (client.split(), split(server));
                tokio::select! {
                    sent = copy(&mut from_client, &mut to_server) => sent,
                    received = copy(&mut from_server, &mut to_client) => received,
                }
            }
            Err(error) => {
                // As Postgres would say it, so that the cause reaches whoever is connecting.
                let fields = format!("SFATAL\0VFATAL\0C08001\0M{error}\0\0");
                let length = (fields.len() as u32 + 4).to_be_bytes();
                client.write_all(&[b"E", &length[..], fields.as_bytes()].concat()).await?;
                copy(&mut client, &mut sink()).await
            }
        }
    }

    async fn connect(&self) -> io::Result<impl AsyncRead + AsyncWrite + use<>> {
        let mut stream = TcpStream::connect(self.address.clone()).await?;
        stream.set_nodelay(true)?;
        stream.write_all(&SSL_REQUEST).await?;
        match stream.read_u8().await? {
            b'S' => Ok(Either::Left(self.connector.connect(self.name.clone(), stream).await?)),
            b'N' if self.may_be_plain => Ok(Either::Right(stream)),
            _ => Err(io::Error::other("server does not support TLS")),
        }
    }
}
