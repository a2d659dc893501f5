package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

// esbuild loads nothing from the disk itself: every module is in one of these namespaces.
const (
	projectSpace = "project"
	builtinSpace = "builtin"

	engineModule = "esengine"
	// rootModule imports the entry, so that the bundle has no exports of its own.
	rootModule = "root"
	// emptyModule stands for one that a package does without in a browser.
	emptyModule = "empty"
)

var loaders = map[string]api.Loader{
	".ts": api.LoaderTS, ".mts": api.LoaderTS, ".js": api.LoaderJS, ".mjs": api.LoaderJS, ".cjs": api.LoaderJS, ".json": api.LoaderJSON,
}

func loaderOf(name string) api.Loader { return loaders[strings.ToLower(path.Ext(name))] }

// modules finds and loads what a script imports.
type modules struct {
	files    *folder.Copy
	entry    string
	exports  []string
	config   tsconfig
	packages *packages
}

func (m modules) plugin() api.Plugin {
	return api.Plugin{Name: "project", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) { return m.resolve(build, args) })
		build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: projectSpace}, m.load)
		build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: builtinSpace}, m.loadBuiltin)
	}}
}

func (m modules) resolve(build api.PluginBuild, args api.OnResolveArgs) (api.OnResolveResult, error) {
	switch {
	case args.PluginData == onDisk{}:
		return api.OnResolveResult{}, nil
	case args.Kind == api.ResolveEntryPoint:
		return api.OnResolveResult{Path: rootModule, Namespace: builtinSpace}, nil
	case args.Namespace == builtinSpace:
		return api.OnResolveResult{Path: m.entry, Namespace: projectSpace}, nil
	case args.Path == engineModule:
		return api.OnResolveResult{Path: engineModule, Namespace: builtinSpace}, nil
	}
	file, err := m.find(build, args)
	switch {
	case err != nil && args.Kind == api.ResolveJSRequireCall && InPackage(args.Importer):
		// A package may try for one of Node's modules, and go on without it. So the call throws.
		return api.OnResolveResult{Path: args.Path, External: true}, nil
	case err != nil:
		return api.OnResolveResult{}, fmt.Errorf("cannot import %q: %w", args.Path, err)
	case file == "":
		return api.OnResolveResult{Path: emptyModule, Namespace: builtinSpace}, nil
	}
	return api.OnResolveResult{Path: file, Namespace: projectSpace}, nil
}

// find returns the file that an import means, or "" for the empty module.
func (m modules) find(build api.PluginBuild, args api.OnResolveArgs) (string, error) {
	written := args.Path
	wanted := path.Join(path.Dir(args.Importer), strings.ReplaceAll(written, `\`, "/"))
	switch {
	case strings.HasPrefix(written, engineModule+"/"):
		return "", errors.New("the sandbox has Estella's ECS, but not that part of it")
	case path.IsAbs(written) || !fs.ValidPath(wanted):
		return "", errors.New("it lies outside the project's folder. Move the file inside")
	case !strings.HasPrefix(written, "."):
		return m.findByName(build, args)
	}
	file, err := m.fileAt(wanted)
	found := file != ""
	if err == nil && InPackage(args.Importer) {
		file, found, err = m.packages.find(build, args, file)
	}
	if err == nil && !found {
		err = fmt.Errorf("there is no script or JSON file at %s. Check the path", wanted)
	}
	return file, err
}

// findByName follows the paths of tsconfig.json, and then looks for a package.
func (m modules) findByName(build api.PluginBuild, args api.OnResolveArgs) (string, error) {
	var aliases []string
	if !InPackage(args.Importer) {
		aliases = m.config.aliases(args.Path)
	}
	for _, alias := range aliases {
		if file, err := m.fileAt(alias); file != "" || err != nil {
			return file, cmp.Or(err, m.config.takeEffect(m.files))
		}
	}
	// Looking for the manifest also lets a later npm install be noticed.
	name := packageName(args.Path)
	manifest, err := m.firstOf(path.Join(packagesFolder, name, "package.json"))
	if err != nil {
		return "", err
	}
	file, found, err := m.packages.find(build, args, "")
	switch {
	case found || err != nil:
		return file, err
	case manifest != "":
		return "", fmt.Errorf("the package %s has no such module. Check the path, or install it again", name)
	case len(aliases) > 0:
		return "", fmt.Errorf("%s leads to %s, and the project has no script there, nor a package of that name", tsconfigName, aliases[0])
	}
	return "", fmt.Errorf("the project's %s has no such package, and Node's own modules are not here. "+
		"Install it with npm, or import a file of the project by a path that starts with ./", packagesFolder)
}

// fileAt completes a path with an extension or an index file. It returns "" if there is no such file.
func (m modules) fileAt(wanted string) (string, error) {
	// TypeScript lets an import name the .js file that a .ts file would become.
	return m.firstOf(
		wanted, wanted+".ts", wanted+".js", strings.TrimSuffix(wanted, ".js")+".ts",
		path.Join(wanted, "index.ts"), path.Join(wanted, "index.js"),
	)
}

// firstOf returns the first path that is a script or a JSON file, or "". The letter case must be
// right even on a system that ignores it, where two spellings would load one file twice.
func (m modules) firstOf(paths ...string) (string, error) {
	var misspelt error
	for _, file := range paths {
		if !fs.ValidPath(file) || loaderOf(file) == api.LoaderNone {
			continue
		}
		switch exists, spelled := m.files.Exists(file), m.files.Spelling(file); {
		case exists && spelled == file:
			return file, nil
		case misspelt == nil && m.files.Exists(spelled):
			misspelt = fmt.Errorf("the file is spelled %s. Write the import in the same letter case", spelled)
		}
	}
	return "", misspelt
}

func (m modules) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	if loaderOf(args.Path) == api.LoaderNone {
		return api.OnLoadResult{}, fmt.Errorf("cannot import %s: it is not a script or a JSON file", args.Path)
	}
	text, err := m.files.Text(args.Path)
	if err != nil {
		return api.OnLoadResult{}, err
	}
	return api.OnLoadResult{Contents: &text, Loader: loaderOf(args.Path), Errors: checkSource(args.Path, text)}, nil
}

// loadBuiltin generates the root module, the empty one and esengine. The exports are marked
// as pure, so that esbuild drops those that nobody uses.
func (m modules) loadBuiltin(args api.OnLoadArgs) (api.OnLoadResult, error) {
	var text string
	switch args.Path {
	case rootModule:
		text = `import "entry";`
	case emptyModule:
		text = "module.exports = {};"
	case engineModule:
		for _, name := range m.exports {
			text += fmt.Sprintf("export const %s = /* @__PURE__ */ %s(%q);\n", name, engineArgument, name)
		}
	}
	return api.OnLoadResult{Contents: &text, Loader: api.LoaderJS}, nil
}
