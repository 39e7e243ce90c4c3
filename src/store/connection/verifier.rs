//! Checking Postgres's certificate as psql does, and showing ours.

use super::tls::Tls;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{
    CryptoProvider, WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature,
};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use sqlx::postgres::PgSslMode;
use std::path::Path;
use std::sync::Arc;

pub fn config(tls: &Tls) -> Result<ClientConfig, String> {
    let checks_name = matches!(tls.mode, PgSslMode::VerifyFull);
    let trusted = match &tls.authorities {
        Some(file) => Some(certificates("sslrootcert", file)?),
        None => checks_name.then(|| rustls_native_certs::load_native_certs().certs),
    };
    let authorities = trusted.map(|trusted| {
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(trusted);
        store
    });
    let provider = CryptoProvider::get_default().ok_or("TLS has not been set up")?;
    let builder = ClientConfig::builder_with_provider(Arc::clone(provider));
    let builder =
        builder.with_safe_default_protocol_versions().map_err(|error| error.to_string())?;
    let verifier = Verifier {
        authorities,
        checks_name,
        algorithms: provider.signature_verification_algorithms,
    };
    let builder = builder.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
    let Some((certificate, key)) = &tls.identity else { return Ok(builder.with_no_client_auth()) };
    let key = PrivateKeyDer::from_pem_file(key).map_err(|error| {
        format!("cannot read the file of sslkey, which must have no password: {error}")
    })?;
    let key = provider
        .key_provider
        .load_private_key(key)
        .map_err(|error| format!("cannot use sslkey: {error}"))?;
    // rustls would parse the certificate, and it knows only version 3. That is for the server to judge.
    let identity = CertifiedKey::new(certificates("sslcert", certificate)?, key);
    Ok(builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity))))
}

fn certificates(parameter: &str, file: &Path) -> Result<Vec<CertificateDer<'static>>, String> {
    match CertificateDer::pem_file_iter(file).and_then(Iterator::collect::<Result<Vec<_>, _>>) {
        Ok(found) if found.is_empty() => {
            Err(format!("the file of {parameter} has no certificate in PEM form"))
        }
        found => found.map_err(|error| format!("cannot read the file of {parameter}: {error}")),
    }
}

#[derive(Debug)]
struct Verifier {
    /// With none, any certificate will do.
    authorities: Option<RootCertStore>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let certificate = ParsedCertificate::try_from(certificate)?;
        if let Some(authorities) = &self.authorities {
            verify_server_cert_signed_by_trust_anchor(
                &certificate,
                authorities,
                intermediates,
                now,
                self.algorithms.all,
            )?;
        }
        if self.checks_name {
            verify_server_name(&certificate, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signed, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signed: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signed, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
