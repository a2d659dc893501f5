package check

import (
	"math/big"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/sharing"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A precedence knows which systems must run before which.
type precedence struct {
	index map[string]int
	// earlier holds, for each system, a bit for each of its schedule that must run before it.
	earlier []big.Int
}

// precedenceOf takes systems in running order, in which every constraint points forwards.
func precedenceOf(systems []inspect.System) precedence {
	p := precedence{index: map[string]int{}, earlier: make([]big.Int, len(systems))}
	for i, s := range systems {
		p.index[s.Label] = i
		for j := i - 1; j >= 0 && sharing.InOneGroup(systems[j], s); j-- {
			if sharing.IsDeclaredAfter(s, systems[j]) {
				p.earlier[i].Or(&p.earlier[i], &p.earlier[j]).SetBit(&p.earlier[i], j, 1)
			}
		}
	}
	return p
}

func (p precedence) clone() precedence {
	clone := precedence{p.index, make([]big.Int, len(p.earlier))}
	for i := range p.earlier {
		clone.earlier[i].Set(&p.earlier[i])
	}
	return clone
}

// requires reports whether first must run before second.
func (p precedence) requires(first, second string) bool {
	return p.earlier[p.index[second]].Bit(p.index[first]) == 1
}

// add makes first run before second. The opposite must not be required.
func (p precedence) add(first, second string) {
	if p.requires(first, second) {
		return
	}
	i, j := p.index[first], p.index[second]
	upToFirst := new(big.Int).SetBit(&p.earlier[i], i, 1)
	for k := range p.earlier {
		if k == j || p.earlier[k].Bit(j) == 1 {
			p.earlier[k].Or(&p.earlier[k], upToFirst)
		}
	}
}

// sorted returns order with each system moved forwards as far as one that requires it demands.
func (p precedence) sorted(order []string) []string {
	var sorted []string
	placed := map[string]bool{}
	var place func(label string)
	place = func(label string) {
		placed[label] = true
		for _, other := range order {
			if !placed[other] && p.requires(other, label) {
				place(other)
			}
		}
		sorted = append(sorted, label)
	}
	for _, label := range order {
		if !placed[label] {
			place(label)
		}
	}
	return sorted
}

// join returns the order with two systems side by side, as they were or swapped.
// The systems between them have to make way. One goes behind the pair if it must or likes to
// follow the first, or another that has gone behind, and need not precede the second. The others go in front.
func (p precedence) join(order []string, a, b string, swapped bool, likes func(first, second string) bool) []string {
	i, j := slices.Index(order, a), slices.Index(order, b)
	i, j = min(i, j), max(i, j)
	first, second := order[i], order[j]
	var front []string
	behind := []string{first}
	for _, s := range order[i+1 : j] {
		follows := func(other string) bool { return p.requires(other, s) || likes(other, s) }
		if !p.requires(s, second) && slices.ContainsFunc(behind, follows) {
			behind = append(behind, s)
		} else {
			front = append(front, s)
		}
	}
	if swapped {
		first, second = second, first
	}
	return slices.Concat(order[:i], front, []string{first, second}, behind[1:], order[j+1:])
}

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
