//! A position with nothing to take, reduced to joints (coins with three or four strings) and the
//! chains between them. All the strings of a chain are one move here.

use super::coins::Coins;
use crate::rules::{Edge, Square};

/// The ground, a joint, or the mark of a loop, which has no ends.
pub type End = u16;
pub const GROUND: End = 0;
pub const LOOP: End = 1;
pub const FIRST_JOINT: End = 2;

/// A chain or a loop. With no coins it is a single string, and a safe move.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub ends: [End; 2],
    pub coins: i16,
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub links: Vec<Link>,
    /// More than any end.
    pub end_count: usize,
}

/// What opening a link hands the opponent.
#[derive(Clone, Copy, Default)]
pub struct Gift {
    pub coins: i16,
    /// How many of them the opponent may hand back in order to keep control, if any.
    pub declinable: Option<i16>,
}

impl Link {
    /// A short chain can be opened so that it cannot be declined: one of two coins in its middle,
    /// which is the hard-hearted handout.
    pub const fn is_short(self) -> bool {
        self.coins <= 2
    }

    pub const fn is_loop(self) -> bool {
        self.ends[0] == LOOP
    }

    pub fn joints(self) -> impl Iterator<Item = End> {
        self.ends.into_iter().filter(|end| *end >= FIRST_JOINT)
    }

    pub const fn is_independent(self) -> bool {
        self.ends[0] < FIRST_JOINT && self.ends[1] < FIRST_JOINT
    }

    /// An order that tends to put good moves first: the least given away, and a loop before a chain
    /// of its length, as declining it costs more.
    pub const fn cost(self) -> i16 {
        2 * self.coins - if self.is_loop() { 3 } else { 0 }
    }

    pub const fn gift(self) -> Gift {
        let declinable = match (self.is_short(), self.is_loop()) {
            (true, _) => None,
            (false, false) => Some(2),
            (false, true) => Some(4),
        };
        Gift { coins: self.coins, declinable }
    }

    pub const fn end_other_than(self, end: End) -> End {
        if self.ends[0] == end { self.ends[1] } else { self.ends[0] }
    }
}

impl Gift {
    /// The opener's margin, if whoever moves after the gift is gone gains `rest`.
    pub fn margin(self, rest: i16) -> i16 {
        let if_taken = -self.coins - rest;
        self.declinable.map_or(if_taken, |back| if_taken.min(2 * back - self.coins + rest))
    }

    /// The least and the most that the opener gets, if `rest` lies between these two.
    pub fn margins(self, lower: i16, upper: i16) -> (i16, i16) {
        let if_declined =
            |rest| self.declinable.map_or(i16::MAX, |back| 2 * back - self.coins + rest);
        (if_declined(lower).min(-self.coins - upper), if_declined(upper).min(-self.coins - lower))
    }
}

impl Graph {
    /// The graph of `coins`, of which none may be loose, and the best string to cut in each link.
    pub fn of(coins: &Coins) -> (Self, Vec<Edge>) {
        let size = coins.size();
        let joints: Vec<Square> = size.squares().filter(|coin| coins.degree(*coin) > 2).collect();
        let mut ends = vec![LOOP; size.box_count().into()];
        for (end, joint) in (FIRST_JOINT..).zip(&joints) {
            ends[size.square_index(*joint)] = end;
        }
        let end_at = |coin: Option<Square>| coin.map_or(GROUND, |it| ends[size.square_index(it)]);

        // Whatever can be reached from neither a joint nor the ground is a loop.
        let from_joints = (joints.iter())
            .flat_map(|joint| coins.strings_of(*joint).map(|string| (Some(*joint), string)));
        let at_border = coins.strings().filter(|string| size.beside(*string).count() == 1);
        let anywhere = coins.strings().map(|string| (size.beside(string).next(), string));

        let mut seen = vec![false; size.edge_count().into()];
        let (mut links, mut cuts) = (Vec::new(), Vec::new());
        for (start, first) in from_joints.chain(at_border.map(|it| (None, it))).chain(anywhere) {
            if seen[size.edge_index(first)] {
                continue;
            }
            let run = coins.follow(start, first);
            run.strings.iter().for_each(|string| seen[size.edge_index(*string)] = true);
            let ends = [end_at(start), end_at(run.end)];
            links.push(Link { ends, coins: run.strings.len() as i16 - i16::from(ends[0] != LOOP) });
            cuts.push(run.strings[run.strings.len() / 2]);
        }
        (Self { links, end_count: usize::from(FIRST_JOINT) + joints.len() }, cuts)
    }

    pub fn is_simple(&self) -> bool {
        self.links.iter().all(|link| link.is_independent())
    }

    /// How many short links there are at joints, which is what makes a search long.
    pub fn open_questions(&self) -> usize {
        self.links.iter().filter(|link| link.is_short() && !link.is_independent()).count()
    }

    pub fn has_safe_move(&self) -> bool {
        self.links.iter().any(|link| link.coins == 0)
    }

    pub fn short_links(&self) -> impl Iterator<Item = usize> {
        (0..self.links.len()).filter(|index| self.links[*index].is_short())
    }

    /// The links worth trying. Of the independent short chains, long chains or loops, the shortest is as good
    /// as any (Buzzard and Ciere).
    pub fn distinct_links(&self) -> impl Iterator<Item = usize> {
        let kind = |link: Link| {
            link.is_independent()
                .then_some(usize::from(link.is_short()) + 2 * usize::from(link.is_loop()))
        };
        let mut shortest = [(i16::MAX, 0); 4];
        for (index, link) in self.links.iter().enumerate() {
            if let Some(kind) = kind(*link) {
                shortest[kind] = shortest[kind].min((link.coins, index));
            }
        }
        (0..self.links.len()).filter(move |index| {
            kind(self.links[*index]).is_none_or(|kind| shortest[kind].1 == *index)
        })
    }

    /// The links that give away the least.
    pub fn cheapest_links(&self) -> impl Iterator<Item = usize> + Clone {
        let least = self.links.iter().map(|link| link.cost()).min();
        (0..self.links.len()).filter(move |index| Some(self.links[*index].cost()) == least)
    }

    /// What is left after opening a link and taking all that falls with it.
    pub fn without(&self, index: usize) -> (Self, Gift) {
        let mut rest = self.clone();
        let gift = rest.open(index);
        (rest, gift)
    }

    /// As [`Self::without`], in place. The other links may change their order.
    pub fn open(&mut self, index: usize) -> Gift {
        let link = self.links.swap_remove(index);
        let mut gift = link.gift();
        for joint in link.joints() {
            gift.coins += self.settle(joint);
        }
        gift
    }

    /// Does away with a joint that has too few strings left, and returns the coins that fall.
    fn settle(&mut self, joint: End) -> i16 {
        let (mut found, mut count) = ([0; 2], 0);
        for (index, link) in self.links.iter().enumerate() {
            for _ in link.ends.iter().filter(|end| **end == joint) {
                let Some(place) = found.get_mut(count) else { return 0 };
                *place = index;
                count += 1;
            }
        }
        match (count, found) {
            // The opened link was a ring on a stem.
            (1, [stem, _]) => {
                let stem = self.links.swap_remove(stem);
                1 + stem.coins
                    + stem
                        .joints()
                        .filter(|end| *end != joint)
                        .map(|end| self.settle(end))
                        .sum::<i16>()
            }
            (2, [ring, same]) if ring == same => {
                self.links[ring] = Link { ends: [LOOP; 2], coins: self.links[ring].coins + 1 };
                0
            }
            (2, [first, second]) => {
                let halves = [self.links[first], self.links.swap_remove(second)];
                self.links[first] = Link {
                    ends: halves.map(|half| half.end_other_than(joint)),
                    coins: halves[0].coins + 1 + halves[1].coins,
                };
                0
            }
            _ => 0,
        }
    }
}

/// Which joints are connected, by union and find.
pub struct Groups(Vec<End>);

impl Groups {
    pub fn of(graph: &Graph) -> Self {
        Self((0..).take(graph.end_count).collect())
    }

    pub fn find(&mut self, mut joint: End) -> End {
        while self.0[usize::from(joint)] != joint {
            let above = self.0[usize::from(self.0[usize::from(joint)])];
            self.0[usize::from(joint)] = above;
            joint = above;
        }
        joint
    }

    /// Connects the two joints of a link, and says whether that closes a cycle.
    pub fn connect(&mut self, link: Link) -> bool {
        if link.joints().count() < 2 {
            return false;
        }
        let [one, other] = link.ends.map(|end| self.find(end));
        self.0[usize::from(one)] = other;
        one == other
    }
}
