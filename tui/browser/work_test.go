package browser

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/progress"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

const (
	fallScript   = "ecs-practice/fall/fall.ts"
	riseScript   = "ecs-practice/rise/rise.ts"
	progressFile = "ecs-practice/progress.txt"
)

func newLearner(t *testing.T) *visit {
	v := newVisit(t)
	if err := study.NewWorkspace(study.BuiltIn(), "").Prepare(); err != nil {
		t.Fatal(err)
	}
	return v
}

func TestWorkMovesToAnotherBrowserAndBothKeepAll(t *testing.T) {
	school, zip := newLearner(t), filepath.Join(t.TempDir(), "work.zip")
	school.save(fallScript, "// fall at school")
	school.save(riseScript, "// rise at school")
	school.save(progressFile, "progress: 2\n\"fall\" page 1 done\n")
	school.ask("pack", zip)
	files, err := readZip(zip)
	if got := slices.Sorted(maps.Keys(files)); err != nil || !slices.Equal(got, []string{fallScript, progressFile, riseScript, workLabel}) {
		t.Fatalf("the zip has %q, %v", got, err)
	}

	home := newLearner(t)
	home.save(riseScript, "// rise at home")
	home.backdate(riseScript, time.Hour)
	home.save(progressFile, "progress: 2\n\"steer\" page 1 done\n")
	for range 2 {
		home.ask("open", zip)
	}
	home.has(fallScript, "// fall at school")
	home.has(riseScript, "// rise at school")
	home.has("ecs-practice/rise/rise.before-1.ts", "// rise at home")
	home.has(progressFile, "progress: 2\n\"steer\" page 1 done\n\"fall\" page 1 done\n")
	home.lacks("ecs-practice/fall/fall.before-1.ts")
	home.lacks("ecs-practice/rise/rise.before-2.ts")
}

func TestTheLabelOfWorkHoweverItIsSaved(t *testing.T) {
	v := newVisit(t)
	zipWith := func(label string) string {
		return v.givenZip("work.zip", map[string]string{"unpacked/" + workLabel: label, "unpacked/projects/a.ts": "// mine"})
	}
	v.refuses("from a newer ecs-sandbox", "open", zipWith("work: 2\n"))
	v.refuses("should say `work: 1`", "open", zipWith(""))
	v.lacks("projects")
	for _, label := range []string{"work: 1", "\ufeff Work:  1 \r\n"} {
		v.ask("open", zipWith(label))
	}
	v.has("projects/a.ts", "// mine")
}

func (v *visit) backdate(name string, by time.Duration) {
	if err := os.Chtimes(filepath.Join(v.Home, name), time.Now(), time.Now().Add(-by)); err != nil {
		v.Fatal(err)
	}
}

func TestTheLaterSaveKeepsItsNameInWhateverOrderZipsCome(t *testing.T) {
	school, zips := newLearner(t), t.TempDir()
	for hours, name := range []string{"today", "an hour ago", "two hours ago"} {
		school.save(fallScript, name)
		school.backdate(fallScript, time.Duration(hours)*time.Hour)
		school.ask("pack", filepath.Join(zips, name+".zip"))
	}
	home := newLearner(t)
	for _, name := range []string{"two hours ago", "today", "an hour ago"} {
		home.ask("open", filepath.Join(zips, name+".zip"))
	}
	home.has(fallScript, "today")
	home.has("ecs-practice/fall/fall.before-1.ts", "two hours ago")
	home.has("ecs-practice/fall/fall.before-2.ts", "an hour ago")
}

func TestAHandInBringsBackItsScriptsAndProgress(t *testing.T) {
	school, zip := newLearner(t), filepath.Join(t.TempDir(), "hand-in.zip")
	const solved = "progress: 2\n\"fall\" page 1 done\n"
	school.save(fallScript, "// mine")
	school.save(progressFile, solved)
	learner := study.NewLearner(study.NewWorkspace(study.BuiltIn(), ""), settings.ProgressPath())
	learner.Keep(learner.Steps[0].Lesson, progress.Place{Done: true})
	if _, err := learner.HandIn(zip); err != nil {
		t.Fatal(err)
	}

	home := newLearner(t)
	home.ask("open", zip)
	home.has(fallScript, "// mine")
	home.has(progressFile, solved)
	if back := study.NewLearner(learner.Workspace, settings.ProgressPath()); !back.Done(back.Steps[0]) {
		t.Error("the lesson is not done")
	}
	home.refuses("does not name the course", "open", home.givenZip("a.zip", map[string]string{"hand-in.txt": "hand-in: 1\nfolder: ecs-practice-/../..\n"}))
}
