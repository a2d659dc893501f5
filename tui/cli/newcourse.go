package cli

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
)

//go:embed internal/templates
var templates embed.FS

// template returns the files of one of the folders in templates, and those that an editor needs.
func template(name string) (map[string]string, error) {
	files, folder := study.EditorFiles(), path.Join("internal/templates", name)
	entries, err := fs.ReadDir(templates, folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		data, err := templates.ReadFile(path.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		files[entry.Name()] = string(data)
	}
	return files, nil
}

func (p *program) newExercise(dir string) error {
	files, err := template("exercise")
	if err == nil {
		err = userfile.Create(dir, files)
	}
	if err != nil {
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
	files, err := template("lesson")
	if err != nil {
		return err
	}
	name := filepath.Base(absolute) + ".lesson"
	files[name] = files["lesson.txt"]
	delete(files, "lesson.txt")
	if err := userfile.Create(dir, files); err != nil {
		return err
	}
	fmt.Fprintf(p.stdout, "Wrote a lesson to %s. Open it:\n\n  %s learn %s\n\nIt reloads whenever you save the lesson or its script.\n",
		dir, p.name, shellWord(filepath.Join(dir, name)))
	return nil
}
