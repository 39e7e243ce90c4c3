//! How safe a connection is asked to be, by its URL and the environment. What cannot be done is refused.

use sqlx::postgres::PgSslMode;
use std::path::PathBuf;

/// Each environment variable, with the parameter that it supplies if the URL lacks it.
const VARIABLES: [(&str, &str); 13] = [
    ("PGSSLMODE", "sslmode"),
    ("PGREQUIRESSL", "requiressl"),
    ("PGSSLROOTCERT", "sslrootcert"),
    ("PGSSLCERT", "sslcert"),
    ("PGSSLKEY", "sslkey"),
    ("PGSSLCRL", "sslcrl"),
    ("PGSSLCRLDIR", "sslcrldir"),
    ("PGSSLCERTMODE", "sslcertmode"),
    ("PGSSLMINPROTOCOLVERSION", "ssl_min_protocol_version"),
    ("PGCHANNELBINDING", "channel_binding"),
    ("PGGSSENCMODE", "gssencmode"),
    ("PGREQUIREAUTH", "require_auth"),
    ("PGREQUIREPEER", "requirepeer"),
];

pub struct Tls {
    pub mode: PgSslMode,
    /// The only authorities to trust. With none, the modes that verify trust the system's.
    pub authorities: Option<PathBuf>,
    /// The files of the client's certificate and of its key.
    pub identity: Option<(PathBuf, PathBuf)>,
}

impl Tls {
    pub const NONE: Self = Self { mode: PgSslMode::Disable, authorities: None, identity: None };

    /// Whether a parameter of this name, in any driver's spelling or mistyped, may ask for protection.
    pub fn is_about_security(name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        ["ssl", "tls", "gssenc", "channel", "require", "encrypt"]
            .iter()
            .any(|part| name.contains(part))
    }

    pub fn asked_by(parameters: &[(String, String)]) -> Result<Self, String> {
        let is_given = |wanted: &str| parameters.iter().any(|(name, _)| name == wanted);
        let variables = VARIABLES.into_iter().filter(|(_, name)| !is_given(name)).filter_map(
            |(variable, name)| {
                Some((
                    variable,
                    name,
                    std::env::var(variable).ok().filter(|value| !value.is_empty())?,
                ))
            },
        );
        let in_url = parameters.iter().filter(|(name, _)| Self::is_about_security(name));
        let (mut mode, mut is_required, mut files) = (PgSslMode::Prefer, false, [None, None, None]);
        for (source, name, value) in
            variables.chain(in_url.map(|(name, value)| (&**name, &**name, value.clone())))
        {
            match (name, &*value.to_ascii_lowercase()) {
                ("sslmode" | "ssl-mode", word) => {
                    let known = word.parse().ok().filter(|_| word != "allow");
                    mode = known.ok_or(format!("{source} must be disable, prefer, require, verify-ca or verify-full; dotbox does not read allow"))?;
                }
                ("ssl" | "requiressl", "true" | "1" | "require") => is_required = true,
                ("sslrootcert" | "ssl-root-cert" | "ssl-ca", _) => files[0] = Some(value),
                ("sslcert" | "ssl-cert", _) => files[1] = Some(value),
                ("sslkey" | "ssl-key", _) => files[2] = Some(value),
                // These ask for no more than dotbox does anyway.
                ("ssl" | "requiressl", "false" | "0")
                | ("channel_binding" | "gssencmode", "prefer" | "disable")
                | ("ssl_min_protocol_version", "tlsv1" | "tlsv1.1" | "tlsv1.2")
                | ("sslcertmode", "allow")
                | ("sslcompression" | "sslsni" | "sslnegotiation", _) => {}
                ("channel_binding", _) => {
                    return Err(format!(
                        "{source}: dotbox cannot bind the channel; put sslmode=verify-full in its place, which also keeps out a man in the middle"
                    ));
                }
                _ => {
                    let source = source.escape_debug();
                    return Err(format!(
                        "{source}: dotbox cannot do this, and will not connect less safely than was asked; take it out, and say what you need with sslmode and sslrootcert"
                    ));
                }
            }
        }
        let [authorities, certificate, key] =
            files.map(|file| file.filter(|it| !it.is_empty()).map(PathBuf::from));
        if certificate.is_some() != key.is_some() {
            return Err("sslcert and sslkey must be given together".to_owned());
        }
        if is_required && matches!(mode, PgSslMode::Disable | PgSslMode::Prefer) {
            mode = PgSslMode::Require;
        }
        let usual_file =
            || Some(dirs::home_dir()?.join(".postgresql/root.crt")).filter(|file| file.exists());
        let (mode, authorities) = match (mode, authorities.or_else(usual_file)) {
            (PgSslMode::Disable, _) => return Ok(Self::NONE),
            (_, Some(file)) if file.as_os_str() == "system" => (PgSslMode::VerifyFull, None),
            // Anyone can get some certificate from one of the system's authorities.
            (PgSslMode::VerifyCa, None) => (PgSslMode::VerifyFull, None),
            asked => asked,
        };
        Ok(Self { mode, authorities, identity: certificate.zip(key) })
    }

    /// sqlx would trust the system's authorities beside those of a file, and refuses a client certificate of version 1.
    pub const fn needs_tunnel(&self) -> bool {
        self.authorities.is_some() || self.identity.is_some()
    }
}
