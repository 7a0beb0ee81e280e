//! HTTP itself: connections, bodies and replies. Nothing here knows a route.

pub mod body;
pub mod connection;
pub mod cors;
pub mod media;
pub mod reply;
mod socket;
pub mod upload;
