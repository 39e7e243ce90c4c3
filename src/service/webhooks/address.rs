//! Which addresses a webhook may reach. Whoever registers one must not get into our own network.

use ipnet::IpNet;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, LazyLock};
use url::{Host, Url};

/// The ranges that IANA lists as not globally reachable, and multicast. Of IPv6, only `2000::/3` is
/// public at all, so only ranges inside it are listed.
static NOT_PUBLIC: LazyLock<Vec<IpNet>> = LazyLock::new(|| {
    "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 \
     192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 \
     224.0.0.0/3 2001::/23 2001:db8::/32 3fff::/20"
        .split(' ')
        .filter_map(|range| range.parse().ok())
        .collect()
});

#[derive(Clone, Default)]
pub struct AddressFilter {
    /// What the operator allows besides public addresses.
    pub allowed: Arc<[IpNet]>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unreachable {
    #[error("its address is private, loopback or link-local, and --webhook-allow does not list it")]
    Refused,
    #[error("its host name cannot be resolved")]
    Unresolved,
}

impl AddressFilter {
    pub fn allows(&self, address: IpAddr) -> bool {
        let within =
            |ranges: &[IpNet], address| ranges.iter().any(|range| range.contains(&address));
        within(&self.allowed, address)
            || match address {
                IpAddr::V4(_) => !within(&NOT_PUBLIC, address),
                IpAddr::V6(v6) => match inner_ipv4(v6) {
                    Some(inner) => self.allows(inner.into()),
                    None => v6.segments()[0] >> 13 == 1 && !within(&NOT_PUBLIC, address),
                },
            }
    }

    /// Refuses a URL whose host is itself a refused address. A name is left to [`Self::resolve`].
    pub fn check_literal(&self, url: &Url) -> Result<(), Unreachable> {
        let address: IpAddr = match url.host() {
            Some(Host::Ipv4(address)) => address.into(),
            Some(Host::Ipv6(address)) => address.into(),
            _ => return Ok(()),
        };
        if self.allows(address) { Ok(()) } else { Err(Unreachable::Refused) }
    }

    /// The allowed addresses of a name. Connections use nothing else, so a name that is pointed
    /// elsewhere after its registration gains nothing.
    pub async fn resolve(&self, name: &str) -> Result<Vec<SocketAddr>, Unreachable> {
        let found =
            tokio::net::lookup_host((name, 0)).await.map_err(|_| Unreachable::Unresolved)?;
        let allowed: Vec<_> = found.filter(|address| self.allows(address.ip())).collect();
        if allowed.is_empty() { Err(Unreachable::Refused) } else { Ok(allowed) }
    }
}

/// The IPv4 address that a mapped, NAT64 or 6to4 address leads to.
fn inner_ipv4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => Some((u32::from(high) << 16 | u32::from(low)).into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(listed: &[&str], host: &str) -> bool {
        let filter =
            AddressFilter { allowed: listed.iter().map(|range| range.parse().unwrap()).collect() };
        filter.check_literal(&format!("http://{host}/").parse().unwrap()).is_ok()
    }

    #[test]
    fn only_public_addresses_are_allowed_however_they_are_written() {
        assert_eq!(NOT_PUBLIC.len(), 17);
        let refused = "127.0.0.1 127.1 2130706433 0x7f.0.0.1 0177.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 \
            192.168.1.1 169.254.169.254 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 [::] [::1] [fe80::1] [fc00::1] \
            [fd00:ec2::254] [ff02::1] [::ffff:127.0.0.1] [::ffff:a9fe:a9fe] [::10.0.0.1] [::ffff:0:10.0.0.1] \
            [64:ff9b::10.0.0.1] [64:ff9b:1::1] [2002:a00:1::] [2001:0:1::1] [2001:db8::1]";
        for host in refused.split(' ') {
            assert!(!allows(&[], host), "{host}");
        }
        for host in "1.1.1.1 172.15.255.255 172.32.0.0 100.128.0.0 [2606:4700::1] [::ffff:1.1.1.1] [64:ff9b::1.1.1.1]".split(' ') {
            assert!(allows(&[], host), "{host}");
        }
    }

    #[test]
    fn a_listed_range_is_allowed_and_no_more() {
        let listed = ["10.1.0.0/16", "fd00::/8"];
        assert!(
            ["10.1.2.3", "[::ffff:10.1.2.3]", "[fd12::1]"].iter().all(|host| allows(&listed, host))
        );
        assert!(!["10.2.0.1", "127.0.0.1", "[fc00::1]"].iter().any(|host| allows(&listed, host)));
    }
}
