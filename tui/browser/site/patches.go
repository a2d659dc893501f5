package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A patch makes a module work in a browser. It is applied to a copy, which only the site's build uses.
type patch struct {
	module string
	// added is a new Go file, and removed the name of an old one, if any.
	added, removed string
	// file is the one in which each key of edits, which must stand there once, becomes its value.
	file  string
	edits map[string]string
}

const progressHook = "\n\n// OnProgress is called again and again during long work.\nvar OnProgress = func() {}\n"

var patches = []patch{
	// These two lack some functions for the browser. The sandbox calls none of them.
	{module: "github.com/charmbracelet/bubbletea", added: `package tea

import (
	"errors"
	"os"
)

const suspendSupported = false

func suspendProcess()                                 {}
func openInputTTY() (*os.File, error)                 { return nil, errors.ErrUnsupported }
func (p *Program) initInput() error                   { return nil }
func (p *Program) listenForResize(done chan struct{}) { close(done) }
`},
	{module: "github.com/atotto/clipboard", added: `package clipboard

import "errors"

func readAll() (string, error) { return "", errors.ErrUnsupported }
func writeAll(string) error    { return errors.ErrUnsupported }
`},
	// tcell's screen for browsers has no key releases. Its screen for terminals works there too, and is what we use everywhere else.
	{
		module: "github.com/gdamore/tcell/v2", removed: "wscreen.go",
		file: "tscreen.go", edits: map[string]string{"//go:build !(js && wasm)\n// +build !js !wasm\n": ""},
		added: "package tcell\n\nfunc (t *tScreen) initialize() error { return nil }\n",
	},
	// A script or a regular expression has to let the rest of the program run: see tab/share_js.go.
	{
		module: "github.com/dop251/goja", added: "package goja" + progressHook,
		file: "vm.go", edits: map[string]string{
			"count = 100": "count = 100; OnProgress()",
			"handleThrow(arg interface{}) *Exception {": "handleThrow(arg interface{}) *Exception { OnProgress()",
		},
	},
	{
		module: "github.com/dlclark/regexp2/v2", added: "package regexp2" + progressHook,
		file: "runner.go", edits: map[string]string{"CheckTimeout() error {": "CheckTimeout() error { OnProgress()"},
	},
}

// patchModules copies the modules to modulesFolder, and returns the full path of a go.work that uses the copies.
func patchModules() (workFile string, err error) {
	if err := os.RemoveAll(modulesFolder); err != nil {
		return "", err
	}
	goVersion, err := run(nil, "go", "list", "-m", "-f", "{{.GoVersion}}")
	if err != nil {
		return "", err
	}
	// The paths are relative, so that nothing of the machine gets into the program.
	workspace := "go " + goVersion + "\nuse ../../..\n"
	for _, p := range patches {
		if err := p.applyToCopy(filepath.Join(modulesFolder, p.module)); err != nil {
			return "", fmt.Errorf("patching %s: %w", p.module, err)
		}
		workspace += "replace " + p.module + " => ./" + p.module + "\n"
	}
	workFile, err = filepath.Abs(filepath.Join(modulesFolder, "go.work"))
	if err != nil {
		return "", err
	}
	return workFile, os.WriteFile(workFile, []byte(workspace), 0o666)
}

func (p patch) applyToCopy(folder string) error {
	if _, err := run(nil, "go", "mod", "download", p.module); err != nil {
		return err
	}
	original, err := run(nil, "go", "list", "-m", "-f", "{{.Dir}}", p.module)
	if err != nil {
		return err
	}
	if err := os.CopyFS(folder, os.DirFS(original)); err != nil {
		return err
	}
	if p.removed != "" {
		if err := os.Remove(filepath.Join(folder, p.removed)); err != nil {
			return err
		}
	}
	if p.file != "" {
		if err := p.replaceIn(filepath.Join(folder, p.file)); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, "sandbox_js.go"), []byte(p.added), 0o666)
}

func (p patch) replaceIn(file string) error {
	source, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	text := string(source)
	for old, edited := range p.edits {
		if found := strings.Count(text, old); found != 1 {
			return fmt.Errorf("%s has %q %d times, and not once. Fit patches.go to this version", p.file, old, found)
		}
		text = strings.Replace(text, old, edited, 1)
	}
	return os.WriteFile(file, []byte(text), 0o666)
}
