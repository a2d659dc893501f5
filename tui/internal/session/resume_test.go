package session

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch/kept"
)

// A desk is where one user opens, leaves and resumes a run.
type desk struct {
	*Session
	t        *testing.T
	launcher launch.Launcher
	script   string
}

func newDesk(t *testing.T) *desk {
	return &desk{t: t, launcher: launch.Launcher{Store: kept.NewStore(t.TempDir())}, script: filepath.Join(t.TempDir(), "laps.js")}
}

// save writes a sim whose laps grow by an expression. It spawns some extras first, which shifts the other ids.
func (d *desk) save(lap string, extras int) {
	succeed(d.t, os.WriteFile(d.script, fmt.Appendf(nil, `
		import { addStartupSystem, addSystem, Commands, defineComponent, defineParam, defineSystem } from 'esengine';
		const Hp = defineComponent('Hp', { v: 10 }), lap = %s;
		let laps = 0;
		addStartupSystem(defineSystem([Commands()], (commands) => {
			for (let i = 0; i < %d; i++) commands.spawn();
			commands.spawn('Hero').insert(Hp);
		}));
		addSystem(defineSystem([], () => { laps += lap }, { name: 'move' }));`, lap, extras), 0o644))
}

func (d *desk) start(run *launch.Run, err error) {
	d.t.Helper()
	succeed(d.t, err)
	s, err := Open(d.t.Context(), run, Options{})
	succeed(d.t, err)
	d.t.Cleanup(func() { _ = s.Close() })
	d.Session = s
	succeed(d.t, settle(s).Err)
}

func (d *desk) resume() {
	d.t.Helper()
	succeed(d.t, d.timeline.Close())
	d.start(d.launcher.Resume(d.launcher.Store.List()[0]))
}

func (d *desk) reload() {
	d.t.Helper()
	d.Reload(nobody)
	succeed(d.t, settle(d.Session).Err)
}

// say runs console lines, and returns the answer to the last.
func (d *desk) say(lines ...string) (answer string) {
	d.t.Helper()
	for _, line := range lines {
		d.Exec(line, time.Time{})
		outcome := settle(d.Session)
		succeed(d.t, outcome.Err)
		answer = outcome.Answer
	}
	return answer
}

func (d *desk) wantValue(expression, want string) {
	d.t.Helper()
	if got := d.say("print " + expression); got != want {
		d.t.Errorf("%s is %s, want %s", expression, got, want)
	}
}

// wantWarnings takes how each begins.
func (d *desk) wantWarnings(want ...string) {
	d.t.Helper()
	var got []string
	for _, problem := range d.timeline.Problems() {
		got = append(got, problem.Text)
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		d.t.Errorf("the warnings are %q, want %q", got, want)
	}
}

func (d *desk) wantStops(want ...string) {
	d.t.Helper()
	var got []string
	for _, stop := range d.timeline.Stops.All() {
		got = append(got, stop.Text)
	}
	if !slices.Equal(got, want) {
		d.t.Errorf("the stops are %q, want %q", got, want)
	}
}

func (d *desk) wantPlots(want ...string) {
	d.t.Helper()
	if plots := d.timeline.Plots.Texts(); !slices.Equal(plots, want) {
		d.t.Errorf("the plots are %q, want %q", plots, want)
	}
}

func TestAParameterThatIsGoneWarnsAndCountsAgainWhenItIsBack(t *testing.T) {
	for name, goOn := range map[string]func(*desk){"resume": (*desk).resume, "reload": (*desk).reload} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.save("defineParam('n', 1)", 0)
			d.start(d.launcher.Load(launch.Spec{Sim: d.script, Set: []string{"n=2"}}))
			d.say("goto 50", "set Hero.Hp.v = 77")

			d.save("1", 0)
			goOn(d)
			d.wantValue("[laps, Hero.Hp.v]", "[50,77]")
			d.wantWarnings(`left out the parameter n=2: laps.js has no parameter "n"`)

			d.save("defineParam('n', 3)", 0)
			goOn(d)
			d.wantValue("[laps, Hero.Hp.v]", "[100,77]")
			d.wantWarnings()
		})
	}
}

func TestAParameterThatWasNotGivenFollowsItsDefault(t *testing.T) {
	d := newDesk(t)
	d.save("defineParam('n', 1)", 0)
	d.start(d.launcher.Load(launch.Spec{Sim: d.script}))
	d.say("goto 10")
	d.save("defineParam('n', 2)", 0)
	d.resume()
	d.wantValue("laps", "20")
	d.save("defineParam('n', 3)", 0)
	d.reload()
	d.wantValue("laps", "30")
	d.save("4", 0)
	d.resume()
	d.wantWarnings()
}

func TestAParameterThatNoLongerFitsTakesItsDefault(t *testing.T) {
	for reason, now := range map[string]sims.Param{
		"size must be from 1 to 2":    {Name: "size", Default: 1, Min: 1, Max: 2},
		"size must be a whole number": {Name: "size", Default: 1, Whole: true},
	} {
		d := newDesk(t)
		d.launcher.Sims = []sims.Sim{{Name: "ants", Params: []sims.Param{{Name: "size"}}, Build: func(*ecs.App, sims.Params) error { return nil }}}
		d.start(d.launcher.Load(launch.Spec{Sim: "ants", Set: []string{"size=2.5"}}))
		d.launcher.Sims[0].Params = []sims.Param{now}
		d.resume()
		d.wantWarnings("left out the parameter size=2.5: " + reason)
		if got := d.Run().Params["size"]; got != 1 {
			t.Errorf("the size is %v", got)
		}
	}
}

func TestStopsAndPlotsComeBack(t *testing.T) {
	d := newDesk(t)
	d.save("1", 0)
	d.start(d.launcher.Load(launch.Spec{Sim: d.script}))
	stops := []string{"break move when laps == 7", "break error", "break when laps > 20", "watch 1v1.Hp.v", "watch 9v1.Hp.v"}
	d.say("goto 5", "break move", "delete 1")
	d.say(stops...)
	d.say("plot laps * 2", "plot 1v1.Hp.v, max(laps, 3)")

	d.resume()
	d.wantStops(stops...)
	d.wantPlots("laps * 2", "1v1.Hp.v, max(laps, 3)")
	d.wantWarnings()
	d.say("continue")
	d.wantValue("laps", "7")

	d.save("1", 2)
	d.resume()
	d.wantStops(append(stops[:3], "watch 3v1.Hp.v")...)
	d.wantPlots("laps * 2", "3v1.Hp.v, max(laps, 3)")
	d.wantWarnings(`left out the stop "watch 9v1.Hp.v": in the new code, no entity`)
}

func TestAStopOutlivesItsEntityButNotItsSystem(t *testing.T) {
	d := newDesk(t)
	d.save("1", 0)
	d.start(d.launcher.Load(launch.Spec{Sim: d.script}))
	d.say("break move", "watch Hero.Hp.v", "goto 5", "despawn Hero")
	code, err := os.ReadFile(d.script)
	succeed(t, err)
	succeed(t, os.WriteFile(d.script, []byte(strings.Replace(string(code), "'move'", "'run'", 1)), 0o644))
	d.resume()
	d.wantStops("watch Hero.Hp.v")
	d.wantWarnings(`left out the stop "break move": there is no system`, `the stop "watch Hero.Hp.v" is set, but`)
}

func TestASimsOwnPlotStaysRemoved(t *testing.T) {
	d := newDesk(t)
	d.launcher.Sims = []sims.Sim{{Name: "ants", Plots: []string{"Time.delta"}, Build: func(*ecs.App, sims.Params) error { return nil }}}
	d.start(d.launcher.Load(launch.Spec{Sim: "ants"}))
	d.resume()
	d.wantPlots("Time.delta")
	d.say("plot off")
	d.resume()
	d.wantPlots()
}

func (d *desk) keepWorld() Outcome {
	d.ReloadKeeping()
	return settle(d.Session)
}

func TestARunWhoseWorldWasKeptResumesInThatWorld(t *testing.T) {
	d := newDesk(t)
	d.save("1", 0)
	d.start(d.launcher.Load(launch.Spec{Sim: d.script}))
	d.say("goto 10")
	d.save("100", 3)
	succeed(t, d.keepWorld().Err)
	d.say("goto 12", "set Hero.Hp.v = 7")
	d.save("10000", 0)
	succeed(t, d.keepWorld().Err)
	d.say("goto 130")
	hash := d.timeline.World().Hash()
	for range 2 { // The first resume writes the file again.
		d.resume()
		if got := d.say("print [laps, Hero.Hp.v]"); got != "[1180210,7]" || d.timeline.World().Hash() != hash || len(d.timeline.Problems()) > 0 {
			t.Fatalf("it resumes with %s and the problems %v", got, d.timeline.Problems())
		}
	}
	if got := d.say("goto 11", "print laps"); got != "110" {
		t.Errorf("frame 11 has %s laps", got)
	}
	d.save("2", 1)
	d.resume()
	if got := d.say("goto 20", "print [laps, Hero.Hp.v]"); got != "[40,7]" {
		t.Errorf("after another save it should replay, and has %s", got)
	}
}

func TestKeepingTheWorldInThePastSaysWhatUndoBringsBack(t *testing.T) {
	d := newDesk(t)
	d.save("1", 0)
	d.start(d.launcher.Load(launch.Spec{Sim: d.script}))
	d.say("goto 15", "set Hero.Hp.v = 7", "goto 20", "goto 10")
	d.save("100", 0)
	if news := d.keepWorld().News; !strings.Contains(news, "the 10 frames and 1 edit after it") {
		t.Errorf("the news is %q", news)
	}
	if got := d.say("undo", "goto 21", "print [laps, Hero.Hp.v]"); got != "[120,7]" {
		t.Errorf("after undo there is %s", got)
	}
}

func TestKeepingTheWorldDuringAReplayKeepsThatOfTheOldCode(t *testing.T) {
	d, recording := newDesk(t), filepath.Join(t.TempDir(), "run.esrec")
	d.save("1", 0)
	d.start(d.launcher.Load(launch.Spec{Sim: d.script, Record: recording}))
	d.say("goto 10")
	d.save("100", 0)
	d.Reload(nobody)
	replay := d.Work(time.Time{})
	d.ReloadKeeping()
	outcome, _ := d.Finish(replay(), time.Time{})
	succeed(t, errors.Join(outcome.Err, settle(d.Session).Err))
	d.say("step")
	d.resume()
	if got := d.say("print laps"); got != "110" {
		t.Errorf("there are %s laps", got)
	}
	d.save("1", 0)
	run, err := d.launcher.Load(launch.Spec{Recording: recording})
	succeed(t, err)
	succeed(t, run.Recording.Verify(t.Context(), run.Build, nil))
	if run.Recording.Hashes() < 10 {
		t.Errorf("the recording has only %d hashes", run.Recording.Hashes())
	}
}
