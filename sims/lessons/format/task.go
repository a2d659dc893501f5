package format

import (
	"io"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// A Task is what an exercise asks for.
type Task struct {
	Title, About string
	// Continues names the exercise whose script the learner goes on with, if any.
	Continues string
	// Project names the project that the solved script is kept as, if any.
	Project string
	// Panels and Select are as on a lesson's page.
	Panels []string
	Select Field

	Text, Hints []Prose
	// Then takes the place of Text once the exercise is solved.
	Then Prose
}

var (
	singleTaskFields = []string{"task", "title", "about", "after", "continues", "project", "panels", "select", "then"}
	taskFields       = append([]string{"hint"}, singleTaskFields...)
)

// ReadTask parses a task file. The error for a mistake in it is a [*userfile.Mistake].
func ReadTask(file string, source io.Reader) (*Task, error) {
	task := &Task{Panels: []string{"world"}}
	if err := readFile(file, source, "task", taskFields, task.parse); err != nil {
		return nil, err
	}
	return task, nil
}

func (t *Task) parse(items []item) *userfile.Mistake {
	if wrong := checkFields(items, singleTaskFields); wrong != nil {
		return wrong
	}
	for _, i := range items[1:] {
		if wrong := t.take(i); wrong != nil {
			return wrong
		}
	}
	switch {
	case t.Title == "":
		return mistake(items[0].Line, "the task has no title. Add a line below this one, such as: title: Let it fall")
	case len(t.Text) == 0:
		return mistake(items[len(items)-1].Line, "the task asks for nothing. Say what to write, in a sentence below this line")
	}
	return nil
}

func (t *Task) take(i item) (wrong *userfile.Mistake) {
	switch i.name {
	case heading:
		return mistake(i.Line, "a task is one page, and has no heading. Its title: stands for one")
	case paragraph, listing:
		t.Text = append(t.Text, i.text())
	case "title":
		t.Title = i.words().Value
	case "about":
		t.About = i.words().Value
	case "after": // Older files may have it. The numbers in a course's folder give the order.
	case "continues":
		t.Continues = i.words().Value
	case "project":
		t.Project = i.words().Value
	case "panels":
		t.Panels, wrong = parsePanels(i)
	case "select":
		t.Select = i.words()
	case "hint":
		t.Hints = append(t.Hints, prose(i.Field))
	case "then":
		t.Then = prose(i.Field)
	}
	return wrong
}
