// Package panel draws the parts of the sandbox's screen.
//
// A panel turns a read-only [View] into cells, and formats only what fits. It
// remembers its cursor and little else. It never changes the world: a key or a
// click becomes a [Request], which the sandbox carries out.
package panel

import (
	"image"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

// A Name identifies a panel. It is also the scope of the panel's key bindings.
type Name string

// The panels.
const (
	WorldName     Name = "world"
	SystemsName   Name = "systems"
	FixedName     Name = "fixed"
	EventsName    Name = "events"
	InspectorName Name = "inspector"
	PlotsName     Name = "plots"
	TablesName    Name = "tables"
	MemoryName    Name = "memory"
	StagesName    Name = "stages"
	SourceName    Name = "source"
	ConsoleName   Name = "console"
	// EditorName is for the editor, which is no [Panel]: it needs no view, and takes every key.
	EditorName Name = "editor"
	// GuideName is for a panel from outside this package, such as a lesson's.
	GuideName Name = "guide"
)

// IsModel reports whether a panel shows a model of the picked system. Such a drawer needs much room.
func (n Name) IsModel() bool { return n == MemoryName || n == StagesName }

// A Panel is one framed part of the screen.
type Panel interface {
	// Draw fills c, frame and all.
	Draw(c canvas.Canvas, v *View, focused bool)
	// Act answers one of the actions in keymap's table.
	Act(action string, v *View) Request
	// Click answers a press on a cell of the screen.
	Click(at image.Point, v *View) Request
	// Hints names the keys that are most useful while it has the focus.
	Hints() []Hint
}

// A Request is what a panel would like done. The zero value asks for nothing.
type Request struct {
	Command command.Command
	// Commands are for a key that needs several.
	Commands []command.Command
	// Line is for the console to parse. It is only ever what the user has typed.
	Line string
	Edit *inspect.Edit
	Seek *trace.Position
	Ask  *Question
	// Reveal is opened in the Inspector.
	Reveal *inspect.Path
	// Pick is the label of a system to put the cursor of Systems on.
	Pick string
	// Code is shown in Source.
	Code *Code
	// Cause is an entity whose spawning is to be shown in Events.
	Cause ecs.Entity
	// Open brings up a panel.
	Open Name
	// ShowOutput limits Events to the log and the problems.
	ShowOutput bool
	// EditScript opens the editor.
	EditScript bool
	// Say is for the user to read.
	Say string
}

// Code is a line that a system has run.
type Code struct {
	System string
	Source trace.Source
}

// A Question asks the user for a line of text.
type Question struct {
	Label string
	// Text is the answer to begin with.
	Text string
	// Choices are offered as completions.
	Choices []string
	Answer  func(string) Request
}

// askFilter lets the user change the text by which a panel chooses its rows.
func askFilter(label string, filter *string) Request {
	return Request{Ask: &Question{Label: label, Text: *filter, Answer: func(answer string) Request {
		*filter = answer
		return Request{}
	}}}
}
