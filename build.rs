//! Keeps builds away from any database, and notices new migrations and page files.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
    println!("cargo::rerun-if-changed=.sqlx");
    println!("cargo::rerun-if-changed=src/web");
    println!("cargo::rerun-if-env-changed=DOTBOX_PREPARE_QUERIES");

    // A user's DATABASE_URL is meant for the running service, so the query macros read `.sqlx/`.
    // Only `.ci/prepare-queries` lets them ask a database.
    if std::env::var_os("DOTBOX_PREPARE_QUERIES").is_none() {
        println!("cargo::rustc-env=SQLX_OFFLINE=true");
    }
}
