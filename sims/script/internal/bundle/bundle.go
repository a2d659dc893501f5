// Package bundle turns TypeScript files into one program for goja, and finds the
// way back from a place in that program to the source.
package bundle

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
)

// Files is where the sources come from. Paths have forward slashes and are
// relative to the project's folder. Several goroutines call it at once.
type Files interface {
	// Exists reports whether there is such a file.
	Exists(path string) bool
	// Text returns a file's content.
	Text(path string) (string, error)
	// Preview is Text for a file that may have no effect on the program.
	Preview(path string) (string, error)
}

// A Program is compiled once, and any number of runtimes may run it at once.
type Program struct {
	// code evaluates to an async function whose body is the modules. See [Instance.Start].
	code *goja.Program

	name  string
	files Files
	enums *enumFinder
	// lines holds the lines of each source, by its path, once they have been asked for.
	lines sync.Map
	// text is the bundle. file has its lines, and places leads from those to the sources.
	text   string
	file   *file.File
	places *sourcemap.Consumer

	variables     []Variable
	variableIndex map[*scope.Variable]int
	// functions is keyed by source text.
	functions        map[string]*Function
	globals, exports []string
}

// engineArgument is the name that the compiled function has for its argument.
const engineArgument = "__esengine"

// supported names the syntax that esbuild is to write in other words.
var supported = map[string]bool{
	// goja lacks these.
	"async-generator": false, "for-await": false, "import-meta": false, "hashbang": false,
	// See redirectPower.
	"exponent-operator": false,
}

// Compile bundles entry with all that it imports. exports names what the module
// esengine has.
func Compile(files Files, entry string, exports []string) (*Program, error) {
	config := readTSConfig(files)
	enums := &enumFinder{Files: files, byName: map[string]map[string]map[float64]string{}}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{rootModule},
		Plugins:     []api.Plugin{modules{enums, entry, exports, config}.plugin()},
		Bundle:      true,
		Outfile:     "bundle.js",
		Sourcemap:   api.SourceMapExternal,
		// goja has no modules. The body of an async function gives them top-level await.
		Format:         api.FormatESModule,
		Banner:         map[string]string{"js": "(async function (" + engineArgument + ") {"},
		Footer:         map[string]string{"js": "})"},
		Target:         api.ES2022,
		Supported:      supported,
		SourcesContent: api.SourcesContentExclude,
		LegalComments:  api.LegalCommentsNone,
		TsconfigRaw:    config.forESBuild(),
		LogOverride:    map[string]api.LogLevel{"import-is-undefined": api.LogLevelError},
	})
	if len(result.Errors) > 0 {
		return nil, explain(result.Errors, exports)
	}
	p := &Program{name: "bundle of " + entry, files: files, enums: enums}
	for _, output := range result.OutputFiles {
		if !strings.HasSuffix(output.Path, ".map") {
			p.text = string(output.Contents)
			continue
		}
		// A program without a statement has no places, and needs none.
		p.places, _ = sourcemap.Parse("", output.Contents)
	}
	return p, p.compile(entry)
}

func (p *Program) compile(entry string) error {
	tree, err := parser.ParseFile(nil, p.name, p.text, 0, parser.WithDisableSourceMaps)
	if wrong, ok := errors.AsType[parser.ErrorList](err); ok && len(wrong) > 0 {
		return p.syntaxError(wrong[0].File, wrong[0].Offset, wrong[0].Message)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", entry, err)
	}
	exposeRunaways(tree)
	p.file = tree.File
	p.noteExports(tree.Body[0])
	modules := tree.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral)
	p.redirectPower(modules)
	p.instrument(modules)
	p.code, err = goja.CompileAST(tree, true)
	if wrong, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && wrong.File != nil {
		return p.syntaxError(wrong.File, wrong.Offset, wrong.Message)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", entry, err)
	}
	return nil
}

// syntaxError reports a mistake that goja has found and esbuild has not.
func (p *Program) syntaxError(in *file.File, offset int, message string) error {
	if flags, ok := strings.CutPrefix(message, "Invalid flags supplied to RegExp constructor"); ok && strings.Contains(flags, "d") {
		message = "regular expressions have no indices here, so remove the flag d. A match still has its index"
	}
	position := in.Position(offset)
	return At(p.place(position.Line, position.Column), errors.New(message))
}

// Uses reports whether the program makes use of an export of the engine.
func (p *Program) Uses(export string) bool { return slices.Contains(p.exports, export) }

// noteExports finds the calls through which the bundle asks the engine for its exports.
func (p *Program) noteExports(node ast.Node) {
	if call, ok := node.(*ast.CallExpression); ok && len(call.ArgumentList) == 1 {
		callee, _ := call.Callee.(*ast.Identifier)
		if name, ok := call.ArgumentList[0].(*ast.StringLiteral); ok && callee != nil && callee.Name == engineArgument {
			p.exports = append(p.exports, name.Value.String())
		}
	}
	for child := range scope.Children(node) {
		p.noteExports(child)
	}
}

// Locate returns the innermost place on a call stack that lies in the sources.
func (p *Program) Locate(stack []goja.StackFrame) trace.Source {
	for i := range stack {
		if frame := &stack[i]; frame.SrcName() == p.name {
			position := frame.Position()
			if source := p.place(position.Line, position.Column); source.File != "" {
				return source
			}
		}
	}
	return trace.Source{}
}

// sourceAt maps a position in the syntax tree to the sources.
func (p *Program) sourceAt(index file.Idx) trace.Source {
	position := p.file.Position(int(index) - p.file.Base())
	return p.place(position.Line, position.Column)
}

// place maps a position in the bundle, counted from 1, to the sources.
func (p *Program) place(line, column int) trace.Source {
	if p.places == nil {
		return trace.Source{}
	}
	name, _, line, column, _ := p.places.Source(line, column-1)
	if path, ok := strings.CutPrefix(name, projectSpace+":"); ok {
		return trace.Source{File: path, Line: line, Column: column + 1}
	}
	return trace.Source{}
}
