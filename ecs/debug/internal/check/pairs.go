package check

import (
	"math/big"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// A Pair is two systems that share data, with nothing but the order in which they
// were added to say which runs first.
type Pair struct {
	// First and Second are labels, in running order.
	First, Second string
	// Data names the components, resources and events that they share.
	Data    []string
	Verdict Verdict
}

// A Verdict says what swapping a Pair has shown.
type Verdict string

// The verdicts.
const (
	Untested Verdict = "untested"
	Harmless Verdict = "harmless"
	Matters  Verdict = "matters"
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
		for j := i - 1; j >= 0 && systems[j].Schedule == s.Schedule; j-- {
			other := &systems[j]
			// The engine's own systems have their place among all the others.
			if s.Builtin || other.Builtin ||
				other.Name != "" && slices.Contains(s.Constraints, inspect.Constraint{Other: other.Name}) ||
				s.Name != "" && slices.Contains(other.Constraints, inspect.Constraint{Before: true, Other: s.Name}) {
				p.earlier[i].Or(&p.earlier[i], &p.earlier[j]).SetBit(&p.earlier[i], j, 1)
			}
		}
	}
	return p
}

// requires reports whether first must run before second.
func (p precedence) requires(first, second string) bool {
	return p.earlier[p.index[second]].Bit(p.index[first]) == 1
}

// undeclared returns the pairs of one schedule that no constraint orders, and that share something.
func undeclared(systems []inspect.System, share func(i, j int) []string) (pairs []Pair) {
	p := precedenceOf(systems)
	for i, first := range systems {
		for j := i + 1; j < len(systems) && systems[j].Schedule == first.Schedule; j++ {
			if p.earlier[j].Bit(i) == 1 {
				continue
			}
			if data := share(i, j); len(data) > 0 {
				pairs = append(pairs, Pair{first.Label, systems[j].Label, data, Untested})
			}
		}
	}
	return pairs
}

// UndeclaredPairs finds pairs by what the systems declare, without running anything.
// What a system does through Commands or the World shows only in a run.
func UndeclaredPairs(w *inspect.World) []Pair {
	systems := w.Systems()
	claims := make([][]claim, len(systems))
	for i, s := range systems {
		claims[i] = claimsOf(s)
	}
	return undeclared(systems, func(i, j int) (data []string) {
		for _, a := range claims[i] {
			for _, b := range claims[j] {
				if a.clashes(b) && !slices.Contains(data, a.name) {
					data = append(data, a.name)
				}
			}
		}
		return data
	})
}

// A claim is a system's declared use of a component, a resource or an event.
type claim struct {
	name, kind string
	writes     bool
	// needs and shuns are the components that the query of a claim wants, and does not.
	needs, shuns []string
}

func claimsOf(s inspect.System) (claims []claim) {
	for _, q := range s.Queries() {
		var needs, shuns []string
		for _, term := range q.Terms {
			if role, component := parseTerm(term); role == "Without" {
				shuns = append(shuns, component)
			} else {
				needs = append(needs, component)
			}
		}
		for _, term := range q.Terms {
			if role, component := parseTerm(term); role == "" || role == "Mut" || role == "Changed" {
				claims = append(claims, claim{component, "component", role == "Mut", needs, shuns})
			}
		}
	}
	access := s.Access()
	for _, name := range slices.Concat(access.Reads.Resources, access.Writes.Resources) {
		if !isAmbient(name) {
			claims = append(claims, claim{name: name, kind: "resource", writes: slices.Contains(access.Writes.Resources, name)})
		}
	}
	// Events are read a frame later, so only two writers can be in the wrong order.
	for _, name := range access.Writes.Events {
		claims = append(claims, claim{name: name, kind: "event", writes: true})
	}
	return claims
}

func (c claim) clashes(other claim) bool {
	return (c.writes || other.writes) && c.name == other.name && c.kind == other.kind &&
		!overlap(c.needs, other.shuns) && !overlap(c.shuns, other.needs)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(name string) bool { return slices.Contains(b, name) })
}

// A sharing tells which systems share data, and so had best keep their order while others swap.
type sharing map[[2]string]bool

func sharingOf(pairs []Pair) sharing {
	s := sharing{}
	for _, pair := range pairs {
		s[[2]string{pair.First, pair.Second}], s[[2]string{pair.Second, pair.First}] = true, true
	}
	return s
}

func (s sharing) share(a, b string) bool { return s[[2]string{a, b}] }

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
