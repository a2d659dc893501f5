package study

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/estest"
)

// A Workspace is the learner's folder for a course. It has a folder for each exercise.
type Workspace struct {
	*Course
	Dir string
}

// NewWorkspace returns the learner's folder, which need not exist yet. By default it lies in their home.
func NewWorkspace(course *Course, dir string) Workspace {
	if dir == "" {
		home, _ := os.UserHomeDir() // Without a home, the current folder serves.
		dir = filepath.Join(home, WorkspaceName(course.Name))
	}
	return Workspace{course, dir}
}

// WorkspaceName returns the default name of the learner's folder for a course. Marking tells courses apart by it.
func WorkspaceName(course string) string { return strings.TrimSuffix("ecs-practice-"+course, "-") }

// IsWorkspaceName reports whether a name is that for some course.
func IsWorkspaceName(name string) bool {
	return strings.HasPrefix(name+"-", "ecs-practice-") && !strings.ContainsAny(name, `/\`)
}

// Folder returns the folder that holds the learner's script for an exercise, and the given files.
func (w Workspace) Folder(e *Exercise) string { return filepath.Join(w.Dir, e.home) }

// Path returns the path of the learner's script.
func (w Workspace) Path(e *Exercise) string { return filepath.Join(w.Folder(e), e.Script()) }

// Handouts returns the stubs, the given files and the types for an editor, by their paths in the folder.
func (w Workspace) Handouts() map[string]string {
	files := EditorFiles()
	for _, e := range w.Exercises() {
		for name, content := range e.files(e.Stub) {
			name = path.Join(e.home, name)
			if _, earlier := files[name]; !earlier {
				files[name] = content
			}
		}
	}
	return files
}

// Prepare writes the handouts. It replaces no file.
func (w Workspace) Prepare() error {
	files := w.Handouts()
	maps.DeleteFunc(files, func(name, _ string) bool { return userfile.Exists(filepath.Join(w.Dir, name)) })
	if len(files) == 0 {
		return nil
	}
	return userfile.Create(w.Dir, files)
}

// StartAgain brings back the stub and the given files. It first copies those that the
// learner has changed to a new folder, which it returns, or "" if there were none.
func (w Workspace) StartAgain(e *Exercise) (kept string, err error) {
	fresh, changed := e.files(e.Stub), map[string]string{}
	for name, content := range fresh {
		switch old, err := os.ReadFile(filepath.Join(w.Folder(e), name)); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return "", err
		case string(old) != content:
			changed[name] = string(old)
		}
	}
	if len(changed) > 0 {
		kept = userfile.FreeName(filepath.Join(w.Dir, "kept", e.Name), "")
		if err := userfile.Create(kept, changed); err != nil {
			return "", err
		}
	}
	for name := range changed {
		if err := userfile.Write(filepath.Join(w.Folder(e), name), anyContent, []byte(fresh[name])); err != nil {
			return kept, err
		}
	}
	return kept, w.Prepare()
}

// anyContent lets StartAgain replace whatever it has just made a copy of.
var anyContent = userfile.NewKind("a script", "")

// Test runs an exercise's tests on the learner's files as they are now.
func (w Workspace) Test(ctx context.Context, launcher launch.Launcher, e *Exercise) ([]estest.Result, error) {
	script, err := filepath.Abs(w.Path(e))
	if err != nil {
		return nil, err
	}
	return estest.RunAll(ctx, launcher, script, e.Tests)
}

// ProjectFolder returns where an exercise's script is kept as a project, or "" if it is not.
func (w Workspace) ProjectFolder(e *Exercise) string {
	if e.Project == "" {
		return ""
	}
	return filepath.Join(w.ProjectsFolder(), e.Project)
}

// ProjectsFolder returns the folder of all those projects.
func (w Workspace) ProjectsFolder() string { return filepath.Join(w.Dir, "projects") }

// keepProject makes a project of the learner's script, unless it is there already.
func (w Workspace) keepProject(e *Exercise) error {
	folder := w.ProjectFolder(e)
	if folder == "" || userfile.Exists(folder) {
		return nil
	}
	sources, err := readAll(os.DirFS(w.Folder(e)))
	if err != nil {
		return err
	}
	files := EditorFiles()
	files["project.esproject"] = fmt.Sprintf("{\n  \"formatVersion\": \"1\",\n  \"name\": %q\n}\n", e.Project)
	files[e.Project+estest.Extension] = e.Tests.WithSim(".")
	for name, content := range sources {
		if name == e.Script() {
			name = "main.ts"
		}
		files["src/"+name] = content
	}
	return userfile.Create(folder, files)
}

const tsconfig = `{
  "compilerOptions": {
    "strict": true,
    "noEmit": true,
    "target": "ES2022",
    "lib": ["ES2023"],
    "module": "ESNext",
    "moduleResolution": "Bundler",
    "moduleDetection": "force",
    "types": []
  },
  "exclude": ["kept", "projects"]
}
`

// EditorFiles let an editor complete and check the scripts below a folder.
func EditorFiles() map[string]string {
	return map[string]string{"tsconfig.json": tsconfig, "esengine.d.ts": script.Declarations()}
}

func isEditorFile(name string) bool { return name == "tsconfig.json" || name == "esengine.d.ts" }
