package script_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

const hive = `
class Bee { constructor(public pollen: number) {} work() { this.pollen += GAIN; } }
const GAIN = 1;
let hatched = 0, queen;
const visits = new Map();
const Worker = defineComponent('Worker', { bee: null, age: 0, mood: 'calm', spare: 1 });
const Drone = defineComponent('Drone', {});
once([Commands()], (c) => { queen = c.spawn('Queen').insert(Drone).id(); });
each([Commands(), Res(Time)], (c, time) => {
	if (time.frameCount === 2) { c.spawn('Maya').insert(Worker, { bee: new Bee(0) }); hatched++; }
	visits.set(queen, (visits.get(queen) ?? 0) + 1);
});
each([Query(Mut(Worker))], (all) => { for (const [, worker] of all) { worker.bee.work(); worker.age++; } });`

func TestAScriptKeepsItsWorldUnderNewCode(t *testing.T) {
	builder := func(source string) func() (*ecs.App, error) {
		project := compile(t, patient, source)
		return func() (*ecs.App, error) { return project.Sim.New(ecs.Config{}, nil) }
	}
	timeline, err := debugger.Open(t.Context(), debugger.Options{Build: builder(hive)})
	if err != nil {
		t.Fatal(err)
	}
	want := func(answer string, lines ...string) {
		t.Helper()
		var reply debugger.Reply
		for _, line := range lines {
			if reply, err = timeline.Exec(t.Context(), line); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
		}
		if reply.Answer != answer {
			t.Errorf("%s gave %s, want %s", lines, reply.Answer, answer)
		}
	}
	want(`{"bee":{"pollen":99},"age":99,"mood":"calm","spare":1}`, "goto 100", "print Maya.Worker")

	changed := strings.NewReplacer(
		"GAIN = 1", "GAIN = 1000", "mood: 'calm', spare: 1", "mood: 5, wings: 4", "'Drone'", "'Royal'", "queen = c.spawn", "c.spawn('Egg'); queen = c.spawn",
	).Replace(hive)
	if err := timeline.ReloadKeeping(t.Context(), builder(changed), recording.Origin{}); err != nil {
		t.Fatal(err)
	}
	const later = `{"bee":{"pollen":100099},"age":199,"mood":5,"wings":4}`
	want(later, "goto 200", "print Maya.Worker")
	want("2", `print count("Name")`)
	for name, value := range map[string]string{"hatched": "1", "queen": "1v1", "visits": "{$map: [[1v1, 200]]}"} {
		if got, _ := timeline.World().Read(inspect.VariablePath(name)); got.String() != value {
			t.Errorf("%s is %s, want %s", name, got, value)
		}
	}
	var warnings []string
	for _, problem := range timeline.Problems() {
		warnings = append(warnings, strings.TrimPrefix(problem.Text, "the reload has kept the world, but "))
	}
	if diff := cmp.Diff([]string{
		"the component Drone is gone", "Worker.mood was text and is now a number, so it has its default again", "the field Worker.spare is gone",
	}, warnings); diff != "" {
		t.Errorf("warnings (-want +got):\n%s", diff)
	}

	want("49", "goto 50", "print Maya.Worker.bee.pollen")
	want("20099", "goto 120", "print Maya.Worker.bee.pollen")
	want("81001", "set Maya.Worker.bee.pollen = 1", "goto 201", "print Maya.Worker.bee.pollen")
	want(later, "undo", "goto 200", "print Maya.Worker")
	if because := timeline.Overview().RerunsBecause; because != "" {
		t.Errorf("the past is run again because %s", because)
	}
}
