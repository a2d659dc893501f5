package check

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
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
		for j := i + 1; j < len(systems) && inOneGroup(systems[j], first); j++ {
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
func UndeclaredPairs(w *inspect.World) []Pair { return undeclaredPairs(w, nil) }

// undeclaredPairs adds the pairs that have met in a run.
func undeclaredPairs(w *inspect.World, met meetings) []Pair {
	systems := w.Systems()
	claims := make([][]claim, len(systems))
	for i, s := range systems {
		claims[i] = claimsOf(s)
	}
	return undeclared(systems, func(i, j int) (data []string) {
		for _, a := range claims[i] {
			for _, b := range claims[j] {
				if a.clashes(b) {
					data = appendNew(data, a.name)
				}
			}
		}
		for _, name := range met.between(systems[i].Label, systems[j].Label) {
			data = appendNew(data, name)
		}
		return data
	})
}

// A claim is a system's declared use of a component, a resource or an event.
type claim struct {
	name, kind string
	writes     bool
	// required and excluded are the components that the query of a claim wants, and does not.
	required, excluded []string
}

func claimsOf(s inspect.System) (claims []claim) {
	for _, q := range s.Queries() {
		var required, excluded []string
		for _, term := range q.Structure {
			if term.Role == declare.Without {
				excluded = append(excluded, term.Name)
			} else if term.Name != "" && !term.Optional {
				required = append(required, term.Name)
			}
		}
		for _, term := range leavesOf(q.Structure) {
			if term.Role == declare.Reads || term.Role == declare.Writes || term.Role == declare.Changed {
				claims = append(claims, claim{term.Name, "component", term.Role == declare.Writes, required, excluded})
			}
		}
	}
	access := s.Access()
	for _, name := range slices.Concat(access.Reads.Resources, access.Writes.Resources) {
		if !isEngineResource(name) {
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
		!overlap(c.required, other.excluded) && !overlap(c.excluded, other.required)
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
