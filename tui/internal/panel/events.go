package panel

import (
	"fmt"
	"image"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Events shows what systems have sent, read, commanded and logged, and what went wrong.
type Events struct {
	list
	// scrolled is set while the cursor is away from the newest entry.
	scrolled, unfolded bool
	filter             string
	category           int
	entries            []entry
}

var verbs = map[inspect.NoteKind]string{
	inspect.Logged: "log", inspect.Warned: "warning", inspect.Failed: "error", inspect.Sent: "sent", inspect.Read: "read",
	inspect.Spawned: "spawned", inspect.Despawned: "despawned", inspect.Inserted: "inserted", inspect.Removed: "removed",
}

// Draw implements [Panel].
func (p *Events) Draw(c canvas.Canvas, v *View, focused bool) {
	th, entries := v.Theme, p.listRows(v)
	inside := th.Frame(c, "Events", p.note(v), focused)
	switch {
	case len(entries) > 0:
	case p.filtered():
		drawEmpty(inside, th, "Nothing passes the filter.")
	default:
		drawEmpty(inside, th, "Nothing yet. Events, commands and log lines appear here.")
	}
	width, height := inside.Size()
	frameWidth, nameWidth := len(number(v.World.Position().Frame)), 0
	for _, e := range entries[max(0, p.cursor-height):min(len(entries), p.cursor+height)] {
		nameWidth = max(nameWidth, min(len(e.System), width/4))
	}
	p.draw(inside, th, len(entries), focused, func(pen *pen, i int) {
		e, frameInk := entries[i], th.Faint
		if !v.PlayingFrames && (e.last == v.World.Position() || !v.MidFrame && e.last.Frame == v.World.Position().Frame) {
			frameInk = th.Changed
			inside.Set(0, i-p.top, "▸", th.Changed.Style)
		}
		pen.put(frameInk, fmt.Sprintf("%*d ", frameWidth, e.last.Frame))
		pen.put(th.System, text.Fit(text.Safe(e.System), nameWidth)).skip(1)
		if e.count > 1 {
			pen.right(th.Accent, "×"+text.Grouped(e.count), 0)
		}
		drawEntry(pen, e, v)
	})
}

// listRows gathers the entries, and keeps the cursor on the newest unless the user has moved it.
func (p *Events) listRows(v *View) []entry {
	entries := p.gather(v)
	p.scrolled = p.scrolled && p.cursor < len(entries)-1
	if !p.scrolled {
		p.cursor = max(0, len(entries)-1)
	}
	return entries
}

func (p *Events) note(v *View) string {
	th := v.Theme
	var notes []string
	var errors int
	for _, problem := range v.Problems {
		if problem.Kind == inspect.Failed {
			errors++
		}
	}
	if errors > 0 {
		notes = append(notes, th.Error.Render(text.Count(errors, "error", "errors")))
	}
	if warnings := len(v.Problems) - errors; warnings > 0 {
		notes = append(notes, th.Warning.Render(text.Count(warnings, "warning", "warnings")))
	}
	if p.category != 0 {
		notes = append(notes, th.Accent.Render("only "+categories[p.category].name))
	}
	if p.filter != "" {
		notes = append(notes, th.Accent.Render("/"+text.Safe(p.filter)))
	}
	return strings.Join(notes, " ")
}

func drawEntry(pen *pen, e entry, v *View) {
	th, verb := v.Theme, verbs[e.Kind]+" "
	switch e.Kind {
	case inspect.Logged:
		pen.put(th.Text, e.Text)
	case inspect.Warned:
		pen.put(th.Warning, "! "+e.Text)
	case inspect.Failed:
		pen.put(th.Error, "✗ "+e.Text)
	case inspect.Sent:
		pen.put(th.Muted, verb).put(th.Event, e.Subject)
		if readers := readersOf(e, v.Notes); len(readers) > 0 {
			pen.put(th.Muted, " → ").put(th.System, strings.Join(readers, ", "))
		} else {
			pen.put(th.Faint, " (unread)")
		}
		drawPayload(pen, e.Value, th)
	case inspect.Read:
		pen.put(th.Muted, verb).put(th.Event, e.Subject)
		if e.Sender != "" {
			pen.put(th.Muted, " ← ").put(th.System, e.Sender)
		}
		drawPayload(pen, e.Value, th)
	case inspect.Spawned:
		pen.put(th.Good, verb).put(th.Entity, e.entities())
	case inspect.Despawned:
		pen.put(th.Warning, verb).put(th.Entity, e.entities())
	case inspect.Inserted:
		pen.put(th.Muted, verb).put(th.Component, e.Subject).put(th.Muted, " on ").put(th.Entity, e.entities())
	case inspect.Removed:
		pen.put(th.Muted, verb).put(th.Component, e.Subject).put(th.Muted, " from ").put(th.Entity, e.entities())
	}
}

// Act implements [Panel].
func (p *Events) Act(action string, v *View) Request {
	entries := p.listRows(v)
	if p.move(action, len(entries)) {
		p.scrolled = true
	}
	switch action {
	case "list.expand", "list.collapse":
		p.unfolded, p.scrolled = action == "list.expand", false
	case "list.filter":
		p.scrolled = false
		return askFilter("filter events", &p.filter)
	case "events.kind":
		p.category, p.scrolled = (p.category+1)%len(categories), false
	case "events.break-error":
		return v.toggleErrorStop()
	case "events.break":
		if len(entries) > 0 {
			return stopAt(entries[p.cursor], v)
		}
	case "list.choose":
		if len(entries) > 0 {
			p.scrolled = false
			return visit(entries[p.cursor])
		}
	}
	return Request{}
}

func (p *Events) filtered() bool { return p.filter != "" || p.category != 0 }

// Leave goes back to showing everything, and reports whether it had to.
func (p *Events) Leave() bool {
	if !p.filtered() {
		return false
	}
	p.filter, p.category, p.scrolled = "", 0, false
	return true
}

func stopAt(e entry, v *View) Request {
	switch {
	case e.Kind == inspect.Sent || e.Kind == inspect.Read:
		return v.toggleEventStop(e.Subject)
	case e.Kind == inspect.Failed:
		return v.toggleErrorStop()
	case e.System != "":
		return v.toggleBreakpoint(e.System)
	}
	return Request{}
}

// visit goes to just after the system that made an entry, and tells what its row had no room for.
func visit(e entry) Request {
	at := e.At
	request := Request{Seek: &at}
	switch {
	case e.Kind == inspect.Sent || e.Kind == inspect.Read:
		request.Say = fmt.Sprintf("%s %s, sent by %s in frame %d", e.Subject, e.Value, e.Sender, e.SentIn)
	case e.Source.File != "":
		request.Say = e.Source.String() + ": " + e.Text
	case e.Entity != 0:
		request.Reveal = &inspect.Path{Entity: e.Entity}
	default:
		request.Say = e.Text
	}
	return request
}

// Click implements [Panel]. A second click goes there.
func (p *Events) Click(at image.Point, v *View) Request {
	hit, again := p.click(at, len(p.listRows(v)))
	p.scrolled = p.scrolled || hit
	if again {
		return p.Act("list.choose", v)
	}
	return Request{}
}

// Hints implements [Panel].
func (p *Events) Hints() []Hint {
	fold := Hint{"list.expand", "unfold"}
	if p.unfolded {
		fold = Hint{"list.collapse", "fold"}
	}
	hints := []Hint{{"list.choose", "go there"}, {"list.filter", "filter"}, {"events.kind", "kind"}}
	if p.filtered() {
		hints = append(hints, Hint{"close", "show all"})
	}
	return append(hints, fold, Hint{"events.break", "break"}, Hint{"events.break-error", "break on errors"})
}

// drawPayload writes an event's data, if it carries any.
func drawPayload(pen *pen, data inspect.Value, th *theme.Theme) {
	if data.Kind() != inspect.Null {
		pen.skip(1).value(th, data)
	}
}
