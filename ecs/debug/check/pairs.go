package check

import (
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/sharing"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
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

// undeclared returns the pairs of one schedule that no constraint orders, and that share something.
func undeclared(systems []inspect.System, share func(i, j int) []string) (pairs []Pair) {
	p := precedenceOf(systems)
	for i, first := range systems {
		for j := i + 1; j < len(systems) && sharing.InOneGroup(systems[j], first); j++ {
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

// UndeclaredPairs finds pairs by what the systems declare, and by what the world's run has shown so far.
func UndeclaredPairs(w *inspect.World) []Pair {
	systems := w.Systems()
	access := make([]sharing.Access, len(systems))
	for i, s := range systems {
		access[i] = sharing.Of(w, s)
	}
	return undeclared(systems, func(i, j int) []string { return dataOf(sharing.Between(access[i], access[j])) })
}

func dataOf(conflicts []sharing.Conflict) []string {
	return english.Words(conflicts, func(c sharing.Conflict) string { return c.Data })
}

// A pairSet tells which systems share data. Those should keep their order while others swap.
type pairSet map[swap]bool

func setOf(pairs []Pair) pairSet {
	s := pairSet{}
	for _, pair := range pairs {
		s[pair.swap()] = true
	}
	return s
}

func (s pairSet) share(a, b string) bool { return s[swap{a, b}] || s[swap{b, a}] }
