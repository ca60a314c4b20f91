//! A game in progress: its record, files, pictures, words and routes.

pub mod coach;
pub mod files;
pub mod pictures;
pub mod record;
pub mod review;
pub mod routes;
