package script_test

import (
	"math"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

const movement = `(time, rows) => {
	for (const [entity, transform, velocity] of rows) {
		transform.position.x += velocity.linear.x * time.delta;
		transform.position.y += velocity.linear.y * time.delta;
	}
}`

// The two run by turns and each counts its best time, since noise only slows a run.
func BenchmarkRatioScriptRowLoop(b *testing.B) {
	plain := run(b, `
		const rows = Array.from({ length: 2000 }, (_, i) => [i, { position: vec3() }, { linear: vec3(1.5, 2.5) }]), move = `+movement+`;
		each([], () => move({ delta: 1 / 60 }, rows));`)
	engine := run(b, `
		once([Commands()], (c) => { for (let i = 0; i < 2000; i++) c.spawn().insert(Transform).insert(Velocity, { linear: vec3(1.5, 2.5) }); });
		each([Res(Time), Query(Mut(Transform), Velocity)], `+movement+`);`)
	best := [2]time.Duration{math.MaxInt64, math.MaxInt64}
	for b.Loop() {
		for i, s := range []*session{plain, engine} {
			began := time.Now()
			s.frames(5)
			best[i] = min(best[i], time.Since(began))
		}
	}
	engine.wantLog()
	b.ReportMetric(float64(best[0]), "baseline-ns")
	b.ReportMetric(float64(best[1]), "ns/op")
	b.ReportMetric(float64(best[1])/float64(best[0]), "ratio")
	b.ReportMetric(2, "at-most")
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
