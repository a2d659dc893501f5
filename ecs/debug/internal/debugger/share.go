package debugger

import (
	"cmp"
	"context"
	"strconv"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/recording"
)

// Share writes a recording that stands alone: the run, a script's files, the
// position, the stops, the selection and a note.
type Share struct {
	File, Note string
	// Selected is the entity that is open in the Inspector, or zero.
	Selected ecs.Entity
	// NoNote leaves the note out. Otherwise an empty Note stands for that of the file that was opened.
	NoNote bool
}

// Shared answers Share.
type Shared struct {
	answer
	File   string
	Frames int
	// Where describes the position at which it opens.
	Where string
}

func (c Share) String() string {
	if c.Note == "" && !c.NoNote {
		return line("share", quotedPath(c.File))
	}
	return line("share", quotedPath(c.File), strconv.Quote(c.Note))
}

func (c Share) run(ctx context.Context, d *Debugger) (Answer, error) {
	bookmark := recording.Bookmark{Note: c.Note, Selected: c.Selected}
	if opened := d.Bookmark; opened != nil {
		bookmark.Selected = cmp.Or(c.Selected, opened.Selected)
		if !c.NoNote {
			bookmark.Note = cmp.Or(c.Note, opened.Note)
		}
	}
	for _, stop := range d.Stops.All() {
		bookmark.Stops = append(bookmark.Stops, stop.Text)
	}
	path, err := expandHome(c.File)
	if err == nil {
		err = d.Recorder.Share(ctx, path, bookmark)
	}
	if err != nil && ctx.Err() != nil {
		return nil, err
	}
	return Shared{File: path, Frames: d.History.Length(), Where: d.World().Where()}, blame("", err)
}
