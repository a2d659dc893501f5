package script_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/declare"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"
)

const step = time.Second / 60

// patient keeps a busy machine from looking like an endless loop.
var patient = script.Options{Timeout: time.Hour}

// A time limit on regular expressions starts one clock for the whole program, which a test under synctest must not own.
func init() { regexp2.DefaultMatchTimeout = math.MaxInt64 }

// A session is a running script with all that it has said.
type session struct {
	*inspect.App
	t                  testing.TB
	log                []string
	warnings, failures []trace.Note
}

// start builds a project's App and runs Startup.
func start(t testing.TB, project *script.Project) *session {
	t.Helper()
	app, err := project.Sim.New(ecs.Config{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	s := &session{App: inspect.Drive(app), t: t}
	s.Observe(func(note trace.Note) {
		switch note.Kind {
		case trace.Logged:
			s.log = append(s.log, note.Text)
		case trace.Warned:
			s.warnings = append(s.warnings, note)
		case trace.Failed:
			s.failures = append(s.failures, note)
		}
	})
	if err := s.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	s.finishFrame()
	return s
}

func (s *session) finishFrame() {
	for !s.World().FrameEnded() {
		s.Step(inspect.Frame{})
	}
}

func (s *session) frame(duration time.Duration, input ...ecs.InputEvent) {
	s.Step(inspect.Frame{Duration: duration, Input: input})
	s.finishFrame()
}

func (s *session) frames(count int) *session {
	for range count {
		s.frame(step)
	}
	return s
}

// wantLog checks the log, and that no system has failed.
func (s *session) wantLog(lines ...string) *session {
	s.t.Helper()
	wantNotes(s.t, s.failures)
	if diff := cmp.Diff(strings.Join(lines, "\n"), strings.Join(s.log, "\n")); diff != "" {
		s.t.Errorf("log (-want +got):\n%s", diff)
	}
	return s
}

// wantNotes checks that each note, written as "main.ts:3:5: text", contains what is wanted of it.
func wantNotes(t testing.TB, notes []trace.Note, want ...string) {
	t.Helper()
	var got []string
	for _, note := range notes {
		got = append(got, fmt.Sprintf("%s:%d:%d: %s", note.Source.File, note.Source.Line, note.Source.Column, note.Text))
	}
	if !slices.EqualFunc(got, want, strings.Contains) {
		t.Errorf("notes:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func wantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v, and should contain %q", err, part)
		}
	}
}

// preamble imports everything and adds two shorthands, all on line 1.
var preamble = "import {" + strings.Join(host.Exports(), ", ") + "} from 'esengine'; " +
	"const once = (p: any, f: any) => addStartupSystem(defineSystem(p, f)), each = (p: any, f: any) => addSystem(defineSystem(p, f));"

// files makes a folder of pairs of path and text.
func files(pairs ...string) fstest.MapFS {
	folder := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		folder[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return folder
}

// compile opens source, which follows the preamble, as main.ts beside other files.
func compile(t testing.TB, options script.Options, source string, others ...string) *script.Project {
	t.Helper()
	project, err := script.OpenFS(files(append(others, "main.ts", preamble+source)...), "main.ts", options)
	if err != nil {
		t.Fatal(err)
	}
	return project
}

// compileWithSlowSpawns is compile for a test under synctest, whose clock stands still while a script
// runs. Each spawn takes 10 ms on that clock, so only a loop that spawns can pass the limit of 250 ms.
func compileWithSlowSpawns(t testing.TB, source string) *script.Project {
	t.Helper()
	project := compile(t, script.Options{Timeout: 250 * time.Millisecond}, source)
	build := project.Sim.Build
	project.Sim.Build = func(app *ecs.App, params sims.Params) error {
		inspect.HostOf(app).Hook(declare.OnSpawn, trace.Source{}, func(ecs.Entity) error {
			time.Sleep(10 * time.Millisecond)
			return nil
		})
		return build(app, params)
	}
	return project
}

func run(t testing.TB, source string, others ...string) *session {
	t.Helper()
	return start(t, compile(t, patient, source, others...))
}

// write puts pairs of path and text into dir, and returns it.
func write(t testing.TB, dir string, pairs ...string) string {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(dir, pairs[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pairs[i+1]), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func open(t testing.TB, path string) *script.Project {
	t.Helper()
	project, err := script.Open(path, patient)
	if err != nil {
		t.Fatal(err)
	}
	return project
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
