package lessons

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/internal/format"
)

//go:embed course/*.lesson course/*.ts
var courseFolder embed.FS

// syllabus names the lessons in the order in which to take them: the basics, the mistakes
// that learners make most, what modern engines add, and how to find a bug.
var syllabus = []string{
	"entities", "systems", "resources", "tables", "rows",
	"commands", "order", "delta", "fixed-steps", "key-press",
	"events", "despawned", "changed", "hierarchy", "async", "errors",
	"conditions", "states", "observers", "relations", "debugging",
}

// Course returns the built-in lessons, in order. Do not change them.
func Course() []*Lesson { return course() }

var course = sync.OnceValue(func() []*Lesson {
	var all []*Lesson
	for _, name := range syllabus {
		lesson, err := builtIn(name)
		if err != nil {
			panic(fmt.Errorf("a built-in lesson is broken: %w", err))
		}
		all = append(all, lesson)
	}
	return all
})

func builtIn(name string) (*Lesson, error) {
	files, err := fs.Sub(courseFolder, "course")
	if err != nil {
		return nil, err
	}
	file, err := files.Open(name + extension)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := format.Read(name+extension, file)
	if err != nil {
		return nil, err
	}
	return &Lesson{Name: name, Title: content.Title, About: content.About, Pages: content.Pages, file: content.File, builtIn: files}, nil
}
