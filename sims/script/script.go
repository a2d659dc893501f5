// Package script serves the sandbox, and can change in any release.
// It runs sims that are written in TypeScript or JavaScript, against the module
// esengine. It needs no Node: esbuild and goja are built in.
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
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/host"
)

// Options holds the settings of a script. A field left at zero takes its default.
type Options struct {
	// Timeout is how long one run of a system may take before it is stopped: five seconds.
	Timeout time.Duration
	// OnUnstoppable, if set, is called from another goroutine when a script passes its limit on
	// time or memory inside one operation that cannot be stopped, such as sorting a huge array.
	// The error names the system. The function has to end the program.
	OnUnstoppable func(error)
	// OnTurn, if set, is called with the project's Digest before a system or the top level runs.
	// It returns the function to call afterwards. If it returns an error, that code fails and does not run.
	OnTurn func(digest, who string) (end func(), err error)
	// Withheld is the path of a model answer. It runs, but Sim.Files does not have it, and no line of it is quoted.
	Withheld string
}

func (o Options) limits(p *Project) host.Limits {
	limits := host.Limits{Timeout: cmp.Or(max(0, o.Timeout), 5*time.Second), OnUnstoppable: o.OnUnstoppable}
	if o.OnTurn != nil {
		limits.OnTurn = func(who string) (func(), error) { return o.OnTurn(p.Digest, who) }
	}
	return limits
}

// A Project is a script or a scene as it was when it was opened. Later changes to
// its files do not reach it.
type Project struct {
	// Sim's Build runs the script's modules, and returns the error if one throws.
	// Any number of goroutines may call it at once.
	Sim sims.Sim
	// Digest is a checksum of the sources, scene and prefabs. It does not depend on where
	// they lie, on a byte order mark or on the kind of line end.
	Digest string
	// Entry is the path in Sim.Files that was opened, or "." for a whole project.
	// [OpenFS] of those two gives the same project again.
	Entry string

	// Script is the path in Sim.Files of the script that runs first, or "" for a scene without one.
	Script string

	disk diskState
}

// Folder returns the absolute path of the project's folder, or "" if it is not on disk.
func (p *Project) Folder() string { return p.disk.root }

// maxEntities is lower than for Go, because a script's entity takes more memory.
const maxEntities = 250_000

// Open reads and compiles a .ts or .js file, an .esscene file, or a project's folder.
func Open(path string, options Options) (*Project, error) {
	if IsGoFolder(path) {
		return nil, fmt.Errorf("%s holds Go code, which is built only when you type its folder as the SIM: "+
			"`ecs-sandbox FOLDER`, or `ecs-sandbox test --sim FOLDER`", path)
	}
	project, _, err := openOnDisk(path, options)
	return project, err
}

// StandIn returns an empty sim for a script that does not load, so that it can be edited and watched.
// reason is the error of loading it. If that error is not in the script's own files, StandIn returns nil.
func StandIn(path string, reason error) *Project {
	_, found, _ := openOnDisk(path, Options{}) // It may compile, and fail only as it runs.
	file := trace.DiagnosisOf(reason).Source.File
	if found.root == "" || file == "" {
		return nil
	}
	empty := sims.Sim{Name: filepath.Base(found.path), Build: func(*ecs.App, sims.Params) error { return nil }}
	return &Project{Sim: empty, Script: file, disk: found}
}

// Locate returns the folder of the project that [Open] would open, and the path in there of its first
// script. It compiles nothing. Both are "" if there is no such script.
func Locate(path string) (root, first string) {
	root, entry, err := folder.Locate(path)
	if err != nil {
		return "", ""
	}
	if plan, err := folder.New(os.DirFS(root)).Plan(entry); err == nil && plan.Script != "" {
		return root, plan.Script
	}
	return "", ""
}

// openOnDisk also returns what it has found on disk, even after an error.
func openOnDisk(path string, options Options) (*Project, diskState, error) {
	found := diskState{path: path}
	if absolute, err := filepath.Abs(path); err == nil {
		found.path = absolute
	}
	root, entry, err := folder.Locate(path)
	if err != nil {
		return nil, found, err
	}
	found.root = root
	// Through a Root, not even a symbolic link leads out of the folder.
	confined, err := os.OpenRoot(root)
	if err != nil {
		return nil, found, err
	}
	defer confined.Close()
	files := folder.NewOnDisk(confined)
	project, err := open(files, files.Spelling(entry), folder.Title(root, entry), options)
	found.stamps = files.Stamps()
	if err != nil {
		return nil, found, err
	}
	project.disk = found
	return project, found, nil
}

// OpenFS is [Open] for files that are not on disk. They are the project's folder,
// and entry is the path of a script or scene in it, or "." for the whole project.
func OpenFS(files fs.FS, entry string, options Options) (*Project, error) {
	return open(folder.New(files), entry, folder.Title("project", entry), options)
}

func open(files *folder.Copy, entry, title string, options Options) (*Project, error) {
	plan, err := files.Plan(entry)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", title, err)
	}
	project := &Project{Entry: entry, Script: plan.Script}
	r, usesPrefabs, usesParams := recipe{plan: plan}, false, false
	if plan.Script != "" {
		program, err := bundle.Compile(files, plan.Script, bundle.Options{Engine: host.Reference(), Withheld: options.Withheld})
		if err != nil {
			return nil, err
		}
		r.loader = host.NewLoader(program, options.limits(project))
		usesPrefabs, usesParams = program.Uses("Prefabs"), program.Uses("defineParam")
	}
	if plan.Scene != "" {
		r.scene, err = files.Data(plan.Scene)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", title, err)
		}
	}
	if usesPrefabs || folder.RefersToPrefabs(r.scene) {
		if err := files.AddPrefabs(); err != nil {
			return nil, fmt.Errorf("%s: %w", title, err)
		}
	}
	if plan.Scene == entry {
		plan.Name = sceneName(r.scene)
	}
	project.Digest, project.Sim = files.Digest(), sims.Sim{
		Name: cmp.Or(plan.Name, title), Description: plan.Description, Controls: plan.Controls,
		Config: ecs.Config{MaxFixedSteps: plan.MaxFixedSteps, MaxEntities: maxEntities},
		Files:  files.Files(), Build: withNotes(r.build),
	}
	if options.Withheld != "" {
		project.Sim.Files = withoutFile{project.Sim.Files, options.Withheld}
	}
	if usesParams {
		if err := learnParams(&project.Sim, r.loader); err != nil {
			return nil, err
		}
	}
	return project, nil
}

// learnParams sets a sim's Params, which --set needs before any App is built. A default can
// be any expression, so it runs the modules once, on an App that is then thrown away.
func learnParams(sim *sims.Sim, loader *host.Loader) error {
	trial := *sim
	trial.Build = withNotes(func(app *ecs.App, _ sims.Params) (err error) {
		sim.Params, err = loader.Params(app)
		return err
	})
	_, err := trial.New(ecs.Config{}, nil)
	return err
}

// withNotes adds to the error of a build what the script has logged before it failed.
func withNotes(build func(*ecs.App, sims.Params) error) func(*ecs.App, sims.Params) error {
	return func(app *ecs.App, params sims.Params) error {
		err := build(app, params)
		return trace.AfterNotes(inspect.Drive(app).EarlyNotes(), err)
	}
}

// sceneName returns what a scene calls itself, so that a dump of it keeps that name.
func sceneName(text []byte) string {
	var header struct{ Name string }
	_ = json.Unmarshal(text, &header) // loading reports a broken file, with the place
	return strings.TrimSpace(header.Name)
}

// A recipe holds what every App of a project is built from. It never changes.
type recipe struct {
	plan   folder.Plan
	loader *host.Loader
	scene  []byte
}

func (r recipe) build(app *ecs.App, params sims.Params) error {
	for _, warning := range r.plan.Warnings {
		inspect.HostOf(app).Tell(warning)
	}
	inspect.HostOf(app).SetDefaultView(r.plan.Resolution.Width, r.plan.Resolution.Height)
	if r.loader != nil {
		if err := r.loader.Load(app, params); err != nil {
			return err
		}
	}
	if r.plan.Scene != "" {
		if err := scene.Load(app.World(), r.plan.Scene, r.scene); err != nil {
			return err
		}
	}
	return nil
}

// IsProject reports whether a path is a folder that [Open] takes for a project.
func IsProject(path string) bool { return folder.IsProject(path) }

// IsGoFolder reports whether a folder has Go files, and is not a project.
func IsGoFolder(path string) bool {
	entries, _ := os.ReadDir(path) // A file has no entries.
	isGo := func(entry fs.DirEntry) bool { return filepath.Ext(entry.Name()) == ".go" }
	return slices.ContainsFunc(entries, isGo) && !IsProject(path)
}
