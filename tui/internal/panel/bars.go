package panel

import (
	"fmt"
	"image"
	"slices"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/session"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Bars draws the rows above and below the panels. They are made from plain status and
// not from the world, so they stay alive while a system is running.
type Bars struct {
	Theme *theme.Theme
	Keys  keymap.Bindings

	buttons []button
	track   image.Rectangle
	length  int
}

// A button is a piece of text that can be clicked for an action.
type button struct {
	area   image.Rectangle
	action string
}

// ActionAt returns the action of the text at a cell, or "".
func (b *Bars) ActionAt(at image.Point) string {
	for _, button := range b.buttons {
		if at.In(button.area) {
			return button.action
		}
	}
	return ""
}

// press makes a button of what a pen has written since a column.
func (b *Bars) press(pen *pen, from int, action string) {
	b.buttons = append(b.buttons, button{pen.row.Sub(from, 0, pen.x-from, 1).Bounds(), action})
}

// DrawHeader draws the top row. Call it before the others.
func (b *Bars) DrawHeader(c canvas.Canvas, name string, f session.Status) {
	th, pen := b.Theme, penAt(c, 0)
	c.Clear()
	b.buttons, b.track = b.buttons[:0], image.Rectangle{}
	add := func(ink theme.Ink, s, action string) {
		from := pen.x
		b.press(pen.putWhole(ink, s), from, action)
	}
	if help := b.Keys.Key("help") + " help "; pen.room() >= 72 {
		pen.right(th.Muted, help, 0)
		b.buttons = append(b.buttons, button{c.Sub(pen.end, 0, len(help)+1, 1).Bounds(), "help"})
	}
	add(th.Brand, " "+text.Truncate(text.Safe(name), max(4, pen.room()/4))+" ", "menu")
	switch {
	case f.Playing && f.InPast:
		add(th.Past, " ▶ replaying ", "play")
	case f.Playing:
		add(th.Playing, " ▶ playing ", "play")
	case f.InPast:
		add(th.Past, " ◀ paused ", "play")
	default:
		add(th.Paused, " ‖ paused ", "play")
	}
	add(th.Strong, "  frame "+number(f.Position.Frame), "goto")
	if f.Recording {
		add(th.Error, "  ● rec", "record")
	}
	if f.Rate != "" {
		add(th.Warning, "  "+f.Rate, "frame-rate")
	}
	paceInk := th.Warning
	if f.Pace == session.NormalPace {
		paceInk = th.Muted
	}
	add(paceInk, "  "+f.Pace, "slower")
	add(th.Text, "  "+text.Count(f.Entities, "entity", "entities"), "tables")
	add(th.Muted, "  Δ "+shortDuration(f.Clock.Delta), "frame-rate")
	add(th.Muted, fmt.Sprintf("  %.2f s", f.Clock.Elapsed.Seconds()), "")
	if !f.PlayingFrames {
		add(th.Muted, "  "+f.Place, "")
	}
	c.Restyle(th.Bar.Over)
}

// DrawTimeline draws all of known history, with its errors, stops and edits. A
// message goes beside it, or in its place if there is no room for both.
func (b *Bars) DrawTimeline(c canvas.Canvas, f session.Status, tone Tone, message string) {
	th := b.Theme
	c.Clear()
	pen := penAt(padded(c), 0)
	b.length = max(f.Length, f.Position.Frame)
	const shortest = 24
	if text.Width(message)+shortest >= pen.room() && message != "" {
		b.DrawMessage(c, tone, message)
		return
	}
	pen.right(tone.ink(th), message, 0)
	pen.right(th.Muted, fmt.Sprintf("%*d/%d", len(number(b.length)), f.Position.Frame, b.length), 4)
	track := pen.row.Sub(0, 0, pen.end, 1)
	b.track = track.Bounds()
	column := func(frame int) int { return (b.track.Dx() - 1) * min(frame, b.length) / max(1, b.length) }
	knob, ink := column(f.Position.Frame), th.Accent
	if f.InPast {
		ink = th.Warning
	}
	track.Fill("─", th.Border.Style)
	track.Sub(0, 0, knob, 1).Fill("━", ink.Style)
	mark := func(frames []int, sign string, ink theme.Ink) {
		for _, frame := range frames {
			track.Set(column(frame), 0, sign, ink.Style)
		}
	}
	mark(f.Stopped, "▼", th.Keyword)
	mark(f.Edits, "◆", th.Changed)
	mark(f.Errors, "✗", th.Error)
	track.Set(knob, 0, "●", ink.Style)
}

// OnTimeline reports whether a cell is on the timeline.
func (b *Bars) OnTimeline(at image.Point) bool { return at.In(b.track) }

// FrameAt returns the frame that a column of the timeline stands for.
func (b *Bars) FrameAt(x int) int {
	span := max(1, b.track.Dx()-1)
	return max(0, min(((x-b.track.Min.X)*b.length+span/2)/span, b.length))
}

// DrawHints draws as many of the hints as fit, and always the last.
func (b *Bars) DrawHints(c canvas.Canvas, hints []Hint) {
	c.Clear()
	pen := penAt(padded(c), 0)
	size := func(hint Hint) int { return text.Width(KeyLabel(b.Keys.Key(hint.Action))+hint.Label) + 1 }
	for i, hint := range hints {
		needed, key := size(hint), KeyLabel(b.Keys.Key(hint.Action))
		if i < len(hints)-1 {
			needed += size(hints[len(hints)-1]) + 2
		}
		repeated := slices.ContainsFunc(hints[:i], func(h Hint) bool { return h.Action == hint.Action })
		if from := pen.x; key != "" && needed <= pen.room() && !repeated {
			b.press(pen.put(b.Theme.Key, key).put(b.Theme.Muted, " "+hint.Label), from, hint.Action)
			pen.skip(2)
		}
	}
}

// DrawMessage draws one line for the user to read.
func (b *Bars) DrawMessage(c canvas.Canvas, tone Tone, message string) {
	c.Clear()
	penAt(padded(c), 0).put(tone.ink(b.Theme), message)
}

// DrawBusy says what is taking so long.
func (b *Bars) DrawBusy(c canvas.Canvas, busy session.Busy) {
	th := b.Theme
	c.Clear()
	pen := penAt(padded(c), 0)
	if busy.Stuck > 0 {
		pen.put(th.Alarm, " waiting for "+busy.System+" ").put(th.Warning, " running for "+shortDuration(busy.Stuck.Truncate(100*time.Millisecond)))
		return
	}
	pen.put(th.Accent, busy.Doing+"… ")
	if busy.Total > 0 {
		pen.right(th.Muted, text.Grouped(busy.Done)+" of "+text.Grouped(busy.Total), 0)
		bar := pen.row.Sub(pen.x, 0, pen.room(), 1)
		bar.Fill("▱", th.Faint.Style)
		bar.Sub(0, 0, pen.room()*min(busy.Done, busy.Total)/busy.Total, 1).Fill("▰", th.Accent.Style)
	}
}
