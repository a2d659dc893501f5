package check

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
)

// A hold keeps a key down from one frame to another.
type hold struct {
	key         ecs.Key
	first, last int
}

func journalOf(frames int, holds ...hold) replay.Journal {
	return Fit(replay.Journal{}, frames, func(frame int) inspect.Frame {
		given := inspect.Frame{Duration: time.Second / 60}
		for _, held := range holds {
			switch frame {
			case held.first:
				given.Input = append(given.Input, ecs.InputEvent{Kind: ecs.Press, Key: held.key})
			case held.last + 1:
				given.Input = append(given.Input, ecs.InputEvent{Kind: ecs.Release, Key: held.key})
			}
		}
		return given
	})
}

func builderOf(sim sims.Sim) func() (*ecs.App, error) {
	return func() (*ecs.App, error) { return sim.New(ecs.Config{}, nil) }
}

func goSim(build func(app *ecs.App)) sims.Sim {
	return sims.Sim{Build: func(app *ecs.App, _ sims.Params) error { build(app); return nil }}
}

func scriptSim(t testing.TB, code string) sims.Sim {
	t.Helper()
	prelude, err := os.ReadFile("testdata/prelude.ts")
	if err != nil {
		t.Fatal(err)
	}
	project, err := script.OpenFS(fstest.MapFS{"main.ts": {Data: append(prelude, code...)}}, "main.ts", script.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return project.Sim
}

func mustRun(t testing.TB, sim sims.Sim, journal replay.Journal) Report {
	t.Helper()
	report, err := Run(t.Context(), Options{Build: builderOf(sim), Journal: journal})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// expectFindings takes them as "problem frame-rate walk; note order a,b".
func expectFindings(t *testing.T, report Report, want string) {
	t.Helper()
	var got []string
	for _, f := range report.Findings {
		got = append(got, fmt.Sprint(f.Severity, " ", f.Kind, " ", strings.Join(f.Systems, ",")))
	}
	if strings.Join(got, "; ") != want {
		t.Errorf("found %q, want %q\n%s", got, want, wordsOf(report))
	}
}

func wordsOf(report Report) string {
	var lines []string
	for _, f := range report.Findings {
		lines = slices.Concat(lines, []string{f.Message}, f.Evidence, []string{f.Remedy})
	}
	return strings.Join(lines, "\n")
}

var header = regexp.MustCompile(`(?m)^// (finds|says): ?(.*)$`)

func TestPlantedBugsAndNearMisses(t *testing.T) {
	for _, topic := range []string{"order", "frame-rate", "survey"} {
		archive, err := txtar.ParseFile("testdata/" + topic + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			t.Run(topic+"/"+file.Name, func(t *testing.T) {
				t.Parallel()
				sim := scriptSim(t, string(file.Data))
				report := mustRun(t, sim, journalOf(120, hold{"KeyD", 41, 71}, hold{"Space", 11, 11}, hold{"Space", 91, 91}))
				for _, line := range header.FindAllStringSubmatch(string(file.Data), -1) {
					if line[1] == "finds" {
						expectFindings(t, report, line[2])
					} else if !strings.Contains(wordsOf(report), line[2]) {
						t.Errorf("the report does not say %q:\n%s", line[2], wordsOf(report))
					}
				}
			})
		}
	}
}

func TestProgressAndInterruption(t *testing.T) {
	sim := scriptSim(t, `body(); each('a', (p) => { p.x += 1 }); each('b', (p) => { p.y += 1 })`)
	var last history.Status
	options := Options{Build: builderOf(sim), Journal: journalOf(30), Progress: func(s history.Status) {
		if s.Done < last.Done || last.Total != 0 && s.Total != last.Total {
			t.Errorf("progress went from %+v to %+v", last, s)
		}
		last = s
	}}
	if _, err := Run(t.Context(), options); err != nil || last.Done == 0 || last.Done != last.Total {
		t.Fatalf("ended with %v at %+v", err, last)
	}
	surveyOnly := options
	surveyOnly.Skip = []Kind{Order, FrameRate, Nondeterminism}
	var count string
	surveyOnly.Progress = func(s history.Status) { count = s.Count }
	if _, err := Run(t.Context(), surveyOnly); err != nil || count != "30 frames run" {
		t.Errorf("one run ended with %v at %q", err, count)
	}
	for stop, total := 1, last.Total; stop < total; stop += total / 7 {
		ctx, cancel := context.WithCancel(t.Context())
		options.Progress = func(s history.Status) {
			if s.Done >= stop {
				cancel()
			}
		}
		if _, err := Run(ctx, options); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at %d of %d, it returned %v", stop, total, err)
		}
		cancel()
	}
}
