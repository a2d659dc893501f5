package cli

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
)

func (p *program) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new DIR",
		Short: "Start a sim of your own",
		Long: "Write a small, commented sim into a folder: a TypeScript project or a Go program.\n" +
			"Both reload whenever you save, and come with tests. For a class, write an exercise\n" +
			"or a lesson instead. No file is ever overwritten.",
		Example:           p.examples("$ new mine && "+p.name+" mine", "$ new mine --go", "$ new week3/01-fall --exercise"),
		Args:              arguments(1, 1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	inGo := cmd.Flags().Bool("go", false, "write a Go program")
	asExercise := cmd.Flags().Bool("exercise", false, "write an exercise: a task, a stub, tests and a model answer")
	asLesson := cmd.Flags().Bool("lesson", false, "write a lesson and its script")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		dir := args[0]
		if strings.TrimSpace(dir) == "" {
			return wrongCall("the folder needs a name, as in `%s new mine`", p.name)
		}
		switch {
		case *inGo && (*asExercise || *asLesson) || *asExercise && *asLesson:
			return wrongCall("choose one of --go, --exercise and --lesson")
		case *inGo:
			return p.newGoProgram(dir)
		case *asExercise:
			return p.newExercise(dir)
		case *asLesson:
			return p.newLesson(dir)
		}
		if err := script.Scaffold(dir); err != nil {
			return err
		}
		fmt.Fprintf(p.stdout, "Wrote a TypeScript sim to %s. Open it:\n\n  %s %s\n\nThen edit %s. It reloads whenever you save.\n",
			dir, p.name, shellWord(p.asPath(dir)), filepath.Join(dir, "src", "main.ts"))
		return nil
	}
	return cmd
}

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
	fmt.Fprintf(p.stdout, "Wrote a Go sim to %s. Point it at your checkout of ecs-sandbox, and open it:\n\n"+
		"  cd %s\n  %s\n  %s .\n\n"+
		"It is built again whenever you save. `go run .` opens it too, but does not reload.\n"+
		"To use a replace directive instead, see go.mod.\n",
		filepath.Join(dir, "main.go"), shellWord(dir), workInit(), p.nameAnywhere())
	return nil
}

// nameAnywhere returns how to start this program from another folder.
func (p *program) nameAnywhere() string {
	if _, err := exec.LookPath(p.name); err != nil {
		return "go run " + module
	}
	return p.name
}

func workInit() string { return "go work init . " + shellWord(checkout()) }

// checkout returns the folder that this program was built from, if that is still there.
func checkout() string {
	_, thisFile, _, _ := runtime.Caller(0)
	if _, err := os.Stat(thisFile); err != nil || !filepath.IsAbs(thisFile) {
		return "/path/to/ecs-sandbox"
	}
	return filepath.Join(thisFile, "..", "..", "..")
}

//go:embed internal/templates
var templates embed.FS

// template returns the files of one of the folders in templates, and those that an editor needs.
func template(name string) map[string]string {
	files := study.EditorFiles()
	maps.Copy(files, userfile.Template(templates, "internal/templates/"+name))
	return files
}

func (p *program) newExercise(dir string) error {
	if err := userfile.Create(dir, template("exercise")); err != nil {
		return err
	}
	fmt.Fprintf(p.stdout, "Wrote an exercise to %s. Make its task, stub, tests and answers your own. Then check it, and try it:\n\n"+
		"  %s practice --course %s --check\n  %[2]s practice --course %[3]s\n", dir, p.name, shellWord(dir))
	return nil
}

func (p *program) newLesson(dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	files, name := template("lesson"), filepath.Base(absolute)+".lesson"
	files[name] = files["lesson.txt"]
	delete(files, "lesson.txt")
	if err := userfile.Create(dir, files); err != nil {
		return err
	}
	fmt.Fprintf(p.stdout, "Wrote a lesson to %s. Open it:\n\n  %s learn %s\n\nIt reloads whenever you save the lesson or its script.\n",
		dir, p.name, shellWord(filepath.Join(dir, name)))
	return nil
}
