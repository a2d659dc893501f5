package check

import (
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
)

type (
	health struct{ Value, Max int }
	enemy  struct{}
	bundle struct {
		Enemy  enemy
		Health health
	}
	blow    struct{}
	follows struct{}
	phase   string
)

func (health) Defaults() health        { return health{30, 30} }
func (follows) Relation() ecs.Relation { return ecs.Relation{} }

func TestSlipsAndModernFeaturesInGo(t *testing.T) {
	type setUp = func(app *ecs.App)
	named := func(app *ecs.App, name string, system any, options ...ecs.Option) {
		app.AddSystem(system, append(options, ecs.Named(name))...)
	}
	start := func(app *ecs.App, entities ...[]any) {
		app.AddStartupSystem(func(w *ecs.World) {
			for _, components := range entities {
				w.Spawn(components...)
			}
		}, ecs.Named("setup"))
	}
	reinsert := func(with health) setUp {
		return func(app *ecs.App) {
			start(app, []any{health{Value: 5}})
			named(app, "kill", func(q ecs.Query1[health], commands ecs.Commands) {
				for e := range q.All() {
					commands.Entity(e).Insert(with)
				}
			})
		}
	}
	despawnAndWrite := func(writeFirst bool) setUp {
		return func(app *ecs.App) {
			start(app, []any{point{X: 1}}, []any{point{X: 2}})
			named(app, "eat", func(q points, w *ecs.World) {
				var entities []ecs.Entity
				var last *point
				for e, row := range q.All() {
					entities, last = append(entities, e), row.Get()
				}
				if len(entities) == 2 {
					if writeFirst {
						last.Y = 9
					}
					w.Despawn(entities[0])
					if !writeFirst {
						last.Y = 9
					}
				}
			})
		}
	}
	keepID := func(clears bool) setUp {
		return func(app *ecs.App) {
			app.AddStartupSystem(func(w *ecs.World) { w.Spawn(leader{w.Spawn(enemy{})}) }, ecs.Named("setup"))
			named(app, "hunt", func(q ecs.Query1[ecs.Mut[leader]], w *ecs.World, commands ecs.Commands) {
				for _, row := range q.All() {
					if target := row.Get().Entity; w.Valid(target) {
						commands.Despawn(target)
					} else if clears {
						row.Get().Entity = 0
					}
				}
			})
		}
	}
	link := func(q ecs.Query1[point], commands ecs.Commands) {
		for e := range q.All() {
			commands.Entity(e).Relate(follows{}, commands.Spawn().ID())
		}
	}
	count := func(q ecs.Query1[point], links ecs.Relations[follows], total ecs.ResMut[luck]) {
		for e := range q.All() {
			total.Get().Value = float64(min(1, len(links.Targets(e))))
		}
	}
	setLuck := func(to float64) any { return func(l ecs.ResMut[luck]) { l.Get().Value = to } }
	for name, c := range map[string]struct {
		build setUp
		want  string
	}{
		"a zero that becomes the default": {reinsert(health{Value: 0, Max: 30}), "note slip kill"},
		"the default, written out":        {reinsert(health{Value: 30, Max: 30}), ""},
		"all the defaults":                {reinsert(health{}), ""},
		"a write after a despawn":         {despawnAndWrite(false), "note lost-write eat"},
		"a write before a despawn":        {despawnAndWrite(true), ""},
		"an id that is kept":              {keepID(false), "note dangling-id setup"},
		"an id that is cleared":           {keepID(true), ""},
		"a bundle": {func(app *ecs.App) {
			start(app, []any{bundle{}})
			named(app, "heal", func(ecs.Query1[health]) {})
		}, "note slip setup; note never-matches heal"},
		"a velocity that nothing reads": {func(app *ecs.App) { start(app, []any{scene.Velocity{}}) }, "note unused setup"},
		"a key that does not exist": {func(app *ecs.App) {
			named(app, "walk", func(input ecs.Res[ecs.Input]) { input.Get().IsKeyDown("w") })
		}, "note slip walk"},
		"a trigger that nobody observes": {func(app *ecs.App) {
			named(app, "strike", func(commands ecs.Commands) { commands.Trigger(blow{}) })
		}, "note unread-event strike"},
		"an observer that fails": {func(app *ecs.App) {
			named(app, "strike", func(commands ecs.Commands) { commands.Trigger(blow{}) })
			app.AddObserver(func(ecs.On[blow]) { panic("ouch") }, ecs.Named("flinch"))
		}, "problem error flinch"},
		"sharing through an observer": {func(app *ecs.App) {
			start(app, []any{point{}})
			named(app, "strike", func(commands ecs.Commands) { commands.Trigger(blow{}) })
			named(app, "draw", func(l ecs.ResMut[luck]) { l.Get().Value = 1 })
			app.AddObserver(func(_ ecs.On[blow], q points, l ecs.Res[luck]) {
				for _, row := range q.All() {
					row.Get().X = l.Get().Value
				}
			})
		}, "note order strike,draw"},
		"sharing through a relation": {func(app *ecs.App) {
			start(app, []any{point{}})
			named(app, "link", link, ecs.Every(time.Second/2))
			named(app, "count", count)
		}, "note order link,count"},
		"a chain declares the order": {func(app *ecs.App) {
			set := app.AddSet(ecs.Update, "both", ecs.Chain())
			set.AddSystem(setLuck(1))
			set.AddSystem(setLuck(2))
		}, ""},
		"systems of one change of state": {func(app *ecs.App) {
			ecs.AddState(app, phase("day"), phase("night"))
			named(app, "dusk", func(commands ecs.Commands) { commands.SetState(phase("night")) })
			app.OnExit(phase("day"), setLuck(3), ecs.Named("leave"))
			app.OnEnter(phase("night"), setLuck(1), ecs.Named("one"))
			app.OnEnter(phase("night"), setLuck(2), ecs.Named("two"))
		}, "note order one,two"},
		"a cycle through a chain": {func(app *ecs.App) {
			set := app.AddSet(ecs.Update, "both", ecs.Chain())
			set.AddSystem(setLuck(1), ecs.Named("hen"), ecs.RunAfter("egg"))
			set.AddSystem(setLuck(2), ecs.Named("egg"))
		}, "problem cycle hen,egg"},
	} {
		t.Run(name, func(t *testing.T) { expectFindings(t, mustRun(t, goSim(c.build), journalOf(90)), c.want) })
	}
}
