package core_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
)

// A rule says that one system runs before another.
type rule struct{ earlier, later string }

// appWithRules adds a system for each name, and declares each rule on one of its two ends.
func appWithRules(dice *rand.Rand, names []string, rules []rule) *core.App {
	options := map[string][]ecs.Option{}
	for _, r := range rules {
		if dice.IntN(2) == 0 {
			options[r.later] = append(options[r.later], ecs.RunAfter(r.earlier))
		} else {
			options[r.earlier] = append(options[r.earlier], ecs.RunBefore(r.later))
		}
	}
	app := ecs.NewApp(ecs.Config{})
	for _, name := range names {
		app.AddSystem(func() {}, append(options[name], ecs.Named(name))...)
	}
	return engineOf(app)
}

func randomRules(dice *rand.Rand, names []string) (rules []rule) {
	for range dice.IntN(7) {
		pair := dice.Perm(len(names))
		rules = append(rules, rule{names[pair[0]], names[pair[1]]})
	}
	return rules
}

func obeys(order []string, rules []rule) bool {
	return !slices.ContainsFunc(rules, func(r rule) bool { return slices.Index(order, r.earlier) > slices.Index(order, r.later) })
}

func orderOf(app *core.App) []string {
	return english.Words(app.World().Order().Systems, func(s *core.System) string { return s.Label })
}

func TestSystemsAreSortedByTheirRulesOrACycleIsShown(t *testing.T) {
	names := strings.Fields("a b c d e")
	forSeeds(t, 200, func(t *testing.T, dice *rand.Rand) {
		rules := randomRules(dice, names)
		app := appWithRules(dice, names, rules)
		if cycle, ok := errors.AsType[*core.CycleError](app.Start()); ok {
			chain := cycle.Chain
			for i := range chain[1:] {
				if chain[0] != chain[len(chain)-1] || !slices.Contains(rules, rule{chain[i], chain[i+1]}) {
					t.Fatalf("%v is not a cycle of %v", chain, rules)
				}
			}
			return
		}
		order := orderOf(app)
		if !slices.Equal(slices.Sorted(slices.Values(order)), names) || !obeys(order, rules) {
			t.Errorf("%v gave the order %v", rules, order)
		}
		if obeys(names, rules) && !slices.Equal(order, names) {
			t.Errorf("%v changed the order to %v without need", rules, order)
		}
	})
}

func TestAMoveIsRefusedExactlyIfItBreaksARule(t *testing.T) {
	names := strings.Fields("a b c d e")
	forSeeds(t, 50, func(t *testing.T, dice *rand.Rand) {
		// These rules all go one way, so they have no cycle.
		rules := slices.DeleteFunc(randomRules(dice, names), func(r rule) bool { return r.earlier < r.later })
		app := appWithRules(dice, names, rules)
		must(t, app.Start())
		for range 20 {
			pair, before := dice.Perm(len(names)), dice.IntN(2) == 0
			moved, other := app.Systems()[pair[0]], app.Systems()[pair[1]]

			old := orderOf(app)
			want := slices.DeleteFunc(slices.Clone(old), func(name string) bool { return name == moved.Label })
			at := slices.Index(want, other.Label)
			if !before {
				at++
			}
			want = slices.Insert(want, at, moved.Label)
			allowed := obeys(want, rules)
			if !allowed {
				want = old
			}

			if err := app.World().Move(moved, before, other); (err == nil) != allowed || !slices.Equal(orderOf(app), want) {
				t.Fatalf("with %v, moving %s in %v gave %v (%v), want %v", rules, moved.Label, old, orderOf(app), err, want)
			}
		}
	})
}
