package script_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// A journey is a timeline of a script, which counts how often it has had to start from nothing.
type journey struct {
	*debugger.Timeline
	t      testing.TB
	builds int
}

func travel(t testing.TB, project *script.Project) *journey {
	t.Helper()
	j := &journey{t: t}
	var err error
	j.Timeline, err = debugger.Open(t.Context(), debugger.Options{Build: func() (*ecs.App, error) {
		j.builds++
		return project.Sim.New(ecs.Config{}, nil)
	}})
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func (j *journey) exec(lines ...string) {
	j.t.Helper()
	for _, line := range lines {
		if _, err := j.Exec(j.t.Context(), line); err != nil {
			j.t.Fatalf("%s: %v", line, err)
		}
	}
}

// ask returns a line's answer, or else its news.
func (j *journey) ask(line string) string {
	j.t.Helper()
	reply, err := j.Exec(j.t.Context(), line)
	if err != nil {
		j.t.Fatalf("%s: %v", line, err)
	}
	if reply.Answer == "" {
		return reply.News
	}
	return reply.Answer
}

func (j *journey) goTo(frame int) *journey {
	j.t.Helper()
	if err := j.Goto(j.t.Context(), frame); err != nil {
		j.t.Fatal(err)
	}
	return j
}

func (j *journey) setBonus() *journey {
	j.t.Helper()
	if _, err := j.Edit(j.t.Context(), inspect.Edit{Op: inspect.Set, Path: inspect.VariablePath("bonus"), Value: value.OfNumber(-1)}); err != nil {
		j.t.Fatal(err)
	}
	return j
}

// Whether the timeline restores a keyframe or falls back, an edit in the past must lead
// to the future of a run that has had the edit from the start.
func TestAnEditInThePastGivesTheFutureOfAFreshRun(t *testing.T) {
	const frames = 100
	for seed := 0; seed < len(habits); seed += 5 {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		source, obstacles, _ := randomScript(random, seed)
		project, editAt := compile(t, patient, source), random.IntN(frames)
		subject := travel(t, project).goTo(frames).goTo(editAt).setBonus().goTo(frames)
		fresh := travel(t, project).goTo(editAt).setBonus().goTo(frames)
		if subject.World().Hash() != fresh.World().Hash() {
			t.Errorf("seed %d: the futures differ\n%s", seed, source)
		}
		if len(obstacles) == 0 && subject.builds > 1 {
			t.Errorf("seed %d: the script was run again from the start\n%s", seed, source)
		}
	}
}

// The timeline skips the stretches in which it knows that a value has stood still.
func TestWhyFindsAWriteThatLeavesNoTraceInKeyframes(t *testing.T) {
	project := compile(t, patient, `
		const Level = defineResource({ number: 0 }), Mood = defineComponent('Mood', { calm: true }), Still = defineResource(0);
		let kept: any, flag = 0;
		const at = (frame: number, name: string, run: (world: any) => void) =>
			addSystem(defineSystem([Res(Time), GetWorld()], (time, world) => time.frameCount === frame && run(world), { name }));
		const named = (world: any, name: string) => world.findEntityByName(name);
		addStartupSystem(defineSystem([Commands(), ResMut(Level), ResMut(Still)], (c, level, still) => {
			kept = level.get(); still.set(1);
			c.spawn('A').insert(Velocity).insert(Mood).insert(Sprite); c.spawn('B').insert(Text); c.spawn('Gone').insert(Text);
		}, { name: 'setUp' }));
		at(60, 'raise', (world) => { kept.number = flag = 1; world.set(named(world, 'A'), Velocity, { linear: { x: 1 } }); world.remove(named(world, 'A'), Mood); });
		at(60, 'lower', (world) => { kept.number = flag = 0; world.set(named(world, 'A'), Velocity, {}); world.insert(named(world, 'A'), Mood); });
		at(100, 'bear', (world) => world.insert(world.spawn('Late'), Text));
		at(101, 'rename', (world) => world.set(named(world, 'Late'), Text, { content: 'a' }));
		at(110, 'dress', (world) => { world.insert(named(world, 'B'), Sprite); world.despawn(named(world, 'Gone')); });`)
	j := travel(t, project).goTo(250)
	for path, want := range map[string]string{
		"Level.number": "lower", "flag": "lower", "A.Velocity.linear.x": "lower", "A.Mood.calm": "lower",
		"Late.Text.content": "rename", "B.Sprite.layer": "dress", "B.Text.content": "setUp", "Still": "setUp",
	} {
		if reply, err := j.Exec(t.Context(), "why "+path); err != nil || !strings.Contains(fmt.Sprint(reply), want) {
			t.Errorf("why %s gives %v, %v, and should name %s", path, reply, err, want)
		}
	}
}

// BenchmarkRatioScriptPast sets some work in a run of 3,000 frames beside the making of that run.
func BenchmarkRatioScriptPast(b *testing.B) {
	const frames = 3000
	project := compile(b, patient, move)
	timed := func(work func()) float64 {
		began := time.Now()
		work()
		return time.Since(began).Seconds()
	}
	// measure reports the best ratio of all iterations. work returns the seconds that count.
	measure := func(name string, work func(*journey) float64) {
		b.Run(name, func(b *testing.B) {
			ratio := math.Inf(1)
			for b.Loop() {
				var j *journey
				going := timed(func() { j = travel(b, project).goTo(frames) })
				ratio = min(ratio, work(j)/going)
			}
			b.ReportMetric(ratio, "ratio")
			b.ReportMetric(0.1, "at-most")
		})
	}
	measure("step_back_and_edit_and_step", func(j *journey) float64 {
		return timed(func() { j.exec("back", "set First.Life.left = 5", "step") })
	})
	measure("the_slowest_of_40_moves_to_anywhere_in_the_past", func(j *journey) (slowest float64) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 40 {
			slowest = max(slowest, timed(func() { j.goTo(random.IntN(frames)) }))
		}
		return slowest
	})
}

// Each way of writing comes in frame 60 alone, which a search that skips what it takes for steady must not miss.
func TestWhyFindsAWriteHoweverItWasMade(t *testing.T) {
	for write, path := range map[string]string{
		`hp.n = 2`: "Hero.Hp.n", `hp.at.x = 2`: "Hero.Hp.at.x", `hp.at = { x: 2 }`: "Hero.Hp.at.x", `kept.at.x = 2`: "Hero.Hp.at.x",
		`Object.defineProperty(hp, 'n', { value: 2 })`: "Hero.Hp.n", `Object.assign(hp, { n: 2 })`: "Hero.Hp.n",
		`world.insert(e, Hp, { n: 2 })`: "Hero.Hp.n", `loose.x = 2`: "Hero.Hp.own.x", `lent.x = 2`: "Hero.Hp.lent.x",
		`count = 2; world.insert(e, Undo)`: "count", `count = 2`: "count",
	} {
		j := travel(t, compile(t, patient, `
			const Hp = defineComponent('Hp', { n: 1, at: { x: 1 }, own: { x: 1 }, lent: null as any }), Undo = defineTag('Undo'), loose = { x: 1 };
			const Other = defineComponent('Other', { x: 1 });
			let e: any, kept: any, lent: any, count = 1;
			addObserver(OnAdd(Undo), defineSystem([], () => { count = 1; }));
			once([GetWorld()], (world) => {
				world.insert(e = world.spawn('Hero'), Other); world.insert(e, Hp, { lent: lent = world.get(e, Other) }); kept = world.get(e, Hp); kept.own = loose;
			});
			each([Res(Time), GetWorld(), Query(Mut(Hp))], (time, world, q) => { const hp: any = q.single()![1]; if (time.frameCount === 60) { `+write+` } });`)).goTo(200)
		if reply, err := j.Exec(t.Context(), "writes "+path+" 1"); err != nil || !strings.HasPrefix(reply.Answer, "frame 60, ") {
			t.Errorf("after %s, the last write to %s is %q (%v)", write, path, reply.Answer, err)
		}
	}
}
