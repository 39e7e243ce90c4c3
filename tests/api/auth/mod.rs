//! Who may do what, and how much.

mod access;
mod keys;
mod limits;
mod revocation;
