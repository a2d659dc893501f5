package bundle

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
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

func loaderOf(name string) api.Loader { return loaders[strings.ToLower(path.Ext(name))] }

// modules finds and loads what a script imports.
type modules struct {
	files   Files
	entry   string
	exports []string
	config  tsconfig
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

// find returns the file that an import means.
func (m modules) find(importer, written string) (string, error) {
	wanted := path.Join(path.Dir(importer), strings.ReplaceAll(written, `\`, "/"))
	switch {
	case strings.HasPrefix(written, engineModule+"/"):
		return "", fmt.Errorf("cannot import %q: the sandbox has Estella's ECS, but not that part of it", written)
	case path.IsAbs(written) || !fs.ValidPath(wanted):
		return "", fmt.Errorf("cannot import %q: it lies outside the project's folder. Move the file inside", written)
	case !strings.HasPrefix(written, "."):
		return m.findAlias(written)
	}
	if file := m.fileAt(wanted); file != "" {
		return file, nil
	}
	return "", fmt.Errorf("cannot import %q: there is no script or JSON file at %s. Check the path and its letter case", written, wanted)
}

// findAlias follows the paths of tsconfig.json.
func (m modules) findAlias(written string) (string, error) {
	aliases := m.config.aliases(written)
	for _, alias := range aliases {
		if file := m.fileAt(alias); file != "" {
			_, err := m.files.Text(tsconfigName)
			return file, err
		}
	}
	switch {
	case m.config.err != nil:
		return "", fmt.Errorf("cannot import %q: %w", written, m.config.err)
	case len(aliases) > 0:
		return "", fmt.Errorf("cannot import %q: %s leads to %s, and the project has no script there. There are no packages here", written, tsconfigName, aliases[0])
	}
	return "", fmt.Errorf("cannot import %q: there are no packages here. Import %q, or a file of the project by a path that starts with ./", written, engineModule)
}

// fileAt completes a path with an extension or an index file. It returns "" if there is no such file.
func (m modules) fileAt(wanted string) string {
	// TypeScript lets an import name the .js file that a .ts file would become.
	for _, file := range []string{
		wanted, wanted + ".ts", wanted + ".js", strings.TrimSuffix(wanted, ".js") + ".ts",
		path.Join(wanted, "index.ts"), path.Join(wanted, "index.js"),
	} {
		if fs.ValidPath(file) && loaderOf(file) != api.LoaderNone && m.files.Exists(file) {
			return file
		}
	}
	return ""
}

func (m modules) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	text, err := m.files.Text(args.Path)
	if err == nil && m.config.changesDecorators(text) {
		_, err = m.files.Text(tsconfigName)
	}
	if err != nil {
		return api.OnLoadResult{}, err
	}
	problems := slices.Concat(checkEncoding(args.Path, text), checkNesting(args.Path, text), checkImports(args.Path, text))
	return api.OnLoadResult{Contents: &text, Loader: loaderOf(args.Path), Errors: problems}, nil
}

// loadBuiltin generates the root module and esengine. The exports are marked as pure, so
// that esbuild drops those that nobody uses.
func (m modules) loadBuiltin(args api.OnLoadArgs) (api.OnLoadResult, error) {
	text := `import "entry";`
	if args.Path == engineModule {
		var lines strings.Builder
		for _, name := range m.exports {
			fmt.Fprintf(&lines, "export const %s = /* @__PURE__ */ %s(%q);\n", name, engineArgument, name)
		}
		text = lines.String()
	}
	return api.OnLoadResult{Contents: &text, Loader: api.LoaderJS}, nil
}
