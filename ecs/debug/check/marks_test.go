package check

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

const ward = `import { Commands, Query, Relations, Removed, Res, Time, addStartupSystem, addSystem, defineComponent, defineRelation, defineResource, defineSystem, defineTag } from 'esengine';
const Sick = defineTag('Sick'), Age = defineComponent('Age', { years: 0 }), Census = defineResource({ sick: 0 }), Knows = defineRelation('Knows');
let e = 0;
addStartupSystem(defineSystem([Commands()], (c) => { e = c.spawn().insert(Age).id(); }));
addSystem(defineSystem([Commands(), Res(Time)], (c, time) => { if (time.frameCount === 2) %s; }, { name: 'act' }));
addSystem(defineSystem([%s], () => {}, { name: 'look' }));`

func TestAPairIsMarkedOnceCommandsHaveReachedTheOtherSystem(t *testing.T) {
	for _, test := range []struct{ command, parameter, shared string }{
		{"c.spawn().insert(Sick)", "Query(Sick)", "Sick"},
		{"c.spawn().insert(Sick).id()", "Query(Sick)", "Sick"},
		{"c.spawn().insert(Sick)", "Query(Sick, Age)", ""},
		{"c.entity(e).insert(Sick)", "Query(Age).without(Sick)", "Sick"},
		{"c.entity(e).insert(Sick)", "Query(Age)", ""},
		{"c.entity(e).insert(Age, { years: 1 })", "Query(Age)", "Age"},
		{"c.entity(e).insert(Age, { years: 1 })", "Query().with(Age)", ""},
		{"c.entity(e).remove(Age)", "Removed(Age)", "Age"},
		{"c.despawn(e)", "Query(Age)", "Age"},
		{"c.insertResource(Census, { sick: 1 })", "Res(Census)", "Census"},
		{"c.entity(e).relate(Knows, e)", "Relations(Knows)", "Knows"},
	} {
		source := fmt.Appendf(nil, ward, test.command, test.parameter)
		project, err := script.OpenFS(fstest.MapFS{"main.ts": {Data: source}}, "main.ts", script.Options{})
		if err != nil {
			t.Fatal(err)
		}
		journal := Fit(replay.Journal{}, 3, func(int) inspect.Frame { return inspect.Frame{Duration: time.Millisecond} })
		timeline, err := history.Open(t.Context(), history.Options{Build: builderOf(project.Sim), Journal: journal})
		if err != nil {
			t.Fatal(err)
		}
		results := NewResults(timeline)
		// The mark comes with the command in frame 2, and stays on the way back.
		for _, visit := range []struct {
			frame  int
			shared string
		}{{1, ""}, {3, test.shared}, {1, test.shared}} {
			if err := timeline.Seek(t.Context(), trace.Position{Frame: visit.frame, Turn: replay.EndOfFrame}); err != nil {
				t.Fatal(err)
			}
			var shared []string
			for _, pair := range results.Pairs() {
				shared = append(shared, pair.Data...)
			}
			if got := strings.Join(shared, " "); got != visit.shared {
				t.Errorf("%s and %s share %q in frame %d, want %q", test.command, test.parameter, got, visit.frame, visit.shared)
			}
		}
	}
}
