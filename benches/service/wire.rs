//! A bare HTTP/1.1 connection. The load shares its cores with the service, so it must be cheap.

use crate::support::Value;
use std::io::Write;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

pub struct Wire {
    stream: TcpStream,
    buffer: Vec<u8>,
    /// How often it was answered 503.
    pub shed: usize,
}

impl Wire {
    pub async fn connect(address: &str) -> Self {
        let stream = TcpStream::connect(address).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self { stream, buffer: Vec::with_capacity(2048), shed: 0 }
    }

    /// The status and the body of the answer. After a 503 it waits and asks again, as clients must.
    pub async fn send(
        &mut self,
        method: &str,
        path: &str,
        bearer: &str,
        body: &str,
    ) -> (u16, &str) {
        loop {
            let body_start = self.send_for_head(method, path, bearer, body).await;
            let head = str::from_utf8(&self.buffer[..body_start]).unwrap();
            let status = head[9..12].parse().unwrap();
            let end = body_start + number_after(head, "content-length: ");
            let retry_after = (status == 503).then(|| number_after(head, "retry-after: "));
            while self.buffer.len() < end {
                self.read_more().await;
            }
            let Some(seconds) = retry_after else {
                // A compressed body is not read.
                return (status, str::from_utf8(&self.buffer[body_start..]).unwrap_or_default());
            };
            self.shed += 1;
            tokio::time::sleep(Duration::from_secs(seconds as u64)).await;
        }
    }

    pub async fn create(&mut self, path: &str, bearer: &str, body: &Value) -> Value {
        let (status, answer) = self.send("POST", path, bearer, &body.to_string()).await;
        assert_eq!(status, 201, "{answer}");
        serde_json::from_str(answer).unwrap()
    }

    /// Long-polls a game of which the caller has `version`, and returns its next version and ply.
    pub async fn poll(&mut self, game: &str, bearer: &str, version: usize) -> (usize, usize) {
        let with_tag = format!("{bearer}\r\nif-none-match: \"{version}\"");
        let (status, game) = self.send("GET", &format!("{game}?wait=25"), &with_tag, "").await;
        assert_eq!(status, 200, "{game}");
        (number_at(game, r#""version":"#), number_at(game, r#""ply":"#))
    }

    /// The ply of a stream's next event, or of the last that has come with it.
    pub async fn next_ply(&mut self) -> usize {
        loop {
            let text = str::from_utf8(&self.buffer).unwrap();
            if let Some(end) = text.rfind("\n\n")
                && let Some((_, id)) = text[..end].rsplit_once("\nid: ")
            {
                let ply = number_at(id, ".");
                self.buffer.drain(..end);
                return ply;
            }
            self.read_more().await;
        }
    }

    /// Opens an event stream, and waits for its first event.
    pub async fn subscribe(&mut self, path: &str, bearer: &str) {
        self.send_for_head("GET", path, bearer, "").await;
        assert!(
            self.buffer.starts_with(b"HTTP/1.1 200"),
            "{}",
            String::from_utf8_lossy(&self.buffer)
        );
        self.read_until(r#""moves":[]"#).await;
    }

    pub async fn read_until(&mut self, text: &str) {
        while !String::from_utf8_lossy(&self.buffer).contains(text) {
            self.read_more().await;
        }
        self.buffer.clear();
    }

    /// Returns where the body begins in the buffer.
    pub async fn send_for_head(
        &mut self,
        method: &str,
        path: &str,
        bearer: &str,
        body: &str,
    ) -> usize {
        self.buffer.clear();
        let length = body.len();
        write!(
            self.buffer,
            "{method} {path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {bearer}\r\n\
             content-type: application/json\r\ncontent-length: {length}\r\n\r\n{body}"
        )
        .unwrap();
        self.stream.write_all(&self.buffer).await.unwrap();
        self.buffer.clear();
        loop {
            self.read_more().await;
            if let Some(end) = self.buffer.windows(4).position(|bytes| bytes == b"\r\n\r\n") {
                return end + 4;
            }
        }
    }

    async fn read_more(&mut self) {
        assert!(self.stream.read_buf(&mut self.buffer).await.unwrap() > 0, "the service hung up");
    }
}

fn number_at(text: &str, after: &str) -> usize {
    let digits = text.split_once(after).unwrap().1.bytes().take_while(u8::is_ascii_digit);
    digits.fold(0, |number, digit| 10 * number + usize::from(digit - b'0'))
}

fn number_after(head: &str, name: &str) -> usize {
    head.lines().find_map(|line| line.strip_prefix(name)).map_or(0, |it| it.parse().unwrap())
}
