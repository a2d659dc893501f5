package cli

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

//go:embed internal/starter/main.go
var starter string

//go:embed internal/starter/main.estest
var starterTests string

// goMod requires nothing, because an unpublished module has no version to require.
const goMod = `// The sandbox comes from a checkout of its source. Point at it with either
//
//	go work init . PATH
//
// or
//
//	go mod edit -replace ` + module + `=PATH
//	go mod tidy
module example.com/%s

go 1.26.0
`

var notForModules = regexp.MustCompile(`[^a-z0-9]+`)

func (p *program) newGoProgram(dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	name := cmp.Or(strings.Trim(notForModules.ReplaceAllString(strings.ToLower(filepath.Base(absolute)), "-"), "-"), "mine")
	err = userfile.Create(dir, map[string]string{
		"main.go":     strings.Replace(starter, `"starter"`, strconv.Quote(name), 1),
		"main.estest": starterTests,
		"go.mod":      fmt.Sprintf(goMod, name),
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(p.stdout, "Wrote a Go sim to %s. Point it at your checkout of ecs-sandbox, and run it:\n\n"+
		"  cd %s\n  go work init . %s\n  go run .\n\n"+
		"It has the whole sandbox: see `go run . --help`. To use a replace directive instead, see go.mod.\n",
		filepath.Join(dir, "main.go"), shellWord(dir), shellWord(checkout()))
	return nil
}

// checkout returns the folder that this program was built from, if that is still there.
func checkout() string {
	_, thisFile, _, _ := runtime.Caller(0)
	if _, err := os.Stat(thisFile); err != nil || !filepath.IsAbs(thisFile) {
		return "/path/to/ecs-sandbox"
	}
	return filepath.Join(thisFile, "..", "..", "..")
}
