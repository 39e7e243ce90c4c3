mod audit;
mod model;
mod routes;
mod tally;
