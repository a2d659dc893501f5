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
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/advice"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/scope"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
)

// A Program is compiled once, and any number of runtimes may run it at once.
type Program struct {
	// code evaluates to an async function whose body is the modules. See [Instance.Start].
	code *goja.Program

	// Slips returns what is suspicious in the sources. It looks only once.
	Slips func() []advice.Slip

	name    string
	files   *folder.Copy
	options Options
	enums   enums
	// script returns the sources as the advice reads them. It reads them only once.
	script func() *advice.Script
	// lines holds the lines of each source, by its path, once they have been asked for.
	lines sync.Map
	// text is the bundle. file has its lines, and places leads from those to the sources.
	text   string
	file   *file.File
	places *sourcemap.Consumer
	// beyondASCII is for unitsBefore.
	beyondASCII map[int]string

	variables     []Variable
	variableIndex map[*scope.Variable]int
	// functions is keyed by source text.
	functions        map[string]*Function
	globals, exports []string
	// renamed is keyed by the name in the bundle.
	renamed map[string][]renamedFunction
	// statements is in the order of [Program.Stoppables], and hooks in that of their numbers.
	statements []*Statement
	hooks      []*Hook
}

// engineArgument is the name that the compiled function has for its argument.
const engineArgument = "__esengine"

// supported names the syntax that esbuild has to replace with older syntax.
var supported = map[string]bool{
	// goja lacks these.
	"async-generator": false, "for-await": false, "import-meta": false, "hashbang": false,
	// See redirectPower.
	"exponent-operator": false,
}

// Options say what a script is compiled with.
type Options struct {
	// Engine describes the module esengine.
	Engine []reference.Entry
	// Withheld is the path of a source that is never quoted.
	Withheld string
}

// Compile bundles entry with all that it imports.
func Compile(files *folder.Copy, entry string, options Options) (*Program, error) {
	return compile(files, entry, options, reference.Values(options.Engine), true)
}

// CompileWithoutHooks is Compile for the engine's own code, which a debugger steps over.
// exports names what the module esengine has for it.
func CompileWithoutHooks(files *folder.Copy, entry string, exports []string) (*Program, error) {
	return compile(files, entry, Options{}, exports, false)
}

func compile(files *folder.Copy, entry string, options Options, exports []string, withHooks bool) (*Program, error) {
	config, err := readTSConfig(files)
	if err != nil {
		return nil, err
	}
	installed, err := newPackages(files)
	if err != nil {
		return nil, err
	}
	sources := modules{files, entry, exports, config, installed}
	text, sourceMap, refusals := build(sources, config.language)
	p := &Program{name: "bundle of " + entry, files: files, options: options, text: text, renamed: map[string][]renamedFunction{}}
	p.script = sync.OnceValue(p.readForAdvice)
	p.Slips = sync.OnceValue(func() []advice.Slip { return p.script().Review() })
	if len(refusals) > 0 {
		return nil, p.explainRefusals(refusals, exports)
	}
	installed.save()
	p.enums = findEnums(files)
	// The options have an effect if a bundle that is made without them differs.
	if config.language != (languageOptions{}) {
		if plain, _, _ := build(sources, languageOptions{}); plain != text {
			if err := config.takeEffect(files); err != nil {
				return nil, err
			}
		}
	}
	p.places, _ = sourcemap.Parse("", sourceMap) // A program without a statement has no places, and needs none.
	return p, p.compile(entry, withHooks)
}

func build(sources modules, options languageOptions) (text string, sourceMap []byte, refusals []api.Message) {
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{rootModule},
		Plugins:     []api.Plugin{sources.plugin()},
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
		TsconfigRaw:    options.forESBuild(),
		LogOverride:    map[string]api.LogLevel{"import-is-undefined": api.LogLevelError},
	})
	if len(result.Errors) > 0 {
		return "", nil, result.Errors
	}
	for _, output := range result.OutputFiles {
		if strings.HasSuffix(output.Path, ".map") {
			sourceMap = output.Contents
		} else {
			text = string(output.Contents)
		}
	}
	return text, sourceMap, nil
}

func (p *Program) compile(entry string, withHooks bool) error {
	p.beyondASCII = linesBeyondASCII(p.text)
	tree, err := parser.ParseFile(nil, p.name, p.text, 0, parser.WithDisableSourceMaps)
	if wrong, ok := errors.AsType[parser.ErrorList](err); ok && len(wrong) > 0 {
		return p.syntaxError(wrong[0].File, wrong[0].Offset, wrong[0].Message)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", entry, err)
	}
	p.file = tree.File
	modules := tree.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral)
	walk(modules, func(node ast.Node) {
		p.noteExport(node)
		p.noteRenamed(node)
	})
	p.redirectPower(modules)
	analysis, statements := scope.Analyze(modules), &statementFinder{}
	if withHooks {
		statements = p.findStatements(analysis)
	}
	walk(modules, func(node ast.Node) {
		markEndlessLoop(node)
		deferShift(node)
	})
	p.instrument(modules, analysis)
	hoistTemplateStrings(modules)
	statements.addHooks()
	walk(modules, hideDeadBranch)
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
	return p.At(p.place(position.Line, position.Column), errors.New(message))
}

// Uses reports whether the program makes use of an export of the engine.
func (p *Program) Uses(export string) bool { return slices.Contains(p.exports, export) }

// noteExport notes a call by which the bundle asks the engine for an export.
func (p *Program) noteExport(node ast.Node) {
	if call, ok := node.(*ast.CallExpression); ok && len(call.ArgumentList) == 1 {
		callee, _ := call.Callee.(*ast.Identifier)
		if name, ok := call.ArgumentList[0].(*ast.StringLiteral); ok && callee != nil && callee.Name == engineArgument {
			p.exports = append(p.exports, name.Value.String())
		}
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
	position := p.position(index)
	return p.place(position.Line, position.Column)
}

func (p *Program) position(index file.Idx) file.Position {
	return p.file.Position(int(index) - p.file.Base())
}

// place maps a position in the bundle, counted from 1, to the sources.
func (p *Program) place(line, column int) trace.Source {
	if p.places == nil {
		return trace.Source{}
	}
	name, _, line, units, _ := p.places.Source(line, p.unitsBefore(line, column))
	if path, ok := strings.CutPrefix(name, projectSpace+":"); ok {
		return p.placeIn(path, line, units)
	}
	return trace.Source{}
}
