//! Bindings for records, their files, pictures, the coach and the routes.

pub mod coach;
pub mod files;
pub mod pictures;
pub mod record;
pub mod review;
pub mod routes;
