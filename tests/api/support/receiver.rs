//! A webhook receiver on loopback.

use super::{Client, Value, eventually, json, spec};
use actix_web::{App, HttpRequest, HttpResponse, HttpServer, web};
use std::sync::atomic::{AtomicU16, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Received {
    pub path: String,
    pub id: String,
    pub timestamp: String,
    pub signature: String,
    pub text: String,
    pub body: Value,
}

#[derive(Clone)]
pub struct Receiver {
    pub url: String,
    status: Arc<AtomicU16>,
    pub retry_after: Arc<Mutex<String>>,
    /// How long it takes to answer.
    pub delay: Arc<Mutex<Duration>>,
    received: Arc<Mutex<Vec<Received>>>,
}

impl Receiver {
    pub const ALLOW: &[&str] = &["--webhook-allow", "127.0.0.1/32"];
    /// As a status: never answer.
    pub const HANG: u16 = 0;

    pub fn start() -> Self {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/hook", listener.local_addr().unwrap());
        let receiver = Self {
            url,
            status: Arc::new(204.into()),
            retry_after: Arc::default(),
            delay: Arc::default(),
            received: Arc::default(),
        };
        let shared = web::Data::new(receiver.clone());
        let server = HttpServer::new(move || {
            App::new().app_data(shared.clone()).default_service(web::to(Self::receive))
        });
        tokio::spawn(server.workers(1).disable_signals().listen(listener).unwrap().run());
        receiver
    }

    async fn receive(this: web::Data<Self>, request: HttpRequest, text: String) -> HttpResponse {
        let header = |name| {
            request.headers().get(name).map_or("", |value| value.to_str().unwrap()).to_owned()
        };
        let status = this.status.load(Ordering::SeqCst);
        this.received.lock().unwrap().push(Received {
            path: request.path().to_owned(),
            id: header("webhook-id"),
            timestamp: header("webhook-timestamp"),
            signature: header("webhook-signature"),
            body: serde_json::from_str(&text).unwrap_or_default(),
            text,
        });
        let delay = *this.delay.lock().unwrap();
        tokio::time::sleep(delay).await;
        if status == Self::HANG {
            std::future::pending::<()>().await;
        }
        HttpResponse::build(status.try_into().unwrap())
            .insert_header(("location", "/elsewhere"))
            .insert_header(("retry-after", this.retry_after.lock().unwrap().as_str()))
            .finish()
    }

    /// Registers this receiver, and returns the webhook's path.
    pub async fn register(&self, client: &Client, events: &[&str]) -> String {
        let reply = client.post("/v1/webhooks", json!({"url": self.url, "events": events})).await;
        assert_eq!(reply.status, 201, "{}", reply.text);
        reply.header("location").to_owned()
    }

    pub fn answer_with(&self, status: u16) {
        self.status.store(status, Ordering::SeqCst);
    }

    pub fn received(&self) -> Vec<Received> {
        let received = self.received.lock().unwrap().clone();
        for it in &received {
            let is_of_game = it.body["data"].get("game").is_some();
            spec::check_body(&it.body, if is_of_game { "WebhookEvent" } else { "TournamentEvent" });
        }
        received
    }

    pub async fn wait_for(&self, count: usize) -> Vec<Received> {
        eventually("the webhooks arrive", async || self.received.lock().unwrap().len() >= count)
            .await;
        self.received()
    }
}
