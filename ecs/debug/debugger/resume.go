package debugger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/recording"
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
		if err := t.setStop(ctx, line); err != nil {
			reason, _, _ := strings.Cut(err.Error(), "\n")
			t.Warn(fmt.Sprintf("left out the shared stop %.80q: %s", line, reason))
		}
	}
	return t.SeekRow(ctx, bookmark.Row)
}

// setStop refuses any other line, because a shared file comes from a stranger.
func (t *Timeline) setStop(ctx context.Context, line string) error {
	parsed, err := Parse(line)
	switch parsed.(type) {
	case command.Break, command.Watch:
		_, err = t.Do(ctx, parsed)
		return err
	}
	return cmp.Or(err, errors.New("it is neither a break nor a watch"))
}

// Unrecorded reports whether there are edits that no recording holds.
func (t *Timeline) Unrecorded() bool {
	return len(t.Edits()) > 0 && t.Recorder.Path() == "" && (t.options.Recording == nil || t.OwnCuts() > 0)
}
