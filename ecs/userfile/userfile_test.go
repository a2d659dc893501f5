package userfile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const (
	scene     = `{"version": 1, "entities": []}`
	recording = "ecs-sandbox recording 1\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func fileWith(t *testing.T, content string, mode os.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte(content), mode))
	return path
}

// wantOnly checks a file's content, and that no temporary file lies beside it.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	beside, _ := os.ReadDir(filepath.Dir(path))
	if string(got) != want || len(beside) != 1 {
		t.Errorf("the file holds %.60q (%v), want %.60q. Its folder holds %v", got, err, want, beside)
	}
}

func wantRefusal(t *testing.T, path string, kind userfile.Kind, why string) {
	t.Helper()
	for _, err := range []error{userfile.Check(path, kind), userfile.Write(path, kind, []byte("new"))} {
		if err == nil || !strings.Contains(err.Error(), why) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want the path and %q", err, why)
		}
	}
}

func TestOnlyAFileOfTheSameKindIsReplaced(t *testing.T) {
	for _, c := range []struct {
		name, content string
		kind          userfile.Kind
		replaced      bool
	}{
		{"empty", "", userfile.Scene, true},
		{"blank", "\ufeff \r\n", userfile.Recording, true},
		{"scene", scene, userfile.Scene, true},
		{"scene with a mark", "\ufeff\r\n" + scene, userfile.Scene, true},
		{"scene in UTF-16", "\xff\xfe" + strings.Join(strings.Split(scene, ""), "\x00") + "\x00", userfile.Scene, true},
		{"large scene", `{"entities": [` + strings.Repeat("{},", 1<<19) + "{}]}", userfile.Scene, true},
		{"prefab", `{"entities": [], "rootEntityId": "a"}`, userfile.Scene, false},
		{"project", `{"name": "entities", "more": {"entities": []}}`, userfile.Scene, false},
		{"other JSON", `{"entities": 3}`, userfile.Scene, false},
		{"script", "{ const entities = [] }", userfile.Scene, false},
		{"script after much space", strings.Repeat(" ", 1<<20) + "let a", userfile.Scene, false},
		{"recording for a scene", recording, userfile.Scene, false},
		{"recording", recording, userfile.Recording, true},
		{"recording with a note", "# mine\r\n\r\nECS-Sandbox  Recording 1\r\n", userfile.Recording, true},
		{"notes on a recording", "# ecs-sandbox recording 1\nis good", userfile.Recording, false},
		{"scene for a recording", scene, userfile.Recording, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := fileWith(t, c.content, 0o644)
			if !c.replaced {
				wantRefusal(t, path, c.kind, "something other than")
				wantOnly(t, path, c.content)
				return
			}
			must(t, userfile.Check(path, c.kind))
			must(t, userfile.Write(path, c.kind, []byte("new")))
			wantOnly(t, path, "new")
		})
	}
}

func TestPlacesThatCannotBeWrittenAreNamed(t *testing.T) {
	readOnly := fileWith(t, scene, 0o444)
	wantRefusal(t, readOnly, userfile.Scene, "read-only")
	wantOnly(t, readOnly, scene)
	wantRefusal(t, t.TempDir(), userfile.Scene, "it is a folder")
	wantRefusal(t, filepath.Join(t.TempDir(), "missing", "a"), userfile.Scene, "there is no folder")
	wantRefusal(t, filepath.Join(readOnly, "a"), userfile.Scene, "there is no folder")
}

func TestAFileIsItsWritersUntilItIsClosed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run")
	file, err := userfile.Start(path, userfile.Recording, []byte(recording))
	must(t, err)
	must(t, file.Append([]byte("one\n")))
	wantOnly(t, path, recording+"one\n")
	for _, err := range []error{userfile.Check(path, userfile.Recording), userfile.Write(path, userfile.Recording, nil)} {
		if !errors.Is(err, userfile.ErrBusy) {
			t.Errorf("a second writer got %v", err)
		}
	}
	must(t, file.Append([]byte("two\n")))
	must(t, file.Close())
	wantOnly(t, path, recording+"one\ntwo\n")
	must(t, userfile.Write(path, userfile.Recording, nil))
}

func TestOneOfManyWritersGetsANewFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run")
	files := make([]*userfile.File, 8)
	var writers sync.WaitGroup
	for i := range files {
		writers.Go(func() { files[i], _ = userfile.Start(path, userfile.Recording, fmt.Append(nil, recording, i)) })
	}
	writers.Wait()
	winners := 0
	for i, file := range files {
		if file != nil {
			winners++
			wantOnly(t, path, fmt.Sprint(recording, i))
			must(t, file.Close())
		}
	}
	if winners != 1 {
		t.Errorf("%d writers got the file", winners)
	}
}

func TestALinkAndThePermissionsStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has other links and permissions")
	}
	path, link := fileWith(t, scene, 0o640), filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(path, link))
	must(t, userfile.Write(link, userfile.Scene, []byte("new")))
	wantOnly(t, path, "new")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("the file is now %v (%v)", info, err)
	}
}

func TestCreateWritesAllFilesOrNone(t *testing.T) {
	root := t.TempDir()
	folder := filepath.Join(root, "deep", "project")
	// The second file fails, since the first stands where its folder would be.
	if err := userfile.Create(folder, map[string]string{"src/a": "a", "src/a/b": "b"}); err == nil {
		t.Fatal("a file was written inside a file")
	}
	if left, _ := os.ReadDir(root); len(left) > 0 {
		t.Fatalf("the failure left %v", left)
	}
	must(t, userfile.Create(folder, map[string]string{"src/b": "b"}))
	err := userfile.Create(folder, map[string]string{"src/a": "a", "src/b": "new"})
	if err == nil || !strings.Contains(err.Error(), "b exists already") {
		t.Errorf("got %v", err)
	}
	wantOnly(t, filepath.Join(folder, "src", "b"), "b")
}
