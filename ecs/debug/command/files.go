package command

import (
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

// Save writes the entities to a scene file.
type Save struct{ File string }

func (c Save) String() string { return line("save", quotedPath(c.File)) }

// Record writes the run to a recording, and keeps that up to date.
type Record struct{ File string }

func (c Record) String() string { return line("record", quotedPath(c.File)) }

// Share writes a recording that stands alone: the run, a script's files, the
// position, the stops, the selection and a note.
type Share struct {
	File, Note string
	// Selected is the entity that is open in the Inspector, or zero.
	Selected ecs.Entity
	// NoNote leaves the note out. Otherwise an empty Note stands for that of the file that was opened.
	NoNote bool
}

func (c Share) String() string {
	if c.Note == "" && !c.NoNote {
		return line("share", quotedPath(c.File))
	}
	return line("share", quotedPath(c.File), strconv.Quote(c.Note))
}

// quotedPath escapes nothing, because a backslash in a path is no escape.
func quotedPath(path string) string {
	if strings.ContainsAny(path, ` "'`) {
		return `"` + path + `"`
	}
	return path
}
