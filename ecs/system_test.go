package ecs_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// declare adds systems written as "name", "name>runsAfter" or "name<runsBefore".
func (r *rig) declare(systems string) {
	for system := range strings.FieldsSeq(systems) {
		parts := strings.Fields(strings.NewReplacer("<", " <", ">", " >").Replace(system))
		options := []ecs.Option{ecs.Named(parts[0])}
		for _, constraint := range parts[1:] {
			if constraint[0] == '<' {
				options = append(options, ecs.RunBefore(constraint[1:]))
			} else {
				options = append(options, ecs.RunAfter(constraint[1:]))
			}
		}
		r.AddSystem(r.says(parts[0]), options...)
	}
}

func TestOrder(t *testing.T) {
	for systems, want := range map[string]string{
		"a b c":         "a b c",
		"a b>a c":       "a b c",
		"a>b b>c c":     "c b a",
		"a>d b c d":     "d a b c",
		"a>d>c b c d":   "d c a b",
		"a b c<a d<a":   "c d a b",
		"a b<a>d c d>c": "c d b a",
	} {
		r := newRig(t)
		r.declare(systems)
		r.frames(1)
		r.noted(strings.Fields(want)...)
	}
}

func TestCycleFailsBeforeAnySystemRuns(t *testing.T) {
	for systems, chain := range map[string]string{
		"hen>egg egg>hen": "hen → egg → hen",
		"x a<b b<c c<a":   "a → b → c → a",
		"a>a":             "a → a",
	} {
		r := newRig(t)
		r.AddStartupSystem(r.says("startup"))
		r.declare(systems)
		mentions(t, r.Update(step), "Update", chain)
		mentions(t, r.Update(step), chain)
		r.noted()
	}
}

func gravity(log ecs.Log) { log.Printf("gravity") }

func TestOnlyNamedSystemsOfTheSameScheduleCanBeReferredTo(t *testing.T) {
	r := newRig(t)
	r.declare("late>gravity typo>gravty stranger>early")
	r.AddSystem(gravity)
	r.AddSystemToSchedule(ecs.First, func() {}, ecs.Named("early"))
	r.AddSystem(func() {})
	r.frames(1)

	systems := r.view().Systems()
	same(t, []string{systems[1].Name, systems[2].Name, systems[5].Name}, []string{"gravity", "late", ""})
	mentions(t, systems[5].Label, "system_test.go:")
	same(t, len(r.warnings), 2)
	mentions(t, r.warnings[0].Text, `Did you mean "gravity"?`)
	mentions(t, r.warnings[1].Text, "It is in First")
}

func TestBadSignaturesAreRefused(t *testing.T) {
	type (
		Leash struct{ Owner *Position }
		odd   struct {
			ecs.Query1[Position]
			count int //nolint:unused // it is there to be refused
		}
	)
	for want, system := range map[string]any{
		"must be a function":               42,
		"parameter 2, int":                 func(ecs.Commands, int) {},
		"parameter 1, *ecs.Commands":       func(*ecs.Commands) {},
		"parameter 1, ecs_test.Position":   func(Position) {},
		"returns nothing, or an error":     func() int { return 0 },
		"Leash.Owner is a *":               func(ecs.Query1[Leash]) {},
		"cannot be a resource":             func(ecs.Res[int]) {},
		"a filter cannot be part of a row": func(ecs.Query2[Position, ecs.With[Frozen]]) {},
		"field count is not a filter":      func(odd) {},
		"an Entity is not a component":     func(ecs.Query2[ecs.Entity, Position]) {},
		"Parent cannot be written":         func(ecs.Query1[ecs.Mut[ecs.Parent]]) {},
		"cannot copy":                      func(ecs.Local[chan int]) {},
	} {
		r := newRig(t)
		r.AddSystem(system, ecs.Named("culprit"))
		err := r.Update(step)
		mentions(t, err, want)
		if system != 42 {
			mentions(t, err, "culprit (system_test.go:")
		}
	}
}

func TestSetUpMistakes(t *testing.T) {
	for want, mistake := range map[string]func(*rig){
		"may only read":        func(r *rig) { r.AddSystem(gravity, ecs.RunIf(func(ecs.ResMut[Score]) bool { return true })) },
		"returns a bool":       func(r *rig) { r.AddSystem(gravity, ecs.RunIf(true)) },
		"does not exist":       func(r *rig) { r.AddSystemToSchedule(ecs.Last+1, gravity) },
		"gravity is added too": func(r *rig) { r.frames(1); r.AddSystem(gravity) },
		"Rename one": func(r *rig) {
			ecs.Register[Health](r.App)
			type Health struct{}
			ecs.Register[Health](r.App)
		},
	} {
		r := newRig(t)
		mistake(r)
		mentions(t, r.Update(step), want)
	}
}

func TestSignatureDeclaresAccess(t *testing.T) {
	r := newRig(t)
	r.AddSystem(func(ecs.Query2[ecs.Mut[Position], Velocity], ecs.Res[ecs.Time], ecs.ResMut[Score], ecs.EventWriter[Damage], ecs.Commands) {
	})
	r.frames(1)
	same(t, r.view().Systems()[0].Access(), inspect.Access{
		Reads:    inspect.Names{Components: []string{"Velocity"}, Resources: []string{"Time"}},
		Writes:   inspect.Names{Components: []string{"Position"}, Resources: []string{"Score"}, Events: []string{"Damage"}},
		Commands: true,
	})
}

func TestConditionsAndDisabling(t *testing.T) {
	r := newRig(t)
	divides := func(n int) ecs.Option {
		return ecs.RunIf(func(time ecs.Res[ecs.Time]) bool { return time.Get().FrameCount%n == 0 })
	}
	r.AddSystem(func(time ecs.Res[ecs.Time]) { r.note(time.Get().FrameCount) }, divides(2), divides(3))
	r.AddSystem(r.says("never"), ecs.Disabled())
	r.frames(13)
	r.noted("6", "12")
}

func TestLocalsArePrivate(t *testing.T) {
	r := newRig(t)
	count := func(ones, tens ecs.Local[int]) {
		*ones.Get()++
		*tens.Get() += 10
		r.note(*ones.Get(), *tens.Get())
	}
	r.AddSystem(count)
	r.AddSystem(count)
	r.frames(2)
	r.noted("1 10", "1 10", "2 20", "2 20")
}

func TestAsyncSystemHoldsUpTheRest(t *testing.T) {
	for schedule := range ecs.Last + 1 {
		r := newRig(t)
		r.AddSystemToSchedule(schedule, func(commands ecs.Commands, ctx context.Context) error {
			loaded := make(chan Health)
			go func() { loaded <- Health{7} }()
			commands.Spawn().Insert(<-loaded)
			return ctx.Err()
		})
		r.AddSystemToSchedule(schedule, func(all ecs.Query1[Health]) { r.note(all.Count()) })
		r.frames(1)
		r.noted("1")
		same(t, r.view().Systems()[0].Async, true)
	}
}

func TestAsyncSystemEndsWithItsContext(t *testing.T) {
	r := newRig(t)
	ctx, cancel := context.WithCancel(t.Context())
	r.AddSystem(func(ctx context.Context) error {
		go cancel()
		<-ctx.Done()
		return ctx.Err()
	})
	same(t, inspect.Drive(r.App).Start(ctx), nil)
	same(t, errors.Is(r.Update(step), context.Canceled), true)
}

func TestFailureStaysInsideItsSystem(t *testing.T) {
	r := newRig(t)
	r.World().Spawn(Position{})
	var line int
	r.AddSystem(func(commands ecs.Commands, hits ecs.EventWriter[Damage], w *ecs.World, all ecs.Query1[Position]) {
		commands.Spawn().Insert(Frozen{})
		hits.Send(Damage{1})
		for e := range all.All() {
			_, _, line, _ = runtime.Caller(0)
			ecs.Get[Health](w, e)
		}
	}, ecs.Named("panics"))
	r.AddSystem(func() error { return errors.New("out of ammo") }, ecs.Named("returns"))
	r.AddSystem(r.says("never"), ecs.Named("asks"), ecs.RunIf(func() bool { panic("undecided") }))
	r.AddSystem(func(w *ecs.World, frozen ecs.Query1[Frozen], hits ecs.EventReader[Damage]) {
		w.Spawn() // the loop that the panic left open has been closed
		r.note(frozen.Count(), hits.Count())
	})
	for range 2 {
		mentions(t, r.Update(step), "panics (system_test.go:", "has no Health", "returns (", "out of ammo", "undecided")
	}
	r.noted("1 0", "2 1")
	same(t, r.failures[0].System, "panics")
	same(t, r.failures[0].Source.Line, line+1)
}

func TestSystemsWithResultsGetAllTheirParameters(t *testing.T) {
	type thawed struct {
		ecs.Query1[Health]
		_ ecs.Without[Frozen]
	}
	type score = ecs.Res[Score]
	r := newRig(t)
	r.World().Spawn(Health{})
	ecs.Resource[Score](r.World()).Value = 5
	r.AddSystem(func(a thawed, gone ecs.Removed[Health], b thawed, w *ecs.World, c, d thawed, s score) error {
		runtime.GC()
		r.note(a.Count(), gone.Count(), b.Count(), w == r.World(), c.Count(), d.Count(), s.Get())
		return nil
	}, ecs.RunIf(func(a thawed, s score) bool { return a.Count()+s.Get().Value == 6 }))
	r.AddSystem(func(a, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, _, z score) error {
		r.note(a.Get(), z.Get())
		return errors.New("many")
	})
	mentions(t, r.Update(step), "many")
	r.noted("1 0 1 true 1 1 {5}", "{5} {5}")
}
