//! Values that need no search.

use super::graph::{Graph, Groups, LOOP, Link};

/// The exact margin of the seat on turn, where only independent chains and loops are left.
///
/// Short chains go first, from the shortest. The order of the rest is theorem 1.1 of Daniel Allcock,
/// "Best play in Dots and Boxes endgames", which builds on Berlekamp and on Buzzard and Ciere.
pub fn simple_value(links: &[Link]) -> i16 {
    let (mut loops, mut chains): (Vec<Link>, Vec<Link>) = links.iter().partition(|it| it.is_loop());
    for links in [&mut loops, &mut chains] {
        links.sort_unstable_by_key(|link| -link.coins);
    }
    let mut coins: i16 = links.iter().map(|link| link.coins).sum();
    let mut opened = Vec::with_capacity(links.len());
    while let Some(link) =
        if opens_a_loop(&chains, &loops, coins) { loops.pop() } else { chains.pop() }
    {
        coins -= link.coins;
        opened.push(link);
    }
    opened.iter().rev().fold(0, |rest, link| link.gift().margin(rest))
}

/// Whether to open the shortest loop and not the shortest chain. Both lists end with their shortest.
fn opens_a_loop(chains: &[Link], loops: &[Link], coins: i16) -> bool {
    let (Some(chain), Some(shortest_loop)) = (chains.last(), loops.last()) else {
        return chains.is_empty();
    };
    if chain.coins != 3 {
        return !chain.is_short();
    }
    let threes = chains.len() - chains.partition_point(|link| link.coins > 3);
    let only_threes = threes == chains.len();
    // What the opponent gets by keeping control until the best moment to give it up.
    let controlled =
        coins - 4 * chains.len() as i16 - 8 * loops.len() as i16 + if only_threes { 6 } else { 4 };
    match controlled {
        2.. => chains.len() == 1,
        -1..=1 => shortest_loop.coins == 4 && !(only_threes && threes == 3 && loops.len() == 1),
        _ => shortest_loop.coins == 4 && threes == 1 && coins % 4 == 3,
    }
}

/// How many coins a graph has.
pub fn coins_in(graph: &Graph) -> i16 {
    graph.links.iter().map(|link| link.coins).sum::<i16>() + joints_in(graph)
}

/// The most that the seat on turn can gain, if every link is long. The opponent can keep control to
/// the end, at 4 coins for each chain but the last and 8 for each loop.
pub fn ceiling(graph: &Graph) -> Option<i16> {
    if graph.links.iter().any(|link| link.is_short()) {
        return None;
    }
    // Opening a chain cuts one string more than it frees coins, and opening a loop cuts as many. So
    // the number of chains is the same in any order, while each cycle may become a loop.
    let chains =
        graph.links.iter().filter(|link| !link.is_loop()).count() as i16 - joints_in(graph);
    let mut groups = Groups::of(graph);
    let loops = graph.links.iter().filter(|link| link.ends[0] == LOOP || groups.connect(**link));
    Some(4 * (chains - 1) + 8 * loops.count() as i16 - coins_in(graph))
}

fn joints_in(graph: &Graph) -> i16 {
    let mut present = vec![false; graph.end_count];
    for joint in graph.links.iter().flat_map(|link| link.joints()) {
        present[usize::from(joint)] = true;
    }
    present.into_iter().map(i16::from).sum()
}
