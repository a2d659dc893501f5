package submission

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
)

// A Program is a sim to run.
type Program struct {
	// Entry is the path of its script in Files. Without Files, it is an absolute path on disk.
	Entry string
	Files fstest.MapFS
}

// OnDisk returns the absolute path of the script. Files that are in memory are first written to a new folder.
func (p Program) OnDisk(folder string) (string, error) {
	if p.Files == nil {
		return p.Entry, nil
	}
	if err := os.CopyFS(folder, p.Files); err != nil {
		return "", err
	}
	return filepath.Abs(filepath.Join(folder, p.Entry))
}

// program returns a script with the files in its folder, and with the given files in place of the learner's copies.
func (w Wanted) program(script file, files []file) Program {
	folder, name := path.Split(script.name)
	if !isScript(name) {
		name = "answer.ts"
	}
	p := Program{Entry: cmp.Or(w.Script, withoutTxt(name)), Files: fstest.MapFS{}}
	if isMain(script.name) && len(w.Given) == 0 {
		folder, p.Entry = strings.TrimSuffix(folder, "src/"), "src/"+name
	}
	for name, f := range beside(folder, files) {
		p.Files[name] = &fstest.MapFile{Data: f.data}
	}
	for name, content := range w.Given {
		p.Files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	p.Files[p.Entry] = &fstest.MapFile{Data: script.data}
	return p
}

// beside returns the files below a folder that a sim can use, by their paths from there.
// util-1.ts also counts as a version of util.ts, unless a script imports it as util-1. The latest version wins.
func beside(folder string, files []file) map[string]file {
	imported, found := allImports(files), map[string]file{}
	for _, f := range slices.SortedStableFunc(slices.Values(files), compareVersions) {
		names := []string{withoutTxt(f.name)}
		if isScript(f.name) && !imported[stem(f.name)] {
			names = append(names, nameAsImported(f.name))
		}
		for _, name := range names {
			if name, isBelow := strings.CutPrefix(name, folder); isBelow && study.IsSource(name) {
				found[name] = f
			}
		}
	}
	return found
}

func allImports(files []file) map[string]bool {
	imported := map[string]bool{}
	for _, f := range files {
		for _, name := range f.imports() {
			imported[name] = true
		}
	}
	return imported
}

// nameAsImported returns util.ts for util-1.ts, which is what Canvas calls a second upload.
func nameAsImported(name string) string {
	folder, base := path.Split(withoutTxt(name))
	plain, _ := unnumbered(base)
	return folder + plain
}

var relativeImport = regexp.MustCompile(`(?:from|import)\s*['"](\.\.?/[^'"\n]+?)(?:\.m?[jt]s)?['"]`)

// imports returns the stems of the paths that a script imports. It only tells a helper from
// an answer. The compiler decides what is loaded.
func (f file) imports() (stems []string) {
	if !isScript(f.name) {
		return nil
	}
	for _, match := range relativeImport.FindAllSubmatch(f.text(), -1) {
		stems = append(stems, path.Join(path.Dir(f.name), string(match[1])))
	}
	return stems
}
