package core

import (
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/storage"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
)

// maxCascadeDetails is how many notes about cascades one turn tells in full. The rest are only counted.
// A cause is noted before its effects, so the cause of a told note has always been told too.
const maxCascadeDetails = 1024

// A notebook collects what happens during one turn, or one edit.
type notebook struct {
	listener func(trace.Note)
	// activity is set if the listener wants more than logs, warnings and errors.
	activity bool
	onSpawn  func(Entity)

	isOpen        bool
	told, omitted [trace.NoteKinds]int
	toldInCascade int
	lastID        int
	events        []eventsToNote
	// early holds what was told before Start, while nobody was listening.
	early []trace.Note
	// warned holds what WarnOnce has warned of.
	warned map[warning]bool
}

// eventsToNote are the events in a buffer, from some index on, that were sent or read in this turn.
type eventsToNote struct {
	kind   trace.NoteKind
	buffer eventBuffer
	from   int
}

// Listen sets who is told of log lines, warnings and errors and, if activity is
// set, of events and structural changes too.
func (a *App) Listen(listener func(trace.Note), activity bool) {
	a.notes.listener, a.notes.activity = listener, activity && listener != nil
}

// HasListener reports whether anyone is told of notes.
func (a *App) HasListener() bool { return a.notes.listener != nil }

// Tell passes a note to the listener, adding when it happened and who was acting.
func (a *App) Tell(note trace.Note) {
	if a.world.parallel {
		panic(errParallel)
	}
	note.At = a.world.progress.Position
	if a.system != nil {
		note.System = a.system.Label
	}
	if run := a.cascade.current(); run != nil {
		note.Observer = run.observer.Label
		if note.Kind != trace.Observed {
			note.Cause = run.note
		}
	}
	if actor := a.actor(); actor != nil && note.Source.File == "" && note.IsProblem() {
		note.Source = actor.Source
	}
	if quote := a.world.GuestFacts().Quote; quote != nil && note.IsProblem() {
		note.Quote = quote(note.Source)
	}
	if a.notes.listener != nil {
		a.notes.listener(note)
	} else if !a.started {
		a.notes.early = append(a.notes.early, note)
	}
}

// tellCause is Tell for a note that others can name as their cause, and returns its id.
func (a *App) tellCause(note trace.Note) int {
	a.notes.lastID++
	note.ID = a.notes.lastID
	a.Tell(note)
	return note.ID
}

// EarlyNotes returns the notes of setting up, until Start has passed them on.
func (a *App) EarlyNotes() []trace.Note { return a.notes.early }

// tellEarly passes on the notes that were told during the set-up, before there was a listener.
func (a *App) tellEarly() {
	for _, note := range a.notes.early {
		a.Tell(note)
	}
	a.notes.early = nil
}

type warning struct {
	system        *System
	code, subject string
}

// WarnOnce warns of a mistake in the Go code that is running, unless that system has been
// warned of it before. Inside Parallel, where nothing can be told, it does nothing.
func (a *App) WarnOnce(code, subject string, text func() string) {
	key := warning{a.actor(), code, subject}
	if a.world.parallel || key.system == nil || a.notes.warned[key] {
		return
	}
	if a.notes.warned == nil {
		a.notes.warned = map[warning]bool{}
	}
	a.notes.warned[key] = true
	stack := userStack()
	a.Tell(trace.Note{Kind: trace.Warned, Code: code, Subject: subject, Text: text(), Source: stack.Top(), Stack: stack})
}

// ByHand makes a change between two systems, and notes the cascade that it sets off as a turn would.
func (a *App) ByHand(change func()) {
	a.notes.open()
	change()
	a.cutCycles()
	a.closeNotes()
}

func (n *notebook) open() {
	n.isOpen, n.toldInCascade, n.lastID, n.events = true, 0, 0, n.events[:0]
	n.told, n.omitted = [trace.NoteKinds]int{}, [trace.NoteKinds]int{}
}

func (n *notebook) isFull(kind trace.NoteKind) bool {
	return n.isOpen && n.told[kind] >= trace.MaxDetails
}

// mayDetail counts a note, and reports whether to tell it in full.
func (a *App) mayDetail(kind trace.NoteKind) bool {
	if a.notes.isFull(kind) {
		a.notes.omitted[kind]++
		return false
	}
	a.notes.told[kind]++
	return true
}

// mayNote is mayDetail for a change or a trigger. observed says whether that sets off observers.
// A change by hand is noted only if it does, because the debugger records the edit itself.
func (a *App) mayNote(kind trace.NoteKind, observed bool) bool {
	n := &a.notes
	switch {
	case !n.activity || !n.isOpen:
		return false
	case !observed && a.cascade.actor == 0:
		return a.system != nil && a.mayDetail(kind)
	case n.toldInCascade == maxCascadeDetails:
		n.omitted[kind]++
		return false
	}
	n.toldInCascade++
	return true
}

// noteChange notes a change to an entity, or to one of its components. If that sets
// off observers, it returns the note's id.
func (a *App) noteChange(kind trace.NoteKind, e Entity, t *storage.Type, observed bool) int {
	if kind == trace.Spawned && a.notes.activity && a.notes.onSpawn != nil {
		a.notes.onSpawn(e)
	}
	if !a.mayNote(kind, observed) {
		return 0
	}
	note := trace.Note{Kind: kind, Entity: e, Text: a.world.Label(e)}
	if t != nil {
		note.Subject = t.Name
	}
	if observed {
		return a.tellCause(note)
	}
	a.Tell(note)
	return 0
}

// noteEventsLater remembers events to tell of when the turn ends, since their cells may not be filled yet.
func (a *App) noteEventsLater(kind trace.NoteKind, buffer eventBuffer, from int) {
	if a.notes.activity && !slices.ContainsFunc(a.notes.events, func(e eventsToNote) bool { return e.buffer == buffer }) {
		a.notes.events = append(a.notes.events, eventsToNote{kind, buffer, from})
	}
}

func (a *App) closeNotes() {
	for _, events := range a.notes.events {
		a.tellEvents(events)
	}
	for kind, count := range a.notes.omitted {
		if count > 0 {
			a.Tell(trace.Note{Kind: trace.NoteKind(kind), More: count})
		}
	}
	a.notes.isOpen = false
}

func (a *App) tellEvents(e eventsToNote) {
	events := e.buffer.events
	for i, id := range storage.Cells[eventID](e.buffer.ids)[e.from:] {
		note := trace.Note{Kind: e.kind, Subject: events.Type.Name, SentIn: id.frame, Serial: id.serial}
		if id.sender != noIndex {
			sender := a.systems[id.sender]
			note.Sender = sender.Label
			if e.kind == trace.Sent && sender.Schedule == Observer {
				note.Observer = sender.Label
			}
		}
		if i == trace.MaxDetails {
			note.More = events.Len() - e.from - i
			a.Tell(note)
			return
		}
		note.Value = a.world.eventValue(events, e.from+i)
		a.Tell(note)
	}
}

// eventValue reads an event for a note. A script keeps an entity as a plain number,
// and an event often outlives its entity, so this finds the ids and marks the dead.
func (w *World) eventValue(events *storage.Column, row int) value.Value {
	return value.MarkEntities(events.Value(row), &w.store.Pool, events.Type.IsDynamic())
}
