package script_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"
)

const manualScript = "../../testdata/script/manual.ts"

func TestTheManualsSamplesAreTheOnesThatRun(t *testing.T) {
	lines := []string{"place 1 at speed 90", "place 2 at speed 40"}
	start(t, open(t, manualScript)).frames(200).wantLog(lines...)
	start(t, &script.Project{Sim: race}).frames(200).wantLog(lines...)

	sources := map[string]string{
		"ts": read(t, manualScript), "go": read(t, "snails_test.go"), "text": strings.Join(lines, "\n") + "\n",
		"json": read(t, "../../testdata/script/project-v1/project.esproject"),
	}
	blocks := regexp.MustCompile("(?s)```(ts|go|json|text)\n(.*?)```").FindAllStringSubmatch(read(t, "../../docs/writing-sims.md")+read(t, "../../docs/scripts.md"), -1)
	if len(blocks) == 0 {
		t.Error("the page has no samples")
	}
	for _, block := range blocks {
		if !strings.Contains(sources[block[1]], block[2]) {
			t.Errorf("this sample is not in the code that is tested:\n%s", block[2])
		}
	}
}

func TestTheManualNamesEveryExport(t *testing.T) {
	page := read(t, "../../docs/estella.md")
	for _, name := range host.Exports() {
		if !strings.Contains(page, "`"+name+"`") {
			t.Errorf("docs/estella.md does not mention %s", name)
		}
	}
}

func TestTheSamplesForEstellaAreTheOnesThatRun(t *testing.T) {
	const path = "../../testdata/script/estella.ts"
	wantNotes(t, start(t, open(t, path)).frames(70).wantLog("gone after 0.5 seconds").warnings)
	for _, block := range regexp.MustCompile("(?s)```ts\n(.*?)```").FindAllStringSubmatch(read(t, "../../docs/estella.md"), -1) {
		if !strings.Contains(read(t, path), block[1]) {
			t.Errorf("this sample is not in the code that is tested:\n%s", block[1])
		}
	}
}
