package script_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

func TestAScriptIsSteppedRowByRow(t *testing.T) {
	const source = `
import { Commands, Mut, Query, Transform, addStartupSystem, addSystem, defineComponent, defineSystem } from 'esengine';
const Life = defineComponent('Life', { left: 0 });
addStartupSystem(defineSystem([Commands()], (c) => { for (const name of 'AB') c.spawn(name).insert(Transform).insert(Life); }));
addSystem(defineSystem([Query(Mut(Transform), Mut(Life))], (q) => {
	q.single();
	q.toArray();
	for (const [, t, life] of q) { t.position.x += 1; life.left += 2; }
	q.forEach((_, t, life) => { life.left += 10; });
}, { name: 'grow' }));`
	project, err := script.OpenFS(fstest.MapFS{"main.ts": {Data: []byte(source)}}, "main.ts", patient)
	if err != nil {
		t.Fatal(err)
	}
	timeline, err := debugger.Open(t.Context(), debugger.Options{Build: func() (*ecs.App, error) { return project.Sim.New(ecs.Config{}, nil) }})
	if err != nil {
		t.Fatal(err)
	}
	if err := timeline.Goto(t.Context(), 0); err != nil {
		t.Fatal(err)
	}
	walk := func(by, steps int) (seen []string) {
		for range steps {
			if err := timeline.Step(t.Context(), history.ByRow, by); err != nil {
				t.Fatal(err)
			}
			v, err := timeline.Eval("[A.Transform.position.x, A.Life.left, B.Transform.position.x, B.Life.left]")
			if err != nil {
				t.Fatal(err)
			}
			seen = append(seen, v.String())
		}
		return seen
	}
	want := []string{"[1, 2, 0, 0]", "[1, 2, 1, 2]", "[1, 12, 1, 2]", "[1, 12, 1, 12]"}
	if diff := cmp.Diff(want, walk(1, 4)); diff != "" {
		t.Errorf("forwards (-want +got):\n%s", diff)
	}
	if err := timeline.Goto(t.Context(), 3); err != nil {
		t.Fatal(err)
	}
	if _, err := timeline.Exec(t.Context(), "goto 1 after grow"); err != nil {
		t.Fatal(err)
	}
	slices.Reverse(want)
	if diff := cmp.Diff(want, walk(-1, 4)); diff != "" {
		t.Errorf("backwards (-want +got):\n%s", diff)
	}
}
