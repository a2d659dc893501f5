package guide_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/picture"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

var update = flag.Bool("update", false, "rewrite the manual's screens")

// The command export cannot show the course, so the manual's pictures of it are made here.
func TestTheManualsScreensAreWhatALearnerSees(t *testing.T) {
	folder, err := filepath.Abs("../../../docs/screens")
	if err != nil {
		t.Fatal(err)
	}
	for file, screen := range map[string]struct {
		step string
		page int
		keys string
	}{
		"lesson.svg":   {"systems", 2, ""},
		"exercise.svg": {"fall", 0, "1s p"},
		"editor.svg":   {"fall", 0, "1s p * enter if_(apple_and_ripe)_{} ctrl+s 1s"},
	} {
		t.Run(file, func(t *testing.T) {
			t.Chdir(t.TempDir()) // The screen shows the script's path.
			synctest.Test(t, func(t *testing.T) {
				chosen := settings.Default()
				chosen.Theme = theme.Dark
				step, found := study.BuiltIn().Find(screen.step)
				if !found {
					t.Fatal("the course has no ", screen.step)
				}
				l := sitAt(t, chosen, "", study.NewWorkspace(study.BuiltIn(), "ecs-practice"), step, screen.page)
				l.press(screen.keys)
				l.looksLike(filepath.Join(folder, file))
			})
		})
	}
}

func (l *learner) looksLike(path string) {
	encoder := picture.SVG.New()
	if err := encoder.Add(l.picture, 0); err != nil {
		l.Fatal(err)
	}
	got, err := encoder.Bytes()
	if err == nil && *update {
		err = os.WriteFile(path, got, 0o644)
	}
	if err != nil {
		l.Fatal(err)
	}
	if want, err := os.ReadFile(path); err != nil || strings.ReplaceAll(string(want), "\r\n", "\n") != string(got) {
		l.Errorf("%s now looks different (%v). If this is right, test with -update:\n%s", path, err, l.screen())
	}
}
