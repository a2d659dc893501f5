package script_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// These tests do what the debugger does to a script.

const restless = `
	class Path { points = []; get length() { looks++; return this.points.length; } }
	const Ant = defineComponent('Ant', { path: new Path(), met: new Map(), friend: 0 });
	const Stats = defineResource({ count: 0, looks: 0, get spy() { return 0; } });
	let counter = 0, looks = 0;
	once([ResMut(Stats)], (stats) => stats.set({ count: 0, looks: 0, get spy() { return ++looks; } }));
	each([Commands(), Query(Ant), ResMut(Stats)], (c, ants, stats) => {
		Object.assign(stats.get(), { count: ++counter, looks });
		if (counter % 10 === 1) c.spawn('Ant').insert(Ant, { friend: ants.single()?.[0] ?? 0 });
		for (const [e, ant] of ants) {
			if (ant.path.points.push(Math.random()) > 30) c.despawn(e);
			ant.met.set(counter % 3, Date.now());
		}
	});`

func (s *session) value(resource string, fields ...string) value.Value {
	s.t.Helper()
	v, err := s.World().Read(inspect.Path{Name: resource, Fields: fields})
	if err != nil {
		s.t.Fatal(err)
	}
	return v
}

func TestRunsRepeatWhoeverLooks(t *testing.T) {
	project := compile(t, patient, restless)
	hashes := make([]string, 4)
	var runs sync.WaitGroup
	for i := range hashes {
		s := start(t, project)
		runs.Go(func() {
			var snapshot *inspect.World
			for s.World().Position().Frame < 400 || !s.World().FrameEnded() {
				if s.Step(inspect.Frame{Duration: step}); i%2 == 1 {
					if snapshot = s.World().Snapshot(snapshot); snapshot.Hash() != s.World().Hash() {
						t.Errorf("a snapshot differs from the world at %s", s.World().Where())
					}
				}
			}
			hashes[i] = s.World().Hash()
		})
	}
	runs.Wait()
	if len(slices.Compact(slices.Clone(hashes))) != 1 {
		t.Errorf("the hashes are %v", hashes)
	}
}

func TestTheSeedDecidesMathRandom(t *testing.T) {
	project := compile(t, patient, "defineResource(Math.random(), 'Draw');")
	draw := func(seed uint64) float64 {
		app, err := project.Sim.New(ecs.Config{Seed: seed}, nil)
		if err != nil {
			t.Fatal(err)
		}
		return (&session{App: inspect.Drive(app), t: t}).value("Draw").Number()
	}
	if first, again, other := draw(1), draw(1), draw(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 draw %v, %v and %v", first, again, other)
	}
}

func TestASnapshotKeepsThePast(t *testing.T) {
	s := run(t, restless).frames(5)
	past := s.World().Snapshot(nil)
	hash := past.Hash()
	if s.frames(5); past.Hash() != hash || s.World().Hash() == hash {
		t.Error("the snapshot has moved on, or the world has not")
	}
}

func TestAnEditReachesTheScriptsOwnObject(t *testing.T) {
	s := run(t, `
		class Engine { power = 1; hum() { return this.power; } }
		const Car = defineResource({ engine: new Engine(), horn: () => 'toot' }), Gear = defineResource(1);
		let kept: any;
		each([Res(Car), Res(Gear)], (car, gear) => console.log((kept ??= car.engine).hum(), car.horn(), gear));`).frames(1)
	for _, path := range []inspect.Path{{Name: "Car", Fields: []string{"engine", "power"}}, {Name: "Gear"}} {
		if _, err := s.Apply(inspect.Edit{Op: inspect.Set, Path: path, Value: value.OfNumber(4)}); err != nil {
			t.Fatal(err)
		}
		if got := s.value(path.Name, path.Fields...); got.Number() != 4 {
			t.Errorf("%s is %s after the edit", path.Name, got)
		}
	}
	wantNotes(t, s.frames(1).wantLog("1 toot 1", "4 toot 4").warnings)
}

func TestASavedWorldLoadsIntoTheScript(t *testing.T) {
	const ant = `const Ant = defineComponent('Ant', { met: new Map(), friend: 0 });`
	before := run(t, ant+`once([Commands()], (c) => c.spawn().insert(Ant, { friend: c.spawn('Queen').id(), met: new Map([['a', 1]]) }));`)
	saved := scene.Save(before.World(), "nest")
	project, err := script.OpenFS(files("project.esproject", `{"defaultScene": "nest.esscene"}`, "nest.esscene", string(saved),
		"src/main.ts", preamble+ant+`once([Query(Ant), GetWorld()], (q, world) => q.forEach((_, a) => console.log(a.met, world.get(a.friend, Name))));`), ".", patient)
	if err != nil {
		t.Fatal(err)
	}
	start(t, project).wantLog("Map(1) { 'a' => 1 } { value: 'Queen' }")
}
