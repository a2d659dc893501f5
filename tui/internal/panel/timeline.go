package panel

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// DrawTimeline draws all of known history, with its changes of state, stops, edits and errors. A
// message goes beside it, or in its place if there is no room for both.
func (b *Bars) DrawTimeline(c canvas.Canvas, s session.Status, tone Tone, message string) {
	th := b.Theme
	c.Clear()
	pen := penAt(padded(c), 0)
	b.length = max(s.Length, s.Position.Frame)
	const minTrack = 24
	if text.Width(message)+minTrack >= pen.room() && message != "" {
		pen.put(tone.ink(th), message)
		return
	}
	pen.right(tone.ink(th), message, 0)
	pen.right(th.Muted, fmt.Sprintf("%*d/%d", len(number(b.length)), s.Position.Frame, b.length), 4)
	track := pen.row.Sub(0, 0, pen.end, 1)
	b.track = track.Bounds()
	column := func(frame int) int { return (b.track.Dx() - 1) * min(frame, b.length) / max(1, b.length) }
	knob, ink := column(s.Position.Frame), th.Accent
	if s.InPast {
		ink = th.Warning
	}
	track.Fill("─", th.Border.Style)
	track.Sub(0, 0, knob, 1).Fill("━", ink.Style)
	mark := func(frames []int, sign string, ink theme.Ink) {
		for _, frame := range frames {
			track.Set(column(frame), 0, sign, ink.Style)
		}
	}
	mark(s.StateChanges, "┃", th.Keyword)
	mark(s.Stopped, "▼", th.Keyword)
	mark(s.Edits, "◆", th.Changed)
	mark(s.Errors, "✗", th.Error)
	track.Set(knob, 0, "●", ink.Style)
}

// OnTimeline reports whether a cell is on the timeline.
func (b *Bars) OnTimeline(at image.Point) bool { return at.In(b.track) }

// FrameAt returns the frame that a column of the timeline stands for.
func (b *Bars) FrameAt(x int) int {
	span := max(1, b.track.Dx()-1)
	return max(0, min(((x-b.track.Min.X)*b.length+span/2)/span, b.length))
}

// DrawBusy says what is taking so long.
func (b *Bars) DrawBusy(c canvas.Canvas, busy session.Busy) {
	th := b.Theme
	c.Clear()
	pen := penAt(padded(c), 0)
	if busy.Stuck > 0 {
		pen.put(th.Alarm, " waiting for "+busy.System+" ").put(th.Warning, " running for "+text.Duration(busy.Stuck.Truncate(100*time.Millisecond)))
		return
	}
	pen.put(th.Accent, busy.Doing+"… ")
	if busy.Total > 0 {
		pen.right(th.Muted, cmp.Or(busy.Count, text.Grouped(busy.Done)+" of "+text.Count(busy.Total, "frame")), 0)
		bar := pen.row.Sub(pen.x, 0, pen.room(), 1)
		bar.Fill("▱", th.Faint.Style)
		bar.Sub(0, 0, pen.room()*min(busy.Done, busy.Total)/busy.Total, 1).Fill("▰", th.Accent.Style)
	}
}
