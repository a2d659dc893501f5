package panel

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// Events shows what systems have sent, read, commanded and logged, and what went wrong.
// What a command sets off through observers hangs below it as a tree, as does an error's stack.
type Events struct {
	list
	// scrolled is set while the cursor is away from the newest entry, and unfolded while repeats are listed one by one.
	scrolled, unfolded bool
	filter             string
	category           int
	// opened holds the trees that the user has opened or closed.
	opened map[treeKey]bool
	// sought is an entity whose spawning the cursor stays on, until the user moves it.
	sought ecs.Entity
	// returnTo is a root that the cursor goes to when the rows are next listed.
	returnTo *treeKey

	// width is that of a row at the latest Draw.
	width int
	// These are made anew each time that the rows are listed, in the same memory.
	forest         forest
	roots, entries []entry
	// current is the entry under the cursor at the latest Draw, for the hints.
	current entry

	throttle throttle
}

// FindSpawn puts the cursor on the entry that spawns an entity, as soon as there is one.
func (p *Events) FindSpawn(e ecs.Entity) {
	p.sought, p.filter, p.category, p.opened, p.scrolled = e, "", 0, nil, false
}

// listRows gathers the entries, and keeps the cursor on the newest unless the user has moved it.
func (p *Events) listRows(v *View) []entry {
	entries := p.gather(v)
	p.scrolled = p.scrolled && p.cursor != newestRoot(entries) && p.cursor < len(entries)
	if !p.scrolled {
		p.cursor = newestRoot(entries)
	}
	wanted := func(e entry) bool { return p.isSought(e.Note) || p.returnTo != nil && e.key() == *p.returnTo }
	if at := slices.IndexFunc(entries, wanted); at >= 0 {
		p.cursor, p.scrolled = at, true
	}
	p.returnTo = nil
	return entries
}

func (p *Events) isSought(note *trace.Note) bool {
	return p.sought != 0 && note.Kind == trace.Spawned && note.Entity == p.sought
}

// Draw implements [Panel].
func (p *Events) Draw(c canvas.Canvas, v *View, focused bool) {
	p.throttle.draw(c, v, focused, p.drawAfresh)
}

func (p *Events) drawAfresh(c canvas.Canvas, v *View, focused bool) {
	th := v.Theme
	inside := drawQueue(th.Frame(c, "Events", p.note(v), focused), v)
	p.width, _ = padded(inside).Size()
	entries := p.listRows(v)
	p.current = entry{}
	if len(entries) > 0 {
		p.current = entries[p.cursor]
	} else {
		drawEmpty(inside, th, p.whyEmpty(v))
	}
	width, height := inside.Size()
	if focused && p.current.Note != nil {
		inside = drawDataInFull(inside, p.current, v)
	}
	frameWidth, nameWidth := len(number(v.World.Position().Frame)), 0
	for _, e := range entries[max(0, p.cursor-height):min(len(entries), p.cursor+height)] {
		nameWidth = max(nameWidth, min(len(v.title(e.System)), width/4))
	}
	drawRow := func(pen *pen, i int) {
		g := p.gistOf(entries[i], v)
		if entries[i].depth > 0 {
			drawBranch(pen, entries, i, g, frameWidth, v)
			return
		}
		if entries[i].isLatest(v) {
			inside.Set(0, i-p.top, "▸", th.Changed.Style)
		}
		drawRoot(pen, entries[i], g, frameWidth, nameWidth, v)
	}
	if !p.scrolled {
		p.top = p.cursor // This shows as much of the newest tree as there is room for.
	}
	if focused || p.scrolled {
		p.draw(inside, th, len(entries), focused, drawRow)
	} else {
		p.window(inside, th, len(entries), drawRow)
	}
}

func (p *Events) whyEmpty(v *View) string {
	switch {
	case v.NotesGone && v.Playing:
		return "Pause to see the entries of these frames."
	case v.NotesGone && !v.Recalled:
		return "Looking back for the entries of this frame…"
	case p.filtered():
		return "Nothing passes the filter."
	case v.NotesGone:
		return "Nothing in this frame, or just before it."
	}
	return "Nothing yet. Events, commands and log lines appear here."
}

func (p *Events) filtered() bool { return p.filter != "" || p.category != 0 }

// Leave goes back to showing everything, and reports whether it had to.
func (p *Events) Leave() bool {
	p.sought = 0
	if !p.filtered() {
		return false
	}
	p.filter, p.category, p.scrolled = "", 0, false
	return true
}

func (p *Events) note(v *View) string {
	th := v.Theme
	var notes []string
	var errors int
	for _, problem := range v.Problems {
		if problem.Kind == trace.Failed {
			errors++
		}
	}
	if errors > 0 {
		notes = append(notes, th.Error.Render(text.Count(errors, "error")))
	}
	if warnings := len(v.Problems) - errors; warnings > 0 {
		notes = append(notes, th.Warning.Render(text.Count(warnings, "warning")))
	}
	if p.category != 0 {
		notes = append(notes, th.Accent.Render("only "+categories[p.category].name))
	}
	if p.filter != "" {
		notes = append(notes, th.Accent.Render("/"+english.Safe(p.filter)))
	}
	return strings.Join(notes, " ")
}
