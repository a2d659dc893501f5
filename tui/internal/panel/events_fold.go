package panel

import (
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
)

// This file folds repeats into one row, and words what they have in common.

// fold adds an entry, in place of a recent one that it repeats.
func (p *Events) fold(entries []entry, next entry, v *View) []entry {
	at := p.repeated(entries, next, v)
	if at < 0 {
		return append(entries, next)
	}
	like := entries[at]
	if next.More > 0 {
		next.Note, next.index, next.below = like.Note, like.index, like.below
	} else {
		p.forest[next.index].repeats = like.index
	}
	next.count += like.count
	return append(slices.Delete(entries, at, at+1), next)
}

// repeated returns the recent entry that a note folds into, or -1. Looking a few
// rows back catches systems that take turns to say the same thing every frame.
func (p *Events) repeated(entries []entry, next entry, v *View) int {
	const maxRowsBack = 4
	note := next.Note
	if next.open || p.isSought(note) || p.unfolded && note.More == 0 {
		return -1
	}
	// What the latest turn did is kept apart from earlier frames.
	latest := v.MidFrame && note.At == v.World.Position()
	for i := len(entries) - 1; i >= max(0, len(entries)-maxRowsBack); i-- {
		e := entries[i]
		alike := e.Kind == note.Kind && e.System == note.System && e.Subject == note.Subject && e.RequiredBy == note.RequiredBy &&
			(note.Kind != trace.Observed || e.Observer == note.Observer) &&
			(note.Kind != trace.Logged && note.Kind != trace.StateChanged || e.Text == note.Text) && !e.open && !p.isSought(e.Note)
		if alike && (e.last == note.At || !latest && (i == len(entries)-1 || note.At.Frame-e.last.Frame <= 1)) {
			return i
		}
	}
	return -1
}

// isRemainder reports whether an entry only counts what a turn did beyond its first few notes.
// Such a note names no component, so it cannot join a row that does.
func (e entry) isRemainder() bool { return e.More > 0 && e.Subject == "" && !e.isBirthOrDeath() }

func (e entry) isBirthOrDeath() bool { return e.Kind == trace.Spawned || e.Kind == trace.Despawned }

// A gist is what a row says of all the notes that are folded into it.
type gist struct {
	// entities is one entity's label, or counts them if there are several.
	entities string
	several  bool
	// times is 1 if the row's words already say how often.
	times int
	// varies is set if the data or the link on show is not that of all the notes.
	varies bool
}

// gistOf goes through all of an entry's notes, so it is only for the rows in view.
func (p *Events) gistOf(e entry, v *View) gist {
	g := gist{entities: e.Text, times: e.count}
	switch {
	case e.isRemainder():
		return gist{times: 1}
	case e.index < 0 || e.count == 1 && e.More == 0:
		return g
	}
	entities, name, detailed, linksVary := map[ecs.Entity]bool{}, nameIn(e.Note), 0, false
	for i := e.index; i >= 0; i = p.forest[i].repeats {
		if note := &v.Notes[i]; note.More == 0 {
			entities[note.Entity], detailed = true, detailed+1
			g.varies, linksVary = g.varies || !note.Value.Equal(e.Value), linksVary || note.Other != e.Other
			if nameIn(note) != name {
				name = ""
			}
		}
	}
	count := len(entities)
	if e.isBirthOrDeath() {
		count = e.count // Each is another entity, also where a note only counts them.
	}
	if count <= 1 && e.More == 0 {
		g.varies = g.varies || linksVary
		return g
	}
	if detailed < e.count || name == "entity" {
		name = ""
	}
	g.entities, g.several = text.Grouped(count)+" "+strings.TrimSpace(name+" "+english.Plural(count, "entity")), true
	if count == e.count {
		g.times = 1
	}
	return g
}

// nameIn returns the name in the label that a note begins with.
func nameIn(note *trace.Note) string {
	name, _, _ := strings.Cut(note.Text, " "+note.Entity.String())
	return name
}
