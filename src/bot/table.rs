//! The transposition table: what is known of graphs that have been searched.

/// 16 MiB.
const MOST_SLOTS: usize = 1 << 20;
const FIRST_SLOTS: usize = 1 << 10;

#[derive(Clone, Copy, Default)]
pub struct TableEntry {
    pub key: u64,
    /// The value lies between these two.
    pub lower: i16,
    pub upper: i16,
    /// The low bits of the name of a link that was good.
    pub hint: u16,
    /// How deep the search behind the bounds was. 0 marks an empty slot.
    pub depth: u8,
    /// How many links the graph has, as a measure of the work that the entry saves.
    pub links: u8,
}

/// It starts small, since most searches are, and once it is at its limit forgets the cheapest.
pub struct Table {
    pairs: Vec<[TableEntry; 2]>,
    stored: usize,
}

impl Table {
    pub fn new() -> Self {
        Self::with(FIRST_SLOTS)
    }

    fn with(slots: usize) -> Self {
        Self { pairs: vec![Default::default(); slots / 2], stored: 0 }
    }

    pub fn get(&self, key: u64) -> Option<TableEntry> {
        self.pairs[self.place(key)].into_iter().find(|entry| entry.key == key && entry.depth > 0)
    }

    pub fn put(&mut self, entry: TableEntry) {
        let slots = 2 * self.pairs.len();
        if self.stored > slots / 2 && slots < MOST_SLOTS {
            let old = std::mem::replace(self, Self::with(4 * slots));
            old.pairs.into_iter().flatten().filter(|it| it.depth > 0).for_each(|it| self.put(it));
        }
        let place = self.place(entry.key);
        let [dearer, newer] = &mut self.pairs[place];
        self.stored += 1;
        if dearer.key == entry.key {
            *dearer = entry;
        } else if entry.links >= dearer.links {
            *newer = std::mem::replace(dearer, entry);
        } else {
            *newer = entry;
        }
    }

    fn place(&self, key: u64) -> usize {
        key as usize & (self.pairs.len() - 1)
    }
}
