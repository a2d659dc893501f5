package panel

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

var verbs = map[trace.NoteKind]string{
	trace.Logged: "log", trace.Warned: "warning", trace.Failed: "error", trace.Sent: "sent", trace.Read: "read",
	trace.Spawned: "spawned", trace.Despawned: "despawned", trace.Inserted: "inserted", trace.Removed: "removed",
	trace.Triggered: "triggered", trace.Observed: "observer", trace.Related: "linked", trace.Unrelated: "unlinked",
	trace.StateChanged: "state",
}

// drawRoot draws an entry that hangs from no other, after its frame and its system.
func drawRoot(pen *pen, e entry, g gist, frameWidth, nameWidth int, v *View) {
	th, frameInk := v.Theme, v.Theme.Faint
	if e.isLatest(v) {
		frameInk = th.Changed
	}
	drawCount(pen, g, th)
	if e.below > 0 && !e.open && e.index >= 0 {
		pen.right(th.Keyword, "+"+text.Grouped(e.below), 0)
	}
	pen.put(frameInk, fmt.Sprintf("%*d ", frameWidth, e.last.Frame))
	pen.put(th.System, text.Fit(english.Safe(v.title(e.System)), nameWidth)).skip(1)
	drawEntry(pen, e, g, v)
}

// drawBranch draws an entry within a tree.
func drawBranch(pen *pen, entries []entry, i int, g gist, frameWidth int, v *View) {
	th, e := v.Theme, entries[i]
	if e.words != "" {
		pen.skip(2).put(problemInk(e.Kind, th), e.words)
		return
	}
	drawCount(pen, g, th)
	// A very deep tree loses its left side, and keeps its words.
	lines := []rune(branches(entries, i))
	lines = lines[max(0, len(lines)-pen.room()/3):]
	drawEntry(pen.skip(frameWidth+1).put(th.Faint, string(lines)).skip(1), e, g, v)
}

func drawCount(pen *pen, g gist, th *theme.Theme) {
	if g.times > 1 {
		pen.right(th.Accent, "×"+text.Grouped(g.times), 0)
	}
}

func drawEntry(pen *pen, e entry, g gist, v *View) {
	th, verb := v.Theme, verbs[e.Kind]+" "
	if e.call != nil {
		pen.put(th.Muted, "at ").put(th.Text, strings.TrimSpace(e.call.Function+" "+e.call.Source.String()))
		return
	}
	if e.isRemainder() {
		pen.put(th.Muted, verb+text.Grouped(e.count)+" more")
		return
	}
	switch e.Kind {
	case trace.Logged:
		pen.put(th.Text, e.Text)
	case trace.Warned, trace.Failed:
		drawProblem(pen, e, v)
	case trace.Sent:
		pen.put(th.Muted, verb).put(th.Event, e.Subject)
		drawReaders(pen, e, v)
		drawPayload(pen, e.Value, v)
	case trace.Read:
		pen.put(th.Muted, verb).put(th.Event, e.Subject)
		if e.Sender != "" {
			pen.put(th.Muted, " ← ").put(th.System, v.title(e.Sender))
		}
		drawPayload(pen, e.Value, v)
	case trace.Spawned:
		pen.put(th.Good, verb).put(th.Entity, g.entities)
	case trace.Despawned:
		pen.put(th.Warning, verb).put(th.Entity, g.entities)
	case trace.Inserted:
		pen.put(th.Muted, verb).put(th.Component, e.Subject).put(th.Muted, " on ").put(th.Entity, g.entities)
		if e.RequiredBy != "" {
			pen.put(th.Muted, " for ").put(th.Component, e.RequiredBy)
		}
	case trace.Removed:
		pen.put(th.Muted, verb).put(th.Component, e.Subject).put(th.Muted, " from ").put(th.Entity, g.entities)
	case trace.Triggered:
		pen.put(th.Muted, verb).put(th.Event, e.Subject)
		if e.Entity != 0 {
			pen.put(th.Muted, " on ").put(th.Entity, g.entities)
		}
		drawPayload(pen, e.Value, v)
	case trace.Observed:
		pen.put(th.System, v.title(e.Observer)).skip(1).put(th.Keyword, e.Subject).skip(1).put(th.Entity, g.entities)
	case trace.Related, trace.Unrelated:
		pen.put(th.Muted, verb).put(th.Component, e.Subject).skip(1)
		if g.several {
			pen.put(th.Muted, "from ")
		}
		pen.put(th.Entity, g.entities)
	case trace.StateChanged:
		pen.put(th.Keyword, e.Subject+": "+e.Text)
		if e.Sender != "" {
			pen.put(th.Muted, ", as ").put(th.System, v.title(e.Sender)).put(th.Muted, " asked")
		}
	}
	if g.varies {
		pen.put(th.Muted, ", …")
	}
}

func problemInk(kind trace.NoteKind, th *theme.Theme) theme.Ink {
	if kind == trace.Failed {
		return th.Error
	}
	return th.Warning
}

func drawProblem(pen *pen, e entry, v *View) {
	ink, mark := problemInk(e.Kind, v.Theme), "! "
	if e.Kind == trace.Failed {
		mark = "✗ "
	}
	pen.put(ink, mark)
	if e.Observer != "" {
		pen.put(v.Theme.System, v.title(e.Observer)).skip(1)
	}
	if e.wrapped {
		pen.put(ink, verbs[e.Kind]+":")
	} else {
		pen.put(ink, e.Text)
	}
}

func drawReaders(pen *pen, sent entry, v *View) {
	readers := readersOf(sent, v.Notes)
	if len(readers) == 0 {
		pen.put(v.Theme.Faint, " (unread)")
		return
	}
	pen.put(v.Theme.Muted, " → ").put(v.Theme.System, strings.Join(english.Words(readers, v.title), ", "))
}

// hasData is false of an event without fields.
func hasData(data value.Value) bool {
	return data.Kind() != value.Null && (data.Kind() != value.Object || data.Len() > 0)
}

// drawPayload writes an event's data, if it carries any.
func drawPayload(pen *pen, data value.Value, v *View) {
	if hasData(data) {
		pen.skip(1).value(v, data)
	}
}

// drawDataInFull writes an event's data at the bottom of c, since its row seldom has
// room for all of it, and returns the room left.
func drawDataInFull(c canvas.Canvas, e entry, v *View) canvas.Canvas {
	const maxRows = 3
	if !hasData(e.Value) || e.Kind == trace.StateChanged {
		return c
	}
	words := e.Subject + " " + v.World.Show(e.Value)
	for _, entity := range mentioned(e.Note, v.World) {
		if v.World.Name(entity) != "" {
			words += " · " + v.World.Label(entity)
		}
	}
	width, _ := padded(c).Size()
	lines := text.Wrap(english.Safe(words), width)
	above, below := splitBottom(c, v.Theme, min(len(lines), maxRows))
	for y, line := range lines {
		penAt(padded(below), y).put(v.Theme.Text, line)
	}
	return above
}

// drawQueue lists at the bottom of c the commands that wait for the system being stepped
// by rows, and returns the room left.
func drawQueue(c canvas.Canvas, v *View) canvas.Canvas {
	th, queued := v.Theme, v.Point.Queued
	width, height := c.Size()
	if len(queued) == 0 || height < 2 {
		return c
	}
	queued = queued[max(0, len(queued)-max(1, height-2)):]
	top := height - len(queued) - 1
	c.Sub(0, top, width, 1).Fill("┄", th.Border.Style)
	penAt(c, top).put(th.Changed, fmt.Sprintf(" %s %s until %s returns ", text.Grouped(v.Point.QueuedCount), waitOrWaits(v.Point.QueuedCount), v.title(v.Point.System)))
	for y, waiting := range queued {
		ink := th.Muted
		if v.inHand(waiting.Entity) {
			ink = th.Text
		}
		penAt(padded(c), top+1+y).put(th.Faint, "… ").put(ink, waiting.Text)
	}
	return c.Sub(0, 0, width, top)
}

func waitOrWaits(commands int) string {
	if commands == 1 {
		return "waits"
	}
	return "wait"
}
