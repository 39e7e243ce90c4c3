mod audit;
mod downloads;
mod model;
mod ratings;
mod routes;
mod searches;
pub mod tally;
