//! Which address a request comes from, for counting it.

use actix_web::HttpRequest;
use ipnet::IpNet;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

pub fn address(request: &HttpRequest, trusted_proxies: &[IpNet]) -> IpAddr {
    let peer = request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip());
    let forwarded = request.headers().get_all("x-forwarded-for").map(|it| it.as_bytes());
    origin(peer, forwarded, trusted_proxies)
}

/// Each proxy appends whom it heard from, so the list is believed from its end for as long as it
/// was a trusted proxy that wrote it. A client can write whatever comes before that.
fn origin<'a>(
    peer: IpAddr,
    forwarded: impl DoubleEndedIterator<Item = &'a [u8]>,
    trusted: &[IpNet],
) -> IpAddr {
    let mut hops = forwarded.flat_map(|line| line.split(|byte| *byte == b',')).rev();
    let mut client = peer.to_canonical();
    while trusted.iter().any(|range| range.contains(&client))
        && let Some(earlier) = hops.next().and_then(parse)
    {
        client = earlier.to_canonical();
    }
    match client {
        IpAddr::V4(_) => client,
        // One subscriber has a whole /64.
        IpAddr::V6(v6) => Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into(),
    }
}

/// Parses one hop of `X-Forwarded-For`. Some proxies add the port.
fn parse(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.trim_matches(['[', ']']).parse().or_else(|_| hop.parse().map(|it: SocketAddr| it.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_trusted_proxies_wrote_is_believed() {
        let trusted = ["10.0.0.0/8".parse().unwrap()];
        for (peer, lines, client) in [
            ("192.0.2.1", &["198.51.100.1"][..], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["nonsense"], "10.0.0.1"),
            ("10.0.0.1", &["é, 198.51.100.1, 192.0.2.1"], "192.0.2.1"),
            ("::ffff:10.0.0.1", &["198.51.100.1", "192.0.2.1:443, 10.0.0.2"], "192.0.2.1"),
            ("10.0.0.1", &["[2001:db8:0:1::7]:443"], "2001:db8:0:1::"),
            ("2001:db8:0:1::8", &[], "2001:db8:0:1::"),
        ] {
            let found =
                origin(peer.parse().unwrap(), lines.iter().map(|it| it.as_bytes()), &trusted);
            assert_eq!(found.to_string(), client, "{lines:?}");
        }
    }
}
