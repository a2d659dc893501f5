package recording

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

func readDraft(t *testing.T, d draft) *Recording {
	t.Helper()
	r, err := parse("run.esrec", string(d.text))
	if err != nil {
		t.Fatalf("%v:\n%s", err, d.text)
	}
	return r
}

func TestTheHeaderAndTheBookmarkReadBack(t *testing.T) {
	origin := Origin{
		Sim: "été 100%", Digest: "9f2c", Params: map[string]float64{`a "b"`: -1e-300, "%d": 3},
		Config: ecs.Config{Seed: 1 << 63, FixedStep: 1500 * time.Nanosecond, MaxDelta: time.Second, MaxFixedSteps: 3, MaxEntities: 9},
		Files:  fstest.MapFS{"src/a b.ts": {Data: []byte("%s\r\n\xff"), Mode: 0o444}}, Entry: "src/a b.ts", Embedded: true,
	}
	for _, within := range []history.Within{{}, {Unit: history.ByRow, Index: 2}, {Unit: history.ByLine, Index: 70}} {
		bookmark := Bookmark{Position: trace.Position{Turn: 2}, Within: within, Stops: []string{`watch a % "b"`}, Selected: 1<<24 | 5, Note: "two\nlines"}
		d := newDraft(origin, "run.esrec")
		d.addPast(replay.Past{})
		d.addBookmark(bookmark)
		r := readDraft(t, d)
		if diff := cmp.Diff(origin, r.Origin) + cmp.Diff(&bookmark, r.Bookmark); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAScriptIsNamedByItsPathFromTheRecording(t *testing.T) {
	folder := t.TempDir()
	for sim, want := range map[string]string{
		"playground":                            "playground",
		filepath.Join(folder, "runs", "bounce"): "./bounce",
		filepath.Join(folder, "src", "a.ts"):    "../src/a.ts",
	} {
		if got := seenFrom(filepath.Join(folder, "runs", "a.esrec"), sim); got != want {
			t.Errorf("%s is written as %s, want %s", sim, got, want)
		}
	}
}

// keptAcrossReloads drafts a run that has had three versions of a script. The second is in a dropped future.
func keptAcrossReloads() draft {
	version := func(digest string) replay.Source {
		return replay.Source{Digest: digest, Entry: "main.ts", Files: map[string][]byte{"main.ts": []byte("// " + digest)}}
	}
	reloadTo := func(digest string) replay.Journal {
		code := &replay.Code{Source: version(digest), First: &replay.Code{Source: version("one")}}
		edit := replay.Edit{At: endOf(1), Edit: inspect.Edit{Op: replay.ChangeCode}, Code: code}
		return replay.Journal{Frames: make([]inspect.Frame, 2), Edits: []replay.Edit{edit}}
	}
	d := newDraft(Origin{Sim: "main.ts", Digest: "one"}, "run.esrec")
	d.codes = map[string]bool{}
	d.addPast(replay.Past{Journal: reloadTo("three"), Cuts: []replay.Cut{{At: endOf(0), Dropped: reloadTo("two")}}})
	return d
}

func TestAKeptRunHasEveryVersionOfItsScript(t *testing.T) {
	r := readDraft(t, keptAcrossReloads())
	if r.Origin.Digest != "three" || r.Edits[0].Code != nil || r.Caveat == "" {
		t.Errorf("by itself, it is a recording of %q with the edits %+v", r.Origin.Digest, r.Edits)
	}
	var compiled []string
	exact, err := r.WithAllCode(func(origin Origin) (replay.Build, error) {
		text, err := fs.ReadFile(origin.Files, origin.Entry)
		compiled = append(compiled, string(text))
		return func() (*ecs.App, error) { return nil, errors.New(origin.Digest) }, err
	})
	if slices.Sort(compiled); err != nil || !slices.Equal(compiled, []string{"// one", "// three", "// two"}) {
		t.Fatalf("it has compiled %q, %v", compiled, err)
	}
	for want, code := range map[string]*replay.Code{"one": exact.Edits[0].Code.First, "two": exact.Cuts[0].Dropped.Edits[0].Code, "three": exact.Edits[0].Code} {
		if _, built := code.Build(); built.Error() != want {
			t.Errorf("version %s builds version %v", want, built)
		}
	}
}
