//! Reading statistics.

use super::{Result, Service};
use crate::store::stats::{self, Filter, Totals};

impl Service {
    pub async fn overall_stats(&self, filter: &Filter) -> Result<Totals> {
        Ok(stats::overall(&mut *self.store.acquire().await?, filter).await?)
    }
}
