// Command exposed lists the fields and methods of the internal types that the
// importable packages expose, by alias or in a signature. They are part of the API,
// but apidiff compares such types by name alone.
package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const module = "github.com/ecs-sandbox/ecs-sandbox/"

func main() {
	listing, err := exec.Command("go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}", "-deps", module+"...").Output()
	if err != nil {
		log.Fatal(err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(string(listing)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) })

	w := walker{seen: map[*types.Named]bool{}}
	for path := range compiled {
		if !strings.HasPrefix(path, module) || isInternal(path) {
			continue
		}
		pkg, err := packages.Import(path)
		if err != nil {
			log.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				w.walk(object.Type(), "")
			}
		}
	}
	slices.Sort(w.lines)
	fmt.Println(strings.Join(w.lines, "\n"))
}

func isInternal(path string) bool { return strings.Contains(path, "/internal/") }

// A walker follows everything that an importer can reach.
type walker struct {
	seen  map[*types.Named]bool
	lines []string
}

// walk lists the fields of t if it is the struct of an internal type, called owner.
func (w *walker) walk(t types.Type, owner string) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		w.walkNamed(t.Origin())
	case *types.Struct:
		for field := range t.Fields() {
			w.member(owner, field)
		}
	case *types.Signature:
		for _, tuple := range []*types.Tuple{t.Params(), t.Results()} {
			for variable := range tuple.Variables() {
				w.walk(variable.Type(), "")
			}
		}
	case interface{ Elem() types.Type }:
		w.walk(t.Elem(), "")
	}
}

func (w *walker) walkNamed(t *types.Named) {
	pkg := t.Obj().Pkg()
	if w.seen[t] || pkg == nil || !strings.HasPrefix(pkg.Path(), module) {
		return
	}
	w.seen[t] = true
	owner := ""
	if isInternal(pkg.Path()) {
		owner = pkg.Name() + "." + t.Obj().Name()
	}
	w.walk(t.Underlying(), owner)
	for _, receiver := range []types.Type{types.NewPointer(t), t} {
		if methods := types.NewMethodSet(receiver); methods.Len() > 0 {
			for method := range methods.Methods() {
				w.member(owner, method.Obj())
			}
			break
		}
	}
}

func (w *walker) member(owner string, member types.Object) {
	if !member.Exported() {
		return
	}
	if owner != "" {
		w.lines = append(w.lines, owner+"."+member.Name()+" "+types.TypeString(member.Type(), (*types.Package).Name))
	}
	w.walk(member.Type(), "")
}
