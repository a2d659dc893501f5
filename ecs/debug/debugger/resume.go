package debugger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stops"
)

// bookmark returns that of the recording that was opened, or nil.
func (t *Timeline) bookmark() *recording.Bookmark {
	if t.options.Recording == nil {
		return nil
	}
	return t.options.Recording.Bookmark
}

// Resume goes to where the timeline's recording was left or shared, and sets the
// stops that were shared with it. Without such a place it goes to the end of Startup.
func (t *Timeline) Resume(ctx context.Context) error {
	bookmark := t.bookmark()
	if bookmark == nil {
		return t.Goto(ctx, 0)
	}
	if err := t.Seek(ctx, bookmark.Position); err != nil {
		return err
	}
	for _, line := range bookmark.Stops {
		t.restoreStop("shared stop", line)
	}
	return t.SeekWithin(ctx, t.Position(), bookmark.Within)
}

// restoreStop sets a stop that was made at another position. So it stays even if its
// expression makes no sense here: it may name an entity that has since been despawned.
func (t *Timeline) restoreStop(kind, line string) {
	stop, err := t.parseStop(line)
	if err == nil {
		_, err = t.Stops.Add(stop)
	}
	if err != nil {
		t.Warn(fmt.Sprintf("left out the %s %.80q: %s", kind, line, firstLine(err)))
	} else if _, err := t.tryStop(stop); err != nil {
		t.Warn(fmt.Sprintf("the %s %.80q is set, but may never be met: %s", kind, line, firstLine(err)))
	}
}

// parseStop refuses any other line, because a shared file comes from a stranger.
func (t *Timeline) parseStop(line string) (stops.Stop, error) {
	parsed, err := Parse(line)
	switch c := parsed.(type) {
	case command.Break:
		return t.breakpoint(c)
	case command.Watch:
		return watchpoint(c), nil
	}
	return stops.Stop{}, cmp.Or(err, errors.New("it is neither a break nor a watch"))
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

// Unrecorded reports whether there are edits that no recording holds.
func (t *Timeline) Unrecorded() bool {
	return len(t.Edits()) > 0 && t.Recorder.Path() == "" && (t.options.Recording == nil || t.OwnCuts() > 0)
}
