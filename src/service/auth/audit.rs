//! Recording what the key and staff do, and reading it.

use super::{Auth, Caller, Role};
use crate::service::Result;
use crate::service::page::Page;
use crate::store::Transaction;
use crate::store::audit_log::{self, Deed, Entry, Filter};

impl Caller {
    pub fn is_audited(&self) -> bool {
        self.role == Role::Key || self.staff().is_some()
    }

    /// Adds `deed` to the audit log in this transaction, if the caller is the API key or staff.
    pub async fn record(&self, transaction: &mut Transaction<'_>, deed: &Deed) -> Result<()> {
        if self.is_audited() {
            audit_log::insert(transaction, self.staff(), deed).await?;
        }
        Ok(())
    }
}

impl Auth {
    /// Newest first.
    pub async fn audit_log(
        &self,
        filter: &Filter,
        cursor: Option<i64>,
        limit: u8,
    ) -> Result<Page<Entry, i64>> {
        let mut transaction = self.store.begin_planned().await?;
        let found = audit_log::list(
            &mut transaction,
            filter,
            cursor.unwrap_or(i64::MAX),
            i64::from(limit) + 1,
        )
        .await?;
        transaction.commit().await?;
        Ok(Page::cut(found, limit, |it| it.id))
    }
}
