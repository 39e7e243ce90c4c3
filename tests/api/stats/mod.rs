mod audit;
mod model;
mod routes;
pub mod tally;
