//! The HTTP transport: connections, bodies and replies. It does not depend on the routes.

pub mod body;
pub mod connection;
pub mod cors;
mod gzip;
pub mod media;
pub mod reply;
mod socket;
pub mod upload;
