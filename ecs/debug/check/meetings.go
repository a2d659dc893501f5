package check

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
)

// meetings names what one system has been seen to change and another asks for, by their two labels
// in that order. Labels hold for every App of a timeline, and each App knows only the frames that it has run.
type meetings map[[2]string][]string

// add takes in the effects of the systems of one App.
func (m meetings) add(systems []*core.System) {
	for _, actor := range systems {
		for _, other := range systems {
			if other == actor || other.Group() != actor.Group() {
				continue
			}
			key := [2]string{actor.Label, other.Label}
			for _, effect := range actor.Effects() {
				for _, t := range noticedBy(other, effect) {
					m[key] = appendNew(m[key], t.Name)
				}
			}
		}
	}
}

// between returns what two systems have met on, whichever of them changed it.
func (m meetings) between(a, b string) []string {
	return slices.Concat(m[[2]string{a, b}], m[[2]string{b, a}])
}

// noticedBy returns the types through which an effect reaches a system.
func noticedBy(s *core.System, effect core.Effect) (types []*storage.Type) {
	if effect.From == nil && effect.To == nil {
		if slices.Contains(s.Reads, effect.Written) || slices.Contains(s.Writes, effect.Written) || slices.Contains(s.Effects(), effect) {
			types = append(types, effect.Written)
		}
		return types
	}
	for _, p := range s.Params {
		switch {
		case p.Query != nil:
			types = append(types, noticedByQuery(p.Query, effect)...)
		case p.Kind == "Removed" && effect.From.Has(p.Type) && !effect.To.Has(p.Type):
			types = append(types, p.Type)
		}
	}
	return types
}

func noticedByQuery(q *core.Query, effect core.Effect) (types []*storage.Type) {
	whole := core.Term{Role: declare.And, Terms: q.Terms}
	admits := func(layout *storage.Layout) bool {
		return layout != nil && whole.Admits(&storage.Table{Layout: layout})
	}
	if !admits(effect.From) && !admits(effect.To) {
		return nil
	}
	for term := range whole.Leaves() {
		seesValue := term.Role == declare.Reads || term.Role == declare.Writes || term.Role == declare.Changed
		if term.Type == effect.Written && seesValue || effect.From.Has(term.Type) != effect.To.Has(term.Type) {
			types = append(types, term.Type)
		}
	}
	return types
}

func countEffects(systems []*core.System) (count int) {
	for _, s := range systems {
		count += len(s.Effects())
	}
	return count
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
