/// Some items of a list, and the cursor of the next ones if there are more.
pub struct Page<T, C> {
    pub items: Vec<T>,
    pub next: Option<C>,
}

impl<T, C> Page<T, C> {
    /// A page from a query that asked for one item more than `limit`.
    pub(super) fn cut(mut items: Vec<T>, limit: u8, cursor: impl FnOnce(&T) -> C) -> Self {
        let more = items.len() > usize::from(limit);
        items.truncate(limit.into());
        Self { next: items.last().filter(|_| more).map(cursor), items }
    }
}
