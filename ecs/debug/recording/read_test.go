package recording

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
)

// FuzzParse runs no sim and touches no file, so it tries many more inputs than FuzzRecordings.
func FuzzParse(f *testing.F) {
	for _, sample := range []string{"v1", "v2", "shared"} {
		text, err := os.ReadFile("../../../testdata/recordings/" + sample + ".esrec")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Add(string(keptAcrossReloads().text))
	f.Add("ecs-sandbox recording 3\nsim \"a\"\nhash-version 2\nframe 0 0s -\nedit 0 end {\"op\":\"spawn\"}\nedited 0 0123456789abcdef\nat 0 1 line 3\n")
	f.Fuzz(func(t *testing.T, text string) {
		first, err := parse("run.esrec", text)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "run.esrec") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		// Whatever opens is written again as a file that holds the same.
		write := func(r *Recording) string {
			d := newDraft(r.Origin, r.Path)
			d.addPast(r.Clone())
			return string(d.text)
		}
		second, err := parse("run.esrec", write(first))
		if err != nil {
			t.Fatal(err)
		}
		size := func(j replay.Journal) [2]int { return [2]int{len(j.Frames), len(j.Edits)} }
		if diff := cmp.Diff(write(first), write(second)); diff != "" || size(first.Journal) != size(second.Journal) {
			t.Errorf("%v became %v:\n%s", size(first.Journal), size(second.Journal), diff)
		}
	})
}

func TestAFileOfEndlessForksAndUndosIsRefused(t *testing.T) {
	r := reader{Recording: &Recording{Version: version}, inHeader: true, copied: maxCopied - 2}
	var err error
	for _, line := range []string{`sim "a"`, "frame 0 0s -", "frame 1 1ms -", "fork 0 end 0", "undo", "fork 0 end 0"} {
		if err != nil {
			t.Fatal(err)
		}
		err = r.read(line)
	}
	if err == nil || !strings.Contains(err.Error(), "which is the limit") {
		t.Errorf("got %v", err)
	}
}
