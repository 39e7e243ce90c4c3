//! The guards of a service with no API key, where anyone who reaches it may do everything.
//!
//! It listens on loopback only, but a proxy or a web page on the same machine could still carry
//! requests from outside.

use super::Origins;
use super::code::Code;
use super::problem::{Problem, Result};
use actix_web::http::header::{HOST, HeaderMap, ORIGIN};
use url::{Host, Url};

const PROXY_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-real-ip", "x-client-ip", "true-client-ip", "cf-connecting-ip"];

pub fn check(headers: &HeaderMap, listed: &Origins) -> Result<()> {
    let refuse = |cause: String| {
        Err(Problem::new(
            Code::Forbidden,
            format!("{cause}, and this service has no API key; start it with --api-key"),
        ))
    };
    let by_proxy = |name: &&str| name.starts_with("x-forwarded-") || PROXY_HEADERS.contains(name);
    if let Some(name) = headers.keys().map(|name| name.as_str()).find(by_proxy) {
        return refuse(format!("{name}: the request came through a proxy"));
    }
    let texts = |name| headers.get_all(name).map(|value| value.to_str().unwrap_or_default());
    if !texts(HOST).all(|host| is_local(&format!("http://{host}")) || listed.has_host(host)) {
        return refuse("Host: it is not local".to_owned());
    }
    if !texts(ORIGIN).all(|origin| is_local(origin) || listed.contains(origin)) {
        return refuse("Origin: it is neither local nor a listed --cors-origin".to_owned());
    }
    Ok(())
}

fn is_local(url: &str) -> bool {
    Url::parse(url).is_ok_and(|url| match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    })
}
