package lessons

import (
	"io"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/internal/format"
)

// A Task is what an exercise asks for. docs/practice.md says what each part means.
//
//	struct {
//		Title, About              string
//		After, Continues, Project string
//		Panels                    []string
//		Select                    Field
//		Text, Hints               []Prose
//		Then                      Prose
//	}
type Task = format.Task

// ReadTask parses a task, which is written like one page of a lesson. Errors call it name.
func ReadTask(name string, source io.Reader) (*Task, error) { return format.ReadTask(name, source) }
