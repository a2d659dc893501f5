package check

import "slices"

// A swap exchanges two neighbours of a running order. They are given in the sim's own order.
type swap [2]string

func (p Pair) swap() swap { return swap{p.First, p.Second} }

// A shuffle is another running order, as the swaps that lead to it one by one.
type shuffle []swap

// apply passes over a swap whose systems are no neighbours, which an edit of the order can cause.
func (s shuffle) apply(order []string) []string {
	order = slices.Clone(order)
	for _, swap := range s {
		if i := slices.Index(order, swap[0]); i >= 0 && i+1 < len(order) && order[i+1] == swap[1] {
			order[i], order[i+1] = swap[1], swap[0]
		}
	}
	return order
}

// inverts returns the pairs that are the other way round after the shuffle.
func (s shuffle) inverts(pairs []Pair) []Pair {
	swapped := map[swap]bool{}
	for _, swap := range s {
		swapped[swap] = true
	}
	return slices.DeleteFunc(slices.Clone(pairs), func(pair Pair) bool { return !swapped[pair.swap()] })
}

// shuffleFor returns a shuffle of order that keeps to p, and inverts as many of the pairs as it can.
//
// Swaps around one system can cancel out: clamp, move, clamp gives the same backwards.
// With halve set, it therefore aims at only half of each system's pairs.
func (p precedence) shuffleFor(order []string, pairs []Pair, halve bool) shuffle {
	room := map[string]int{}
	for _, pair := range pairs {
		room[pair.First]++
		room[pair.Second]++
	}
	cost := 1
	if halve {
		cost = 2
	}
	wanted := p.clone()
	for _, pair := range pairs {
		if room[pair.First] > 0 && room[pair.Second] > 0 && !wanted.requires(pair.First, pair.Second) {
			wanted.add(pair.Second, pair.First)
			room[pair.First] -= cost
			room[pair.Second] -= cost
		}
	}
	return swapsBetween(order, wanted.sorted(order))
}

// swapsBetween sorts one order into the other by insertion, and so swaps no pair twice.
func swapsBetween(from, to []string) (swaps shuffle) {
	order := slices.Clone(from)
	for place, label := range to {
		for i := place + slices.Index(order[place:], label); i > place; i-- {
			swaps = append(swaps, swap{order[i-1], label})
			order[i-1], order[i] = label, order[i-1]
		}
	}
	return swaps
}
