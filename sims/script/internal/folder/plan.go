package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// mainScripts are where a project's code starts.
var mainScripts = []string{"src/main.ts", "src/main.js"}

func isScript(name string) bool {
	return slices.Contains([]string{".ts", ".js", ".mts", ".mjs"}, strings.ToLower(path.Ext(name)))
}

// Locate returns the project's folder for a path on disk, and the path inside it.
// A file that belongs to no project has the folder that it lies in.
func Locate(given string) (root, entry string, err error) {
	resolved, err := filepath.Abs(given)
	if err == nil {
		resolved, err = userfile.FollowLinks(resolved)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", fmt.Errorf("there is no file or folder %s", given)
	} else if err != nil {
		return "", "", err
	}
	if userfile.IsFolder(resolved) {
		return resolved, ".", nil
	}
	root = projectOf(filepath.Dir(resolved))
	entry, err = filepath.Rel(root, resolved)
	return root, filepath.ToSlash(entry), err
}

// projectOf returns the project that has dir inside its src or assets folder, or else dir.
func projectOf(dir string) string {
	for inner := dir; filepath.Dir(inner) != inner; inner = filepath.Dir(inner) {
		outer, name := filepath.Dir(inner), filepath.Base(inner)
		if IsProject(inner) {
			break
		}
		if (name == "src" || name == "assets") && IsProject(outer) {
			return outer
		}
	}
	return dir
}

// IsProject reports whether a folder has a project file or a main script.
func IsProject(dir string) bool {
	files := New(os.DirFS(dir))
	return files.Exists(ManifestName) || slices.ContainsFunc(mainScripts, files.Exists)
}

// Title returns the name of a sim whose files give it none.
func Title(root, entry string) string {
	if meansProject(entry) {
		return filepath.Base(root)
	}
	return path.Base(entry)
}

func meansProject(entry string) bool {
	return entry == "." || entry == ManifestName || slices.Contains(mainScripts, entry)
}

// A Plan says what to load. A field is zero if the project does not give it.
type Plan struct {
	Script, Scene               string
	Name, Description, Controls string
	Resolution                  Size
	MaxFixedSteps               int
	// Warnings are about settings that have no effect.
	Warnings []trace.Note
}

// Plan works out what opening entry means. A project's main script stands for the
// project; any other file stands alone.
func (c *Copy) Plan(entry string) (plan Plan, err error) {
	switch whole := meansProject(entry); {
	case !whole && isScript(entry):
		_, err = c.Text(entry)
		return Plan{Script: entry}, err
	case !whole && !IsData(entry):
		return plan, errors.New("this is not a sim. Open a .ts or .js file, an .esscene file, or a project's folder")
	}
	manifest, err := c.Manifest()
	if err != nil {
		return plan, err
	}
	plan.Warnings = manifest.warnings
	if manifest.DesignResolution != nil {
		plan.Resolution = *manifest.DesignResolution
	}
	if IsData(entry) {
		plan.Scene = entry
		return plan, nil
	}
	plan.Scene, plan.Name = manifest.DefaultScene, strings.TrimSpace(manifest.Name)
	plan.Description, plan.Controls = manifest.Description, manifest.Controls
	if manifest.MaxFixedSteps != nil {
		plan.MaxFixedSteps = int(*manifest.MaxFixedSteps)
	}
	plan.Script = manifest.Scripts.Main
	if at := slices.IndexFunc(mainScripts, c.Exists); at >= 0 && (plan.Script == "" || slices.Contains(mainScripts, entry)) {
		plan.Script = mainScripts[at]
	}
	switch {
	case plan.Script != "" && !c.Exists(plan.Script):
		err = fmt.Errorf("the scripts.main of %s is %s, and there is no such file. Check the path and its letter case", ManifestName, plan.Script)
	case plan.Script == "" && plan.Scene == "" && len(plan.Warnings) > 0:
		err = fmt.Errorf("this project has neither %s nor a defaultScene. %s", mainScripts[0], plan.Warnings[0].Text)
	case plan.Script == "" && plan.Scene == "":
		err = fmt.Errorf("this folder has no %s. Name a script in it, or start a project with ecs-sandbox new", mainScripts[0])
	case plan.Scene != "" && !c.Exists(plan.Scene):
		err = fmt.Errorf("the defaultScene of %s is %s, and there is no such file. Check the path and its letter case", ManifestName, plan.Scene)
	}
	return plan, err
}
