// Package format serves the sandbox, and can change in any release.
// It reads lesson files and the tasks of exercises, which are written in the
// same way. docs/lessons.md and docs/exercises.md describe them.
package format

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// A Lesson is what a lesson file says.
type Lesson struct {
	// File is the name that errors give it.
	File         string
	Title, About string
	// Skip says who can leave the lesson out, such as "I know TypeScript". Most lessons have none.
	Skip  string
	Pages []Page
}

// A Page is one screen of a lesson. It has answers, or goals, or neither.
type Page struct {
	Line    int
	Heading string
	Text    []Prose
	// Panels names those of the sandbox's panels that stand beside the guide.
	Panels []string
	Setup  Setup
	// Fresh is set if the page begins with a new run. Otherwise the last one goes on.
	Fresh bool
	// Sources names the systems whose code is shown.
	Sources []Field
	// ErrorOf names a script that cannot start, and whose error is shown.
	ErrorOf Field

	Answers []Answer

	// Goals have to be reached in order, and none counts while a trap holds.
	Goals, Traps []Goal
	Hints        []Prose
	// Then takes the place of Text once the last goal has been reached.
	Then Prose
}

// A Setup says how a page's run begins.
type Setup struct {
	Script Field
	// Durations are those of the frames, in a cycle. Without any, each is one fixed step.
	Durations []time.Duration
	// Lines are console lines, which run after Startup.
	Lines []Field
	// Select names the entity that is selected, if any.
	Select Field
}

// An Answer is one of the predictions on offer.
type Answer struct {
	Text, Why Prose
	Right     bool
}

// A Goal is a state of the world, with words for it.
type Goal struct {
	Text Prose
	// When lists conditions that must all hold, for as many frames in a row as Frames says.
	When   []Field
	Frames int
}

// A Field is a piece of a file, with the line that it stands in.
type Field struct {
	Line  int
	Value string
}

func mistake(line int, format string, values ...any) *userfile.Mistake {
	return &userfile.Mistake{Line: line, Err: fmt.Errorf(format, values...)}
}

// AllProse returns everything that the page may say.
func (p Page) AllProse() []Prose {
	all := slices.Concat([]Prose{p.Then}, p.Text, p.Hints)
	for _, answer := range p.Answers {
		all = append(all, answer.Text, answer.Why)
	}
	for _, goal := range slices.Concat(p.Goals, p.Traps) {
		all = append(all, goal.Text)
	}
	return all
}

// Path finds what a select: field names, such as Rocket or Rocket.Transform.position.
// An empty field gives the zero path.
func (f Field) Path(world *inspect.World) (inspect.Path, error) {
	if f.Value == "" {
		return inspect.Path{}, nil
	}
	if e := world.Find(f.Value); e != 0 {
		return inspect.Path{Entity: e}, nil
	}
	parts := strings.Split(f.Value, ".")
	e := world.Find(parts[0])
	if e == 0 {
		var names []string
		for _, name := range world.Names() {
			names = append(names, name)
		}
		return inspect.Path{}, fmt.Errorf("no entity is named %q when the page begins.%s", parts[0], english.Suggest(parts[0], names))
	}
	selection := inspect.Path{Entity: e, Name: parts[1], Fields: parts[2:]}
	_, err := world.Read(selection)
	return selection, err
}
