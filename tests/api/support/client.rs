//! An HTTP client that holds every answer against the OpenAPI document.

use super::{Value, spec, text};
use reqwest::header::HeaderMap;

#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    pub base: String,
    pub bearer: Option<String>,
    headers: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null unless the body is JSON.
    pub body: Value,
}

impl Client {
    pub fn new(address: &str) -> Self {
        #[expect(deprecated, reason = "it is the provider that the program is built with")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        // The pool sometimes opens a spare connection. The server answers 408 if that stays unused for five
        // seconds, and the next request may take this for its own answer.
        let after_408 = reqwest::retry::for_host("127.0.0.1").no_budget().classify_fn(|exchange| {
            if exchange.status().is_some_and(|it| it == 408) {
                exchange.retryable()
            } else {
                exchange.success()
            }
        });
        let http = reqwest::Client::builder()
            .retry(after_408)
            .no_proxy()
            .tls_certs_only([])
            .redirect(reqwest::redirect::Policy::none());
        Self {
            http: http.build().unwrap(),
            base: format!("http://{address}"),
            bearer: None,
            headers: Vec::new(),
        }
    }

    pub fn with_bearer(&self, bearer: &str) -> Self {
        Self { bearer: Some(bearer.to_owned()), ..self.clone() }
    }

    pub fn anonymous(&self) -> Self {
        Self { bearer: None, ..self.clone() }
    }

    /// The same caller, at another instance.
    pub fn at(&self, server: &super::Server) -> Self {
        Self { base: format!("http://{}", server.address), ..self.clone() }
    }

    pub fn with_header(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((name.to_owned(), value.to_owned()));
        client
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send("GET", path, "").await
    }

    /// The body of a successful GET.
    pub async fn read(&self, path: &str) -> Value {
        self.get(path).await.expect(200)
    }

    /// The value of a metric, named without its prefix and with its labels.
    pub async fn metric(&self, name: &str) -> f64 {
        let (all, start) = (self.get("/metrics").await.text, format!("dotbox_{name} "));
        let value = all.lines().find_map(|line| line.strip_prefix(&start));
        value.unwrap_or_else(|| panic!("no {name} in {all}")).parse().unwrap()
    }

    /// Waits until so many moves or offers have reached the writer, whether or not it can store them.
    pub async fn wait_for_writer_to_get(&self, changes: u8) {
        super::eventually("they reach the writer", async || {
            let taken = self.metric(r#"batch_size_sum{lane="moves"}"#).await;
            taken + self.metric(r#"queue_depth{queue="moves"}"#).await == f64::from(changes)
        })
        .await;
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, body.to_string()).await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, "").await
    }

    pub async fn send(&self, method: &str, path: &str, body: impl Into<reqwest::Body>) -> Reply {
        self.try_send(method, path, body).await.unwrap()
    }

    pub async fn try_send(
        &self,
        method: &str,
        path: &str,
        body: impl Into<reqwest::Body>,
    ) -> reqwest::Result<Reply> {
        let response = self.request(method, path).body(body).send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = String::from_utf8_lossy(&response.bytes().await?).into_owned();
        let reply =
            Reply { status, headers, body: serde_json::from_str(&text).unwrap_or_default(), text };
        spec::check(method, path, &reply);
        Ok(reply)
    }

    pub fn request(&self, method: &str, path: &str) -> reqwest::RequestBuilder {
        let request = self.http.request(method.parse().unwrap(), format!("{}{path}", self.base));
        let request =
            self.bearer.iter().fold(request, |request, bearer| request.bearer_auth(bearer));
        self.headers.iter().fold(request, |request, (name, value)| request.header(name, value))
    }
}

impl Reply {
    #[track_caller]
    pub fn expect(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        self.body
    }

    /// Asserts a problem with this code, and returns it.
    #[track_caller]
    pub fn refused(self, code: &str) -> Value {
        assert_eq!(self.body["code"], code, "{} {}", self.status, self.text);
        self.body
    }

    /// Asserts `invalid_request`, with a detail that has `words` in it.
    #[track_caller]
    pub fn invalid(self, words: &str) {
        let problem = self.refused("invalid_request");
        assert_eq!(problem["status"], 422);
        assert!(text(&problem["detail"]).contains(words), "no {words:?} in {problem}");
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
