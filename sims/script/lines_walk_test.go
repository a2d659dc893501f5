package script_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"
)

// withoutHooks compiles a script as it would be if no debugger could follow it.
func withoutHooks(t testing.TB, source string) *script.Project {
	t.Helper()
	program, err := bundle.CompileWithoutHooks(folder.New(files("main.ts", preamble+source)), "main.ts", host.Exports())
	if err != nil {
		t.Fatal(err)
	}
	loader := host.NewLoader(program, host.Limits{Timeout: patient.Timeout})
	return &script.Project{Sim: sims.Sim{Build: func(app *ecs.App, params sims.Params) error { return loader.Load(app, params) }}}
}

// A stand is all that can be seen at a line.
type stand struct {
	at   trace.Position
	line *trace.Line
	seen string
}

func (j *journey) stand() stand {
	w := j.World()
	if w.Line() == nil {
		return stand{at: w.Position(), seen: w.Where()}
	}
	line := w.Line()
	return stand{w.Position(), line, fmt.Sprint(w.Where(), w.Hash(), line.Statement, line.Count, line.Locals, line.Calls, line.Results, line.Skipped)}
}

// walkTo steps by line from the end of Startup, and returns each stand before the end of a frame.
func (j *journey) walkTo(lastFrame int) (stands []stand) {
	for j.goTo(0).exec("step line"); j.Position().Frame <= lastFrame; j.exec("step line") {
		stands = append(stands, j.stand())
	}
	return stands
}

func TestSteppingRandomScriptsByLineShowsWhatTheyDo(t *testing.T) {
	const frames = 2
	for seed := range 24 + *extraSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			model := randomLines(seed)
			source := strings.Join(model.lines, "\n")
			defer func() {
				if t.Failed() {
					t.Log(source)
				}
			}()
			project := compile(t, patient, source)
			played := start(t, withoutHooks(t, source)).frames(frames)
			wantNotes(t, played.failures)
			j := travel(t, project)
			stands := j.walkTo(frames)

			checkLocals(t, model, stands, played.log)
			if got := j.goTo(frames).World().Hash(); got != played.World().Hash() {
				t.Errorf("the hash after stepping is %s, and after playing %s", got, played.World().Hash())
			}
			checkStamp(j)
			for _, want := range slices.Backward(stands[max(0, len(stands)-150):]) {
				j.exec("back line")
				j.wantAt("back line", want)
			}
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			checkMoves(j, random, stands)
			checkBreakpoint(j, stands, stands[random.IntN(len(stands))].line.Source.Line)
		})
	}
}

func (j *journey) wantAt(after string, want stand) {
	j.t.Helper()
	if diff := cmp.Diff(want.seen, j.stand().seen); diff != "" {
		j.t.Fatalf("after %s (-want +got):\n%s", after, diff)
	}
}

// checkLocals writes the log from the locals at the lines that log, and compares it with the real one.
func checkLocals(t *testing.T, model *author, stands []stand, log []string) {
	t.Helper()
	var fromLocals []string
	for _, s := range stands {
		probe, logs := model.probes[s.line.Source.Line]
		if !logs {
			continue
		}
		entry := fmt.Sprint("at ", s.line.Source.Line)
		for _, name := range probe.logged {
			v, _ := s.line.Local(name)
			entry += " " + v.String()
		}
		fromLocals = append(fromLocals, entry)
		for _, name := range slices.Concat(probe.own, probe.closed) {
			if _, listed := s.line.Local(name); listed != slices.Contains(probe.inScope, name) {
				t.Fatalf("at line %d, is %s listed? %v", s.line.Source.Line, name, listed)
			}
		}
	}
	if diff := cmp.Diff(log, fromLocals); diff != "" || len(log) == 0 {
		t.Fatalf("the log and the locals (-log +locals):\n%s", diff)
	}
}

// checkStamp asks which line has written a value that holds that line's number.
func checkStamp(j *journey) {
	j.t.Helper()
	stamp, _ := j.World().Read(inspect.Path{Name: inspect.VariablePath("state").Name, Fields: []string{"stamp"}})
	if line := int(stamp.Number()) % 1000; line > 0 {
		if answer := j.ask("why state.stamp"); !strings.HasSuffix(answer, fmt.Sprint(", at main.ts:", line)) {
			j.t.Errorf("line %d made the write, and why says: %s", line, answer)
		}
	}
}

// checkMoves makes random moves, and works out from the list of all stands where each should end.
func checkMoves(j *journey, random *rand.Rand, stands []stand) {
	j.t.Helper()
	j.goTo(0).exec("step line")
	at := 0
	for range 40 {
		here, by, verb := stands[at], 1, "step"
		if random.IntN(5) < 2 {
			by, verb = -1, "back"
		}
		next := func(accept func(stand) bool) int {
			to := at + by
			for to >= 0 && to < len(stands) && !accept(stands[to]) {
				to += by
			}
			return to
		}
		count := 1 + random.IntN(len(stands)/3+1)
		line, to := fmt.Sprint(verb, " line ", count), at+by*count
		switch kind := random.IntN(3); {
		case kind == 0:
			line, to = verb+" over", next(func(s stand) bool {
				if s.at != here.at {
					return by > 0 || s.line.Depth == 0
				}
				return s.line.Depth == 0 || s.line.Depth < here.line.Depth || s.line.Depth == here.line.Depth && s.line.Function == here.line.Function
			})
		case kind == 1 && here.line.Depth > 0:
			line, to = verb+" out", next(func(s stand) bool { return s.line.Depth < here.line.Depth })
			if to >= 0 && to < len(stands) && stands[to].at != here.at {
				continue // It leaves the turn.
			}
		}
		if to >= 0 && to < len(stands) {
			j.exec(line)
			j.wantAt(fmt.Sprintf("%s from %s", line, here.seen), stands[to])
			at = to
		}
	}
}

// checkBreakpoint runs to the first few times that a line is reached, and back again.
func checkBreakpoint(j *journey, stands []stand, line int) {
	j.t.Helper()
	hits := slices.DeleteFunc(slices.Clone(stands), func(s stand) bool { return s.line.Source.Line != line || !s.line.BeginsLine })
	hits = hits[:min(len(hits), 8)]
	j.goTo(0).exec(fmt.Sprint("break line main.ts:", line))
	for _, want := range hits {
		j.exec("continue")
		j.wantAt("continue", want)
	}
	for _, want := range slices.Backward(hits[:max(0, len(hits)-1)]) {
		j.exec("reverse")
		j.wantAt("reverse", want)
	}
}
