//! A graph as the fight for control sees it, which is the game of Nimstring.
//!
//! Only short links are moves. A long link stays long, so all that is left of it is a stub at each of
//! its joints, and a joint with two stubs is as good as the ground. That parts the board into regions
//! that cannot affect each other.

use super::graph::{End, FIRST_JOINT, GROUND, Graph, Groups, Link};
use super::shape::Shapes;

/// A larger region is never solved in time. This also lets a set of joints be one word.
const MOST_LINKS: usize = 60;

/// Short links, at first of one region.
#[derive(Clone, Default)]
pub struct Region {
    pub links: Vec<Link>,
    /// A bit for each joint that has a stub.
    stubs: u64,
    end_count: usize,
}

/// A connected part of a [`Region`].
#[derive(Clone, Copy)]
pub struct Part {
    pub key: u64,
    pub size: usize,
    joints: u64,
}

impl Region {
    /// The regions of a graph, or `None` if one is too large. Also returns whether it has an odd
    /// number of short links with no joint, which are each just a spare move.
    pub fn all_of(graph: &Graph) -> Option<(Vec<Self>, bool)> {
        let mut stubs = vec![0_u8; graph.end_count];
        graph
            .links
            .iter()
            .filter(|it| !it.is_short())
            .flat_map(|it| it.joints())
            .for_each(|it| stubs[usize::from(it)] += 1);
        let grounded = |link: &Link| Link {
            ends: link.ends.map(|end| if stubs[usize::from(end)] > 1 { GROUND } else { end }),
            ..*link
        };
        let short = || graph.links.iter().filter(|it| it.is_short()).map(grounded);
        let mut groups = Groups::of(graph);
        short().for_each(|link| _ = groups.connect(link));

        let (mut regions, mut has_spare) = (Vec::<Self>::new(), false);
        let (mut region_of_group, mut renumbered) =
            (vec![None; graph.end_count], vec![GROUND; graph.end_count]);
        for link in short() {
            let Some(joint) = link.joints().next() else {
                has_spare ^= true;
                continue;
            };
            let index =
                *region_of_group[usize::from(groups.find(joint))].get_or_insert_with(|| {
                    regions.push(Self { end_count: FIRST_JOINT.into(), ..Self::default() });
                    regions.len() - 1
                });
            let region = &mut regions[index];
            if region.links.len() == MOST_LINKS || region.end_count > 62 {
                return None;
            }
            for joint in link.joints().map(usize::from) {
                if renumbered[joint] == GROUND {
                    renumbered[joint] = region.end_count as End;
                    region.stubs |= u64::from(stubs[joint]) << region.end_count;
                    region.end_count += 1;
                }
            }
            region
                .links
                .push(Link { ends: link.ends.map(|end| renumbered[usize::from(end)]), ..link });
        }
        Some((regions, has_spare))
    }

    /// Becomes `region` after the move `index`.
    pub fn set_after(&mut self, region: &Self, index: usize) {
        self.links.clone_from(&region.links);
        (self.stubs, self.end_count) = (region.stubs, region.end_count);
        for joint in self.links.swap_remove(index).joints() {
            self.settle(joint);
        }
    }

    /// Becomes one part of `region`.
    pub fn set_part(&mut self, region: &Self, part: Part) {
        self.links.clear();
        self.links.extend(region.links.iter().filter(|link| joints_of(**link) & part.joints != 0));
        (self.stubs, self.end_count) = (region.stubs & part.joints, region.end_count);
    }

    /// Joins what is left at a joint, if that is two things.
    fn settle(&mut self, joint: End) {
        let mut at_joint = self
            .links
            .iter()
            .enumerate()
            .filter(|(_, link)| link.ends[0] == joint || link.ends[1] == joint)
            .map(|(index, _)| index);
        match (self.stubs >> joint & 1 == 1, at_joint.next(), at_joint.next(), at_joint.next()) {
            (true, Some(only), None, _) => {
                let far = self.links.swap_remove(only).end_other_than(joint);
                self.add_stub(far);
            }
            (false, Some(first), Some(second), None) => {
                let halves = [self.links[first], self.links.swap_remove(second)];
                let joined = Link {
                    ends: halves.map(|half| half.end_other_than(joint)),
                    coins: halves[0].coins + 1 + halves[1].coins,
                };
                self.links[first] = joined;
                if !joined.is_short() {
                    self.links.swap_remove(first);
                    joined.ends.into_iter().for_each(|end| self.add_stub(end));
                }
            }
            _ => {}
        }
    }

    fn add_stub(&mut self, end: End) {
        if self.stubs >> end & 1 == 1 {
            self.links
                .iter_mut()
                .flat_map(|it| &mut it.ends)
                .filter(|it| **it == end)
                .for_each(|it| *it = GROUND);
        } else if end != GROUND {
            self.stubs |= 1 << end;
        }
    }

    /// Adds its connected parts to `parts`, and returns whether it has an odd number of spare moves.
    pub fn split(&mut self, parts: &mut Vec<Part>, work: &mut (Self, Shapes)) -> bool {
        let (first, mut has_spare) = (parts.len(), false);
        let mut neighbours = [0_u64; 64];
        let mut unseen = 0;
        for link in &mut self.links {
            let joints = joints_of(*link);
            has_spare ^= joints == 0;
            unseen |= joints;
            link.ends.into_iter().for_each(|end| neighbours[usize::from(end) & 63] |= joints);
            // Whatever this link is joined to will be long, so its own length does not matter.
            if joints & !self.stubs == 0 {
                link.coins = 2;
            }
        }
        while unseen != 0 {
            let (mut joints, mut visited) = (unseen & unseen.wrapping_neg(), 0);
            while joints != visited {
                let next = (joints ^ visited).trailing_zeros();
                (joints, visited) = (joints | neighbours[next as usize & 63], visited | 1 << next);
            }
            unseen ^= joints;
            let (own, shapes) = work;
            own.set_part(self, Part { key: 0, size: 0, joints });
            parts.push(Part {
                key: shapes.key(&own.links, own.end_count, own.stubs),
                size: own.links.len(),
                joints,
            });
        }
        parts[first..].sort_unstable_by_key(|it| it.size);
        has_spare
    }
}

fn joints_of(link: Link) -> u64 {
    (1 << link.ends[0] | 1 << link.ends[1]) & !(1 << GROUND)
}
