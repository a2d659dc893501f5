package ecs_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

const crowd = 100_000

// race runs the baseline and the engine by turns, and reports the ratio of their
// best times. Whatever else the machine does can only make a run slower.
func race(b *testing.B, baseline, engine func()) {
	best := [2]time.Duration{math.MaxInt64, math.MaxInt64}
	for b.Loop() {
		for i, work := range []func(){baseline, engine} {
			work() // brings its own data back into the caches
			began := time.Now()
			work()
			best[i] = min(best[i], time.Since(began))
		}
	}
	b.ReportMetric(float64(best[0]), "baseline-ns")
	b.ReportMetric(float64(best[1]), "ns/op")
	b.ReportMetric(float64(best[1])/float64(best[0]), "ratio")
}

// frameOf returns a function that runs one frame of the systems.
func frameOf(tb testing.TB, app *ecs.App, systems ...any) func() {
	for _, system := range systems {
		app.AddSystem(system)
	}
	return func() {
		if err := app.Update(step); err != nil {
			tb.Fatal(err)
		}
	}
}

func populate(count int, components ...any) (*ecs.App, []ecs.Entity) {
	app, entities := ecs.NewApp(ecs.Config{}), make([]ecs.Entity, count)
	for i := range entities {
		entities[i] = app.World().Spawn(components...)
	}
	return app, entities
}

func repeat[T any](count int, value T) []T {
	values := make([]T, count)
	for i := range values {
		values[i] = value
	}
	return values
}

type bodies = ecs.Query2[ecs.Mut[Position], Velocity]

func moveRows(bodies bodies) {
	for _, row := range bodies.All() {
		position, velocity := row.Get()
		position.X += velocity.X
		position.Y += velocity.Y
	}
}

func moveColumns(bodies bodies) {
	for batch := range bodies.Batches() {
		positions, velocities := ecs.Column[Position](batch), ecs.Column[Velocity](batch)
		for i := range positions {
			positions[i].X += velocities[i].X
			positions[i].Y += velocities[i].Y
		}
	}
}

func moveSlices(count int) func() {
	allPositions, allVelocities := repeat(count, Position{}), repeat(count, Velocity{1, 2})
	return func() {
		positions, velocities := allPositions, allVelocities
		for i := range positions {
			positions[i].X += velocities[i].X
			positions[i].Y += velocities[i].Y
		}
	}
}

// Components of 80, 48, 8 and 16 bytes.
type (
	vector struct{ X, Y, Z float64 }
	Pose   struct {
		Position vector
		Rotation struct{ X, Y, Z, W float64 }
		Scale    vector
	}
	Motion struct{ Linear, Angular vector }
	Speed  struct{ Value float64 }
	Wind   struct{ X, Y float64 }
)

func driftRows(all ecs.Query4[ecs.Mut[Pose], Motion, Speed, Wind]) {
	for _, row := range all.All() {
		pose, motion, speed, wind := row.Get()
		pose.Position.X += motion.Linear.X*speed.Value + wind.X
		pose.Position.Y += motion.Linear.Y*speed.Value + wind.Y
	}
}

func driftSlices() func() {
	allPoses, allMotions := repeat(crowd, Pose{}), repeat(crowd, Motion{Linear: vector{1, 2, 3}})
	allSpeeds, allWinds := repeat(crowd, Speed{2}), repeat(crowd, Wind{1, 1})
	return func() {
		poses, motions, speeds, winds := allPoses, allMotions, allSpeeds, allWinds
		for i := range poses {
			poses[i].Position.X += motions[i].Linear.X*speeds[i].Value + winds[i].X
			poses[i].Position.Y += motions[i].Linear.Y*speeds[i].Value + winds[i].Y
		}
	}
}

func BenchmarkRatioRowLoop(b *testing.B) {
	b.Run("two components", func(b *testing.B) {
		app, _ := populate(crowd, Position{}, Velocity{1, 2})
		race(b, moveSlices(crowd), frameOf(b, app, moveRows))
		b.ReportMetric(1.6, "at-most")
	})
	b.Run("four components", func(b *testing.B) {
		app, _ := populate(crowd, Pose{}, Motion{Linear: vector{1, 2, 3}}, Speed{2}, Wind{1, 1})
		race(b, driftSlices(), frameOf(b, app, driftRows))
		b.ReportMetric(2.3, "guard")
	})
}

func BenchmarkRatioColumnLoop(b *testing.B) {
	app, _ := populate(crowd, Position{}, Velocity{1, 2})
	race(b, moveSlices(crowd), frameOf(b, app, moveColumns))
	b.ReportMetric(1.1, "at-most")
}

func BenchmarkRatioReadByEntity(b *testing.B) {
	app, entities := populate(crowd, Position{1, 2}, Velocity{})
	positions := map[uint64]Position{}
	for _, e := range entities {
		positions[uint64(e)] = Position{1, 2}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(crowd, func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })
	check := func(sum float64) {
		if sum != crowd {
			b.Fatal("the sum is", sum)
		}
	}
	race(b, func() {
		sum := 0.0
		for _, e := range entities {
			sum += positions[uint64(e)].X
		}
		check(sum)
	}, frameOf(b, app, func(w *ecs.World) {
		sum := 0.0
		for _, e := range entities {
			sum += ecs.Get[Position](w, e).X
		}
		check(sum)
	}))
	b.ReportMetric(0.4, "at-most")
}

func BenchmarkRatioSpawnAndDespawn(b *testing.B) {
	positions, velocities := map[uint64]Position{}, map[uint64]Velocity{}
	inMaps := func() {
		for id := range uint64(crowd) {
			positions[id], velocities[id] = Position{X: float64(id)}, Velocity{1, 2}
		}
		for id := range uint64(crowd) {
			delete(positions, id)
			delete(velocities, id)
		}
	}
	b.Run("World", func(b *testing.B) {
		entities := make([]ecs.Entity, crowd)
		race(b, inMaps, frameOf(b, ecs.NewApp(ecs.Config{}), func(w *ecs.World) {
			for i := range entities {
				entities[i] = w.Spawn(Position{X: float64(i)}, Velocity{1, 2})
			}
			for _, e := range entities {
				w.Despawn(e)
			}
		}))
		b.ReportMetric(0.22, "at-most")
	})
	b.Run("in bulk", func(b *testing.B) {
		race(b, inMaps, frameOf(b, ecs.NewApp(ecs.Config{}), func(w *ecs.World, all ecs.Query1[Position]) {
			w.SpawnMany(crowd, Position{X: 1}, Velocity{1, 2})
			w.DespawnAll(all)
		}))
		b.ReportMetric(0.06, "at-most")
	})
	b.Run("Commands", func(b *testing.B) {
		race(b, inMaps, frameOf(b, ecs.NewApp(ecs.Config{}), func(commands ecs.Commands) {
			for i := range crowd {
				commands.Spawn().Insert(Position{X: float64(i)}, Velocity{1, 2})
			}
		}, func(commands ecs.Commands, all ecs.Query1[Position]) {
			for e := range all.All() {
				commands.Despawn(e)
			}
		}))
		b.ReportMetric(0.5, "at-most")
	})
}

func BenchmarkRatioInsertAndRemove(b *testing.B) {
	velocities := map[uint64]Velocity{}
	inMap := func() {
		for id := range uint64(crowd) {
			velocities[id] = Velocity{X: float64(id)}
		}
		for id := range uint64(crowd) {
			delete(velocities, id)
		}
	}
	b.Run("World", func(b *testing.B) {
		app, entities := populate(crowd, Position{})
		race(b, inMap, frameOf(b, app, func(w *ecs.World) {
			for i, e := range entities {
				ecs.Set(w, e, Velocity{X: float64(i)})
			}
			for _, e := range entities {
				ecs.Remove[Velocity](w, e)
			}
		}))
		b.ReportMetric(0.9, "at-most")
	})
	b.Run("Commands", func(b *testing.B) {
		app, entities := populate(crowd, Position{})
		race(b, inMap, frameOf(b, app, func(commands ecs.Commands) {
			for i, e := range entities {
				commands.Entity(e).Insert(Velocity{X: float64(i)})
			}
		}, func(commands ecs.Commands) {
			for _, e := range entities {
				commands.Entity(e).Remove(Velocity{})
			}
		}))
		b.ReportMetric(1.5, "at-most")
	})
}

func BenchmarkRatioObservers(b *testing.B) {
	insertAndRemove := func(observers ...any) func() {
		app, entities := populate(crowd, Position{})
		for _, observer := range observers {
			app.AddObserver(observer)
		}
		return frameOf(b, app, func(commands ecs.Commands) {
			for i, e := range entities {
				commands.Entity(e).Insert(Velocity{X: float64(i)})
			}
		}, func(commands ecs.Commands) {
			for _, e := range entities {
				commands.Entity(e).Remove(Velocity{})
			}
		})
	}
	race(b, insertAndRemove(), insertAndRemove(
		func(_ ecs.OnAdd[Velocity], moving ecs.ResMut[Score]) { moving.Get().Value++ },
		func(_ ecs.OnRemove[Velocity], moving ecs.ResMut[Score]) { moving.Get().Value-- },
	))
	b.ReportMetric(9, "guard")
}

// Each run links ten sources to each target, follows every link from both ends, and unlinks.
func BenchmarkRatioRelations(b *testing.B) {
	app, entities := populate(crowd, Position{})
	follow := func(targets, sources func(ecs.Entity) []ecs.Entity) {
		links := 0
		for _, e := range entities {
			links += len(targets(e)) + len(sources(e))
		}
		if links != 2*crowd {
			b.Fatal(links, "ends were found")
		}
	}
	targets, sources := map[ecs.Entity][]ecs.Entity{}, map[ecs.Entity][]ecs.Entity{}
	race(b, func() {
		for i, e := range entities {
			target := entities[i/10]
			targets[e], sources[target] = append(targets[e], target), append(sources[target], e)
		}
		follow(func(e ecs.Entity) []ecs.Entity { return targets[e] }, func(e ecs.Entity) []ecs.Entity { return sources[e] })
		for _, e := range entities {
			target := targets[e][0]
			sources[target] = sources[target][1:]
			if len(sources[target]) == 0 {
				delete(sources, target)
			}
			delete(targets, e)
		}
	}, frameOf(b, app, func(commands ecs.Commands) {
		for i, e := range entities {
			commands.Entity(e).Relate(OwnedBy{}, entities[i/10])
		}
	}, func(owners ecs.Relations[OwnedBy], commands ecs.Commands) {
		follow(owners.Targets, owners.Sources)
		for _, e := range entities {
			commands.Entity(e).Unrelate(OwnedBy{})
		}
	}))
	b.ReportMetric(1, "at-most")
}
