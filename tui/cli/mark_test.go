package cli

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study/marking"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/ptytest"
)

const exports = "../../testdata/exports/"

// unpacked loses the times of the files, as some programs do.
func unpacked(t *testing.T, path string) string {
	t.Helper()
	archive, err := zip.OpenReader(path)
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	folder := t.TempDir()
	if err := os.CopyFS(folder, archive); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestExportsAreMarkedZippedAndUnpacked(t *testing.T) {
	t.Parallel()
	for export, want := range map[string][]string{
		"canvas.zip": {
			"learnera 101 5", "learnerb 102 5 late", "learnerc 103 5", "learnerd 104 5", "learnere 105 5", "learnerf 106 5",
			"learnerg 107 0 problem", "learnerh 108 0 problem", "learneri 109 0 problem",
		},
		"moodle.zip": {
			"Learner A 201 5", "Learner D 204 5", "Learner E 205 5", "Learner F 206 5", "Learner G 207 5", "Learner H 208 4", "Élève B 202 5", "学生 C 203 5",
		},
	} {
		for _, path := range []string{exports + export, unpacked(t, exports+export)} {
			var marks []marking.Mark
			err := json.Unmarshal([]byte(succeed(t, prepare(t, "ecs-sandbox", "mark", "freeze", "--class", path, "--json"))), &marks)
			var got []string
			for _, mark := range marks {
				row := fmt.Sprint(mark.Answer, " ", mark.ID, " ", mark.Passed)
				if mark.Late {
					row += " late"
				}
				if mark.Problem != "" {
					row += " problem"
				}
				got = append(got, row)
			}
			if !slices.Equal(got, want) {
				t.Errorf("%s gave %q, %v", path, got, err)
			}
		}
	}
}

func TestTheManualShowsHowAClassIsMarked(t *testing.T) {
	t.Parallel()
	const line = "ecs-sandbox mark freeze --class canvas.zip"
	cmd := prepare(t, "ecs-sandbox", words(line)[1:]...)
	cmd.Dir = exports
	if sample := "$ " + line + "\n" + succeed(t, cmd) + "```"; !strings.Contains(read(t, "../../docs/marking.md"), sample) {
		t.Errorf("marking.md does not show\n%s", sample)
	}
}

func TestAnAnswerOpensAtItsFirstFailedTest(t *testing.T) {
	t.Parallel()
	temporary := t.TempDir()
	s := ptytest.Start(t, ptytest.Options{Env: []string{"TMPDIR=" + temporary}}, "ecs-sandbox", "mark", "freeze", "--class", exports+"moodle.zip", "--open", "learner h")
	s.WaitFor("frame 1", "✗ every penguin", "Inspector: Pip")
	quit(t, s)
	if left, _ := filepath.Glob(filepath.Join(temporary, "*answer*")); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestAKeyHandsInWhatMarkTakes(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	if err := os.Mkdir(filepath.Join(folder, "rise"), 0o777); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(folder, "rise", "rise.ts"), read(t, "../../sims/course/023-rise/answer.ts"))
	s := ptytest.Start(t, ptytest.Options{Dir: folder}, "ecs-sandbox", "practice", "rise", "--dir", folder)
	s.WaitFor("✓ solved")
	s.Send("\x19")
	s.WaitFor("hand in as")
	s.Send("\r")
	s.WaitFor("Wrote hand-in.zip, with 1 script")
	quit(t, s)
	if table := succeed(t, prepare(t, "ecs-sandbox", "mark", "rise", filepath.Join(folder, "hand-in.zip"))); !strings.Contains(table, "4/4") {
		t.Error(table)
	}
}
