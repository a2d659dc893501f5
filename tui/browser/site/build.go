package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// A site holds the content of each file by its name.
type site map[string]string

// add gives a file a name that changes with its content, so that no cache mixes two versions.
func (s site) add(name, ending, content string) string {
	sum := sha256.Sum256([]byte(content))
	name = fmt.Sprintf("%s-%x%s", name, sum[:5], ending)
	s[name] = content
	return name
}

// These efforts are presets of xz. The higher ones gain almost nothing.
const quickest, smallest = "0", "6"

func build(version, effort string) (site, error) {
	if !userfile.IsFolder(browserFolder) {
		return nil, errors.New("run this at the top of the checkout")
	}
	if _, err := run(nil, "npm", "ci", "--prefix", browserFolder, "--ignore-scripts", "--no-audit", "--no-fund"); err != nil {
		return nil, err
	}
	program, err := buildProgram(effort)
	if err != nil {
		return nil, err
	}
	s := site{}
	return s, s.addPage(s.add("program", ".bin", program), version)
}

// buildProgram returns the WebAssembly, packed with xz.
func buildProgram(effort string) (string, error) {
	workFile, err := patchModules()
	if err != nil {
		return "", err
	}
	file := filepath.Join(modulesFolder, "program.wasm")
	_, err = run([]string{"GOOS=js", "GOARCH=wasm", "GOWORK=" + workFile}, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file, ".")
	if err != nil {
		return "", err
	}
	// With gzip the download would be half as large again. The page unpacks xz itself, since no server can be counted on for that.
	if _, err := run(nil, "xz", "--keep", "--threads=1", "--check=crc32", "--lzma2=preset="+effort+",dict=32MiB,pb=0", file); err != nil {
		return "", err
	}
	packed, err := os.ReadFile(file + ".xz")
	return string(packed), err
}

func (s site) addPage(program, version string) error {
	goRoot, err := run(nil, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	b := bundler{goRuntime: filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js")}
	script := b.bundle("main.ts", map[string]string{
		"WORKER_SOURCE": asJSON(b.bundle("worker.ts", nil)), "PROGRAM_FILE": asJSON(program), "PROGRAM_BYTES": fmt.Sprint(len(s[program])),
	})
	index, err := os.ReadFile(filepath.Join(browserFolder, "page", "index.html"))
	s["index.html"] = strings.NewReplacer(
		"{{script}}", s.add("page", ".js", script), "{{style}}", s.add("page", ".css", b.bundle("style.css", nil)),
		"{{version}}", html.EscapeString(version),
	).Replace(string(index))
	s["offline.js"] = b.bundle("offline.ts", map[string]string{"SITE_FILES": asJSON(slices.Sorted(maps.Keys(s)))})
	return cmp.Or(err, b.err)
}

// A bundler keeps its first error.
type bundler struct {
	goRuntime string
	err       error
}

// bundle returns a file of the page with all that it imports. Each of the constants is JSON.
func (b *bundler) bundle(entry string, constants map[string]string) string {
	result := esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{"./" + browserFolder + "/page/" + entry}, Define: constants, Alias: map[string]string{"go-runtime": b.goRuntime},
		Bundle: true, Target: esbuild.ES2022, MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, LogLevel: esbuild.LogLevelWarning,
	})
	if len(result.Errors) > 0 {
		b.err = cmp.Or(b.err, fmt.Errorf("%s does not compile", entry))
		return ""
	}
	return string(result.OutputFiles[0].Contents)
}

func asJSON[T string | []string](v T) string {
	text, _ := json.Marshal(v) // Texts cannot fail.
	return string(text)
}
