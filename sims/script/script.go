// Package script runs sims that are written in TypeScript or JavaScript, against
// the module esengine. It needs no Node: esbuild and goja are built in.
//
//   - Open a file or a project: [Open], [OpenFS].
//   - Learn when it has been saved: [Project.Watch].
//   - Start a new one: [Scaffold].
package script

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"
)

// Options holds the settings of a script. A field left at zero takes its default.
type Options struct {
	// Timeout is how long one run of a system may take before it is stopped: five seconds.
	Timeout time.Duration
}

// A Project is a script or a scene as it was when it was opened. Later changes to
// its files do not reach it.
type Project struct {
	// Sim's Build runs the script's modules, and returns the error if one throws.
	// Any number of goroutines may call it at once.
	Sim sims.Sim
	// Digest sums up the sources, scene and prefabs. It does not depend on where
	// they lie, on a byte order mark or on the kind of line end.
	Digest string

	// root is the folder on disk, if there is one.
	root string
}

// mostEntities is lower than for Go, because a script's entity takes more memory.
const mostEntities = 250_000

// Open reads and compiles a .ts or .js file, an .esscene file, or a project's folder.
func Open(path string, options Options) (*Project, error) {
	root, entry, err := folder.Locate(path)
	if err != nil {
		return nil, err
	}
	// Through a Root, not even a symbolic link leads out of the folder.
	confined, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	defer confined.Close()
	project, err := open(confined.FS(), entry, folder.Title(root, entry), options)
	if err != nil {
		return nil, err
	}
	project.root = root
	return project, nil
}

// OpenFS is [Open] for files that are not on disk. They are the project's folder,
// and entry is the path of a script or scene in it, or "." for the whole project.
func OpenFS(files fs.FS, entry string, options Options) (*Project, error) {
	return open(files, entry, folder.Title("project", entry), options)
}

func open(source fs.FS, entry, title string, options Options) (*Project, error) {
	files := folder.New(source)
	plan, err := files.Plan(entry)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", title, err)
	}
	r := recipe{plan: plan, timeout: cmp.Or(max(0, options.Timeout), 5*time.Second)}
	if plan.Script != "" {
		if r.program, err = bundle.Compile(files, plan.Script, host.Exports()); err != nil {
			return nil, err
		}
		if r.program.Uses("Prefabs") {
			if err := files.AddPrefabs(); err != nil {
				return nil, fmt.Errorf("%s: %w", title, err)
			}
		}
	}
	if plan.Scene != "" {
		if r.scene, err = files.Text(plan.Scene); err != nil {
			return nil, fmt.Errorf("%s: %w", title, err)
		}
	}
	if plan.Scene == entry {
		plan.Name = sceneName(r.scene)
	}
	return &Project{Digest: files.Digest(), Sim: sims.Sim{
		Name: cmp.Or(plan.Name, title), Description: plan.Description, Controls: plan.Controls,
		Config: ecs.Config{MaxFixedSteps: plan.MaxFixedSteps, MaxEntities: mostEntities},
		Files:  files.Files(), Build: r.build,
	}}, nil
}

// sceneName returns what a scene calls itself, so that a dump of it keeps that name.
func sceneName(text string) string {
	var header struct{ Name string }
	_ = json.Unmarshal([]byte(text), &header) // loading reports a broken file, with the place
	return strings.TrimSpace(header.Name)
}

// A recipe holds what every App of a project is built from. It never changes.
type recipe struct {
	plan    folder.Plan
	program *bundle.Program
	scene   string
	timeout time.Duration
}

func (r recipe) build(app *ecs.App, _ sims.Params) error {
	if size := r.plan.Resolution; size != (folder.Size{}) {
		*ecs.Resource[scene.Camera](app.World()) = scene.Camera{OrthoSize: size.Height / 2, AspectRatio: size.Width / size.Height}
	}
	if r.program != nil {
		if err := host.Load(app, r.program, r.timeout); err != nil {
			return err
		}
	}
	if r.plan.Scene != "" {
		if err := scene.Load(app.World(), r.plan.Scene, []byte(r.scene)); err != nil {
			return err
		}
	}
	return nil
}
