package study

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

func TestAHandInHoldsOnlyTheLearnersOwnWork(t *testing.T) {
	w, places := NewWorkspace(BuiltIn(), t.TempDir()), filepath.Join(t.TempDir(), "places.txt")
	l, zip := NewLearner(w, places), filepath.Join(w.Dir, "freeze", "work.zip")
	if err := w.Prepare(); err != nil {
		t.Fatal(err)
	}
	// A key in the sandbox shows this error too, so it names no flag.
	if _, err := l.HandIn(zip); !errors.Is(err, ErrNothingToHandIn) || strings.Contains(err.Error(), "--dir") {
		t.Errorf("the stubs gave %v", err)
	}
	freeze, _ := w.Exercise("freeze")
	l.Begin(w.Steps[0].Lesson)
	added := userfile.Create(w.Dir, map[string]string{"freeze/lib/util.ts": "added", "freeze/screen.png": "", "kept/freeze-1/freeze.ts": "old"})
	if err := cmp.Or(added, os.WriteFile(w.Path(freeze), []byte("changed"), 0o666), l.MarkSolved(freeze)); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if contents, err := l.HandIn(zip); err != nil || contents != "2 scripts and your progress" {
			t.Fatal(contents, err)
		}
	}
	data, _ := os.ReadFile(zip)
	files, err := userfile.Unzip(data, &userfile.Room{Bytes: 1 << 20, Files: 100})
	want := []string{"hand-in.txt", "progress/exercises.txt", "progress/lessons.txt", "scripts/freeze/freeze.ts", "scripts/freeze/lib/util.ts"}
	if got := slices.Sorted(maps.Keys(files)); !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzHandInLabel(f *testing.F) {
	for _, seed := range []string{
		"hand-in: 1\nfolder: ecs-practice\n", " Hand-in:1\r\nFOLDER : ecs-practice-week 3 \r\n", "hand-in: 99999999999999999999", "folder: ecs-practice-/..",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, label []byte) {
		if isLabel, err := CheckHandInLabel(label); err != nil && (!isLabel || len(err.Error()) > 200) {
			t.Errorf("got %v, %v", isLabel, err)
		}
		// A browser writes into the folder of that name.
		if name := WorkspaceInLabel(label); name != "" && (!filepath.IsLocal(name) || filepath.Base(name) != name) {
			t.Errorf("the folder is %q", name)
		}
	})
}
