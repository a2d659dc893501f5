package gofolder

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const (
	goMod     = "module example.com/mine\n\ngo 1.26.0\n"
	emptyMain = "package main\n\nfunc main() {}\n"
)

// failure builds some files, and checks that this fails and leaves nothing behind.
func failure(t *testing.T, files map[string]string) error {
	t.Helper()
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOWORK", "off")
	folder := Folder{Word: "mine", Path: t.TempDir(), Work: t.TempDir(), WorkInit: "go work init . checkout"}
	if err := userfile.Create(folder.Path, files); err != nil {
		t.Fatal(err)
	}
	build, err := folder.build(t.Context(), folder.sources())
	if left, _ := os.ReadDir(folder.Work); err == nil || build != (Build{}) || len(left) > 0 {
		t.Fatalf("it gives %v and %v, and leaves %v", build, err, left)
	}
	return err
}

func TestABuildThatFailsGivesTheRemedy(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"mine has no go.mod":          {"main.go": emptyMain},
		"\n  go work init . checkout": {"go.mod": goMod, "main.go": "package main\n\nimport _ \"github.com/ecs-sandbox/ecs-sandbox/tui/cli\"\n"},
		"mine is not package main":    {"go.mod": goMod, "main.go": "package mine\n"},
		"has to call cli.Main":        {"go.mod": goMod, "main.go": emptyMain},
	} {
		if err := failure(t, files); !strings.Contains(err.Error(), want) {
			t.Errorf("want %q in: %v", want, err)
		}
	}
	t.Setenv("PATH", t.TempDir())
	if err := failure(t, map[string]string{"go.mod": goMod, "main.go": emptyMain}); !strings.Contains(err.Error(), "Install Go") {
		t.Errorf("without go: %v", err)
	}
}

func TestACompilersErrorHasItsPlace(t *testing.T) {
	err := failure(t, map[string]string{"go.mod": goMod, "main.go": "package main\n\nfunc main() { walk() }\n"})
	want := trace.Source{File: filepath.Join("mine", "main.go"), Line: 3, Column: 15}
	if got := trace.DiagnosisOf(err).Source; got != want || err.Error() != want.File+":3:15: undefined: walk" {
		t.Errorf("at %v: %v", got, err)
	}
}

func TestOnlyTheWorkOfAParentThatIsGoneIsRemoved(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("GOTMPDIR", temporary)
	inUse, remove, err := newWork()
	if err != nil {
		t.Fatal(err)
	}
	defer remove()
	abandoned, foreign := filepath.Join(temporary, workPrefix+"1"), filepath.Join(temporary, "other")
	for _, dir := range []string{inUse, abandoned, foreign} {
		if err := userfile.Create(dir, map[string]string{"program": ""}); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(dir, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	removeAbandoned(temporary)
	for dir, want := range map[string]bool{inUse: true, abandoned: false, foreign: true} {
		if userfile.Exists(dir) != want {
			t.Errorf("%s is there: %v", dir, !want)
		}
	}
}

func TestASaveDuringABuildStartsItAgain(t *testing.T) {
	t.Setenv("GOWORK", "off")
	// Sources is empty, as if a save had come before the watch began.
	child := Child{Folder: Folder{Word: ".", Path: t.TempDir(), Work: t.TempDir()}}
	save := func(code string) {
		if err := os.WriteFile(filepath.Join(child.Path, "main.go"), []byte("package main\n\nvar _ = "+code), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if err := userfile.Create(child.Path, map[string]string{"go.mod": goMod}); err != nil {
		t.Fatal(err)
	}
	save("first")
	asked := make(chan struct{})
	events := child.Watch(t.Context(), asked)
	t.Cleanup(func() {
		for range events {
		}
	})
	awaitError := func(name string) {
		for event := range events {
			if event.Err != nil && strings.Contains(event.Err.Error(), "undefined: "+name) {
				return
			}
		}
	}
	if event := <-events; !event.Begun {
		t.Fatalf("the first event is %v", event)
	}
	save("theSecond")
	awaitError("theSecond")
	asked <- struct{}{}
	awaitError("theSecond")
}
