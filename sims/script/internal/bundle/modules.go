package bundle

import (
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// esbuild never touches the disk: every module is in one of these namespaces.
const (
	projectSpace = "project"
	builtinSpace = "builtin"

	engineModule = "esengine"
	// rootModule imports the entry, so that the bundle has no exports of its own.
	rootModule = "root"
)

var loaders = map[string]api.Loader{
	".ts": api.LoaderTS, ".mts": api.LoaderTS, ".js": api.LoaderJS, ".mjs": api.LoaderJS, ".json": api.LoaderJSON,
}

// Reads reports whether a script can import a file with that name.
func Reads(name string) bool { return loaderOf(name) != api.LoaderNone }

func loaderOf(name string) api.Loader { return loaders[strings.ToLower(path.Ext(name))] }

// modules finds and loads what a script imports.
type modules struct {
	files   Files
	entry   string
	exports []string
}

func (m modules) plugin() api.Plugin {
	return api.Plugin{Name: "project", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, m.resolve)
		build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: projectSpace}, m.load)
		build.OnLoad(api.OnLoadOptions{Filter: ".*", Namespace: builtinSpace}, m.loadBuiltin)
	}}
}

func (m modules) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	switch {
	case args.Kind == api.ResolveEntryPoint:
		return api.OnResolveResult{Path: rootModule, Namespace: builtinSpace}, nil
	case args.Namespace == builtinSpace:
		return api.OnResolveResult{Path: m.entry, Namespace: projectSpace}, nil
	case args.Path == engineModule:
		return api.OnResolveResult{Path: engineModule, Namespace: builtinSpace}, nil
	}
	file, err := m.find(args.Importer, args.Path)
	return api.OnResolveResult{Path: file, Namespace: projectSpace}, err
}

func (m modules) find(importer, written string) (string, error) {
	wanted := path.Join(path.Dir(importer), strings.ReplaceAll(written, `\`, "/"))
	switch {
	case strings.HasPrefix(written, engineModule+"/"):
		return "", fmt.Errorf("cannot import %q: the sandbox has Estella's ECS, but not that part of it", written)
	case path.IsAbs(written) || !fs.ValidPath(wanted):
		return "", fmt.Errorf("cannot import %q: it lies outside the project's folder. Move the file inside", written)
	case !strings.HasPrefix(written, "."):
		return "", fmt.Errorf("cannot import %q: there are no packages here. Import %q, or a file of the project by a path that starts with ./", written, engineModule)
	}
	// TypeScript lets an import name the .js file that a .ts file would become.
	for _, file := range []string{
		wanted, wanted + ".ts", wanted + ".js", strings.TrimSuffix(wanted, ".js") + ".ts",
		path.Join(wanted, "index.ts"), path.Join(wanted, "index.js"),
	} {
		if Reads(file) && m.files.Exists(file) {
			return file, nil
		}
	}
	return "", fmt.Errorf("cannot import %q: there is no script or JSON file at %s. Check the path and its letter case", written, wanted)
}

func (m modules) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	text, err := m.files.Text(args.Path)
	if err != nil {
		return api.OnLoadResult{}, err
	}
	problems := append(checkNesting(args.Path, text), checkImports(args.Path, text)...)
	return api.OnLoadResult{Contents: &text, Loader: loaderOf(args.Path), Errors: problems}, nil
}

// loadBuiltin writes esengine so that esbuild drops the exports that nobody uses.
func (m modules) loadBuiltin(args api.OnLoadArgs) (api.OnLoadResult, error) {
	text := `import "entry";`
	if args.Path == engineModule {
		var lines strings.Builder
		for _, name := range m.exports {
			fmt.Fprintf(&lines, "export const %s = /* @__PURE__ */ %s;\n", name, lookup(name))
		}
		text = lines.String()
	}
	return api.OnLoadResult{Contents: &text, Loader: api.LoaderJS}, nil
}

func lookup(export string) string { return engineArgument + "(" + strconv.Quote(export) + ")" }
