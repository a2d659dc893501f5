package browser

import (
	"maps"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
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
