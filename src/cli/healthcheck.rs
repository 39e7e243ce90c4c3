use crate::startup::{self, Failure};
use std::time::Duration;

const TIMEOUT: Duration = Duration::from_secs(5);

pub async fn run(bind: &str) -> Result<(), Failure> {
    // With no roots to load, this works in an image that has none.
    let client =
        reqwest::Client::builder().no_proxy().tls_certs_only([]).timeout(TIMEOUT).build()?;
    for address in startup::resolve(bind)?.into_iter().map(startup::reachable) {
        match client.get(format!("http://{address}/health/ready")).send().await {
            Ok(response) if response.status().is_success() => return Ok(super::print("ready\n")?),
            Ok(response) => {
                return Err(
                    format!("the service at {bind} is not ready: {}", response.status()).into()
                );
            }
            Err(_) => {}
        }
    }
    Err(format!("nothing answers at {bind}; start dotbox, or name its address with --bind").into())
}
