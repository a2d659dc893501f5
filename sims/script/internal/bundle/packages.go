package bundle

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

const packagesFolder = "node_modules"

// InPackage reports whether a source belongs to an installed package.
func InPackage(file string) bool { return slices.Contains(strings.Split(file, "/"), packagesFolder) }

// importsName is the file that holds esbuild's answers. It is never on disk, only among a run's files.
const importsName = packagesFolder + "/imports.json"

// packages finds the files of installed packages. The rules of package.json are many, so esbuild
// follows them. It can do that only on disk. A shared run is not on disk, so it takes esbuild's answers with it.
type packages struct {
	files *folder.Copy
	// root is the project's folder on disk, or "".
	root string

	mutex sync.Mutex
	// answers has the file for each question. It is "" for a module that a package does
	// without in a browser, such as "fs".
	answers map[string]string
}

func newPackages(files *folder.Copy) (*packages, error) {
	p := &packages{files: files, root: files.OnDisk(), answers: map[string]string{}}
	if p.root != "" || !files.Exists(importsName) {
		return p, nil
	}
	text, err := files.Text(importsName)
	if err == nil {
		err = json.Unmarshal([]byte(text), &p.answers)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is damaged (%w). Share the run again", importsName, err)
	}
	return p, nil
}

// find returns the file that an import means. plain is the one that it would mean without
// the rules of packages, or "". An answer that equals plain is not stored.
func (p *packages) find(build api.PluginBuild, args api.OnResolveArgs, plain string) (file string, found bool, err error) {
	if p.root == "" {
		if file, found = p.answers[question(args)]; !found {
			return plain, plain != "", nil
		}
		return file, true, nil
	}
	result := build.Resolve(args.Path, api.ResolveOptions{
		ResolveDir: filepath.Join(p.root, path.Dir(args.Importer)), Kind: args.Kind, PluginData: onDisk{},
	})
	if len(result.Errors) > 0 || result.External || result.Namespace == "dataurl" {
		return "", false, nil
	}
	if result.Namespace == "file" {
		relative, err := filepath.Rel(p.root, result.Path)
		if file = filepath.ToSlash(relative); err != nil || !fs.ValidPath(file) {
			return "", false, fmt.Errorf("it is installed outside the project's folder. Run npm init and npm install in %s", p.root)
		}
		p.watchManifests(file)
	}
	if plain == "" || file != plain {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.answers[question(args)] = file
	}
	return file, true, nil
}

// question says how a module is asked for, since a package may have one file for import and another for require.
func question(args api.OnResolveArgs) string {
	verb := "imports"
	if args.Kind == api.ResolveJSRequireCall {
		verb = "requires"
	}
	return args.Importer + " " + verb + " " + args.Path
}

// onDisk marks the question to esbuild, so that the plugin leaves it alone.
type onDisk struct{}

// watchManifests looks at each package.json that may have led to a file, so that a change to one is noticed.
func (p *packages) watchManifests(file string) {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		p.files.Exists(path.Join(dir, "package.json"))
	}
}

// save adds the answers to the run's files.
func (p *packages) save() {
	if p.root != "" && len(p.answers) > 0 {
		text, _ := json.Marshal(p.answers) // Texts cannot fail.
		p.files.Add(importsName, text)
	}
}

// packageName returns "a" for the import "a/b", and "@scope/a" for "@scope/a/b".
func packageName(written string) string {
	parts, count := strings.Split(written, "/"), 1
	if strings.HasPrefix(written, "@") {
		count = min(2, len(parts))
	}
	return path.Join(parts[:count]...)
}
