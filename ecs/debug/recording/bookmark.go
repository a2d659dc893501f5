package recording

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// This file writes and reads the lines of a [Bookmark].

// The limits of a bookmark.
const (
	maxTextBytes = 4096
	maxStops     = 1000
)

// linePrefix stands before the number of a statement. A number alone is a row.
const linePrefix = "line "

func (d *draft) addAt(at trace.Position, within history.Within) {
	switch within.Unit {
	case history.ByRow:
		d.addLine("at %s %d", formatPosition(at), within.Index)
	case history.ByLine:
		d.addLine("at %s %s%d", formatPosition(at), linePrefix, within.Index)
	default:
		d.addLine("at %s", formatPosition(at))
	}
}

func (d *draft) addBookmark(b Bookmark) {
	d.addAt(b.Position, b.Within)
	for _, stop := range b.Stops {
		d.addLine("stop %q", stop)
	}
	if b.Selected != 0 {
		d.addLine("select %d", uint64(b.Selected))
	}
	if b.Note != "" {
		d.addLine("note %q", b.Note)
	}
}

func (r *reader) bookmark() *Bookmark {
	if r.Bookmark == nil {
		r.Bookmark = &Bookmark{}
	}
	return r.Bookmark
}

// moveBookmark follows a run that is being kept, which then needs no line to say where it is.
func (r *reader) moveBookmark(to trace.Position) {
	if r.Bookmark != nil {
		r.Bookmark.Position, r.Bookmark.Within = to, history.Within{}
	}
}

func (r *reader) readAt(rest string) error {
	at, rest, err := cutPosition(rest, r.lastFrame())
	var within history.Within
	if err == nil && rest != "" {
		within.Unit = history.ByRow
		if index, isLine := strings.CutPrefix(rest, linePrefix); isLine {
			within.Unit, rest = history.ByLine, index
		}
		within.Index, err = upTo(math.MaxInt32)(rest)
	}
	if err == nil {
		r.bookmark().Position, r.bookmark().Within = at, within
	}
	return err
}

func (r *reader) readStop(rest string) error {
	if len(r.bookmark().Stops) == maxStops {
		return fmt.Errorf("it has more than %d stops, which is the limit", maxStops)
	}
	line, err := unquoteShort(rest)
	if err == nil {
		r.Bookmark.Stops = append(r.Bookmark.Stops, line)
	}
	return err
}

func (r *reader) readSelect(rest string) error {
	id, err := strconv.ParseUint(rest, 10, 53)
	if err != nil {
		return fmt.Errorf("%.20q is not an entity's number", rest)
	}
	r.bookmark().Selected = ecs.Entity(id)
	return nil
}

func (r *reader) readNote(rest string) (err error) {
	r.bookmark().Note, err = unquoteShort(rest)
	return err
}

func unquoteShort(quoted string) (string, error) {
	text, err := unquote(quoted)
	if len(text) > maxTextBytes {
		return "", fmt.Errorf("the text has more than %d bytes, which is the limit", maxTextBytes)
	}
	return text, err
}
