package script_test

import (
	"math"
	"testing"
	"time"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

const movement = `(time, rows) => {
	for (const [entity, transform, velocity] of rows) {
		transform.position.x += velocity.linear.x * time.delta;
		transform.position.y += velocity.linear.y * time.delta;
	}
}`

const aging = `(time, rows) => { for (const [, life] of rows) life.left -= time.delta; }`

// move has 500 entities, one system that moves them, and one that counts down a component of its own.
const move = `
	const Life = defineComponent('Life', { left: 100, full: 0 });
	once([Commands()], (c) => {
		for (let i = 0; i < 500; i++) {
			c.spawn(i ? undefined : 'First').insert(Transform, { position: { x: i % 100, y: i / 10 } })
				.insert(Velocity, { linear: { x: Math.random(), y: 1 } }).insert(Life, { full: 100 });
		}
	});
	each([Res(Time), Query(Mut(Transform), Velocity)], ` + movement + `);
	each([Res(Time), Query(Mut(Life))], ` + aging + `);`

func BenchmarkRatioScriptMove(b *testing.B) {
	compareFrames(b, run(b, move), `
		const movers = Array.from({ length: 500 }, (_, i) => [i, { position: { x: i % 100, y: i / 10 } }, { linear: { x: Math.random(), y: 1 } }]);
		const lives = movers.map(([i]) => [i, { left: 100 }]), move = `+movement+`, age = `+aging+`;
		() => { move({ delta: 1 / 60 }, movers); age({ delta: 1 / 60 }, lives); }`)
}

// compareFrames runs a script and a function in bare goja by turns. It counts the best time
// of each, since noise only slows a run. A turn is long enough to include its share of garbage collection.
func compareFrames(b *testing.B, engine *session, plainSource string) {
	const frames = 30
	function, err := goja.New().RunString(plainSource)
	if err != nil {
		b.Fatal(err)
	}
	plainFrame, _ := goja.AssertFunction(function)
	plain := func() {
		for range frames {
			if _, err := plainFrame(goja.Undefined()); err != nil {
				b.Fatal(err)
			}
		}
	}
	best := [2]time.Duration{math.MaxInt64, math.MaxInt64}
	for b.Loop() {
		for i, work := range []func(){plain, func() { engine.frames(frames) }} {
			began := time.Now()
			work()
			best[i] = min(best[i], time.Since(began))
		}
	}
	engine.wantLog()
	b.ReportMetric(float64(best[0]), "baseline-ns")
	b.ReportMetric(float64(best[1]), "ns/op")
	b.ReportMetric(float64(best[1])/float64(best[0]), "ratio")
	b.ReportMetric(2, "at-most")
}

func BenchmarkMoveFrame(b *testing.B) {
	s := run(b, move)
	for b.Loop() {
		s.frame(step)
	}
}

func BenchmarkBuild(b *testing.B) {
	project := openStarter(b)
	for b.Loop() {
		if _, err := project.Sim.New(ecs.Config{}, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkStarterFrame(b *testing.B) {
	s := start(b, openStarter(b))
	for b.Loop() {
		s.frame(step)
	}
}

func openStarter(t testing.TB) *script.Project {
	dir := t.TempDir()
	if err := script.Scaffold(dir); err != nil {
		t.Fatal(err)
	}
	return open(t, dir)
}

func BenchmarkKeyframe(b *testing.B) {
	for name, s := range map[string]*session{"starter": start(b, openStarter(b)), "move": run(b, move)} {
		b.Run(name, func(b *testing.B) {
			previous := s.frames(100).Keyframe(nil)
			for b.Loop() {
				previous = s.Keyframe(previous)
			}
		})
	}
}
