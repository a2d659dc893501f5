package check

import (
	"math/big"
	"slices"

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
		for j := i - 1; j >= 0 && inOneGroup(systems[j], s); j-- {
			other := &systems[j]
			// The engine's own systems have their place among all the others.
			if s.Builtin || other.Builtin || slices.Contains(s.Follows, other.Label) {
				p.earlier[i].Or(&p.earlier[i], &p.earlier[j]).SetBit(&p.earlier[i], j, 1)
			}
		}
	}
	return p
}

// inOneGroup reports whether two systems take their turns together: in one schedule, and for one change of state.
func inOneGroup(a, b inspect.System) bool { return a.Schedule == b.Schedule && a.On == b.On }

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
// Of the systems between them, those go behind that must follow one which does, or
// would like to and need not precede the second. The others go in front.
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
