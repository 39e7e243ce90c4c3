mod audit;
mod downloads;
mod model;
mod routes;
pub mod tally;
