package ecs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// readAll joins the files that match the patterns, with each run of white space made one space.
func readAll(t *testing.T, patterns ...string) string {
	var words []string
	for _, pattern := range patterns {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			words = append(words, strings.Fields(string(text))...)
		}
	}
	return strings.Join(words, " ")
}

func TestTheManualsCodeComesFromTheTests(t *testing.T) {
	tested := map[string]string{
		"go": readAll(t, "*_test.go", "scene/gizmos_test.go"),
		"ts": readAll(t, "../testdata/conformance/*.ts"),
	}
	for _, page := range strings.Fields("engine conditions states queries required observers relations gizmos time internals") {
		samples := regexp.MustCompile("```(go|ts) (.*?) ```").FindAllStringSubmatch(readAll(t, "../docs/"+page+".md"), -1)
		if len(samples) == 0 {
			t.Errorf("%s.md has no code", page)
		}
		for _, sample := range samples {
			if !strings.Contains(tested[sample[1]], sample[2]) {
				t.Errorf("no test runs this from %s.md: %s", page, sample[2])
			}
		}
	}
}

func TestTheGuideToTheSourceNamesWhatExists(t *testing.T) {
	guide := readAll(t, "../docs/internals.md")
	for _, file := range regexp.MustCompile("`(core|storage|value|entity)/(\\w+\\.go)`").FindAllStringSubmatch(guide, -1) {
		readAll(t, "internal/"+file[1]+"/"+file[2])
	}
	source := readAll(t, "*.go", "internal/*/*.go")
	for _, method := range regexp.MustCompile("`([A-Z]\\w+)\\.(\\w+)`").FindAllStringSubmatch(guide, -1) {
		if !strings.Contains(source, method[1]+") "+method[2]+"(") {
			t.Errorf("there is no method %s", method[0])
		}
	}
}

func TestTheWorkedExampleOfAParameter(t *testing.T) {
	r := newRig(t)
	r.World().SpawnMany(2, Health{})
	r.World().Spawn(Health{}, Frozen{})
	r.AddSystem(func(living ecs.Census[Health]) { r.note(living.Count()) })
	r.frames(1)
	r.noted("3")
	system := r.view().Systems()[0]
	same(t, system.Params()[0].String(), "Census(Health)")
	same(t, system.Access().Reads.Components, []string{"Health"})
}
