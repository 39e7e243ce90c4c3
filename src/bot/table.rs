//! A transposition table: what is known of graphs that have been searched, by their keys.

const FIRST_BUCKETS: usize = 1 << 8;
/// 16 MiB, which is as much as a second's search fills.
const USUAL_BUCKETS: usize = 1 << 18;
/// 64 MiB.
const MOST_BUCKETS: usize = 1 << 20;
const SLOTS: usize = 4;

#[derive(Clone, Copy, Default)]
struct Slot<T> {
    key: u64,
    /// A measure of the work that it saves. 0 marks an empty slot.
    worth: u8,
    value: T,
}

/// One cache line, for a `T` of up to six bytes.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Bucket<T>([Slot<T>; SLOTS]);

/// It starts small, since most searches are, and once it is full forgets what is worth least.
pub struct Table<T> {
    buckets: Vec<Bucket<T>>,
    stored: usize,
}

impl<T: Copy + Default> Default for Table<T> {
    fn default() -> Self {
        Self::with(FIRST_BUCKETS)
    }
}

impl<T: Copy + Default> Table<T> {
    fn with(buckets: usize) -> Self {
        Self { buckets: vec![Bucket::default(); buckets], stored: 0 }
    }

    pub fn get(&self, key: u64) -> Option<T> {
        self.buckets[self.place(key)]
            .0
            .iter()
            .find(|it| it.key == key && it.worth > 0)
            .map(|it| it.value)
    }

    pub fn put(&mut self, key: u64, worth: usize, value: T) {
        let buckets = self.buckets.len();
        if buckets < MOST_BUCKETS
            && self.stored > buckets * SLOTS / if buckets < USUAL_BUCKETS { 2 } else { 1 }
        {
            let old = std::mem::replace(self, Self::with(4 * buckets));
            for slot in old.buckets.iter().flat_map(|it| &it.0).filter(|it| it.worth > 0) {
                self.put(slot.key, slot.worth.into(), slot.value);
            }
        }
        let place = self.place(key);
        if let Some(slot) =
            self.buckets[place].0.iter_mut().min_by_key(|it| (it.key != key, it.worth))
        {
            self.stored += usize::from(slot.key != key);
            *slot = Slot { key, worth: worth.clamp(1, 255) as u8, value };
        }
    }

    fn place(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }
}
