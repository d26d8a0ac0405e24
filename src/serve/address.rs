//! Where to listen. Unless the GM says otherwise that is the home network, and never the internet.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use serde::Deserialize;

/// The starts of the names of containers', virtual machines' and tunnels' networks, in lower case.
const VIRTUAL: [&str; 12] = [
    "br-", "docker", "lxc", "lxd", "podman", "tap", "tun", "utun", "vboxnet", "veth", "virbr", "vm",
];

/// What the GM has asked for, in the settings or on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Address {
    pub bind: Option<IpAddr>,
    pub port: u16,
}

impl Default for Address {
    /// The port is fixed so that open pages find a restarted program.
    fn default() -> Self {
        Self { bind: None, port: 7420 }
    }
}

impl Address {
    /// What to listen on, and the host that the players are given.
    pub(super) fn choose(self) -> (SocketAddr, IpAddr) {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let usable = interfaces.iter().filter(|it| it.is_oper_up() && !it.is_p2p());
        self.among(usable.map(|it| (&*it.name, it.ip())))
    }

    fn among<'a>(
        self,
        interfaces: impl Iterator<Item = (&'a str, IpAddr)>,
    ) -> (SocketAddr, IpAddr) {
        let home = home_network(interfaces).unwrap_or(Ipv4Addr::LOCALHOST).into();
        let bind = self.bind.unwrap_or(home);
        (SocketAddr::new(bind, self.port), if bind.is_unspecified() { home } else { bind })
    }
}

/// The private address that a phone in the same room is likeliest to share a network with.
fn home_network<'a>(interfaces: impl Iterator<Item = (&'a str, IpAddr)>) -> Option<Ipv4Addr> {
    let is_virtual = |name: &str| VIRTUAL.iter().any(|it| name.to_lowercase().starts_with(it));
    let private = interfaces.filter_map(|(name, address)| match address {
        IpAddr::V4(address) if address.is_private() && !is_virtual(name) => Some(address),
        _ => None,
    });
    // Home routers give out 192.168 most often, and 172.16 least.
    private.min_by_key(|it| [192, 10, 172].iter().position(|first| *first == it.octets()[0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is listened on, and the host in the URL.
    fn chosen(bind: Option<&str>, interfaces: &[(&str, &str)]) -> String {
        let address = Address { bind: bind.map(|it| it.parse().unwrap()), ..Address::default() };
        let (listens, host) =
            address.among(interfaces.iter().map(|it| (it.0, it.1.parse().unwrap())));
        format!("{listens} {host}")
    }

    const LAPTOP: [(&str, &str); 6] = [
        ("lo", "127.0.0.1"),
        ("virbr0", "192.168.122.1"),
        ("eth0", "203.0.113.9"),
        ("eth1", "10.0.0.7"),
        ("wlan0", "2001:db8::5"),
        ("wlan0", "192.168.1.20"),
    ];

    #[test]
    fn by_default_it_listens_on_the_home_network_alone() {
        assert_eq!(chosen(None, &LAPTOP), "192.168.1.20:7420 192.168.1.20");
        assert_eq!(chosen(None, &LAPTOP[..5]), "10.0.0.7:7420 10.0.0.7");
    }

    #[test]
    fn without_one_it_listens_on_loopback_and_not_on_a_public_address() {
        assert_eq!(chosen(None, &LAPTOP[..3]), "127.0.0.1:7420 127.0.0.1");
        assert_eq!(chosen(None, &[("vEthernet (WSL)", "172.20.0.1")]), "127.0.0.1:7420 127.0.0.1");
        assert_eq!(chosen(None, &[]), "127.0.0.1:7420 127.0.0.1");
    }

    #[test]
    fn the_gms_choice_stands_and_the_url_has_a_host_that_can_be_reached() {
        assert_eq!(chosen(Some("::1"), &LAPTOP), "[::1]:7420 ::1");
        assert_eq!(chosen(Some("0.0.0.0"), &LAPTOP), "0.0.0.0:7420 192.168.1.20");
    }
}
