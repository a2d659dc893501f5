package guide_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
)

func TestTypingThatIsNotSavedStopsAHandIn(t *testing.T) {
	inExercise(t, "weigh", func(l *learner, script string) {
		l.press("* typed")
		elsewhere := study.NewLearner(study.NewWorkspace(study.BuiltIn(), filepath.Dir(filepath.Dir(script))), "")
		if _, err := elsewhere.HandIn(script + ".zip"); err == nil || !strings.Contains(err.Error(), "weigh has typing that is not saved") {
			l.Errorf("another window got %v", err)
		}
		if err := os.Chmod(script, 0o444); err != nil {
			l.Fatal(err)
		}
		l.press("esc esc ctrl+y")
		l.expect("Not saved")
		l.expectNo("hand in as")
		if err := os.Chmod(script, 0o644); err != nil {
			l.Fatal(err)
		}
		l.press("ctrl+y")
		l.expect("hand in as")
		if code, _ := os.ReadFile(script); !strings.Contains(string(code), "typed") {
			l.Errorf("the file holds\n%s", code)
		}
	})
}
